"""Answers from a memory, under the guarantees or without."""

import itertools
import logging
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from hmgen.decoding.beams import NOT_COPIED, DecodingOptions, Hypotheses
from hmgen.decoding.drafts import Draft, stated_slots
from hmgen.decoding.guard_rules import RuleBook, pad_rules
from hmgen.decoding.rendering import Piece, render
from hmgen.errors import InputError
from hmgen.models.answerer import Answerer, Strategy, Writer
from hmgen.models.config import MemoryConfig
from hmgen.models.examples import Example, Shape, longest
from hmgen.models.heatmaps import END_LABEL, Explanation, Map, heatmap_of
from hmgen.models.module import Batch
from hmgen.models.slots import Featuriser
from hmgen.models.tracing import Trace
from hmgen.records.files import checked_records, given_records
from hmgen.records.prediction import NO_ANSWER, Prediction
from hmgen.records.record import Record, topic_key_of
from hmgen.runtime import BATCH_SIZE, power_of_two
from hmgen.text.tokens import find_mentions, fold
from hmgen.token_ids import END, PAD

log = logging.getLogger(__name__)


class Request(NamedTuple):
    options: DecodingOptions
    guarantees: bool
    strategy: Strategy
    describe: bool = False
    min_confidence: float | None = None


class MemoryAnswerer(Answerer):
    config: MemoryConfig
    family: Any  # a `MemoryFamily`
    options = Answerer.options | {"no_repeats", "guarantees", "short", "describe", "min_confidence", "kb"}
    reads_questions = True  # It needs no parser for a record with its own memory.
    _recognises: Callable[[Record], bool] | None = None  # whether training had the record's question template
    guarantees_by_default = False
    can_shorten = False
    has_plain_words = False  # Its words have no case, and no name or number is among them.
    # One question is padded to the first of these that holds it: its shape, and its bans.
    single_sizes: Sequence[tuple[Shape, int]] = ((Shape(32, 32, 1), 128), (Shape(128, 128, 1), 2048))
    _has_warned = False

    def answer(
        self,
        question: str,
        memory: Sequence[Any] = (),
        *,
        must_mention: Sequence[str] = (),
        beam: int | None = None,
        no_repeats: bool = False,
        guarantees: bool | None = None,
        short: bool = False,
        n_best: int | None = None,
        temperature: float | None = None,
        seed: int = 0,
        describe: bool = False,
        min_confidence: float | None = None,
        kb: Any = None,
    ) -> Prediction:
        """Answer one question. A slot is a `(key, value)` pair, or a dict as in a record."""
        record = {"question": question, "memory": memory, "must_mention": must_mention}
        return next(
            self.answer_all(
                [record],
                beam=beam,
                no_repeats=no_repeats,
                guarantees=guarantees,
                short=short,
                n_best=n_best,
                temperature=temperature,
                seed=seed,
                describe=describe,
                min_confidence=min_confidence,
                kb=kb,
                batch_size=1,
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
        n_best: int | None = None,
        temperature: float | None = None,
        seed: int = 0,
        batch_size: int = BATCH_SIZE,
        describe: bool = False,
        min_confidence: float | None = None,
        kb: Any = None,
    ) -> Iterator[Prediction]:
        """Answer a stream of records lazily, in order. docs/answering.md explains the options."""
        request = self._request(
            self._strategy(beam, n_best, temperature, seed), no_repeats, guarantees, short
        )
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError("min_confidence must be from 0 to 1")
        is_parsed = kb is not None or not self.reads_questions
        if min_confidence and not (self.vocabulary.statistics.picks or is_parsed):
            raise InputError(
                "min_confidence needs a faithful model that was trained on questions with answers"
            )
        request = request._replace(describe=describe, min_confidence=min_confidence)
        answered = partial(self._answered, request=request, batch_size=batch_size)
        writer = Writer(
            answered, self._planned, self._recognises, topic_key_of(self.vocabulary.keys), describe
        )
        if is_parsed:
            yield from self.tables.answer_all(
                records, kb, min_confidence, writer if self.has_writer else None
            )
            return
        keys = self.vocabulary.keys.strings
        asked, later = itertools.tee(
            self.tables.with_passages(one, keys) if one.passages else (one, None)
            for one in given_records(records, "memory")
        )
        for found, (_, finished) in zip(answered(record for record, _ in asked), later, strict=True):
            yield finished(found) if finished else found

    def _planned(self, record: Record, picks: Sequence[int]) -> Record | None:
        """Return the record from which to state these slots, if training has shown how."""
        return (
            record if all(fold(record.memory[pick].key) in self.vocabulary.keys for pick in picks) else None
        )

    def _answered(
        self, records: Iterable[Record | dict[str, Any]], request: Request, batch_size: int
    ) -> Iterator[Prediction]:
        running = []
        for chunk, rows in self._chunks(records, request.options.beam, batch_size):
            running.append(self._begun(chunk, rows, request))
            # The device works on one batch while the next is read. One at a time, each answer comes at once.
            while len(running) > (batch_size > 1):
                yield from running.pop(0)()
        for last in running:
            yield from last()

    def _request(self, strategy: Strategy, no_repeats: bool, guarantees: bool | None, short: bool) -> Request:
        config = self.config
        if short and not self.can_shorten:
            raise InputError(f"a short answer needs the faithful model, and this is {config.model}")
        options = DecodingOptions(strategy.beam, no_repeats, short, whole_beam=bool(strategy.n_best))
        if strategy.beam > 1 and not short:
            options = options._replace(length_penalty=config.length_penalty, copy_bonus=config.copy_bonus)
        return Request(options, self.guarantees_by_default if guarantees is None else guarantees, strategy)

    def _usual_request(self) -> Request:
        return self._request(self._strategy(None, None, None, 0), False, None, False)

    def warm_up(self) -> None:
        """Compile for `answer` with the run's own options, on records of up to 128 items."""
        request = self._usual_request()
        for size in self.single_sizes:
            self._decode([self._featuriser(Record(memory=[]))], 1, request, [size]).tokens.block_until_ready()

    def trace(
        self,
        question: str,
        memory: Sequence[Any] = (),
        text: str | None = None,
        *,
        kb: Any = None,
    ) -> Trace:
        """Return every intermediate of the pass that gives `text`, by default the model's own answer.

        With `kb`, it is the parser's pass that gives the query.
        """
        if kb is not None:
            return self.tables.trace(question, kb)
        [record] = checked_records([{"question": question, "memory": memory}], "memory")
        featuriser = self._featuriser(record)
        example = featuriser.with_reference(self.answer(question, memory).text if text is None else text)
        copies = dict(zip(featuriser.tokens, featuriser.origins, strict=True))
        tokens = [
            (copies[token].text if token < 0 else self.vocabulary.words.string(token)).strip()
            for token in example.targets
        ]
        return self._trace(example, tokens, padded=False)

    def explain(self, record: Record, prediction: Prediction) -> Explanation:
        if prediction.no_answer and not prediction.copies:
            return Explanation([], [])
        featuriser = self._featuriser(record)
        tokens = [*_labels(prediction.text, featuriser), END_LABEL]
        trace = self._trace(featuriser.with_reference(prediction.text), tokens, padded=True)
        items = [
            f"{slot} {record.memory[slot].key}: {text}"
            if source in ("value", "phrase") and slot is not None
            else f"({source}) {text}"
            for source, slot, text, *_ in featuriser.origins
        ]
        maps = self.maps(trace, _labels(record.question, featuriser), items)
        return Explanation(tokens, [heatmap_of(*one, len(tokens)) for one in maps])

    def maps(self, trace: Trace, question: list[str], items: list[str]) -> list[Map]:
        """Return what `explain` shows, given a label for each token of the question and for each item."""
        return [("Probability of the token", ["P"], np.exp(trace.log_probs)[:, None])]

    def batch(self, records: Iterable[Record | dict[str, Any]]) -> Batch:
        examples = []
        for record in checked_records(records, "memory"):
            featuriser = self.family.for_training(record, self.vocabulary, self.config)
            examples.append(next(self.family.supervised(featuriser, self.config), [featuriser.inputs])[0])
        return self.family.pad(examples, len(examples), longest(examples), self.config)

    def _with_texts(self, records: list[Record], texts: Sequence[str]) -> list[Example]:
        return [
            self._featuriser(record).with_reference(text) for record, text in zip(records, texts, strict=True)
        ]

    def _featuriser(self, record: Record) -> Featuriser:
        return self.family.featuriser(record, self.vocabulary, self.config)

    @cached_property
    def _fact_keys(self) -> dict[str, str]:
        return self.config.fact_keys()

    @cached_property
    def _rule_book(self) -> RuleBook:
        return RuleBook(self.vocabulary, self.has_plain_words)

    def _begun(
        self, records: list[Record], rows: int, request: Request
    ) -> Callable[[], Iterator[Prediction]]:
        """Start the device on `records`. What this returns waits for it."""
        required = [self._required(record, request.describe) for record in records]
        featurisers = [
            self._featuriser(
                r.model_copy(update={"must_mention": r.must_mention + [r.memory[n].value for n in slots]})
            )
            for r, slots in zip(records, required, strict=True)
        ]
        drafts = self._drafted(featurisers, rows, request)
        return lambda: (
            self._with_alternatives(
                (self._prediction(request, featuriser, slots, one) for one in some), request
            )
            for featuriser, slots, some in zip(featurisers, required, drafts, strict=True)
        )

    def _required(self, record: Record, describe: bool) -> list[int]:
        required = [number for number, slot in enumerate(record.memory) if slot.required]
        is_describer = (
            self.can_shorten and self.config.mentions == "per_fact" and not self.vocabulary.statistics.picks
        )
        asks_nothing = not (record.question.strip() or record.must_mention or required)
        return list(range(len(record.memory))) if describe or (is_describer and asks_nothing) else required

    @staticmethod
    def _with_alternatives(ranked: Iterator[Prediction], request: Request) -> Prediction:
        best, count = next(ranked), request.strategy.n_best
        return best.with_alternatives(itertools.chain([best], ranked), count) if count else best

    def _drafted(
        self, featurisers: Sequence[Featuriser], rows: int, request: Request
    ) -> Iterator[list[Draft]]:
        """Start the search, and return an iterator over each record's drafts, best first."""
        rows = max(1, min(rows, self.rows_that_fit(_padded_shape(featurisers), request.options.beam)))
        batches = [featurisers[first : first + rows] for first in range(0, len(featurisers), rows)]
        running = [
            (some, self._decode(some, rows, request, self.single_sizes if rows == 1 else ()))
            for some in batches
        ]
        return (drafts for some, found in running for drafts in self._drafts(request, some, found))

    def _decode(
        self,
        featurisers: Sequence[Featuriser],
        rows: int,
        request: Request,
        sizes: Sequence[tuple[Shape, int]],
    ) -> Hypotheses:
        examples, shape = [featuriser.inputs for featuriser in featurisers], _padded_shape(featurisers)
        sampler = request.strategy.sampler
        sampling = sampler and sampler.for_batch([featuriser.record for featuriser in featurisers], rows)
        per_fact = self.config.mentions == "per_fact" and not request.options.no_repeats
        rules = [self._rule_book.rules(one.for_guards(per_fact)) for one in featurisers if request.guarantees]
        most_bans = max([1, *(len(one.banned) for one in rules)])
        needed = (*longest(examples)[:2], most_bans)
        fitting = (size for size in sizes if all(map(operator.le, needed, (*size[0][:2], size[1]))))
        shape, bans = next(fitting, (shape, power_of_two(most_bans, 4 * shape.slots)))
        tables = (self._rule_book.lexicon, pad_rules(rules, rows, shape.slots, bans)) if rules else ()
        return self._search(request.options, examples, rows, shape, sampling, *tables)

    def _drafts(
        self, request: Request, featurisers: Sequence[Featuriser], found: Hypotheses
    ) -> Iterator[list[Draft]]:
        columns = [x if x is None else np.asarray(x).tolist() for x in found]
        hypotheses = list(zip(*columns[:4], strict=True))
        size = request.options.beam if request.options.whole_beam else 1
        for row, featuriser in enumerate(featurisers):
            picked, no_answer, confidence = (column and column[row] for column in columns[4:])
            picks = picked and list(itertools.compress(featuriser.origins, picked))
            drafts: list[Draft] = []
            for tokens, items, log_prob, ended in hypotheses[row * size : (row + 1) * size]:
                said = itertools.takewhile(
                    lambda pair: pair[0] not in (END, PAD), zip(tokens, items, strict=True)
                )
                if not drafts or np.isfinite(log_prob):
                    pieces = [self._piece(featuriser, token, item) for token, item in said]
                    drafts.append(Draft(pieces, log_prob, ended, picks, no_answer, confidence))
            yield drafts

    def _piece(self, featuriser: Featuriser, token: int, item: int) -> Piece:
        origin = Piece("vocabulary", None, "") if item == NOT_COPIED else featuriser.origins[item]
        # A word of the vocabulary keeps its own case, even where it was copied.
        return origin._replace(text=self.vocabulary.words.string(token)) if token >= 0 else origin

    def _warn_of_omission(self, record: Record, missing: list[str], request: Request) -> None:
        if missing and not (request.guarantees or self._has_warned):
            log.warning("record %s omits a required value; only the guarantees enforce one", record.id)
            self._has_warned = True

    def _prediction(
        self, request: Request, featuriser: Featuriser, required: list[int], draft: Draft
    ) -> Prediction:
        record, confidence = featuriser.record, draft.confidence
        confidence = None if confidence is None or confidence < 0 else round(confidence, 4)
        if confidence is not None and draft.picks and confidence < (request.min_confidence or 0):
            draft = Draft([], 0.0, True, [], True)
        stop = self._rule_book.stop if request.guarantees else ""
        text, copies, borrowed = render(
            draft.pieces, record.memory, self.vocabulary, self.has_plain_words, stop
        )
        picks = [pick.text for pick in draft.picks or []]
        picked = sorted({pick.slot for pick in draft.picks or [] if pick.slot is not None})
        missing = _missing(text, [*record.must_mention, *picks], featuriser)
        self._warn_of_omission(record, missing, request)
        stated = stated_slots(record.memory, [copy.slot for copy in copies], self._fact_keys)
        left_out = [
            number for number, slot in enumerate(record.memory) if fold(slot.value) in map(fold, missing)
        ]
        return Prediction(
            id=record.id,
            text=NO_ANSWER if draft.no_answer and not text else text,
            log_prob=round(draft.log_prob, 4),
            copies=copies,
            truncated=not draft.ended,
            borrowed=borrowed,
            picks=None if draft.picks is None else picked,
            no_answer=draft.no_answer,
            missing=missing,
            confidence=confidence,
            answers=None if confidence is None else list({fold(value): value for value in picks}.values()),
            stated=stated,
            unstated=sorted({*required, *picked, *left_out} - set(stated)),
        )


def _padded_shape(featurisers: Sequence[Featuriser]) -> Shape:
    question, slots, _ = longest([featuriser.inputs for featuriser in featurisers])
    return Shape(power_of_two(question, 16), power_of_two(slots, 16), 1)


def _missing(text: str, required: list[str], featuriser: Featuriser) -> list[str]:
    """Return the required values that the text omits, as a scorer would judge it."""
    if not required:
        return []
    aliases = {fold(value): fold(value) for value in required} | featuriser.aliases
    said = {mention.value for mention in find_mentions(text, aliases)}
    return list({fold(value): value for value in required if aliases[fold(value)] not in said}.values())


def _labels(text: str, featuriser: Featuriser) -> list[str]:
    tokens = featuriser.split(text)
    return [token.strip() if isinstance(token, str) else text[token.start : token.end] for token in tokens]
