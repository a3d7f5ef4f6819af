"""From the text of one SELECT to a checked query over the loaded tables. Anything else is refused."""

import datetime
import logging
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import reduce
from typing import Any, NoReturn

import sqlglot
from sqlglot import exp

from hmgen.errors import InputError
from hmgen.query import coercion
from hmgen.query.coercion import as_identity, as_kind, as_value, as_written
from hmgen.query.functions import AGGREGATES, FUNCTIONS, OPERATORS, SYNONYMS, kind_of
from hmgen.query.names import Scope, fields_of, table_called
from hmgen.query.tree import (
    COMPARISONS,
    Aggregate,
    Call,
    Compound,
    Constant,
    Expression,
    Key,
    Select,
    Source,
    column_of,
    conjunction,
    fields_in,
    walk,
)
from hmgen.sources.table import Table
from hmgen.text.tokens import clean

MAX_QUERY_CHARACTERS, MAX_SOURCES = 20_000, 64
_CLAUSES = {"expressions", "from_", "joins", "where", "group", "having", "order", "limit", "offset", "with_"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_PATTERNS = {"contains": "%{}%", "starts_with": "{}%", "ends_with": "%{}"}
# It warns of a statement that it does not know, which is refused here.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def _unsupported(node: exp.Expr) -> NoReturn:
    raise InputError(f"the query has {node.sql('duckdb')[:80]}, which hmgen does not run; see docs/sql.md")


def _only(node: exp.Expr, *known: str) -> None:
    """Refuse a node with any part that would otherwise be passed over."""
    if any(value and name not in known for name, value in node.args.items()):
        _unsupported(node)


def _count(clause: exp.Expr | None) -> int | None:
    if clause is None:
        return None
    _only(clause, "expression")
    if not clause.expression.is_int or clause.expression.to_py() < 0:
        _unsupported(clause)
    return clause.expression.to_py()


def _compared(name: str, left: Expression, *others: Expression) -> Call:
    if isinstance(left, Constant) and name in COMPARISONS and not isinstance(others[0], Constant):
        name, left, others = _MIRRORED.get(name, name), others[0], (left,)
    if name in ("=", "<>") and others == (Constant(""),):  # An empty cell has no value.
        is_empty = Call("is null", (as_identity(left),))
        return is_empty if name == "=" else Call("not", (is_empty,))
    return Call(name, tuple(coercion.comparable(name, left, *others)))


def _called(name: str, arguments: Sequence[Expression], node: exp.Expr) -> Expression:
    if name in ("concat", "coalesce", "greatest", "least") and arguments[2:]:
        return reduce(lambda left, right: _called(name, [left, right], node), arguments)
    if name not in FUNCTIONS:
        _unsupported(node)
    function, kinds = FUNCTIONS[name], [*map(kind_of, arguments)]
    missing = len(function.takes) - len(arguments)
    if not 0 <= missing <= len(function.defaults):
        raise InputError(
            f"{name} takes {len(function.takes)} arguments, and the query gives it {len(arguments)}"
        )
    if name == "year" and (column := column_of(arguments[0])) and column.is_year:
        return arguments[0]
    if name == "-" and kinds[0] == "date" and kinds[1] in ("date", "text"):
        return _called("days between", arguments[::-1], node)
    takes = ("number", "number") if name in "+-" and "date" not in kinds else function.takes
    given = [*arguments, *map(Constant, function.defaults[len(function.defaults) - missing :])]
    return Call(name, tuple(map(as_kind, given, takes)))


class _Binder:
    def __init__(self, tables: Sequence[Table]) -> None:
        self._tables, self._sources = tables, 0

    def query(self, node: exp.Expr, outer: Scope | None) -> Select:
        if isinstance(node, exp.Subquery):
            _only(node, "this", "alias")
            return self.query(node.this, outer)
        if not isinstance(node, exp.Select | exp.SetOperation):
            _unsupported(node)
        scope = Scope(outer)
        for common in node.ctes:
            _only(node.args["with_"], "expressions")
            scope.common[common.alias.lower()] = self._derived(common, scope)
        select = self._select(node, scope) if isinstance(node, exp.Select) else self._compound(node, scope)
        for ordered in node.args["order"].expressions if node.args.get("order") else ():
            key = as_value(self._output(ordered.this, scope, select, prefers_outputs=True))
            select.order.append(Key(key, bool(ordered.args.get("desc"))))
        select.limit, select.offset = _count(node.args.get("limit")), _count(node.args.get("offset")) or 0
        return _with_its_extreme_row(select)

    def _derived(self, node: exp.Expr, scope: Scope) -> Select:
        select, names = (
            self.query(node.this, Scope(scope.outer, common=scope.common)),
            node.alias_column_names,
        )
        select.names[: len(names)] = names
        return select

    def _compound(self, node: exp.SetOperation, scope: Scope) -> Select:
        _only(node, "this", "expression", "distinct", "order", "limit", "offset", "with_")
        operator: Any = node.key + " all" * (not node.args.get("distinct"))
        left, right = self.query(node.this, scope), self.query(node.expression, scope)
        if operator in ("intersect all", "except all"):
            _unsupported(node)
        if len(left.outputs) != len(right.outputs):
            raise InputError(f"the two sides of {node.key.upper()} have different numbers of columns")
        for number, pair in enumerate(zip(left.outputs, right.outputs, strict=True)):
            if len({*map(kind_of, pair)} - {None}) > 1:
                left.outputs[number], right.outputs[number] = map(as_written, pair)
        source = scope.sources[""] = Source(Compound(operator, left, right))
        return Select(
            [node for _, node in fields_of(source)], [source], left.names, is_distinct=operator != "union all"
        )

    def _source(self, node: exp.Expr, scope: Scope) -> Source:
        self._sources += 1
        if self._sources > MAX_SOURCES:
            raise InputError(f"the query reads more tables than the limit of {MAX_SOURCES}")
        relation: Table | Select
        if isinstance(node, exp.Subquery):
            _only(node, "this", "alias")
            relation = self._derived(node, scope)
        elif (
            isinstance(node, exp.Table)
            and isinstance(node.this, exp.Identifier)
            and not node.alias_column_names
        ):
            _only(node, "this", "db", "alias")
            name = ".".join(part.name for part in node.parts)  # A file's name has a dot.
            common = (one.common[name.lower()] for one in scope.chain() if name.lower() in one.common)
            relation = next(common, None) or table_called(name, self._tables)
        else:
            _unsupported(node)
        alias = (node.alias_or_name or str(self._sources)).lower()
        if alias in scope.sources:
            raise InputError(f"two tables of the query are called {alias!r}; give one another name with AS")
        scope.sources[alias] = Source(relation)
        return scope.sources[alias]

    def _joined(self, node: exp.Select, scope: Scope) -> list[Expression | None]:
        """Add each source to the scope, and return the conditions of the inner joins."""
        if node.args.get("from_"):
            self._source(node.args["from_"].this, scope)
        shared: list[tuple[exp.Join, Source, list[Expression]]] = []
        for join in node.args.get("joins") or ():
            _only(join, "this", "on", "side", "kind", "using")
            if join.side not in ("", "LEFT") or join.kind not in ("", "INNER", "OUTER", "CROSS"):
                _unsupported(join)
            names = [one.name for one in join.args.get("using") or ()]
            earlier, source = [*map(scope.column, names)], self._source(join.this, scope)
            own: list[Any] = [scope.column(name, [*scope.sources][-1]) for name in names]
            scope.merged.update(own)
            shared.append((join, source, [_compared("=", *pair) for pair in zip(earlier, own, strict=True)]))
        conditions = []
        for join, source, equalities in shared:
            on = conjunction(*equalities, self._condition(join.args.get("on"), scope))
            if join.side:
                source.is_optional, source.on = True, on
            elif on != Constant(True):
                conditions.append(on)
        return conditions  # type: ignore[return-value]

    def _select(self, node: exp.Select, scope: Scope) -> Select:
        _only(node, *_CLAUSES, "distinct")
        if node.args.get("distinct"):
            _only(node.args["distinct"])
        joins = self._joined(node, scope)
        select = Select([], [*scope.sources.values()], is_distinct=bool(node.args.get("distinct")))
        for one in node.expressions:
            outputs: list[tuple[str, Any]]
            if one.is_star:
                _only(one if isinstance(one, exp.Star) else one.this)
                sources = [scope.source(one.table)] if isinstance(one, exp.Column) else select.sources
                outputs = [
                    pair for source in sources for pair in fields_of(source) if pair[1] not in scope.merged
                ]
            else:
                outputs = [(one.output_name or one.sql("duckdb"), self.expression(one.unalias(), scope))]
                scope.outputs |= {one.alias.lower(): outputs[0][1]} if one.alias else {}
            select.names += [name for name, _ in outputs]
            select.outputs += [as_identity(output) for _, output in outputs]
        if not select.outputs:
            raise InputError("the query selects nothing")
        where, group, having = (node.args.get(name) for name in ("where", "group", "having"))
        select.where = conjunction(*joins, self._condition(where and where.this, scope))
        if group:
            _only(group, "expressions", "all")
            plain = [one for one in select.outputs if not any(isinstance(n, Aggregate) for n in walk(one))]
            keys = [self._output(one, scope, select) for one in group.expressions]
            select.group = [*map(as_identity, plain if group.args.get("all") else keys)]
        select.having = self._condition(having and having.this, scope)
        return select

    def _output(
        self, node: exp.Expr, scope: Scope, select: Select, prefers_outputs: bool = False
    ) -> Expression:
        """Bind an item of GROUP BY or ORDER BY, which may be an output's number or name."""
        if node.is_int:
            if not 1 <= node.to_py() <= len(select.outputs):
                raise InputError(f"the query has no output number {node.to_py()}")
            return select.outputs[node.to_py() - 1]
        if (
            prefers_outputs
            and isinstance(node, exp.Column)
            and not node.table
            and node.name.lower() in scope.outputs
        ):
            return scope.outputs[node.name.lower()]
        return self.expression(node, scope)

    def _condition(self, node: exp.Expr | None, scope: Scope) -> Expression | None:
        if node is None:
            return None
        bound = as_kind(self.expression(node, scope), "truth")
        return _compared("=", bound, Constant(True)) if column_of(bound) else bound

    def _sides(self, nodes: Sequence[exp.Expr], scope: Scope) -> list[Expression]:
        """Bind what is compared. As in SQLite, "text" in double quotes is text if no column has that name."""
        first = self.expression(nodes[0], scope)

        def is_text(node: exp.Expr) -> bool:
            is_quoted = isinstance(node, exp.Column) and node.this.args.get("quoted") and not node.table
            return bool(is_quoted and not isinstance(first, Constant) and not scope.find(node.name))

        return [
            first,
            *(
                Constant(clean(one.name)) if is_text(one) else self.expression(one, scope)
                for one in nodes[1:]
            ),
        ]

    def _subquery(self, node: exp.Expr, scope: Scope) -> Select:
        select = self.query(node, scope)
        if len(select.outputs) != 1:
            raise InputError(f"a subquery gives {len(select.outputs)} columns where one value is needed")
        return select

    def _predicate(self, node: exp.Expr, scope: Scope) -> Expression | None:
        match node:
            case exp.And() | exp.Or():
                return Call(node.key, tuple(self._condition(part, scope) for part in node.flatten()))  # type: ignore[misc]
            case exp.Not():
                return Call("not", (self._condition(node.this, scope),))  # type: ignore[arg-type]
            case exp.Exists():
                return Call("exists", (self.query(node.this, scope),))
            case exp.Between():
                _only(node, "this", "low", "high")
                return _compared(
                    "between", *self._sides([node.this, node.args["low"], node.args["high"]], scope)
                )
            case exp.In() if node.args.get("query"):
                return _compared(
                    "in", self.expression(node.this, scope), self._subquery(node.args["query"], scope)
                )
            case exp.In() if node.expressions:
                return _compared("in", *self._sides([node.this, *node.expressions], scope))
            case exp.Is(expression=exp.Null()):
                found = Call("is null", (as_identity(self.expression(node.this, scope)),))
            case exp.Is(expression=exp.Boolean()):
                is_so = _compared("=", *self._sides([node.this, node.expression], scope))
                found = Call("coalesce", (is_so, Constant(False)))
            case exp.Like() | exp.ILike():
                found = Call("like", tuple(map(as_written, self._sides([node.this, node.expression], scope))))
            case exp.Contains() | exp.StartsWith() | exp.EndsWith() if node.expression.is_string:
                part = "".join("\\" * (one in "%_\\") + one for one in node.expression.name)
                pattern = Constant(_PATTERNS[node.sql_name().lower()].format(part))
                found = Call("like", (as_written(self.expression(node.this, scope)), pattern))
            case _ if OPERATORS.get(type(node)) in COMPARISONS:
                return _compared(OPERATORS[type(node)], *self._sides([node.this, node.expression], scope))
            case _:
                return None
        return Call("not", (found,)) if node.args.get("negate") else found

    def _aggregate(self, name: str, node: exp.Expr, arguments: list[exp.Expr], scope: Scope) -> Aggregate:
        is_distinct = bool(arguments) and isinstance(arguments[0], exp.Distinct)
        arguments = arguments[0].expressions if is_distinct else arguments
        if (
            name == "count"
            and all(isinstance(one, exp.Star | exp.Literal) for one in arguments)
            and not is_distinct
        ):
            return Aggregate(name)
        if len(arguments) != 1:
            _unsupported(node)
        argument = self.expression(arguments[0], scope)
        if name == "count":
            return Aggregate(name, as_identity(argument), is_distinct)
        takes_any = name in ("min", "max") or (name == "median" and kind_of(argument) == "date")
        return Aggregate(name, as_kind(argument, None if takes_any else "number"), is_distinct)

    def _function(self, node: exp.Func, scope: Scope) -> Expression:
        name = (node.name if isinstance(node, exp.Anonymous) else node.sql_name()).lower()
        name = SYNONYMS.get(name, name)
        given = [node.args.get(part) for part in node.arg_types if part != "unit"]
        parts = [
            one
            for part in given
            for one in (part if isinstance(part, list) else [part])
            if isinstance(one, exp.Expr)
        ]
        unit = node.text("unit").lower().removesuffix("s")
        if name in AGGREGATES:
            return self._aggregate(name, node, parts, scope)
        if isinstance(node, exp.Extract):
            name, parts = node.name.lower(), parts[1:]
        elif isinstance(node, exp.DateDiff):
            name, parts = f"{unit or 'day'}s between", parts[::-1]
        elif isinstance(node, exp.DateTrunc | exp.TimestampTrunc):
            name = f"start of {unit}"
        elif name == "date_part" and parts:
            name, parts = parts[0].name.lower(), parts[1:]
        return _called(name, [self.expression(part, scope) for part in parts], node)

    def _cast(self, node: exp.Cast, scope: Scope) -> Expression:
        value = self.expression(node.this, scope)
        if node.to.is_type(*exp.DataType.TEXT_TYPES):
            return as_written(value)
        if node.to.is_type(*exp.DataType.NUMERIC_TYPES):
            number, sizes = as_kind(value, "number"), [Constant(int(one.name)) for one in node.to.expressions]
            decimals = [Constant(0)] if node.to.is_type(*exp.DataType.INTEGER_TYPES) else sizes[1:]
            is_whole = (column := column_of(number)) and column.notation.decimals == 0
            return Call("round", (number, *decimals)) if decimals and not is_whole else number
        if node.to.is_type("boolean"):
            return as_kind(value, "truth")
        if not node.to.is_type(*exp.DataType.TEMPORAL_TYPES) or node.to.is_type("time"):
            _unsupported(node)
        moment = as_kind(value, "date")
        return (
            Call("date", (moment,))
            if node.to.is_type("date") and not isinstance(moment, Constant)
            else moment
        )

    def _choice(self, node: exp.Case | exp.If, scope: Scope) -> Expression:
        is_case = isinstance(node, exp.Case)
        result = self.expression(node.args.get("default" if is_case else "false") or exp.Null(), scope)
        for branch in reversed(node.args["ifs"] if is_case else [node]):
            test = (
                exp.EQ(this=node.this.copy(), expression=branch.this)
                if is_case and node.this
                else branch.this
            )
            choices = [self.expression(branch.args["true"], scope), result, self._condition(test, scope)]
            result = _called("if", choices, node)  # type: ignore[arg-type]
        return result

    def expression(self, node: exp.Expr, scope: Scope) -> Expression:
        match node:
            case exp.Paren():
                return self.expression(node.this, scope)
            case exp.Column() if not node.is_star and not node.db:
                return scope.column(node.name, node.table)
            case exp.Literal() if node.is_string:
                return Constant(
                    clean(node.name.replace("\0", "")) if node.name.strip() == node.name else node.name
                )
            case exp.Literal() | exp.Neg() if node.is_number:
                return Constant(coercion.plain_number(Decimal(node.to_py())))
            case exp.Boolean() | exp.Null():
                return Constant(node.to_py())
            case exp.CurrentDate() | exp.CurrentTimestamp():
                now = datetime.datetime.now().replace(microsecond=0)
                return Constant(now.date() if isinstance(node, exp.CurrentDate) else now)
            case exp.Interval():
                return _called(
                    node.text("unit").lower().removesuffix("s") + "s",
                    [self.expression(node.this, scope)],
                    node,
                )
            case exp.Subquery() | exp.Select():
                return self._subquery(node, scope)
            case exp.Filter() if isinstance(inner := self.expression(node.this, scope), Aggregate):
                return replace(inner, condition=self._condition(node.expression.this, scope))
            case exp.Cast():
                return self._cast(node, scope)
            case exp.Case() | exp.If():
                return self._choice(node, scope)
        if predicate := self._predicate(node, scope):
            return predicate
        if type(node) in OPERATORS:
            operands = [
                self.expression(one, scope) for one in (node.this, node.expression) if one is not None
            ]
            return _called(OPERATORS[type(node)], operands, node)
        return self._function(node, scope) if isinstance(node, exp.Func) else _unsupported(node)


def _with_its_extreme_row(select: Select) -> Select:
    """Rewrite `select name, max(price)` to give the row with the highest price, as SQLite does."""
    extremes = [one for one in select.outputs if isinstance(one, Aggregate)]
    plain = [one for one in select.outputs if not any(isinstance(node, Aggregate) for node in walk(one))]
    if (
        select.group
        or len(extremes) != 1
        or len(plain) + 1 != len(select.outputs)
        or not any(fields_in(*plain))
    ):
        return select
    [extreme] = extremes
    if extreme.name not in ("min", "max") or not extreme.argument or extreme.condition or select.having:
        return select
    outputs = [extreme.argument if one is extreme else one for one in select.outputs]
    return replace(select, outputs=outputs, order=[Key(extreme.argument, extreme.name == "max")], limit=1)


def _with_its_count(select: Select) -> Select:
    """Return `select exists (…)` as a count, which can cite its rows."""
    match select:
        case Select(
            [Call("exists", (Select(limit=None, offset=0, is_aggregated=False) as inner,))], [], where=None
        ):
            return Select([Call(">", (Aggregate("count"), Constant(0)))], inner.sources, where=inner.where)
    return select


def checked_query(sql: str, tables: Sequence[Table]) -> Select:
    if len(sql) > MAX_QUERY_CHARACTERS:
        raise InputError(f"the query is over the limit of {MAX_QUERY_CHARACTERS:,} characters")
    try:
        statements = [
            one for one in sqlglot.parse(sql, "duckdb") if one and not isinstance(one, exp.Semicolon)
        ]
        if len(statements) != 1 or not isinstance(statements[0], exp.Query):
            raise InputError("the query must be one SELECT")
        return _with_its_count(_Binder(tables).query(statements[0], None))
    except sqlglot.errors.SqlglotError as error:
        problem = next(iter(getattr(error, "errors", [])), None)
        cause = (
            f"{problem['description'].partition(' but got')[0]}, at {problem['highlight']!r}"
            if problem
            else error
        )
        raise InputError(f"the query is not valid SQL ({cause})") from None
    except RecursionError:
        raise InputError("the query is nested too deeply") from None
