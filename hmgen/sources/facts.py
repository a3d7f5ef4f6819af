"""A table's rows as subjects with facts, which is how the models that write sentences see them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from hmgen.errors import InputError
from hmgen.records.record import MAX_SLOTS, Origin, Slot
from hmgen.sources.catalogue import Catalogue
from hmgen.sources.subjects import Found, Subjects
from hmgen.sources.table import Column, Table
from hmgen.text.tokens import fold, key_words
from hmgen.text.values import SUBJECT_KEY, TOPIC_KEY

Fact = tuple[str, str, str]  # subject, key, value
Row = tuple[Table, int]


def name_column(table: Table) -> Column:
    return table.label or table.columns[0]


def origin_of(table: Table, column: Column, cell: int) -> Origin:
    return Origin(file=table.file, table=table.name, row=int(column.lines[cell]), column=column.name)


def _cells(table: Table, row: int) -> list[tuple[Column, int, str]]:
    """Return a row's filled cells with their texts, in the file's order, but for the one that names it."""
    others = (column for column in table.columns if column is not name_column(table))
    cells = ((one, cell, one.texts[cell].as_py()) for one in others for cell in one.cells_in(row))
    return sorted((cell for cell in cells if cell[2]), key=lambda cell: cell[0].lines[cell[1]])


def _names(table: Table) -> list[str | None]:
    column = name_column(table)
    return column.texts.to_pylist() if column.owners is None else [None] * len(table.lines)


def memory_of(rows: list[Row], topic_key: str = TOPIC_KEY) -> list[Slot]:
    """Return a subject's name and facts. Each has its subject if the topic key is `subject`."""
    table, row = rows[0]
    name = name_column(table).texts[row].as_py()
    subject = name if topic_key == SUBJECT_KEY else None
    facts = [
        Slot(key=column.name, value=text, subject=subject, origin=origin_of(table, column, cell))
        for table, row in rows
        for column, cell, text in _cells(table, row)
    ]
    if len(facts) >= MAX_SLOTS:
        raise InputError(f"{table.file}: {name!r} has {len(facts)} facts, and the limit is {MAX_SLOTS - 1}")
    return [Slot(key=topic_key, value=name, origin=origin_of(table, name_column(table), row)), *facts]


class Facts:
    def __init__(self, catalogue: Catalogue) -> None:
        self.tables = catalogue.tables
        self.files = " or ".join(dict.fromkeys(table.file for table in self.tables))
        self._rows = defaultdict[str, list[Row]](list)
        for table in self.tables:
            for row, name in enumerate(_names(table)):
                if name:
                    self._rows[name].append((table, row))
        self._subjects = Subjects(self._rows)

    def rows(self, subject: str) -> list[Row]:
        """Return the subject's row in each table that has one; or none, if it has a namesake in one."""
        rows = self._rows[subject]
        return rows if len({table for table, _ in rows}) == len(rows) else []

    def are_whole(self) -> bool:
        """Return whether `triples` loses nothing: each row is a record, with a name of its own."""
        names = {fold(name) for name in self._rows}
        is_plain = not any(table.totals or table.doubtful for table in self.tables)
        return is_plain and len(names) == sum(len(table.lines) for table in self.tables)

    def triples(self) -> Iterator[Fact]:
        for name, rows in self._rows.items():
            yield from ((name, column.name, text) for row in rows for column, _, text in _cells(*row))

    @cached_property
    def values(self) -> set[str]:
        """Return the folded texts of the cells."""
        columns = (column for table in self.tables for column in table.columns if column.kind == "text")
        return {fold(text) for column in columns for text in column.distinct.to_pylist()}

    def _words_about(self, subject: str) -> set[str]:
        """Return the words of a subject's facts. A small number is left out, since it may number a sequel."""
        cells = (cell for row in self._rows[subject][:MAX_SLOTS] for cell in _cells(*row))
        texts = (one for column, _, text in cells for one in (*key_words(column.name), text))
        return {word for text in texts for word in fold(text).split() if not word.isdigit() or len(word) > 3}

    def find(self, question: str, topic: str | None = None, reference: str = "") -> Found:
        """Return the subject that is given as `topic`, or else the one that the question names.

        Where the question seems to go on with a name, a `reference` that has the subject alone settles it.
        """
        if topic:
            return Found(self._subjects.called(topic), topic)
        found = self._subjects.find(question, self._words_about)
        if found.name and not found.subject:
            told = self._subjects.find(reference, self._words_about)
            if told.subject and f" {fold(told.name)} " in f" {fold(found.name)} ":
                return told
        return found

    def why_none(self, found: Found, question: str) -> str:
        nearest = ", ".join(map(repr, self._subjects.nearest(found.name or question)))
        cause = (
            f"{self.files} has no {found.name!r}"
            if found.name
            else f"the question names none of {self.files}"
        )
        return f"no such subject: {cause}" + f"; the nearest: {nearest}" * bool(nearest)
