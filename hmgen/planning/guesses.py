"""Readings of a question's strange words: as a judge sees them, or as a noun for the subjects."""

import math
from collections.abc import Iterator
from functools import lru_cache

from scipy.special import expit

from hmgen.models.family import Judge
from hmgen.planning import english
from hmgen.planning.binding import opens_with_a_verb
from hmgen.planning.index import FactIndex
from hmgen.planning.terms import Reading, Role, Term
from hmgen.text.english import FUNCTION_WORDS

MOST_STRANGE_WORDS, MOST_KEYS_SHOWN = 2, 30
DOUBT_OF_A_NOUN = 0.3
# The judge's log odds at which its guess is as likely right as wrong, on made-up tables.
EVEN_FOR_ONE_KEY, EVEN_AMONG_KEYS, MORE_FOR_A_YES = -1.0, 2.0, 2.5


class Guesser:
    def __init__(self, index: FactIndex) -> None:
        self._index, self._view = index, lru_cache(maxsize=1 << 12)(self._asked)

    def _asked(self, judge: Judge, pattern: str, keys: tuple[int, ...]) -> tuple[float, int]:
        """Which of `keys` a question about one subject asks for, and the log odds of that."""
        index = self._index
        facts = [index.fact(index.follow(index.nodes_with(2 * key)[:1], 2 * key)[0]) for key in keys]
        topic, numbers = facts[0][0], {name: key for key, (_, name, _) in zip(keys, facts, strict=True)}
        odds = judge.odds(pattern.format(topic), topic, {name: [value] for _, name, value in facts}, [])
        return max(((odds[name], numbers[name]) for name in odds), default=(-math.inf, keys[0]))

    def _meaning(self, word: str, reading: Reading, judge: Judge) -> tuple[float, int]:
        """A named value that no cue goes with shows which key a verb may be for. The judge then checks it."""
        index, cued = self._index, {key for cue in reading.of(Role.CUE) for key in cue.keys}
        uncued = {key for name in reading.of(Role.NAME) if not name.keys & cued for key in name.keys}
        if uncued:
            odds, key = self._view(judge, f"who {word} {{}}?", tuple(sorted(uncued))[:MOST_KEYS_SHOWN])
            return odds - EVEN_FOR_ONE_KEY, key
        keys = [number for number, key in enumerate(index.keys) if key.sort != "truth"] or [0]
        shown = tuple(sorted(sorted(keys, key=lambda key: -index.sizes[2 * key])[:MOST_KEYS_SHOWN]))
        odds, key = self._view(judge, f"what is the {word} of {{}}?", shown)
        return -math.inf if key in cued else odds - EVEN_AMONG_KEYS, key  # "Who owns the maker?"

    def _judged(self, reading: Reading, judge: Judge) -> Reading:
        terms, trust = list(reading.terms), 1 - reading.doubt
        for place, term in enumerate(terms):
            if term.role == Role.STRANGE and not term.word.endswith("est"):
                odds, key = self._meaning(term.word, reading, judge)
                odds -= MORE_FOR_A_YES * (opens_with_a_verb(reading) and not reading.of(Role.NUMBER))
                if odds > 0:
                    cue = Term(
                        Role.CUE, "", frozenset({key}), text=term.text, ending=english.ending(term.word)
                    )
                    terms[place], trust = cue._replace(is_guess=True), trust * float(expit(odds))
        return Reading(tuple(terms), doubt=1 - trust)

    def readings(self, reading: Reading, judge: Judge | None) -> Iterator[Reading]:
        """The answer says what was guessed."""
        yield reading
        strange = reading.of(Role.STRANGE)
        are_plain = all(
            one.text.isalpha() and one.text.islower() and one.word not in FUNCTION_WORDS for one in strange
        )
        if reading.wording or not are_plain or not 0 < len(strange) <= MOST_STRANGE_WORDS:
            return
        yield (with_noun := _with_a_noun(reading))
        if judge:
            yield from (self._judged(one, judge) for one in (with_noun, reading))


def _with_a_noun(reading: Reading) -> Reading:
    """No table tells "lighthouses" from "sofas" that it lacks."""
    terms = reading.terms
    for place in range(1, len(terms)):
        before, term, after = (
            terms[place - 1],
            terms[place],
            [one.role for one in terms[place + 1 : place + 2]],
        )
        is_asked = before.word in ("which", "what") or before.role in (Role.COUNT, Role.EXTREME)
        is_adjective = term.word.endswith(("est", "ed", "ly")) or {Role.THINGS, Role.KIND, Role.NAME} & {
            *after
        }
        if term.role == Role.STRANGE and is_asked and not is_adjective:
            noun = term._replace(role=Role.THINGS, ending="s" * term.word.endswith("s"), is_guess=True)
            return Reading((*terms[:place], noun, *terms[place + 1 :]), doubt=DOUBT_OF_A_NOUN)
    return reading
