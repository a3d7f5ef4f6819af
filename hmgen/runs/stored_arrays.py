"""Trees of NumPy arrays on disk, in Orbax's format, and their checksums."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp


def sha256(tree: Any) -> str:
    """Covers each array's name, type, shape and bytes."""
    digest = hashlib.sha256()
    for path, leaf in jax.tree.leaves_with_path(tree):
        array = np.asarray(leaf)
        digest.update(f"{'/'.join(str(part.key) for part in path)} {array.dtype} {array.shape}\n".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


def _checkpointer() -> ocp.Checkpointer:
    # Every host holds the whole state, so one reads or writes alone and waits for no other.
    me = jax.process_index()
    alone = ocp.options.MultiprocessingOptions(primary_host=me, active_processes={me})
    return ocp.Checkpointer(
        ocp.PyTreeCheckpointHandler(multiprocessing_options=alone), multiprocessing_options=alone
    )


def write(path: Path, tree: Any) -> None:
    try:
        _checkpointer().save(path.absolute(), tree)
    except ValueError as error:  # This is how TensorStore reports a failed write, with the errno inside.
        code = re.search(r"os_error_code='(\d+)'", str(error))
        raise (OSError(int(code[1]), os.strerror(int(code[1]))) if code else OSError(str(error))) from error


def read(path: Path) -> Any:
    return _checkpointer().restore(path.absolute())
