"""Starting from another run, whose vocabulary differs."""

import dataclasses
import shutil
from pathlib import Path

import jax
import numpy as np
import pytest
from commands import command
from support import SETTINGS, read_lines

import hmgen
from hmgen.records import read_records
from hmgen.runs.folder import RunFolder
from hmgen.text.vocabulary import Index, Sizes
from hmgen.train.config import resolve
from hmgen.train.first_params import first_params

THIRD = Path(__file__).parent / "fixtures" / "format-3"


@pytest.mark.parametrize(("name", "data"), [("faithful", "data"), ("reader", "passages")])
@pytest.mark.slow
def test_a_vocabulary_in_another_order_and_with_more_inputs_gives_the_same_loss(name, data):
    source, config = hmgen.load(THIRD / name), resolve("default", overrides={"init_from": THIRD / name})
    assert config.model == source.config
    indexes = {}
    for field in Sizes._fields:  # To a reader, a rank past the tenth says how rare a word is.
        strings = getattr(source.vocabulary, field).strings
        indexes[field] = Index([*strings[:10][::-1], *strings[10:], *["zzz"] * (field != "words")])
    vocabulary = dataclasses.replace(source.vocabulary, **indexes)
    started = type(source)(config.model, vocabulary, first_params(config, vocabulary))
    records = list(read_records(THIRD / data / "test.jsonl"))
    batches = [model.batch(records) for model in (source, started)]
    assert not jax.tree.all(jax.tree.map(np.array_equal, *batches))
    losses = [float(jax.jit(m.loss)(m.params, b)) for m, b in zip((source, started), batches, strict=True)]
    assert losses[0] == pytest.approx(losses[1], rel=1e-5)


def test_new_data_goes_on_from_a_run_and_resumes_without_it(data, unbroken_run, tmp_path):
    source, more, run = shutil.copytree(unbroken_run, tmp_path / "first"), tmp_path / "more", tmp_path / "run"
    shutil.copytree(data, more)
    new = '{"question": "who lit Tin?", "memory": {"keeper": "Bo"}, "references": ["Bo lit it nightly."]}\n'
    (more / "train.jsonl").write_text(new + (data / "train.jsonl").read_text())
    names = ("batch_size", "buckets", "feeder", "learning_rate", "warmup_steps", "decay_steps")
    arguments = [
        "train",
        more,
        "--out",
        run,
        "--init-from",
        source,
        *(f"--set={n}={SETTINGS[n]}" for n in names),
    ]
    assert "keep its sizes" in command(*arguments, "--set=width=8", status=2)[1]
    assert "which is a genqa model" in command(*arguments, "--model=faithful", status=2)[1]
    assert not run.exists()

    assert "keys +1 -0" in command(*arguments, "--steps=2")[1]
    losses = [read_lines(folder / "metrics.jsonl")[0]["loss"] for folder in (run, source)]
    assert losses[0] < losses[1] / 2 and RunFolder(run).model_config() == RunFolder(source).model_config()
    shutil.rmtree(source)
    assert "resuming from step 2" in command(*arguments, "--steps=3")[1]
