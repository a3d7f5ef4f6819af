"""A table of facts: a row for each fact, or a row for each subject and a column for each key."""

import logging
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from hmgen.data_pipelines.tables.columns import HEADER_WITHIN, accept, find_header, plain_name
from hmgen.data_pipelines.tables.ntriples import read_ntriples
from hmgen.data_pipelines.tables.sheets import Row, Sheet, read_sheets
from hmgen.errors import InputError
from hmgen.paths import suffix_of

Fact = tuple[str, str, str]  # subject, key, value
_COLUMNS = {"subject": ["entity"], "key": ["predicate", "relation", "property"], "value": ["object"]}
_KEY_TITLES = {"key", *_COLUMNS["key"], "attribute", "field", "p"}
_VALUE_TITLES = {"value", *_COLUMNS["value"], "tail", "o"}
_NAME_TITLES = ("name", "subject", "entity", "title", "topic", "label", "item")
_ID_TITLES = ("id", "identifier", "#", "")
_EXPECTED = "expected the columns subject, key, value; or a header of keys, and a row for each subject"
log = logging.getLogger(__name__)


class _Certainty(IntEnum):
    GUESSED_HEADER = 0
    BARE_TRIPLES = 1
    MARKED_HEADER = 2
    NAMED_TRIPLES = 3


class _Layout(NamedTuple):
    sheet: Sheet
    certainty: _Certainty
    first: int  # the place of the first row of facts
    triple: tuple[int, ...] = ()  # the columns of subject, key and value, unless it is wide
    doubt: str = ""

    def merit(self) -> tuple[bool, bool, int, int, float]:
        """A separator should fit every row, and prose has a space after its commas."""
        rows = self.sheet.rows[max(self.first - 1, 0) :]
        misfits = sum(row.end > len(rows[0].cells) or len(row.cells) < rows[0].end for row in rows)
        is_sure = self.certainty >= _Certainty.MARKED_HEADER
        return is_sure, not self.sheet.fault, -misfits, self.certainty, -self.sheet.spaced


def _is_marked(row: Row) -> bool:
    """Whether a row starts like a header: `name`, `id`, `product_id`, or a blank and then `name`."""
    first, titles = plain_name(row.cells[0]), {*map(plain_name, row.cells)}
    is_title = first in _NAME_TITLES + _ID_TITLES[:-1] or first.endswith(("_id", "_name"))
    return is_title or ("name" in titles and not first)


def _recurs(sheet: Sheet, place: int, column: int) -> bool:
    cell = sheet.rows[place].cells[column]
    return bool(cell) and any(
        row.cells[column : column + 1] == [cell] and row.cells != sheet.rows[place].cells
        for row in sheet.rows[place + 1 :]
    )


def _three_columns(sheet: Sheet, place: int) -> _Layout:
    row, below = sheet.rows[place], sheet.rows[place + 1 :]
    _, key, value = map(plain_name, row.cells[:3])
    is_marked, where = _is_marked(row), f"{sheet.name}:{row.line}"
    if key in _KEY_TITLES and (is_marked or value in _VALUE_TITLES):
        return _Layout(sheet, _Certainty.NAMED_TRIPLES, place + 1, (0, 1, 2))
    subjects_repeat = len({one.cells[0] for one in below}) < len(below)
    is_fact = _recurs(sheet, place, 0) or _recurs(sheet, place, 1)
    if is_marked and not is_fact and not (value in _VALUE_TITLES and subjects_repeat):
        return _Layout(sheet, _Certainty.MARKED_HEADER, place + 1)
    doubt = (
        f"{where}: read as subject, key, value, though this row could be a header of keys; "
        "if it is, call its first cell name"
    )
    if is_marked:
        doubt = f"{where}: read as subject, key, value, and not as a header of keys; put that header above it"
    is_doubtful = bool(below) and (is_marked or not is_fact)
    return _Layout(sheet, _Certainty.BARE_TRIPLES, 0, (0, 1, 2), doubt * is_doubtful)


def _layout(sheet: Sheet) -> _Layout | None:
    if found := find_header(sheet, _COLUMNS, [*_COLUMNS]):
        return _Layout(sheet, _Certainty.NAMED_TRIPLES, found[0] + 1, tuple(map(found[1].index, _COLUMNS)))
    top = sheet.rows[:HEADER_WITHIN]
    if (widest := max((row.end for row in top), default=0)) < 2:
        return None
    # Titles and names of groups stand above the header, and fill fewer cells.
    filled = [sum(map(bool, row.cells[1:])) for row in top]
    place = filled.index(max(filled))
    marked = [n for n, row in enumerate(top[: place + 1]) if filled[n] and _is_marked(row)]
    if marked:
        place = marked[-1]
    elif 0 < top[0].end <= 3 <= len(top[0].cells) and (top[0].end == 3 or widest == 3):
        place = 0
    if top[place].end == 3 or (place == 0 and widest == 3 <= len(top[0].cells) and not marked):
        return _three_columns(sheet, place)
    return _Layout(sheet, _Certainty.MARKED_HEADER if marked else _Certainty.GUESSED_HEADER, place + 1)


