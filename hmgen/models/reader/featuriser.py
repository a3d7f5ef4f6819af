"""A question and its passages as arrays. Nothing here reads which passage is selected."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from jaxtyping import Int

from hmgen.models.examples import stacked
from hmgen.models.reader.batch import PASSED_OVER, PassageExample, blank_example
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.matching import Described, passage_features, token_features
from hmgen.text.vocabulary import Vocabulary
from hmgen.text.words import words_of
from hmgen.token_ids import END, UNKNOWN

WHOLE = slice(None)


class PassageFeaturiser:
    def __init__(self, vocabulary: Vocabulary, config: ReaderConfig) -> None:
        self._outputs, self._config, self._blank = vocabulary.words, config, blank_example(config)
        self._described = lru_cache(1 << 12)(
            lambda text: Described(words_of(text), vocabulary.question_words)
        )

    def candidates(self, question: str, passages: Sequence[str]) -> Int[np.ndarray, "passages _"]:
        """Return the selector's input, with each passage marked as passed over."""
        if not passages:
            return self._blank.candidates
        described = [self._described(text) for text in passages]
        if self._config.copies_passage:
            rows = passage_features(self._described(question), described)
        else:
            ids = [passage.ids for passage in described]
            rows = stacked(ids, len(ids), max(self._config.passage_tokens, *map(len, ids)))
        return np.pad(rows, ((0, 0), (1, 0)), constant_values=PASSED_OVER)

    def example(
        self, question: str, passage: str, answer: str | None = None, window: slice = WHOLE
    ) -> PassageExample:
        """Return the writer's input: the question and `window` of the passage's tokens.

        `answer` is its target.
        """
        asked, read = self._described(question), self._described(passage)
        copies: dict[str, int] = {}

        def columns(text: Described, other: Described, part: slice) -> Int[np.ndarray, "tokens columns"]:
            tokens = [self._outputs.id(word) for word in text.words.folded[part]]
            if not self._config.copies_passage:
                return np.column_stack([text.ids[part], tokens]).astype(np.int32)
            tokens = [
                copies.setdefault(word, ~len(copies)) if token == UNKNOWN else token
                for word, token in zip(text.words.folded[part], tokens, strict=True)
            ]
            return np.column_stack([text.ids[part], tokens, token_features(text, other)[part]]).astype(
                np.int32
            )

        inputs = self._blank._replace(
            question=columns(asked, read, WHOLE), passage=columns(read, asked, window)
        )
        if answer is None:
            return inputs
        targets = [copies.get(word, self._outputs.id(word)) for word in words_of(answer).folded]
        return inputs._replace(targets=np.array([*targets, END], np.int32))
