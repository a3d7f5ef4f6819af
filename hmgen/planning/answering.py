"""Questions to a table. The writer takes those about a subject's own facts, and the planner the rest."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from hmgen.errors import InputError
from hmgen.models.family import Judge
from hmgen.models.heatmaps import Explanation, heatmap_of
from hmgen.models.tracing import Trace
from hmgen.planning.base import IndexedFacts
from hmgen.planning.binding import opens_with_a_verb
from hmgen.planning.coverage import needs_a_query
from hmgen.planning.guesses import Guesser
from hmgen.planning.lexicon import Lexicon
from hmgen.planning.planner import Planned, Planner, first_planned
from hmgen.planning.predictions import Writer, prediction_of
from hmgen.planning.queries import MOST_STEPS, Operation
from hmgen.planning.reader import Reader
from hmgen.planning.terms import Reading, Role, UnclearError
from hmgen.records import Prediction, Record
from hmgen.records.files import validate
from hmgen.text.tokens import fold
from hmgen.text.values import truth

MIN_CONFIDENCE = 0.6
# The readers of files lie above this package, so theirs is found by name, as a family is.
_READER = "hmgen.data_pipelines.knowledge_base:KnowledgeBase"
_PRONOUN = re.compile(r"\b(?:it|its|he|she)\b", re.IGNORECASE)
_ASKING = (Role.NAME, Role.NUMBER, Role.COMPARISON, Role.EXTREME, Role.COUNT, Role.THINGS)


class Options(NamedTuple):
    topic_key: str
    answer_all: Callable[[Iterable[Record]], Iterator[Prediction]] | None  # None if the run has no writer
    writer: Writer
    judge: Judge | None = None
    min_confidence: float | None = None
    describe: bool = False


class _Route(NamedTuple):
    record: Record | None  # with its subject's facts, for the writer
    planned: Planned | None = None  # where the writer has no answer, or is not asked
    why_none: str = ""
    is_yes_or_no: bool = False  # Another kind of value would not answer it.


def _refusal(why: str) -> Prediction:
    return Prediction(text=f"{why[0].upper()}{why[1:]}.", no_answer=True, memory=[])


def _stamp(path: Path) -> object:
    return path.resolve(), path.is_file() and (path.stat().st_mtime_ns, path.stat().st_size)


def _with_its_topic(record: Record) -> str:
    """A record's `topic` takes the place of "it", or goes last."""
    question, topic = record.question, record.topic
    if not topic or f" {fold(topic)} " in f" {fold(question)} ":
        return question
    named, count = _PRONOUN.subn(lambda found: topic + "'s" * (found[0].lower() == "its"), question, count=1)
    return named if count else f"{question.rstrip('?. ')} of {topic}"


