"""History attention as the decoder runs it: over a buffer that is filled a step at a time.

`attention.history_attention` is the definition. It scores the whole buffer at every step, though on
average half of it is still empty. Here the buffer is cut into blocks, and only filled ones are visited.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.attention import LOG_ZERO, Score

Rows = Float[Array, "parts batch width"]  # parts: hN, hK and hV, or just h
Step = Int[Array, ""]
Block = Step | int


class History(NamedTuple):
    keys: Float[Array, "blocks parts batch block width"]
    values: Float[Array, "blocks parts batch block width"]


class Attended(NamedTuple):
    context: Rows
    log_total: Float[Array, "parts batch"]  # log of the softmax's denominator


def loops_are_cheap() -> bool:
    """Return whether this is a CPU. A loop of unknown length stalls an accelerator at every turn."""
    return jax.default_backend() == "cpu"


def block_size(steps: int) -> int:
    return min(steps, 4) if loops_are_cheap() else steps


def empty(like: Rows, steps: int, block: int) -> History:
    parts, batch, width = like.shape
    zeros = jnp.zeros((-(-steps // block), parts, batch, block, width), like.dtype)
    return History(zeros, zeros)


def write(history: History, t: Step, keys: Rows, values: Rows) -> History:
    index, row = jnp.divmod(t, history.keys.shape[3])
    zero = jnp.zeros_like(t)
    at = (index, zero, zero, row, zero)
    return History(
        jax.lax.dynamic_update_slice(history.keys, keys[None, :, :, None], at),
        jax.lax.dynamic_update_slice(history.values, values[None, :, :, None], at),
    )


def _block_scores(score: Score, queries: Rows, keys: Array, v: Array, index: Block, t: Step) -> Array:
    scores = jax.vmap(jax.vmap(score, (0, 0, None)))(queries, keys, v)
    steps = index * keys.shape[2] + jnp.arange(keys.shape[2])
    return jnp.where(steps[None, None, :] <= t, scores, LOG_ZERO)


def _over_filled_blocks(history: History, t: Step, visit: Callable[[Any, Any], Any], start: Any) -> Any:
    blocks, block = history.keys.shape[0], history.keys.shape[3]
    return visit(0, start) if blocks == 1 else jax.lax.fori_loop(0, t // block + 1, visit, start)


def read(score: Score, history: History, v: Float[Array, "parts width"], queries: Rows, t: Step) -> Attended:
    """Attend to rows 0 to t, keeping a running softmax from block to block."""

    def add_block(index: Block, so_far: Attended) -> Attended:
        scores = _block_scores(score, queries, history.keys[index], v, index, t)
        log_total = jnp.logaddexp(so_far.log_total, jax.nn.logsumexp(scores, axis=-1))
        weights = jnp.exp(scores - log_total[..., None])
        earlier = so_far.context * jnp.exp(so_far.log_total - log_total)[..., None]
        return Attended(earlier + jnp.einsum("pbi,pbiw->pbw", weights, history.values[index]), log_total)

    nothing = Attended(jnp.zeros_like(queries), jnp.full_like(queries[..., 0], LOG_ZERO))
    return _over_filled_blocks(history, t, add_block, nothing)


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def replay(
    score: Score,
    history: History,
    v: Array,
    queries: Rows,
    keys: Rows,
    values: Rows,
    t: Step,
    known: Attended,
) -> tuple[History, Rows]:
    """Stand in for `write` and then `read` in the backward pass, where their results are known.

    Rows never change once written, so the final `history` serves every step and no copies are kept.
    """
    return history, known.context


def _replay_forward(
    score: Score,
    history: History,
    v: Array,
    queries: Rows,
    keys: Rows,
    values: Rows,
    t: Step,
    known: Attended,
) -> tuple[tuple[History, Rows], tuple[Any, ...]]:
    return (history, known.context), (history, v, queries, t, known)


def _add_to_block(index: Block, blocks: Array, more: Array) -> Array:
    # With no reshape between the slice and the update, XLA makes them one pass, in place.
    block = jax.lax.dynamic_slice_in_dim(blocks, index, 1, allow_negative_indices=False) + more[None]
    return jax.lax.dynamic_update_slice_in_dim(blocks, block, index, 0, allow_negative_indices=False)


def _replay_backward(
    score: Score, saved: tuple[Any, ...], cotangents: tuple[History, Rows]
) -> tuple[Any, ...]:
    history, v, queries, t, known = saved
    d_history, d_context = cotangents
    # With weights a and context c: d score_i = a_i (x_i - c) · dc, and d x_i = a_i dc.
    context_term = jnp.einsum("pbw,pbw->pb", known.context, d_context)[..., None]

    def add_block(index: Block, sums: tuple[History, Array, Rows]) -> tuple[History, Array, Rows]:
        d_history, d_v, d_queries = sums
        scores, pull_back = jax.vjp(
            partial(_block_scores, score, index=index, t=t), queries, history.keys[index], v
        )
        weights = jnp.exp(scores - known.log_total[..., None])
        value_term = jnp.einsum("pbiw,pbw->pbi", history.values[index], d_context)
        more_d_queries, d_keys, more_d_v = pull_back(weights * (value_term - context_term))
        d_values = weights[..., None] * d_context[:, :, None]
        d_history = jax.tree.map(partial(_add_to_block, index), d_history, History(d_keys, d_values))
        return d_history, d_v + more_d_v, d_queries + more_d_queries

    start = (d_history, jnp.zeros_like(v), jnp.zeros_like(queries))
    d_history, d_v, d_queries = _over_filled_blocks(history, t, add_block, start)
    index, row = jnp.divmod(t, history.keys.shape[3])
    d_keys, d_values = (jax.lax.dynamic_index_in_dim(d[index], row, 2, keepdims=False) for d in d_history)
    return d_history, d_v, d_queries, d_keys, d_values, None, None


replay.defvjp(_replay_forward, _replay_backward)
