"""The report's appendix: the tables under the `paper` protocol, and the parts that explain them."""

from collections.abc import Iterable
from typing import Any

from hmgen.train.study import claims
from hmgen.train.study.claims import Result, Results, best, estimate, runs_of
from hmgen.train.study.plan import ARMS, PUBLISHED, STRICT_MODELS, SYNTHETIC, Arm
from hmgen.train.study.tables import NAMES, TITLES, beside_published, on_test, shown, table


def _at_equal_redundancy(results: Results, source: str) -> str:
    runs = {model: some for model in PUBLISHED[source] if (some := runs_of(results, source, "paper", model))}
    if not runs:
        return ""
    target, metrics = claims.common_redundancy(results, source), ("redundancy", "c_part", "c_perfect")
    rows = [
        [model, *on_test([claims.at_redundancy(r, target) for r in some], metrics)]
        for model, some in runs.items()
    ]
    return table([f"{TITLES[source]}, nearest {target:.3f}", *(NAMES[name] for name in metrics)], rows)


def _compared(results: Results, arms: Iterable[Arm]) -> str:
    """Return a table of the arms, each at its best checkpoint."""
    groups = {arm: runs for arm in arms if (runs := runs_of(results, *arm))}
    rows = [
        [
            TITLES[arm.source],
            arm.protocol,
            arm.model,
            "shuffled" if arm.variant == "shuffled" else "as prepared",
            len(runs),
            *on_test([*map(best, runs)], [*NAMES]),
        ]
        for arm, runs in groups.items()
    ]
    return table(["set", "protocol", "model", "lists", "seeds", *NAMES.values()], rows)


def _protocols(results: Results) -> str:
    arms = [
        arm
        for easy in ARMS["protocol"]
        for arm in (easy, *(Arm(easy.source, "strict", m) for m in STRICT_MODELS))
    ]
    return _compared(results, arms)


def _orders(results: Results) -> str:
    return _compared(results, [one for arm in ARMS["order"] for one in (arm._replace(variant=""), arm)])


def _checklist(results: Results) -> str:
    rows, columns = [], ("c_perfect", "c_perfect_seen", "c_perfect_unseen", "redundancy")
    for arm in [*(Arm(SYNTHETIC, "paper", model) for model in ("genqa", "checklist")), *ARMS["checklist"]]:
        if runs := [run for run in runs_of(results, *arm) if "references" in run] or runs_of(results, *arm):
            means = (shown(name, estimate(claims.late_mean(run, name) for run in runs)) for name in columns)
            rows.append([arm.model, arm.variant or "as in Table 3", len(runs), *means])
    return table(["model", "variant", "seeds", "C_perfect", "seen", "unseen", "Redundancy"], rows)


def _of_references(results: Results, source: str) -> Result | None:
    runs = (run for model in PUBLISHED[source] for run in runs_of(results, source, "paper", model))
    return next((run["references"] for run in runs if "references" in run), None)


def contents(results: Results) -> dict[str, Any]:
    """Return what `templates/appendix.md` is filled with."""
    return {
        "tables": {source: beside_published(results, source, "paper", best) for source in PUBLISHED},
        "equal": [one for source in PUBLISHED if (one := _at_equal_redundancy(results, source))],
        "references": {TITLES[source]: _of_references(results, source) for source in PUBLISHED},
        "checklist": _checklist(results),
        "orders": _orders(results),
        "protocols": _protocols(results),
    }
