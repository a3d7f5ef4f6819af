"""The way of a question: link, parse, check and execute, to one query or a refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from hmgen.answering.confidence import THRESHOLD, UNCALIBRATED, confidence_of, evidence_for
from hmgen.answering.readings import Reading, best_of, reading_of, readings_of
from hmgen.answering.refusals import why_refused
from hmgen.models.parser.answerer import Parse, ParserAnswerer
from hmgen.models.parser.linking import Linker, View
from hmgen.models.parser.question import MAX_WORDS, Question
from hmgen.models.parser.templates import Templates
from hmgen.query.database import Database
from hmgen.runs.templates import StoredQuery


class Decision(NamedTuple):
    """The reading to state, or else the cause of a refusal."""

    reading: Reading | None
    confidence: float = 0.0
    cause: str = ""
    is_computed: bool = False  # It most likely asks for a count, a sum or a maximum over rows.


class Opinion(NamedTuple):
    """What the parser makes of a question, whatever the threshold."""

    parse: Parse
    readings: list[Reading]
    best: Reading | None
    evidence: dict[str, float] | None  # none if the best reading fails the checklist


def fault_of(question: Question, parser: ParserAnswerer | None = None) -> str:
    """Return why the question cannot be parsed at all, or ""."""
    if not question.words:
        return "No answer: the question has no words"
    if len(question.words) > MAX_WORDS or (parser and not parser.featuriser.fits(question)):
        return f"No answer: the question is too long; the limit is {MAX_WORDS} words"
    return ""


def opinion_of(
    question: Question, parser: ParserAnswerer, linker: Linker, database: Database, view: View | None = None
) -> Opinion:
    parse = parser.parse(question, linker, view)
    readings = readings_of(parse, linker.catalogue, database)
    best = best_of(readings)
    return Opinion(
        parse, readings, best, evidence_for(best, readings, parse) if best and not best.unused else None
    )


def decided(
    opinion: Opinion, linker: Linker, calibration: Mapping[str, float], least: float | None
) -> Decision:
    parse, readings, best, evidence = opinion
    calibration = calibration or UNCALIBRATED
    least = calibration[THRESHOLD] if least is None else least
    confidence = confidence_of(evidence, calibration) if evidence else 0.0
    if best and confidence >= least:
        return Decision(best, confidence)
    is_computed = False
    for first in (one for one in readings[:1] if one.result and not one.unused):
        assert first.result
        is_computed = first.probability > 0.5 and (
            first.result.select.is_aggregated or first.result.select.is_ranked
        )
        if not first.answers and first.probability >= least:  # Its sentence says that no row matches.
            return Decision(first, is_computed=is_computed)
    return Decision(None, confidence, why_refused(readings, parse, linker, confidence, least), is_computed)


class KnownQuestions:
    """What a run has learned from its own questions."""

    def __init__(self, queries: Mapping[str, StoredQuery]) -> None:
        self._queries = queries
        self._templates = Templates({template: query.steps for template, query in queries.items()})
        self.view = View(cues=self._templates.cues)

    def decided(self, question: Question, linker: Linker, database: Database) -> Decision | None:
        """Return what a template of training's gives, if the question has one."""
        values = linker.values(question) if self._queries else []
        for template, program in self._templates.programs(question, values, linker.catalogue):
            reading = reading_of(program, linker.catalogue, database)
            if reading.fault:
                return Decision(None, cause=f"No answer: {reading.fault}")
            return Decision(reading, self._queries[template].confidence * bool(reading.answers))
        return None
