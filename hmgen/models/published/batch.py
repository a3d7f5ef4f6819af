"""The arrays of the published models."""

from typing import Any, NamedTuple

from jaxtyping import Int

from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.hashing import ROLE_FEATURES, SPELLING_FEATURES, hashed_features, spare_row
from hmgen.models.slots import SlotFeaturiser
from hmgen.token_ids import UNKNOWN


class SlotBatch(NamedTuple):
    """Rows padded with 0. A record's distinct values are numbered in alphabetical order."""

    question: Int[Any, "batch question"]  # word ids
    question_values: Int[Any, "batch question"]  # the value that the token says, or -1
    keys: Int[Any, "batch slots"]  # key ids
    values: Int[Any, "batch slots"]  # the value that the slot holds
    roles: Int[Any, "batch slots roles"]
    identities: Int[Any, "batch slots identities"]  # hashed features of the spelling, or the one entity id
    targets: Int[Any, "batch steps"]  # a word id, or ~j for a copy of value j


def feature_counts(config: PublishedConfig) -> tuple[int, int]:
    """Return how many features of its role and of its identity a slot has."""
    return (0, 1) if config.values == "entities" else (ROLE_FEATURES, SPELLING_FEATURES)


class PublishedFeaturiser(SlotFeaturiser):
    config: PublishedConfig

    @staticmethod
    def columns(config: PublishedConfig) -> int:
        return 2 + sum(feature_counts(config))

    def features(self, keys: list[str], values: list[str], in_question: set[str]) -> list[tuple[int, ...]]:
        if self.config.values == "entities":
            return [(self._entity(value),) for value in values]
        return hashed_features(keys, values, in_question, self.config.hash_buckets)

    def _entity(self, value: str) -> int:
        """Return the value's id, or ~j if training never held it and it takes the spare embedding j."""
        entity, spares = self.vocabulary.entities.id(value), self.config.spare_entities
        return ~spare_row(value, spares) if entity == UNKNOWN and spares else entity
