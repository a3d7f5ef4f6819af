"""Running a checked query, and finding the cells behind each of its values."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from hmgen.errors import InputError
from hmgen.query.compilation import MOST_CITED, Compiler, Holder, Reinterpretation, holder_of, holders_behind
from hmgen.query.database import Database
from hmgen.query.tree import (
    Aggregate,
    Call,
    Compound,
    Constant,
    Expression,
    Field,
    Position,
    Select,
    Source,
    UnanswerableError,
    fields_in,
    selects_in,
    walk,
)
from hmgen.query.values import Cell, Value, answer_of
from hmgen.sources.table import Column, Table

MAX_VALUES = 100_000  # in an answer
SPARE_ROWS = 32  # fetched past a limit, to see where a tie ends


class Row:
    """One row of a query's result, with the outputs that say where it came from."""

    def __init__(self, result: "Result", select: Select, outputs: Sequence[Any]) -> None:
        self._result, self.select = result, select
        self._outputs = dict(zip(result.labels[select], outputs, strict=True))
        self._ids: dict[Holder, Any] = {
            label[1]: one for label, one in self._outputs.items() if label[0] == "id"
        }
        self.keys = tuple(outputs[len(select.outputs) : len(select.outputs) + len(select.order)])
        self.raw = tuple(outputs[: len(select.outputs)])
        self.size: int = self._outputs.get(("size",), 1)
        for label, varies in self._outputs.items():
            if label[0] == "varies" and varies:
                name = getattr(getattr(label[1], "column", None), "name", "a column")
                raise UnanswerableError(
                    f"{name!r} has several values in one group; group by it, or aggregate it"
                )

    @property
    def values(self) -> list[Value]:
        return [*map(self.value, self.select.outputs)]

    def _of_field(self, node: Field | Position, ids: dict[Holder, Any]) -> Value:
        relation, own = node.source.relation, ids.get(holder_of(node))
        if own is None or isinstance(node, Position):
            return Value(node, None)
        if isinstance(relation, Table):
            assert isinstance(node.column, Column)
            values = node.column.texts if node.as_text else node.column.values
            return Value(node, values[own].as_py(), Cell(relation, node.column, own))
        if isinstance(relation, Compound):
            relation, own = (relation.left, own["l"]) if own.get("l") else (relation.right, own["r"])
        assert isinstance(node.column, int)
        return Row(self._result, relation, [*own.values()]).value(relation.outputs[node.column])

    def _of_aggregate(self, node: Aggregate) -> Value:
        value, rows = self._outputs["value", node], self._outputs["rows", node]
        holders, parts = holders_behind(node, self.select), list[Value]()
        fields = [
            *dict.fromkeys(one for one in fields_in(node.argument) if one.source in self.select.sources)
        ]
        for source, _ in holders if not fields else ():  # A row is cited by its name.
            table = source.relation
            single = [one for one in table.columns if one.owners is None] if isinstance(table, Table) else [0]
            fields += [Field(source, getattr(table, "label", None) or one, True) for one in single[:1]]
        for own in (one for one in self._outputs["ids", node] or () if one is not None):
            ids = dict(zip(holders, own if holders[1:] else [own], strict=False))
            parts += [self._of_field(one, ids) for one in fields]
        empty = rows - self._outputs.get(("filled", node), rows)
        if node.name in ("min", "max") and isinstance(node.argument, Field) and value is not None:
            return replace(parts[0], expression=node, value=value, rows=rows, empty=empty)
        return Value(
            node, value, None, [one for one in parts if one.value is not None][:MOST_CITED], rows, empty
        )

    def value(self, node: Expression) -> Value:
        """Return the value of an output, or of a part of one. A group's field is that of its first row."""
        if isinstance(node, Aggregate):
            return self._of_aggregate(node)
        if isinstance(node, Select):
            if (own := self._outputs.get(("row", node))) is None:
                rows = self._result.subqueries.get(node)
                return rows[0].value(node.outputs[0]) if rows else Value(node, None)
            return Row(self._result, node, [*own.values()]).value(node.outputs[0])
        if isinstance(node, Field):
            found = self._of_field(node, self._ids)
            return replace(found, value=self._outputs.get(("value", node), found.value))
        if isinstance(node, Constant):
            return Value(node, node.value)
        leaves = dict.fromkeys(walk(node, into_aggregates=False))
        parts = [self.value(one) for one in leaves if isinstance(one, Field | Aggregate | Select)]
        return Value(
            node, self._outputs.get(("value", node)), parts=[one for one in parts if one.value is not None]
        )

    def identity(self, source: Source | None) -> str:
        """Return what the rows that come from one row of a source share."""
        return str(self._ids.get((source, None)))  # type: ignore[arg-type]

    def cells(self, node: Field) -> list[Cell]:
        """Return all that the row has under a column."""
        if isinstance(node.column, Column) and holder_of(node) not in self._ids:
            row, table = self._ids.get((node.source, None)), node.source.relation
            assert isinstance(table, Table)
            return [] if row is None else [Cell(table, node.column, one) for one in node.column.cells_in(row)]
        return [*filter(None, [self._of_field(node, self._ids).cell])]


