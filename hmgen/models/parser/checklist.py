"""The checklist: a query must use each value, number, date and negation that its question mentions."""

from collections.abc import Callable, Iterator, Sequence

from hmgen.models.parser import headers
from hmgen.models.parser.cells import SMALL_WORDS
from hmgen.models.parser.linking import Item, words_of_tables, words_used
from hmgen.models.parser.programs import Program
from hmgen.models.parser.question import Question
from hmgen.text.tokens import normal_words

FEW_VALUES = 200  # In a column with more, a common word is some row's value by chance.
_DENIALS = {"<>", "lacks", "not-in", "null", "except", "0", "<=", ">="}


def _is_binding(item: Item, question: Question) -> bool:
    if item.quantity:
        return item.quantity.is_binding
    if not (item.match and item.column) or item.match.closeness != "exact":
        return False
    if item.table and item.table.totals and item.name in map(item.table.name_of, item.table.totals):
        return False
    is_name = not question.quote(item.words)[not item.words.start :].islower()
    has_substance = any(
        len(question.words[place]) > 1 and question.words[place] not in SMALL_WORDS for place in item.words
    )
    return has_substance and (is_name or len(item.column.distinct) <= FEW_VALUES)


def _narrows(item: Item, question: Question) -> bool:
    """Return whether a mention is binding, another form of a value, or half of some rows' names."""
    if not (item.match and item.column and item.words) or item.match.closeness == "exact":
        return _is_binding(item, question)
    count = len(item.column.distinct)
    is_kind = item.match.closeness == "shared" and item.match.share >= 0.5 and 2 * len(item.texts) <= count
    return count <= FEW_VALUES and (is_kind or item.match.closeness == "near")


def binding_items(
    question: Question, items: Sequence[Item], test: Callable[[Item, Question], bool] = _is_binding
) -> list[Item]:
    """Return the mentions that a query must use. One that every row has, or a header, asks for nothing."""
    idle = words_of_tables(items)
    idle |= {
        place
        for one in items
        if one.match and one.column and len(one.column.distinct) == 1
        for place in one.words
    }
    of_headers = {place for one in items for place, is_whole in one.named_by.items() if is_whole}
    return [
        one
        for one in items
        if test(one, question) and not {*one.words} <= idle | (of_headers if one.match else set())
    ]


def _is_capitalised(question: Question, place: int) -> bool:
    """Return whether a word has a capital that neither the start of a sentence nor a habit explains."""
    before = question.text[: question.spans[place][0]].rstrip(" \"'“‘(")
    has_case = any(word.islower() for word in question.written)
    is_first = not before or before[-1] in ".?!"
    return has_case and any(map(str.isupper, question.written[place][is_first:]))


def _strange(question: Question, items: Sequence[Item]) -> set[int]:
    """Return the words that are written as names, and are in no header and no whole value."""
    known = {place for one in items for place in one.named_by}
    known |= {
        place for one in items if one.quantity or (one.match and one.match.share == 1) for place in one.words
    }
    return {
        place
        for place, word in enumerate(question.words)
        if place not in known and word not in SMALL_WORDS and _is_capitalised(question, place)
    }


def _grown(question: Question, span: range, strange: set[int]) -> range:
    """Return the span with the strange words beside it, as in "Tin Harbour II" or "Dune: Part Two"."""

    def is_joined(place: int) -> bool:
        return question.text[question.spans[place][1] : question.spans[place + 1][0]].strip() in (
            "",
            ":",
            "-",
            "&",
        )

    first, end = span.start, span.stop
    while first - 1 in strange and is_joined(first - 1):
        first -= 1
    while end in strange and is_joined(end - 1):
        end += 1
    return range(first, end)


def strange_names(question: Question, items: Sequence[Item]) -> list[range]:
    """Return the names in the question of which the tables have no word."""
    strange = _strange(question, items)
    unmatched = strange - {place for one in items if one.match for place in one.words}
    return list(
        dict.fromkeys(_grown(question, range(place, place + 1), strange) for place in sorted(unmatched))
    )


def _longer(question: Question, name: Item, strange: set[int], used: set[int]) -> range:
    """Return a row's name with the unused words that carry it on, as in "Alba Box Pro" or "Tin 2"."""
    after = name.words.stop
    number = {after} if question.words[after:] and question.words[after].isdigit() else set()
    return _grown(question, name.words, (strange | number) - used)


def longer_names(program: Program, question: Question, items: Sequence[Item]) -> Iterator[str]:
    """Yield each name that starts as a row's does, if the program takes that part or refuses the rest."""
    steps, strange = [step for step in program if isinstance(step, Item)], _strange(question, items)
    pointed = {place for step in steps for place in step.words}
    is_refusal = program[0] == "refuse"
    names = [one for one in items if one.match and one.match.closeness == "exact"] if is_refusal else steps
    for name in (one for one in names if one.kind == "cell" and one.table and one.column is one.table.label):
        whole = _longer(question, name, strange, set() if is_refusal else pointed)
        if whole != name.words and pointed.intersection(whole):
            yield question.quote(whole)


def unused(program: Program, question: Question, items: Sequence[Item]) -> Iterator[str]:
    """Yield the words of each mention that the program leaves out."""
    steps = [step for step in program if isinstance(step, Item)]
    used = words_used(steps)
    said = {
        word
        for step in steps
        if step.kind in ("cell", "category", "quantity")
        for word in normal_words(step.name)
    }
    used |= {
        place
        for place, word in enumerate(question.words)
        if word in said or (word in "01" and word in program)
    }
    for item in binding_items(question, items, _narrows):
        if not any(
            place in used for place in item.words if question.words[place] not in SMALL_WORDS or item.quantity
        ):
            yield question.quote(item.words)
    of_tables = words_of_tables(items)
    for flag in (one for one in items if one.kind == "column" and one.column and one.column.is_flag):
        # A yes/no column has no value to mention, so its header stands for one.
        named = [place for place, is_whole in flag.named_by.items() if is_whole and place not in of_tables]
        if named and not used.intersection(named):
            yield " ".join(question.written[place] for place in sorted(named))
    yield from headers.rewordings(program, question, used | of_tables)
    yield from (words for words, _ in headers.stand_ins(program, question, items))
    yield from longer_names(program, question, items)
    yield from headers.near_misses(steps, question, items)
    is_denied = any(step in _DENIALS for step in program if isinstance(step, str))
    is_denied |= any(step.kind == "category" for step in steps)  # "did not win" is the value "lost".
    for place in question.negations() if not is_denied else ():
        if place not in used:
            yield "not" if question.words[place] == "t" else question.written[place]
