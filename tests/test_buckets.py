"""Data and runs in a bucket: S3 on a real object store, and GCS on a stand-in."""

import json
import signal
from types import SimpleNamespace

import pytest
from commands import command, finish, wait_until
from forked import Forked
from object_store import BUCKET, object_store
from pyarrow import fs
from support import outcome, train, train_arguments

import hmgen.cli
from hmgen.paths import located
from hmgen.runs.folder import RunFolder
from hmgen.storage import buckets, durable, lease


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
def gs(tmp_path, monkeypatch, data):
    """The stand-in is a local folder, behind the same interface. `failures` uploads of weights fail."""
    local, state = fs.SubTreeFileSystem(str(tmp_path), fs.LocalFileSystem()), SimpleNamespace(failures=0)

    class Flaky:
        def __getattr__(self, name):
            return getattr(local, name)

        def open_output_stream(self, key, **options):
            if "/params/" in key and state.failures:
                state.failures -= 1
                raise OSError("503 Slow Down")
            local.create_dir(key.rpartition("/")[0])
            return local.open_output_stream(key, **options)

    def from_uri(uri):
        assert uri.startswith("gs://films")
        return Flaky(), ""

    monkeypatch.setattr(fs, "FileSystem", SimpleNamespace(from_uri=from_uri))
    durable.copy_folder(data, located("gs://films/data"))
    yield state
    buckets._file_system.cache_clear()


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


def test_a_file_of_several_blocks_comes_back_whole(s3, monkeypatch):
    monkeypatch.setattr(buckets, "BLOCK_BYTES", 1000)
    (s3 / "long").write_bytes(content := bytes(range(250)) * 12)
    with (s3 / "long").open() as stream:
        assert b"".join(stream) == content


def test_a_failed_upload_is_retried_then_reported_and_loses_no_checkpoint(gs, unbroken_run):
    data, run = "gs://films/data", "gs://films/run"
    gs.failures = 2
    assert train(data, run, steps=100).count("503 Slow Down; trying again") == 2
    gs.failures = 3
    message = train(data, run, status=1).splitlines()[-1]
    assert "3 attempts failed (503 Slow Down)" in message and "step 100 is intact" in message
    train(data, run)
    with durable.on_disk(located(run)) as copy:
        assert outcome(copy) == outcome(unbroken_run)
