"""Training questions that are made from a table's keys, the patterns, and the user's own wordings."""

import random
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from hmgen.planning import patterns
from hmgen.planning.english import SHARING
from hmgen.planning.features import Lesson
from hmgen.planning.index import FactIndex, Step, Steps
from hmgen.planning.patterns import BE, WHICH
from hmgen.planning.queries import Operation, Plan
from hmgen.planning.terms import Role, Term
from hmgen.text.english import PREPOSITIONS

Phrase = list[Term]
Question = tuple[Operation, Phrase]
_CHOICE = regex.compile(r"\(([^()]*)\)")
_CUES = {"NOUN": ("", "er"), "NOUNS": ("s", "ers"), "VERB": ("",), "VERBS": ("s", "ed"), "VERBED": ("ed",)}
_CUES |= {"VERBING": ("ing",), "HOW": ("how",)}  # their endings


def _is_about_one_fact(lesson: Lesson) -> bool:
    roles = [term.role for term in lesson.terms if term.role in (Role.NAME, Role.NUMBER, Role.EXTREME)]
    return [len(plan.path) for plan in lesson.plans] == [1] and roles == [Role.NAME]


class Grammar:
    def __init__(self, index: FactIndex, wordings: Sequence[Sequence[Lesson]], seed: int) -> None:
        self._index, self._random = index, random.Random(seed)
        self._own = [some[0] for some in wordings if _is_about_one_fact(some[0])]

    def _now_and_then(self, share: float) -> bool:
        return self._random.random() < share

    def _say(self, pattern: str, step: Step | None = None, x: Sequence[Term] = ()) -> Phrase:
        """Its cues and values are of the key of `step`."""
        choose, pattern = self._random.choice, f"({pattern})"
        while "(" in pattern:
            pattern = _CHOICE.sub(lambda found: choose(found[1].split("|")), pattern)
        keys, terms = frozenset(() if step is None else {step // 2}), list[Term]()
        is_subject = step is not None and self._index.alike[step | 1, ::2].any()
        special = {
            "ER": Term(Role.COMPARISON, ending="er"),
            "SUBJECT": Term(Role.NAME, ending="subject"),
            "VALUE": Term(Role.NAME, keys=keys, ending="subject" if is_subject else ""),
            "THINGS": Term(choose([Role.THINGS, Role.THINGS, Role.KIND]), ending=choose(["", "s"])),
        }
        for word in pattern.split():
            if word == "X":
                terms += x
            elif word in _CUES:
                terms.append(Term(Role.CUE, "", keys, ending=choose(_CUES[word])))
            elif word.isupper():
                terms.append(special.get(word) or Term(Role[word]))
            else:
                terms.append(Term(Role.WORD, word.replace("_", " ")))
        return terms

    def _step(self, among: Steps, *sorts: str, way: int | None = None) -> Step | None:
        keys, steps = self._index.keys, np.flatnonzero(among).tolist()
        steps = [step for step in steps if keys[step // 2].sort in sorts and way in (None, step % 2)]
        hard = [step for step in steps if self._index.goes_both_ways(step)]
        return self._random.choice(hard if hard and self._now_and_then(0.6) else steps) if steps else None

    def _x_acts(self, step: Step) -> bool:
        """A value acts under manager, and a subject under reports_to. Where types tell, either will do."""
        last = self._index.keys[step // 2].name.split(" ")[-1]
        is_agent = last == "by" or last.endswith(("er", "or", "ers", "ors"))
        value_acts = is_agent or not (last in PREPOSITIONS or last.endswith(("s", "ed")))
        return (value_acts if self._index.goes_both_ways(step) else self._now_and_then(0.7)) == step % 2

    def _x_is_the_noun(self, step: Step) -> bool:
        """The "parent of X" is X's value under parent, and its subject under parent_of."""
        return step % 2 != self._index.keys[step // 2].name.endswith(" of")

    def _clause(self, step: Step, x: Phrase) -> Phrase:
        """What follows "which things"."""
        by_verb = patterns.ACTED_BY if self._x_acts(step) else patterns.ACTS_ON
        by_noun = patterns.HAS if self._x_is_the_noun(step) else f"{BE} {patterns.VALUES}"
        return self._say(f"({by_verb})|({by_noun})", step, x)

    def _condition(self, steps: Steps, share: float, is_clause: bool = False) -> Phrase:
        step = self._step(steps, *patterns.CONDITIONS, way=0)
        if step is None or not self._now_and_then(share):
            return []
        return self._say(patterns.CONDITIONS[self._index.keys[step // 2].sort][is_clause], step)

    def _second_value(self, steps: Steps, share: float) -> Phrase:
        step = self._step(steps, "name", way=0)
        if step is None or not self._now_and_then(share):
            return []
        return self._clause(step ^ 1, self._say("VALUE", step))

    def _phrase(self, path: Sequence[Step], first: Step, is_named: bool, shares: bool) -> Phrase:
        """For what `path` reaches, from a start that has the step `first`."""
        if not path and is_named:
            return self._say("(the|) VALUE" if first % 2 else "(the|the THINGS|) SUBJECT", first)
        if not path:
            return self._say(patterns.ALL) + self._condition(self._index.alike[first], 0.4)
        *earlier, step = path
        if shares and earlier[-1:] == [step ^ 1] and step % 2:
            return self._say(patterns.SHARING, step, self._phrase(earlier[:-1], first, is_named, False))
        x = self._phrase(earlier, first, is_named, shares)
        if not self._x_is_the_noun(step):
            return self._say(patterns.VALUES, step, x)
        by_verb = patterns.THAT_ACTED_BY if self._x_acts(step) else patterns.THAT_ACTS_ON
        pattern = f"(the|the|the EXTREME|) THINGS ({patterns.HAVING}|{by_verb})"
        pattern += "" if earlier else "|X s (EXTREME|) THINGS|(the EXTREME|) X THINGS"
        return self._say(pattern, step, x) + self._condition(self._index.alike[step ^ 1], 0.15)

    def _path(self, is_named: bool) -> list[Step]:
        index, path = self._index, list[Step]()
        length = self._random.choice([1, 1, 1, 2, 2, 3] if is_named else [1, 1, 2])
        while len(path) < length and (not path or index.keys[path[-1] // 2].sort == "name"):
            among = index.alike[path[-1] ^ 1] if path else np.ones(len(index.alike), bool)
            link = self._step(among, "name", way=None if path or is_named else 0)
            end = self._step(among, "number", "date", "truth", way=0)
            is_last = link is None or (len(path) == length - 1 and self._now_and_then(0.5))
            if (step := end if is_last and end is not None else link) is None:
                break
            path.append(step)
        return path

    def _whether_it_reaches(self, step: Step, x: Phrase) -> Question:
        verb = "(did|does) X VERB|has X VERBED" if self._x_acts(step) else f"{BE} X VERBED (by|in)"
        noun = f"{BE} X (the|a) NOUN (of|for)" if self._x_is_the_noun(step) else patterns.HAS_THE_VALUE
        target = "(the|) SUBJECT" if step % 2 else "VALUE"
        return Operation.WHETHER, self._say(f"({verb}|{noun}) {target}", step, x)

    def _about_the_last(self, step: Step, x: Phrase, is_named: bool) -> Question:
        sort, own = (
            self._index.keys[step // 2].sort,
            [one for one in self._own if one.plans[0].path == (step,)],
        )
        if own and self._now_and_then(0.4):
            terms, _, (plan,) = self._random.choice(own)
            return plan.operation, [
                one for term in terms for one in (x if term.role == Role.NAME else [term])
            ]
        if sort != "name":
            pattern = patterns.ASKS_YES_OR_NO if sort == "truth" else patterns.ASKS_A_NUMBER
            return Operation.LIST, self._say(
                pattern + f"|{patterns.COUNTS_VALUES}" * (sort == "number"), step, x
            )
        if is_named and self._now_and_then(0.25):
            return self._whether_it_reaches(step, x)
        counts = self._now_and_then(0.35)
        if step % 2 == 0:
            if counts or (self._now_and_then(0.6) and not self._x_is_the_noun(step)):
                return Operation(counts), self._say(
                    [patterns.ASKS_VALUES, patterns.COUNTS_VALUES][counts], step, x
                )
            return Operation.LIST, self._say("who|what|which NOUN|which people", step) + self._clause(step, x)
        steps = self._index.alike[step ^ 1]
        of_type = self._step(steps, "name", way=1)
        noun = self._say("THINGS|THINGS|" if of_type is None else "NOUN|NOUNS|THINGS|people||", of_type)
        more = self._condition(steps, 0.2) or self._second_value(steps, 0.15 * is_named)
        opening = self._say("COUNT" if counts else f"{WHICH}|{WHICH}|who")
        return Operation(counts), [
            *opening,
            *noun,
            *self._clause(step, x),
            *self._say("and||") * bool(more),
            *more,
        ]

    def _about_a_subject(self, x: Phrase, steps: Steps, is_start: bool) -> Question:
        measure = self._step(steps, "number", "date", way=0)
        if not is_start or self._now_and_then(0.55):
            more = self._condition(steps, 0.1, is_clause=True)
            return Operation.WHETHER, self._say(patterns.PASSES, measure, x) + (
                more and self._say("and") + more
            )
        if self._now_and_then(0.15):
            return Operation.WHETHER, self._say(patterns.IS_THE_EXTREME, measure, x)
        return Operation.LIST, self._say(patterns.WHICH_OF_TWO, measure)

    def _about_a_set(self, x: Phrase, steps: Steps, is_named: bool) -> Question:
        """Its last words narrow down what the path has reached."""
        clause = self._second_value(steps, 0.3 * is_named) or self._condition(steps, 0.8, is_clause=True)
        if self._now_and_then(0.12):
            return Operation.WHETHER, self._say(patterns.IS_THERE_ANY, x=x) + clause
        if self._now_and_then(0.3):
            return Operation.COUNT, self._say("COUNT (of|) X", x=x) + (
                clause or self._say("are there|do you have|")
            )
        if not clause or self._now_and_then(0.5):
            return Operation.LIST, self._say(f"{patterns.REQUEST} X", x=x)
        return Operation.LIST, self._say(
            f"{WHICH} (of|) X" + f"|{WHICH} (one|)|who" * (not is_named), x=x
        ) + clause

    def _about_all_values(self, step: Step) -> Question:
        if self._index.keys[step // 2].is_ordered:
            return Operation.LIST, self._say("what (is|s) the EXTREME NOUN", step)
        counts = self._now_and_then(0.4)
        return Operation(counts), self._say(
            [patterns.ASKS_ALL_VALUES, patterns.COUNTS_ALL_VALUES][counts], step
        )

    def _question(self, path: list[Step], is_named: bool) -> tuple[list[Step], Question]:
        """It may ask for only the start of `path`."""
        index, first, shares, counts = self._index, path[0], self._now_and_then(0.5), self._now_and_then(0.5)
        opening = self._say("COUNT" if counts else f"{WHICH}|who")
        if (
            not is_named
            and len(path) == 1
            and index.keys[first // 2].sort != "truth"
            and self._now_and_then(0.2)
        ):
            return path, self._about_all_values(first)
        if is_named and [step % 2 for step in path] == [1, 1] and self._now_and_then(0.3):
            return path, (
                Operation(counts),
                opening + self._say(patterns.THROUGH_ANOTHER, x=self._say("VALUE", first)),
            )
        if (
            is_named
            and [step % 2 for step in path] == [0, 0]
            and not index.alike[path[0], path[1]]
            and self._now_and_then(0.15)
        ):
            return path, (
                Operation.LIST,
                self._say(patterns.WHERE_FROM, path[1], self._phrase([], first, True, False)),
            )
        if self._now_and_then(0.35 if is_named else 0.55):
            while path and not (is_named and index.alike[path[-1] ^ 1, ::2].any()):
                path = path[:-1]
            x, steps = (
                self._phrase(path, first, is_named, shares),
                index.alike[path[-1] ^ 1 if path else first],
            )
            if is_named and not any(step % 2 for step in path):
                return path, self._about_a_subject(x, steps, is_start=not path)
            return path, self._about_a_set(x, steps, is_named)
        if shares and path[-2:-1] == [path[-1] ^ 1]:
            pattern = patterns.SHARES_A_VALUE if path[-1] % 2 else patterns.SHARES_A_SUBJECT
            x = self._phrase(path[:-2], first, is_named, False)
            return path, (Operation(counts), opening + self._say(pattern, path[-1], x))
        return path, self._about_the_last(
            path[-1], self._phrase(path[:-1], first, is_named, shares), is_named
        )

    def lesson(self) -> Lesson:
        index, is_named = self._index, self._now_and_then(0.72)
        whole = self._path(is_named)
        path, (operation, terms) = self._question(whole, is_named)
        turns = any(step == earlier ^ 1 for earlier, step in pairwise(path))
        plan = Plan(
            operation, tuple(path), is_named and turns and any(term.word in SHARING for term in terms)
        )
        first = index.alike[whole[0]] if is_named else np.arange(len(index.alike)) % 2 == 0
        return Lesson(self._roughened(terms), first, [plan])

    def _roughened(self, terms: Phrase) -> Phrase:
        """People drop and add small words, and some keys take two."""
        rough = terms[:1]
        for term in terms[1:]:
            if self._now_and_then(0.03):
                rough.append(Term(Role.WORD, self._random.choice(patterns.SMALL_WORDS)))
            if not self._now_and_then(0.08):
                rough.append(term)
            elif term.word not in patterns.SMALL_WORDS or term.role != Role.WORD:
                rough += [term] * (1 + (term.role == Role.CUE))
        return rough
