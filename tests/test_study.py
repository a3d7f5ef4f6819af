"""The replication study: its verdicts on made-up scores, and one real run."""

import json
import re
import shutil
from pathlib import Path

import pytest
from commands import command

from hmgen import InputError
from hmgen.train.study import claims, report
from hmgen.train.study.plan import (
    CLAIMS,
    HETEROGENEOUS,
    HETEROGENEOUS_CLAIMS,
    PARTS,
    PUBLISHED,
    SYNTHETIC,
    specs_of,
)
from hmgen.train.study.running import replicate

MOVIEQA = Path(__file__).parent / "fixtures" / "movieqa"
STUDY = Path(__file__).parents[1] / "study"
SPLIT, HISTORY, CUMULATIVE, _ = CLAIMS


def results(coverage, seeds=19):
    """Only the mean of steps 2 and 3 gives the effect. A seed moves all models, and genqa more."""

    def run(spec):
        mean = coverage(spec.model) + 5 * spec.seed + spec.seed % 2 * (spec.model == "genqa")
        late = {"c_perfect": mean, "redundancy": 0.5 + 0.2 * (spec.model == "hs-cumuattn")}
        swings = {1: 99, 2: len(spec.model), 3: -len(spec.model)}
        rows = [{"step": step, "test": late | {"c_perfect": mean + swing}} for step, swing in swings.items()]
        return {"protocol": "paper", "best_step": 3, "checkpoints": rows}

    return {spec: run(spec) for spec in specs_of("tables", seeds) if spec[:2] == (SYNTHETIC, "paper")}


def test_the_runs_are_the_two_tables_and_then_the_strict_protocol():
    specs = specs_of("tables")
    assert len(specs) == len({spec.name for spec in specs}) == 3 * (6 + 3 + 2 * 2)
    assert [spec.model for spec in specs[:18:3]] == list(PUBLISHED[SYNTHETIC])


@pytest.mark.parametrize("part", PARTS)
def test_more_seeds_add_runs_at_the_end(part):
    few, many = specs_of(part, 4), specs_of(part, 30)
    assert many[: len(few)] == few and many[: len(specs_of(part))] == specs_of(part)
    assert len({spec.name for spec in many}) == len(many) > len(few)


def test_each_verdict():
    def verdict(claim, found):
        return claims.verdict(claim, claims.effect(claim, found))

    found = results(lambda model: 50 + 10 * model.startswith("hs"))
    assert claims.effect(SPLIT, found) == pytest.approx((9.75, 2.1314 * 0.25 / 15**0.5, 16), rel=1e-4)
    assert verdict(SPLIT, found) == ("shown", "not excluded")
    assert verdict(SPLIT, results(lambda model: model.startswith("hs"))) == ("shown", "excluded")
    assert verdict(HISTORY, results(lambda model: -0.5 * (model == "genqa"))) == ("not shown", "excluded")
    assert verdict(CUMULATIVE, found) == ("the opposite is shown", "excluded")
    assert claims.verdict(HISTORY, claims.Estimate(1, 5, 16)) == ("not shown", "not excluded")
    assert verdict(HISTORY, results(len, seeds=8))[0] == "pending: 5 of 16 seeds"


@pytest.mark.slow
def test_one_run_is_prepared_trained_scored_and_reported_and_then_skipped(tmp_path, monkeypatch):
    monkeypatch.setenv("SLURM_STEP_NODELIST", "127.0.0.1")
    monkeypatch.setenv("SLURM_NTASKS", "2")
    monkeypatch.setattr("jax.distributed.initialize", lambda *_, **__: pytest.fail("srun's runs joined"))
    settings = {"width": 8, "batch_size": 8, "steps": 8, "eval_every": 2, "min_count": 1, "buckets": 1}
    settings |= {"feeder": "numpy"}
    command(
        "replicate",
        MOVIEQA,
        "--out",
        tmp_path,
        "--cell=39",
        "--seeds=4",
        *(f"--set={k}={v}" for k, v in settings.items()),
    )
    [file] = (tmp_path / "scores").iterdir()
    scores = json.loads(file.read_text())
    assert (scores["model"], scores["seed"]) == ("genqa", 3)
    assert [(row["step"], "dev" in row) for row in scores["checkpoints"]] == [(n, True) for n in (2, 4, 6, 8)]
    page = (tmp_path / "report.md").read_text()
    assert "1 of 83 of `claims`" in page and "`--part heterogeneous` has not been run" in page
    assert re.search(r"\| genqa \| 1 \|.*\(38.92\)", (tmp_path / "appendix.md").read_text())
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")

    replicate(tmp_path / "no data is needed", tmp_path, number=39, seeds=4, settings=settings)
    with pytest.raises(InputError, match="other settings"):
        replicate(MOVIEQA, tmp_path, "paper")


