"""A T5 as Hugging Face stores it: in a folder, or on the hub under a name."""

import json
import logging
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
from flax.traverse_util import unflatten_dict
from jaxtyping import Float

from hmgen.errors import InputError
from hmgen.models.hub import SETTINGS, WEIGHTS, PublishedFiles
from hmgen.models.t5.network import Architecture

SPACE = "▁"
_SHARD = regex.compile(r"model-\d+-of-(\d+)\.safetensors")
# One table, of whose names a file may keep any.
_EMBEDDING = ("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight")
_OUTPUTS = "lm_head.weight"
_CONTROL_START = r"<(?=/s>|pad>|unk>|extra_id_\d+>)"
log = logging.getLogger(__name__)


def _stack_weights(sizes: Architecture) -> Iterator[tuple[str, str, tuple[int, ...]]]:
    """Yield each weight of the encoder and the decoder: our name for it, and the file's name and shape."""
    width, inner = sizes.width, sizes.heads * sizes.head_width
    attention = [*((name, name, (inner, width)) for name in "qkv"), ("o", "o", (width, inner))]
    ups = {"gate": "wi_0", "up": "wi_1"} if sizes.is_gated else {"up": "wi"}
    feed = [
        *((*names, (sizes.hidden, width)) for names in ups.items()),
        ("down", "wo", (width, sizes.hidden)),
    ]
    for stack, depth in (("encoder", sizes.encoder_layers), ("decoder", sizes.decoder_layers)):
        yield f"{stack}/norm/scale", f"{stack}.final_layer_norm.weight", (width,)
        distances = f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        yield f"{stack}/distances", distances, (sizes.buckets, sizes.heads)
        sublayers = [
            ("own", "SelfAttention", attention),
            *[("source", "EncDecAttention", attention)] * (stack == "decoder"),
            ("feed", "DenseReluDense", feed),
        ]
        for layer in range(depth):
            for place, (sublayer, module, kernels) in enumerate(sublayers):
                ours, theirs = f"{stack}/layers_{layer}/{sublayer}", f"{stack}.block.{layer}.layer.{place}"
                yield f"{ours}_norm/scale", f"{theirs}.layer_norm.weight", (width,)
                for our_name, name, shape in kernels:
                    yield f"{ours}/{our_name}/kernel", f"{theirs}.{module}.{name}.weight", shape


class PublishedT5(PublishedFiles):
    @cached_property
    def architecture(self) -> Architecture:
        try:
            given = json.loads((self.folder / SETTINGS).read_bytes())
            is_mt5 = given["model_type"] == "mt5"
            kind = given.get("feed_forward_proj", "gated-gelu" if is_mt5 else "relu")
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
                # An mT5 never scales, though transformers 5 saves every model as tied.
                scales_output=not is_mt5
                and given.get("scale_decoder_outputs", given.get("tie_word_embeddings", True)),
            )
        except (json.JSONDecodeError, KeyError) as error:
            raise InputError(f"{self.name}: its {SETTINGS} is damaged ({error!r})") from None

    def _files(self) -> list[Path]:
        files = sorted(self.folder.glob(WEIGHTS))
        for count in {int(shard[1]) for file in files if (shard := _SHARD.fullmatch(file.name))}:
            for name in (f"model-{number + 1:05d}-of-{count:05d}.safetensors" for number in range(count)):
                if not (self.folder / name).is_file():
                    raise InputError(f"{self.name} lacks the shard {name}; download its weights again")
        return files

    def _tensors(self) -> dict[str, Float[np.ndarray, "..."]]:
        """Return them in the host's memory, since one device may not hold them all."""
        from safetensors import SafetensorError, safe_open

        tensors: dict[str, np.ndarray] = {}
        try:
            for path in self._files():
                with safe_open(path, "numpy") as file:
                    tensors |= {name: np.asarray(file.get_tensor(name), np.float32) for name in file.keys()}  # noqa: SIM118
        except (SafetensorError, FileNotFoundError) as error:
            raise InputError(f"{self.name}: its weights are damaged ({error}); download them again") from None
        return tensors

    def params(self) -> dict[str, Any]:
        """Return the parameters of the encoder and the decoder, and the tables `pieces` and `outputs`."""
        tensors, sizes = self._tensors(), self.architecture

        def tensor(shape: tuple[int, ...], *names: str) -> Float[np.ndarray, "..."]:
            if not (name := next((name for name in names if name in tensors), None)):
                raise InputError(f"{self.name} lacks the weight {names[0]}, which its {SETTINGS} calls for")
            if (found := tensors[name].shape) != shape:
                raise InputError(
                    f"{self.name}: {name} has the shape {found}, and its {SETTINGS} says {shape}"
                )
            return tensors[name]

        is_tied = json.loads((self.folder / SETTINGS).read_bytes()).get("tie_word_embeddings", True)
        table = (sizes.pieces, sizes.width)
        params = {
            "pieces": tensor(table, *_EMBEDDING, *[_OUTPUTS] * is_tied),
            "outputs": tensor(table, _OUTPUTS, *_EMBEDDING * is_tied),
        }
        for ours, theirs, shape in _stack_weights(sizes):
            weight = tensor(shape, theirs)
            params[ours] = np.ascontiguousarray(weight.T) if ours.endswith("kernel") else weight
            del tensors[theirs]  # So that the host never holds two copies.
        return unflatten_dict(params, sep="/")


class Pieces:
    """A T5's tokenizer. Text is only ever text to it, even "</s>"."""

    def __init__(self, tokenizer_json: str) -> None:
        from tokenizers import Regex, Tokenizer, pre_tokenizers

        self._tokenizer = tokenizer = Tokenizer.from_str(tokenizer_json)
        tokenizer.no_padding()  # A saved tokenizer keeps those of its last call.
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        # The control pieces are in the vocabulary too, so a text that spells one is cut inside it.
        cut = pre_tokenizers.Split(Regex(_CONTROL_START), "merged_with_previous")
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([tokenizer.pre_tokenizer, cut])
        self.numbers: dict[str, int] = {
            piece: number
            for piece, number in tokenizer.get_vocab().items()
            if not regex.search(_CONTROL_START, piece)
        }
        self.of = lru_cache(maxsize=1 << 16)(self._encoded)

    @cached_property
    def words(self) -> dict[str, int]:
        """Return the words that are one piece, commonest first, with their numbers."""
        ranked = sorted(self.numbers.items(), key=lambda pair: pair[1])
        return {piece[1:]: number for piece, number in ranked if piece[0] == SPACE and piece[1:].isalpha()}

    def _encoded(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, numbers: list[int]) -> str:
        return self._tokenizer.decode(numbers, skip_special_tokens=True)


pieces_of = lru_cache(maxsize=2)(Pieces)
START_PIECE, END_PIECE, UNKNOWN_PIECE = 0, 1, 2  # The first is also padding.
