"""The readers' settings."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from hmgen.models.config import ModelConfig

READER, READER_COPY = "reader", "reader-copy"


class ReaderConfig(ModelConfig):
    FOR_ANSWERING = ModelConfig.FOR_ANSWERING | {"passages_read", "no_answer_above"}
    NOT_ENCODED = ModelConfig.NOT_ENCODED | {
        *("word_width", "selector_width", "decoder_layers", "bidirectional", "word_match", "word_vectors"),
        *("loss", "learn_end", "teacher_forcing", "warm_start_steps"),
    }

    word_width: int | None = Field(None, ge=1)
    selector_width: int = Field(32, ge=1)
    decoder_layers: Literal[1, 2] = 1
    bidirectional: bool = False
    word_match: bool = True
    loss: Literal["cross-entropy", "l2"] = "cross-entropy"
    learn_end: bool = True
    teacher_forcing: bool = True
    input_words: int = Field(20_000, ge=1)
    output_words: int = Field(20_000, ge=1)
    question_tokens: int = Field(50, ge=1)
    passage_tokens: int = Field(100, ge=1)
    candidates: int = Field(10, ge=2)
    join_passages: float = Field(0, ge=0, le=1)
    passages_read: int = Field(1, ge=1)
    no_answer_above: float = Field(0.5, ge=0, le=1)
    unanswerable: float = Field(0.2, ge=0, le=0.5)
    warm_start_steps: int = Field(0, ge=0)
    word_vectors: str | None = None

    @property
    def copies_passage(self) -> bool:
        return self.model == READER_COPY

    @property
    def embedding_width(self) -> int:
        return self.word_width or self.width

    def ignored(self) -> set[str]:
        return set() if self.copies_passage else {"word_match", "unanswerable", "no_answer_above"}

    def attentions(self) -> dict[str, bool]:
        return {"aQ": False, "aM": self.copies_passage}

    def files(self) -> list[Path]:
        return [Path(self.word_vectors)] if self.word_vectors else []
