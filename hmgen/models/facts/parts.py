"""A text in parts: each is something that the writer has learned to say, and templates state the rest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hmgen.decoding.rendering import Piece
from hmgen.models.facts.asked import yes_or_no
from hmgen.models.facts.lists import listed, with_joints
from hmgen.models.facts.nodes import ContentPlan, phrases_of
from hmgen.records.record import Record, Slot
from hmgen.text.english import FUNCTION_WORDS, RELATIVES
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import fold
from hmgen.text.values import identity

STOPS = (". ", "! ", "? ", "。")
_LIST_WORDS = {",", "and", "&"}


def _word(text: str) -> Piece:
    return Piece("vocabulary", None, text)


def _can_be_written(slot: Slot, grounding: Grounding, writes_new_keys: bool) -> bool:
    key = fold(slot.key)
    if yes_or_no(slot, grounding) or key in grounding.only_phrased:
        return bool(phrases_of(slot, grounding)) and grounding.fact_key(key) in grounding.longest_lists
    is_general = (grounding.words_new_keys and writes_new_keys) or not grounding.longest_lists
    return is_general or grounding.fact_key(key) in grounding.longest_lists or key in grounding.named_keys


def lists_of(record: Record, grounding: Grounding, slots: Iterable[int]) -> list[list[int]]:
    """Return the slots of each subject and fact, in the memory's order, with one slot for each value."""
    lists: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for number in sorted(slots):
        slot = record.memory[number]
        values = lists[fold(slot.subject or ""), grounding.fact_key(fold(slot.key))]
        if not any(
            record.memory[n].key != slot.key and fold(record.memory[n].value) == fold(slot.value)
            for n in values.values()
        ):
            values.setdefault(identity(slot.value), number)
    return [list(values.values()) for values in lists.values()]


def _key_sets(wanted: set[str], held: set[str], known: list[tuple[str, ...]]) -> list[set[str]]:
    """Cover `wanted` with sets that references state together. A key may need another: "from 3 to 9"."""
    chosen, free = [], set(held)
    while fitting := [set(keys) for keys in known if wanted.intersection(keys) and free.issuperset(keys)]:
        chosen.append(min(fitting, key=lambda keys: (len(keys - wanted), -len(keys))))
        wanted, free = wanted - chosen[-1], free - chosen[-1]
    return chosen


def _sure_sets(grounding: Grounding) -> list[tuple[str, ...]]:
    """Return the sets of keys that the writer can be required to state together.

    A writer that adds facts as it likes is less sure of a pair that no question asked for.
    """
    known = grounding.said_together or []
    if not (grounding.enriches and grounding.wordings):
        return known
    asked = {template.keys for template in grounding.wordings}
    return [
        keys for keys in known if len(keys) == 1 or keys in asked or any((key,) not in known for key in keys)
    ]


def parted(
    record: Record, grounding: Grounding, whole: ContentPlan, order: Sequence[int], writes_new_keys: bool
) -> tuple[list[ContentPlan], list[int]]:
    """Return a content plan for each part, and the slots left to templates. `order` is the answers'."""
    keys = [grounding.fact_key(fold(slot.key)) for slot in record.memory]
    writable = {
        number
        for number, slot in enumerate(record.memory)
        if _can_be_written(slot, grounding, writes_new_keys)
    }
    required = whole.required & writable
    named = frozenset(number for number in required if keys[number] in grounding.named_keys)
    groups = [required]
    if grounding.said_together and required - named:
        sets = _key_sets(
            {keys[n] for n in required - named}, {keys[n] for n in writable}, _sure_sets(grounding)
        )
        wanted = {keys[n] for n in required}
        if grounding.words_new_keys:
            sets += [{key} for key in sorted(wanted.difference(grounding.named_keys, *sets))]
        groups = [
            frozenset(n for n in writable if keys[n] in some and (n in required or keys[n] not in wanted))
            for some in sets
        ]
        if grounding.enriches and len(wanted - set(grounding.named_keys)) == 1:
            groups = [required]
        groups = [
            frozenset(number for number in group if fold(record.memory[number].subject or "") == subject)
            for group in groups
            for subject in sorted({fold(record.memory[number].subject or "") for number in group})
        ]
        groups.sort(key=lambda group: min(order.index(n) if n in order else len(order) + n for n in group))
        groups[:1] = [group | named for group in groups[:1]]
    plain = sorted(whole.required - frozenset().union(*groups))
    if plain and not required - named:
        return [], sorted(whole.required)
    is_whole = len(groups) == 1 and not plain
    unwritable = frozenset(range(len(keys))) - writable
    plans = [
        ContentPlan(
            whole.answers & group,
            group,
            whole.others if is_whole else frozenset(),
            whole.reads_question and is_whole,
            frozenset() if writes_new_keys else unwritable,
        )
        for group in groups
    ]
    return plans, plain


