"""A table of facts, and the memory that it gives a question."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from hmgen.data_pipelines import films
from hmgen.data_pipelines.movieqa_files import films_of_file
from hmgen.data_pipelines.tables import read_table
from hmgen.errors import InputError
from hmgen.records import MAX_SLOTS, SUBJECT_KEY, Slot
from hmgen.text import clean, fold, fold_token, token_spans
from hmgen.vocabulary import Index

TOPIC_KEY = "topic"
_COLUMNS = {"subject": ["entity"], "key": ["predicate", "relation", "property"], "value": ["object"]}
log = logging.getLogger(__name__)


def topic_key_of(keys: Index) -> str:
    """The key that a run's training records had their topic under."""
    return next((key for key in (TOPIC_KEY, films.TOPIC_KEY, SUBJECT_KEY) if key in keys), TOPIC_KEY)


class KnowledgeBase:
    def __init__(self, path: Path) -> None:
        self.path, self.blank_facts = path, 0
        self._facts: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        self._shared: set[str] = set()
        for subject, key, value in self._read():
            self._facts[subject][key, value] = None
        if not self._facts:
            raise InputError(f"{path}: it has no facts")
        self._spellings = defaultdict(list)
        for subject in self._facts:
            self._spellings[fold(subject)].append(subject)
        self._longest = max(folded.count(" ") + 1 for folded in self._spellings)

    def _read(self) -> Iterator[tuple[str, str, str]]:
        if (blocks := films_of_file(self.path)) is not None:
            years = Counter(film.title for film in blocks for _ in film.facts.get("release_year", [""]))
            self._shared = {title for title, count in years.items() if count > 1}
            yield from (
                (film.title, key, v) for film in blocks for key, some in film.facts.items() for v in some
            )
            return
        for line, row in read_table(self.path, _COLUMNS, [*_COLUMNS], bare=True):
            if not (row["subject"] and row["key"]):
                raise InputError(f"{self.path}:{line}: every row needs its subject and its key")
            if row["value"]:
                yield row["subject"], row["key"], row["value"]
            else:
                self.blank_facts += 1

    def subject(self, name: str) -> str | None:
        """As the table spells it. Letter case matters only between subjects that differ in nothing else."""
        known = self._spellings.get(fold(name), [])
        return name if name in known else min(known, default=None)

    def topic(self, question: str) -> str | None:
        """The longest subject in the question, unless a shorter one elsewhere is written as a name."""
        question = clean(question)
        spans = token_spans(question)
        words = [fold_token(question[start:end]) for start, end in spans]
        found = [
            (spans[first][0], spans[end - 1][1])
            for first in range(len(words))
            for end in range(first + 1, min(first + self._longest, len(words)) + 1)
            if " ".join(words[first:end]) in self._spellings
        ]
        whole = [a for a in found if not any(a != b and b[0] <= a[0] and a[1] <= b[1] for b in found)]

        def merit(span: tuple[int, int]) -> tuple[bool, int]:
            text = question[slice(*span)]
            is_capitalised = any(map(str.isupper, text if span[0] else text[1:]))
            return is_capitalised, len(text)

        return self.subject(question[slice(*max(whole, key=merit))]) if whole else None

    def memory(self, topic: str, topic_key: str = TOPIC_KEY) -> list[Slot]:
        """The topic and all its facts. A model of graphs, whose topic key is `subject`, gets subjects too."""
        facts, subject = self._facts[topic], topic if topic_key == SUBJECT_KEY else None
        if len(facts) >= MAX_SLOTS:
            raise InputError(
                f"{self.path}: {topic!r} has {len(facts)} facts, and the limit is {MAX_SLOTS - 1}"
            )
        if topic in self._shared:
            log.warning("several films are called %r, and their facts are mixed", topic)
        return [Slot(key=topic_key, value=topic), *(Slot(key=k, value=v, subject=subject) for k, v in facts)]
