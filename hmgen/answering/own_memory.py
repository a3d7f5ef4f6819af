"""A record's own memory as a table with a row for each subject, and its answers in the record's terms."""

from hmgen.answering.memory import Memory
from hmgen.records import Borrowed, Prediction, Record
from hmgen.sources import graphs
from hmgen.sources.passages import Passage
from hmgen.text.tokens import clean, fold
from hmgen.text.values import SUBJECT_KEY, TOPIC_KEY, TOPIC_KEYS

FILE, NO_NAME = "the memory", "it"


def topic_of(record: Record) -> str | None:
    names = (slot.value for slot in record.memory if fold(slot.key) == "name" and not slot.subject)
    return next(iter([*record.topics(), *names]), None)


def passages_in(record: Record) -> list[Passage]:
    """Return the record's passages, which are taken to be about its topic."""
    titles = tuple(filter(None, [topic_of(record)]))
    texts = (passage.text for passage in record.passages or ())
    return [
        Passage(text, 0, titles, f"passage {number}") for number, text in enumerate(texts) if text.strip()
    ]


def as_memory(record: Record) -> Memory:
    """Return a record's own slots as a table, in which a cell's line is its slot's number."""
    named = [slot for slot in record.memory if fold(slot.key) in (*TOPIC_KEYS, "name") and not slot.subject]
    topic = topic_of(record) or NO_NAME
    slots = [pair for pair in enumerate(record.memory) if pair[1] not in named or pair[1].value != topic]
    facts = (
        graphs.Fact(number, slot.subject or topic, slot.key, slot.value, fold(slot.subject or topic))
        for number, slot in slots or enumerate(record.memory)
    )
    noun = next(
        (slot.key for slot in named if fold(slot.key) not in (TOPIC_KEY, SUBJECT_KEY, "name")), "facts"
    )
    return Memory(graphs.grid_of(FILE, noun, facts), *passages_in(record))


def renumbered(found: Prediction, record: Record) -> Prediction:
    """Return the prediction with the record's slot numbers. A computed value stands for those behind it."""
    cited, values = found.memory or [], [clean(slot.value) for slot in record.memory]

    def own(number: int) -> int | None:
        slot = cited[number]
        if not slot.origin or slot.origin.row is None:
            return None
        if values[slot.origin.row] == slot.value:
            return slot.origin.row
        return values.index(slot.value) if slot.value in values else None

    def behind(number: int) -> list[int]:
        origin = cited[number].origin
        parts = [one for part in (origin and origin.from_) or () for one in behind(part)]
        return parts if (slot := own(number)) is None else [slot]

    copies = [
        one.model_copy(update={"slot": own(one.slot)}) for one in found.copies if own(one.slot) is not None
    ]
    borrowed = [
        one.model_copy(update={"slot": behind(one.slot)[0]})
        for one in found.borrowed
        if isinstance(one, Borrowed) and one.slot is not None and behind(one.slot)
    ]
    picks = sorted({slot for number in found.picks or () for slot in behind(number)})
    stated = sorted({one.slot for one in copies} | {one.slot for one in borrowed if one.slot is not None})
    fields = {"copies": copies, "borrowed": borrowed, "picks": picks, "stated": stated, "memory": None}
    return found.model_copy(update=fields)
