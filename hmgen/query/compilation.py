"""A checked query as DuckDB's SQL, with more outputs that say which cells each result came from.

No name of the user's reaches that SQL, and a constant is quoted by sqlglot.
"""

import datetime
import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import pyarrow.compute as pc
from sqlglot import exp

from hmgen.errors import InputError
from hmgen.query.database import REFUSAL, Database
from hmgen.query.functions import FUNCTIONS, kind_of, notation_of
from hmgen.query.tree import (
    COMPARISONS,
    PREDICATES,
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
    conjunction,
    conjuncts,
    fields_in,
    is_condition,
    walk,
)
from hmgen.sources.table import Column, Doubt, Table

MOST_CITED = 100  # rows behind a computed value
Holder = tuple[Source, Column | None]  # what a row's id is of: a source, or a column with cells of its own


class Reinterpretation(NamedTuple):
    """Where the tables are read otherwise than they first were."""

    columns: Mapping[Column, Doubt] = {}
    tables: Collection[Table] = ()  # Their doubtful rows are totals.


def holder_of(node: Field | Position) -> Holder:
    has_own_cells = (
        isinstance(node, Field) and isinstance(node.column, Column) and node.column.owners is not None
    )
    return node.source, node.column if has_own_cells else None  # type: ignore[union-attr, return-value]


def constant_sql(value: Any) -> str:
    if isinstance(value, datetime.date):
        return f"{'timestamp' if isinstance(value, datetime.datetime) else 'date'} '{value}'"
    if isinstance(value, float):
        return f"'{value!r}'::double"
    return (
        exp.Literal.string(value).sql("duckdb")
        if isinstance(value, str)
        else f"({'null' if value is None else value})"
    )


def _matching(conditions: list[Expression]) -> Iterator[Call]:
    """Yield each equality that some row must meet, and that no `not` turns round."""
    for node in conditions:
        if isinstance(node, Call) and node.name in ("and", "or"):
            yield from _matching([*node.arguments])
        elif isinstance(node, Call) and node.name in ("=", "in", "like"):
            yield node


def _outside_predicates(node: Expression) -> Iterator[Expression]:
    if not isinstance(node, Call):
        yield node
    elif node.name in PREDICATES:
        yield from (part for part in walk(node) if isinstance(part, Aggregate | Select))
    else:
        yield from (part for argument in node.arguments for part in _outside_predicates(argument))


def spread_holders(select: Select) -> list[Holder]:
    """Return the columns that give a row for each value. A condition on another asks for some value."""
    joins = [
        part
        for condition in select.conditions
        for part in conjuncts(condition)
        if isinstance(part, Call) and len({one.source for one in walk(part) if isinstance(one, Field)}) > 1
    ]
    values = [part for node in select.results for part in _outside_predicates(node)]
    shown = {
        *map(holder_of, fields_in(*values, *select.group, *(join for join in joins if join.name == "=")))
    }
    used = dict.fromkeys(map(holder_of, fields_in(*select.results, *select.group, *select.conditions)))
    return [
        (source, column)
        for source, column in used
        if column and source in select.sources and ((source, column) in shown or not column.is_multivalued)
    ]


def _check_spread(select: Select) -> None:
    """Refuse a sum that would count a row once for each value of another column."""
    grouped = {*map(holder_of, fields_in(*select.group, *select.conditions))}
    for node in (node for node in walk(*select.results) if isinstance(node, Aggregate)):
        own = {*map(holder_of, fields_in(node.argument))}
        for source, column in (
            spread_holders(select) if not node.is_distinct and node.name not in ("min", "max") else ()
        ):
            if column and column.is_multivalued and (source, column) not in grouped | own:
                raise InputError(
                    f"a row has several values under {column.name!r}; ask for those in a query of their own"
                )


