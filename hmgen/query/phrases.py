"""A query's rows, groups and order in English."""

from collections.abc import Sequence

from hmgen.query.conditions import Conditions, is_compound
from hmgen.query.functions import kind_of
from hmgen.query.nouns import (
    ROW,
    listed,
    ordinal,
    pluralised,
    singular,
    with_article,
)
from hmgen.query.tree import (
    COMPARISONS,
    Aggregate,
    Call,
    Compound,
    Constant,
    Expression,
    Field,
    Key,
    Position,
    Select,
    column_of,
    conjuncts,
)
from hmgen.sources.table import Table


class Phraser(Conditions):
    def superlative(self, key: Key, offset: int = 0) -> str:
        """Return how a key ranks rows, such as "the highest price"."""
        node, place = key.expression, f"{ordinal(offset + 1)} " * bool(offset)
        heading, kind, column = self.heading(node), kind_of(node), column_of(node)
        if isinstance(node, Aggregate) and node.name == "count":
            noun = self.aggregate(node).removeprefix("number of ")
            return f"the {place}{'most' if key.is_descending else 'fewest'} {noun}"
        name = self.attribute(node)
        if heading.role == "count" and name == heading.noun and name != "sales":
            return f"the {place}{'most' if key.is_descending else 'fewest'} {name}"
        if isinstance(node, Position):
            words = ("first", "last")
            name = "place in the table"
        elif kind == "text":
            words = ("alphabetically first", "alphabetically last")
        elif kind == "date" or (column and column.is_year):
            words = ("earliest", "latest")
        else:
            words = ("lowest", "highest")
        is_noun = name.startswith(("first", "second", "diff", "length", "year", "number"))
        of = "value of the " * (isinstance(node, Call) and not is_noun)
        return f"the {place}{words[key.is_descending]} {of}{name}"

    def ordering(self, keys: Sequence[Key]) -> str:
        parts = []
        for node, is_descending in keys:
            is_time = kind_of(node) == "date" or bool((column := column_of(node)) and column.is_year)
            ends = (
                ("A", "Z")
                if kind_of(node) == "text"
                else ("earliest", "latest")
                if is_time
                else ("lowest", "highest")
            )
            is_evident = (
                len(keys) == 1
                and isinstance(node, Aggregate)
                and self.select.outputs[2:] == []
                and node in self.select.outputs
            )
            parts.append(
                f"{f'by {self.attribute(node)} ' * (not is_evident)}"
                f"from {' to '.join(ends[::-1] if is_descending else ends)}"
            )
        return " and then ".join(parts)

    def group_noun(self) -> str:
        """Return the word for one of the query's groups."""
        nouns = []
        for node in self.select.group:
            source = self._grouped_source(node)
            noun = source and (self.noun() if source is self.head else self.role(source))
            nouns.append(noun if noun and noun != ROW else singular(self.attribute(node)))
        nouns = list(dict.fromkeys(nouns))
        return nouns[0] if len(nouns) == 1 else f"combination of {listed(nouns)}"

    def candidates(self, many: bool, count: int | None = None) -> str:
        """Return the rows that meet the conditions, before any grouping or limit."""
        relation = self.head.relation if self.head else None
        if relation is None:
            return ""
        if not isinstance(relation, Table):
            clauses = self.clauses(True)
            return f"those {clauses} among {self._derived(relation)}" if clauses else self._derived(relation)
        naming = self.naming()
        if isinstance(naming, Call) and not many and not self.clauses(False, without=[naming]):
            return self.constant(naming.arguments[1], naming.arguments[0])  # type: ignore[arg-type]
        noun = pluralised(self.noun()) if many else self.noun()
        return f"the {f'{count:,} ' if count and many else ''}{noun} {self.clauses(many)}".strip()

    def _derived(self, relation: Select | Compound) -> str:
        if isinstance(relation, Select):
            has_rows = relation.group or not (
                relation.is_distinct or relation.is_aggregated or not relation.sources
            )
            return (
                self.inner(relation).rows_of(many=True)
                if has_rows
                else self.inner(relation).describe(many=True)
            )
        left, right = (self.inner(side).describe(many=True) for side in (relation.left, relation.right))
        if relation.operator == "intersect":
            sides = [self.inner(side) for side in (relation.left, relation.right)]
            if sides[0].stands_for_row(relation.left.outputs[0]) and not relation.left.outputs[1:]:
                return (
                    f"the {pluralised(sides[0].group_noun() if relation.left.group else sides[0].noun())} "
                    f"found both among {left} and among {right}"
                )
            names = {side.output_names(side.select.outputs, many=True) for side in sides}
            if len(names) == 1 and not any(
                side.select.is_aggregated and not side.select.group for side in sides
            ):
                return (
                    f"the {names.pop()} common to "
                    f"{' and to '.join(side.rows_of(many=True) for side in sides)}"
                )
            return f"the values found both among {left} and among {right}"
        return f"{left}, {'except for' if relation.operator == 'except' else 'together with'} {right},"

    def ranking(self) -> str:
        """Return how a limit chooses, such as "with the highest price"."""
        first, *later = self.select.order
        offset = self.select.offset
        if self.select.limit == 1:
            text = f"with {self.superlative(first, offset)}"
            if self.outer is None and self.rows and first.expression not in self.select.outputs:
                text += f" ({self.marks.value(self.rows[0].value(first.expression))})"
        else:
            text = f"with {self.superlative(first)}" + f" after the first {offset:,}" * bool(offset)
        return text + f" (and in a tie, {self.ordering(later)})" * bool(later)

    def rows_of(self, many: bool, count: int | None = None, with_candidates: bool = True) -> str:
        select = self.select
        is_limited = select.limit is not None or select.offset > 0
        if not (select.group or is_limited) or (select.is_aggregated and not select.group):
            return self.candidates(many or select.is_aggregated, count)
        noun = self.group_noun() if select.group else self.noun()
        size = (
            select.limit if select.limit is not None and (count is None or count >= select.limit) else count
        )
        many = many and (size != 1 or (count or 0) > 1)
        noun = (
            f"{f'{size:,} ' if size and size > 1 else ''}"
            f"{pluralised(noun) if many or (size or 0) > 1 else noun}"
        )
        having = self._of_groups()
        if select.is_ranked and isinstance(select.order[0].expression, Position) and select.limit == 1:
            end = "last" * select.order[0].is_descending
            text = (
                f"the {f'{ordinal(select.offset + 1)} {end}'.strip() if select.offset or not end else end} "
                f"{noun}{having}"
            )
        elif select.is_ranked:
            text = f"the {noun} {self.ranking()}" + f", of those{having}," * bool(having)
        else:
            text = f"the {'first ' * is_limited}{noun}{having}" + f" after skipping {select.offset:,}" * bool(
                select.offset
            )
        return f"{text} among {self.candidates(True)}" if with_candidates and self.is_narrowed() else text

    def is_narrowed(self) -> bool:
        """Return whether the candidates are anything but all the rows of a table."""
        return bool(self.head) and (not isinstance(self.head.relation, Table) or bool(self.clauses(True)))  # type: ignore[union-attr]

    def _of_groups(self) -> str:
        parts = []
        for node in conjuncts(self.select.having):
            match node:
                case Call(name, (Aggregate("count") as count, Constant(), *_)) if (
                    name in (*COMPARISONS, "between") and name != "<>"
                ):
                    amount = self.relation(node, False, "count").removeprefix("is ")
                    noun = self.aggregate(count).removeprefix("number of ")
                    parts.append(
                        f"with {'exactly ' * (name == '=')}{amount} "
                        f"{singular(noun) if node.arguments[-1] == Constant(1) else noun}"
                    )
                case _:
                    text = f"for which {self.statement(node)}"
                    parts.append(f"({text})" if is_compound(node) else text)
        return f" {listed(parts)}" if parts else ""

    def stands_for_row(self, node: Expression) -> bool:
        """Return whether an output names the query's row or group, so that its column need not be named."""
        select = self.select
        if not select.group:
            is_derived = isinstance(node, Field) and isinstance(node.column, int) and len(select.outputs) == 1
            is_whole = is_derived and len(node.source.relation.names) == 1  # type: ignore[union-attr]
            is_own = isinstance(node, Field) and node.source is self.head
            is_label = is_own and column_of(node) is getattr(node.source.relation, "label", False)  # type: ignore[union-attr]
            return (
                is_whole
                or (is_own and self.is_name(node))
                or (is_label and select.is_ranked and not select.is_distinct)
            )
        noun = self.group_noun()
        if isinstance(node, Field) and self.is_name(node):
            return noun == (
                self.noun() if node.source is self.head else self.role(node.source)
            ) or select.group == [node]
        return select.group == [node] and noun == singular(self.attribute(node))

    def output_names(self, outputs: Sequence[Expression], many: bool) -> str:
        names = [self.attribute(node) for node in outputs]
        names = [
            pluralised(name) if many and isinstance(node, Field) else name
            for name, node in zip(names, outputs, strict=True)
        ]
        return "different " * (self.select.is_distinct and many) + listed(names)

    def is_whole_compound(self) -> bool:
        """Return whether the query only passes on the rows of a UNION, INTERSECT or EXCEPT."""
        return bool(self.head) and isinstance(self.head.relation, Compound)  # type: ignore[union-attr]

    def describe(self, many: bool) -> str:
        select = self.select
        if not select.sources:
            return listed([self.term(node) for node in select.outputs])
        if select.is_aggregated and not select.group:
            rows = self.candidates(True)
            rows = (
                "all " + rows if not self.is_narrowed() and select.outputs != [Aggregate("count")] else rows
            )
            return listed([self.term(node, rows=rows) for node in select.outputs])
        many = many and select.limit != 1
        rows = self.rows_of(many and not self.names_one_row())
        if len(select.outputs) == 1 and self.stands_for_row(select.outputs[0]):
            return rows
        if select.is_yes_or_no:
            return self.term(select.outputs[0], rows=rows)
        if self.is_whole_compound():
            return rows
        return f"the {self.output_names(select.outputs, many)} of {rows}"

    def indefinite(self, is_denied: bool) -> str:
        select = self.select
        is_plain = (
            self.head and isinstance(self.head.relation, Table) and not select.group and not select.offset
        )
        if not is_plain or select.having:
            return f"{'nothing' if is_denied else 'something'} among {self.describe(many=True)}"
        return (
            f"{'no ' + self.noun() if is_denied else with_article(self.noun())} {self.clauses(False)}".strip()
        )
