"""What a query is about: its main table, and what each joined table is to that one."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import regex

from hmgen.query.compilation import counted_source, spread_holders
from hmgen.query.execution import Row
from hmgen.query.marks import Marks
from hmgen.query.nouns import (
    ROW,
    heading_of,
    in_words,
    is_just_a_name,
    listed,
    noun_of,
    ordinal,
)
from hmgen.query.tree import (
    Aggregate,
    Call,
    Constant,
    Expression,
    Field,
    Select,
    Source,
    column_of,
    conjuncts,
    fields_in,
    walk,
)
from hmgen.sources.table import Column, Table


class Join(NamedTuple):
    near: Field
    far: Field
    is_link: bool  # It follows a key, so that the two tables' nouns state it.

    @property
    def is_to_one(self) -> bool:
        return isinstance(self.far.column, Column) and self.far.column.is_unique


@dataclass
class Scope:
    """One SELECT. Its `head` is the source that the sentence is about."""

    select: Select
    marks: Marks
    rows: Sequence[Row] = ()
    outer: "Self | None" = None
    conditions: list[Expression] = field(init=False)  # those that are not joins

    def __post_init__(self) -> None:
        select = self.select
        self.conditions = [_as_list(part) for condition in select.conditions for part in conjuncts(condition)]
        self.head = self._head() if select.sources else None
        self.joins: dict[Source, Join] = {}
        reached = [*filter(None, [self.head])]
        for source in reached:
            for node in [*self.conditions]:
                join = self._join(node, source)
                if join and join.far.source in select.sources and join.far.source not in reached:
                    self.joins[join.far.source] = join
                    reached.append(join.far.source)
                    self.conditions.remove(node)

    def _head(self) -> Source:
        select = self.select
        aggregates = [node for node in walk(*select.results) if isinstance(node, Aggregate)]
        shown = [None if self.counts_rows(node) else node.argument for node in aggregates] or select.outputs
        sources = {one.source for one in fields_in(*shown)} & {*select.sources}
        is_one = len(sources) == 1 and None not in shown
        return sources.pop() if is_one else counted_source(select)

    def _join(self, node: Expression, source: Source) -> Join | None:
        match node:
            case Call("=", (Field() as a, Field() as b)) if (
                source in (a.source, b.source) and a.source != b.source
            ):
                near, far = (a, b) if a.source is source else (b, a)
                return Join(near, far, self._is_link(near, far))
        return None

    def _is_link(self, a: Field, b: Field) -> bool:
        """Return whether one of two columns refers to the other, by a known link or as a table's id."""
        pairs = [{link.column, link.target} for link in self.marks.links()]
        keys = (
            one
            for one in (a, b)
            if isinstance(one.column, Column) and one.column.is_id and one.column.is_unique
        )
        is_first = any(one.column is one.source.relation.columns[0] for one in keys)  # type: ignore[union-attr]
        return {a.column, b.column} in pairs or (is_first and a.column is not b.column)

    def inner(self, select: Select) -> Self:
        return type(self)(select, self.marks, self.marks.result.subqueries.get(select, ()), self)

    def noun(self, source: Source | None = None) -> str:
        relation = (source or self.head).relation  # type: ignore[union-attr]
        return noun_of(relation) if isinstance(relation, Table) else "result"

    def is_name(self, node: Expression) -> bool:
        """Return whether a field's value stands for its row, so that its column need not be named."""
        if not isinstance(node, Field) or not isinstance(table := node.source.relation, Table):
            return False
        assert isinstance(node.column, Column)
        is_the_noun = node.column is table.label and heading_of(node.column, table).noun == noun_of(table)
        return is_the_noun or is_just_a_name(node.column, table)

    def _key_words(self, node: Field) -> str:
        """Return what a column of references refers to: "supplier" for supplierID."""
        return regex.sub(
            r" (?:ID|code|no|number|key|name)$", "", in_words(getattr(node.column, "name", "value"))
        )

    def role(self, source: Source) -> str:
        """Return what a source is to the one that it is joined to."""
        join, noun = self.joins.get(source), self.noun(source)
        if join and join.is_link and join.is_to_one:
            near, far = self._key_words(join.near), self._key_words(join.far)
            is_plain = near in (far, "ID", self.noun(join.near.source)) or noun.startswith(near)
            return noun if noun != ROW and is_plain else near
        namesakes = [one for one in self.select.sources if self.noun(one) == noun and one is not self.head]
        if noun == ROW or noun == self.noun() or namesakes[1:]:
            name = (
                f"{in_words(source.relation.name)} {ROW}"
                if noun == ROW and isinstance(source.relation, Table)
                else noun
            )
            return (
                f"{ordinal(namesakes.index(source) + 2)} {name}"
                if namesakes[1:] or noun == self.noun()
                else name
            )
        return noun

    def _owner(self, source: Source, within: Source | None) -> str:
        """Return the possessive that leads from `within` to a source's columns, such as "supplier's "."""
        if source not in self.select.sources:
            outer = self.outer
            while outer and source not in outer.select.sources:
                outer = outer.outer
            assert outer
            return f"that {outer.noun() if source is outer.head else outer.role(source)}'s "
        if source is (within or self.head):
            return ""
        join = self.joins.get(source)
        is_chain = join and join.is_link and join.is_to_one and self._is_reached(join.near.source, within)
        return f"{self._owner(join.near.source, within) if join and is_chain else ''}{self.role(source)}'s "

    def _is_reached(self, source: Source, within: Source | None) -> bool:
        """Return whether keys lead from `within` to one row of the source."""
        join = self.joins.get(source)
        is_step = join and join.is_link and join.is_to_one and self._is_reached(join.near.source, within)
        return source is (within or self.head) or bool(is_step)

    def _grouped_source(self, node: Expression) -> Source | None:
        """Return the source that has one row for each value of a key of GROUP BY."""
        targets = (
            one.far.source
            for one in self.joins.values()
            if one.near == node and one.is_link and one.is_to_one
        )
        is_row = isinstance(node, Field) and isinstance(node.column, Column) and node.column.is_unique
        return next(targets, node.source if is_row and (node.column.is_id or self.is_name(node)) else None)  # type: ignore[union-attr]

    def _grouped_sources(self) -> list[Source | None]:
        return list(dict.fromkeys(map(self._grouped_source, self.select.group)))

    def counts_rows(self, node: Aggregate) -> bool:
        """Return whether it is count(*), or the count of a column that has a value in every row."""
        column = column_of(node.argument) if isinstance(node.argument, Field) else None
        is_full = (
            column
            and column.owners is None
            and not (column.texts if column.is_by_text else column.values).null_count
        )
        is_optional = any(source.is_optional for source in self.select.sources)
        return node.argument is None or bool(
            node.name == "count" and is_full and not node.is_distinct and not is_optional
        )

    def counted_noun(self) -> str:
        """Return what count(*) counts: the head's rows, unless a join repeats them."""
        repeating = [one for one in self.select.sources if one is not self.head and not self._is_once(one)]
        return (
            f"combination of {listed([self.noun(), *map(self.role, repeating)])}"
            if repeating
            else self.noun()
        )

    def _is_once(self, source: Source) -> bool:
        return source in self.joins and self.joins[source].is_to_one

    def is_spread(self, node: Expression) -> bool:
        """Return whether a column gives a row for each of its values, so that a condition tests each."""
        is_list = isinstance(node, Field) and isinstance(node.column, Column) and node.column.is_multivalued
        return (
            isinstance(node, Field) and is_list and (node.source, node.column) in spread_holders(self.select)
        )

    def naming(self) -> Expression | None:
        """Return the condition that picks the head's rows by their label, if there is one."""
        for node in self.conditions:
            match node:
                case Call("=", (Field(source, column), Constant(str()))) if source is self.head:
                    if column is getattr(source.relation, "label", None):
                        return node
        return None

    def names_one_row(self) -> bool:
        label = getattr(self.head and self.head.relation, "label", None)
        return bool(label and label.is_unique and self.conditions == [self.naming()] and not self.joins)

    def year(self) -> Expression | None:
        """Return a condition such as `year = 2007`, which a sentence can start with."""
        is_all = len(self.conditions) == 1 and not (self.select.is_ranked or self.select.group)
        for node in self.conditions if not (is_all and self.noun() == ROW) else ():
            match node:
                case Call(
                    "=", (Field(source, Column(words=("year",), is_year=True)), Constant(int() as year))
                ):
                    if source is self.head and 1000 < year < datetime.date.today().year:
                        return node
        return None


def _as_list(node: Expression) -> Expression:
    """Return `a = 1 or a = 2` as `a in (1, 2)`."""
    if not isinstance(node, Call) or node.name != "or":
        return node
    pairs = [one.arguments for one in node.arguments if isinstance(one, Call) and one.name == "="]
    is_list = len(pairs) == len(node.arguments) and all(
        a == pairs[0][0] and isinstance(b, Constant) for a, b in pairs
    )
    return Call("in", (pairs[0][0], *(b for _, b in pairs))) if is_list else node
