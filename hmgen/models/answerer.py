"""A trained model, ready to answer: what every family's answerer shares."""

import itertools
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from hmgen.decoding.beams import DecodingOptions, Hypotheses
from hmgen.decoding.sampling import Sampler
from hmgen.decoding.search import compiled_search
from hmgen.errors import InputError
from hmgen.models import family_of
from hmgen.models.config import MAX_BEAM
from hmgen.models.examples import Example, Shape, longest
from hmgen.models.heatmaps import Explanation
from hmgen.models.module import Batch, Module, Params
from hmgen.models.probe import Probe
from hmgen.models.tracing import Trace
from hmgen.records.files import checked_records
from hmgen.records.prediction import Prediction
from hmgen.records.record import Record
from hmgen.runtime import power_of_two
from hmgen.text.vocabulary import Vocabulary

ROWS_SCORED_TOGETHER = 32
PLACES_PER_BATCH, HYPOTHESES_PER_BATCH = 1 << 16, 1 << 10


class Strategy(NamedTuple):
    """How one call of `answer_all` decodes."""

    beam: int
    n_best: int | None
    sampler: Sampler | None


class Writer(NamedTuple):
    """A model that puts a row's facts into words, with the options of one call."""

    answer_all: Callable[[Iterable[Record]], Iterator[Prediction]]
    planned: Callable[[Record, Sequence[int]], Record | None]
    recognises: Callable[[Record], bool] | None
    topic_key: str
    describes: bool


class Tables(Protocol):
    """The way of a question to tables, which `hmgen.answering` has."""

    @property
    def parser(self) -> "Answerer": ...

    def answer_all(
        self,
        records: Iterable[Record | dict[str, Any]],
        kb: Any,
        min_confidence: float | None,
        writer: Writer | None = None,
    ) -> Iterator[Prediction]: ...

    def trace(self, question: str, kb: Any) -> Trace: ...

    def explain(self, record: Record, kb: Any) -> Explanation: ...

    def with_passages(
        self, record: Record, keys: Sequence[str]
    ) -> tuple[Record, Callable[[Prediction], Prediction]]: ...

    def calibrated(self, records: Sequence[Record]) -> dict[str, float]: ...


@partial(jax.jit, static_argnums=0)
def _token_log_probs(module: Module, params: Params, batch: Batch) -> Any:
    return module.apply({"params": params}, batch, Probe(), method="token_log_probs")


