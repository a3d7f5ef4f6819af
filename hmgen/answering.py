"""A trained model, ready to answer."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jax
import numpy as np

from hmgen.attention import registered_score
from hmgen.config import ModelConfig
from hmgen.encoding import Batch, Example, RecordEncoder, Shape, longest, pad
from hmgen.errors import InputError
from hmgen.model import MemoryModel, Params
from hmgen.records import Prediction, Record, validate
from hmgen.rendering import render
from hmgen.run_folder import RunFolder
from hmgen.runtime import compiler_options
from hmgen.search import Decoding, Hypotheses, search
from hmgen.tracing import Trace
from hmgen.vocabulary import Vocabulary

MAX_BEAM = 64
BATCH_SIZE = 128
log = logging.getLogger(__name__)


@partial(jax.jit, static_argnames=("model", "how"), compiler_options=compiler_options())
def _search(model: MemoryModel, params: Params, batch: Batch, is_padding: jax.Array, how: Decoding) -> Any:
    return model.apply({"params": params}, batch, is_padding, how, method=search)


def _power_of_two(length: int, least: int) -> int:
    """Each new shape costs a compilation, so there are few."""
    return max(least, 1 << (length - 1).bit_length())


class Answerer:
    """What `hmgen.load` returns."""

    def __init__(self, config: ModelConfig, vocabulary: Vocabulary, params: Params) -> None:
        registered_score(config.score)
        self.config, self.vocabulary = config, vocabulary
        self.params = jax.device_put(params)
        self._model = MemoryModel(config, vocabulary.sizes)
        self._has_warned = False

    def answer(
        self, question: str, memory: Sequence[Any], *, beam: int = 1, no_repeats: bool = False
    ) -> Prediction:
        """Answer one question. A slot is a `(key, value)` pair, or a dict as in a record."""
        record = {"question": question, "memory": memory}
        return next(self.answer_all([record], beam=beam, no_repeats=no_repeats, batch_size=1))

    def answer_all(
        self,
        records: Iterable[Record | dict[str, Any]],
        *,
        beam: int = 1,
        no_repeats: bool = False,
        batch_size: int = BATCH_SIZE,
    ) -> Iterator[Prediction]:
        """Answer a stream of records lazily, in order. `no_repeats` lets no value be copied twice."""
        if not 1 <= beam <= MAX_BEAM or batch_size < 1:
            raise InputError(f"beam must be from 1 to {MAX_BEAM}, and the batch size at least 1")
        stream = (self._checked(record, number) for number, record in enumerate(records, start=1))
        rows, running = 0, []
        while chunk := list(itertools.islice(stream, batch_size)):
            rows = rows or min(batch_size, _power_of_two(len(chunk), 1))
            examples = [RecordEncoder(record, self.vocabulary, self.config).inputs for record in chunk]
            running.append((chunk, self._decode(examples, rows, Decoding(beam, no_repeats))))
            # The device works on one batch while the next is read. One at a time, each answer comes at once.
            if len(running) > 1 or batch_size == 1:
                yield from self._predictions(*running.pop(0))
        for last in running:
            yield from self._predictions(*last)

    def trace(self, question: str, memory: Sequence[Any], text: str | None = None) -> Trace:
        """Every intermediate of the pass that gives `text`, by default the model's own greedy answer."""
        record = self._checked({"question": question, "memory": memory}, 1)
        encoder = RecordEncoder(record, self.vocabulary, self.config)
        example = encoder.with_reference(self.answer(question, memory).text if text is None else text)
        values = dict(zip(example.slots[:, 1], (slot.value for slot in record.memory), strict=True))
        tokens = [values[~t] if t < 0 else self.vocabulary.words.string(t).strip() for t in example.targets]
        return Trace(self._model, self.params, pad([example], 1, longest([example]), self.config), tokens)

    def _checked(self, record: Record | dict[str, Any], number: int) -> Record:
        if isinstance(record, dict):
            record = {"id": str(number)} | record
        checked = validate(Record, record, f"record {number}")
        if checked.must_mention and not self._has_warned:
            log.warning(
                "record %s has must_mention, which %s does not enforce", checked.id, self.config.model
            )
            self._has_warned = True
        return checked

    def _decode(self, examples: list[Example], rows: int, how: Decoding) -> Hypotheses:
        question, slots, _ = longest(examples)
        batch = pad(
            examples, rows, Shape(_power_of_two(question, 16), _power_of_two(slots, 16), 1), self.config
        )
        return _search(self._model, self.params, batch, np.arange(rows) >= len(examples), how)

    def _predictions(self, records: list[Record], found: Hypotheses) -> Iterator[Prediction]:
        columns = (np.asarray(column).tolist() for column in found)
        for record, tokens, slots, log_prob, ended in zip(records, *columns, strict=False):
            text, copies = render(tokens, slots, record.memory, self.vocabulary)
            yield Prediction(
                id=record.id, text=text, log_prob=round(log_prob, 4), copies=copies, truncated=not ended
            )


def load(run: str | Path) -> Answerer:
    folder = RunFolder(run)
    return Answerer(folder.model_config(), folder.vocabulary(), folder.best_params())
