"""The t5 model's settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from hmgen.models.facts.config import FactConfig
from hmgen.models.fine_tuning import FineTuningConfig
from hmgen.storage.paths import hub_name


class T5Config(FactConfig, FineTuningConfig):
    PUBLISHED = ("encoder", "decoder", "pieces*", "words_*")
    TRAINING: ClassVar = {
        "learning_rate": 0.006,
        "relative_rate": True,
        "clip_norm": 1.0,
        "batch_size": 16,
        "warmup_steps": 10,
        "steps": 300,
        "decay_steps": 300,
        "eval_every": 100,
        "save_every": 100,
        "buckets": 4,
        "dropout": 0.1,
        "min_count": 1,
        "beam": 4,
        "copy_bonus": 1.5,
        "frozen": ["pieces*", "words_*"],
    }

    model: str = "t5"
    facts: Literal[True] = True
    pretrained: str = "hf://google-t5/t5-small"

    @classmethod
    def implied_model(cls, settings: Mapping[str, Any]) -> str | None:
        return "t5" if settings.get("pretrained") else None

    def ignored(self) -> set[str]:
        of_the_network = {"width", "graph_layers", "score", "normaliser", "pointer_softmax"}
        return super().ignored() | of_the_network | {"key_dropout", "word_dropout", "spelling_dropout"}

    def attentions(self) -> dict[str, bool]:
        return {}

    def files(self) -> list[Path]:
        """Return the tokenizer's file, which keys the store. The weights matter only until a checkpoint."""
        files = [] if hub_name(self.pretrained) else [Path(self.pretrained, "tokenizer.json")]
        return [file for file in files if file.is_file()]
