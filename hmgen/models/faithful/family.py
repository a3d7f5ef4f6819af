"""The faithful model, as a family."""

import dataclasses
import logging
from functools import lru_cache, partial, reduce

import numpy as np

from hmgen.models.corpus import Corpus
from hmgen.models.faithful.answerer import FaithfulAnswerer
from hmgen.models.faithful.batch import ItemBatch, named_columns
from hmgen.models.faithful.config import FaithfulConfig
from hmgen.models.faithful.featuriser import ItemFeaturiser
from hmgen.models.faithful.module import FaithfulModule
from hmgen.models.faithful.supervision import Supervision
from hmgen.models.faithful.vocabulary_builder import VocabularyBuilder
from hmgen.models.memory_family import MemoryFamily, Supervised
from hmgen.models.slots import SlotExample
from hmgen.records.files import Split
from hmgen.text.tokens import find_mentions
from hmgen.text.vocabulary import Vocabulary

# A feature of a value is counted in every example whose memory has it, said or not, so it needs more.
FEATURE_COUNT_FACTOR = 8
_supervision = lru_cache(maxsize=1)(Supervision)


def _survey(config: FaithfulConfig, split: Split) -> VocabularyBuilder:
    return VocabularyBuilder(_supervision(config).completed(record) for _, record in split)


class FaithfulFamily(MemoryFamily):
    config = FaithfulConfig
    answerer = FaithfulAnswerer
    featuriser = ItemFeaturiser
    encoder_version = 1
    why_unknown = "under min_count, or facts outside the memory"

    def open_vocabulary(self, corpus: Corpus, config: FaithfulConfig) -> Vocabulary:
        """Its words take a pass of their own."""
        builder = reduce(VocabularyBuilder.extended, corpus.map(partial(_survey, config)))
        words, left_out = builder.words(config)
        if left_out:
            some = ", ".join(left_out[:12])
            corpus.note(f"only copied, as names, numbers or facts (see plain_words): {some}", logging.INFO)
        if builder.unanswered:
            effect = 'they teach "no answer"' if builder.answered else "so the model will pick no slots"
            corpus.note(f"{builder.unanswered} records have no answer that is a slot's value; {effect}")
        found = super().open_vocabulary(corpus, config)
        return dataclasses.replace(found, words=words, statistics=builder.statistics(config.min_count))

    def id_columns(self, parts: SlotExample, config: FaithfulConfig) -> dict[str, list[np.ndarray]]:
        items, key_words, *features = named_columns(parts.slots)
        return {
            "question_words": [parts.question[:, 0], key_words],
            "keys": [items.key_id],
            "entities": features,
        }

    def least_counts(self, config: FaithfulConfig) -> dict[str, int]:
        return {"question_words": config.min_count, "entities": FEATURE_COUNT_FACTOR * config.min_count}

    def supervised(self, featuriser: ItemFeaturiser, config: FaithfulConfig) -> Supervised:
        supervision = _supervision(config)
        for reference in supervision.completed(featuriser.record).references:
            mentions = find_mentions(reference, featuriser.aliases)
            yield supervision.example(featuriser, reference, mentions), mentions

    def batch(self, padded: SlotExample, config: FaithfulConfig) -> ItemBatch:
        question, slots, targets = padded
        return ItemBatch(question[..., 0], question[..., 1], *named_columns(slots), targets)

    def module(self, config: FaithfulConfig, vocabulary: Vocabulary) -> FaithfulModule:
        return FaithfulModule(config, vocabulary.sizes, vocabulary.statistics.picks)


FAMILY = FaithfulFamily()
