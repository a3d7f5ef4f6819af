"""Answers made with no model: the floors and the ceiling of a table of results."""

from collections import defaultdict
from collections.abc import Callable

from hmgen.data_pipelines.answer_patterns import fill, in_sentence
from hmgen.data_pipelines.films import TOPIC_KEY
from hmgen.reader.overlap import bm25
from hmgen.reader.words import words_of
from hmgen.records import Prediction, Record
from hmgen.text import fold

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


def dump(record: Record) -> str:
    """Every value of the memory, once."""
    return ", ".join({fold(slot.value): slot.value for slot in record.memory}.values())


def template(record: Record) -> str:
    """One short sentence for the asked relation, or the lead sentence where there is none."""
    facts = _knowledge_base(record)
    if record.relation not in _SENTENCES or record.relation not in facts:
        return template_lead(record)
    return fill(_SENTENCES[record.relation], {"film": facts["film"], "answer": facts[record.relation]})


def template_lead(record: Record) -> str:
    """An encyclopaedia's first sentence: year, genre, director and cast, and the asked relation."""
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


def first_reference(record: Record) -> str:
    return record.references[0] if record.references else ""


def _best_match(question: str, texts: list[str]) -> int:
    """By BM25. A tie goes by the text, since a position can give the label away."""
    terms, *documents = ([w for w in words_of(text).folded if w[0].isalnum()] for text in (question, *texts))
    return max(zip(bm25(terms, documents), texts, range(len(texts)), strict=True))[2]


def bm25_sentence(record: Record) -> str:
    """The sentence that best matches the question, from any passage."""
    passages = [words_of(passage.text) for passage in record.passages or []]
    sentences = [words.quote(sentence) for words in passages for sentence in words.sentences]
    return sentences[_best_match(record.question, sentences)] if sentences else ""


def predict(name: str, record: Record, gold_passage: bool = False) -> Prediction:
    """`bm25` chooses a passage too."""
    shown = {n: one for n, one in enumerate(record.passages or []) if one.selected or not gold_passage}
    text = BASELINES[name](record.model_copy(update={"passages": list(shown.values())}))
    if name != "bm25" or not shown:
        return Prediction(id=record.id, text=text)
    best = _best_match(record.question, [passage.text for passage in shown.values()])
    return Prediction(id=record.id, text=text, passage=list(shown)[best])


def _knowledge_base(record: Record) -> dict[str, list[str]]:
    facts: defaultdict[str, list[str]] = defaultdict(list)
    for slot in record.memory:
        if slot.key in _SENTENCES and slot.source != "ie":
            facts[slot.key] += in_sentence(slot.key, [slot.value])
    title = next((slot.value for slot in record.memory if slot.key == TOPIC_KEY), record.topic or "It")
    return {**facts, "film": [title]}


BASELINES: dict[str, Callable[[Record], str]] = {
    "dump": dump,
    "template": template,
    "template-lead": template_lead,
    "references": first_reference,
    "bm25": bm25_sentence,
}
