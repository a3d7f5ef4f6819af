"""An instruction-tuned T5, asked which of a memory's facts answers a question."""

import math
from collections.abc import Iterator, Mapping, Sequence

from hmgen.models.t5.prompting import prompter_of
from hmgen.text.english import word_set
from hmgen.text.tokens import fold, spoken

UNANSWERABLE = "unanswerable"
VALUES_SHOWN = 3  # of one key
# The chances at which a pick is as likely right as wrong, on made-up tables and SimpleQuestions' dev.
EVEN_FOR_A_VALUE, EVEN_FOR_A_YES_OR_NO, EVEN_FOR_A_CHECK = 0.7, 0.1, 0.85
_STAND_INS = ("Morgan", "Kendal", "Avery", "Linden", "Harper", "Sutton")
_OPENS_YES_OR_NO = word_set("is are was were do does did has have can could may must will should any")


def log_odds(probability: float, even: float) -> float:
    clipped = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(clipped / (1 - clipped)) - math.log(even / (1 - even))


def _distinct(facts: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, list[str]]]:
    """It answers with a value, so a key that shares one is shown with another."""
    seen: set[str] = set()
    for key, (first, *rest) in facts.items():
        others = (str(int(first) + n) for n in range(1, len(facts) + 1)) if first.isdecimal() else _STAND_INS
        first = next((value for value in (first, *others) if fold(value) not in seen), first)
        seen.add(fold(first))
        yield key, [first, *rest[: VALUES_SHOWN - 1]]


class T5Judge:
    def __init__(self, source: str) -> None:
        self._prompter = prompter_of(source)

    def odds(
        self, question: str, topic: str, facts: Mapping[str, Sequence[str]], yes_no_keys: Sequence[str]
    ) -> dict[str, float]:
        if yes_no_keys and fold(question).partition(" ")[0] in _OPENS_YES_OR_NO:
            found = self._of_yes_or_no(question, topic, yes_no_keys)
            if max(found.values()) > 0:
                return found
        shown = dict(_distinct({key: values for key, values in facts.items() if key not in yes_no_keys}))
        if not shown:
            return {}
        passage = " ".join(f"The {in_words(key)} of {topic} is {', '.join(shown[key])}." for key in shown)
        request = f'Answer this question, if possible (if impossible, reply "{UNANSWERABLE}")'
        prompt = f"{passage}\n{request}: {question}"
        chances = self._prompter.choose(prompt, [*(values[0] for values in shown.values()), UNANSWERABLE])
        return {key: log_odds(chance, EVEN_FOR_A_VALUE) for key, chance in zip(shown, chances, strict=False)}

    def confirms(self, question: str, topic: str, key: str, value: str) -> float:
        fact = f"Fact: The {in_words(key)} of {topic} is {value}."
        prompt = f"Question: {question}\n{fact}\nDoes the fact answer the question?\nOPTIONS:\n- yes\n- no"
        return log_odds(self._prompter.choose(prompt, ["yes", "no"])[0], EVEN_FOR_A_CHECK)

    def _of_yes_or_no(self, question: str, topic: str, keys: Sequence[str]) -> dict[str, float]:
        names = [*map(in_words, keys)]
        options = "".join(f"- {name}\n" for name in names)
        chances = self._prompter.choose(
            f"Question: {question}\nWhat is this question about?\nOPTIONS:\n{options}", names
        )
        best = chances.index(max(chances))
        check = (
            f'Is the question "{question}" asking about the {names[best]} of {topic}?\nOPTIONS:\n- yes\n- no'
        )
        return {
            keys[best]: log_odds(
                chances[best] * self._prompter.choose(check, ["yes", "no"])[0], EVEN_FOR_A_YES_OR_NO
            )
        }


def in_words(key: str) -> str:
    return " ".join(spoken(key))
