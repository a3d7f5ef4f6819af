"""The rows of a table's body that are no records: repeated headers, sections, footers and totals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from jaxtyping import Float

from hmgen.sources.conventions import kind_of
from hmgen.sources.grid import Cells, Grid, Indices, as_mask, taken, where
from hmgen.sources.layout import TOP, Block
from hmgen.sources.table import Column

_NOTE = regex.compile(r"[*†#(\[©].*|.*:.*|(?:\S+ ){4,}.*")
_SUMMARY = "totals?|sub-? ?totals?|sum|average|mean|overall"
_ANY_SUMMARY = rf"(?i)^({_SUMMARY}|grand total|all)\b|\b({_SUMMARY})\W*$"
_SURE_SUMMARY = regex.compile(r"(?i)(?:grand total|sub-? ?totals?|totals|total ?:)\W*")
_BARE_SUMMARY = regex.compile(rf"(?i)(?:{_SUMMARY})\W*")
LABEL_WITHIN = 3  # columns


class Body(NamedTuple):
    """Rows of the grid, by their roles."""

    records: Indices  # with the totals, which only typed columns show
    sections: Indices
    headers: Indices
    footers: Indices


def _is_footer(grid: Grid, block: Block, row: int, cells: Cells, above: Sequence[Cells]) -> bool:
    if block.counts[row] == 1 < len(cells):
        text, is_apart = next(filter(None, cells)), not block.counts[row - 1]
        is_short_line = grid.widths is not None and grid.widths[row] == 1
        is_unlike_names = not any(one[0] and _NOTE.fullmatch(one[0]) for one in above if any(one[1:]))
        return is_apart or is_short_line or (is_unlike_names and bool(_NOTE.fullmatch(text)))
    if block.counts[row] > 2 or not cells[0] or not above:
        return False
    is_stamp = any(
        kind_of(cell) == "date" and all(kind_of(one[place]) != "date" for one in above)
        for place, cell in enumerate(cells)
        if place
    )
    return is_stamp or (cells[0].endswith(":") and len(cells) > 2 and kind_of(cells[1]) != "number")


def body_of(grid: Grid, block: Block) -> Body:
    rows, first = block.body, grid.columns[block.columns[0]]
    is_header = np.zeros(len(rows), bool)
    for cells in grid.rows(block.header, block.columns):
        is_same = np.ones(len(rows), bool)
        for place, cell in zip(block.columns, cells, strict=True):
            if cell and is_same.any():
                is_same &= as_mask(pc.equal(taken(grid.columns[place], rows), cell))
        is_header |= is_same
    headers, rows = rows[is_header], rows[~is_header]
    if grid.header is not None:
        return Body(rows, rows[:0], headers, rows[:0])
    last, end = grid.rows(rows[-TOP:], block.columns), len(rows)
    for back in range(len(last) - 1, 0, -1):
        place = len(rows) - len(last) + back
        if _is_footer(grid, block, rows[place], last[back], last[:back]):
            end = place
        elif block.counts[rows[place]] > 1:
            break
    footers, rows = rows[end:], rows[:end]
    is_lone = (block.counts[rows] == 1) & as_mask(taken(first, rows).is_valid()) & (len(block.columns) > 1)
    # A record that lacks all its facts looks the same, so sections must start the table and hold its rows.
    has_sections = is_lone[:1].any() and not is_lone[-1] and 1 < is_lone.sum() <= len(rows) / 2
    is_banner = is_lone & as_mask(taken(grid.columns[block.columns[-1]], rows).is_valid())
    is_section = is_lone if has_sections else is_banner
    return Body(rows[~is_section], rows[is_section], headers, footers)


class _Sums:
    """Whether a row's numbers are the sums or the means of other rows'."""

    def __init__(self, columns: Sequence[Column], size: int) -> None:
        numeric = [one for one in columns if one.kind == "number" and one.owners is None]
        self.numbers = [
            one.values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False) for one in numeric
        ]
        self._steps = [0.5 * 10.0 ** -(one.notation.decimals or 0) for one in numeric]
        self.is_record = np.ones(size, bool)

    def _parts(self, row: int, rows: slice) -> Iterator[tuple[float, Float[np.ndarray, " _"], float]]:
        for numbers, step in zip(self.numbers, self._steps, strict=True):
            if numbers[row] == numbers[row] != 0:
                parts = numbers[rows][self.is_record[rows]]
                yield numbers[row], parts[~np.isnan(parts)], step

    def matches(self, row: int, rows: slice, least: int, or_mean: bool = False) -> list[bool]:
        """Return the answer for each column in which the row has a number. The parts may be rounded."""
        return [
            len(parts) >= least
            and (
                abs(parts.sum() - own) <= min(step * len(parts), abs(own) / 100)
                or (or_mean and abs(parts.mean() - own) <= min(0.5, abs(own) / 100))
            )
            for own, parts, step in self._parts(row, rows)
        ]

    def exceeds(self, row: int, share: float) -> bool:
        """Return whether a number of the row is at least the others' largest, and `share` of their sum."""
        return any(
            len(parts) and own >= max(parts.max(), share * parts.sum())
            for own, parts, _ in self._parts(row, slice(None))
        )


