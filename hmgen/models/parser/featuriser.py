"""A question and its items as the numbers that the network reads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from hmgen.models.parser import grammar
from hmgen.models.parser.batch import CONTENT_PIECES, ITEM_COLUMNS, RELATIONS, ParserExample
from hmgen.models.parser.checklist import binding_items
from hmgen.models.parser.linking import Item, Kind
from hmgen.models.parser.programs import Program
from hmgen.models.parser.question import Question
from hmgen.models.published_bert import tokenizer_of
from hmgen.sources.table import Column, Link
from hmgen.text.tokens import spaced
from hmgen.text.vocabulary import RESERVED
from hmgen.token_ids import END

MAX_QUESTION_PIECES, MAX_PIECES, NAME_PIECES, SAMPLED = 160, 512, 12, 2000
KINDS = (*get_args(Kind), "near", "part", "shared", "date", "month")


class _Profile(NamedTuple):
    """What the network is told of a column, whatever the question."""

    traits: list[bool]
    examples: list[str]
    numbers: frozenset[float]


_PROFILES = WeakKeyDictionary[Column, _Profile]()


def _profile(column: Column) -> _Profile:
    if column in _PROFILES:
        return _PROFILES[column]
    values, texts = column.values[:SAMPLED].drop_null(), column.texts[:SAMPLED].drop_null()
    different, notation = len(pc.unique(values)), column.notation
    is_ordered = column.kind in ("number", "date") and different > 2
    numbers = values.cast(pa.float64(), safe=False).to_numpy() if column.kind == "number" else np.zeros(0)
    counts = (
        [len(regex.findall("[0-9]+", text)) for text in texts[:20].to_pylist()]
        if column.kind == "text"
        else []
    )
    traits = [
        column.is_flag,
        column.is_year,
        notation.is_clock,
        bool(notation.before),
        notation.after == "%",
        column.kind == "number" and notation.decimals != 0,
        column.is_multivalued,
        different == len(values),
        2 * different <= len(values),
        different <= 2,
        len(values) < min(len(column.values), SAMPLED) or column.owners is not None,
        is_ordered and not pc.less(values[1:], values[:-1]).true_count,
        is_ordered and not pc.greater(values[1:], values[:-1]).true_count,
        len(numbers) > 0 and numbers.min() == 1,
        len(numbers) > 0 and numbers.min() == 0,
        2 * sum(count > 0 for count in counts) > len(counts),
        2 * sum(count > 1 for count in counts) > len(counts),
    ]
    examples = pc.unique(
        texts.filter(column.values[:SAMPLED].is_valid().filter(column.texts[:SAMPLED].is_valid()))
    )
    return _PROFILES.setdefault(
        column, _Profile(traits, examples[:4].to_pylist(), frozenset(numbers.tolist()))
    )


def _bits(flags: Iterable[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def _halves(words: Iterable[int]) -> tuple[int, int]:
    """Return a set of up to 64 words as two signed integers."""
    return tuple(np.array([sum(1 << place for place in {*words})], np.uint64).view(np.int32).tolist())


def _name(item: Item) -> str:
    """Return an item's name as words. A file's name is often a number, which says nothing and is dropped."""
    name = spaced(item.name)
    return (regex.sub(r"\b\P{L}+\b|\P{L}+$", " ", name).strip() or "table") if item.kind == "table" else name


def _kind(item: Item) -> int:
    kind = (
        item.match.closeness
        if item.match and item.words
        else item.quantity.kind
        if item.quantity
        else item.kind
    )
    return KINDS.index(kind if kind in KINDS else item.kind)


class Featuriser:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = tokenizer_of(tokenizer_json)
        self.pieces_of = lru_cache(maxsize=1 << 15)(self._pieces_of)

    def _pieces_of(self, text: str) -> list[int]:
        return self._tokenizer.encode(text[:200], add_special_tokens=False).ids

    def spelt(self, pieces: Iterable[int]) -> list[str]:
        return [self._tokenizer.id_to_token(piece) or "" for piece in pieces]

    def fits(self, question: Question) -> bool:
        return len(self._tokenizer.encode(question.text).ids) <= MAX_QUESTION_PIECES

    def _relations(self, question: Question, items: Sequence[Item]) -> list[defaultdict[str, set[int]]]:
        """Return, for each item, the words that stand in each relation to it."""
        found = [defaultdict[str, set[int]](set) for _ in items]
        places = {one.column: place for place, one in enumerate(items) if one.kind == "column"}
        binding = binding_items(question, items)
        for own, item in zip(found, items, strict=True):
            own["mention"].update(item.words)
            own["binding"].update(item.words if item in binding else ())
            for place, is_whole in item.named_by.items():
                own["whole name" if is_whole else "part of name"].add(place)
            if item.match:
                is_whole = item.match.closeness in ("exact", "near")
                found[places[item.column]]["whole value" if is_whole else "part of value"].update(item.words)
            elif item.quantity:
                is_number = item.quantity.kind == "number"
                for column, place in places.items():
                    assert column
                    if (
                        float(item.quantity.value) in _profile(column).numbers
                        if is_number
                        else column.kind == "date"
                    ):
                        found[place]["its number"].update(item.words)
        return found

    def _question_rows(
        self, question: Question, items: Sequence[Item], relations: list[defaultdict[str, set[int]]]
    ) -> list[list[int]]:
        marked = [set().union(*(own[name] for own in relations)) for name in RELATIONS[1:]]
        marked += [{place for one in items if one.quantity for place in one.words}, {*question.negations()}]
        marked += [{place for one in items if one.kind == "quote" for place in one.words}]
        marked += [{place for place, word in enumerate(question.written) if place and word[0].isupper()}]
        encoded, word_at = self._tokenizer.encode(question.text), [0] * (len(question.text) + 1)
        for number, (start, end) in enumerate(question.spans, start=1):
            word_at[start:end] = [number] * (end - start)
        words = [word_at[end - 1] if end > start else 0 for start, end in encoded.offsets]
        return [
            [piece, 1, word, 0, _bits(word - 1 in some for some in marked)]
            for piece, word in zip(encoded.ids, words, strict=True)
        ]

    def _item_row(
        self, item: Item, own: defaultdict[str, set[int]], numbers: dict[object, int], links: Sequence[Link]
    ) -> list[int]:
        target = next((link.target for link in links if link.column is item.column), None)
        traits: list[object] = [own[name] for name in RELATIONS[1:]]
        texts = [item.name] if item.kind in ("cell", "category") else []
        if item.kind == "column" and item.column and item.table:
            is_target = any(link.target is item.column for link in links)
            traits += [
                item.column is item.table.label,
                item.column is item.table.columns[0],
                target,
                is_target,
            ]
            traits += _profile(item.column).traits
            texts = _profile(item.column).examples
        else:
            share = item.match.share if item.match else 0
            traits += [False] * 21 + [share > 0.3, share > 0.6, item.quantity and item.quantity.last]
        contents = [
            piece for text in texts for piece in self.pieces_of(text)[: max(4, CONTENT_PIECES // len(texts))]
        ]
        is_column = item.kind == "column"
        return [
            item.role,
            _kind(item),
            0 if is_column else numbers.get(item.column, 0),
            numbers.get(item.table, 0),
            numbers.get(target, 0) * is_column,
            _bits(traits),
            *(half for name in RELATIONS for half in (_halves(own[name]) if own[name] else (0, 0))),
            *[*contents, *[0] * CONTENT_PIECES][:CONTENT_PIECES],
        ]

    def __call__(self, question: Question, items: Sequence[Item], links: Sequence[Link]) -> ParserExample:
        relations = self._relations(question, items)
        pieces = self._question_rows(question, items, relations)
        schema = [
            (number, one) for number, one in enumerate(items, start=1) if one.kind in ("table", "column")
        ]
        names = [self.pieces_of(_name(one)) for _, one in schema]
        room = MAX_PIECES - len(pieces) - len(schema)
        most = next(n for n in range(NAME_PIECES, -1, -1) if sum(min(len(name), n) for name in names) <= room)
        for (number, item), name in zip(schema, names, strict=True):
            mark = self.pieces_of("." if item.kind == "table" else ",")[0]
            pieces += [[mark, 3, 0, number, 0], *([piece, 2, 0, number, 0] for piece in name[:most])]
        numbers: dict[object, int] = {one.column or one.table: number for number, one in schema}
        rows = [self._item_row(item, own, numbers, links) for item, own in zip(items, relations, strict=True)]
        return ParserExample(
            np.array(pieces, np.int32),
            np.array(rows, np.int32).reshape(-1, ITEM_COLUMNS),
            np.zeros(0, np.int32),
        )


def tokens_of(program: Program, items: Sequence[Item]) -> list[int]:
    """Return a program's tokens, with its end: a keyword's id, or `~j` for item j."""
    places = {item: place for place, item in enumerate(items)}
    return [
        *(
            RESERVED + grammar.KEYWORDS.index(one) if isinstance(one, str) else ~places[one]
            for one in program
        ),
        END,
    ]


def program_in(tokens: Iterable[int], items: Sequence[Item]) -> Program:
    return [
        items[~one] if one < 0 else grammar.KEYWORDS[one - RESERVED]
        for one in tokens
        if not 0 <= one < RESERVED
    ]


def is_grammatical(tokens: Sequence[int], items: Sequence[Item]) -> bool:
    """Return whether the decoder can write the tokens. A value must follow its own column."""
    column = None
    for item in (items[~one] for one in tokens if one < 0):
        if item.kind in ("column", "place"):
            column = item.column
        elif item.column and item.column is not column:
            return False
    return grammar.accepts([grammar.WORDS + items[~one].role if one < 0 else one for one in tokens])
