"""The type of a column and its convention for numbers or dates, decided from all its cells."""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hmgen.sources.dates import date_of
from hmgen.sources.grid import Indices, where, without
from hmgen.sources.numbers import Amount, DecimalMark, amount_of, clock_value, first_number
from hmgen.sources.table import Column, Doubt, Kind, Notation
from hmgen.text.values import YES, truth

# What the rest of the file says of its numbers: that they are stored as numbers, or may have decimal commas.
Locale = Literal["exact", "english", "unknown"]
SAMPLED, MOST_UNITS, MOST_DECIMALS = 200, 3, 6
_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!"
NO_VALUE = frozenset(f"NULL null N/A n/a N/a n.a. NaN nan NaT <NA> \\N - -- --- – — − ? {_ERRORS}".split())
_NO_VALUE = pa.array(sorted(NO_VALUE))
_PLAIN_NUMBER = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?$"
_MAYBE_THOUSANDS = r"^-?(0|[1-9][0-9]{0,2}(\.[0-9]{3})?)$"
_TERSE_TRUTHS = ({"y", "n"}, {"t", "f"})


def kind_of(text: str | None) -> Kind | None:
    """Return the type of one cell alone, or None if it holds no value."""
    if text is None or text in NO_VALUE:
        return None
    if not any(map(str.isdigit, text)):
        return "text"
    amount = amount_of(text)
    if date_of(text):
        return "date"
    is_number = amount and (amount.value(".") is not None or amount.value(",") is not None)
    return "number" if is_number or clock_value(text) is not None else "text"


def _all_match(texts: pa.Array, pattern: str) -> bool:
    """Return whether every text matches. A few are tried first, since most columns fail at once."""
    return all(not pc.match_substring_regex(some, pattern).false_count for some in (texts[:SAMPLED], texts))


def _number_array(numbers: Sequence[Decimal | None]) -> pa.Array:
    known = [number for number in numbers if number is not None]
    largest = max(map(abs, known), default=0)
    if largest < 2**63 and all(number == int(number) for number in known):
        return pa.array([number if number is None else int(number) for number in numbers], pa.int64())
    if 2**53 <= largest < 10**29 and all(number.as_tuple().exponent in range(-9, 1) for number in known):
        return pa.array(numbers, pa.decimal128(38, 9))
    return pa.array([number if number is None else float(number) for number in numbers], pa.float64())


def _date_array(moments: Sequence[datetime.datetime | None]) -> pa.Array:
    stamps = pa.array([moment and moment.replace(tzinfo=None) for moment in moments], pa.timestamp("us"))
    has_times = any(moment and moment.time() != datetime.time() for moment in moments)
    return stamps if has_times else stamps.cast(pa.date32())


def _decimals(values: pa.Array) -> int | None:
    if not pa.types.is_floating(values.type):
        return 0 if pa.types.is_integer(values.type) else None
    numbers = values.drop_null().to_numpy()
    with np.errstate(over="ignore"):
        fitting = (
            n for n in range(MOST_DECIMALS + 1) if (numbers[:SAMPLED].round(n) == numbers[:SAMPLED]).all()
        )
        return next((n for n in fitting if (numbers.round(n) == numbers).all()), None)


class _Distinct:
    """A column's different texts, each of which is read once."""

    def __init__(self, column: Column) -> None:
        encoded = column.values.dictionary_encode()
        self.column, self.texts, self._indices = column, encoded.dictionary.to_pylist(), encoded.indices
        self.counts = np.bincount(self._indices.drop_null().to_numpy(), minlength=len(self.texts))

    def spread(self, values: pa.Array) -> pa.Array:
        return values.take(self._indices)

    def is_mostly_read(self, values: Sequence[Any]) -> bool:
        read = np.array([value is not None for value in values], bool)
        return bool(read.any()) and 2 * self.counts[read].sum() >= self.counts.sum()

    def quoted(self, number: int) -> str:
        line = self.column.lines[where(pc.equal(self._indices, number))[0]]
        return f"{self.texts[number]!r} in row {line}"

    def doubt(self, cause: str, one: Sequence[Any], other: Sequence[Any], array: Callable) -> list[Doubt]:
        """Return the other reading if it differs. `cause` has a place for the first such cell."""
        differing = (n for n, (a, b) in enumerate(zip(one, other, strict=True)) if a != b)
        if (first := next(differing, None)) is None:
            return []
        return [
            Doubt(
                f"under {self.column.name!r}, {cause.format(self.quoted(first))}", self.spread(array(other))
            )
        ]


