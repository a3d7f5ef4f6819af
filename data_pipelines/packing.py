"""A set of examples, packed into flat arrays."""

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.encoding import AnyExample


class Skip(NamedTuple):
    line: int
    reason: str


class Examples:
    """Each part of every example, end to end."""

    def __init__(self, parts: AnyExample, lengths: Int[np.ndarray, "examples parts"]) -> None:
        self.parts, self._lengths = parts, lengths
        self._starts = np.cumsum(lengths, axis=0) - lengths
        self.lengths: Int[np.ndarray, "examples 3"] = lengths[:, :3]  # the axes of a `Shape`

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int) -> Any:
        spans = zip(self.parts, self._starts[index].tolist(), self._lengths[index].tolist(), strict=True)
        return type(self.parts)(*(part[start : start + length] for part, start, length in spans))


def pack(examples: Iterable[AnyExample], blank: AnyExample) -> Examples:
    """`blank` gives each part's columns, since there may be no example."""
    buffers, lengths = [array("i") for _ in blank], array("i")
    for example in examples:
        for buffer, part in zip(buffers, example, strict=True):
            buffer.frombytes(part.tobytes())
            lengths.append(len(part))
    parts = [
        np.frombuffer(buffer, np.int32).reshape(-1, *part.shape[1:])
        for buffer, part in zip(buffers, blank, strict=True)
    ]
    # The slots or the passage are most of a set's memory, and their ids usually fit in 16 bits.
    parts[1] = parts[1].astype(np.min_scalar_type(~max(parts[1].max(initial=0), ~parts[1].min(initial=0))))
    return Examples(type(blank)(*parts), np.array(lengths).reshape(-1, len(blank)))
