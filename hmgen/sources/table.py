"""A typed table, in which each cell keeps its text as written and its place in the file."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from hmgen.sources.grid import Indices
from hmgen.text.tokens import key_words

Kind = Literal["text", "number", "date", "truth"]
NAME_WORDS = ("name", "title", "subject", "entity", "topic", "label", "item")
_ID_WORDS = ("id", "code", "no", "number", "key", "sku", "ref", "url", "email", "phone")
FEW_TEXTS = 10_000
_LONGEST_NAME = 80  # characters, on average
_HEADER_UNIT = regex.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")


class Doubt(NamedTuple):
    """Another way to read a column. An answer that it would change is refused, with the cause."""

    cause: str
    values: pa.Array


class Notation(NamedTuple):
    """How a column writes its numbers or dates. A computed value is written the same way."""

    before: str = ""  # such as "$"
    after: str = ""  # such as " kg" or "%"
    decimals: int | None = None  # the most that a value has, if that is few
    is_clock: bool = False  # as 1:02:03
    is_day_first: bool | None = None  # None if no cell tells
    has_decimal_comma: bool = False


@dataclass(eq=False)
class Column:
    """`texts`, `values`, `lines` and `owners` have an entry for each cell."""

    name: str
    kind: Kind
    texts: pa.Array  # null where the cell is empty
    values: pa.Array  # null where it has no value of this kind
    lines: Indices
    owners: Indices | None = None  # each cell's row, ascending; None where cell n is in row n
    notation: Notation = field(default_factory=Notation)
    doubts: list[Doubt] = field(default_factory=list)
    fault: str = ""  # why its values cannot be compared or added
    is_by_text: bool = False  # Two cells are the same only if their texts are, as 007 and 7 are not.
    is_plain: bool = False  # Its texts are just its values.
    has_case: bool = False  # Letter case tells its values apart.
    other_names: tuple[str, ...] = ()  # the last row of a header that has several

    def __repr__(self) -> str:
        return f"Column({self.name!r})"

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Return the header's words in lower case, without a unit in brackets."""
        return tuple(word.lower() for word in key_words(self.name_and_unit[0]))

    @cached_property
    def name_and_unit(self) -> tuple[str, str]:
        found = _HEADER_UNIT.fullmatch(self.name)
        return (found[1], found[2]) if found else (self.name, "")

    @cached_property
    def is_multivalued(self) -> bool:
        return self.owners is not None and bool((np.diff(self.owners) == 0).any())

    @cached_property
    def distinct(self) -> pa.Array:
        """Return the different values, in order of appearance."""
        return pc.unique(self.texts if self.is_by_text else self.values).drop_null()

    @cached_property
    def spellings(self) -> dict[str, str] | None:
        """Return the column's texts by their lower case, if it has few, and none in two cases."""
        is_few = self.kind == "text" and len(pc.unique(self.values[:FEW_TEXTS])) < FEW_TEXTS / 2
        if not is_few or self.has_case or len(self.distinct) > FEW_TEXTS:
            return None
        found = dict(zip(pc.utf8_lower(self.distinct).to_pylist(), self.distinct.to_pylist(), strict=True))
        return found if len(found) == len(self.distinct) else None

    @cached_property
    def is_unique(self) -> bool:
        return not self.is_multivalued and len(self.distinct) == len(self.values) - self.values.null_count

    @cached_property
    def is_flag(self) -> bool:
        """Return whether the column holds yes and no, perhaps as 1 and 0."""
        if self.kind != "number" or self.notation.decimals != 0:
            return self.kind == "truth"
        return pc.min_max(self.values).as_py() == {"min": 0, "max": 1}

    @cached_property
    def is_year(self) -> bool:
        if self.kind != "number" or self.notation[:3] != ("", "", 0):
            return False
        ends = pc.min_max(self.values).as_py()
        return bool(ends["min"]) and 1500 <= ends["min"] <= ends["max"] <= 2100

    @property
    def is_id(self) -> bool:
        return not self.words or self.words[-1] in _ID_WORDS or self.words[-1] == f"{self.words[-1][:1]}id"

    @property
    def is_rank(self) -> bool:
        return self.kind == "number" and self.words[-1:] in (("rank",), ("ranking",))

    def cells_in(self, row: int) -> range:
        if self.owners is None:
            return range(row, row + 1)
        return range(*np.searchsorted(self.owners, [row, row + 1]).tolist())


class Aside(NamedTuple):
    """A row of the file that is no record."""

    line: int
    role: str  # such as "title" or "total"
    text: str


@dataclass(eq=False)
class Table:
    name: str
    file: str
    columns: list[Column]
    lines: Indices  # by row
    totals: list[int] = field(default_factory=list)  # rows that count only when a query names them
    doubtful: list[int] = field(default_factory=list)  # rows that may be totals
    asides: list[Aside] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)
    is_named_for_rows: bool = False  # A database's table is, and a file seldom.

    def __repr__(self) -> str:
        return f"Table({self.name!r})"

    @property
    def size(self) -> int:
        """Return the number of records."""
        return len(self.lines) - len(self.totals)

    @cached_property
    def label(self) -> Column | None:
        """Return the column that names each row, if one does."""

        def merit(column: Column) -> tuple[bool, bool, bool, bool]:
            some = column.values.slice(0, 1000)
            is_varied = len(pc.unique(some)) >= 0.8 * len(some)
            is_named = bool(column.words) and column.words[-1] in NAME_WORDS
            return is_named and len(column.words) == 1, not column.is_id, is_named and is_varied, is_varied

        def could_name(column: Column) -> bool:
            length = pc.mean(pc.binary_length(column.texts.slice(0, 1000))).as_py()
            is_full = column.owners is None and column.values.null_count <= len(column.values) / 2
            is_text = column.kind == "text" or (len(column.words) == 1 and column.words[0] in NAME_WORDS)
            return is_text and is_full and (length or 0) <= _LONGEST_NAME

        return max(filter(could_name, self.columns), key=merit, default=None)

    def name_of(self, row: int) -> str | None:
        return self.label.texts[row].as_py() if self.label else None


class Link(NamedTuple):
    """Each value of `column` stands for the row of `target_table` that has it under `target`."""

    table: Table
    column: Column
    target_table: Table
    target: Column
