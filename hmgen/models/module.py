"""The methods that every family's Flax module has. Training, search and tracing use no others."""

from collections.abc import Mapping
from typing import Any, ClassVar

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int, Key

from hmgen.decoding.decodable import Start
from hmgen.errors import InputError
from hmgen.loss import LOSS_TERMS
from hmgen.models.probe import Probe
from hmgen.text.vocabulary import Sizes
from hmgen.token_ids import END, PAD

Params = Mapping[str, Any]
Batch = Any  # a family's named tuple of arrays, with a row on each one's first axis, and with `targets`
Noise = Any  # what a family's `draw_noise` gives, or None for no dropout


class Module(nn.Module):
    config: Any  # the family's `ModelConfig`
    sizes: Sizes
    copies_words: ClassVar[bool] = True  # An item may output a word of the vocabulary.
    shares_beams: ClassVar[bool] = False  # A record's hypotheses share arrays, which `for_beams` lays out.
    # It reads each parameter with `self.param`, so a sharded one can be gathered just when it is used.
    takes_boxed_params: ClassVar[bool] = False

    @property
    def compiles_lightly(self) -> bool:
        """Return whether to optimise less. That changes the last bits, so a stored run keeps its own."""
        return False

    def token_log_probs(self, batch: Batch, probe: Probe) -> Float[Array, "batch steps"]:
        """Return log P of each target under teacher forcing, and 0 at padding."""
        raise NotImplementedError

    def objective(self, batch: Batch, noise: Noise, probe: Probe) -> Float[Array, ""]:
        """Return the family's own loss, summed over the batch."""
        return -self.token_log_probs(batch, probe).sum()

    def loss(self, batch: Batch, noise: Noise = None, probe: Probe | None = None) -> Float[Array, ""]:
        """Return `objective` and the `extra_losses`. Every mode and order of autodiff goes through it."""
        probe = probe or Probe()
        total, is_token = self.objective(batch, noise, probe), batch.targets != PAD
        for name, weight in self.config.extra_losses.items():
            terms = jax.vmap(LOSS_TERMS[name])(probe.seen)
            if terms.shape not in (is_token.shape, is_token.shape[:1]):
                raise InputError(
                    f"the loss {name} gives the shape {terms.shape[1:]}; expected () or {is_token.shape[1:]}"
                )
            total += weight * jnp.where(is_token if terms.ndim == 2 else is_token[:, 0], terms, 0).sum()
        return total

    def __call__(self, batch: Batch) -> Float[Array, ""]:
        """Return the loss, so that Flax's own `init` and `apply` work."""
        return self.loss(jax.tree.map(jnp.asarray, batch))

    @nn.nowrap
    def queries(self, attention: str, batch: Batch) -> Bool[Any, "batch queries"]:
        """Return which of an attention's queries are not padding."""
        return batch.targets != PAD

    def training_loss(self, batch: Batch, noise: Noise = None) -> Float[Array, ""]:
        """Return `loss`, by a way whose gradient is faster where there is one."""
        return self.loss(batch, noise)

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: Batch) -> Noise:
        """Draw dropout's noise. Each row has its own key, so it is the same on whichever device it lands."""
        return None

    def use_parameters(self, batch: Batch) -> None:
        self.objective(batch, None, Probe())

    def start(self, batch: Batch, short: bool) -> Start:
        raise NotImplementedError

    def for_beams(self, context: Any, beam: int) -> tuple[Any, Any]:
        """Return the context and the state for `beam` rows of each record.

        The search gives an ended row to another record. So `step` gets each row's own `t`, and must
        ignore the state of a row whose `t` is 0.
        """
        raise NotImplementedError

    def step(
        self, context: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]:
        """Return the state after the token `previous`, and log P of each word and each item as the next."""
        raise NotImplementedError

    @nn.nowrap
    def reorder_state(self, state: Any, rows: Int[Array, " chosen"]) -> Any:
        return jax.tree.map(lambda x: x[rows], state)


def previous_tokens(targets: Int[Any, "batch steps"]) -> Int[Array, "batch steps"]:
    """Return the decoder's inputs under teacher forcing."""
    return jnp.pad(targets[:, :-1], ((0, 0), (1, 0)), constant_values=END)
