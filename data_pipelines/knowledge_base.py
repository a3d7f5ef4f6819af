"""A table of facts, and the memory that it gives a question."""

import logging
from collections import defaultdict
from pathlib import Path

from hmgen.data_pipelines.sources import domains
from hmgen.data_pipelines.tables.facts import read_facts
from hmgen.errors import InputError
from hmgen.planning.subjects import Found, Subjects
from hmgen.records.files import validate
from hmgen.records.record import MAX_SLOTS, SUBJECT_KEY, TOPIC_KEY, TOPIC_KEYS, Slot
from hmgen.text.tokens import fold, key_words
from hmgen.text.vocabulary import Index

log = logging.getLogger(__name__)


def topic_key_of(keys: Index) -> str:
    """The key that a run's training records had their topic under."""
    return next((key for key in (TOPIC_KEY, *TOPIC_KEYS) if key in keys), TOPIC_KEY)


class KnowledgeBase:
    def __init__(self, path: Path) -> None:
        self.path, self.blank_facts = path, 0
        self._facts: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        in_own_format = filter(None, (domain.read_facts(path) for domain in domains().values()))
        facts, self._shared = next(in_own_format, None) or (read_facts(path), set())
        for subject, key, value in facts:
            if value:
                self._facts[subject][key, value] = None
            else:
                self.blank_facts += 1
        if not self._facts:
            raise InputError(f"{path}: it has no facts")
        self._subjects = Subjects(self._facts)

    def _words_about(self, subject: str) -> set[str]:
        """Not a small number, which could as well number a sequel."""
        facts = self._facts[subject]
        words = {
            word for key, value in facts for text in (*key_words(key), value) for word in fold(text).split()
        }
        return {word for word in words if not (word.isdigit() and len(word) < 4)}

    def find(self, question: str, topic: str | None = None, reference: str = "") -> Found:
        """The subject that is given as `topic`, or else the one that the question names.

        Where the question seems to go on with a name, a `reference` that has the subject alone settles it.
        """
        if topic:
            return Found(self._subjects.called(topic), topic)
        found = self._subjects.find(question, self._words_about)
        if found.name and not found.subject:
            told = self._subjects.find(reference, self._words_about)
            if told.subject and f" {fold(told.name)} " in f" {fold(found.name)} ":
                return told
        return found

    def topic(self, question: str) -> str | None:
        return self.find(question).subject

    def why_none(self, found: Found, question: str) -> str:
        nearest = ", ".join(map(repr, self._subjects.nearest(found.name or question)))
        cause = (
            f"{self.path} has no {found.name!r}"
            if found.name
            else f"the question names no subject of {self.path}"
        )
        return f"no such subject: {cause}" + f"; the nearest: {nearest}" * bool(nearest)

    def memory(self, topic: str, topic_key: str = TOPIC_KEY) -> list[Slot]:
        """The topic and all its facts. A model of graphs, whose topic key is `subject`, gets subjects too."""
        facts, subject = self._facts[topic], topic if topic_key == SUBJECT_KEY else None
        if len(facts) >= MAX_SLOTS:
            raise InputError(
                f"{self.path}: {topic!r} has {len(facts)} facts, and the limit is {MAX_SLOTS - 1}"
            )
        if topic in self._shared:
            log.warning("several subjects are called %r, and their facts are mixed", topic)
        slots = [
            {"key": topic_key, "value": topic},
            *({"key": k, "value": v, "subject": subject} for k, v in facts),
        ]
        return [validate(Slot, slot, f"{self.path}: a fact of {topic[:40]!r}") for slot in slots]
