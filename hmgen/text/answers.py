"""When two lists of answers are the same."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal

import regex

from hmgen.text.values import truth

_NUMBER = regex.compile(
    r"[#+]?(-?)\p{Sc}? ?((?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)(?:\.[0-9]+)?)(?<=[0-9])"
    r"(?:st|nd|rd|th|\.)? ?([^0-9]{0,12})"
)
_NOTE = regex.compile(r"(?<=.)(?: ?\([^()]*\)| ?\[[^\]]*\]|[*†‡]+)+$")


def _plain(answer: str) -> str:
    text = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", answer)).casefold()
    return _NOTE.sub("", " ".join(regex.sub(r"[\p{Pd}−]", "-", text).split())).strip("\"'“”‘’ ")


def _words(text: str) -> list[str]:
    return regex.findall(r"[\p{L}\p{N}]+", text) or [text]


def is_same_answer(wanted: str, given: str) -> bool:
    """Case, accents, quotes, a note in brackets and a number's notation do not count.

    A number is compared to the decimals that the wanted one has.
    """
    wanted, given = _plain(wanted), _plain(given)
    numbers = [_NUMBER.fullmatch(text) for text in (wanted, given)]
    if numbers[0] and numbers[1] and (numbers[0][3] == numbers[1][3] or "" in (numbers[0][3], numbers[1][3])):
        a, b = (Decimal(found[1] + found[2].replace(",", "")) for found in numbers if found)
        step = Decimal(10) ** int(a.as_tuple().exponent) / 2 if "." in wanted else 0
        return any(
            abs(a - b * scale) <= max(step, abs(a) / 10**11)
            for scale in (1, 100)[: 1 + (numbers[0][3] == "%" != numbers[1][3])]
        )
    if truth(wanted, terse=False) or truth(given, terse=False):
        return truth(wanted) == truth(given)
    return _words(wanted) == _words(given)


def are_same_answers(wanted: Sequence[str], given: Sequence[str]) -> bool:
    """Return whether they are the same set. A cell that holds a list may be given whole or item by item."""
    lacking, extra = {*wanted} - {*given}, {*given} - {*wanted}
    if _words(" ".join(map(_plain, wanted))) == _words(" ".join(map(_plain, given))) and len(wanted) != len(
        given
    ):
        return True
    return all(any(is_same_answer(one, other) for other in given) for one in lacking) and all(
        any(is_same_answer(one, other) for one in wanted) for other in extra
    )
