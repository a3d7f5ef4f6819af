"""A trained model, ready to answer."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np

from hmgen.attention import registered_score
from hmgen.config import ModelConfig
from hmgen.encoding import Shape, longest, pad
from hmgen.errors import InputError
from hmgen.guard_rules import RuleBook, allowances, pad_rules
from hmgen.model import Params
from hmgen.models import Encoder, build_model, encode
from hmgen.reader.answering import PassageAnswerer
from hmgen.records import Prediction, Record
from hmgen.records.files import checked_records
from hmgen.records.prediction import NO_ANSWER
from hmgen.rendering import Piece, render
from hmgen.run_folder import RunFolder
from hmgen.runtime import BATCH_SIZE, power_of_two
from hmgen.search import NOT_COPIED, Decoding, Hypotheses, check_sizes, compiled_search
from hmgen.text import find_mentions, fold
from hmgen.tracing import Trace
from hmgen.vocabulary import END, PAD, Vocabulary

PAIRS_PER_BATCH = 1 << 22
PLACES_PER_BATCH, HYPOTHESES_PER_BATCH = 1 << 16, 1 << 10
log = logging.getLogger(__name__)


class _Request(NamedTuple):
    how: Decoding
    guarantees: bool


class Answerer:
    """What `hmgen.load` returns."""

    def __init__(self, config: ModelConfig, vocabulary: Vocabulary, params: Params) -> None:
        registered_score(config.score)
        self.config, self.vocabulary = config, vocabulary
        self.params = jax.device_put(params)
        self._model = build_model(config, vocabulary)
        self._has_warned = False

    def answer(
        self,
        question: str,
        memory: Sequence[Any],
        *,
        must_mention: Sequence[str] = (),
        beam: int | None = None,
        no_repeats: bool = False,
        guarantees: bool | None = None,
        short: bool = False,
    ) -> Prediction:
        """Answer one question. A slot is a `(key, value)` pair, or a dict as in a record."""
        record = {"question": question, "memory": memory, "must_mention": must_mention}
        return next(
            self.answer_all(
                [record], beam=beam, no_repeats=no_repeats, guarantees=guarantees, short=short, batch_size=1
            )
        )

    def answer_all(
        self,
        records: Iterable[Record | dict[str, Any]],
        *,
        beam: int | None = None,
        no_repeats: bool = False,
        guarantees: bool | None = None,
        short: bool = False,
        batch_size: int = BATCH_SIZE,
    ) -> Iterator[Prediction]:
        """Answer a stream of records lazily, in order. docs/answering.md explains the options."""
        config = self.config
        is_faithful, beam = config.is_faithful, config.beam if beam is None else beam
        check_sizes(beam, batch_size)
        if short and not is_faithful:
            raise InputError(f"a short answer needs the faithful model, and this is {self.config.model}")
        how = Decoding(beam, no_repeats, short)
        if beam > 1 and not short:
            how = how._replace(length_penalty=config.length_penalty, copy_bonus=config.copy_bonus)
        request = _Request(how, is_faithful if guarantees is None else guarantees)
        stream = checked_records(records, "memory")
        rows, running = 0, []
        while chunk := list(itertools.islice(stream, batch_size)):
            rows = rows or min(batch_size, power_of_two(len(chunk), 1))
            encoders = [encode(record, self.vocabulary, self.config) for record in chunk]
            some = self._rows_that_fit(encoders, rows, beam)
            for part in (encoders[first : first + some] for first in range(0, len(encoders), some)):
                running.append((part, self._decode(part, some, request)))
            # The device works on one batch while the next is read. One at a time, each answer comes at once.
            while len(running) > (batch_size > 1):
                yield from self._predictions(request, *running.pop(0))
        for last in running:
            yield from self._predictions(request, *last)

    def trace(self, question: str, memory: Sequence[Any], text: str | None = None) -> Trace:
        """Every intermediate of the pass that gives `text`, by default the model's own answer."""
        [record] = checked_records([{"question": question, "memory": memory}], "memory")
        encoder = encode(record, self.vocabulary, self.config)
        example = encoder.with_reference(self.answer(question, memory).text if text is None else text)
        copies = dict(zip(encoder.tokens, encoder.origins, strict=True))
        tokens = [
            (copies[token].text if token < 0 else self.vocabulary.words.string(token)).strip()
            for token in example.targets
        ]
        return Trace(self._model, self.params, pad([example], 1, longest([example]), self.config), tokens)

    @cached_property
    def _rule_book(self) -> RuleBook:
        return RuleBook(self.vocabulary, self.config)

    def _rows_that_fit(self, encoders: list[Encoder], rows: int, beam: int) -> int:
        """Large records and wide beams go in smaller batches. `faithful` pairs each item with each."""
        shape = _padded_shape(encoders)
        most = min(HYPOTHESES_PER_BATCH, PLACES_PER_BATCH // max(shape)) // beam
        return max(1, min(rows, most, PAIRS_PER_BATCH // shape.slots**2 if self.config.is_faithful else rows))

    def _decode(self, encoders: list[Encoder], rows: int, request: _Request) -> Hypotheses:
        examples, shape = [encoder.inputs for encoder in encoders], _padded_shape(encoders)
        inputs = (self.params, pad(examples, rows, shape, self.config), np.arange(rows) >= len(examples))
        if not request.guarantees:
            return compiled_search(self._model, request.how, *inputs)
        config = self.config.model_copy(update={"mentions": "once"} if request.how.no_repeats else {})
        rules = [
            self._rule_book.rules(
                list(encoder.copyable),
                encoder.spellings,
                allowances(encoder.record, encoder.spellings, config),
                {encoder.spellings.get(fold(value), "") for value in encoder.record.must_mention},
            )
            for encoder in encoders
        ]
        bans = power_of_two(max(len(one.banned) for one in rules), 4 * shape.slots)
        tables = self._rule_book.lexicon, pad_rules(rules, rows, shape.slots, bans)
        return compiled_search(self._model, request.how, *inputs, *tables)

    def _predictions(
        self, request: _Request, encoders: list[Encoder], found: Hypotheses
    ) -> Iterator[Prediction]:
        columns = ([None] * len(encoders) if x is None else np.asarray(x).tolist() for x in found)
        for encoder, *row in zip(encoders, *columns, strict=False):
            yield self._prediction(request, encoder, *row)

    def _piece(self, encoder: Encoder, token: int, item: int) -> Piece:
        origin = Piece("vocabulary", None, "") if item == NOT_COPIED else encoder.origins[item]
        # A word of the vocabulary keeps its own case, even where it was copied.
        return origin._replace(text=self.vocabulary.words.string(token)) if token >= 0 else origin

    def _prediction(
        self,
        request: _Request,
        encoder: Encoder,
        tokens: list[int],
        items: list[int],
        log_prob: float,
        ended: bool,
        picked: list[bool] | None,
        no_answer: bool | None,
    ) -> Prediction:
        record = encoder.record
        said = itertools.takewhile(lambda pair: pair[0] not in (END, PAD), zip(tokens, items, strict=True))
        pieces = [self._piece(encoder, token, item) for token, item in said]
        stop = self._rule_book.stop if request.guarantees else ""
        text, copies, borrowed = render(pieces, record.memory, self.vocabulary, self.config.is_faithful, stop)
        picks = list(itertools.compress(encoder.origins, picked or []))
        missing = _missing(text, [*record.must_mention, *(pick.text for pick in picks)], encoder)
        if missing and not (request.guarantees or self._has_warned):
            log.warning("record %s omits a required value; only the guarantees enforce one", record.id)
            self._has_warned = True
        return Prediction(
            id=record.id,
            text=NO_ANSWER if no_answer and not text else text,
            log_prob=round(log_prob, 4),
            copies=copies,
            truncated=not ended,
            borrowed=borrowed,
            picks=None if picked is None else sorted({pick.slot for pick in picks if pick.slot is not None}),
            no_answer=no_answer,
            missing=missing,
        )


def _padded_shape(encoders: list[Encoder]) -> Shape:
    question, slots, _ = longest([encoder.inputs for encoder in encoders])
    return Shape(power_of_two(question, 16), power_of_two(slots, 16), 1)


def _missing(text: str, required: list[str], encoder: Encoder) -> list[str]:
    """Judged from the text, as a scorer would."""
    if not required:
        return []
    spellings = {fold(value): fold(value) for value in required} | encoder.spellings
    said = {mention.value for mention in find_mentions(text, spellings)}
    return list({fold(value): value for value in required if spellings[fold(value)] not in said}.values())


def load(run: str | Path) -> Answerer | PassageAnswerer:
    folder = RunFolder(run)
    config = folder.model_config()
    answerer = PassageAnswerer if config.is_reader else Answerer
    return answerer(config, folder.vocabulary(), folder.best_params())
