"""What both readers offer the trainer and the search, given a selector, an encoding and a decoder."""

from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int, Key

from hmgen.models.module import Module, Start, previous_tokens
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import PassageBatch
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.encoders import NO_NOISE, Noise, draw_noise
from hmgen.models.reader.losses import cross_entropies, squared_distances
from hmgen.models.reader.selectors import Scores, selection_loss
from hmgen.token_ids import END, PAD

Decoded = tuple[Any, Float[Array, "batch steps words"], Float[Array, "batch steps items"]]


class ReaderModule(Module):
    config: ReaderConfig

    def select(self, batch: PassageBatch) -> Scores:
        raise NotImplementedError

    def encode(self, batch: PassageBatch, noise: Noise, probe: Probe) -> tuple[Any, Any]:
        """Return what the decoder reads, and the state that it starts from."""
        raise NotImplementedError

    def decode(
        self, source: Any, state: Any, previous: Int[Array, "batch steps"], noise: Noise, probe: Probe
    ) -> Decoded:
        """Return the state after the tokens `previous`, and log P of each word and item after each."""
        raise NotImplementedError

    def _forced(
        self, batch: PassageBatch, noise: Noise, probe: Probe, on_own_words: bool = False
    ) -> tuple[Array, Array, Array, Array]:
        targets, encoded = jnp.asarray(batch.targets), self.encode(batch, noise, probe)
        said = self._own_words(batch, noise, *jax.lax.stop_gradient(encoded)) if on_own_words else targets
        _, log_words, log_items = self.decode(*encoded, previous_tokens(said), noise, probe)
        return log_words, log_items, batch.tokens, targets

    def _own_words(
        self, batch: PassageBatch, noise: Noise, source: Any, state: Any
    ) -> Int[Array, "batch steps"]:
        """Return the decoder's likeliest word or item at each step, when it is fed its own."""
        words = jnp.broadcast_to(jnp.arange(self.sizes.words), (len(batch.targets), self.sizes.words))
        tokens = jnp.concatenate([words, batch.tokens], axis=1)

        def step(before: tuple[Any, Array], _: None) -> tuple[tuple[Any, Array], Array]:
            after, *log_p = self.decode(source, *before, noise, Probe())
            token = jnp.take_along_axis(tokens, jnp.concatenate(log_p, axis=-1).argmax(axis=-1), axis=1)
            return (after, token), token[:, 0]

        return jax.lax.scan(step, (state, jnp.full_like(tokens[:, :1], END)), length=batch.targets.shape[1])[
            1
        ].T

    @nn.nowrap
    def queries(self, attention: str, batch: PassageBatch) -> Bool[Any, "batch queries"]:
        return (batch.passage.words if attention == "aQ" else batch.targets) != PAD

    def token_log_probs(self, batch: PassageBatch, probe: Probe) -> Float[Array, "batch steps"]:
        return -jax.vmap(cross_entropies)(*self._forced(batch, NO_NOISE, probe))

    def objective(self, batch: PassageBatch, noise: Noise | None, probe: Probe) -> Float[Array, ""]:
        """Return the writer's loss summed over the tokens, and the selector's over the rows."""
        config = self.config
        forced = self._forced(
            batch, noise or NO_NOISE, probe, not (config.teacher_forcing or self.is_initializing())
        )
        errors = jax.vmap(squared_distances if config.loss == "l2" else cross_entropies)(*forced)
        counts = (batch.targets != PAD) & ((batch.targets != END) | config.learn_end)
        scores, labels = self.select(batch), jnp.asarray(batch.candidates.labels)
        selection = jax.vmap(selection_loss, (0, 0, None))(scores, labels, config.copies_passage)
        return jnp.where(counts, errors, 0).sum() + selection.sum()

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: PassageBatch) -> Noise:
        return draw_noise(row_keys, batch, self.config)

    def start(self, batch: PassageBatch, short: bool) -> Start:
        return Start(*self.encode(batch, NO_NOISE, Probe()), batch.tokens)

    def step(
        self, context: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]:
        state, log_words, log_items = self.decode(context, state, previous[:, None], NO_NOISE, Probe())
        # With the unknown word ruled out, the likeliest answer would often be an empty one.
        is_too_soon = (jnp.arange(self.sizes.words) == END)[None] & (t == 0)
        return state, jnp.where(is_too_soon, -jnp.inf, log_words[:, 0]), log_items[:, 0]
