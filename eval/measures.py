"""A metric as counts for each case and a formula over their sums, so that cases can be resampled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float


class Measure(NamedTuple):
    counts: Float[np.ndarray, "cases counts"]
    of_sums: Callable[[Float[np.ndarray, " counts"]], float | None]  # None if no case counts

    def value(self, rows: Any = slice(None)) -> float | None:
        return self.of_sums(self.counts[rows].sum(axis=0))


def ratio_of(parts_and_wholes: Sequence[tuple[float, float]]) -> Measure:
    counts = np.array(parts_and_wholes, float).reshape(-1, 2)
    return Measure(counts, lambda sums: float(sums[0] / sums[1]) if sums[1] else None)


def mean_of(values: Sequence[float | None]) -> Measure:
    """Return the mean over the cases that have a value."""
    return ratio_of([(value or 0, value is not None) for value in values])
