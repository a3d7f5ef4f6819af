"""The arrays of both readers."""

from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jaxtyping import Int

from hmgen.models.reader.config import ReaderConfig

# An example's token has a column for each field of `Text`, and for each mark. The paper's reader has two.
TOKEN = 1
SUFFIXES = 512
MARKS = {"shape": 9, "rarity": 6, "match": 3, "sentence": 8, "rank": 4, "before": 7, "after": 7}  # and sizes
FIRST_MARK = 4

# A candidate is a passage as the selector sees it. Its first column is one of these, or 0 for padding.
PASSED_OVER, SELECTED = 1, 2
MEASURES, CUES = 35, 5  # reader-copy's other columns: numbers in hundredths, and then word ids


class PassageExample(NamedTuple):
    question: Int[np.ndarray, "question columns"]
    passage: Int[np.ndarray, "passage columns"]  # the one that the answer is written from
    targets: Int[np.ndarray, " steps"]
    candidates: Int[np.ndarray, "candidates _"]


class Text(NamedTuple):
    words: Int[Any, "batch tokens"]  # ids among the input words
    tokens: Int[Any, "batch tokens"]  # what saying each outputs: a word's id, or ~j for the jth other word
    suffixes: Int[Any, "batch tokens"] | None = None  # a hash of the last letters
    aligned: Int[Any, "batch tokens"] | None = None  # 1 + the place in the question of a word with the stem
    marks: dict[str, Int[Any, "batch tokens"]] | None = None


class Candidates(NamedTuple):
    labels: Int[Any, "batch candidates"]
    words: Int[Any, "batch candidates words"]  # the passage's first, or for reader-copy its cues
    measures: Int[Any, "batch candidates measures"] | None = None


class PassageBatch(NamedTuple):
    """Rows padded with 0."""

    question: Text
    passage: Text
    targets: Int[Any, "batch steps"]
    candidates: Candidates

    @property
    def tokens(self) -> Int[Any, "batch items"]:
        """Return what a copy of each item outputs.

        The items are the passage's tokens, and then the question's.
        """
        return jnp.concatenate([self.passage.tokens, self.question.tokens], axis=1)


def named_columns(padded: PassageExample, config: ReaderConfig) -> PassageBatch:
    def text(rows: np.ndarray) -> Text:
        columns = list(np.moveaxis(rows, -1, 0))
        marks = dict(zip(MARKS, columns[FIRST_MARK:], strict=False)) or None
        return Text(*columns[:FIRST_MARK])._replace(marks=marks)

    labels, rest = padded.candidates[..., 0], padded.candidates[..., 1:]
    columns = (rest[..., MEASURES:], rest[..., :MEASURES]) if config.copies_passage else (rest,)
    return PassageBatch(
        text(padded.question), text(padded.passage), padded.targets, Candidates(labels, *columns)
    )


def blank_example(config: ReaderConfig) -> PassageExample:
    tokens = np.zeros((0, FIRST_MARK + len(MARKS) if config.copies_passage else 2), np.int32)
    columns = 1 + (MEASURES + CUES if config.copies_passage else config.passage_tokens)
    return PassageExample(tokens, tokens, np.zeros(0, np.int32), np.zeros((0, columns), np.int32))
