"""A checked query. Only what has a node here can be run, and each node can be put into words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hmgen.sources.table import Column, Kind, Table

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "*", "/", "%")
PREDICATES = (*COMPARISONS, "between", "in", "like", "is null", "exists")
CONNECTIVES = ("and", "or", "not")


class UnanswerableError(Exception):
    """The query is valid, but the tables give it no one answer. The message is the cause."""


@dataclass(eq=False)
class Source:
    """One item of a FROM clause."""

    relation: "Table | Select | Compound"
    is_optional: bool = False  # as in a left join
    on: "Expression | None" = None  # of a left join; an inner join's is part of WHERE


@dataclass(frozen=True)
class Field:
    source: Source
    column: Column | int  # the number of a subquery's output
    as_text: bool = False  # It is compared as it is written.


@dataclass(frozen=True)
class Position:
    """A row's number among its table's records, from 1."""

    source: Source


@dataclass(frozen=True)
class Constant:
    value: Any
    like: Column | None = field(default=None, compare=False)  # It is written as this column's values are.


@dataclass(frozen=True)
class Call:
    """An operator, or a function of `functions.FUNCTIONS`."""

    name: str
    arguments: tuple["Expression", ...]


@dataclass(frozen=True)
class Aggregate:
    name: str
    argument: "Expression | None" = None
    is_distinct: bool = False
    condition: "Expression | None" = None


class Key(NamedTuple):
    expression: "Expression"
    is_descending: bool


@dataclass(eq=False)
class Select:
    outputs: list["Expression"]
    sources: list[Source]
    names: list[str] = field(default_factory=list)  # of the outputs
    where: "Expression | None" = None
    group: list["Expression"] = field(default_factory=list)
    having: "Expression | None" = None
    order: list[Key] = field(default_factory=list)
    limit: int | None = None
    offset: int = 0
    is_distinct: bool = False

    @property
    def results(self) -> list["Expression"]:
        """Return what is computed for each row or group."""
        return [*self.outputs, *(key.expression for key in self.order), *filter(None, [self.having])]

    @property
    def conditions(self) -> list["Expression"]:
        return [*filter(None, [self.where, *(source.on for source in self.sources)])]

    @property
    def is_aggregated(self) -> bool:
        return bool(self.group) or any(isinstance(node, Aggregate) for node in walk(*self.results))

    @property
    def is_ranked(self) -> bool:
        return bool(self.order) and (self.limit is not None or self.offset > 0)

    @property
    def is_yes_or_no(self) -> bool:
        return len(self.outputs) == 1 and is_condition(self.outputs[0])


@dataclass(eq=False)
class Compound:
    operator: Literal["union", "union all", "intersect", "except"]
    left: Select
    right: Select

    @property
    def names(self) -> list[str]:
        return self.left.names


Expression = Field | Position | Constant | Call | Aggregate | Select


def walk(*expressions: Expression | None, into_aggregates: bool = True) -> Iterator[Expression]:
    """Yield the expressions and their parts, but not the parts of a subquery."""
    for node in expressions:
        if node is not None:
            yield node
        if isinstance(node, Call):
            yield from walk(*node.arguments, into_aggregates=into_aggregates)
        elif isinstance(node, Aggregate) and into_aggregates:
            yield from walk(node.argument, node.condition)


def selects_in(select: Select) -> Iterator[Select]:
    """Yield the query's subqueries, innermost first, and then the query."""
    inner: list[Any] = [source.relation for source in select.sources]
    for node in [*inner, *walk(*select.results, *select.conditions, *select.group)]:
        if isinstance(node, Compound):
            yield from (*selects_in(node.left), *selects_in(node.right))
        elif isinstance(node, Select):
            yield from selects_in(node)
    yield select


def fields_in(*expressions: Expression | None) -> Iterator[Field | Position]:
    """Yield the fields of the expressions, with those that a subquery takes from outside itself."""
    for node in walk(*expressions):
        if isinstance(node, Field | Position):
            yield node
        elif isinstance(node, Select):
            inner = fields_in(*node.results, *node.conditions, *node.group)
            yield from (one for one in inner if one.source not in node.sources)


def conjuncts(condition: Expression | None) -> list[Expression]:
    if isinstance(condition, Call) and condition.name == "and":
        return [part for argument in condition.arguments for part in conjuncts(argument)]
    return [] if condition is None else [condition]


def conjunction(*conditions: Expression | None) -> Expression | None:
    parts = tuple(part for condition in conditions for part in conjuncts(condition))
    return Call("and", parts) if parts[1:] else next(iter(parts), None)


def output_of(node: Field) -> Expression:
    """Return the expression behind a field of a subquery."""
    relation = node.source.relation
    assert isinstance(node.column, int) and not isinstance(relation, Table)
    return (relation.left if isinstance(relation, Compound) else relation).outputs[node.column]


def column_of(node: Expression | None) -> Column | None:
    """Return the column whose values the expression takes, if it only passes them on."""
    match node:
        case Field(column=Column() as column):
            return column
        case Field():
            return column_of(output_of(node))
        case Select(outputs=[first, *_]) | Aggregate("min" | "max", first):
            return column_of(first)
    return None


def is_condition(node: Expression) -> bool:
    return isinstance(node, Call) and node.name in (*PREDICATES, *CONNECTIVES)


def kind_of_value(value: Any) -> Kind | None:
    if value is None or isinstance(value, bool | str):
        return None if value is None else "truth" if isinstance(value, bool) else "text"
    return "date" if hasattr(value, "year") else "number"
