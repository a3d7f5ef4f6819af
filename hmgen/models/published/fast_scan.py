"""`decoder.plain_scan`, made faster. It runs the same `decoder.step`, and stops where the answers do.

Autodiff of a scan adds one small product to every weight's gradient at every step, keeps a copy of the
history for every step, and needs a fixed number of steps. Here the forward pass records what came out of
each matrix. The backward pass differentiates each step again with those results filled in, and adds to each
weight's gradient one large product for every few steps. Only reverse mode, first order, goes through it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.models.probe import Probe
from hmgen.models.published import history as histories
from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.decoder import Masks, Operations, Source, State, empty_history, step
from hmgen.models.published.history import Attended, History, Rows

Arrays = dict[str, Array]
STEPS_PER_PRODUCT = 5


class Tape(NamedTuple):
    """What one step did."""

    state: State  # before the step
    outputs: Arrays  # by matrix
    reading: Attended | None


class _Recording(Operations):
    def __init__(self, config: PublishedConfig, matrices: Arrays, history: History | None, t: Array) -> None:
        super().__init__(config, matrices, history, t, Probe())
        self.outputs: Arrays = {}
        self.reading: Attended | None = None

    def project(self, name: str, x: Array) -> Array:
        assert name not in self.outputs, "the tape holds one use of a matrix for each step"
        self.outputs[name] = super().project(name, x)
        return self.outputs[name]

    def read_history(self, v: Array, queries: Rows, keys: Rows, values: Rows) -> Rows:
        assert self.history is not None
        self.history = histories.write(self.history, self.t, keys, values)
        self.reading = histories.read(self.score, self.history, v, queries, self.t)
        return self.reading.context


@jax.custom_jvp
def _already_known(computed: Array, recorded: Array) -> Array:
    """Equal arguments. Only the derivative of the first is needed, so XLA never computes its value."""
    return recorded


_already_known.defjvp(lambda primals, tangents: (primals[1], tangents[0] + tangents[1]))


class _Replaying(Operations):
    def __init__(
        self, config: PublishedConfig, matrices: Arrays, history: History | None, t: Array, tape: Tape
    ) -> None:
        super().__init__(config, matrices, history, t, Probe())
        self.tape = tape
        self.inputs: Arrays = {}

    def project(self, name: str, x: Array) -> Array:
        self.inputs[name] = x
        return _already_known(super().project(name, x), self.tape.outputs[name])

    def read_history(self, v: Array, queries: Rows, keys: Rows, values: Rows) -> Rows:
        self.history, context = histories.replay(
            self.score, self.history, v, queries, keys, values, self.t, self.tape.reading
        )
        return context


def _scan_first(body: Callable[[Any, Array], tuple[Any, Any]], carry: Any, count: Array, size: int) -> Any:
    """Scan over 0 to `count` - 1, where `count` is known only at run time. Later outputs are 0.

    On an accelerator `count` is `size`.
    """
    if not histories.loops_are_cheap():
        return jax.lax.scan(body, carry, jnp.arange(size, dtype=count.dtype))
    body = jax.jit(body, inline=True)  # It is then traced once, and not again after `eval_shape`.

    def turn(index: Array, so_far: tuple[Any, Any]) -> tuple[Any, Any]:
        carry, output = body(so_far[0], index)
        write = partial(
            jax.lax.dynamic_update_index_in_dim, index=index, axis=0, allow_negative_indices=False
        )
        return carry, jax.tree.map(write, so_far[1], output)

    _, shapes = jax.eval_shape(body, carry, count)
    outputs = jax.tree.map(lambda one: jnp.zeros((size, *one.shape), one.dtype), shapes)
    return jax.lax.fori_loop(jnp.zeros_like(count), count, turn, (carry, outputs))


def _row(tree: Any, t: Array) -> Any:
    read = partial(jax.lax.dynamic_index_in_dim, index=t, keepdims=False, allow_negative_indices=False)
    return jax.tree.map(read, tree)


def _forward(
    config: PublishedConfig,
    matrices: Arrays,
    source: Source,
    masks: Masks,
    start: State,
    xs: Array,
    steps: Array,
) -> tuple[Arrays, tuple[Any, ...]]:
    def body(carry: tuple[State, History | None], t: Array) -> tuple[tuple, tuple]:
        before, history = carry
        ops = _Recording(config, matrices, history, t)
        state, readout = step(ops, source, masks, before, _row(xs, t))
        return (state, ops.history), (readout, Tape(before, ops.outputs, ops.reading))

    steps = steps if histories.loops_are_cheap() else jnp.full_like(steps, len(xs))
    history = empty_history(config, start, len(xs), histories.block_size(len(xs)))
    (_, history), (readouts, tapes) = _scan_first(body, (start, history), steps, len(xs))
    return readouts, (matrices, source, masks, start, xs, steps, history, tapes)


def _backward(config: PublishedConfig, saved: tuple[Any, ...], d_readouts: Arrays) -> tuple[Any, ...]:
    matrices, source, masks, start, xs, steps, history, tapes = saved
    group = STEPS_PER_PRODUCT if histories.loops_are_cheap() else len(xs)

    def undo_step(last: Array, carry: tuple[Any, ...], back: Array) -> tuple[tuple, tuple]:
        (d_source, d_state, d_history, d_xs), t = carry, last - back
        x, tape, d_readout = _row((xs, tapes, d_readouts), t)

        def replay(source: Source, state: State, history: History | None, x: Array, outputs: Arrays) -> tuple:
            ops = _Replaying(config, matrices, history, t, tape._replace(outputs=outputs))
            return (*step(ops, source, masks, state, x), ops.history), ops.inputs

        inputs: Arrays
        _, pull_back, inputs = jax.vjp(replay, source, tape.state, history, x, tape.outputs, has_aux=True)
        more_d_source, d_state, d_history, d_x, d_outputs = pull_back((d_state, d_readout, d_history))
        d_source = jax.tree.map(jnp.add, d_source, more_d_source)
        return (d_source, d_state, d_history, d_xs.at[t].set(d_x)), (inputs, d_outputs)

    def undo_group(index: Array, sums: tuple[Any, Arrays]) -> tuple[Any, Arrays]:
        (carry, d_matrices), left = sums, (steps - index * group).astype(steps.dtype)
        carry, uses = _scan_first(partial(undo_step, left - 1), carry, jnp.minimum(left, group), group)
        inputs, d_outputs = jax.tree.map(lambda x: jax.lax.collapse(x, 0, 2), uses)
        return carry, {name: d + inputs[name].T @ d_outputs[name] for name, d in d_matrices.items()}

    used = {name: matrices[name] for name in tapes.outputs}
    zeros = jax.tree.map(jnp.zeros_like, ((source, start, history, xs), used))
    groups = -(-steps // group) if histories.loops_are_cheap() else 1
    (d_source, d_start, _, d_xs), d_matrices = jax.lax.fori_loop(0, groups, undo_group, zeros)
    return {name: d_matrices.get(name) for name in matrices}, d_source, None, d_start, d_xs, None


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def fast_scan(
    config: PublishedConfig,
    matrices: Arrays,
    source: Source,
    masks: Masks,
    start: State,
    xs: Float[Array, "steps batch width"],
    steps: Int[Array, ""],
) -> dict[str, Float[Array, "steps batch _"]]:
    """Return the readouts of the first `steps` steps. Later ones mean nothing."""
    return _forward(config, matrices, source, masks, start, xs, steps)[0]


fast_scan.defvjp(_forward, _backward)
