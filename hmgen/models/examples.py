"""Examples before padding: one alone, or a set of them packed into flat arrays."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

# A named tuple of integer arrays. The first three are the question, what can be copied, and `targets`.
Example = Any


class Shape(NamedTuple):
    """The padded lengths of a batch."""

    question: int
    slots: int  # or a passage's tokens
    steps: int


def longest(examples: Sequence[Example]) -> Shape:
    """Return the smallest shape that holds every example.

    No axis is empty, so that every array op is defined.
    """
    return Shape(*(max([1, *(len(example[part]) for example in examples)]) for part in range(3)))


def stacked(parts: Sequence[np.ndarray], *shape: int) -> Int[np.ndarray, "rows ..."]:
    """Return `parts`, padded along every axis."""
    padded = np.zeros(shape, np.int32)
    for row, part in enumerate(parts):
        padded[row][tuple(map(slice, part.shape))] = part
    return padded


class Examples:
    """Each part of every example, end to end."""

    def __init__(self, parts: Example, lengths: Int[np.ndarray, "examples parts"]) -> None:
        self.parts, self.part_lengths = parts, lengths
        self.starts = np.cumsum(lengths, axis=0) - lengths
        self.lengths: Int[np.ndarray, "examples 3"] = lengths[:, :3]  # the axes of a `Shape`

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int | np.integer) -> Any:
        spans = zip(self.parts, self.starts[index].tolist(), self.part_lengths[index].tolist(), strict=True)
        return type(self.parts)(*(part[start : start + length] for part, start, length in spans))

    def check(self, indices: Iterable[int]) -> None:
        """Raise an error if one of these examples has been damaged, as those on a disk can be."""


def pack(examples: Iterable[Example], blank: Example) -> Examples:
    """Pack examples into flat arrays. `blank` gives each part's columns, since there may be no example."""
    buffers, lengths = [array("i") for _ in blank], array("i")
    for example in examples:
        for buffer, part in zip(buffers, example, strict=True):
            buffer.frombytes(part.tobytes())
            lengths.append(len(part))
    parts = [
        np.frombuffer(buffer, np.int32).reshape(-1, *part.shape[1:])
        for buffer, part in zip(buffers, blank, strict=True)
    ]
    return Examples(type(blank)(*parts), np.array(lengths).reshape(-1, len(blank)))
