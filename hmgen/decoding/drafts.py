"""What a search wrote for one record, and which facts that states."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hmgen.decoding.rendering import Piece
from hmgen.records.record import Slot
from hmgen.text.tokens import fold
from hmgen.text.values import identity


class Draft(NamedTuple):
    pieces: list[Piece]
    log_prob: float
    ended: bool
    # The rest is from a module that picks.
    picks: list[Piece] | None = None
    no_answer: bool | None = None
    confidence: float | None = None


def cited_slots(pieces: Iterable[Piece]) -> set[int]:
    return {piece.slot for piece in pieces if piece.source in ("value", "phrase") and piece.slot is not None}


def stated_slots(memory: Sequence[Slot], cited: Iterable[int], same_as: Mapping[str, str]) -> list[int]:
    """Return the cited slots, and those that hold the same facts: again, or under an equivalent key."""
    facts = [(fold(s.subject or ""), same_as.get(fold(s.key), fold(s.key)), fold(s.value)) for s in memory]
    said: dict[tuple[str, str, str], list[Slot]] = {}
    for number in cited:
        said.setdefault(facts[number], []).append(memory[number])
    return [
        number
        for number, slot in enumerate(memory)
        if any(
            one.key != slot.key or identity(one.value) == identity(slot.value)
            for one in said.get(facts[number], ())
        )
    ]
