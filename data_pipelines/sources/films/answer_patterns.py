"""Synthetic references: choosing an answer pattern for a question, and filling it."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files

import yaml

from hmgen.data_pipelines.sources.films.film import PEOPLE, Question
from hmgen.text.english import list_in_words, takes_an
from hmgen.text.tokens import find_mentions, fold

# How often the answer echoes the question's wording; otherwise any pattern of the relation may serve.
ECHO_SHARE = 0.8
MAX_EXTRA_PEOPLE = 3

_FIELD = re.compile(r"(?:\b(?P<article>[Aa]) )?\{(?P<name>\w+)\}(?P<stop>\.$)?")
_NUMBER = re.compile(r"\[([^|\]]*)\|([^|\]]*)\]")


@cache
def pattern_groups() -> dict[str, dict[str, list[str]]]:
    """Return each relation's patterns, under the cue that calls for them."""
    text = files(__package__).joinpath("answer_patterns.yaml").read_text(encoding="utf-8")
    return yaml.safe_load(text)


def fill(pattern: str, fields: Mapping[str, Sequence[str]], shuffler: random.Random | None = None) -> str:
    """Fill each `{field}` with its list of values, and make the words around it agree."""

    def phrase(match: re.Match[str]) -> str:
        text = list_in_words(fields[match["name"]], shuffler)
        if match["article"]:
            text = f"{match['article']}{'n' if takes_an(text) else ''} {text}"
        return f"{text}." if match["stop"] and not text.endswith((".", "!", "?")) else text

    is_plural = len(fields.get("answer", ())) > 1
    return _FIELD.sub(phrase, _NUMBER.sub(r"\2" if is_plural else r"\1", pattern))


def in_sentence(relation: str, values: Sequence[str]) -> list[str]:
    """Return the values as a sentence spells them: the knowledge base's `Drama` is `drama`."""
    return [value.lower() if relation == "has_genre" else value for value in values]


def write_answer(
    question: Question, aliases: Mapping[str, str], rng: random.Random, shuffler: random.Random | None = None
) -> str | None:
    """Return a sentence that names every answer and says no value twice, if any pattern gives one."""
    fields = {
        relation: in_sentence(relation, values)
        for relation, values in question.film.facts.items()
        if len(values) <= (MAX_EXTRA_PEOPLE if relation in PEOPLE else 1)
        and all(fold(value) in aliases for value in values)
    }
    fields |= {"film": [question.film.title], "answer": in_sentence(question.relation, question.answers)}
    aliases = {fold(answer): fold(answer) for answer in question.answers} | dict(aliases)
    for pattern in _draw_patterns(question, rng):
        names = [match["name"] for match in _FIELD.finditer(pattern)]
        if all(name in fields for name in names):
            text = fill(pattern, fields)
            meant = Counter({fold(value) for name in names for value in fields[name]})
            is_repetitive = meant.total() < sum(len(fields[name]) for name in names)
            if is_repetitive or text[0].islower():
                continue
            # A pattern's own words may be a value too, such as a tag or a one-word title.
            if Counter(mention.value for mention in find_mentions(text, aliases)) == meant:
                return fill(pattern, fields, shuffler) if shuffler else text  # so only the order differs
    return None


def _draw_patterns(question: Question, rng: random.Random) -> Iterator[str]:
    groups = pattern_groups()[question.relation]
    if rng.random() < ECHO_SHARE:
        wording = question.pattern.replace("{film}", "")
        echoes = next(patterns for cue, patterns in groups.items() if re.search(cue, wording))
        weights = [rank**-2.0 for rank in range(1, len(echoes) + 1)]
        yield from rng.choices(echoes, weights, k=4)
    everything = [pattern for patterns in groups.values() for pattern in patterns]
    yield from rng.sample(everything, len(everything))
