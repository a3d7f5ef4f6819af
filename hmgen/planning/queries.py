"""A query, and running it exactly. Each answer keeps the chain of facts that led to it."""

from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from hmgen.planning.index import FactIndex, Numbers, Step
from hmgen.planning.quantities import Quantity, quantity
from hmgen.planning.terms import UnclearError

MOST_STEPS = 3
SEVERAL = "it is about several, and could ask for any of them or for all"
_NO_FACTS = np.zeros(0, np.int32)


class Operation(IntEnum):
    LIST = 0
    COUNT = 1
    WHETHER = 2


class Plan(NamedTuple):
    """What the network chooses."""

    operation: Operation
    path: tuple[Step, ...]
    skips_start: bool = False  # "Who acted with her?" does not ask for her.


class Condition(NamedTuple):
    """On the nodes after `place` steps of the path. It has `values`, a `word`, a bound, or is an extreme."""

    place: int
    step: Step
    text: str = ""  # its value or bound, as the question has it
    values: tuple[int, ...] = ()
    word: str = ""  # of the names
    signs: tuple[int, ...] = ()  # of a value less the bound, that pass; or the one that an extreme is towards
    bound: Quantity | None = None
    rival: tuple[int, ...] = ()  # whose value is the bound
    counts: bool = False  # It compares how many values there are.

    @property
    def is_extreme(self) -> bool:
        return bool(self.signs) and not (self.bound or self.rival)


class Query(NamedTuple):
    plan: Plan
    start: tuple[tuple[int, ...], ...] = ()  # each name's nodes; with none, all subjects
    conditions: tuple[Condition, ...] = ()  # an extreme last
    target: tuple[int, ...] = ()  # The answer is whether the path reaches it.
    asks_for_any: bool = False  # A yes needs one of several, and not the only one.


class Stage(NamedTuple):
    facts: Numbers  # of the step that led here
    arrived: Numbers
    tested: list[Numbers]  # for each condition here, the facts that it read
    passed: list[Numbers]
    kept: Numbers


