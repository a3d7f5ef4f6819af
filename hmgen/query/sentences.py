"""A query and its result as a sentence, which states the whole query and is true of the tables."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hmgen.query.draft import Draft
from hmgen.query.execution import Result, Row
from hmgen.query.functions import kind_of
from hmgen.query.listing import Listing
from hmgen.query.marks import Marks, Span, unmarked
from hmgen.query.nouns import counted, listed, pluralised, singular
from hmgen.query.phrases import Phraser
from hmgen.query.tree import (
    Aggregate,
    Call,
    Constant,
    Expression,
    Field,
    Select,
    walk,
)
from hmgen.query.values import Value
from hmgen.sources.table import Column, Link, Table


class Statement(NamedTuple):
    text: str
    spans: list[Span]
    answers: list[Value]  # none if there is no answer


class _Writer(Draft):
    def text(self) -> str:
        select, words = self.select, self.words
        if self.result.lacking:
            return f"{_Writer.none(words.inner(self.result.lacking))}."
        if not self.answers:
            return f"{self.none(words, bool(self.table))}."
        if select.is_yes_or_no and len(self.table) == 1:
            return self._yes_or_no(*self.table[0])
        if select.is_yes_or_no and len({row.raw for row, _ in self.table}) == 1:
            return self._of_all(self.answers[0])
        if not select.sources or (select.is_aggregated and not select.group):
            return f"{self.opening}{self._aggregates(*self.table[0])}.{self.notes()}"
        return f"{Listing(self).text()}.{self.notes()}"

    @staticmethod
    def none(words: Phraser, has_rows: bool = False) -> str:
        """Return why a query gives no value."""
        select = words.select
        if not words.head:
            return f"there is no value for {words.describe(many=False)}"
        is_whole = select.is_aggregated and not select.group
        has_rows = any(row.size for row in words.rows) if has_rows else words.marks.result.has_rows(select)
        if not has_rows or (select.having and not words.rows):
            return f"there is {words.indefinite(is_denied=True)}"
        outputs = [*words.select.outputs, *(key.expression for key in select.order[:1] if not words.rows)]
        fields = [node for node in walk(*outputs) if isinstance(node, Field)]
        if (
            words.rows
            and (is_whole or all(row.value(one).value is None for one in fields for row in words.rows[:1]))
            and fields
        ):
            names = listed(list(dict.fromkeys(map(words.attribute, fields))), "or")
            return f"the table gives no {names} for {words.rows_of(len(words.rows) > 1)}"
        return f"there is no value for {words.describe(many=False)}"

    def _said(self, node: Expression, row: Row, rows: str) -> str:
        """Return what one side of a comparison is, such as "the price of Chai is 18"."""
        words = self.words
        if isinstance(node, Field) and isinstance(node.column, Column):
            cells = [self.marks.cell(node, cell) for cell in row.cells(node) if cell.text]
            return self.fact(node, rows, cells)
        if isinstance(node, Select):
            name = words.inner(node).describe(many=False)
        else:
            name = words.term(node, rows=rows)
        return f"{name} {self.verb('is', False)} {self.marks.value(row.value(node))}"

    def _yes_or_no(self, row: Row, values: list[Value]) -> str:
        words, [node], [value] = self.words, self.select.outputs, values
        assert isinstance(node, Call)
        is_so, rows = bool(value.value), words.rows_of(many=False) if words.head else ""
        verdict = self.marks.text("Yes" if is_so else "No", value)
        first = node.arguments[0]
        if node == Call(">", (Aggregate("count"), Constant(0))):
            text = self._count(Aggregate("count"), row) if is_so else f"there is {words.indefinite(True)}"
        elif (
            isinstance(first, Field)
            and words.heading(first).role == "flag"
            and (said := words.predicate(node, not is_so))
        ):
            text = f"{rows} {said}"
        elif node.name not in ("and", "or", "not", "exists", "is null"):
            has_two_values = kind_of(first) == "truth"  # "is no, which is not yes" would add nothing.
            is_evident = node.name in ("=", "<>") and (is_so == (node.name == "=") or has_two_values)
            relation = words.relation(node, not is_so, rows=rows)
            text = self._said(first, row, rows)
            if isinstance(first, Field) and len(row.cells(first)) > 1:
                relation = words.relation(node, False, rows=rows)
                text += f", and {'at least one' if is_so else 'none'} {relation}" if node.name != "<>" else ""
            elif not (is_evident and isinstance(node.arguments[1], Constant)):
                text += f", which {relation}"
        else:
            fields = dict.fromkeys(one for one in walk(node) if isinstance(one, Field) and row.cells(one))
            facts = [self._said(one, row, rows) for one in fields if row.cells(one)[0].text]
            text = words.statement(node, rows, not is_so) + f": {listed(facts)}" * bool(facts)
        return f"{verdict}. {_capitalised(self.opening + text)}."

    def _of_all(self, value: Value) -> str:
        """Return a yes or no that holds for each of several rows."""
        words, [node] = self.words, self.select.outputs
        rows = words.rows_of(many=True, count=len(self.table))
        text = f"{self.opening}for each of {rows}, {words.statement(node, is_denied=not value.value)}"
        return f"{self.marks.text('Yes' if value.value else 'No', value)}. {_capitalised(text)}."

    def _count(self, node: Aggregate, row: Row) -> str:
        words, value = self.words, row.value(node)
        many, number = value.value != 1, self.marks.value(value)
        there = f"there {self.verb('is', many)} {number}"
        if not isinstance(words.head.relation, Table):  # type: ignore[union-attr]
            rows = words.candidates(True)
            if node.argument is None:
                is_noun = many and rows.startswith("the ") and not rows[4].isdigit()
                return f"{there} {rows.removeprefix('the ')}" if is_noun else f"{there} of {rows}"
            return f"{words.term(node, rows=rows)} is {number}"
        if words.counts_rows(node) or node.argument is None:
            noun = words.counted_noun()
            return f"{there} {pluralised(noun) if many else noun} {words.clauses(many)}".strip()
        name = words.attribute(node.argument)
        name = pluralised(name) if many else singular(name)
        rows = words.candidates(row.size != 1, row.size)
        if node.is_distinct:
            return f"{there} {'different ' * many}{name} among {rows}"
        return f"{rows} {self.verb('has', row.size != 1)} {number} {name}"

    def _aggregates(self, row: Row, values: list[Value]) -> str:
        words, outputs = self.words, self.select.outputs
        having = f", and {words.statement(self.select.having)}" if self.select.having else ""
        if (
            len(outputs) == 1
            and isinstance(outputs[0], Aggregate)
            and outputs[0].name == "count"
            and not outputs[0].condition
        ):
            return self._count(outputs[0], row) + having
        is_repeated = bool(words.head) and words.counted_noun() != words.noun()
        count = None if is_repeated else row.size
        rows = words.candidates(count != 1, count)
        if is_repeated and any(
            isinstance(node, Aggregate) and node.name not in ("min", "max") for node in walk(*outputs)
        ):
            rows += f", taken over {counted(row.size, words.counted_noun())},"
        is_simple = len(outputs) == 1 and isinstance(outputs[0], Aggregate) and outputs[0].name != "count"
        names = [words.term(node, rows=rows * is_simple) for node in outputs]
        facts = [
            f"{name} {self.verb('is', False)} {self.marks.value(value)}"
            for name, value in zip(names, values, strict=True)
        ]
        return f"for {rows}, " * (bool(rows) and not is_simple) + listed(facts) + having


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def statement_of(result: Result, links: Callable[[], Sequence[Link]]) -> Statement:
    writer = _Writer(result, marks := Marks(result, links))
    return Statement(*unmarked(_capitalised(writer.text()), marks), writer.answers)


def description_of(result: Result, links: Callable[[], Sequence[Link]]) -> str:
    """Return what a query asks for, without its answer."""
    marks = Marks(result, links)
    return unmarked(Phraser(result.select, marks).describe(many=len(result.rows) > 1), marks)[0]
