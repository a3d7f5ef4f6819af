"""A reference as labels for a writer of facts."""

from collections.abc import Sequence

from hmgen.models.faithful.batch import ANSWER, ASKED_KEY, EQUIVALENT_KEY, Items, named_columns
from hmgen.models.faithful.facts.asked import asked_slots
from hmgen.models.faithful.facts.featuriser import FactFeaturiser
from hmgen.models.faithful.facts.survey import is_unusable
from hmgen.models.faithful.featuriser import ItemFeaturiser
from hmgen.models.faithful.supervision import Supervision
from hmgen.models.slots import SlotExample
from hmgen.text.tokens import Mention, fold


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
        """An answer is required only where the reference gives it as one."""
        assert isinstance(featuriser, FactFeaturiser)
        is_answer, fact_key = items.answers_here > 0, featuriser.grounding.fact_key
        items.label[:] = ANSWER * is_answer
        items.required[:] *= ~is_answer
        asked = {fact_key(fold(featuriser.record.memory[slot].key)) for slot in featuriser.brief.answers}
        items.asked[:] = [
            ASKED_KEY if key in asked else EQUIVALENT_KEY * (fact_key(key) in asked)
            for key in featuriser.item_keys
        ]
