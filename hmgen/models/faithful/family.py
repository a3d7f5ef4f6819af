"""The faithful model, as a family."""

import dataclasses
import logging
from functools import lru_cache

from hmgen.models.faithful.answerer import FaithfulAnswerer
from hmgen.models.faithful.batch import ItemBatch, named_columns
from hmgen.models.faithful.config import FaithfulConfig
from hmgen.models.faithful.featuriser import ItemFeaturiser
from hmgen.models.faithful.module import FaithfulModule
from hmgen.models.faithful.supervision import Supervision
from hmgen.models.faithful.vocabulary_builder import VocabularyBuilder
from hmgen.models.memory_family import MemoryFamily, Supervised, pruned
from hmgen.models.slots import SlotExample
from hmgen.records.files import Split
from hmgen.text.tokens import find_mentions
from hmgen.text.vocabulary import Vocabulary

# A feature of a value is counted in every example whose memory has it, said or not, so it needs more.
FEATURE_COUNT_FACTOR = 8
log = logging.getLogger(__name__)
_supervision = lru_cache(maxsize=1)(Supervision)


class FaithfulFamily(MemoryFamily):
    config = FaithfulConfig
    answerer = FaithfulAnswerer
    featuriser = ItemFeaturiser
    why_unknown = "under min_count, or facts outside the memory"

    def open_vocabulary(self, split: Split, config: FaithfulConfig) -> Vocabulary:
        """Its words take a pass of their own."""
        builder = VocabularyBuilder(_supervision(config).completed(record) for _, record in split)
        words, left_out = builder.words(config)
        if left_out:
            log.info(
                "only copied, as names, numbers or facts (see plain_words): %s", ", ".join(left_out[:12])
            )
        if builder.unanswered:
            effect = 'they teach "no answer"' if builder.answered else "so the model will pick no slots"
            log.warning(
                "%s: %d records have no answer that is a slot's value; %s",
                split.path,
                builder.unanswered,
                effect,
            )
        found = super().open_vocabulary(split, config)
        return dataclasses.replace(found, words=words, statistics=builder.statistics(config.min_count))

    def drop_rare(self, vocabulary: Vocabulary, parts: SlotExample, config: FaithfulConfig) -> None:
        least, (_, key_words, *features) = config.min_count, named_columns(parts.slots)
        vocabulary.question_words = pruned(vocabulary.question_words, least, parts.question[:, 0], key_words)
        vocabulary.entities = pruned(vocabulary.entities, FEATURE_COUNT_FACTOR * least, *features)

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
