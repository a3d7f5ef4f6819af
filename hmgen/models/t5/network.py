"""T5's encoder and decoder (Raffel et al. 2020), original or gated, without embeddings."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from typing import ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.models.fine_tuning import Linear, activation, product, rematerialised
from hmgen.models.layers import normal

Vectors = Float[Array, "batch _ width"]
KeysAndValues = tuple[Float[Array, "_ heads _ head"], Float[Array, "_ heads _ head"]]
Keep = Float[Array, "batch 1 width"] | Float[Array, ""] | float  # dropout's factors
Keeps = Iterator[Keep]  # one for each sublayer
CACHE_BLOCK = 16  # steps
PIECES_PER_PASS = 256  # of the packed encoder; fewer would wait for the weights to be read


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


def _linear(width: int) -> Linear:
    return Linear(width, use_bias=False)


def distance_buckets(length: int, sizes: Architecture, both_ways: bool) -> Int[np.ndarray, " distances"]:
    """Return the bucket of each key from `length` - 1 places before its query to `length` places after.

    Near distances have a bucket each, and far ones share them on a log scale.
    """
    ahead, buckets = np.arange(1 - length, length + 1), sizes.buckets // (1 + both_ways)
    distance, exact = abs(ahead) if both_ways else np.maximum(-ahead, 0), buckets // 2
    share = np.log(np.maximum(distance, 1).astype(np.float32) / exact) / np.float32(
        np.log(sizes.max_distance / exact)
    )
    far = np.minimum(exact + (share * (buckets - exact)).astype(np.int32), buckets - 1)
    return np.where(distance < exact, distance, far) + buckets * (both_ways & (ahead > 0))


def position_bias(
    table: Float[Array, "buckets heads"], length: int, sizes: Architecture, both_ways: bool
) -> Float[Array, "1 heads length length"]:
    """Return the bias of each query and key.

    A lookup's gradient would be a scatter of length² updates, which a GPU in deterministic mode runs one at a
    time. So a one-hot product gives each distance's bias, and rows of those are shifted by a reshape.
    """
    is_bucket = np.eye(sizes.buckets, dtype=table.dtype)[:, distance_buckets(length, sizes, both_ways)]
    by_distance = jnp.matmul(table.T, is_bucket, precision="highest")
    repeated = jnp.tile(by_distance, (1, length))[:, : length * (2 * length - 1)]
    return repeated.reshape(1, sizes.heads, length, 2 * length - 1)[..., length - 1 :]


def mask_bias(is_real: Bool[Array, "batch keys"], like: Array) -> Float[Array, "batch 1 1 keys"]:
    return jnp.where(is_real, 0, LOG_ZERO).astype(like.dtype)[:, None, None]


def _attend(
    q: Array, keys: Array, values: Array, bias: Array
) -> tuple[Float[Array, "batch _ _"], Float[Array, "batch heads _ _"]]:
    """Return what is read, and the weights. T5's scores are large, so they keep the type of `bias`."""
    weights = jax.nn.softmax(product("bhqd,bhkd->bhqk", q, keys, bias.dtype) + bias)
    read = product("bhqk,bhkd->bhqd", weights.astype(values.dtype), values)
    return read.swapaxes(1, 2).reshape(len(q), q.shape[2], -1), weights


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

    def so_far(self, x: Vectors, held: KeysAndValues, bias: Array, t: Int[Array, " batch"]) -> Vectors:
        """Attend to the steps so far, reading little more than the filled part of the cache."""
        beam = x.shape[1]
        ends = [*range(CACHE_BLOCK * beam, held[0].shape[2] // 2, CACHE_BLOCK * beam), held[0].shape[2]]

        def within(end: int, q: Array, keys: Array, values: Array, bias: Array) -> Array:
            return _attend(q, keys[:, :, :end], values[:, :, :end], bias[..., :end])[0]

        branches = [partial(within, end) for end in ends]
        return self.o(jax.lax.switch(t.max() // CACHE_BLOCK, branches, self._by_head(self.q(x)), *held, bias))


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
    """Under `is_mixed` its sublayers compute in bfloat16, and the norms and the residual sums in float32."""

    sizes: Architecture
    is_mixed: bool

    def setup(self) -> None:
        self.own_norm, self.source_norm, self.feed_norm = (nn.RMSNorm(self.sizes.epsilon) for _ in range(3))
        self.own, self.source, self.feed = (
            Attention(self.sizes),
            Attention(self.sizes),
            FeedForward(self.sizes),
        )

    def _fed(self, x: Vectors) -> Vectors:
        return self.feed(activation(self.feed_norm(x), self.is_mixed))

    def encode(self, x: Vectors, bias: Array, keeps: Sequence[Keep]) -> Vectors:
        y = activation(self.own_norm(x), self.is_mixed)
        x += keeps[0] * self.own(y, self.own.keys_and_values(y), bias)[0]
        return x + keeps[1] * self._fed(x)

    def hold(self, encoded: Vectors) -> KeysAndValues:
        return self.source.keys_and_values(activation(encoded, self.is_mixed))

    def decode(
        self,
        x: Vectors,
        bias: Array,
        source: KeysAndValues,
        source_bias: Array,
        keeps: Sequence[Keep],
        cache: KeysAndValues | None,
        t: Int[Array, " batch"],
    ) -> tuple[Vectors, KeysAndValues, Float[Array, "batch heads _ _"]]:
        """Return the layer's output, its own keys and values, and its attention on the source."""
        y = activation(self.own_norm(x), self.is_mixed)
        held = self.own.keys_and_values(y)
        if cache:
            write = jax.vmap(partial(jax.lax.dynamic_update_slice_in_dim, axis=1))
            held = jax.tree.map(lambda old, new: write(old, new, t * x.shape[1]), cache, held)
        x += keeps[0] * (self.own.so_far(y, held, bias, t) if cache else self.own(y, held, bias)[0])
        y, attention = self.source(activation(self.source_norm(x), self.is_mixed), source, source_bias)
        x += keeps[1] * y
        return x + keeps[2] * self._fed(x), held, attention


class Stack(nn.Module):
    sizes: Architecture
    is_mixed: bool = False
    remat: bool = False
    depth_field: ClassVar[str]  # of `Architecture`

    def setup(self) -> None:
        self.layers = [Layer(self.sizes, self.is_mixed) for _ in range(getattr(self.sizes, self.depth_field))]
        self.distances = self.param("distances", normal(1.0), (self.sizes.buckets, self.sizes.heads))
        self.norm = nn.RMSNorm(self.sizes.epsilon)


class Encoder(Stack):
    depth_field = "encoder_layers"

    def __call__(self, x: Vectors, is_real: Bool[Array, "batch _"], keeps: Keeps) -> Vectors:
        return self._layers(x, mask_bias(is_real, x), keeps)

    def _layers(self, x: Vectors, mask: Float[Array, "batch 1 _ _"], keeps: Keeps) -> Vectors:
        bias = position_bias(jnp.asarray(self.distances), x.shape[1], self.sizes, True) + mask
        for layer in self.layers:
            x = rematerialised(Layer.encode, self.remat)(layer, x, bias, [*islice(keeps, 2)])
        return self.norm(x)

    def packed(self, x: Vectors, is_real: Bool[Array, "batch _"]) -> Vectors:
        """Encode short inputs several to a row, which relative positions allow, and skip the empty rows.

        The loop's length depends on the input, so this cannot be differentiated.
        """
        batch, length = is_real.shape
        group = math.gcd(batch, 1 << (PIECES_PER_PASS // length).bit_length())

        def place(free: Int[Array, ""], pieces: Int[Array, ""]) -> tuple[Array, Array]:
            start = jnp.where(free % length + pieces > length, free + -free % length, free)
            return start + pieces, start

        used, starts = jax.lax.scan(place, jnp.int32(0), is_real.sum(axis=1, dtype=jnp.int32))
        places = jnp.where(is_real, starts[:, None] + jnp.arange(length)[None], batch * length)

        def pack(values: Array) -> Array:
            flat = (
                jnp.zeros((batch * length, *values.shape[2:]), values.dtype)
                .at[places]
                .set(values, mode="drop")
            )
            return flat.reshape(-1, group, length, *values.shape[2:])

        owners = pack(jnp.broadcast_to(jnp.arange(1, batch + 1)[:, None], is_real.shape))

        def encode(number: Int[Array, ""], rows: Array) -> Array:
            is_own = owners[number][:, None, :, None] == owners[number][:, None, None]
            mask = jnp.where(is_own, 0, LOG_ZERO).astype(x.dtype)
            return rows.at[number].set(self._layers(rows[number], mask, repeat(1.0)))

        encoded = jax.lax.fori_loop(0, -(-used // (group * length)), encode, pack(x))
        return encoded.reshape(batch * length, -1).at[places].get(mode="fill", fill_value=0)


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
        hold = rematerialised(Layer.hold, self.remat)
        return Source([hold(layer, encoded) for layer in self.layers], is_real)

    def __call__(
        self,
        x: Vectors,
        source: Source,
        keeps: Keeps,
        cache: list[KeysAndValues] | None = None,
        t: Int[Array, "*batch"] | int = 0,
        ancestors: Int[Array, "batch beam steps"] | None = None,
        steering: Float[Array, "layers batch heads _ _"] | None = None,
    ) -> Decoded:
        """Decode `x`. With a `cache` of the steps before it, `x` has step `t` of each hypothesis of a beam.

        A beam shares its source and its cache, which is never reordered: `ancestors` says which of a step's
        places is a hypothesis's own. `steering` is added to the scores on the source.
        """
        beam = x.shape[1] if cache else 1
        length = cache[0][0].shape[2] // beam if cache else x.shape[1]
        table, t, places = jnp.asarray(self.distances), jnp.broadcast_to(t, len(x)), jnp.arange(length)[None]
        if cache:  # Nothing is differentiated here.
            buckets = jnp.asarray(distance_buckets(length, self.sizes, False))[
                length - 1 - t[:, None] + places
            ]
            bias = jnp.where((places <= t[:, None])[..., None], table[buckets], LOG_ZERO).swapaxes(1, 2)[
                :, :, None
            ]
        else:
            bias = jnp.where(
                (places <= places.T)[None, None], position_bias(table, length, self.sizes, False), LOG_ZERO
            )
        if ancestors is not None:
            is_own = ancestors[:, None, :, :, None] == jnp.arange(beam).reshape(1, 1, 1, 1, -1)
            bias = jnp.where(is_own, bias[..., None], LOG_ZERO).reshape(len(x), self.sizes.heads, beam, -1)
        source_bias, written, attentions = mask_bias(source.is_real, x), [], []
        decode = rematerialised(Layer.decode, self.remat and not cache)
        for number, layer in enumerate(self.layers):
            steered = source_bias if steering is None else source_bias + steering[number]
            earlier = cache[number] if cache else None
            x, held, attention = decode(
                layer, x, bias, source.held[number], steered, [*islice(keeps, 3)], earlier, t
            )
            written.append(held)
            attentions.append(attention)
        h = self.norm(x) * (self.sizes.width**-0.5 if self.sizes.scales_output else 1)
        return Decoded(h, written, jnp.concatenate(attentions, axis=1))


def empty_cache(sizes: Architecture, rows: int, steps: int, dtype: jnp.dtype) -> list[KeysAndValues]:
    shape = (rows, sizes.heads, steps, sizes.head_width)
    return [(jnp.zeros(shape, dtype), jnp.zeros(shape, dtype)) for _ in range(sizes.decoder_layers)]
