"""The settings that describe a domain to the faithful model."""

from pydantic import BaseModel, ConfigDict, Field


class Relation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    same_as: list[str] = []  # other keys for the same fact
    verbs: list[str] = []  # words that give a value this role
    completion: str | None = Field(None, pattern=r"\{\}")  # a sentence for answers that a reference omits


class Teaching(BaseModel):
    """What the faithful model is told about a domain. docs/faithful.md explains each setting."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    relations: dict[str, Relation] = {}
    plain_words: list[str] = []
    fact_words: list[str] = []
