"""What every writer of items has: a reader for its texts, and the maps that `explain` shows."""

from collections.abc import Collection, Sequence
from functools import cached_property

from hmgen.decoding.rendering import Piece
from hmgen.models.examples import Shape
from hmgen.models.facts.readback.lexicalisations import STYLES
from hmgen.models.facts.readback.reader import Reader
from hmgen.models.facts.template_sentences import template_sentences
from hmgen.models.heatmaps import A_WORD, COPYING, GATE, GRADIENT, Map, gradient_sizes
from hmgen.models.memory_answerer import MemoryAnswerer
from hmgen.models.tracing import Trace
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding

PAIRS_PER_BATCH = 1 << 22


class ItemAnswerer(MemoryAnswerer):
    guarantees_by_default = can_shorten = has_plain_words = True

    @cached_property
    def _grounding(self) -> Grounding:
        return self.vocabulary.grounding or Grounding(same_as=self.config.fact_keys())

    def _trained_keys(self) -> Collection[str]:
        return {self._grounding.fact_key(key) for key in self.vocabulary.keys.strings}

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._grounding, self._trained_keys(), self.lexicalisations)

    @cached_property
    def _is_english(self) -> bool:
        return any(word in self.vocabulary.words for word in (" and ", " the ", " is ", " was "))

    @property
    def _joint(self) -> str:
        return " and " if self._is_english else ", "

    def _template_sentences(self, record: Record, slots: Sequence[int]) -> list[list[Piece]]:
        styles = self.lexicalisations.get(STYLES, {})
        return template_sentences(record, self._grounding, slots, self._is_english, styles)

    def rows_that_fit(self, shape: Shape, beam: int) -> int:
        """Return how many records fit in a batch, given that the encoder pairs each item with each."""
        return min(super().rows_that_fit(shape, beam), PAIRS_PER_BATCH // shape.slots**2)

    def maps(self, trace: Trace, question: list[str], items: list[str]) -> list[Map]:
        return [
            (GATE, [A_WORD], trace.values["g"][:, None]),
            (COPYING, items, trace.values["P_slot"]),
            (GRADIENT, items, gradient_sizes(trace, "m")),
            ("Memory attention, mean of the heads", items, trace.values["aM"].mean(axis=1)),
        ]
