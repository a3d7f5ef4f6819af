"""Coverage, enrichment, redundancy, faithfulness and BLEU, from the text alone; and what a model picked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from sacrebleu.metrics import BLEU

from hmgen.data_pipelines.films import TOPIC_KEY
from hmgen.data_pipelines.protocols import PROTOCOLS, check_protocol
from hmgen.errors import InputError
from hmgen.eval.faithfulness import gives_asked_role, is_about_film, unsupported, wrong_roles
from hmgen.eval.webnlg2017 import challenge_bleu
from hmgen.records import Prediction, Record, read_lines
from hmgen.text import clean, find_mentions, fold

NO_RELATION = "(none)"
SCORING_PROTOCOLS = (*PROTOCOLS, "webnlg2017", "vanilla")
Line = TypeVar("Line", Record, Prediction)


class _Case(NamedTuple):
    answers: int
    answers_found: int
    enrich: int
    redundancy: int
    required: int
    required_found: int


def score(records: Sequence[Record], texts: Sequence[str], protocol: str = "strict") -> dict[str, Any]:
    """Coverage is in percent. A metric with no case to average over is None."""
    check_protocol(protocol, SCORING_PROTOCOLS)
    _check_lengths(records, texts)
    cases = [_score_case(record, text, protocol) for record, text in zip(records, texts, strict=True)]
    several = [case for case in cases if case.answers > 1]
    pairs, required = list(zip(records, texts, strict=True)), sum(case.required for case in cases)
    if protocol == "webnlg2017":
        bleu = challenge_bleu(records, texts)
    else:
        bleu = _bleu(records, texts, lowercase=protocol == "vanilla")
    return {
        "cases": len(cases),
        "c_single": _mean([100 * case.answers_found for case in cases if case.answers == 1]),
        "c_part": _mean([100 * case.answers_found / case.answers for case in several]),
        "c_perfect": _mean([100 * (case.answers_found == case.answers) for case in several]),
        "enrich": _mean([case.enrich for case in cases]),
        "redundancy": _mean([case.redundancy for case in cases]),
        "mentioned": 100 * sum(case.required_found for case in cases) / required if required else None,
        "unsupported": _mean([100 * bool(unsupported(*pair)) for pair in pairs]),
        "wrong_role": _mean([100 * bool(wrong_roles(*pair)) for pair in pairs if is_about_film(pair[0])]),
        "asked_role": _mean([100 * fits for pair in pairs if (fits := gives_asked_role(*pair)) is not None]),
        **bleu,
        "bleu_complete": _complete_bleu(records, texts) if protocol in PROTOCOLS else None,
    }


def score_predictions(
    records: Sequence[Record], predictions: Sequence[Prediction], protocol: str = "strict"
) -> dict[str, Any]:
    """`score`, and what only the faithful model reports: its picks, and that there is no answer."""
    scores = score(records, [prediction.text for prediction in predictions], protocol)
    hits = picks_and_answers = 0
    for record, prediction in zip(records, predictions, strict=True):
        if prediction.picks is not None and record.answers:
            if not all(0 <= slot < len(record.memory) for slot in prediction.picks):
                raise InputError(f"the prediction {prediction.id!r} picks a slot that its record lacks")
            picked, spellings = {fold(record.memory[s].value) for s in prediction.picks}, record.spellings()
            answers = {spellings.get(fold(answer), fold(answer)) for answer in record.answers}
            hits, picks_and_answers = (
                hits + len(picked & answers),
                picks_and_answers + len(picked) + len(answers),
            )
    return scores | {
        "pick_f1": 200 * hits / picks_and_answers if picks_and_answers else None,
        "no_answer": _mean([100 * p.no_answer for p in predictions if p.no_answer is not None]),
    }


def score_by_relation(
    records: Sequence[Record], texts: Sequence[str | Prediction], protocol: str = "strict"
) -> dict[str, dict[str, Any]]:
    _check_lengths(records, texts)
    predictions = [Prediction(text=text) if isinstance(text, str) else text for text in texts]
    rows = defaultdict(list)
    for row, record in enumerate(records):
        rows[record.relation or NO_RELATION].append(row)
    return {
        relation: score_predictions([records[i] for i in some], [predictions[i] for i in some], protocol)
        for relation, some in sorted(rows.items())
    }


def pair_texts(predictions_path: str | Path, records_path: str | Path) -> tuple[list[Record], list[str]]:
    """The records in their order, and the text predicted for each, joined by id."""
    records, predictions = pair_predictions(predictions_path, records_path)
    return records, [prediction.text for prediction in predictions]


def pair_predictions(
    predictions_path: str | Path, records_path: str | Path, plain_text: bool = False
) -> tuple[list[Record], list[Prediction]]:
    """With `plain_text`, the predictions are one text a line, in the records' order."""
    records = _by_id(Record, Path(records_path))
    if plain_text:
        texts = _text_lines(Path(predictions_path), len(records))
        predictions = {
            name: (0, Prediction(id=name, text=text)) for name, text in zip(records, texts, strict=True)
        }
    else:
        predictions = _by_id(Prediction, Path(predictions_path))
    for name, (number, _) in predictions.items():
        if name not in records:
            raise InputError(f"{predictions_path}:{number}: no record in {records_path} has the id {name!r}")
    if missing := [name for name in records if name not in predictions]:
        raise InputError(
            f"{records_path}:{records[missing[0]][0]}: {predictions_path} has no prediction for the id "
            f"{missing[0]!r} ({len(missing)} of {len(records)} are missing)"
        )
    return [record for _, record in records.values()], [predictions[name][1] for name in records]


