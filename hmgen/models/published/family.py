"""The published six, as a family."""

import numpy as np

from hmgen.models.examples import Shape
from hmgen.models.gradient_cases import ITEMS, WIDTH, GradientCase, targets_for
from hmgen.models.memory_family import MemoryFamily
from hmgen.models.published.answerer import PublishedAnswerer
from hmgen.models.published.batch import PublishedFeaturiser, SlotBatch, feature_counts
from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.module import PublishedModule
from hmgen.models.slots import SlotExample
from hmgen.text.vocabulary import RESERVED, Index, Vocabulary


class PublishedFamily(MemoryFamily):
    config = PublishedConfig
    answerer = PublishedAnswerer
    featuriser = PublishedFeaturiser
    encoder_version = 1
    groups_by_length = True

    def id_columns(self, parts: SlotExample, config: PublishedConfig) -> dict[str, list[np.ndarray]]:
        entities = [parts.slots[:, 2]] if config.values == "entities" else []
        return super().id_columns(parts, config) | {"entities": entities}

    def batch(self, padded: SlotExample, config: PublishedConfig) -> SlotBatch:
        (question, slots, targets), (roles, _) = padded, feature_counts(config)
        return SlotBatch(
            question=question[..., 0],
            question_values=question[..., 1],
            keys=slots[..., 0],
            values=slots[..., 1],
            roles=slots[..., 2 : 2 + roles],
            identities=slots[..., 2 + roles :],
            targets=targets,
        )

    def module(self, config: PublishedConfig, vocabulary: Vocabulary) -> PublishedModule:
        return PublishedModule(config, vocabulary.sizes)

    def row_cost(self, shape: Shape, mean_steps: float) -> float:
        """Return a row's rough time, given that padded steps are not run."""
        question, slots, padded_steps = shape
        return mean_steps * (1 + (slots + question / 2) / 40) + question / 4 + slots / 6 + padded_steps / 20

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """Return two cases for a model: its equations, and the faster gradient that training uses."""
        config, index = PublishedConfig(model=model, width=WIDTH, hash_buckets=5), Index("abcd")
        vocabulary = Vocabulary(index, index, index, Index())

        def batch_of(mask: np.ndarray) -> SlotBatch:
            question, keys = random.integers(RESERVED, len(index), (2, ITEMS)) * mask
            roles, identities = (random.integers(0, 5, (ITEMS, count)) for count in feature_counts(config))
            row = (
                question,
                np.array([-1, 0, -1, -1]),
                keys,
                np.array([0, 0, 1, 2]) * mask,
                roles,
                identities,
            )
            return SlotBatch(*(field[None] for field in (*row, targets_for(mask))))

        methods = {model: "loss", f"{model}/training": "training_loss"}
        return {
            name: self.loss_case(config, vocabulary, batch_of, random, method)
            for name, method in methods.items()
        }


FAMILY = PublishedFamily()
