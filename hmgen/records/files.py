"""Reading and writing JSON objects: one a line, or all in an array."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from hmgen.errors import InputError
from hmgen.records.notices import Notices
from hmgen.records.record import Record
from hmgen.storage.buckets import Location
from hmgen.storage.paths import decoded, opened

MAX_LINE_BYTES = 8 << 20
Line = TypeVar("Line", bound=BaseModel)
Evidence = Literal["memory", "passages", "sources"]  # the field of a record that a model answers from
log = logging.getLogger(__name__)


def validate(schema: type[Line], fields: Any, where: str, notices: Notices | None = None) -> Line:
    if notices:
        notices.where = where
    try:
        return schema.model_validate(fields, context=notices)
    except ValidationError as error:
        problem = error.errors()[0]
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
        cause = "expected an object" if problem["type"] == "model_type" else problem["msg"]
        cause = cause.removeprefix("Value error, ")
        raise InputError(f"{where}: {path.lstrip('.') or 'the line'}: {cause}") from None


def _refuse(constant: str) -> None:
    raise InputError(f"{constant} is not valid JSON; leave a missing value out")


class _Object(dict[str, Any]):
    """A JSON object that also keeps the pairs of a repeated key."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


class JsonFloat(str):
    """A number with a point or an exponent, as it was typed."""


def parse_json(text: str, name: str, line: int = 1) -> Any:
    """Parse `text`, which starts at `line` of the file `name`. Numbers stay as typed: 3.50 is not 3.5."""
    try:
        return json.loads(
            text, parse_float=JsonFloat, parse_int=str, parse_constant=_refuse, object_pairs_hook=_Object
        )
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}:{line + error.lineno - 1}: not valid JSON ({error.msg}, column {error.colno}); "
            "expected one object a line, or one array of them"
        ) from None
    except InputError as error:
        raise InputError(f"{name}:{line}: {error}") from None
    except RecursionError:
        raise InputError(f"{name}:{line}: the JSON is nested too deeply") from None


def starts_document(line: bytes) -> bool:
    """Return whether a file with this first line is one JSON value, and not an object a line."""
    start = line.removeprefix(b"\xef\xbb\xbf").strip()
    return start.startswith(b"[") or start == b"{"


def json_values(stream: IO[bytes], name: str, first_line: int = 1) -> Iterator[tuple[int, str, Any]]:
    """Yield each one's number, how a message names it, and its fields. Lines are read lazily."""
    is_first = first_line == 1
    for number, raw in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), start=first_line):
        where = f"{name}:{number}"
        if is_first and starts_document(raw):
            whole = parse_json(decoded(raw + stream.read(), name), name, number)
            for place, fields in enumerate(whole if isinstance(whole, list) else [whole], start=1):
                yield place, f"{name}: record {place}", fields
            return
        if len(raw) > MAX_LINE_BYTES:
            raise InputError(f"{where}: the line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        if line := decoded(raw, where).strip():
            is_first = False
            yield number, where, parse_json(line, name, number)


def parse_lines(
    schema: type[Line],
    stream: IO[bytes],
    name: str,
    notices: Notices | None = None,
    first_line: int = 1,
    **defaults: Any,
) -> Iterator[tuple[int, Line]]:
    """Yield each object, with its line's number or its place in the array."""
    notices = notices or Notices()
    for number, where, fields in json_values(stream, name, first_line):
        if isinstance(fields, dict):
            given = {key: value for key, value in fields.items() if value is not None}
            if isinstance(memory := given.get("memory"), _Object) and len(memory.pairs) > len(memory):
                given["memory"] = memory.pairs
            fields = {"id": str(number)} | defaults | given
        yield number, validate(schema, fields, where, notices)


def read_lines(schema: type[Line], path: Location, quiet: bool = False) -> Iterator[tuple[int, Line]]:
    with opened(path) as stream:
        yield from parse_lines(schema, stream, str(path), Notices(say=lambda *_: None) if quiet else None)


def read_records(path: str | Path) -> Iterator[Record]:
    return (record for _, record in read_lines(Record, Path(path)))


BOTH = "it has both a memory and passages"


def _suited(record: Record, evidence: Evidence, notices: Notices) -> Record:
    if evidence == "sources":
        return record
    if evidence == "passages" and record.passages is None:
        raise InputError(f"{notices.where}: a reader needs passages, and this record has none")
    if evidence == "memory" and record.passages and not record.memory:
        raise InputError(
            f"{notices.where}: this record has passages and no memory; it needs reader-copy or reader"
        )
    return record


def checked_records(records: Iterable[Record | dict[str, Any]], evidence: Evidence) -> Iterator[Record]:
    """Yield a caller's records as a model reads them."""
    return (record.composed() for record in given_records(records, evidence))


def given_records(records: Iterable[Record | dict[str, Any]], evidence: Evidence) -> Iterator[Record]:
    """Yield a caller's records, if they are of the kind that the model reads."""
    notices = Notices()
    for number, record in enumerate(records, start=1):
        fields = {"id": str(number)} | record if isinstance(record, dict) else record
        found = _suited(validate(Record, fields, f"record {number}", notices), evidence, notices)
        if evidence == "passages" and found.memory and found.passages:
            raise InputError(
                f"record {found.id}: {BOTH}, and a reader cannot use a memory; a model of facts uses both"
            )
        yield found


def parse_records_for(
    stream: IO[bytes],
    name: str,
    evidence: Evidence,
    notices: Notices | None = None,
    first_line: int = 1,
    **defaults: Any,
) -> Iterator[tuple[int, Record]]:
    """Yield each record with its line, if it is of the kind that the model reads."""
    notices = notices or Notices()
    for line, record in parse_lines(Record, stream, name, notices, first_line, **defaults):
        if record.sources:  # They are named from the folder of their record's file.
            record.sources = [str(Path(name).parent / source) for source in record.sources]
        yield line, _suited(record, evidence, notices)


class Skip(NamedTuple):
    line: int
    reason: str


class Note(NamedTuple):
    text: str
    level: int
    place: str  # what follows the file's name, as in ":12"


class Split:
    """A file's records with their lines, for any number of passes, and what was skipped and noted of them."""

    first_line = 1

    def __init__(self, path: Location, evidence: Evidence) -> None:
        self.path, self.evidence = path, evidence
        self.skips: list[Skip] = []
        self.notes: list[Note] = []

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return opened(self.path)

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        name = str(self.path)
        notices = Notices(say=lambda where, text: self.note(text, logging.WARNING, where.removeprefix(name)))
        with self.open() as stream:
            yield from parse_records_for(stream, name, self.evidence, notices, self.first_line)

    def note(self, text: str, level: int = logging.WARNING, place: str = "") -> None:
        if all(text != note.text for note in self.notes):
            self.notes.append(Note(text, level, place))
            self.show(self.notes[-1])

    def show(self, note: Note) -> None:
        log.log(note.level, "%s%s: %s", self.path, note.place, note.text)

    def skip(self, line: int, reason: str) -> None:
        self.skips.append(Skip(line, reason))


def write_records(path: Path, records: Iterable[Record]) -> int:
    """Write the records, one to a line, and return how many there were."""
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            stream.write(record.to_json() + "\n")
            count += 1
    return count
