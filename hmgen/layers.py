"""The LSTM cell, an affine map, and how weights start."""

import jax
import jax.numpy as jnp
import numpy as np
from flax.typing import Initializer
from jaxtyping import Array, Float, Key


def lstm_cell(
    gates: Float[Array, "batch gates"], c: Float[Array, "batch width"]
) -> tuple[Float[Array, "batch width"], Float[Array, "batch width"]]:
    """The next (h, c), from the pre-activations of the input, forget, cell and output gates."""
    i, f, g, o = jnp.split(gates, 4, axis=-1)
    c = jax.nn.sigmoid(f) * c + jax.nn.sigmoid(i) * jnp.tanh(g)
    return jax.nn.sigmoid(o) * jnp.tanh(c), c


def lstm_bias(_key: Key[Array, ""], shape: tuple[int]) -> Float[Array, " gates"]:
    """Starts with the forget gate open."""
    return jnp.repeat(jnp.array([0.0, 1.0, 0.0, 0.0]), shape[0] // 4)


def affine(x: Float[Array, "*batch inputs"], W: Array, b: Array) -> Float[Array, "*batch outputs"]:
    return x @ W + jax.lax.broadcast_to_rank(b, x.ndim)


def normal(deviation: float) -> Initializer:
    """Draws with NumPy: compiling JAX's generator for each weight took longer than the demo trains."""

    def init(key: Key[Array, ""], shape: tuple[int, ...], dtype: type = np.float32) -> Array:
        def draw(seed: np.ndarray) -> np.ndarray:
            return np.random.default_rng(np.asarray(seed)).normal(0, deviation, shape).astype(dtype)

        seed = jax.random.key_data(key)
        if isinstance(seed, jax.core.Tracer):
            return jax.pure_callback(draw, jax.ShapeDtypeStruct(shape, dtype), seed)
        return jax.device_put(draw(np.asarray(seed)))

    return init  # type: ignore[return-value]


def glorot(key: Key[Array, ""], shape: tuple[int, int], dtype: type = np.float32) -> Float[Array, "_ _"]:
    return normal((2 / sum(shape)) ** 0.5)(key, shape, dtype)


embedding_init = normal(0.3)
