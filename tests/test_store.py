"""The encoded store."""

import os
import signal
import sys
from pathlib import Path

import pytest
from commands import finish, start_on_a_full_disk
from fingerprints import SETTINGS, data_name
from forked import Forked
from support import (
    assert_trees_close,
    config_of,
    film_records,
    outcome,
    read_training_set,
    train,
    train_arguments,
    write_lines,
)

from hmgen import InputError
from hmgen.data_pipelines import parallel_corpus, store
from hmgen.data_pipelines.batching import Batches
from hmgen.data_pipelines.feeders import feed
from hmgen.errors import TrainingError
from hmgen.train.config import preset_of, resolve

STORED = Path(__file__).parent / "fixtures" / "format-3"
CONFIG = config_of(max_tokens=12)


def encoded(path, root, config=CONFIG):
    return store.encoded(config, store.checksums([Path(path)]), root and Path(root))


def assert_as_in_one_pass(found, path, config=CONFIG):
    examples, vocabulary, skips = read_training_set(path, config)
    assert found.vocabulary.to_json() == vocabulary.to_json() and found.skips == {path: skips}
    assert_trees_close((found.train.parts, found.train.starts), (examples.parts, examples.starts), 0)


@pytest.mark.parametrize("name", ["entities", "faithful", "reader", "reader-copy"])
@pytest.mark.slow
def test_pieces_give_what_one_pass_does_and_both_feeders_read_them(name, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel_corpus, "PIECE_BYTES", 700)
    monkeypatch.setattr(parallel_corpus, "usable_cores", lambda: 2 if name == "faithful" else 1)
    data = STORED / data_name(name)
    config = resolve(preset_of(data), None, SETTINGS[name]).model
    found = encoded(data / "train.jsonl", tmp_path, config)
    assert_as_in_one_pass(found, data / "train.jsonl", config)
    batches = Batches(found.train, config, 8, 2, seed=0)
    assert_trees_close(*(list(feed(one, batches, range(6), range(3, 10))) for one in ("tf.data", "numpy")), 0)


def test_a_later_piece_names_its_own_lines_and_a_second_start_repeats_the_warnings(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(parallel_corpus, "PIECE_BYTES", 500)
    path = write_lines(tmp_path / "train.jsonl", [*film_records(20, 0), {"memory": [], "referenses": ["a"]}])
    for _ in range(2):
        caplog.clear()
        assert [skip.line for skip in encoded(path, tmp_path).skips[path]] == [21]
        assert caplog.text.count("train.jsonl:21") == 1
    path.write_text(path.read_text() + "{\n")
    with pytest.raises(InputError, match=r"train.jsonl:22"):
        encoded(path, tmp_path)


def test_only_other_data_or_a_setting_that_matters_encodes_again(data, tmp_path, monkeypatch):
    def stores():
        return len([*tmp_path.iterdir()])

    encoded(data / "train.jsonl", tmp_path)
    encoded(data / "train.jsonl", tmp_path, config_of("genqa", max_tokens=12, width=7, beam=3))
    assert stores() == 1
    encoded(data / "dev.jsonl", tmp_path)
    encoded(data / "train.jsonl", tmp_path, config_of(max_tokens=12, min_count=2))
    monkeypatch.setattr("hmgen.models.published.family.PublishedFamily.encoder_version", 99)
    encoded(data / "train.jsonl", tmp_path)
    assert stores() == 4


def killed_while_encoding():
    write = store._write_array
    store._write_array = lambda array, path: (
        os.kill(os.getpid(), signal.SIGKILL) if "targets" in path.name else write(array, path)
    )
    encoded(*sys.argv[1:])


def test_a_killed_encoding_or_a_purged_file_is_not_taken_for_whole(data, tmp_path):
    path = data / "train.jsonl"
    finish(Forked(killed_while_encoding, path, tmp_path), -signal.SIGKILL)
    [folder] = tmp_path.iterdir()
    assert [*folder.glob("*.bin")] and not (folder / store.INDEX).exists()
    assert_as_in_one_pass(encoded(path, tmp_path), path)
    assert not [*folder.glob("*.partial")]
    (folder / "0-slots.bin").unlink()
    assert_as_in_one_pass(encoded(path, tmp_path), path)


def zero_a_sector(path):
    with path.open("r+b") as file:
        file.write(bytes(min(512, path.stat().st_size)))


@pytest.mark.parametrize("feeder", ["numpy", "tf.data"])
@pytest.mark.slow
def test_no_batch_is_made_of_damaged_bytes_in_any_file_of_a_store(data, tmp_path, feeder):
    def epoch():
        batches = Batches(encoded(data / "train.jsonl", tmp_path).train, CONFIG, 8, 1, seed=0)
        return feed(feeder, batches, range(batches.per_epoch), range(8))

    expected = list(epoch())
    files = [path for path in tmp_path.glob("*/*") if path.suffix in (".bin", ".json")]
    assert len(files) > 5
    for path in files:
        zero_a_sector(path)
        try:
            for found, batch in zip(epoch(), expected, strict=True):
                assert_trees_close(found, batch, 0)
        except TrainingError as error:
            assert f"{path.parent} is damaged" in str(error)
        assert_trees_close(list(epoch()), expected, 0)


def test_a_job_that_meets_damage_stops_and_the_same_command_mends_it(
    data, tmp_path, unbroken_run, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    train(data, tmp_path / "run", steps=15)
    zero_a_sector(next(tmp_path.rglob("1-targets.bin")))
    message = train(data, tmp_path / "run", status=1).splitlines()[-1]
    assert "is damaged" in message and "step 15 is intact" in message
    train(data, tmp_path / "run")
    assert outcome(tmp_path / "run") == outcome(unbroken_run)


def test_a_full_disk_names_the_store(data, tmp_path):
    arguments = [*train_arguments(data, tmp_path / "run"), "--store", tmp_path / "store"]
    job = start_on_a_full_disk(*arguments, room=2000)
    message = finish(job, 1)[1]
    assert f"cannot write to {tmp_path / 'store'}" in message and "--store" in message


def one_of_several_jobs():
    encode = store._encode
    store._encode = lambda *arguments: (print("encoding", file=sys.stderr), encode(*arguments))
    assert len(encoded(*sys.argv[1:]).train) == 101


def test_of_jobs_that_want_one_store_one_makes_it(data, tmp_path):
    jobs = [Forked(one_of_several_jobs, data / "train.jsonl", tmp_path) for _ in range(3)]
    assert sum(finish(job)[1].count("encoding") for job in jobs) == 1


def test_nothing_is_written_beside_the_data_and_no_cache_is_no_error(tmp_path, monkeypatch, caplog):
    path = write_lines(tmp_path / "train.jsonl", film_records(5, 0))
    monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    assert_as_in_one_pass(encoded(path, None), path)
    assert "--store" in caplog.text and [*tmp_path.iterdir()] == [path]
