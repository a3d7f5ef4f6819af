"""Typed columns from a table's cells. Repeated columns, and lists in cells, give a row several values."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hmgen.sources.conventions import Locale, typed_column
from hmgen.sources.grid import Indices, where
from hmgen.sources.table import Column
from hmgen.text.tokens import fold

SAMPLED, LONGEST_ITEM = 2000, 6  # cells; words


class RawColumn(NamedTuple):
    name: str
    texts: pa.Array
    lines: Indices
    is_exact: bool = False  # The file stores its numbers as numbers.
    owners: Indices | None = None
    other_names: tuple[str, ...] = ()


def without_repeats(column: RawColumn) -> RawColumn:
    """Return the filled cells in the order of their rows, with each value of a row once."""
    assert column.owners is not None
    filled, codes = (
        where(column.texts.is_valid()),
        column.texts.drop_null().dictionary_encode().indices.to_numpy(),
    )
    pairs = column.owners[filled].astype(np.int64) * (len(codes) + 1) + codes
    kept = filled[np.sort(np.unique(pairs, return_index=True)[1])]
    kept = kept[np.argsort(column.owners[kept], kind="stable")]
    return column._replace(
        texts=column.texts.take(kept), lines=column.lines[kept], owners=column.owners[kept]
    )


def _merged(same: list[RawColumn]) -> RawColumn:
    if len(same) == 1:
        return same[0]
    return without_repeats(
        same[0]._replace(
            texts=pa.concat_arrays([one.texts for one in same]),
            lines=np.concatenate([one.lines for one in same]),
            owners=np.concatenate([np.arange(len(one.texts)) for one in same]),
        )
    )


def _is_list(cells: list[str], separator: str) -> bool:
    """Return whether cells are lists.

    Other marks than ";" must part items in any order: not "Paris, France".
    """
    lists = [[*map(fold, cell.split(separator))] for cell in cells if separator in cell]
    if not lists or any(
        item.count(" ") >= LONGEST_ITEM or "&" in item.split()[-2:-1] for some in lists for item in some
    ):
        return False
    if any(item.count("(") != item.count(")") for items in lists for item in items):
        return False
    if separator == ", " and 2 * sum(items[0][:1].isdigit() for items in lists) > len(lists):  # scores, dates
        return False
    firsts = {items[0] for items in lists}
    later = {item for items in lists for item in items[1:] if item != items[0]}
    alone = {fold(cell) for cell in cells if separator not in cell}
    moving = later & (firsts | alone) if separator == "|" else later & firsts
    return separator == ";" or len(moving) >= max(1 + (separator == ", "), min(len(firsts), len(later)) / 5)


def _with_lists_split(raw: RawColumn) -> RawColumn | None:
    cells = pc.unique(raw.texts[:SAMPLED]).drop_null().to_pylist()
    if not (separator := next((mark for mark in (";", "|", ", ") if _is_list(cells, mark)), None)):
        return None
    lists = pc.split_pattern(raw.texts, separator)
    items, cell_of = pc.utf8_trim_whitespace(lists.flatten()), pc.list_parent_indices(lists).to_numpy()
    kept = where(pc.not_equal(items, ""))
    owners = cell_of if raw.owners is None else raw.owners[cell_of]
    return without_repeats(
        raw._replace(texts=items.take(kept), lines=raw.lines[cell_of][kept], owners=owners[kept])
    )


def typed_columns(
    raw: Sequence[RawColumn], has_semicolons: bool = False, splits: bool = True
) -> list[Column]:
    """Return a column for each name. With `splits`, a cell may hold a list."""

    def typed(one: RawColumn, locale: Locale) -> Column:
        column = typed_column(one.name, one.texts, one.lines, "exact" if one.is_exact else locale)
        if splits and column.kind == "text" and (split := _with_lists_split(one)):
            column, one = typed_column(one.name, split.texts, split.lines, locale), split
        column.owners, column.other_names = one.owners, one.other_names
        return column

    by_name = defaultdict[str, list[RawColumn]](list)
    for one in raw:
        by_name[one.name.casefold()].append(one)
    merged = [*map(_merged, by_name.values())]
    columns = [typed(one, "unknown" if has_semicolons else "english") for one in merged]
    if not has_semicolons and any(column.notation.has_decimal_comma for column in columns):
        return [typed(one, "unknown") for one in merged]
    return columns
