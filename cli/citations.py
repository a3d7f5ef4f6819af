"""An answer and its sources, for a person at a terminal."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hmgen.records import Prediction, Record

MOST_FACTS = 40


def _printable(line: str) -> str:
    """A control character in a value must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], line)


def cited_answer(record: "Record", prediction: "Prediction") -> str:
    """The text, and under it each slot or passage that it was copied from, and what it left out."""
    from hmgen.records import Borrowed, Copy

    slots = {copy.slot for copy in prediction.copies}
    slots |= {b.slot for b in prediction.borrowed if isinstance(b, Borrowed) and b.slot is not None}
    phrases = [b for b in prediction.borrowed if isinstance(b, Borrowed) and b.source == "phrase"]
    spans: list[Copy | Borrowed] = [*prediction.copies, *phrases]
    first = {span.slot: span.start for span in reversed(spans)}
    lines = [prediction.text]
    ordered = sorted(slots, key=lambda number: first.get(number, len(prediction.text)))
    if (
        chains := prediction.picks
        if prediction.memory and all(slot.subject for slot in prediction.memory)
        else None
    ):
        ordered = chains[:MOST_FACTS]  # The planner's, of which the text names only the ends.
    for number in ordered:
        slot = (prediction.memory or record.memory)[number]
        lines.append(f"  [{number}] {f'{slot.subject}, ' if slot.subject else ''}{slot.key}: {slot.value}")
    if chains and chains[MOST_FACTS:]:
        lines.append(f"  and {len(chains) - MOST_FACTS:,} more facts, which --format hmgen lists")
    if record.passages and prediction.passage is not None and not prediction.no_answer:
        lines.append(f"  [{prediction.passage}] {record.passages[prediction.passage].text}")
    if prediction.missing:
        lines.append(f"  left out: {'; '.join(prediction.missing)}")
    if prediction.truncated:
        lines.append("  cut off at the run's max_tokens")
    lines += [f"  or ({one.log_prob}): {one.text}" for one in (prediction.alternatives or [])[1:]]
    return "\n".join(map(_printable, lines))
