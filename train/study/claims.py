"""From the study's scores to means, intervals, and a verdict on each of the paper's claims."""

from collections.abc import Iterable, Mapping
from statistics import fmean, median, stdev
from typing import Any, NamedTuple

from scipy.stats import t as students_t

from hmgen.train.study.plan import FIRST_SEEDS, PUBLISHED, Arm, Cell, Claim

Result = Mapping[str, Any]  # a cell's file
Results = Mapping[Cell, Result]


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # half of the 95% interval over seeds
    seeds: int = 1


def estimate(values: Iterable[float | None]) -> Estimate | None:
    known = [value for value in values if value is not None]
    if len(known) < 2:
        return Estimate(known[0], None) if known else None
    margin = students_t.ppf(0.975, len(known) - 1) * stdev(known) / len(known) ** 0.5
    return Estimate(fmean(known), float(margin), len(known))


def runs_of(results: Results, *arm: str) -> list[Result]:
    return [results[cell] for cell in sorted(results) if cell.arm == Arm(*arm)]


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


def late_mean(result: Result, metric: str) -> float | None:
    """On test, over the checkpoints of the run's second half. One checkpoint alone is mostly noise."""
    rows = result["checkpoints"]
    late = [row["test"].get(metric) for row in rows if "test" in row and 2 * row["step"] >= rows[-1]["step"]]
    return fmean(late) if late and None not in late else None


def effect(claim: Claim, results: Results, is_new: bool = True) -> Estimate | None:
    """Paired by seed: over the new seeds or the first ones, where all the claim's models are finished."""
    gaps = []
    for seed in sorted({cell.seed for cell in results if (cell.seed >= FIRST_SEEDS) == is_new}):
        runs = {model: results.get(Cell(claim.source, "paper", model, seed)) for model in claim.models}
        means = {
            model: mean
            for model, run in runs.items()
            if run and (mean := late_mean(run, claim.metric)) is not None
        }
        if len(means) == len(runs):
            gaps.append(fmean(means[a] - means[b] for a, b in claim.pairs))
    return estimate(gaps)


def verdict(claim: Claim, found: Estimate | None) -> tuple[str, str]:
    """Whether the direction is shown, and whether an effect of the paper's size is excluded at our size."""
    if not found or found.margin is None or found.seeds < claim.seeds:
        return (f"pending: {found.seeds if found else 0} of {claim.seeds} seeds",) * 2
    low, high = claim.sign * found.mean - found.margin, claim.sign * found.mean + found.margin
    direction = "shown" if low > 0 else "the opposite is shown" if high < 0 else "not shown"
    return direction, "excluded" if high < claim.sign * claim.published else "not excluded"
