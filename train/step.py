"""The optimiser, and one step of training or evaluation as a single device sees it."""

from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array, Bool, Float, Int, UInt32

from hmgen.errors import InputError
from hmgen.models.module import Batch, Module, Params
from hmgen.text.vocabulary import PAD

DEVICES = "devices"  # the mapped axis
FINAL_RATE = 0.02  # the share of the learning rate that is left after the decay
LEAST_SIZE = 0.05  # under `relative_rate`, so that a parameter can leave 0


class TrainState(NamedTuple):
    params: Params
    optimizer: dict[str, Params]  # Adam's two moments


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


class Optimiser(NamedTuple):
    """The settings that a step is compiled with."""

    learning_rate: float
    warmup_steps: int
    decay_steps: int
    clip_norm: float
    weight_decay: float
    frozen: tuple[str, ...]
    relative_rate: bool


def schedule(config: Optimiser) -> optax.Schedule:
    """Not a function of `steps`, so that raising it continues the very same run."""
    decay = optax.cosine_decay_schedule(
        config.learning_rate, config.decay_steps or 1, FINAL_RATE if config.decay_steps else 1
    )
    return lambda count: decay(count) * jnp.minimum(1, (count + 1) / (config.warmup_steps + 1))


def initial_state(params: Params) -> TrainState:
    params = jax.device_get(params)
    return TrainState(params, {moment: jax.tree.map(np.zeros_like, params) for moment in ("mu", "nu")})


def parameter_name(path: jax.tree_util.KeyPath) -> str:
    return jax.tree_util.keystr(path, simple=True, separator="/")


def _is_named(patterns: tuple[str, ...], path: jax.tree_util.KeyPath) -> bool:
    """A pattern names a parameter, or a module with all that it holds."""
    name = parameter_name(path)
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}/*") for pattern in patterns)


def check_frozen(patterns: tuple[str, ...], params: Params) -> None:
    paths = [path for path, _ in jax.tree.leaves_with_path(params)]
    for pattern in patterns:
        if not any(_is_named((pattern,), path) for path in paths):
            raise InputError(f"frozen: {pattern!r} names no parameter; they begin with {', '.join(params)}")


def _without_frozen(config: Optimiser, tree: Params) -> Params:
    return jax.tree.map_with_path(
        lambda path, leaf: jnp.zeros_like(leaf) if _is_named(config.frozen, path) else leaf, tree
    )


def _size(parameter: Float[Array, "..."]) -> Float[Array, ""]:
    return jnp.maximum(jnp.sqrt(jnp.mean(parameter**2)), LEAST_SIZE)


def _update(config: Optimiser, state: TrainState, gradient: Params, step: Int[Array, ""]) -> TrainState:
    """Clipping, then AdamW. Only the moments are kept, so a checkpoint owes nothing to optax's layout."""
    gradient, _ = optax.clip_by_global_norm(config.clip_norm).update(gradient, optax.EmptyState())
    direction, adam = optax.scale_by_adam().update(gradient, optax.ScaleByAdamState(step, **state.optimizer))
    if config.weight_decay:
        matrices = jax.tree.map(lambda x: x * (x.ndim > 1), _without_frozen(config, state.params))
        direction = optax.tree.add_scale(direction, config.weight_decay, matrices)
    if config.relative_rate:
        direction = jax.tree.map(lambda x, own: x * _size(own), direction, state.params)
    params = optax.tree.add_scale(state.params, -schedule(config)(step), direction)

    def kept(old: Params, new: Params) -> Params:
        """So that the compiler drops all work on what is frozen."""
        return jax.tree.map_with_path(lambda path, a, b: a if _is_named(config.frozen, path) else b, old, new)

    moments = {name: kept(state.optimizer[name], getattr(adam, name)) for name in ("mu", "nu")}
    return TrainState(kept(state.params, params), moments)


def global_sum(of_slice: Any, shard: Shard) -> tuple[Any, Int[Array, ""], Int[Array, ""]]:
    """Sums `of_slice(batch, rows)`, the tokens and the votes to stop, over all slices of all devices."""
    slices = (shard.batch, shard.rows)
    first = jax.tree.map(lambda x: x[0], slices)
    if len(shard.rows) == 1:
        total = of_slice(*first)
    else:
        zeros = jax.tree.map(jnp.zeros_like, jax.eval_shape(of_slice, *first))
        total, _ = jax.lax.scan(
            lambda sums, one: (jax.tree.map(jnp.add, sums, of_slice(*one)), None), zeros, slices
        )
    return jax.lax.psum(
        (total, jnp.sum(shard.batch.targets != PAD), shard.wants_to_stop.astype(int)), DEVICES
    )


def noise_of(model: Module, shard: Shard, batch: Batch, rows: Int[Array, " batch"]) -> Any:
    step_key = jax.random.fold_in(jax.random.key(shard.seed), shard.step)
    return model.draw_noise(jax.vmap(jax.random.fold_in, (None, 0))(step_key, rows), batch)


def train_step(
    model: Module, config: Optimiser, state: TrainState, shard: Shard
) -> tuple[TrainState, Metrics]:
    def loss_and_gradient(batch: Batch, rows: Int[Array, " batch"]) -> tuple[Array, Params]:
        noise = noise_of(model, shard, batch, rows)
        loss = lambda params: model.apply({"params": params}, batch, noise, method="training_loss")  # noqa: E731
        return jax.value_and_grad(loss)(state.params)

    # Sum first and divide last: devices with short answers must not count for more.
    (loss_sum, gradient), tokens, votes = global_sum(loss_and_gradient, shard)
    gradient = _without_frozen(config, jax.tree.map(lambda x: x / tokens, gradient))
    scalars = {"gradient_norm": optax.tree.norm(gradient), "learning_rate": schedule(config)(shard.step)}
    return _update(config, state, gradient, shard.step), Metrics(loss_sum, tokens, votes, scalars)


def eval_step(model: Module, params: Params, shard: Shard) -> Metrics:
    def loss(batch: Batch, _rows: Int[Array, " batch"]) -> Any:
        return model.apply({"params": params}, batch, method="training_loss")

    return Metrics(*global_sum(loss, shard), scalars={})
