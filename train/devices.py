"""`pmap` over all devices of all hosts, and each one's share of a batch."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import jax
import numpy as np
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

from hmgen.encoding import AnyBatch, Shape, pad
from hmgen.model import Params
from hmgen.models import Model
from hmgen.runtime import FAST_CODE, known_options, usable_cores
from hmgen.train.config import Config
from hmgen.train.step import DEVICES, Metrics, Share, TrainState, eval_step, train_step

DETERMINISTIC_OPS = "xla_gpu_deterministic_ops"
log = logging.getLogger(__name__)


class Devices:
    """Every device holds the whole state. A batch that does not divide evenly gets blank rows."""

    def __init__(self, model: Model, config: Config) -> None:
        local = jax.local_device_count()
        per_slice = -(-config.batch_size // (jax.device_count() * config.accumulate))
        self._layout = (local, config.accumulate, per_slice)
        per_host = local * config.accumulate * per_slice
        self.rows = range(jax.process_index() * per_host, (jax.process_index() + 1) * per_host)
        mapped = partial(jax.pmap, axis_name=DEVICES, in_axes=(None, 0), out_axes=None)
        self._train = mapped(partial(train_step, model, config), donate_argnums=0)
        self._evaluate = mapped(partial(eval_step, model))
        self._config = config
        self._programs: dict[tuple[Any, tuple[int, int, int]], Future[Any]] = {}

    def _shares(self, batch: AnyBatch, step: int, wants_to_stop: bool) -> Share:
        local = self._layout[0]
        split = type(batch)(*(field.reshape(*self._layout, *field.shape[1:]) for field in batch))
        rows = np.array(self.rows, np.int32).reshape(self._layout)
        seed = np.full(local, self._config.seed, np.uint32)
        return Share(split, rows, seed, np.full(local, step, np.int32), np.full(local, wants_to_stop))

    def _lower(self, function: Any, state: Any, shape: Shape) -> Any:
        return function.lower(state, self._shares(pad([], len(self.rows), shape, self._config), 0, False))

    def compile(self, state: TrainState, shapes: Iterable[Shape], dev_shape: Shape | None = None) -> None:
        """Start on the programs, in the background. By hand, as pmap takes no compiler options."""
        options = known_options(FAST_CODE | ({DETERMINISTIC_OPS: True} if self._config.deterministic else {}))
        if self._config.deterministic and DETERMINISTIC_OPS not in options:
            log.warning("this JAX has no %s, so a GPU may not repeat the run to the bit", DETERMINISTIC_OPS)
        wanted: list[tuple[Any, Any, Shape]] = [(self._train, state, shape) for shape in shapes]
        wanted += [(self._evaluate, state.params, dev_shape)] if dev_shape else []
        compilers = ThreadPoolExecutor(usable_cores())  # More would only make each one slow.
        for function, first, shape in wanted:
            self._programs[function, shape] = compilers.submit(
                self._lower(function, first, shape).compile, options
            )
        compilers.shutdown(wait=False)

    def wait_for_programs(self) -> None:
        for program in self._programs.values():
            program.result()

    def _call(self, function: Any, state: Any, batch: AnyBatch, step: int, wants_to_stop: bool) -> Any:
        program, shares = (
            self._programs[function, batch.shape].result(),
            self._shares(batch, step, wants_to_stop),
        )
        if jax.process_count() > 1:  # A compiled program takes arrays that span all the hosts.
            mesh = jax.tree.leaves(program.input_shardings)[0].mesh
            state, shares = (
                _spanning(state, NamedSharding(mesh, P())),
                _spanning(shares, NamedSharding(mesh, P(DEVICES))),
            )
        return program(state, shares)

    def train(
        self, state: TrainState, batch: AnyBatch, step: int, wants_to_stop: bool
    ) -> tuple[TrainState, Metrics]:
        """`batch` is this host's `rows`. The old state's memory is reused."""
        return self._call(self._train, state, batch, step, wants_to_stop)

    def evaluate(self, params: Params, batch: AnyBatch, wants_to_stop: bool) -> Metrics:
        return self._call(self._evaluate, params, batch, 0, wants_to_stop)


def _spanning(tree: Any, sharding: NamedSharding) -> Any:
    return jax.tree.map(
        lambda x: x if isinstance(x, jax.Array) else jax.make_array_from_process_local_data(sharding, x), tree
    )
