"""Other ways to write the name of an encyclopaedia's entry, by rule, from the name alone."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import regex
import yaml

from hmgen.text.forms import usual_forms
from hmgen.text.tokens import fold

_BRACKET = regex.compile(r"(.+?) ?\(([^()]+)\)")
_PLACE = regex.compile(r"(\p{Lu}[^,]*), (\p{Lu}[^,\d]*)")
_OF_COUNTRY = regex.compile(r"(.{7,}) (?:of|in) (?:the )?(.+)")
_LIST = regex.compile(r"(.+), ?(\p{Ll}[^,]*)")
_KIND = regex.compile(r"(.+) (?:language|people|music|cuisine|F\.C\.|FC)")
_PEOPLE = regex.compile(r"(?:\p{Lu}\p{L}+ )*\p{Lu}\p{L}+ans")
_ACCENT = regex.compile(r"\p{M}")
_INNER_STOP = regex.compile(r"(?<!\d)[.:] ")
_STOP_OF_INITIAL = regex.compile(r"(?<=\b\p{Lu})\.")
_LAST_STOP = regex.compile(r"(?<=\p{Lu}\.\p{Lu}|Jr)\.$")


@cache
def countries() -> dict[str, list[str]]:
    """Return each country's adjective, and then its other names."""
    return yaml.safe_load(files("hmgen.text").joinpath("countries.yaml").read_bytes())


def written_forms(value: str) -> list[str]:
    """Return the forms of a date, a number or a name.

    No two are the same spelling, and none is the value's.
    """
    forms = [text for _, text in usual_forms(value)] or [
        spelling for name in _names(value) for spelling in _spellings(name)
    ]
    distinct = {fold(value): value, "": ""}
    for form in forms:
        distinct.setdefault(fold(form), form)
    return list(distinct.values())[2:]


def _names(value: str) -> Iterator[str]:
    yield value
    if bracket := _BRACKET.fullmatch(value):
        value, aside = bracket.groups()
        yield value
        if value[-1].isdigit() or aside.islower():  # "84.0 (km)", and "Twilight (band)"
            yield f"{value} {aside}"
    if place := _PLACE.fullmatch(value):
        yield from (place[1], f"{place[1]} {place[2]}")
    if (of_country := _OF_COUNTRY.fullmatch(value)) and of_country[2] in countries():
        yield of_country[1]
    if (listed := _LIST.fullmatch(value)) and " and " not in value:
        yield from (f"{listed[1]} and {listed[2]}", f"{listed[1]}, and {listed[2]}")
    if kind := _KIND.fullmatch(value):
        yield kind[1]
    yield from countries().get(value, [])
    if _PEOPLE.fullmatch(value):
        yield value[:-1]


def _spellings(name: str) -> Iterator[str]:
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", name)).replace(" & ", " and ").replace("–", "-")
    yield from (name, plain, _INNER_STOP.sub(" ", plain))
    yield from (_STOP_OF_INITIAL.sub("", name), _LAST_STOP.sub("", name))
