"""The size of a model and the length of its training, for a small data set."""

import itertools
from typing import Any

from hmgen.records.files import read_lines
from hmgen.records.record import Record
from hmgen.storage.buckets import Location

ENOUGH_FOR_THE_DEFAULTS = 10_000  # references
EXAMPLES_PER_STEP, EPOCHS, FEWEST_STEPS = 32, 12, 400


def sized_to(data: Location) -> dict[str, Any]:
    """Return the default preset's sizes for this data. Stored runs resume only while it gives the same."""
    if not (train := data / "train.jsonl").is_file():
        return {}
    records = itertools.islice(read_lines(Record, train, quiet=True), ENOUGH_FOR_THE_DEFAULTS)
    references = sum(max(1, len(record.references)) for _, record in records)
    if references >= ENOUGH_FOR_THE_DEFAULTS:
        return {}
    steps = max(FEWEST_STEPS, round(references * EPOCHS / EXAMPLES_PER_STEP, -2))
    width, rate = (48, 0.008) if references < 2000 else (96, 0.004)
    return {
        "width": width,
        "learning_rate": rate,
        "steps": int(steps),
        "decay_steps": int(steps),
        "buckets": 1,
    }
