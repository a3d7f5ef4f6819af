"""What `srun` tells a task about itself."""

import logging
import re
from collections.abc import Mapping

log = logging.getLogger(__name__)


def has_other_tasks(env: Mapping[str, str]) -> bool:
    """Return whether this process is one of several in its step.

    SLURM_NTASKS would not tell: in a batch script and in salloc's shell, it counts the job's tasks.
    """
    return int(env.get("SLURM_STEP_NUM_TASKS", 1)) > 1


def own_gpus(env: Mapping[str, str]) -> list[int] | None:
    """Return this task's share of the GPUs that it sees.

    Unasked, JAX takes only the one numbered SLURM_LOCALID.
    """
    needed = ("CUDA_VISIBLE_DEVICES", "SLURM_STEP_TASKS_PER_NODE", "SLURM_LOCALID")
    if not all(map(env.get, needed)) or env.get("JAX_LOCAL_DEVICE_IDS"):
        return None
    visible = len(env["CUDA_VISIBLE_DEVICES"].split(","))
    # As in "4(x2),3". The fullest node sets the share, since all hosts need as many devices.
    tasks = max(map(int, re.findall(r"(?:^|,)(\d+)", env["SLURM_STEP_TASKS_PER_NODE"])))
    if asked := sum(map(int, re.findall(r"(?:^|[:,])(\d+)(?=,|$)", env.get("SLURM_GPUS_PER_TASK", "")))):
        is_bound = visible <= asked  # Under --gpu-bind=none, it sees the other tasks' GPUs too.
    else:
        is_bound = visible < max(tasks, int(env.get("SLURM_GPUS_ON_NODE", 0)))
    if is_bound:
        return list(range(visible))
    share = max(asked, visible // tasks)
    if (idle := visible - share * tasks) > 0:
        log.warning("%d tasks cannot share a node's %d GPUs evenly, so %d stay idle", tasks, visible, idle)
    first = int(env["SLURM_LOCALID"]) * share
    return list(range(first, first + share))
