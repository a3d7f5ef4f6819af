"""The methods that every family's Flax module has. Training, search and tracing use no others."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int, Key

from hmgen.models.probe import Probe
from hmgen.text.vocabulary import END, Sizes

Params = Mapping[str, Any]
Batch = Any  # a family's named tuple of arrays, with a row on each one's first axis, and with `targets`
Noise = Any  # what a family's `draw_noise` gives, or None for no dropout


class Start(NamedTuple):
    """Where a search begins. Every array has a row on its first axis, but for those of `state`."""

    context: Any  # what stays the same from step to step
    state: Any
    tokens: Int[Array, "rows items"]  # what a copy of each item outputs
    # The rest is from a model that plans what to say.
    required: Bool[Array, "rows items"] | None = None  # by the value's number, in place of `must_mention`
    is_silent: Bool[Array, " rows"] | bool = False
    picked: Bool[Array, "rows items"] | None = None
    no_answer: Bool[Array, " rows"] | None = None


class Module(nn.Module):
    config: Any  # the family's `ModelConfig`
    sizes: Sizes
    copies_words: ClassVar[bool] = True  # An item may output a word of the vocabulary.

    def token_log_probs(self, batch: Batch, probe: Probe) -> Float[Array, "batch steps"]:
        """log P of each target under teacher forcing, and 0 at padding."""
        raise NotImplementedError

    def loss(self, batch: Batch, noise: Noise = None) -> Float[Array, ""]:
        """Summed over the batch. Every mode and order of autodiff goes through it."""
        return -self.token_log_probs(batch, Probe()).sum()

    def training_loss(self, batch: Batch, noise: Noise = None) -> Float[Array, ""]:
        """The value and the gradient of `loss`, by a faster way where there is one."""
        return self.loss(batch, noise)

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: Batch) -> Noise:
        """Each row has its own key, so that its dropout is the same on whichever device it lands."""
        return None

    def use_parameters(self, batch: Batch) -> None:
        self.loss(batch)

    def start(self, batch: Batch, short: bool) -> Start:
        raise NotImplementedError

    def step(
        self, context: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]:
        """The state after the token `previous`, and log P of each word and each item as the next."""
        raise NotImplementedError

    @nn.nowrap
    def reorder_state(self, state: Any, rows: Int[Array, " chosen"]) -> Any:
        return jax.tree.map(lambda x: x[rows], state)


def previous_tokens(targets: Int[Any, "batch steps"]) -> Int[Array, "batch steps"]:
    """The decoder's inputs under teacher forcing."""
    return jnp.pad(targets[:, :-1], ((0, 0), (1, 0)), constant_values=END)
