"""The settings that every model has. A family adds its own, and training's are in `hmgen.train.config`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from hmgen.attention import registered_score
from hmgen.errors import InputError
from hmgen.normalisers import NORMALISERS, Normaliser, with_softmax
from hmgen.text.tokens import fold

MAX_BEAM = 64


class ModelConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
    FOR_ANSWERING: ClassVar[frozenset[str]] = frozenset(
        {"beam", "length_penalty"}
    )  # They may change on resuming.
    # Settings that cannot change the examples or the vocabulary. Each of the others keys the encoded store.
    NOT_ENCODED: ClassVar[frozenset[str]] = frozenset(
        {"width", "dropout", "word_dropout", "normaliser", "pointer_softmax", "extra_losses"}
    )
    TRAINING: ClassVar[Mapping[str, Any]] = {}  # over a preset's settings, which are for other models

    model: str
    width: int = Field(128, ge=1)
    dropout: float = Field(0.1, ge=0, lt=1)
    word_dropout: float = Field(0.1, ge=0, lt=1)
    max_tokens: int = Field(64, ge=1, le=1024)
    min_count: int = Field(1, ge=1)
    beam: int = Field(1, ge=1, le=MAX_BEAM)
    length_penalty: float = Field(0, ge=0)
    normaliser: str | dict[str, str] = "softmax"
    pointer_softmax: float = Field(0.01, ge=0, le=1)
    extra_losses: dict[str, float] = Field({})

    def __hash__(self) -> int:
        """Hash a few fields, since a config is a static argument of `jit` and may hold lists."""
        return hash((self.model, self.width))

    @classmethod
    def implied_model(cls, settings: Mapping[str, Any]) -> str | None:
        """Return the model of this family that `settings` call for, where they name none."""
        return None

    def ignored(self) -> set[str]:
        """Return the family's settings that this one of its models does not read."""
        return set()

    def for_encoding(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={*self.NOT_ENCODED, *self.FOR_ANSWERING, *self.ignored()})

    def attentions(self) -> dict[str, bool]:
        """Return each attention's name in a trace, and whether it is a pointer."""
        return {}

    def normaliser_of(self, attention: str) -> Normaliser | None:
        """Return an attention's normaliser, or None for softmax.

        A lone name does not apply to the pointers.
        """
        is_pointer = self.attentions()[attention]
        if isinstance(self.normaliser, str):
            return None if is_pointer else NORMALISERS[self.normaliser]
        normaliser = NORMALISERS[self.normaliser.get(attention, "softmax")]
        return with_softmax(normaliser, self.pointer_softmax) if normaliser and is_pointer else normaliser

    def check(self) -> None:
        """Refuse what this process cannot run, before any work."""
        attentions = self.attentions()
        for name in self.normaliser.keys() - attentions.keys() if isinstance(self.normaliser, dict) else ():
            raise InputError(
                f"normaliser: {self.model} has no attention {name!r}; it has {', '.join(attentions)}"
            )
        for name in attentions:
            self.normaliser_of(name)

    def freezes(self, name: str) -> bool:
        """Return whether these settings keep the named parameter from training."""
        return False

    def files(self) -> list[Path]:
        """Return files besides the data that the run is made from."""
        return []

    def equivalent_keys(self) -> list[list[str]]:
        """Return groups of keys that stand for one fact."""
        return []

    def fact_keys(self) -> dict[str, str]:
        """Map each key of those groups, folded, to its group's first."""
        return {fold(key): fold(keys[0]) for keys in self.equivalent_keys() for key in keys}


class MemoryConfig(ModelConfig):
    """Of a model that answers from slots."""

    FOR_ANSWERING = ModelConfig.FOR_ANSWERING | {"copy_bonus"}
    NOT_ENCODED = ModelConfig.NOT_ENCODED | {"model", "score", "spelling_dropout"}

    score: str = "additive"
    spelling_dropout: float = Field(0.3, ge=0, lt=1)
    mentions: Literal["once", "per_fact"] = "once"
    copy_bonus: float = Field(0, ge=0)

    def check(self) -> None:
        super().check()
        registered_score(self.score)
