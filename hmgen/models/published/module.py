"""The published models' module: its parameters, its output layer, and the passes over a batch."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int, Key

from hmgen.attention import LOG_ZERO, average_pointers, log_weights, registered_score
from hmgen.loss import answer_loss, gate_mixture, target_log_probs
from hmgen.models.layers import affine, embedding_init, glorot, lstm_bias, normal, score_init
from hmgen.models.module import Module, Start, previous_tokens
from hmgen.models.probe import Probe
from hmgen.models.published.batch import SlotBatch
from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.decoder import (
    Masks,
    Operations,
    PlainOperations,
    Source,
    State,
    empty_history,
    plain_scan,
    split_state,
    step,
)
from hmgen.models.published.dropout import NO_DROPOUT, Dropout, draw_noise
from hmgen.models.published.encoder import Encoder, rows_of
from hmgen.models.published.fast_loss import copy_loss, word_loss
from hmgen.models.published.fast_scan import fast_scan
from hmgen.models.published.history import History, block_size
from hmgen.token_ids import PAD

Context = tuple[Source, Masks, Float[Array, "rows slots width"]]  # with each value's embedding
SearchState = tuple[State, History | None]


class Outputs(NamedTuple):
    log_words: Float[Array, "batch steps words"]
    log_slots: Float[Array, "batch steps slots"]
    log_choice: Float[Array, "batch steps choices"]


def _parameter_specs(
    config: PublishedConfig, words: int
) -> dict[str, tuple[nn.initializers.Initializer, tuple]]:
    """Return how each parameter of the decoder starts, and its shape. Attention X has X_W, X_U and X_v."""
    variant, width = config.variant, config.width
    zeros = nn.initializers.zeros
    history = len(config.history_names) * width
    memory_query = width + history * variant.cumulative
    queries = {"cQ": width, "cMK": memory_query, "cMV": memory_query}
    queries |= {f"c{name}": width for name in config.history_names}
    queries |= dict.fromkeys(("pNew", "pUsed") if variant.checklist else ("pMK", "pMV"), width)
    specs: dict = {
        "words": (embedding_init, (words, width)),
        "lstm": (glorot, ((5 + variant.checklist) * width + history, 4 * width)),
        "lstm_bias": (lstm_bias, (4 * width,)),
        "W_words": (glorot, (width, words)),
        "b_words": (zeros, (words,)),
    }
    for name, query in queries.items():
        specs[f"{name}_W"], specs[f"{name}_U"] = (glorot, (query, width)), (glorot, (width, width))
        specs[f"{name}_v"] = (score_init(config.score, normal(2 / width**0.5)), (width,))
    if variant.split_state:
        specs |= dict.fromkeys(("W_n", "W_k", "W_v"), (lambda _key, shape: jnp.eye(*shape), (width, width)))
    if variant.checklist:
        return specs | {
            "W_m": (glorot, (2 * width, width)),
            "W_f": (glorot, (width, 3)),
            "b_f": (zeros, (3,)),
        }
    return specs | {"W_g": (glorot, (width, 1)), "b_g": (zeros, (1,))}


class PublishedModule(Module):
    """The six published models."""

    config: PublishedConfig
    copies_words = False

    def setup(self) -> None:
        self.encoder = Encoder(self.config, self.sizes)
        specs = _parameter_specs(self.config, self.sizes.words)
        self.weights = {
            name: jax.tree.map(jnp.asarray, self.param(name, *spec)) for name, spec in specs.items()
        }

    def _forced(self, batch: SlotBatch, dropout: Dropout, probe: Probe) -> Outputs:
        source, masks, start, value_vectors = self.begin(batch, dropout, probe)
        xs = self._previous_outputs(batch, value_vectors, dropout, probe)
        readouts = plain_scan(self.config, self.weights, source, masks, start, xs, probe)
        readouts = {name: value.swapaxes(0, 1) for name, value in readouts.items()}
        log_pN = self.word_distribution(readouts["hN"] * dropout.hN)
        return self.mix(source, masks, readouts, probe.probability("pN", log_pN), probe)

    def objective(self, batch: SlotBatch, noise: Dropout | None, probe: Probe) -> Float[Array, ""]:
        """Return the paper's loss, summed over the batch's tokens."""
        return jax.vmap(answer_loss)(
            *self._forced(batch, noise or NO_DROPOUT, probe), batch.targets, batch.values
        ).sum()

    def training_loss(self, batch: SlotBatch, noise: Dropout | None = None) -> Float[Array, ""]:
        if not self.config.has_fast_path:
            return self.loss(batch, noise)
        probe, dropout = Probe(), noise or NO_DROPOUT
        source, masks, start, value_vectors = self.begin(batch, dropout, probe)
        xs = self._previous_outputs(batch, value_vectors, dropout, probe)
        steps = jnp.sum(batch.targets != PAD, axis=1).max()
        readouts = fast_scan(self.config, dict(self.weights), source, masks, start, xs, steps)
        readouts = {name: value.swapaxes(0, 1) for name, value in readouts.items()}
        weights, hN = self.weights, readouts["hN"] * dropout.hN
        # log P(word) = log g + log pN(word), and likewise a copy, so each term can be summed apart.
        total = word_loss(hN, weights["W_words"], weights["b_words"], batch.targets)
        if self.config.variant.checklist:
            # The rest of the loss is that of a vocabulary with one word, whose log pN is 0.
            outputs = self.mix(source, masks, readouts, jnp.zeros((*hN.shape[:2], 2), hN.dtype), probe)
            return total + jax.vmap(answer_loss)(*outputs, jnp.minimum(batch.targets, 1), batch.values).sum()
        pointers = [
            (weights[f"{name}_W"], source.keys[name], weights[f"{name}_v"]) for name in ("pMK", "pMV")
        ]
        states = [readouts.get(name, readouts["h"]) for name in ("hK", "hV")]
        score = registered_score(self.config.score)
        total += copy_loss(score, pointers, states, masks.slots, batch.values, batch.targets)
        gate_logit = affine(readouts["h"], weights["W_g"], weights["b_g"])[..., 0]
        log_gate = jax.nn.log_sigmoid(jnp.where(batch.targets < 0, -gate_logit, gate_logit))
        is_gated = (batch.targets != PAD) & masks.slots.any(axis=1, keepdims=True)
        return total - 2 * jnp.where(is_gated, log_gate, 0).sum()  # once in P, once as its cross-entropy

    def begin(
        self, batch: SlotBatch, dropout: Dropout, probe: Probe
    ) -> tuple[Source, Masks, State, Float[Array, "batch slots width"]]:
        """Encode, and project every attention's keys. Also returns each value's embedding."""
        weights, encoded = self.weights, self.encoder(batch, dropout, probe)
        masks = Masks(jnp.asarray(batch.question != PAD), jnp.asarray(batch.keys != PAD))
        items = {"cQ": encoded.s, "cMK": encoded.mK, "cMV": encoded.mV}
        if self.config.variant.checklist:
            m = probe("m", jnp.concatenate([encoded.mK, encoded.mV], axis=-1) @ weights["W_m"])
            attended, a = items | {"pNew": m, "pUsed": m}, jnp.zeros_like(m[..., 0])
            items["m"] = m
        else:
            attended, a = items | {"pMK": encoded.mK, "pMV": encoded.mV}, None
        keys = {name: x @ weights[f"{name}_U"] for name, x in attended.items()}
        parts = split_state(Operations(self.config, weights, None, jnp.array(0), Probe()), encoded.h)
        return (
            Source(keys, items, self._vectors()),
            masks,
            State(encoded.h, encoded.c, parts, a),
            encoded.value_vectors,
        )

    def embed_outputs(
        self, tokens: Int[Array, "batch steps"], value_vectors: Float[Array, "batch slots width"]
    ) -> Float[Array, "batch steps width"]:
        """Return a word's embedding, or for a copy the value's own, so that an unseen name feeds back."""
        words = self.weights["words"][jnp.maximum(tokens, 0)]
        return jnp.where(tokens[..., None] < 0, rows_of(value_vectors, jnp.maximum(~tokens, 0)), words)

    def _previous_outputs(
        self, batch: SlotBatch, value_vectors: Array, dropout: Dropout, probe: Probe
    ) -> Float[Array, "steps batch width"]:
        x = probe("x", self.embed_outputs(previous_tokens(batch.targets), value_vectors))
        return (x * dropout.x).swapaxes(0, 1)

    def word_distribution(self, hN: Float[Array, "batch steps width"]) -> Float[Array, "batch steps words"]:
        """Return log pN, where pN = softmax(projection of hN_t onto the normal vocabulary)."""
        return jax.nn.log_softmax(affine(hN, self.weights["W_words"], self.weights["b_words"]))

    def mix(
        self,
        source: Source,
        masks: Masks,
        readouts: Mapping[str, Float[Array, "batch steps _"]],
        log_pN: Float[Array, "batch steps words"],
        probe: Probe,
    ) -> Outputs:
        """Compute the pointers, the gate and their mixture with pN, for all steps at once."""
        if self.config.variant.checklist:
            log_f = readouts["log_f"]
            new, used = log_f[..., 1:2] + readouts["log_pNew"], log_f[..., 2:] + readouts["log_pUsed"]
            log_slots = jnp.where(masks.slots[:, None], jnp.logaddexp(new, used), LOG_ZERO)
            log_words, log_choice = log_f[..., :1] + log_pN, log_f
        else:
            h = readouts["h"]
            log_pMK = probe.probability("pMK", self._point("pMK", readouts.get("hK", h), source, masks))
            log_pMV = probe.probability("pMV", self._point("pMV", readouts.get("hV", h), source, masks))
            log_pM = probe.probability("pM", average_pointers(log_pMK, log_pMV))
            gate_logit = probe.gate("g", affine(h, self.weights["W_g"], self.weights["b_g"])[..., 0])
            mixture = jax.vmap(jax.vmap(gate_mixture, (0, 0, 0, None)))
            log_words, log_slots, log_choice = mixture(gate_logit, log_pN, log_pM, masks.slots)
        return Outputs(
            probe.probability("P_word", log_words), probe.probability("P_slot", log_slots), log_choice
        )

    def _point(
        self, name: str, states: Array, source: Source, masks: Masks
    ) -> Float[Array, "batch steps slots"]:
        of_one_step = partial(
            log_weights, score=registered_score(self.config.score), normaliser=self.config.normaliser_of(name)
        )
        weigh = jax.vmap(jax.vmap(of_one_step, (0, None, None, None)), (0, 0, None, 0))
        queries = states @ self.weights[f"{name}_W"]
        return weigh(queries, source.keys[name], self.weights[f"{name}_v"], masks.slots)

    def use_parameters(self, batch: SlotBatch) -> None:
        self.begin(batch, NO_DROPOUT, Probe())

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: SlotBatch) -> Dropout:
        return draw_noise(row_keys, batch, self.config)

    def token_log_probs(self, batch: SlotBatch, probe: Probe) -> Float[Array, "batch steps"]:
        log_words, log_slots, _ = self._forced(batch, NO_DROPOUT, probe)
        return target_log_probs(log_words, log_slots, ~batch.values[:, None], batch.targets)

    def start(self, batch: SlotBatch, short: bool) -> Start:
        source, masks, start, value_vectors = self.begin(batch, NO_DROPOUT, Probe())
        steps = self.config.max_tokens + 1
        history = empty_history(
            self.config, start, steps, block_size(steps) if self.config.has_fast_path else steps
        )
        return Start((source._replace(vectors={}), masks, value_vectors), (start, history), ~batch.values)

    def step(
        self, context: Context, state: SearchState, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[SearchState, Float[Array, "rows words"], Float[Array, "rows slots"]]:
        (source, masks, value_vectors), (before, history) = context, state
        source = source._replace(vectors=self._vectors())
        operations = Operations if self.config.has_fast_path else PlainOperations
        ops = operations(self.config, self.weights, history, t, Probe())
        x = self.embed_outputs(previous[:, None], value_vectors)[:, 0]
        after, readout = step(ops, source, masks, before, x)
        readout = {name: value[:, None] for name, value in readout.items()}
        outputs = self.mix(source, masks, readout, self.word_distribution(readout["hN"]), Probe())
        return (after, ops.history), outputs.log_words[:, 0], outputs.log_slots[:, 0]

    @nn.nowrap
    def reorder_state(self, state: SearchState, rows: Int[Array, " chosen"]) -> SearchState:
        recurrent, history = state
        return jax.tree.map(lambda x: x[rows], recurrent), jax.tree.map(lambda x: x[:, :, rows], history)

    def _vectors(self) -> dict[str, Any]:
        """Return each attention's v, and the biases but for the vocabulary's."""
        is_v = {f"{name[:-2]}_v" for name in self.weights if name.endswith("_U")}
        return {
            name: w for name, w in self.weights.items() if name in is_v or name in ("lstm_bias", "b_f", "b_g")
        }
