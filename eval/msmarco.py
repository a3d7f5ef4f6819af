"""ROUGE-L and BLEU as MS MARCO's official scorer defines them, and its file formats."""

import importlib.util
import logging
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
from jaxtyping import Float
from pydantic import BaseModel, ConfigDict, model_validator

from hmgen.data_pipelines.sources.msmarco import Answers
from hmgen.errors import InputError
from hmgen.eval.measures import Measure, mean_of
from hmgen.records import Prediction, Record
from hmgen.records.files import read_lines, validate
from hmgen.records.prediction import NO_ANSWER_PRESENT
from hmgen.records.record import Name
from hmgen.text.overlap import rouge_l

ORDERS = 4
_PLAIN_TOKEN = regex.compile(
    r"n't|'[smd]\b|'(?:re|ve|ll)\b|\w+?(?=n't)|\w+(?:[.,:/]\w+)*|\S", regex.IGNORECASE
)
# Where spaCy split a word when the official figures were made. Later versions also split at "/" and more.
_INFIX_OF_2016 = r"\.{3,}|(?<=[a-z])\.(?=[A-Z])|(?<=[a-zA-Z])(?:--?|,)(?=[a-zA-Z])|(?<=\d)-(?=\d)"
log = logging.getLogger(__name__)


@cache
def _tokeniser() -> tuple[str, Callable[[str], list[str]]]:
    if importlib.util.find_spec("spacy") is None:
        log.warning(
            "spaCy is not installed, so text is split by a plain rule, and scores are not the official ones"
        )
        return "plain rule, without spaCy", _PLAIN_TOKEN.findall
    import spacy

    english: Any = spacy.blank("en").tokenizer
    english.infix_finditer = re.compile(_INFIX_OF_2016).finditer
    name = f"spaCy {spacy.__version__}, with the infixes of 2016"
    return name, lambda text: [token.text for token in english(text)]


@lru_cache(maxsize=1 << 16)
def _line(text: str) -> str:
    """White space can leave an empty token, which the official ROUGE-L counts and its BLEU does not."""
    return " ".join(token.strip().lower() for token in _tokeniser()[1](text))


def _says_none(text: str) -> bool:
    return text.strip() in ("", NO_ANSWER_PRESENT)


def _references(record: Record) -> list[str]:
    return [text for text in record.references or record.answers if not _says_none(text)]


def _ngrams(tokens: list[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(tokens[n:] for n in range(order)), strict=False))


def _bleu_counts(candidate: list[str], references: list[list[str]]) -> list[int]:
    """Return the closest reference's length, the n-grams of each order, and how many of them match."""
    closest = min((abs(len(one) - len(candidate)), len(one)) for one in references)[1]
    found = [_ngrams(candidate, order) for order in range(1, ORDERS + 1)]
    allowed = [Counter[tuple[str, ...]]() for _ in found]
    for order, most in enumerate(allowed, start=1):
        for reference in references:
            most |= _ngrams(reference, order)
    return [
        closest,
        *(some.total() for some in found),
        *((a & b).total() for a, b in zip(found, allowed, strict=True)),
    ]


def _bleu(order: int) -> Callable[[Float[np.ndarray, " counts"]], float | None]:
    def of_sums(sums: Float[np.ndarray, " counts"]) -> float | None:
        closest, said, matched = sums[0], sums[1 : 1 + order], sums[1 + ORDERS :][:order]
        if not closest or not matched.all():
            return 0.0 if closest else None
        return float(100 * min(1, np.exp(1 - closest / said[0])) * np.prod(matched / said) ** (1 / order))

    return of_sums


def passage_measures(records: Sequence[Record], predictions: Sequence[Prediction]) -> dict[str, Measure]:
    rouges: list[float | None] = []
    counts, hits, missed, declined = [], [], [], []
    for record, prediction in zip(records, predictions, strict=True):
        references, passages = [*map(_line, _references(record))], record.passages or []
        is_silent = _says_none(prediction.text)
        text = "" if is_silent else _line(prediction.text)
        rouges.append(
            100 * rouge_l(text.split(" "), [one.split(" ") for one in references]) if references else None
        )
        counts.append(
            _bleu_counts(text.split(), [*map(str.split, references)])
            if references
            else [0] * (1 + 2 * ORDERS)
        )
        missed.append(100 * is_silent if references else None)
        declined.append(None if references else 100 * is_silent)
        chosen = prediction.passage
        if passages and chosen is not None and not 0 <= chosen < len(passages):
            raise InputError(f"the prediction {prediction.id!r} chooses a passage that its record lacks")
        can_be_right = any(passage.selected for passage in passages)
        hits.append(100 * bool(chosen is not None and passages[chosen].selected) if can_be_right else None)
    selects = any(prediction.passage is not None for prediction in predictions)
    table = np.array(counts, float).reshape(-1, 1 + 2 * ORDERS)
    return {
        "rouge_l": mean_of(rouges),
        **{f"bleu_{order}": Measure(table, _bleu(order)) for order in range(1, ORDERS + 1)},
        "selector_accuracy": mean_of([hit if selects else None for hit in hits]),
        "wrong_no_answer": mean_of(missed),
        "right_no_answer": mean_of(declined),
    }


def score_passages(
    records: Sequence[Record], predictions: Sequence[Prediction], selects: bool = True
) -> dict[str, Any]:
    """Return the scores in percent. `cases` counts those with an answer, as ROUGE-L and BLEU do."""
    measures = passage_measures(records, predictions)
    if not selects:
        measures["selector_accuracy"] = mean_of([None] * len(records))

    def of_rows(rows: list[int]) -> dict[str, Any]:
        cases = sum(bool(_references(records[row])) for row in rows)
        return {"cases": cases} | {name: measure.value(rows) for name, measure in measures.items()}

    types = sorted({record.type for record in records if record.type})
    by_type = {name: of_rows([n for n, r in enumerate(records) if r.type == name]) for name in types}
    return of_rows([*range(len(records))]) | {"tokeniser": _tokeniser()[0], "by_type": by_type}


def with_gold_passage(records: Sequence[Record]) -> list[Record]:
    """Return the records that have a selected passage."""
    return [record for record in records if any(passage.selected for passage in record.passages or [])]


class _Either(BaseModel):
    """A line of the official format, or one of ours, whose fields are then the extra ones."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    query_id: Name | None = None
    query_type: str | None = None
    answers: Answers | None = None

    @model_validator(mode="after")
    def _has_answers(self) -> "_Either":
        if self.query_id and self.answers is None:
            raise ValueError("a line with a query_id needs answers")
        return self


def read_references(path: Path) -> list[tuple[int, Record]]:
    def record(number: int, line: _Either) -> Record:
        if line.query_id is None:
            return validate(Record, line.model_dump(exclude_none=True), f"{path}:{number}")
        kind = (line.query_type or "").strip().lower() or None
        return Record(id=line.query_id, memory=[], passages=[], type=kind, references=line.answers or [])

    return [(number, record(number, line)) for number, line in read_lines(_Either, path)]


def read_candidates(path: Path) -> list[tuple[int, Prediction]]:
    def prediction(number: int, line: _Either) -> Prediction:
        if line.query_id is None:
            return validate(Prediction, line.model_dump(exclude_none=True), f"{path}:{number}")
        if len(answers := line.answers or []) > 1:
            raise InputError(
                f"{path}:{number}: a candidate has one answer at most, and this has {len(answers)}"
            )
        return Prediction(id=line.query_id, text="".join(answers))

    return [(number, prediction(number, line)) for number, line in read_lines(_Either, path)]


def needs_prediction(record: Record) -> bool:
    return bool(_references(record))
