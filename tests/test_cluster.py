"""Several devices and several hosts, with real processes on loopback."""

import errno
import os
import signal
import socket
import sys
import time
from functools import partial
from pathlib import Path

import jax
import numpy as np
import pytest
from commands import finish, wait_until
from forked import Forked
from support import (
    RECORDS,
    SETTINGS,
    assert_trees_close,
    batch_of,
    logged_steps,
    read_lines,
    tiny_model,
    train,
    train_arguments,
)

import hmgen
import hmgen.cli
from hmgen.models.examples import Shape
from hmgen.records import Record, read_records
from hmgen.runs.folder import RunFolder
from hmgen.train import cluster, job
from hmgen.train.config import Config
from hmgen.train.devices import Devices
from hmgen.train.step import initial_state

FEW = 20  # Rounding differences grow with every step.


@pytest.fixture(scope="module")
def one_device(data, tmp_path_factory):
    run = tmp_path_factory.mktemp("one") / "run"
    train(data, run, steps=FEW)
    return run


def assert_agree_to_rounding(run, other):
    logs = [read_lines(folder / "metrics.jsonl") for folder in (run, other)]
    assert_trees_close(*logs, atol=2e-3)
    assert logs[0][0]["loss"] == pytest.approx(logs[1][0]["loss"], rel=1e-6)
    assert_trees_close(*(RunFolder(folder).best_params() for folder in (run, other)), atol=5e-3)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@pytest.fixture
def start_hosts():
    started = []

    def start_two(data, run, slurm=False, main=hmgen.cli.main, **settings):
        port = free_port()
        for host in range(2):
            flags = ["--coordinator", f"127.0.0.1:{port}", "--num-hosts", 2, "--host-id", host]
            env = {"SLURM_JOB_ID": "1", "SLURM_STEP_NODELIST": "127.0.0.1", "SLURM_NTASKS": "2"}
            env |= {"SLURM_STEP_NUM_TASKS": "2"}
            env |= {"SLURM_PROCID": str(host), "SLURM_LOCALID": str(host), "JAX_COORDINATOR_PORT": str(port)}
            arguments = train_arguments(data, run, **settings) + ([] if slurm else flags)
            started.append(Forked(main, *arguments, devices=2, env=env if slurm else {}))
        return started[-2:]

    yield start_two
    for process in started:
        process.kill()
        process.communicate()


def compare_devices_with_one_gradient():
    model, params = tiny_model("genqa")
    no_dropout = dict.fromkeys(("dropout", "word_dropout", "spelling_dropout"), 0)
    config = Config(model=model.config.model_copy(update=no_dropout), batch_size=2, clip_norm=1e9)
    model, params = model.clone(config=config.model), jax.tree.map(np.float32, params)
    records = [Record(memory=RECORDS[0].memory, references=[text]) for text in ("", "Tin and " * 9 + "Tin")]
    batch = batch_of(config.model, records, Shape(1, 5, 20), rows=jax.device_count())
    devices, state = Devices(model, config), initial_state(params)
    devices.compile(state, [batch])
    state, metrics = devices.train(state, batch, 0, False)
    expected = jax.jit(jax.grad(lambda p: model.apply({"params": p}, batch, method="loss") / 21))(params)
    assert jax.device_count() > 1 and metrics.tokens == 21
    assert_trees_close(jax.tree.map(lambda mu: mu * 10, state.optimizer["mu"]), expected, 1e-5)


@pytest.mark.slow
def test_answers_of_1_and_20_tokens_on_several_devices_give_the_gradient_of_one():
    finish(Forked(compare_devices_with_one_gradient, devices=4))


