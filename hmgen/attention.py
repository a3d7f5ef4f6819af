"""The attentions, as pure functions of one example: `vmap`, `jit` and differentiate them freely.

A masked item gets a weight of exactly 0 and a gradient of exactly 0. If all are masked, so is the result.
"""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.errors import InputError

# Stands for log 0. Its exp is exactly 0, and unlike -inf it keeps every derivative finite.
LOG_ZERO = -1e30

Score = Callable[[Array, Array, Array], Array]


class AttentionParams(NamedTuple):
    """W, U and v of `v · tanh(W q + U x)`. Matrices multiply from the right: `q @ W`."""

    W: Float[Array, "query hidden"]
    U: Float[Array, "item hidden"]
    v: Float[Array, " hidden"]


def additive_score(
    query: Float[Array, " hidden"], keys: Float[Array, "items hidden"], v: Float[Array, " hidden"]
) -> Float[Array, " items"]:
    """v · tanh(W q + U x_i), given `query` = W q and `keys` = U x_i."""
    return jnp.tanh(query[None, :] + keys) @ v


_SCORES: dict[str, Score] = {"additive": additive_score}


def register_score(name: str, score: Score) -> None:
    """Let the setting `score=name` put `score` in place of `additive_score`, in every attention.

    An item's score may depend on the query, on its own key and on v, but not on the other keys.
    """
    if name == "additive":
        raise ValueError("'additive' is the built-in score; choose another name")
    if _SCORES.get(name, score) is not score:
        jax.clear_caches()  # A compiled model knows its score by name alone.
    _SCORES[name] = score


def registered_score(name: str) -> Score:
    if name not in _SCORES:
        raise InputError(
            f"score {name!r} is not registered (known: {', '.join(_SCORES)}); "
            f"call hmgen.attention.register_score({name!r}, function) first"
        )
    return _SCORES[name]


def masked_log_softmax(
    scores: Float[Array, "*batch items"], mask: Bool[Array, "*#batch items"]
) -> Float[Array, "*batch items"]:
    """Log weights over the unmasked items, and `LOG_ZERO` at the others."""
    return jnp.where(mask, jax.nn.log_softmax(jnp.where(mask, scores, LOG_ZERO)), LOG_ZERO)


def log_weights(
    query: Float[Array, " hidden"],
    keys: Float[Array, "items hidden"],
    v: Float[Array, " hidden"],
    mask: Bool[Array, " items"],
    score: Score = additive_score,
) -> Float[Array, " items"]:
    """The heart of every attention below. The decoder calls it with keys that it projected once."""
    return masked_log_softmax(score(query, keys, v), mask)


def additive_attention(
    params: AttentionParams,
    query: Float[Array, " query"],
    items: Float[Array, "items item"],
    mask: Bool[Array, " items"],
    score: Score = additive_score,
) -> tuple[Float[Array, " item"], Float[Array, " items"]]:
    """Bahdanau's attn(q, X). Returns sum_i a_i x_i, and a = softmax_i(v · tanh(W q + U x_i))."""
    weights = jnp.exp(log_weights(query @ params.W, items @ params.U, params.v, mask, score))
    return weights @ items, weights


def luong_attention(
    W: Float[Array, "query item"],
    b: Float[Array, " item"],
    query: Float[Array, " query"],
    items: Float[Array, "items item"],
    mask: Bool[Array, " items"],
) -> tuple[Float[Array, " item"], Float[Array, " items"]]:
    """Luong's global attention. Returns sum_s a_s H_s, and a = softmax_s((W h + b) · H_s)."""
    weights = jnp.exp(masked_log_softmax(items @ (query @ W + b), mask))
    return weights @ items, weights


def history_attention(
    params: AttentionParams,
    h: Float[Array, " query"],
    history: Float[Array, "steps item"],
    t: int | Int[Array, ""],
    score: Score = additive_score,
) -> tuple[Float[Array, " item"], Float[Array, " steps"]]:
    """cHN = attn(h_{t-1}, (hN_0 .. hN_{t-1})), and likewise cHK and cHV. Rows from `t` on are unseen."""
    return additive_attention(params, h, history, jnp.arange(len(history)) < t, score)


def cumulative_attention(
    params: AttentionParams,
    state: Float[Array, " state"],
    cH: Float[Array, " history"],
    memory: Float[Array, "slots item"],
    mask: Bool[Array, " slots"],
    score: Score = additive_score,
) -> tuple[Float[Array, " item"], Float[Array, " slots"]]:
    """cMK = attn([hK_{t-1}, cH], mK), and likewise cMV: what has been said is part of the query."""
    return additive_attention(params, jnp.concatenate([state, cH]), memory, mask, score)


def average_pointers(
    log_pMK: Float[Array, "*batch slots"], log_pMV: Float[Array, "*batch slots"]
) -> Float[Array, "*batch slots"]:
    """log pM, where pM = (pMK + pMV) / 2."""
    return jnp.logaddexp(log_pMK, log_pMV) - jnp.log(2)


def pointers(
    key_params: AttentionParams,
    value_params: AttentionParams,
    hK: Float[Array, " query"],
    hV: Float[Array, " query"],
    mK: Float[Array, "slots item"],
    mV: Float[Array, "slots item"],
    mask: Bool[Array, " slots"],
    score: Score = additive_score,
) -> Float[Array, " slots"]:
    """log pM: the mean of pMK, the weights of hK_t over mK, and pMV, those of hV_t over mV."""
    log_pMK = log_weights(hK @ key_params.W, mK @ key_params.U, key_params.v, mask, score)
    log_pMV = log_weights(hV @ value_params.W, mV @ value_params.U, value_params.v, mask, score)
    return average_pointers(log_pMK, log_pMV)
