"""What `srun` tells a task about itself."""

import logging
import re
from collections.abc import Mapping

log = logging.getLogger(__name__)


def has_other_tasks(env: Mapping[str, str]) -> bool:
    """A batch script that starts one process, without srun, has SLURM_NTASKS too, but no step."""
    return "SLURM_STEP_NODELIST" in env and env.get("SLURM_NTASKS", "1") != "1"


def own_gpus(env: Mapping[str, str]) -> list[int] | None:
    """This task's share of the GPUs that it sees. Unasked, JAX takes only the one numbered SLURM_LOCALID."""
    needed = ("CUDA_VISIBLE_DEVICES", "SLURM_STEP_TASKS_PER_NODE", "SLURM_LOCALID")
    if not all(map(env.get, needed)) or env.get("JAX_LOCAL_DEVICE_IDS"):
        return None
    visible = len(env["CUDA_VISIBLE_DEVICES"].split(","))
    # As in "4(x2),3". The fullest node sets the share, since all hosts need as many devices.
    tasks = max(map(int, re.findall(r"(?:^|,)(\d+)", env["SLURM_STEP_TASKS_PER_NODE"])))
    is_bound = "SLURM_GPUS_PER_TASK" in env or visible < max(tasks, int(env.get("SLURM_GPUS_ON_NODE", 0)))
    if is_bound:
        return list(range(visible))
    share, idle = divmod(visible, tasks)
    if idle:
        log.warning("%d tasks cannot share a node's %d GPUs evenly, so %d stay idle", tasks, visible, idle)
    first = int(env["SLURM_LOCALID"]) * share
    return list(range(first, first + share))
