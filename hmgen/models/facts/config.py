"""The settings of a writer of facts. docs/faithful.md explains those that describe a domain."""

from pydantic import BaseModel, ConfigDict, Field

from hmgen.models.config import MemoryConfig


class Relation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    same_as: list[str] = []  # other keys for the same fact
    verbs: list[str] = []  # words that give a value this role
    completion: str | None = Field(None, pattern=r"\{\}")  # a sentence for answers that a reference omits


class FactConfig(MemoryConfig):
    NOT_ENCODED = MemoryConfig.NOT_ENCODED | {"graph_layers", "key_dropout", "unanswerable", "mark_faults"}

    model: str = "faithful"
    facts: bool = True
    graph_layers: int = Field(1, ge=0, le=16)
    copy_words: bool = True
    key_dropout: float = Field(0.5, ge=0, lt=1)
    unanswerable: float = Field(0.2, ge=0, le=0.5)
    mark_faults: bool = True
    relations: dict[str, Relation] = Field({})
    plain_words: list[str] = Field([])
    fact_words: list[str] = Field([])

    def attentions(self) -> dict[str, bool]:
        return {"aM": False, "pM": True}

    def equivalent_keys(self) -> list[list[str]]:
        return [[name, *relation.same_as] for name, relation in self.relations.items()]
