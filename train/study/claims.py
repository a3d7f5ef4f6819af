"""From the study's scores to means, intervals, and a verdict on each of the paper's claims."""

from collections.abc import Mapping, Sequence
from statistics import fmean, median, stdev
from typing import Any, NamedTuple

from hmgen.train.study.plan import CELLS, PUBLISHED, SEEDS, SYNTHETIC, Cell

Result = Mapping[str, Any]  # a cell's file
Results = Mapping[Cell, Result]
_STUDENTS_T = {2: 12.706, 3: 4.303}  # for 95%, by the number of seeds
LEVEL = (
    0.02  # A dev loss has levelled off if the last quarter of training lowered it by less than this share.
)
SATURATED = 99.0


class Claim(NamedTuple):
    text: str
    metric: str
    sign: int
    pairs: tuple[tuple[str, str], ...]  # a model with the part, and the same model without


CLAIMS = (
    Claim(
        "Split states raise coverage",
        "c_perfect",
        1,
        (("hs-genqa", "genqa"), ("hs-attnhist", "genqa-attnhist")),
    ),
    Claim(
        "History attention raises coverage",
        "c_perfect",
        1,
        (("genqa-attnhist", "genqa"), ("hs-attnhist", "hs-genqa")),
    ),
    Claim("Cumulative attention lowers redundancy", "redundancy", -1, (("hs-cumuattn", "hs-attnhist"),)),
)


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # half of the 95% interval over seeds


def estimate(values: Sequence[float | None]) -> Estimate | None:
    known = [value for value in values if value is not None]
    if len(known) < 2:
        return Estimate(known[0], None) if known else None
    return Estimate(fmean(known), _STUDENTS_T[len(known)] * stdev(known) / len(known) ** 0.5)


def runs_of(results: Results, source: str, protocol: str, model: str) -> list[Result]:
    return [results[cell] for cell in CELLS if cell[:3] == (source, protocol, model) and cell in results]


def best(result: Result) -> Mapping[str, Any]:
    """The checkpoint with the lowest dev loss."""
    return next(row for row in result["checkpoints"] if row["step"] == result["best_step"])


def late_gain(result: Result) -> float:
    """The share by which the last quarter of training lowered the best dev loss."""
    rows = result["checkpoints"]
    early = [row["dev_loss"] for row in rows if row["step"] <= 0.75 * rows[-1]["step"]]
    return 1 - best(result)["dev_loss"] / min(early) if early else 1.0


def common_redundancy(results: Results, source: str) -> float:
    """The median on dev, over the table's runs at their best checkpoints."""
    runs = (run for model in PUBLISHED[source] for run in runs_of(results, source, "paper", model))
    return median(best(run)["dev"]["redundancy"] for run in runs)


def at_redundancy(result: Result, redundancy: float) -> Mapping[str, Any]:
    """The checkpoint of the second half of training whose redundancy on dev is nearest."""
    late = [row for row in result["checkpoints"] if 2 * row["step"] >= result["checkpoints"][-1]["step"]]
    return min(late, key=lambda row: (abs(row["dev"]["redundancy"] - redundancy), -row["step"]))


def verdict(claim: Claim, results: Results) -> tuple[Estimate | None, str]:
    """The part's effect, and what it shows. Coverage is compared at equal redundancy, as in the paper."""
    runs = {model: runs_of(results, SYNTHETIC, "paper", model) for model in PUBLISHED[SYNTHETIC]}
    if any(len(some) < len(SEEDS) for some in runs.values()):
        return None, "not yet run"
    target = common_redundancy(results, SYNTHETIC)

    def score(model: str, seed: int) -> float:
        run = runs[model][seed]
        return (at_redundancy(run, target) if claim.sign > 0 else best(run))["test"][claim.metric] or 0

    effect = estimate([fmean(score(a, seed) - score(b, seed) for a, b in claim.pairs) for seed in SEEDS])
    assert effect and effect.margin is not None
    compared = [run for model in {model for pair in claim.pairs for model in pair} for run in runs[model]]
    if falling := sum(late_gain(run) >= LEVEL for run in compared):
        return effect, f"inconclusive: the dev loss was still falling in {falling} of {len(compared)} runs"
    if claim.sign * effect.mean > effect.margin:
        return effect, "reproduced"
    if claim.sign > 0 and all(fmean(score(model, seed) for seed in SEEDS) >= SATURATED for model in runs):
        return effect, "not reproduced: all six saturate"
    is_reversed = claim.sign * effect.mean < -effect.margin
    return effect, "not reproduced: " + (
        "the effect is the opposite" if is_reversed else "the interval holds 0"
    )
