"""From a grid to its typed tables."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from hmgen.errors import InputError
from hmgen.sources.asides import Body, body_of, totals_of
from hmgen.sources.columns import RawColumn, typed_columns
from hmgen.sources.conventions import kind_of
from hmgen.sources.grid import Cells, Grid, Indices, taken, where
from hmgen.sources.layout import Block, blocks_of, header_names
from hmgen.sources.numbers import amount_of
from hmgen.sources.table import Aside, Table
from hmgen.sources.triples import tables_of_triples, triple_columns

SECTION = "section"
MOST_KEYS_DOWN, MOST_ASIDES_LISTED = 100, 1000


def _check_widths(grid: Grid, block: Block) -> None:
    """Refuse a line with more cells than the header, since its later values would be under the wrong keys."""
    if grid.widths is None or not len(block.header):
        return
    width = grid.widths[block.header].max()
    for column in (grid.columns[place] for place in block.columns if place >= width):
        for row in block.body[where(taken(column, block.body).is_valid())]:
            raise InputError(
                f"{grid.place(row)}: expected {width} cells, and found {grid.widths[row]}; put a cell that "
                "holds the separator in quotes, or give the column a name"
            )


def _sort_of(cells: Cells) -> str | None:
    """Return what all of a row's values are, with their unit, or None if they differ."""
    sorts = {
        f"number {amount.unit_key}" if kind == "number" and (amount := amount_of(cell)) else kind
        for cell in cells
        if cell and (kind := kind_of(cell))
    }
    return sorts.pop() if len(sorts) == 1 else None


def _has_keys_down(header: Cells, rows: Sequence[Cells]) -> bool:
    """Return whether each row holds one sort of value, and each column several sorts."""
    keys, sorts = [cells[0] for cells in rows], [_sort_of(cells[1:]) for cells in rows]
    if len(header) < 3 or len({*keys}) < len(keys) or {*map(kind_of, [*keys, *header[1:]])} != {"text"}:
        return False
    # A record may say "withdrew" in every column.
    known = [sort for sort, cells in zip(sorts, rows, strict=True) if sort and len({*cells[1:]} - {None}) > 1]
    commonest = max(map(known.count, known), default=0)
    return sorts.count(None) <= len(rows) / 4 and len(known) - commonest >= max(1, len(known) / 5)


def _turned(grid: Grid, block: Block, header: Cells, rows: Indices) -> Table:
    raw = [
        RawColumn(
            cells[0] or "name", pa.array(cells[1:], pa.string()), np.full(len(cells) - 1, grid.lines[row])
        )
        for row, cells in zip(
            [block.header[-1], *rows], [header, *grid.rows(rows, block.columns)], strict=True
        )
    ]
    notes = [*grid.notes, "its keys run down the first column, so each other column is a record"]
    return Table(grid.name, grid.file, typed_columns(raw, grid.has_semicolons), raw[0].lines, notes=notes)


def _section_column(grid: Grid, block: Block, body: Body, taken_names: set[str]) -> RawColumn:
    places = np.searchsorted(body.sections, body.records) - 1
    rows = body.sections[places]
    name = f"row {SECTION}" if SECTION in taken_names else SECTION
    return RawColumn(
        name, grid.columns[block.columns[0]].take(pa.array(rows, mask=places < 0)), grid.lines[rows]
    )


def _asides(grid: Grid, block: Block, roles: dict[str, Indices]) -> list[Aside]:
    return sorted(
        Aside(int(grid.lines[row]), role, ", ".join(dict.fromkeys(filter(None, cells))))
        for role, rows in roles.items()
        for row, cells in zip(rows, grid.rows(rows[:MOST_ASIDES_LISTED], block.columns), strict=False)
    )


def _table(grid: Grid, block: Block) -> Table:
    body = body_of(grid, block)
    header = [grid.header] if grid.header else grid.rows(block.header, block.columns)
    names = header_names(header or [[None] * len(block.columns)])
    may_be_turned = len(block.header) == 1 and 1 < len(body.records) <= MOST_KEYS_DOWN
    if may_be_turned and _has_keys_down(header[0], grid.rows(body.records, block.columns)):
        return _turned(grid, block, header[0], body.records)
    lines = grid.lines[body.records]
    raw = [
        RawColumn(
            " ".join(headings) or f"column {number}",
            texts,
            lines,
            place in grid.exact,
            other_names=(headings[-1], headings[0]) if headings[1:] else (),
        )
        for number, (place, headings) in enumerate(zip(block.columns, names, strict=True), start=1)
        if (texts := taken(grid.columns[place], body.records)).null_count < len(texts) or headings
    ]
    if len(body.sections):
        raw.append(_section_column(grid, block, body, {one.name.lower() for one in raw}))
    columns = typed_columns(raw, grid.has_semicolons)
    starts = np.searchsorted(body.records, body.sections)
    totals, doubtful = totals_of(columns, len(lines), starts, is_sheet=grid.header is None)
    roles = {
        "title": block.titles,
        "repeated header": body.headers,
        "section": body.sections,
        "total": body.records[totals],
        "footer": body.footers,
    }
    notes = grid.notes + ["it has no header"] * (not header)
    return Table(grid.name, grid.file, columns, lines, totals, doubtful, _asides(grid, block, roles), notes)


def tables_of(grid: Grid) -> Iterator[Table]:
    for block in blocks_of(grid) if grid.columns else ():
        _check_widths(grid, block)
        if triples := triple_columns(grid, block):
            places, rows = triples
            is_header = np.isin(rows, body_of(grid, block).headers)
            yield from tables_of_triples(grid, places, rows[~is_header])
        if not triples or len(block.columns) > 3:  # A fact's other columns, such as its year, are not lost.
            yield _table(grid, block)
