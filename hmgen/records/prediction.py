"""An answer, with the source of each part of it."""

import itertools
import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, WrapValidator, field_serializer

from hmgen.records.record import Schema, Slot, or_default
from hmgen.text.terminal import printable_json
from hmgen.text.tokens import clean

NO_ANSWER = "The memory holds no answer."
NO_SUBJECT = "No such subject"  # how a text starts, where its question names nothing in the table
NO_ANSWER_PRESENT = "No Answer Present."  # as MS MARCO says it
Fallback = Literal["candidate", "groups", "template"]  # from the mildest on


class Copy(Schema):
    """`text[start:end]` is the value of `memory[slot]`, up to letter case."""

    slot: int
    start: int
    end: int


class Borrowed(Schema):
    """`text[start:end]` comes from the question, or from the key or the subject of `memory[slot]`.

    A phrase puts that slot's value into other words, as "out of stock" does.
    """

    source: Literal["question", "key", "subject", "phrase"]
    slot: int | None = None
    start: int
    end: int


class Quote(Schema):
    """`text[start:end]` stands at `[source_start:source_end]` in the question or in the chosen passage."""

    source: Literal["passage", "question"]
    start: int
    end: int
    source_start: int
    source_end: int


class Alternative(Schema):
    """One of the n best texts. Its fields are as in a `Prediction`."""

    text: str
    log_prob: float | None = None
    copies: list[Copy] = Field([])
    truncated: bool = False
    borrowed: list[Quote | Borrowed] = Field([])
    missing: list[str] = Field([])
    stated: list[int] | None = None
    unstated: list[int] | None = None
    passage: int | None = None


class Prediction(Schema):
    id: str = ""
    text: str
    log_prob: float | None = None
    copies: list[Copy] = Field([])
    truncated: bool = False  # The length limit ended the text, and not the model.
    borrowed: list[Quote | Borrowed] = Field([])
    picks: list[int] | None = None  # The slots that answer the question, from a model that picks them.
    no_answer: bool | None = None
    missing: list[str] = Field([])  # The required values that the text does not hold.
    confidence: Annotated[float | None, WrapValidator(or_default)] = None  # that the picks are right
    answers: Annotated[list[str] | None, WrapValidator(or_default)] = None  # the picks' values
    stated: Annotated[list[int] | None, WrapValidator(or_default)] = None  # The slots that the text states.
    unstated: Annotated[list[int] | None, WrapValidator(or_default)] = (
        None  # The required ones that it does not.
    )
    # What was used because the writer's best text could not be read back.
    fallback: Annotated[Fallback | None, WrapValidator(or_default)] = None
    passage: int | None = None  # The one that a reader chose.
    memory: list[Slot] | None = None  # The slots that are cited, where a table of facts gave them.
    query: Annotated[str | None, WrapValidator(or_default)] = None  # The SQL that was run.
    alternatives: list[Alternative] | None = None  # The n best, of which this is the first.

    @field_serializer("memory")
    def _without_defaults(self, memory: list[Slot] | None) -> list[dict[str, Any]] | None:
        return memory and [slot.model_dump(exclude_defaults=True) for slot in memory]  # type: ignore[return-value]

    def with_alternatives(self, ranked: Iterable["Prediction"], count: int) -> "Prediction":
        """Return this prediction, with the first `count` distinct texts of `ranked`, which starts with it."""
        distinct: dict[str, Alternative] = {}
        for one in itertools.takewhile(lambda _: len(distinct) < count, ranked):
            distinct.setdefault(one.text, Alternative(**dict(one)))
        return self.model_copy(update={"alternatives": list(distinct.values())})

    def to_json(self) -> str:
        unused = {name for name in ("truncated", "borrowed", "missing") if not getattr(self, name)}
        unused |= {name for name, value in self if value is None and name != "log_prob"}
        return printable_json(self.model_dump_json(exclude=unused))

    def to_candidate(self) -> str:
        """Return a line for MS MARCO's official scorer, whose ids are numbers."""
        query_id = int(self.id) if re.fullmatch(r"0|[1-9][0-9]{0,17}", self.id) else self.id
        return printable_json(json.dumps({"query_id": query_id, "answers": [self.text]}, ensure_ascii=False))


def real_answers(answers: list[str]) -> list[str]:
    """Return the distinct answers, without the ways to say that there is none."""
    return [text for text in dict.fromkeys(map(clean, answers)) if text not in ("", NO_ANSWER_PRESENT)]
