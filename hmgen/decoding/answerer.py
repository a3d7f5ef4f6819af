"""A trained model, ready to answer: what every family's answerer shares."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

import jax
import numpy as np

from hmgen.decoding.search import DecodingOptions, Hypotheses, compiled_search
from hmgen.errors import InputError
from hmgen.models import family_of
from hmgen.models.config import MAX_BEAM
from hmgen.models.examples import Example, Shape, longest
from hmgen.models.heatmaps import Explanation
from hmgen.models.module import Params
from hmgen.models.tracing import Trace
from hmgen.records.files import checked_records
from hmgen.records.prediction import Prediction
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder
from hmgen.runtime import power_of_two
from hmgen.text.vocabulary import Vocabulary


class Answerer(ABC):
    """What `hmgen.load` returns."""

    options: ClassVar[frozenset[str]]  # the keywords of `answer_all`

    def __init__(self, config: Any, vocabulary: Vocabulary, params: Params) -> None:
        config.check()
        self.config, self.vocabulary, self.family = config, vocabulary, family_of(config.model)
        self.module, self.params = self.family.module(config, vocabulary), jax.device_put(params)

    @abstractmethod
    def answer_all(self, records: Iterable[Record | dict[str, Any]]) -> Iterator[Prediction]: ...

    @abstractmethod
    def explain(self, record: Record, prediction: Prediction) -> Explanation: ...

    def _chunks(
        self, records: Iterable[Record | dict[str, Any]], beam: int, batch_size: int
    ) -> Iterator[tuple[list[Record], int]]:
        """Each batch of records, and the rows to pad it to: those of the first, so that all compile once."""
        if not 1 <= beam <= MAX_BEAM or batch_size < 1:
            raise InputError(f"beam must be from 1 to {MAX_BEAM}, and the batch size at least 1")
        stream, rows = checked_records(records, self.family.evidence), 0
        while chunk := list(itertools.islice(stream, batch_size)):
            rows = rows or min(batch_size, power_of_two(len(chunk), 1))
            yield chunk, rows

    def _search(
        self, options: DecodingOptions, examples: Sequence[Example], rows: int, shape: Shape, *tables: Any
    ) -> Hypotheses:
        batch, is_padding = (
            self.family.pad(examples, rows, shape, self.config),
            np.arange(rows) >= len(examples),
        )
        return compiled_search(self.module, options, self.params, batch, is_padding, *tables)

    def _trace(self, example: Example, tokens: list[str], padded: bool) -> Trace:
        """When `padded`, most records share one compilation."""
        shape = Shape(*(power_of_two(length, 32) if padded else length for length in longest([example])))
        return Trace(self.module, self.params, self.family.pad([example], 1, shape, self.config), tokens)


def load(run: str | Path) -> Answerer:
    folder = RunFolder(run)
    config = folder.model_config()
    return family_of(config.model).answerer(config, folder.vocabulary(), folder.best_params())
