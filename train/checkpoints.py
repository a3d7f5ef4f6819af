"""Writing checkpoints, and choosing which to keep. `hmgen.runs.folder` reads them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import jax
import numpy as np

from hmgen.errors import TrainingError
from hmgen.runs import stored_arrays
from hmgen.runs.folder import Progress, RunFolder
from hmgen.storage import durable
from hmgen.storage.buckets import Location


@contextmanager
def _unfinished(path: Location) -> Iterator[None]:
    """While a marker stands beside a checkpoint, readers pass it over."""
    durable.write_text(durable.aside(path), "")
    yield
    durable.aside(path).unlink()


def _remove(path: Location) -> None:
    with _unfinished(path):
        durable.remove(path)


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


def save(folder: RunFolder, progress: Progress, items: dict[str, Any]) -> None:
    path, items = folder.checkpoint_path(progress.step), jax.device_get(items)
    if not all(np.isfinite(leaf).all() for leaf in jax.tree.leaves(items)):
        raise TrainingError(f"a weight is not finite after step {progress.step}; try a lower learning_rate")
    text = progress.model_copy(
        update={"sha256": {name: stored_arrays.sha256(items[name]) for name in items}}
    ).to_json()
    if path.exists():  # The weights are there from before a stop, and only the dev loss is new.
        durable.write_text(path / "progress.json", text)
        return
    with _unfinished(path):
        try:
            with durable.written_to(path) as draft:
                for name, tree in items.items():
                    stored_arrays.write(draft / name, tree)
                (draft / "progress.json").write_text(text, encoding="utf-8")
        except OSError:
            with suppress(OSError):  # A full disk gets its room back.
                durable.remove(path)
            raise


def prune(folder: RunFolder, progress: Progress, eval_every: int, keep_evaluated: bool = False) -> None:
    """Keep the last two checkpoints, and the one that is best on dev if the run goes on from either."""
    steps = folder.steps()
    kept = set(steps[:2]) | {progress.until(step, eval_every).best_step() for step in steps[:2]}
    kept |= set(progress.dev_losses if keep_evaluated else ())
    for step in set(steps) - kept:
        _remove(folder.checkpoint_path(step))
