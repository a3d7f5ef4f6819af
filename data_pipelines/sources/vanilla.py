"""VANiLLa: a question, its known answer, and a sentence that gives that answer."""

from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source, is_folder
from hmgen.data_pipelines.splits import SPLITS, hashed_split
from hmgen.errors import InputError
from hmgen.records import Record, Slot
from hmgen.records.files import read_lines
from hmgen.records.record import Name, Text
from hmgen.sources.named_columns import read_columns
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import clean, fold
from hmgen.text.values import SUBJECT_KEY

_LAYOUT = "give the folder of Final_Dataset_Train.json, Final_Dataset_Test.json and Final_Dataset_labels.csv"
_LABELS = ("question_entity_label", "question_relation")


class _Case(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    question_id: Name
    question: Text
    answer: Name
    answer_sentence: Text
    # The larger release has these on each line, and the seed has them in its CSV.
    question_entity_label: Text = ""
    question_relation: Text = ""


def build_vanilla(path: Path, report: Report) -> dict[str, list[Record]]:
    labels = {
        name: row for file in sorted(path.glob("[!.]*labels.csv")) for name, row in _labels(file).items()
    }
    splits: dict[str, list[Record]] = {split: [] for split in SPLITS}
    uses: Counter[str] = Counter()
    for part in ("Train", "Test"):
        files = sorted(path.glob(f"[!.]*_{part}.json"))
        if len(files) != 1:
            raise InputError(f"{path}: expected one *_{part}.json, and found {len(files)}; {_LAYOUT}")
        if not (cases := list(read_lines(_Case, files[0]))):
            raise InputError(f"{files[0]}: it is empty")
        for line, case in cases:
            name = case.question_id
            entity, relation = labels.get(name, (case.question_entity_label, case.question_relation))
            if not relation.strip():
                raise InputError(f"{files[0]}:{line}: question {name} has no relation; {_LAYOUT}")
            uses[name] += 1
            is_dev = hashed_split(name) == "dev"
            record = _record(name if uses[name] == 1 else f"{name}.{uses[name]}", case, entity, relation)
            splits["test" if part == "Test" else "dev" if is_dev else "train"].append(record)
    return splits


def _labels(file: Path) -> dict[str, tuple[str, str]]:
    names = ("question_id", *_LABELS)
    rows = (row for _, row in read_columns(file, dict.fromkeys(names, ()), names))
    return {row["question_id"]: (row[_LABELS[0]], row[_LABELS[1]]) for row in rows}


def _record(record_id: str, case: _Case, entity: str, relation: str) -> Record:
    """Return a case's record. The task gives the answer, so it is in the memory and must be said."""
    answer, entity = clean(case.answer), clean(entity)
    forms = [text for _, text in usual_forms(answer)]
    memory = [Slot(key=clean(relation), value=answer, subject=entity or None, forms=forms)]
    if entity and fold(entity) != fold(answer):
        memory.insert(0, Slot(key=SUBJECT_KEY, value=entity))
    return Record(
        id=record_id,
        question=clean(case.question),
        topic=entity or None,
        memory=memory,
        must_mention=[answer],
        answers=[answer],
        references=[clean(case.answer_sentence)],
    )


SOURCE = Source(build_vanilla, "vanilla", "the data's folder", is_folder)