class Table:
    """Facts that have been indexed, with what a run's planner makes of their keys."""

    def __init__(self, path: Path, planner: Planner | None) -> None:
        self._stamp, self._planner = _stamp(path), planner
        self.base: IndexedFacts = resolve_name(_READER)(path)
        if planner:
            title = fold(path.name.partition(".")[0].replace("_", " "))
            self._lexicon = Lexicon(self.base.index, planner.learned, title if title.endswith("s") else "")
            self._guesser = Guesser(self.base.index)

    def is_of(self, path: Path) -> bool:
        return self._stamp == _stamp(path)

    def plan(self, question: str, judge: Judge | None = None, least: float | None = None) -> Planned:
        if not (planner := self._planner):
            raise UnclearError("the run has no planner")
        readings = (
            one
            for own in Reader(question, self._lexicon).readings()
            for one in self._guesser.readings(own, judge)
        )
        least = MIN_CONFIDENCE if least is None else least
        return first_planned(readings, lambda reading: planner.plan(reading, self._lexicon), least)

    def _about_one_subject(self, record: Record, topic_key: str) -> _Route:
        """The record's own slots come first, so that they keep their numbers."""
        found = self.base.find(record.question, record.topic)
        if not found.subject:
            return _Route(None, why_none=self.base.why_none(found, record.question))
        held = {(slot.key, slot.value) for slot in record.memory}
        facts = [
            slot for slot in self.base.memory(found.subject, topic_key) if (slot.key, slot.value) not in held
        ]
        return _Route(
            validate(Record, dict(record) | {"memory": record.memory + facts}, f"record {record.id}")
        )

    def _unplanned(self, record: Record, reading: Reading, fault: UnclearError, options: Options) -> _Route:
        unknown = reading.of(Role.STRANGE, Role.KIND)
        has_no_name = unknown and not reading.of(Role.NAME, Role.COMPARISON, Role.EXTREME, Role.COUNT)
        is_misnamed = (
            has_no_name or any(not term.text.islower() for term in unknown) or not reading.of(*_ASKING)
        )
        why_none = self._about_one_subject(record, options.topic_key).why_none if is_misnamed else ""
        return _Route(None, why_none=why_none or f"no answer: {fault}")

    def _route(self, record: Record, options: Options) -> _Route:
        has_wishes = record.memory or record.must_mention or options.describe or not record.question.strip()
        if not self._planner or (has_wishes and options.answer_all):
            return self._about_one_subject(record, options.topic_key)
        question, index = _with_its_topic(record), self.base.index
        reader = Reader(question, self._lexicon)
        if options.answer_all and reader.topic_in(self._planner.learned.written):
            return self._about_one_subject(record, options.topic_key)
        reading = next(reader.readings())
        names = reading.of(Role.NAME)
        is_main = bool(names) and index.alike[index.main_step, index.steps_of(names[0].nodes)].any()
        is_secondary = bool(names and names[0].keys) and not is_main  # a supplier, among products
        may_write = (
            options.answer_all
            and not is_secondary
            and not needs_a_query(reading, index, opens_with_a_verb(reading))
        )
        try:
            # With a subject's own facts in view, the writer's judge sees more than the planner's.
            judge = None if may_write and names and not names[0].keys else options.judge
            planned = self.plan(question, judge, options.min_confidence)
        except UnclearError as fault:
            if may_write and (route := self._about_one_subject(record, options.topic_key)).record:
                return route._replace(is_yes_or_no=opens_with_a_verb(reading))
            return self._unplanned(record, reading, fault, options)
        plan, start, conditions, *_ = planned.query
        is_lookup = plan.operation == Operation.LIST and len(plan.path) == 1 == len(start) and not conditions
        if options.answer_all and is_lookup and plan.path[0] % 2 == 0 and not is_secondary:
            named = record.model_copy(update={"topic": record.topic or index.texts[start[0][0]]})
            return self._about_one_subject(named, options.topic_key)._replace(planned=planned)
        return _Route(None, planned)

    def _planned(self, route: _Route, options: Options) -> Prediction:
        if not route.planned:
            return _refusal(route.why_none)
        try:
            return prediction_of(route.planned, self.base.index, options.writer)
        except UnclearError as fault:
            return _refusal(f"no answer: {fault}")

    def answer_all(self, records: Iterable[Record], options: Options) -> Iterator[Prediction]:
        """A question with no answer does not stop the rest."""
        asked, routes = itertools.tee((record, self._route(record, options)) for record in records)
        # The writer gets a blank for each of the others, so that no answer waits for a later question.
        for_writer = (route.record or Record(memory=[]) for _, route in asked)
        texts = options.answer_all(for_writer) if options.answer_all else (None for _ in for_writer)
        for text, (record, route) in zip(texts, routes, strict=True):
            found = route.record and text and text.model_copy(update={"memory": route.record.memory})
            if found and route.is_yes_or_no and not all(map(truth, found.answers or ())):
                found = _refusal("no answer: it asks for a yes or no, and no query fits all of it")
            elif not found or (found.no_answer and route.planned):
                planned = self._planned(route, options)
                found = found if found and planned.no_answer else planned
            yield found.model_copy(update={"id": record.id})

    def trace(self, question: str) -> Trace:
        try:
            planned = self.plan(question, least=0)
        except UnclearError as fault:
            raise InputError(f"there is no query to trace: {fault}") from None
        assert self._planner
        return self._planner.trace(planned, self._lexicon)

    def explain(self, record: Record) -> Explanation:
        try:
            planned = self.plan(_with_its_topic(record))
        except UnclearError:
            return Explanation([], [])
        assert self._planner
        values = self._planner.trace(planned, self._lexicon).values
        hops = min(len(planned.query.plan.path) + 1, MOST_STEPS)
        steps = [f"{key.text}{way}" for key in self.base.index.keys for way in ("", ", backwards")]
        terms = [term.text or term.word for term in planned.reading.terms]
        maps = [
            heatmap_of("Attention over the question", terms, values["a_terms"], hops),
            heatmap_of("Attention over the keys", [*steps, "(stop)"], values["a_keys"], hops),
        ]
        return Explanation([f"step {n + 1}" for n in range(hops)], maps)
