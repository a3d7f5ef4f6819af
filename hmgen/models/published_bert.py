"""A BERT or a RoBERTa as Hugging Face stores it."""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from flax.traverse_util import unflatten_dict
from jaxtyping import Float
from safetensors import SafetensorError, safe_open
from tokenizers import ByteLevelBPETokenizer, Tokenizer
from tokenizers.processors import RobertaProcessing

from hmgen.errors import InputError
from hmgen.models.bert import BertShape
from hmgen.models.hub import BYTE_PAIRS, SETTINGS, TOKENIZER, WEIGHTS, PublishedFiles

_SKIPPED_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}  # RoBERTa counts from after its padding.
_DENSE = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "out": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
_NORMS = {"attention_norm": "attention.output.LayerNorm", "feed_norm": "output.LayerNorm"}


@lru_cache(maxsize=4)
def tokenizer_of(tokenizer_json: str) -> Tokenizer:
    """Return a tokenizer that cuts and pads nothing, and to which "[SEP]" in a text is only text."""
    tokenizer = Tokenizer.from_str(tokenizer_json)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


class PublishedBert(PublishedFiles):
    @cached_property
    def _settings(self) -> dict[str, Any]:
        try:
            settings = json.loads((self.folder / SETTINGS).read_bytes())
        except json.JSONDecodeError as error:
            raise InputError(f"{self.name}: its {SETTINGS} is damaged ({error!r})") from None
        kind = settings.get("model_type"), settings.get("hidden_act"), settings.get("position_embedding_type")
        if kind[0] not in _SKIPPED_POSITIONS or kind[1] != "gelu" or kind[2] not in (None, "absolute"):
            raise InputError(f"{self.name} is not a BERT or a RoBERTa with gelu, but a {kind[0]} model")
        return settings

    @cached_property
    def shape(self) -> BertShape:
        given = self._settings
        return BertShape(
            pieces=given["vocab_size"],
            width=given["hidden_size"],
            heads=given["num_attention_heads"],
            hidden=given["intermediate_size"],
            layers=given["num_hidden_layers"],
            positions=given["max_position_embeddings"] - _SKIPPED_POSITIONS[given["model_type"]],
            segments=given["type_vocab_size"],
            epsilon=given["layer_norm_eps"],
        )

    @property
    def tokenizer_json(self) -> str:
        if (self.folder / TOKENIZER).is_file():
            return super().tokenizer_json
        tokenizer = ByteLevelBPETokenizer(*(str(self.folder / name) for name in BYTE_PAIRS))
        end, start = ((mark, tokenizer.token_to_id(mark)) for mark in ("</s>", "<s>"))
        tokenizer.post_processor = RobertaProcessing(end, start, add_prefix_space=False)
        return tokenizer.to_str()

    @cached_property
    def _stored(self) -> dict[str, tuple[Path, str]]:
        """Map our name for each weight to its file and its name there."""
        try:
            files = {file: safe_open(file, "numpy").keys() for file in sorted(self.folder.glob(WEIGHTS))}
        except SafetensorError as error:
            raise InputError(f"{self.name}: its weights are damaged ({error}); download them again") from None

        def plain(name: str) -> str:
            bare = name.removeprefix("bert.").removeprefix("roberta.")
            return bare.replace(".gamma", ".weight").replace(".beta", ".bias")

        return {plain(name): (file, name) for file, names in files.items() for name in names}

    def has(self, name: str) -> bool:
        return name in self._stored

    def tensor(self, name: str) -> Float[np.ndarray, "..."]:
        if not self.has(name):
            raise InputError(f"{self.name} lacks the weight {name}")
        file, own_name = self._stored[name]
        with safe_open(file, "numpy") as stored:  # Left open, the whole file would stay mapped.
            return np.asarray(stored.get_tensor(own_name), np.float32)

    def params(self, kept: Callable[[np.ndarray], Any] = np.asarray) -> dict[str, Any]:
        """Return the parameters of `Bert`. Each goes through `kept` when read, so none is held twice."""
        skipped = _SKIPPED_POSITIONS[self._settings["model_type"]]
        found = {
            "pieces": kept(self.tensor("embeddings.word_embeddings.weight")),
            "positions": kept(self.tensor("embeddings.position_embeddings.weight")[skipped:]),
            "segments": kept(self.tensor("embeddings.token_type_embeddings.weight")),
        }
        modules = {"norm": ("embeddings.LayerNorm", "scale")}
        for layer in range(self.shape.layers):
            for names, weight in ((_NORMS, "scale"), (_DENSE, "kernel")):
                modules |= {
                    f"layers_{layer}/{a}": (f"encoder.layer.{layer}.{b}", weight) for a, b in names.items()
                }
        for ours, (theirs, weight) in modules.items():
            found[f"{ours}/{weight}"] = kept(self.tensor(f"{theirs}.weight").T)
            found[f"{ours}/bias"] = kept(self.tensor(f"{theirs}.bias"))
        return unflatten_dict(found, sep="/")
