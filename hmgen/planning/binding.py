"""A plan and a question's terms as one query, if they fit each other."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from hmgen.planning import english
from hmgen.planning.conditions import OF_THE_LAST_STEP, key_of_value, measures
from hmgen.planning.coverage import check_cues, check_nouns, check_steps
from hmgen.planning.index import FactIndex, Steps
from hmgen.planning.lexicon import Lexicon
from hmgen.planning.queries import Condition, Operation, Plan, Query
from hmgen.planning.terms import Reading, Role, Term, UnclearError, require
from hmgen.text.values import NO, YES, truth


def opens_with_a_verb(reading: Reading) -> bool:
    words = [term.word for term in reading.terms if term.word not in ("please", "hi", "hello")]
    return bool(words) and words[0] in english.AUXILIARIES


def is_target_first(reading: Reading) -> bool:
    """As in "is the Tin Lamp the cheapest?"."""
    roles = [term.role for term in reading.of(Role.NAME, Role.EXTREME)]
    return opens_with_a_verb(reading) and Role.EXTREME in roles and roles[0] == Role.NAME


def first_steps(reading: Reading, index: FactIndex) -> Steps:
    """Those of the start's type, so that a fact which it lacks is not replaced by one that it has."""
    if names := reading.names[is_target_first(reading) :]:
        return index.alike[index.steps_of(names[0].nodes)].any(axis=0)
    return np.arange(2 * len(index.keys)) % 2 == 0


