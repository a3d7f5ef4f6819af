"""Sources that declare their columns: data frames, Parquet, SQLite and rows of JSON."""

import io
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from hmgen.errors import InputError
from hmgen.records.files import JsonFloat, json_values
from hmgen.records.record import yes_or_no
from hmgen.sources.grid import Grid, columns_of

PARENT = "row"  # the column by which the items of a nested list refer to their row


class ForeignKey(NamedTuple):
    table: str
    column: str
    target_table: str
    target_column: str


Declared = tuple[list[Grid], list[ForeignKey]]


def _text(value: Any) -> str | None:
    if isinstance(value, bytes):
        return f"({len(value):,} bytes)"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return None if value is None else str(yes_or_no(value))


def _leaves(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Yield each value of an object under its dotted name. A list of objects stays whole."""
    if isinstance(value, Mapping):
        for key, part in getattr(value, "pairs", value.items()):
            yield from _leaves(part, f"{name}.{key}" if name else str(key))
    elif isinstance(value, list | tuple) and not any(isinstance(item, Mapping) for item in value):
        for item in value:
            yield from _leaves(item, name)
    else:
        yield name, value


def _of_objects(file: str, name: str, objects: Iterable[tuple[int, Any]]) -> Declared:
    """Return objects as tables. A list of values repeats its column, and a list of objects is a table."""
    places: dict[tuple[str, int], int] = {}
    numeric = set[int]()
    lines, rows, nested = [], [], defaultdict[str, list[tuple[int, Any]]](list)
    for number, (line, fields) in enumerate(objects, start=1):
        if not isinstance(fields, Mapping):
            raise InputError(f"{file}:{line}: expected an object for each row")
        cells, seen = {}, Counter[str]()
        for key, value in _leaves(fields, ""):
            if isinstance(value, list | tuple):
                items = (item if isinstance(item, Mapping) else {key: item} for item in value)
                nested[key] += [(line, {f"{name} {PARENT}": number, **item}) for item in items]
            else:
                seen[key] += 1
                cells[place := places.setdefault((key, seen[key]), len(places))] = _text(value)
                if isinstance(value, float | JsonFloat):
                    numeric.add(place)
        lines.append(line)
        rows.append([*map(cells.get, range(len(places)))])
    header, columns = [key for key, _ in places], columns_of(file, rows)
    if nested and len(lines) == 1:  # It only wraps its lists, whose items an editor shows by position.
        parts = [
            _of_objects(
                file, key, ((n, dict(list(one.items())[1:])) for n, (_, one) in enumerate(some, start=1))
            )
            for key, some in nested.items()
        ]
        keys = []
    else:
        parts = [_of_objects(file, key, items) for key, items in nested.items()]
        keys = [ForeignKey(key, f"{name} {PARENT}", name, PARENT) for key in nested]
        if nested:
            header, columns = [*header, PARENT], [*columns, pa.array(map(str, range(1, len(lines) + 1)))]
    own = Grid(file, name, columns, np.array(lines, int), header, exact=frozenset(numeric))
    return [own, *(grid for grids, _ in parts for grid in grids)], keys + [
        k for _, some in parts for k in some
    ]


def read_json(file: str, name: str, text: str) -> Declared:
    values = json_values(io.BytesIO(text.encode()), file)
    return _of_objects(file, name, ((number, fields) for number, _, fields in values))


def read_frame(file: str, name: str, frame: Any) -> Declared:
    """Read a data frame of pandas or Polars, or an Arrow table."""
    try:
        table = pa.table(frame)
    except (TypeError, ValueError, pa.ArrowException) as error:
        raise InputError(
            f"{file}: expected a file, a folder, a data frame or an Arrow table ({error})"
        ) from None
    if any(pa.types.is_nested(kind) or pa.types.is_duration(kind) for kind in table.schema.types):
        return _of_objects(file, name, enumerate(table.to_pylist(), start=1))
    columns = []
    for column in table.columns:
        if pa.types.is_boolean(column.type) or "binary" in str(column.type):
            column = pa.chunked_array([[*map(_text, column.to_pylist())]], pa.string())
        texts = column.cast(pa.string()).combine_chunks()
        if pa.types.is_timestamp(column.type):
            texts = pa.compute.replace_substring_regex(texts, r"( 00:00:00)?(\.0+)?$", "")
        columns.append(texts)
    header = [name.replace("__index_level_0__", "index") for name in table.column_names]
    exact = frozenset(n for n, kind in enumerate(table.schema.types) if "string" not in str(kind))
    return [Grid(file, name, columns, np.arange(1, len(table) + 1), header, exact=exact)], []


def read_parquet(file: str, name: str, content: bytes) -> Declared:
    from pyarrow import parquet

    try:
        return read_frame(file, name, parquet.ParquetFile(pa.BufferReader(content)).read())
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file}: cannot be read as Parquet ({error})") from None


def _of_sqlite_table(file: str, database: sqlite3.Connection, name: str) -> Grid:
    cursor = database.execute('select * from "{}"'.format(name.replace('"', '""')))
    header, numeric = [column[0] for column in cursor.description], set[int]()

    def rows() -> Iterator[list[str | None]]:
        for row in cursor:
            numeric.update(place for place, value in enumerate(row) if isinstance(value, float))
            yield [*map(_text, row)]

    columns = columns_of(file, rows()) or [pa.array([], pa.string()) for _ in header]
    return Grid(file, name, columns, np.arange(1, len(columns[0]) + 1), header, exact=frozenset(numeric))


def read_sqlite(path: Path) -> Declared:
    tables = "select name from sqlite_master where type = 'table' and name not glob 'sqlite_*'"
    keys = f"""select t.name, k."from", k."table", coalesce(k."to", c.name)
        from ({tables}) t, pragma_foreign_key_list(t.name) k
        left join pragma_table_info(k."table") c on c.pk = k.seq + 1"""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            grids = [_of_sqlite_table(str(path), database, name) for (name,) in database.execute(tables)]
            return grids, [ForeignKey(*key) for key in database.execute(keys) if all(key)]
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot be read as SQLite ({error})") from None
