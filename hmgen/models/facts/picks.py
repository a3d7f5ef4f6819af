"""From a question to the slots that answer it, with a confidence that dev has calibrated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hmgen.models.facts.asked import asked_keys, asked_slots, naming_slots
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.picker import DECISIVE, FAMILIAR, Picker
from hmgen.models.facts.question_templates import question_template
from hmgen.records.record import Record
from hmgen.text.grounding import BACKWARDS, Grounding
from hmgen.text.tokens import find_mentions, fold

MOST_HIDDEN_KEYS = 20
PRIOR = 10.0  # It takes about this many mistakes on dev to move the calibration far.


class Picks(NamedTuple):
    slots: tuple[int, ...]  # in the order that they are asked for
    evidence: float
    is_familiar: bool
    are_subjects: bool = False  # The answers are the slots' subjects.


def picker_of(grounding: Grounding, config: FactConfig, hidden: str | None = None) -> Picker:
    return Picker(grounding, {fold(key): map(fold, r.verbs) for key, r in config.relations.items()}, hidden)


def slots_under(key: str, record: Record, grounding: Grounding) -> list[int]:
    """Return the key's own slots and their equivalents; or, if it has none, whatever its equivalents hold."""
    if key.startswith(BACKWARDS):
        return [
            n
            for n in naming_slots(record)
            if BACKWARDS + grounding.fact_key(fold(record.memory[n].key)) == key
        ]
    slots = {n: slot for n, slot in enumerate(record.memory) if grounding.fact_key(fold(slot.key)) == key}
    if (
        len(subjects := {fold(slot.subject): fold(slot.subject) for slot in record.memory if slot.subject})
        > 1
    ):
        named = {mention.value for mention in find_mentions(record.question, subjects)}
        slots = {n: slot for n, slot in slots.items() if not slot.subject or fold(slot.subject) in named}
    own = {fold(slot.value) for slot in slots.values() if fold(slot.key) == key}
    return [number for number, slot in slots.items() if not own or fold(slot.value) in own]


def pick(picker: Picker, record: Record, grounding: Grounding) -> Picks:
    facts = {fold(slot.key) for slot in record.memory}.difference(grounding.named_keys)
    if grounding.holds_only_answers and len(facts) == 1:
        return Picks(tuple(slots_under(grounding.fact_key(min(facts)), record, grounding)), FAMILIAR, True)
    reading = picker.read(question_template(record, grounding), sorted({slot.key for slot in record.memory}))
    found = [slots_under(key, record, grounding) for key in reading.keys]
    directions = {key.startswith(BACKWARDS) for key in reading.keys}
    is_partial = not all(found) or len(directions) > 1
    evidence = min(reading.evidence, 0) - DECISIVE if is_partial else reading.evidence
    return Picks(
        tuple(number for some in found for number in some), evidence, reading.is_familiar, True in directions
    )


def confidence_of(picks: Picks, calibration: dict[str, float]) -> float:
    log_odds = calibration.get("slope", 1) * picks.evidence + calibration.get("bias", 0)
    return float(0.5 + 0.5 * np.tanh(log_odds / 2)) if picks.slots else 0.0


def calibrate(records: Sequence[Record], grounding: Grounding, config: FactConfig) -> dict[str, float]:
    """Fit Platt's scaling on `records`, and on the same questions with their key hidden from the picker."""
    from scipy.optimize import minimize

    def values(record: Record, slots: Iterable[int]) -> set[str]:
        return {fold(record.memory[slot].value) for slot in slots}

    picker, cases, by_key = picker_of(grounding, config), [], dict[str, list[Record]]()
    for record in records:
        if (asked := asked_slots(record, grounding)) is not None:
            picks = pick(picker, record, grounding)
            cases.append((picks, values(record, picks.slots) == values(record, asked), 1.0))
            for key in asked_keys(record, grounding, asked) if not grounding.holds_only_answers else ():
                by_key.setdefault(key, []).append(record)
    weight = config.unanswerable / (1 - config.unanswerable)
    for key, _ in Counter({key: len(by_key[key]) for key in sorted(by_key)}).most_common(MOST_HIDDEN_KEYS):
        ignorant = picker_of(grounding, config, hidden=key)
        for record in by_key[key]:
            memory = [slot for slot in record.memory if grounding.fact_key(fold(slot.key)) != key]
            cases.append(
                (pick(ignorant, record.model_copy(update={"memory": memory}), grounding), False, weight)
            )
    rows = [(picks.evidence, is_right, weight) for picks, is_right, weight in cases if picks.slots]
    evidence, is_right, weights = np.array(rows, float).reshape(-1, 3).T

    def cost(line: np.ndarray) -> float:
        log_odds = line[0] * evidence + line[1]
        errors = np.logaddexp(0, log_odds) - is_right * log_odds
        return float(weights @ errors + PRIOR * ((line[0] - 1) ** 2 + line[1] ** 2))

    slope, bias = minimize(cost, [1, 0], bounds=[(0.1, None), (None, None)]).x
    return {"slope": round(float(slope), 3), "bias": round(float(bias), 3)}
