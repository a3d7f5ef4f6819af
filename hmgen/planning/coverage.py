"""That each step of a query has a reason in the question, and each of the question's words a part in it.

`types` has the type of the nodes at the start, and after each step.
"""

from itertools import pairwise

import numpy as np

from hmgen.planning import english
from hmgen.planning.index import FactIndex, Steps
from hmgen.planning.queries import Operation, Query
from hmgen.planning.terms import Reading, Role, Term, require

_AGENTS = ("er", "ers")


def _asks_where_from(reading: Reading, query: Query, index: FactIndex) -> bool:
    """A thing that has no place of its own is "from" that of its supplier."""
    operation, path, _ = query.plan
    if (
        operation != Operation.LIST
        or len(path) != 2
        or len(query.start) != 1
        or path[1] % 2
        or index.alike[path]
    ):
        return False
    is_a_place = not {*english.PLACES.nouns.split()}.isdisjoint(index.keys[path[1] // 2].name.split(" "))
    return is_a_place and reading.says(frozenset({"from"}))


def check_steps(reading: Reading, query: Query, types: list[Steps], index: FactIndex) -> None:
    """The reasons must leave one key. They are cues, a named value's keys, and the ways to the subjects."""
    path, cues, is_shared = query.plan.path, reading.of(Role.CUE), reading.says(english.SHARING)
    has_noun, names = reading.of(Role.THINGS, Role.KIND), {name.nodes: name for name in reading.names}
    located = [cue for cue, after in pairwise(reading.terms) if cue.ending == "ed" and after.word == "in"]
    turns = [step for earlier, step in pairwise(path) if step == earlier ^ 1]
    require(turns or not is_shared)
    for step in turns:
        require(is_shared or sum(step // 2 in cue.keys for cue in cues) > 1)
    for place, step in enumerate(path):
        key, is_backwards = divmod(step, 2)
        own = [cue for cue in cues if key in cue.keys]
        reasons = [cue.keys for cue in [cue for cue in own if not cue.is_optional] or own]
        # Where it is "made in" need not be where its maker is.
        require(is_backwards or place == len(path) - 1 or not (own and all(cue in located for cue in own)))
        value = None
        if not place and is_backwards:
            is_main = index.main_step in index.steps_of(query.start[0])
            value = query.start[0] if own or has_noun or not (path[1:] or is_main) else None
        elif place == len(path) - 1 and query.target and not is_backwards:
            value = query.target
        elif is_backwards and has_noun and types[place + 1][index.main_step] and not own:
            reasons.append(frozenset(np.flatnonzero(types[place][1::2]).tolist()))  # "products from Norway"
        elif not (place or own) and _asks_where_from(reading, query, index):
            onward = types[0][::2] & index.alike[1::2, path[1]]
            reasons.append(frozenset(np.flatnonzero(onward).tolist()))
        if value:
            reasons.append(names[value].keys | ({key} if own else set()))
        require(reasons and (own or not index.goes_both_ways(step)))
        possible = np.flatnonzero(types[place]) // 2 if query.start or place else range(len(index.keys))
        require({*possible}.intersection(*reasons) == {key})


def _names_a_type(reading: Reading, place: int, query: Query, index: FactIndex) -> bool:
    """As in "the supplier Tin Works" and "which suppliers are in Norway?", where no step follows that key."""
    terms, cue = reading.terms, reading.terms[place]
    words = {word for key in cue.keys for word in index.keys[key].name.split(" ")}
    is_noun = cue.ending in _AGENTS or not words.isdisjoint(english.singulars(cue.word))
    following = terms[place + 1 : place + 2]
    if not is_noun or cue.ending == "ed" or any(term.word == "of" for term in following):
        return False
    if any(term.role == Role.NAME and term.keys & cue.keys for term in following):
        return True
    steps = [step ^ 1 for step in query.plan.path] + [one.step for one in query.conditions]
    is_owned = place and terms[place - 1].word == "s"
    return not is_owned and any(index.implies[step, 2 * key + 1] for step in steps for key in cue.keys)


def check_cues(reading: Reading, query: Query, index: FactIndex) -> None:
    path = query.plan.path
    keys = {step // 2 for step in (*path, *(one.step for one in query.conditions if not one.word))}
    asks_for_a_value = path and path[-1] % 2 == 0
    for place, cue in enumerate(reading.terms):
        if cue.role == Role.CUE and not cue.keys & keys:
            is_idle = cue.is_optional and (cue.ending != "how" or asks_for_a_value)
            require(is_idle or _names_a_type(reading, place, query, index))


def check_nouns(
    reading: Reading, free: list[Term], query: Query, types: list[Steps], index: FactIndex
) -> None:
    """A noun such as "products" is for the table's main subjects. `free` has the terms of no condition."""
    terms, is_named = reading.terms, len(query.start) == 1 and not query.target
    for place, noun in enumerate(terms):
        if noun.role != Role.THINGS:
            continue
        # As in "the film Tin", and "colour options".
        is_title = any(one.role == Role.NAME for one in terms[place + 1 : place + 2]) and not noun.is_guess
        is_title |= any(one.role == Role.CUE and not one.ending for one in terms[:place][-1:])
        if noun in free and not is_title:
            require(any(steps[index.main_step] for steps in types[is_named:]))
            if not query.start and not query.plan.path:
                require(all(index.alike[index.main_step, one.step] for one in query.conditions))
        if noun.is_guess:  # "How many awards has Ida?" has nothing else to say what is counted.
            verbs = (
                b
                for a, b in pairwise(terms)
                if a.word != "the" and (a.role == Role.NAME or b.ending not in _AGENTS)
            )
            is_cued = any(verb.role == Role.CUE and not verb.is_optional for verb in verbs)
            require(query.plan.operation != Operation.WHETHER and (is_cued or len(free) < len(terms)))
            require(types[-1][index.main_step] or terms[place - 1].role == Role.EXTREME)


def _goes_past_a_value(reading: Reading, index: FactIndex) -> bool:
    """As "who owns the supplier of it?" does, with a word that nothing explains."""
    terms = reading.terms
    links = [
        place
        for place, (before, cue) in enumerate(pairwise(terms), start=1)
        if cue.role == Role.CUE
        and before.word in ("the", "s")
        and all(index.keys[n].sort == "name" for n in cue.keys)
    ]
    is_asked = any(a.word in english.ASKING and b.role == Role.STRANGE for a, b in pairwise(terms))
    return bool(links) and (is_asked or terms[-1].role == Role.STRANGE)


def needs_a_query(reading: Reading, index: FactIndex, is_yes_or_no: bool) -> bool:
    """Whether an answer from a subject's own facts would leave out a part of the question."""
    names, cues = reading.of(Role.NAME), [cue for cue in reading.of(Role.CUE) if not cue.is_optional]
    held = {step // 2 for name in names[:1] for step in index.steps_of(name.nodes).tolist() if step % 2 == 0}
    sorts = [{index.keys[key].sort for key in cue.keys} for cue in cues]
    before_strange = {a.word.rpartition(" ")[2] for a, b in pairwise(reading.terms) if b.role == Role.STRANGE}
    return bool(
        reading.of(Role.NUMBER, Role.COMPARISON, Role.EXTREME)
        or names[1:]
        or (reading.of(Role.COUNT) and {"number"} not in sorts)
        or (
            is_yes_or_no
            and (before_strange & {"in", "by", "from"} or any("truth" not in one for one in sorts))
        )
        or (names and any(not cue.keys & held for cue in cues))
        or _goes_past_a_value(reading, index)
    )
