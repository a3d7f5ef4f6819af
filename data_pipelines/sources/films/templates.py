"""Fixed sentences about a film."""

from collections import defaultdict

from hmgen.data_pipelines.sources.films.answer_patterns import fill, in_sentence
from hmgen.data_pipelines.sources.films.film import MOVIE_KEY
from hmgen.records.record import Record

_SENTENCES = {
    "directed_by": "{film} was directed by {answer}.",
    "written_by": "{film} was written by {answer}.",
    "starred_actors": "{film} stars {answer}.",
    "release_year": "{film} was released in {answer}.",
    "has_genre": "{film} is a {answer} film.",
    "in_language": "{film} is in {answer}.",
    "has_tags": "{film} is about {answer}.",
    "has_imdb_rating": "{film} is considered {answer}.",
    "has_imdb_votes": "{film} is {answer}.",
}
_CLAUSES = {
    "directed_by": "directed by {directed_by}",
    "written_by": "written by {written_by}",
    "starred_actors": "starring {starred_actors}",
    "in_language": "in {in_language}",
    "has_tags": "about {has_tags}",
    "has_imdb_rating": "considered {has_imdb_rating}",
    "has_imdb_votes": "regarded as {has_imdb_votes}",
}


def template(record: Record) -> str:
    """Return one short sentence for the asked relation, or the lead sentence where there is none."""
    facts = _knowledge_base(record)
    if record.relation not in _SENTENCES or record.relation not in facts:
        return template_lead(record)
    return fill(_SENTENCES[record.relation], {"film": facts["film"], "answer": facts[record.relation]})


def template_lead(record: Record) -> str:
    """Return an encyclopaedia's first sentence: year, genre, director and cast, and the asked relation."""
    facts = _knowledge_base(record)
    if "has_genre" in facts:
        facts["has_genre"] = [" ".join(sorted(facts["has_genre"]))]
    kind = "".join(f"{{{name}}} " for name in ("release_year", "has_genre") if name in facts)
    wanted = {"directed_by", "starred_actors", record.relation}
    clauses = {name: clause for name, clause in _CLAUSES.items() if name in wanted and name in facts}
    if "written_by" in clauses and set(facts["written_by"]) == set(facts.get("directed_by", [])):
        clauses["directed_by"] = "written and directed by {directed_by}"
        del clauses["written_by"]
    return fill(f"{{film}} is a {kind}film {' and '.join(clauses.values())}".rstrip() + ".", facts)


def _knowledge_base(record: Record) -> dict[str, list[str]]:
    facts: defaultdict[str, list[str]] = defaultdict(list)
    for slot in record.memory:
        if slot.key in _SENTENCES and slot.source != "ie":
            facts[slot.key] += in_sentence(slot.key, [slot.value])
    title = next((s.value for s in record.memory if s.key == MOVIE_KEY), None) or [*record.topics(), "It"][0]
    return {**facts, "film": [title]}


def is_film(record: Record) -> bool:
    """Return whether the record is about a film. A desk can have a `release_year` or `has_tags` too."""
    return any(slot.key in (MOVIE_KEY, "directed_by", "starred_actors") for slot in record.memory)
