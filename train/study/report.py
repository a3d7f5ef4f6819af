"""The replication study's report and its plot, from the cells that are finished."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from hmgen.errors import InputError
from hmgen.eval.pages import render
from hmgen.train.study import claims
from hmgen.train.study.claims import Estimate, Result, Results, best, estimate, runs_of
from hmgen.train.study.plan import (
    CELLS,
    COLUMNS,
    PUBLISHED,
    PUBLISHED_CASES,
    STRICT_MODELS,
    SYNTHETIC,
    WIKIPEDIA,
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
    files = {cell: out / "scores" / f"{cell.name}.json" for cell in CELLS}
    return {cell: read_json(file) for cell, file in files.items() if file.exists()}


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


def _protocols(results: Results) -> str:
    kinds = [("paper", STRICT_MODELS[0]), *(("strict", model) for model in STRICT_MODELS)]
    groups = {(source, *kind): runs_of(results, source, *kind) for source in PUBLISHED for kind in kinds}
    rows = [
        [TITLES[source], protocol, model, len(runs), *_cells([*map(best, runs)], [*NAMES])]
        for (source, protocol, model), runs in groups.items()
    ]
    return _table(["set", "protocol", "model", "seeds", *NAMES.values()], rows)


def _verdicts(results: Results) -> str:
    rows = []
    for claim in claims.CLAIMS:
        effect, verdict = claims.verdict(claim, results)
        table, column = PUBLISHED[SYNTHETIC], COLUMNS[SYNTHETIC].index(claim.metric)
        published = Estimate(fmean(table[a][column] - table[b][column] for a, b in claim.pairs), None)
        pairs = "; ".join(f"{a} − {b}" for a, b in claim.pairs)
        effects = (_shown(claim.metric, one, "+") for one in (published, effect))
        rows.append([claim.text, f"{NAMES[claim.metric]}: {pairs}", *effects, verdict])
    return _table(["claim", "mean of", "the paper", "here", "verdict"], rows)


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
        finished=len(results),
        cells=len(CELLS),
        level=claims.LEVEL,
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
