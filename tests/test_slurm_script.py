"""The batch script, with stand-ins for SLURM's commands."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from commands import wait_until

SCRIPT = Path(__file__).parents[1] / "scripts" / "train.slurm"
STAND_INS = {
    "srun": 'trap "echo saved >> calls; exit 143" TERM; echo $$ > pid; echo "srun $*" >> calls\n'
    'until [ -s status ]; do sleep 0.02; done; exit "$(cat status)"',
    "scancel": 'kill -TERM "$(cat pid)"',
    "squeue": "cat state",
    "scontrol": 'echo "scontrol $*" >> calls',
}


@pytest.fixture
def job(tmp_path):
    for name, body in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/bash\n{body}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "state").write_text("RUNNING\n")
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "SLURM_JOB_ID": "7"}
    process = subprocess.Popen(["bash", SCRIPT, "films", "--out", "run"], cwd=tmp_path, env=env)
    wait_until((tmp_path / "calls").exists, process)
    return process


def test_the_time_limit_saves_and_then_requeues(job, tmp_path):
    job.send_signal(signal.SIGUSR1)
    job.wait(30)
    calls = (tmp_path / "calls").read_text().splitlines()
    assert calls == ["srun hmgen train films --out run", "saved", "scontrol requeue 7"]


@pytest.mark.parametrize("reaches_script", [False, True])
@pytest.mark.parametrize(("state", "then"), [("RUNNING", ["scontrol requeue 7"]), ("COMPLETING", [])])
def test_a_preempted_job_is_requeued_and_a_cancelled_one_is_not(job, tmp_path, reaches_script, state, then):
    (tmp_path / "state").write_text(f"{state}\n")
    if reaches_script:
        job.terminate()
    os.kill(int((tmp_path / "pid").read_text()), signal.SIGTERM)
    assert job.wait(30) == 143
    assert (tmp_path / "calls").read_text().splitlines()[1:] == ["saved", *then]


@pytest.mark.parametrize("status", [0, 2])
def test_a_job_that_ends_by_itself_keeps_its_status_and_is_not_requeued(job, tmp_path, status):
    (tmp_path / "status").write_text(str(status))
    assert job.wait(30) == status
    assert "requeue" not in (tmp_path / "calls").read_text()
