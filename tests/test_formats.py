"""What an earlier version stored still opens. Each fixture is a run of that format, with its answers."""

import shutil
from pathlib import Path

import pytest
from support import command, read_lines

import hmgen
from hmgen.records import read_records
from hmgen.run_folder import RunFolder

STORED = Path(__file__).parent / "fixtures" / "format-1"


@pytest.mark.parametrize("folder", [STORED, STORED.with_name("format-2")], ids=lambda path: path.name)
def test_a_stored_run_gives_the_answers_that_it_gave(folder):
    found = hmgen.load(folder / "run").answer_all(read_records(STORED / "data" / "dev.jsonl"))
    for prediction, stored in zip(found, read_lines(folder / "answers.jsonl"), strict=True):
        fields = prediction.model_dump(include=set(stored))
        assert fields == stored | {"log_prob": pytest.approx(stored["log_prob"], abs=2e-4)}


def test_the_command_that_began_it_resumes_it_though_the_preset_now_prefers_another_model(tmp_path):
    run = shutil.copytree(STORED / "run", tmp_path / "run")
    settings = "width=6 hash_buckets=4 max_tokens=12 batch_size=8 buckets=1 learning_rate=0.05 feeder=numpy"
    err = command(
        "train", STORED / "data", "--out", run, "--steps=62", *(f"--set={s}" for s in settings.split())
    )[1]
    summary = RunFolder(run).summary()
    assert "resuming from step 60" in err and (summary["step"], summary["config"]["model"]) == (
        62,
        "hs-cumuattn",
    )
