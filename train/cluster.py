"""Joining the other hosts of a job."""

import itertools
import json
import os
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp
from jax.experimental import multihost_utils

from hmgen import runtime
from hmgen.errors import InputError, TrainingError
from hmgen.train import slurm

HEARTBEAT_SECONDS = 30  # A host that is silent for this long ends the job.
_FAILED = -1
_LONGEST_WAIT_MS = 2**31 - 1  # 24 days
_meetings = itertools.count()


def join(coordinator: str | None = None, hosts: int | None = None, host: int | None = None) -> None:
    """Join the other hosts. With no arguments, those are the other tasks of an `srun` step, if any."""
    if coordinator in (None, "auto"):
        if hosts is not None or host is not None:
            raise InputError("--num-hosts and --host-id need --coordinator HOST:PORT")
        if coordinator is None and not slurm.has_other_tasks(os.environ):
            return
        coordinator = None
    elif (
        hosts is None or host is None or not 0 <= host < hosts or not coordinator.rpartition(":")[2].isdigit()
    ):
        raise InputError("--coordinator HOST:PORT needs --num-hosts N, and --host-id from 0 to N - 1")
    jax.config.update("jax_enable_preemption_service", False)  # It would take SIGTERM for itself.
    # Only host 0 writes the cache. If it alone finds a program there, GPU hosts wait for its autotuning.
    if jax.config.values["jax_compilation_cache_dir"] == str(runtime.own_cache()):
        jax.config.update("jax_enable_compilation_cache", False)
    gpus = slurm.own_gpus(os.environ)
    try:
        jax.distributed.initialize(
            coordinator, hosts, host, gpus, heartbeat_timeout_seconds=HEARTBEAT_SECONDS
        )
    except ValueError as error:
        raise InputError(f"found no cluster ({error}); give --coordinator HOST:PORT") from None


def stay_alone() -> None:
    """Take this task's GPUs and join nobody, for tasks of one `srun` step that each have their own work."""
    if gpus := slurm.own_gpus(os.environ):
        jax.config.update("jax_cuda_visible_devices", ",".join(map(str, gpus)))


def is_lead() -> bool:
    """Return whether this is the lead host, which alone writes to the run folder."""
    return jax.process_index() == 0


def meet() -> None:
    """Wait for all hosts, for as long as they live. A collective would time out, and so would exiting."""
    ocp.multihost.get_barrier_sync_fn()(key=f"hmgen-{next(_meetings)}", timeout_ms=_LONGEST_WAIT_MS)


def from_lead(decide: Callable[[], int]) -> int:
    """Run `decide` on the lead, and give every host its result. If it fails there, it fails everywhere."""
    result = _FAILED
    try:
        if is_lead():
            result = decide()
    finally:
        if jax.process_count() > 1:
            meet()
            result = int(multihost_utils.broadcast_one_to_all(np.int32(result)))
    if result == _FAILED:
        raise TrainingError("host 0 could not go on; its output says why")
    return result


def on_lead(work: Callable[[], object]) -> None:
    """Do work that has no result on the lead, as `from_lead` does."""
    from_lead(lambda: (work(), 0)[1])


def _gathered(result: Any) -> list[Any]:
    if jax.process_count() == 1:
        return [result]
    meet()
    text = json.dumps(result).encode()
    longest = multihost_utils.process_allgather(np.int32(len(text))).max()
    rows = multihost_utils.process_allgather(np.frombuffer(text.ljust(longest), np.uint8))
    return [json.loads(row.tobytes()) for row in rows]


def from_each(work: Callable[[], Any]) -> list[Any]:
    """Run `work` on every host, and give each all the results, as JSON. If one fails, all do."""
    result = None
    try:
        result = [work()]
    finally:
        results = _gathered(result)
    if None in results:
        raise TrainingError(f"host {results.index(None)} could not go on; its output says why")
    return [result for [result] in results]
