"""From the study's scores to means, intervals, and a verdict on each of the paper's claims."""

from collections.abc import Callable, Iterable, Mapping
from statistics import fmean, median, stdev
from typing import Any, NamedTuple

from scipy.stats import t as students_t

from hmgen.train.study.plan import (
    FIRST_SEEDS,
    HETEROGENEOUS,
    LONG,
    PUBLISHED,
    TWIN_CLAIMS,
    Arm,
    Claim,
    RunSpec,
)

Result = Mapping[str, Any]  # a run's file
Results = Mapping[RunSpec, Result]
Score = Callable[[Result, str], float | None]  # of a run, in a metric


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
    return [results[spec] for spec in sorted(results) if spec.arm == Arm(*arm)]


def best(result: Result) -> Mapping[str, Any]:
    """Return the checkpoint with the lowest dev loss."""
    return next(row for row in result["checkpoints"] if row["step"] == result["best_step"])


def last(result: Result) -> Mapping[str, Any]:
    return result["checkpoints"][-1]


def common_redundancy(results: Results, source: str) -> float:
    """Return the median on dev, over the table's runs at their best checkpoints."""
    runs = (run for model in PUBLISHED[source] for run in runs_of(results, source, "paper", model))
    return median(best(run)["dev"]["redundancy"] for run in runs)


def at_redundancy(result: Result, redundancy: float) -> Mapping[str, Any]:
    """Return the checkpoint of the second half of training whose redundancy on dev is nearest."""
    late = [row for row in result["checkpoints"] if 2 * row["step"] >= result["checkpoints"][-1]["step"]]
    return min(late, key=lambda row: (abs(row["dev"]["redundancy"] - redundancy), -row["step"]))


def late_mean(result: Result, metric: str) -> float | None:
    """Return the mean on test over the run's second half. One checkpoint alone is mostly noise."""
    rows = result["checkpoints"]
    late = [row["test"].get(metric) for row in rows if "test" in row and 2 * row["step"] >= rows[-1]["step"]]
    return fmean(late) if late and None not in late else None


def at_best(result: Result, metric: str) -> float | None:
    return best(result)["test"][metric]


def as_planned(result: Result, metric: str) -> float | None:
    """Return the score that a run counts with. Only a decaying rate ends in a steady checkpoint."""
    return last(result)["test"][metric] if result["protocol"] == HETEROGENEOUS else late_mean(result, metric)


def gaps(claim: Claim, results: Results, score: Score = as_planned) -> dict[int, float]:
    """Return the claim's effect at each of its seeds at which all its models are finished."""
    found, first = {}, 0 if claim.protocol == HETEROGENEOUS else FIRST_SEEDS
    for seed in sorted({spec.seed for spec in results if spec.seed >= first}):
        specs = (RunSpec(claim.source, claim.protocol, model, seed, claim.variant) for model in claim.models)
        scores = {
            spec.model: one
            for spec in specs
            if spec in results and (one := score(results[spec], claim.metric)) is not None
        }
        if len(scores) == len(claim.models):
            found[seed] = fmean(scores[a] - scores[b] for a, b in claim.pairs)
    return found


def effect(claim: Claim, results: Results, score: Score = as_planned) -> Estimate | None:
    return estimate(gaps(claim, results, score).values())


def leads(share: float, results: Results) -> dict[int, float]:
    """Return by how much hs-cumuattn repeats less than hs-attnhist at this share of twins, by seed."""
    return {seed: -gap for seed, gap in gaps(TWIN_CLAIMS[share], results).items()}


def growth_of_lead(results: Results) -> Estimate | None:
    """Return the lead with a twin for every fact less the lead with none, paired by seed."""
    none, every = leads(0, results), leads(1, results)
    return estimate(every[seed] - none[seed] for seed in none if seed in every)


def long_pairs(results: Results) -> list[tuple[Result, Result]]:
    """Return each long run after the usual run of its seed, where both are finished."""
    usual = {run["seed"]: run for run in runs_of(results, *LONG._replace(variant=""))}
    return [(usual[run["seed"]], run) for run in runs_of(results, *LONG) if run["seed"] in usual]


def verdict(claim: Claim, found: Estimate | None) -> tuple[str, str]:
    """Return whether the direction is shown, and whether an effect as large as the paper's is excluded."""
    if not found or found.margin is None or found.seeds < claim.seeds:
        return (f"pending: {found.seeds if found else 0} of {claim.seeds} seeds",) * 2
    low, high = claim.sign * found.mean - found.margin, claim.sign * found.mean + found.margin
    direction = "shown" if low > 0 else "the opposite is shown" if high < 0 else "not shown"
    return direction, "excluded" if high < claim.sign * claim.published else "not excluded"
