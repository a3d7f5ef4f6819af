"""One question to one `Memory`: by a run's template or the parser, and then from the passages if need be."""

from collections.abc import Mapping
from typing import NamedTuple

from hmgen.answering import two_steps
from hmgen.answering.both_sources import compared
from hmgen.answering.citing import refusal
from hmgen.answering.confidence import THRESHOLD
from hmgen.answering.memory import Memory
from hmgen.answering.questions import Decision, KnownQuestions, Opinion, decided, fault_of, opinion_of
from hmgen.answering.reading_text import calibration, least_for_a_passage_alone
from hmgen.errors import InputError
from hmgen.models.parser.answerer import ParserAnswerer
from hmgen.models.parser.built_in import built_in_parser
from hmgen.models.parser.question import Question
from hmgen.query.execution import Result
from hmgen.query.tree import Call, Constant, Field, Select, UnanswerableError
from hmgen.query.values import Cell
from hmgen.records import Prediction
from hmgen.runs.templates import StoredQuery
from hmgen.sources.facts import name_column
from hmgen.sources.table import Column, Table

RIVAL_VALUES = 500  # A column with more is not searched for in a subject's text.


class Answer(NamedTuple):
    prediction: Prediction
    cells: list[Cell]  # if it only looks these up in one row


def _names_its_row(select: Select) -> bool:
    if len(select.sources) != 1 or select.group or select.order:
        return False
    if not isinstance(table := select.sources[0].relation, Table):
        return False
    match select.where:
        case Call("=", (Field(column=column), Constant())):
            return column is name_column(table)
    return select.where is None and table.size == 1


def asks_for_a_flag(result: Result | None) -> bool:
    """Return whether the query only asks if a yes/no cell of the one row that it names says yes."""
    if result and len(result.rows) == 1 and _names_its_row(result.select):
        match result.select.outputs:
            case [Call("=", (Field(column=Column(is_flag=True)), Constant(value)))]:
                return value == 1
    return False


def looked_up(result: Result | None) -> list[Cell]:
    """Return the cells, if the query only asks for some of the one row that it names."""
    if not (result and _names_its_row(result.select)):
        return []
    values = [value for row in result.rows for value in row.values]
    cells = [
        one.cell
        for one in values
        if one.cell and one.cell.text and one.cell.column is not name_column(one.cell.table)
    ]
    return cells if len(cells) == len(values) and len({cell.row for cell in cells}) == 1 else []


class Asker:
    def __init__(self, queries: Mapping[str, StoredQuery], parser: ParserAnswerer | None) -> None:
        self._known, self._parser = KnownQuestions(queries), parser

    @property
    def parser(self) -> ParserAnswerer:
        return self._parser or built_in_parser()

    def opinion(self, question: Question, memory: Memory) -> Opinion:
        return opinion_of(question, self.parser, memory.linker, memory.database, self._known.view)

    def by_template(self, question: Question, memory: Memory, least: float | None) -> Decision | None:
        found = self._known.decided(question, memory.linker, memory.database)
        if found and found.reading and found.reading.answers and found.confidence < (least or 0):
            cause = f"No answer: the confidence of its template's query is only {found.confidence:.2f}"
            return Decision(None, found.confidence, cause)
        return found

    def _decided(self, question: Question, memory: Memory, least: float | None) -> Decision:
        if not memory.catalogue.tables:
            return Decision(None, cause="No answer: there is no table")
        if cause := fault_of(question, self.parser):
            return Decision(None, cause=cause)
        return decided(self.opinion(question, memory), memory.linker, self.parser.calibration, least)

    def _from_tables(
        self, question: Question, memory: Memory, least: float | None, decision: Decision | None = None
    ) -> tuple[Answer, Decision]:
        decision = (
            decision or self.by_template(question, memory, least) or self._decided(question, memory, least)
        )
        reading, cells = decision.reading, []
        try:
            found = refusal(decision.cause or "No answer")
            if reading and reading.result and reading.sql:
                found, cells = memory.stated(reading.result, reading.sql), looked_up(reading.result)
        except (UnanswerableError, InputError) as error:
            found = refusal(f"No answer: {error}")
        return Answer(found.model_copy(update={"confidence": decision.confidence}), cells), decision

    def _beside_texts(self, answer: Answer, question: Question, memory: Memory) -> Answer:
        found, cells = answer
        if len({cell.column for cell in cells}) != 1 or not (
            library := memory.catalogue.passages and memory.library
        ):
            return answer
        table, column, _ = cells[0]
        subject = name_column(table).texts[cells[0].row].as_py() or ""
        is_few = column.kind == "text" and len(column.distinct) <= RIVAL_VALUES
        others = {*column.distinct.to_pylist()} - {*(found.answers or ())} if is_few else set()
        rivals = [one for one in others if not one.islower() and one != subject]
        both = compared(found, question.text, subject, column.name, rivals, library) if subject else found
        return Answer(both, cells if both.memory == found.memory else [])

    def _sources(self, memory: Memory, least: float | None) -> two_steps.Sources:
        def ask_table(text: str) -> Prediction:
            return self._from_tables(Question(text), memory, None)[0].prediction

        assert memory.library
        least = calibration()[THRESHOLD] if least is None else least
        return two_steps.Sources(memory.library, memory.linker, ask_table, least)

    def _from_texts(self, question: Question, memory: Memory, least: float | None) -> Prediction:
        sources = self._sources(memory, least)
        steps = (two_steps.table_then_text, two_steps.text_then_table) if memory.catalogue.tables else ()
        found = next(filter(None, (step(question, sources) for step in steps)), None)
        least = least_for_a_passage_alone(sources.library) if least is None else least
        return found or two_steps.from_text(question.text, sources.library, least)

    def answer(
        self, question: Question, memory: Memory, least: float | None, by_template: Decision | None = None
    ) -> Answer:
        # With documents, a threshold of 0 must not let a poor query come before them.
        has_documents = bool(memory.catalogue.passages)
        answer, decision = self._from_tables(
            question, memory, least or None if has_documents else least, by_template
        )
        if not answer.prediction.no_answer:
            if has_documents and not by_template:
                further = two_steps.beyond_the_table(question, answer.prediction, self._sources(memory, None))
                if further and not further.no_answer:
                    return Answer(further, [])
            return self._beside_texts(answer, question, memory)
        if decision.is_computed or not memory.library:
            # No passage may give a count or a maximum, but one may go on from the row that has it.
            from_text = (
                two_steps.table_then_text(question, self._sources(memory, least)) if has_documents else None
            )
            if from_text and not from_text.no_answer:
                return Answer(from_text, [])
        elif not (from_text := self._from_texts(question, memory, least)).no_answer:
            return Answer(from_text, [])
        if has_documents and least == 0 and memory.catalogue.tables:
            return self._from_tables(question, memory, 0)[0]
        if from_text and has_documents:
            cause = from_text.text.removeprefix("No answer: ")
            text = (
                f"{answer.prediction.text} In the documents, {cause}"
                if memory.catalogue.tables
                else from_text.text
            )
            return Answer(answer.prediction.model_copy(update={"text": text}), [])
        return answer
