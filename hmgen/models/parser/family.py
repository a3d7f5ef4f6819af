"""The parser, as a family."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jax
import numpy as np

from hmgen.errors import InputError
from hmgen.models.bert import BertShape
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Examples, Shape, pack
from hmgen.models.family import Family
from hmgen.models.gradient_cases import GradientCase
from hmgen.models.module import Batch, Params
from hmgen.models.parser import grammar
from hmgen.models.parser.answerer import ParserAnswerer
from hmgen.models.parser.batch import (
    ITEM_COLUMNS,
    ITEM_FIELDS,
    PIECE_COLUMNS,
    ParserBatch,
    ParserExample,
    named_columns,
)
from hmgen.models.parser.config import ParserConfig
from hmgen.models.parser.featuriser import Featuriser
from hmgen.models.parser.grammar import Role
from hmgen.models.parser.module import ParserModule
from hmgen.models.parser.training_set import ExampleMaker
from hmgen.models.published_bert import PublishedBert
from hmgen.records.files import Split
from hmgen.text.vocabulary import RESERVED, Index, Vocabulary
from hmgen.token_ids import END

_featuriser_of = lru_cache(maxsize=1)(Featuriser)


def vocabulary_of(published: PublishedBert) -> Vocabulary:
    pretrained = {
        "name": published.pinned,
        "shape": published.shape._asdict(),
        "tokenizer": published.tokenizer_json,
    }
    return Vocabulary(Index(grammar.KEYWORDS), Index(), Index(), Index(), pretrained=pretrained)


class ParserFamily(Family):
    config = ParserConfig
    answerer = ParserAnswerer
    evidence = "sources"
    encoder_version = 2
    has_slow_steps = True

    def _encoded(self, tokenizer: str, config: ParserConfig, is_varied: bool, split: Split) -> Examples:
        if not isinstance(split.path, Path):
            raise InputError(
                f"{split.path}: the parser reads its tables from a disk; copy the data set there"
            )
        maker = ExampleMaker(_featuriser_of(tokenizer), config)
        return pack(maker.examples(split, is_varied), self.blank(config))

    def training_set(self, corpus: Corpus, config: ParserConfig) -> tuple[Examples, Vocabulary]:
        published = PublishedBert(config.pretrained)
        return corpus.join(
            corpus.map(partial(self._encoded, published.tokenizer_json, config, True))
        ), vocabulary_of(published)

    def examples(self, corpus: Corpus, vocabulary: Vocabulary, config: ParserConfig) -> Examples:
        assert vocabulary.pretrained
        return corpus.join(
            corpus.map(partial(self._encoded, vocabulary.pretrained["tokenizer"], config, False))
        )

    def blank(self, config: Any) -> ParserExample:
        return ParserExample(
            *(np.zeros(shape, np.int32) for shape in [(0, PIECE_COLUMNS), (0, ITEM_COLUMNS), 0])
        )

    def batch(self, padded: ParserExample, config: Any) -> ParserBatch:
        return named_columns(padded)

    def row_cost(self, shape: Shape, mean_steps: float) -> float:
        return shape.question * (1 + shape.question / 600) + 0.3 * shape.steps + 0.05 * shape.slots

    def module(self, config: Any, vocabulary: Vocabulary) -> ParserModule:
        assert vocabulary.pretrained
        return ParserModule(config, vocabulary.sizes, BertShape(**vocabulary.pretrained["shape"]))

    def initial_params(self, config: Any, vocabulary: Vocabulary, seed: int) -> Params:
        assert vocabulary.pretrained
        published = PublishedBert(vocabulary.pretrained["name"])
        return {**super().initial_params(config, vocabulary, seed), "encoder": published.params()}

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """Return a case with a tiny random encoder and `select column where column = value`."""
        sizes = Vocabulary(Index(grammar.KEYWORDS), Index(), Index(), Index()).sizes
        module = ParserModule(ParserConfig(width=4), sizes, BertShape(7, 4, 2, 5, 1, positions=8))
        keywords = [RESERVED + grammar.KEYWORDS.index(word) for word in ("select", "where", "=", ")")]

        def batch_of(mask: np.ndarray) -> Batch:
            pieces = [*([1 + n, 1, 1 + n, 0, n] for n in range(4)), [5, 3, 0, 1, 0], [6, 2, 0, 1, 0]]
            items = np.zeros((2, ITEM_COLUMNS), np.int32)
            items[:, 0], items[1, 2], items[:, -1] = (Role.TEXT_COLUMN, Role.TEXT), 1, 2
            items[:, ITEM_FIELDS : ITEM_FIELDS + 14 : 2] = mask @ 2 ** np.arange(4)
            targets = [keywords[0], ~0, keywords[1], ~0, keywords[2], ~1, keywords[3], END]
            return self.pad(
                [ParserExample(np.array(pieces), items, np.array(targets))], 1, Shape(7, 3, 9), None
            )

        def arguments(mask: np.ndarray) -> tuple[Params, Batch]:
            shapes = jax.eval_shape(module.init, jax.random.key(0), batch_of(mask))["params"]
            return jax.tree.map(lambda x: 0.1 * random.normal(size=x.shape), shapes), batch_of(mask)

        return {model: GradientCase(lambda params, batch: module.apply({"params": params}, batch), arguments)}


FAMILY = ParserFamily()
