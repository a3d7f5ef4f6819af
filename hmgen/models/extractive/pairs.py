"""A pretrained encoder over a question and a text, which is read in overlapping windows if it is long."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from hmgen.errors import InputError
from hmgen.models.bert import Bert, BertShape
from hmgen.models.published_bert import PublishedBert, tokenizer_of
from hmgen.runtime import FAST_CODE

LENGTHS = (64, 128, 192, 256, 384, 512)  # Each is compiled once.


class Window(NamedTuple):
    states: Float[np.ndarray, "pieces width"]
    places: list[int]  # of the text's pieces
    offsets: list[tuple[int, int]]  # of those pieces in the text


@partial(jax.jit, compiler_options=FAST_CODE, static_argnums=0)
def encoded(
    shape: BertShape,
    params: Any,
    pieces: Int[Array, "1 n"],
    segments: Int[Array, "1 n"],
    mask: Bool[Array, "1 n"],
) -> Any:
    return Bert(shape).apply({"params": params}, pieces, segments, mask)


class PairEncoder:
    def __init__(self, published: PublishedBert) -> None:
        self._shape, self._params = published.shape, published.params(jax.device_put)
        self._tokenizer = tokenizer_of(published.tokenizer_json)
        self._longest = min(self._shape.positions, LENGTHS[-1])

    def windows(self, question: str, text: str) -> Iterator[Window]:
        asked, read = (self._tokenizer.encode(one, add_special_tokens=False) for one in (question, text))
        if len(asked) > self._longest // 2:
            raise InputError(
                f"the question has {len(asked)} tokens, and this model takes {self._longest // 2}"
            )
        room = self._longest - len(asked) - self._tokenizer.num_special_tokens_to_add(True)
        read.truncate(room, stride=self._longest // 8)
        whole = self._tokenizer.post_process(asked, read)
        for pair, part in zip([whole, *whole.overflowing], [read, *read.overflowing], strict=True):
            length = min(next(one for one in LENGTHS if one >= len(pair)), self._longest)
            rows = np.zeros((3, 1, length), np.int32)
            rows[:, 0, : len(pair)] = (
                pair.ids,
                np.minimum(pair.type_ids, self._shape.segments - 1),
                pair.attention_mask,
            )
            states = np.asarray(encoded(self._shape, self._params, rows[0], rows[1], rows[2] > 0))[0]
            own = [n for n, is_special in enumerate(pair.special_tokens_mask) if not is_special][len(asked) :]
            yield Window(states, own, part.offsets)
