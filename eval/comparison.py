"""Differences between systems on the same cases, with paired bootstrap intervals."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hmgen.data_pipelines.splits import check_protocol
from hmgen.eval import metrics, msmarco
from hmgen.eval.measures import Measure
from hmgen.eval.pairing import pair_predictions
from hmgen.records import Prediction, Record

RESAMPLES = 1000


class Difference(NamedTuple):
    """`low` to `high` is the 95% interval of `difference`, which is `score` minus the first system's."""

    first: float
    score: float
    difference: float
    low: float
    high: float
    p: float | None


def _difference(first: Measure, other: Measure, seed: int) -> Difference | None:
    before, after, cases = first.value(), other.value(), len(first.counts)
    if before is None or after is None:
        return None
    random = np.random.default_rng(seed)
    samples = (random.integers(cases, size=cases) for _ in range(RESAMPLES))
    pairs = ((first.value(rows), other.value(rows)) for rows in samples)
    gaps = np.array([b - a for a, b in pairs if a is not None and b is not None])
    low, high = np.quantile(gaps, [0.025, 0.975]).tolist()
    p = min(1, 2 * (1 + min((gaps <= 0).sum(), (gaps >= 0).sum())) / (1 + len(gaps)))
    return Difference(before, after, after - before, low, high, float(p))


def compare(
    records: Sequence[Record],
    systems: Sequence[Sequence[Prediction]],
    protocol: str = "strict",
    seed: int = 0,
) -> list[dict[str, Difference]]:
    """Compare each later system with the first, on every metric that both have."""
    if metrics.is_for_passages(records, protocol):
        measures = [msmarco.passage_measures(records, one) for one in systems]
        corpora: list[dict] = [{} for _ in systems]
    else:
        corpora = [metrics.bleu_corpora(records, [p.text for p in one], protocol) for one in systems]
        measures = [
            metrics.measures(records, one, protocol) | {name: c.measure() for name, c in some.items()}
            for one, some in zip(systems, corpora, strict=True)
        ]
    results = []
    for other, other_corpora in zip(measures[1:], corpora[1:], strict=True):
        rows = {name: row for name in other if (row := _difference(measures[0][name], other[name], seed))}
        for name in rows.keys() & other_corpora:
            rows[name] = rows[name]._replace(p=corpora[0][name].p_value(other_corpora[name]))
        results.append(rows)
    return results


def compare_files(
    file: Path, predictions: Sequence[Path], protocol: str, seed: int
) -> list[dict[str, Difference]]:
    check_protocol(protocol, metrics.SCORING_PROTOCOLS)
    paired = [pair_predictions(path, file, protocol) for path in predictions]
    shared = set.intersection(*({record.id for record in records} for records, _ in paired))
    systems = [[one for one in system if one.id in shared] for _, system in paired]
    return compare([record for record in paired[0][0] if record.id in shared], systems, protocol, seed)
