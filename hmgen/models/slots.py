"""A question and its memory as the ids that a model reads."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.decoding.guard_rules import Copyable
from hmgen.decoding.rendering import Piece
from hmgen.models.config import MemoryConfig
from hmgen.records.record import Record
from hmgen.text.tokens import Mention, find_mentions, fold, tokenize
from hmgen.text.vocabulary import Index, Vocabulary
from hmgen.token_ids import END, UNKNOWN


class SlotExample(NamedTuple):
    """One row of a batch before padding, with the fields that share an axis side by side."""

    question: Int[np.ndarray, "*rows question 2"]  # a word's id, and the value that it says or -1
    slots: Int[np.ndarray, "*rows slots columns"]
    targets: Int[np.ndarray, "*rows steps"]


def blank_slots(columns: int) -> SlotExample:
    return SlotExample(*(np.zeros(shape, np.int32) for shape in [(0, 2), (0, columns), 0]))


def question_token(
    question: str, token: str | Mention, words: Index, numbers: Mapping[str, int]
) -> tuple[int, int]:
    """Return the token's word id, and the number of the value that it says, or -1."""
    if isinstance(token, str):
        return words.id(fold(token)), -1
    # A tag such as "music" can collide with an ordinary word of the question, which must stay readable.
    is_plain_word = " " not in token.value and question[token.start : token.end].islower()
    return words.id(token.value) if is_plain_word else UNKNOWN, numbers[token.value]


class Featuriser(ABC):
    """Of one record's input. It reads the question, the memory and `must_mention`, and nothing else."""

    record: Record
    aliases: dict[str, str]  # as `find_mentions` takes them
    copyable: dict[str, int]  # each string that can be copied, and its token, from ~0 on
    tokens: list[int]  # by item
    origins: list[Piece]  # likewise
    inputs: SlotExample

    @abstractmethod
    def __init__(self, record: Record, vocabulary: Vocabulary, config: Any) -> None: ...

    @staticmethod
    @abstractmethod
    def columns(config: Any) -> int:
        """Return how many columns an item has."""

    @abstractmethod
    def targets(self, reference: str, tokens: Sequence[str | Mention]) -> list[int]: ...

    def mentions(self, text: str) -> list[Mention]:
        return find_mentions(text, self.aliases)

    def split(self, text: str, mentions: Sequence[Mention] | None = None) -> list[str | Mention]:
        return tokenize(text, self.mentions(text) if mentions is None else mentions)

    def with_reference(self, reference: str, mentions: Sequence[Mention] | None = None) -> SlotExample:
        targets = self.targets(reference, self.split(reference, mentions))
        return self.inputs._replace(targets=np.array(targets, np.int32))

    def limits(self, per_fact: bool) -> dict[str, int]:
        """Return how often each value may be said."""
        return self.record.mention_limits(self.aliases, per_fact)

    def for_guards(self, per_fact: bool) -> Copyable:
        aliases, limits = self.aliases, self.limits(per_fact)
        numbers = {value: number for number, value in enumerate(sorted(limits))}
        required = {aliases.get(fold(value)) for value in self.record.must_mention}
        return Copyable(
            list(self.copyable),
            [numbers[aliases[text]] if text in aliases else -1 for text in self.copyable],
            [limits[value] for value in numbers],
            [value in required for value in numbers],
            aliases.keys(),
        )


class SlotFeaturiser(Featuriser):
    """An item for each slot: its key's id, its value's number in alphabetical order, and `features`."""

    def __init__(self, record: Record, vocabulary: Vocabulary, config: MemoryConfig) -> None:
        self.record, self.vocabulary, self.config, self.aliases = record, vocabulary, config, record.aliases()
        keys, values = (
            [fold(slot.key) for slot in record.memory],
            [fold(slot.value) for slot in record.memory],
        )
        numbers = {value: number for number, value in enumerate(sorted(set(values)))}
        self.copyable = {value: ~number for value, number in numbers.items()}
        self.tokens = [self.copyable[value] for value in values]
        self.origins = [Piece("value", index, slot.value) for index, slot in enumerate(record.memory)]
        mentions = find_mentions(record.question, self.aliases)
        question = [
            question_token(record.question, token, vocabulary.question_words, numbers)
            for token in tokenize(record.question, mentions)
        ]
        features = self.features(keys, values, {mention.value for mention in mentions})
        slots = [
            (vocabulary.keys.id(key), numbers[value], *row)
            for key, value, row in zip(keys, values, features, strict=True)
        ]
        self.inputs = SlotExample(
            np.array(question, np.int32).reshape(-1, 2),
            np.array(slots, np.int32).reshape(-1, self.columns(config)),
            np.zeros(0, np.int32),
        )

    @staticmethod
    def columns(config: Any) -> int:
        return 2

    def features(self, keys: list[str], values: list[str], in_question: set[str]) -> list[tuple[int, ...]]:
        return [()] * len(keys)

    def targets(self, reference: str, tokens: Sequence[str | Mention]) -> list[int]:
        words = self.vocabulary.words
        return [words.id(t) if isinstance(t, str) else self.copyable[t.value] for t in tokens] + [END]
