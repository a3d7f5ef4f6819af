"""Which slots a training record's answers stand for, where several hold the same value."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hmgen.records.record import Record, Slot
from hmgen.text.grounding import BACKWARDS, Grounding
from hmgen.text.stems import content_stems, key_stems
from hmgen.text.tokens import find_mentions, fold, key_words
from hmgen.text.values import truth

CLOSE = (
    0.6  # A second key with the answer's value is asked for too, if it has this share of the first's score.
)
LEAST_HINT = 0.1
COMMON_SHARE = 0.002  # of the records; a rarer word hints at nothing


def yes_or_no(slot: Slot, grounding: Grounding) -> str | None:
    """Return a yes/no fact's truth, or None. Under a key that training never stated, the value decides."""
    key = fold(slot.key)
    if key in grounding.yes_no_keys:
        return truth(slot.value)
    is_known = grounding.fact_key(key) in grounding.longest_lists or key in grounding.named_keys
    is_a_claim = [fold(word) for word in key_words(slot.key)[:1]] in (["is"], ["has"], ["can"])
    return truth(slot.value, terse=is_a_claim) if grounding.longest_lists and not is_known else None


def _holders(record: Record, grounding: Grounding) -> list[dict[str, set[int]]]:
    """Return, for each distinct answer in the memory, the slots that hold it, by their fact's key."""
    aliases, found = record.aliases(usual=True), {}
    for answer in record.answers:
        value, slots = aliases.get(fold(answer)), defaultdict(set)
        for number, slot in enumerate(record.memory):
            key = fold(slot.key)
            is_same_truth = key in grounding.yes_no_keys and truth(slot.value) == truth(answer)
            if fold(slot.value) == value or (is_same_truth and truth(answer)):
                slots[grounding.fact_key(key)].add(number)
        unnamed = {key: some for key, some in slots.items() if key not in grounding.named_keys}
        found[value or fold(answer)] = unnamed or dict(slots)
    return [slots for slots in found.values() if slots]


def _words(record: Record) -> set[str]:
    in_values = {word for slot in record.memory for word in fold(slot.value).split(" ")}
    words = fold(" ".join([record.question, *record.references])).split(" ")
    return content_stems(word for word in words if word not in in_values)


def _yes_no_keys(record: Record, grounding: Grounding) -> set[str]:
    return {fold(slot.key) for slot in record.memory}.intersection(grounding.yes_no_keys)


def _is_yes_or_no(record: Record) -> bool:
    return len(record.answers) == 1 and bool(truth(record.answers[0], terse=False))


def hints_of(records: Sequence[Record], grounding: Grounding) -> dict[str, dict[str, float]]:
    """Return how reliably each word comes with an answer that each key holds, or with its opposite."""
    uses, held = Counter[str](), defaultdict[str, Counter[str]](Counter)
    opposed = defaultdict[str, Counter[str]](Counter)
    for record in records:
        keys = {key for slots in _holders(record, grounding) for key in slots}
        others = _yes_no_keys(record, grounding) - keys if _is_yes_or_no(record) else set()
        if (keys or others) and not record.relation:
            for word in _words(record):
                uses[word] += 1
                held[word].update(keys)
                opposed[word].update(others)
    hints = {}
    for word in sorted(word for word in uses if uses[word] > max(1, COMMON_SHARE * len(records))):
        weights = {
            key: n**4 / (uses[word] ** 3 * (uses[word] + 2))
            for key, n in sorted((held[word] | opposed[word]).items())
        }
        if strong := {key: round(weight, 3) for key, weight in weights.items() if weight >= LEAST_HINT}:
            hints[word] = strong
    return hints


def _scores(record: Record, grounding: Grounding, keys: Iterable[str]) -> dict[str, float]:
    words, spellings = _words(record), {fold(slot.key): slot.key for slot in record.memory}
    return {
        key: sum(grounding.hints.get(word, {}).get(key, 0) for word in sorted(words))
        + len(key_stems(spellings.get(key, key)) & words)
        for key in keys
    }


def naming_topic(record: Record, grounding: Grounding) -> list[int]:
    """Return the slots that only name what the memory is about, and so hold no fact."""
    keys = grounding.named_keys
    return [n for n, slot in enumerate(record.memory) if fold(slot.key) in keys and not slot.subject]


def naming_slots(record: Record) -> list[int]:
    """Return the slots of a graph whose value the question names."""
    values = {fold(slot.value): fold(slot.value) for slot in record.memory if slot.subject}
    named = {mention.value for mention in find_mentions(record.question, values)}
    return [number for number, slot in enumerate(record.memory) if slot.subject and fold(slot.value) in named]


def asked_keys(record: Record, grounding: Grounding, asked: frozenset[int]) -> tuple[str, ...]:
    mark = "" if _holders(record, grounding) else BACKWARDS
    return tuple(sorted({mark + grounding.fact_key(fold(record.memory[slot].key)) for slot in asked}))


def asked_slots(record: Record, grounding: Grounding) -> frozenset[int] | None:
    """Empty where the memory holds no answer, and None where the record does not tell."""
    if not (record.answers and record.question.strip()):
        return None
    holders, named = _holders(record, grounding), grounding.fact_key(fold(record.relation or ""))
    if any(named in slots for slots in holders):
        return frozenset(number for slots in holders for number in slots.get(named, ()))
    yes_no_keys = _yes_no_keys(record, grounding)
    answers_held = Counter(key for slots in holders for key in slots)
    scores = _scores(record, grounding, answers_held.keys() | yes_no_keys)
    if _is_yes_or_no(record) and yes_no_keys:
        best_held = max((scores[key] for key in answers_held), default=0)
        if any(scores[key] > best_held for key in yes_no_keys):  # as in "is it sold out?", for in_stock
            return None
    answers = set() if holders else set(map(fold, record.answers))
    asked = {slot for slot in naming_slots(record) if fold(record.memory[slot].subject or "") in answers}
    for slots in holders:
        ranked = sorted(slots, key=lambda key: (-answers_held[key], -scores[key], key))
        value = fold(record.memory[min(slots[ranked[0]])].value)
        times = max([1, *(len(find_mentions(text, {value: value})) for text in record.references)])
        times, share = (len(ranked), 1.0) if ranked[0] in yes_no_keys else (times, CLOSE)
        best = [key for key in ranked[:times] if scores[key] >= share * scores[ranked[0]]]
        asked.update(number for key in best for number in slots[key])
    return frozenset(asked)
