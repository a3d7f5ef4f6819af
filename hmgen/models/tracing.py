"""The intermediates of a forward pass, and gradients with respect to them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from hmgen.models.module import Batch, Params
from hmgen.models.probe import Probe


@partial(jax.jit, static_argnums=0)
def probed_pass(
    model: nn.Module, params: Params, batch: Batch, perturbations: Mapping[str, Array]
) -> tuple[Float[Array, "batch steps"], dict[str, Array]]:
    """Return log P(x_t) of each target, and every named quantity, with any perturbation added."""
    probe = Probe(perturbations)
    log_probs: Any = model.apply({"params": params}, batch, probe, method="token_log_probs")
    return log_probs, probe.seen


@partial(jax.jit, static_argnums=0)
def _token_gradients(
    model: nn.Module, params: Params, batch: Batch, values: dict[str, Array], token: Int[Array, ""]
) -> dict[str, Array]:
    zeros = jax.tree.map(lambda value: jnp.zeros_like(value)[None], values)
    return jax.grad(lambda perturbations: probed_pass(model, params, batch, perturbations)[0][0, token])(
        zeros
    )


class Trace:
    """One teacher-forced pass. Row t of a decoder's quantity belongs to the step that outputs `tokens[t]`."""

    def __init__(self, model: nn.Module, params: Params, batch: Batch, tokens: list[str]) -> None:
        self._pass = (model, params, batch)
        log_probs, seen = jax.device_get(probed_pass(*self._pass, {}))
        self.tokens = tokens
        self.log_probs: Float[np.ndarray, " steps"] = log_probs[0]
        self.values: dict[str, np.ndarray] = {name: value[0] for name, value in seen.items()}

    def gradient(self, token: int, name: str) -> np.ndarray:
        """Return d log P(tokens[token]) / d values[name], in the shape of `values[name]`."""
        if name not in self.values:
            raise KeyError(f"this model has no {name!r}; it has {', '.join(self.values)}")
        index = range(len(self.tokens))[token]  # JAX would clamp an index that is out of range.
        return np.asarray(_token_gradients(*self._pass, self.values, index)[name])[0]
