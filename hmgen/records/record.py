"""A question with its memory or its passages, in every shape that users write one."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

from hmgen.records.notices import Notices
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import fold
from hmgen.text.values import TOPIC_KEY, TOPIC_KEYS

MAX_SLOTS = 512
MAX_PASSAGES = 256
MAX_RELEVANCE = 1e6
MAX_TEXT_CHARACTERS = 10_000
_MADE_IN_PYTHON = Notices("a Record")


def topic_key_of(keys: Container[str]) -> str:
    """Return the one of a run's `keys` that its training records had their topic under."""
    return next((key for key in (TOPIC_KEY, *TOPIC_KEYS) if key in keys), TOPIC_KEY)


def yes_or_no(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def or_default(value: Any, validated: Callable[[Any], Any]) -> Any:
    """Validate a field, or use its default: stored records may have another kind of thing under its name."""
    try:
        return validated(value)
    except ValidationError:
        raise PydanticUseDefault from None


Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARACTERS)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)]
Value = Annotated[Name, BeforeValidator(yes_or_no)]


class Schema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Origin(Schema):
    """Where a slot is from: a cell of a table, a span of a text, or the slots that it was computed from."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    file: str | None = None
    table: str | None = None
    row: int | None = None  # as an editor numbers it
    column: str | None = None
    page: int | None = None  # of a PDF, from 1
    start: int | None = None  # in the text of the file, the page or the cell
    end: int | None = None
    from_: list[int] | None = Field(None, alias="from")  # the first hundred
    rows: int | None = None  # how many rows it was computed from
    empty: int | None = None  # how many of those had no value


class Slot(Schema):
    key: Name
    value: Value
    source: str | None = None
    subject: Name | None = None
    forms: list[Name] = []
    required: bool = False  # The text must state this fact.
    origin: Annotated[Origin | None, WrapValidator(or_default)] = None


class Passage(Schema):
    text: Text
    selected: bool | None = None  # whether it answers the question, if that is known
    relevance: float | None = Field(None, ge=-MAX_RELEVANCE, le=MAX_RELEVANCE)  # a ranker's log-odds


_SLOT_FIELDS, _PASSAGE_FIELDS = (dict.fromkeys(schema.model_fields) for schema in (Slot, Passage))


def _slots(memory: Any, notices: Notices) -> Iterator[Any]:
    """Yield a slot for each value of a list, and none for a null, or for pandas's NaN."""
    if isinstance(memory, Mapping):
        is_one_slot = {"key", "value"} <= memory.keys() <= _SLOT_FIELDS.keys()
        memory = [memory] if is_one_slot else memory.items()
    for slot in memory:
        if isinstance(slot, list | tuple):
            if len(slot) != 2:
                raise ValueError(f"a slot is [key, value] or an object, and one has {len(slot)} parts")
            slot = {"key": slot[0], "value": slot[1]}
        if not isinstance(slot, dict):
            yield slot
            continue
        notices.unknown_fields("slot's field", slot, _SLOT_FIELDS)
        if isinstance(given := slot.get("value", ""), str):
            yield slot
            continue
        values = given if isinstance(given, list | tuple) else [given]
        if any(isinstance(value, Mapping | list | tuple) for value in values):
            raise ValueError(f"the value of {slot.get('key')!r} is nested; give each of its parts a key")
        if len(values) > 1 and slot.get("forms"):
            raise ValueError(f"the forms of {slot.get('key')!r} could be of any of its values; part them")
        yield from (slot | {"value": value} for value in values if value is not None and value == value)


def _composed(fields: Any) -> Any:
    """Compose the accents in all texts but files' names, where the disk tells the two forms apart."""
    if isinstance(fields, dict):
        return {name: one if name in ("id", "sources") else _composed(one) for name, one in fields.items()}
    if isinstance(fields, list):
        return [*map(_composed, fields)]
    return unicodedata.normalize("NFC", fields) if isinstance(fields, str) else fields


