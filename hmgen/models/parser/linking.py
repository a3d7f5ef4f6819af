"""The parser's memory for one question: the tables, their columns, and the values that it mentions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import DamerauLevenshtein

from hmgen.models.parser.cells import SMALL_WORDS, CellIndex, Match
from hmgen.models.parser.grammar import Role
from hmgen.models.parser.question import Quantity, Question
from hmgen.sources.catalogue import Catalogue
from hmgen.sources.table import Column, Table
from hmgen.text.stems import stem
from hmgen.text.tokens import normal_words, spaced

MOST_COLUMNS, MOST_TABLES, MOST_CATEGORIES, CATEGORIES_OF_A_COLUMN = 60, 16, 24, 6
Kind = Literal["table", "column", "place", "cell", "category", "quantity", "quote", "word"]
_COLUMN_ROLES = {"text": Role.TEXT_COLUMN, "date": Role.DATE_COLUMN}
Similarity = Callable[[Sequence[str], Sequence[str]], Sequence[float]]  # of each name to its nearest word


@dataclass(eq=False)
class Item:
    """Something that the parser can point at."""

    kind: Kind
    table: Table | None = None
    column: Column | None = None
    name: str = ""  # as the encoder reads a table or a column; or a value's text
    words: range = range(0)  # of the question, for a value
    match: Match | None = None
    quantity: Quantity | None = None
    named_by: dict[int, bool] = field(
        default_factory=dict
    )  # the question's words, each with whether all is named

    def __repr__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        if self.kind in ("cell", "category") and self.column:
            return f"{self.column.name}: {self.name}"
        return {"place": "(place in the table)", "table": f"{self.name}.*"}.get(self.kind, self.name)

    @property
    def role(self) -> Role:
        if self.kind == "column" and self.column:
            return _COLUMN_ROLES.get(self.column.kind, Role.NUMBER_COLUMN)
        if self.quantity:
            return Role.NUMBER if self.quantity.kind == "number" else Role.DATE
        return {"table": Role.TABLE, "place": Role.NUMBER_COLUMN, "word": Role.WORD}.get(self.kind, Role.TEXT)

    @property
    def texts(self) -> tuple[str, ...]:
        return self.match.texts if self.match else (self.name,)


def words_used(steps: Sequence[Item]) -> set[int]:
    """Return the places of the question's words that these items stand for or are named by."""
    return {place for step in steps for place in (*step.words, *step.named_by)}


def words_of_tables(items: Sequence[Item]) -> set[int]:
    return {place for one in items if one.kind == "table" for place in one.named_by}


class View(NamedTuple):
    """How training varies a table, and what a run has learned of one. By default the table is as it is."""

    names: Mapping[Table | Column, str] = {}
    hidden: Collection[Table | Column] = ()
    hidden_texts: Collection[str] = ()
    cues: Mapping[str, Collection[str]] = {}  # by a word's stem, the columns that it stands for


def plain_name(name: str) -> str:
    return " ".join(normal_words(spaced(name)))


def is_form_of(word: str, part: str) -> bool:
    """Return whether a question's word is a header's, in another form, misspelt or written out."""
    if word == part or word in SMALL_WORDS or not (word.isalpha() and part.isalpha()):
        return word == part
    is_written_out = len(part) > 2 and word.startswith(part) and len(word) > len(part) + 1
    is_misspelt = (
        len(word) > 4 and word[0] == part[0] and DamerauLevenshtein.distance(word, part, score_cutoff=1) <= 1
    )
    return stem(word) == stem(part) or is_written_out or is_misspelt


def naming(words: Sequence[str], name: str) -> dict[int, bool]:
    """Return the places of the words that are in a name, each with whether the rest of it stands near."""
    parts = plain_name(name).split()
    needed = {part for part in parts if part not in SMALL_WORDS} or {*parts}
    found = {
        place: hits
        for place, word in enumerate(words)
        if (hits := {p for p in needed if is_form_of(word, p)})
    }
    for size in (2, 3):  # "life expectancy" for "lifeexpectancy", and "points per game" for "ppg"
        for first in range(len(words) - size + 1):
            some = words[first : first + size]
            if hits := needed & {
                "".join(some),
                "".join(word[0] for word in some if size > 2 or len(needed) == 1)
                * (some[0] not in SMALL_WORDS and some[-1] not in SMALL_WORDS),
            }:
                found |= {place: found.get(place, set()) | hits for place in range(first, first + size)}

    def is_whole(place: int) -> bool:
        nearby = (hits for other, hits in found.items() if abs(other - place) <= len(parts) + 1)
        return set().union(*nearby) == needed

    return {place: is_whole(place) for place in found}


def _groups_of(column: Column) -> dict[str, tuple[str, ...]]:
    """Return a column's few values, or the few first words of such as "W 24-10", with their texts."""
    count = len(column.distinct)
    if count <= CATEGORIES_OF_A_COLUMN:
        return (
            {text: (text,) for text in column.distinct.to_pylist()}
            if count < len(column.values) - column.values.null_count
            else {}
        )
    groups: dict[str, tuple[str, ...]] = {}
    for text in column.distinct.to_pylist() if count <= 200 else ():
        if not (found := regex.match(r"(\p{L}+)(?:,? \(?[0-9]|$)", text)) or len(groups) > 4:
            return {}
        groups[found[1]] = (*groups.get(found[1], ()), text)
    return groups if 1 < len(groups) <= 4 else {}


