"""Trees of NumPy arrays on disk, in Orbax's format, and their checksums."""

import asyncio
import hashlib
from pathlib import Path
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp
import tensorstore


def sha256(tree: Any) -> str:
    """Return a checksum of each array's name, type, shape and bytes."""
    digest = hashlib.sha256()
    for path, leaf in jax.tree.leaves_with_path(tree):
        array = np.asarray(leaf)
        digest.update(f"{'/'.join(str(part.key) for part in path)} {array.dtype} {array.shape}\n".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


class _OwnArrays(ocp.type_handlers.NumpyHandler):
    """Orbax takes a NumPy array to be the same on every host, and writes it only on host 0."""

    async def serialize(self, values: Any, infos: Any, args: Any = None) -> list[Any]:
        async def write(array: np.ndarray, info: Any) -> None:
            await info.await_path_creation()
            spec = ocp.type_handlers.get_json_tspec_write(
                info, info.is_ocdbt_checkpoint, array.shape, array.shape, array.dtype, jax.process_index()
            )
            await (await tensorstore.open(spec, create=True, open=True, context=info.ts_context)).write(array)

        async def write_all() -> None:
            await asyncio.gather(*map(write, values, infos))

        return [ocp.future.CommitFutureAwaitingContractedSignals(write_all())]


def _checkpointer(is_writing: bool) -> ocp.Checkpointer:
    # A host reads or writes its own arrays alone, and waits for no other.
    me = jax.process_index()
    alone = ocp.options.MultiprocessingOptions(primary_host=me, active_processes={me})
    own = ocp.type_handlers.create_type_handler_registry((np.ndarray, _OwnArrays()))
    handler = ocp.PyTreeCheckpointHandler(
        multiprocessing_options=alone, **({"type_handler_registry": own} if me and is_writing else {})
    )
    return ocp.Checkpointer(handler, multiprocessing_options=alone)


def write(path: Path, tree: Any) -> None:
    try:
        _checkpointer(is_writing=True).save(path.absolute(), tree)
    except ValueError as error:  # This is how TensorStore reports a failed write.
        raise OSError(str(error).partition(" [source locations")[0]) from error


def read(path: Path) -> Any:
    return _checkpointer(is_writing=False).restore(path.absolute())
