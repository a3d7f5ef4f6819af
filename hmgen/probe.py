"""A tap on each named quantity of a forward pass."""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
from jaxtyping import Array, Int

_LARGEST_LOG = 80.0  # float32 overflows soon after e^80.


class Probe:
    """Records each quantity in `seen`, after adding the nudge given for it, if any.

    The gradient with respect to a nudge of zeros is the gradient with respect to the quantity.
    """

    def __init__(self, nudges: Mapping[str, Array] | None = None, t: Int[Array, ""] | None = None) -> None:
        self.nudges = nudges or {}
        self.seen: dict[str, Array] = {}
        self._t = t

    def at_step(self, t: Int[Array, ""]) -> "Probe":
        """A probe for one step of a scan, whose nudges have time as their second axis."""
        return Probe(self.nudges, t)

    def __call__(self, name: str, value: Array) -> Array:
        if name in self.nudges:
            value = value + self._nudge(name)
        self.seen[name] = value
        return value

    def probability(self, name: str, log_p: Array) -> Array:
        """The paper names p, and the model holds log p: a nudge of p moves its log by nudge / p."""
        if name in self.nudges:
            slope = jnp.where(log_p > -_LARGEST_LOG, jnp.exp(jnp.minimum(-log_p, _LARGEST_LOG)), 0)
            log_p = log_p + self._nudge(name) * slope
        self.seen[name] = jnp.exp(log_p)
        return log_p

    def gate(self, name: str, logit: Array) -> Array:
        """The paper names g, and the model holds its logit, whose slope is 1 / (g (1 - g))."""
        if name in self.nudges:
            logit = logit + self._nudge(name) * (2 + 2 * jnp.cosh(jnp.minimum(abs(logit), _LARGEST_LOG)))
        self.seen[name] = jax.nn.sigmoid(logit)
        return logit

    def _nudge(self, name: str) -> Array:
        return self.nudges[name] if self._t is None else self.nudges[name][:, self._t]
