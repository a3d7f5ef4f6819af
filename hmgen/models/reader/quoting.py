"""A reader's tokens to text, with each copied span traced to the passage or the question."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

from hmgen.records import Prediction, Quote, Record
from hmgen.text.tokens import clean, join
from hmgen.text.vocabulary import Vocabulary
from hmgen.text.words import Words


class Said(NamedTuple):
    """One token of an answer. A copy has its source, and its place among that text's tokens."""

    word: str
    source: Literal["passage", "question"] | None = None
    place: int = 0


class _Span(NamedTuple):
    first: Said
    length: int


def _spans(said: Sequence[Said], texts: dict[str, Words]) -> list[_Span]:
    """Group tokens into copied spans, from the end: only later words tell which "the" began one."""
    spans: list[_Span] = []
    for token in reversed(said):
        later = spans[-1].first if spans else Said("")
        if later.source and later.place and texts[later.source].folded[later.place - 1] == token.word:
            spans[-1] = _Span(later._replace(place=later.place - 1), spans[-1].length + 1)
        else:
            spans.append(_Span(token, 1))
    return spans[::-1]


def render(said: Sequence[Said], texts: dict[str, Words], vocabulary: Vocabulary) -> tuple[str, list[Quote]]:
    """Return the text and its quotes. A span keeps the case and spacing of its source."""
    pieces, quoted = [], {}
    for first, length in _spans(said, texts):
        if first.source is None:
            pieces.append(vocabulary.statistics.casing.get(first.word, f" {first.word} "))
            continue
        words = texts[first.source]
        start, end = words.spans[first.place][0], words.spans[first.place + length - 1][1]
        is_attached = not first.word[0].isalnum() and not f" {words.text}"[start].isspace()
        quoted[len(pieces)] = first.source, start, end
        pieces.append(" " * (not is_attached) + clean(words.text[start:end]) + " ")
    text, starts = join(pieces)
    return text, [
        Quote(
            source=source,
            start=starts[index],
            end=starts[index] + len(pieces[index].strip(" ")),
            source_start=start,
            source_end=end,
        )
        for index, (source, start, end) in quoted.items()
    ]


def _given_offset(text: str, offset: int) -> int:
    """Return the place in a text of what stands at `offset` once its accents are composed."""
    if unicodedata.is_normalized("NFC", text):
        return offset
    ends = range(len(text) + 1)
    return bisect_right(ends, offset, key=lambda end: len(unicodedata.normalize("NFC", text[:end]))) - 1


def with_given_offsets(record: Record, prediction: Prediction) -> Prediction:
    """Return the prediction with its quotes placed in the record as it was given."""
    for quote in (one for one in prediction.borrowed if isinstance(one, Quote)):
        is_asked = quote.source == "question" or not record.passages
        text = record.question if is_asked else (record.passages or [])[prediction.passage or 0].text
        quote.source_start, quote.source_end = (
            _given_offset(text, n) for n in (quote.source_start, quote.source_end)
        )
    return prediction
