"""Where a job starts: from its run's latest sound checkpoint, or from the first parameters."""

import json
import logging
from functools import cache
from typing import Any, NamedTuple

import jax

from hmgen.data_pipelines.store import DataSet
from hmgen.errors import InputError, TrainingError
from hmgen.models import family_of
from hmgen.models.module import Params
from hmgen.models.parameters import chosen
from hmgen.runs.folder import Checkpoint, Progress, RunFolder
from hmgen.storage import durable
from hmgen.text.vocabulary import Vocabulary
from hmgen.train import checkpoints, cluster, manifest
from hmgen.train.config import Config
from hmgen.train.first_params import first_params
from hmgen.train.sharding import Sharding
from hmgen.train.step import TrainState, initial_state

log = logging.getLogger(__name__)


class Start(NamedTuple):
    progress: Progress
    vocabulary: Vocabulary
    state: TrainState
    sharding: Sharding | None


def _write_skips(folder: RunFolder, data_set: DataSet) -> None:
    skips = [{"file": path.name} | s._asdict() for path, some in data_set.skips.items() for s in sorted(some)]
    durable.write_text(folder.path / "skipped.jsonl", "".join(json.dumps(skip) + "\n" for skip in skips))
    if skips:
        log.info("%s lists every skip", folder.path / "skipped.jsonl")


def _checkpoint(
    config: Config, folder: RunFolder, description: dict[str, Any], data_set: DataSet, last_step: int
) -> Checkpoint | None:
    """Return the checkpoint that all hosts go on from. The lead chooses it, and brings the folder in line."""
    choose = (lambda shapes: Sharding.of(shapes).wanted()) if config.sharded else None
    latest = cache(lambda: folder.latest(*TrainState._fields, choose=choose) if folder.steps() else None)

    def prepare_folder() -> int:
        checkpoint = latest()
        step = checkpoint.progress.step if checkpoint else 0
        if step and not family_of(config.model.model).encodes_alike(folder.vocabulary(), data_set.vocabulary):
            raise InputError(f"{folder.vocabulary_path} is not the vocabulary that this data gives")
        manifest.record(folder, description, step, last_step)
        if not step:
            durable.write_text(folder.vocabulary_path, data_set.vocabulary.to_json())
        _write_skips(folder, data_set)
        checkpoints.clear_after(folder, step)
        return step

    step = cluster.from_lead(prepare_folder)
    if not durable.appears(folder.manifest_path):
        raise InputError(f"{folder.path} is not the folder that host 0 writes: all hosts must share it")
    # Each host checks its own settings and copy of the data.
    manifest.check_same_run(folder, config, description)
    checkpoint = latest()
    if step != (checkpoint.progress.step if checkpoint else 0):
        raise TrainingError(f"this host cannot read the checkpoint of step {step}, which host 0 resumes from")
    return checkpoint


def start_of(
    config: Config, folder: RunFolder, description: dict[str, Any], data_set: DataSet, last_step: int
) -> Start:
    """Return what the job's first step needs. A sharded state has moved from the host to the devices."""
    # First, so that what is wrong with them leaves no run behind.
    params = {} if folder.steps() else first_params(config, data_set.vocabulary)
    if checkpoint := _checkpoint(config, folder, description, data_set, last_step):
        progress, vocabulary, stored = (
            checkpoint.progress,
            folder.vocabulary(),
            TrainState(**checkpoint.items),
        )
        # Before format 5, a frozen parameter had moments too.
        moments: dict[str, Params] = {
            n: chosen(tree, lambda name: not config.is_frozen(name)) for n, tree in stored.optimizer.items()
        }
        state = TrainState(stored.params, moments)
    else:
        progress, vocabulary, state = Progress(), data_set.vocabulary, initial_state(params, config.is_frozen)
    if progress.step < last_step:
        progress = progress.until(progress.step, config.eval_every)
    if not config.sharded:
        return Start(progress, vocabulary, state, None)
    sharding = Sharding.of(leaf.shape for leaf in jax.tree.leaves(state.params))
    return Start(progress, vocabulary, sharding.placed(state), sharding)