def _marks(cells: _Distinct, amounts: list[Amount], locale: Locale) -> tuple[DecimalMark, DecimalMark]:
    """Return the likelier decimal mark, and the other one if it is still possible."""
    misfits = {mark: sum(one.value(mark) is None for one in amounts) for mark in (".", ",")}  # type: ignore[arg-type]
    if locale == "exact" or misfits["."] != misfits[","]:
        return (",", ",") if locale != "exact" and misfits[","] < misfits["."] else (".", ".")
    if locale == "unknown":
        return ".", ","
    with_commas, with_points = ([one for one in amounts if mark in one.digits] for mark in ",.")
    # A column of decimals would write 85.000 beside 1.200, and a measure may well be 1,250 kg.
    is_measure = any(one.unit and not one.is_unit_first for one in with_commas) and len(with_commas) < 3
    is_uneven = 0 < len(with_points) < len(amounts) and not any(one.exponent for one in with_points)
    return ".", "," if is_measure or is_uneven else "."


def _as_numbers(cells: _Distinct, locale: Locale) -> Column | None:
    column, texts = cells.column, cells.texts
    if cells.is_mostly_read(clocks := [*map(clock_value, texts)]):
        numbers, amounts, units, notation = clocks, [], Counter[str](), Notation(is_clock=True)
        mark: DecimalMark = "."
        doubts = []
    else:
        written = [None if date_of(text) else amount_of(text) for text in texts]
        is_worded = [bool(one and one.unit[:1].isalpha() and not one.is_unit_first) for one in written]
        if not cells.is_mostly_read([worded or None for worded in is_worded]):  # as "500 g" among kilograms
            written = [None if worded else one for one, worded in zip(written, is_worded, strict=True)]
        amounts = [amount for amount in written if amount]
        mark, rival = _marks(cells, amounts, locale)
        numbers, others = ([amount and amount.value(one) for amount in written] for one in (mark, rival))
        units = Counter(amount.unit_key for amount in amounts if amount.unit)
        if len(units) > MOST_UNITS or not cells.is_mostly_read(numbers):
            return None
        doubts = cells.doubt(
            "{} could have a decimal mark or a thousands mark; "
            "write the column's numbers with no thousands mark",
            numbers,
            others,
            _number_array,
        )
        if "%" in units and locale != "exact":
            percents = [n and (n if a.unit else n / 100) for n, a in zip(numbers, written, strict=True)]  # type: ignore[union-attr]
            doubts += cells.doubt("{} has no %, unlike other cells", numbers, percents, _number_array)
        shown = max(amounts, key=lambda amount: len(amount.unit))
        gap = " " * (shown.unit[-1:].isalpha() if shown.is_unit_first else shown.unit not in ("", "%"))
        before, after = (shown.unit + gap, "") if shown.is_unit_first else ("", gap + shown.unit)
        notation = Notation(before, after, has_decimal_comma=mark == ",")
    guesses = [first_number(text, mark) if n is None else n for text, n in zip(texts, numbers, strict=True)]
    values = cells.spread(_number_array(numbers))
    is_code = any(one.has_note or (one.digits[0] == "0" and one.digits[1:2].isdigit()) for one in amounts)
    return replace(
        column,
        kind="number",
        values=values,
        notation=notation._replace(decimals=_decimals(values)),
        doubts=doubts
        + cells.doubt("{} is not written as the other numbers are", numbers, guesses, _number_array),
        fault=f"{column.name!r} has several units: {', '.join(units)}" * (len(units) > 1),
        is_by_text=is_code or len(units) > 1 or None in numbers,
        is_plain=False,
    )


