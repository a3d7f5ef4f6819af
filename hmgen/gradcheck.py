"""Checking a function's derivatives against finite differences, in float64."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from hmgen.errors import InputError
from hmgen.runtime import FAST_CODE, QUICK_COMPILATION

TOLERANCE = 1e-6
_STEPS = (1e-3, 1e-4, 1e-5, 1e-6, 1e-7)  # The finer ones are for a sharp bend or a kink nearby.
_STENCIL = {-2: 1 / 12, -1: -8 / 12, 1: 8 / 12, 2: -1 / 12}  # Its error falls with the step's fourth power.
_RANDOM_DIRECTIONS = 4
# Of the value. Rounding leaves about 1e-13 of that in a finite difference, which drowns a slope near 0.
_LEAST_SLOPE = 1e-5

Vector = Float[np.ndarray, " n"]


class Errors(NamedTuple):
    """The worst relative error of each way to differentiate. None where it was not checked."""

    forward: float | None
    reverse: float
    forward_2nd: float | None  # jvp of jvp
    reverse_2nd: float | None  # grad of grad

    @property
    def worst(self) -> float:
        return max(error for error in self if error is not None)

    @property
    def passed(self) -> bool:
        return self.worst <= TOLERANCE


def _cpu() -> Any:
    """Return the CPU, whatever the default device is, since a TPU has no float64."""
    try:
        return jax.local_devices(backend="cpu")[0]
    except RuntimeError:
        raise InputError("the check runs on the CPU: add it to JAX_PLATFORMS, as in tpu,cpu") from None


@contextmanager
def _in_float64() -> Iterator[None]:
    with jax.enable_x64(), jax.default_device(_cpu()):
        yield


def _is_float(leaf: Any) -> bool:
    return bool(jnp.issubdtype(jnp.result_type(leaf), jnp.floating))


def _relative_error(found: Sequence[float], expected: Sequence[float], scale: float) -> float:
    """Return the worst relative error of any direction. `scale` stands in where both slopes are 0."""
    a, b = np.array(found), np.array(expected)
    if not (np.isfinite(a).all() and np.isfinite(b).all()):
        return np.inf
    return float((abs(a - b) / np.maximum(np.maximum(abs(a), abs(b)), scale)).max())


class GradientCheck:
    """`GradientCheck(function)(*args)` is `check(function, *args)`, and compiles once for many calls."""

    def __init__(self, function: Callable[..., Any], reverse_only: bool = False, seed: int = 0) -> None:
        self._function, self._reverse_only, self._seed = function, reverse_only, seed
        self._derivatives = jax.jit(self._differentiate, compiler_options=QUICK_COMPILATION)

    def _differentiate(self, args: Any, fixed: Any, shift: Vector, u: Vector, v: Vector) -> dict[str, Array]:
        """Return a fixed random sum of the outputs at args + shift, and its derivatives along u and v."""
        leaves, structure = jax.tree.flatten(args)

        def scalar(x: Array) -> Array:
            ends = np.cumsum([leaf.size * _is_float(leaf) for leaf in leaves])
            parts = zip(leaves, jnp.split(x, ends[:-1]), strict=True)
            moved = [leaf + part.reshape(leaf.shape) if _is_float(leaf) else leaf for leaf, part in parts]
            outputs = filter(
                _is_float, jax.tree.leaves(self._function(*jax.tree.unflatten(structure, moved), *fixed))
            )
            random = np.random.default_rng(self._seed)
            # A log of 0 is a huge constant, whose rounding would drown every other term.
            terms = [jnp.where(abs(y) > 1e20, 0, y * random.normal(size=y.shape)).sum() for y in outputs]
            return sum(terms, jnp.zeros(()))

        if self._reverse_only:
            return dict(zip(("value", "reverse"), jax.value_and_grad(scalar)(shift), strict=True))

        def along_u(x: Array) -> tuple[Array, Array]:
            return jax.jvp(scalar, (x,), (u,))

        (value, forward), (_, forward_2nd) = jax.jvp(along_u, (shift,), (v,))
        reverse, pull_back = jax.vjp(jax.grad(scalar), shift)
        return {
            "value": value,
            "forward": forward,
            "reverse": reverse,
            "forward_2nd": forward_2nd,
            "reverse_2nd": pull_back(u)[0],
        }

    def _directions(self, sizes: list[int]) -> list[tuple[Vector, Vector]]:
        """Unit vectors (u, v). Each array has a u of its own, so that a large gradient hides no small one."""
        random, owners = np.random.default_rng([self._seed, 1]), np.repeat(np.arange(len(sizes)), sizes)
        supports = [owners == array for array in np.unique(owners)] + [owners >= 0] * _RANDOM_DIRECTIONS
        pairs = [random.normal(size=(2, len(owners))) * [support, owners >= 0] for support in supports]
        return [tuple(pair / np.linalg.norm(pair, axis=1, keepdims=True)) for pair in pairs]

    def _compare(self, args: Any, fixed: Any, sizes: list[int], step: float, size: float) -> Errors:
        found: dict[str, list[float]] = {name: [] for name in Errors._fields}
        slopes, curvatures = [], []
        for u, v in self._directions(sizes):

            def at(shift: Vector, u: Vector = u, v: Vector = v) -> dict[str, Any]:
                return jax.device_get(self._derivatives(args, fixed, shift, u, v))

            here = at(0 * u)
            size = max(size, abs(here["value"]))
            slopes.append(sum(w * at(k * step * u)["value"] for k, w in _STENCIL.items()) / step)
            found["reverse"].append(here["reverse"] @ u)
            if not self._reverse_only:
                curvatures.append(sum(w * at(k * step * v)["forward"] for k, w in _STENCIL.items()) / step)
                found["forward"].append(here["forward"])
                found["forward_2nd"].append(here["forward_2nd"])
                found["reverse_2nd"].append(here["reverse_2nd"] @ v)
        scale = _LEAST_SLOPE * max(size, *map(abs, slopes)) or 1.0
        errors = {
            name: _relative_error(values, curvatures if "2nd" in name else slopes, scale) if values else None
            for name, values in found.items()
        }
        return Errors(**errors)  # type: ignore[arg-type]

    def __call__(self, *args: Any, fixed: tuple[Any, ...] = (), least_size: float = 0.0) -> Errors:
        """Return the errors at `args`.

        `fixed` are not checked, and the value counts as at least `least_size`.
        """
        with _in_float64():
            args = jax.tree.map(lambda x: np.asarray(x, np.float64 if _is_float(x) else None), args)
            sizes = [leaf.size for leaf in jax.tree.leaves(args) if _is_float(leaf)]
            if not sum(sizes):
                raise ValueError("there is nothing to check: no argument holds a float")
            (args, fixed), tries = jax.device_put((args, fixed)), []
            for step in _STEPS:
                tries.append(self._compare(args, fixed, sizes, step, least_size))
                if tries[-1].passed:
                    break
        return min(tries, key=lambda errors: errors.worst)


def check(function: Callable[..., Any], *args: Any, reverse_only: bool = False, seed: int = 0) -> Errors:
    """Compare autodiff of `function(*args)` with finite differences, for every float in `args`.

    Arguments and results may be any pytrees of arrays. `reverse_only` checks only the first order of reverse
    mode, which is all that a `jax.custom_vjp` offers.
    """
    return GradientCheck(function, reverse_only, seed)(*args)


def slope_errors(
    function: Callable[..., Any],
    twin: Callable[..., Any],
    x: Vector,
    fixed: tuple[Any, ...],
    least_size: float,
) -> Iterator[tuple[float, bool]]:
    """Yield, for each entry of `x`, the error of `twin`'s gradient beside a finite difference of `function`.

    With it comes whether there was a slope to compare. Both functions map `(x, *fixed)` to the same number.
    It takes one gradient in all, so it suits a large model.
    """

    with _in_float64():
        fixed, value_at = jax.device_put(fixed), jax.jit(function, compiler_options=FAST_CODE)
        value = float(value_at(x, *fixed))
        gradient = np.asarray(jax.jit(jax.grad(twin), compiler_options=FAST_CODE)(x, *fixed))
    scale = _LEAST_SLOPE * max(abs(value), least_size)
    for found, unit in zip(gradient, np.eye(len(x)), strict=True):
        least = np.inf
        for step in _STEPS:
            with _in_float64():
                rises = {k: float(value_at(x + k * step * unit, *fixed)) - value for k in _STENCIL}
            slope = sum(w * rises[k] for k, w in _STENCIL.items()) / step
            if (least := min(least, _relative_error([found], [slope], scale))) <= TOLERANCE:
                break
        yield least, bool(max(abs(found), abs(slope)) > TOLERANCE * scale)
