"""A reference as a lesson for the faithful model: what it says, whether it is sound, and what answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hmgen.config import ModelConfig
from hmgen.data_pipelines.relations import Teaching
from hmgen.encoding import Example
from hmgen.faithful.batch import ANSWER, ASKED_KEY, EQUIVALENT_KEY, KEY_WORD, NOT_AN_ANSWER, SLOT, Items
from hmgen.faithful.items import ItemEncoder
from hmgen.guard_rules import allowances
from hmgen.records import Record
from hmgen.text import Mention, find_mentions, fold, tokenize

LONGEST_CUE = 8  # words before a value that can be its verb


class Teacher:
    def __init__(self, teaching: Teaching, config: ModelConfig) -> None:
        self._config = config
        relations = {fold(name): relation for name, relation in teaching.relations.items()}
        self._relation_of = {fold(key): name for name, r in relations.items() for key in [name, *r.same_as]}
        self._has_verbs = {name for name, r in relations.items() if r.verbs}
        self._roles_of: defaultdict[str, set[str]] = defaultdict(set)  # by verb
        for name, relation in relations.items():
            for verb in relation.verbs:
                self._roles_of[fold(verb)].add(name)
        self._completions = {name: r.completion for name, r in relations.items() if r.completion}

    def completed(self, record: Record) -> Record:
        """The record, with a last sentence on each reference that omits answers, where one is set."""
        if not (completion := self._completions.get(fold(record.relation or ""))):
            return record
        spellings, references = record.spellings(), []
        answers = {spellings[fold(answer)]: answer for answer in record.answers if fold(answer) in spellings}
        for reference in record.references:
            said = {mention.value for mention in find_mentions(reference, spellings)}
            if omitted := [answers[value] for value in sorted(answers.keys() - said)]:
                listed = " and ".join(filter(None, [", ".join(omitted[:-1]), omitted[-1]]))
                reference = f"{reference.rstrip()} {completion.replace('{}', listed)}"
            references.append(reference)
        return record.model_copy(update={"references": references})

    def lesson(self, encoder: ItemEncoder, reference: str, mentions: Sequence[Mention]) -> Example:
        tokens = tokenize(reference, mentions)
        targets = encoder.targets(reference, tokens)
        slots = encoder.inputs.slots.copy()
        items = Items(*slots.T[: len(Items._fields)])  # Views, so that these fill `slots`.
        self._label(encoder, items)

        counts = Counter(encoder.numbers[mention.value] for mention in mentions)
        items.said[:] = [
            value in counts or token in targets for value, token in zip(items.value, items.token, strict=True)
        ]
        is_key_word = items.kind == KEY_WORD
        last_words = dict(zip(items.key[is_key_word], items.said[is_key_word], strict=True))
        items.echoed[:] = [last_words.get(key, 0) for key in items.key]

        relations = [self._relation_of.get(key) for key in encoder.item_keys]
        readings = [
            {(encoder.numbers[value], role) for role in self._roles_of[verb]}
            for value, verb in self._verbs(tokens)
        ]
        given = set().union(*readings)
        held = list(zip(items.value.tolist(), relations, strict=True))
        fits = np.array([pair in given for pair in held], bool)
        needs_verb = np.array([role in self._has_verbs for role in relations], bool)
        items.answers_here[:] = (items.label == ANSWER) & (items.said > 0) & (fits | ~needs_verb)
        items.other_role[:] = ~fits & np.isin(items.value, items.value[fits]) & (items.key >= 0)
        allowed = allowances(encoder.record, encoder.spellings, self._config)
        repeats = any(counts[number] > allowed[value] for value, number in encoder.numbers.items())
        items.faulty[:] = repeats or any(reading.isdisjoint(held) for reading in readings)
        return Example(encoder.inputs.question, slots, np.array(targets, np.int32))

    def _label(self, encoder: ItemEncoder, items: Items) -> None:
        """Which slots answer, and which keys have to go for the question to have no answer."""
        record, keys = encoder.record, encoder.item_keys
        if not (record.answers and record.question.strip()):
            return
        answers = {encoder.numbers.get(encoder.spellings.get(fold(answer), "")) for answer in record.answers}
        holds_answer = (items.kind == SLOT) & np.array([value in answers for value in items.value], bool)
        asked = fold(record.relation or "")
        if asked in self._relation_of:
            is_equivalent = [self._relation_of.get(key) == self._relation_of[asked] for key in keys]
            items.asked[:] = (
                np.where([key == asked for key in keys], ASKED_KEY, is_equivalent) * EQUIVALENT_KEY
            )
        if not (holds_answer & (items.asked > 0)).any():
            items.asked[:] = ASKED_KEY * np.isin(items.key, items.key[holds_answer])
        labels = np.where(holds_answer & (items.asked > 0), ANSWER, NOT_AN_ANSWER)
        items.label[:] = labels * (items.kind == SLOT)

    def _verbs(self, tokens: Sequence[str | Mention]) -> Iterator[tuple[str, str]]:
        """(value, verb) for each verb among the words before a value. A list shares its verbs."""
        verbs: set[str] = set()
        between: list[str] = []
        for token in tokens:
            if isinstance(token, str):
                between.append(fold(token))
                continue
            goes_on = bool(between) and between[-1] in (",", "and")
            verbs = (self._roles_of.keys() & between[-LONGEST_CUE:]) or (verbs if goes_on else set())
            yield from ((token.value, verb) for verb in verbs)
            between = []
