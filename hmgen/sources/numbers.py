"""Numbers as people write them: with a currency, a unit, a scale, brackets, and either decimal mark."""

import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

DecimalMark = Literal[".", ","]
SCALES = {"thousand": 3, "million": 6, "mn": 6, "billion": 9, "bn": 9, "trillion": 12}
_LETTER_SCALES = {"k": 3, "K": 3, "M": 6, "B": 9}
_MONEY_SCALES = {"m": 6, "b": 9}  # Without a currency, these are units.
CURRENCY_CODES = (
    "USD EUR GBP JPY CHF CAD AUD NZD CNY RMB INR SEK NOK DKK PLN CZK HUF BRL MXN ZAR KRW SGD HKD TRY"
)
_AMOUNT = regex.compile(
    rf"""(?P<before>[-+(]?\ ?(?P<currency>[A-Z]{{0,2}}\p{{Sc}}
        |{"|".join(CURRENCY_CODES.split())}|kr\.?|Rs\.?)?
        \ ?[-+(]?|[#=])
    (?P<digits>[0-9]+(?:[.,'\ ][0-9]+)*|\.[0-9]+)(?P<exponent>[eE][-+]?[0-9]{{1,3}})?
    (?:st|nd|rd|th|\.|(?P<closed>\))?
        \ ?(?P<after>[\p{{L}}\p{{Sc}}%°][\p{{L}}\p{{Sc}}°/.\ ]{{0,20}}(?:(?<=m)[23])?)?
        (?P<closed>\))?)""",
    regex.VERBOSE,
)
_NOTE = regex.compile(r"(?<=\S)(?: ?\[[^\]]*\]| \([^)]*\)| ?[*†‡]+)+$")
_CLOCK = regex.compile(r"[0-9]+(?::[0-5][0-9]){1,2}(?:\.[0-9]+)?")
_ANY_NUMBER = regex.compile(r"(?<![\p{L}\p{N}])-?[0-9]+(?:[.,][0-9]+)*|[0-9]+")
_SIGNS = str.maketrans("−–’", "--'")
_CONVENTIONS = {
    ".": regex.compile(
        r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]+)?"
    ),
    ",": regex.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?"),
}


class Amount(NamedTuple):
    """A written number. Its value depends on the decimal mark, which its whole column decides."""

    digits: str
    is_negative: bool = False
    exponent: int = 0
    unit: str = ""  # as written; a currency too
    is_unit_first: bool = False
    has_note: bool = False  # as in "12 (3)" or "5*"

    def value(self, mark: DecimalMark = ".") -> Decimal | None:
        """Return None if the digits do not fit that decimal mark. 15% is 0.15."""
        if not _CONVENTIONS[mark].fullmatch(self.digits):
            return None
        plain = "".join("." if one == mark else one for one in self.digits if one == mark or one.isdigit())
        return Decimal(f"{'-' * self.is_negative}{plain}e{self.exponent - 2 * (self.unit == '%')}")

    @property
    def unit_key(self) -> str:
        """Return the unit without its plural or its case, except that mW is not MW."""
        unit = self.unit.rstrip(".")
        unit = unit.removesuffix("s") if len(unit) > 2 else unit
        return unit if len(unit) == 2 and unit[1].isupper() and unit[0] in "mM" else unit.lower()


@lru_cache(maxsize=1 << 14)
def amount_of(text: str) -> Amount | None:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_SIGNS)
    bare = _NOTE.sub("", plain)
    if not (found := _AMOUNT.fullmatch(bare)) or ("(" in found["before"]) != bool(found["closed"]):
        return None
    currency, (scale, _, rest) = found["currency"] or "", (found["after"] or "").strip().partition(" ")
    scales = _LETTER_SCALES | (_MONEY_SCALES if currency else {})
    power = scales.get(scale) or SCALES.get(scale.lower().removesuffix("s"), 0)
    unit = rest if power else f"{scale} {rest}".strip()
    return Amount(
        found["digits"],
        "-" in found["before"] or "(" in found["before"],
        power + int((found["exponent"] or "e0")[1:]),
        f"{currency} {unit}".strip(),
        bool(currency) and not unit,
        bare != plain,
    )


def clock_value(text: str) -> Decimal | None:
    """Return 1:02:03 or 2:03.5 in units of its last part."""
    if not _CLOCK.fullmatch(text):
        return None
    return sum((Decimal(part) * 60**place for place, part in enumerate(reversed(text.split(":")))), Decimal())


def first_number(text: str, mark: DecimalMark) -> Decimal | None:
    """Return the first number inside a text such as "about 12"."""
    found = _ANY_NUMBER.search(text)
    amount = found and Amount(found[0].lstrip("-"), found[0].startswith("-"))
    return (amount.value(mark) or amount.value("," if mark == "." else ".")) if amount else None
