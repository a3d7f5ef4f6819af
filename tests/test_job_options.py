"""What a job reports and keeps: dev metrics, the best checkpoint, the pace, a callback and a profile."""

import shutil

import pytest
from commands import command
from support import SETTINGS, outcome, read_lines, train, train_arguments

import hmgen
import hmgen.train
from hmgen.eval.metrics import score
from hmgen.records import read_records
from hmgen.runs.folder import Progress, RunFolder


@pytest.mark.slow
def test_a_callback_and_a_profile_see_the_job_and_change_no_bit(data, tmp_path, unbroken_run):
    rows, run = [], tmp_path / "run"
    options = {"callback": lambda step, row: rows.append({"step": step} | row), "profile": True}
    hmgen.train.train(data, run, store=tmp_path / "store", hash_buckets=64, **options, **SETTINGS)
    assert outcome(run) == outcome(unbroken_run)
    assert [row for row in rows if "seconds" not in row] == read_lines(run / "metrics.jsonl")
    pace = read_lines(run / "pace.jsonl")
    assert [row for row in rows if "seconds" in row] == pace
    assert round(sum(row["examples_per_second"] * row["seconds"] for row in pace)) == 120 * 8
    assert [*run.glob("profile/**/*.xplane.pb")] and [*tmp_path.glob("store/*/store.json")]


def test_the_best_checkpoint_by_a_metric_is_kept_through_a_resume(data, tmp_path, unbroken_run):
    train(data, tmp_path, best_by="bleu", steps=50)
    train(data, tmp_path, best_by="bleu")
    logged = {r["step"]: r["dev_bleu"] for r in read_lines(tmp_path / "metrics.jsonl") if "dev_loss" in r}
    records, summary = list(read_records(data / "dev.jsonl")), RunFolder(tmp_path).summary()
    texts = [prediction.text for prediction in hmgen.load(tmp_path).answer_all(records)]
    assert list(logged) == list(range(20, 121, 20))
    assert score(records, texts)["bleu"] == logged[summary["best_step"]] == max(logged.values())
    assert summary["params_sha256"] == outcome(unbroken_run)[0]["params_sha256"]


def test_a_metric_outranks_the_loss_which_breaks_its_ties():
    assert Progress(dev_losses={1: 0.1, 2: 0.5, 3: 0.4}, dev_scores={1: 7, 2: 9, 3: 9}).best_step() == 3


def test_a_wrong_metric_or_callback_is_refused_before_the_run_begins(data, tmp_path):
    run = tmp_path / "run"
    assert "bleu" in train(data, run, status=2, best_by="blue")
    assert "MODULE:FUNCTION" in command(*train_arguments(data, run), "--callback=json:nothing", status=2)[1]
    shutil.copy(data / "train.jsonl", tmp_path)
    assert "need a dev.jsonl" in train(tmp_path, run, status=2, dev_records=5)
    assert not run.exists()
