"""A pretrained T5 as it is: the text that it writes after a prompt."""

import itertools
from functools import cache, partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from hmgen.errors import InputError
from hmgen.models.t5.network import Architecture, Decoder, Encoder, KeysAndValues, Source, empty_cache
from hmgen.models.t5.published_files import END_PIECE, START_PIECE, PublishedT5, pieces_of
from hmgen.runtime import compiler_options, power_of_two

LONGEST_PROMPT, LONGEST_TEXT = 2048, 64  # pieces
_SHORTEST_PROMPT, _SHORTEST_SOURCE = 32, 128  # Each padded length costs a compilation.


def _read(sizes: Architecture, params: Any, prompt: Int[Array, "1 length"]) -> Source:
    is_real = prompt != START_PIECE
    encoded = Encoder(sizes).apply(
        {"params": params["encoder"]}, params["pieces"][prompt], is_real, itertools.repeat(1.0)
    )
    source: Any = Decoder(sizes).apply({"params": params["decoder"]}, encoded, is_real, method="source")
    more = max(0, _SHORTEST_SOURCE - prompt.shape[1])
    held = jax.tree.map(lambda x: jnp.pad(x, ((0, 0), (0, 0), (0, more), (0, 0))), source.held)
    return Source(held, jnp.pad(is_real, ((0, 0), (0, more))))


def _step(
    sizes: Architecture,
    params: Any,
    source: Source,
    held: list[KeysAndValues],
    piece: Int[Array, ""],
    t: Int[Array, ""],
) -> tuple[list[KeysAndValues], Float[Array, " pieces"]]:
    x = params["pieces"][piece][None, None]
    decoded: Any = Decoder(sizes).apply(
        {"params": params["decoder"]}, x, source, itertools.repeat(1.0), held, t
    )
    return decoded.cache, params["outputs"] @ decoded.h[0, 0]


class Prompter:
    def __init__(self, source: str) -> None:
        published = PublishedT5(source)
        self._sizes, self.pieces = published.architecture, pieces_of(published.tokenizer_json)
        self._params, options = jax.device_put(published.params()), compiler_options(is_light=True)
        self._read, self._step = (
            jax.jit(partial(function, self._sizes), compiler_options=options) for function in (_read, _step)
        )
        self._blank = empty_cache(self._sizes, 1, LONGEST_TEXT, jnp.dtype("float32"))

    def read(self, prompt: str) -> Source:
        numbers = [*self.pieces.of(prompt), END_PIECE]
        if len(numbers) > LONGEST_PROMPT:
            raise InputError(
                f"a question and its facts make {len(numbers):,} pieces; the limit is {LONGEST_PROMPT:,}"
            )
        padded = np.zeros((1, power_of_two(len(numbers), _SHORTEST_PROMPT)), np.int32)
        padded[0, : len(numbers)] = numbers
        return self._read(self._params, padded)

    def next_logits(
        self, source: Source, held: Any, piece: int, t: int
    ) -> tuple[Any, Float[np.ndarray, " pieces"]]:
        held, logits = self._step(self._params, source, held or self._blank, np.int32(piece), np.int32(t))
        return held, np.asarray(logits)

    def write(self, prompt: str) -> str | None:
        """Greedily. None if it does not end."""
        source, held, written = self.read(prompt), None, [START_PIECE]
        for t in range(LONGEST_TEXT):
            held, logits = self.next_logits(source, held, written[-1], t)
            written.append(int(logits.argmax()))
            if written[-1] == END_PIECE:
                return self.pieces.text(written)
        return None


prompter_of = cache(Prompter)
