"""Whether a prediction is right, a refusal or wrong."""

from hmgen.eval.mentions import Values
from hmgen.records import Borrowed, Prediction, Record
from hmgen.text.values import truth

RIGHT, REFUSED, WRONG = VERDICTS = ("right", "refused", "wrong")


def verdict(record: Record, prediction: Prediction) -> str | None:
    """Return right, refused or wrong, or None for a system that does not say what its answers are."""
    if prediction.answers is None and not prediction.no_answer:
        return None
    if prediction.no_answer or not record.answers:
        return (REFUSED if record.answers else RIGHT) if prediction.no_answer else WRONG
    given = prediction.answers or []
    known, is_yes_or_no = Values(record, [*record.answers, *given]), any(truth(a, terse=False) for a in given)

    def normal(values: list[str] | set[str]) -> set[str]:
        return {(is_yes_or_no and truth(value)) or value for value in known.of(values)}

    phrases = {
        span.slot for span in prediction.borrowed if isinstance(span, Borrowed) and span.source == "phrase"
    }
    phrased = [slot.value for number, slot in enumerate(record.memory) if number in phrases]
    copied = [prediction.text[copy.start : copy.end] for copy in prediction.copies]  # as the 5 of "5cm"
    stated = normal([*known.said_in(prediction.text), *phrased, *copied])
    is_whole = not set(prediction.unstated or ()).intersection(prediction.picks or ())
    return RIGHT if is_whole and normal(record.answers) == normal(given) <= stated else WRONG
