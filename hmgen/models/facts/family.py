"""What the families that write facts share: their vocabulary, their examples and their answerer."""

import dataclasses
import logging
from collections.abc import Callable
from functools import lru_cache, partial, reduce

import numpy as np

from hmgen.models.corpus import Corpus
from hmgen.models.facts.answerer import FactAnswerer
from hmgen.models.facts.batch import ItemBatch, named_columns
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.content_plans import training_plan
from hmgen.models.facts.fact_statistics import FactStatistics
from hmgen.models.facts.featuriser import FactFeaturiser
from hmgen.models.facts.item_answerer import ItemAnswerer
from hmgen.models.facts.items import ItemFeaturiser
from hmgen.models.facts.nodes import ContentPlan
from hmgen.models.facts.sample import sampled_grounding
from hmgen.models.facts.supervision import FactSupervision, Supervision
from hmgen.models.facts.vocabulary_builder import VocabularyBuilder
from hmgen.models.memory_family import MemoryFamily, Supervised
from hmgen.models.slots import SlotExample
from hmgen.records.files import Split
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.vocabulary import Index, Vocabulary

# A feature of a value is counted in every example whose memory has it, said or not, so it needs more.
FEATURE_COUNT_FACTOR = 8


_supervision = lru_cache(maxsize=1)(FactSupervision)


def _counted(config: FactConfig, grounding: Grounding | None, split: Split) -> VocabularyBuilder:
    records = (_supervision(config).completed(record) for _, record in split)
    return FactStatistics(grounding, records) if grounding else VocabularyBuilder(records)


class FactFamily(MemoryFamily):
    config = FactConfig
    answerer: Callable[..., ItemAnswerer] = FactAnswerer
    featuriser: type[ItemFeaturiser] = FactFeaturiser
    why_unknown = "under min_count, or facts outside the memory"

    def open_vocabulary(self, corpus: Corpus, config: FactConfig) -> Vocabulary:
        """Return the first vocabulary. Its words take one pass over the corpus, and the facts another."""
        grounding = sampled_grounding(corpus, config) if config.facts else None
        builder = reduce(
            lambda one, later: one.extended(later), corpus.map(partial(_counted, config, grounding))
        )
        words, left_out = self.output_words(builder, config)
        if left_out:
            some = ", ".join(left_out[:12])
            corpus.note(f"only copied, as names, numbers or facts (see plain_words): {some}", logging.INFO)
        if builder.unanswered:
            effect = 'they teach "no answer"' if builder.answered else "so the model will pick no slots"
            corpus.note(f"{builder.unanswered} records have no answer that is a slot's value; {effect}")
        if isinstance(builder, FactStatistics):
            grounding = builder.grounding(words, config)
            if builder.unusable:
                corpus.note(
                    f"{builder.unusable} references give a yes or no that is the opposite of the fact's, or "
                    "give it in no words of its own; they teach no question template"
                )
        found, statistics = super().open_vocabulary(corpus, config), builder.statistics(config.min_count)
        return dataclasses.replace(found, words=words, statistics=statistics, grounding=grounding)

    def output_words(self, builder: VocabularyBuilder, config: FactConfig) -> tuple[Index, list[str]]:
        return builder.words(config)

    def planned(
        self, record: Record, vocabulary: Vocabulary, config: FactConfig, plan: ContentPlan
    ) -> FactFeaturiser:
        return FactFeaturiser(record, vocabulary, config, plan)

    def for_training(self, record: Record, vocabulary: Vocabulary, config: FactConfig) -> ItemFeaturiser:
        return self.planned(
            record, vocabulary, config, training_plan(record, vocabulary.grounding or Grounding())
        )

    def id_columns(self, parts: SlotExample, config: FactConfig) -> dict[str, list[np.ndarray]]:
        items, key_words, *features = named_columns(parts.slots)
        return {
            "question_words": [parts.question[:, 0], key_words],
            "keys": [items.key_id],
            "entities": features,
        }

    def least_counts(self, config: FactConfig) -> dict[str, int]:
        return {"question_words": config.min_count, "entities": FEATURE_COUNT_FACTOR * config.min_count}

    def supervision(self, config: FactConfig) -> Supervision:
        return _supervision(config)

    def supervised(self, featuriser: ItemFeaturiser, config: FactConfig) -> Supervised:
        supervision = self.supervision(config)
        for reference in supervision.completed(featuriser.record).references:
            mentions = featuriser.mentions(reference)
            yield supervision.example(featuriser, reference, mentions), mentions

    def batch(self, padded: SlotExample, config: FactConfig) -> ItemBatch:
        question, slots, targets = padded
        return ItemBatch(question[..., 0], question[..., 1], *named_columns(slots), targets)
