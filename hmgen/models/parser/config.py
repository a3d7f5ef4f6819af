"""The parser's settings."""

from pathlib import Path
from typing import ClassVar

from pydantic import Field

from hmgen.models.config import MAX_BEAM
from hmgen.models.fine_tuning import FineTuningConfig
from hmgen.models.hub import TOKENIZER
from hmgen.storage.paths import BUILT_IN, hub_name

ENCODER = "hf://sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


class ParserConfig(FineTuningConfig):
    PUBLISHED = ("encoder",)
    TRAINING: ClassVar = {  # for fine-tuning; the preset `parser` trains one anew
        "init_from": BUILT_IN,
        "learning_rate": 0.0001,
        "clip_norm": 1.0,
        "batch_size": 16,
        "warmup_steps": 20,
        "steps": 400,
        "decay_steps": 400,
        "buckets": 3,
        "patience": 0,
        "feeder": "numpy",
        "frozen": ["encoder/pieces"],
    }

    model: str = "parser"
    pretrained: str = ENCODER
    width: int = Field(256, ge=1)
    beam: int = Field(8, ge=1, le=MAX_BEAM)
    unanswerable: float = Field(0.15, ge=0, lt=1)  # the share of questions that lose a column or a value
    spelling_dropout: float = Field(0.15, ge=0, lt=1)  # the share whose headers are abbreviated

    def ignored(self) -> set[str]:
        unused = {"word_dropout", "min_count", "length_penalty", "normaliser", "pointer_softmax"}
        return super().ignored() | unused

    def files(self) -> list[Path]:
        files = [] if hub_name(self.pretrained) else [Path(self.pretrained, TOKENIZER)]
        return [file for file in files if file.is_file()]
