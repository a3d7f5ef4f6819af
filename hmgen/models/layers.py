"""The LSTM, an affine map, and how weights start."""

from collections.abc import Callable
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from flax.typing import Initializer
from jaxtyping import Array, Bool, Float, Key

from hmgen.attention import SCORES


def lstm_cell(
    gates: Float[Array, "batch gates"], c: Float[Array, "batch width"]
) -> tuple[Float[Array, "batch width"], Float[Array, "batch width"]]:
    """Return the next (h, c), from the pre-activations of the input, forget, cell and output gates."""
    i, f, g, o = jnp.split(gates, 4, axis=-1)
    c = jax.nn.sigmoid(f) * c + jax.nn.sigmoid(i) * jnp.tanh(g)
    return jax.nn.sigmoid(o) * jnp.tanh(c), c


def lstm_scan(
    gates: Float[Array, "batch steps gates"],
    W_state: Float[Array, "width gates"],
    state: tuple[Array, Array],
    mask: Bool[Array, "batch steps"] | None = None,
    reverse: bool = False,
) -> tuple[Float[Array, "batch steps width"], tuple[Array, Array]]:
    """Return every h_t and the last (h, c), given the inputs' part of the gates.

    A masked step changes no state.
    """

    def step(old: tuple[Array, Array], inputs: tuple[Array, Array | None]) -> tuple[tuple, Array]:
        new, is_real = lstm_cell(inputs[0] + old[0] @ W_state, old[1]), inputs[1]
        if is_real is not None:
            new = jax.tree.map(lambda a, b: jnp.where(is_real[:, None], a, b), new, old)
        return new, new[0]

    inputs = jax.tree.map(lambda x: x.swapaxes(0, 1), (gates, mask))
    last, h = jax.lax.scan(step, state, inputs, reverse=reverse)
    return h.swapaxes(0, 1), last


def lstm_bias(_key: Key[Array, ""], shape: tuple[int]) -> Float[Array, " gates"]:
    """Return a bias that starts with the forget gate open."""
    return jnp.repeat(jnp.array([0.0, 1.0, 0.0, 0.0]), shape[0] // 4)


def affine(x: Float[Array, "*batch inputs"], W: Array, b: Array) -> Float[Array, "*batch outputs"]:
    return x @ W + jax.lax.broadcast_to_rank(b, x.ndim)


def normal(deviation: float) -> Initializer:
    """Return an initialiser that draws with NumPy, since JAX's generator is slow to compile."""

    def init(key: Key[Array, ""], shape: tuple[int, ...], dtype: type = np.float32) -> Array:
        def draw(seed: np.ndarray | Array) -> np.ndarray:
            return np.random.default_rng(np.asarray(seed)).normal(0, deviation, shape).astype(dtype)

        seed = jax.random.key_data(key)
        if isinstance(seed, jax.core.Tracer):
            return jax.pure_callback(draw, jax.ShapeDtypeStruct(shape, dtype), seed, vmap_method="sequential")
        return jax.device_put(draw(np.asarray(seed)))

    return init  # type: ignore[return-value]


def glorot(key: Key[Array, ""], shape: tuple[int, int], dtype: type = np.float32) -> Float[Array, "_ _"]:
    return normal((2 / sum(shape)) ** 0.5)(key, shape, dtype)


def score_init(score: str, default: Initializer) -> Callable[[Array, tuple[int]], Any]:
    """Return how an attention's v starts: as a vector, or as the parameters that the score has of its own."""
    init = SCORES[score].init
    return default if init is None else lambda key, shape: init(key, shape[0])


def dense(width: int, name: str | None = None) -> nn.Dense:
    return nn.Dense(width, kernel_init=glorot, name=name)


class Lstm(nn.Module):
    width: int

    @nn.compact
    def __call__(
        self,
        x: Float[Array, "batch steps inputs"],
        state: tuple[Array, Array] | None = None,
        mask: Bool[Array, "batch steps"] | None = None,
        reverse: bool = False,
    ) -> tuple[Float[Array, "batch steps width"], tuple[Array, Array]]:
        gates = nn.Dense(4 * self.width, kernel_init=glorot, bias_init=lambda k, s, _: lstm_bias(k, s))(x)
        zeros = jnp.zeros_like(gates[:, 0, : self.width])
        W_state = jnp.asarray(self.param("state", glorot, (self.width, 4 * self.width)))
        return lstm_scan(gates, W_state, state or (zeros, zeros), mask, reverse)


embedding_init = normal(0.3)
