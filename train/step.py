"""The optimiser, and one step of training or evaluation over all devices."""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array, Bool, Float, Int, UInt32

from hmgen.models.module import Batch, Module, Params
from hmgen.models.parameters import by_name, chosen, replaced
from hmgen.token_ids import PAD

DEVICES = "devices"  # the mapped axis
FINAL_RATE = 0.02  # the share of the learning rate that is left after the decay
LEAST_SIZE = 0.05  # under `relative_rate`, so that a parameter can leave 0


class TrainState(NamedTuple):
    params: Params
    optimizer: dict[str, Params]  # Adam's two moments, of the parameters that train


class Shard(NamedTuple):
    """A device's part of a global batch, in `accumulate` slices that it works through in turn."""

    batch: Batch  # with an axis for the slices in front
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


class Sums(NamedTuple):
    values: Any
    gradient: Params
    tokens: Int[Any, ""]
    stop_votes: Int[Any, ""]


# It takes the parameters to differentiate, all the parameters, and a `Shard` of one slice.
# It returns any values to sum, and the gradient.
OfSlice = Callable[[Params, Params, Shard], tuple[Any, Params]]


class Optimiser(NamedTuple):
    """The settings that a step is compiled with."""

    learning_rate: float
    warmup_steps: int
    decay_steps: int
    clip_norm: float
    weight_decay: float
    relative_rate: bool


def schedule(config: Optimiser) -> optax.Schedule:
    """Return the learning rate's schedule. It ignores `steps`, so raising that continues the same run."""
    decay = optax.cosine_decay_schedule(
        config.learning_rate, config.decay_steps or 1, FINAL_RATE if config.decay_steps else 1
    )
    return lambda count: decay(count) * jnp.minimum(1, (count + 1) / (config.warmup_steps + 1))


def initial_state(params: Params, is_frozen: Callable[[str], bool] = lambda _: False) -> TrainState:
    params = jax.device_get(params)
    trained = chosen(params, lambda name: not is_frozen(name))
    # Unlike `zeros_like`, `zeros` takes no memory until it is written to.
    moments = {name: jax.tree.map(lambda x: np.zeros(x.shape, x.dtype), trained) for name in ("mu", "nu")}
    return TrainState(params, moments)


def _size(parameter: Float[Array, "..."]) -> Float[Array, ""]:
    return jnp.maximum(jnp.sqrt(jnp.mean(parameter**2)), LEAST_SIZE)


def _update(config: Optimiser, state: TrainState, gradient: Params, step: Int[Array, ""]) -> TrainState:
    """Clip the gradient and apply AdamW. Only the moments are kept, so no checkpoint has optax's layout."""
    gradient, _ = optax.clip_by_global_norm(config.clip_norm).update(gradient, optax.EmptyState())
    direction, adam = optax.scale_by_adam().update(gradient, optax.ScaleByAdamState(step, **state.optimizer))
    trained = chosen(state.params, by_name(gradient).__contains__)
    if config.weight_decay:
        matrices = jax.tree.map(lambda x: x * (x.ndim > 1), trained)
        direction = optax.tree.add_scale(direction, config.weight_decay, matrices)
    if config.relative_rate:
        direction = jax.tree.map(lambda x, own: x * _size(own), direction, trained)
    moved = optax.tree.add_scale(trained, -schedule(config)(step), direction)
    return TrainState(replaced(state.params, moved), {"mu": adam.mu, "nu": adam.nu})


def device_sum(of_slice: OfSlice, trained: Params, params: Params, shard: Shard) -> Sums:
    """Sum `of_slice`, the tokens and the votes to stop, over one device's slices."""

    def of(batch: Batch, rows: Int[Array, " batch"]) -> tuple[Any, Params]:
        return of_slice(trained, params, shard._replace(batch=batch, rows=rows))

    slices = (shard.batch, shard.rows)
    first = jax.tree.map(lambda x: x[0], slices)
    if len(shard.rows) == 1:
        total = of(*first)
    else:
        zeros = jax.tree.map(jnp.zeros_like, jax.eval_shape(of, *first))
        total, _ = jax.lax.scan(
            lambda sums, one: (jax.tree.map(jnp.add, sums, of(*one)), None), zeros, slices
        )
    return Sums(*total, jnp.sum(shard.batch.targets != PAD), shard.wants_to_stop.astype(int))


@dataclasses.dataclass(frozen=True)
class Layout:
    """Where the state is. Here every device holds all of it, and a step runs under `pmap`."""

    def global_sum(self, of_slice: OfSlice, trained: Params, params: Params, shard: Shard) -> Sums:
        """Return `device_sum`, summed over all devices."""
        return jax.lax.psum(device_sum(of_slice, trained, params, shard), DEVICES)

    def kept(self, tree: Any) -> Any:
        """Return the new state, laid out as the old one was."""
        return tree


def variables(model: Module, params: Params) -> dict[str, Params]:
    """Return what `model.apply` takes. Sharded parameters are in boxes, and opening one gathers it."""
    return {"params": params if model.takes_boxed_params else nn.unbox(params)}


def noise_of(model: Module, one: Shard) -> Any:
    step_key = jax.random.fold_in(jax.random.key(one.seed), one.step)
    return model.draw_noise(jax.vmap(jax.random.fold_in, (None, 0))(step_key, one.rows), one.batch)


def train_step(
    model: Module, config: Optimiser, layout: Layout, state: TrainState, shard: Shard
) -> tuple[TrainState, Metrics]:
    def loss(trained: Params, params: Params, one: Shard) -> Any:
        whole = variables(model, replaced(params, trained))
        return model.apply(whole, one.batch, noise_of(model, one), method="training_loss")

    trained = chosen(state.params, by_name(state.optimizer["mu"]).__contains__)
    # Sum first and divide last: devices with short answers must not count for more.
    loss_sum, gradient, tokens, votes = layout.global_sum(
        jax.value_and_grad(loss), trained, state.params, shard
    )
    gradient = jax.tree.map(lambda x: x / tokens, gradient)
    step = shard.step.max()  # Outside pmap, there is a copy for each device.
    scalars = {"gradient_norm": optax.tree.norm(gradient), "learning_rate": schedule(config)(step)}
    return layout.kept(_update(config, state, gradient, step)), Metrics(loss_sum, tokens, votes, scalars)


def eval_step(model: Module, layout: Layout, params: Params, shard: Shard) -> Metrics:
    def loss(_trained: Params, params: Params, one: Shard) -> tuple[Any, Params]:
        return model.apply(variables(model, params), one.batch, method="training_loss"), {}

    loss_sum, _, tokens, votes = layout.global_sum(loss, {}, params, shard)
    return Metrics(loss_sum, tokens, votes, scalars={})
