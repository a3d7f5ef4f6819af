"""The memory's embeddings, the question's LSTM, and the decoder's start."""

from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.models.layers import affine, embedding_init, glorot, lstm_bias, lstm_cell
from hmgen.models.probe import Probe
from hmgen.models.published.batch import SlotBatch
from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.dropout import Dropout
from hmgen.text.vocabulary import Sizes
from hmgen.token_ids import PAD, UNKNOWN

FEATURE_WIDTH = 32
SPELLING_SCALE = 0.3  # At full scale a name's spelling drowns its role, and the decoder repeats names.
NARROW_SCALE = 1 / 0.3  # A narrow entity embedding starts with the unit variance that its map expects.


class Encoded(NamedTuple):
    s: Float[Array, "batch question width"]
    mK: Float[Array, "batch slots width"]
    mV: Float[Array, "batch slots width"]
    value_vectors: Float[Array, "batch slots width"]  # row j embeds the value numbered j
    h: Float[Array, "batch width"]
    c: Float[Array, "batch width"]


def rows_of(
    table: Float[Array, "batch n width"], ids: Int[Array, "batch m"]
) -> Float[Array, "batch m width"]:
    return jax.vmap(lambda rows, wanted: rows[wanted])(table, ids)


class Encoder(nn.Module):
    config: PublishedConfig
    sizes: Sizes

    @nn.compact
    def __call__(self, batch: SlotBatch, dropout: Dropout, probe: Probe) -> Encoded:
        config, slot_mask = self.config, batch.keys != PAD
        key_vectors, value_vectors = self._embed_memory(batch, dropout)
        mK, mV = probe("mK", key_vectors), probe("mV", rows_of(value_vectors, batch.values))

        words = jnp.where(dropout.keeps_word, batch.question, UNKNOWN)
        q = self._embed("question_words", self.sizes.question_words, config.width, words)
        says_value = batch.question_values[..., None] >= 0
        q = probe("q", q + jnp.where(says_value, rows_of(value_vectors, batch.question_values), 0))
        s, s_n = self._read_question(q * dropout.q, batch.question != PAD, probe)

        h_0 = probe("h_0", jnp.concatenate([s_n, _average(mK, slot_mask), _average(mV, slot_mask)], axis=-1))
        h, c = (nn.Dense(config.width, kernel_init=glorot, name=name)(h_0) for name in ("start_h", "start_c"))
        return Encoded(s, mK, mV, value_vectors, h, c)

    def _embed(self, name: str, rows: int, width: int, ids: Int[Array, "*shape"]) -> Float[Array, "*shape _"]:
        return jnp.asarray(self.param(name, embedding_init, (rows, width)))[ids]

    def _embed_memory(
        self, batch: SlotBatch, dropout: Dropout
    ) -> tuple[Float[Array, "batch slots width"], Float[Array, "batch slots width"]]:
        """Return a vector for each slot's key, and one for each distinct value, which all its slots share."""
        config, (rows, slots) = self.config, batch.keys.shape
        real = (batch.keys != PAD)[..., None]

        def sum_by_value(x: Array) -> Array:
            return jax.vmap(lambda x, ids: jax.ops.segment_sum(x, ids, slots))(x * real, batch.values)

        def by_value(spelling: Array) -> Array:
            holders = jnp.maximum(sum_by_value(jnp.ones_like(spelling[..., :1])), 1)
            # Hiding a name now and then keeps the model from learning facts about it by heart.
            return sum_by_value(spelling) / holders * dropout.keeps_spelling

        keys = self._embed("keys", self.sizes.keys, config.width, batch.keys)
        if config.values == "entities":
            return keys, by_value(self._embed_entities(batch.identities[..., 0]))
        spellings, roles = (
            self._embed(name, config.hash_buckets, FEATURE_WIDTH, ids).reshape(rows, slots, -1)
            for name, ids in (("spellings", batch.identities), ("roles", batch.roles))
        )
        features = jnp.concatenate([SPELLING_SCALE * by_value(spellings), sum_by_value(roles)], axis=-1)
        # Without its rank, each actor's key is the same, and pMK cannot pass over the one just said.
        keys += self._embed("ranked_keys", config.hash_buckets, config.width, batch.roles[..., 0])
        return keys, nn.Dense(config.width, kernel_init=glorot, name="values")(features)

    def _embed_entities(self, ids: Int[Array, "batch slots"]) -> Float[Array, "batch slots width"]:
        """Embed each slot's entity. The id ~j takes the spare embedding j, which training never reaches."""
        config = self.config
        width = config.entity_width or config.width
        entities = self._embed("entities", self.sizes.entities, width, ids)
        if config.spare_entities:
            spares = self._embed("spare_entities", config.spare_entities, width, ~ids)
            entities = jnp.where(ids[..., None] < 0, spares, entities)
        if not config.entity_width:
            return entities
        widen = nn.Dense(config.width, use_bias=False, kernel_init=glorot, name="entity_map")
        return widen(NARROW_SCALE * entities)

    def _read_question(
        self, q: Float[Array, "batch question width"], mask: Bool[Array, "batch question"], probe: Probe
    ) -> tuple[Float[Array, "batch question width"], Float[Array, "batch width"]]:
        """Compute s_t = LSTM_enc(q_t, s_{t-1}). Return every s_t, and s_n, which is 0 for a blank question.

        Unlike `layers.lstm_scan` it probes inside the loop, so a gradient at s_t covers later steps too.
        """
        width = self.config.width
        W_input = self.param("lstm_input", glorot, (width, 4 * width))
        W_state = self.param("lstm_state", glorot, (width, 4 * width))
        inputs = affine(q, W_input, self.param("lstm_bias", lstm_bias, (4 * width,)))

        def step(state: tuple[Array, Array], xs: tuple[Array, ...]) -> tuple[tuple[Array, Array], Array]:
            t, gates, real = xs
            s, c = lstm_cell(gates + state[0] @ W_state, state[1])
            s = probe.at_step(t)("s", s)
            return (jnp.where(real[:, None], s, state[0]), jnp.where(real[:, None], c, state[1])), s

        zeros = jnp.zeros_like(q[:, 0])
        (s_n, _), s = jax.lax.scan(
            step, (zeros, zeros), (jnp.arange(q.shape[1]), inputs.swapaxes(0, 1), mask.T)
        )
        probe.seen["s"] = s.swapaxes(0, 1)
        return probe.seen["s"], s_n


def _average(x: Float[Array, "batch n width"], mask: Bool[Array, "batch n"]) -> Float[Array, "batch width"]:
    return jnp.where(mask[..., None], x, 0).sum(axis=1) / jnp.maximum(mask.sum(axis=1, keepdims=True), 1)
