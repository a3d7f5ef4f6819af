"""Text with commas, semicolons, tabs or pipes between its cells."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from hmgen.errors import InputError
from hmgen.sources.grid import Grid, Indices, check_size, columns_of

SEPARATORS = "\t;|,"
NO_SEPARATOR = "\x1f"  # for a file of one column
SAMPLE_CHARACTERS = 1 << 18
_Split = tuple[list[pa.Array], Indices, Indices | None]  # the columns, and each row's line and width


def _reader(text: str, separator: str, quoting: int = csv.QUOTE_MINIMAL, strict: bool = True) -> "csv.Reader":  # type: ignore[name-defined]
    lines = io.TextIOWrapper(
        io.BytesIO(text.encode()), "utf-8", newline=""
    )  # StringIO is four times as large.
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)  # type: ignore[arg-type]


def _separator(sample: str) -> str:
    """Return the separator that gives most rows one width. Sniffers are misled by titles and by "29,50"."""

    def merit(separator: str) -> tuple[int, float, int]:
        widths = Counter[int]()
        with suppress(csv.Error):
            widths.update(len(row) for row in _reader(sample, separator, strict=False) if row)
        count, width = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
        return count, -sample.count(f"{separator} ") / sample.count(separator), width  # Prose has ", ".

    return max((mark for mark in SEPARATORS if mark in sample), key=merit, default=NO_SEPARATOR)


def is_table(text: str) -> bool:
    """Return whether most lines have the same number of cells, and are not sentences with commas."""
    sample = text[:SAMPLE_CHARACTERS]
    separator, lines = _separator(sample), [line for line in sample.splitlines() if line.strip()]
    widths = Counter(len(next(_reader(line, separator, strict=False))) for line in lines)
    width, count = max(widths.items(), key=lambda pair: pair[1], default=(0, 0))
    is_prose = 2 * sample.count(f"{separator} ") > sample.count(separator) and re.search(
        r"[a-z]{2}[.!?]\s*$", sample, re.M
    )
    return width > 1 and 2 * count > len(lines) and not (is_prose and separator in ",;")


def _split_regular(file: str, text: str, separator: str) -> _Split | None:
    """Split with Arrow, which is five times as fast, if each line is a row of one width with sound quotes."""
    content, mark = text.encode(), re.escape(separator)
    odd_quote = rf'(?m)(^|{mark})( +"|"[^"\n]*"[^"\r\n{mark}])'
    if '"' in text and pc.match_substring_regex(pa.scalar(content), odd_quote).as_py():
        return None
    count = content.count(b"\n") + (not content.endswith(b"\n"))
    try:
        names = [*map(str, range(len(next(_reader(text[:SAMPLE_CHARACTERS], separator), []))))]
        check_size(file, count, len(names))
        next(
            _reader(text[text.rfind("\n", 0, -1) + 1 :], separator), None
        )  # Arrow lets a last quote stay open.
        table = arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(column_names=names),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except (pa.ArrowInvalid, csv.Error):
        return None
    if not names or len(table) != count:
        return None
    return [column.combine_chunks() for column in table.columns], np.arange(1, count + 1), None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Return whether each line of a row that spans several has as many cells as the row."""
    lines = separator.join(cells).splitlines()
    return all(len(re.split(f"{re.escape(separator)}(?! )", line)) == len(cells) > 1 for line in lines)


def _split_any(file: str, text: str, separator: str, quoting: int) -> _Split:
    reader, lines, widths = _reader(text, separator, quoting), array("q", [1]), array("q")

    def rows() -> Iterator[list[str]]:
        for cells in reader:
            if reader.line_num > lines[-1] and _swallows_rows(cells, separator):
                raise csv.Error(f"a quote takes in line {lines[-1] + 1}, which could as well be a row")
            lines.append(reader.line_num + 1)
            widths.append(len(cells))
            yield cells

    try:
        return columns_of(file, rows()), np.array(lines)[:-1], np.array(widths)
    except csv.Error as error:
        if separator in "\t|" and quoting != csv.QUOTE_NONE:  # Programs that write these seldom quote.
            return _split_any(file, text, separator, csv.QUOTE_NONE)
        raise InputError(
            f"{file}:{lines[-1]}: not valid CSV ({error}); "
            'put a cell that has a " in quotes, and double that "'
        ) from None


def read_delimited(file: str, name: str, text: str) -> Grid:
    if declared := re.match(f"sep=([{SEPARATORS}])(?=[\r\n])", text):  # as written for Excel
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[:SAMPLE_CHARACTERS])
    split = _split_regular(file, text, separator) or _split_any(file, text, separator, csv.QUOTE_MINIMAL)
    return Grid(file, name, split[0], split[1], widths=split[2], has_semicolons=separator == ";")
