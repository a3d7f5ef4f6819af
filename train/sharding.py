"""`sharded=true`: each device holds a part of every parameter, and of Adam's moments.

A device still works through its own rows. It gathers a parameter where the model uses it, and autodiff turns
that gather into a sum that leaves each device its part of the gradient.
"""

import dataclasses
import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

import flax.linen as nn
import jax
import numpy as np
from flax import struct
from jax.experimental import multihost_utils
from jax.sharding import AxisType, Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

from hmgen.models.module import Params
from hmgen.runs.parts import Shape, Split, Wanted
from hmgen.train import cluster
from hmgen.train.step import Layout, OfSlice, Shard, Sums, device_sum

COPIES, PARTS = AXES = ("copies", "parts")


class _Part(struct.PyTreeNode, nn.meta.AxisMetadata):
    """A device's part of a parameter. Flax unboxes it when a module asks for it, which gathers the whole."""

    value: Any
    axis: int = struct.field(pytree_node=False)

    def unbox(self) -> Any:
        return jax.lax.all_gather(self.value, PARTS, axis=self.axis, tiled=True)

    def replace_boxed(self, val: Any) -> Self:
        return self.replace(value=val)

    def add_axis(self, index: int, params: Any) -> Self:
        return self.replace(axis=self.axis + (index <= self.axis))

    def remove_axis(self, index: int, params: Any) -> Self:
        return self.replace(axis=self.axis - (index < self.axis))


def _is_part(node: Any) -> bool:
    return isinstance(node, _Part)


def _total(gradient: Any) -> Any:
    """Sum a parameter's gradient over the devices that the gather's transpose has not covered."""
    return jax.lax.psum(gradient.value, COPIES) if _is_part(gradient) else jax.lax.psum(gradient, AXES)


@dataclasses.dataclass(frozen=True)
class Sharding(Layout):
    """The state is cut into `count` parts. With more devices than that, each part has several copies."""

    count: int

    @classmethod
    def of(cls, shapes: Iterable[Shape]) -> Self:
        """Return the sharding that leaves a device the least of parameters with these shapes."""
        shapes, devices = list(shapes), jax.device_count()
        return min(
            (cls(count) for count in range(1, devices + 1) if devices % count == 0),
            key=lambda sharding: sum(map(sharding.held, shapes)),
        )

    def split(self, shape: Shape) -> Split:
        """Return how to cut an array: along its longest axis that divides evenly, or not at all."""
        even = [axis for axis, size in enumerate(shape) if size % self.count == 0]
        return Split(shape=shape, axis=max(even, key=shape.__getitem__, default=None))

    def held(self, shape: Shape) -> int:
        """Return how many of an array's numbers a device holds."""
        return math.prod(shape) // (1 if self.split(shape).axis is None else self.count)

    @cached_property
    def mesh(self) -> Mesh:
        devices = sorted(jax.devices(), key=lambda device: (device.process_index, device.id))
        return Mesh(np.reshape(devices, (-1, self.count)), AXES, (AxisType.Auto,) * 2)

    def of_array(self, array: Any) -> NamedSharding:
        axis = self.split(array.shape).axis
        return NamedSharding(self.mesh, P() if axis is None else P(*[None] * axis, PARTS))

    def wanted(self) -> Wanted:
        """Return what this host's devices need of a checkpoint."""
        own = np.nonzero(np.isin(self.mesh.device_ids, [device.id for device in jax.local_devices()]))[1]
        numbers = range(int(own.min()), int(own.max()) + 1)
        return Wanted(lambda shape: self.split(shape).box(numbers, self.count), cluster.is_lead())

    def placed(self, tree: Any) -> Any:
        """Return the tree on the devices. Its leaves are whole arrays, or this host's blocks of them."""
        return jax.tree.map(
            lambda leaf: jax.make_array_from_callback(leaf.shape, self.of_array(leaf), leaf.__getitem__), tree
        )

    def own_parts(self, tree: Any) -> Iterator[tuple[int, Any]]:
        """Yield each part that this host is to save, with its number."""
        for number, device in enumerate(self.mesh.devices[0]):
            if device.process_index == jax.process_index():
                yield number, jax.tree.map(lambda leaf, device=device: _on(device, leaf), tree)

    def on_lead(self, params: Params) -> Params:
        """Return the whole parameters in the lead's memory. All hosts call it, and the others get none."""

        def whole(leaf: jax.Array) -> np.ndarray | None:
            gathered = multihost_utils.process_allgather(leaf, tiled=True) if leaf.ndim else np.asarray(leaf)
            return gathered if cluster.is_lead() else None

        return jax.tree.map(whole, params)

    def kept(self, tree: Any) -> Any:
        return jax.lax.with_sharding_constraint(tree, jax.tree.map(self.of_array, tree))

    def global_sum(self, of_slice: OfSlice, trained: Params, params: Params, shard: Shard) -> Sums:
        specs = jax.tree.map(lambda leaf: self.of_array(leaf).spec, (trained, params))

        def boxed(part: jax.Array, spec: P) -> Any:
            return _Part(part, len(spec) - 1) if spec else part

        def on_device(parts: tuple[Params, Params], shard: Shard) -> Sums:
            trained, params = jax.tree.map(boxed, parts, specs)
            sums = device_sum(of_slice, trained, params, jax.tree.map(lambda x: x[0], shard))
            gradient = jax.tree.map(_total, sums.gradient, is_leaf=_is_part)
            return jax.lax.psum(sums._replace(gradient={}), AXES)._replace(gradient=gradient)

        return jax.shard_map(
            on_device,
            mesh=self.mesh,
            in_specs=(specs, P(AXES)),
            out_specs=Sums(P(), specs[0], P(), P()),  # type: ignore[arg-type]
            check_vma=False,  # As under pmap, the sums over devices are written out.
        )((trained, params), shard)


def _on(device: Any, array: jax.Array) -> np.ndarray:
    return next(np.asarray(shard.data) for shard in array.addressable_shards if shard.device == device)
