"""A reader's tokens to text, with each copied span traced to the passage or the question."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hmgen.records import Quote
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
    """From the end, since only later words tell which "the" a span began with."""
    spans: list[_Span] = []
    for token in reversed(said):
        later = spans[-1].first if spans else Said("")
        if later.source and later.place and texts[later.source].folded[later.place - 1] == token.word:
            spans[-1] = _Span(later._replace(place=later.place - 1), spans[-1].length + 1)
        else:
            spans.append(_Span(token, 1))
    return spans[::-1]


def render(said: Sequence[Said], texts: dict[str, Words], vocabulary: Vocabulary) -> tuple[str, list[Quote]]:
    """A span keeps the case and spacing of its source, and any other word has those of the training texts."""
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
