"""Records to arrays."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.config import ModelConfig
from hmgen.faithful.batch import COLUMNS, ItemBatch
from hmgen.features import ROLE_FEATURES, SPELLING_FEATURES, role_features, spelling_features
from hmgen.reader.batch import PassageBatch, PassageExample, pad_passages
from hmgen.records import Record
from hmgen.rendering import Piece
from hmgen.text import Mention, find_mentions, fold, tokenize
from hmgen.vocabulary import END, UNKNOWN, Index, Vocabulary


class Batch(NamedTuple):
    """Rows padded with 0. A record's distinct values are numbered in alphabetical order."""

    question: Int[Any, "batch question"]  # word ids
    question_values: Int[Any, "batch question"]  # the value that the token says, or -1
    keys: Int[Any, "batch slots"]  # key ids
    values: Int[Any, "batch slots"]  # the value that the slot holds
    roles: Int[Any, "batch slots roles"]
    spellings: Int[Any, "batch slots spellings"]  # hashed features, or the one entity id
    targets: Int[Any, "batch steps"]  # a word id, or ~j for a copy of value j

    @property
    def shape(self) -> "Shape":
        return Shape(self.question.shape[1], self.keys.shape[1], self.targets.shape[1])

    @property
    def tokens(self) -> Int[Any, "batch slots"]:
        """What a copy of each slot outputs."""
        return ~self.values


AnyBatch = Batch | ItemBatch | PassageBatch


class Example(NamedTuple):
    """One row of a batch before padding, with the fields that share an axis side by side."""

    question: Int[np.ndarray, "question 2"]  # word, value
    slots: Int[np.ndarray, "slots columns"]  # key, value, roles, spellings
    targets: Int[np.ndarray, " steps"]


AnyExample = Example | PassageExample


def feature_counts(config: ModelConfig) -> tuple[int, int]:
    """How many role and spelling features a slot has."""
    if config.values == "entities":
        return 0, 1
    return ROLE_FEATURES, SPELLING_FEATURES


def slot_columns(config: ModelConfig) -> int:
    return COLUMNS if config.is_faithful else 2 + sum(feature_counts(config))


def question_token(
    question: str, token: str | Mention, words: Index, numbers: Mapping[str, int]
) -> tuple[int, int]:
    """The token's word id, and the number of the value that it says, or -1."""
    if isinstance(token, str):
        return words.id(fold(token)), -1
    # A tag such as "music" can collide with an ordinary word of the question, which must stay readable.
    is_plain_word = " " not in token.value and question[token.start : token.end].islower()
    return words.id(token.value) if is_plain_word else UNKNOWN, numbers[token.value]


class RecordEncoder:
    """Encodes one record's input. It reads the question and the memory, and nothing else."""

    def __init__(self, record: Record, vocabulary: Vocabulary, config: ModelConfig) -> None:
        self.record, self._vocabulary = record, vocabulary
        self.spellings = record.spellings()
        values = [fold(slot.value) for slot in record.memory]
        self._numbers = {value: number for number, value in enumerate(sorted(set(values)))}
        self.copyable = {value: ~number for value, number in self._numbers.items()}
        self.tokens = [self.copyable[value] for value in values]  # by slot
        mentions = find_mentions(record.question, self.spellings)
        question = [
            question_token(record.question, token, vocabulary.question_words, self._numbers)
            for token in tokenize(record.question, mentions)
        ]
        keys = [fold(slot.key) for slot in record.memory]
        features: list[tuple[int, ...]]
        if config.values == "entities":
            features = [(vocabulary.entities.id(value),) for value in values]
        else:
            features = _hashed_features(keys, values, {m.value for m in mentions}, config.hash_buckets)
        slots = [
            (vocabulary.keys.id(key), self._numbers[value], *row)
            for key, value, row in zip(keys, values, features, strict=True)
        ]
        self.inputs = Example(
            np.array(question, np.int32).reshape(-1, 2),
            np.array(slots, np.int32).reshape(-1, slot_columns(config)),
            np.zeros(0, np.int32),
        )

    @cached_property
    def origins(self) -> list[Piece]:
        return [Piece("value", index, slot.value) for index, slot in enumerate(self.record.memory)]

    def with_reference(self, reference: str, mentions: Sequence[Mention] | None = None) -> Example:
        if mentions is None:
            mentions = find_mentions(reference, self.spellings)
        targets = [
            self._vocabulary.words.id(token) if isinstance(token, str) else ~self._numbers[token.value]
            for token in tokenize(reference, mentions)
        ]
        return self.inputs._replace(targets=np.array([*targets, END], np.int32))


def _hashed_features(
    keys: Sequence[str], values: Sequence[str], in_question: set[str], buckets: int
) -> list[tuple[int, ...]]:
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for key, value in sorted(zip(keys, values, strict=True)):
        ranks[key].setdefault(value, len(ranks[key]))
    return [
        role_features(key, ranks[key][value], len(ranks[key]), value in in_question, buckets)
        + spelling_features(value, buckets)
        for key, value in zip(keys, values, strict=True)
    ]


class Shape(NamedTuple):
    """The padded lengths of a batch."""

    question: int
    slots: int  # or a passage's tokens
    steps: int


def pad(examples: Sequence[Any], rows: int, shape: Shape, config: ModelConfig) -> AnyBatch:
    if config.is_reader:
        return pad_passages(examples, rows, shape, config)
    question = np.zeros((rows, shape.question, 2), np.int32)
    slots = np.zeros((rows, shape.slots, slot_columns(config)), np.int32)
    targets = np.zeros((rows, shape.steps), np.int32)
    for row, example in enumerate(examples):
        for padded, part in zip((question, slots, targets), example, strict=True):
            padded[row, : len(part)] = part
    if config.is_faithful:
        return ItemBatch(question, slots, targets)
    roles, _ = feature_counts(config)
    return Batch(
        question=question[..., 0],
        question_values=question[..., 1],
        keys=slots[..., 0],
        values=slots[..., 1],
        roles=slots[..., 2 : 2 + roles],
        spellings=slots[..., 2 + roles :],
        targets=targets,
    )


def longest(examples: Sequence[Example]) -> Shape:
    """The smallest shape that holds every example. No axis is empty, so that every array op is defined."""
    return Shape(*(max(1, *(len(part) for part in parts)) for parts in zip(*examples, strict=True)))
