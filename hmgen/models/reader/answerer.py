"""A trained reader, ready to answer: it selects a passage, and then writes."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import jax
import numpy as np
from jaxtyping import Float

from hmgen.attention import LOG_ZERO
from hmgen.decoding.beams import NOT_COPIED, TIE, DecodingOptions
from hmgen.decoding.sampling import Sampler
from hmgen.models.answerer import Answerer
from hmgen.models.examples import Shape, stacked
from hmgen.models.heatmaps import (
    COPYING,
    END_LABEL,
    GATE,
    GRADIENT,
    Explanation,
    Map,
    gradient_sizes,
    heatmap_of,
    shortened,
)
from hmgen.models.module import Module, Params
from hmgen.models.reader.batch import PassageBatch, PassageExample, blank_example, named_columns
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.featuriser import PassageFeaturiser
from hmgen.models.reader.quoting import Said, render, with_given_offsets
from hmgen.models.reader.supervision import whole_example
from hmgen.models.tracing import Trace
from hmgen.records import Prediction, Record
from hmgen.records.files import checked_records, given_records
from hmgen.records.prediction import NO_ANSWER_PRESENT
from hmgen.runtime import BATCH_SIZE, FAST_CODE, power_of_two
from hmgen.text.overlap import rouge_l
from hmgen.text.tokens import clean
from hmgen.text.words import words_of
from hmgen.token_ids import END, PAD

TOKENS_PER_BATCH = 1 << 15
SHORTEST_QUESTION, SHORTEST_PASSAGE = 32, 128  # once padded
LEAST_SHARE = 0.05  # A passage is read only if it is this likely, relative to the selector's first.
RELEVANCE_WEIGHT = 0.5  # Rankers are overconfident on new data. Chosen on WikiQA's dev set.


class _Selected(NamedTuple):
    """One passage of a record, to write answers from."""

    record: Record
    passage: int
    share: float


class _Answer(NamedTuple):
    said: list[Said]
    log_prob: float
    ended: bool


@partial(jax.jit, compiler_options=FAST_CODE, static_argnames="model")
def _select(model: Module, params: Params, batch: PassageBatch) -> Any:
    return model.apply({"params": params}, batch, method="select")


class PassageAnswerer(Answerer):
    config: ReaderConfig
    options = Answerer.options | {"source_words", "gold_passage"}

    @cached_property
    def _featuriser(self) -> PassageFeaturiser:
        return PassageFeaturiser(self.vocabulary, self.config)

    def answer(
        self,
        question: str,
        passages: Sequence[Any],
        *,
        beam: int | None = None,
        source_words: bool = False,
        n_best: int | None = None,
        temperature: float | None = None,
        seed: int = 0,
    ) -> Prediction:
        """Answer one question. A passage is a text, or a dict as in a record."""
        record = {"question": question, "passages": passages}
        return next(
            self.answer_all(
                [record],
                beam=beam,
                source_words=source_words,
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
        source_words: bool = False,
        gold_passage: bool = False,
        n_best: int | None = None,
        temperature: float | None = None,
        seed: int = 0,
        batch_size: int = BATCH_SIZE,
    ) -> Iterator[Prediction]:
        """Answer a stream of records lazily, in order. docs/reader.md explains the options."""
        strategy = self._strategy(beam, n_best, temperature, seed)
        options = DecodingOptions(strategy.beam, source_words=source_words, whole_beam=True)
        given, records = itertools.tee(given_records(records, "passages"))
        for chunk, rows in self._chunks(records, options.beam, batch_size):
            plans = [
                self._plan(record, gold_passage, 1 if strategy.sampler else self.config.passages_read)
                for record in chunk
            ]
            answers = iter(
                self._write(
                    [one for readings, _ in plans for one in readings], rows, options, strategy.sampler
                )
            )
            for record, (readings, no_answer) in zip(chunk, plans, strict=True):
                ranked = self._predictions(record, readings, [next(answers) for _ in readings], no_answer)
                ranked = map(partial(with_given_offsets, next(given)), ranked)
                best = next(ranked)
                yield best.with_alternatives(itertools.chain([best], ranked), n_best) if n_best else best

    def trace(self, question: str, passages: Sequence[Any], text: str | None = None) -> Trace:
        """Return every intermediate of the pass that gives `text` from the chosen passage, or the answer."""
        [record] = checked_records([{"question": question, "passages": passages}], "passages")
        prediction = next(self.answer_all([record], batch_size=1))
        return self._trace_of(record, prediction, prediction.text if text is None else text)

    def _trace_of(self, record: Record, prediction: Prediction, text: str, padded: bool = False) -> Trace:
        example = self._featuriser.example(record.question, _chosen(record, prediction), text)
        return self._trace(example, [*words_of(text).written, END_LABEL], padded)

    def batch(self, records: Iterable[Record | dict[str, Any]]) -> PassageBatch:
        examples = [
            whole_example(record, self._featuriser) for record in checked_records(records, "passages")
        ]
        shapes = [[part.shape for part in example] for example in (*examples, blank_example(self.config))]
        parts = (
            stacked(
                [example[n] for example in examples],
                len(examples),
                *np.maximum(np.max(sizes, axis=0), 1).tolist(),
            )
            for n, sizes in enumerate(zip(*shapes, strict=True))
        )
        return named_columns(PassageExample(*parts), self.config)

    def _with_texts(self, records: list[Record], texts: Sequence[str]) -> list[PassageExample]:
        """Return each record's example, with its text as the target and the model's own passage."""
        asked = zip(records, self.answer_all(records), texts, strict=True)
        return [
            self._featuriser.example(r.question, _chosen(r, prediction), text)
            for r, prediction, text in asked
        ]

    def explain(self, record: Record, prediction: Prediction) -> Explanation:
        if prediction.passage is None or prediction.no_answer:
            return Explanation([], [])
        trace = self._trace_of(record, prediction, prediction.text, padded=True)
        seen, read = trace.values, words_of(_chosen(record, prediction)).written
        maps: list[Map] = [
            ("Passage attention", read, seen["aM"]),
            (GRADIENT, read, gradient_sizes(trace, "p")),
        ]
        if self.config.copies_passage:
            maps[:0] = [
                (GATE, ["P(a word or the end, not a copy)"], seen["f"][:, :1]),
                (COPYING, read, seen["P_item"]),
            ]
        through_passage = (
            seen["aM"][:, : len(seen["p"])] @ seen["aQ"]
        )  # The question's items come after these.
        maps.append(
            (
                "Question attention, of the passage's words attended to",
                words_of(record.question).written,
                through_passage,
            )
        )
        return Explanation(trace.tokens, [shortened(heatmap_of(*one, len(trace.tokens))) for one in maps])

    def _scores(self, question: str, passages: list[str]) -> Float[np.ndarray, " passages"]:
        asked = self._featuriser.example(question, "").question
        candidates = self._featuriser.candidates(question, passages)
        columns = candidates.shape[1] if self.config.copies_passage else power_of_two(candidates.shape[1], 1)
        words = stacked([asked], 1, power_of_two(len(asked), SHORTEST_QUESTION), asked.shape[1])
        padded = stacked([candidates], 1, power_of_two(len(passages), 16), columns)
        batch = named_columns(PassageExample(words, words[:, :0], words[:, :0, 0], padded), self.config)
        return np.asarray(_select(self.module, self.params, batch), float)[0, : len(passages)]

    def _plan(self, record: Record, gold_passage: bool, most: int) -> tuple[list[_Selected], bool]:
        """Return the passages to read, with the likeliest first, and whether none of them answers."""
        passages = record.passages or []
        shown = [
            n for n, one in enumerate(passages) if one.text.strip() and (one.selected or not gold_passage)
        ]
        if not shown:
            return [], True
        # In the order of their texts, so that not even a tie or rounding depends on the order given.
        shown.sort(key=lambda n: clean(passages[n].text))
        scores = self._scores(record.question, [passages[n].text for n in shown])
        # Without the ranker, whose 0 need not mean that a passage answers.
        p_none = np.exp(-np.logaddexp.reduce([0, *scores]))
        scores = scores + RELEVANCE_WEIGHT * np.array([passages[n].relevance or 0 for n in shown])
        shares = np.exp(scores - scores.max())
        best = np.argsort(-scores, kind="stable")[:most]
        readings = [_Selected(record, shown[n], shares[n]) for n in best if shares[n] >= LEAST_SHARE]
        abstains = self.config.copies_passage and not gold_passage and p_none > self.config.no_answer_above
        return readings, bool(abstains)

    def _write(
        self, readings: list[_Selected], most_rows: int, options: DecodingOptions, sampler: Sampler | None
    ) -> list[list[_Answer]]:
        """Decode each passage's beam. Those of like length go together, since time follows the padding."""
        groups: dict[tuple[int, int], list[tuple[int, PassageExample]]] = defaultdict(list)
        for number, reading in enumerate(readings):
            example = self._featuriser.example(reading.record.question, _text(reading))
            question = power_of_two(len(example.question), SHORTEST_QUESTION)
            groups[question, power_of_two(len(example.passage), SHORTEST_PASSAGE)].append((number, example))
        beams: list[list[_Answer]] = [[] for _ in readings]
        for (question, passage), members in groups.items():
            rows = max(1, min(most_rows, TOKENS_PER_BATCH // (options.beam * max(question, passage))))
            for some in (members[first : first + rows] for first in range(0, len(members), rows)):
                examples = [example for _, example in some]
                sampling = sampler and sampler.for_batch(
                    [readings[number].record for number, _ in some], rows
                )
                found = self._search(options, examples, rows, Shape(question, passage, 1), sampling)
                hypotheses = zip(*(np.asarray(column).tolist() for column in found[:4]), strict=True)
                for row, (tokens, items, log_prob, ended) in enumerate(hypotheses):
                    if row < len(some) * options.beam and np.isfinite(log_prob):
                        number = some[row // options.beam][0]
                        said = list(self._said(readings[number], tokens, items, passage))
                        beams[number].append(_Answer(said, log_prob, ended))
        return [beam or [_Answer([], LOG_ZERO, True)] for beam in beams]  # No word may be open to it.

    def _said(self, reading: _Selected, tokens: list[int], items: list[int], passage: int) -> Iterator[Said]:
        for token, item in zip(tokens, items, strict=True):
            if token in (END, PAD):
                return
            if item == NOT_COPIED:
                yield Said(self.vocabulary.words.string(token))
            elif item < passage:
                yield Said(words_of(_text(reading)).folded[item], "passage", item)
            else:
                place = item - passage
                yield Said(words_of(reading.record.question).folded[place], "question", place)

    def _predictions(
        self, record: Record, readings: list[_Selected], beams: list[list[_Answer]], no_answer: bool
    ) -> Iterator[Prediction]:
        """Yield a record's predictions, best first."""
        if no_answer:
            passage = readings[0].passage if readings else None
            yield Prediction(id=record.id, text=NO_ANSWER_PRESENT, passage=passage, no_answer=True)
            return
        for reading, answer in _minimum_bayes_risk(readings, beams, self.config.length_penalty):
            texts = {"passage": words_of(_text(reading)), "question": words_of(record.question)}
            text, quotes = render(answer.said, texts, self.vocabulary)
            yield Prediction(
                id=record.id,
                text=text,
                log_prob=round(answer.log_prob, 4),
                truncated=not answer.ended,
                borrowed=list(quotes),
                passage=reading.passage,
                no_answer=False if self.config.copies_passage else None,
            )


def _chosen(record: Record, prediction: Prediction) -> str:
    return "" if prediction.passage is None else (record.passages or [])[prediction.passage].text


def _text(reading: _Selected) -> str:
    return (reading.record.passages or [])[reading.passage].text


def _minimum_bayes_risk(
    readings: list[_Selected], beams: list[list[_Answer]], length_penalty: float
) -> Iterator[tuple[_Selected, _Answer]]:
    """Rank the answers by their mean ROUGE-L, if the truth is one of the answers of all the beams."""
    votes: dict[tuple[str, ...], float] = defaultdict(float)
    first_said: dict[tuple[str, ...], tuple[_Selected, _Answer]] = {}
    for reading, beam in zip(readings, beams, strict=True):
        likeliest = max(answer.log_prob for answer in beam)
        weights = [np.exp(a.log_prob - likeliest) * max(len(a.said), 1) ** length_penalty for a in beam]
        for weight, answer in zip(weights, beam, strict=True):
            words = tuple(token.word for token in answer.said)
            votes[words] += reading.share * weight / sum(weights)
            first_said.setdefault(words, (reading, answer))
    merits = {a: sum(vote * rouge_l(a, [b]) for b, vote in votes.items()) for a in votes}
    while merits:
        least = max(merits.values()) * (1 - TIE)
        best = next(answer for answer, merit in merits.items() if merit >= least)
        del merits[best]
        yield first_said[best]
