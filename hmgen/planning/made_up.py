"""Training questions that are made from a table's keys, a little grammar, and the user's own wordings.

In a pattern, (a|b|) is a choice. X is what the path has reached, and a word in capitals is a term of that role.
"""

import random
from collections.abc import Sequence

import numpy as np
import regex

from hmgen.planning.features import Lesson
from hmgen.planning.index import FactIndex, Step
from hmgen.planning.queries import Operation, Plan
from hmgen.planning.terms import Role, Term
from hmgen.text.english import PREPOSITIONS

Phrase = list[Term]
_CHOICE = regex.compile(r"\(([^()]*)\)")
_CUES = {"NOUN": ("", "er"), "NOUNS": ("s", "ers"), "VERB": ("",), "VERBS": ("s", "ed"), "VERBED": ("ed",)}
_CUES |= {"VERBING": ("ing",), "HOW": ("how",)}
_BE, _WHICH = "(is|are|was|were)", "(which|what)"
_REQUEST = (
    "((what|who|which) (is|are|was|were|s)|list|name|(tell|show|give) me|(can you|please) (list|name)|find|)"
)

# X is a subject, and the phrase is for its values.
_VALUES = "(the (NOUN|NOUNS) (of|of|for) X|X s (NOUN|NOUNS))"
_ASKS_VALUES = f"""({_REQUEST} {_VALUES}|{_WHICH} (NOUN|NOUNS) ({_BE} X (in|from|available in|VERBED in|VERBED|)
    |(does|do) X (have|come in|come from))|(in|from) which NOUN {_BE} X (VERBED|)|HOW {_BE} X (VERBED|)
    |HOW (does|did) X VERB|X (has|is in|is from) {_WHICH} NOUN)"""
_COUNTS_VALUES = f"""(COUNT (different|) NOUNS ((does|do|did) X (have|come in|offer)|(are there for|has|for|of) X
    |{_BE} X (available in|offered in|VERBED in)|VERBS X)|(what is the|) COUNT NOUNS (of|for) X)"""
# X is a value, and the clause is about its subjects.
_HAS = f"({_BE} (in|from|by|available in|)|(come|comes) (in|from)|(have|has) (the NOUN|)) X|(have|has) X as (their|) NOUN"
_HAVING = "(in|from|by|of|with) X|(whose NOUN is|with (the|) NOUN|that (are|come in)) X"
# The same for a verb. X is what is acted on, or the one who acts.
_ACTS_ON = f"VERBS X|{_BE} X VERBED by"
_ACTED_BY = f"(did|does|do) X VERB (in|to|)|(has|have) X VERBED|{_BE} VERBED by X"
_THAT_ACTED_BY = f"(that {_BE}|) VERBED by X|(that|) X (VERBS|has VERBED)"

_BOUND = "(COMPARISON NUMBER|ER than NUMBER|ER than NUMBER|ER than (the|) SUBJECT|COMPARISON NUMBER COMPARISON NUMBER)"
_MEASURED = f"""({_BE} {_BOUND}|(VERB|VERBS) ({_BOUND}|NUMBER)|{_BE} VERBED (in NUMBER|{_BOUND})|came out in NUMBER
    |(have|has) (a NOUN (of|) ({_BOUND}|NUMBER)|a NUMBER NOUN|(COMPARISON|ER than|) NUMBER NOUNS|(a|) ER NOUN than SUBJECT))"""
_WITH_MEASURE = (
    f"({_BOUND}|that {_MEASURED}|with a NOUN {_BOUND}|(VERBING|VERBED) {_BOUND}|(VERBED in|from) NUMBER)"
)
_IS_EXTREME = f"""({_BE} (the|) EXTREME|VERBS (the|) EXTREME|(has|have|comes in) the EXTREME (NOUN|NOUNS)
    |(was VERBED|came out) EXTREME)"""
