"""Answers from a memory, under the guarantees or without."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hmgen.decoding.answerer import Answerer, Strategy
from hmgen.decoding.guard_rules import RuleBook, pad_rules
from hmgen.decoding.search import NOT_COPIED, DecodingOptions, Hypotheses
from hmgen.errors import InputError
from hmgen.models.config import MemoryConfig
from hmgen.models.examples import Example, Shape, longest
from hmgen.models.heatmaps import END_LABEL, Explanation, Map, heatmap_of
from hmgen.models.module import Batch
from hmgen.models.slots import Featuriser
from hmgen.models.tracing import Trace
from hmgen.records.files import checked_records
from hmgen.records.prediction import NO_ANSWER, Prediction
from hmgen.records.record import Record
from hmgen.runtime import BATCH_SIZE, power_of_two
from hmgen.text.rendering import Piece, render
from hmgen.text.tokens import find_mentions, fold, tokenize
from hmgen.text.vocabulary import END, PAD

log = logging.getLogger(__name__)


class _Request(NamedTuple):
    options: DecodingOptions
    guarantees: bool
    strategy: Strategy


class MemoryAnswerer(Answerer):
    config: MemoryConfig
    family: Any  # a `MemoryFamily`
    options = Answerer.options | {"no_repeats", "guarantees", "short"}
    guarantees_by_default = False
    can_shorten = False
    has_plain_words = False  # Its words have no case, and no name or number is among them.
    _has_warned = False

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
        n_best: int | None = None,
        temperature: float | None = None,
        seed: int = 0,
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
    ) -> Iterator[Prediction]:
        """Answer a stream of records lazily, in order. docs/answering.md explains the options."""
        config, strategy = self.config, self._strategy(beam, n_best, temperature, seed)
        beam = strategy.beam
        if short and not self.can_shorten:
            raise InputError(f"a short answer needs the faithful model, and this is {config.model}")
        options = DecodingOptions(beam, no_repeats, short, whole_beam=bool(n_best))
        if beam > 1 and not short:
            options = options._replace(length_penalty=config.length_penalty, copy_bonus=config.copy_bonus)
        request, running = (
            _Request(options, self.guarantees_by_default if guarantees is None else guarantees, strategy),
            [],
        )
        for chunk, rows in self._chunks(records, beam, batch_size):
            featurisers = [*map(self._featuriser, chunk)]
            some = max(1, min(rows, self.rows_that_fit(_padded_shape(featurisers), beam)))
            for part in (featurisers[first : first + some] for first in range(0, len(featurisers), some)):
                running.append((part, self._decode(part, some, request)))
            # The device works on one batch while the next is read. One at a time, each answer comes at once.
            while len(running) > (batch_size > 1):
                yield from self._predictions(request, *running.pop(0))
        for last in running:
            yield from self._predictions(request, *last)

    def trace(self, question: str, memory: Sequence[Any], text: str | None = None) -> Trace:
        """Every intermediate of the pass that gives `text`, by default the model's own answer."""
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
            if source == "value" and slot is not None
            else f"({source}) {text}"
            for source, slot, text in featuriser.origins
        ]
        maps = self.maps(trace, _labels(record.question, featuriser), items)
        return Explanation(tokens, [heatmap_of(*one, len(tokens)) for one in maps])

    def maps(self, trace: Trace, question: list[str], items: list[str]) -> list[Map]:
        """What `explain` shows, given a label for each token of the question and for each item."""
        return [("Probability of the token", ["P"], np.exp(trace.log_probs)[:, None])]

    def batch(self, records: Iterable[Record | dict[str, Any]]) -> Batch:
        examples = []
        for record in checked_records(records, "memory"):
            featuriser = self._featuriser(record)
            examples.append(next(self.family.supervised(featuriser, self.config), [featuriser.inputs])[0])
        return self.family.pad(examples, len(examples), longest(examples), self.config)

    def _with_texts(self, records: list[Record], texts: Sequence[str]) -> list[Example]:
        return [
            self._featuriser(record).with_reference(text) for record, text in zip(records, texts, strict=True)
        ]

    def _featuriser(self, record: Record) -> Featuriser:
        return self.family.featuriser(record, self.vocabulary, self.config)

    @cached_property
    def _rule_book(self) -> RuleBook:
        return RuleBook(self.vocabulary, self.has_plain_words)

    def _decode(self, featurisers: list[Featuriser], rows: int, request: _Request) -> Hypotheses:
        examples, shape = [featuriser.inputs for featuriser in featurisers], _padded_shape(featurisers)
        sampler = request.strategy.sampler
        sampling = sampler and sampler.for_batch([featuriser.record for featuriser in featurisers], rows)
        if not request.guarantees:
            return self._search(request.options, examples, rows, shape, sampling)
        per_fact = self.config.mentions == "per_fact" and not request.options.no_repeats
        rules = [
            self._rule_book.rules(
                list(featuriser.copyable),
                featuriser.aliases,
                featuriser.record.mention_limits(featuriser.aliases, per_fact),
                {featuriser.aliases.get(fold(value), "") for value in featuriser.record.must_mention},
            )
            for featuriser in featurisers
        ]
        bans = power_of_two(max(len(one.banned) for one in rules), 4 * shape.slots)
        tables = self._rule_book.lexicon, pad_rules(rules, rows, shape.slots, bans)
        return self._search(request.options, examples, rows, shape, sampling, *tables)

    def _predictions(
        self, request: _Request, featurisers: list[Featuriser], found: Hypotheses
    ) -> Iterator[Prediction]:
        n_best, columns = request.strategy.n_best, [x if x is None else np.asarray(x).tolist() for x in found]
        hypotheses, size = list(zip(*columns[:4], strict=True)), request.options.beam if n_best else 1
        for row, featuriser in enumerate(featurisers):
            plan = [column and column[row] for column in columns[4:]]
            best, *others = hypotheses[row * size : (row + 1) * size]
            prediction = self._prediction(request, featuriser, *best, *plan)
            rest = (
                self._prediction(request, featuriser, *one, *plan) for one in others if np.isfinite(one[2])
            )
            yield (
                prediction.with_alternatives(itertools.chain([prediction], rest), n_best)
                if n_best
                else prediction
            )

    def _piece(self, featuriser: Featuriser, token: int, item: int) -> Piece:
        origin = Piece("vocabulary", None, "") if item == NOT_COPIED else featuriser.origins[item]
        # A word of the vocabulary keeps its own case, even where it was copied.
        return origin._replace(text=self.vocabulary.words.string(token)) if token >= 0 else origin

    def _prediction(
        self,
        request: _Request,
        featuriser: Featuriser,
        tokens: list[int],
        items: list[int],
        log_prob: float,
        ended: bool,
        picked: list[bool] | None,
        no_answer: bool | None,
    ) -> Prediction:
        record = featuriser.record
        said = itertools.takewhile(lambda pair: pair[0] not in (END, PAD), zip(tokens, items, strict=True))
        pieces = [self._piece(featuriser, token, item) for token, item in said]
        stop = self._rule_book.stop if request.guarantees else ""
        text, copies, borrowed = render(pieces, record.memory, self.vocabulary, self.has_plain_words, stop)
        picks = list(itertools.compress(featuriser.origins, picked or []))
        missing = _missing(text, [*record.must_mention, *(pick.text for pick in picks)], featuriser)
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


def _padded_shape(featurisers: list[Featuriser]) -> Shape:
    question, slots, _ = longest([featuriser.inputs for featuriser in featurisers])
    return Shape(power_of_two(question, 16), power_of_two(slots, 16), 1)


def _missing(text: str, required: list[str], featuriser: Featuriser) -> list[str]:
    """Judged from the text, as a scorer would."""
    if not required:
        return []
    aliases = {fold(value): fold(value) for value in required} | featuriser.aliases
    said = {mention.value for mention in find_mentions(text, aliases)}
    return list({fold(value): value for value in required if aliases[fold(value)] not in said}.values())


def _labels(text: str, featuriser: Featuriser) -> list[str]:
    tokens = tokenize(text, find_mentions(text, featuriser.aliases))
    return [token.strip() if isinstance(token, str) else text[token.start : token.end] for token in tokens]