class Answerer(ABC):
    """What `hmgen.load` returns."""

    options = frozenset(
        {"beam", "batch_size", "n_best", "temperature", "seed"}
    )  # the keywords of `answer_all`
    tables: Tables  # `load` gives it.
    has_writer = True

    def __init__(self, config: Any, vocabulary: Vocabulary, params: Params) -> None:
        config.check()
        self.config, self.vocabulary, self.family = config, vocabulary, family_of(config.model)
        self.module, self.params = self.family.module(config, vocabulary), jax.device_put(params)
        self.calibration: dict[str, float] = {}
        self.lexicalisations: dict[str, dict[str, float]] = {}

    @abstractmethod
    def answer_all(self, records: Iterable[Record | dict[str, Any]]) -> Iterator[Prediction]: ...

    @abstractmethod
    def explain(self, record: Record, prediction: Prediction) -> Explanation: ...

    @abstractmethod
    def batch(self, records: Iterable[Record | dict[str, Any]]) -> Batch:
        """Return padded arrays, with a row for each record and its first reference."""

    @abstractmethod
    def _with_texts(self, records: list[Record], texts: Sequence[str]) -> list[Example]:
        """Return each record's input, with its text as the target."""

    def warm_up(self) -> None:
        """Compile what `answer` needs, so that the first question does not wait for it."""
        next(self.answer_all([{"question": "a", "memory": [], "passages": ["a"]}]))

    def calibrated(self, records: Sequence[Record]) -> dict[str, float]:
        """Return the `calibration` that these dev records give, where the model has one."""
        return {}

    def lexicalised(self, records: Iterable[Record]) -> dict[str, dict[str, float]]:
        """Return the `lexicalisations` that these training records give, where the model uses them."""
        return {}

    def weaknesses(self) -> list[str]:
        """Return what the training set did not teach, in words for its owner."""
        return []

    def loss(self, params: Params, batch: Batch) -> Float[Array, ""]:
        """Return the loss without dropout, summed over the rows.

        It is pure, and takes one row under `vmap`.
        """
        rows = jax.tree.map(jnp.asarray if batch.targets.ndim == 2 else lambda x: jnp.asarray(x)[None], batch)
        return self.module.apply({"params": params}, rows, method="loss")  # type: ignore[return-value]

    def log_probs(
        self, records: Iterable[Record | dict[str, Any]], texts: Iterable[str]
    ) -> list[Float[np.ndarray, " _"]]:
        """Return, for each text as its record's answer, log P of each of its tokens and of its end."""
        checked, texts = list(checked_records(records, self.family.evidence)), list(texts)
        if len(checked) != len(texts):
            raise InputError(f"expected one text for each of {len(checked)} records, but got {len(texts)}")
        examples, least = (
            self._with_texts(checked, texts),
            (32, 32, power_of_two(min(self.config.max_tokens + 1, 128), 1)),
        )
        groups: defaultdict[Shape, list[int]] = defaultdict(list)
        for number, example in enumerate(examples):
            groups[Shape(*map(power_of_two, longest([example]), least))].append(number)
        found: dict[int, np.ndarray] = {}
        for shape, members in groups.items():
            rows = max(1, min(ROWS_SCORED_TOGETHER, self.rows_that_fit(shape, 1)))
            for some in (members[first : first + rows] for first in range(0, len(members), rows)):
                batch = self.family.pad([examples[number] for number in some], rows, shape, self.config)
                found |= dict(
                    zip(some, np.asarray(_token_log_probs(self.module, self.params, batch)), strict=False)
                )
        return [found[number][: len(example.targets)].copy() for number, example in enumerate(examples)]

    def rows_that_fit(self, shape: Shape, beam: int) -> int:
        """Return how many records fit in a batch. Large records and wide beams go in smaller ones."""
        return min(HYPOTHESES_PER_BATCH, PLACES_PER_BATCH // max(shape)) // beam

    def _strategy(
        self, beam: int | None, n_best: int | None, temperature: float | None, seed: int
    ) -> Strategy:
        if n_best is not None and not 1 <= n_best <= MAX_BEAM:
            raise InputError(f"n_best must be from 1 to {MAX_BEAM}")
        if not temperature:
            beam = self.config.beam if beam is None else beam
            return Strategy(max(beam, n_best) if n_best and beam > 0 else beam, n_best, None)
        if n_best or beam not in (None, 1):
            raise InputError("a temperature draws one text, so it goes with no beam and no n_best")
        return Strategy(1, None, Sampler(temperature, seed, self.config.max_tokens + 1))

    def _chunks(
        self, records: Iterable[Record | dict[str, Any]], beam: int, batch_size: int
    ) -> Iterator[tuple[list[Record], int]]:
        """Yield each batch of records, and the rows to pad it to: the first's, so that all compile once."""
        if not 1 <= beam <= MAX_BEAM or batch_size < 1:
            raise InputError(f"beam must be from 1 to {MAX_BEAM}, and the batch size at least 1")
        stream, rows = checked_records(records, self.family.evidence), 0
        while chunk := list(itertools.islice(stream, batch_size)):
            rows = rows or min(batch_size, power_of_two(len(chunk), 1))
            yield chunk, rows

    def _search(
        self, options: DecodingOptions, examples: Sequence[Example], rows: int, shape: Shape, *more: Any
    ) -> Hypotheses:
        batch, is_padding = (
            self.family.pad(examples, rows, shape, self.config),
            np.arange(rows) >= len(examples),
        )
        return compiled_search(self.module, options, self.params, batch, is_padding, *more)

    def _trace(self, example: Example, tokens: list[str], padded: bool) -> Trace:
        """Return an example's trace. When it is `padded`, most records share one compilation."""
        shape = Shape(*(power_of_two(length, 32) if padded else length for length in longest([example])))
        return Trace(self.module, self.params, self.family.pad([example], 1, shape, self.config), tokens)
