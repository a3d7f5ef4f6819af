"""Numbers and dates, as tables and questions write them."""

import datetime
from functools import lru_cache
from typing import NamedTuple

import regex

from hmgen.text.forms import MONTHS

_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(MONTHS.lower().split(), 1) for spelling in (name, name[:3])
}
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NUMBERS)})\b\.?"
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>[0-9]{4})(?![0-9])"
_IN_WORDS = rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: {_DAY})?),? {_YEAR}"
DATE = regex.compile(rf"{_YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})|{_IN_WORDS}", regex.IGNORECASE)
_DIGITS = r"(?P<digits>(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)(?![.,]?[0-9])"
AMOUNT = regex.compile(rf"(?P<minus>[-−])?(?:(?P<unit>\p{{Sc}}) ?)?(?P<minus>[-−])?{_DIGITS}")
_WITH_UNIT = regex.compile(rf"{AMOUNT.pattern} ?(?P<unit>[\p{{L}}\p{{Sc}}%°][\p{{L}}/²³]*)?")
_UNITS = """$ dollar usd buck; € euro eur; £ gbp; ¥ yen jpy; kg kilo kilogram; g gram; lb; m metre meter;
    cm centimetre centimeter; mm millimetre millimeter; km kilometre kilometer; % percent; min minute;
    h hour hr; year yr; °c celsius; °f fahrenheit"""
_USUAL_UNITS = {name: names.split()[0] for names in _UNITS.split(";") for name in names.split()}
YEARS = range(1000, 2200)
_DAYS_IN_A_YEAR = 12 * 32  # Only the order matters.


class Quantity(NamedTuple):
    """A date is in years. A year or a month runs from `low` to `high`."""

    low: float
    high: float
    unit: str = ""
    is_date: bool = False

    @property
    def could_be_year(self) -> bool:
        return not (self.unit or self.is_date) and self.low.is_integer() and int(self.low) in YEARS

    def as_date(self) -> "Quantity | None":
        if self.could_be_year:
            return Quantity(self.low, self.low + 1 - 0.5 / _DAYS_IN_A_YEAR, is_date=True)
        return self if self.is_date else None


def usual_unit(word: str) -> str:
    """One spelling for "kg", "kilos" and "kilogram". Case is kept where it tells mW from MW."""
    folded = word.lower()
    for spelling in (folded, folded.removesuffix("s")):
        if spelling in _USUAL_UNITS and (len(spelling) > 1 or word == spelling):
            return _USUAL_UNITS[spelling]
    return folded.removesuffix("s") if len(word) > 3 else word


def is_unit(word: str) -> bool:
    return usual_unit(word) in _USUAL_UNITS


def _date(found: regex.Match[str]) -> Quantity | None:
    year, month = int(found["year"]), _MONTH_NUMBERS.get(found["month"].lower()) or int(found["month"])
    try:
        datetime.date(year, month, int(found["day"] or 1))
    except ValueError:
        return None
    days = (int(found["day"]),) * 2 if found["day"] else (1, 31)
    low, high = (year + (32 * (month - 1) + day) / _DAYS_IN_A_YEAR for day in days)
    return Quantity(low, high, is_date=True)


@lru_cache(maxsize=1 << 17)
def quantity(text: str) -> Quantity | None:
    """None for what could be read in two ways, such as 1,5 and 03/04/2021."""
    if found := DATE.fullmatch(text):
        return _date(found)
    if not (found := _WITH_UNIT.fullmatch(text)):
        return None
    number = float(found["digits"].replace(",", "")) * (-1 if found["minus"] else 1)
    return Quantity(number, number, " ".join(dict.fromkeys(map(usual_unit, found.captures("unit")))))