_IS_TRUE = f"({_BE} (NEGATION|) (in|) (NOUN|VERBED)|(don t|) (need|have|VERB|) NOUN)"
_TESTED = f"""({_BE} X {_BOUND}|(is X|does X have) NEGATION NOUN|(does|did) X (VERB|come out) ({_BOUND}|NUMBER|in NUMBER)|{_BE} X VERBED (in NUMBER|{_BOUND})
    |is the NOUN (of|on) X ({_BOUND}|NUMBER)|is X s NOUN {_BOUND}
    |does X (have|come in) (a NUMBER NOUN|(COMPARISON|ER than|) NUMBER NOUNS|(a|) ER (NOUN|NOUNS) than (the|) SUBJECT))"""
_RIVALS = "(the|) SUBJECT (or|or|and) (the|) SUBJECT"
_BETTER = f"({_BE} (the|) (ER|EXTREME)|VERBS ER|has (the|a|) (ER|EXTREME) (NOUN|NOUNS)|(was VERBED|came out) (ER|EXTREME))"
_NOISE = ("the", "of", "in", "is", "a", "that", "for", "there", "please", "all", "")


class Grammar:
    def __init__(self, index: FactIndex, wordings: Sequence[Sequence[Lesson]], seed: int) -> None:
        self._index, self._random = index, random.Random(seed)
        self._own = [
            some[0]
            for some in wordings
            if len(some[0].plans) == 1
            and len(some[0].plans[0].path) == 1
            and sum(term.role in (Role.NAME, Role.NUMBER, Role.EXTREME) for term in some[0].terms) == 1
            and any(term.role == Role.NAME for term in some[0].terms)
        ]

    def _say(self, pattern: str, key: int | None = None, x: Sequence[Term] = ()) -> Phrase:
        choose, pattern = self._random.choice, f"({pattern})"
        while "(" in pattern:
            pattern = _CHOICE.sub(lambda found: choose(found[1].split("|")), pattern)
        for phrase in ("available in", "came out", "come out", "can you"):
            pattern = pattern.replace(phrase, phrase.replace(" ", "_"))
        keys, terms = frozenset(() if key is None else {key}), list[Term]()
        special = {
            "X": x,
            "ER": [Term(Role.COMPARISON, ending="er")],
            "SUBJECT": [Term(Role.NAME, ending="subject")],
            "VALUE": [Term(Role.NAME, keys=keys, ending=self._ending_of(key))],
            "THINGS": [Term(choose([Role.THINGS, Role.THINGS, Role.KIND]), ending=choose(["", "s"]))],
        }
        for word in pattern.replace("don t", "NEGATION").split():
            if word in _CUES:
                terms.append(Term(Role.CUE, "", keys, ending=choose(_CUES[word])))
            else:
                terms += special.get(word) or [
                    Term(Role[word]) if word.isupper() else Term(Role.WORD, word.replace("_", " "))
                ]
        return terms

    def _ending_of(self, key: int | None) -> str:
        return "subject" if key is not None and self._index.alike[2 * key + 1, ::2].any() else ""

    def _step(self, among: np.ndarray, *sorts: str, way: int | None = None) -> Step | None:
        steps = [
            step
            for step in np.flatnonzero(among).tolist()
            if self._index.keys[step // 2].sort in sorts and way in (None, step % 2)
        ]
        return self._random.choice(steps) if steps else None

    def _value_acts(self, key: int) -> bool:
        """As a manager does, and not as in reports_to. Where the types tell the way, either voice will do."""
        last = self._index.keys[key].name.split(" ")[-1]
        if not self._index.alike[2 * key, 2 * key + 1]:
            return self._random.random() < 0.7
        return (
            last == "by"
            or last.endswith(("er", "or", "ers", "ors"))
            or not (last in PREPOSITIONS or last.endswith(("s", "ed")))
        )

    def _as_a_noun(self, step: Step) -> Step:
        """The "parent of X" is X's value under parent, and its subject under parent_of."""
        return step ^ self._index.keys[step // 2].name.endswith(" of")

    def _clause(self, step: Step, x: Phrase) -> Phrase:
        """What follows "which things"."""
        by_verb = (
            _ACTED_BY if self._value_acts(step // 2) == bool(step % 2) else f"{_ACTS_ON}|VERBS (to|in) X"
        )
        by_noun = f"{_HAS}|{_BE} X (the|a) NOUN (of|for)" if self._as_a_noun(step) % 2 else f"{_BE} {_VALUES}"
        return self._say(f"({by_verb})|({by_noun})", step // 2, x)

    def _narrowed(self, steps: np.ndarray, chance: float, is_clause: bool = False) -> Phrase:
        """A condition, for nodes that have `steps`."""
        step = self._step(steps, "number", "date", "truth", "name", way=0)
        if step is None or self._random.random() > chance:
            return []
        patterns = {
            "truth": (f"(in|with) NOUN|that {_IS_TRUE}", _IS_TRUE),
            "name": ("with the EXTREME NOUNS", _IS_EXTREME),
        }
        ordered = f"{_WITH_MEASURE}|with the EXTREME NOUN", f"{_MEASURED}|{_IS_EXTREME}"
        return self._say(patterns.get(self._index.keys[step // 2].sort, ordered)[is_clause], step // 2)

    def _phrase(self, path: Sequence[Step], first: Step, is_named: bool, shares: bool) -> Phrase:
        """For what `path` reaches, from a start that has the step `first`."""
        if not path:
            if is_named:
                return self._say("(the|) VALUE" if first % 2 else "(the|the THINGS|) SUBJECT", first // 2)
            return self._say("(the|all|all the|the EXTREME|the EXTREME|) THINGS") + self._narrowed(
                self._index.alike[first], 0.4
            )
        *earlier, step = path
        key = step // 2
        if shares and earlier and earlier[-1] == step ^ 1 and step % 2:
            pattern = (
                "(the|) (other|) THINGS ((with|that have) the same NOUN as|that share (a|the) NOUN with) X"
            )
            return self._say(pattern, key, self._phrase(earlier[:-1], first, is_named, False))
        x = self._phrase(earlier, first, is_named, shares)
        if not self._as_a_noun(step) % 2:
            return self._say(_VALUES, key, x)
        by_verb = (
            _THAT_ACTED_BY if self._value_acts(key) == bool(step % 2) else "(that VERBS|VERBING) (to|in|) X"
        )
        things = "(the|the|the EXTREME|) THINGS"
        pattern = f"{things} ({_HAVING}|{by_verb})" + "|X s (EXTREME|) THINGS|(the EXTREME|) X THINGS" * (
            not earlier
        )
        return self._say(pattern, key, x) + self._narrowed(self._index.alike[step ^ 1], 0.15)

    def _path(self, is_named: bool) -> list[Step]:
        index, path = self._index, list[Step]()
        length = self._random.choice([1, 1, 1, 2, 2, 3] if is_named else [1, 1, 2])
        while len(path) < length:
            among = index.alike[path[-1] ^ 1] if path else np.ones(len(index.alike), bool)
            may_end = len(path) == length - 1 and self._random.random() < 0.5
            step = self._step(among, "number", "date", "truth", way=0) if may_end else None
            step = self._step(among, "name", way=None if path or is_named else 0) if step is None else step
            if step is None:
                break
            path.append(step)
            if index.keys[step // 2].sort != "name":
                break
        return path

    def _about_the_last(self, step: Step, x: Phrase, is_named: bool) -> tuple[Operation, Phrase]:
        key, sort, chance = step // 2, self._index.keys[step // 2].sort, self._random.random()
        own = [lesson for lesson in self._own if lesson.plans[0].path == (step,)]
        if own and self._random.random() < 0.4:
            terms, _, (plan,) = self._random.choice(own)
            return plan.operation, [
                one for term in terms for one in (x if term.role == Role.NAME else [term])
            ]
        if sort == "truth":
            return Operation.LIST, self._say("(is X (in|)|does X (need|have|VERB)) (NOUN|VERBED)", key, x)
        if sort != "name":
            counted = f"|{_COUNTS_VALUES}" * (sort == "number")
            return Operation.LIST, self._say(
                f"{_ASKS_VALUES}|{_ASKS_VALUES}|what (does|do) X VERB{counted}", key, x
            )
        if chance < 0.25 and is_named:
            target = self._say("(the|) SUBJECT" if step % 2 else "VALUE", key)
            verb = (
                "(did|does) X VERB|has X VERBED"
                if self._value_acts(key) == bool(step % 2)
                else f"{_BE} X VERBED (by|in)"
            )
            noun = (
                f"{_BE} X (the|a) NOUN (of|for)"
                if self._as_a_noun(step) % 2
                else (
                    f"{_BE} (X (in|from|by|available in|VERBED in|)|{_VALUES})|does X (come in|come from|have|have the NOUN)"
                )
            )
            return Operation.WHETHER, self._say(f"{verb}|{noun}", key, x) + target
        if not step % 2:
            if chance < 0.5:
                return Operation.COUNT, self._say(_COUNTS_VALUES, key, x)
            if chance < 0.8 and self._as_a_noun(step) == step:
                return Operation.LIST, self._say(_ASKS_VALUES, key, x)
            return Operation.LIST, self._say("who|what|which NOUN|which people", key) + self._clause(step, x)
        steps = self._index.alike[step ^ 1]
        other = self._step(steps, "name", way=1)
        noun = self._say("THINGS|THINGS|") if other is None else self._say("NOUN|NOUNS|THINGS", other // 2)
        more = self._narrowed(steps, 0.2)
        if (
            is_named
            and not more
            and (value := self._step(steps, "name", way=0)) is not None
            and chance % 0.05 < 0.01
        ):
            more = self._say("and|") + self._clause(value ^ 1, self._say("VALUE", value // 2))
        counts = chance < 0.55
        opening = self._say("COUNT" if counts else f"{_WHICH}|{_WHICH}|who")
        return Operation(counts), [*opening, *noun, *self._clause(step, x), *more]

    def _about_a_set(
        self, path: list[Step], first: Step, is_named: bool, shares: bool
    ) -> tuple[Operation, Phrase]:
        """A question whose last words narrow down or test what the path has reached."""
        index, chance = self._index, self._random.random()
        x, steps = self._phrase(path, first, is_named, shares), index.alike[path[-1] ^ 1 if path else first]
        measure, value = self._step(steps, "number", "date", way=0), self._step(steps, "name", way=0)
        key = None if measure is None else measure // 2
        if is_named and not any(step % 2 for step in (*path, first)):
            if chance < 0.55 or path:
                return Operation.WHETHER, self._say(_TESTED, key, x) + (
                    self._say("and") + self._narrowed(steps, 1, True)
                ) * (chance < 0.08)
            if chance < 0.62:
                return Operation.WHETHER, self._say(
                    "is X the EXTREME (THINGS|)|does X (have|VERB) the EXTREME (NOUN|)", key, x
                )
            return Operation.LIST, self._say(
                f"({_WHICH} (one|THINGS|)|who) {_BETTER} {_RIVALS}|(which|) of {_RIVALS} (which|) {_BETTER}",
                key,
            )
        clause = self._narrowed(steps, 0.8, True)
        if is_named and value is not None and chance % 0.1 < 0.03:
            clause = self._clause(value ^ 1, self._say("VALUE", value // 2))
        if chance < 0.12:
            return Operation.WHETHER, self._say(
                "(is|are) there (any|a) X|do you have any X|is any X", x=x
            ) + clause
        if chance < 0.4:
            return Operation.COUNT, self._say("COUNT (of|) X", x=x) + (
                clause or self._say("are there|do you have|")
            )
        if chance < 0.7 or not clause:
            return Operation.LIST, self._say(f"{_REQUEST} X", x=x)
        return Operation.LIST, self._say(
            f"{_WHICH} (of|) X" + f"|{_WHICH} (one|)|who" * (not is_named and not path), x=x
        ) + clause

    def _by_an_unsaid_step(self, first: Step) -> tuple[Operation, Phrase]:
        """As in "which products come from Norway?", where suppliers stand between."""
        operation, x = self._random.choice([Operation.LIST, Operation.COUNT]), self._say("VALUE", first // 2)
        pattern = f"{'COUNT' if operation else _WHICH} THINGS ({_BE}|come|comes) (from|in) X"
        return operation, self._say(pattern, x=x)

    def _about_all_values(self, step: Step) -> tuple[Operation, Phrase]:
        if self._index.keys[step // 2].sort != "name":
            return Operation.LIST, self._say("what (is|s) the EXTREME NOUN", step // 2)
        if self._random.random() < 0.4:
            return Operation.COUNT, self._say("COUNT (different|) NOUNS (are there|do you have|)", step // 2)
        pattern = f"{_WHICH} NOUNS (are there|do you have)|list (all|) the NOUNS|(who VERBS|which NOUN (has|VERBS)) the EXTREME THINGS"
        return Operation.LIST, self._say(pattern, step // 2)

    def lesson(self) -> Lesson:
        index, chance = self._index, self._random.random
        is_named, shares = chance() < 0.72, chance() < 0.5
        path = self._path(is_named) or [index.main_step]
        first = path[0]
        if not is_named and len(path) == 1 and chance() < 0.2 and index.keys[first // 2].sort != "truth":
            operation, terms = self._about_all_values(first)
        elif is_named and len(path) == 2 and path[0] % 2 and path[1] % 2 and chance() < 0.3:
            operation, terms = self._by_an_unsaid_step(first)
        elif chance() < (0.35 if is_named else 0.55):
            while path and (
                index.keys[path[-1] // 2].sort != "name"
                or not index.alike[path[-1] ^ 1, ::2].any()
                or not is_named
            ):
                path.pop()
            path, first = (path, first) if path or not first % 2 else ([first], first)
            operation, terms = self._about_a_set(path, first, is_named, shares)
        elif shares and len(path) > 1 and path[-1] == path[-2] ^ 1:
            x, operation = (
                self._phrase(path[:-2], first, is_named, False),
                self._random.choice([Operation.LIST, Operation.COUNT]),
            )
            pattern = "(other|) THINGS (share (a|the) NOUN with|(have|has) the same NOUN as|are from the same NOUN as) X"
            pattern += (
                f"|(else|other THINGS) (did|does) ({_VALUES}) VERB"
                if path[-1] % 2
                else "|(else|) VERBS (together|) with X"
            )
            terms = self._say("COUNT" if operation else _WHICH) + self._say(pattern, path[-1] // 2, x)
        else:
            operation, terms = self._about_the_last(
                path[-1], self._phrase(path[:-1], first, is_named, shares), is_named
            )
        skips = is_named and any(
            term.word in ("same", "share", "other", "else", "with", "together") for term in terms
        )
        skips &= shares and any(a == b ^ 1 for a, b in zip(path, path[1:], strict=False))
        allowed = index.alike[first] if is_named else np.arange(len(index.alike)) % 2 == 0
        return Lesson(self._roughened(terms), allowed, [Plan(operation, tuple(path), skips)])

    def _roughened(self, terms: Phrase) -> Phrase:
        """People drop and add small words."""
        chance, rough = self._random.random, terms[:1]
        for term in terms[1:]:
            rough += [Term(Role.WORD, self._random.choice(_NOISE))] * (chance() < 0.03)
            rough += (
                [term]
                * (term.word not in _NOISE or chance() > 0.08)
                * (1 + (term.role == Role.CUE and chance() < 0.08))
            )
        return rough
