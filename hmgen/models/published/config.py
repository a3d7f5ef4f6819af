"""The published models' settings, and the switches that tell the six apart."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hmgen.attention import SCORES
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
    NOT_ENCODED = MemoryConfig.NOT_ENCODED | {"entity_width", "checklist_sum", "checklist_pointers"}

    model: str = "hs-cumuattn"
    values: Literal["hashed", "entities"] = "hashed"
    hash_buckets: int = Field(4096, ge=1)
    entity_width: int | None = Field(None, ge=1)
    spare_entities: int = Field(0, ge=0)
    checklist_sum: bool = True
    checklist_pointers: bool = True

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.model]

    @classmethod
    def implied_model(cls, settings: Mapping[str, Any]) -> str | None:
        return cls().model if settings.get("values") == "entities" else None

    def ignored(self) -> set[str]:
        ignored = set() if self.variant.checklist else {"checklist_sum", "checklist_pointers"}
        return ignored | (
            {"hash_buckets"} if self.values == "entities" else {"entity_width", "spare_entities"}
        )

    @property
    def history_names(self) -> tuple[str, ...]:
        if not self.variant.history:
            return ()
        return ("HN", "HK", "HV") if self.variant.split_state else ("H",)

    def attentions(self) -> dict[str, bool]:
        reads = dict.fromkeys((f"a{name}" for name in ("Q", "MK", "MV", *self.history_names)), False)
        return reads | dict.fromkeys(("pNew", "pUsed") if self.variant.checklist else ("pMK", "pMV"), True)

    @property
    def has_fast_path(self) -> bool:
        """Return whether the faster gradient applies: it needs softmax, a vector v and no extra term."""
        return self.normaliser == "softmax" and not (self.extra_losses or SCORES[self.score].init)
