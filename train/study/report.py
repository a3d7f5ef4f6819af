"""The replication study's report, from the runs that are finished."""

import itertools
import json
import re
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import Any

from hmgen.errors import InputError
from hmgen.eval.pages import render
from hmgen.train.study import appendix, claims, plots
from hmgen.train.study.claims import Estimate, Result, Results, effect, estimate, last, runs_of
from hmgen.train.study.mechanism import POINTS
from hmgen.train.study.plan import (
    CASE_STUDIES,
    CLAIMS,
    HETEROGENEOUS,
    HETEROGENEOUS_CLAIMS,
    LONG,
    PARTS,
    PUBLISHED,
    PUBLISHED_CASES,
    SYNTHETIC,
    TWIN_CLAIMS,
    WHOLE_MODEL,
    WIKIPEDIA,
    Claim,
    RunSpec,
    specs_of,
)
from hmgen.train.study.tables import NAMES, beside_published, shown, table

NOTE, HETEROGENEOUS_NOTE = "study.json", "heterogeneous.json"  # the settings that runs share
PAGES = ("report.md", "appendix.md")
_DIRECTIONS = {"shown": "Confirmed", "not shown": "Not confirmed", "the opposite is shown": "Reversed"}
_SHARES = {0: "none", 0.5: "half", 1: "all"}


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}); delete it to have it made again") from None


def finished(out: Path) -> Results:
    results = map(read_json, sorted((out / "scores").glob("*.json")))
    return {RunSpec(**{name: one[name] for name in RunSpec._fields if name in one}): one for one in results}


def _published(claim: Claim) -> str:
    return shown(claim.metric, Estimate(claim.published, None), "+")


def _in_words(claim: Claim, results: Results) -> str:
    found = effect(claim, results)
    direction, size = claims.verdict(claim, found)
    if direction not in _DIRECTIONS:
        return f"**{claim.text}: {direction}.**"
    return (
        f"**{claim.text}: {_DIRECTIONS[direction].lower()}.** {NAMES[claim.metric]} changes by "
        f"{shown(claim.metric, found, '+')}. The paper's {_published(claim)} is {size}."
    )


def _growth_in_words(results: Results) -> str:
    text, found = "Cumulative attention gains from twin slots", claims.growth_of_lead(results)
    direction, _ = claims.verdict(TWIN_CLAIMS[1]._replace(sign=1), found)
    if direction not in _DIRECTIONS:
        return f"**{text}: {direction}.**"
    none, every = (shown("redundancy", estimate(claims.leads(n, results).values()), "+") for n in (0, 1))
    return (
        f"**{text}: {_DIRECTIONS[direction].lower()}.** Its lead in Redundancy is {none} with no twins, and "
        f"{every} with a twin for every fact, where a negative lead means that it repeats more. "
        f"The gain is {shown('redundancy', found, '+')}."
    )