def _text_lines(path: Path, count: int) -> list[str]:
    try:
        lines = path.read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8") from None
    if len(lines) < count or any(line.strip() for line in lines[count:]):
        raise InputError(f"{path}: expected a line for each of {count} records, but it has {len(lines)}")
    return lines[:count]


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


def _check_lengths(records: Sequence[Record], texts: Sequence[Any]) -> None:
    if len(records) != len(texts):
        raise InputError(f"expected one text for each of {len(records)} records, but got {len(texts)}")


def _score_case(record: Record, text: str, protocol: str) -> _Case:
    in_memory = record.spellings(usual=True)
    named_topics = [record.topic] if record.topic else [s.value for s in record.memory if s.key == TOPIC_KEY]
    topics = {in_memory.get(fold(topic), fold(topic)) for topic in named_topics}
    answers = {in_memory.get(fold(answer), fold(answer)) for answer in record.answers}
    required = {in_memory.get(fold(value), fold(value)) for value in record.must_mention}
    spellings = {value: value for value in answers | topics | required if value} | in_memory
    said = Counter(mention.value for mention in find_mentions(text, spellings))
    values = set(in_memory.values())
    counted = values - topics if protocol == "paper" else values | topics
    return _Case(
        answers=len(answers),
        answers_found=len(answers & said.keys()),
        enrich=len((said.keys() & values) - answers - topics),
        redundancy=sum(count - 1 for value, count in said.items() if value in counted),
        required=len(required),
        required_found=len(required & said.keys()),
    )


def _mean(numbers: Sequence[float]) -> float | None:
    return fmean(numbers) if numbers else None


def _complete_bleu(records: Sequence[Record], texts: Sequence[str]) -> Any:
    """Against only the references that hold every answer, since the others reward omission."""

    def complete(record: Record) -> Record:
        cases = {text: _score_case(record, text, "strict") for text in record.references}
        whole = [text for text, case in cases.items() if case.answers_found == case.answers > 0]
        return record.model_copy(update={"references": whole})

    return _bleu([complete(record) for record in records], texts, lowercase=False)["bleu"]


def _bleu(records: Sequence[Record], texts: Sequence[str], lowercase: bool) -> dict[str, float | str | None]:
    rows = [row for row, record in enumerate(records) if record.references]
    if not rows:
        return {"bleu": None, "bleu_signature": None}
    # A missing reference is None. An empty string would count as a reference of length 0.
    references: list[Any] = list(zip_longest(*(map(clean, records[row].references) for row in rows)))
    metric = BLEU(lowercase=lowercase)
    result = metric.corpus_score([clean(texts[row]) for row in rows], references)
    return {"bleu": result.score, "bleu_signature": str(metric.get_signature())}
