"""The readers' two losses, as pure functions of one example."""

import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.loss import target_log_probs


def cross_entropies(
    log_words: Float[Array, "steps words"],
    log_items: Float[Array, "steps items"],
    tokens: Int[Array, " items"],
    targets: Int[Array, " steps"],
) -> Float[Array, " steps"]:
    """Return - log P(r_t)."""
    return -target_log_probs(log_words, log_items, tokens[None], targets, in_one_sum=True)


def squared_distances(
    log_words: Float[Array, "steps words"],
    log_items: Float[Array, "steps items"],
    tokens: Int[Array, " items"],
    targets: Int[Array, " steps"],
) -> Float[Array, " steps"]:
    """Return |P - onehot(r_t)|² = |P|² - 2 P(r_t) + 1, adding up the items that output one token."""
    words, items = jnp.exp(log_words), jnp.exp(log_items)
    twins = items @ (tokens[:, None] == tokens[None]).astype(items.dtype)
    as_words = jnp.where(tokens[None] < 0, 0, words[:, jnp.maximum(tokens, 0)])
    squares = (words**2).sum(axis=1) + (items * (twins + 2 * as_words)).sum(axis=1)
    return squares - 2 * jnp.exp(-cross_entropies(log_words, log_items, tokens, targets)) + 1
