"""Answers made with no model: the floors and the ceiling of a table of results."""

from collections import defaultdict
from collections.abc import Callable

from hmgen.data_pipelines.sources import domains
from hmgen.records import Prediction, Record
from hmgen.text.english import SENTENCE_ENDS, list_in_words
from hmgen.text.overlap import bm25
from hmgen.text.tokens import fold, key_words
from hmgen.text.values import TOPIC_KEYS
from hmgen.text.words import words_of


def dump(record: Record) -> str:
    """Return every value of the memory, once."""
    return ", ".join({fold(slot.value): slot.value for slot in record.memory}.values())


def _statement(subject: str, key: str, values: list[str]) -> str:
    """Return a sentence from the key's own words: `made_by` is a verb, and `price` a noun."""
    words = [word if word.isupper() else word.lower() for word in key_words(key)] or [key]
    verb, words = (words[0], words[1:]) if words[0] in ("has", "is") and words[1:] else ("", words)
    phrase, listed = " ".join(words), list_in_words(values)
    if words[-1] in ("by", "in", "at", "on", "of", "to", "from", "for", "with"):
        text = f"{subject or 'It'} {verb or 'is'} {phrase} {listed}"
    else:
        text = f"The {phrase}{f' of {subject}' * bool(subject)} is {listed}"
    return text if text.endswith(SENTENCE_ENDS) else f"{text}."


def _statements(record: Record, relation: str | None) -> str:
    """Return a sentence for each key of each subject; with a `relation`, for that key alone."""
    topic, facts = [*record.topics(), ""][0], defaultdict[tuple[str, str], list[str]](list)
    for slot in record.memory:
        is_wanted = not relation or fold(slot.key) == fold(relation)
        if is_wanted and not (fold(slot.key) in TOPIC_KEYS and slot.value in record.topics()):
            facts[slot.subject or topic, slot.key].append(slot.value)
    return " ".join(_statement(*about, [*dict.fromkeys(values)]) for about, values in facts.items())


def _of_domain(name: str, record: Record) -> str | None:
    known = (domain.baselines for domain in domains().values() if domain.describes(record))
    return next((baselines[name](record) for baselines in known if name in baselines), None)


def template(record: Record) -> str:
    """Return one short sentence for the asked relation, or the lead where there is none."""
    return _of_domain("template", record) or _statements(record, record.relation) or template_lead(record)


def template_lead(record: Record) -> str:
    return _of_domain("template-lead", record) or _statements(record, None)


def first_reference(record: Record) -> str:
    return record.references[0] if record.references else ""


def constant(record: Record) -> str:
    """Common words alone, which show what an overlap metric gives for nothing."""
    return "the of a is to and in the of , and the ."


def _best_match(question: str, texts: list[str]) -> int:
    """Return the best text's place, by BM25. Ties go by the text, since a place can give the label away."""
    terms, *documents = ([w for w in words_of(text).folded if w[0].isalnum()] for text in (question, *texts))
    return max(zip(bm25(terms, documents), texts, range(len(texts)), strict=True))[2]


def bm25_sentence(record: Record) -> str:
    """Return the sentence that best matches the question, from any passage."""
    passages = [words_of(passage.text) for passage in record.passages or []]
    sentences = [words.quote(sentence) for words in passages for sentence in words.sentences]
    return sentences[_best_match(record.question, sentences)] if sentences else ""


def predict(name: str, record: Record, gold_passage: bool = False) -> Prediction:
    """Return a baseline's prediction for a record. `bm25` chooses a passage too."""
    shown = {n: one for n, one in enumerate(record.passages or []) if one.selected or not gold_passage}
    text = BASELINES[name](record.model_copy(update={"passages": list(shown.values())}))
    if name != "bm25" or not shown:
        return Prediction(id=record.id, text=text)
    best = _best_match(record.question, [passage.text for passage in shown.values()])
    return Prediction(id=record.id, text=text, passage=list(shown)[best])


BASELINES: dict[str, Callable[[Record], str]] = {
    "dump": dump,
    "template": template,
    "template-lead": template_lead,
    "references": first_reference,
    "bm25": bm25_sentence,
    "constant": constant,
}
