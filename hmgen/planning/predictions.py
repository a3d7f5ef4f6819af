"""A planned query, run and put into words, as a prediction that cites its chains of facts."""

from collections.abc import Callable, Sequence

from hmgen.planning.index import FactIndex
from hmgen.planning.phrasing import Phrasing, Sentence, Statement
from hmgen.planning.planner import Planned
from hmgen.planning.queries import Result
from hmgen.records import Borrowed, Copy, Prediction, Slot
from hmgen.text.plain import affirmed_or_denied, plain
from hmgen.text.rendering import Piece, render
from hmgen.text.values import truth
from hmgen.text.vocabulary import Index, Vocabulary

# A text that states all of these facts of one subject, which is its slot 0; or None if it cannot be trusted.
Writer = Callable[[str, Sequence[Slot]], Prediction | None]
Cited = tuple[str, list[Copy | Borrowed]]  # a sentence, and its spans
_ENGLISH = Vocabulary(Index([" a ", " is "]), Index(), Index(), Index())


def _written(text: Prediction, slots: list[int]) -> Cited:
    """With the numbers of `slots`."""
    copies = [copy.model_copy(update={"slot": slots[copy.slot - 1]}) for copy in text.copies if copy.slot]
    borrowed = [
        Borrowed(source="subject", slot=slots[0], start=c.start, end=c.end) for c in text.copies if not c.slot
    ]
    for span in text.borrowed:
        if isinstance(span, Borrowed) and span.slot is not None:
            borrowed.append(span.model_copy(update={"slot": slots[max(span.slot - 1, 0)]}))
    return text.text, [*copies, *borrowed]


def _cited(sentence: Sentence, memory: list[Slot], writer: Writer) -> Cited:
    if isinstance(sentence, Statement):
        slots, first = sentence.slots, memory[sentence.slots[0]]
        if text := writer(first.subject or "", [memory[slot] for slot in slots]):
            return _written(text, slots)
        subject, values = (
            Piece("subject", slots[0], first.subject or ""),
            [Piece("value", n, memory[n].value) for n in slots],
        )
        is_so = None if values[1:] else truth(first.value, terse=False)
        sentence = (is_so and affirmed_or_denied(subject, first.key, values[0], is_so)) or plain(
            subject, first.key, values
        )
    # Rendering compares each value with the memory, so it gets only the few slots that are said.
    said = list(dict.fromkeys(piece.slot for piece in sentence if piece.slot is not None))
    pieces = [
        piece if piece.slot is None else piece._replace(slot=said.index(piece.slot)) for piece in sentence
    ]
    words, copies, borrowed = render(pieces, [memory[slot] for slot in said], _ENGLISH)
    spans: list[Copy | Borrowed] = [*copies, *borrowed]
    spans = [
        span if span.slot is None else span.model_copy(update={"slot": said[span.slot]}) for span in spans
    ]
    return words[0].upper() + words[1:] if sentence[0].source == "vocabulary" else words, spans


def prediction_of(planned: Planned, index: FactIndex, writer: Writer) -> Prediction:
    phrasing = Phrasing(Result(planned.query, index), planned.reading)
    memory = [
        Slot(subject=subject, key=key, value=value) for subject, key, value in map(index.fact, phrasing.facts)
    ]
    text, spans = "", list[Copy | Borrowed]()
    for words, own in (_cited(sentence, memory, writer) for sentence in phrasing.sentences):
        text += " " * bool(text)
        spans += (
            span.model_copy(update={"start": span.start + len(text), "end": span.end + len(text)})
            for span in own
        )
        text += words
    return Prediction(
        text=text,
        copies=[span for span in spans if isinstance(span, Copy)],
        borrowed=[span for span in spans if isinstance(span, Borrowed)],
        picks=list(range(len(memory))),
        no_answer=False,
        confidence=round(planned.confidence, 4),
        answers=list(dict.fromkeys(phrasing.answers)),
        stated=sorted({span.slot for span in spans if span.slot is not None}),
        memory=memory,
    )
