"""The work that follows the last step, and the mark that it has ended."""

import json
import os
import shutil
import signal

import pytest
from commands import command, finish
from forked import Forked
from support import train, train_arguments

import hmgen
import hmgen.cli
from hmgen.runs.folder import RunFolder
from hmgen.train import job

pytestmark = pytest.mark.slow
FAITHFUL = {"model": "faithful", "steps": 20, "eval_every": 10, "save_every": 10}


def killed_in_calibration():
    job.conclude = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    hmgen.cli.main()


def info(run):
    return json.loads(command("info", run, "--json")[0])


@pytest.fixture(scope="module")
def killed(data, tmp_path_factory):
    run = tmp_path_factory.mktemp("killed") / "run"
    finish(Forked(killed_in_calibration, *train_arguments(data, run, **FAITHFUL)), -signal.SIGKILL)
    return run


def test_a_run_killed_in_its_closing_work_is_refused_until_the_same_command_ends_it(killed, data, tmp_path):
    run = shutil.copytree(killed, tmp_path / "run")
    assert "closing work" in command("answer", run, data / "test.jsonl", status=2)[1]
    assert "status: unfinished" in command("info", run)[0] and info(run)["finished"] is False
    assert hmgen.load(run, step=20).calibration == {}
    assert "compiling" not in train(data, run, **FAITHFUL)
    assert hmgen.load(run).calibration and info(run)["status"] == "finished"


def test_a_run_that_stopped_early_is_at_its_end_too(killed, tmp_path):
    run = RunFolder(shutil.copytree(killed, tmp_path / "run"))
    manifest, progress = run.manifest(), run.latest().progress
    run.manifest_path.write_text(
        json.dumps(manifest | {"last_step": 99, "config": manifest["config"] | {"patience": 1}})
    )
    progress.dev_losses = {10: 1.0, 20: 2.0}
    (run.checkpoint_path(20) / "progress.json").write_text(progress.to_json())
    with pytest.raises(hmgen.InputError, match="closing work"):
        hmgen.load(run.path)


def test_a_run_that_is_still_training_answers_and_says_so(killed, tmp_path, caplog):
    run = RunFolder(shutil.copytree(killed, tmp_path / "run"))
    shutil.rmtree(run.checkpoint_path(20))
    assert hmgen.load(run.path).params and "step 10 of 20" in caplog.text
    assert "step 10 of 20" in info(run.path)["status"]
