"""What both readers offer the trainer and the search, given a selector, an encoding and a decoder."""

from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int, Key

from hmgen.config import ModelConfig
from hmgen.probe import Probe
from hmgen.reader.batch import PassageBatch
from hmgen.reader.encoders import NO_NOISE, Noise, draw_noise
from hmgen.reader.losses import squared_distances, target_log_probs
from hmgen.reader.selectors import Scores, selection_loss
from hmgen.vocabulary import END, PAD, Sizes

Decoded = tuple[Any, Float[Array, "batch steps words"], Float[Array, "batch steps items"]]


class PassageModel(nn.Module):
    config: ModelConfig
    sizes: Sizes

    def select(self, batch: PassageBatch) -> Scores:
        raise NotImplementedError

    def encode(self, batch: PassageBatch, noise: Noise, probe: Probe) -> tuple[Any, Any]:
        """What the decoder reads, and the state that it starts from."""
        raise NotImplementedError

    def decode(
        self, source: Any, state: Any, previous: Int[Array, "batch steps"], noise: Noise, probe: Probe
    ) -> Decoded:
        """The state after the tokens `previous`, and log P of each word and each item after each of them."""
        raise NotImplementedError

    def _forced(self, batch: PassageBatch, noise: Noise, probe: Probe) -> tuple[Array, Array, Array, Array]:
        targets = jnp.asarray(batch.targets)
        previous = jnp.pad(targets[:, :-1], ((0, 0), (1, 0)), constant_values=END)
        _, log_words, log_items = self.decode(*self.encode(batch, noise, probe), previous, noise, probe)
        return log_words, log_items, batch.tokens, targets

    def token_log_probs(self, batch: PassageBatch, probe: Probe) -> Float[Array, "batch steps"]:
        log_probs = jax.vmap(target_log_probs)(*self._forced(batch, NO_NOISE, probe))
        return jnp.where(batch.targets == PAD, 0, log_probs)

    def loss(self, batch: PassageBatch, noise: Noise = NO_NOISE) -> Float[Array, ""]:
        """The writer's loss summed over the tokens, and the selector's over the rows."""
        config, forced = self.config, self._forced(batch, noise, Probe())
        if config.loss == "l2":
            errors = jax.vmap(squared_distances)(*forced)
        else:
            errors = -jax.vmap(target_log_probs)(*forced)
        counts = (batch.targets != PAD) & ((batch.targets != END) | config.learn_end)
        scores, labels = self.select(batch), jnp.asarray(batch.candidates[..., 0])
        selection = jax.vmap(selection_loss, (0, 0, None))(scores, labels, config.copies_passage)
        return jnp.where(counts, errors, 0).sum() + selection.sum()

    def training_loss(self, batch: PassageBatch, noise: Noise = NO_NOISE) -> Float[Array, ""]:
        return self.loss(batch, noise)

    def use_parameters(self, batch: PassageBatch) -> None:
        self.loss(batch)

    @nn.nowrap
    def draw_dropout(self, row_keys: Key[Array, " batch"], batch: PassageBatch) -> Noise:
        return draw_noise(row_keys, batch, self.config)

    def start_search(self, batch: PassageBatch) -> tuple[Any, Any]:
        return self.encode(batch, NO_NOISE, Probe())

    def search_step(
        self, source: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]:
        state, log_words, log_items = self.decode(source, state, previous[:, None], NO_NOISE, Probe())
        # With the unknown word ruled out, the likeliest answer would often be an empty one.
        is_too_soon = (jnp.arange(self.sizes.words) == END)[None] & (t == 0)
        return state, jnp.where(is_too_soon, -jnp.inf, log_words[:, 0]), log_items[:, 0]

    @nn.nowrap
    def rows_of_state(self, state: Any, rows: Int[Array, " chosen"]) -> Any:
        return jax.tree.map(lambda x: x[rows], state)
