"""Each parameter's gradient norm and each attention's entropy.

This is a program of its own, so that logging them changes no bit of a run.
"""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
import optax
from jax.scipy.special import entr
from jaxtyping import Array, Float

from hmgen.models.module import Batch, Module, Params
from hmgen.models.parameters import by_name
from hmgen.models.probe import Probe
from hmgen.train.step import Layout, Shard, noise_of, variables


def _entropies(model: Module, batch: Batch, seen: Mapping[str, Array]) -> dict[str, Float[Array, " 2"]]:
    """Return each attention's entropy in nats, summed over its real queries, and their number."""
    sums = {}
    for name in model.config.attentions():
        weights, is_query = seen[name], model.queries(name, batch)
        entropies, totals = (x.sum(axis=-1).reshape(*is_query.shape, -1) for x in (entr(weights), weights))
        counts = is_query[..., None] & (totals > 0)  # for each head
        sums[name] = jnp.stack([jnp.where(counts, entropies, 0).sum(), counts.sum()])
    return sums


def diagnose(model: Module, layout: Layout, params: Params, shard: Shard) -> dict[str, Float[Array, ""]]:
    """Return the diagnostics for the batch and the dropout of the step that is about to be taken."""

    def loss(params: Params, one: Shard) -> tuple[Any, Any]:
        probe = Probe()
        total = model.apply(variables(model, params), one.batch, noise_of(model, one), probe, method="loss")
        return total, _entropies(model, one.batch, jax.lax.stop_gradient(probe.seen))

    def of_slice(params: Params, _all: Params, one: Shard) -> tuple[Any, Params]:
        return jax.grad(loss, has_aux=True)(params, one)[::-1]

    entropies, gradient, tokens, _ = layout.global_sum(of_slice, params, params, shard)
    norms = {
        f"gradient_norm/{name}": optax.tree.norm(leaf) / tokens for name, leaf in by_name(gradient).items()
    }
    return norms | {
        f"entropy/{name}": total / jnp.maximum(count, 1) for name, (total, count) in entropies.items()
    }
