"""A record as T5's input text, where each thing that can be copied follows a sentinel that stands for it."""

from collections.abc import Iterator

import numpy as np

from hmgen.errors import InputError
from hmgen.models.faithful.batch import KEY_WORD, NONE, SLOT, Items, named_columns
from hmgen.models.faithful.config import FaithfulConfig
from hmgen.models.faithful.facts.featuriser import FactFeaturiser
from hmgen.models.faithful.facts.nodes import Brief
from hmgen.models.slots import SlotExample
from hmgen.models.t5.published_files import END_PIECE, pieces_of
from hmgen.records.record import SUBJECT_KEY, Record
from hmgen.text.tokens import key_words
from hmgen.text.vocabulary import Vocabulary

LONGEST_INPUT = 2048  # pieces
Part = str | tuple[int, str]  # text; or a value's number or a word's token, with its text


class T5Featuriser(FactFeaturiser):
    """An example's `question` is the whole input.

    An item's `position` is its sentinel's number, from 1, and `follows` is where that sentinel first stands.
    """

    def __init__(self, record: Record, vocabulary: Vocabulary, config: FaithfulConfig, brief: Brief) -> None:
        super().__init__(record, vocabulary, config, brief)
        assert vocabulary.pretrained
        self._pieces = pieces_of(vocabulary.pretrained["tokenizer"])
        self.inputs = self.with_input(self.inputs, named_columns(self.inputs.slots)[0].required > 0, False)

    def _fact(self, number: int) -> Iterator[Part]:
        item, origin = self.items[number], self.origins[number]
        slot = self.record.memory[origin.slot or 0]
        for word in [SUBJECT_KEY] if origin.source == "subject" else key_words(slot.key):
            token = self._word_token(f" {word} ")
            yield word.lower() if token is None else (token, word if word.isupper() else word.lower())
        yield item.value, origin.before + origin.text + origin.after

    def _facts(self, numbers: list[int]) -> Iterator[Part]:
        """A subject stands once before its facts, since a step's time goes with the input's length."""
        for subject in dict.fromkeys(self.items[number].subject for number in numbers):
            own = [number for number in numbers if self.items[number].subject == subject]
            if subject != NONE:
                yield subject, self.record.memory[self.origins[own[0]].slot or 0].subject or ""
            for number in own:
                yield from ("|", *self._fact(number))
            yield "/"

    def _word_token(self, word: str) -> int | None:
        token = self.copyable.get(word.lower())
        return token if any(item.kind == KEY_WORD and item.token == token for item in self.items) else None

    def _parts(self, is_required: np.ndarray, is_faulty: bool) -> Iterator[Part]:
        if is_faulty:
            yield "loosely"
        if self.brief.reads_question and self.record.question.strip():
            yield from ("question:", self.record.question)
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
            yield from ("also", *self._facts(others))

    def with_input(self, example: SlotExample, is_required: np.ndarray, is_faulty: bool) -> SlotExample:
        pieces, source, sentinels, places = self._pieces, list[int](), dict[int, int](), dict[int, int]()
        for part in self._parts(is_required, is_faulty):
            if isinstance(part, str):
                source += pieces.of(part)
            elif part[0] not in sentinels and len(sentinels) == len(pieces.sentinels):
                raise InputError(
                    f"record {self.record.id} has over {len(sentinels)} values and rare key words: t5's limit"
                )
            else:
                places.setdefault(part[0], len(source))
                source += (
                    pieces.sentinels[sentinels.setdefault(part[0], len(sentinels))],
                    *pieces.of(part[1]),
                )
        if len(source) >= LONGEST_INPUT:
            raise InputError(
                f"record {self.record.id} makes {len(source):,} pieces; t5's limit is {LONGEST_INPUT:,}"
            )
        slots = example.slots.copy()
        items: Items = named_columns(slots)[0]
        copies = [item.value if item.value != NONE else min(item.token, 0) or None for item in self.items]
        items.position[:] = [sentinels.get(copy, -1) + 1 if copy is not None else 0 for copy in copies]
        items.follows[:] = [places.get(copy, 0) if copy is not None else 0 for copy in copies]
        return SlotExample(
            np.array([(piece, NONE) for piece in (*source, END_PIECE)], np.int32), slots, example.targets
        )
