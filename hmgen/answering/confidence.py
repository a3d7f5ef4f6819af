"""How likely an answer is to be right: a logistic model of what can be seen of its parse, fitted on dev."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hmgen.answering.readings import Reading
from hmgen.models.parser import checklist
from hmgen.models.parser.answerer import Parse
from hmgen.models.parser.linking import Item, words_used

THRESHOLD = "threshold"  # the calibration's entry for the default `min_confidence`
UNCALIBRATED = {"log odds": 1.0, THRESHOLD: 0.8}
WRONG_AT_MOST, SMALLEST_GROUP, PRIOR = 0.035, 200, 2.0


def _log_odds(probability: float) -> float:
    clipped = min(max(probability, 1e-3), 1 - 1e-3)
    return math.log(clipped / (1 - clipped))


def evidence_for(best: Reading, readings: Sequence[Reading], parse: Parse) -> dict[str, float]:
    steps = [step for step in best.program if isinstance(step, Item)]
    explained = words_used(steps)
    left_over = [one for one in parse.items if one.words and not explained.intersection(one.words)]
    columns = [one for one in steps if one.column and one.table and one.kind == "column"]
    valued = {one.column for one in steps if one.kind == "cell"}
    unnamed = [one for one in columns if not one.named_by and one.column not in valued]
    others = [one for one in readings if one is not best]
    outputs = [*itertools.takewhile(lambda step: isinstance(step, Item), best.program[1:])]
    return {
        "bias": 1.0,
        "log odds": _log_odds(best.probability),
        "log odds of a rival": _log_odds(max((one.probability for one in others if one.answers), default=0)),
        "log odds of a refusal": _log_odds(sum(one.probability for one in others if not one.sql)),
        "steps": math.log(len(best.program)),
        "words left over": math.log1p(sum(one.kind == "word" for one in left_over)),
        "names left over": min(len(checklist.strange_names(parse.question, parse.items)), 1),
        "values left over": any(one.match and one.match.share > 0.4 for one in left_over),
        "headers left over": any(
            is_whole and place not in explained
            for one in parse.items
            if one.kind == "column"
            for place, is_whole in one.named_by.items()
        ),
        "columns not named": len(
            {one.column for one in unnamed if one.table and one.column is not one.table.label}
        ),
        "columns named in part": any(one.named_by and not any(one.named_by.values()) for one in columns),
        "inexact values": any(one.match and one.match.closeness in ("part", "shared") for one in steps),
        "rows' places": any(one.kind == "place" for one in steps),
        "a count": "count" in best.program[:2],
        "a sum or an average": best.program[1] in ("sum", "avg"),
        "arithmetic": best.program[1] in ("-", "+", "difference", "/", "percentage"),
        "a sum of years or ids": any(
            name in ("sum", "avg")
            and isinstance(one, Item)
            and one.column
            and (one.column.is_year or one.column.is_id)
            for name, one in itertools.pairwise(best.program)
        ),
        "an output twice": len({*outputs}) < len(outputs),
        "the answer is in the question": "order" not in best.program
        and {*best.answers} <= {text for one in steps if one.kind == "cell" for text in one.texts},
        "a negative number": best.answers[0].startswith("-"),
        "a zero": best.answers == ["0"],
        "several answers": len(best.answers) > 1,
        "a tie": len(best.answers) > 1 and best.program[-3:] == ["limit", "1", ")"],
        "several tables": len({one.table for one in steps if one.table}) > 1,
    }


def confidence_of(evidence: Mapping[str, float], calibration: Mapping[str, float]) -> float:
    log_odds = sum(value * calibration.get(name, 0) for name, value in evidence.items())
    return round(0.5 + 0.5 * math.tanh(log_odds / 2), 4)


class Case(NamedTuple):
    """A dev question. It has no evidence if it would be refused at any threshold."""

    group: str
    evidence: dict[str, float] | None
    is_right: bool


def threshold_of(
    cases: Sequence[Case], calibration: Mapping[str, float], limits: Mapping[str, float] | None = None
) -> float:
    """Return the lowest threshold at which no group has too many wrong answers."""
    groups = [[one for one in cases if one.group == name] for name in {one.group for one in cases}]
    threshold = 0.5
    for group in [some for some in groups if limits or len(some) >= SMALLEST_GROUP] or [[*cases]]:
        wrong = [
            confidence_of(one.evidence, calibration) for one in group if one.evidence and not one.is_right
        ]
        too_many = sorted(wrong, reverse=True)[
            int((limits[group[0].group] if limits else WRONG_AT_MOST) * len(group)) :
        ]
        threshold = max([threshold, *(round(one + 0.005, 2) for one in too_many[:1])])
    return min(threshold, 0.99)


def fitted(cases: Sequence[Case], limits: Mapping[str, float] | None = None) -> dict[str, float]:
    """Return the weights, with the default threshold."""
    from scipy.optimize import minimize

    answered = [(one.evidence, one.is_right) for one in cases if one.evidence]
    if not answered:
        return dict(UNCALIBRATED)
    names = [*answered[0][0]]
    x, y = (
        np.array([[*one.values()] for one, _ in answered], float),
        np.array([right for _, right in answered]),
    )
    start = np.array([UNCALIBRATED.get(name, 0) for name in names])

    def cost(weights: np.ndarray) -> float:
        log_odds = x @ weights
        return float(
            (np.logaddexp(0, log_odds) - y * log_odds).sum() + PRIOR * ((weights - start) ** 2).sum()
        )

    calibration = dict(zip(names, minimize(cost, start).x.round(3).tolist(), strict=True))
    return calibration | {THRESHOLD: threshold_of(cases, calibration, limits)}
