"""A question's likely programs, checked and run, and grouped by the answers that they give."""

import itertools
from dataclasses import dataclass, field

from hmgen.errors import InputError
from hmgen.models.parser import checklist
from hmgen.models.parser.answerer import Parse
from hmgen.models.parser.linking import Item
from hmgen.models.parser.programs import Program, sql_of
from hmgen.query.binding import checked_query
from hmgen.query.database import Database
from hmgen.query.execution import Result, executed
from hmgen.query.tree import UnanswerableError, column_of, fields_in, selects_in
from hmgen.sources.catalogue import Catalogue
from hmgen.text.tokens import fold

WORTH_RUNNING = 0.02  # of the best answer's probability so far


@dataclass
class Reading:
    """One program. Without a result it is a refusal, or has a fault."""

    program: Program
    probability: float = 1.0  # with that of the less likely programs that give the same answers
    sql: str | None = None
    result: Result | None = None
    answers: list[str] = field(default_factory=list)
    fault: str = ""
    unused: list[str] = field(default_factory=list)  # what the checklist misses


def reading_of(program: Program, catalogue: Catalogue, database: Database) -> Reading:
    reading = Reading(program)
    if program[0] == "refuse":
        return reading
    try:
        reading.sql = sql_of(program, catalogue)
        result = executed(database, checked_query(reading.sql, catalogue.tables))
        reading.result, reading.answers = result, result.answers()
        if len({row.raw for row in result.rows}) > 1 and result.select.is_yes_or_no:
            raise UnanswerableError(
                "it holds for some of the rows that the question is about, and not for others"
            )
    except (UnanswerableError, InputError) as error:
        reading.result, reading.answers, reading.fault = None, [], str(error)
    return reading


def _guessed_link(reading: Reading, parse: Parse, catalogue: Catalogue) -> str:
    """Return why a join is a guess: another link fits too, and the question does not tell them apart."""
    queries = selects_in(reading.result.select) if reading.result else ()
    used = {column_of(one) for query in queries for one in fields_in(*query.conditions)}
    named = {one.column: {*one.named_by} for one in parse.items if one.kind == "column"}
    chosen = {step.column for step in reading.program if isinstance(step, Item)}
    for link, other in itertools.permutations(catalogue.links if len(used) > 1 else (), 2):
        is_twin = link.table is other.table and link.target is other.target and other.column not in used
        is_derived = link.column in used - chosen and link.target in used
        if is_twin and is_derived and not named.get(link.column, set()) - named.get(other.column, set()):
            names = f"{link.column.name!r} or by {other.column.name!r}"
            return f"{link.table.name} could be linked to {link.target_table.name} by {names}"
    return ""


def _guessed_direction(reading: Reading) -> str:
    """Return why comparing two ranks is a guess: the higher rank may be the smaller number."""
    columns = [step.column for step in reading.program if isinstance(step, Item) and step.kind == "column"]
    ranks = [one for one in columns if one and one.is_rank and columns.count(one) > 1]
    if ranks and reading.answers in (["yes"], ["no"]) and any(step in ("<", ">") for step in reading.program):
        return f"a higher {ranks[0].name} could mean a smaller number or a larger one"
    return ""


def readings_of(parse: Parse, catalogue: Catalogue, database: Database) -> list[Reading]:
    """Return one reading for each different outcome, likeliest first."""
    found: dict[object, Reading] = {}
    for probability, program in parse.programs:
        best = max((one.probability for one in found.values() if one.answers and not one.unused), default=0)
        if probability < WORTH_RUNNING * best:
            break
        reading = reading_of(program, catalogue, database)
        if fault := _guessed_link(reading, parse, catalogue) or _guessed_direction(reading):
            reading = Reading(program, sql=reading.sql, fault=fault)
        reading.probability = probability
        reading.unused = [*checklist.unused(program, parse.question, parse.items)] if reading.sql else []
        outcome = frozenset(map(fold, reading.answers)) if reading.result else reading.fault
        if (first := found.setdefault((outcome, bool(reading.unused)), reading)) is not reading:
            first.probability += probability
    return sorted(found.values(), key=lambda one: -one.probability)


def best_of(readings: list[Reading]) -> Reading | None:
    """Return the likeliest reading that has answers. One that passes the checklist goes before one ten times
    as likely that does not.
    """
    answering = (one for one in readings if one.answers)
    return max(answering, key=lambda one: one.probability / (10 if one.unused else 1), default=None)
