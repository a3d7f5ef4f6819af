"""What a pretrained family needs to train large models: rematerialisation, bfloat16 activations, adapters.

Its config inherits `FineTuningConfig`, and its module `FineTuningModule`. Its network is made of `Linear`
layers, passes what enters them through `activation`, and runs each block through `rematerialised`.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float
from pydantic import Field

from hmgen.errors import InputError
from hmgen.models import adapters
from hmgen.models.config import ModelConfig
from hmgen.models.layers import glorot
from hmgen.models.module import Batch, Module, Noise, Params
from hmgen.models.parameters import by_name, matches


class FineTuningConfig(ModelConfig):
    """docs/large-models.md explains each setting."""

    PUBLISHED: ClassVar[tuple[str, ...]]  # patterns for the parameters that come from the published model

    remat: bool = False
    activations: Literal["float32", "bfloat16"] = "float32"
    adapter_rank: int = Field(0, ge=0, le=1024)
    adapted: list[str] = Field(["*"], min_length=1)

    def ignored(self) -> set[str]:
        return super().ignored() | (set() if self.adapter_rank else {"adapted"})

    def for_encoding(self) -> dict[str, Any]:
        own = FineTuningConfig.model_fields.keys() - ModelConfig.model_fields.keys()
        return {name: value for name, value in super().for_encoding().items() if name not in own}

    def freezes(self, name: str) -> bool:
        return self.adapter_rank > 0 and matches(self.PUBLISHED, name) and not adapters.is_adapter(name)

    def with_adapters(self, params: Params, seed: int) -> Params:
        """Return the first parameters with the adapters that these settings ask for."""
        if not self.adapter_rank:
            return params
        kernels = [n for n in by_name(params) if n.endswith(f"/{adapters.KERNEL}") and self.freezes(n)]
        for pattern in self.adapted:
            if not any(matches([pattern], name) for name in kernels):
                raise InputError(f"adapted: {pattern!r} names no pretrained kernel; one is {kernels[-1]}")
        adapted = [name for name in kernels if matches(self.adapted, name)]
        return adapters.with_adapters(params, adapted, self.adapter_rank, np.random.default_rng([seed, 1]))


class FineTuningModule(Module):
    """A subclass hands `is_mixed` and `config.remat` to its network."""

    takes_boxed_params: ClassVar[bool] = True

    @property
    def is_mixed(self) -> bool:
        """Return whether this pass has its activations in bfloat16."""
        return self.config.activations == "bfloat16" and self.has_variable("pass", "is_training")

    def training_loss(self, batch: Batch, noise: Noise = None) -> Float[Array, ""]:
        """Return the loss under `activations`. `loss` and answers keep the precision of the parameters."""
        marked = {**self.variables, "pass": {"is_training": True}}
        return self.clone(parent=None).apply(marked, batch, noise, method="loss")  # type: ignore[return-value]


def activation(x: Float[Array, "*shape"], is_mixed: bool) -> Float[Array, "*shape"]:
    """Return `x` in the type that a block computes in."""
    return x.astype(jnp.bfloat16) if is_mixed else x


def product(subscripts: str, x: Array, y: Array, dtype: Any = None) -> Array:
    """Return the einsum of `x` and `y` in `x`'s type, or in `dtype`. Its sums are in float32 at least."""
    algorithm = jax.lax.DotAlgorithmPreset.BF16_BF16_F32 if x.dtype == jnp.bfloat16 else None
    return jnp.einsum(subscripts, x, y.astype(x.dtype), precision=algorithm, preferred_element_type=dtype)


def rematerialised(block: Callable[..., Any], remat: bool) -> Callable[..., Any]:
    """Return `block(module, *arrays)`, which under `remat` keeps only its inputs for the backward pass."""
    return nn.remat(block) if remat else block


class Linear(nn.Module):
    """`nn.Dense` in the type of its input, plus the adapter that its parameters may hold."""

    features: int
    use_bias: bool = True

    @nn.compact
    def __call__(self, x: Float[Array, "*batch inputs"]) -> Float[Array, "*batch outputs"]:
        def times(x: Array, matrix: Array) -> Array:
            return product("...i,io->...o", x, matrix)

        y = times(x, jnp.asarray(self.param(adapters.KERNEL, glorot, (x.shape[-1], self.features))))
        if self.has_variable("params", adapters.DOWN):
            down, up = (nn.unbox(self.get_variable("params", name)) for name in (adapters.DOWN, adapters.UP))
            y += times(times(x, jnp.asarray(down)), jnp.asarray(up))
        if self.use_bias:
            bias = self.param("bias", nn.initializers.zeros, (self.features,))
            y += jax.lax.broadcast_to_rank(bias.astype(y.dtype), y.ndim)
        return y
