"""The attentions, as pure functions of one example: `vmap`, `jit` and differentiate them freely.

A masked item gets a weight of exactly 0 and a gradient of exactly 0. If all are masked, so is the result.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.normalisers import Normaliser
from hmgen.normalisers import entmax15 as entmax15
from hmgen.normalisers import register_normaliser as register_normaliser
from hmgen.normalisers import sparsemax as sparsemax
from hmgen.registry import Registry

# Stands for log 0. Its exp is exactly 0, and unlike -inf it keeps every derivative finite.
LOG_ZERO = -1e30

Score = Callable[[Array, Array, Any], Array]
ScoreInit = Callable[[Array, int], Any]


class AttentionParams(NamedTuple):
    """W, U and v of `v · tanh(W q + U x)`. Matrices multiply from the right: `q @ W`."""

    W: Float[Array, "query hidden"]
    U: Float[Array, "item hidden"]
    v: Float[Array, " hidden"] | Mapping[str, Any]  # or what a score's own `init` gives


def additive_score(
    query: Float[Array, " hidden"], keys: Float[Array, "items hidden"], v: Float[Array, " hidden"]
) -> Float[Array, " items"]:
    """Return v · tanh(W q + U x_i), given `query` = W q and `keys` = U x_i."""
    return jnp.tanh(query[None, :] + keys) @ v


class RegisteredScore(NamedTuple):
    function: Score
    init: ScoreInit | None = None


SCORES = Registry("score", "hmgen.attention.register_score", {"additive": RegisteredScore(additive_score)})


def register_score(name: str, score: Score, init: ScoreInit | None = None) -> None:
    """Let the setting `score=name` put `score` in place of `additive_score`, in every attention.

    An item's score may depend on the query, on its own key and on v, but not on the other keys. With
    `init(key, hidden)`, each attention's v is the dict of arrays that it gives, and is learned.
    """
    SCORES.add(name, RegisteredScore(score, init))


def registered_score(name: str) -> Score:
    return SCORES[name].function


def masked_log_softmax(
    scores: Float[Array, "*batch items"], mask: Bool[Array, "*#batch items"]
) -> Float[Array, "*batch items"]:
    """Log weights over the unmasked items, and `LOG_ZERO` at the others."""
    return jnp.where(mask, jax.nn.log_softmax(jnp.where(mask, scores, LOG_ZERO)), LOG_ZERO)


def log_normalise(
    scores: Float[Array, "*batch items"],
    mask: Bool[Array, "*#batch items"],
    normaliser: Normaliser | None = None,
) -> Float[Array, "*batch items"]:
    """Return `masked_log_softmax`, or the log of another normaliser's weights. A 0 has `LOG_ZERO`."""
    if normaliser is None:
        return masked_log_softmax(scores, mask)
    mask = jnp.broadcast_to(mask, scores.shape)
    rows = (x.reshape(-1, x.shape[-1]) for x in (jnp.where(mask, scores, LOG_ZERO), mask))
    weights = jax.vmap(normaliser)(*rows).reshape(scores.shape)
    is_weighed = mask & (weights != 0)
    return jnp.where(is_weighed, jnp.log(jnp.where(is_weighed, weights, 1)), LOG_ZERO)


def log_weights(
    query: Float[Array, " hidden"],
    keys: Float[Array, "items hidden"],
    v: Float[Array, " hidden"] | Mapping[str, Any],
    mask: Bool[Array, " items"],
    score: Score = additive_score,
    normaliser: Normaliser | None = None,
) -> Float[Array, " items"]:
    """Return the log of an attention's weights. The decoder calls this with keys that it projected once."""
    return log_normalise(score(query, keys, v), mask, normaliser)


def additive_attention(
    params: AttentionParams,
    query: Float[Array, " query"],
    items: Float[Array, "items item"],
    mask: Bool[Array, " items"],
    score: Score = additive_score,
    normaliser: Normaliser | None = None,
) -> tuple[Float[Array, " item"], Float[Array, " items"]]:
    """Compute Bahdanau's attn(q, X). Returns sum_i a_i x_i, and a = softmax_i(v · tanh(W q + U x_i))."""
    weights = jnp.exp(log_weights(query @ params.W, items @ params.U, params.v, mask, score, normaliser))
    return weights @ items, weights


def luong_attention(
    W: Float[Array, "query item"],
    b: Float[Array, " item"],
    query: Float[Array, " query"],
    items: Float[Array, "items item"],
    mask: Bool[Array, " items"],
    normaliser: Normaliser | None = None,
) -> tuple[Float[Array, " item"], Float[Array, " items"]]:
    """Compute Luong's global attention. Returns sum_s a_s H_s, and a = softmax_s((W h + b) · H_s)."""
    weights = jnp.exp(log_normalise(items @ (query @ W + b), mask, normaliser))
    return weights @ items, weights


def history_attention(
    params: AttentionParams,
    h: Float[Array, " query"],
    history: Float[Array, "steps item"],
    t: int | Int[Array, ""],
    score: Score = additive_score,
    normaliser: Normaliser | None = None,
) -> tuple[Float[Array, " item"], Float[Array, " steps"]]:
    """Return cHN = attn(h_{t-1}, (hN_0 .. hN_{t-1})), likewise cHK and cHV, from the rows before `t`."""
    return additive_attention(params, h, history, jnp.arange(len(history)) < t, score, normaliser)


def cumulative_attention(
    params: AttentionParams,
    state: Float[Array, " state"],
    cH: Float[Array, " history"],
    memory: Float[Array, "slots item"],
    mask: Bool[Array, " slots"],
    score: Score = additive_score,
    normaliser: Normaliser | None = None,
) -> tuple[Float[Array, " item"], Float[Array, " slots"]]:
    """Return cMK = attn([hK_{t-1}, cH], mK), and likewise cMV: what has been said is part of the query."""
    return additive_attention(params, jnp.concatenate([state, cH]), memory, mask, score, normaliser)


def average_pointers(
    log_pMK: Float[Array, "*batch slots"], log_pMV: Float[Array, "*batch slots"]
) -> Float[Array, "*batch slots"]:
    """Return log pM, where pM = (pMK + pMV) / 2."""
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
    normaliser: Normaliser | None = None,
) -> Float[Array, " slots"]:
    """Return log pM: the mean of pMK, the weights of hK_t over mK, and pMV, those of hV_t over mV."""
    log_pMK = log_weights(hK @ key_params.W, mK @ key_params.U, key_params.v, mask, score, normaliser)
    log_pMV = log_weights(hV @ value_params.W, mV @ value_params.U, value_params.v, mask, score, normaliser)
    return average_pointers(log_pMK, log_pMV)
