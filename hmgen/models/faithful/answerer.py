"""How the faithful model answers, and what `explain` shows of it."""

from hmgen.decoding.memory_answerer import MemoryAnswerer
from hmgen.models.examples import Shape
from hmgen.models.heatmaps import A_WORD, COPYING, GATE, GRADIENT, Map, gradient_sizes
from hmgen.models.tracing import Trace

PAIRS_PER_BATCH = 1 << 22


class FaithfulAnswerer(MemoryAnswerer):
    guarantees_by_default = can_shorten = has_plain_words = True

    def rows_that_fit(self, shape: Shape, beam: int) -> int:
        """Its encoder pairs each item with each."""
        return min(super().rows_that_fit(shape, beam), PAIRS_PER_BATCH // shape.slots**2)

    def maps(self, trace: Trace, question: list[str], items: list[str]) -> list[Map]:
        return [
            (GATE, [A_WORD], trace.values["g"][:, None]),
            (COPYING, items, trace.values["P_slot"]),
            (GRADIENT, items, gradient_sizes(trace, "m")),
            ("Memory attention, mean of the heads", items, trace.values["aM"].mean(axis=1)),
        ]
