"""The faithful model: a picker that says which slots answer, and a writer that is held to them."""

from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import optax
from jaxtyping import Array, Bool, Float, Int, Key

from hmgen.loss import target_log_probs
from hmgen.models.facts.batch import SLOT, UNLABELLED, ItemBatch
from hmgen.models.facts.config import FactConfig
from hmgen.models.faithful import augmentation, coverage
from hmgen.models.faithful.decoder import HEADS, Decoder, Outputs, Source, State, head_width
from hmgen.models.faithful.encoder import ItemEmbedder, PerItem, View, linked, tally
from hmgen.models.layers import dense
from hmgen.models.module import Module, Start, previous_tokens
from hmgen.models.probe import Probe
from hmgen.token_ids import PAD

PICKER_WIDTH = 48
PICKER_LAYERS = 2


class Picked(NamedTuple):
    """What an answer is to say."""

    picked: PerItem
    no_answer: Bool[Array, " batch"]
    view: View
    confidence: Float[Array, " batch"] | None


class FaithfulModule(Module):
    config: FactConfig
    picks: bool  # Not without answers to learn from, nor with `facts`, where the picks are given.
    writes_in_parts: bool = False  # A part of a text is written without the question.

    @property
    def compiles_lightly(self) -> bool:
        return self.config.facts

    def setup(self) -> None:
        config = self.config
        self.encoder = ItemEmbedder(config.width, config.graph_layers, self.sizes, not config.facts)
        self.keys = dense(2 * HEADS * head_width(config))
        self.pointer_keys = dense(-(-config.width // 2))
        self.decoder = Decoder(config, self.sizes.words)
        self.picker = ItemEmbedder(min(PICKER_WIDTH, config.width), PICKER_LAYERS, self.sizes)
        self.pick = dense(1)

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: ItemBatch) -> augmentation.Noise:
        return augmentation.draw_noise(row_keys, batch, self.config)

    def objective(self, batch: ItemBatch, noise: augmentation.Noise | None, probe: Probe) -> Float[Array, ""]:
        """Return - sum_t log P(x_t), and the picker's cross-entropy summed over the slots."""
        config, items = self.config, batch.items
        rate = 0 if noise is None else config.dropout
        noise = noise or augmentation.no_noise(batch, config)
        *keeps, keep_items = ((noise.features[:, n, None] >= rate) / (1 - rate) for n in range(4))
        view, is_faulty = augmentation.writer_view(batch, noise, config)
        if self.writes_in_parts:
            batch, view = augmentation.some_without_question(batch, view, noise)
        source = self._encode(batch, view, is_faulty, probe, keep_items)
        total = -self._log_probs(batch, source, probe, tuple(keeps)).sum()
        if not self.picks:
            return total
        view, is_answer = augmentation.picker_view(batch, noise, config)
        errors = optax.sigmoid_binary_cross_entropy(self._pick_logits(batch, view), is_answer)
        return total + jnp.where(view.visible & (items.label != UNLABELLED), errors, 0).sum()

    def token_log_probs(self, batch: ItemBatch, probe: Probe) -> Float[Array, "batch steps"]:
        """Return log P(x_t) of each target, under the plan that the model itself would make."""
        source = self._encode(
            batch, self.plan(batch, False, probe).view, jnp.zeros(len(batch.targets), bool), probe
        )
        return self._log_probs(batch, source, probe)

    def _pick_logits(self, batch: ItemBatch, view: View) -> Float[Array, "batch items"]:
        return self.pick(self.picker(batch, view))[..., 0]

    def plan(self, batch: ItemBatch, short: bool, probe: Probe | None = None) -> Picked:
        items = batch.items
        picked, no_answer = jnp.zeros(items.kind.shape, bool), jnp.zeros(len(items.kind), bool)
        confidence = None
        if self.config.facts:  # The featuriser has picked, and left out what a short answer must not say.
            (probe or Probe())("pick", items.answers_here.astype(float))
            return Picked(picked, no_answer, View(items.kind > 0, items.required > 0), confidence)
        if self.picks:
            is_asked = batch.question[:, 0] != PAD
            logits = (probe or Probe()).gate("pick", self._pick_logits(batch, View(items.kind > 0)))
            picked = is_asked[:, None] & (items.kind == SLOT) & (logits > 0)
            no_answer = is_asked & ~picked.any(axis=1)
            certainty = jnp.where(items.kind == SLOT, jax.nn.sigmoid(abs(logits)), 1).prod(axis=1)
            confidence = jnp.where(is_asked, certainty * ~no_answer, -1)
        required = picked | (items.required > 0)
        # With no answer, any further value could be taken for one.
        is_short = (no_answer | short)[:, None] & required.any(axis=1, keepdims=True)
        visible = (items.kind > 0) & (~is_short | augmentation.cut_down(items, required))
        return Picked(picked, no_answer, View(visible, required), confidence)

    def _encode(
        self, batch: ItemBatch, view: View, is_faulty: Array, probe: Probe, keep: Array | float = 1.0
    ) -> Source:
        items, m = batch.items, probe("m", self.encoder(batch, view)) * keep
        chosen = view.visible & view.required
        required = linked(items.value, items.value, chosen).any(axis=2)
        knows_words = (items.value >= 0) | view.knows_key_words
        return Source(
            items,
            view.visible,
            chosen,
            required,
            knows_words,
            is_faulty,
            m,
            self.keys(m),
            self.pointer_keys(m),
        )

    def _log_probs(
        self, batch: ItemBatch, source: Source, probe: Probe, keeps: tuple = (1.0, 1.0, 1.0)
    ) -> Float[Array, "batch steps"]:
        """Return log P of each target.

        A token that is a word and an item, or several items, has their sum.
        """
        targets = jnp.asarray(batch.targets)
        _, outputs = self.decoder(
            source, State(coverage.start(source.items)), previous_tokens(targets), probe, keeps
        )
        citable = jnp.where(source.items.other_role > 0, PAD, source.items.token)
        return target_log_probs(*outputs, citable[:, None], targets)

    def start(self, batch: ItemBatch, short: bool) -> Start:
        plan = self.plan(batch, short)
        source = self._encode(batch, plan.view, jnp.zeros(len(batch.targets), bool), Probe())
        zeros = jnp.zeros_like(source.m[:, 0])
        return Start(
            source,
            State(coverage.start(source.items), (zeros, zeros), (zeros, zeros)),
            source.items.token,
            required=tally(source.items.value, source.required) > 0,
            is_silent=plan.no_answer & ~source.required.any(axis=1),
            picked=plan.picked if self.picks else None,
            no_answer=plan.no_answer if self.picks else None,
            confidence=plan.confidence,
        )

    def step(
        self, context: Source, state: State, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[State, Float[Array, "rows words"], Float[Array, "rows items"]]:
        outputs: Outputs
        state, outputs = self.decoder(context, state, previous[:, None], Probe())
        return state, outputs.log_words[:, 0], outputs.log_items[:, 0]
