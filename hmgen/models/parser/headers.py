"""Words that the parser may take for a header, though they ask for something else."""

import itertools
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import LCSseq

from hmgen.models.parser.cells import SMALL_WORDS
from hmgen.models.parser.grammar import AGGREGATES, ARITHMETIC
from hmgen.models.parser.linking import Item, is_form_of, words_of_tables, words_used
from hmgen.models.parser.programs import Program
from hmgen.models.parser.question import Question
from hmgen.text.english import PARTICLES
from hmgen.text.stems import stem

_OVER_ROWS = {*AGGREGATES, "distinct", "order"}
_SUPERLATIVES = {"min", "max", "order"}
_OF_VALUES = {*ARITHMETIC, "<", "<=", ">", ">=", "between"}


def _is_another_word(asked: str, header: str) -> bool:
    """Return whether words of one stem differ in sense: "station" from "state", but not from "stationed"."""
    pair = [word.removesuffix("s") for word in (asked, header)]
    return sum(word.endswith("ion") for word in pair) == 1 and not any(
        word.endswith(("ed", "ing")) for word in pair
    )


def near_misses(steps: Sequence[Item], question: Question, items: Sequence[Item]) -> Iterator[str]:
    """Yield each word that only looks like the header of a column that the program uses."""
    known = {
        place for one in items if one.kind in ("column", "cell") for place in (*one.named_by, *one.words)
    }
    acronyms = [
        word for place, word in enumerate(question.written) if word[1:].isupper() and place not in known
    ]
    for step in (one for one in steps if one.kind == "column" and one.column):
        assert step.column
        if step.column.name.isupper() and not step.named_by and not question.text.isupper():
            yield from (word for word in acronyms if len(word) == len(step.column.name))
        pairs = [
            (place, word)
            for place in step.named_by
            for word in step.column.words
            if stem(word) == stem(question.words[place])
        ]
        if pairs and all(_is_another_word(question.words[place], word) for place, word in pairs):
            yield question.written[pairs[0][0]]


def rewordings(program: Program, question: Question, used: set[int]) -> Iterator[str]:
    """Yield the unused words of a question in which the program may take a word for its opposite.

    The parser finds the column `safe` for both "secure" and "dangerous". Unless it has learned that a word
    is an opposite, as "sold out" is of `in_stock`, it then reads the word as the header itself.
    """
    as_the_header = "0" if question.negations() else "1"
    flags = [
        one
        for one, value in zip(program, program[2:], strict=False)
        if isinstance(one, Item) and one.column and one.column.is_flag and value == as_the_header
    ]
    if as_the_header not in question.words and not all(any(one.named_by.values()) for one in flags):
        yield from (
            question.written[place]
            for place, word in enumerate(question.words)
            if place not in used and word not in SMALL_WORDS
        )


def _is_about_one_row(program: Program) -> bool:
    cells = [step for step in program if isinstance(step, Item) and step.kind == "cell"]
    is_single = len(cells) == 1 and len(cells[0].texts) == 1 and program.count("select") == 1
    return is_single and "=" in program and bool(cells[0].column and cells[0].column.is_unique)


def _abbreviates(part: str, word: str) -> bool:
    return part[0] == word[:1] and LCSseq.similarity(part, word) == len(part)


def _said(step: Item, header: Sequence[str], words: Sequence[str]) -> list[tuple[int, int]]:
    """Return the place in the question, and that in the header, of each word that both have."""
    pairs = itertools.product(sorted(step.named_by), range(len(header)))
    return [(place, n) for place, n in pairs if is_form_of(words[place], header[n])]


def _other_particles(step: Item, header: Sequence[str], words: Sequence[str]) -> Iterator[range]:
    """Yield the likes of "check out", for the header `check in`."""
    for place, n in _said(step, header, words):
        pair = {*header[n + 1 : n + 2], *words[place + 1 : place + 2]}
        # `valid from` is not "valid to", but `distance to port` is the "distance from port".
        if len(pair & PARTICLES) == 2 or (pair == {"from", "to"} and header[n + 1] == header[-1]):
            yield range(place, place + 2)


def _unsaid(header: Sequence[str], said: set[int], free_words: Sequence[str]) -> list[int]:
    """Return the places of a header's words that the question lacks, but for units and initials."""
    return [
        n
        for n, part in enumerate(header)
        if n not in said
        and part not in SMALL_WORDS
        and (len(part) > 2 or not (part.isalpha() or part.isdigit()))
        and not any(_abbreviates(part, word) for word in free_words)
    ]


def _replacements(
    step: Item, header: Sequence[str], words: Sequence[str], free: set[int], program: Program
) -> Iterator[range]:
    """Yield the likes of "end date", for the header `start date`."""
    if step.column and (step.column.is_year or step.column.kind == "date"):
        # "The release date" of `release year` only names the column's type.
        free = {place for place in free if words[place] not in ("date", "year")}
    said = _said(step, header, words)
    if not (unsaid := _unsaid(header, {n for _, n in said}, [words[place] for place in free])):
        return
    keywords, is_one_row = {one for one in program if isinstance(one, str)}, _is_about_one_row(program)
    # In "the highest rating", the word beside the header is taken up by the query.
    operators = len(keywords & (_OF_VALUES if is_one_row else _OF_VALUES | _OVER_ROWS))
    is_name = bool(step.table and step.column is step.table.label)
    may_be_reversed = len(header) == 2 and not is_name  # as `date joined` is the joining date
    for place, n in said:
        before = place - 1 - (words[place - 1] == "s")  # as in "the tenant's name"
        if (unsaid[0] < n or may_be_reversed) and {*range(before - operators, before + 1)} <= free:
            yield range(before, place + 1)
        if unsaid[-1] > n and not is_name and {*range(place + 1, place + 2 + operators)} <= free:
            yield range(place, place + 2)
        if is_one_row and keywords & _SUPERLATIVES and (earlier := free.intersection(range(place))):
            yield range(min(earlier), place + 1)  # One row has no minimum, so that word is part of a name.


def stand_ins(program: Program, question: Question, items: Sequence[Item]) -> Iterator[tuple[str, str]]:
    """Yield each phrase that has part of a used column's header and another word, with that header.

    The encoder puts opposites about as near as synonyms, so the parser cannot be trusted here.
    """
    steps = [step for step in program if isinstance(step, Item)]
    used = words_used(steps) | words_of_tables(items)
    free = {place for place, word in enumerate(question.words) if word not in SMALL_WORDS} - used
    for step in (one for one in steps if one.kind == "column"):
        assert step.column
        spans = [*_other_particles(step, step.column.words, question.words)]
        if not (step.column.is_flag or any(step.named_by.values())):
            spans += _replacements(step, step.column.words, question.words, free, program)
        yield from ((question.quote(span), step.column.name) for span in spans[:1])
