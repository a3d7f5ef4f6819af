"""Splitting text into tokens, joining it again, and finding values in it."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

# Scripts written without spaces split at every character, like punctuation.
_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
_TOKEN = regex.compile(rf"(?P<word>{_LETTER}+(?:(?<=\d)[.,]\d{_LETTER}*)*)|\S\p{{M}}*", regex.V1)
_JOINT_OF_KEY = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|_")
WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Mention(NamedTuple):
    """`text[start:end]` says the value whose `fold` is `value`."""

    start: int
    end: int
    value: str


def clean(text: str) -> str:
    """Compose accents, and turn every run of white space into one plain space."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=1 << 16)
def fold_token(token: str) -> str:
    return unicodedata.normalize("NFC", token.casefold()).translate(_PLAIN_QUOTES)


@lru_cache(maxsize=1 << 16)
def fold(value: str) -> str:
    """Return what two spellings of one value share: its tokens, without case, one space apart."""
    return " ".join(fold_token(token[0]) for token in _TOKEN.finditer(value))


def spaced(key: str) -> str:
    """Return a key with a space at each underscore and each change of case."""
    return _JOINT_OF_KEY.sub(" ", clean(key))


@lru_cache(maxsize=1 << 12)
def key_words(key: str) -> tuple[str, ...]:
    """Return a key's words. `birthPlace`, `birth_place` and `birth place` have the same two."""
    return tuple(token[0] for token in _TOKEN.finditer(spaced(key)) if any(map(str.isalnum, token[0])))


def spoken(key: str) -> list[str]:
    """Return a key as a text has it: its words in lower case, but for one such as "ISBN"."""
    return [word if word.isupper() else word.lower() for word in key_words(key)] or [key]


def normal_words(text: str) -> list[str]:
    """Return a text's words without case or accents."""
    plain = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text)) if not text.isascii() else text
    return WORD.findall(plain.lower())


def token_spans(text: str) -> list[tuple[int, int]]:
    return [token.span() for token in _TOKEN.finditer(text)]


def find_mentions(
    text: str, aliases: Mapping[str, str], means: Callable[[int, int, str], bool] | None = None
) -> list[Mention]:
    """Find values on word boundaries, longest first, and return them in the order of the text.

    `aliases` maps the `fold` of each way to write a value to the `fold` of that value.
    `means(start, end, spelling)` can rule a match out.
    """
    tokens = list(_TOKEN.finditer(text))
    folded = [fold_token(token[0]) for token in tokens]
    line = f" {' '.join(folded)} "
    free = [True] * len(tokens)
    mentions = []
    for spelling in sorted((s for s in aliases if f" {s} " in line), key=lambda s: (-len(s), s)):
        words = spelling.split(" ")
        for first, word in enumerate(folded):
            end = first + len(words)
            if word == words[0] and folded[first:end] == words and all(free[first:end]):
                span = tokens[first].start(), tokens[end - 1].end()
                if means is None or means(*span, spelling):
                    free[first:end] = [False] * len(words)
                    mentions.append(Mention(*span, aliases[spelling]))
    return sorted(mentions)


def tokenize(text: str, mentions: Sequence[Mention] = ()) -> list[str | Mention]:
    """Split `text`, keeping each mention as one token.

    A token carries a space on each side where it allows one: `" film "`, `", "`, `"-"`. So `join`
    needs no rules about punctuation.
    """
    padded = f" {text} "
    starting_at = {mention.start: mention for mention in mentions}
    tokens: list[str | Mention] = []
    covered = 0
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        if start in starting_at:
            tokens.append(starting_at[start])
            covered = starting_at[start].end
        elif start >= covered:
            before = " " if match["word"] or padded[start].isspace() else ""
            after = " " if match["word"] or padded[end + 1].isspace() else ""
            tokens.append(before + unicodedata.normalize("NFC", match[0]) + after)
    return tokens


def join(tokens: Iterable[str]) -> tuple[str, list[int]]:
    """Return the text of `tokens`, and the character at which each one starts."""
    text, starts, allows_space = "", [], False
    for token in tokens:
        if allows_space and token.startswith(" "):
            text += " "
        starts.append(len(text))
        text += token.strip(" ")
        allows_space = token.endswith(" ")
    return text, starts
