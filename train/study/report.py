"""The replication study's report and its plot, from the cells that are finished."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from hmgen.errors import InputError
from hmgen.eval.pages import render
from hmgen.train.study import claims
from hmgen.train.study.claims import Estimate, Result, Results, best, estimate, runs_of
from hmgen.train.study.plan import (
    ARMS,
    CASE_STUDIES,
    CLAIMS,
    COLUMNS,
    PARTS,
    PUBLISHED,
    PUBLISHED_CASES,
    STRICT_MODELS,
    SYNTHETIC,
    WIKIPEDIA,
    Arm,
    Cell,
    cells_of,
)

TITLES = {SYNTHETIC: "Synthetic", WIKIPEDIA: "Wikipedia"}
NAMES = {"bleu": "BLEU", "redundancy": "Redundancy", "enrich": "Enrich"}
NAMES |= {f"c_{kind}": f"C_{kind}" for kind in ("single", "part", "perfect")}


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}); delete it to have it made again") from None


def finished(out: Path) -> Results:
    results = map(read_json, sorted((out / "scores").glob("*.json")))
    return {Cell(**{name: one[name] for name in Cell._fields if name in one}): one for one in results}


def _shown(metric: str, found: Estimate | None, sign: str = "") -> str:
    decimals = 3 if metric in ("redundancy", "enrich") else 1
    if found is None:
        return "-"
    return f"{found.mean:{sign}.{decimals}f}" + (
        "" if found.margin is None else f" ± {found.margin:.{decimals}f}"
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _cells(checkpoints: Sequence[Result], metrics: Sequence[str]) -> list[str]:
    return [_shown(name, estimate([one["test"][name] for one in checkpoints])) for name in metrics]


def _beside_published(results: Results, source: str) -> str:
    rows = []
    for model, published in PUBLISHED[source].items():
        runs = runs_of(results, source, "paper", model)
        ours = _cells([*map(best, runs)], COLUMNS[source])
        gain = f"{100 * max(map(claims.late_gain, runs)):.1f}%" if runs else "-"
        rows.append([model, len(runs), *(f"{a} ({b:g})" for a, b in zip(ours, published, strict=True)), gain])
    return _table(["model", "seeds", *(NAMES[name] for name in COLUMNS[source]), "late gain"], rows)


def _at_equal_redundancy(results: Results, source: str) -> str:
    runs = {model: some for model in PUBLISHED[source] if (some := runs_of(results, source, "paper", model))}
    if not runs:
        return ""
    target, metrics = claims.common_redundancy(results, source), ("redundancy", "c_part", "c_perfect")
    rows = [
        [model, *_cells([claims.at_redundancy(r, target) for r in some], metrics)]
        for model, some in runs.items()
    ]
    return _table([f"{TITLES[source]}, nearest {target:.3f}", *(NAMES[name] for name in metrics)], rows)


def _compared(results: Results, arms: Iterable[Arm]) -> str:
    """Each at its best checkpoint."""
    groups = {arm: runs for arm in arms if (runs := runs_of(results, *arm))}
    rows = [
        [
            TITLES[arm.source],
            arm.protocol,
            arm.model,
            "shuffled" if arm.variant == "shuffled" else "as prepared",
            len(runs),
            *_cells([*map(best, runs)], [*NAMES]),
        ]
        for arm, runs in groups.items()
    ]
    return _table(["set", "protocol", "model", "lists", "seeds", *NAMES.values()], rows)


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
            means = (_shown(name, estimate(claims.late_mean(run, name) for run in runs)) for name in columns)
            rows.append([arm.model, arm.variant or "as in Table 3", len(runs), *means])
    return _table(["model", "variant", "seeds", "C_perfect", "seen", "unseen", "Redundancy"], rows)


def _of_references(results: Results, source: str) -> Result | None:
    runs = (run for model in PUBLISHED[source] for run in runs_of(results, source, "paper", model))
    return next((run["references"] for run in runs if "references" in run), None)


def _case_studies(results: Results) -> str:
    runs = {
        (source, model): next(
            (run for run in runs_of(results, source, "paper", model) if "case_studies" in run), None
        )
        for source in PUBLISHED
        for model in ("genqa", "hs-cumuattn")
    }
    sections = []
    for question, memory in CASE_STUDIES.items():
        slots = "; ".join(f"{number} {key}: {value}" for number, (key, value) in enumerate(memory))
        rows = [
            [
                TITLES[source],
                model,
                run["seed"],
                re.sub(r"([\\|<*_`])", r"\\\1", run["case_studies"][question]),
            ]
            for (source, model), run in runs.items()
            if run and question in run["case_studies"]
        ]
        sections += [f"*{question}* ({slots})\n\n{_table(['set', 'model', 'seed', 'output'], rows)}"] * bool(
            rows
        )
    return "\n\n".join(sections)


def _verdicts(results: Results) -> str:
    rows = []
    for claim in CLAIMS:
        first, new = (claims.effect(claim, results, is_new) for is_new in (False, True))
        pairs = "; ".join(f"{a} − {b}" for a, b in claim.pairs)
        effects = (_shown(claim.metric, one, "+") for one in (Estimate(claim.published, None), first, new))
        rows.append(
            [
                claim.text,
                f"{NAMES[claim.metric]}: {pairs}",
                *effects,
                new.seeds if new else 0,
                *claims.verdict(claim, new),
            ]
        )
    return _table(
        [
            "claim",
            "mean of",
            "the paper",
            "seeds 0 to 2",
            "new seeds",
            "of them",
            "the direction",
            "the paper's size",
        ],
        rows,
    )


def _sizes(results: Results) -> str:
    ours = {cell.source: run["cases_by_split"] for cell, run in results.items() if cell.protocol == "paper"}
    rows = [
        [
            TITLES[source],
            *(" / ".join(f"{n:,}" for n in some) for some in (theirs, ours.get(source, {}).values())),
        ]
        for source, theirs in PUBLISHED_CASES.items()
    ]
    return _table(["train / dev / test", "the paper", "here"], rows)


def _plot(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    for axes, (source, models) in zip(figure.subplots(1, 2), PUBLISHED.items(), strict=True):  # type: ignore[arg-type]
        for model in models:
            steps = zip(
                *(run["checkpoints"] for run in runs_of(results, source, "paper", model)), strict=True
            )
            points = [
                [fmean(r["dev"][name] or 0 for r in rows) for name in ("redundancy", "c_perfect")]
                for rows in steps
            ]
            if points:
                colour = f"C{list(PUBLISHED[SYNTHETIC]).index(model)}"
                axes.plot(*zip(*points, strict=True), ".-", color=colour, label=model, linewidth=1, alpha=0.8)
                axes.plot(*points[-1], "o", color=colour, markersize=9)
        axes.set(title=TITLES[source], xlabel="Redundancy on dev", ylabel="C_perfect on dev (%)")
        if axes.lines:
            axes.legend(frameon=False)
    figure.savefig(path, dpi=100, metadata={"Software": None})


def write(out: Path) -> None:
    results = finished(out)
    _plot(results, out / "curves.png")
    devices = [run["devices"] for run in results.values()]
    text = render(
        Path(__file__).parent / "templates" / "report.md",
        study=read_json(out / "study.json"),
        parts={part: (len(results.keys() & cells_of(part)), len(cells_of(part))) for part in PARTS},
        orders=_orders(results),
        checklist=_checklist(results),
        references={TITLES[source]: _of_references(results, source) for source in PUBLISHED},
        case_studies=_case_studies(results),
        hardware=sorted(
            {"{count} × {kind}, with {cpu_cores} of the cores of {processor}".format(**d) for d in devices}
        ),
        jax=sorted({run["versions"]["jax"] for run in results.values()}),
        verdicts=_verdicts(results),
        tables={source: _beside_published(results, source) for source in PUBLISHED},
        equal=[table for source in PUBLISHED if (table := _at_equal_redundancy(results, source))],
        protocols=_protocols(results),
        sizes=_sizes(results),
    )
    (out / "report.md").write_text(text, encoding="utf-8")
