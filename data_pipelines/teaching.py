"""A reference as a lesson for the faithful model: what it says, whether it is sound, and what answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hmgen.config import ModelConfig
from hmgen.data_pipelines.answer_patterns import list_in_words
from hmgen.data_pipelines.relations import Teaching
from hmgen.encoding import Example
from hmgen.faithful.batch import ANSWER, ASKED_KEY, EQUIVALENT_KEY, KEY_WORD, NOT_AN_ANSWER, SLOT, Items
from hmgen.faithful.items import ItemEncoder
from hmgen.guard_rules import allowances
from hmgen.records import Record
from hmgen.text import Mention, find_mentions, fold, tokenize
from hmgen.vocabulary import UNKNOWN

LONGEST_CUE = 8  # words before a value that can be its verb
SHORT_WORD = 3  # letters; a reference may drop such a word of a key, as in "isPartOf", and still echo it
_LIST_WORDS = (",", "and", "with")


class Casting(NamedTuple):
    """How the verbs of a reference agree with the memory."""

    fitting: set[tuple[str, str]]  # (value, relation)
    miscast: set[Mention]  # None of its verbs fits.
    overstates: bool  # Some verb does not.


class Teacher:
    def __init__(self, teaching: Teaching, config: ModelConfig) -> None:
        self._config = config
        relations = {fold(name): relation for name, relation in teaching.relations.items()}
        self._relation_of = {fold(key): name for name, r in relations.items() for key in [name, *r.same_as]}
        self._completions = {name: r.completion for name, r in relations.items() if r.completion}
        self._has_verbs = {name for name, r in relations.items() if r.verbs}
        self._roles_of: defaultdict[str, set[str]] = defaultdict(set)  # by verb
        for name, relation in relations.items():
            for verb in relation.verbs:
                self._roles_of[fold(verb)].add(name)

    def completed(self, record: Record) -> Record:
        """The record, with a last sentence on each reference that omits answers, where one is set."""
        if not (completion := self._completions.get(fold(record.relation or ""))):
            return record
        spellings, references = record.spellings(), []
        answers = {spellings[fold(answer)]: answer for answer in record.answers if fold(answer) in spellings}
        for reference in record.references:
            mentions = find_mentions(reference, spellings)
            miscast = self._casting(record, tokenize(reference, mentions)).miscast
            said = {mention.value for mention in mentions if mention not in miscast}
            if omitted := [answers[value] for value in sorted(answers.keys() - said)]:
                reference = f"{reference.rstrip()} {completion.replace('{}', list_in_words(omitted))}"
            references.append(reference)
        return record.model_copy(update={"references": references})

    def lesson(self, encoder: ItemEncoder, reference: str, mentions: Sequence[Mention]) -> Example:
        tokens = tokenize(reference, mentions)
        casting, targets = self._casting(encoder.record, tokens), encoder.targets(reference, tokens)
        for position, token in enumerate(tokens):
            if token in casting.miscast:  # As far as the memory goes, this is a name from nowhere.
                targets[position] = UNKNOWN
        slots = encoder.inputs.slots.copy()
        items = Items(*slots.T[: len(Items._fields)])  # Views, so that these fill `slots`.
        self._label(encoder, items)

        counts = Counter(encoder.numbers[m.value] for m in mentions if m not in casting.miscast)
        items.said[:] = [item.value in counts or item.token in targets for item in encoder.items]
        is_key_word = items.kind == KEY_WORD
        is_long = np.array([len(origin.text.strip()) > SHORT_WORD for origin in encoder.origins], bool)
        is_said = items.said > 0
        echoed = set(items.key[is_key_word & is_said]) - set(items.key[is_key_word & is_long & ~is_said])
        items.echoed[:] = [item.key in echoed for item in encoder.items]

        relations = [self._relation_of.get(key) for key in encoder.item_keys]
        fitting = {(encoder.numbers[value], relation) for value, relation in casting.fitting}
        fits = np.array([pair in fitting for pair in zip(items.value.tolist(), relations, strict=True)], bool)
        needs_verb = np.array([relation in self._has_verbs for relation in relations], bool)
        items.answers_here[:] = (items.label == ANSWER) & (items.said > 0) & (fits | ~needs_verb)
        cast = set(items.value[fits].tolist())
        items.other_role[:] = ~fits & np.array([i.value in cast and i.key >= 0 for i in encoder.items], bool)
        allowed = allowances(encoder.record, encoder.spellings, self._config)
        repeats = any(counts[number] > allowed[value] for value, number in encoder.numbers.items())
        items.faulty[:] = repeats or casting.overstates
        return Example(encoder.inputs.question, slots, np.array(targets, np.int32))

    def _label(self, encoder: ItemEncoder, items: Items) -> None:
        """Which slots answer, and which keys have to go for the question to have no answer."""
        record, keys = encoder.record, encoder.item_keys
        if not (record.answers and record.question.strip()):
            return
        answers = {encoder.numbers.get(encoder.spellings.get(fold(answer), "")) for answer in record.answers}
        holds_answer = np.array([item.kind == SLOT and item.value in answers for item in encoder.items], bool)
        asked = fold(record.relation or "")
        if relation := self._relation_of.get(asked):
            items.asked[:] = [
                ASKED_KEY if key == asked else EQUIVALENT_KEY * (self._relation_of.get(key) == relation)
                for key in keys
            ]
        if not (holds_answer & (items.asked > 0)).any():
            items.asked[:] = ASKED_KEY * np.isin(items.key, items.key[holds_answer])
        labels = np.where(holds_answer & (items.asked > 0), ANSWER, NOT_AN_ANSWER)
        items.label[:] = labels * (items.kind == SLOT)

    def _casting(self, record: Record, tokens: Sequence[str | Mention]) -> Casting:
        held: defaultdict[str, set[str | None]] = defaultdict(set)
        for slot in record.memory:
            held[fold(slot.value)].add(self._relation_of.get(fold(slot.key)))
        fitting, miscast, overstates = set(), set(), False
        for mention, verbs, is_direct in self._verbs(tokens):
            fits = [self._roles_of[verb] & held[mention.value] for verb in verbs]
            fitting |= {(mention.value, relation) for some in fits for relation in some}
            # Under a key that is not described, a value may have any role.
            if is_direct and held[mention.value] and None not in held[mention.value] and not all(fits):
                overstates = True
                if not any(fits):
                    miscast.add(mention)
        return Casting(fitting, miscast, overstates)

    def _verbs(self, tokens: Sequence[str | Mention]) -> Iterator[tuple[Mention, set[str], bool]]:
        """Each value, the verbs before it or its list, and whether it is surely their object."""
        verbs: set[str] = set()
        between: list[str] = []
        for token in tokens:
            if isinstance(token, str):
                between.append(fold(token))
                continue
            last = between[-1] if between else ""
            goes_on = last in _LIST_WORDS and "." not in between
            verbs = (self._roles_of.keys() & between[-LONGEST_CUE:]) or (verbs if goes_on else set())
            yield token, verbs, goes_on or last in (*verbs, "by")
            between = []
