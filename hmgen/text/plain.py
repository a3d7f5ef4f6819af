"""Lists and plain sentences, by rule, from a key's own words."""

import re
from collections.abc import Sequence

from hmgen.text.english import PREPOSITIONS
from hmgen.text.rendering import Piece
from hmgen.text.tokens import spoken
from hmgen.text.values import YES


def listed(values: Sequence[Piece], last_joint: Sequence[Piece]) -> list[Piece]:
    return with_joints([[value] for value in values], last_joint)


def with_joints(members: Sequence[list[Piece]], last_joint: Sequence[Piece]) -> list[Piece]:
    pieces = list(members[0])
    for place, member in enumerate(members[1:], start=2):
        pieces += [*(last_joint if place == len(members) else plain_words(",")), *member]
    return pieces


def plain_words(text: str) -> list[Piece]:
    return [
        Piece("vocabulary", None, f" {word} " if word[0].isalnum() else f"{word} ") for word in text.split()
    ]


def key_phrase(key: str) -> list[str]:
    """Without the "has" of has_genre, or the "in" of in_language."""
    words = spoken(key)
    return words[1:] if words[1:] and words[0] in ("has", *PREPOSITIONS) else words


def is_predicate(key: str) -> bool:
    """Such as directed_by, which is no noun."""
    return key_phrase(key)[-1] in PREPOSITIONS


def copula(key: str, is_plural: bool = False) -> str:
    """What goes before a predicate. "flowers in" and "is part of" need nothing."""
    words = key_phrase(key)
    if words[0].endswith("s"):
        return ""
    return [["is", "are"], ["was", "were"]][words[-1] == "by" or words[-1].endswith("ed")][is_plural]


def plural(noun: str) -> str:
    if noun.endswith(("s", "ed", "ren")) or not noun.islower():
        return noun
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def key_pieces(key: str, slot: int | None, is_plural: bool = False) -> list[Piece]:
    *words, last = key_phrase(key)
    words.append(plural(last) if is_plural and not is_predicate(key) else last)
    return [Piece("vocabulary" if slot is None else "key", slot, f" {word} ") for word in words]


def _joint(value: str) -> str:
    """Between a verb such as "released" and its value."""
    date = re.fullmatch(r"[12][0-9]{3}(-[0-9]{2}-[0-9]{2})?", value)
    return ":" if not date else "on" if date[1] else "in"


def plain(subject: Piece | None, key: str, values: Sequence[Piece]) -> list[Piece]:
    words, said, stop = key_phrase(key), listed(values, plain_words("and")), plain_words(".")
    if is_predicate(key) or (len(words) == 1 and words[0].endswith("ed")):
        opening = [
            subject or plain_words("it")[0],
            *plain_words(copula(key)),
            *key_pieces(key, values[0].slot),
        ]
        return [*opening, *plain_words("" if is_predicate(key) else _joint(values[0].text)), *said, *stop]
    of_subject = [*plain_words("of"), subject] if subject else []
    named, verb = key_pieces(key, values[0].slot, len(values) > 1), "are" if values[1:] else "is"
    return [*plain_words("the"), *named, *of_subject, *plain_words(verb), *said, *stop]


def affirmed_or_denied(subject: Piece | None, key: str, value: Piece, truth: str) -> list[Piece] | None:
    """For a key that can be denied by rule: is_open, in_stock, has_pool."""
    first, *rest = spoken(key)
    if first == "has" and rest:
        phrase = f"has {'' if truth == YES else 'no '}{' '.join(rest)}"
    elif first in ("is", *PREPOSITIONS) and rest:
        phrase = f"is {'' if truth == YES else 'not '}{' '.join(rest if first == 'is' else [first, *rest])}"
    else:
        return None
    return [subject or plain_words("it")[0], Piece("phrase", value.slot, phrase), *plain_words(".")]
