"""The program that training should write for a question's SQL."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import regex

from hmgen.models.parser.joins import joins_of
from hmgen.models.parser.linking import Item
from hmgen.models.parser.literals import bounds_of
from hmgen.models.parser.programs import Step
from hmgen.query.compilation import counted_source
from hmgen.query.tree import (
    COMPARISONS,
    Aggregate,
    Call,
    Compound,
    Constant,
    Expression,
    Field,
    Position,
    Select,
    UnanswerableError,
    column_of,
    conjuncts,
)
from hmgen.sources.catalogue import Catalogue
from hmgen.sources.dates import date_of
from hmgen.sources.table import Column, Table
from hmgen.text.tokens import normal_words


class UnreachableError(Exception):
    """No program gives this query. The message says what it needs."""


def _lacks(what: str) -> NoReturn:
    raise UnreachableError(f"the query needs {what}")


def _is_join(node: Expression) -> bool:
    match node:
        case Call("=", (Field() as a, Field() as b)):
            return a.source is not b.source
    return False


def _are_joined(pair: frozenset, joins: set[frozenset]) -> bool:
    """Return whether the joins make two columns equal, directly or through a third."""
    return pair in joins or any(a ^ b == pair for a in joins for b in joins)


def _first_word(steps: list[Step]) -> int:
    return min((step.words.start for step in steps if isinstance(step, Item) and step.words), default=1000)


class _Writer:
    def __init__(self, items: Sequence[Item], catalogue: Catalogue) -> None:
        self._items, self._catalogue, self._used = items, catalogue, list[Item]()
        self._schema = {(one.kind, one.table, one.column): one for one in items}
        self._tables: list[Table] = []  # those that the current query's steps name, in order
        self._select = Select([], [])

    def _of_schema(self, kind: str, table: object, column: Column | None = None) -> Item:
        if not isinstance(table, Table):
            _lacks("a subquery in FROM")
        self._tables.append(table)
        return self._schema.get((kind, table, column)) or _lacks("a column that was not retrieved")  # type: ignore[arg-type]

    def _chosen(self, fitting: list[Item]) -> Item:
        """Return the closest mention, and of equal ones the first that is not used yet."""
        if not fitting:
            _lacks("a value that the question does not mention")
        best = min(fitting, key=lambda one: (one.kind != "cell", one in self._used, -len(one.words)))
        self._used.append(best)
        return best

    def _quantities(self, column: Column | None) -> Iterator[tuple[Item, object, object]]:
        for item in (one for one in self._items if one.quantity):
            with suppress(UnanswerableError):
                yield item, *bounds_of(item.quantity, column)  # type: ignore[arg-type]

    def _value(self, value: object, column: Column | None, end: int = 0) -> Step:
        """Return the step for a constant. `end` says which end of a period it is, or both with 2."""
        if isinstance(value, bool):
            return str(int(value))
        if isinstance(value, str):
            fitting = [
                one for one in self._items if one.column is column and one.kind in ("cell", "category")
            ]
            fitting = [
                one for one in fitting if len(one.texts) == 1 and one.texts[0].lower() == value.lower()
            ]
            return self._chosen(
                fitting
                or [one for one in self._items if one.kind == "quote" and one.name.lower() == value.lower()]
            )
        value = value.date() if isinstance(value, datetime.datetime) else value
        fitting = [
            item
            for item, *ends in self._quantities(column)
            if ends[end % 2] == value and (end < 2 or ends[0] == ends[1])
        ]
        if isinstance(value, datetime.date) and not fitting:
            cells = (one for one in self._items if one.kind == "cell" and not one.texts[1:])
            fitting = [
                one
                for one in cells
                if (date := date_of(one.name)) and str(date.month_first).startswith(str(value))
            ]
        is_small = value in (0, 1) and (not fitting or (column and column.is_flag))
        return str(int(value)) if is_small else self._chosen(fitting)  # type: ignore[call-overload]

    def _count(self, count: int) -> Step:
        return "1" if count == 1 else self._value(count, None)

    def _like(self, node: Call, is_denied: bool) -> list[Step]:
        subject, pattern = node.arguments
        found = regex.fullmatch(r"(%?)((?:[^%\\]|\\.)+)(%?)", str(getattr(pattern, "value", "")))
        if not found or (is_denied and not (found[1] and found[3])):
            _lacks("a pattern")
        words, column = normal_words(found[2]), column_of(subject)
        name = {("%", "%"): "lacks" if is_denied else "contains", ("", "%"): "starts", ("%", ""): "ends"}.get(
            (found[1], found[3]), "contains"
        )
        own = [one for one in self._items if one.column is column and one.match]
        if name in ("contains", "lacks") and column:
            needle = regex.sub(r"\\(.)", r"\1", found[2]).lower()
            holding = {text for text in column.texts.drop_null().to_pylist() if needle in text.lower()}
            if same := [one for one in own if {*one.texts} == holding]:
                return ["<>" if is_denied else "=", self._chosen(same)]
        others = [one for one in self._items if one.kind in ("quantity", "quote", "word")]
        fitting = [one for one in [*own, *others] if normal_words(one.name) == words]
        return [name, self._chosen([one for one in fitting if one.kind != "word"] or fitting)]

    def condition(self, node: Expression, is_denied: bool = False) -> list[Step]:
        if not isinstance(node, Call) or node.name in ("and", "or", "exists"):
            _lacks("a nested condition")
        if node.name == "not":
            return self.condition(node.arguments[0], not is_denied)
        (subject, *others), name = node.arguments, node.name
        column = column_of(
            subject.argument if isinstance(subject, Aggregate) and subject.name != "count" else subject
        )
        if (
            isinstance(subject, Call)
            and subject.name in ("year", "month", "date")
            and others
            and isinstance(others[0], Constant)
        ):
            subject, column = subject.arguments[0], None  # The value's kind says which part is meant.
        steps = self.term(subject)
        if name == "is null":
            return [*steps, "not-null" if is_denied else "null"]
        if name == "like":
            return [*steps, *self._like(node, is_denied)]
        if isinstance(others[0], Select) and name == "in":
            return [*steps, "not-in" if is_denied else "in", *self._subquery(others[0])]
        if name in ("=", "<>", "in") and all(isinstance(one, Constant) for one in others):
            wanted = {str(one.value).lower() for one in others}  # type: ignore[union-attr]
            shared = [
                one
                for one in self._items
                if one.column is column and one.match and {*map(str.lower, one.texts)} == wanted
            ]
            values = (
                [self._chosen(shared)]
                if shared and others[1:]
                else [self._value(one.value, column, 2) for one in others]  # type: ignore[union-attr]
            )
            values.sort(key=lambda step: _first_word([step]))
            return [
                *steps,
                "<>" if is_denied != (name == "<>") else "=",
                *[part for one in values for part in ("also", one)][1:],
            ]
        if name == "between" and all(isinstance(one, Constant) for one in others):
            ends = [one.value for one in others]  # type: ignore[union-attr]
            if periods := [item for item, *own in self._quantities(column) if own == ends]:
                return [*steps, "<>" if is_denied else "=", self._chosen(periods)]
            if not is_denied:
                return [*steps, name, *(self._value(value, column, end) for end, value in enumerate(ends))]
        if is_denied or name not in COMPARISONS:
            _lacks("a nested condition")
        return [
            *steps,
            name,
            *(
                [self._value(others[0].value, column, name in (">", "<="))]
                if isinstance(others[0], Constant)
                else self.term(others[0])
            ),
        ]  # type: ignore[union-attr]

    def _conditions(self, nodes: list[Expression]) -> list[Step]:
        groups = []
        for node in nodes:
            choices = node.arguments if isinstance(node, Call) and node.name == "or" else (node,)
            steps: list[Step] = []
            last: list[Step] = []
            for own in sorted(map(self.condition, choices), key=_first_word):
                is_list = own[:2] == last[:2] and own[1] in ("=", "contains") and len(own) == 3
                steps, last = [*steps, *(["also", own[2]] if is_list else ["or", *own])], own
            groups.append(steps[1:])
        return [step for steps in sorted(groups, key=_first_word) for step in ("and", *steps)][1:]

    def term(self, node: Expression) -> list[Step]:
        match node:
            case Field(source, column):
                return [self._of_schema("column", source.relation, column)]  # type: ignore[arg-type]
            case Position(source):
                return [self._of_schema("place", source.relation)]
            case Select():
                return self._subquery(node)
            case Constant(value):
                return ["1" if value == 1 else self._value(value, None)]
            case Aggregate("count", None, False, None):
                return ["count", self._of_schema("table", counted_source(self._select).relation)]
            case Aggregate(name, argument, is_distinct, None) if argument and (
                name == "count" or not is_distinct
            ):
                return [name, *["distinct"] * is_distinct, *self.term(argument)]
            case Call("abs", (Call("-", (left, right)),)):
                return ["difference", *self.term(left), *self.term(right)]
            case Call("days between", (right, left)):
                return ["-", *self.term(left), *self.term(right)]
            case Call("number_in", (text, Constant(1 | 2 as place))):
                return [("first-number", "second-number")[place - 1], *self.term(text)]
            case Call("as number" | "as text" | "date", (inner,)):
                return self.term(inner)
            case Call("+" | "-" | "*" | "/" | "percentage" | "year" | "month" | "length" as name, arguments):
                return [name, *(step for one in arguments for step in self.term(one))]
        _lacks("a function that the parser does not write")

    def _subquery(self, select: Select) -> list[Step]:
        return self.select(replace(select, is_distinct=False))

    def _outputs(self, select: Select) -> list[Step]:
        outputs = select.outputs
        for source in select.sources:
            columns = getattr(source.relation, "columns", [])
            if len(columns) > 2 and [column_of(one) for one in outputs if isinstance(one, Field)] == columns:
                return [self._of_schema("table", source.relation)]
        if isinstance(outputs[0], Call) and outputs[0].name in (
            *COMPARISONS,
            "in",
            "like",
            "between",
            "not",
            "is null",
        ):
            return ["whether", *self.condition(outputs[0])]
        return [*["distinct"] * select.is_distinct, *(step for one in outputs for step in self.term(one))]

    def _sources(self, select: Select, joins: list[Expression]) -> list[Step]:
        """Return what FROM must name for the derived joins to be the query's own."""
        tables = [source.relation for source in select.sources]
        if len({*tables}) < len(tables):
            _lacks("a table twice")
        wanted = {frozenset(column_of(side) for side in join.arguments) for join in joins}  # type: ignore[union-attr]
        links = [one for one in self._catalogue.links if frozenset((one.column, one.target)) in wanted]
        steps, named = list[Step](), list[Column]()
        while True:
            own = [*dict.fromkeys(self._tables)]
            try:
                derived = joins_of(own, named, self._catalogue) if own else []
            except UnanswerableError:
                _lacks("a join along no link")
            found = {frozenset((link.column, link.target)) for _, link in derived}
            absent = [table for table in tables if table not in [*own, *(table for table, _ in derived)]]
            unused = [
                one
                for one in links
                if frozenset((one.column, one.target)) not in found and one.column not in named
            ]
            ends = [
                one
                for one in absent
                if sum(any(column in one.columns for column in pair) for pair in wanted) < 2  # type: ignore[union-attr]
            ]
            if absent and (ends or not unused):
                steps += ["from", self._of_schema("table", (ends or absent)[0])]
            elif unused:
                named.append(unused[0].column)
                steps += ["from", self._of_schema("column", unused[0].table, unused[0].column)]
                self._tables.append(unused[0].target_table)
            elif not all(_are_joined(pair, found) for pair in wanted):
                _lacks("a join along no link")
            else:
                return steps

    def select(self, select: Select) -> list[Step]:
        outer = self._tables, self._select
        self._tables, self._select = [], select
        if any(source.is_optional for source in select.sources) or (
            select.limit is not None and not select.order
        ):
            _lacks("an outer join, or a limit with no order")
        conditions = conjuncts(select.where)
        outputs = self._outputs(select)
        tests = [node for node in conditions if not _is_join(node)]
        steps: list[Step] = ["where", *self._conditions(tests)] if tests else []
        steps += [step for key in select.group for step in ("group", *self.term(key))]
        steps += ["having", *self._conditions(conjuncts(select.having))] if select.having else []
        for key in select.order:
            steps += ["order", *self.term(key.expression), "desc" if key.is_descending else "asc"]
        if select.limit is not None:
            steps += (
                ["nth", self._count(select.offset + 1)]
                if select.offset
                else ["limit", self._count(select.limit)]
            )
        sources = self._sources(select, [*filter(_is_join, conditions)])
        self._tables, self._select = outer  # type: ignore[assignment]
        return ["select", *outputs, *sources, *steps, ")"]


def program_of(select: Select, items: Sequence[Item], catalogue: Catalogue) -> list[Step]:
    writer, relation = _Writer(items, catalogue), select.sources[0].relation if select.sources else None
    if isinstance(relation, Compound) and not select.order and select.is_distinct:
        return [*writer.select(relation.left), relation.operator, *writer.select(relation.right)]
    if isinstance(relation, Select) and select.outputs == [Aggregate("count")] and not select.where:
        return ["rows", *writer.select(relation)]
    return writer.select(select)
