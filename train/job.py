"""One training job: read the data, start or resume the run, and hand over to the loop."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jax

from hmgen.data_pipelines import store
from hmgen.data_pipelines.batching import Batches
from hmgen.data_pipelines.feeders import feed
from hmgen.data_pipelines.prepared_tables import table_of
from hmgen.data_pipelines.store import DataSet
from hmgen.errors import InputError, TrainingError
from hmgen.loss import LOSS_TERMS
from hmgen.models import family_of
from hmgen.records.files import BOTH, read_lines
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder
from hmgen.storage import durable
from hmgen.storage.buckets import BucketError, BucketPath, Location
from hmgen.storage.lease import Lease
from hmgen.storage.paths import destination, located, opened
from hmgen.train import cluster, manifest
from hmgen.train.conclusion import conclude
from hmgen.train.config import Config
from hmgen.train.dev_scores import DevScorer
from hmgen.train.devices import Devices
from hmgen.train.logs import Callback, Logs
from hmgen.train.loop import Loop
from hmgen.train.profiling import profiled
from hmgen.train.sharding import Sharding
from hmgen.train.start import start_of
from hmgen.train.step import TrainState
from hmgen.train.templates import learn_templates, tuning_set

DEV_BUCKETS = 4
log = logging.getLogger(__name__)


class Options(NamedTuple):
    """What belongs to one job, and not to the run: none of it changes a result."""

    store: str | Path | None = None
    callback: Callback | None = None
    profile: bool = False
    join: Callable[[], None] = cluster.join


def run(data: str | Location, out: str | Location, config: Config, options: Options) -> None:
    config.model.check()
    for name in config.model.extra_losses:
        LOSS_TERMS[name]
    data, out = located(data), destination(out)
    root = destination(options.store) if options.store else None
    if not root and isinstance(out, BucketPath):  # Such a job's own disk is usually lost with it.
        root = out / manifest.STORE
    if not (data / "train.jsonl").is_file():
        raise InputError(f"{data} is not a data set: expected a folder with train.jsonl")
    options.join()
    folder = RunFolder(out)
    closing_work: list[Callable[[], None]] = []
    is_parser, table = family_of(config.model.model).evidence == "sources", table_of(data)
    if table and is_parser:
        data, table = tuning_set(table, data / "train.jsonl"), None
        closing_work.append(partial(durable.copy_file, RunFolder(data).templates_path, folder.templates_path))
    files = [path for path in (data / "train.jsonl", data / "dev.jsonl") if path.exists()]
    checksums = store.checksums([*files, *config.model.files()])
    description, leases = manifest.describe(config, checksums), list[Lease]()
    with ExitStack() as until_the_end:

        def claim() -> None:
            leases.append(until_the_end.enter_context(manifest.claim(folder)))
            if folder.manifest_path.exists():
                manifest.check_same_run(folder, config, description)
            else:
                _refuse_records_with_both(files)

        cluster.on_lead(claim)
        table = table if config.planner_steps != 0 else None
        if table:
            closing_work.append(partial(learn_templates, folder, table, files[0]))
        if table and not any(record.references for _, record in read_lines(Record, files[0], quiet=True)):
            log.info("%s has no references, so the run gets question templates and no writer", files[0])
            _close(folder, [partial(manifest.record, folder, description, 0, 0), *closing_work], *leases)
            return
        data_set = read_data_set(config, {path: checksums[path] for path in files}, root)
        scorer = DevScorer.of(config, data_set, files[1:])
        if not data_set.dev:
            log.warning("no dev.jsonl with references: no early stopping, and the latest checkpoint is best")
        if data_set.vocabulary.grounding or is_parser:
            closing_work.append(partial(conclude, folder, *files))
        try:
            _train(config, folder, description, data_set, scorer, options, *leases)
            _close(folder, closing_work, *leases)
        except (OSError, TrainingError, jax.errors.JaxRuntimeError) as error:
            raise TrainingError(f"{_cause(error, folder)}. {_what_survives(folder)}") from error


def _refuse_records_with_both(files: Sequence[Location]) -> None:
    """Raise an error for a record with both a memory and passages, since a model trains on only one."""
    for path in files:
        with opened(path) as stream:
            may_have_both = any(b'"passages"' in line and b'"memory"' in line for line in stream)
        for line, record in read_lines(Record, path, quiet=True) if may_have_both else ():
            if record.memory and record.passages:
                raise InputError(
                    f"{path}:{line}: {BOTH}. `hmgen prepare` turns such passages into slots; "
                    "for a reader, leave the memory out"
                )


def _close(folder: RunFolder, work: Sequence[Callable[[], None]], lease: Lease | None = None) -> None:
    """Do the work that follows the last step on the lead, while the others wait, and mark the run finished.

    A job that is killed meanwhile does all of it again, so each part must bear repeating.
    """

    def close() -> None:
        assert lease
        for part in work:
            lease.check()
            part()
        lease.check()
        manifest.mark_finished(folder)

    cluster.on_lead(close)


def _cause(error: Exception, folder: RunFolder) -> str:
    if isinstance(error, BucketError):
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, OSError):
        return f"cannot write to {folder.path}: {error.strerror or error}"
    if isinstance(error, TrainingError):
        return str(error)
    where = "another host or a device" if jax.process_count() > 1 else "a device"
    return f"{where} failed: {str(error).splitlines()[0]}"


def _what_survives(folder: RunFolder) -> str:
    try:
        steps = folder.steps()
    except BucketError:
        return "The same command resumes from the last checkpoint that was uploaded."
    return f"The checkpoint of step {steps[0]} is intact." if steps else "No checkpoint had been saved."


def read_data_set(config: Config, checksums: Mapping[Location, str], root: Location | None = None) -> DataSet:
    data_set = store.encoded(config.model, checksums, root)
    for path, skipped in data_set.skips.items():
        first_lines = {skip.reason: skip.line for skip in reversed(skipped)}
        for reason, count in Counter(skip.reason for skip in skipped).items():
            log.warning("%s: skipped %d, first on line %d: %s", path, count, first_lines[reason], reason)
    if not len(data_set.train):
        raise InputError(f"{next(iter(checksums))} has no record with a reference that can be trained on")
    return data_set


def _announce(config: Config, state: TrainState, sharding: Sharding | None, batches: Batches) -> None:
    def size(tree: Any) -> int:
        return sum(leaf.size for leaf in jax.tree.leaves(tree))

    count, trained = size(state.params), size(state.optimizer["mu"])
    if sharding:
        held = sum(sharding.held(leaf.shape) for leaf in jax.tree.leaves(state))
        log.info("each device holds %.1f%% of the parameters and Adam's moments", 100 * held / size(state))
    log.info(
        "%s: %s parameters%s, %s examples, %d steps an epoch, %d × %s; compiling",
        config.model.model,
        f"{count:,}",
        f" ({trained:,} train)" * (trained < count),
        f"{len(batches.examples):,}",
        batches.per_epoch,
        jax.device_count(),
        jax.devices()[0].device_kind,
    )


def _train(
    config: Config,
    folder: RunFolder,
    description: dict[str, Any],
    data_set: DataSet,
    scorer: DevScorer | None,
    options: Options,
    lease: Lease | None = None,
) -> None:
    family = family_of(config.model.model)
    batches = Batches(data_set.train, config.model, config.batch_size, config.buckets, config.seed)
    last_step = config.steps or config.epochs * batches.per_epoch
    progress, vocabulary, state, sharding = start_of(config, folder, description, data_set, last_step)
    has_steps = progress.step < last_step and not progress.is_out_of_patience(config.patience)
    lacks_last_dev_loss = progress.step == last_step and data_set.dev and last_step not in progress.dev_losses
    if has_steps or lacks_last_dev_loss:
        if progress.step:
            log.info("resuming from step %d", progress.step)
        _announce(config, state, sharding, batches)
        devices = Devices(family.module(config.model, vocabulary), config, sharding)
        dev_buckets = min(config.buckets, DEV_BUCKETS) if family.has_slow_steps else 1
        dev = (
            Batches(data_set.dev, config.model, config.batch_size, dev_buckets, 0, is_training=False)
            if data_set.dev
            else None
        )
        blanks = [
            [family.pad([], len(devices.rows), bucket.shape, config.model) for bucket in some.buckets]
            for some in filter(None, (batches, dev))
        ]
        devices.compile(state, *blanks)
        feeder = feed(config.feeder, batches, range(progress.step, last_step), devices.rows)
        devices.wait_for_programs()  # Before the loop takes over SIGTERM, which would have to wait for them.
        cluster.meet()  # The first collective would not wait long for a host that is still compiling.
        with ExitStack() as stack:
            logs = (
                stack.enter_context(closing(Logs(folder.path, progress, options.callback))) if lease else None
            )
            if options.profile and lease:
                steps = last_step - progress.step
                feeder = stack.enter_context(closing(profiled(feeder, steps, folder.path / "profile")))
            Loop(config, folder, devices, state, progress, last_step, dev, scorer, logs, lease).run(feeder)
    if progress.step < last_step:
        log.info(
            "stopped early at step %d: no better dev %s in %d evaluations",
            progress.step,
            config.best_by,
            config.patience,
        )
    log.info(
        "%s is trained to step %d; answers use step %d", folder.path, progress.step, progress.best_step()
    )
