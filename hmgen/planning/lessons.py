"""What questions with answers teach: the plans that give those answers, and what the words then mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from hmgen.planning import english
from hmgen.planning.binding import Binder, first_steps
from hmgen.planning.features import Lesson
from hmgen.planning.index import FactIndex, Numbers, Step
from hmgen.planning.lexicon import Learned, Lexicon
from hmgen.planning.queries import MOST_STEPS, Operation, Plan, Query, Result
from hmgen.planning.reader import TOPIC, Reader
from hmgen.planning.subjects import Span
from hmgen.planning.terms import LONGEST_QUESTION, Role, UnclearError
from hmgen.records.record import Record
from hmgen.text.english import FUNCTION_WORDS
from hmgen.text.tokens import fold
from hmgen.text.values import NO, YES, truth

SEARCHED, TRIED, KEPT = 3, 24, 4  # of a wording's questions: to find plans, to vote on them, and as lessons
MOST_PLANS, MOST_NODES = 8, 20_000
PURE = 0.9  # A word is a key's cue if this share of its wordings have the key.


class Case(NamedTuple):
    record: Record
    topic: Span
    nodes: tuple[int, ...]


class Taught(NamedTuple):
    learned: Learned
    wordings: list[list[Lesson]]
    unexplained: list[Record]  # one for each wording that no query answers


def _gives(query: Query, index: FactIndex, answers: Sequence[str]) -> bool:
    result, wanted = Result(query, index), {*map(fold, answers)}
    if query.plan.operation == Operation.WHETHER:
        return {*map(truth, answers)} == {YES if result.verdict()[0] else NO}
    if query.plan.operation == Operation.COUNT:
        return wanted == {str(len(result.nodes))}
    if not 0 < len(result.nodes) <= 2 * len(wanted):
        return False
    found, path = {fold(index.texts[node]) for node in result.nodes.tolist()}, query.plan.path
    if path and index.keys[path[-1] // 2].sort == "truth":
        return {*map(truth, found)} == {*map(truth, answers)}
    return found == wanted


def _paths(index: FactIndex, nodes: Numbers, path: tuple[Step, ...] = ()) -> Iterator[tuple[Step, ...]]:
    """Each one that leads anywhere from `nodes`."""
    facts, steps = index.leaving(nodes)
    for step in np.unique(steps).tolist():
        if not path or index.alike[path[-1] ^ 1, step]:
            yield (*path, step)
            if len(path) + 1 < MOST_STEPS and index.keys[step // 2].sort != "truth":
                reached = np.unique(index.reached(facts[steps == step], step))
                yield from _paths(index, reached[:MOST_NODES], (*path, step))


def _variants(operation: Operation, path: tuple[Step, ...]) -> list[Plan]:
    return [Plan(operation, path, skips) for skips in (False, True)[: 1 + (len(path) > 1)]]


def _candidates(case: Case, index: FactIndex, may_count: bool) -> Iterator[Plan]:
    answer = case.record.answers[0]
    ends = {*(index.steps_of(index.by_name.get(fold(answer), ())) ^ 1).tolist()}
    ends |= {2 * n for n, key in enumerate(index.keys) if key.sort == "truth" and truth(answer)}
    for path in _paths(index, np.array(case.nodes)):
        yield from _variants(Operation.LIST, path) if path[-1] in ends else ()
        yield from _variants(Operation.COUNT, path) if may_count and answer.isdecimal() else ()


def _best_plans(cases: Sequence[Case], index: FactIndex, may_count: bool) -> list[Plan]:
    """The shortest of those that answer most of a wording's questions, if that is over half."""

    def gives(plan: Plan, case: Case) -> bool:
        return _gives(Query(plan, (case.nodes,)), index, case.record.answers)

    plans = {
        plan for case in cases[:SEARCHED] for plan in _candidates(case, index, may_count) if gives(plan, case)
    }
    votes = {plan: sum(gives(plan, case) for case in cases) for plan in sorted(plans)}
    best = [plan for plan, count in votes.items() if count == max(votes.values()) > len(cases) / 2]
    return [plan for plan in best if len(plan.path) == min(len(one.path) for one in best)][:MOST_PLANS]


