"""How a fine-tuned T5 answers: as the faithful model does, with another writer."""

from hmgen.models.examples import Shape
from hmgen.models.faithful.facts.answerer import FactAnswerer

PIECES_PER_BATCH = 1 << 12


class T5Answerer(FactAnswerer):
    single_sizes = ((Shape(64, 32, 1), 128), (Shape(128, 64, 1), 512), (Shape(512, 128, 1), 2048))

    def rows_that_fit(self, shape: Shape, beam: int) -> int:
        """A step takes long enough that the rows which have ended are worth not waiting for."""
        return PIECES_PER_BATCH // (max(shape.question, self.config.max_tokens) * beam)
