"""The gate's mixture and the paper's loss, in log space, as pure functions of one example."""

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.vocabulary import PAD


def gate_mixture(
    gate_logit: Float[Array, ""],
    log_pN: Float[Array, " words"],
    log_pM: Float[Array, " slots"],
    mask: Bool[Array, " slots"],
) -> tuple[Float[Array, " words"], Float[Array, " slots"], Float[Array, " 2"]]:
    """P(word w) = g pN(w) and P(slot i) = (1 - g) pM(i), where g = sigmoid(gate_logit).

    Returns the logs of these two, and of (g, 1 - g). With an empty memory g is 1.
    """
    log_g = jnp.where(mask.any(), jax.nn.log_sigmoid(gate_logit), 0)
    log_copy = jnp.where(mask.any(), jax.nn.log_sigmoid(-gate_logit), LOG_ZERO)
    return log_g + log_pN, jnp.where(mask, log_copy + log_pM, LOG_ZERO), jnp.stack([log_g, log_copy])


def target_log_probs(
    log_words: Float[Array, "steps words"],
    log_slots: Float[Array, "steps slots"],
    targets: Int[Array, " steps"],
    values: Int[Array, " slots"],
) -> Float[Array, " steps"]:
    """log P(x_t), and 0 at padding. A value in several slots has the sum of their probabilities."""
    word = jnp.take_along_axis(log_words, jnp.maximum(targets, 0)[:, None], axis=1, mode="clip")[:, 0]
    holds_target = values[None, :] == ~targets[:, None]
    copy = jax.nn.logsumexp(jnp.where(holds_target, log_slots, LOG_ZERO), axis=1)
    return jnp.where(targets == PAD, 0, jnp.where(targets < 0, copy, word))


def answer_loss(
    log_words: Float[Array, "steps words"],
    log_slots: Float[Array, "steps slots"],
    log_choice: Float[Array, "steps choices"],
    targets: Int[Array, " steps"],
    values: Int[Array, " slots"],
) -> Float[Array, ""]:
    """- sum_t log P(x_t | ...) + cross-entropy(g, label), summed over the tokens.

    A target is a word's id, `~j` for the value numbered j in `values`, or 0 for padding. `log_choice` is
    the gate's (word, copy), or the checklist's (word, first mention, later mention).
    """
    said_before = jnp.tril(targets[:, None] == targets[None, :], -1).any(axis=1)
    label = jnp.where(targets < 0, jnp.minimum(1 + said_before, log_choice.shape[1] - 1), 0)
    log_label = jnp.take_along_axis(log_choice, label[:, None], axis=1)[:, 0]
    log_target = target_log_probs(log_words, log_slots, targets, values)
    return -jnp.where(targets == PAD, 0, log_target + log_label).sum()
