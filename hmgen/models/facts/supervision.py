"""A reference as labels for a writer: what it says, whether it is sound, and what answers."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hmgen.models.facts.asked import asked_slots
from hmgen.models.facts.batch import (
    ANSWER,
    ASKED_KEY,
    EQUIVALENT_KEY,
    KEY_WORD,
    Items,
    named_columns,
)
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.fact_statistics import is_unusable
from hmgen.models.facts.featuriser import FactFeaturiser
from hmgen.models.facts.items import ItemFeaturiser
from hmgen.models.slots import SlotExample
from hmgen.records import Record
from hmgen.text.english import list_in_words
from hmgen.text.tokens import Mention, find_mentions, fold, tokenize
from hmgen.token_ids import UNKNOWN

LONGEST_CUE = 8  # words before a value that can be its verb
SHORT_WORD = 3  # letters; a reference may drop such a word of a key, as in "isPartOf", and still echo it
_LIST_WORDS = (",", "and", "with")


class RoleAlignment(NamedTuple):
    """How the verbs of a reference agree with the memory."""

    fitting: set[tuple[str, str]]  # (value, relation)
    miscast: set[Mention]  # None of its verbs fits.
    overstates: bool  # Some verb does not.


class Supervision(ABC):
    def __init__(self, config: FactConfig) -> None:
        self._config = config
        relations = {fold(name): relation for name, relation in config.relations.items()}
        self._relation_of = {fold(key): name for name, r in relations.items() for key in [name, *r.same_as]}
        self._completions = {name: r.completion for name, r in relations.items() if r.completion}
        self._has_verbs = {name for name, r in relations.items() if r.verbs}
        self._roles_of: defaultdict[str, set[str]] = defaultdict(set)  # by verb
        for name, relation in relations.items():
            for verb in relation.verbs:
                self._roles_of[fold(verb)].add(name)

    def completed(self, record: Record) -> Record:
        """Return the record, with a last sentence on each reference that omits answers, where one is set."""
        if not (completion := self._completions.get(fold(record.relation or ""))):
            return record
        aliases, references = record.aliases(), []
        answers = {aliases[fold(answer)]: answer for answer in record.answers if fold(answer) in aliases}
        for reference in record.references:
            mentions = find_mentions(reference, aliases)
            miscast = self._align_roles(record, tokenize(reference, mentions)).miscast
            said = {mention.value for mention in mentions if mention not in miscast}
            if omitted := [answers[value] for value in sorted(answers.keys() - said)]:
                reference = f"{reference.rstrip()} {completion.replace('{}', list_in_words(omitted))}"
            references.append(reference)
        return record.model_copy(update={"references": references})

    def example(self, featuriser: ItemFeaturiser, reference: str, mentions: Sequence[Mention]) -> SlotExample:
        tokens = featuriser.split(reference, mentions)
        alignment, targets = (
            self._align_roles(featuriser.record, tokens),
            featuriser.targets(reference, tokens),
        )
        for position, token in enumerate(tokens):
            if token in alignment.miscast:  # As far as the memory goes, this is a name from nowhere.
                targets[position] = UNKNOWN
        slots = featuriser.inputs.slots.copy()
        items, *_ = named_columns(slots)  # Views, so that these fill `slots`.
        self._label(featuriser, items)

        counts = Counter(featuriser.numbers[m.value] for m in mentions if m not in alignment.miscast)
        items.said[:] = [item.value in counts or item.token in targets for item in featuriser.items]
        is_key_word = items.kind == KEY_WORD
        is_long = np.array([len(origin.text.strip()) > SHORT_WORD for origin in featuriser.origins], bool)
        is_said = items.said > 0
        echoed = set(items.key[is_key_word & is_said]) - set(items.key[is_key_word & is_long & ~is_said])
        items.echoed[:] = [item.key in echoed for item in featuriser.items]

        relations = [self._relation_of.get(key) for key in featuriser.item_keys]
        fitting = {(featuriser.numbers[value], relation) for value, relation in alignment.fitting}
        fits = np.array([pair in fitting for pair in zip(items.value.tolist(), relations, strict=True)], bool)
        needs_verb = np.array([relation in self._has_verbs for relation in relations], bool)
        items.answers_here[:] = (items.label == ANSWER) & (items.said > 0) & (fits | ~needs_verb)
        cast = set(items.value[fits].tolist())
        items.other_role[:] = ~fits & np.array(
            [i.value in cast and i.key >= 0 for i in featuriser.items], bool
        )
        allowed = featuriser.limits(self._config.mentions == "per_fact")
        repeats = any(counts[number] > allowed[value] for value, number in featuriser.numbers.items())
        items.faulty[:] = repeats or alignment.overstates
        return SlotExample(featuriser.inputs.question, slots, np.array(targets, np.int32))

    @abstractmethod
    def _label(self, featuriser: ItemFeaturiser, items: Items) -> None:
        """Mark the items that answer the question, and those of the keys that it asks for."""

    def _align_roles(self, record: Record, tokens: Sequence[str | Mention]) -> RoleAlignment:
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
        return RoleAlignment(fitting, miscast, overstates)

    def _verbs(self, tokens: Sequence[str | Mention]) -> Iterator[tuple[Mention, set[str], bool]]:
        """Yield each value, the verbs before it or its list, and whether it is surely their object."""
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


class FactSupervision(Supervision):
    def example(self, featuriser: ItemFeaturiser, reference: str, mentions: Sequence[Mention]) -> SlotExample:
        assert isinstance(featuriser, FactFeaturiser)
        example, record, grounding = (
            super().example(featuriser, reference, mentions),
            featuriser.record,
            featuriser.grounding,
        )
        if grounding.yes_no_keys:
            stated = {featuriser.nodes.piece_at(reference, mention).slot for mention in mentions}
            named_columns(example.slots)[0].faulty[:] |= is_unusable(
                record, grounding, asked_slots(record, grounding), stated
            )
        return example

    def _label(self, featuriser: ItemFeaturiser, items: Items) -> None:
        """Label the answers. One is required only where the reference gives it as an answer."""
        assert isinstance(featuriser, FactFeaturiser)
        is_answer, fact_key = items.answers_here > 0, featuriser.grounding.fact_key
        items.label[:] = ANSWER * is_answer
        items.required[:] *= ~is_answer
        asked = {fact_key(fold(featuriser.record.memory[slot].key)) for slot in featuriser.plan.answers}
        items.asked[:] = [
            ASKED_KEY if key in asked else EQUIVALENT_KEY * (fact_key(key) in asked)
            for key in featuriser.item_keys
        ]