def _amounts(index: FactIndex, facts: Numbers, step: Step, unit: str = "") -> Float[np.ndarray, "2 facts"]:
    key, texts = index.keys[step // 2], [index.texts[spelling] for spelling in index.rows[facts, 2].tolist()]
    amounts = []
    for text in texts:
        amount = quantity(text)
        if not (amount := amount and (amount.as_date() if key.sort == "date" else amount)):
            raise UnclearError(f"{key.text} has the value {text!r}, which cannot be compared")
        amounts.append(amount)
    if len(units := sorted({unit, *(amount.unit for amount in amounts)} - {""})) > 1:
        raise UnclearError(f"{key.text} would be compared across units: {', '.join(units[:3])}")
    return np.array([amount[:2] for amount in amounts], float).reshape(-1, 2).T


def _measured(index: FactIndex, facts: Numbers, condition: Condition) -> Float[np.ndarray, "2 facts"]:
    """Each fact's lowest and highest reading."""
    if not condition.counts:
        return _amounts(index, facts, condition.step, condition.bound.unit if condition.bound else "")
    _, owners, counts = np.unique(
        index.origins(facts, condition.step), return_inverse=True, return_counts=True
    )
    return np.array([counts[owners]] * 2, float)


def _bound(index: FactIndex, condition: Condition) -> tuple[float, float]:
    key = index.keys[condition.step // 2]
    if bound := condition.bound:
        return ((key.sort == "date" and not condition.counts and bound.as_date()) or bound)[:2]
    bounds = {*zip(*_measured(index, index.follow(condition.rival, condition.step), condition), strict=True)}
    if len(bounds) != 1:
        raise UnclearError(f"{condition.text} has {'several values of' if bounds else 'no'} {key.text}")
    return bounds.pop()


def _passing(index: FactIndex, facts: Numbers, condition: Condition) -> Numbers:
    if condition.values:
        return facts[np.isin(index.reached(facts, condition.step), condition.values)]
    if condition.rival and not condition.counts:  # The two sides must share a unit.
        _amounts(
            index, np.concatenate([facts, index.follow(condition.rival, condition.step)]), condition.step
        )
    low, high = _measured(index, facts, condition)
    if condition.is_extreme:
        return facts[
            high >= low.max(initial=-np.inf) if condition.signs[0] > 0 else low <= high.min(initial=np.inf)
        ]
    least, most = _bound(index, condition)
    signs = (low > most).astype(int) - (high < least)
    if ((signs == 0) & ((low < least) | (high > most))).any():
        raise UnclearError(
            f"{index.keys[condition.step // 2].text} is not exact enough to compare with {condition.text}"
        )
    return facts[np.isin(signs, condition.signs)]


def _stage(index: FactIndex, facts: Numbers, arrived: Numbers, conditions: list[Condition]) -> Stage:
    nodes, tested, passed = arrived, [], []
    for condition in conditions:
        if condition.word:
            nodes, read, good = nodes[np.isin(nodes, index.kinds[condition.word])], _NO_FACTS, _NO_FACTS
        else:
            good = _passing(index, read := index.follow(nodes, condition.step), condition)
            nodes = nodes[np.isin(nodes, index.origins(good, condition.step))]
        tested.append(read)
        passed.append(good)
    return Stage(facts, arrived, tested, passed, nodes)


def _commonest_first(nodes: Numbers) -> Numbers:
    distinct, first, counts = np.unique(nodes, return_index=True, return_counts=True)
    return distinct[np.lexsort((first, -counts))]


class Result:
    def __init__(self, query: Query, index: FactIndex) -> None:
        self.query, self.index, path = query, index, query.plan.path
        self.conditions = [[one for one in query.conditions if one.place == n] for n in range(len(path) + 1)]
        steps = [*path[:1], *(one.step for one in self.conditions[0]), index.main_step]
        start = np.concatenate(query.start) if query.start else index.nodes_with(steps[0])
        self.stages = [_stage(index, _NO_FACTS, start, self.conditions[0])]
        for place, step in enumerate(path, start=1):
            facts = index.follow(self.stages[-1].kept, step)
            if query.plan.skips_start and query.start and place > 1:
                facts = facts[~np.isin(index.reached(facts, step), start)]
            arrived = _commonest_first(index.reached(facts, step))
            self.stages.append(_stage(index, facts, arrived, self.conditions[place]))
        self.nodes = self.stages[-1].kept

    def chains(self, nodes: Numbers, place: int | None = None) -> list[list[int]]:
        """For each of a stage's `nodes`, one way to it, with the facts that met the conditions on the way."""
        index, place = self.index, len(self.stages) - 1 if place is None else place
        stage, met = self.stages[place], defaultdict[int, list[int]](list)
        for condition, facts in zip(self.conditions[place], stage.passed, strict=True):
            for node, fact in zip(index.origins(facts, condition.step).tolist(), facts.tolist(), strict=True):
                met[node].append(fact)
        if not place:
            return [met[node] for node in nodes.tolist()]
        step, last_first = self.query.plan.path[place - 1], stage.facts[::-1]
        way_to = dict(zip(index.reached(last_first, step).tolist(), last_first.tolist(), strict=True))
        ways = np.array([way_to[node] for node in nodes.tolist()], np.int32)
        earlier = self.chains(index.origins(ways, step), place - 1)
        return [
            [*chain, way, *met[node]]
            for chain, way, node in zip(earlier, ways.tolist(), nodes.tolist(), strict=True)
        ]

    def verdict(self) -> tuple[bool, list[int]]:
        """Yes or no, and the facts behind it. A no needs facts too: one that is missing is not false."""
        query, index, path = self.query, self.index, self.query.plan.path
        reached = self.nodes[np.isin(self.nodes, query.target)] if query.target else self.nodes
        is_extreme = any(one.is_extreme for one in query.conditions)
        if query.asks_for_any or is_extreme:
            self.check_facts()
            shown = reached[:1] if len(reached) else self.nodes[:1]
            own = [
                f
                for one in query.conditions
                if one.is_extreme
                for f in self._facts_of(query.target, one.step)
            ]
            return bool(len(reached)), [*(fact for chain in self.chains(shown) for fact in chain), *own]
        facts: list[int] = []
        for place, stage in enumerate(self.stages):
            is_last = place == len(path) and query.target
            if is_last and len(reached):
                facts += self.chains(reached[:1])[0]
            elif is_last and path[-1] % 2:
                facts += self._facts_of(query.target, path[-1] ^ 1)
            elif place:
                self._check_found(place)
                facts += stage.facts.tolist()
            if (
                len(stage.arrived) > 1
                and not is_last
                and (place or len(query.start) != 1 or self.conditions[0])
            ):
                raise UnclearError(SEVERAL)
            for condition in (one for one in self.conditions[place] if not one.word):
                own = self._facts_of(reached if is_last else stage.arrived, condition.step)
                if own[1:] and condition.signs and not condition.counts:
                    raise UnclearError(f"there are several values of {index.keys[condition.step // 2].text}")
                facts += [*own, *index.follow(condition.rival, condition.step).tolist()]
            if not len(stage.kept):
                break
        return bool(len(reached)), facts

    def _facts_of(self, nodes: tuple[int, ...] | Numbers, step: Step) -> list[int]:
        if not (facts := self.index.follow(nodes, step).tolist()):
            name = self.index.texts[nodes[0]] if len(nodes) else "it"
            key = self.index.keys[step // 2].text
            raise UnclearError(
                f"nothing has {name} under {key}" if step % 2 else f"the facts have no {key} for {name}"
            )
        return facts

    def _check_found(self, place: int) -> None:
        if not len(self.stages[place].facts) and len(earlier := self.stages[place - 1].kept):
            self._facts_of(earlier, self.query.plan.path[place - 1])

    def check_facts(self) -> None:
        """A count of 0 needs facts too: of what is named, and of each key that is followed or tested."""
        for place, stage in enumerate(self.stages):
            if place and (place == 1 or self.query.plan.path[place - 1] % 2 == 0):
                self._check_found(place)
            for condition in (one for one in self.conditions[place] if not one.word):
                for nodes in self.query.start if not place and self.query.start else [stage.arrived]:
                    if len(nodes):
                        self._facts_of(nodes, condition.step)
