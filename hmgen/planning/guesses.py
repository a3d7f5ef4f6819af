"""Readings of a question's strange words: as a judge sees them, or as a noun for the subjects."""

from collections.abc import Iterator

from scipy.special import expit

from hmgen.models.family import Judge
from hmgen.planning import english
from hmgen.planning.lexicon import Lexicon
from hmgen.planning.terms import Reading, Role, Term
from hmgen.text.english import FUNCTION_WORDS

MOST_STRANGE_WORDS, MOST_KEYS_SHOWN = 2, 30
DOUBT_OF_A_NOUN = 0.3
SURE = 1.0  # log odds


class Guesser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._views = lexicon, dict[tuple[Judge, str], tuple[float, int]]()

    def _view(self, judge: Judge, word: str) -> tuple[float, int]:
        """The key that `word` would ask for, in a question about one subject, and the log odds of that."""
        if (judge, word) not in self._views:
            index = self._lexicon.index
            keys = [n for n, key in enumerate(index.keys) if key.sort != "truth"]
            keys = sorted(keys, key=lambda n: -index.sizes[2 * n])[:MOST_KEYS_SHOWN]
            facts = [index.fact(index.follow(index.nodes_with(2 * n)[:1], 2 * n)[0]) for n in sorted(keys)]
            numbers = {key: n for n, (_, key, _) in zip(sorted(keys), facts, strict=True)}
            topic, shown = (
                index.texts[index.nodes_with(index.main_step)[0]],
                {key: [v] for _, key, v in facts},
            )
            views = [
                judge.odds(question, topic, shown, [])
                for question in (f"what is the {word} of {topic}?", f"who {word} {topic}?")
            ]
            found = ((odds, numbers[key]) for view in views for key, odds in view.items())
            self._views[judge, word] = max(found, default=(-SURE, 0))
        return self._views[judge, word]

    def _judged(self, reading: Reading, judge: Judge) -> Reading:
        terms, trust = list(reading.terms), 1.0
        for place, term in enumerate(terms):
            if term.role == Role.STRANGE and not term.word.endswith("est"):
                odds, key = self._view(judge, term.word)
                if odds >= SURE:
                    cue = Term(
                        Role.CUE, "", frozenset({key}), text=term.text, ending=english.ending(term.word)
                    )
                    terms[place], trust = cue._replace(is_guess=True), trust * float(expit(odds))
        return Reading(tuple(terms), doubt=1 - trust)

    def readings(self, reading: Reading, judge: Judge | None) -> Iterator[Reading]:
        yield reading
        strange = reading.of(Role.STRANGE)
        is_plain = all(
            term.text.isalpha() and term.text.islower() and term.word not in FUNCTION_WORDS
            for term in strange
        )
        if reading.wording or not is_plain or not 0 < len(strange) <= MOST_STRANGE_WORDS:
            return
        if judge:
            yield self._judged(reading, judge)
        if (with_noun := _with_a_noun(reading)) != reading:
            yield with_noun
            if judge and strange[1:]:
                judged = self._judged(with_noun, judge)
                yield judged._replace(doubt=1 - (1 - judged.doubt) * (1 - with_noun.doubt))


def _with_a_noun(reading: Reading) -> Reading:
    """The answer says what was taken for granted: no table tells "lighthouses" from "sofas" that it lacks."""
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