def totals_of(
    columns: Sequence[Column], size: int, starts: Indices, is_sheet: bool
) -> tuple[list[int], list[int]]:
    """Return the rows that are totals, and those that may be. `starts` has each section's first row.

    The label alone does not tell, since a company may be called Total.
    """
    labels: dict[int, str] = {}
    single = [column for column in columns if column.owners is None]
    for column in [one for one in single if one.kind == "text" or one.is_by_text][:LABEL_WITHIN][::-1]:
        rows = where(pc.match_substring_regex(column.texts, _ANY_SUMMARY))
        labels |= (
            zip(rows.tolist(), column.texts.take(rows).to_pylist(), strict=True)
            if 2 * len(rows) <= size + 1
            else ()
        )
    sums, totals, doubtful = _Sums(columns, size), list[int](), list[int]()
    if not sums.numbers:
        return totals, doubtful
    sums.is_record[[*labels]] = False
    for row, label in sorted(labels.items()):
        start = max([0, *(last + 1 for last in totals[-1:]), *starts[starts <= row][-1:]])
        spans = [slice(start, row)]
        is_at_an_end = row < 1 or row >= size - 3
        spans += [slice(None)] * is_at_an_end
        is_bare, is_mean = (
            bool(_BARE_SUMMARY.fullmatch(label)),
            bool(regex.search("(?i)average|mean|all", label)),
        )
        found = [sums.matches(row, span, 1 if is_bare or start else 2, is_mean) for span in spans]
        texts = [one.values[row].as_py() for one in single if one.kind == "text"]
        is_alone = {*texts} <= {label, None}
        is_summed = any(any(some) if is_bare and is_alone else 2 * sum(some) > len(some) for some in found)
        if _SURE_SUMMARY.fullmatch(label) or is_summed or (is_bare and is_alone and sums.exceeds(row, 1)):
            totals.append(row)
        else:
            is_last = all(later in labels for later in range(row, min(size, row + 4))) or row + 1 in starts
            is_placed = row == 0 or is_last or len(texts) > 1  # Among records, it is one.
            is_suspect = (
                is_sheet
                and is_bare
                and is_alone
                and is_placed
                and (is_mean or sums.exceeds(row, 0) or len(texts) > 1)
            )
            doubtful += [row] * is_suspect
            sums.is_record[row] = True
    if is_sheet and size - 1 not in totals + doubtful and size > 2:  # in another language, or with no label
        found_last, is_unnamed = (
            sums.matches(size - 1, slice(size - 1), 2),
            not single[0].texts[size - 1].is_valid,
        )
        if (is_unnamed and any(found_last)) or (sum(found_last) > 1 and all(found_last) and size > 3):
            totals.append(size - 1)
        elif found_last and all(found_last) and size > 4:
            doubtful.append(size - 1)
    return totals, doubtful
