"""tf.data over the encoded store. Its own ops gather and pad each batch's rows, outside Python's lock."""

import ctypes
import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from hmgen.data_pipelines.batching import Batches
from hmgen.models.module import Batch

# JAX leaves it at 1, where tf.data warns during each dev loss.
if os.environ.get("TF_CPP_MIN_LOG_LEVEL", "1") == "1":
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "2"
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # No arithmetic is done here; this spares a notice.
import tensorflow as tf

STEPS_PLANNED_TOGETHER = 1024


def _shared(part: np.ndarray) -> Any:
    """Return a tensor on the same mapped memory.

    TensorFlow's own ways to map a file copy all of it at first.
    """
    if not part.size:
        return tf.zeros(part.shape, tf.int32)
    # DLPack takes no array that is marked read-only. Nothing writes to this one.
    memory: Any = (ctypes.c_char * part.nbytes).from_address(part.ctypes.data)
    memory.owner = part  # The map stays open while the tensor lives.
    unmarked = np.frombuffer(memory, part.dtype)
    return tf.experimental.dlpack.from_dlpack(unmarked.reshape(part.shape).__dlpack__())


def _padded(part: Any, starts: Any, lengths: Any, padded_length: Any) -> Any:
    """Gather [rows, padded_length, *columns] of one part. The file is mapped, so only these are read."""
    places = tf.range(padded_length)[None]
    is_real = places < lengths[:, None]
    shape = tf.concat([tf.shape(is_real, tf.int64), tf.constant(part.shape[1:].as_list(), tf.int64)], 0)
    real = tf.gather(part, tf.boolean_mask(starts[:, None] + places, is_real))
    return tf.scatter_nd(tf.where(is_real), tf.cast(real, tf.int32), shape)


def tf_data_feeder(batches: Batches, steps: range, rows: range, prefetch: int) -> Iterator[Batch]:
    for accelerator in ("GPU", "TPU"):  # They belong to JAX.
        tf.config.set_visible_devices([], accelerator)
    examples, options = batches.examples, tf.data.Options()
    stored = [_shared(part) for part in examples.parts]
    # Each of these rewrites the graph, with a copy of every tensor in it.
    options.experimental_optimization.apply_default_optimizations = options.autotune.enabled = False

    @tf.function(autograph=False)
    def read(starts: Any, lengths: Any, padded_lengths: Any) -> tuple[Any, ...]:
        return tuple(
            _padded(part, starts[:, n], lengths[:, n], padded_lengths[n]) for n, part in enumerate(stored)
        )

    for first in range(0, len(steps), STEPS_PLANNED_TOGETHER):
        some = steps[first : first + STEPS_PLANNED_TOGETHER]
        spans = zip(*(batches.spans(step, rows) for step in some), strict=True)
        plan = tf.data.Dataset.from_tensor_slices(tuple(np.array(column, np.int64) for column in spans))
        padded = plan.map(read).prefetch(prefetch).with_options(options)
        for step, parts in zip(some, padded.as_numpy_iterator(), strict=True):
            batches.check(step, rows)
            yield batches.named(type(examples.parts)(*parts), step)