def _learned(plans: dict[str, list[Plan]], lexicon: Lexicon) -> Learned:
    index, uses, keys_of = lexicon.index, Counter[str](), defaultdict[str, Counter[int]](Counter)
    nouns = defaultdict[str, list[bool]](list)
    for wording, some in plans.items():
        words = wording.split(" ")
        for word in {english.root(word) for word in words if word not in english.SHARING}:
            uses[word] += 1
            keys_of[word].update({step // 2 for plan in some for step in plan.path})
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if before in ("which", "what", "many") or (before == "the" and after == TOPIC):
                ends = [plan.path[0] if after == TOPIC else plan.path[-1] ^ 1 for plan in some]
                nouns[english.root(word)].append(bool(index.alike[index.main_step, ends].all()))
    used = {word for wording in plans for word in wording.split(" ")} - {TOPIC}
    small = {*map(english.root, FUNCTION_WORDS - {"when", "where"} | english.IDLE - {"available"}), TOPIC}
    things = {word for word, fits in nouns.items() if np.mean(fits) >= PURE and word not in small}
    things = {word for word in things if lexicon.term(word).role != Role.CUE}
    cues = {
        word: sorted(index.keys[key].name for key, count in keys.items() if count >= PURE * uses[word])
        for word, keys in keys_of.items()
        if word not in small and word not in things
    }
    return Learned(
        cues={word: keys for word, keys in sorted(cues.items()) if keys},
        idle=used - {"not", "no", "nor", "but", "without"},
        things=things,
        planned={wording: [index.spelt(plan.path) for plan in some] for wording, some in plans.items()},
    )


def _with_conditions(record: Record, lexicon: Lexicon) -> Lesson | None:
    """For a question that a path alone does not answer."""
    index, reading = lexicon.index, next(Reader(record.question, lexicon).readings())
    try:
        binder, plans = Binder(reading, lexicon), []
    except UnclearError:
        return None
    start = np.array(reading.names[0].nodes) if reading.names else index.nodes_with(index.main_step)
    for path in ((), *_paths(index, start[:MOST_NODES])):
        for plan in (plan for operation in Operation for plan in _variants(operation, path)):
            with suppress(UnclearError):
                plans += [plan] * _gives(binder.query(plan), index, record.answers)
    return Lesson(reading.terms, binder.first, plans[:MOST_PLANS]) if plans else None


def _grouped(records: Iterable[Record], lexicon: Lexicon) -> tuple[dict[str, list[Case]], list[Record]]:
    """By wording; and those with no one topic."""
    groups, others = defaultdict[str, list[Case]](list), list[Record]()
    for record in records:
        reader = Reader(record.question, lexicon)
        spans = [reader.span_of(record.topic)] if record.topic else reader.names()
        if len(spans) != 1 or not spans[0]:
            others.append(record)
        elif len(cases := groups[reader.wording(spans[0])]) < TRIED:
            cases.append(Case(record, spans[0], reader.nodes_at(spans[0])))
    return groups, others


def taught_by(records: Iterable[Record], index: FactIndex) -> Taught:
    bare = Lexicon(index, Learned())
    groups, others = _grouped((one for one in records if one.answers and one.question.strip()), bare)
    plans, written = dict[str, list[Plan]](), set[str]()
    for wording, cases in groups.items():
        record, topic, _ = cases[0]
        reader = Reader(record.question, bare)
        reading = reader.around([topic])
        # "Does it come in red?" has the answer of "is it in stock?" half of the time.
        has_more = reading.of(Role.NUMBER, Role.COMPARISON, Role.EXTREME) or len(reader.names()) > 1
        if len(reading.terms) > LONGEST_QUESTION:
            continue
        is_by_chance = has_more and truth(record.answers[0], terse=False)
        if not is_by_chance and (found := _best_plans(cases, index, bool(reading.of(Role.COUNT)))):
            plans[wording] = found
        held = {fold(slot.value) for slot in record.memory}
        if (
            wording not in plans
            and not has_more
            and record.references
            and held >= {*map(fold, record.answers)}
        ):
            written.add(wording)
    learned = _learned(plans, bare).model_copy(update={"written": written})
    lexicon, wordings, unexplained = Lexicon(index, learned), list[list[Lesson]](), list[Record]()
    for wording, some in plans.items():
        readings = (
            Reader(case.record.question, lexicon).around([case.topic]) for case in groups[wording][:KEPT]
        )
        wordings.append([Lesson(one.terms, first_steps(one, index), some) for one in readings])
    for record in [
        *others,
        *(groups[wording][0].record for wording in sorted(groups.keys() - plans.keys() - written)),
    ]:
        if (lesson := _with_conditions(record, lexicon)) and len(lesson.terms) <= LONGEST_QUESTION:
            wordings.append([lesson])
        else:
            unexplained.append(record)
    return Taught(learned, wordings, unexplained)
