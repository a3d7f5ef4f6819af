"""A table whose header names its columns."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hmgen.data_pipelines.tables.sheets import Sheet, read_sheets
from hmgen.errors import InputError
from hmgen.records.notices import Notices

Columns = Mapping[str, Sequence[str]]  # each column's name, and its other names
HEADER_WITHIN = 10  # rows; those above it are titles
log = logging.getLogger(__name__)


def plain_name(cell: str) -> str:
    return cell.lower().replace(" ", "_")


def find_header(sheet: Sheet, columns: Columns, required: Sequence[str]) -> tuple[int, list[str]] | None:
    """The header's place among the rows, and each column's name, which is blank for one not asked for."""
    names = {other: name for name, others in columns.items() for other in (name, *others)}
    for place, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        header = [names.get(plain_name(cell), "") for cell in row.cells]
        if set(required) <= set(header):
            if twice := [name for name in columns if header.count(name) > 1]:
                raise InputError(f"{sheet.name}:{row.line}: two columns stand for {twice[0]}; rename one")
            return place, header
    return None


def accept(sheet: Sheet) -> None:
    """This is how the file is read, so what is wrong with this reading now counts."""
    if sheet.fault:
        raise InputError(sheet.fault)
    if sheet.doubt:
        log.warning("%s", sheet.doubt)


def read_table(path: Path, columns: Columns, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells, from the first sheet that has the required columns."""
    headed = [
        (sheet, found) for sheet in read_sheets(path) if (found := find_header(sheet, columns, required))
    ]
    if not headed:
        raise InputError(f"{path}: expected a header with the columns {', '.join(required)}")
    sheet, (place, header) = headed[0]
    accept(sheet)
    for other, _ in headed[1:]:
        if other.name != sheet.name:
            log.warning("%s is not read: only the first sheet with these columns is", other.name)
    titles = sheet.rows[place]
    unknown = [cell for cell, name in zip(titles.cells, header, strict=True) if cell and not name]
    absent = [name for name in columns if name not in header]
    if absent:  # Otherwise another column cannot be a misspelt one.
        Notices(f"{sheet.name}:{titles.line}").unknown_fields("column", unknown, absent)
    least = max(header.index(name) for name in required) + 1
    for row in sheet.rows[place + 1 :]:
        if row.cells != titles.cells:  # Tables that were joined keep their headers.
            sheet.check(row, least, len(header))
            yield row.line, dict.fromkeys(columns, "") | dict(zip(header, row.cells, strict=False))
