"""The compiled steps over all devices of all hosts, and each device's shard of a batch."""

import logging
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache, partial
from typing import Any

import jax
import numpy as np
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

from hmgen.models.fine_tuning import FineTuningConfig
from hmgen.models.module import Batch, Module, Params
from hmgen.runtime import compiler_options, usable_cores
from hmgen.train.config import Config
from hmgen.train.diagnostics import diagnose
from hmgen.train.sharding import AXES, Sharding
from hmgen.train.step import DEVICES, Layout, Metrics, Optimiser, Shard, TrainState, eval_step, train_step

log = logging.getLogger(__name__)


def products_in(precision: str) -> AbstractContextManager[Any]:
    """Set the precision of products. JAX's "bfloat16" is only a hint, so the algorithm is named."""
    if precision == "default":
        return nullcontext()
    return jax.default_matmul_precision("BF16_BF16_F32" if precision == "bfloat16" else precision)


def answering_device(is_sharded: bool) -> AbstractContextManager[Any]:
    """Choose the device for a job's answers: the CPU if the model is sharded, as it may not fit."""
    with suppress(RuntimeError):  # JAX_PLATFORMS may leave the CPU out.
        if is_sharded:
            return jax.default_device(jax.local_devices(backend="cpu")[0])
    return nullcontext()


@lru_cache(maxsize=8)
def _mapped_steps(model: Module, optimiser: Optimiser, sharding: Sharding | None) -> tuple[Any, Any, Any]:
    """Kept, so that the runs of a sweep in one process are traced once."""
    mapped: Any = (
        jax.jit if sharding else partial(jax.pmap, axis_name=DEVICES, in_axes=(None, 0), out_axes=None)
    )
    layout = sharding or Layout()
    train = mapped(partial(train_step, model, optimiser, layout), donate_argnums=0)
    return train, mapped(partial(eval_step, model, layout)), mapped(partial(diagnose, model, layout))


class Devices:
    """Every device holds the whole state, or its part under `sharding`.

    A batch that does not divide evenly gets blank rows.
    """

    def __init__(self, model: Module, config: Config, sharding: Sharding | None = None) -> None:
        self.sharding = sharding
        local = jax.local_device_count()
        per_slice = -(-config.batch_size // (jax.device_count() * config.accumulate))
        self._layout = (local, config.accumulate, per_slice)
        per_host = local * config.accumulate * per_slice
        self.rows = range(jax.process_index() * per_host, (jax.process_index() + 1) * per_host)
        optimiser = Optimiser(*(getattr(config, name) for name in Optimiser._fields))
        self._train, self._evaluate, self._diagnose = _mapped_steps(model, optimiser, sharding)
        remat = isinstance(config.model, FineTuningConfig) and config.model.remat
        self._config, self._options = config, compiler_options(model.compiles_lightly, is_lean=remat)
        self._programs: dict[tuple[Any, ...], Future[Any]] = {}

    def _shards(self, batch: Batch, step: int, wants_to_stop: bool) -> Shard:
        local = self._layout[0]
        split = jax.tree.map(lambda field: field.reshape(*self._layout, *field.shape[1:]), batch)
        rows = np.array(self.rows, np.int32).reshape(self._layout)
        seed = np.full(local, self._config.seed, np.uint32)
        shards = Shard(split, rows, seed, np.full(local, step, np.int32), np.full(local, wants_to_stop))
        return _spanning(shards, NamedSharding(self.sharding.mesh, P(AXES))) if self.sharding else shards

    def compile(self, state: TrainState, batches: Sequence[Batch], dev_batches: Iterable[Batch] = ()) -> None:
        """Start on a program for each batch's shape, in the background. pmap itself takes no options."""
        options = self._options | ({"xla_gpu_deterministic_ops": True} if self._config.deterministic else {})
        wanted: list[tuple[Any, Any, Batch]] = [(self._train, state, batch) for batch in batches]
        wanted += [(self._evaluate, state.params, batch) for batch in dev_batches]
        wanted += [(self._diagnose, state.params, batch) for batch in batches if self._config.diagnose_every]
        compilers = ThreadPoolExecutor(usable_cores())  # More would only make each one slow.
        for function, first, batch in wanted:
            with products_in(self._config.matmul_precision):
                lowered = function.lower(first, self._shards(batch, 0, False))
            self._programs[function, _shapes(batch)] = compilers.submit(lowered.compile, options)
        compilers.shutdown(wait=False)

    def wait_for_programs(self) -> list[Any]:
        """Return the compiled programs, those for training first."""
        return [program.result() for program in self._programs.values()]

    def _call(self, function: Any, state: Any, batch: Batch, step: int, wants_to_stop: bool) -> Any:
        program = self._programs[function, _shapes(batch)].result()
        shards = self._shards(batch, step, wants_to_stop)
        # A compiled program takes arrays that span all the hosts.
        if jax.process_count() > 1 and not self.sharding:
            mesh = jax.tree.leaves(program.input_shardings)[0].mesh
            state, shards = (
                _spanning(state, NamedSharding(mesh, P())),
                _spanning(shards, NamedSharding(mesh, P(DEVICES))),
            )
        elif jax.process_count() == 1 and jax.default_backend() == "cpu":
            of_state, of_shards = program.input_shardings[0]
            if not all(isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(state)):
                state = jax.device_put(state, of_state)  # A state that a step returned is in place already.
            # A step whose input is not ready goes to another thread, whose heap keeps no large buffer.
            state, shards = jax.block_until_ready((state, jax.device_put(shards, of_shards)))
        return program(state, shards)

    def train(
        self, state: TrainState, batch: Batch, step: int, wants_to_stop: bool
    ) -> tuple[TrainState, Metrics]:
        """Take one step on `batch`, which is this host's `rows`. The old state's memory is reused."""
        is_due = self._config.diagnose_every and (step + 1) % self._config.diagnose_every == 0
        more = self._call(self._diagnose, state.params, batch, step, False) if is_due else {}
        state, metrics = self._call(self._train, state, batch, step, wants_to_stop)
        return state, metrics._replace(scalars=metrics.scalars | more)

    def evaluate(self, params: Params, batch: Batch, wants_to_stop: bool) -> Metrics:
        return self._call(self._evaluate, params, batch, 0, wants_to_stop)


def _shapes(batch: Batch) -> tuple[tuple[int, ...], ...]:
    return tuple(leaf.shape for leaf in jax.tree.leaves(batch))


def _spanning(tree: Any, sharding: NamedSharding) -> Any:
    return jax.tree.map(
        lambda x: x if isinstance(x, jax.Array) else jax.make_array_from_process_local_data(sharding, x), tree
    )
