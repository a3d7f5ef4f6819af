"""The random draws of a stream of records."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from hmgen.decoding.beams import Sampling
from hmgen.errors import InputError
from hmgen.records.record import Record


class Sampler:
    """A record's draws depend on the seed, its input, and how often that input has come before."""

    def __init__(self, temperature: float, seed: int, steps: int) -> None:
        if not 0 < temperature < math.inf or seed < 0:
            raise InputError("temperature must be a positive number, and the seed at least 0")
        self._temperature, self._seed, self._steps = temperature, seed, steps
        self._seen: Counter[int] = Counter()

    def _draws(self, record: Record) -> Float[np.ndarray, " steps"]:
        given = sorted(
            [(slot.key, slot.value) for slot in record.memory] + [("", p.text) for p in record.passages or []]
        )
        name = int.from_bytes(hashlib.sha256(json.dumps([record.question, given]).encode()).digest()[:8])
        self._seen[name] += 1
        return np.random.default_rng([self._seed, name, self._seen[name]]).random(self._steps, np.float32)

    def for_batch(self, records: Sequence[Record], rows: int) -> Sampling:
        draws = np.zeros((rows, self._steps), np.float32)
        draws[: len(records)] = [*map(self._draws, records)]
        return Sampling(np.full(rows, max(self._temperature, 1e-30), np.float32), draws)
