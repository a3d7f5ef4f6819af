"""How a template spells a value: in the style that the run's references prefer, such as "June 5, 1982"."""

from collections import Counter
from collections.abc import Mapping

from hmgen.decoding.rendering import Piece
from hmgen.records.record import Record, Slot
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import fold

NO_BRACKETS = "no brackets"


def _forms(slot: Slot) -> dict[str, str]:
    """Return the value's other spellings, by style. Brackets go only if the slot lists that form."""
    short = slot.value.partition(" (")[0]
    is_name = short in slot.forms and not short[-1].isdigit()  # After a number, they hold its unit.
    return dict(usual_forms(slot.value)) or ({NO_BRACKETS: short} if is_name else {})


class SpellingCounts:
    def __init__(self) -> None:
        self._offered, self._used, self._as_given = Counter[str](), Counter[str](), Counter[str]()

    def add(self, record: Record, piece: Piece) -> None:
        """Count one mention in a reference."""
        if piece.source == "value" and piece.slot is not None:
            slot = record.memory[piece.slot]
            for style, text in _forms(slot).items():
                self._offered[style] += 1
                self._used[style] += fold(text) == fold(piece.text)
                self._as_given[style] += fold(slot.value) == fold(piece.text)

    def preferred(self) -> dict[str, float]:
        """Return the styles that are used more than the value as given, with the share of their chances."""
        return {
            style: round(used / self._offered[style], 4)
            for style, used in sorted(self._used.items())
            if used > self._as_given[style]
        }


def spelt(record: Record, number: int, styles: Mapping[str, float]) -> Piece:
    """Return a slot's value in the likeliest of `styles`, unless another value would be spelt the same."""
    slot = record.memory[number]
    forms = {style: text for style, text in _forms(slot).items() if style in styles}
    text = forms[max(forms, key=styles.__getitem__)] if forms else slot.value
    is_taken = forms and any(
        one.value != slot.value and text in (one.value, *_forms(one).values()) for one in record.memory
    )
    return Piece("value", number, slot.value if is_taken else text)
