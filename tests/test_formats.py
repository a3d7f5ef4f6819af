"""What an earlier version stored still opens. Each fixture is a run of that format, with its answers."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from commands import command, finish, start
from fingerprints import SETTINGS, batches_sha256, data_name
from support import assert_trees_close, first_params, read_lines

import hmgen
from hmgen.data_pipelines.batching import Batches
from hmgen.data_pipelines.store import checksums
from hmgen.models import family_of
from hmgen.models.facts.config import FactConfig
from hmgen.records import read_records
from hmgen.runs.folder import RunFolder
from hmgen.runs.formats import DEFAULTS, FORMAT_VERSION
from hmgen.runs.stored_arrays import sha256
from hmgen.train.config import defaults, preset_of, resolve
from hmgen.train.job import read_data_set

STORED = Path(__file__).parent / "fixtures" / "format-1"
THIRD, FOURTH, FIFTH = (STORED.with_name(f"format-{version}") for version in (3, 4, 5))


def assert_as_stored(found, path, tolerance=2e-4):
    for prediction, stored in zip(found, read_lines(path), strict=True):
        # Reading back replaces a text that misplaces a value, and does not count that fact as stated.
        same = stored.keys() - {"stated", "unstated"}
        same &= {"id", "picks", "answers"} if prediction.fallback else same
        stored["log_prob"] = pytest.approx(stored["log_prob"], abs=tolerance)
        assert prediction.model_dump(include=same) == {name: stored[name] for name in same}
        if "stated" in stored and not prediction.fallback:
            assert set(prediction.stated) <= set(stored["stated"])


@pytest.mark.parametrize("folder", [STORED, STORED.with_name("format-2")], ids=lambda path: path.name)
def test_a_stored_run_gives_the_answers_that_it_gave(folder):
    found = hmgen.load(folder / "run").answer_all(read_records(STORED / "data" / "dev.jsonl"))
    assert_as_stored(found, folder / "answers.jsonl")


@pytest.mark.parametrize(
    ("folder", "data", "devices"),
    [
        pytest.param("format-3/faithful", "data", 3, marks=pytest.mark.slow),
        pytest.param("format-3/reader", "passages", 1, marks=pytest.mark.slow),
        ("format-4/sparse", "data", 1),
        ("format-4/facts", "data", 1),
    ],
)
def test_a_stored_run_answers_and_resumes_as_it_did_on_any_devices(folder, data, devices, tmp_path):
    folder = STORED.parent / folder
    found = hmgen.load(folder).answer_all(read_records(THIRD / data / "test.jsonl"))
    # A writer of facts is not shown those that it never learned to state, which moves its probabilities.
    assert_as_stored(found, folder.with_suffix(".jsonl"), 0.5 if folder.name == "facts" else 2e-4)
    run = RunFolder(shutil.copytree(folder, tmp_path / "run"))
    last, expected = run.steps()[0], read_lines(run.path / "metrics.jsonl")
    shutil.rmtree(run.checkpoint_path(last))
    arguments = ["train", THIRD / data, "--out", run.path, "--config", folder.with_suffix(".yaml")]
    err = (finish(start(*arguments, devices=devices)) if devices > 1 else command(*arguments))[1]
    assert f"resuming from step {last - 3}" in err and f"{devices} × cpu" in err
    # The last bits depend on the processor: benchmarks/same_bits.py compares those.
    assert_trees_close(read_lines(run.path / "metrics.jsonl"), expected, 1e-4)


def test_a_stored_run_no_longer_puts_a_value_on_the_wrong_fact():
    found = list(hmgen.load(FOURTH / "facts").answer_all(read_records(THIRD / "data" / "test.jsonl")))
    stored = [one["text"] for one in read_lines(FOURTH / "facts.jsonl")]
    changes = {old: new.text for old, new in zip(stored, found, strict=True) if new.fallback}
    assert changes["Altk Keil is directed by US."] == "The grade of Altk Keil is US."
    assert any(new.text == old for old, new in zip(stored, found, strict=True))


def resumed(name, data, tmp_path, folder=FOURTH):
    """Trains the last three steps of a stored run again, and compares the losses."""
    run = RunFolder(shutil.copytree(folder / name, tmp_path / "run"))
    last, expected = run.steps()[0], read_lines(run.path / "metrics.jsonl")
    shutil.rmtree(run.checkpoint_path(last))
    err = command("train", data, "--out", run.path, "--config", f"{name}.yaml", cwd=folder)[1]
    assert f"resuming from step {last - 3}" in err
    assert_trees_close(read_lines(run.path / "metrics.jsonl"), expected, 1e-4)
    return hmgen.load(run.path)


@pytest.mark.parametrize(("folder", "name"), [(FOURTH, "t5"), (FIFTH, "sharded")], ids=["whole", "sharded"])
@pytest.mark.slow
def test_a_stored_t5_run_answers_and_resumes_as_it_did(folder, name, tmp_path):
    found = hmgen.load(folder / name).answer_all(
        read_records(THIRD / "data" / "test.jsonl"), guarantees=False
    )
    assert_as_stored(found, folder / f"{name}.jsonl")
    resumed(name, THIRD / "data", tmp_path, folder)


@pytest.mark.slow
def test_a_stored_set_with_a_table_is_trained_on_and_its_run_answers_its_questions(tmp_path):
    table = FOURTH / "table"
    records = list(read_records(table / "train.jsonl"))
    questions = [{"question": record.question} for record in records]
    for model in (hmgen.load(FOURTH / "table-run"), resumed("table-run", table, tmp_path)):
        found = list(model.answer_all(questions, kb=table / "dataset-facts.csv"))
        assert [one.answers for one in found] == [record.answers for record in records]
        assert found[0].text == "The Alba Delta was painted by Ida Quill."


@pytest.mark.parametrize("name", SETTINGS)
def test_training_starts_from_the_released_vocabulary_batches_and_weights(name):
    data = THIRD / data_name(name)
    config = resolve(preset_of(data), None, SETTINGS[name] | ({"facts": False} if name == "faithful" else {}))
    examples, _, vocabulary, _ = read_data_set(config, checksums([data / "train.jsonl"]))
    batches = Batches(examples, config.model, config.batch_size, config.buckets, config.seed)
    params = first_params(config.model, vocabulary, config.seed)
    stored = json.loads((THIRD / "training.json").read_bytes())["models"][name]
    assert hashlib.sha256(vocabulary.to_json().encode()).hexdigest() == stored["vocabulary"]
    assert batches_sha256(batches.at(step, range(8)) for step in range(10)) == stored["batches"]
    assert sha256(params) == stored["first_params"]


def test_the_command_that_began_it_resumes_it_though_the_preset_now_prefers_another_model(tmp_path):
    run = shutil.copytree(STORED / "run", tmp_path / "run")
    settings = "width=6 hash_buckets=4 max_tokens=12 batch_size=8 buckets=1 learning_rate=0.05 feeder=numpy"
    err = command(
        "train", STORED / "data", "--out", run, "--steps=62", *(f"--set={s}" for s in settings.split())
    )[1]
    summary = RunFolder(run).summary()
    assert "processor" not in err and summary["format_version"] == FORMAT_VERSION
    assert "resuming from step 60" in err and (summary["step"], summary["config"]["model"]) == (
        62,
        "hs-cumuattn",
    )


def test_every_setting_has_a_frozen_value_for_the_runs_that_lack_it():
    assert DEFAULTS[FORMAT_VERSION].keys() == defaults().keys()


def test_a_changed_default_changes_no_stored_run(monkeypatch):
    class Changed(FactConfig):
        graph_layers: int = 5
        min_count: int = 9

    run, family = RunFolder(THIRD / "faithful"), family_of("faithful")
    stored, manifest = run.model_config().model_dump(), run.manifest()
    del manifest["config"]["graph_layers"]
    monkeypatch.setattr(RunFolder, "manifest", lambda _: manifest)
    monkeypatch.setattr(family, "config", Changed)
    assert resolve("default").model.graph_layers == 5
    assert run.model_config().model_dump() == stored
    assert resolve("default", THIRD / "faithful.yaml", run=run.path).model.model_dump() == stored


def test_a_stored_prepared_set_is_read_whole_and_may_be_prepared_over(tmp_path):
    for split in ("train", "dev", "test"):
        path = THIRD / "data" / f"{split}.jsonl"
        assert [record.to_json() for record in read_records(path)] == path.read_text().splitlines()
    copy = shutil.copytree(THIRD / "data", tmp_path / "data")
    assert command("prepare", THIRD / "data" / "test.jsonl", "--out", copy)[0].startswith("own records")
