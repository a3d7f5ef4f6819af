"""What each record of a file is about, so that no two splits share it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hmgen.records import Record
from hmgen.text.tokens import find_mentions, fold


def _stated(record: Record) -> str | None:
    values = {fold(slot.value) for slot in record.memory}
    roots = sorted(
        slot.subject for slot in record.memory if slot.subject and fold(slot.subject) not in values
    )
    read = [passage.text for passage in record.passages or [] if passage.selected]
    return next(iter([*record.topics(), *roots, *read]), None)


class Topics:
    """Where records do not say, the topic's key is the one whose value their questions most surely name."""

    def __init__(self, records: Iterable[Record]) -> None:
        held, named, values = Counter[str](), Counter[str](), defaultdict[str, set[str]](set)
        for record in records:
            if _stated(record):
                continue
            text = record.question.strip() or " ".join(record.references)
            said = {mention.value for mention in find_mentions(text, record.aliases())}
            slots = {fold(slot.key): fold(slot.value) for slot in record.memory if fold(slot.value) in said}
            held.update({fold(slot.key) for slot in record.memory})
            named.update(slots.keys())
            for key, value in slots.items():
                values[key].add(value)
        # The 2 keeps a rare key, named once, from coming first.
        self._merits = {key: (named[key] / (held[key] + 2), len(values[key]), key) for key in named}

    def __call__(self, record: Record) -> str:
        slots = [
            (self._merits[key], slot.value)
            for slot in record.memory
            if (key := fold(slot.key)) in self._merits
        ]
        if topic := _stated(record) or (max(slots)[1] if slots else None):
            return fold(topic)
        return fold(" ".join(sorted(slot.value for slot in record.memory)) or record.question)
