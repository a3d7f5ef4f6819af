"""A tap on each named quantity of a forward pass."""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
from jaxtyping import Array, Int

_LARGEST_LOG = 80.0  # float32 overflows soon after e^80.


class Probe:
    """Records each quantity in `seen`, after adding the perturbation given for it, if any.

    The gradient with respect to a perturbation of zeros is the gradient with respect to the quantity.
    """

    def __init__(
        self, perturbations: Mapping[str, Array] | None = None, t: Int[Array, ""] | None = None
    ) -> None:
        self.perturbations = perturbations or {}
        self.seen: dict[str, Array] = {}
        self._t = t

    def at_step(self, t: Int[Array, ""]) -> "Probe":
        """Return a probe for one step of a scan, whose perturbations have time as their second axis."""
        return Probe(self.perturbations, t)

    def __call__(self, name: str, value: Array) -> Array:
        if name in self.perturbations:
            value = value + self._perturbation(name)
        self.seen[name] = value
        return value

    def probability(self, name: str, log_p: Array) -> Array:
        """Record p, given log p, which is what the model holds. Adding d to p moves its log by d / p."""
        if name in self.perturbations:
            slope = jnp.where(log_p > -_LARGEST_LOG, jnp.exp(jnp.minimum(-log_p, _LARGEST_LOG)), 0)
            log_p = log_p + self._perturbation(name) * slope
        self.seen[name] = jnp.exp(log_p)
        return log_p

    def gate(self, name: str, logit: Array) -> Array:
        """Record g, given its logit, which is what the model holds. The logit's slope is 1 / (g (1 - g))."""
        if name in self.perturbations:
            logit = logit + self._perturbation(name) * (
                2 + 2 * jnp.cosh(jnp.minimum(abs(logit), _LARGEST_LOG))
            )
        self.seen[name] = jax.nn.sigmoid(logit)
        return logit

    def _perturbation(self, name: str) -> Array:
        return self.perturbations[name] if self._t is None else self.perturbations[name][:, self._t]