def _needed_once(select: Select) -> Iterator[Select]:
    """Yield the subqueries that stand for one value, and take nothing from the rows around them."""
    for query in selects_in(select):
        nodes = [*walk(*query.results, *query.conditions, *query.group)]
        lists = [
            node.arguments[-1] for node in nodes if isinstance(node, Call) and node.name in ("in", "exists")
        ]
        yield from (
            one for one in nodes if isinstance(one, Select) and one not in lists and not any(fields_in(one))
        )


class Result:
    """A query's rows, under one reading of the tables."""

    def __init__(self, database: Database, select: Select, reading: Reinterpretation) -> None:
        self._database, self._reading, self.select = database, reading, select
        self.labels: dict[Select, list[tuple[Any, ...]]] = {}
        self.subqueries: dict[Select, list[Row]] = {}
        self.lacking: Select | None = None  # a subquery that gave no value, so that the query has no answer
        self.rows: list[Row] = []
        for subquery in dict.fromkeys(_needed_once(select)):
            self.subqueries[subquery] = [row for row in self.run(subquery) if row.raw[0] is not None]
            if not self.subqueries[subquery]:
                self.lacking = subquery
                return
        self.rows = self.run(select)

    def _fetched(self, select: Select, most: int) -> list[tuple[Any, ...]]:
        known = {query: [row.raw[0] for row in rows] for query, rows in self.subqueries.items()}
        compiler = Compiler(self._database, self._reading, known)
        sql = compiler.select(select, with_trail=True, most=most)
        self.labels |= compiler.labels
        return self._database.rows(sql)

    def run(self, select: Select) -> list[Row]:
        """Return the rows of any query over the same tables. A limit keeps the rows that tie at its ends."""
        most, start = MAX_VALUES // len(select.outputs), select.offset
        end = start + (most + 1 if select.limit is None else min(select.limit, most + 1))
        rows = self._fetched(select, end + SPARE_ROWS * select.is_ranked)
        if select.is_ranked and start < min(end, len(rows)):
            keys = slice(len(select.outputs), len(select.outputs) + len(select.order))

            def is_tie(a: int, b: int) -> bool:
                pairs = zip(rows[a][keys], rows[b][keys], strict=True)
                return all(x == y or (isinstance(x, str) and x.lower() == str(y).lower()) for x, y in pairs)

            if len(rows) == end + SPARE_ROWS and is_tie(end - 1, -1):
                rows = self._fetched(select, end + most)
            while start and is_tie(start - 1, start):
                start -= 1
            while end < len(rows) and is_tie(end - 1, end):
                end += 1
        if len(rows := rows[start:end]) > most:
            raise InputError(
                f"the answer has more values than the limit of {MAX_VALUES:,}; add a condition or LIMIT"
            )
        return [Row(self, select, row) for row in rows]

    def has_rows(self, select: Select) -> bool:
        """Return whether any row meets a query's conditions."""
        return bool(self.run(Select([Aggregate("count")], select.sources, where=select.where))[0].raw[0])

    def answers(self) -> list[str]:
        """Return the different values of the rows, as a prediction's `answers` has them."""
        values = (value for row in self.rows for value in row.values if value.value is not None)
        return list(dict.fromkeys(map(answer_of, values)))


def _other_readings(select: Select) -> Iterator[tuple[str, Reinterpretation]]:
    """Yield each doubt about what the query reads, with its cause; and last all of them together."""
    queries = [*selects_in(select)]
    fields = [one for query in queries for one in fields_in(*query.results, *query.conditions, *query.group)]
    columns = dict.fromkeys(
        one.column
        for one in fields
        if isinstance(one, Field) and isinstance(one.column, Column) and not one.as_text
    )
    relations = dict.fromkeys(source.relation for query in queries for source in query.sources)
    tables = [one for one in relations if isinstance(one, Table) and one.doubtful]
    doubts = [
        (doubt.cause, Reinterpretation({column: doubt})) for column in columns for doubt in column.doubts
    ]
    for table in tables:
        cause = f"row {table.lines[table.doubtful[0]]} of {table.name} could be a record or a total"
        doubts.append(
            (f"{cause}; call it Grand Total if it is one, or move it up", Reinterpretation(tables=[table]))
        )
    yield from doubts
    every = Reinterpretation({column: column.doubts[0] for column in columns if column.doubts}, tables)
    yield from itertools.islice(((cause, every) for cause, _ in doubts[1:]), 1)


def executed(database: Database, select: Select) -> Result:
    """Run a query. It has no answer if another way to read the tables would give another."""
    result = Result(database, select, Reinterpretation())
    for cause, reading in _other_readings(select):
        if Result(database, select, reading).answers() != result.answers():
            raise UnanswerableError(cause)
    return result
