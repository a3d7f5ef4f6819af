"""The little English that hmgen has by rule."""

import random
from collections.abc import Sequence

import regex

from hmgen.text.tokens import fold

_COUNTING = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion"""
CARDINALS = _COUNTING.split()  # Up to twenty, each stands at its own number.
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBER_WORDS = {*CARDINALS, *_ORDINALS, "dozen"} - {"one"}
SENTENCE_ENDS = (".", "!", "?")
_VOWEL_SOUND = regex.compile(
    r"(?!eu|uni[^nm]|u[bst][aeio]|u[kr][aru]|ug[a]|one\b|u\.|uk\b|usa?\b)[aeiouàáâäåèéêëíîóôöúü]|hour|hon[eo]|heir|8|1[18](\d\d)?\b"
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = word_set(
    """a an the i me my we us our you your it its he him his she her they them their this that these those
    there here who what which when where why how in on at by for from with as of to up out off over into about
    and or but if so not nor all any some each both am is are was were be been has have had do does did can
    may will"""
)
PREPOSITIONS = word_set("by in on at of for from to with as")
PARTICLES = word_set("in out on off up over")
RELATIVES = word_set("which who whom whose where that")
# How one asks for anything.
REQUEST_WORDS = word_set(
    "please tell show give list say know want like let could would should hi hello thanks also again just"
)
# These are also often codes, as in "LED" and "NO".
SHORT_WORDS = word_set(
    """act add age ago aid air arm art ask bad bar bat bed big bit box bus cap car cat cut day dog due end era
    eye fan far few fit gap get go gun hit hot ice key kit lab law led let lit low man map max men net new no
    now oh oil old one own par pay pen per pet pin pop put ram ran red run sad sat saw say sea see set sit six
    sun tag tax ten tip ton too top try two use van via war way win won yet"""
)


def is_number(word: str) -> bool:
    """Return whether a word is a number. "One" and "first" are not, being too often other words."""
    return word in _NUMBER_WORDS or any(character.isnumeric() for character in word)


def takes_an(text: str) -> bool:
    return bool(_VOWEL_SOUND.match(text.lower()))


def list_in_words(values: Sequence[str], shuffler: random.Random | None = None) -> str:
    """Return `A, B and C`, in alphabetical order unless it is shuffled."""
    *others, last = shuffler.sample(values, len(values)) if shuffler else sorted(values, key=fold)
    return f"{', '.join(others)} and {last}" if others else last


def plural(noun: str) -> str:
    if noun.endswith(("s", "ed", "ren")) or not noun.islower():
        return noun
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")
