"""Why a question has no answer, in words."""

from collections.abc import Sequence

from hmgen.answering.readings import Reading
from hmgen.models.parser import checklist, headers
from hmgen.models.parser.answerer import Parse
from hmgen.models.parser.linking import Item, Linker
from hmgen.query.sentences import description_of
from hmgen.records.prediction import NO_SUBJECT
from hmgen.text.english import list_in_words

RIVAL = 0.2  # of the likeliest reading's probability


def _absent(name: str, linker: Linker) -> str:
    files = " or ".join(dict.fromkeys(table.file for table in linker.catalogue.tables))
    nearest = ", ".join(map(repr, linker.cells.nearest(name)))
    return f"{NO_SUBJECT}: {files} has no {name!r}" + f"; the nearest: {nearest}" * bool(nearest)


def _words(reading: Reading) -> set[int]:
    return {place for step in reading.program if isinstance(step, Item) for place in step.words}


def _of_a_word(reading: Reading, parse: Parse, linker: Linker) -> str:
    word = reading.program[-1]
    assert isinstance(word, Item)
    for name in checklist.strange_names(parse.question, parse.items):
        if word.words.start in name:
            return _absent(parse.question.quote(name), linker)
    nearest = ", ".join(map(repr, linker.cells.nearest(word.name, closeness=80)))
    cause = f"No answer: no column or value fits {word.name!r} here"
    return cause + f"; the nearest values: {nearest}" * bool(nearest)


def why_refused(
    readings: Sequence[Reading], parse: Parse, linker: Linker, confidence: float, least: float
) -> str:
    """Return the cause, from the likeliest reading."""

    def described(reading: Reading) -> str:
        assert reading.result
        return description_of(reading.result, lambda: linker.catalogue.links)

    if not readings:
        return "No answer: no query fits the question"
    first = readings[0]
    for name in checklist.longer_names(first.program, parse.question, parse.items):
        return _absent(name, linker)
    if first.program[0] == "refuse":
        # A query that takes up the refused word, and fails, knows the cause better.
        faults = (one.fault for one in readings[1:2] if one.fault and _words(one) >= _words(first))
        return next((f"No answer: {fault}" for fault in faults), None) or _of_a_word(first, parse, linker)
    for words, header in headers.stand_ins(first.program, parse.question, parse.items):
        return f"No answer: {words!r} may not mean the column {header!r}; if it does, ask with that name"
    if first.unused:
        return f"No answer: its likeliest query leaves out {list_in_words([*map(repr, first.unused)])}"
    if first.fault:
        return f"No answer: {first.fault}"
    for other in (one for one in readings[1:] if one.probability >= RIVAL * first.probability):
        if other.result and not other.unused:
            return f"No answer: it could ask for {described(first)}, or for {described(other)}"
        if other.program[0] == "refuse":
            return f"{_of_a_word(other, parse, linker)}, unless it asks for {described(first)}"
    doubt = f"its confidence, {confidence:g}, is under the minimum of {least:g}"
    return f"No answer: it may ask for {described(first)}, but {doubt}"