def _run_numbers(claim: Claim) -> str:
    """Return the numbers that `--cell` takes for the claim's runs, as in `0-3, 7`."""
    specs = specs_of(HETEROGENEOUS if claim.protocol == HETEROGENEOUS else "claims")
    arms = {(claim.source, claim.protocol, model, claim.variant) for model in claim.models}
    numbers = [number for number, spec in enumerate(specs) if spec.arm in arms]
    spans = [[n for _, n in span] for _, span in itertools.groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _comparison(results: Results) -> str:
    rows = []
    for first in (*CLAIMS, *WHOLE_MODEL):
        for claim in (first._replace(protocol=HETEROGENEOUS), first):
            if not (found := effect(claim, results)):
                continue
            at_best = effect(claim, results, claims.at_best)
            rows.append(
                [
                    f"{NAMES[claim.metric]}: {'; '.join(f'{a} − {b}' for a, b in claim.pairs)}",
                    _published(claim),
                    f"`{claim.protocol}`",
                    found.seeds,
                    *(shown(claim.metric, one, "+") for one in (found, at_best)),
                ]
            )
    return table(["mean of", "the paper", "memory", "seeds", "as planned", "best checkpoints"], rows)


def _twins(results: Results) -> str:
    rows = []
    for (share, claim), model in itertools.product(TWIN_CLAIMS.items(), TWIN_CLAIMS[0].models):
        if runs := runs_of(results, SYNTHETIC, HETEROGENEOUS, model, claim.variant):
            lead = estimate(claims.leads(share, results).values()) if model == "hs-cumuattn" else None
            scores = (
                shown(name, estimate(last(run)["test"][name] for run in runs))
                for name in ("c_perfect", "redundancy")
            )
            rows.append([_SHARES[share], model, *scores, shown("redundancy", lead, "+")])
    return table(["facts with a twin", "model", "C_perfect", "Redundancy", "lead"], rows)


def _suppression(results: Results, model: str, variant: str) -> dict[str, Estimate | None]:
    """Return the means over seeds of `mechanism.twin_suppression`, or nothing if no run has them."""
    runs = [
        run["twins"] for run in runs_of(results, SYNTHETIC, HETEROGENEOUS, model, variant) if run["twins"]
    ]
    return {name: estimate(run[name] for run in runs) for name in (runs[0] if runs else ())}


def _mechanism(results: Results) -> str:
    rows, columns = [], ("due", "said", "integral", "through_history", "through_query")
    for (share, claim), model in itertools.product(TWIN_CLAIMS.items(), PUBLISHED[SYNTHETIC]):
        if means := _suppression(results, model, claim.variant):
            rows.append([_SHARES[share], model, *(shown(name, means[name]) for name in columns)])
    header = ["P(twin), due", "P(twin), said", "fall", "through cH", "through the memory's query"]
    return table(["facts with a twin", "model", *header], rows)


def _progress(results: Results) -> str:
    """Return hs-cumuattn's scores on dev in the second half of training, and after twice the steps."""
    pairs = claims.long_pairs(results)
    groups = [
        ("`paper`", runs_of(results, SYNTHETIC, "paper", LONG.model), (0.5, 1)),
        ("`heterogeneous`", runs_of(results, *LONG._replace(variant="")), (0.5, 0.8, 1)),
        ("`heterogeneous`, the long runs' seeds", [usual for usual, _ in pairs], (1,)),
        ("`heterogeneous`, long runs", [long for _, long in pairs], (1,)),
    ]
    rows = []
    for name, runs, shares in groups:
        for share in shares if runs else ():
            points = [
                next(row for row in run["checkpoints"] if row["step"] >= share * last(run)["step"])
                for run in runs
            ]
            loss = fmean(point["dev_loss"] for point in points)
            perfect, redundancy = (
                fmean(point["dev"][metric] or 0 for point in points) for metric in ("c_perfect", "redundancy")
            )
            step = f"{points[0]['step']:,}"
            rows.append([name, len(runs), step, f"{loss:.3f}", f"{perfect:.1f}", f"{redundancy:.3f}"])
    return table(["memory", "seeds", "step", "dev loss", "C_perfect", "Redundancy"], rows)


def _gain_from_length(results: Results) -> dict[str, float] | None:
    """Return what twice the steps change on dev, as means over the long runs' seeds."""
    pairs = [(last(usual), last(long)) for usual, long in claims.long_pairs(results)]
    if not pairs:
        return None
    return {
        "seeds": len(pairs),
        "loss": fmean(long["dev_loss"] - usual["dev_loss"] for usual, long in pairs),
        "c_perfect": fmean(
            (long["dev"]["c_perfect"] or 0) - (usual["dev"]["c_perfect"] or 0) for usual, long in pairs
        ),
    }


def _unseen_names(results: Results) -> dict[str, Any] | None:
    """Return coverage with and without the cases of unseen names, and the coverage claims without them."""
    runs = runs_of(results, SYNTHETIC, HETEROGENEOUS, "hs-cumuattn")
    if not runs or not (share := runs[0]["references"]["unseen"]):
        return None
    seen, unseen = (
        shown(name, estimate(claims.as_planned(run, name) for run in runs))
        for name in ("c_perfect_seen", "c_perfect_unseen")
    )
    split, history = (
        shown(claim.metric, effect(claim._replace(metric="c_perfect_seen"), results), "+")
        for claim in HETEROGENEOUS_CLAIMS[:2]
    )
    return {"share": share, "seen": seen, "unseen": unseen, "split": split, "history": history}


def is_right(question: str, marked: str) -> bool:
    """Return whether a case study's output copies each answer once, and no other value twice."""
    memory = CASE_STUDIES[question]
    asked = {value for key, value in memory if key in ("starred_actors", "directed_by")}
    said = Counter(memory[int(slot)][1] for slot in re.findall(r"\](\d+)", marked))
    return asked <= said.keys() and max(said.values()) == 1


def _case_studies(results: Results) -> str:
    rows = []
    for question, protocol in itertools.product(CASE_STUDIES, (HETEROGENEOUS, "paper")):
        runs = runs_of(results, SYNTHETIC, protocol, "hs-cumuattn")
        if outputs := [
            run["case_studies"][question] for run in runs if question in run.get("case_studies", {})
        ]:
            right = f"{sum(is_right(question, output) for output in outputs)} of {len(outputs)}"
            rows.append([question, f"`{protocol}`", right, re.sub(r"([\\|<*_`])", r"\\\1", outputs[0])])
    return table(["question", "memory", "complete, no repeat", "the first seed's output"], rows)


def _setup(results: Results, source: str, protocol: str, note: Path) -> dict[str, Any] | None:
    """Return the settings and the data of a table's runs, or None before the first of them."""
    runs: list[Result] = [run for m in PUBLISHED[source] for run in runs_of(results, source, protocol, m)]
    if not runs:
        return None
    settings, cases = read_json(note)["settings"], runs[0]["cases_by_split"]
    seen, memory = settings["steps"] * settings["batch_size"], runs[0].get("memory", {})
    return settings | {
        "cases": " / ".join(f"{count:,}" for count in cases.values()),
        "epochs": seen / cases["train"],
        "passes": seen / memory.get("training_questions", cases["train"]),
        "memory": memory,
        "seeds": len({run["seed"] for run in runs}),
    }


def write(out: Path) -> None:
    """Write the report, its appendix and their plots."""
    results = finished(out)
    plots.curves(results, out / "curves.png")
    plots.lead_by_twins(results, out / "twins.png")
    devices = [run["devices"] for run in results.values()]
    whole = WHOLE_MODEL[0]
    contents = {
        "size": read_json(out / NOTE)["size"],
        "mixed": _setup(results, SYNTHETIC, HETEROGENEOUS, out / HETEROGENEOUS_NOTE),
        "synthetic": _setup(results, SYNTHETIC, "paper", out / NOTE),
        "wikipedia": _setup(results, WIKIPEDIA, "paper", out / NOTE),
        "published_cases": [" / ".join(f"{n:,}" for n in some) for some in PUBLISHED_CASES.values()],
        "verdicts": [
            *(_in_words(claim, results) for claim in HETEROGENEOUS_CLAIMS),
            _growth_in_words(results),
        ],
        "first_verdicts": [(_in_words(claim, results), _run_numbers(claim)) for claim in CLAIMS],
        "whole_model": shown(whole.metric, effect(whole, results), "+"),
        "at_best": shown("redundancy", at_best := effect(CLAIMS[2], results, claims.at_best), "+"),
        "at_best_size": claims.verdict(CLAIMS[2], at_best)[1],
        "comparison": _comparison(results),
        "table": beside_published(results, SYNTHETIC, HETEROGENEOUS, last),
        "twins": _twins(results),
        "suppression": _suppression(results, "hs-cumuattn", ""),
        "points": POINTS,
        "without_history": _suppression(results, "genqa", ""),
        "mechanism": _mechanism(results),
        "progress": _progress(results),
        "longer": _gain_from_length(results),
        "unseen": _unseen_names(results),
        "case_studies": _case_studies(results),
        "parts": {part: (len(results.keys() & specs_of(part)), len(specs_of(part))) for part in PARTS},
        "hardware": sorted(
            {"{count} × {kind}, with {cpu_cores} of the cores of {processor}".format(**d) for d in devices}
        ),
        "jax": sorted({run["versions"]["jax"] for run in results.values()}),
    }
    for page, values in zip(PAGES, (contents, appendix.contents(results)), strict=True):
        text = render(Path(__file__).parent / "templates" / page, **values)
        (out / page).write_text(text, encoding="utf-8")