def shortened(record: Record, grounding: Grounding, plan: ContentPlan) -> ContentPlan:
    """Cut each list to the longest that the writer has seen. `with_whole_lists` puts the rest back."""
    if grounding.enriches or not grounding.keeps_order:
        return plan
    kept = frozenset(
        number
        for slots in lists_of(record, grounding, plan.required)
        for number in slots[
            : grounding.longest_lists.get(grounding.fact_key(fold(record.memory[slots[0]].key)))
        ]
    )
    return plan._replace(answers=plan.answers & kept, required=kept)


def with_whole_lists(
    pieces: list[Piece], record: Record, grounding: Grounding, plan: ContentPlan, joint: str
) -> list[Piece]:
    """Complete each list that the text has begun, and put it in the memory's order."""
    if grounding.enriches or not grounding.keeps_order:
        return pieces
    for slots in (slots for slots in lists_of(record, grounding, plan.required) if len(slots) > 1):
        places = [
            place for place, piece in enumerate(pieces) if piece.source == "value" and piece.slot in slots
        ]
        if not places:
            continue
        between = [pieces[place] for place in range(places[0], places[-1]) if place not in places]
        if all(piece.text.strip() in _LIST_WORDS for piece in between):
            said = {pieces[place].slot: pieces[place] for place in places}
            values = [
                said.get(n) or pieces[places[0]]._replace(slot=n, text=record.memory[n].value) for n in slots
            ]
            last_joint = pieces[places[-2] + 1 : places[-1]] if places[1:] else [_word(joint)]
            pieces = [*pieces[: places[0]], *listed(values, last_joint), *pieces[places[-1] + 1 :]]
    return pieces


def _opening(pieces: list[Piece], is_name: set[int]) -> list[Piece]:
    """Return the words up to a sentence's subject, where a verb may follow."""
    for place, piece in enumerate(pieces[:-1]):
        if piece.is_whole_value:
            is_subject = piece.source == "subject" or piece.slot in is_name
            follows = pieces[place + 1]
            has_predicate = follows.source == "phrase" or (
                follows.text[0] == " " and follows.text[1].isalpha()
            )
            return pieces[: place + 1] if is_subject and has_predicate else []
        if piece.text.strip() not in FUNCTION_WORDS:
            break
    return []


def joined(parts: Sequence[list[Piece]], record: Record, grounding: Grounding, joint: str) -> list[Piece]:
    """Join sentences, making one of those with one subject: "The chair costs $5 and weighs 2 kg."."""
    is_name = {n for n, slot in enumerate(record.memory) if fold(slot.key) in grounding.named_keys}
    sentences: list[tuple[list[Piece], list[list[Piece]]]] = []  # an opening, and what is said of it
    for part in filter(None, parts):
        body = part[:-1] if part[-1].text in STOPS else part
        # After a "which" or a "where", what is joined on would be said of another subject.
        is_one_sentence = not any(piece.text in STOPS or piece.text.strip() in RELATIVES for piece in body)
        opening = _opening(part, is_name) if is_one_sentence and joint == " and " and len(parts) > 1 else []
        texts = [piece.text for piece in opening]
        same = next((rest for start, rest in sentences if opening and [p.text for p in start] == texts), None)
        if same is None:
            sentences.append((opening, [body[len(opening) :] if opening else part]))
        else:
            same.append(body[len(opening) :])
    text: list[Piece] = []
    for opening, predicates in sentences:
        if text and text[-1].text not in STOPS:
            text.append(_word(". "))
        text += [*opening, *with_joints(predicates, [_word(joint)])]
        text += [_word(". ")] * bool(opening)
    return text
