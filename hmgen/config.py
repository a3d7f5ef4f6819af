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
READER, READER_COPY = READERS = ("reader", "reader-copy")
MODELS = (*VARIANTS, FAITHFUL, *READERS)


class ModelConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    model: Literal[MODELS] = "hs-cumuattn"  # type: ignore[valid-type]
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
    # Only the readers read these. reader-copy reads `unanswerable` too.
    word_width: int | None = Field(None, ge=1)
    selector_width: int = Field(32, ge=1)
    decoder_layers: Literal[1, 2] = 1
    bidirectional: bool = False
    word_match: bool = True
    loss: Literal["cross-entropy", "l2"] = "cross-entropy"
    learn_end: bool = True
    input_words: int = Field(20_000, ge=1)
    output_words: int = Field(20_000, ge=1)
    question_tokens: int = Field(50, ge=1)
    passage_tokens: int = Field(100, ge=1)
    candidates: int = Field(10, ge=2)
    join_passages: float = Field(0, ge=0, le=1)
    passages_read: int = Field(1, ge=1)
    no_answer_above: float = Field(0.5, ge=0, le=1)

    @property
    def is_published(self) -> bool:
        """Whether it is one of the six memory models."""
        return self.model in VARIANTS

    @property
    def is_reader(self) -> bool:
        return self.model in READERS

    @property
    def copies_passage(self) -> bool:
        return self.model == READER_COPY

    @property
    def embedding_width(self) -> int:
        return self.word_width or self.width

    @property
    def is_faithful(self) -> bool:
        return self.model == FAITHFUL

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.model]
