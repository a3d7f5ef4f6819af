"""Questions to tables, with a run's own templates and writer where it has them."""

import itertools
import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hmgen.answering import calibrating, extraction, own_memory
from hmgen.answering.asking import Answer, Asker, asks_for_a_flag, looked_up
from hmgen.answering.citing import refusal
from hmgen.answering.memory import Memory
from hmgen.answering.questions import Opinion, fault_of
from hmgen.errors import InputError
from hmgen.models.answerer import Writer
from hmgen.models.heatmaps import Explanation
from hmgen.models.parser.answerer import ParserAnswerer
from hmgen.models.parser.question import Question
from hmgen.models.tracing import Trace
from hmgen.records import Prediction, Record, Slot
from hmgen.records.files import checked_records, validate
from hmgen.runs.templates import StoredQuery
from hmgen.sources.facts import memory_of, origin_of
from hmgen.text.tokens import fold

KEPT_MEMORIES = 2
_PRONOUN = re.compile(r"\b(?:it|its|he|she)\b", re.IGNORECASE)


class _Route(NamedTuple):
    """A question's way. The writer answers where nothing was decided, and otherwise only words it."""

    decided: Prediction | None
    for_writer: Record | None = None
    memory: list[Slot] | None = None  # as the prediction shows it
    picks: Sequence[int] = ()


def _with_its_topic(record: Record) -> str:
    """Return the question with the record's `topic` in the place of "it", or at its end."""
    question, topic = record.question, record.topic
    if not topic or f" {fold(topic)} " in f" {fold(question)} ":
        return question
    named, count = _PRONOUN.subn(lambda found: topic + "'s" * (found[0].lower() == "its"), question, count=1)
    return named if count else f"{question.rstrip('?. ')} of {topic}"


