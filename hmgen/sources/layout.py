"""Where a sheet's tables are, and which rows are each one's header."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
import regex
from jaxtyping import Bool

from hmgen.sources.conventions import kind_of
from hmgen.sources.grid import Cells, Grid, Indices, where
from hmgen.sources.table import NAME_WORDS
from hmgen.text.tokens import key_words

TOP, MOST_HEADER_ROWS, MOST_TABLES = 40, 4, 1000  # rows in which the header is looked for; a sheet's
_YEAR = regex.compile(r"(?:19|20)[0-9]{2}")
_YEAR_WITH_WORDS = regex.compile(rf"{_YEAR.pattern} ?(\p{{L}}.*)")
_RULE = regex.compile(r"[-:=+]{3,}|```\w*")


class Block(NamedTuple):
    """One table's part of a grid. Its rows are not blank."""

    columns: list[int]
    titles: Indices
    header: Indices  # empty if there is none
    body: Indices
    counts: Indices  # by row of the grid: its filled cells, where a banner across the table has one


def is_marked(cells: Cells) -> bool:
    """Return whether a row starts as only a header does: with `name`, `id` or `product_id`."""
    words = [word.lower() for word in key_words(cells[0] or "")]
    return words[-1:] in (["id"], ["name"]) or (len(words) == 1 and words[0] in NAME_WORDS)


def _typed_columns(rows: Sequence[Cells]) -> dict[int, bool]:
    """Return the columns that mostly hold numbers or dates, each with whether those could be headings."""
    found = {}
    for place, cells in enumerate(zip(*rows, strict=True)):
        held = [cell for cell in cells if cell and kind_of(cell)]
        if 3 * sum(kind_of(cell) != "text" for cell in held) >= 2 * len(held) > 0:
            found[place] = 2 * sum(map(_is_period, held)) > len(held)
    return found


def _is_period(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell)) or kind_of(cell) == "date"


def _is_label(cell: str, column: Iterable[str | None]) -> bool:
    """Return whether a cell is text. "2017 actual" is, unless the cells below it have such a unit too."""
    found = _YEAR_WITH_WORDS.fullmatch(cell)
    is_dated = found and kind_of(cell) == "number" and not any(found[1] in (one or "") for one in column)
    return kind_of(cell) == "text" or bool(is_dated)


def _headings(cells: Cells, below: Sequence[Cells]) -> list[bool]:
    """For each filled cell above a column of numbers or dates, return whether it is unlike them."""
    found = [
        (cell, _is_label(cell, (row[place] for row in below)), holds_periods)
        for place, holds_periods in _typed_columns(below).items()
        if (cell := cells[place]) and kind_of(cell)
    ]
    # One year among numbers is a number, and a series of them is a header.
    is_series = sum(_is_period(cell) for cell, *_ in found) != 1 or any(is_label for _, is_label, _ in found)
    return [
        is_label or (is_series and _is_period(cell) and not holds_periods)
        for cell, is_label, holds_periods in found
    ]


def _is_header(cells: Cells, below: Sequence[Cells]) -> bool:
    if headings := _headings(cells, below):
        is_counting = [cell for cell in cells if cell and cell.isdecimal()][:3] in (
            ["1", "2", "3"],
            ["0", "1", "2"],
        )
        return any(headings) or is_marked(cells) or is_counting
    others = [row for row in below if row != cells]
    recurring = sum(
        bool(cell) and any(row[place] == cell for row in others) for place, cell in enumerate(cells)
    )
    return not recurring or (
        is_marked(cells) and recurring == 1 and all(r[1:2] != cells[1:2] for r in others)
    )


def _extent(cells: Cells) -> int:
    return max((place for place, cell in enumerate(cells, start=1) if cell), default=0)


def _is_upper_header(cells: Cells, lower: Cells) -> bool:
    """Return whether a row names groups of the columns in the header below it, and is no title."""
    filled = [place for place, cell in enumerate(cells) if cell]
    is_title = len({*filter(None, cells)}) == 1 and filled[0] == 0
    return not is_title and (filled != [0, 1] or not lower[0])


def _goes_on(upper: Cells, cells: Cells, below: Sequence[Cells]) -> bool:
    """Return whether a row under a header is more of it: the parts of its groups, or its units."""
    headings = _headings(cells, below)
    is_open = (
        not cells[0] or cells[0] == upper[0] or any(a == b or not b for a, b in itertools.pairwise(upper))
    )
    is_merged_down = (
        bool(cells[0]) and cells[0] == upper[0] and cells != upper and len(set(upper)) < len(upper)
    )
    return (bool(headings) and all(headings) and is_open and cells != upper) or (
        is_merged_down and all(headings)
    )


def _with_header(grid: Grid, columns: list[int], rows: Indices, counts: Indices) -> Block:
    top, widest = grid.rows(rows[:TOP], columns), counts[rows[:TOP]].max()
    first = 0
    while first + 1 < len(top) and (count := counts[rows[first]]) < widest:
        is_short = _extent(top[first]) < np.median([*map(_extent, top[first + 1 :])])
        following = next((n for n in range(first + 1, len(top)) if counts[rows[n]] == widest), first + 1)
        is_apart = rows[following] - rows[first] > following - first
        is_outdone = all(_headings(top[following], top[following + 1 :]) or [is_marked(top[following])])
        if 2 * count > widest and not (is_short and (is_apart or is_outdone)):
            break
        first += 1
    if not _is_header(top[first], top[first + 1 :]):
        # What fills few cells above the first record is its header, unless it fills only one.
        sparse = [n for n in range(first) if counts[rows[n]] > 1 or not top[n][0]]
        if not (sparse and _is_header(top[sparse[-1]], top[first:])):
            return Block(columns, rows[:first], rows[:0], rows[first:], counts)
        first = sparse[-1]
    end = first + 1
    while (
        end - first < MOST_HEADER_ROWS and top[end + 1 :] and _goes_on(top[end - 1], top[end], top[end + 1 :])
    ):
        end += 1
    while first and rows[first - 1] + 1 == rows[first] and _is_upper_header(top[first - 1], top[first]):
        first -= 1
    return Block(columns, rows[:first], rows[first:end], rows[end:], counts)


