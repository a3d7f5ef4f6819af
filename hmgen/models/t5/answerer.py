"""How a fine-tuned T5 answers: as the faithful model does, with another writer."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from hmgen.decoding.beams import DecodingOptions, Hypotheses
from hmgen.decoding.drafts import Draft
from hmgen.models.examples import Example, Shape
from hmgen.models.facts.answerer import FactAnswerer
from hmgen.models.memory_answerer import Request
from hmgen.models.slots import Featuriser
from hmgen.runtime import power_of_two

USUAL_PIECES, PIECES_PER_BATCH = 160, 1 << 15
MOST_LANES, HYPOTHESES_PER_STEP, PIECES_PER_STEP = 32, 64, 1 << 13


class T5Answerer(FactAnswerer):
    words_any_key, rows_written_again = True, 32
    single_sizes = tuple(
        (Shape(pieces, items, 1), 8 * items)
        for pieces, items in ((32, 32), (56, 32), (96, 64), (USUAL_PIECES, 64), (512, 256))
    )

    def rows_that_fit(self, shape: Shape, beam: int) -> int:
        return PIECES_PER_BATCH // power_of_two(shape.question, 1)

    def _search(
        self, options: DecodingOptions, examples: Sequence[Example], rows: int, shape: Shape, *more: Any
    ) -> Hypotheses:
        """Search with at least two records for each lane, so that few lanes are idle at the end."""
        lanes = min(
            rows // 2, MOST_LANES, HYPOTHESES_PER_STEP // options.beam, PIECES_PER_STEP // shape.question
        )
        return super()._search(options._replace(lanes=max(1, lanes)), examples, rows, shape, *more)

    def _request(self, *arguments: Any) -> Request:
        """Return the request, set to stop early, since a poor hypothesis often runs on to `max_tokens`."""
        request = super()._request(*arguments)
        stops_early = request.options.beam > 1 and not request.strategy.n_best
        return request._replace(options=request.options._replace(stops_early=stops_early))

    def _drafted(
        self, featurisers: Sequence[Featuriser], rows: int, request: Request
    ) -> Iterator[list[Draft]]:
        """Return each record's drafts. The longest inputs go first, so that none is left to end alone."""
        lengths = [len(one.inputs.question) for one in featurisers]
        order, drafts = (
            sorted(range(len(lengths)), key=lambda number: -lengths[number]),
            dict[int, list[Draft]](),
        )
        # One long input would have all the others padded to its length.
        for _, group in itertools.groupby(order, lambda number: lengths[number] > USUAL_PIECES):
            numbers = list(group)
            size = max(
                1, min(rows, self.rows_that_fit(Shape(lengths[numbers[0]], 1, 1), request.options.beam))
            )
            size = min(size, power_of_two(len(numbers), 1)) if lengths[numbers[0]] > USUAL_PIECES else size
            for first in range(0, len(numbers), size):
                some = [featurisers[number] for number in numbers[first : first + size]]
                found = self._decode(some, size, request, self.single_sizes)
                drafts.update(zip(numbers[first:], self._drafts(request, some, found), strict=False))
        return (drafts[number] for number in range(len(order)))
