"""Each parameter's gradient norm and each attention's entropy, as a single device sees them.

This is a program of its own, so that logging them changes no bit of a run.
"""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
from jax.scipy.special import entr
from jaxtyping import Array, Float, Int

from hmgen.models.module import Batch, Module, Params
from hmgen.models.probe import Probe
from hmgen.train.step import Shard, global_sum, noise_of, parameter_name


def _entropies(model: Module, batch: Batch, seen: Mapping[str, Array]) -> dict[str, Float[Array, " 2"]]:
    """In nats: the sum over the real queries that have something to attend to, and their number."""
    sums = {}
    for name in model.config.attentions():
        weights, is_query = seen[name], model.queries(name, batch)
        entropies, totals = (x.sum(axis=-1).reshape(*is_query.shape, -1) for x in (entr(weights), weights))
        counts = is_query[..., None] & (totals > 0)  # for each head
        sums[name] = jnp.stack([jnp.where(counts, entropies, 0).sum(), counts.sum()])
    return sums


def diagnose(model: Module, params: Params, shard: Shard) -> dict[str, Float[Array, ""]]:
    """For the batch and the dropout of the step that is about to be taken."""

    def of_slice(batch: Batch, rows: Int[Array, " batch"]) -> Any:
        def loss(params: Params) -> tuple[Any, Any]:
            probe = Probe()
            total = model.apply(
                {"params": params}, batch, noise_of(model, shard, batch, rows), probe, method="loss"
            )
            return total, _entropies(model, batch, jax.lax.stop_gradient(probe.seen))

        return jax.grad(loss, has_aux=True)(params)

    (gradient, entropies), tokens, _ = global_sum(of_slice, shard)
    norms = {
        f"gradient_norm/{parameter_name(path)}": jnp.linalg.norm(leaf.ravel()) / tokens
        for path, leaf in jax.tree.leaves_with_path(gradient)
    }
    return norms | {
        f"entropy/{name}": total / jnp.maximum(count, 1) for name, (total, count) in entropies.items()
    }
