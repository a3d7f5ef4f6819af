"""Records and predictions, and the JSON-lines files that hold them."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from hmgen.errors import InputError
from hmgen.forms import usual_forms
from hmgen.text import fold

MAX_SLOTS = 512
MAX_PASSAGES = 256
MAX_RELEVANCE = 1e6
MAX_TEXT_CHARACTERS = 10_000
MAX_LINE_BYTES = 8 << 20
SUBJECT_KEY = "subject"  # of a slot that only names a node of a graph
NO_ANSWER_PRESENT = "No Answer Present."  # as MS MARCO says it

Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARACTERS)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)]


class _Schema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Slot(_Schema):
    key: Name
    value: Name
    source: str | None = None
    subject: Name | None = None
    forms: list[Name] = []


class Passage(_Schema):
    text: Text
    selected: bool | None = None  # whether it answers the question, if that is known
    relevance: float | None = Field(None, ge=-MAX_RELEVANCE, le=MAX_RELEVANCE)  # a ranker's log-odds


class Record(_Schema):
    id: str = ""
    question: Text = ""
    topic: Text | None = None
    relation: str | None = None
    memory: list[Slot] = Field(max_length=MAX_SLOTS)
    passages: list[Passage] | None = Field(None, max_length=MAX_PASSAGES)  # in place of the memory
    type: str | None = None
    answers: list[Text] = []
    references: list[Text] = []
    must_mention: list[Name] = []

    @model_validator(mode="before")
    @classmethod
    def _accept_passages(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or (passages := fields.get("passages")) is None:
            return fields
        if isinstance(passages, list | tuple):
            passages = [{"text": one} if isinstance(one, str) else one for one in passages]
        return {"memory": []} | fields | {"passages": passages}

    @field_validator("memory", mode="before")
    @classmethod
    def _accept_pairs(cls, memory: Any) -> Any:
        if not isinstance(memory, list | tuple):
            return memory
        return [
            {"key": slot[0], "value": slot[1]} if isinstance(slot, list | tuple) and len(slot) == 2 else slot
            for slot in memory
        ]

    @field_validator("passages")
    @classmethod
    def _refuse_partial_ranking(cls, passages: list[Passage] | None) -> list[Passage] | None:
        if len({passage.relevance is None for passage in passages or []}) > 1:
            raise ValueError("give a relevance to every passage, or to none")
        return passages

    @field_validator("answers", "references")
    @classmethod
    def _drop_blanks(cls, texts: list[str]) -> list[str]:
        return [text for text in texts if text.strip()]

    def spellings(self, usual: bool = False) -> dict[str, str]:
        """Every way to write a value of the memory, as `text.find_mentions` takes them.

        `usual` adds the usual forms of dates and numbers to those that the slots list.
        """
        forms = sorted((fold(form), fold(slot.value)) for slot in self.memory for form in slot.forms)
        if usual:
            forms[:0] = sorted((fold(f), fold(s.value)) for s in self.memory for _, f in usual_forms(s.value))
        return dict(forms) | {fold(slot.value): fold(slot.value) for slot in self.memory}

    def to_json(self) -> str:
        fields = {"id": self.id, "question": self.question} | self.model_dump(exclude_defaults=True)
        if self.passages is not None and not self.memory:
            del fields["memory"]
        return json.dumps(fields, ensure_ascii=False)


class Copy(_Schema):
    """`text[start:end]` is the value of `memory[slot]`, up to letter case."""

    slot: int
    start: int
    end: int


class Borrowed(_Schema):
    """`text[start:end]` comes from the question, or from the key or the subject of `memory[slot]`."""

    source: Literal["question", "key", "subject"]
    slot: int | None = None
    start: int
    end: int


class Quote(_Schema):
    """`text[start:end]` stands at `[source_start:source_end]` in the question or in the chosen passage."""

    source: Literal["passage", "question"]
    start: int
    end: int
    source_start: int
    source_end: int


class Prediction(_Schema):
    id: str = ""
    text: str
    log_prob: float | None = None
    copies: list[Copy] = []
    truncated: bool = False  # The length limit ended the text, and not the model.
    borrowed: list[Quote | Borrowed] = []
    picks: list[int] | None = None  # The slots that answer the question, from a model that picks them.
    no_answer: bool | None = None
    missing: list[str] = []  # The required values that the text does not hold.
    passage: int | None = None  # The one that a reader chose.

    def to_json(self) -> str:
        unused = {name for name in ("truncated", "borrowed", "missing") if not getattr(self, name)}
        unused |= {name for name in ("picks", "no_answer", "passage") if getattr(self, name) is None}
        return self.model_dump_json(exclude=unused)

    def to_candidate(self) -> str:
        """A line for MS MARCO's official scorer, whose ids are numbers."""
        query_id = int(self.id) if re.fullmatch(r"0|[1-9][0-9]{0,17}", self.id) else self.id
        return json.dumps({"query_id": query_id, "answers": [self.text]}, ensure_ascii=False)


