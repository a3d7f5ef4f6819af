"""Replication, stopping and resuming, with real processes."""

import shutil
import signal
import struct

import pytest
from commands import command_anew, finish, start, start_on_a_full_disk, wait_until
from support import (
    STEPS,
    film_records,
    logged_steps,
    outcome,
    read_lines,
    train,
    train_arguments,
    write_lines,
)
from tensorboardX.proto.event_pb2 import Event

import hmgen
from hmgen.runs.folder import RunFolder
from hmgen.runs.stored_arrays import sha256


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture(scope="module")
def half_run(data, tmp_path_factory):
    """Ends between two evaluations."""
    run = tmp_path_factory.mktemp("half") / "run"
    train(data, run, steps=50)
    return run


def tensorboard_steps(run, tag):
    [path] = (run / "tensorboard").iterdir()
    content, steps = path.read_bytes(), []
    while content:
        (length,) = struct.unpack("<Q", content[:8])
        event, content = Event.FromString(content[12 : 12 + length]), content[16 + length :]
        steps += [event.step for value in event.summary.value if value.tag == tag]
    return steps


@pytest.mark.slow
def test_the_other_feeder_and_another_hash_seed_give_the_same_bits(data, run, unbroken_run):
    command_anew(*train_arguments(data, run, feeder="tf.data"), env={"PYTHONHASHSEED": "123"})
    assert outcome(run) == outcome(unbroken_run)


def test_another_seed_gives_another_run_in_deterministic_mode(data, run, half_run):
    train(data, run, steps=50, seed=1, deterministic=True)
    assert outcome(run)[0]["params_sha256"] != outcome(half_run)[0]["params_sha256"]


@pytest.mark.slow
def test_a_run_stopped_in_every_way_equals_an_unbroken_one(data, run, unbroken_run):
    def is_saving():
        return any((run / "checkpoints").glob("*.partial"))

    for moment, number, status in [
        (lambda: logged_steps(run) >= 3, signal.SIGTERM, 143),
        (lambda: logged_steps(run) >= 22, signal.SIGINT, 130),
        (lambda: logged_steps(run) >= 47, signal.SIGKILL, -9),
        (lambda: logged_steps(run) >= 70 and is_saving(), signal.SIGKILL, -9),
    ]:
        process = start(*train_arguments(data, run))
        wait_until(moment, process)
        process.send_signal(number)
        finish(process, status, timeout=60)
        if number != signal.SIGKILL:
            assert RunFolder(run).steps()[0] == logged_steps(run) < STEPS
    train(data, run)
    assert outcome(run) == outcome(unbroken_run)
    assert tensorboard_steps(run, "loss") == list(range(1, STEPS + 1))
    assert tensorboard_steps(run, "dev_loss") == list(range(20, STEPS + 1, 20))
    assert len(list((run / "checkpoints").iterdir())) <= 3


def test_ctrl_c_before_the_first_step_ends_the_job_at_once(data, run):
    process = start(*train_arguments(data, run))
    wait_until((run / "lock").exists, process)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in finish(process, -signal.SIGINT, timeout=60)[1]


def test_raising_steps_continues_the_very_same_run(data, run, half_run, unbroken_run):
    shutil.copytree(half_run, run)
    assert RunFolder(run).summary()["best_step"] == 50
    assert "resuming from step 50" in train(data, run)
    assert outcome(run) == outcome(unbroken_run)
    assert "compiling" not in train(data, run)
    assert outcome(run) == outcome(unbroken_run)


