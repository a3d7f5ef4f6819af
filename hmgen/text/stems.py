"""What the forms of an English word share."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from hmgen.text.english import FUNCTION_WORDS
from hmgen.text.tokens import fold, key_words

_ENDING = regex.compile(r"(?<=\w{3})(?:(?:ing|ed|er|or|ion)s?|(?<!s)s|es)$")
_LAST_LETTERS = regex.compile(r"(?<=\w{3})(?:e|(?<=(\w))\1)$")


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return what a word's forms share, such as "suppli" for "supplier", "supplied" and "supply"."""
    if word in FUNCTION_WORDS or not word.isalpha():
        return word
    return _LAST_LETTERS.sub("", regex.sub(r"y$", "i", _ENDING.sub("", word)))


def content_stems(words: Iterable[str]) -> set[str]:
    return {stem(word) for word in words if word not in FUNCTION_WORDS and word.isalnum()}


@lru_cache(maxsize=1 << 12)
def key_stems(key: str) -> frozenset[str]:
    return frozenset(content_stems(map(fold, key_words(key))))