def test_the_heterogeneous_runs_go_seed_by_seed_and_the_earlier_ones_keep_their_numbers():
    specs = specs_of(HETEROGENEOUS)
    assert [spec.seed for spec in specs] == [0] * 10 + [1] * 10 + [s for s in range(2, 7) for _ in range(9)]
    assert {spec.twin_share for spec in specs} == {0, 0.5, 1} and len({c.data_name for c in specs}) == 3
    assert [specs_of("claims")[n].name for n in (0, 4, 82)] == [
        "synthetic-paper-genqa-3",
        "synthetic-paper-hs-cumuattn-3",
        "synthetic-paper-hs-attnhist-18",
    ]


def test_a_heterogeneous_run_counts_with_its_last_checkpoint_and_the_lead_is_paired_by_seed():
    def run(spec):
        lead = (0.01 + 0.1 * spec.twin_share + 0.001 * spec.seed) * (spec.model == "hs-cumuattn")
        rows = [{"step": 1, "test": {"redundancy": 9}}, {"step": 2, "test": {"redundancy": spec.seed - lead}}]
        return {"protocol": HETEROGENEOUS, "best_step": 1, "checkpoints": rows}

    found, cumulative = {spec: run(spec) for spec in specs_of(HETEROGENEOUS)}, HETEROGENEOUS_CLAIMS[2]
    assert claims.effect(cumulative, found).mean == pytest.approx(-0.063)
    assert claims.effect(cumulative, found, claims.at_best) == (0, 0, 7)
    assert claims.leads(0, found)[2] == pytest.approx(0.012)
    assert claims.growth_of_lead(found) == pytest.approx((0.1, 0, 7), abs=1e-9)


def test_a_long_run_is_compared_with_the_usual_run_of_its_own_seed():
    names = [f"synthetic-heterogeneous-hs-cumuattn-{end}" for end in ("1", "2", "long-0", "long-1")]
    found = {s: {"seed": s.seed, "name": s.name} for s in specs_of(HETEROGENEOUS) if s.name in names}
    assert [(a["name"], b["name"]) for a, b in claims.long_pairs(found)] == [(names[0], names[3])]


@pytest.mark.parametrize(
    ("output", "is_right"),
    [
        ("[Torn Curtain]3 starred [Paul Newman]2 and [Julie Andrews]0.", True),
        ("[Torn Curtain]3 starred [Alfred Hitchcock]5 and [Paul Newman]2.", False),
        ("It starred [Paul Newman]2, [Julie Andrews]1 and [Paul Newman]6.", False),
        ("It starred.", False),
    ],
)
def test_a_case_study_is_right_with_every_answer_and_no_repeat(output, is_right):
    assert report.is_right("the movie Torn Curtain starred who?", output) == is_right


@pytest.mark.slow
def test_a_long_heterogeneous_run_joins_a_study_that_was_begun_without_that_part(tmp_path):
    settings = {"width": 8, "batch_size": 8, "steps": 2, "eval_every": 1, "min_count": 1, "feeder": "numpy"}
    begun = json.loads((STUDY / "study.json").read_text())
    (tmp_path / "study.json").write_text(json.dumps(begun | {"settings": begun["settings"] | settings}))
    replicate(MOVIEQA, tmp_path, number=9, settings=settings, part=HETEROGENEOUS)
    name = "synthetic-heterogeneous-hs-cumuattn-long-0"
    config = json.loads((tmp_path / "runs" / name / "run.json").read_text())["config"]
    assert [config[key] for key in ("steps", "decay_steps", "dropout", "values")] == [4, 4, 0.2, "entities"]
    scores = json.loads((tmp_path / "scores" / f"{name}.json").read_text())
    assert [row["step"] for row in scores["checkpoints"]] == [2, 4] and "test" in scores["checkpoints"][-1]
    assert scores["memory"]["training_questions"] == 7 < scores["cases_by_split"]["train"]
    assert "1 of 65 of `heterogeneous`" in (tmp_path / "report.md").read_text()


def test_the_stored_report_is_what_the_stored_scores_give(tmp_path):
    shutil.copytree(STUDY / "scores", tmp_path / "scores")
    for note in STUDY.glob("*.json"):
        shutil.copy(note, tmp_path)
    report.write(tmp_path)
    for page in report.PAGES:
        assert (tmp_path / page).read_bytes() == (STUDY / page).read_bytes()
