"""- sum log pN(target), with the vocabulary's softmax taken only where the target is a normal word.

About half of a batch is copies and padding. The other rows are moved to the front and visited in chunks,
so the logits of a whole batch never exist at once. Only reverse mode, first order, goes through it.
"""

from typing import Any

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.layers import affine
from hmgen.vocabulary import PAD

CHUNK = 256


def _chunk_loss(hN: Array, W: Array, b: Array, targets: Array) -> tuple[Array, tuple[Array, Array, Array]]:
    """The loss, and its gradients: that of the logits is pN - onehot(target)."""
    logits = affine(hN, W, b)
    log_total = jax.nn.logsumexp(logits, axis=1, keepdims=True)
    is_word, targets = targets[:, None] > PAD, targets[:, None]
    loss = jnp.where(is_word, log_total - jnp.take_along_axis(logits, targets, axis=1), 0).sum()
    d_logits = jnp.where(is_word, jnp.exp(logits - log_total) - (jnp.arange(len(b))[None] == targets), 0)
    return loss, (d_logits @ W.T, hN.T @ d_logits, d_logits.sum(axis=0))


def _forward(hN: Array, W: Array, b: Array, targets: Array) -> tuple[Array, tuple[Array, Array, Array]]:
    targets = jnp.maximum(targets, PAD)
    if len(targets) <= CHUNK or jax.default_backend() != "cpu":  # See history.block_size.
        return _chunk_loss(hN, W, b, targets)
    padded = -(-len(targets) // CHUNK) * CHUNK
    chunks = jnp.flatnonzero(targets, size=padded, fill_value=len(targets)).reshape(-1, CHUNK)

    def add_chunk(index: Array, sums: tuple[Any, ...]) -> tuple[Any, ...]:
        loss, (d_hN, d_W, d_b) = sums
        rows = chunks[index]
        chunk_hN, chunk_targets = (x.at[rows].get(mode="fill", fill_value=0) for x in (hN, targets))
        more, (d_rows, more_d_W, more_d_b) = _chunk_loss(chunk_hN, W, b, chunk_targets)
        return loss + more, (d_hN.at[rows].set(d_rows, mode="drop"), d_W + more_d_W, d_b + more_d_b)

    zeros = jax.tree.map(jnp.zeros_like, (b[0], (hN, W, b)))
    return jax.lax.fori_loop(0, -(-jnp.count_nonzero(targets) // CHUNK), add_chunk, zeros)


@jax.custom_vjp
def word_loss(
    hN: Float[Array, "tokens width"],
    W: Float[Array, "width words"],
    b: Float[Array, " words"],
    targets: Int[Array, " tokens"],
) -> Float[Array, ""]:
    return _forward(hN, W, b, targets)[0]


word_loss.defvjp(_forward, lambda gradients, d_loss: (*(d_loss * d for d in gradients), None))
