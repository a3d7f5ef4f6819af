"""The decoder. Its attention is outside its recurrence, so that any number of steps run as one call."""

from functools import partial
from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import log_normalise, log_weights, registered_score
from hmgen.loss import gate_mixture
from hmgen.models.facts.batch import SLOT, Items
from hmgen.models.facts.config import FactConfig
from hmgen.models.faithful import coverage
from hmgen.models.faithful.encoder import PerItem, mean_of
from hmgen.models.layers import Lstm, dense, embedding_init, normal, score_init
from hmgen.models.probe import Probe

HEADS = 4
COVERAGE_FEATURES = len(coverage.CoverageFeatures._fields)
MOST_COUNTED = 4
Keep = Float[Array, "batch 1 width"] | float


class Source(NamedTuple):
    """All that stays the same from step to step."""

    items: Items
    visible: PerItem
    chosen: PerItem  # the slots that were picked, or that hold a must_mention value
    required: PerItem  # every item of a required value
    knows_words: PerItem
    is_faulty: Bool[Array, " batch"]
    m: Float[Array, "batch items width"]
    keys: Float[Array, "batch items width"]
    pointer_keys: Float[Array, "batch items narrow"]


class State(NamedTuple):
    coverage: coverage.Coverage
    lower: tuple[Array, Array] | None = None
    upper: tuple[Array, Array] | None = None


class Outputs(NamedTuple):
    log_words: Float[Array, "batch steps words"]  # g pN
    log_items: Float[Array, "batch steps items"]  # (1 - g) pM


def head_width(config: FactConfig) -> int:
    return -(-config.width // HEADS)


class Decoder(nn.Module):
    config: FactConfig
    words: int

    @nn.compact
    def __call__(
        self,
        source: Source,
        state: State,
        previous: Int[Array, "batch steps"],
        probe: Probe,
        keeps: tuple[Keep, Keep, Keep] = (1.0, 1.0, 1.0),
    ) -> tuple[State, Outputs]:
        width, m = self.config.width, source.m
        moved, features = coverage.follow(
            source.items, source.visible, source.required, state.coverage, previous
        )
        f = jnp.stack(features, axis=2).astype(m.dtype)  # batch, steps, features, items

        words = jnp.asarray(self.param("words", embedding_init, (self.words, width)))
        is_hidden = (features.just_copied & ~source.knows_words[:, None]).any(axis=2)
        last = words[jnp.where(is_hidden | (previous < 0), 0, previous)] + mean_of(features.just_copied, m)
        to_say = features.pending & (source.chosen & (source.items.kind == SLOT))[:, None]
        # Attention gives means and cannot count, and a list has to know when it is at its end.
        counts = jnp.stack([to_say, features.extends_list, features.extends_list & to_say], axis=2).sum(
            axis=3
        )
        counts = jax.nn.one_hot(jnp.minimum(counts, MOST_COUNTED), MOST_COUNTED + 1, dtype=m.dtype)
        counts = counts.reshape(*previous.shape, -1)
        is_faulty = jnp.broadcast_to(source.is_faulty[:, None, None], (*previous.shape, 1))
        x = probe(
            "x", jnp.concatenate([last * keeps[0], mean_of(to_say, m), 3 * counts, 3 * is_faulty], axis=-1)
        )

        lower, lower_state = Lstm(width, name="lower")(x, state.lower)
        cM = probe("cM", self._read(source, jnp.concatenate([lower, last], axis=-1), f, probe))
        upper, upper_state = Lstm(width, name="upper")(
            jnp.concatenate([lower * keeps[1], cM * keeps[1]], axis=-1), state.upper
        )
        h = probe("h", nn.LayerNorm()(lower + upper + 0.3 * cM))

        log_pM = probe.probability("pM", self._point(source, h, f))
        pM = jnp.exp(log_pM)
        pointed = jnp.concatenate([h, pM @ m, (f * pM[:, :, None]).sum(axis=-1), counts], axis=-1)
        hN = probe("hN", jnp.tanh(dense(width, name="output")(pointed))) * keeps[2]
        log_pN = probe.probability("pN", jax.nn.log_softmax(dense(self.words, name="pN")(hN)))
        gate_logit = probe.gate("g", dense(1, name="g")(hN)[..., 0])
        log_words, log_items, _ = jax.vmap(jax.vmap(gate_mixture, (0, 0, 0, None)))(
            gate_logit, log_pN, log_pM, source.visible
        )
        outputs = Outputs(probe.probability("P_word", log_words), probe.probability("P_slot", log_items))
        return State(moved, lower_state, upper_state), outputs

    def _read(
        self,
        source: Source,
        query: Float[Array, "batch steps _"],
        f: Float[Array, "batch steps features items"],
        probe: Probe,
    ) -> Float[Array, "batch steps width"]:
        """Read the memory by Luong's attention with several heads. Each head also weighs the features."""
        (rows, steps, _), size = query.shape, head_width(self.config)
        heads = dense(HEADS * (size + COVERAGE_FEATURES), name="read")(query).reshape(rows, steps, HEADS, -1)
        keys, values = jnp.split(source.keys.reshape(rows, -1, HEADS, 2 * size), 2, axis=-1)
        scores = jnp.einsum("bthw,bihw->bthi", heads[..., :size], keys) / size**0.5
        scores += jnp.einsum("bths,btsi->bthi", heads[..., size:], f)
        a = probe(
            "aM",
            jnp.exp(log_normalise(scores, source.visible[:, None, None], self.config.normaliser_of("aM"))),
        )
        found = [jnp.einsum("bthi,bihw->bthw", a, values), jnp.einsum("bthi,btsi->bths", a, f)]
        return dense(self.config.width, name="cM")(jnp.concatenate(found, axis=-1).reshape(rows, steps, -1))

    def _point(
        self,
        source: Source,
        h: Float[Array, "batch steps width"],
        f: Float[Array, "batch steps features items"],
    ) -> Float[Array, "batch steps items"]:
        """Return log pM: the paper's additive pointer, times h's weight for each item's features."""
        narrow = source.pointer_keys.shape[-1]
        query, weights = jnp.split(dense(narrow + COVERAGE_FEATURES, name="pM")(h), [narrow], axis=-1)
        v = jax.tree.map(
            jnp.asarray, self.param("pM_v", score_init(self.config.score, normal(3 / narrow**0.5)), (narrow,))
        )
        of_one_step = partial(log_weights, score=registered_score(self.config.score))
        weigh = jax.vmap(jax.vmap(of_one_step, (0, None, None, None)), (0, 0, None, 0))
        scores = weigh(query, source.pointer_keys, v, source.visible) + (weights[..., None] * f).sum(axis=2)
        return log_normalise(scores, source.visible[:, None], self.config.normaliser_of("pM"))