class Compiler:
    """`labels` has, for each query that gives its trail, what each of its outputs is."""

    def __init__(
        self, database: Database, reading: Reinterpretation, known: Mapping[Select, list[Any]]
    ) -> None:
        """Start on one query. `known` has the values of the subqueries that have been run."""
        self._database, self._reading, self._known = database, reading, known
        self._aliases: dict[Any, str] = {}
        self._in_view: set[Holder] = set()
        self._grouped: Select | None = None
        self._is_top = False
        self.labels: dict[Select, list[tuple[Any, ...]]] = {}

    def _alias(self, holder: Holder) -> str:
        return self._aliases.setdefault(holder, f"a{len(self._aliases)}")

    def _id(self, holder: Holder) -> str:
        """Return the SQL for a row's id. A subquery's row is its own id, since it has its trail with it."""
        return self._alias(holder) + ".rowid" * isinstance(holder[0].relation, Table)

    def _field(self, node: Field | Position) -> str:
        alias = self._alias(holder_of(node))
        if isinstance(node, Position):
            return f"{alias}.place" if node.source.relation.totals else f"({alias}.rowid + 1)"  # type: ignore[union-attr]
        if isinstance(node.column, int):
            return f"{alias}.c{node.column}"
        sql = self._database.texts_of(node.column, alias) if node.as_text else self._as_stored(node)
        return f"({sql} collate nocase)" if kind_of(node) == "text" and not node.column.has_case else sql

    def _as_stored(self, node: Field) -> str:
        assert isinstance(node.column, Column)
        name = self._database.values_of(node.column, self._reading.columns.get(node.column))
        return f"{self._alias(holder_of(node))}.{name}"

    def _spellings(self, node: Expression) -> dict[str, str] | None:
        """Return a column's few texts by their lower case. With them, a query need not fold every row's."""
        is_own = isinstance(node, Field) and isinstance(node.column, Column) and not self._grouped
        return node.column.spellings if is_own and not node.as_text else None  # type: ignore[union-attr]

    @contextmanager
    def _grouping(self, select: Select | None) -> Iterator[None]:
        earlier, self._grouped = self._grouped, select
        yield
        self._grouped = earlier

    def _of_group(self, node: Field | Position) -> str:
        """Return the SQL for a field that is not grouped by, and so must not vary within a group."""
        value = self._field(node)
        if self._is_top:  # Only the groups in the result are checked, by their trail.
            return f"min({value})"
        cause = constant_sql(f"{REFUSAL}a subquery takes one value from a group that has several")
        return f"if(min({value}) is distinct from max({value}), error({cause}), min({value}))"

    def _aggregate(self, node: Aggregate) -> str:
        with self._grouping(None):
            argument = "*" if node.argument is None else self.sql(node.argument)
            return f"{node.name}({'distinct ' * node.is_distinct}{argument}){self._filter(node.condition)}"

    def _filter(self, condition: Expression | None) -> str:
        return "" if condition is None else f" filter ({self.sql(condition)})"

    def _scalar(self, node: Select) -> str:
        if node in self._known:
            if len(distinct := list(dict.fromkeys(self._known[node]))) > 1:
                shown = ", ".join(map(str, distinct[:3])) + ", …" * bool(distinct[3:])
                raise UnanswerableError(
                    f"a subquery gives {len(distinct):,} values ({shown}) where one is needed"
                )
            return constant_sql(distinct[0])
        cause = constant_sql(f"{REFUSAL}a subquery gives several values where one is needed")
        return (
            f"(select if(min(c0) is distinct from max(c0), error({cause}), min(c0)) "
            f"from ({self.select(node)}))"
        )

    def _predicate(self, node: Call) -> str:
        name, (first, *rest) = node.name, node.arguments
        if name == "exists":
            return f"exists ({self.select(first)})"  # type: ignore[arg-type]
        left, last = self.sql(first), rest[-1] if rest else None
        is_any_of = name in ("=", "<>") and not isinstance(
            first, Select
        )  # so that ties and namesakes all count
        if isinstance(last, Select) and (name == "in" or is_any_of) and len(rest) == 1:
            values = ", ".join(map(constant_sql, self._known.get(last, ())))
            values = values or f"select c0 from ({self.select(last)}) where c0 is not null"
            return f"({left} {'not ' * (name == '<>')}in ({values}))"
        others = [*map(self.sql, rest)]
        texts = [one.value for one in rest if isinstance(one, Constant) and isinstance(one.value, str)]
        is_listed = name in ("=", "<>", "in") and len(texts) == len(rest) and all(map(str.isascii, texts))
        if is_listed and isinstance(first, Field) and (spellings := self._spellings(first)):
            left, others = self._as_stored(first), [constant_sql(spellings.get(t.lower(), t)) for t in texts]
        if name in COMPARISONS:
            return f"({left} {name} {others[0]})"
        forms = {
            "in": "in ({})",
            "between": "between {}",
            "like": "ilike {} escape '\\'",
            "is null": "is null",
        }
        return f"({left} {forms[name].format((' and ' if name == 'between' else ', ').join(others))})"

    def _of_some_value(self, node: Call, holder: Holder) -> str:
        """Return whether any value that the row has in that column meets the condition."""
        source, column = holder
        self._in_view.add(holder)
        test = self.sql(replace(node, name="=") if node.name == "<>" else node)
        self._in_view.remove(holder)
        row, cells = self._id((source, None)), f"{self._database.names[column]} {self._alias(holder)}"  # type: ignore[index]
        if node.name == "is null":
            return f"({row} not in (select owner from {cells} where not {test}))"
        found = f"{row} {'not ' * (node.name == '<>')}in (select owner from {cells} where {test})"
        return f"if({row} in (select owner from {cells}), {found}, null)"  # What is missing is not false.

    def sql(self, node: Expression) -> str:
        if (grouped := self._grouped) and not isinstance(node, Constant) and node in grouped.group:
            with self._grouping(None):
                return self.sql(node)
        match node:
            case Field() | Position():
                return (
                    self._of_group(node) if grouped and node.source in grouped.sources else self._field(node)
                )
            case Constant(value):
                return constant_sql(value)
            case Select():
                return self._scalar(node)
            case Aggregate():
                sql = self._aggregate(node)
            case Call("and" | "or" as name, arguments):
                return f"({f' {name} '.join(map(self.sql, arguments))})"
            case Call("not", (argument,)):
                return f"(not {self.sql(argument)})"
            case Call(name) if name in PREDICATES:
                holders = (
                    holder_of(one) for one in walk(node, into_aggregates=False) if isinstance(one, Field)
                )
                hidden = next(
                    (holder for holder in holders if holder[1] and holder not in self._in_view), None
                )
                return self._of_some_value(node, hidden) if hidden else self._predicate(node)
            case Call(name, arguments):
                sql = FUNCTIONS[name].sql.format(*map(self.sql, arguments))
        # Sums of floats are not exact, so ties between sums of money would be lost.
        decimals = notation_of(node).decimals if node.name in ("sum", "+", "-", "*") else None
        return f"round({sql}, {decimals})" if decimals and kind_of(node) == "number" else sql

    def _records(self, source: Source, select: Select) -> str | None:
        """Return the condition that leaves out a table's totals, but for those that the query names."""
        table = source.relation
        assert isinstance(table, Table)
        rows = {*table.totals, *(table.doubtful if table in self._reading.tables else ())}
        for node in _matching(select.conditions) if rows else ():
            first, *others = node.arguments
            if isinstance(first, Field) and first.source is source and not holder_of(first)[1]:
                assert isinstance(first.column, Column)
                texts = first.column.texts
                named = {str(getattr(one, "value", "")).strip("%").lower() for one in others}
                rows -= {
                    row
                    for row in rows
                    if kind_of(first) == "text" and pc.utf8_lower(texts[row]).as_py() in named
                }
        return f"{self._id((source, None))} not in ({', '.join(map(str, sorted(rows)))})" if rows else None

    def _compound(self, compound: Compound, with_trail: bool) -> str:
        sides = [self.select(side, with_trail) for side in (compound.left, compound.right)]
        values = [f"c{number}" for number in range(len(compound.left.outputs))]
        outputs = ", ".join(values)
        if compound.operator in ("union", "union all"):
            left, right = (
                f"select {outputs}, {name} from ({sql}) {name}" for name, sql in zip("lr", sides, strict=True)
            )
            return f"{left} union all by name {right}"
        same = " and ".join(f"l.{value} is not distinct from r.{value}" for value in values)
        kind = "semi" if compound.operator == "intersect" else "anti"
        return (
            f"select {', '.join(f'l.{v}' for v in values)}, l "
            f"from ({sides[0]}) l {kind} join ({sides[1]}) r on {same}"
        )

    def _from(self, select: Select, with_trail: bool) -> tuple[str, list[str]]:
        """Return the FROM clause, and what it adds to WHERE."""
        spread, clause, conditions = spread_holders(select), "", list[str]()
        self._in_view.update(spread)
        for source in select.sources:
            relation, alias = source.relation, self._alias((source, None))
            if isinstance(relation, Table):
                item, records = f"{self._database.names[relation]} {alias}", self._records(source, select)
            else:
                inner = self._compound if isinstance(relation, Compound) else self.select
                item, records = f"({inner(relation, with_trail)}) {alias}", None  # type: ignore[arg-type]
            for holder in (holder for holder in spread if holder[0] is source):
                cells, name = self._alias(holder), self._database.names[holder[1]]  # type: ignore[index]
                item = f"({item} left join {name} {cells} on {cells}.owner = {alias}.rowid)"
            if source.is_optional:
                on = [self.sql(source.on or Constant(True)), *filter(None, [records])]
                clause += f" left join {item} on {' and '.join(on)}"
            else:
                clause += f" cross join {item}" if clause else f" from {item}"
                conditions += filter(None, [records])
        return clause, conditions

    def _trail(self, select: Select, is_aggregated: bool) -> Iterator[tuple[tuple[Any, ...], str]]:
        """Yield the further outputs, each with its label."""
        holders: list[Holder] = [*((source, None) for source in select.sources), *spread_holders(select)]
        for holder in holders:
            yield ("id", holder), f"min({self._id(holder)})" if is_aggregated else self._id(holder)
        if is_aggregated:
            is_spread = any(column and column.is_multivalued for _, column in holders)
            rows = ", ".join(self._id((source, None)) for source in select.sources)
            yield ("size",), f"count(distinct row({rows}))" if is_spread else "count(*)"
        nodes = dict.fromkeys(walk(*select.results, into_aggregates=False))
        for test in (node for node in nodes if isinstance(node, Call) and is_condition(node)):
            yield from (
                (("value", side), self.sql(side)) for side in test.arguments if isinstance(side, Call)
            )
        for node in nodes:
            if isinstance(node, Aggregate):
                yield ("value", node), self.sql(node)
                with self._grouping(None):
                    yield from self._behind(node, select)
            elif isinstance(node, Field | Position) and is_aggregated and node in _ungrouped(select):
                yield ("varies", node), f"min({self._field(node)}) is distinct from max({self._field(node)})"
            elif isinstance(node, Select) and node not in self._known:
                yield ("row", node), f"(select any_value(q) from ({self.select(node, with_trail=True)}) q)"

    def _behind(self, node: Aggregate, select: Select) -> Iterator[tuple[tuple[Any, ...], str]]:
        ids = [*map(self._id, holders_behind(node, select))] or ["0"]
        row = f"row({', '.join(ids)})" if ids[1:] else ids[0]
        yield ("rows", node), f"count(*){self._filter(node.condition)}"
        if node.argument is None:
            yield ("ids", node), f"min({row}, {MOST_CITED}){self._filter(node.condition)}"
            return
        value, is_filled = self.sql(node.argument), Call("not", (Call("is null", (node.argument,)),))
        yield ("filled", node), f"count({value}){self._filter(node.condition)}"
        if node.name in ("min", "max"):
            yield ("ids", node), f"[arg_{node.name}({row}, {value}){self._filter(node.condition)}]"
        else:
            yield (
                ("ids", node),
                f"min({row}, {MOST_CITED}){self._filter(conjunction(node.condition, is_filled))}",
            )

    def select(self, select: Select, with_trail: bool = False, most: int | None = None) -> str:
        """Return the query. Its outputs are c0, c1 and so on; then come ORDER BY's values and the trail.

        With `most`, it is the outermost, and gives that many rows at most, with no regard for LIMIT.
        """
        _check_spread(select)
        was_top, self._is_top = self._is_top, most is not None
        is_merged = select.is_distinct and not select.is_aggregated
        if is_merged:
            order = [
                key if key.expression in select.outputs else key._replace(expression=extreme_of(key))
                for key in select.order
            ]
            grouped = replace(
                select, group=[one for one in select.outputs if any(fields_in(one))], order=order
            )
        else:
            grouped = select
        with self._grouping(None):
            source, conditions = self._from(select, with_trail)
            conditions += map(self.sql, conjuncts(select.where))
            group = ", ".join(
                self._as_stored(one) if isinstance(one, Field) and self._spellings(one) else self.sql(one)
                for one in grouped.group
            )
        with self._grouping(grouped if grouped.is_aggregated else None):
            keys = [self.sql(key.expression) for key in grouped.order]
            outputs = [(("value", node), self.sql(node)) for node in select.outputs]
            outputs += [(("value", key.expression), sql) for key, sql in zip(select.order, keys, strict=True)]
            outputs += self._trail(grouped, grouped.is_aggregated) if with_trail else ()
            having = [*map(self.sql, conjuncts(select.having))]
        self._is_top = was_top
        if with_trail:
            self.labels[select] = [label for label, _ in outputs]
        if select.is_ranked:  # What has no value is neither the lowest nor the highest.
            (having if grouped.is_aggregated else conditions).append(f"{keys[0]} is not null")
        sql = f"select {', '.join(f'{sql} as c{number}' for number, (_, sql) in enumerate(outputs))}{source}"
        sql += f" where {' and '.join(conditions)}" * bool(conditions) + f" group by {group}" * bool(group)
        sql += f" having {' and '.join(having)}" * bool(having)
        numbers = itertools.count(len(select.outputs))
        order_by = [f"c{next(numbers)}{' desc' * key.is_descending} nulls last" for key in select.order]
        labels: list[Any] = [label for label, _ in outputs]
        ids = [(f"c{n}", label[1][0]) for n, label in enumerate(labels) if label[0] == "id"]
        ties = [
            name for name, owner in ids if isinstance(owner.relation, Table) or owner is select.sources[0]
        ]
        if select.is_distinct and not is_merged:
            values = ", ".join(f"c{number}" for number in range(len(select.outputs)))
            first = (
                f"row_number() over (partition by {values}"
                f"{' order by ' * bool(order_by)}{', '.join(order_by)})"
            )
            sql = f"select * from ({sql}) qualify {first} = 1"
        return _limited(sql, select, order_by, ties, most)


