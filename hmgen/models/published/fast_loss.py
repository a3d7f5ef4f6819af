"""The two costly terms of the loss, each worked out only at the tokens that need it.

A normal word needs pN and not the pointers, a copy needs the pointers and not pN, and padding needs
neither. So the tokens of one kind are moved to the front, and visited in chunks until they run out.
Only reverse mode, first order, goes through these.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO, Score, average_pointers, log_weights
from hmgen.models.layers import affine
from hmgen.models.published.history import loops_are_cheap
from hmgen.token_ids import PAD

WORDS_PER_CHUNK = 256
Term = Callable[[Any, Any, Any], Array]


def _sum_and_gradients(term: Term, shared: Any, chunks: Any, labels: Any, count: Array) -> tuple[Array, Any]:
    def add(index: Array, so_far: tuple[Array, Any]) -> tuple[Array, Any]:
        total, (d_shared, d_chunks) = so_far
        chunk, label = jax.tree.map(lambda x: x[index], (chunks, labels))
        value, (more_d_shared, d_chunk) = jax.value_and_grad(term, (0, 1))(shared, chunk, label)
        d_chunks = jax.tree.map(lambda all_, one: all_.at[index].set(one), d_chunks, d_chunk)
        return total + value, (jax.tree.map(jnp.add, d_shared, more_d_shared), d_chunks)

    zero = jnp.zeros((), jax.tree.leaves(chunks)[0].dtype)
    return jax.lax.fori_loop(0, count, add, (zero, jax.tree.map(jnp.zeros_like, (shared, chunks))))


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _sum_of_first(term: Term, shared: Any, chunks: Any, labels: Any, count: Array) -> Array:
    """Return the sum over i < count of term(shared, chunks[i], labels[i]). Autodiff needs a fixed count."""

    def add(index: Array, total: Array) -> Array:
        return total + term(shared, *jax.tree.map(lambda x: x[index], (chunks, labels)))

    return jax.lax.fori_loop(0, count, add, jnp.zeros((), jax.tree.leaves(chunks)[0].dtype))


_sum_of_first.defvjp(
    _sum_and_gradients,
    lambda _term, gradients, d_sum: (*jax.tree.map(lambda d: d_sum * d, gradients), None, None),
)


def _sum_of_chunks(term: Term, shared: Any, chunks: Any, labels: Any, count: Array) -> Array:
    if loops_are_cheap():
        return _sum_of_first(term, shared, chunks, labels, count)
    return jax.vmap(term, (None, 0, 0))(shared, chunks, labels).sum()


def _word_term(
    layer: tuple[Array, Array], hN: Float[Array, "chunk width"], targets: Int[Array, " chunk"]
) -> Array:
    logits = affine(hN, *layer)
    is_target = jnp.arange(logits.shape[1])[None] == targets[:, None]
    log_pN = jnp.where(is_target, logits, 0).sum(axis=1) - jax.nn.logsumexp(logits, axis=1)
    return jnp.where(targets > PAD, -log_pN, 0).sum()


def word_loss(
    hN: Float[Array, "batch steps width"],
    W: Float[Array, "width words"],
    b: Float[Array, " words"],
    targets: Int[Array, "batch steps"],
) -> Float[Array, ""]:
    """Return - sum log pN(target), over the targets that are normal words."""
    is_word, chunk = targets.ravel() > PAD, min(WORDS_PER_CHUNK, targets.size)
    positions = jnp.flatnonzero(is_word, size=-(-targets.size // chunk) * chunk, fill_value=targets.size)
    rows, words = (
        jax.lax.collapse(x, 0, 2).at[positions.reshape(-1, chunk)].get(mode="fill", fill_value=0)
        for x in (hN, jnp.asarray(targets))
    )
    return _sum_of_chunks(_word_term, (W, b), rows, words, -(-is_word.sum() // chunk))


def _copy_term(score: Score, memory: Any, states: Any, labels: tuple[Array, Array]) -> Array:
    mask, holds_target = labels
    weigh = jax.vmap(partial(log_weights, score=score), (0, 0, None, 0))
    log_pM = average_pointers(
        *(weigh(h @ W, keys, v, mask) for h, (W, keys, v) in zip(states, memory, strict=True))
    )
    log_value = jax.nn.logsumexp(jnp.where(holds_target, log_pM, LOG_ZERO), axis=1)
    return jnp.where(holds_target.any(axis=1), -log_value, 0).sum()


def copy_loss(
    score: Score,
    pointers: list[
        tuple[Float[Array, "width width"], Float[Array, "batch slots width"], Float[Array, " width"]]
    ],
    states: list[Float[Array, "batch steps width"]],
    mask: Bool[Array, "batch slots"],
    values: Int[Array, "batch slots"],
    targets: Int[Array, "batch steps"],
) -> Float[Array, ""]:
    """Return - sum log pM(target), over the targets that are copies. Chunk k is every row's kth copy.

    `pointers` holds (W, projected keys, v) of pMK and of pMV, and `states` holds hK and hV.
    """
    copies_first = jnp.argsort(targets >= 0, axis=1).T
    rows = jnp.arange(len(targets))[None]
    holds_target = mask[None] & (values[None] == ~jnp.asarray(targets)[rows, copies_first][..., None])
    labels = (jnp.broadcast_to(mask, holds_target.shape), holds_target)
    chunks = [h[rows, copies_first] for h in states]
    return _sum_of_chunks(
        partial(_copy_term, score), pointers, chunks, labels, (targets < 0).sum(axis=1).max()
    )
