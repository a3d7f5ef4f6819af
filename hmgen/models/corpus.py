"""A split as a family encodes it: piece by piece, so that `data_pipelines` can spread the work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hmgen.models.examples import Examples
from hmgen.records.files import Split

T = TypeVar("T")


class Corpus(Split):
    """This one is a single piece, in memory."""

    def map(self, function: Callable[[Split], T]) -> Iterator[T]:
        """Yield `function` of each piece, in the file's order. It may run in another process."""
        yield function(self)

    def join(self, pieces: Iterable[Examples]) -> Examples:
        """Return the pieces end to end. The result can be changed in place."""
        [whole] = pieces
        return whole