def test_early_stopping_and_the_best_checkpoint_carry_on(data, tmp_path):
    shutil.copy(data / "train.jsonl", tmp_path)
    dev = [record | {"references": ["It was out by directed."]} for record in film_records(13, 1)]
    write_lines(tmp_path / "dev.jsonl", dev)  # The more the model learns, the less likely this is.
    assert "stopped early at step 80" in train(tmp_path, tmp_path / "whole", patience=3)
    train(tmp_path, tmp_path / "parts", patience=3, steps=50)
    train(tmp_path, tmp_path / "parts", patience=3)
    summary, _ = outcome(tmp_path / "parts")
    assert outcome(tmp_path / "whole") == outcome(tmp_path / "parts")
    assert summary["best_step"] == 20 and summary["best_params_sha256"] != summary["params_sha256"]
    assert sha256(hmgen.load(tmp_path / "parts").params) == summary["best_params_sha256"]


def test_other_data_or_another_model_is_refused_with_the_difference(data, run, half_run, tmp_path):
    shutil.copytree(half_run, run)
    shutil.copytree(data, tmp_path / "other")
    write_lines(tmp_path / "other" / "train.jsonl", film_records(101, 9))
    err = train(tmp_path / "other", run, model="checklist", status=2)
    assert "model was genqa, and is now checklist" in err and "train.jsonl was" in err
    assert outcome(run) == outcome(half_run) and RunFolder(run).manifest() == RunFolder(half_run).manifest()


def test_the_processor_is_recorded_and_a_change_of_it_is_told(data, run, half_run, monkeypatch):
    shutil.copytree(half_run, run)
    first = RunFolder(run).manifest()["devices"]["processor"]
    monkeypatch.setattr("hmgen.train.manifest.processor", lambda: "another")
    assert first and f"processor was {first}, and is now another" in train(data, run, steps=51)
    assert RunFolder(run).manifest()["earlier"][0]["devices"]["processor"] == first


def damage(checkpoint):
    largest = max((checkpoint / "params").rglob("*"), key=lambda path: path.is_file() and path.stat().st_size)
    largest.write_bytes(bytes(byte ^ (200 < n < 4000) for n, byte in enumerate(largest.read_bytes())))


def test_a_damaged_checkpoint_falls_back_to_the_one_before(data, run, half_run, unbroken_run):
    shutil.copytree(half_run, run)
    damage(RunFolder(run).checkpoint_path(50))
    assert hmgen.load(run).answer("who?", []).text
    err = train(data, run)
    assert "00000050 is damaged" in err and "resuming from step 45" in err
    assert outcome(run) == outcome(unbroken_run)


def test_a_run_with_no_sound_checkpoint_is_not_started_over(data, run, half_run):
    shutil.copytree(half_run, run)
    for step in RunFolder(run).steps():
        (RunFolder(run).checkpoint_path(step) / "progress.json").write_text("")
    assert "all its checkpoints are damaged" in train(data, run, status=2)
    assert RunFolder(run).steps() == RunFolder(half_run).steps()


@pytest.mark.slow
def test_a_failed_write_stops_clearly_and_loses_no_checkpoint(data, run, half_run, unbroken_run):
    shutil.copytree(half_run, run)
    process = start_on_a_full_disk(*train_arguments(data, run), room=20_000)
    message = finish(process, 1)[1].splitlines()[-1]
    assert message.startswith(f"error: cannot write to {run}: ") and "File too large" in message
    assert message.endswith("The checkpoint of step 50 is intact.")
    train(data, run)
    assert outcome(run) == outcome(unbroken_run)


def test_a_non_finite_loss_stops_clearly_and_is_never_saved(data, run):
    err = train(data, run, status=1, learning_rate=1e30, save_every=1, model="genqa")
    assert "not finite" in err and "The checkpoint of step 1 is intact" in err
    assert RunFolder(run).summary()["step"] == read_lines(run / "metrics.jsonl")[-1]["step"] == 1


def test_a_second_job_on_one_folder_is_refused(data, run):
    first = start(*train_arguments(data, run, steps=10**6, patience=0))
    try:
        wait_until((run / "run.json").exists, first)
        assert "another job" in train(data, run, status=2)
        assert first.poll() is None
    finally:
        first.kill()
        first.communicate()
