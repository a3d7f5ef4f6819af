"""A query's result in plain words, which say what was looked up, so that a reader can see a misreading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hmgen.planning.index import Numbers, Step
from hmgen.planning.quantities import is_unit
from hmgen.planning.queries import Condition, Operation, Result
from hmgen.planning.terms import Reading, Role, UnclearError
from hmgen.text.english import PREPOSITIONS
from hmgen.text.plain import copula, is_predicate, key_phrase, key_pieces, listed, plain_words, with_joints
from hmgen.text.rendering import Piece
from hmgen.text.tokens import spoken
from hmgen.text.values import NO, YES, truth

SHOWN = 12  # answers
MOST_STATED = 4  # subjects' keys, each in a sentence of its own
_NUMBERS = {(1,): "over", (-1,): "under", (0, 1): "at least", (-1, 0): "at most", (0,): ""}
_DATES = {(1,): "after", (-1,): "before", (0, 1): "no earlier than", (-1, 0): "no later than", (0,): "in"}
_EXTREMES = {"number": ("lowest", "highest"), "date": ("earliest", "latest"), "count": ("fewest", "most")}


class Statement(NamedTuple):
    """The values of one subject and key, for the run's writer."""

    slots: list[int]


Sentence = list[Piece] | Statement


class Phrasing:
    def __init__(self, result: Result, reading: Reading) -> None:
        self._result, self._reading, self._index, self._query = result, reading, result.index, result.query
        self._path, self.slots = result.query.plan.path, dict[int, int]()  # by fact
        if self._query.plan.operation == Operation.WHETHER:
            is_so, facts = result.verdict()
            self.answers, said = [YES if is_so else NO], self._verdict(is_so, facts)
        else:
            result.check_facts()
            self.answers, said = self._found()
        guesses = (
            [*plain_words("this takes"), _asked(f'"{term.text}"')]
            for term in reading.of(Role.THINGS)
            if term.is_guess
        )
        self.sentences = [
            *said,
            *([*one, *plain_words("to mean any subject of the table .")] for one in guesses),
        ]

    def _cite(self, facts: Sequence[int]) -> list[int]:
        return [self.slots.setdefault(fact, len(self.slots)) for fact in facts]

    def _end(self, fact: int, is_value: bool) -> Piece:
        return Piece(
            "value" if is_value else "subject", *self._cite([fact]), self._index.fact(fact)[2 * is_value]
        )

    def _node(self, node: int, chain: Sequence[int]) -> Piece:
        """As the last fact of `chain` that has it spells it."""
        for fact in reversed(chain):
            if node in (ends := self._index.ends[fact].tolist()):
                return self._end(fact, ends[1] == node)
        return _asked(self._index.texts[node])

    def _key(self, step: Step, is_plural: bool = False) -> list[Piece]:
        return key_pieces(self._index.keys[step // 2].text, None, is_plural)

    def _noun_and_unit(self, step: Step) -> tuple[list[Piece], list[Piece]]:
        """Of a key such as weight_kg."""
        words, key = self._key(step), self._index.keys[step // 2]
        has_unit = words[1:] and key.sort == "number" and not key.units and is_unit(words[-1].text.strip())
        return (words[:-1], words[-1:]) if has_unit else (words, [])

    def _statements(self, facts: Sequence[int]) -> list[Sentence]:
        groups: dict[tuple[str, str], list[int]] = {}
        for fact, slot in zip(facts, self._cite(facts), strict=True):
            if slot not in (slots := groups.setdefault(self._index.fact(fact)[:2], [])):
                slots.append(slot)
        return [Statement(slots) for slots in groups.values()]

    def _is_small(self, facts: Sequence[int]) -> bool:
        return (
            len({*facts}) <= SHOWN + MOST_STATED
            and len({self._index.fact(f)[:2] for f in facts}) <= MOST_STATED
        )

    def _verdict(self, is_so: bool, facts: list[int]) -> list[Sentence]:
        opening: list[Sentence] = [plain_words("yes ." if is_so else "no .")]
        self._cite(facts)
        if extreme := next((one for one in self._query.conditions if one.is_extreme), None):
            others = [] if is_so else self._index.follow(self._query.target, extreme.step).tolist()
            return [
                *opening,
                *(self._extreme(extreme) if len(self._result.nodes) else []),
                *self._statements(others),
            ]
        if facts and self._is_small(facts):
            return [*opening, *self._statements(facts)]
        count = len(self._result.nodes)
        shown = self._result.nodes[: SHOWN if count else 0]
        return [*opening, self._counted(count, [*map(self._node, shown.tolist(), self._chains(shown))])]

    def _chains(self, nodes: Numbers) -> list[list[int]]:
        """A subject that only its name has chosen is cited by its first fact."""
        chains, main = self._result.chains(nodes), self._index.main_step
        if chains and not chains[0]:
            facts = self._index.follow(nodes, main)[::-1]
            first = dict(zip(self._index.origins(facts, main).tolist(), facts.tolist(), strict=True))
            chains = [[first[node]] for node in nodes.tolist()]
        for chain in chains:
            self._cite(chain)
        return chains

    def _found(self) -> tuple[list[str], list[Sentence]]:
        result, query, path = self._result, self._query, self._path
        rivals = [
            fact for one in query.conditions for fact in self._index.follow(one.rival, one.step).tolist()
        ]
        self._cite(rivals)
        chains = self._chains(result.nodes)
        names = [*map(self._node, result.nodes.tolist(), chains)]
        if query.plan.operation == Operation.COUNT:
            return [str(len(names))], [self._counted(len(names), names), *self._statements(rivals)]
        if not names:
            raise UnclearError(
                "there are " + " ".join(piece.text.strip() for piece in self._described(len(path), "none"))
            )
        answers, said = [name.text for name in names], list[Sentence]()
        if path and self._index.keys[path[-1] // 2].sort == "truth":
            if answers[1:] or len(result.stages[-1].facts) > 1:
                raise UnclearError("it is about several, and could ask for any of them or for all")
            answers = [truth(answers[0]) or answers[0]]
        extreme = next((one for one in query.conditions if one.is_extreme), None)
        later = path[extreme.place :] if extreme else path
        followed = [
            fact for stage in result.stages[len(path) - len(later) + 1 :] for fact in stage.facts.tolist()
        ]
        if extreme and len(result.stages[extreme.place].kept) <= SHOWN:
            said = self._extreme(extreme)
            if not later or later == (extreme.step,):
                return answers, said
        is_told = bool(said) or (query.start and not query.conditions)
        if (
            is_told
            and not any(step % 2 for step in later)
            and len(names) <= SHOWN
            and self._is_small(followed)
        ):
            return answers, [*said, *self._statements(followed)]
        return answers, [*said, self._listed(names), *self._statements(rivals)]

    def _extreme(self, extreme: Condition) -> list[Sentence]:
        index, stage = self._index, self._result.stages[extreme.place]
        facts, tested = stage.passed[-1].tolist(), stage.tested[-1]
        winners = [
            *map(
                self._node,
                stage.kept[:SHOWN].tolist(),
                self._result.chains(stage.kept[:SHOWN], extreme.place),
            )
        ]
        sort = "count" if extreme.counts else index.keys[extreme.step // 2].sort
        most = _EXTREMES[sort][extreme.signs[0] > 0]
        key, has = index.keys[extreme.step // 2], "have" if winners[1:] else "has"
        if extreme.counts:
            amount = plain_words(str(len(facts) // len(stage.kept)))
            measure = [*plain_words(f"{has} the {most}"), *self._key(extreme.step, True)]
            if extreme.step % 2:
                measure = [*plain_words(f"{'are' if winners[1:] else 'is'} under"), *self._key(extreme.step)]
                measure += plain_words("most often" if extreme.signs[0] > 0 else "least often")
        elif key_phrase(key.text)[0].endswith("ed") or is_predicate(key.text):
            amount = [self._end(facts[0], True)]
            measure = [
                *plain_words(copula(key.text, len(winners) > 1)),
                *self._key(extreme.step)[:1],
                *plain_words(most),
            ]
        else:
            noun, unit = self._noun_and_unit(extreme.step)
            most = _EXTREMES["count"][extreme.signs[0] > 0] if noun[-1].text.endswith("s ") else most
            measure, amount = [*plain_words(f"{has} the {most}"), *noun], [self._end(facts[0], True), *unit]
        sentence = [
            *listed(winners, plain_words("and")),
            *measure,
            *plain_words(":"),
            *amount,
            *plain_words("."),
        ]
        if len(self._query.start) > 1:
            losers = tested[~np.isin(index.origins(tested, extreme.step), stage.kept)]
            return [sentence, *self._statements(losers.tolist())]
        count = len(np.unique(index.origins(tested, extreme.step)))
        among = self._described(extreme.place, f"the {count}", with_extreme=False)
        return [[*plain_words("of"), *among, *plain_words(","), *sentence]]

    def _counted(self, count: int, names: list[Piece]) -> list[Piece]:
        described = self._described(len(self._path), str(count or "none"))
        opening, path = [*plain_words("there is" if count == 1 else "there are"), *described], self._path
        is_own = len(path) == 1 == len(self._query.start) and path[0] % 2 == 0 and not self._query.conditions
        if is_own and not is_predicate(self._index.keys[path[0] // 2].text):
            opening = [*self._described(0), *plain_words(f"has {count}"), *self._key(path[0], count != 1)]
        if not names:
            return [*opening, *plain_words(".")]
        joint = f"; the first {SHOWN} are" if count > SHOWN else ":"
        return [*opening, *plain_words(joint), *listed(names[:SHOWN], plain_words("and")), *plain_words(".")]

    def _listed(self, names: list[Piece]) -> list[Piece]:
        path, several, stop = self._path, len(names) > 1, plain_words(".")
        if len(names) > SHOWN:
            return self._counted(len(names), names)
        said = listed(names, plain_words("and"))
        key = self._index.keys[path[-1] // 2].text if path else ""
        if path and is_predicate(key) and not self._result.conditions[-1]:
            source = self._described(len(path) - 1)
            subjects, values = (said, source) if path[-1] % 2 else (source, said)
            is_plural = several if path[-1] % 2 else len(self._result.stages[-2].kept) > 1
            return [*subjects, *plain_words(copula(key, is_plural)), *self._key(path[-1]), *values, *stop]
        if len(path) == 1 and path[0] % 2 and not self._query.conditions:
            article = "among the" if key.endswith("s") else "a" if self._has_several(path[0] ^ 1) else "the"
            return [
                *self._described(0),
                *plain_words(f"is {article}"),
                *self._key(path[0]),
                *plain_words("of"),
                *said,
                *stop,
            ]
        return [*self._described(len(path)), *plain_words("are" if several else "is"), *said, *stop]

    def _has_several(self, step: Step) -> bool:
        return len(self._index.follow(self._result.nodes, step)) > len(self._result.nodes)

    def _described(self, place: int, number: str = "", with_extreme: bool = True) -> list[Piece]:
        """A noun phrase for the nodes after `place` steps. `number` takes the place of its first word."""
        query, stage = self._query, self._result.stages[place]
        several = len(stage.kept) != 1 or number not in ("", "1")
        clauses = [
            [*self._clause(one)]
            for one in self._result.conditions[place]
            if with_extreme or not one.is_extreme
        ]
        is_other = query.plan.skips_start and place > 1 and self._path[place - 1] == self._path[place - 2] ^ 1
        those = plain_words(
            f"{number} {'other' + 's' * several if is_other else ''}"
            if number
            else ("the others" if is_other else "those")
            if several
            else "the other one"
            if is_other
            else "the one"
        )
        nouns = [
            term.word for term in self._reading.of(Role.THINGS) if not term.is_guess and term.ending == "s"
        ]
        is_main = len(stage.kept) and self._index.main_step in self._index.steps_of(stage.kept[:1])
        if nouns and several and is_main:
            those = plain_words(f"{number or 'the'} {'other' * is_other} {nouns[0]}")
        if not place and query.start:
            return listed(
                [self._node(nodes[0], [*self.slots][::-1]) for nodes in query.start], plain_words("and")
            )
        if place:
            step, inner = self._path[place - 1], self._described(place - 1)
            key = self._index.keys[step // 2].text
            is_of_all = place == 1 and not query.start and not self._result.conditions[0]
            if step % 2:
                clauses.insert(0, [*self._having(step), *inner])
            elif is_predicate(key):
                verb = copula(key, len(self._result.stages[place - 1].kept) > 1)
                inner = plain_words("something") if is_of_all else inner
                clauses.insert(
                    0,
                    [
                        *plain_words("that"),
                        *inner,
                        *plain_words(copula(key) if is_of_all else verb),
                        *self._key(step),
                    ],
                )
            else:
                those = [
                    *plain_words("no" if number == "none" else number or "the"),
                    *self._key(step, several),
                ]
                those += [] if is_of_all else [*plain_words("of"), *inner]
        return [*those, *(with_joints(clauses, plain_words("and")) if clauses else [])]

    def _having(self, step: Step) -> list[Piece]:
        key = self._index.keys[step // 2].text
        if is_predicate(key):
            return [*plain_words("" if copula(key) else "that"), *self._key(step)]
        return [
            *plain_words("whose"),
            *self._key(step),
            *plain_words("include" if key.endswith("s") else "is"),
        ]

    def _clause(self, condition: Condition) -> Iterator[Piece]:
        key, step, text = self._index.keys[condition.step // 2], condition.step, _asked(condition.text)
        if condition.word:
            yield from (*plain_words("with"), _asked(f'"{condition.word}"'), *plain_words("in the name"))
        elif (
            key.sort == "truth"
            and (first := spoken(key.text)[0]) in ("is", *PREPOSITIONS)
            and spoken(key.text)[1:]
        ):
            words = spoken(key.text)[first == "is" :]
            yield from plain_words(" ".join(["not"] * (condition.text == NO) + words))
        elif key.sort == "truth":
            yield from (*plain_words("with"), _asked(f'"{" ".join(spoken(key.text))}: {condition.text}"'))
        elif condition.values:
            yield from (*self._having(step), text)
        elif condition.is_extreme:
            most = _EXTREMES["count" if condition.counts else key.sort][condition.signs[0] > 0]
            yield from (*plain_words(f"with the {most}"), *self._key(step, condition.counts))
        else:
            signs = tuple(sorted(condition.signs))
            bound = [*plain_words("that of" if condition.rival else ""), text]
            if condition.counts:
                yield from (
                    *plain_words("whose number of"),
                    *self._key(step, True),
                    *plain_words(f"is {_NUMBERS[signs]}"),
                )
            elif key.sort == "date" and (key_phrase(key.text)[0].endswith("ed") or is_predicate(key.text)):
                yield from (*self._key(step)[:1], *plain_words(_DATES[signs]))
                bound = [text]
            else:
                relation = (_DATES if key.sort == "date" else _NUMBERS)[signs]
                noun = self._noun_and_unit(step)[0]
                verb = "are" if noun[-1].text.endswith("s ") else "is"
                yield from (*plain_words("whose"), *noun, *plain_words(f"{verb} {relation}"))
                bound += self._noun_and_unit(step)[1] if condition.bound and not condition.bound.unit else []
            yield from bound


def _asked(text: str) -> Piece:
    return Piece("question", None, f" {text} ")
