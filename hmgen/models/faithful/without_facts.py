"""The model with `facts=false`, as in runs of formats 1 to 3. Two slots with one value are one to it."""

from collections.abc import Iterator

import numpy as np

from hmgen.decoding.drafts import Draft
from hmgen.decoding.rendering import Piece
from hmgen.models.facts.batch import ANSWER, ASKED_KEY, EQUIVALENT_KEY, FORM, NONE, NOT_AN_ANSWER, SLOT, Items
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.content_plans import required_slots
from hmgen.models.facts.item_answerer import ItemAnswerer
from hmgen.models.facts.items import ItemFeaturiser, described
from hmgen.models.facts.readback.links import Facts
from hmgen.models.facts.supervision import Supervision
from hmgen.models.memory_answerer import Request
from hmgen.models.slots import Featuriser
from hmgen.records import Prediction, Record, Slot
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import Mention, find_mentions, fold, key_words, tokenize
from hmgen.text.values import SUBJECT_KEY
from hmgen.text.vocabulary import Vocabulary


class ValueFeaturiser(ItemFeaturiser):
    def __init__(self, record: Record, vocabulary: Vocabulary, config: FactConfig) -> None:
        self.record, self._vocabulary = record, vocabulary
        self.slots = list(_nodes(record, vocabulary))
        self.aliases = Record.model_construct(memory=[slot for slot, _ in self.slots]).aliases()
        self.numbers = {value: n for n, value in enumerate(sorted(set(self.aliases.values())))}
        self.copyable = {spelling: ~n for n, spelling in enumerate(sorted(self.aliases))}  # by string
        self._begin_items()

        question = tokenize(record.question, find_mentions(record.question, self.aliases))
        self._asked_about = {token.value for token in question if isinstance(token, Mention)}
        self._question_words = {fold(token) for token in question if isinstance(token, str)}
        self._add_slots()
        if config.copy_words:
            self._add_key_words(self.slots)
            self._add_question(question)
        self._end_items(question)

    def _add_slots(self) -> None:
        vocabulary = self._vocabulary
        required = {self.aliases.get(fold(value)) for value in self.record.must_mention}
        for slot, origin in self.slots:
            value, subject = fold(slot.value), self.aliases.get(fold(slot.subject or ""))
            words = [fold(word) for word in key_words(slot.key)]
            is_echoed = any(len(word) > 3 and word in self._question_words for word in words)
            item = Items(
                kind=SLOT,
                token=0,
                value=self.numbers[value],
                subject=self.numbers[subject] if subject else NONE,
                key=self._keys[fold(slot.key)],
                key_id=vocabulary.keys.id(fold(slot.key)),
                in_question=(value in self._asked_about) + 2 * (subject in self._asked_about) + 4 * is_echoed,
                required=value in required,
            )
            word_ids = self._key_word_ids(words)
            for spelling, text in {fold(text): text for text in [*slot.forms, slot.value]}.items():
                if self.aliases[spelling] == value:  # Otherwise another value is written so.
                    self._add(
                        item._replace(
                            kind=SLOT if spelling == value else FORM, token=self.copyable[spelling]
                        ),
                        origin._replace(text=text),
                        [*word_ids, *map(vocabulary.entities.id, described(text, slot.value))],
                    )

    def _question_copy(self, mention: Mention) -> int:
        return self._reference_copy(self.record.question, mention)

    def _reference_copy(self, reference: str, mention: Mention) -> int:
        return self.copyable[fold(reference[mention.start : mention.end])]


def _nodes(record: Record, vocabulary: Vocabulary) -> Iterator[tuple[Slot, Piece]]:
    """Yield each slot with its usual forms, and then a slot for each subject that no slot holds."""
    known = set(record.aliases())
    for index, slot in enumerate(record.memory):
        forms = [
            text for style, text in usual_forms(slot.value) if style in vocabulary.statistics.form_styles
        ]
        yield (
            slot.model_copy(update={"forms": slot.forms + forms}) if forms else slot,
            Piece("value", index, ""),
        )
    for index, slot in enumerate(record.memory):
        if slot.subject and fold(slot.subject) not in known:
            known.add(fold(slot.subject))
            yield Slot(key=SUBJECT_KEY, value=slot.subject), Piece("subject", index, "")


class ValueSupervision(Supervision):
    def _label(self, featuriser: ItemFeaturiser, items: Items) -> None:
        """Label which slots answer, and which keys have to go for the question to have no answer."""
        record, keys = featuriser.record, featuriser.item_keys
        if not (record.answers and record.question.strip()):
            return
        answers = {
            featuriser.numbers.get(featuriser.aliases.get(fold(answer), "")) for answer in record.answers
        }
        holds_answer = np.array(
            [item.kind == SLOT and item.value in answers for item in featuriser.items], bool
        )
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


class ValueAnswerer(ItemAnswerer):
    def _prediction(
        self, request: Request, featuriser: Featuriser, required: list[int], draft: Draft
    ) -> Prediction:
        """Return the draft's prediction if it can be read back, and otherwise that of templates."""
        record, grounding = featuriser.record, self._grounding
        picks = frozenset(pick.slot for pick in draft.picks or [] if pick.slot is not None)
        slots = required_slots(record, grounding, picks.union(required), describe=False)
        found = self._reader.read(Facts(record, grounding), draft.pieces, slots)
        read = {fold(record.memory[slot].value) for slot in found.slots & picks}
        is_sound = not found.misplaced and all(fold(record.memory[slot].value) in read for slot in picks)
        if is_sound or not request.guarantees:
            return super()._prediction(request, featuriser, required, draft)
        sentences = self._template_sentences(record, sorted(slots))
        draft = draft._replace(pieces=[piece for one in sentences for piece in one], log_prob=0.0, ended=True)
        return (
            super()
            ._prediction(request, featuriser, required, draft)
            .model_copy(update={"fallback": "template"})
        )
