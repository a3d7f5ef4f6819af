"""The settings that shape a model. Training's own are in `hmgen.train.config`."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field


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


MAX_BEAM = 64
FAITHFUL = "faithful"
MODELS = (*VARIANTS, FAITHFUL)


class ModelConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    model: Literal[
        "genqa", "hs-genqa", "genqa-attnhist", "hs-attnhist", "hs-cumuattn", "checklist", "faithful"
    ] = "hs-cumuattn"
    width: int = Field(128, ge=1)
    values: Literal["hashed", "entities"] = "hashed"
    hash_buckets: int = Field(4096, ge=1)
    score: str = "additive"
    dropout: float = Field(0.1, ge=0, lt=1)
    word_dropout: float = Field(0.1, ge=0, lt=1)
    spelling_dropout: float = Field(0.3, ge=0, lt=1)
    max_tokens: int = Field(64, ge=1, le=1024)
    mentions: Literal["once", "per_fact"] = "once"
    beam: int = Field(1, ge=1, le=MAX_BEAM)
    length_penalty: float = Field(0, ge=0)
    copy_bonus: float = Field(0, ge=0)
    # Only the faithful model reads these.
    graph_layers: int = Field(1, ge=0, le=16)
    copy_words: bool = True
    key_dropout: float = Field(0.5, ge=0, lt=1)
    unanswerable: float = Field(0.2, ge=0, le=0.5)
    mark_faults: bool = True

    @property
    def is_faithful(self) -> bool:
        return self.model == FAITHFUL

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.model]
