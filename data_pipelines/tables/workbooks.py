"""An Excel workbook's cells, as the text that Excel shows."""

import datetime
import io
import re
import warnings
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl

from hmgen.errors import InputError
from hmgen.paths import decoded, read_bytes
from hmgen.records.record import yes_or_no
from hmgen.text.tokens import clean

_NOT_SHOWN = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|"([^"]*)"')
_PLAIN_FORMAT = re.compile(r"([^#0?]*)([#,]*0*,?0*)(?:\.(0*)#*)?([^#0?]*)")


def _number(value: float, style: str) -> str:
    """With the format's unit, zeros and commas, but never rounded as Excel would show it."""
    exact = Decimal(f"{value:.15g}" if isinstance(value, float) else value)  # Excel keeps 15 digits.
    shown = _NOT_SHOWN.sub(lambda part: "".join(filter(None, part.groups())), style.split(";")[0])
    if not (parts := _PLAIN_FORMAT.fullmatch(shown)) or "0" not in shown:
        return f"{exact:f}"
    before, whole, fraction, after = parts.groups("")
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        exact = (exact * 100).normalize()
    decimals = max(len(fraction), len(f"{exact:f}".partition(".")[2]))
    width = whole.count("0") + decimals + bool(decimals)
    return f"{'-' * (exact < 0)}{before}{abs(exact):0{width}{',' * (',' in whole)}.{decimals}f}{after}"


def _text(cell: Any) -> str:
    value = yes_or_no(cell.value)
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return clean(_number(value, cell.number_format) if isinstance(value, int | float) else str(value))


def _rows(name: str, sheet: Any, formulas: Any) -> list[list[str]]:
    rows = []
    for cells in sheet.iter_rows():
        for cell in cells:
            if cell.data_type == "e":
                raise InputError(f"{name}: the cell {cell.coordinate} holds the error {cell.value}")
            if cell.value is None and cell.data_type == "n" and formulas[cell.coordinate].data_type == "f":
                raise InputError(
                    f"{name}: the formula in {cell.coordinate} has no stored result; save it from Excel"
                )
        rows.append([*map(_text, cells)])
    for merged in sheet.merged_cells.ranges:  # A cell merged downwards holds for each of its rows.
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return rows


def read_workbook(path: Path) -> list[tuple[str, list[list[str]]]]:
    """Each visible sheet's name for messages, and its rows."""
    content = read_bytes(path)
    if not content.startswith(b"PK"):
        if not decoded(content, str(path)).strip():
            raise InputError(f"{path}: the file is empty")
        raise InputError(f"{path}: it is text, and not a workbook; end its name with .csv")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), data_only=only) for only in (True, False)
            )
    except Exception as error:  # openpyxl raises many types, depending on which part is hurt.
        raise InputError(f"{path}: cannot be read as a workbook ({error})") from None
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    names = [f"{path}[{sheet.title}]" if len(sheets) > 1 else str(path) for sheet in sheets]
    return [
        (name, _rows(name, sheet, formulas[sheet.title])) for name, sheet in zip(names, sheets, strict=True)
    ]
