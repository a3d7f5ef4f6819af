"""Scores for answers from a whole table, where a record has answers and no memory to find them in."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from hmgen.records import Prediction, Record
from hmgen.text.answers import are_same_answers, is_same_answer

SCORES = ("first_right", "right", "refused", "wrong")


def _outcome(record: Record, prediction: Prediction) -> tuple[bool, ...]:
    """Return how a prediction fared. It is right if it gives exactly the answers, or refuses with none."""
    is_refusal = bool(prediction.no_answer)
    wanted, given = record.answers, [] if is_refusal else prediction.answers or []
    is_right = are_same_answers(wanted, given) if wanted else is_refusal
    return (
        is_right or any(is_same_answer(one, first) for first in given[:1] for one in wanted),
        is_right,
        is_refusal and not is_right,
        not (is_right or is_refusal),
    )


def score_answers(
    records: Sequence[Record], predictions: Sequence[Prediction], fields: Sequence[str]
) -> dict[str, Any]:
    """Return the scores in percent: over all records, and by each of their `fields`."""

    def shares(some: list[tuple[bool, ...]]) -> dict[str, Any]:
        return {"cases": len(some)} | {
            name: 100 * sum(column) / len(some)
            for name, column in zip(SCORES, zip(*some, strict=True), strict=False)
        }

    outcomes = [*map(_outcome, records, predictions)]
    scores = shares(outcomes)
    for field in fields:
        groups = defaultdict(list)
        for record, outcome in zip(records, outcomes, strict=True):
            groups[getattr(record, field) or "(none)"].append(outcome)
        scores[f"by_{field}"] = {name: shares(some) for name, some in sorted(groups.items())}
    return scores
