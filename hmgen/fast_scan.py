"""`decoder.plain_scan` with a faster backward pass. It runs the same `decoder.step`.

Autodiff of a scan adds one small product to every weight's gradient at every step, and keeps a copy of
the history for every step. Here the forward pass records what went into each matrix and what came out.
The backward pass differentiates each step again with those results filled in, and leaves each weight's
gradient to one large product at the end. Only reverse mode, first order, goes through it.
"""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from hmgen import history as histories
from hmgen.config import ModelConfig
from hmgen.decoder import Masks, Operations, Source, State, empty_history, step
from hmgen.history import History, Reading, Rows
from hmgen.probe import Probe

Arrays = dict[str, Array]


class Tape(NamedTuple):
    """What one step did."""

    state: State  # before the step
    inputs: Arrays  # by matrix
    outputs: Arrays
    reading: Reading | None


class _Recording(Operations):
    def __init__(self, config: ModelConfig, matrices: Arrays, history: History | None, t: Array) -> None:
        super().__init__(config, matrices, history, t, Probe())
        self.inputs: Arrays = {}
        self.outputs: Arrays = {}
        self.reading: Reading | None = None

    def project(self, name: str, x: Array) -> Array:
        assert name not in self.inputs, "the tape holds one use of a matrix for each step"
        self.inputs[name], self.outputs[name] = x, super().project(name, x)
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
        self, config: ModelConfig, matrices: Arrays, history: History | None, t: Array, tape: Tape
    ) -> None:
        super().__init__(config, matrices, history, t, Probe())
        self.tape = tape

    def project(self, name: str, x: Array) -> Array:
        return _already_known(super().project(name, x), self.tape.outputs[name])

    def read_history(self, v: Array, queries: Rows, keys: Rows, values: Rows) -> Rows:
        self.history, context = histories.replay(
            self.score, self.history, v, queries, keys, values, self.t, self.tape.reading
        )
        return context


def _forward(
    config: ModelConfig, matrices: Arrays, source: Source, masks: Masks, start: State, xs: Array
) -> tuple[Arrays, tuple[Any, ...]]:
    def body(carry: tuple[State, History | None], inputs: tuple[Array, Array]) -> tuple[tuple, tuple]:
        (before, history), (t, x) = carry, inputs
        ops = _Recording(config, matrices, history, t)
        state, readout = step(ops, source, masks, before, x)
        return (state, ops.history), (readout, Tape(before, ops.inputs, ops.outputs, ops.reading))

    history = empty_history(config, start, len(xs), histories.block_size(len(xs)))
    (_, history), (readouts, tapes) = jax.lax.scan(body, (start, history), (jnp.arange(len(xs)), xs))
    return readouts, (matrices, source, masks, start, xs, history, tapes)


def _backward(config: ModelConfig, saved: tuple[Any, ...], d_readouts: Arrays) -> tuple[Any, ...]:
    matrices, source, masks, start, xs, history, tapes = saved

    def body(carry: tuple[Source, State, History | None], inputs: tuple[Any, ...]) -> tuple[tuple, tuple]:
        (d_source, d_state, d_history), (t, x, tape, d_readout) = carry, inputs

        def replay(source: Source, state: State, history: History | None, x: Array, outputs: Arrays) -> tuple:
            ops = _Replaying(config, matrices, history, t, tape._replace(outputs=outputs))
            return *step(ops, source, masks, state, x), ops.history

        _, pull_back = jax.vjp(replay, source, tape.state, history, x, tape.outputs)
        more_d_source, d_state, d_history, d_x, d_outputs = pull_back((d_state, d_readout, d_history))
        return (jax.tree.map(jnp.add, d_source, more_d_source), d_state, d_history), (d_x, d_outputs)

    zeros = jax.tree.map(jnp.zeros_like, (source, start, history))
    inputs = (jnp.arange(len(xs)), xs, tapes, d_readouts)
    (d_source, d_start, _), (d_xs, d_outputs) = jax.lax.scan(body, zeros, inputs, reverse=True)
    d_matrices = {
        name: jax.lax.collapse(tapes.inputs[name], 0, 2).T @ jax.lax.collapse(d_output, 0, 2)
        for name, d_output in d_outputs.items()
    }
    return {name: d_matrices.get(name) for name in matrices}, d_source, None, d_start, d_xs


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def fast_scan(
    config: ModelConfig,
    matrices: Arrays,
    source: Source,
    masks: Masks,
    start: State,
    xs: Float[Array, "steps batch width"],
) -> dict[str, Float[Array, "steps batch _"]]:
    return _forward(config, matrices, source, masks, start, xs)[0]


fast_scan.defvjp(_forward, _backward)
