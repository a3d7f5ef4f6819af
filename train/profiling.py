"""`--profile`: a trace of a few steps, for XProf or Perfetto."""

import itertools
import logging
from collections.abc import Generator, Iterator
from typing import TypeVar

import jax

from hmgen.storage import durable
from hmgen.storage.buckets import Location

T = TypeVar("T")
WARM_STEPS, TRACED_STEPS = 5, 10
log = logging.getLogger(__name__)


def profiled(batches: Iterator[T], steps: int, folder: Location) -> Generator[T, None, None]:
    """Yield the same batches, and trace a few steps. The loop asks for a batch between two steps."""
    yield from itertools.islice(batches, min(WARM_STEPS, steps // 2))
    with durable.written_to(folder) as draft, jax.profiler.trace(draft):
        yield from itertools.islice(batches, TRACED_STEPS)
    log.info("%s has the profile", folder)
    yield from batches
