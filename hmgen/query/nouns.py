"""Tables and columns in words: `unitPrice` is "unit price", and a row of `products` is a "product"."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import regex

from hmgen.sources.table import NAME_WORDS, Column, Table
from hmgen.text.english import PREPOSITIONS, plural, takes_an, word_set
from hmgen.text.tokens import spaced

ROW = "entry"
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women"}
_SAME_IN_PLURAL = word_set("series species staff news data aircraft headquarters")
_UNCOUNTED = word_set(
    "weather info information staff faculty history music equipment furniture stock inventory"
)
_PARTICIPLES = word_set("born sold built lit made written held won paid sent found left")
_OF_COLLECTIONS = word_set("facts data results stats details contents")
_NAME_PARTS = word_set("first last middle family given")
_PLURAL_VERBS = {"is": "are", "has": "have", "was": "were", "does": "do"}
_UNITS = word_set("mg g kg lb lbs oz mm cm m km ft mi ml l usd eur gbp mph kmh kwh kw hp mb gb tb ms")
_NO_THINGS = word_set("full date time score result record notes")
_LINKING = PREPOSITIONS | {"per"}


class Heading(NamedTuple):
    """A column's name, and how a sentence can use it."""

    noun: str  # as in "the price of Chai"
    role: Literal["noun", "count", "verb", "flag"] = "noun"
    verb: str = ""  # "directed by" or "released"; for a flag, "in stock" or "has pool"

    @property
    def is_plural(self) -> bool:
        return is_plural(self.noun)


def _head(words: list[str]) -> int:
    """Return the place of the word that a plural changes: "units" in "units in stock"."""
    ends = (
        n
        for n, word in enumerate(words)
        if n and (word in _LINKING or word[0] in "([" or is_participle(word))
    )
    return next(ends, len(words)) - 1


def is_plural(noun: str) -> bool:
    word = noun.split()[_head(noun.split())]
    return word in _IRREGULAR.values() or bool(regex.fullmatch(r"\p{Ll}{2,}(?<![sui])s", word))


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or bool(regex.fullmatch(r"\p{Ll}{2,}(?<!e)ed", word))


def pluralised(noun: str) -> str:
    words = noun.split()
    word = words[place := _head(words)]
    if word not in _SAME_IN_PLURAL and not is_plural(noun) and word.isalpha() and len(word) > 1:
        regular = f"{word}es" if word.endswith(("ss", "us")) else f"{word}s" if word == "ID" else plural(word)
        words[place] = _IRREGULAR.get(word, regular)
    return " ".join(words)


def singular(noun: str) -> str:
    words = noun.split()
    word = words[place := _head(words)]
    if is_plural(noun) and word not in _SAME_IN_PLURAL:
        regular = regex.sub(
            r"(?<=ss|x|ch|sh|[tpbr]us)es$|s$", "", regex.sub(r"(?<!mov|cook|calor)ies$", "ys", word)
        )
        words[place] = next((one for one, many in _IRREGULAR.items() if many == word), regular)
    return " ".join(words)


def with_article(noun: str) -> str:
    return f"{'an' if takes_an(noun) else 'a'} {noun}"


def in_words(name: str, keeps_capitals: bool = True) -> str:
    """Return a header as a sentence has it. A short word in capitals, such as "CEO", keeps them."""

    def lowered(found: regex.Match) -> str:
        is_initials = found[0].isupper() and len(found[0]) <= 4 and keeps_capitals and found[0] != "NAME"
        return "ID" if found[0].lower() == "id" else found[0] if is_initials else found[0].lower()

    return regex.sub(r"\p{L}+", lowered, " ".join(spaced(name).split()).rstrip(":? ")) or name


