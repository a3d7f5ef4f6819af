"""A finished run of the study, scored at its checkpoints."""

import itertools
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import hmgen
from hmgen.eval import metrics
from hmgen.eval.bleu import usual_corpus
from hmgen.models.answerer import Answerer
from hmgen.records.files import read_records
from hmgen.records.prediction import Prediction
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder
from hmgen.runtime import BATCH_SIZE
from hmgen.text.tokens import fold
from hmgen.train.study.mechanism import twin_suppression
from hmgen.train.study.plan import CASE_STUDIES, HETEROGENEOUS, RunSpec

CURVE_CASES = 2000  # of dev, at each checkpoint
_COVERAGE = ("c_single", "c_part", "c_perfect", "enrich", "redundancy")


def _rounded(scores: Mapping[str, float | None]) -> dict[str, float | None]:
    return {name: value and round(value, 4) for name, value in scores.items()}


class Cases:
    """One split. A case is `unseen` if two or more of its answers are in no memory of the training set."""

    def __init__(self, records: list[Record], trained_on: set[str]) -> None:
        self.records = records
        self._is_unseen = np.array([len(set(map(fold, r.answers)) - trained_on) > 1 for r in records], bool)

    def scores(self, texts: list[str]) -> dict[str, float | None]:
        """Return the paper's metrics alone, since the others would take longer than the answers do."""
        measures = metrics.coverage_measures(self.records, texts, "paper")
        perfect = measures["c_perfect"]
        scores = {name: measures[name].value() for name in _COVERAGE} | {
            "bleu": usual_corpus(texts, [record.references for record in self.records]).score(),
            "c_perfect_seen": perfect.value(~self._is_unseen),
            "c_perfect_unseen": perfect.value(self._is_unseen),
        }
        return {"cases": len(self.records)} | _rounded(scores)

    @cached_property
    def of_references(self) -> dict[str, float | None]:
        """Return what the references themselves add, from all slots and from the knowledge base's alone."""
        texts = ["".join(record.references[:1]) for record in self.records]
        known = [
            r.model_copy(update={"memory": [s for s in r.memory if s.source != "ie"]}) for r in self.records
        ]
        whole, narrow = (metrics.coverage_measures(some, texts, "paper") for some in (self.records, known))
        is_several = whole["c_perfect"].counts[:, 1] > 0
        unseen = 100 * float(self._is_unseen[is_several].mean()) if is_several.any() else None
        return _rounded(
            {"enrich": whole["enrich"].value(), "enrich_kb": narrow["enrich"].value(), "unseen": unseen}
        )

    @cached_property
    def of_memories(self) -> dict[str, float | None]:
        """Return how heterogeneous the memories are, as means over the cases."""

        def counts(record: Record) -> tuple[float, ...]:
            values, slots = {fold(slot.value) for slot in record.memory}, len(record.memory)
            others = values - set(map(fold, [*record.answers, *record.topics()]))
            extracted = values - {fold(slot.value) for slot in record.memory if slot.source != "ie"}
            return slots, 100 * (5 <= slots <= 9), len(others), len(extracted), slots - len(values)

        means = np.mean([*map(counts, self.records)], axis=0).tolist() if self.records else []
        names = ("slots", "five_to_nine", "distractors", "extracted", "twins")
        return _rounded(dict(zip(names, means, strict=False)))


class _Data(NamedTuple):
    dev: Cases
    test: Cases
    questions: int  # distinct ones, in the training set


@lru_cache(maxsize=3)
def _data(data: Path, _checksum: str) -> _Data:
    values, questions = set[str](), set[str]()
    for record in read_records(data / "train.jsonl"):
        values.update(fold(slot.value) for slot in record.memory)
        questions.add(record.question)
    dev, test = (list(read_records(data / f"{split}.jsonl")) for split in ("dev", "test"))
    return _Data(Cases(dev[:: -(-len(dev) // CURVE_CASES) or 1], values), Cases(test, values), len(questions))


def _marked(prediction: Prediction) -> str:
    """Return each copy with its slot, as in the paper's Tables 5 and 6."""
    text = prediction.text
    for copy in reversed(prediction.copies):
        text = f"{text[: copy.start]}[{text[copy.start : copy.end]}]{copy.slot}{text[copy.end :]}"
    return text


def _case_studies(model: Answerer) -> dict[str, str]:
    asked = [{"question": question, "memory": memory} for question, memory in CASE_STUDIES.items()]
    padded = itertools.islice(itertools.cycle(asked), BATCH_SIZE)  # to a shape that is compiled
    return dict(zip(CASE_STUDIES, map(_marked, model.answer_all(padded)), strict=False))


def score_run(spec: RunSpec, data: Path, folder: RunFolder) -> dict[str, Any]:
    """Return the run's scores at each checkpoint, and what else the report shows of it."""
    dev, test, questions = _data(data, folder.manifest()["data_sha256"]["train.jsonl"])
    progress, checkpoints, more = folder.latest().progress, [], dict[str, Any]()
    is_heterogeneous = spec.protocol == HETEROGENEOUS
    shown = progress.step if is_heterogeneous else progress.best_step()
    for step, loss in sorted(progress.dev_losses.items()):
        row: dict[str, Any] = {"step": step, "dev_loss": round(loss, 5)}
        # The curves and the claims are of the paper's own setting, so other runs need neither.
        splits = {"dev": dev} if is_heterogeneous or (spec.protocol == "paper" and not spec.variant) else {}
        if step in (shown, progress.best_step()) or (spec.protocol == "paper" and 2 * step >= progress.step):
            splits["test"] = test
        if splits:
            model = hmgen.load(str(folder.path), step)
            for split, cases in splits.items():
                row[split] = cases.scores([prediction.text for prediction in model.answer_all(cases.records)])
            if step == shown:
                more["case_studies"] = _case_studies(model)
            if step == shown and is_heterogeneous:
                more["memory"] = test.of_memories | {"training_questions": questions}
                more["twins"] = _rounded(twin_suppression(model, test.records) or {})
        checkpoints.append(row)
    return {
        "best_step": progress.best_step(),
        "params_sha256": progress.sha256["params"],
        "references": test.of_references,
        **more,
        "checkpoints": checkpoints,
    }
