"""The tables that the guarantees are decided from: one for a vocabulary, and one for each record."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.text.english import is_number
from hmgen.text.tokens import fold
from hmgen.text.vocabulary import RESERVED, Vocabulary
from hmgen.token_ids import END, PAD

CONTEXT = 3  # How many earlier pieces a rule compares. A longer value is guarded by these alone.
BRACKETS = ("()", "[]", "{}", "“”", "«»", '""')
_SENTENCE_OPENERS = frozenset(
    """a an the it its he his she her they their this that these those there in on at by for from with as of
    to yes no both""".split()  # noqa: SIM905
)


class Copyable(NamedTuple):
    """What the guarantees need to know of a record."""

    texts: list[str]  # by copy: a value's folded spelling, or a word with its spaces
    values: list[int]  # by copy: the number of the value that it says, or -1
    allowed: list[int]  # by value: how often
    required: list[bool]  # by value
    never_spelt: Collection[str]  # folded texts that may only be copied whole


class Kind(IntEnum):
    NEVER = 0  # a name or a number
    END = 1
    WORD = 2
    AND = 3
    CAPITALISED = 4  # an ordinary word, where it starts a sentence
    VALUE = 5
    STOP = 6
    COMMA = 7
    PAUSE = 8
    JOINER = 9  # any other mark
    OPEN = 10  # + the bracket's index
    CLOSE = OPEN + len(BRACKETS)


KINDS = Kind.CLOSE + len(BRACKETS)


class Lexicon(NamedTuple):
    kinds: Int[Any, " words"]
    pieces: Int[Any, " words"]


class Rules(NamedTuple):
    """Entry j is about the copy ~j, or in `allowed` and `required`, about the value numbered j."""

    kinds: Int[Any, "*batch copies"]
    values: Int[Any, "*batch copies"]  # the value that it says, or -1
    pieces: Int[Any, "*batch copies context"]  # its last ones, padded at the end with 0
    allowed: Int[Any, "*batch copies"]
    required: Int[Any, "*batch copies"]
    # After these pieces (0 is any), this token would spell out a value that has a token of its own.
    contexts: Int[Any, "*batch bans context"]
    banned: Int[Any, "*batch bans"]


def _kind(token: str) -> int:
    text = token.strip()
    if any(character.isalnum() for character in text):
        return Kind.AND if text == "and" else Kind.WORD
    for index, (opening, closing) in enumerate(map(tuple, BRACKETS)):
        if text in (opening, closing):
            opens = text == opening and (opening != closing or token == f" {opening}")
            return (Kind.OPEN if opens else Kind.CLOSE) + index
    if token.endswith((". ", "! ", "? ")) or text in "。！？":
        return Kind.STOP
    return Kind.COMMA if text in ",、，" else Kind.PAUSE if text in ";:" else Kind.JOINER


@lru_cache(maxsize=1 << 16)
def _pieces(folded: str) -> tuple[int, ...]:
    # Rendering may turn "a" into "an". Two pieces with one hash could only ban too much.
    return tuple(zlib.crc32(("a" if p == "an" else p).encode()) >> 1 | 1 for p in folded.split(" "))


class RuleBook:
    def __init__(self, vocabulary: Vocabulary, has_plain_words: bool) -> None:
        """Classify the vocabulary's words. With `has_plain_words`, it has no names or numbers."""
        words = vocabulary.words

        def kind(token: str) -> int:
            if has_plain_words:
                return _kind(token)
            word, lowered = token.strip(), token.strip().lower()
            if word == lowered:
                return Kind.NEVER if is_number(word) else _kind(token)
            is_ordinary = lowered in _SENTENCE_OPENERS or (token.lower() in words and not is_number(lowered))
            return Kind.CAPITALISED if is_ordinary and word == lowered.capitalize() else Kind.NEVER

        kinds = np.array([Kind.NEVER] * RESERVED + [kind(token) for token in words.strings], np.int32)
        kinds[END] = Kind.END
        pieces = [0] * RESERVED + [_pieces(fold(token))[-1] for token in words.strings]
        self.lexicon = Lexicon(kinds, np.array(pieces, np.int32))
        self.stop = next((token for token in (". ", "。") if token in words), "")
        self._words: defaultdict[int, list[int]] = defaultdict(list)  # by piece
        for number, piece in enumerate(pieces):
            self._words[piece].append(number)

    def rules(self, copyable: Copyable) -> Rules:
        texts, said = copyable.texts, copyable.values
        pieces = [_pieces(fold(text)) for text in texts]
        bans = sorted(set(self._bans(copyable.never_spelt, pieces, said)))
        return Rules(
            np.array(
                [Kind.VALUE if n >= 0 else _kind(text) for text, n in zip(texts, said, strict=True)], np.int32
            ),
            np.array(said, np.int32),
            np.array([(*p[-CONTEXT:], *[0] * CONTEXT)[:CONTEXT] for p in pieces], np.int32).reshape(
                -1, CONTEXT
            ),
            np.array(copyable.allowed, np.int32),
            np.array(copyable.required, np.int32),
            np.array([context for context, _ in bans], np.int32).reshape(-1, CONTEXT),
            np.array([token for _, token in bans], np.int32),
        )

    def _bans(
        self, spellings: Iterable[str], copies: Sequence[tuple[int, ...]], said: Sequence[int]
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """Yield every last token of a way to write a value other than by copying it."""
        by_first_piece = defaultdict(list)
        for number, pieces in enumerate(copies):
            by_first_piece[pieces[0]].append(number)
        for spelling in spellings:
            if not any(character.isalnum() for character in spelling):  # A value of "." cannot ban the stop.
                continue
            pieces = _pieces(spelling)
            for cut in range(len(pieces)):
                context, rest = (
                    ((0,) * CONTEXT + pieces[max(0, cut - CONTEXT) : cut])[-CONTEXT:],
                    pieces[cut:],
                )
                if len(rest) == 1:
                    yield from ((context, word) for word in self._words.get(rest[0], ()))
                for number in by_first_piece.get(rest[0], ()):
                    if copies[number][: len(rest)] == rest and (cut or said[number] < 0):
                        yield context, ~number


def pad_rules(rules: Sequence[Rules], rows: int, copies: int, bans: int) -> Rules:
    def padded(name: str, length: int) -> np.ndarray:
        parts = [getattr(one, name) for one in rules]
        result = np.full((rows, length, *parts[0].shape[1:]), -1 if name == "values" else PAD, np.int32)
        for row, part in enumerate(parts):
            result[row, : len(part)] = part
        return result

    return Rules(
        *(padded(name, bans if name in ("contexts", "banned") else copies) for name in Rules._fields)
    )