class Record(Schema):
    id: str = ""
    question: Text = ""
    topic: Text | None = None
    relation: str | None = None
    memory: list[Slot] = Field(max_length=MAX_SLOTS)
    passages: list[Passage] | None = Field(None, max_length=MAX_PASSAGES)  # in place of the memory
    sources: Annotated[list[str], WrapValidator(or_default)] = []  # or files to answer from, beside this one
    query: Annotated[str | None, WrapValidator(or_default)] = None  # the SQL that answers from them
    type: str | None = None
    answers: list[Annotated[Text, BeforeValidator(yes_or_no)]] = []
    references: list[Text] = []
    must_mention: list[Value] = []

    @model_validator(mode="before")
    @classmethod
    def _accept_passages(cls, fields: Any, info: ValidationInfo) -> Any:
        if not isinstance(fields, dict):
            return fields
        notices = info.context or _MADE_IN_PYTHON
        # With no question beside it, a `query` is another tool's name for one.
        known = [name for name in cls.model_fields if name != "query" or "question" in fields]
        notices.unknown_fields("field", fields, known)
        if (passages := fields.get("passages")) is None:
            return {"memory": []} | fields if fields.get("sources") else fields
        if isinstance(passages, list | tuple):
            passages = [{"text": one} if isinstance(one, str) else one for one in passages]
            for passage in passages:
                notices.unknown_fields(
                    "passage's field", passage if isinstance(passage, dict) else (), _PASSAGE_FIELDS
                )
        return {"memory": []} | fields | {"passages": passages}

    @field_validator("memory", mode="before")
    @classmethod
    def _accept_other_shapes(cls, memory: Any, info: ValidationInfo) -> Any:
        is_known_shape = isinstance(memory, list | tuple | Mapping)
        return list(_slots(memory, info.context or _MADE_IN_PYTHON)) if is_known_shape else memory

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

    def aliases(self, usual: bool = False) -> dict[str, str]:
        """Return every way to write a value of the memory, as `text.find_mentions` takes them.

        `usual` adds the usual forms of dates and numbers to those that the slots list.
        """
        forms = sorted((fold(form), fold(slot.value)) for slot in self.memory for form in slot.forms)
        if usual:
            forms[:0] = sorted((fold(f), fold(s.value)) for s in self.memory for _, f in usual_forms(s.value))
        return dict(forms) | {fold(slot.value): fold(slot.value) for slot in self.memory}

    def mention_limits(self, aliases: Mapping[str, str], per_fact: bool) -> dict[str, int]:
        """Return how often each value may be said: once, or once for each of its facts in a graph."""
        facts = {
            (aliases.get(fold(slot.subject)), fold(slot.key), fold(slot.value))
            for slot in self.memory
            if slot.subject and per_fact
        }
        counts = Counter(node for subject, _, value in facts for node in {subject, value})
        return {value: max(1, counts[value]) for value in aliases.values()}

    def topics(self) -> list[str]:
        """Return `topic`, or else the values under a key for it, preferring those in the question."""
        if self.topic:
            return [self.topic]
        held = [[slot.value for slot in self.memory if fold(slot.key) == key] for key in TOPIC_KEYS]
        question = f" {fold(self.question)} "
        named = (values for values in held if any(f" {fold(value)} " in question for value in values))
        return next(named, None) or next(filter(None, held), [])

    def composed(self) -> "Record":
        """Return the record with its accents composed, so that it reads alike however it was typed."""
        text = self.model_dump_json(exclude_defaults=True)
        return (
            self
            if unicodedata.is_normalized("NFC", text)
            else Record.model_validate(_composed(json.loads(text)))
        )

    def to_json(self) -> str:
        fields = {"id": self.id, "question": self.question} | self.model_dump(exclude_defaults=True)
        if (self.passages is not None or self.sources) and not self.memory:
            del fields["memory"]
        return json.dumps(fields, ensure_ascii=False)