@pytest.mark.slow
def test_a_checkpoint_moves_from_8_devices_to_2_and_agrees_with_1(data, tmp_path, one_device):
    train(data, tmp_path, devices=8, steps=FEW // 2)
    assert "count was 8, and is now 2" in train(data, tmp_path, devices=2, steps=FEW)
    assert_agree_to_rounding(tmp_path, one_device)
    assert RunFolder(tmp_path).manifest()["earlier"][0]["devices"]["count"] == 8


@pytest.mark.slow
def test_accumulation_gives_the_large_batch_even_if_it_does_not_divide(data, tmp_path, one_device):
    assert SETTINGS["batch_size"] % 3
    train(data, tmp_path, steps=FEW, accumulate=3)
    assert_agree_to_rounding(tmp_path, one_device)


@pytest.mark.slow
def test_two_hosts_under_slurm_agree_with_one_device_and_count_dev_once(
    data, tmp_path, start_hosts, one_device
):
    lead, other = (finish(host)[1] for host in start_hosts(data, tmp_path, slurm=True, steps=FEW))
    assert "4 × cpu" in lead and "dev loss" in lead and "dev loss" not in other
    assert_agree_to_rounding(tmp_path, one_device)

    model, loss, tokens = hmgen.load(tmp_path), 0.0, 0
    for record in read_records(data / "dev.jsonl"):  # 13 records, batches of 8, 4 devices
        trace = model.trace(record.question, record.memory, record.references[0])
        is_copy = np.isin(trace.tokens, [slot.value for slot in record.memory])
        loss -= (trace.log_probs + np.log(np.where(is_copy, 1 - trace.values["g"], trace.values["g"]))).sum()
        tokens += len(trace.tokens)
    assert RunFolder(tmp_path).summary()["best_dev_loss"] == pytest.approx(loss / tokens, rel=1e-4)


def main_with_a_short_heartbeat():
    cluster.HEARTBEAT_SECONDS = 10
    hmgen.cli.main()


@pytest.mark.slow
def test_sigterm_on_one_host_stops_all_and_a_dead_host_ends_the_other(data, tmp_path, start_hosts):
    endless = {"steps": 10**6, "patience": 0, "main": main_with_a_short_heartbeat}
    hosts = start_hosts(data, tmp_path, **endless)
    wait_until(lambda: logged_steps(tmp_path) >= 3, *hosts)
    hosts[1].send_signal(signal.SIGTERM)
    for host in hosts:
        finish(host, 143, timeout=60)
    assert RunFolder(tmp_path).steps()[0] == logged_steps(tmp_path)

    for victim in (1, 0):
        goal, hosts = logged_steps(tmp_path) + 20, start_hosts(data, tmp_path, **endless)
        wait_until(lambda: logged_steps(tmp_path) >= goal, *hosts)  # noqa: B023
        hosts[victim].kill()
        hosts[1 - victim].communicate(timeout=90)
        assert hosts[1 - victim].returncode != 0
        assert logged_steps(tmp_path) - RunFolder(tmp_path).steps()[0] <= SETTINGS["save_every"]

    last = RunFolder(tmp_path).steps()[0] + 5
    train(data, tmp_path, steps=last, patience=0)
    logged = [row["step"] for row in read_lines(tmp_path / "metrics.jsonl") if "loss" in row]
    assert logged == list(range(1, last + 1))


def cache_lookups_as_nfs_does():
    """A missing name stays missing to this host, until it opens the folder or a minute has passed."""
    missing, stat, listdir = {}, os.stat, os.listdir

    def cached_stat(path, **options):
        if isinstance(path, int):
            return stat(path, **options)
        path = Path(path)
        if any(time.monotonic() < missing.get(one, 0) for one in (path, *path.parents)):
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", str(path))
        try:
            return stat(path, **options)
        except FileNotFoundError:
            first = next(one for one in (*reversed(path.parents), path) if not os.access(one, os.F_OK))
            missing[first] = time.monotonic() + 60
            raise

    def revalidating_listdir(folder="."):
        cached_stat(folder)
        for path in [path for path in missing if path.parent == Path(folder)]:
            del missing[path]
        return listdir(folder)

    os.stat, os.listdir = cached_stat, revalidating_listdir


def main_on_nfs_with_slow_closing_work():
    """JAX's five minutes for all hosts to end are cut to one second."""
    if sys.argv[-1] == "1":
        cache_lookups_as_nfs_does()
    jax.distributed.initialize = partial(jax.distributed.initialize, shutdown_timeout_seconds=1)
    conclude = job.conclude
    job.conclude = lambda *arguments: (time.sleep(4), conclude(*arguments))
    hmgen.cli.main()


@pytest.mark.slow
def test_a_host_on_nfs_finds_the_new_run_and_waits_out_the_closing_work(data, tmp_path, start_hosts):
    run = tmp_path / "new" / "run"
    for host in start_hosts(data, run, main=main_on_nfs_with_slow_closing_work, model="faithful", steps=2):
        finish(host)
    assert hmgen.load(run).calibration


@pytest.mark.slow
def test_when_the_lead_refuses_the_other_host_exits_too(data, one_device, start_hosts):
    lead, other = start_hosts(data, one_device, seed=5)
    assert "seed was 0, and is now 5" in finish(lead, 2)[1]
    other.communicate(timeout=90)
    assert other.returncode != 0
