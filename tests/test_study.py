"""The replication study: its verdicts on made-up scores, and one real cell."""

import json
from pathlib import Path

import pytest
from commands import command

from hmgen import InputError
from hmgen.train.study import claims
from hmgen.train.study.cells import replicate
from hmgen.train.study.plan import CELLS, CLAIMS, PARTS, PUBLISHED, SYNTHETIC, cells_of

MOVIEQA = Path(__file__).parent / "fixtures" / "movieqa"
SPLIT, HISTORY, CUMULATIVE, _ = CLAIMS


def results(coverage, seeds=19):
    """Only the mean of steps 2 and 3 gives the effect. A seed moves all models, and genqa more."""

    def run(cell):
        mean = coverage(cell.model) + 5 * cell.seed + cell.seed % 2 * (cell.model == "genqa")
        late = {"c_perfect": mean, "redundancy": 0.5 + 0.2 * (cell.model == "hs-cumuattn")}
        swings = {1: 99, 2: len(cell.model), 3: -len(cell.model)}
        rows = [{"step": step, "test": late | {"c_perfect": mean + swing}} for step, swing in swings.items()]
        return {"best_step": 3, "checkpoints": rows}

    return {cell: run(cell) for cell in cells_of("tables", seeds) if cell[:2] == (SYNTHETIC, "paper")}


def test_the_cells_are_the_two_tables_and_then_the_strict_protocol():
    assert len(CELLS) == len({cell.name for cell in CELLS}) == 3 * (6 + 3 + 2 * 2)
    assert [cell.model for cell in CELLS[:18:3]] == list(PUBLISHED[SYNTHETIC])


@pytest.mark.parametrize("part", PARTS)
def test_more_seeds_add_cells_at_the_end(part):
    few, many = cells_of(part, 4), cells_of(part, 30)
    assert many[: len(few)] == few and many[: len(cells_of(part))] == cells_of(part)
    assert len({cell.name for cell in many}) == len(many) > len(few)


def test_each_verdict():
    def verdict(claim, found):
        return claims.verdict(claim, claims.effect(claim, found))

    found = results(lambda model: 50 + 10 * model.startswith("hs"))
    assert claims.effect(SPLIT, found) == pytest.approx((9.75, 2.1314 * 0.25 / 15**0.5, 16), rel=1e-4)
    assert claims.effect(SPLIT, found, is_new=False).seeds == 3
    assert verdict(SPLIT, found) == ("shown", "not excluded")
    assert verdict(SPLIT, results(lambda model: model.startswith("hs"))) == ("shown", "excluded")
    assert verdict(HISTORY, results(lambda model: -0.5 * (model == "genqa"))) == ("not shown", "excluded")
    assert verdict(CUMULATIVE, found) == ("the opposite is shown", "excluded")
    assert claims.verdict(HISTORY, claims.Estimate(1, 5, 16)) == ("not shown", "not excluded")
    assert verdict(HISTORY, results(len, seeds=8))[0] == "pending: 5 of 16 seeds"


def test_one_cell_is_prepared_trained_scored_and_reported_and_then_skipped(tmp_path, monkeypatch):
    monkeypatch.setenv("SLURM_STEP_NODELIST", "127.0.0.1")
    monkeypatch.setenv("SLURM_NTASKS", "2")
    monkeypatch.setattr("jax.distributed.initialize", lambda *_, **__: pytest.fail("srun's cells joined"))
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
    report = (tmp_path / "report.md").read_text()
    assert (
        "1 of its 83 cells" in report
        and "*who directed Livid?*" in report
        and "| genqa | 1 |" in report
        and "(38.92)" in report
    )
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")

    replicate(tmp_path / "no data is needed", tmp_path, cell=39, seeds=4, settings=settings)
    with pytest.raises(InputError, match="other settings"):
        replicate(MOVIEQA, tmp_path, "paper")
