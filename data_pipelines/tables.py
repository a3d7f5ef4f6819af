"""CSV and TSV files, as spreadsheets and people save them."""

import csv
import io
import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hmgen.errors import InputError
from hmgen.records import MAX_TEXT_CHARACTERS
from hmgen.text import clean

Columns = Mapping[str, Sequence[str]]  # each column's name, and its other names
DELIMITERS = "\t,;"
HEADER_WITHIN = 10  # rows; those above it are titles


def _rows(path: Path, text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            if any(cells := [clean(cell) for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{path}:{line}: not valid CSV ({error}); put a cell that has a " in quotes, and double that "'
        ) from None


def _layout(
    path: Path, text: str, columns: Columns, required: Sequence[str], bare: bool
) -> tuple[str, int, list[str]]:
    """The delimiter, the header's line, and the name of each column."""
    names = {other: name for name, others in columns.items() for other in (name, *others)}
    starts = {mark: [*itertools.islice(_rows(path, text, mark, False), HEADER_WITHIN)] for mark in DELIMITERS}
    for mark, rows in starts.items():
        for line, row in rows:
            header = [names.get(cell.lower().replace(" ", "_"), "") for cell in row]
            if set(required) <= set(header):
                if twice := [name for name in columns if header.count(name) > 1]:
                    raise InputError(f"{path}:{line}: two columns stand for {twice[0]}; rename one")
                return mark, line, header
    for mark, rows in starts.items():
        if bare and rows and len(rows[0][1]) == len(required):
            return mark, 0, list(required)
    raise InputError(f"{path}: expected a header with the columns {', '.join(required)}")


def read_table(
    path: Path, columns: Columns, required: Sequence[str], bare: bool = False
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells. With `bare`, a file of just the required columns needs no header."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    delimiter, header_line, header = _layout(path, text, columns, required, bare)
    for line, row in _rows(path, text, delimiter, True):
        if line <= header_line:
            continue
        if any(row[len(header) :]) or any(name in required for name in header[len(row) :]):
            raise InputError(
                f"{path}:{line}: expected {len(header)} cells, and found {len(row)}; "
                f"a cell with {delimiter!r} in it needs quotes"
            )
        if max(map(len, row)) > MAX_TEXT_CHARACTERS:
            raise InputError(f"{path}:{line}: a cell is over the limit of {MAX_TEXT_CHARACTERS:,} characters")
        yield line, dict.fromkeys(columns, "") | dict(zip(header, row, strict=False))