class Router:
    def __init__(
        self, queries: Mapping[str, StoredQuery] | None = None, parser: ParserAnswerer | None = None
    ) -> None:
        self._asker = Asker(queries or {}, parser)
        self._lock = threading.Lock()
        self._read = lru_cache(KEPT_MEMORIES)(lambda sources, _stamps: Memory(*sources))

    @property
    def parser(self) -> ParserAnswerer:
        return self._asker.parser

    def memory(self, kb: Any) -> Memory:
        """Return `kb` as a `Memory`. Files are read once, and again only after they have changed."""
        if isinstance(kb, Memory):
            return kb
        sources = tuple(kb) if isinstance(kb, list | tuple) else (kb,)
        if not all(isinstance(one, str | os.PathLike) for one in sources):
            return Memory(*sources)
        paths = [Path(one) for one in sources]
        files = [file for path in paths for file in ([*path.rglob("*")] if path.is_dir() else [path])]
        stamps = tuple((f.resolve(), f.stat().st_mtime_ns, f.stat().st_size) for f in files if f.is_file())
        with self._lock:
            return self._read(sources, stamps)

    def _memory_for(self, record: Record, kb: Memory | None) -> Memory:
        if kb or record.sources:
            return kb or self.memory(record.sources)
        if not (record.memory or record.passages):
            raise InputError(f"record {record.id} has no sources, memory or passages; give --kb")
        return own_memory.as_memory(record)

    def _about_a_subject(self, record: Record, memory: Memory, writer: Writer) -> _Route:
        """Return the record with its subject's facts. Its own slots come first, and keep their numbers."""
        facts = memory.facts
        found = facts.find(record.question, record.topic)
        if not found.subject:
            return _Route(refusal(facts.why_none(found, record.question)))
        if not (rows := facts.rows(found.subject)):
            return _Route(refusal(f"No answer: several rows are called {found.subject!r}"))
        held = {(slot.key, slot.value) for slot in record.memory}
        try:
            slots = [one for one in memory_of(rows, writer.topic_key) if (one.key, one.value) not in held]
            whole = validate(Record, dict(record) | {"memory": record.memory + slots}, f"record {record.id}")
        except InputError as error:
            return _Route(refusal(f"No answer: {error}"))
        return _Route(None, whole, whole.memory)

    def _route(self, record: Record, kb: Memory | None, least: float | None, writer: Writer | None) -> _Route:
        is_own = not (kb or record.sources)
        if writer and (writer.describes or not record.question.strip() or (record.memory and not is_own)):
            return (
                _Route(None, record)
                if is_own
                else self._about_a_subject(record, self._memory_for(record, kb), writer)
            )
        if is_own and writer and not (record.memory or record.passages):
            return _Route(None, record)
        question = Question(record.question if is_own else _with_its_topic(record))
        if cause := fault_of(question):
            return _Route(refusal(cause))
        memory = self._memory_for(record, kb)
        known = self._asker.by_template(question, memory, least)
        result = known.reading.result if known and known.reading else None
        is_lookup = not known or looked_up(result) or asks_for_a_flag(result)
        if writer and writer.recognises and is_lookup and not (is_own or memory.catalogue.passages):
            route = self._about_a_subject(record, memory, writer)
            if route.for_writer and writer.recognises(route.for_writer):
                return route
        return _written(record, self._asker.answer(question, memory, least, known), writer, is_own)

    def answer_all(
        self,
        records: Iterable[Record | dict[str, Any]],
        kb: Any,
        min_confidence: float | None,
        writer: Writer | None = None,
    ) -> Iterator[Prediction]:
        """Answer lazily, in order. A question with no answer does not stop the rest."""
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError("min_confidence must be from 0 to 1")
        memory = None if kb is None else self.memory(kb)
        whole: Iterator[Any] = ({"memory": []} | one if isinstance(one, dict) else one for one in records)
        checked = checked_records(whole, "sources")
        first, second = itertools.tee(
            (one, self._route(one, memory, min_confidence, writer)) for one in checked
        )
        # The writer gets a blank for each of the others, so that no answer waits for a later question.
        for_writer = (route.for_writer or Record(memory=[]) for _, route in first)
        texts = writer.answer_all(for_writer) if writer else (None for _ in for_writer)
        for text, (record, route) in zip(texts, second, strict=True):
            found = _combined(route, text if route.for_writer else None)
            found = (
                found.with_alternatives([found], 1)
                if text and text.alternatives and not found.alternatives
                else found
            )
            yield found.model_copy(update={"id": record.id})

    def _best(self, record: Record, kb: Any) -> tuple[Opinion, Any] | None:
        question = Question(_with_its_topic(record))
        memory = self._memory_for(record, None if kb is None else self.memory(kb))
        if fault_of(question, self.parser) or not memory.catalogue.tables:
            return None
        opinion = self._asker.opinion(question, memory)
        return next(
            ((opinion, one.program) for one in [*filter(None, [opinion.best]), *opinion.readings]), None
        )

    def trace(self, question: str, kb: Any) -> Trace:
        if not (best := self._best(Record(question=question, memory=[]), kb)):
            raise InputError(
                "there is no query to trace: there is no table, or the question is blank or too long"
            )
        return self.parser.trace_of(best[0].parse, best[1])

    def explain(self, record: Record, kb: Any) -> Explanation:
        best = self._best(record, kb)
        return self.parser.explanation_of(best[0].parse, best[1]) if best else Explanation([], [])

    def with_passages(
        self, record: Record, keys: Sequence[str]
    ) -> tuple[Record, Callable[[Prediction], Prediction]]:
        return extraction.with_passages(record, keys)

    def calibrated(self, records: Sequence[Record]) -> dict[str, float]:
        return calibrating.calibrated(self.parser, records, self.memory)


def _written(record: Record, answer: Answer, writer: Writer | None, is_own: bool) -> _Route:
    """Return the answer, and for a lookup the record from which the writer may word it."""
    found, cells = answer
    found.missing = [one for one in record.must_mention if f" {fold(one)} " not in f" {fold(found.text)} "]
    if is_own and not record.passages:
        found = own_memory.renumbered(found, record)
    if not (writer and cells):
        return _Route(found)
    if is_own and not record.passages:
        return _Route(found, writer.planned(record, found.picks or []), None, found.picks or [])
    try:
        slots = memory_of([(cells[0].table, cells[0].row)], writer.topic_key)
    except InputError:  # The row has too many facts for a writer.
        return _Route(found)
    asked = [(origin_of(*cell), cell.text) for cell in cells]
    picks = [number for number, slot in enumerate(slots) if (slot.origin, slot.value) in asked]
    own = record.model_copy(update={"memory": slots, "passages": None})
    return _Route(found, writer.planned(own, picks), slots, picks)


def _combined(route: _Route, text: Prediction | None) -> Prediction:
    """Return the writer's text with the decision, unless that text fails to state what was asked for."""
    decided = route.decided
    if text and not decided:
        return text.model_copy(update={"memory": route.memory})
    assert decided
    if not text or text.truncated or not {*route.picks} <= {*(text.stated or ())}:
        return decided
    kept = {name: getattr(decided, name) for name in ("answers", "confidence", "no_answer", "query")}
    return text.model_copy(update=kept | {"memory": route.memory, "picks": [*route.picks]})
