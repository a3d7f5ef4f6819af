"""Coverage, enrichment, redundancy and BLEU, from the text alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from sacrebleu.metrics import BLEU

from hmgen.data_pipelines.films import TOPIC_KEY
from hmgen.data_pipelines.protocols import check_protocol
from hmgen.errors import InputError
from hmgen.records import Line, Prediction, Record, read_lines
from hmgen.text import clean, find_mentions, fold

NO_RELATION = "(none)"


class _Case(NamedTuple):
    answers: int
    answers_found: int
    enrich: int
    redundancy: int


def score(records: Sequence[Record], texts: Sequence[str], protocol: str = "strict") -> dict[str, Any]:
    """Coverage is in percent. A metric with no case to average over is None."""
    check_protocol(protocol)
    _check_lengths(records, texts)
    cases = [_score_case(record, text, protocol) for record, text in zip(records, texts, strict=True)]
    several = [case for case in cases if case.answers > 1]
    bleu, signature = _bleu(records, texts)
    return {
        "cases": len(cases),
        "c_single": _mean([100 * case.answers_found for case in cases if case.answers == 1]),
        "c_part": _mean([100 * case.answers_found / case.answers for case in several]),
        "c_perfect": _mean([100 * (case.answers_found == case.answers) for case in several]),
        "enrich": _mean([case.enrich for case in cases]),
        "redundancy": _mean([case.redundancy for case in cases]),
        "bleu": bleu,
        "bleu_signature": signature,
    }


def score_by_relation(
    records: Sequence[Record], texts: Sequence[str], protocol: str = "strict"
) -> dict[str, dict[str, Any]]:
    _check_lengths(records, texts)
    rows = defaultdict(list)
    for row, record in enumerate(records):
        rows[record.relation or NO_RELATION].append(row)
    return {
        relation: score([records[i] for i in rows[relation]], [texts[i] for i in rows[relation]], protocol)
        for relation in sorted(rows)
    }


def pair_texts(predictions_path: str | Path, records_path: str | Path) -> tuple[list[Record], list[str]]:
    """The records in their order, and the text predicted for each, joined by id."""
    predictions = _by_id(Prediction, Path(predictions_path))
    records = _by_id(Record, Path(records_path))
    for name, (number, _) in predictions.items():
        if name not in records:
            raise InputError(f"{predictions_path}:{number}: no record in {records_path} has the id {name!r}")
    if missing := [name for name in records if name not in predictions]:
        raise InputError(
            f"{records_path}:{records[missing[0]][0]}: {predictions_path} has no prediction for the id "
            f"{missing[0]!r} ({len(missing)} of {len(records)} are missing)"
        )
    return [record for _, record in records.values()], [predictions[name][1].text for name in records]


def _by_id(schema: type[Line], path: Path) -> dict[str, tuple[int, Line]]:
    lines: dict[str, tuple[int, Line]] = {}
    try:
        for number, line in read_lines(schema, path):
            if line.id in lines:
                raise InputError(f"{path}:{number}: the id {line.id!r} is also on line {lines[line.id][0]}")
            lines[line.id] = number, line
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    return lines


def _check_lengths(records: Sequence[Record], texts: Sequence[str]) -> None:
    if len(records) != len(texts):
        raise InputError(f"expected one text for each of {len(records)} records, but got {len(texts)}")


def _score_case(record: Record, text: str, protocol: str) -> _Case:
    in_memory = record.spellings()
    named_topics = [record.topic] if record.topic else [s.value for s in record.memory if s.key == TOPIC_KEY]
    topics = {in_memory.get(fold(topic), fold(topic)) for topic in named_topics}
    answers = {in_memory.get(fold(answer), fold(answer)) for answer in record.answers}
    spellings = {value: value for value in answers | topics if value} | in_memory
    said = Counter(mention.value for mention in find_mentions(text, spellings))
    values = set(in_memory.values())
    counted = values - topics if protocol == "paper" else values | topics
    return _Case(
        answers=len(answers),
        answers_found=len(answers & said.keys()),
        enrich=len(said.keys() - answers - topics),
        redundancy=sum(count - 1 for value, count in said.items() if value in counted),
    )


def _mean(numbers: Sequence[float]) -> float | None:
    return fmean(numbers) if numbers else None


def _bleu(records: Sequence[Record], texts: Sequence[str]) -> tuple[float | None, str | None]:
    rows = [row for row, record in enumerate(records) if record.references]
    if not rows:
        return None, None
    # A missing reference is None. An empty string would count as a reference of length 0.
    references: list[Any] = list(zip_longest(*(map(clean, records[row].references) for row in rows)))
    metric = BLEU()
    result = metric.corpus_score([clean(texts[row]) for row in rows], references)
    return result.score, str(metric.get_signature())