def _as_dates(cells: _Distinct) -> Column | None:
    written = [*map(date_of, cells.texts)]
    if not cells.is_mostly_read(written):
        return None
    month_first, day_first = ([date and date[order] for date in written] for order in (0, 1))
    lead = month_first.count(None) - day_first.count(None)
    moments: list[Any] = day_first if lead > 0 else month_first
    cause = "{} could have the day or the month first; write the column's dates as 2024-01-31"
    doubts = [] if lead else cells.doubt(cause, month_first, day_first, _date_array)
    guesses = []
    for text, date, moment in zip(cells.texts, written, moments, strict=True):
        year = next(
            (int(word) for word in text.replace("-", " ").split() if len(word) == 4 and word.isdecimal()), 0
        )
        guess = (date.month_first or date.day_first) if date else year and datetime.datetime(year, 7, 1)
        guesses.append(moment or guess or None)
    doubts += cells.doubt("{} is not written as the other dates are", moments, guesses, _date_array)
    if len({moment.utcoffset() for moment in moments if moment}) > 1:
        in_utc = [
            one and one.replace(tzinfo=None) - (one.utcoffset() or datetime.timedelta()) for one in moments
        ]
        doubts += cells.doubt("{} is in another time zone than other cells", moments, in_utc, _date_array)
    return replace(
        cells.column,
        kind="date",
        values=cells.spread(_date_array(moments)),
        notation=Notation(is_day_first=lead > 0 if lead else None),
        doubts=doubts,
        is_by_text=None in moments or any(date and date.is_month for date in written),
        is_plain=False,
    )


def _as_plain(column: Column, locale: Locale) -> Column | None:
    """Return the column as Arrow casts it, if its cells are bare numbers or ISO dates."""
    texts = column.values
    if _all_match(texts, _PLAIN_NUMBER):
        has_points = bool(pc.match_substring(texts, ".").true_count)
        if has_points and locale != "exact" and _all_match(texts, _MAYBE_THOUSANDS):
            return None
        values = texts.cast(pa.float64() if has_points else pa.int64())
        return replace(column, kind="number", values=values, notation=Notation(decimals=_decimals(values)))
    for kind in (pa.date32(), pa.timestamp("us")):
        try:
            texts[:SAMPLED].cast(kind)
            return replace(column, kind="date", values=texts.cast(kind))
        except pa.ArrowInvalid:
            pass
    return None


def _as_truths(column: Column) -> Column | None:
    texts = pc.unique(column.values).drop_null().to_pylist()
    if not (all(truth(text, terse=False) for text in texts) or set(map(str.lower, texts)) in _TERSE_TRUTHS):
        return None
    is_yes = pc.is_in(column.values, pa.array([text for text in texts if truth(text) == YES], pa.string()))
    return replace(column, kind="truth", values=without(is_yes, column.values.is_null()), is_plain=False)


def _has_case(texts: pa.Array, sample: list[str]) -> bool:
    """Return whether values differ only in a case that nobody types by chance, as "5 mW" and "5 MW" do."""

    def is_odd(text: str) -> bool:
        return text not in (text.lower(), text.upper(), text.title(), text.capitalize())

    if not any(map(is_odd, sample)):
        return False
    distinct = pc.unique(texts).drop_null()
    counts = pc.value_counts(pc.utf8_lower(distinct))
    shared = counts.field(0).filter(pc.greater(counts.field(1), 1))
    variants = distinct.filter(pc.is_in(pc.utf8_lower(distinct), shared)).to_pylist()
    return any(is_odd(text) and (any(map(str.isdigit, text)) or text[0].islower()) for text in variants)


def typed_column(name: str, texts: pa.Array, lines: Indices, locale: Locale) -> Column:
    held = without(texts, pc.is_in(texts, _NO_VALUE))
    sample = held.drop_null()
    sample = sample[:: max(1, len(sample) // SAMPLED)].to_pylist()
    if not all(len(text) <= 4 and text.isupper() for text in sample) or set(sample) == {"NA"}:
        held = without(held, pc.equal(held, "NA"))  # Among codes it is Namibia or North America.
        sample = [text for text in sample if text != "NA"]
    column = Column(name, "text", texts, held, lines, is_plain=True)
    if not sample:
        return column
    kinds, typed = Counter(map(kind_of, sample)), None
    if 3 * (kinds["number"] + kinds["date"]) >= len(sample):
        typed = _as_plain(column, locale)
        if not typed:
            cells = _Distinct(column)
            typed = _as_dates(cells) if kinds["date"] >= kinds["number"] else _as_numbers(cells, locale)
    elif all(map(truth, sample)):
        typed = _as_truths(column)
    return typed or replace(column, has_case=_has_case(held, sample))
