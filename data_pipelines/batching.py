"""Which examples make up the batch of step n: a pure function of the data, the seed and n."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.models import family_of
from hmgen.models.config import ModelConfig
from hmgen.models.examples import Example, Examples, Shape
from hmgen.models.module import Batch

Indices = Int[np.ndarray, " n"]
BATCHES_SORTED_TOGETHER = 12  # More would save little padding, and make a batch less of a random sample.
_CUTS = [*np.arange(0.1, 1, 0.1), 0.97, 0.99, 0.999]  # quantiles


class Bucket(NamedTuple):
    shape: Shape
    members: Indices


def _bucket(lengths: Int[np.ndarray, "examples 3"], members: Indices) -> Bucket:
    return Bucket(Shape(*np.maximum(lengths[members].max(axis=0), 1).tolist()), members)


def length_buckets(
    lengths: Int[np.ndarray, "examples 3"],
    batch_size: int,
    most: int,
    row_cost: Callable[[Shape, float], float],
    least_saving: float = 0.05,
) -> list[Bucket]:
    """Split the examples by question, memory or answer length, wherever that saves the most padding.

    Each bucket costs a compilation, so a split has to save `least_saving` of the epoch.
    """

    # Examples of the same lengths stay together, so the search runs over the distinct ones.
    sizes = lengths.max(axis=0, initial=0) + 1
    codes = np.ravel_multi_index(tuple(lengths.T), sizes)
    distinct, counts = np.unique(codes, return_counts=True)
    kinds = np.stack(np.unravel_index(distinct, sizes), axis=1)

    def cost(bucket: Bucket) -> float:
        weights = counts[bucket.members]
        mean_steps = weights @ kinds[bucket.members, 2] / weights.sum()
        return row_cost(bucket.shape, mean_steps) * -(-weights.sum() // batch_size)

    buckets = [_bucket(kinds, np.arange(len(kinds)))]
    while len(buckets) < most:
        splits = [
            (position, [_bucket(kinds, bucket.members[side]) for side in (column <= cut, column > cut)])
            for position, bucket in enumerate(buckets)
            for column in kinds[bucket.members].T
            for cut in np.unique(np.quantile(column.repeat(counts[bucket.members]), _CUTS, method="lower"))
            if cut < column.max()
        ]
        options = [buckets[:position] + halves + buckets[position + 1 :] for position, halves in splits]
        costs = [sum(map(cost, option)) for option in [buckets, *options]]
        if min(costs) > (1 - least_saving) * costs[0]:
            break
        buckets = options[int(np.argmin(costs)) - 1]
    return [Bucket(shape, np.flatnonzero(np.isin(codes, distinct[some]))) for shape, some in buckets]


class Batches:
    """Every epoch holds each example exactly once. A batch that falls short is filled with blank rows."""

    def __init__(
        self,
        examples: Examples,
        config: ModelConfig,
        batch_size: int,
        buckets: int,
        seed: int,
        is_training: bool = True,
    ) -> None:
        self._family, self._is_training = family_of(config.model), is_training
        self.examples, self.config, self.batch_size, self.seed = examples, config, batch_size, seed
        least_saving = 0.005 if self._family.has_slow_steps else 0.05
        self.buckets = length_buckets(
            examples.lengths, batch_size, buckets, self._family.row_cost, least_saving
        )
        self.per_epoch = sum(-(-len(bucket.members) // batch_size) for bucket in self.buckets)
        self._epoch = lru_cache(maxsize=2)(self._shuffle)

    def _shuffle(self, epoch: int) -> list[Bucket]:
        random = np.random.default_rng([self.seed, epoch])
        batches = []
        for shape, everyone in self.buckets:
            shuffled = random.permutation(everyone)
            # A step runs to its longest answer, so answers of like length go together.
            pools = np.arange(len(shuffled)) // (BATCHES_SORTED_TOGETHER * self.batch_size)
            # Up, then down: no jump between pools.
            lengths = self.examples.lengths[shuffled, 2] * (-1) ** pools
            ordered = shuffled[np.lexsort((lengths, pools))] if self._family.groups_by_length else shuffled
            # Even parts, so that no step rests on a handful of left-overs.
            parts = np.array_split(ordered, -(-len(ordered) // self.batch_size))
            batches += [Bucket(shape, members) for members in parts]
        return [batches[position] for position in random.permutation(len(batches))]

    def members(self, step: int) -> Bucket:
        epoch, position = divmod(step, self.per_epoch)
        return self._epoch(epoch)[position]

    def check(self, step: int, rows: range) -> None:
        """Raise an error if the store has been damaged where it holds these rows."""
        self.examples.check(self.members(step).members[rows.start : rows.stop].tolist())

    def at(self, step: int, rows: range) -> Batch:
        """Return the given rows of the global batch of `step`, which counts from 0."""
        self.check(step, rows)
        shape, members = self.members(step)
        examples = [self.examples[i] for i in members[rows.start : rows.stop]]
        return self.named(self._family.stack(examples, len(rows), shape, self.config), step)

    def spans(
        self, step: int, rows: range
    ) -> tuple[Int[np.ndarray, "rows parts"], Int[np.ndarray, "rows parts"], Sequence[int]]:
        """Return where each part of those rows starts in the store, how long it is, and its padded length."""
        shape, members = self.members(step)
        members = members[rows.start : rows.stop]
        starts, lengths = spans = np.zeros((2, len(rows), len(self.examples.parts)), np.int64)
        spans[:, : len(members)] = self.examples.starts[members], self.examples.part_lengths[members]
        return starts, lengths, self._family.lengths(shape, self.config)

    def named(self, padded: Example, step: int) -> Batch:
        shown = self._family.at_step(padded, step, self.config) if self._is_training else padded
        return self._family.batch(shown, self.config)
