"""Questions that are answered from a table of facts."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from hmgen.data_pipelines.knowledge_base import KnowledgeBase
from hmgen.data_pipelines.tables.columns import read_table
from hmgen.data_pipelines.tables.questions import QUESTION_COLUMNS
from hmgen.data_pipelines.tables.sheets import TABLES
from hmgen.errors import InputError
from hmgen.paths import decoded, suffix_of
from hmgen.records import Prediction, Record
from hmgen.records.files import Evidence, parse_records_for, validate


def read_questions(stream: IO[bytes], name: str, evidence: Evidence) -> Iterator[Record]:
    """Records that need no memory, a table with a column of questions, or a `.txt` of one question a line."""
    if evidence != "memory":
        raise InputError(f"a table of facts gives a memory, and this model answers from {evidence}")
    if suffix_of(Path(name)) in TABLES:
        rows = read_table(Path(name), QUESTION_COLUMNS, ["question"])
        asked = (
            (line, {field: row[field] for field in ("id", "question", "topic") if row[field]})
            for line, row in rows
        )
    elif suffix_of(Path(name)) == ".txt":
        lines = enumerate(decoded(stream.read(), name).split("\n"), start=1)
        asked = ((line, {"question": text.strip()}) for line, text in lines if text.strip())
    else:
        return (record for _, record in parse_records_for(stream, name, "memory", memory=[]))
    return (
        validate(Record, {"id": str(line), "memory": []} | fields, f"{name}:{line}") for line, fields in asked
    )


def with_facts(record: Record, subject: str, base: KnowledgeBase, topic_key: str) -> Record:
    """The record's own slots come first, so that they keep their numbers."""
    held = {(slot.key, slot.value) for slot in record.memory}
    facts = [slot for slot in base.memory(subject, topic_key) if (slot.key, slot.value) not in held]
    return validate(Record, dict(record) | {"memory": record.memory + facts}, f"record {record.id}")


def answer_from(
    base: KnowledgeBase,
    topic_key: str,
    answer_all: Callable[[Iterable[Record]], Iterator[Prediction]],
    records: Iterable[Record],
) -> Iterator[Prediction]:
    """A question about no subject gets no answer, and the rest go on."""

    def looked_up(record: Record) -> tuple[Record, str]:
        found = base.find(record.question, record.topic)
        if found.subject:
            return with_facts(record, found.subject, base, topic_key), ""
        return Record(id=record.id, memory=[]), base.why_none(found, record.question)

    asked, shown = itertools.tee(map(looked_up, records))
    for prediction, (record, why_none) in zip(answer_all(record for record, _ in asked), shown, strict=True):
        if why_none:
            yield Prediction(
                id=record.id, text=f"{why_none[0].upper()}{why_none[1:]}.", no_answer=True, memory=[]
            )
        else:
            yield prediction.model_copy(update={"memory": record.memory})
