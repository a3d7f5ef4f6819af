"""Sentences that are made by rule from a key's own words, and so are true by construction."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

from hmgen.decoding.rendering import Piece
from hmgen.models.facts.asked import naming_topic, yes_or_no
from hmgen.models.facts.lists import listed, plain_words, with_joints
from hmgen.models.facts.nodes import BARE_NUMBER
from hmgen.models.facts.parts import lists_of
from hmgen.models.facts.spelling import spelt
from hmgen.records.record import Record
from hmgen.text.english import FUNCTION_WORDS, PREPOSITIONS, plural
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import clean, fold, spoken
from hmgen.text.values import YES

CLAUSES_PER_SENTENCE = 3
_PLURAL = re.compile(r"(?i)^(?!.*of)[a-z_ ]*[a-z][^isu\W]s$")
_ONLY_WORDS = re.compile(r"[^\W\d][\w ]*")
_DATE = re.compile(r"[12][0-9]{3}(-[0-9]{2}-[0-9]{2})?")


def _key_pieces(words: Sequence[str], slot: int) -> list[Piece]:
    return [Piece("key", slot, f" {word} ") for word in words]


def _values(record: Record, slots: Sequence[int], joint: str, styles: Mapping[str, float]) -> list[Piece]:
    return listed([spelt(record, slot, styles) for slot in slots], plain_words(joint))


def _yes_or_no(words: list[str], truth: str, slot: int) -> list[Piece] | None:
    """Return the predicate of a key that can be denied by rule: is_open, in_stock, has_pool."""
    first, *rest = words
    if first == "has" and rest:
        return [Piece("phrase", slot, f"has {'' if truth == YES else 'no '}{' '.join(rest)}")]
    if first in ("is", *PREPOSITIONS) and rest:
        return [
            Piece("phrase", slot, f"is {'' if truth == YES else 'not '}{' '.join(words[first == 'is' :])}")
        ]
    return None


def _predicate(
    record: Record, grounding: Grounding, slots: list[int], values: list[Piece]
) -> list[Piece] | None:
    """Return the words after the subject, for a key such as built_by that is no noun."""
    slot = record.memory[slots[0]]
    words, date = spoken(slot.key), _DATE.fullmatch(slot.value)
    if not _ONLY_WORDS.fullmatch(slot.key):
        return None
    if truth := yes_or_no(slot, grounding):
        return _yes_or_no(words, truth, slots[0]) if len(slots) == 1 else None
    if date and any(word.endswith("ed") for word in (words[0], words[-1])) and words[-1] not in PREPOSITIONS:
        return [
            *plain_words("was"),
            *_key_pieces(words, slots[0]),
            *plain_words("on" if date[1] else "in"),
            *values,
        ]
    if len(words) > 1 and words[-1] in PREPOSITIONS and (date or not BARE_NUMBER.fullmatch(slot.value)):
        copula = "" if words[0].endswith("s") else "was" if words[-1] == "by" else "is"
        return [*plain_words(copula), *_key_pieces(words, slots[0]), *values]
    if words[0] in ("is", "was") and PREPOSITIONS.intersection(words[2:]):  # is_part_of_region
        return [*_key_pieces(words, slots[0]), *values]
    return None


def _noun(key: str, is_plural: bool) -> list[str] | None:
    """Return the words that can follow "the", unless some of the key would be lost or misread."""
    if len(names := key.split("/")) > 1 and all(len(spoken(name)) > 1 for name in names):
        # Between single words, as in "km/h", a slash may mean "per".
        first, *others = (_noun(name.strip(), is_plural) for name in names)
        return first and others[0] and [*first, "or", *others[0]] if len(others) == 1 else None
    words = spoken(key)
    has_prefix = words[0] == "has" or (words[0] == "in" and len(words) == 2)
    words = words[1:] if words[1:] and has_prefix and " " not in key else words
    is_participle = words[-1].endswith("ed") and not words[-1].endswith("eed")
    if is_participle or {words[0], words[-1]} & FUNCTION_WORDS or not _ONLY_WORDS.fullmatch(key):
        return None
    head = next((place - 1 for place, word in enumerate(words) if word in PREPOSITIONS), len(words) - 1)
    return [plural(word) if is_plural and place == head else word for place, word in enumerate(words)]


def _about(
    subject: Piece | None,
    record: Record,
    grounding: Grounding,
    lists: list[list[int]],
    styles: Mapping[str, float],
) -> Iterator[list[Piece]]:
    """Yield the sentences about one subject: for the keys that are nouns, predicates, and neither."""
    nouns, predicates, quoted = list[list[list[Piece]]](), list[list[Piece]](), list[list[Piece]]()
    for slots in lists:
        slot, bare = record.memory[slots[0]], _values(record, slots, "and", styles)
        values = [*plain_words("are" if slots[1:] or _PLURAL.search(slot.key) else "is"), *bare]
        if predicate := _predicate(record, grounding, slots, bare):
            predicates.append(predicate)
        elif noun := _noun(slot.key, len(slots) > 1):
            nouns.append([[*plain_words("the"), *_key_pieces(noun, slots[0])], values])
        else:
            as_written = Piece("key", slots[0], clean(slot.key.replace("_", " ")))
            quoted.append([Piece("vocabulary", None, " “"), as_written, *plain_words("”"), *values])
    conjunction, stop = plain_words("and"), plain_words(".")
    for first in range(0, len(nouns), CLAUSES_PER_SENTENCE):
        (key, values), *others = nouns[first : first + CLAUSES_PER_SENTENCE]
        owner = [*plain_words("of"), subject] if subject and not (first and subject.source == "value") else []
        clauses = [[*key, *owner, *values], *(key + values for key, values in others)]
        yield [*with_joints(clauses, plain_words(", and")), *stop]
    if predicates:
        yield [subject or plain_words("it")[0], *with_joints(predicates, conjunction), *stop]
    if quoted:
        opening = [*plain_words("for"), subject, *plain_words(",")] if subject else []
        yield [*opening, *with_joints(quoted, conjunction), *stop]


def _without_grammar(record: Record, slots: list[int]) -> list[Piece]:
    """Return a sentence such as "In stock: no.", which suits any language."""
    first = record.memory[slots[0]]
    subject = [Piece("subject", slots[0], first.subject), *plain_words(",")] if first.subject else []
    key = _key_pieces(spoken(first.key), slots[0])
    return [*subject, *key, *plain_words(":"), *_values(record, slots, ",", {}), *plain_words(".")]


def template_sentences(
    record: Record, grounding: Grounding, slots: Sequence[int], is_english: bool, styles: Mapping[str, float]
) -> list[list[Piece]]:
    """Return sentences that state `slots`. A slot that only names a subject is stated with its facts."""
    memory, named = record.memory, naming_topic(record, grounding)
    lists = lists_of(record, grounding, (slot for slot in slots if slot not in named))
    sentences, said = list[list[Piece]](), set[str]()
    for name in dict.fromkeys(fold(memory[some[0]].subject or "") for some in lists) if is_english else ():
        own = [some for some in lists if fold(memory[some[0]].subject or "") == name]
        holders = [n for n in named if not name or fold(memory[n].value) == name]
        subject = Piece("subject", own[0][0], memory[own[0][0]].subject or "") if name else None
        if len(holders) == 1:
            subject = spelt(record, holders[0], styles)
            said.add(fold(memory[holders[0]].value))
        sentences += _about(subject, record, grounding, own, styles)
    unsaid = lists_of(
        record, grounding, (n for n in slots if n in named and fold(memory[n].value) not in said)
    )
    bare = itertools.chain(unsaid, () if is_english else lists)
    return [*(_without_grammar(record, some) for some in bare), *sentences]
