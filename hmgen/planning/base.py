"""A table of facts, and the memory that it gives a question about one subject."""

import logging
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from hmgen.errors import InputError
from hmgen.planning.index import Fact, FactIndex
from hmgen.planning.subjects import Found, Subjects
from hmgen.records.files import validate
from hmgen.records.record import MAX_SLOTS, SUBJECT_KEY, TOPIC_KEY, Slot
from hmgen.text.tokens import fold, key_words

log = logging.getLogger(__name__)


class IndexedFacts:
    def __init__(self, path: Path, facts: Iterable[Fact], shared: Collection[str] = ()) -> None:
        """`shared` has the names that several subjects have."""
        self.path, self.blank_facts, self._shared = path, 0, shared
        self.index = FactIndex(filter(self._has_value, facts))
        if not len(self.index.rows):
            raise InputError(f"{path}: it has no facts")

    def _has_value(self, fact: Fact) -> bool:
        self.blank_facts += not fact[2]
        return bool(fact[2])

    @cached_property
    def _subjects(self) -> Subjects:
        return Subjects(self.index.texts[node] for node in self.index.subjects.tolist())

    def _facts_of(self, subject: str) -> list[Fact]:
        index = self.index
        facts, steps = index.leaving(
            [node for node in index.by_name[fold(subject)] if index.texts[node] == subject]
        )
        return [*map(index.fact, facts[steps % 2 == 0].tolist())]

    def _words_about(self, subject: str) -> set[str]:
        """Not a small number, which could as well number a sequel."""
        facts = self._facts_of(subject)
        words = {
            word
            for _, key, value in facts
            for text in (*key_words(key), value)
            for word in fold(text).split()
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
        facts, subject = self._facts_of(topic), topic if topic_key == SUBJECT_KEY else None
        if len(facts) >= MAX_SLOTS:
            raise InputError(
                f"{self.path}: {topic!r} has {len(facts)} facts, and the limit is {MAX_SLOTS - 1}"
            )
        if topic in self._shared:
            log.warning("several subjects are called %r, and their facts are mixed", topic)
        slots = [
            {"key": topic_key, "value": topic},
            *({"key": k, "value": v, "subject": subject} for _, k, v in facts),
        ]
        return [validate(Slot, slot, f"{self.path}: a fact of {topic[:40]!r}") for slot in slots]
