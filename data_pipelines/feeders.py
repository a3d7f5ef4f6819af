"""Two ways to have batches ready ahead of the training loop. They give the same batches."""

import importlib.util
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax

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


def _tf_data_feeder(batches: Batches, steps: range, rows: range) -> Iterator[Batch]:
    # JAX leaves it at 1, where tf.data warns during each dev loss.
    if os.environ.get("TF_CPP_MIN_LOG_LEVEL", "1") == "1":
        os.environ["TF_CPP_MIN_LOG_LEVEL"] = "2"
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # No arithmetic is done here; this spares a notice.
    import tensorflow as tf

    for accelerator in ("GPU", "TPU"):  # They belong to JAX.
        tf.config.set_visible_devices([], accelerator)

    structure: Any = jax.tree.structure(batches.at(0, range(0)))

    def fetch(step: "tf.Tensor") -> tuple["tf.Tensor", ...]:
        types = [tf.int32] * structure.num_leaves
        return tuple(tf.numpy_function(lambda n: jax.tree.leaves(batches.at(int(n), rows)), [step], types))

    dataset = tf.data.Dataset.range(steps.start, steps.stop).map(
        tf.autograph.experimental.do_not_convert(fetch)
    )
    return (structure.unflatten(leaves) for leaves in dataset.prefetch(PREFETCH).as_numpy_iterator())


def feed(feeder: str, batches: Batches, steps: range, rows: range) -> Iterator[Batch]:
    """This host's `rows` of the batch of each step. `feeder` is tf.data, numpy or auto."""
    has_tensorflow = importlib.util.find_spec("tensorflow") is not None
    if feeder == "tf.data" and not has_tensorflow:
        raise InputError("feeder=tf.data needs TensorFlow; feeder=numpy gives the same batches without it")
    use_tensorflow = has_tensorflow and feeder != "numpy"
    return (_tf_data_feeder if use_tensorflow else _numpy_feeder)(batches, steps, rows)
