"""One record as items: its slots, their other forms, and the words of its keys and its question."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import regex

from hmgen.decoding.rendering import Piece
from hmgen.errors import InputError
from hmgen.models.facts.batch import (
    COLUMNS,
    FEATURES,
    KEY_WORD,
    KEY_WORDS,
    QUESTION_WORD,
    Items,
)
from hmgen.models.facts.config import FactConfig
from hmgen.models.slots import Featuriser, SlotExample, question_token
from hmgen.records import Slot
from hmgen.text.tokens import Mention, fold, key_words
from hmgen.text.values import SUBJECT_KEY
from hmgen.text.vocabulary import Vocabulary
from hmgen.token_ids import END

MAX_ITEMS = 4096


@lru_cache(maxsize=1 << 16)
def described(text: str, value: str) -> tuple[str, ...]:
    """Return three features that name a spelling, and three that give its shape."""
    words = fold(text).split(" ")
    shape = regex.sub(r"(.+?)\1+", r"\1+", regex.sub(r"\p{Lu}\p{L}*", "A", regex.sub(r"\d+", "0", text[:60])))
    shape = regex.sub(r"\p{Ll}+", "a", shape)
    return (
        f"whole {fold(text)}",
        f"first {words[0]}",
        f"last {words[-1]}",
        f"shape {shape[:12]}",
        f"end {words[-1][-2:] if len(words) == 1 and not text[-1].isdigit() else min(len(words), 5)}",
        f"change {max(-3, min(3, len(words) - len(fold(value).split(' '))))} {text == value}",
    )


class ItemFeaturiser(Featuriser):
    """A subclass adds the slots' items, and decides which token says each value."""

    slots: list[tuple[Slot, Piece]]
    numbers: dict[str, int]  # of each value
    _vocabulary: Vocabulary

    def _begin_items(self) -> None:
        self._keys = {key: n for n, key in enumerate(sorted({fold(slot.key) for slot, _ in self.slots}))}
        self.items: list[Items] = []
        self.origins: list[Piece] = []
        self._features: list[Sequence[int]] = []

    def _end_items(self, question: list[str | Mention]) -> None:
        record, vocabulary = self.record, self._vocabulary
        if len(self.items) > MAX_ITEMS:
            raise InputError(
                f"record {record.id} has {len(self.items):,} slots, forms and words to copy from; "
                f"the limit is {MAX_ITEMS:,}"
            )
        rows = [(*item, *features) for item, features in zip(self.items, self._features, strict=True)]
        self.tokens = [item.token for item in self.items]
        asked = [
            question_token(record.question, t, vocabulary.question_words, self.numbers) for t in question
        ]
        self.inputs = SlotExample(
            np.array(asked, np.int32).reshape(-1, 2),
            np.array(rows, np.int32).reshape(-1, COLUMNS),
            np.zeros(0, np.int32),
        )

    @staticmethod
    def columns(config: FactConfig) -> int:
        return COLUMNS

    def _add(self, item: Items, origin: Piece, features: Sequence[int] = ()) -> None:
        self.items.append(item)
        self.origins.append(origin)
        self._features.append([*features, *[0] * (FEATURES - len(features))])

    def _key_word_ids(self, words: list[str]) -> list[int]:
        ends = words if len(words) <= KEY_WORDS else words[: KEY_WORDS // 2] + words[-KEY_WORDS // 2 :]
        return [*map(self._vocabulary.question_words.id, ends), *[0] * (KEY_WORDS - len(ends))]

    def _word(self, token: str) -> int:
        """Return a word's token: its id in the vocabulary, or else one of the record's copyable strings."""
        lowered = token.lower()
        if lowered in self._vocabulary.words:
            return self._vocabulary.words.id(lowered)
        return self.copyable.setdefault(_as_word(token), ~len(self.copyable))

    def _add_key_words(self, slots: list[tuple[Slot, Piece]]) -> None:
        vocabulary = self._vocabulary
        holders = {fold(slot.key): (slot, origin) for slot, origin in reversed(slots)}
        for key, (slot, origin) in sorted(holders.items()):
            words, previous = key_words(slot.key) if key != SUBJECT_KEY else [], 0
            for place, word in enumerate(words):
                token, written = self._word(f" {word} "), word if word.isupper() else word.lower()
                item = Items(KEY_WORD, token, previous, key=self._keys[key], key_id=vocabulary.keys.id(key))
                shape = (
                    f"place {min(place, 3)}",
                    f"left {min(len(words) - place, 3)}",
                    f"ends {written[-2:]}",
                )
                word_id, shape_ids = (
                    vocabulary.question_words.id(fold(word)),
                    map(vocabulary.entities.id, shape),
                )
                features = [word_id, *[0] * (FEATURES - 1 - len(shape)), *shape_ids]
                self._add(item, Piece("key", origin.slot, f" {written} "), features)
                previous = token

    def _add_question(self, question: list[str | Mention]) -> None:
        previous = 0
        for position, token in enumerate(question):
            if isinstance(token, str):
                item, origin = Items(QUESTION_WORD, self._word(token)), Piece("question", None, token)
            else:
                copy = self._question_copy(token)
                item = Items(QUESTION_WORD, copy, value=self.numbers[token.value], in_question=1)
                origin = self.origins[next(n for n, other in enumerate(self.items) if other.token == copy)]
            self._add(item._replace(follows=previous, position=position), origin)
            previous = item.token

    @abstractmethod
    def _question_copy(self, mention: Mention) -> int:
        """Return the token of a value that the question mentions."""

    @abstractmethod
    def _reference_copy(self, reference: str, mention: Mention) -> int:
        """Return the token of a value as the reference spells it."""

    @property
    def item_keys(self) -> list[str]:
        keys = [*self._keys, ""]  # NONE is the last
        return [keys[item.key] for item in self.items]

    def targets(self, reference: str, tokens: Sequence[str | Mention]) -> list[int]:
        """Return a reference's tokens. A word that is neither in the vocabulary nor an item is unknown."""
        words = self._vocabulary.words
        return [
            self.copyable.get(_as_word(token), words.id(token.lower()))
            if isinstance(token, str)
            else self._reference_copy(reference, token)
            for token in tokens
        ] + [END]


def _as_word(token: str) -> str:
    """Return a word's copyable string. A mark such as "-" is tagged, lest it pass for a value's spelling."""
    return token.lower() if " " in token else f"\t{token.lower()}"
