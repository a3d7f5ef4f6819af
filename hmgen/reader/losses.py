"""The readers' two losses, as pure functions of one example."""

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.attention import LOG_ZERO


def target_log_probs(
    log_words: Float[Array, "steps words"],
    log_items: Float[Array, "steps items"],
    tokens: Int[Array, " items"],
    targets: Int[Array, " steps"],
) -> Float[Array, " steps"]:
    """log P(r_t): that of the word, and of every item that outputs it."""
    is_target = jnp.arange(log_words.shape[1])[None] == targets[:, None]
    as_word = jnp.where(targets < 0, LOG_ZERO, jnp.where(is_target, log_words, 0).sum(axis=1))
    as_copies = jnp.where(tokens[None] == targets[:, None], log_items, LOG_ZERO)
    return jax.nn.logsumexp(jnp.column_stack([as_word, as_copies]), axis=1)


def squared_distances(
    log_words: Float[Array, "steps words"],
    log_items: Float[Array, "steps items"],
    tokens: Int[Array, " items"],
    targets: Int[Array, " steps"],
) -> Float[Array, " steps"]:
    """|P - onehot(r_t)|² = |P|² - 2 P(r_t) + 1, where the items that output one token are added up."""
    words, items = jnp.exp(log_words), jnp.exp(log_items)
    twins = items @ (tokens[:, None] == tokens[None]).astype(items.dtype)
    as_words = jnp.where(tokens[None] < 0, 0, words[:, jnp.maximum(tokens, 0)])
    squares = (words**2).sum(axis=1) + (items * (twins + 2 * as_words)).sum(axis=1)
    return squares - 2 * jnp.exp(target_log_probs(log_words, log_items, tokens, targets)) + 1
