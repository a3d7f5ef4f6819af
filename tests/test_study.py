"""The replication study: its verdicts on made-up scores, and one real cell."""

import json
from pathlib import Path

import pytest
from commands import command

from hmgen import InputError
from hmgen.train.study import claims
from hmgen.train.study.cells import replicate
from hmgen.train.study.plan import CELLS, PUBLISHED, SYNTHETIC

MOVIEQA = Path(__file__).parent / "fixtures" / "movieqa"
SPLIT, HISTORY, CUMULATIVE = claims.CLAIMS


def results(coverage, last_loss=0.99):
    """Step 3 has the same redundancy in every model, and step 4 is the best on dev."""

    def run(cell):
        final = {"c_perfect": 0, "redundancy": 0.5 + 0.2 * (cell.model == "hs-cumuattn")}
        equal = {"c_perfect": coverage(cell.model) + cell.seed * (cell.model == "genqa"), "redundancy": 0.5}
        points = [
            (3, 1, equal),
            (4, last_loss, final | {"redundancy": final["redundancy"] + cell.seed / 100}),
        ]
        rows = [{"step": step, "dev_loss": loss, "dev": s, "test": s} for step, loss, s in points]
        rows[0]["dev"] = equal | {"redundancy": 0.51}
        rows[1]["dev"] = rows[1]["dev"] | {"redundancy": 0.48 + 0.06 * (cell.model < "hs")}
        return {"best_step": 4, "checkpoints": rows}

    return {cell: run(cell) for cell in CELLS if cell[:2] == (SYNTHETIC, "paper")}


def test_the_cells_are_the_two_tables_and_then_the_strict_protocol():
    assert len(CELLS) == len({cell.name for cell in CELLS}) == 3 * (6 + 3 + 2 * 2)
    assert [cell.model for cell in CELLS[:18:3]] == list(PUBLISHED[SYNTHETIC])


def test_each_verdict():
    found = results(lambda model: 50 + 10 * model.startswith("hs"))
    effect, verdict = claims.verdict(SPLIT, found)
    assert verdict == "reproduced" and effect == pytest.approx((9.5, 4.303 * 0.5 / 3**0.5))
    assert claims.verdict(HISTORY, found)[1].endswith("the interval holds 0")
    assert claims.verdict(CUMULATIVE, found)[1].endswith("the opposite")
    assert claims.verdict(SPLIT, results(lambda _: 99))[1].endswith("all six saturate")
    assert claims.verdict(SPLIT, results(len, last_loss=0.9))[1].startswith("inconclusive")
    del found[CELLS[0]]
    assert claims.verdict(SPLIT, found) == (None, "not yet run")


def test_one_cell_is_prepared_trained_scored_and_reported_and_then_skipped(tmp_path):
    settings = {"width": 8, "batch_size": 8, "steps": 8, "eval_every": 2, "min_count": 1, "buckets": 1}
    settings |= {"feeder": "numpy"}
    command(
        "replicate", MOVIEQA, "--out", tmp_path, "--cell=1", *(f"--set={k}={v}" for k, v in settings.items())
    )
    [file] = (tmp_path / "scores").iterdir()
    scores = json.loads(file.read_text())
    assert (scores["model"], scores["seed"]) == ("genqa", 1)
    assert [(row["step"], "dev" in row) for row in scores["checkpoints"]] == [(n, True) for n in (2, 4, 6, 8)]
    report = (tmp_path / "report.md").read_text()
    assert "1 of its 39 cells" in report and "| genqa | 1 |" in report and "(38.92)" in report
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")

    replicate(tmp_path / "no data is needed", tmp_path, cell=1, settings=settings)
    with pytest.raises(InputError, match="other settings"):
        replicate(MOVIEQA, tmp_path, "paper")