def _subject_column(header: Row) -> int:
    """The first, unless that holds ids and another holds names. Questions use names."""
    titles = [plain_name(cell) for cell in header.cells]
    if titles[0] in _ID_TITLES or titles[0].endswith("_id"):
        named = (n for n, title in enumerate(titles) if title in _NAME_TITLES or title.endswith("_name"))
        return titles.index("name") if "name" in titles else next(named, 0)
    return titles.index("name") if "name" in titles and titles[0] not in _NAME_TITLES else 0


def _wide(layout: _Layout) -> Iterator[Fact]:
    sheet, place = layout.sheet, layout.first - 1
    header, column = sheet.rows[place], _subject_column(sheet.rows[place])
    if layout.certainty == _Certainty.GUESSED_HEADER:
        for number, cell in enumerate(header.cells):
            if _recurs(sheet, place, number):
                raise InputError(
                    f"{sheet.name}:{header.line}: no header, as {cell!r} is also below it; {_EXPECTED}"
                )
        if any(cell[:1].isdigit() for cell in header.cells):
            log.warning("%s:%d: read as a header of keys, though it has numbers", sheet.name, header.line)
    rivals = [cell for cell in header.cells[1:] if plain_name(cell) in _NAME_TITLES]
    if rivals and not column and layout.certainty == _Certainty.GUESSED_HEADER:
        doubt = "%s: the subjects are read from the column %r; if they are under %r, call that column name"
        log.warning(doubt, sheet.name, header.cells[0], rivals[0])
    elif column or layout.certainty == _Certainty.GUESSED_HEADER:
        log.info("%s: a row for each subject, whose name is under %r", sheet.name, header.cells[column])
    for row in sheet.rows[layout.first :]:
        if row.cells == header.cells:
            continue
        sheet.check(row, column + 1, len(header.cells))
        if not (subject := row.cells[column]):
            raise InputError(f"{sheet.name}:{row.line}: every row needs its subject")
        for number, (key, value) in enumerate(zip(header.cells, row.cells, strict=False)):
            if (
                value and not key and number not in (0, column)
            ):  # A first column with no name numbers the rows.
                raise InputError(
                    f"{sheet.name}:{row.line}: column {number + 1} has a value, and no key above it"
                )
            if key and value and number != column:
                yield subject, key, value


def _triples(layout: _Layout) -> Iterator[Fact]:
    sheet = layout.sheet
    header = sheet.rows[layout.first - 1].cells if layout.first else None
    for row in sheet.rows[layout.first :]:
        if row.cells != header:
            sheet.check(row, max(layout.triple) + 1, len(header or layout.triple))
            subject, key, value = (row.cells[column] for column in layout.triple)
            if not (subject and key):
                raise InputError(f"{sheet.name}:{row.line}: every row needs its subject and its key")
            yield subject, key, value


def _chosen(path: Path, sheets: list[Sheet]) -> list[_Layout]:
    layouts = [layout for sheet in sheets if (layout := _layout(sheet))]
    if not layouts:
        fault = next((sheet.fault for sheet in sheets if sheet.fault), None)
        raise InputError(
            fault or f"{path}: {_EXPECTED if any(s.rows for s in sheets) else 'it has no facts'}"
        )
    if layouts[0].sheet.separator:
        best, *others = sorted(layouts, key=_Layout.merit, reverse=True)
        if others and others[0].merit()[:-1] == best.merit()[:-1] and not best.merit()[2]:
            marks = best.sheet.separator, others[0].sheet.separator
            log.warning("%s: read as separated by %r; it is ambiguous, since %r fits too", path, *marks)
        return [best]
    layouts = [
        one for one in layouts if not find_header(one.sheet, {"question": []}, ["question"])
    ] or layouts
    chosen = [one for one in layouts if one.certainty >= _Certainty.MARKED_HEADER]
    chosen = chosen or [max(layouts, key=lambda one: sum(row.end for row in one.sheet.rows))]
    for sheet in (one.sheet for one in layouts if one not in chosen):
        log.warning("%s is not read; if it holds facts, call the first cell of its header name", sheet.name)
    return chosen


def read_facts(path: Path) -> Iterator[Fact]:
    """A fact's value may be blank, where it has a row of its own."""
    if suffix_of(path) == ".nt":
        yield from read_ntriples(path)
        return
    for layout in _chosen(path, list(read_sheets(path))):
        accept(layout.sheet)
        yield from _triples(layout) if layout.triple else _wide(layout)
        if layout.doubt:
            log.warning("%s", layout.doubt)
