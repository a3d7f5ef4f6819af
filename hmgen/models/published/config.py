"""The published models' settings, and the switches that tell the six apart."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hmgen.models.config import MemoryConfig


class Variant(NamedTuple):
    """The switches that tell the paper's six models apart."""

    split_state: bool = False
    history: bool = False
    cumulative: bool = False
    checklist: bool = False


VARIANTS = {
    "genqa": Variant(),
    "hs-genqa": Variant(split_state=True),
    "genqa-attnhist": Variant(history=True),
    "hs-attnhist": Variant(split_state=True, history=True),
    "hs-cumuattn": Variant(split_state=True, history=True, cumulative=True),
    "checklist": Variant(checklist=True),
}


class PublishedConfig(MemoryConfig):
    model: str = "hs-cumuattn"
    values: Literal["hashed", "entities"] = "hashed"
    hash_buckets: int = Field(4096, ge=1)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.model]

    @classmethod
    def implied_model(cls, settings: Mapping[str, Any]) -> str | None:
        return cls().model if settings.get("values") == "entities" else None

    def ignored(self) -> set[str]:
        return {"hash_buckets"} if self.values == "entities" else set()
