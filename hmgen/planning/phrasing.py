"""A query's result as sentences: plain ones, and facts for the run's writer to state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hmgen.planning.descriptions import Describer, Phrase, in_a_list, phrase, whole
from hmgen.planning.index import Numbers
from hmgen.planning.queries import SEVERAL, Condition, Operation, Result
from hmgen.planning.terms import Reading, Role, UnclearError, require
from hmgen.text.plain import copula, is_predicate
from hmgen.text.rendering import Piece
from hmgen.text.values import NO, YES, truth

SHOWN = 12  # answers
MOST_STATED = 4  # subjects' keys, each in a sentence of its own


class Statement(NamedTuple):
    """The values of one subject and key."""

    slots: list[int]


Sentence = Phrase | Statement


class Phrasing:
    def __init__(self, result: Result, reading: Reading) -> None:
        self._result, self._index, self._query, self._path = (
            result,
            result.index,
            result.query,
            result.query.plan.path,
        )
        nouns = (term.word for term in reading.of(Role.THINGS) if term.ending == "s" and not term.is_guess)
        self._words = Describer(result, next(nouns, ""))
        self._extreme = next((one for one in self._query.conditions if one.is_extreme), None)
        self.answers, self.sentences = (
            self._verdict() if self._query.plan.operation == Operation.WHETHER else self._found()
        )
        for guess in (term for term in reading.terms if term.is_guess):
            meaning = (
                self._words.key(2 * min(guess.keys)) if guess.keys else phrase("any subject of the table")
            )
            self.sentences.append(phrase("this takes", whole(f'"{guess.text}"'), "to mean", meaning, "."))
        self.facts = list(self._words.slots)

    def _statements(self, facts: Sequence[int]) -> list[Sentence]:
        groups: dict[tuple[str, str], dict[int, None]] = {}
        for fact, slot in zip(facts, self._words.cite(facts), strict=True):
            groups.setdefault(self._index.fact(fact)[:2], {})[slot] = None
        return [Statement(list(slots)) for slots in groups.values()]

    def _are_few(self, facts: Sequence[int]) -> bool:
        return (
            len({*facts}) <= SHOWN + MOST_STATED
            and len({self._index.fact(one)[:2] for one in facts}) <= MOST_STATED
        )

    def _names(self, nodes: Numbers, place: int) -> list[Piece]:
        """It cites each one's chain. A subject that no fact has chosen is cited by one of its own."""
        chains, main = self._result.chains(nodes, place), self._index.main_step
        if chains and not chains[0]:
            facts = self._index.follow(nodes, main)[::-1]
            first = dict(zip(self._index.origins(facts, main).tolist(), facts.tolist(), strict=True))
            chains = [[first[node]] for node in nodes.tolist()]
        self._words.cite(fact for chain in chains for fact in chain)
        return [
            self._words.node(node, reversed(chain))
            for node, chain in zip(nodes.tolist(), chains, strict=True)
        ]

    def _verdict(self) -> tuple[list[str], list[Sentence]]:
        is_so, facts = self._result.verdict()
        answer, nodes = YES if is_so else NO, self._result.nodes
        self._words.cite(facts)
        if self._extreme and 0 < len(nodes) <= SHOWN:
            own = [] if is_so else self._index.follow(self._query.target, self._extreme.step).tolist()
            why = [*self._winners(self._extreme), *self._statements(own)]
        elif facts and self._are_few(facts):
            why = self._statements(facts)
        else:
            why = [self._counted(len(nodes), self._names(nodes[:SHOWN], len(self._path)))]
        return [answer], [phrase(answer, "."), *why]

    def _found(self) -> tuple[list[str], list[Sentence]]:
        result, query, path, extreme = self._result, self._query, self._path, self._extreme
        result.check_facts()
        rivals = [
            fact for one in query.conditions for fact in self._index.follow(one.rival, one.step).tolist()
        ]
        bounds, names = self._statements(rivals), self._names(result.nodes, len(path))
        if query.plan.operation == Operation.COUNT:
            return [str(len(names))], [self._counted(len(names), names), *bounds]
        if not names:
            raise UnclearError(" ".join(piece.text.strip() for piece in self._counted(0, [])[:-1]))
        answers, said = [name.text for name in names], list[Sentence]()
        if path and self._index.keys[path[-1] // 2].sort == "truth":
            require(len(result.stages[-1].facts) == 1, SEVERAL)
            answers = [truth(answers[0]) or answers[0]]
        told = 0  # steps
        if extreme and len(result.stages[extreme.place].kept) <= SHOWN:
            said, told = self._winners(extreme), extreme.place
            if path[told:] in ((), (extreme.step,)):
                return answers, said + bounds
        facts = [fact for stage in result.stages[told + 1 :] for fact in stage.facts.tolist()]
        is_a_chain = (said or (query.start and not query.conditions)) and not any(
            step % 2 for step in path[told:]
        )
        if (
            is_a_chain
            and len(names) <= SHOWN
            and self._are_few(facts)
            and not any(result.conditions[told + 1 :])
        ):
            return answers, said + self._statements(facts) + bounds
        return answers, [*said, self._listed(names), *bounds]

    def _winners(self, extreme: Condition) -> list[Sentence]:
        index, words, step, stage = self._index, self._words, extreme.step, self._result.stages[extreme.place]
        facts, tested, most = stage.passed[-1].tolist(), stage.tested[-1], words.superlative(extreme)
        names, key = self._names(stage.kept, extreme.place), index.keys[step // 2].text
        winners, is_plural = in_a_list(names), len(names) > 1
        has, count = "have the" if is_plural else "has the", str(len(facts) // len(names))
        if extreme.counts:
            claim = phrase(winners, has, most, [] if step % 2 else words.key(step, True), ":", count)
        elif words.is_verb(step):
            claim = phrase(
                winners, copula(key, is_plural), words.key(step)[:1], most, ":", words.end(facts[0], True)
            )
        else:
            noun, unit = words.noun_and_unit(step)
            claim = phrase(winners, has, most, noun, ":", words.end(facts[0], True), unit)
        compared = index.origins(tested, step)
        if len(self._query.start) > 1:
            return [phrase(claim, "."), *self._statements(tested[~np.isin(compared, stage.kept)].tolist())]
        among = words.described(extreme.place, f"the {len(np.unique(compared))}", with_extreme=False)
        return [phrase("of", among, ",", claim, ".")]

    def _counted(self, count: int, names: list[Piece]) -> Phrase:
        words, path, query = self._words, self._path, self._query
        is_own = len(path) == 1 == len(query.start) and path[0] % 2 == 0 and not query.conditions
        if is_own and not is_predicate(self._index.keys[path[0] // 2].text):
            opening = phrase(words.described(0), f"has {count}", words.key(path[0], count != 1))
        else:
            opening = phrase(
                "there is" if count == 1 else "there are", words.described(len(path), str(count or "none"))
            )
        joint = f"; the first {SHOWN} are" if count > SHOWN else ":"
        return phrase(opening, phrase(joint, in_a_list(names[:SHOWN])) if names else [], ".")

    def _listed(self, names: list[Piece]) -> Phrase:
        words, path, result, is_plural = self._words, self._path, self._result, len(names) > 1
        if len(names) > SHOWN:
            return self._counted(len(names), names)
        said, key = in_a_list(names), self._index.keys[path[-1] // 2].text if path else ""
        if path and is_predicate(key) and not result.conditions[-1]:
            source = words.described(len(path) - 1)
            if path[-1] % 2:
                return phrase(said, copula(key, is_plural), words.key(path[-1]), source, ".")
            return phrase(
                source, copula(key, len(result.stages[-2].kept) > 1), words.key(path[-1]), said, "."
            )
        if len(path) == 1 and path[0] % 2 and not self._query.conditions:
            has_others = len(self._index.follow(result.nodes, path[0] ^ 1)) > len(names)
            article = "among the" if key.endswith("s") else "one" if has_others else "the"
            return phrase(words.described(0), "is", article, words.key(path[0]), "of", said, ".")
        return phrase(words.described(len(path)), "are" if is_plural else "is", said, ".")
