"""A file as rows of cells, before it is known what the columns mean."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hmgen.errors import InputError
from hmgen.paths import read_text, suffix_of
from hmgen.records.record import MAX_TEXT_CHARACTERS
from hmgen.text.tokens import clean

SEPARATORS = "\t,;|"
WORKBOOKS = (".xlsx", ".xlsm")
TABLES = (".csv", ".tsv", ".tab", ".psv", ".nt", *WORKBOOKS)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def end(self) -> int:
        """The number of cells up to the last that is filled."""
        return max((place for place, cell in enumerate(self.cells, start=1) if cell), default=0)


class Sheet(NamedTuple):
    """A sheet of a workbook, or a text file as one separator would split it. It has no blank row."""

    name: str
    rows: list[Row]
    separator: str = ""
    fault: str = ""  # why the rows stop short
    doubt: str = ""
    spaced: float = 0  # the share of its separators that a space follows
    spans_lines: bool = False  # A quoted cell does.

    def check(self, row: Row, least: int, most: int) -> None:
        if row.end > most or len(row.cells) < least:
            quotes = (
                f"a cell with {self.separator!r} in it needs quotes" if self.separator else "name them all"
            )
            hint = quotes if row.end > most else "keep the separator of an empty cell"
            raise InputError(
                f"{self.name}:{row.line}: expected {most} cells, and found {len(row.cells)}; {hint}"
            )
        if max(map(len, row.cells)) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"{self.name}:{row.line}: a cell is over the limit of {MAX_TEXT_CHARACTERS:,} characters"
            )


def _tidied(rows: Iterable[Row]) -> list[Row]:
    """Without blank rows and rules of dashes, and without the blank columns to the left of the table."""
    kept = [row for row in rows if any(cell.strip("-:") or len(cell) in (1, 2) for cell in row.cells)]
    margin = 0
    while kept and all(not row.cells[margin] for row in kept):
        margin += 1
    return [Row(line, cells[margin:]) for line, cells in kept] if margin else kept


def _split(name: str, text: str, separator: str, quoting: int) -> Sheet:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows, line, fault = [], 1, ""
    try:
        for cells in reader:
            rows.append(Row(line, [sys.intern(clean(cell)) for cell in cells]))  # Most cells recur.
            line = reader.line_num + 1
    except csv.Error as error:
        fault = (
            f'{name}:{line}: not valid CSV ({error}); put a cell that has a " in quotes, and double that "'
        )
    spaced = text.count(f"{separator} ") / max(text.count(separator), 1)
    return Sheet(name, _tidied(rows), separator, fault, spaced=spaced, spans_lines=line > len(rows) + 1)


def _delimited(name: str, text: str, separator: str) -> Sheet:
    """Programs that write tabs or pipes seldom quote, so there a quote may be a plain character."""
    quoted = _split(name, text, separator, csv.QUOTE_MINIMAL)
    if not (quoted.fault or quoted.spans_lines):
        return quoted
    plain = _split(name, text, separator, csv.QUOTE_NONE)
    starts = {row.line for row in quoted.rows}
    swallowed = [row for row in plain.rows if row.line not in starts]
    width = max((len(row.cells) for row in quoted.rows), default=0)
    swallows_rows = bool(swallowed) and not quoted.fault and all(len(row.cells) == width for row in swallowed)
    if separator in "\t|" and (quoted.fault or swallows_rows):
        return plain
    if quoted.fault and len(quoted.rows) < 2:  # It may be the wrong separator, or a fault in the first row.
        return plain._replace(fault=quoted.fault)
    if swallows_rows:
        return quoted._replace(
            doubt=f"{name}:{swallowed[0].line}: this line is read as part of a quoted cell"
        )
    return quoted


def read_sheets(path: Path) -> Iterator[Sheet]:
    if suffix_of(path) in WORKBOOKS:
        from hmgen.data_pipelines.tables.workbooks import read_workbook  # openpyxl is slow to import.

        for name, rows in read_workbook(path):
            yield Sheet(name, _tidied(Row(line, cells) for line, cells in enumerate(rows, start=1)))
    else:
        text = read_text(path)
        marks = [mark for mark in SEPARATORS if mark in text] or [","]
        if declared := re.match(f"sep=([{SEPARATORS}])(?=[\r\n])", text):  # as written for Excel
            marks, text = [declared[1]], text[declared.end() :]
        yield from (_delimited(str(path), text, mark) for mark in marks)
