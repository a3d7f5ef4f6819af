"""T5 as a writer. It says a whole word or a sentinel, and a small head chooses among a value's spellings."""

import itertools
from typing import Any, ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int, Key

from hmgen.attention import LOG_ZERO
from hmgen.loss import target_log_probs
from hmgen.models.faithful.batch import ItemBatch, Items
from hmgen.models.layers import embedding_init, normal
from hmgen.models.module import Module, Start, previous_tokens
from hmgen.models.probe import Probe
from hmgen.models.t5.config import T5Config
from hmgen.models.t5.network import (
    Architecture,
    Decoded,
    Decoder,
    Encoder,
    Keeps,
    KeysAndValues,
    Source,
    empty_cache,
)
from hmgen.text.vocabulary import PAD

SPELLING_WIDTH = 16


class Context(NamedTuple):
    source: Source
    items: Items
    spellings: Float[Array, "batch items spelling"]


class State(NamedTuple):
    cache: list[KeysAndValues]  # by record
    ancestors: Int[Array, "rows steps"]


class T5Module(Module):
    config: T5Config
    architecture: Architecture
    sentinels: int
    copies_words: ClassVar[bool] = False
    shares_beams: ClassVar[bool] = True

    def setup(self) -> None:
        sizes = self.architecture
        self.encoder, self.decoder = Encoder(sizes), Decoder(sizes)
        rows = {"pieces": sizes.pieces} | dict.fromkeys(("words_in", "words_out"), self.sizes.words)
        rows |= dict.fromkeys(("sentinels_in", "sentinels_out"), self.sentinels)
        shapes = {name: (count, sizes.width) for name, count in rows.items()} | self.new_shapes()
        for name, shape in shapes.items():
            setattr(
                self,
                name,
                jnp.asarray(self.param(name, embedding_init if name in rows else normal(0.1), shape)),
            )

    @nn.nowrap
    def new_shapes(self) -> dict[str, tuple[int, int]]:
        """Of the parameters that a pretrained T5 lacks."""
        return {
            "features": (self.sizes.entities, SPELLING_WIDTH),
            "spelling": (self.architecture.width, SPELLING_WIDTH),
        }

    @nn.nowrap
    def draw_noise(
        self, row_keys: Key[Array, " batch"], batch: ItemBatch
    ) -> Float[Array, "batch sublayers width"] | None:
        """A row drops the same features at every position."""
        sizes, rate = self.architecture, self.config.dropout
        shape = (2 * sizes.encoder_layers + 3 * sizes.decoder_layers, sizes.width)
        return (
            (jax.vmap(lambda key: jax.random.uniform(key, shape))(row_keys) >= rate) / (1 - rate)
            if rate
            else None
        )

    def _context(self, batch: ItemBatch, keeps: Keeps, probe: Probe) -> Context:
        items, is_real = batch.items, jnp.asarray(batch.question) != PAD
        encoded = self.encoder(self.pieces[batch.question], is_real, keeps)
        at_sentinels = jnp.take_along_axis(encoded, items.follows[..., None], axis=1)
        moved = probe("m", at_sentinels) - at_sentinels
        if probe.perturbations:
            encoded += (
                jax.nn.one_hot(items.follows, encoded.shape[1], dtype=moved.dtype).swapaxes(1, 2) @ moved
            )
        probe("pick", items.answers_here.astype(encoded.dtype))
        features = jnp.concatenate([batch.names, batch.shapes], axis=-1)
        return Context(self.decoder.source(encoded, is_real), items, self.features[features].sum(axis=2))

    def _inputs(self, items: Items, previous: Int[Array, "batch steps"]) -> Float[Array, "batch steps width"]:
        sentinel = jnp.where(items.token[:, None] == previous[..., None], items.position[:, None], 0).max(
            axis=2
        )
        return jnp.where(
            previous[..., None] < 0, self.sentinels_in[sentinel - 1], self.words_in[jnp.maximum(previous, 0)]
        )

    def _outputs(
        self, context: Context, decoded: Decoded, probe: Probe
    ) -> tuple[Float[Array, "batch steps words"], Float[Array, "batch steps items"]]:
        items, h = context.items, probe("h", decoded.h)
        is_offered = (items.position[..., None] == 1 + jnp.arange(self.sentinels)[None, None]).any(axis=1)
        sentinels = jnp.where(is_offered[:, None], jnp.einsum("btw,sw->bts", h, self.sentinels_out), LOG_ZERO)
        words = jnp.einsum("btw,vw->btv", h, self.words_out)
        of_words = jax.nn.logsumexp(words, axis=-1, keepdims=True)
        total = jnp.logaddexp(of_words, jax.nn.logsumexp(sentinels, axis=-1, keepdims=True))

        fits = 5 * jnp.tanh(
            h @ self.spelling @ context.spellings.swapaxes(1, 2)
        )  # bounded, so that exp is safe
        is_same = (items.position[:, :, None] == items.position[:, None]).astype(h.dtype)
        log_spellings = fits - jnp.log(jnp.exp(fits) @ is_same)
        of_sentinel = jnp.take_along_axis(
            sentinels - total, jnp.maximum(items.position - 1, 0)[:, None], axis=2
        )
        log_items = jnp.where(items.position[:, None] > 0, of_sentinel + log_spellings, LOG_ZERO)
        probe("g", jnp.exp(of_words - total)[..., 0])
        probe(
            "aM", jnp.take_along_axis(decoded.attention.swapaxes(1, 2), items.follows[:, None, None], axis=3)
        )
        return probe.probability("P_word", words - total), probe.probability("P_slot", log_items)

    def _log_probs(self, batch: ItemBatch, keeps: Keeps, probe: Probe) -> Float[Array, "batch steps"]:
        context, targets = self._context(batch, keeps, probe), jnp.asarray(batch.targets)
        decoded = self.decoder(self._inputs(context.items, previous_tokens(targets)), context.source, keeps)
        return target_log_probs(
            *self._outputs(context, decoded, probe), context.items.token[:, None], targets
        )

    def token_log_probs(self, batch: ItemBatch, probe: Probe) -> Float[Array, "batch steps"]:
        return self._log_probs(batch, itertools.repeat(1.0), probe)

    def objective(self, batch: ItemBatch, noise: Any, probe: Probe) -> Float[Array, ""]:
        keeps = itertools.repeat(1.0) if noise is None else (noise[:, n, None] for n in itertools.count())
        return -self._log_probs(batch, keeps, probe).sum()

    def start(self, batch: ItemBatch, short: bool) -> Start:
        context = self._context(batch, itertools.repeat(1.0), Probe())
        return Start(context, self._blank(len(batch.targets), 1), context.items.token)

    def _blank(self, records: int, beam: int) -> State:
        steps = self.config.max_tokens + 1
        cache = empty_cache(self.architecture, records, steps * beam, self.pieces.dtype)
        return State(cache, jnp.zeros((records * beam, steps), jnp.int32))

    def for_beams(self, context: Context, beam: int) -> tuple[Context, State]:
        items, spellings = jax.tree.map(lambda x: jnp.repeat(x, beam, axis=0), context[1:])
        return Context(context.source, items, spellings), self._blank(len(context.spellings), beam)

    @nn.nowrap
    def reorder_state(self, state: State, rows: Int[Array, " chosen"]) -> State:
        return state._replace(ancestors=state.ancestors[rows])

    def step(
        self, context: Context, state: State, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[State, Float[Array, "rows words"], Float[Array, "rows items"]]:
        rows, records = len(previous), len(context.source.is_real)
        ancestors = state.ancestors.at[:, t].set(jnp.arange(rows, dtype=jnp.int32) % (rows // records))
        x, by_record = (
            one.reshape(records, rows // records, -1)
            for one in (self._inputs(context.items, previous[:, None]), ancestors)
        )
        h, cache, attention = self.decoder(
            x, context.source, itertools.repeat(1.0), state.cache, t, by_record
        )
        by_row = Decoded(
            h.reshape(rows, 1, -1),
            cache,
            attention.swapaxes(1, 2).reshape(rows, self.architecture.heads, 1, -1),
        )
        log_words, log_items = self._outputs(context, by_row, Probe())
        return State(cache, ancestors), log_words[:, 0], log_items[:, 0]
