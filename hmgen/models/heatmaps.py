"""What `explain` shows of a pass."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from hmgen.models.tracing import Trace

MOST_ROWS, PALE = 25, 0.1
GATE, COPYING, GRADIENT = "Gate", "Probability of copying", "Gradient of log P(token)"
A_WORD, END_LABEL = "P(a word, not a copy)", "<end>"
Map = tuple[str, Sequence[str], Float[np.ndarray, "_ _"]]  # a title, its rows' labels, and steps by rows


class Heatmap(NamedTuple):
    """`rows` has a label, and a value from 0 to 1 for each of the answer's tokens."""

    title: str
    rows: list[tuple[str, list[float]]]


class Explanation(NamedTuple):
    tokens: list[str]
    maps: list[Heatmap]


def heatmap_of(
    title: str, labels: Sequence[str], values: Float[np.ndarray, "steps _"], steps: int
) -> Heatmap:
    return Heatmap(title, list(zip(labels, values[:steps].T.tolist(), strict=False)))


def shortened(heatmap: Heatmap) -> Heatmap:
    """Merge each run of pale rows into one, since a passage is long and little of it matters."""
    if len(heatmap.rows) <= MOST_ROWS:
        return heatmap
    rows: list[tuple[str, list[float]]] = []
    for is_pale, run in itertools.groupby(heatmap.rows, lambda row: max(row[1]) < PALE):
        some = list(run)
        darkest = np.max([values for _, values in some], axis=0).tolist()
        rows += (
            [some[0], (f"… {len(some) - 2} more", darkest), some[-1]] if is_pale and len(some) > 4 else some
        )
    return heatmap._replace(rows=rows)


def gradient_sizes(trace: Trace, *names: str) -> Float[np.ndarray, "steps items"]:
    """Return the size of each token's gradient at each item, as a share of that token's largest."""
    steps = range(len(trace.tokens))
    sizes = np.sqrt([sum((trace.gradient(t, name) ** 2).sum(axis=-1) for name in names) for t in steps])
    return sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-30)
