"""The gate's mixture and the paper's loss, in log space, as pure functions of one example."""

from collections.abc import Callable, Mapping

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.errors import InputError
from hmgen.registry import Registry
from hmgen.token_ids import PAD


def gate_mixture(
    gate_logit: Float[Array, ""],
    log_pN: Float[Array, " words"],
    log_pM: Float[Array, " slots"],
    mask: Bool[Array, " slots"],
) -> tuple[Float[Array, " words"], Float[Array, " slots"], Float[Array, " 2"]]:
    """Return P(word w) = g pN(w) and P(slot i) = (1 - g) pM(i), where g = sigmoid(gate_logit).

    Returns the logs of these two, and of (g, 1 - g). With an empty memory g is 1.
    """
    log_g = jnp.where(mask.any(), jax.nn.log_sigmoid(gate_logit), 0)
    log_copy = jnp.where(mask.any(), jax.nn.log_sigmoid(-gate_logit), LOG_ZERO)
    return log_g + log_pN, jnp.where(mask, log_copy + log_pM, LOG_ZERO), jnp.stack([log_g, log_copy])


def target_log_probs(
    log_words: Float[Array, "*steps words"],
    log_items: Float[Array, "*steps items"],
    tokens: Int[Array, "*#steps items"],
    targets: Int[Array, " *steps"],
    in_one_sum: bool = False,
) -> Float[Array, " *steps"]:
    """Return log P(x_t): that of the word, plus those of the items whose token it is. It is 0 at padding.

    `in_one_sum` changes only the rounding, which a stored run needs to resume to the same bits.
    """
    is_target = (
        jax.lax.broadcast_to_rank(jnp.arange(log_words.shape[-1]), log_words.ndim) == targets[..., None]
    )
    as_word = jnp.where(targets < 0, LOG_ZERO, jnp.where(is_target, log_words, 0).sum(axis=-1))
    as_copies = jnp.where(tokens == targets[..., None], log_items, LOG_ZERO)
    if in_one_sum:
        total = jax.nn.logsumexp(jnp.concatenate([as_word[..., None], as_copies], axis=-1), axis=-1)
    else:
        total = jnp.logaddexp(as_word, jax.nn.logsumexp(as_copies, axis=-1))
    return jnp.where(targets == PAD, 0, total)


def answer_loss(
    log_words: Float[Array, "steps words"],
    log_slots: Float[Array, "steps slots"],
    log_choice: Float[Array, "steps choices"],
    targets: Int[Array, " steps"],
    values: Int[Array, " slots"],
) -> Float[Array, ""]:
    """Return - sum_t log P(x_t | ...) + cross-entropy(g, label), summed over the tokens.

    A target is a word's id, `~j` for the value numbered j in `values`, or 0 for padding. `log_choice` is
    the gate's (word, copy), or the checklist's (word, first mention, later mention).
    """
    said_before = jnp.tril(targets[:, None] == targets[None, :], -1).any(axis=1)
    label = jnp.where(targets < 0, jnp.minimum(1 + said_before, log_choice.shape[1] - 1), 0)
    log_label = jnp.take_along_axis(log_choice, label[:, None], axis=1)[:, 0]
    log_target = target_log_probs(log_words, log_slots, ~values[None], targets)
    return -jnp.where(targets == PAD, 0, log_target + log_label).sum()


LossTerm = Callable[[Mapping[str, Array]], Array]


def coverage_penalty(values: Mapping[str, Array]) -> Float[Array, " steps"]:
    """Return sum_i min(P_t(i), sum of the earlier P(i)), after See, Liu and Manning (2017)."""
    if (copies := values.get("P_slot", values.get("P_item"))) is None:
        raise InputError("the loss coverage is for a model that copies")
    return jnp.minimum(copies, jnp.cumsum(copies, axis=0) - copies).sum(axis=1)


LOSS_TERMS = Registry[LossTerm]("loss", "hmgen.loss.register_loss", {"coverage": coverage_penalty})


def register_loss(name: str, term: LossTerm) -> None:
    """Let the setting `extra_losses={name: weight}` add `term(values)` to the loss.

    `values` are one example's intermediates, named as in a trace. The term gives a number for each output
    token, and those of padding are dropped; or one number for the example.
    """
    LOSS_TERMS.add(name, term)
