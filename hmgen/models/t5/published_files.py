"""A T5 as Hugging Face stores it: in a folder, or on the hub under a name."""

import json
import logging
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
from flax.traverse_util import unflatten_dict
from jaxtyping import Float

from hmgen.errors import InputError
from hmgen.models.t5.network import Architecture
from hmgen.paths import hub_name

SETTINGS, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model*.safetensors"
SPACE = "▁"
_BLOCK = regex.compile(r"(encoder|decoder)\.block\.(\d+)\.layer\.(\d)\.(?:\w+\.)?(\w+)\.weight")
_FEED = {"wi": "up", "wi_0": "gate", "wi_1": "up", "wo": "down"}
log = logging.getLogger(__name__)


@cache
def _downloaded(name: str) -> Path:
    """The hub's client shows the size and the progress, and uses its cache where there is no network."""
    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    try:
        return Path(
            snapshot_download(
                repository, revision=revision or None, allow_patterns=[SETTINGS, TOKENIZER, WEIGHTS]
            )
        )
    except Exception as error:  # The client raises its own errors, its HTTP library's and the system's.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"hf://{name} cannot be downloaded ({cause}). Check the name and the network, and set HF_TOKEN "
            f"for a private model; or run `hf download {repository} --local-dir FOLDER` elsewhere, and give "
            "FOLDER"
        ) from None


class PublishedT5:
    def __init__(self, source: str) -> None:
        name = hub_name(source)
        self.name, self.folder = (
            f"hf://{name}" if name else source,
            _downloaded(name) if name else Path(source),
        )
        self.revision = self.folder.name if name else None
        for pattern in (SETTINGS, TOKENIZER, WEIGHTS):
            if not any(self.folder.glob(pattern)):
                raise InputError(
                    f"{self.name} has no {pattern.replace('*', '')}, which a pretrained model needs"
                )

    @cached_property
    def architecture(self) -> Architecture:
        try:
            given = json.loads((self.folder / SETTINGS).read_bytes())
            kind = given.get("feed_forward_proj", "relu")
            if given["model_type"] not in ("t5", "mt5") or kind not in ("relu", "gated-gelu"):
                raise InputError(
                    f"{self.name} is not a T5 with relu or gated-gelu, but a {given['model_type']} model"
                )
            return Architecture(
                pieces=given["vocab_size"],
                width=given["d_model"],
                heads=given["num_heads"],
                head_width=given["d_kv"],
                hidden=given["d_ff"],
                encoder_layers=given["num_layers"],
                decoder_layers=given.get("num_decoder_layers") or given["num_layers"],
                buckets=given.get("relative_attention_num_buckets", 32),
                max_distance=given.get("relative_attention_max_distance", 128),
                epsilon=given.get("layer_norm_epsilon", 1e-6),
                is_gated=kind == "gated-gelu",
                scales_output=given.get("scale_decoder_outputs", given.get("tie_word_embeddings", True)),
            )
        except (json.JSONDecodeError, KeyError) as error:
            raise InputError(f"{self.name}: its {SETTINGS} is damaged ({error!r})") from None

    @property
    def tokenizer_json(self) -> str:
        return (self.folder / TOKENIZER).read_text(encoding="utf-8")

    def _tensors(self) -> dict[str, Float[np.ndarray, "..."]]:
        from safetensors import SafetensorError
        from safetensors.flax import load_file

        try:
            files = sorted(self.folder.glob(WEIGHTS))
            return {name: np.asarray(x, np.float32) for file in files for name, x in load_file(file).items()}
        except SafetensorError as error:
            raise InputError(f"{self.name}: its weights are damaged ({error}); download them again") from None

    def params(self) -> dict[str, Any]:
        """Those of `network.py`'s encoder and decoder, and the tables `pieces` and `outputs`."""
        tensors, found = self._tensors(), {}
        found["pieces"] = tensors.get("shared.weight", tensors.get("encoder.embed_tokens.weight"))
        found["outputs"] = tensors.get("lm_head.weight", found["pieces"])
        for stack in ("encoder", "decoder"):
            found[f"{stack}/norm/scale"] = tensors.get(f"{stack}.final_layer_norm.weight")
        if any(tensor is None for tensor in found.values()):
            raise InputError(f"{self.name} lacks the weights of a T5's encoder and decoder")
        for name, tensor in tensors.items():
            if not (block := _BLOCK.fullmatch(name)):
                continue
            stack, layer, place, part = block.groups()
            sublayer = ("own", "source", "feed")[2 if (stack, place) == ("encoder", "1") else int(place)]
            if part == "layer_norm":
                found[f"{stack}/layers_{layer}/{sublayer}_norm/scale"] = tensor
            elif part != "relative_attention_bias":
                found[f"{stack}/layers_{layer}/{sublayer}/{_FEED.get(part, part)}/kernel"] = (
                    np.ascontiguousarray(tensor.T)
                )
            elif sublayer == "own":  # Some files also have an unused one, for the source.
                found[f"{stack}/distances"] = tensor
        return unflatten_dict(found, sep="/")


class Pieces:
    """A T5's tokenizer. Text is only ever text to it, even "</s>"."""

    def __init__(self, tokenizer_json: str) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.encode_special_tokens = True
        self.numbers: dict[str, int] = self._tokenizer.get_vocab()
        self.of = lru_cache(maxsize=1 << 16)(self._encoded)

    @cached_property
    def words(self) -> dict[str, int]:
        """Those that are one piece, commonest first, with their numbers."""
        ranked = sorted(self.numbers.items(), key=lambda pair: pair[1])
        return {piece[1:]: number for piece, number in ranked if piece[0] == SPACE and piece[1:].isalpha()}

    def _encoded(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, numbers: list[int]) -> str:
        return self._tokenizer.decode(numbers, skip_special_tokens=True)


pieces_of = lru_cache(maxsize=2)(Pieces)
START_PIECE, END_PIECE, UNKNOWN_PIECE = 0, 1, 2  # The first is also padding.
