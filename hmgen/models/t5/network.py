"""T5's encoder and decoder (Raffel et al. 2020), original or gated, without embeddings."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.models.layers import glorot, normal

Vectors = Float[Array, "batch _ width"]
KeysAndValues = tuple[Float[Array, "_ heads _ head"], Float[Array, "_ heads _ head"]]
Keeps = Iterator[Float[Array, "batch 1 width"] | float]  # dropout's factors, one for each sublayer
CACHE_BLOCK = 16  # steps


class Architecture(NamedTuple):
    pieces: int
    width: int
    heads: int
    head_width: int
    hidden: int
    encoder_layers: int
    decoder_layers: int
    buckets: int = 32
    max_distance: int = 128
    epsilon: float = 1e-6
    is_gated: bool = False
    scales_output: bool = True  # as a model does whose embeddings are tied


def _linear(width: int) -> nn.Dense:
    return nn.Dense(width, use_bias=False, kernel_init=glorot)


def distance_buckets(length: int, sizes: Architecture, both_ways: bool) -> Int[np.ndarray, "length length"]:
    """By query and key. Near distances have a bucket each, and far ones share them on a log scale."""
    ahead, buckets = np.arange(length)[None] - np.arange(length)[:, None], sizes.buckets // (1 + both_ways)
    distance, exact = abs(ahead) if both_ways else np.maximum(-ahead, 0), buckets // 2
    share = np.log(np.maximum(distance, 1).astype(np.float32) / exact) / np.float32(
        np.log(sizes.max_distance / exact)
    )
    far = np.minimum(exact + (share * (buckets - exact)).astype(np.int32), buckets - 1)
    return np.where(distance < exact, distance, far) + buckets * (both_ways & (ahead > 0))


def mask_bias(is_real: Bool[Array, "batch keys"], like: Array) -> Float[Array, "batch 1 1 keys"]:
    return jnp.where(is_real, 0, LOG_ZERO).astype(like.dtype)[:, None, None]


def _attend(
    q: Array, keys: Array, values: Array, bias: Array
) -> tuple[Float[Array, "batch _ _"], Float[Array, "batch heads _ _"]]:
    """T5 does not scale its scores."""
    weights = jax.nn.softmax(jnp.einsum("bhqd,bhkd->bhqk", q, keys) + bias)
    return (weights @ values).swapaxes(1, 2).reshape(len(q), q.shape[2], -1), weights


class Attention(nn.Module):
    sizes: Architecture

    def setup(self) -> None:
        self.q, self.k, self.v = (_linear(self.sizes.heads * self.sizes.head_width) for _ in range(3))
        self.o = _linear(self.sizes.width)

    def _by_head(self, x: Float[Array, "batch n _"]) -> Float[Array, "batch heads n head"]:
        return x.reshape(*x.shape[:2], self.sizes.heads, -1).swapaxes(1, 2)

    def keys_and_values(self, x: Vectors) -> KeysAndValues:
        return self._by_head(self.k(x)), self._by_head(self.v(x))

    def __call__(
        self, x: Vectors, held: KeysAndValues, bias: Array
    ) -> tuple[Vectors, Float[Array, "batch heads _ _"]]:
        read, weights = _attend(self._by_head(self.q(x)), *held, bias)
        return self.o(read), weights

    def so_far(self, x: Vectors, held: KeysAndValues, bias: Array, t: Int[Array, ""] | int) -> Vectors:
        """It reads only about the filled part of a cache, since reading is most of a step's time."""
        beam = x.shape[1]
        ends = [*range(CACHE_BLOCK * beam, held[0].shape[2] // 2, CACHE_BLOCK * beam), held[0].shape[2]]

        def within(end: int, q: Array, keys: Array, values: Array, bias: Array) -> Array:
            return _attend(q, keys[:, :, :end], values[:, :, :end], bias[..., :end])[0]

        branches = [partial(within, end) for end in ends]
        return self.o(jax.lax.switch(t // CACHE_BLOCK, branches, self._by_head(self.q(x)), *held, bias))


class FeedForward(nn.Module):
    sizes: Architecture

    def setup(self) -> None:
        self.gate, self.up = (_linear(self.sizes.hidden) for _ in range(2))
        self.down = _linear(self.sizes.width)

    def __call__(self, x: Vectors) -> Vectors:
        return self.down(
            jax.nn.gelu(self.gate(x)) * self.up(x) if self.sizes.is_gated else jax.nn.relu(self.up(x))
        )


class Layer(nn.Module):
    sizes: Architecture

    def setup(self) -> None:
        self.own_norm, self.source_norm, self.feed_norm = (nn.RMSNorm(self.sizes.epsilon) for _ in range(3))
        self.own, self.source, self.feed = (
            Attention(self.sizes),
            Attention(self.sizes),
            FeedForward(self.sizes),
        )


class Stack(nn.Module):
    sizes: Architecture
    depth_field: ClassVar[str]  # of `Architecture`

    def setup(self) -> None:
        self.layers = [Layer(self.sizes) for _ in range(getattr(self.sizes, self.depth_field))]
        self.distances = self.param("distances", normal(1.0), (self.sizes.buckets, self.sizes.heads))
        self.norm = nn.RMSNorm(self.sizes.epsilon)


class Encoder(Stack):
    depth_field = "encoder_layers"

    def __call__(self, x: Vectors, is_real: Bool[Array, "batch _"], keeps: Keeps) -> Vectors:
        bias = jnp.asarray(self.distances).T[None, :, distance_buckets(x.shape[1], self.sizes, True)]
        bias += mask_bias(is_real, x)
        for layer in self.layers:
            y = layer.own_norm(x)
            x += next(keeps) * layer.own(y, layer.own.keys_and_values(y), bias)[0]
            x += next(keeps) * layer.feed(layer.feed_norm(x))
        return self.norm(x)


class Source(NamedTuple):
    """What each decoder layer attends to."""

    held: list[KeysAndValues]
    is_real: Bool[Array, "batch _"]


class Decoded(NamedTuple):
    h: Vectors  # ready for the output table
    cache: list[KeysAndValues]
    attention: Float[Array, "batch every_head _ _"]  # on the source, layer by layer


class Decoder(Stack):
    depth_field = "decoder_layers"

    def source(self, encoded: Vectors, is_real: Bool[Array, "batch _"]) -> Source:
        return Source([layer.source.keys_and_values(encoded) for layer in self.layers], is_real)

    def __call__(
        self,
        x: Vectors,
        source: Source,
        keeps: Keeps,
        cache: list[KeysAndValues] | None = None,
        t: Int[Array, ""] | int = 0,
        ancestors: Int[Array, "batch beam steps"] | None = None,
        steering: Float[Array, "layers batch heads _ _"] | None = None,
    ) -> Decoded:
        """With a `cache` of the steps before it, `x` has step `t` of each hypothesis of a beam.

        A beam shares its source and its cache, which is never reordered: `ancestors` says which of a step's
        places is a hypothesis's own. `steering` is added to the scores on the source.
        """
        beam = x.shape[1] if cache else 1
        length = cache[0][0].shape[2] // beam if cache else x.shape[1]
        steps = jnp.full(1, t) if cache else jnp.arange(length)
        bias = jnp.asarray(self.distances).T[
            None, :, jnp.asarray(distance_buckets(length, self.sizes, False))[steps]
        ]
        bias = jnp.where((jnp.arange(length)[None] <= steps[:, None])[None, None], bias, LOG_ZERO)
        if ancestors is not None:
            is_own = ancestors[:, None, :, :, None] == jnp.arange(beam).reshape(1, 1, 1, 1, -1)
            bias = jnp.where(is_own, bias[..., None], LOG_ZERO).reshape(len(x), self.sizes.heads, beam, -1)
        source_bias, written, attentions = mask_bias(source.is_real, x), [], []
        for number, layer in enumerate(self.layers):
            y = layer.own_norm(x)
            held = layer.own.keys_and_values(y)
            if cache:
                held = jax.tree.map(
                    lambda old, new: jax.lax.dynamic_update_slice_in_dim(old, new, t * beam, 2),
                    cache[number],
                    held,
                )
            written.append(held)
            x += next(keeps) * (layer.own.so_far(y, held, bias, t) if cache else layer.own(y, held, bias)[0])
            steered = source_bias if steering is None else source_bias + steering[number]
            y, attention = layer.source(layer.source_norm(x), source.held[number], steered)
            attentions.append(attention)
            x += next(keeps) * y
            x += next(keeps) * layer.feed(layer.feed_norm(x))
        h = self.norm(x) * (self.sizes.width**-0.5 if self.sizes.scales_output else 1)
        return Decoded(h, written, jnp.concatenate(attentions, axis=1))


def empty_cache(sizes: Architecture, rows: int, steps: int, dtype: jnp.dtype) -> list[KeysAndValues]:
    shape = (rows, sizes.heads, steps, sizes.head_width)
    return [(jnp.zeros(shape, dtype), jnp.zeros(shape, dtype)) for _ in range(sizes.decoder_layers)]