def heading_of(column: Column, table: Table) -> Heading:
    text = in_words(column.name, any(one.name != one.name.upper() for one in table.columns))
    shorter = text.removeprefix(f"{noun_of(table)} ")  # A customer's customer_phone is its phone.
    if shorter[0].isalpha() and all(in_words(one.name) != shorter for one in table.columns):
        text = shorter if shorter.split()[0] not in _LINKING else text
    *measure, unit = text.split()
    if measure and unit.lower() in _UNITS and column.kind == "number" and measure[-1] not in _LINKING:
        return Heading(f"{' '.join(measure)} in {unit}")
    first, *rest = words = text.split()
    if column.is_flag and (
        (rest and first in ("is", "has", "in", "on")) or (not rest and is_participle(first))
    ):
        return Heading(f'"{text}" value', "flag", text.removeprefix("is "))
    if column.kind == "truth":  # Its header, such as "good with cats", is seldom a noun.
        return Heading(f'"{text}" value')
    if rest and first in ("has", "in"):
        text, words = " ".join(rest), rest
    if words[-1] in PREPOSITIONS and words[1:] and is_participle(words[-2]):
        return Heading(f'"{text}" value', "verb", text)
    if (
        is_participle(words[-1])
        and (column.kind == "date" or column.is_year)
        and words[0] not in ("date", "year")
    ):
        return Heading(f"{'year' if column.is_year else 'date'} {text}", "verb", text)
    if words[-1] in PREPOSITIONS or words[0] in PREPOSITIONS or (not rest and is_participle(first)):
        return Heading(f'"{text}" value')
    if text.isdecimal():
        return Heading(f"value for {text}")
    is_count = column.kind == "number" and column.notation[:3] == ("", "", 0) and is_plural(text)
    return Heading(text, "count" if is_count and "(" not in text else "noun")


def is_just_a_name(column: Column, table: Table) -> bool:
    """Return whether a column names its table's rows, with a header that says no more than that."""
    words = [*column.words]
    return (
        column is table.label
        and bool(words)
        and words[-1] in NAME_WORDS
        and (
            not words[1:]
            or " ".join(words[:-1]) == noun_of(table)
            or (column.is_unique and words[-1] == "name")
        )
        and not _NAME_PARTS & {*words}
    )


def noun_of(table: Table) -> str:
    """Return the word for one of the table's rows, or "entry" if its names do not tell."""
    name, label = in_words(regex.sub(r"_\d+$", "", table.name), keeps_capitals=False), table.label
    is_noun = regex.fullmatch(r"\p{L}{3,}(?: \p{L}+){0,3}", name) and name not in _OF_COLLECTIONS
    if is_noun and table.is_named_for_rows:
        is_measure = any(one.kind != "text" and in_words(one.name, False) == name for one in table.columns)
        is_odd = is_measure or name in _UNCOUNTED or bool({*name.split()} & {*_LINKING, "has"})
        return f"{name} record" if is_odd else singular(name)
    words = [word for word in label.words if word not in NAME_WORDS] if label else []
    by_label = " ".join(words) if label and label.is_unique and all(map(str.isalpha, words)) else ""
    is_first = label is next((one for one in table.columns if one.kind == "text" and not one.is_id), None)
    if by_label and is_first and label and words[0] not in {*_NAME_PARTS, *_NO_THINGS} and len(words) == 1:
        return (
            singular(name)
            if is_noun and is_plural(name) and label.words[-1] in NAME_WORDS
            else singular(by_label)
        )
    return singular(name) if is_noun and is_plural(name) else ROW


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if items[1:] else "".join(items)


def ordinal(number: int) -> str:
    words = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return words[number - 1] if 0 < number <= len(words) else f"{number}{ending}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {singular(noun) if count == 1 else pluralised(noun)}"


def agreeing(predicate: str, many: bool) -> str:
    """Return a predicate such as "is red" with its verb in the plural, if `many`."""
    verb, _, rest = predicate.partition(" ")
    return f"{_PLURAL_VERBS.get(verb, verb.removesuffix('s'))} {rest}".strip() if many else predicate
