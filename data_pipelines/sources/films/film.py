"""Films, questions about them, and the memory that describes a film."""

from dataclasses import dataclass, field
from pathlib import Path

import yaml

from hmgen.records import Slot
from hmgen.text.tokens import fold

MOVIE_KEY = "movie"
PEOPLE = ("directed_by", "written_by", "starred_actors")
RELATIONS = (
    *PEOPLE,
    "release_year",
    "has_genre",
    "in_language",
    "has_imdb_rating",
    "has_imdb_votes",
    "has_tags",
)
DESCRIPTION = yaml.safe_load(Path(__file__).with_name("domain.yaml").read_bytes())
# The extractor's keys for each relation's facts.
EQUIVALENTS = {name: keys for name in RELATIONS if (keys := DESCRIPTION["relations"][name].get("same_as"))}
# Tags after this many give way to what the extractor found.
MAIN_TAGS = 16


@dataclass
class Film:
    title: str
    facts: dict[str, list[str]]
    article: list[str] = field(default_factory=list)
    extracted: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Question:
    """`pattern` is the question with `{film}` for the title; `split` is where its source puts it."""

    id: str
    pattern: str
    relation: str
    film: Film
    answers: list[str]
    split: str

    @property
    def text(self) -> str:
        return self.pattern.replace("{film}", self.film.title)


def ranked_slots(film: Film) -> list[Slot]:
    """Return all that is known of a film, with the slots that are least missed at the end."""
    known = {fold(value) for values in film.facts.values() for value in values}
    ranked = [(0, Slot(key=MOVIE_KEY, value=film.title))]
    for relation in RELATIONS:
        for position, value in enumerate(film.facts.get(relation, [])):
            is_surplus = relation == "has_tags" and position >= MAIN_TAGS
            ranked.append((2 if is_surplus else 0, Slot(key=relation, value=value, source="kb")))
    for key, value in film.extracted:
        rank = 4 if fold(value) in known else 3 if key == "actor" else 1
        known.add(fold(value))
        ranked.append((rank, Slot(key=key, value=value, source="ie")))
    return [slot for _, slot in sorted(ranked, key=lambda pair: pair[0])]
