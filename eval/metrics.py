"""Coverage, enrichment, redundancy, faithfulness and BLEU, from the text alone; and what a model picked."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hmgen.data_pipelines.sources import domains
from hmgen.data_pipelines.splits import PROTOCOLS, check_protocol
from hmgen.errors import InputError
from hmgen.eval.bleu import Corpus, challenge_corpora, usual_corpus
from hmgen.eval.faithfulness import unsupported
from hmgen.eval.measures import Measure, mean_of, ratio_of
from hmgen.eval.mentions import Values
from hmgen.eval.msmarco import score_passages
from hmgen.eval.pairing import pair_predictions
from hmgen.eval.verdicts import VERDICTS, verdict
from hmgen.records import Prediction, Record
from hmgen.text.tokens import fold

NO_RELATION = "(none)"
SCORING_PROTOCOLS = (*PROTOCOLS, "webnlg2017", "vanilla", "msmarco")


class _Case(NamedTuple):
    answers: int
    answers_found: int
    enrich: int
    redundancy: int
    required: int
    required_found: int


def is_for_passages(records: Sequence[Record], protocol: str) -> bool:
    return protocol == "msmarco" or (
        bool(records) and all(r.passages is not None and not r.memory for r in records)
    )


def score(records: Sequence[Record], texts: Sequence[str], protocol: str = "strict") -> dict[str, Any]:
    """Coverage is in percent. A metric with no case to average over is None."""
    scores = score_predictions(records, [Prediction(text=text) for text in texts], protocol)
    return {name: value for name, value in scores.items() if name not in ("pick_f1", "no_answer", *VERDICTS)}


def score_predictions(
    records: Sequence[Record], predictions: Sequence[Prediction], protocol: str = "strict"
) -> dict[str, Any]:
    """Score the texts as `score` does, and the picks, passages and refusals that come with them."""
    check_protocol(protocol, SCORING_PROTOCOLS)
    _check_lengths(records, predictions)
    if is_for_passages(records, protocol):
        return score_passages(records, predictions)
    scores: dict[str, Any] = {"cases": len(records), "bleu_complete": None}
    scores |= {name: measure.value() for name, measure in measures(records, predictions, protocol).items()}
    corpora = bleu_corpora(records, [prediction.text for prediction in predictions], protocol)
    scores |= {name: corpus.score() for name, corpus in corpora.items()}
    prefix = "webnlg2017|" * (protocol == "webnlg2017")
    if scores["bleu"] is None:
        return scores | {"bleu_signature": None}
    return scores | {"bleu_signature": f"{prefix}{corpora['bleu'].metric.get_signature()}"}


def coverage_measures(records: Sequence[Record], texts: Sequence[str], protocol: str) -> dict[str, Measure]:
    """Return the metrics that count mentions of values."""
    cases = [_score_case(record, text, protocol) for record, text in zip(records, texts, strict=True)]
    return {
        "c_single": _percent([c.answers_found if c.answers == 1 else None for c in cases]),
        "c_part": _percent([c.answers_found / c.answers if c.answers > 1 else None for c in cases]),
        "c_perfect": _percent([c.answers_found == c.answers if c.answers > 1 else None for c in cases]),
        "enrich": mean_of([case.enrich for case in cases]),
        "redundancy": mean_of([case.redundancy for case in cases]),
        "mentioned": ratio_of([(100 * case.required_found, case.required) for case in cases]),
    }


def measures(
    records: Sequence[Record], predictions: Sequence[Prediction], protocol: str
) -> dict[str, Measure]:
    """Return every metric of answers from a memory, but BLEU."""
    texts = [prediction.text for prediction in predictions]
    pairs, verdicts = list(zip(records, texts, strict=True)), [*map(verdict, records, predictions)]
    return coverage_measures(records, texts, protocol) | {
        "unsupported": _percent([bool(unsupported(*pair)) for pair in pairs]),
        **{
            name: _percent([metric(*pair) for pair in pairs])
            for domain in domains().values()
            for name, metric in domain.metrics.items()
        },
        "pick_f1": ratio_of([*map(_pick_counts, records, predictions)]),
        "no_answer": _percent([prediction.no_answer for prediction in predictions]),
        **{name: _percent([one == name if one else None for one in verdicts]) for name in VERDICTS},
    }


def bleu_corpora(records: Sequence[Record], texts: Sequence[str], protocol: str) -> dict[str, Corpus]:
    if protocol == "webnlg2017":
        return challenge_corpora(records, texts)
    corpora = {"bleu": usual_corpus(texts, [record.references for record in records], protocol == "vanilla")}
    if protocol in PROTOCOLS:
        corpora["bleu_complete"] = usual_corpus(texts, [*map(_complete_references, records)])
    return corpora


def score_by(
    field: str, records: Sequence[Record], texts: Sequence[str | Prediction], protocol: str
) -> dict[str, dict[str, Any]]:
    _check_lengths(records, texts)
    predictions = [Prediction(text=text) if isinstance(text, str) else text for text in texts]
    rows = defaultdict(list)
    for row, record in enumerate(records):
        rows[getattr(record, field) or NO_RELATION].append(row)
    return {
        relation: score_predictions([records[i] for i in some], [predictions[i] for i in some], protocol)
        for relation, some in sorted(rows.items())
    }


def pair_texts(predictions_path: str | Path, records_path: str | Path) -> tuple[list[Record], list[str]]:
    """Return the records in their order, and the text predicted for each, joined by id."""
    records, predictions = pair_predictions(predictions_path, records_path)
    return records, [prediction.text for prediction in predictions]


def _check_lengths(records: Sequence[Record], texts: Sequence[Any]) -> None:
    if len(records) != len(texts):
        raise InputError(f"expected one text for each of {len(records)} records, but got {len(texts)}")


def _allowances(record: Record, known: Values) -> Counter[str]:
    """Return how often each subject of a graph may be said: once for each fact that it is part of."""
    facts = {(*known.of([s.subject]), fold(s.key), *known.of([s.value])) for s in record.memory if s.subject}
    subjects = {subject for subject, _, _ in facts}
    return Counter(node for subject, _, value in facts for node in {subject, value} & subjects)


def _score_case(record: Record, text: str, protocol: str) -> _Case:
    asked = (record.topics(), record.answers, record.must_mention)
    known = Values(record, itertools.chain(*asked))
    topics, answers, required = map(known.of, asked)
    said, allowed = known.said_in(text), _allowances(record, known)
    values = known.of(slot.value for slot in record.memory)
    counted = (values | allowed.keys()) - topics if protocol == "paper" else values | allowed.keys() | topics
    return _Case(
        answers=len(answers),
        answers_found=len(answers & said.keys()),
        enrich=len((said.keys() & values) - answers - topics),
        redundancy=sum(
            max(count - (allowed[value] or 1), 0) for value, count in said.items() if value in counted
        ),
        required=len(required),
        required_found=len(required & said.keys()),
    )


def _percent(shares: Sequence[float | None]) -> Measure:
    return mean_of([None if share is None else 100 * share for share in shares])


def _pick_counts(record: Record, prediction: Prediction) -> tuple[int, int]:
    if prediction.picks is None or not record.answers:
        return 0, 0
    if not all(0 <= slot < len(record.memory) for slot in prediction.picks):
        raise InputError(f"the prediction {prediction.id!r} picks a slot that its record lacks")
    picked, aliases = {fold(record.memory[slot].value) for slot in prediction.picks}, record.aliases()
    answers = {aliases.get(fold(answer), fold(answer)) for answer in record.answers}
    return 200 * len(picked & answers), len(picked) + len(answers)


def _complete_references(record: Record) -> list[str]:
    """Return the references that hold every answer, since the others reward omission."""
    cases = {text: _score_case(record, text, "strict") for text in record.references}
    return [text for text, case in cases.items() if case.answers_found == case.answers > 0]
