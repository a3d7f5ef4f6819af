"""A record as T5's input text, where each piece of a key or a value knows its item."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hmgen.errors import InputError
from hmgen.models.facts.batch import KEY_WORDS, NONE, SLOT, named_columns
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.featuriser import FactFeaturiser
from hmgen.models.facts.nodes import ContentPlan
from hmgen.models.slots import SlotExample
from hmgen.models.t5.published_files import END_PIECE, pieces_of
from hmgen.models.t5.words import spelling_of
from hmgen.records.record import Record
from hmgen.text.tokens import key_words
from hmgen.text.values import SUBJECT_KEY
from hmgen.text.vocabulary import Vocabulary

LONGEST_INPUT = 2048  # pieces
KEY, VALUE, ROLES = 0, 1, 2  # what a piece is to its item


class Part(NamedTuple):
    text: str
    owner: int = NONE  # item * ROLES + role


class T5Featuriser(FactFeaturiser):
    """An example's `question` is the whole input, with each piece's owner.

    An item's `key_words` are the first and last pieces of its own text, and its `position` is 1 for one item
    of each value that the text has to say.
    """

    def __init__(self, record: Record, vocabulary: Vocabulary, config: FactConfig, plan: ContentPlan) -> None:
        super().__init__(record, vocabulary, config, plan)
        assert vocabulary.pretrained
        self._pieces = pieces_of(vocabulary.pretrained["tokenizer"])
        items, spelt, *_ = named_columns(self.inputs.slots)
        spelt[:] = 0
        for row, origin in zip(spelt, self.origins, strict=True):
            some = spelling_of(f" {origin.text.strip()} ", self._pieces)
            ends = some if len(some) <= KEY_WORDS else some[: KEY_WORDS // 2] + some[-KEY_WORDS // 2 :]
            row[: len(ends)] = ends
        self.inputs = self.with_input(self.inputs, items.required > 0, False)

    def _fact(self, number: int) -> Iterator[Part]:
        origin = self.origins[number]
        slot = self.record.memory[origin.slot or 0]
        words = [SUBJECT_KEY] if origin.source == "subject" else key_words(slot.key)
        key = " ".join(word if word.isupper() else word.lower() for word in words)
        yield Part(f"| {key}:", number * ROLES + KEY)
        yield Part(origin.before + origin.text + origin.after, number * ROLES + VALUE)

    def _facts(self, numbers: list[int]) -> Iterator[Part]:
        """Yield the input for these facts.

        A subject stands once, since a step's time goes with the length.
        """
        for subject in dict.fromkeys(self.items[number].subject for number in numbers):
            own = [number for number in numbers if self.items[number].subject == subject]
            if subject != NONE:
                holder = next(number for number, item in enumerate(self.items) if item.value == subject)
                name = self.record.memory[self.origins[own[0]].slot or 0].subject
                yield Part(name or "", holder * ROLES + VALUE)
            for number in own:
                yield from self._fact(number)
            yield Part(".")

    def _parts(self, is_required: np.ndarray, is_faulty: bool) -> Iterator[Part]:
        if is_faulty:
            yield Part("loosely")
        if self.plan.reads_question and self.record.question.strip():
            yield Part(f"question: {self.record.question}")
        subjects = {item.subject for item in self.items}
        facts = [
            number
            for number, item in enumerate(self.items)
            if item.kind == SLOT
            and not (
                item.subject == NONE and item.value in subjects and self.item_keys[number] == SUBJECT_KEY
            )
        ]
        yield from self._facts([number for number in facts if is_required[number]])
        if others := [number for number in facts if not is_required[number]]:
            yield from (Part("also"), *self._facts(others))

    def with_input(self, example: SlotExample, is_required: np.ndarray, is_faulty: bool) -> SlotExample:
        source = [
            (piece, owner)
            for text, owner in self._parts(is_required, is_faulty)
            for piece in (spelling_of(text, self._pieces) if text == "." else self._pieces.of(text))
        ]
        if len(source) >= LONGEST_INPUT:
            raise InputError(
                f"record {self.record.id} makes {len(source):,} pieces; t5's limit is {LONGEST_INPUT:,}"
            )
        slots = example.slots.copy()
        items = named_columns(slots)[0]
        owed = {items.value[number]: number for number in np.flatnonzero(is_required)}
        items.position[:] = np.isin(np.arange(len(slots)), list(owed.values()))
        return SlotExample(np.array([*source, (END_PIECE, NONE)], np.int32), slots, example.targets)
