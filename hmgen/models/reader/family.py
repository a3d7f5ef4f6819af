"""The two readers, as a family."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np

from hmgen.models.corpus import Corpus
from hmgen.models.examples import Examples, Shape
from hmgen.models.family import Family
from hmgen.models.gradient_cases import ITEMS, GradientCase
from hmgen.models.module import Params
from hmgen.models.reader.answerer import PassageAnswerer
from hmgen.models.reader.batch import SELECTED, PassageBatch, PassageExample, blank_example, named_columns
from hmgen.models.reader.config import READER_COPY, ReaderConfig
from hmgen.models.reader.copying import ReaderCopy
from hmgen.models.reader.featuriser import PassageFeaturiser
from hmgen.models.reader.module import ReaderModule
from hmgen.models.reader.paper import Reader
from hmgen.models.reader.supervision import as_language, passage_examples
from hmgen.models.reader.vocabulary_builder import build_vocabulary
from hmgen.models.reader.word_vectors import with_vectors
from hmgen.text.vocabulary import Index, Vocabulary


class ReaderFamily(Family):
    config = ReaderConfig
    answerer = PassageAnswerer
    evidence = "passages"
    encoder_version = 1
    why_unknown = "outside output_words"
    capped_tables: ClassVar = {"selector/cues": (1, "question_words")}

    def training_set(self, corpus: Corpus, config: ReaderConfig) -> tuple[Examples, Vocabulary]:
        vocabulary = build_vocabulary(corpus, config)
        return self.examples(corpus, vocabulary, config), vocabulary

    def examples(self, corpus: Corpus, vocabulary: Vocabulary, config: ReaderConfig) -> Examples:
        return passage_examples(corpus, vocabulary, config)

    def blank(self, config: ReaderConfig) -> PassageExample:
        return blank_example(config)

    def lengths(self, shape: Shape, config: ReaderConfig) -> Sequence[int]:
        return (*shape, config.candidates)

    def batch(self, padded: PassageExample, config: ReaderConfig) -> PassageBatch:
        return named_columns(padded, config)

    def at_step(self, padded: PassageExample, step: int, config: ReaderConfig) -> PassageExample:
        return as_language(padded) if step < config.warm_start_steps else padded

    def module(self, config: ReaderConfig, vocabulary: Vocabulary) -> ReaderModule:
        return (ReaderCopy if config.copies_passage else Reader)(config, vocabulary.sizes)

    def initial_params(self, config: ReaderConfig, vocabulary: Vocabulary, seed: int) -> Params:
        params = dict(super().initial_params(config, vocabulary, seed))
        if config.word_vectors:
            params["words"] = with_vectors(
                np.asarray(params["words"]), vocabulary.question_words, Path(config.word_vectors)
            )
        return params

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        losses = {model: "cross-entropy", f"{model}/l2": "l2"}
        return {name: self._gradient_case(model, loss, random) for name, loss in losses.items()}

    def _gradient_case(self, model: str, loss: str, random: np.random.Generator) -> GradientCase:
        """Return a case for the writer's and the selector's loss.

        A mask says how many words the texts have.
        """
        sizes = {
            "width": 4,
            "selector_width": 2,
            "passage_tokens": ITEMS,
            "candidates": 2,
            "decoder_layers": 2,
        }
        config = ReaderConfig.model_validate(
            {"model": model, "loss": loss, "bidirectional": model == READER_COPY} | sizes
        )
        vocabulary = Vocabulary(Index("ab"), Index("abc"), Index(), Index())
        featuriser = PassageFeaturiser(vocabulary, config)

        def batch_of(mask: np.ndarray) -> PassageBatch:
            question, passage = (" ".join(text[: mask.sum()]) for text in ("ceab", "acac"))
            candidates = featuriser.candidates(question, [passage, question] * int(mask.any()))
            candidates[:1, 0] = SELECTED
            example = featuriser.example(question, passage, "a c b")._replace(candidates=candidates)
            return self.pad([example], 1, Shape(ITEMS, ITEMS, 5), config)

        return self.loss_case(config, vocabulary, batch_of, random)


FAMILY = ReaderFamily()
