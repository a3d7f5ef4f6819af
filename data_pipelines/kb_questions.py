"""Questions that are answered from a table of facts."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hmgen.data_pipelines.tables.columns import read_table
from hmgen.data_pipelines.tables.questions import QUESTION_COLUMNS
from hmgen.data_pipelines.tables.sheets import TABLES
from hmgen.errors import InputError
from hmgen.paths import decoded, suffix_of
from hmgen.records import Record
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
