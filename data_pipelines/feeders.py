"""Two ways to have batches ready ahead of the training loop. They give the same batches."""

import importlib.util
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from hmgen.data_pipelines.batching import Batches
from hmgen.errors import InputError
from hmgen.models.module import Batch

PREFETCH = 2


def _numpy_feeder(batches: Batches, steps: range, rows: range) -> Iterator[Batch]:
    with ThreadPoolExecutor(1) as worker:
        ahead = deque(worker.submit(batches.at, step, rows) for step in steps[:PREFETCH])
        for step in steps[PREFETCH:]:
            ahead.append(worker.submit(batches.at, step, rows))
            yield ahead.popleft().result()
        yield from (future.result() for future in ahead)


def feed(feeder: str, batches: Batches, steps: range, rows: range) -> Iterator[Batch]:
    """Return this host's `rows` of the batch of each step. `feeder` is tf.data, numpy or auto."""
    has_tensorflow = importlib.util.find_spec("tensorflow") is not None
    if feeder == "tf.data" and not has_tensorflow:
        raise InputError("feeder=tf.data needs TensorFlow; feeder=numpy gives the same batches without it")
    if feeder == "numpy" or not has_tensorflow:
        return _numpy_feeder(batches, steps, rows)
    from hmgen.data_pipelines.tf_feeder import tf_data_feeder

    return tf_data_feeder(batches, steps, rows, PREFETCH)
