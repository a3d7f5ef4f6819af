"""The faithful model, as a family."""

from functools import lru_cache

from hmgen.models.facts.answerer import FactAnswerer
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.family import FactFamily
from hmgen.models.facts.item_answerer import ItemAnswerer
from hmgen.models.facts.items import ItemFeaturiser
from hmgen.models.facts.supervision import Supervision
from hmgen.models.faithful.module import FaithfulModule
from hmgen.models.faithful.without_facts import ValueAnswerer, ValueFeaturiser, ValueSupervision
from hmgen.models.module import Params
from hmgen.records.record import Record
from hmgen.text.vocabulary import Vocabulary

_value_supervision = lru_cache(maxsize=1)(ValueSupervision)


def _answerer(config: FactConfig, vocabulary: Vocabulary, params: Params) -> ItemAnswerer:
    return (FactAnswerer if config.facts else ValueAnswerer)(config, vocabulary, params)


class FaithfulFamily(FactFamily):
    answerer = staticmethod(_answerer)
    featuriser = ValueFeaturiser  # With facts, a featuriser needs a content plan, and comes from `planned`.
    encoder_version = 2

    def for_training(self, record: Record, vocabulary: Vocabulary, config: FactConfig) -> ItemFeaturiser:
        return (super().for_training if config.facts else ValueFeaturiser)(record, vocabulary, config)

    def supervision(self, config: FactConfig) -> Supervision:
        return super().supervision(config) if config.facts else _value_supervision(config)

    def module(self, config: FactConfig, vocabulary: Vocabulary) -> FaithfulModule:
        in_parts = bool(vocabulary.grounding and vocabulary.grounding.said_together)
        return FaithfulModule(
            config, vocabulary.sizes, vocabulary.statistics.picks and not config.facts, in_parts
        )


FAMILY = FaithfulFamily()