class Linker:
    """Links questions to one catalogue. Threads may share it."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.cells = catalogue, CellIndex(catalogue.tables)
        self._table_of = {column: table for table in catalogue.tables for column in table.columns}
        orders = {one.notation.is_day_first for table in catalogue.tables for one in table.columns} - {None}
        self._is_day_first = orders.pop() if len(orders) == 1 else None

    @cached_property
    def keys(self) -> set[Column]:
        return {column for link in self.catalogue.links for column in (link.column, link.target)}

    def _retrieved(
        self, items: list[Item], question: Question, values: list[Item], similarity: Similarity | None
    ) -> list[Item]:
        """Return the tables and columns that the encoder has room for, likeliest first to be kept."""
        tables, columns = ([one for one in items if one.kind == kind] for kind in ("table", "column"))
        if len(columns) <= MOST_COLUMNS and len(tables) <= MOST_TABLES:
            return items
        words = [word for word in question.words if word not in SMALL_WORDS]
        alike = similarity([one.name for one in items], words) if similarity and words else [0.0] * len(items)
        holding = {one.column: one.match.share for one in values if one.match}
        merits = {
            one: likeness
            + max([0, *(1 + is_whole for is_whole in one.named_by.values())])
            + 2 * holding.get(one.column, 0)  # type: ignore[arg-type]
            for one, likeness in zip(items, alike, strict=True)
        }
        best = {
            one.table: merits[one] + max([0, *(merits[c] for c in columns if c.table is one.table)])
            for one in tables
        }
        kept_tables = sorted(best, key=best.__getitem__, reverse=True)[:MOST_TABLES]

        def merit(one: Item) -> float:
            assert one.table
            return (
                merits[one]
                + best[one.table] / 2
                + 1.5 * (one.column is one.table.label)
                + (one.column in self.keys) / 2
            )

        kept = sorted((one for one in columns if one.table in kept_tables), key=merit, reverse=True)[
            :MOST_COLUMNS
        ]
        used = {one.table for one in kept}
        return [one for one in items if one in kept or (one.kind == "table" and one.table in used)]

    def _categories(self, schema: list[Item], cells: list[Item], view: View) -> list[Item]:
        """Return the values of columns that have few, which a question may put into other words."""
        linked = {(one.column, one.texts) for one in cells}
        columns = [one for one in schema if one.column and one.column.kind == "text"]
        found = [(one, groups) for one in columns if (groups := _groups_of(one.column))]  # type: ignore[arg-type]
        found.sort(key=lambda pair: (not pair[0].named_by, len(pair[1])))
        return [
            Item(
                "category",
                one.table,
                one.column,
                name,
                match=Match(range(0), one.column, texts, "shared", 0)
                if one.column and texts != (name,)
                else None,
            )
            for one, groups in found
            for name, texts in groups.items()
            if len(name) <= 30
            and (one.column, texts) not in linked
            and plain_name(name) not in view.hidden_texts
        ][:MOST_CATEGORIES]

    def _cells(self, question: Question, matches: Sequence[Match]) -> list[Item]:
        names = (question.quote(one.words) if one.texts[1:] else one.texts[0] for one in matches)
        return [
            Item("cell", self._table_of[one.column], one.column, name, one.words, one)
            for one, name in zip(matches, names, strict=True)
        ]

    def _quantities(self, question: Question) -> list[Item]:
        found = question.quantities(self._is_day_first)
        return [
            Item("quantity", name=question.quote(one.words), words=one.words, quantity=one) for one in found
        ]

    def values(self, question: Question) -> list[Item]:
        """Return the numbers, the dates and the whole texts of cells that the question has."""
        whole = [one for one in self.cells.whole(question) if one.closeness == "exact"]
        return [*self._cells(question, whole), *self._quantities(question)]

    def items(
        self,
        question: Question,
        view: View | None = None,
        similarity: Similarity | None = None,
    ) -> list[Item]:
        """Return the tables, each followed by its columns, and then the values and the words."""
        view, schema = view or View(), list[Item]()
        for table in (table for table in self.catalogue.tables if table not in view.hidden):
            schema.append(Item("table", table, None, view.names.get(table, table.name)))
            schema += [
                Item("column", table, one, view.names.get(one, one.name))
                for one in table.columns
                if one not in view.hidden
            ]
        for one in schema:
            one.named_by = naming(question.words, one.name)
            if view.cues and one.column:
                cued = (
                    n
                    for n, word in enumerate(question.words)
                    if plain_name(one.name) in view.cues.get(stem(word), ())
                )
                one.named_by |= dict.fromkeys(cued, True)
        matches = self.cells.matches(question, view.hidden_texts)
        cells = self._cells(question, [one for one in matches if one.column not in view.hidden])
        cells = [one for one in cells if one.table not in view.hidden]
        schema = self._retrieved(schema, question, cells, similarity)
        shown = {one.column for one in schema}
        cells = [one for one in cells if one.column in shown]
        return [
            *schema,
            *(Item("place", one.table) for one in schema if one.kind == "table"),
            *cells,
            *self._categories(schema, cells, view),
            *self._quantities(question),
            *(Item("quote", name=text, words=words) for words, text in question.quoted()),
            *(
                Item("word", name=question.written[place], words=range(place, place + 1))
                for place, word in enumerate(question.words)
                if word not in SMALL_WORDS or len(word) == 1
            ),
        ]
