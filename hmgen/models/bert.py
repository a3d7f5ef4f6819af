"""A BERT or RoBERTa encoder, as transformers computes it."""

from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.models.fine_tuning import Linear, activation, rematerialised
from hmgen.models.layers import normal

_init = normal(0.02)


class BertShape(NamedTuple):
    pieces: int
    width: int
    heads: int
    hidden: int
    layers: int
    positions: int = 512
    segments: int = 2
    epsilon: float = 1e-12


class Layer(nn.Module):
    shape: BertShape
    is_mixed: bool = False  # The products are then in bfloat16, and the norms and the softmax are not.

    @nn.compact
    def __call__(
        self,
        x: Float[Array, "batch pieces width"],
        bias: Float[Array, " batch #heads #pieces pieces"],
        noise: Float[Array, "batch 2 width"] | None = None,
    ) -> Float[Array, "batch pieces width"]:
        """Apply one layer. `noise` is dropout with one mask for all of a row's pieces."""
        (batch, length, width), heads = x.shape, self.shape.heads

        def dense(name: str, rows: Array, outputs: int = width) -> Array:
            rows = activation(rows.reshape(batch * length, -1), self.is_mixed)
            return Linear(outputs, name=name)(rows).astype(x.dtype)

        def added(name: str, x: Array, change: Array, number: int) -> Array:
            change = change.reshape(x.shape)
            return nn.LayerNorm(self.shape.epsilon, name=name)(
                x + (change if noise is None else change * noise[:, None, number])
            )

        q, k, v = (
            dense(name, x).reshape(batch, length, heads, -1).swapaxes(1, 2)
            for name in ("query", "key", "value")
        )
        weights = jax.nn.softmax(q @ k.swapaxes(2, 3) * (width // heads) ** -0.5 + bias)
        x = added("attention_norm", x, dense("out", (weights @ v).swapaxes(1, 2)), 0)
        hidden = jax.nn.gelu(dense("up", x, self.shape.hidden), approximate=False)
        return added("feed_norm", x, dense("down", hidden), 1)


class Bert(nn.Module):
    shape: BertShape
    is_mixed: bool = False
    remat: bool = False

    def setup(self) -> None:
        shape = self.shape
        self.pieces = self.param("pieces", _init, (shape.pieces, shape.width))
        self.positions = self.param("positions", _init, (shape.positions, shape.width))
        self.segments = self.param("segments", _init, (shape.segments, shape.width))
        self.norm = nn.LayerNorm(shape.epsilon)
        self.layers = [Layer(shape, self.is_mixed) for _ in range(shape.layers)]

    def embedded(self, pieces: Int[Array, "*places"]) -> Float[Array, "*places width"]:
        return jnp.asarray(self.pieces)[pieces]

    def __call__(
        self,
        pieces: Int[Array, "batch pieces"],
        segments: Int[Array, "batch pieces"],
        mask: Bool[Array, "batch pieces"],
        features: Float[Array, "batch pieces width"] | None = None,
        biases: Float[Array, "layers batch heads pieces pieces"] | None = None,
        noise: Float[Array, "batch layers 2 width"] | None = None,
    ) -> Float[Array, "batch pieces width"]:
        """Return the last states. `features` add to the embeddings, and `biases` to attention's scores."""
        segment = jax.nn.one_hot(segments, self.shape.segments) @ self.segments
        x = self.embedded(pieces) + jnp.asarray(self.positions)[None, : pieces.shape[1]] + segment
        x = self.norm(x if features is None else x + features)
        hidden = jnp.where(mask, 0, LOG_ZERO)[:, None, None, :]
        block = rematerialised(lambda layer, *arrays: layer(*arrays), self.remat)
        for number, layer in enumerate(self.layers):
            bias = hidden if biases is None else hidden + biases[number]
            x = block(layer, x, bias, None if noise is None else noise[:, number])
        return x
