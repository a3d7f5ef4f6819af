"""Joining the other hosts of a job."""

import os
from collections.abc import Callable

import jax
import numpy as np
from jax.experimental import multihost_utils

from hmgen.errors import InputError, TrainingError

HEARTBEAT_SECONDS = 30  # A host that is silent for this long ends the job.
_FAILED = -1


def join(coordinator: str | None, hosts: int | None, host: int | None) -> None:
    """With no arguments, join the other tasks of an `srun` step, if there are any."""
    if coordinator in (None, "auto"):
        if hosts is not None or host is not None:
            raise InputError("--num-hosts and --host-id need --coordinator HOST:PORT")
        # A batch script that starts one process, without srun, has SLURM_NTASKS too, but no step.
        in_step = "SLURM_STEP_NODELIST" in os.environ and os.environ.get("SLURM_NTASKS", "1") != "1"
        if coordinator is None and not in_step:
            return
        coordinator = None
    elif (
        hosts is None or host is None or not 0 <= host < hosts or not coordinator.rpartition(":")[2].isdigit()
    ):
        raise InputError("--coordinator HOST:PORT needs --num-hosts N, and --host-id from 0 to N - 1")
    jax.config.update("jax_enable_preemption_service", False)  # It would take SIGTERM for itself.
    try:
        jax.distributed.initialize(coordinator, hosts, host, heartbeat_timeout_seconds=HEARTBEAT_SECONDS)
    except ValueError as error:
        raise InputError(f"found no cluster ({error}); give --coordinator HOST:PORT") from None


def is_lead() -> bool:
    """The lead host alone writes to the run folder."""
    return jax.process_index() == 0


def from_lead(decide: Callable[[], int]) -> int:
    """Runs `decide` on the lead, and gives every host its result. If it fails there, it fails everywhere."""
    result = _FAILED
    try:
        if is_lead():
            result = decide()
    finally:
        if jax.process_count() > 1:
            result = int(multihost_utils.broadcast_one_to_all(np.int32(result)))
    if result == _FAILED:
        raise TrainingError("host 0 could not go on; its output says why")
    return result