def _limited(sql: str, select: Select, order_by: list[str], ties: list[str], most: int | None) -> str:
    """Add the order and the limit. Rows that tie stay in the file's order, and all are kept."""
    in_order = f" order by {', '.join([*order_by, *ties])}" if order_by or ties else ""
    if most is not None:
        return f"select * from ({sql}){in_order} limit {most}"
    if not select.is_ranked:
        limit = f" limit {select.limit}" * (select.limit is not None) + f" offset {select.offset}" * bool(
            select.offset
        )
        return f"select * from ({sql}){in_order}{limit}" if limit else sql
    window = f"over (order by {', '.join(order_by)})"
    kept = [f"rank() {window} <= {select.offset + (select.limit or 0)}"] * (select.limit is not None)
    kept += [f"count(*) {window} > {select.offset}"] * bool(select.offset)
    return f"select * from ({sql}) qualify {' and '.join(kept)}"


def extreme_of(key: Any) -> Aggregate:
    return Aggregate("max" if key.is_descending else "min", key.expression)


def _ungrouped(select: Select) -> set[Expression]:
    def parts(node: Expression) -> Iterator[Expression]:
        if node not in select.group:
            yield node
            yield from (part for one in getattr(node, "arguments", ()) for part in parts(one))

    return {part for node in select.results for part in parts(node)}


def counted_source(select: Select) -> Source:
    """Return the source whose rows count(*) counts: the one that most often is a join's side with repeats."""
    repeating = Counter(
        side.source
        for condition in select.conditions
        for part in conjuncts(condition)
        if isinstance(part, Call)
        and part.name == "="
        and all(isinstance(one, Field) for one in part.arguments)
        for side in part.arguments
        if isinstance(side, Field) and not getattr(side.column, "is_unique", False)
    )
    grouped = {one.source for one in fields_in(*select.group)}
    return min(select.sources, key=lambda one: (-repeating[one], one in grouped))


def holders_behind(node: Aggregate, select: Select) -> list[Holder]:
    own = [holder_of(one) for one in fields_in(node.argument) if one.source in select.sources]
    return list(dict.fromkeys(own)) or [(counted_source(select), None) for _ in select.sources[:1]]
