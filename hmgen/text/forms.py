"""The usual ways to write a date or a number in English."""

import datetime
from functools import lru_cache

import regex

from hmgen.text.english import CARDINALS

MONTHS = "January February March April May June July August September October November December"
LARGEST_IN_WORDS = 12
_DATE = regex.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_NUMBER = regex.compile(r"(-?)(0|[1-9][0-9]{0,17})(\.[0-9]+)?(?: ?\((\p{L}[\p{L} ]*)\))?")


@lru_cache(maxsize=1 << 16)
def usual_forms(value: str) -> tuple[tuple[str, str], ...]:
    """Return (style, text) for each other way to write `value`."""
    if date := _DATE.fullmatch(value):
        forms = _date_forms(*map(int, date.groups()))
    elif number := _NUMBER.fullmatch(value):
        forms = _number_forms(*number.groups(""))
    else:
        return ()
    styles: dict[str, str] = {}
    for style, text in forms.items():
        styles.setdefault(text, style)
    return tuple((style, text) for text, style in styles.items() if text != value)


def _date_forms(year: int, month: int, day: int) -> dict[str, str]:
    try:
        datetime.date(year, month, day)
    except ValueError:
        return {}
    name = MONTHS.split()[month - 1]
    ordinal = f"{day}{'th' if day in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    return {
        "June 5, 1982": f"{name} {day}, {year}",
        "June 5 1982": f"{name} {day} {year}",
        "June 5th, 1982": f"{name} {ordinal}, {year}",
        "June 5th 1982": f"{name} {ordinal} {year}",
        "5 June 1982": f"{day} {name} {year}",
        "5th June 1982": f"{ordinal} {name} {year}",
        "5th of June 1982": f"{ordinal} of {name} {year}",
        "5th of June, 1982": f"{ordinal} of {name}, {year}",
    }


def _number_forms(sign: str, whole: str, fraction: str, unit: str) -> dict[str, str]:
    short = fraction.rstrip("0").rstrip(".")
    forms = {"as given": f"{sign}{whole}{fraction}", "no zeros": f"{sign}{whole}{short}"}
    could_be_year = len(whole) == 4 and whole < "2100" and not (sign or fraction or unit)
    if not could_be_year:
        forms["with commas"] = f"{sign}{int(whole):,}{short}"
    if not (sign or short) and int(whole) <= LARGEST_IN_WORDS:
        forms["in words"] = CARDINALS[int(whole)]
    return {f"{style}, unit": f"{text} {unit}" for style, text in forms.items()} if unit else forms
