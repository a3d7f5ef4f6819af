"""A program that the parser wrote, as SQL."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow.compute as pc
import regex

from hmgen.models.parser.grammar import AGGREGATES, ARITHMETIC, COMPARISONS, COMPOUNDS, PATTERNS
from hmgen.models.parser.joins import joins_of
from hmgen.models.parser.linking import Item
from hmgen.models.parser.literals import bounds_of
from hmgen.query.names import POSITION
from hmgen.query.quoting import identifier, literal
from hmgen.query.tree import UnanswerableError
from hmgen.sources.catalogue import Catalogue
from hmgen.sources.table import Column, Table

Step = str | Item
Program = Sequence[Step]
_FUNCTIONS = {"first-number": "number_in({})", "second-number": "number_in({}, 2)"} | {
    name: f"{name}({{}})" for name in ("year", "month", "length", *AGGREGATES)
}
_LIKE = {"contains": "%{}%", "lacks": "%{}%", "starts": "{}%", "ends": "%{}"}
_OWNER = regex.compile(
    "\0([0-9]+)\0"
)  # It stands before a column, for its table, until it is known if one is needed.


def _pattern(form: str, text: str) -> str:
    return literal(form.format(regex.sub(r"([%_\\])", r"\\\1", text)))


class _Term(NamedTuple):
    sql: str
    column: Column | None = None  # whose unit it has
    is_column: bool = False


@dataclass
class _Select:
    tables: list[Table] = field(default_factory=list)
    links: list[Column] = field(default_factory=list)


class _Reader:
    def __init__(self, program: Program, catalogue: Catalogue) -> None:
        self._steps, self._catalogue = [*program, ""][::-1], catalogue
        self._select = _Select()

    def _take(self, *keywords: str) -> str:
        """Take the next step and return it if it is one of the keywords, or else return ""."""
        return self._steps.pop() if self._steps[-1] in keywords else ""  # type: ignore[return-value]

    def _item(self) -> Item:
        item = self._steps.pop()
        assert isinstance(item, Item)
        if item.table and item.kind in ("table", "column", "place") and item.table not in self._select.tables:
            self._select.tables.append(item.table)
        return item

    def _owner(self, table: Table) -> str:
        return f"\0{self._catalogue.tables.index(table)}\0"

    def _name(self, table: Table, name: str) -> str:
        return self._owner(table) + identifier(name)

    def _is_value_next(self) -> bool:
        step = self._steps[-1]
        return step in ("0", "1") or (
            isinstance(step, Item) and step.kind not in ("table", "column", "place")
        )

    def term(self) -> _Term:
        if self._steps[-1] == "select":
            return _Term(f"({self.select()})")
        if name := self._take(*_FUNCTIONS):
            inner = self.term()
            return _Term(_FUNCTIONS[name].format(inner.sql), inner.column if name in AGGREGATES else None)
        if self._take("count"):
            if getattr(self._steps[-1], "kind", "") == "table":
                self._item()
                return _Term("count(*)")
            return _Term(f"count({'distinct ' * bool(self._take('distinct'))}{self.term().sql})")
        if name := self._take(*ARITHMETIC):
            left, right = self.term(), self.term()
            form = {"difference": "abs({} - {})", "percentage": "percentage({}, {})"}.get(
                name, f"({{}} {name} {{}})"
            )
            return _Term(form.format(left.sql, right.sql))
        if self._is_value_next():
            step = self._steps.pop()
            return _Term(step if isinstance(step, str) else literal(bounds_of(step.quantity, None)[0]))  # type: ignore[arg-type]
        item = self._item()
        assert item.table
        if item.kind == "table":
            return _Term(f"{self._owner(item.table)}*")
        return _Term(self._name(item.table, item.column.name if item.column else POSITION), item.column, True)

    def _of_texts(self, term: _Term, name: str, values: list[Item]) -> str:
        texts, [first, *_] = list(dict.fromkeys(text for one in values for text in one.texts)), values
        if first.column and len(values) == 1 and first.match and first.match.closeness == "shared":
            holders = pc.match_substring(first.column.distinct.cast("string"), first.name, ignore_case=True)
            if holders.true_count == len(texts):
                return f"{term.sql} {'not ' * (name == '<>')}like {_pattern('%{}%', first.name)}"
        if texts[1:]:
            return f"{term.sql} {'not ' * (name == '<>')}in ({', '.join(map(literal, texts))})"
        return f"{term.sql} {name} {literal(texts[0])}"

    def _bounds(self, term: _Term, step: Step) -> tuple[str, Any, Any]:
        """Return what is compared with a value, and the value's first and last."""
        if isinstance(step, str):
            is_truth = term.column and term.column.kind == "truth" and term.is_column
            value: Any = ("false", "true")[int(step)] if is_truth else step
            return term.sql, value, value
        if not step.quantity:
            return term.sql, literal(step.texts[0]), literal(step.texts[0])
        first, last = map(literal, bounds_of(step.quantity, term.column))
        is_month = step.quantity.kind == "month" and term.column and term.column.kind == "date"
        return f"month({term.sql})" if is_month else term.sql, first, last

    def _of_values(self, term: _Term, name: str) -> str:
        values = [self._steps.pop()]
        while self._take("also"):
            values.append(self._steps.pop())
        if values[1:] and name not in ("=", "<>"):
            raise UnanswerableError("a list of values needs = or <>")
        if name in ("=", "<>") and all(isinstance(one, Item) and not one.quantity for one in values):
            return self._of_texts(term, name, values)  # type: ignore[arg-type]
        bounds = [self._bounds(term, one) for one in values]
        (subject, first, last), denial = bounds[0], "not " * (name == "<>")
        if name not in ("=", "<>"):
            return f"{subject} {name} {last if name in ('>', '<=') else first}"
        if all(first == last for _, first, last in bounds):
            return (
                f"{subject} {denial}in ({', '.join(one[1] for one in bounds)})"
                if bounds[1:]
                else f"{subject} {name} {first}"
            )
        tests = [f"{subject} {denial}between {first} and {last}" for subject, first, last in bounds]
        return f"({(' and ' if denial else ' or ').join(tests)})" if tests[1:] else tests[0]

    def condition(self) -> str:
        term = self.term()
        if name := self._take("null", "not-null"):
            return f"{term.sql} is {name.replace('-', ' ')}"
        if name := self._take("in", "not-in"):
            return f"{term.sql} {name.replace('-', ' ')} ({self.select()})"
        if name := self._take(*PATTERNS):
            items = [self._item()]
            while self._take("also"):
                items.append(self._steps.pop())  # type: ignore[arg-type]
            texts = [one if isinstance(one, str) else one.name for one in items]
            tests = [
                f"{term.sql} {'not ' * (name == 'lacks')}like {_pattern(_LIKE[name], text)}" for text in texts
            ]
            return f"({(' and ' if name == 'lacks' else ' or ').join(tests)})" if tests[1:] else tests[0]
        if self._take("between"):
            (subject, first, _), (_, _, last) = (self._bounds(term, self._steps.pop()) for _ in range(2))
            return f"{subject} between {first} and {last}"
        name = self._take(*COMPARISONS)
        return (
            self._of_values(term, name) if self._is_value_next() else f"{term.sql} {name} {self.term().sql}"
        )

    def _conditions(self) -> str:
        """Read a list of conditions. In a question, "or" binds more tightly than "and"."""
        groups = [[self.condition()]]
        while word := self._take("and", "or"):
            groups += [[]] * (word == "and")
            groups[-1].append(self.condition())
        return " and ".join(
            f"({' or '.join(one)})" if one[1:] and groups[1:] else " or ".join(one) for one in groups
        )

    def _count(self) -> int:
        count = 1 if self._take("1") else self._item().quantity.value  # type: ignore[union-attr]
        if count != int(count) or count < 1:
            raise UnanswerableError(f"{count} is no number of rows")
        return int(count)

    def _from(self) -> str:
        tables = self._select.tables
        sql = f" from {identifier(tables[0].name)}"
        for table, link in joins_of(tables, self._select.links, self._catalogue):
            sides = self._name(link.table, link.column.name), self._name(link.target_table, link.target.name)
            sql += f" join {identifier(table.name)} on {' = '.join(sides)}"
        return sql

    def select(self) -> str:
        outer, self._select = self._select, _Select()
        self._take("select")
        distinct = "distinct " * bool(self._take("distinct"))
        outputs = [self.condition() if self._take("whether") else self.term().sql]
        while self._steps[-1] not in ("from", "where", "group", "order", ")"):
            outputs.append(self.term().sql)
        while self._take("from"):
            column = self._item().column
            links = [link for link in self._catalogue.links if link.column is column]
            self._select.links += filter(None, [column])
            self._select.tables += [
                link.target_table for link in links if link.target_table not in self._select.tables
            ]
        rest = f" where {self._conditions()}" if self._take("where") else ""
        groups, keys = [], []
        while self._take("group"):
            groups.append(self.term().sql)
        rest += f" group by {', '.join(groups)}" * bool(groups)
        rest += f" having {self._conditions()}" if self._take("having") else ""
        while self._take("order"):
            keys.append(self.term().sql + " desc" * (self._take("asc", "desc") == "desc"))
        rest += f" order by {', '.join(keys)}" * bool(keys)
        if word := self._take("limit", "nth"):
            count = self._count()
            rest += (
                f" limit {count}" if word == "limit" else " limit 1" + f" offset {count - 1}" * (count > 1)
            )
        if not self._take(")"):
            raise UnanswerableError("the program is not whole")
        source = self._from() if self._select.tables else ""
        owners = [f"{identifier(table.name)}." * (" join " in source) for table in self._catalogue.tables]
        self._select = outer
        return _OWNER.sub(
            lambda found: owners[int(found[1])], f"select {distinct}{', '.join(outputs)}{source}{rest}"
        )

    def query(self) -> str:
        if self._take("rows"):
            return f"select count(*) from ({self.select()})"
        sql = self.select()
        if name := self._take(*COMPOUNDS):
            sides = (f"({side})" if " order by " in side else side for side in (sql, self.select()))
            return f" {name} ".join(sides)
        return sql


def sql_of(program: Program, catalogue: Catalogue) -> str:
    return _Reader(program, catalogue).query()


def _is_whole_text(step: Step) -> bool:
    return isinstance(step, Item) and bool(step.match and step.match.closeness in ("exact", "near"))


def is_circular(program: Program) -> bool:
    """Return whether a program only gives back the value that it is given: `select a where a = 'x'`."""
    match program:
        case ["select", Item() as output, "where", *conditions, ")"] if {"or", "also", "select"}.isdisjoint(
            conditions
        ):
            return any(
                column is output and test == "=" and _is_whole_text(value)
                for column, test, value in zip(conditions, conditions[1:], conditions[2:], strict=False)
            )
    return False
