"""The t5 model, as a family. It keeps the faithful model's facts and picker."""

import dataclasses
from typing import Any

import jax
import numpy as np

from hmgen.models.corpus import Corpus
from hmgen.models.examples import Shape
from hmgen.models.facts.batch import named_columns
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.family import FEATURE_COUNT_FACTOR, FactFamily
from hmgen.models.facts.items import ItemFeaturiser
from hmgen.models.facts.nodes import ContentPlan
from hmgen.models.facts.vocabulary_builder import VocabularyBuilder
from hmgen.models.gradient_cases import GradientCase
from hmgen.models.memory_family import Supervised
from hmgen.models.module import Batch, Params
from hmgen.models.slots import SlotExample
from hmgen.models.t5 import words as output_words
from hmgen.models.t5.answerer import T5Answerer
from hmgen.models.t5.config import T5Config
from hmgen.models.t5.featuriser import T5Featuriser
from hmgen.models.t5.module import T5Module
from hmgen.models.t5.network import Architecture
from hmgen.models.t5.published_files import PublishedT5, pieces_of
from hmgen.models.t5.untrained import UntrainedAnswerer
from hmgen.records.record import Record
from hmgen.text.vocabulary import RESERVED, Index, Vocabulary
from hmgen.token_ids import END, PAD, UNKNOWN


class T5Family(FactFamily):
    config = T5Config
    answerer = T5Answerer
    pretrained = UntrainedAnswerer
    encoder_version = 6
    has_slow_steps = True

    def output_words(self, builder: VocabularyBuilder, config: Any) -> tuple[Index, list[str]]:
        trained, left_out = builder.words(config)
        pieces = pieces_of(PublishedT5(config.pretrained).tokenizer_json)
        return output_words.whole_words(
            pieces, trained.strings, lambda word: builder.is_plain(word, config)
        ), left_out

    def open_vocabulary(self, corpus: Corpus, config: Any) -> Vocabulary:
        published = PublishedT5(config.pretrained)
        pretrained = {
            "name": published.name,
            "revision": published.revision,
            "architecture": published.architecture._asdict(),
            "tokenizer": published.tokenizer_json,
        }
        found = super().open_vocabulary(corpus, config)
        assert found.grounding
        grounding = found.grounding.model_copy(update={"words_new_keys": True, "echoes_questions": False})
        return dataclasses.replace(found, question_words=Index(), grounding=grounding, pretrained=pretrained)

    def encodes_alike(self, stored: Vocabulary, fresh: Vocabulary) -> bool:
        """Compare vocabularies, given that a run keeps the revision and architecture that it began with."""
        tokenizers = {(one.pretrained or {}).get("tokenizer") for one in (stored, fresh)}
        as_begun = dataclasses.replace(fresh, pretrained=stored.pretrained)
        return len(tokenizers) == 1 and super().encodes_alike(stored, as_begun)

    def id_columns(self, parts: SlotExample, config: FactConfig) -> dict[str, list[np.ndarray]]:
        return {
            name: ids for name, ids in super().id_columns(parts, config).items() if name != "question_words"
        }

    def least_counts(self, config: FactConfig) -> dict[str, int]:
        return {"entities": FEATURE_COUNT_FACTOR * config.min_count}

    def planned(
        self, record: Record, vocabulary: Vocabulary, config: FactConfig, plan: ContentPlan
    ) -> T5Featuriser:
        return T5Featuriser(record, vocabulary, config, plan)

    def supervised(self, featuriser: ItemFeaturiser, config: FactConfig) -> Supervised:
        """Yield each reference's example, whose input asks only for what it states, and marks faults."""
        assert isinstance(featuriser, T5Featuriser)
        for example, mentions in super().supervised(featuriser, config):
            items = named_columns(example.slots)[0]
            is_faulty = config.mark_faults and bool(items.faulty.any() or UNKNOWN in example.targets)
            yield (
                featuriser.with_input(
                    example, (items.answers_here | items.required & items.said) > 0, is_faulty
                ),
                mentions,
            )

    def row_cost(self, shape: Shape, mean_steps: float) -> float:
        return shape.question + 1.25 * shape.steps

    def module(self, config: Any, vocabulary: Vocabulary) -> Any:
        assert vocabulary.pretrained
        return T5Module(config, vocabulary.sizes, Architecture(**vocabulary.pretrained["architecture"]))

    def initial_params(self, config: Any, vocabulary: Vocabulary, seed: int) -> Params:
        assert vocabulary.pretrained
        name, revision = vocabulary.pretrained["name"], vocabulary.pretrained["revision"]
        params = PublishedT5(f"{name.partition('@')[0]}@{revision}" if revision else name).params()
        params |= output_words.tables(vocabulary.words, pieces_of(vocabulary.pretrained["tokenizer"]), params)
        outputs = params.pop("outputs")
        if not vocabulary.pretrained["architecture"]["scales_output"]:
            params["pieces_out"] = outputs
        return params | self.module(config, vocabulary).new_params(np.random.default_rng(seed))

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """Return a case with a tiny random T5 of the gated kind.

        A mask says which of four items there are.
        """
        config, sizes = T5Config(), Vocabulary(Index("ab"), Index(), Index(), Index("c")).sizes
        module = T5Module(config, sizes, Architecture(6, 3, 2, 2, 3, 1, 1, 4, 8, is_gated=True))

        def batch_of(mask: np.ndarray) -> Batch:
            slots = np.zeros((mask.sum(), self.featuriser.columns(config)), np.int32)
            items, spelt, names, _ = named_columns(slots)
            items.kind[:], items.token[:], names[:, 0] = (
                1,
                ~np.arange(len(slots)),
                RESERVED * (np.arange(len(slots)) % 2),
            )
            items.value[:], items.position[:] = np.divmod(np.arange(len(slots)), 2)
            spelt[:, 0] = 1 + np.arange(len(slots))
            source = np.array([(1 + place, place - 1) for place in range(1 + mask.sum())], np.int32)
            targets = np.array([RESERVED, ~1 if mask.any() else RESERVED + 1, END, PAD], np.int32)
            return self.pad([SlotExample(source, slots, targets)], 1, Shape(5, 4, 4), config)

        def arguments(mask: np.ndarray) -> tuple[Params, Batch]:
            shapes = jax.eval_shape(module.init, jax.random.key(0), batch_of(mask))["params"]
            return jax.tree.map(lambda x: 0.5 * random.normal(size=x.shape), shapes), batch_of(mask)

        return {model: GradientCase(lambda params, batch: module.apply({"params": params}, batch), arguments)}


FAMILY = T5Family()
