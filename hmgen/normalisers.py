"""What may take softmax's place in an attention: from one row of scores to weights with exact zeros.

Each finds its support without a gradient, and then the weights in closed form, so every order of derivative
is exact wherever the support does not change.
"""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from hmgen.registry import Registry

Normaliser = Callable[[Array, Array], Array]  # from scores and their mask


def _on_support(
    scores: Float[Array, " items"], mask: Bool[Array, " items"] | None, power: int
) -> tuple[Float[Array, " items"], Bool[Array, " items"], Float[Array, ""]]:
    """For p = max(z - tau, 0) ** power, return z centred on the support, the support, and its size."""
    mask = jnp.ones(scores.shape, bool) if mask is None else jnp.asarray(mask)
    highest = jax.lax.stop_gradient(jnp.max(scores, where=mask, initial=-jnp.inf))
    z = jnp.where(mask, jnp.maximum(scores - highest, -2), -2)  # tau is at least -1, so these get nothing.
    # An item is in the support if, with tau at its own score, the weights would sum to under 1.
    ranked = jnp.sort(jax.lax.stop_gradient(z), descending=True)
    counts, sums = jnp.arange(1, len(z) + 1), jnp.cumsum(ranked)
    mass = (
        sums - counts * ranked
        if power == 1
        else jnp.cumsum(ranked**2) - 2 * ranked * sums + counts * ranked**2
    )
    support = mask & (z >= jnp.min(ranked, where=mass < 1, initial=0))
    size = jnp.maximum(support.sum(), 1).astype(z.dtype)
    return jnp.where(support, z - jnp.where(support, z, 0).sum() / size, 0), support, size


def sparsemax(
    scores: Float[Array, " items"], mask: Bool[Array, " items"] | None = None
) -> Float[Array, " items"]:
    """Return p_i = max(z_i - tau, 0), with tau such that they sum to 1 (Martins and Astudillo, 2016)."""
    centred, support, size = _on_support(scores, mask, 1)
    return jnp.where(support, jnp.maximum(centred + 1 / size, 0), 0)


def entmax15(
    scores: Float[Array, " items"], mask: Bool[Array, " items"] | None = None
) -> Float[Array, " items"]:
    """Return p_i = max(z_i / 2 - tau, 0)², with tau such that they sum to 1 (Peters et al., 2019)."""
    centred, support, size = _on_support(scores / 2, mask, 2)
    return jnp.where(support, (centred + jnp.sqrt((1 - (centred**2).sum()) / size)) ** 2, 0)


def with_softmax(normaliser: Normaliser, share: float) -> Normaliser:
    """Mix some softmax into a normaliser, since a pointer's zero at the target has no gradient."""
    return lambda scores, mask: (1 - share) * normaliser(scores, mask) + share * jax.nn.softmax(scores)


# Softmax is None, since it is worked out in log space.
NORMALISERS = Registry[Normaliser | None](
    "normaliser",
    "hmgen.attention.register_normaliser",
    {"softmax": None, "sparsemax": sparsemax, "entmax15": entmax15},
)


def register_normaliser(name: str, normaliser: Normaliser) -> None:
    """Let the setting `normaliser` name `normaliser(scores, mask)`. A masked score is `LOG_ZERO`."""
    NORMALISERS.add(name, normaliser)
