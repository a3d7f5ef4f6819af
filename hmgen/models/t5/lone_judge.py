"""The judge where no picker has been trained. It mends slips itself, and asks more before it picks."""

import math
from collections.abc import Iterable, Mapping, Sequence

from hmgen.models.t5.judge import T5Judge, in_words, log_odds
from hmgen.models.t5.slips import without_slips
from hmgen.text.tokens import fold, spoken

# These are log odds, set on made-up tables.
HOPELESS, NEEDED, MORE_FOR_A_YES_OR_NO = -1.5, 2.5, 0.65
COLUMN_WEIGHT, COLUMN_RANGE = 0.5, (-4, 8)
_KINDS = ("a place", "a person", "a company", "a time", "something else")
EVEN_FOR_A_PLACE = 0.2


class LoneJudge(T5Judge):
    def odds(
        self, question: str, topic: str, facts: Mapping[str, Sequence[str]], yes_no_keys: Sequence[str]
    ) -> dict[str, float]:
        """Three ways of asking err on different questions, so the favourite needs a good sum of them."""
        at_hand = [*topic.split(), *(word for key in facts for word in spoken(key))]
        question = without_slips(question, at_hand, self._prompter.pieces)
        found = super().odds(question, topic, facts, yes_no_keys)
        best = max(found, key=found.__getitem__, default=None)
        if best is None or found[best] < HOPELESS:
            return found
        if best in yes_no_keys:
            return {best: found[best] - MORE_FOR_A_YES_OR_NO}
        value = facts[best][0]
        total = found[best] + super().confirms(question, topic, best, value) - NEEDED
        total += COLUMN_WEIGHT * self._of_column(question, facts, best)
        if fold(question).startswith("where "):  # It would take a maker for where a thing is made.
            asked = f'The {in_words(best)} of {topic} is {value}.\nWhat is "{value}"?'
            total = min(total, log_odds(self._chance(asked, _KINDS, 0), EVEN_FOR_A_PLACE))
        return {best: total}

    def confirms(self, question: str, topic: str, key: str, value: str) -> float:
        """`odds` has counted it."""
        return math.inf

    def _of_column(self, question: str, keys: Iterable[str], key: str) -> float:
        names = [*map(in_words, keys)]
        asked = f"A table has these columns: {', '.join(names)}.\nQuestion: {question}\n"
        asked += "Which column answers the question?"
        least, most = COLUMN_RANGE
        chance = self._chance(asked, [*names, "none of them"], names.index(in_words(key)))
        return min(max(log_odds(chance, 0.5), least), most)

    def _chance(self, asked: str, options: Sequence[str], place: int) -> float:
        listed = "".join(f"- {option}\n" for option in options)
        return self._prompter.choose(f"{asked}\nOPTIONS:\n{listed}", options)[place]
