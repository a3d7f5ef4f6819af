"""A world of invented films, made from a seed. No title or person appears in two splits."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.films.answer_patterns import write_answer
from hmgen.data_pipelines.sources.films.film import (
    EQUIVALENTS,
    PEOPLE,
    RELATIONS,
    Film,
    Question,
    ranked_slots,
)
from hmgen.data_pipelines.sources.films.protocols import RecordWriter, held_out_patterns
from hmgen.data_pipelines.sources.source import Source
from hmgen.data_pipelines.splits import PROTOCOLS, WORDING_SPLIT, seeded
from hmgen.errors import InputError
from hmgen.records import Record

SIZES = {"train": 8000, "dev": 300, "test": 500, WORDING_SPLIT: 200}
MAX_SLOTS = 16
MAX_DUPLICATES = 3
# Some films have few facts. If each had a year, a model would begin "the 1987 film" with no year to copy.
SPARSE_SHARE = 0.2
SPARSE_RELATIONS = 3
# The numbers of values that a relation may have, each entry equally likely.
VALUE_COUNTS = {
    "directed_by": (1, 1, 1, 1, 2),
    "written_by": (0, 1, 1, 1, 2),
    "starred_actors": (1, 2, 2, 3),
    "release_year": (1,),
    "has_genre": (0, 1, 1, 1, 2),
    "in_language": (0, 0, 0, 1, 1, 2),
    "has_imdb_rating": (0, 1),
    "has_imdb_votes": (0, 1),
    "has_tags": (0, 0, 1, 2, 3),
}
EXTRACTOR_KEYS = {name: keys[0] for name, keys in EQUIVALENTS.items() if name != "in_language"}


class _World:
    def __init__(self, parts: dict[str, Any], seed: int) -> None:
        self._parts = parts | {"release_year": [str(year) for year in range(1930, 2025)]}
        self._rng = seeded(seed, "world")
        self._taken: set[str] = set()

    def film(self) -> Film:
        rng, parts = self._rng, self._parts
        title = rng.choice(parts["title_forms"]).format(
            name=self._new_name(), adjective=rng.choice(parts["adjectives"]), noun=rng.choice(parts["nouns"])
        )
        facts = {}
        for relation in RELATIONS:
            if count := rng.choice(VALUE_COUNTS[relation]):
                is_person = relation in PEOPLE
                facts[relation] = self._people(count) if is_person else rng.sample(parts[relation], count)
        if "written_by" in facts and rng.random() < 0.2:
            facts["written_by"][0] = facts["directed_by"][0]
        if rng.random() < SPARSE_SHARE:
            known = rng.sample(list(facts), rng.randint(1, SPARSE_RELATIONS))
            facts = {relation: facts[relation] for relation in known}
        film = Film(title, facts)
        found = [(key, value) for name, key in EXTRACTOR_KEYS.items() for value in facts.get(name, [])]
        room = max(0, MAX_SLOTS - len(ranked_slots(film)))
        duplicates = rng.sample(found, min(rng.randint(1, MAX_DUPLICATES), room, len(found)))
        film.extracted = [(key, value.lower() if key == "genre" else value) for key, value in duplicates]
        return film

    def _people(self, count: int) -> list[str]:
        return [f"{self._word(2)} {self._new_name()}" for _ in range(count)]

    def _new_name(self) -> str:
        while (name := self._word(self._rng.choice((2, 3, 3)))) in self._taken:
            pass
        self._taken.add(name)
        return name

    def _word(self, syllables: int) -> str:
        return "".join(self._rng.choices(self._parts["syllables"], k=syllables)).capitalize()


def build_demo(path: Path | None, report: Report, shuffle: bool) -> dict[str, list[Record]]:
    """Invent one question for each film, so that a model meets every name once and must copy it."""
    if path is not None:
        raise InputError(f"demo is generated from a seed and reads no PATH, but got {path}")
    text = files(__package__).joinpath("demo_world.yaml").read_text(encoding="utf-8")
    parts = yaml.safe_load(text)
    wordings = parts["questions"]
    held_out = held_out_patterns({pattern: name for name in wordings for pattern in wordings[name]})
    world, rng = _World(parts, report.seed), seeded(report.seed, "questions")
    writer = RecordWriter(report, SIZES)
    for split, size in SIZES.items():
        while (number := len(writer.splits[split]) + 1) <= size:
            film = world.film()
            if len(ranked_slots(film)) > MAX_SLOTS:
                continue
            # Relations that few films have would otherwise be asked about too rarely to learn.
            weights = [1 + VALUE_COUNTS[name].count(0) / 2 for name in film.facts]
            [relation] = rng.choices(list(film.facts), weights)
            patterns = [p for p in wordings[relation] if (p in held_out) == (split == WORDING_SPLIT)]
            answers = film.facts[relation]
            question = Question(f"{split}-{number}", rng.choice(patterns), relation, film, answers, split)
            record = writer.ask(question)
            if reference := write_answer(
                question,
                record.aliases(),
                rng,
                seeded(report.seed, "order", question.id) if shuffle else None,
            ):
                writer.add(split, record, [reference])
    return writer.splits


DEMO = Source(build_demo, "demo", accepts=lambda _: True, protocols=PROTOCOLS, options=("shuffle",))