Line = TypeVar("Line", bound=BaseModel)


def validate(schema: type[Line], fields: Any, where: str) -> Line:
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
        cause = "expected an object" if problem["type"] == "model_type" else problem["msg"]
        raise InputError(f"{where}: {path.lstrip('.') or 'the line'}: {cause}") from None


def _refuse(constant: str) -> None:
    raise InputError(f"{constant} is not valid JSON; leave a missing value out")


def parse_lines(schema: type[Line], stream: IO[bytes], name: str) -> Iterator[tuple[int, Line]]:
    """Each line's number and content, read lazily."""
    for number, raw in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), start=1):
        where = f"{name}:{number}"
        if len(raw) > MAX_LINE_BYTES:
            raise InputError(f"{where}: the line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        try:
            line = raw.decode("utf-8-sig").strip()
            if not line:
                continue
            # Numbers stay as they were typed: a value of 3.50 is not copied as 3.5.
            fields = json.loads(line, parse_float=str, parse_int=str, parse_constant=_refuse)
        except UnicodeDecodeError:
            raise InputError(f"{where}: not UTF-8 text; save the file as UTF-8") from None
        except json.JSONDecodeError as error:
            raise InputError(
                f"{where}: not valid JSON ({error.msg}, column {error.colno}); expected one object a line"
            ) from None
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        except RecursionError:
            raise InputError(f"{where}: the JSON is nested too deeply") from None
        if isinstance(fields, dict):
            fields = {"id": str(number)} | {key: value for key, value in fields.items() if value is not None}
        yield number, validate(schema, fields, where)


def read_lines(schema: type[Line], path: Path) -> Iterator[tuple[int, Line]]:
    with path.open("rb") as stream:
        yield from parse_lines(schema, stream, str(path))


def read_records(path: str | Path) -> Iterator[Record]:
    return (record for _, record in read_lines(Record, Path(path)))


def _suited(record: Record, for_reader: bool, where: str) -> Record:
    if for_reader and record.passages is None:
        raise InputError(f"{where}: a reader needs passages, and this record has none")
    if not for_reader and record.passages and not record.memory:
        raise InputError(f"{where}: this record has passages and no memory; it needs reader-copy or reader")
    return record


def checked_record(record: Record | dict[str, Any], number: int, for_reader: bool = False) -> Record:
    """A caller's `number`th record, if it is of the kind that the model reads."""
    if isinstance(record, dict):
        record = {"id": str(number)} | record
    return _suited(validate(Record, record, f"record {number}"), for_reader, f"record {number}")


def parse_records_for(stream: IO[bytes], name: str, for_reader: bool) -> Iterator[tuple[int, Record]]:
    for line, record in parse_lines(Record, stream, name):
        yield line, _suited(record, for_reader, f"{name}:{line}")


def read_records_for(path: Path, for_reader: bool) -> Iterator[tuple[int, Record]]:
    with path.open("rb") as stream:
        yield from parse_records_for(stream, str(path), for_reader)


def write_records(path: Path, records: Iterable[Record]) -> int:
    """Returns how many there were."""
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            stream.write(record.to_json() + "\n")
            count += 1
    return count
