"""Data and runs in a bucket: S3 on a real object store, and GCS on a stand-in server."""

import errno
import json
import signal
from types import SimpleNamespace

import pytest
from commands import command, finish, wait_until
from forked import Forked
from gcs_server import client, gcs_server
from object_store import BUCKET, object_store
from pyarrow import fs
from support import outcome, train, train_arguments

import hmgen.cli
from hmgen.runs.folder import RunFolder
from hmgen.storage import buckets, durable, lease
from hmgen.storage.paths import located


def impatient_main():
    lease.BEAT_SECONDS, lease.EXPIRY_SECONDS = 0.2, 60
    hmgen.cli.main()


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    with object_store(tmp_path_factory.mktemp("s3")) as url:
        yield url


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(buckets, "PAUSES", (0, 0))
    monkeypatch.setattr(lease, "BEAT_SECONDS", 0.2)
    buckets._file_system.cache_clear()


@pytest.fixture
def s3(endpoint, monkeypatch, request, data):
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    root = located(f"s3://{BUCKET}/{request.node.name}")
    durable.copy_folder(data, root / "data")
    return root


@pytest.fixture
def gs(monkeypatch, data):
    with gcs_server() as server:
        system = client(server.endpoint)
        monkeypatch.setattr(fs, "FileSystem", SimpleNamespace(from_uri=lambda uri: (system, "")))
        durable.copy_folder(data, located("gs://films/data"))
        yield server
    buckets._file_system.cache_clear()


def refuse(server, action, part, times):
    """The status is one that the client does not retry by itself."""
    statuses = [400] * times
    server.before = lambda asked, name: asked == action and part in name and statuses and statuses.pop()


def test_a_run_in_s3_survives_a_kill_and_damage_and_refuses_a_second_job(
    s3, endpoint, data, unbroken_run, tmp_path, monkeypatch
):
    run = RunFolder(s3 / "run")
    env = {"AWS_ENDPOINT_URL": endpoint, "XDG_CACHE_HOME": str(tmp_path / "first host")}
    job = Forked(impatient_main, *train_arguments(s3 / "data", run.path, steps=10**6, patience=0), env=env)
    try:
        wait_until(run.manifest_path.exists, job)
        assert "another job" in train(s3 / "data", run.path, status=2)
        wait_until(lambda: len(run.steps()) > 1, job)
    finally:
        job.kill()
    finish(job, -signal.SIGKILL)
    latest, earlier, *_ = run.steps()
    assert latest < 120
    weights = run.checkpoint_path(latest) / "params"
    max((weights / str(name) for name in weights.files()), key=durable.size_of).write_bytes(b"torn")
    monkeypatch.setattr(lease, "EXPIRY_SECONDS", 1)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "second host"))
    monkeypatch.setattr("hmgen.data_pipelines.store._encode", None)  # The bucket has it.
    err = train(s3 / "data", run.path)
    assert f"{latest:08d} is damaged" in err and f"resuming from step {earlier}" in err
    with durable.on_disk(run.path) as copy:
        assert outcome(copy) == outcome(unbroken_run)
        assert len([*(copy / "tensorboard").iterdir()]) == 1 and not [*copy.glob("lock*")]
    for verb in ("answer", "eval"):
        remote = command(verb, run.path, s3 / "data" / "test.jsonl")[0]
        assert remote == command(verb, unbroken_run, data / "test.jsonl")[0]
    assert json.loads(command("info", run.path, "--json")[0])["step"] == 120


def test_what_is_not_in_s3_is_named(s3):
    assert "is not a run folder" in command("info", s3 / "nothing", status=2)[1]
    assert "is not a data set" in train(s3 / "nothing", s3 / "run", status=2)
    assert "exists and is not a run folder" in train(s3 / "data", s3 / "data", status=2)


@pytest.mark.parametrize("size", [0, 3000, 3001])
@pytest.mark.parametrize("cloud", ["s3", "gs"])
def test_a_file_of_any_number_of_blocks_comes_back_whole(cloud, size, request, monkeypatch, tmp_path):
    request.getfixturevalue(cloud)
    monkeypatch.setattr(buckets, "BLOCK_BYTES", 1000)
    path, content = located(f"{cloud}://{BUCKET}/long.gz"), (bytes(range(250)) * 13)[:size]
    path.write_bytes(content)
    durable.copy_file(path, tmp_path / "copy")
    with path.open() as stream:
        assert b"".join(stream) == path.read_bytes() == (tmp_path / "copy").read_bytes() == content


def test_a_heartbeat_during_a_read_is_not_taken_for_a_released_lease(gs):
    name = "run/lock@elsewhere@1"
    gs.put(name, b"holding 0\n")
    gs.before = lambda action, _: action == "download" and gs.put(name, gs.objects[name][1] + b"0")
    with pytest.raises(lease.InUseError), lease.Lease(located("gs://films/run")):
        pass


@pytest.mark.slow
def test_a_failed_transfer_is_retried_then_reported_and_loses_no_checkpoint(gs, unbroken_run, monkeypatch):
    data, run = "gs://films/data", "gs://films/run"
    refuse(gs, "upload", "/params/", 2)
    assert train(data, run, steps=100).count("trying again") == 2
    refuse(gs, "upload", "/params/", 3)
    message = train(data, run, status=1).splitlines()[-1]
    assert "3 attempts failed" in message and "Bad Request" in message and "step 100 is intact" in message
    refuse(gs, "download", "/params/", 3)
    err = train(data, run, status=1)
    assert "step 100 is intact" in err and "damaged" not in err

    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(durable.shutil, "copyfileobj", fill_the_disk)
        err = train(data, run, status=1)
        assert "No space left" in err and "damaged" not in err and "trying again" not in err
    train(data, run)
    with durable.on_disk(located(run)) as copy:
        assert outcome(copy) == outcome(unbroken_run)