class Binder:
    """For one reading. What no plan could mend is refused at once."""

    def __init__(self, reading: Reading, lexicon: Lexicon) -> None:
        self.reading, self._lexicon, self._index = reading, lexicon, lexicon.index
        self.first = first_steps(reading, self._index)
        if reading.wording:
            return
        for term in sorted(reading.of(Role.STRANGE), key=lambda term: term.word in english.BOUNDS):
            raise UnclearError(f"neither the facts nor the run's questions have {term.text!r}")
        self._measures, self._cues = list(measures(reading, lexicon)), reading.of(Role.CUE)
        used = {place for measure in self._measures for place in measure.used}
        self._free = [term for place, term in enumerate(reading.terms) if place not in used]
        self._has_noun = bool(reading.of(Role.THINGS, Role.KIND))
        require(reading.of(Role.COMPARISON) or not reading.says(frozenset({"than"})))
        require(
            len(reading.names) == sum(term.role == Role.NAME for term in self._free)
        )  # Each bound is used.
        require(len(reading.of(Role.KIND)) < 2, "it names no subject in full")
        for first, second in pairwise(reading.terms):
            require(
                first.word != "and" or second.word not in english.ASKING | {"how many", "how much"},
                "it is two questions",
            )

    def query(self, plan: Plan) -> Query:
        names = self.reading.names
        if self.reading.wording:
            require(self._index.spelt(plan.path) in self._lexicon.learned.planned[self.reading.wording])
            return Query(plan, (names[0].nodes,))
        self._check_operation(plan)
        query, others = self._with_names(plan, names)
        types = [self.first, *(self._index.alike[step ^ 1] for step in plan.path)]
        if not query.start and plan.path:
            types[0] = self._index.alike[plan.path[0]]
        found = [self._placed(condition, query, types) for condition in self._conditions(query, others)]
        query = query._replace(
            conditions=tuple(sorted(found, key=lambda one: (one.is_extreme, not one.word)))
        )
        self._check_conditions(query)
        check_steps(self.reading, query, types, self._index)
        check_cues(self.reading, query, self._index)
        check_nouns(self.reading, self._free, query, types, self._index)
        return query

    def _check_operation(self, plan: Plan) -> None:
        last = self._index.keys[plan.path[-1] // 2].sort if plan.path and plan.path[-1] % 2 == 0 else "name"
        if opens_with_a_verb(self.reading):
            is_fact = last == "truth" and not self.reading.of(Role.NEGATION)
            require(plan.operation == (Operation.LIST if is_fact else Operation.WHETHER))
        elif any(term.role == Role.COUNT for term in self._free):  # "How many rooms" may be a fact.
            require(
                plan.operation == (Operation.LIST if last == "number" else Operation.COUNT)
                and last != "truth"
            )
        else:
            require(plan.operation == Operation.LIST and last != "truth")

    def _with_names(self, plan: Plan, names: list[Term]) -> tuple[Query, list[Term]]:
        """The names that are left are conditions."""
        index, nodes = self._index, [name.nodes for name in names]
        if plan.operation != Operation.WHETHER:
            are_rivals = len(names) > 1 and all(name.ending == "subject" for name in names)
            if are_rivals and any(measure.condition.is_extreme for measure in self._measures):
                require(plan.operation == Operation.LIST and not plan.path)
                return Query(plan, tuple(nodes)), []
            return Query(plan, tuple(nodes[:1])), names[1:]
        if is_target_first(self.reading):
            require(names and names[0].ending == "subject")
            return Query(plan, tuple(nodes[1:2]), target=nodes[0]), names[2:]
        require(not any(measure.condition.is_extreme for measure in self._measures))
        is_for_any = self.reading.says(english.EXISTING - {"a", "an"}) or not names
        is_for_any |= self.reading.says(english.EXISTING) and any(step % 2 for step in plan.path[-1:])
        require(not self.reading.says(frozenset({"all", "everything"})), "it asks about all of them")
        require(names or self.reading.says(english.EXISTING))
        start = tuple(nodes[:1])
        if plan.path and names[1:] and index.alike[plan.path[-1] ^ 1, index.steps_of(nodes[1])].any():
            return Query(plan, start, (), nodes[1], is_for_any and len(plan.path) > 1), names[2:]
        require(plan.path or not names[1:])
        return Query(plan, start, asks_for_any=is_for_any and bool(plan.path or not names)), names[1:]

    def _conditions(self, query: Query, others: list[Term]) -> Iterator[Condition]:
        index, path = self._index, query.plan.path
        for condition, _ in self._measures:
            require(path or condition.step != OF_THE_LAST_STEP)
            yield condition._replace(step=path[-1] ^ 1) if condition.step == OF_THE_LAST_STEP else condition
        for name in others:
            yield Condition(0, 2 * key_of_value(name, self.reading), name.text, name.nodes)
        for kind in self.reading.of(Role.KIND):
            yield Condition(0, index.main_step, kind.text, word=kind.word)
        denied = self._denied()
        is_of_start = (
            query.start and query.plan.operation != Operation.WHETHER and not any(step % 2 for step in path)
        )
        cues = [cue for cue in self._cues if not (cue.is_optional and is_of_start)]
        for key in sorted(
            {min(cue.keys) for cue in cues if len(cue.keys) == 1} - {step // 2 for step in path}
        ):
            if index.keys[key].sort == "truth":
                wanted, values = NO if key in denied else YES, index.nodes_with(2 * key + 1).tolist()
                matching = tuple(node for node in values if truth(index.texts[node]) == wanted)
                yield Condition(0, 2 * key, wanted, matching or (-1,))

    def _denied(self) -> set[int]:
        """The yes/no keys that follow a negation. Nothing else may."""
        terms, found = self.reading.terms, set[int]()
        for place in (place for place, term in enumerate(terms) if term.role == Role.NEGATION):
            following = (term for term in terms[place + 1 :] if term.role != Role.WORD)
            keys = next(following, terms[place]).keys
            is_yes_or_no = (
                len(keys) == 1 and self._index.keys[min(keys)].sort == "truth" and not keys <= found
            )
            # A yes to "isn't it in stock?" could mean either.
            is_plain = terms[place].word in english.LACKING or not opens_with_a_verb(self.reading)
            require(is_yes_or_no and is_plain, f"{terms[place].text!r} is not understood here")
            found |= keys
        return found

    def _placed(self, condition: Condition, query: Query, types: list[Steps]) -> Condition:
        """What is named needs no narrowing down, unless the question is whether it passes."""
        tests_start = len(query.start) != 1 or (
            query.plan.operation == Operation.WHETHER and not is_target_first(self.reading)
        )
        places = [n for n, steps in enumerate(types) if steps[condition.step] and (n or tests_start)]
        if condition.counts and condition.step % 2:  # It counts among all that the value has.
            require(not query.start and len(self._measures) == 1 and not self.reading.of(Role.KIND))
        require(len(places) == 1)
        return condition._replace(place=places[0])

    def _check_conditions(self, query: Query) -> None:
        conditions, plan = query.conditions, query.plan
        extremes = [one for one in conditions if one.is_extreme]
        require(len(extremes) < 2)
        if any(one.counts and one.step % 2 for one in conditions):
            require(len(conditions) == 1)
        for equality in (one for one in conditions if one.signs == (0,)):
            require(sum(one.step == equality.step and not one.word for one in conditions) == 1)
        if any(one.signs and (one.step,) == plan.path[-1:] for one in conditions):
            require(not self.reading.says(frozenset({"has", "have", "who"})))  # They ask for a subject.
        if plan.operation == Operation.WHETHER:
            require(query.target or any(one.place == len(plan.path) for one in conditions))
            require(not (query.asks_for_any and query.target and conditions))
            require(not (query.start and any(one.word and not one.place for one in conditions)))
            require(all(one.place == len(plan.path) for one in extremes))
        else:
            require(plan.path or conditions or (self._has_noun and not query.start))
        if not query.start and plan.path and not extremes:  # "How much is the lamp?" names no subject.
            require(all(term.ending or term.is_guess for term in self.reading.of(Role.KIND, Role.THINGS)))
            require(conditions or self._index.keys[plan.path[0] // 2].sort == "name")
            require(conditions or self._has_noun or any(cue.ending in ("s", "ers") for cue in self._cues))
            require(not self.reading.says(frozenset({"it", "its", "this"})))
        constraints = len(conditions) + len(query.start) + bool(query.target)
        require(sum(term.word == "and" for term in self._free) < max(constraints, 1))
        require(
            len(query.start) > 1 or not self.reading.says(frozenset({"or"})), '"or" is not understood here'
        )
