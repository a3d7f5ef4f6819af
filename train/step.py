"""The optimiser, and one step of training or evaluation as a single device sees it."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array, Bool, Float, Int, UInt32

from hmgen.encoding import AnyBatch
from hmgen.model import Params
from hmgen.models import Model
from hmgen.train.config import Config
from hmgen.vocabulary import PAD

DEVICES = "devices"  # the mapped axis
FINAL_RATE = 0.02  # the share of the learning rate that is left after the decay


class TrainState(NamedTuple):
    params: Params
    optimizer: dict[str, Params]  # Adam's two moments


class Share(NamedTuple):
    """A device's part of a global batch, in `accumulate` slices that it works through in turn."""

    batch: AnyBatch  # with an axis for the slices in front
    rows: Int[Any, "slices batch"]  # positions in the global batch
    seed: UInt32[Any, ""]  # an argument, so that all the seeds of a sweep share one compilation
    step: Int[Any, ""]
    wants_to_stop: Bool[Any, ""]


class Metrics(NamedTuple):
    """Over the global batch. The wish to stop travels with them, so that all hosts stop at one step."""

    loss_sum: Float[Any, ""]
    tokens: Int[Any, ""]
    stop_votes: Int[Any, ""]
    scalars: dict[str, Float[Any, ""]]  # more to log


def schedule(config: Config) -> optax.Schedule:
    """Not a function of `steps`, so that raising it continues the very same run."""
    decay = optax.cosine_decay_schedule(
        config.learning_rate, config.decay_steps or 1, FINAL_RATE if config.decay_steps else 1
    )
    return lambda count: decay(count) * jnp.minimum(1, (count + 1) / (config.warmup_steps + 1))


def initial_state(params: Params) -> TrainState:
    params = jax.device_get(params)
    return TrainState(params, {moment: jax.tree.map(np.zeros_like, params) for moment in ("mu", "nu")})


def _update(config: Config, state: TrainState, gradient: Params, step: Int[Array, ""]) -> TrainState:
    """Clipping, then Adam. Only the moments are kept, so a checkpoint owes nothing to optax's layout."""
    gradient, _ = optax.clip_by_global_norm(config.clip_norm).update(gradient, optax.EmptyState())
    direction, adam = optax.scale_by_adam().update(gradient, optax.ScaleByAdamState(step, **state.optimizer))
    params = optax.tree.add_scale(state.params, -schedule(config)(step), direction)
    return TrainState(params, {"mu": adam.mu, "nu": adam.nu})


def _global_sum(of_slice: Any, share: Share) -> tuple[Any, Int[Array, ""], Int[Array, ""]]:
    """Sums `of_slice(batch, rows)`, the tokens and the votes to stop, over all slices of all devices."""
    slices = (share.batch, share.rows)
    first = jax.tree.map(lambda x: x[0], slices)
    if len(share.rows) == 1:
        total = of_slice(*first)
    else:
        zeros = jax.tree.map(jnp.zeros_like, jax.eval_shape(of_slice, *first))
        total, _ = jax.lax.scan(
            lambda sums, one: (jax.tree.map(jnp.add, sums, of_slice(*one)), None), zeros, slices
        )
    return jax.lax.psum(
        (total, jnp.sum(share.batch.targets != PAD), share.wants_to_stop.astype(int)), DEVICES
    )


def train_step(model: Model, config: Config, state: TrainState, share: Share) -> tuple[TrainState, Metrics]:
    step_key = jax.random.fold_in(jax.random.key(share.seed), share.step)

    def loss_and_gradient(batch: AnyBatch, rows: Int[Array, " batch"]) -> tuple[Array, Params]:
        dropout = model.draw_dropout(jax.vmap(jax.random.fold_in, (None, 0))(step_key, rows), batch)  # type: ignore[arg-type]
        loss = lambda params: model.apply({"params": params}, batch, dropout, method="training_loss")  # noqa: E731
        return jax.value_and_grad(loss)(state.params)

    # Sum first and divide last: devices with short answers must not count for more.
    (loss_sum, gradient), tokens, votes = _global_sum(loss_and_gradient, share)
    gradient = jax.tree.map(lambda x: x / tokens, gradient)
    scalars = {"gradient_norm": optax.tree.norm(gradient), "learning_rate": schedule(config)(share.step)}
    return _update(config, state, gradient, share.step), Metrics(loss_sum, tokens, votes, scalars)


def eval_step(model: Model, params: Params, share: Share) -> Metrics:
    def loss(batch: AnyBatch, _rows: Int[Array, " batch"]) -> Any:
        return model.apply({"params": params}, batch, method="training_loss")

    return Metrics(*_global_sum(loss, share), scalars={})
