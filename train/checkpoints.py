"""Writing checkpoints, and choosing which to keep. `hmgen.runs.folder` reads them."""

import shutil
from pathlib import Path
from typing import Any

import jax
import numpy as np

from hmgen.errors import TrainingError
from hmgen.runs import stored_arrays
from hmgen.runs.folder import Progress, RunFolder
from hmgen.train import durable


def _remove(path: Path) -> None:
    # Renamed first, so that a crash cannot leave half a checkpoint under a checkpoint's name.
    shutil.rmtree(path.rename(durable.aside(path)))


def clear_after(folder: RunFolder, step: int) -> None:
    """Make way for a job that starts at `step`. A later checkpoint is one that could not be read."""
    folder.checkpoints_path.mkdir(exist_ok=True)
    for unfinished in folder.checkpoints_path.glob(f"*{durable.PARTIAL}"):
        shutil.rmtree(unfinished)
    for path in (folder.checkpoint_path(later) for later in folder.steps() if later > step):
        shutil.rmtree(path.with_suffix(".damaged"), ignore_errors=True)
        path.rename(path.with_suffix(".damaged"))


def save(folder: RunFolder, progress: Progress, items: dict[str, Any]) -> None:
    path, items = folder.checkpoint_path(progress.step), jax.device_get(items)
    if not all(np.isfinite(leaf).all() for leaf in jax.tree.leaves(items)):
        raise TrainingError(f"a weight is not finite after step {progress.step}; try a lower learning_rate")
    progress = progress.model_copy(
        update={"sha256": {name: stored_arrays.sha256(items[name]) for name in items}}
    )
    if path.exists():  # The weights are there from before a stop, and only the dev loss is new.
        durable.write_text(path / "progress.json", progress.model_dump_json())
        return
    try:
        durable.aside(path).mkdir()
        for name, tree in items.items():
            stored_arrays.write(durable.aside(path) / name, tree)
        (durable.aside(path) / "progress.json").write_text(progress.model_dump_json(), encoding="utf-8")
        durable.put_in_place(path)
    finally:
        shutil.rmtree(durable.aside(path), ignore_errors=True)


def prune(folder: RunFolder, progress: Progress, eval_every: int, keep_evaluated: bool = False) -> None:
    """Keep the last two checkpoints, and the one that is best on dev if the run goes on from either."""
    steps = folder.steps()
    kept = set(steps[:2]) | {progress.until(step, eval_every).best_step() for step in steps[:2]}
    kept |= set(progress.dev_losses if keep_evaluated else ())
    for step in set(steps) - kept:
        _remove(folder.checkpoint_path(step))