def header_names(rows: Sequence[Cells]) -> list[list[str]]:
    """Return each column's headings from the top down. A group's name holds up to the next one."""
    names: list[list[str]] = [[] for _ in rows[0]]
    for level, cells in enumerate(rows):
        is_group = any(row[n] and not cell for row in rows[level + 1 :] for n, cell in enumerate(cells))
        group = None
        for place, cell in enumerate(cells):
            has_parts = any(row[place] for row in rows[level + 1 :])
            group = (cell or group) if has_parts and is_group else None
            if (heading := cell or group) and heading not in names[place]:
                names[place].append(heading)
    return names


def _side_by_side(grid: Grid, filled: Bool[np.ndarray, "rows columns"]) -> list[list[int]]:
    """Return each table's columns. An empty column parts two tables, unless their rows go together."""
    is_used = np.asarray(filled.any(axis=0))
    runs = [list(run) for used, run in itertools.groupby(range(len(is_used)), is_used.__getitem__) if used]
    groups = runs[:1]
    for run in runs[1:]:
        left, right = (np.flatnonzero(filled[:, some].sum(axis=1) > 1) for some in (groups[-1], run))
        if len(left) > 1 < len(right):
            [upper_left], [upper_right, *below] = grid.rows(left[:1], groups[-1]), grid.rows(right[:TOP], run)
            has_names = 0 not in _typed_columns(below) or is_marked(upper_right)
            if has_names and (
                left[0] != right[0] or left[-1] != right[-1] or upper_left[0] == upper_right[0]
            ):
                groups.append(run)
                continue
        groups[-1] = groups[-1] + run
    return groups


def _starts_table(above: Sequence[Cells], rows: Sequence[Cells]) -> bool:
    """Return whether rows after a blank one have a header of their own."""
    start = next((n for n, cells in enumerate(rows) if len({*filter(None, cells)}) > 1), len(rows))
    if len(rows) < start + 2 or rows[start] in above:
        return False
    cells, below = rows[start], rows[start + 1 :]
    if headings := _headings(cells, below) + _headings(cells, above[1:]):
        return all(headings) or (any(headings) and "number" not in map(kind_of, cells))
    return _is_header(cells, below) and (is_marked(cells) or _extent(cells) > max(map(_extent, above)))


def _stacked(grid: Grid, columns: list[int], rows: Indices, counts: Indices) -> list[Indices]:
    """Return each table's rows."""
    edges = np.r_[0, np.flatnonzero(np.diff(rows) > 1) + 1, len(rows)]
    starts = [0]
    for start, end in np.c_[edges[1:-1], edges[2:]][np.diff(edges)[1:] > 1][:MOST_TABLES].tolist():
        earlier = rows[starts[-1] : start][:TOP]
        above, own = (
            grid.rows(earlier[counts[earlier] > 1], columns),
            grid.rows(rows[start:end][:TOP], columns),
        )
        # Such as "Exported, 2024-01-05" above the table.
        is_preamble = len(above) < 2 or (
            not starts[1:]
            and len(above) < 6
            and max(map(_extent, above)) <= 2 < max(map(_extent, own))
            and not (_headings(above[0], above[1:]) and len(above) > 2)
        )
        if not is_preamble and _starts_table(above, own):
            is_title = start - 1 in edges and counts[rows[start - 1]] == 1
            starts.append(start - is_title)
    return np.split(rows, starts[1:])


def _counts(grid: Grid, columns: list[int], filled: Bool[np.ndarray, "rows columns"]) -> Indices:
    counts = filled[:, columns].sum(axis=1)
    if len(columns) > 1:
        alike = where(pc.equal(*(grid.columns[place] for place in columns[:2])))[: MOST_TABLES * 10]
        for row, cells in zip(alike, grid.rows(alike, columns), strict=True):
            is_wide = counts[row] > 2 or not counts[:row].any()
            if is_wide and len(Counter(filter(None, cells))) == 1 and kind_of(cells[0]) == "text":
                counts[row] = 1
    return counts


def blocks_of(grid: Grid) -> Iterator[Block]:
    filled = grid.filled()
    if grid.header is not None:
        none, counts = np.arange(0), filled.sum(axis=1)
        yield Block([*range(len(grid.header))], none, none, np.arange(len(grid.lines)), counts)
        return
    ends = sorted({*range(len(grid.lines))[:TOP], *range(len(grid.lines))[-2:]})
    for row, cells in zip(ends, grid.rows(ends), strict=False):
        filled[row] &= not all(_RULE.fullmatch(cell) for cell in cells if cell)
    for columns in _side_by_side(grid, filled):
        counts = _counts(grid, columns, filled)
        for rows in _stacked(grid, columns, np.flatnonzero(counts), counts):
            used = [place for place in columns if filled[rows, place].any()]
            yield _with_header(grid, used, rows, counts)
