"""The arrays of both readers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jaxtyping import Int

from hmgen.config import ModelConfig

# The columns of a token. The paper's reader has only the first two.
WORD = 0  # its id among the input words
TOKEN = 1  # what saying it outputs: an output word's id, or ~j for the record's jth other word
SUFFIX, ALIGNED = 2, 3  # a hash of its last letters; 1 + the place in the question of a word with its stem
SUFFIXES = 512
MARKS = {"shape": 9, "rarity": 6, "match": 3, "sentence": 8, "rank": 4, "before": 7, "after": 7}  # and sizes
FIRST_MARK = 4

# A candidate is a passage as the selector sees it. Its first column is one of these, or 0 for padding.
PASSED_OVER, SELECTED = 1, 2
MEASURES, CUES = 35, 5  # reader-copy's other columns: numbers in hundredths, and then word ids

Ids = Int[np.ndarray, "_ _"]


class PassageExample(NamedTuple):
    question: Int[np.ndarray, "question columns"]
    passage: Int[np.ndarray, "passage columns"]  # the one that the answer is written from
    targets: Int[np.ndarray, " steps"]
    candidates: Int[np.ndarray, "candidates _"]


class PassageBatch(NamedTuple):
    """Rows padded with 0."""

    question: Int[Any, "batch question columns"]
    passage: Int[Any, "batch passage columns"]
    targets: Int[Any, "batch steps"]
    candidates: Int[Any, "batch candidates _"]

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.question.shape[1], self.passage.shape[1], self.targets.shape[1]

    @property
    def tokens(self) -> Int[Any, "batch items"]:
        """What a copy of each item outputs. The items are the passage's tokens, and then the question's."""
        return jnp.concatenate([self.passage[..., TOKEN], self.question[..., TOKEN]], axis=1)


def blank_example(config: ModelConfig) -> PassageExample:
    tokens = np.zeros((0, FIRST_MARK + len(MARKS) if config.copies_passage else 2), np.int32)
    columns = 1 + (MEASURES + CUES if config.copies_passage else config.passage_tokens)
    return PassageExample(tokens, tokens, np.zeros(0, np.int32), np.zeros((0, columns), np.int32))


def stacked(parts: Sequence[np.ndarray], *shape: int) -> Int[np.ndarray, "rows ..."]:
    """`parts`, padded along every axis."""
    padded = np.zeros(shape, np.int32)
    for row, part in enumerate(parts):
        padded[row][tuple(map(slice, part.shape))] = part
    return padded


def pad_passages(
    examples: Sequence[PassageExample], rows: int, shape: tuple[int, int, int], config: ModelConfig
) -> PassageBatch:
    axes = zip((*shape, config.candidates), blank_example(config), strict=True)
    return PassageBatch(
        *(
            stacked([example[part] for example in examples], rows, length, *blank.shape[1:])
            for part, (length, blank) in enumerate(axes)
        )
    )
