"""Writing checkpoints, and choosing which to keep. `hmgen.runs.folder` reads them.

While a marker stands beside a checkpoint, readers pass it over.
"""

from contextlib import suppress
from typing import Any

import jax
import numpy as np

from hmgen.errors import TrainingError
from hmgen.models.parameters import by_name
from hmgen.runs import stored_arrays
from hmgen.runs.folder import Progress, RunFolder
from hmgen.runs.parts import Parts, folder_name
from hmgen.storage import durable
from hmgen.storage.buckets import Location
from hmgen.train import cluster
from hmgen.train.sharding import Sharding


def _remove(path: Location) -> None:
    durable.write_text(durable.aside(path), "")
    durable.remove(path)
    durable.aside(path).unlink()


def clear_after(folder: RunFolder, step: int) -> None:
    """Make way for a job that starts at `step`. A later checkpoint is one that could not be read."""
    checkpoints = folder.checkpoints_path
    checkpoints.mkdir(exist_ok=True)
    for marker in (name for name in durable.names_in(checkpoints) if name.endswith(durable.PARTIAL)):
        durable.remove(checkpoints / marker.removesuffix(durable.PARTIAL))
        durable.remove(checkpoints / marker)
    for path in (folder.checkpoint_path(later) for later in folder.steps() if later > step):
        durable.remove(checkpoints / f"{path.name}.damaged")
        durable.copy_folder(path, checkpoints / f"{path.name}.damaged")
        _remove(path)


def _check_finite(tree: Any, step: int) -> None:
    if not all(np.isfinite(leaf).all() for leaf in jax.tree.leaves(tree)):
        raise TrainingError(f"a weight is not finite after step {step}; try a lower learning_rate")


def _write_whole(path: Location, step: int, items: dict[str, Any]) -> dict[str, Any]:
    """Write each item, and return what `progress.json` says of them."""
    _check_finite(items := jax.device_get(items), step)
    with durable.written_to(path) as draft:
        for name, tree in items.items():
            stored_arrays.write(draft / name, tree)
    return {"sha256": {name: stored_arrays.sha256(tree) for name, tree in items.items()}, "parts": {}}


def _write_parts(path: Location, step: int, items: dict[str, Any], sharding: Sharding) -> dict[str, Any]:
    """Write a checkpoint as `_write_whole` does, with each host writing what its own devices hold."""

    def write_own() -> list[dict[str, str]]:
        sha256s = []
        for number, part in sharding.own_parts(items):
            _check_finite(part, step)
            for name, tree in part.items():
                with durable.written_to(path / name) as draft:
                    stored_arrays.write(draft / folder_name(number), tree)
            sha256s.append({name: stored_arrays.sha256(tree) for name, tree in part.items()})
        return sha256s

    written = [part for of_host in cluster.from_each(write_own) for part in of_host]
    parts = {
        item: Parts(
            arrays={name: sharding.split(leaf.shape) for name, leaf in by_name(tree).items()},
            sha256=[part[item] for part in written],
        )
        for item, tree in items.items()
    }
    return {"sha256": {item: parts[item].checksum() for item in parts}, "parts": parts}


def save(
    folder: RunFolder, progress: Progress, items: dict[str, Any], sharding: Sharding | None = None
) -> None:
    """Write a checkpoint. All hosts call it."""
    path = folder.checkpoint_path(progress.step)

    def write_progress(arrays: dict[str, Any]) -> None:
        durable.write_text(path / "progress.json", progress.model_copy(update=arrays).to_json())

    def begin() -> int:
        if not path.exists():
            durable.write_text(durable.aside(path), "")
            return True
        # The weights are there from before a stop, and only the dev loss is new.
        stored = Progress.model_validate_json((path / "progress.json").read_bytes())
        write_progress({"sha256": stored.sha256, "parts": stored.parts})
        return False

    def end() -> None:
        write_progress(parts or _write_whole(path, progress.step, items))
        durable.aside(path).unlink()

    if not cluster.from_lead(begin):
        return
    try:
        parts = _write_parts(path, progress.step, items, sharding) if sharding else None
        cluster.on_lead(end)
    except (OSError, TrainingError):
        if cluster.is_lead():
            with suppress(OSError):  # A full disk gets its room back.
                durable.remove(path)
                durable.aside(path).unlink()
        raise


def prune(folder: RunFolder, progress: Progress, eval_every: int, keep_evaluated: bool = False) -> None:
    """Keep the last two checkpoints, and the one that is best on dev if the run goes on from either."""
    steps = folder.steps()
    kept = set(steps[:2]) | {progress.until(step, eval_every).best_step() for step in steps[:2]}
    kept |= set(progress.dev_losses if keep_evaluated else ())
    for step in set(steps) - kept:
        _remove(folder.checkpoint_path(step))
