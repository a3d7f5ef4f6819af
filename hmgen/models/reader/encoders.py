"""The paper's three encoders, and the attention that its decoder uses too."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Key

from hmgen.attention import luong_attention
from hmgen.models.layers import Lstm, dense, glorot
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import PassageBatch
from hmgen.models.reader.config import ReaderConfig
from hmgen.normalisers import Normaliser

LstmState = tuple[Float[Array, "batch width"], Float[Array, "batch width"]]
MASKS = 4


class Noise(NamedTuple):
    """Dropout. The same features of a row are dropped at every position."""

    features: Float[Array, "batch masks features"] | None = None  # 0, or what a kept one is scaled by
    keeps_question: Bool[Array, "batch question"] | bool = True
    keeps_passage: Bool[Array, "batch passage"] | bool = True

    def drop(
        self, mask: int, x: Float[Array, "batch steps features"]
    ) -> Float[Array, "batch steps features"]:
        return x if self.features is None else x * self.features[:, mask, None, : x.shape[-1]]


NO_NOISE = Noise()


def draw_noise(row_keys: Key[Array, " batch"], batch: PassageBatch, config: ReaderConfig) -> Noise:
    widest = max(3 * config.width, config.embedding_width)
    ends = np.cumsum([MASKS * widest, batch.question.words.shape[1], batch.passage.words.shape[1]])
    noise = jax.vmap(lambda key: jax.random.uniform(key, (ends[-1],)))(row_keys)
    features, question, passage = jnp.split(noise, ends[:-1], axis=1)
    scales = (features.reshape(-1, MASKS, widest) >= config.dropout) / (1 - config.dropout)
    return Noise(scales, question >= config.word_dropout, passage >= config.word_dropout)


class Attend(nn.Module):
    """What AttentionLSTM does with h_t = LSTM(x_t). `tap` is shown a.

    a = softmax_s((W_s h_t + b) · H_s)      c_t = sum_s a_s H_s      out = tanh(W_c [h_t, c_t] + b)
    """

    @nn.compact
    def __call__(
        self,
        h: Float[Array, "batch steps width"],
        H: Float[Array, "batch s item"],
        mask: Bool[Array, "batch s"],
        tap: Callable[[Array], Array],
        normaliser: Normaliser | None,
    ) -> Float[Array, "batch steps width"]:
        W_s = jnp.asarray(self.param("W_s", glorot, (h.shape[-1], H.shape[-1])))
        b = jnp.asarray(self.param("b", nn.initializers.zeros, (H.shape[-1],)))
        of_row = jax.vmap(partial(luong_attention, normaliser=normaliser), (None, None, 0, None, None))
        _, a = jax.vmap(of_row, (None, None, 0, 0, 0))(W_s, b, h, H, jnp.asarray(mask))
        return jnp.tanh(dense(h.shape[-1], "W_c")(jnp.concatenate([h, tap(a) @ H], axis=-1)))


class Pass(nn.Module):
    """An LSTM over a text, or two that share the width and start from either end."""

    width: int
    bidirectional: bool

    @nn.compact
    def __call__(
        self, x: Float[Array, "batch steps inputs"], mask: Bool[Array, "batch steps"]
    ) -> tuple[Float[Array, "batch steps width"], LstmState]:
        back = self.width // 2 * self.bidirectional
        passes = [Lstm(self.width - back, name="forward")(x, mask=mask)]
        passes += [Lstm(back, name="backward")(x, mask=mask, reverse=True)] if back else []
        return jax.tree.map(lambda *halves: jnp.concatenate(halves, axis=-1), *passes)


class Encoded(NamedTuple):
    Hm: Float[Array, "batch passage width"]
    last: LstmState  # the passage's and the match's, side by side


class Encoders(nn.Module):
    width: int
    bidirectional: bool

    def setup(self) -> None:
        self.question, self.passage, self.match = (Pass(self.width, self.bidirectional) for _ in range(3))
        self.attend = Attend()

    def read_question(
        self, q: Float[Array, "batch question inputs"], is_asked: Bool[Array, "batch question"]
    ) -> tuple[Float[Array, "batch question width"], LstmState]:
        """Hq = LSTM(Q)"""
        return self.question(q, is_asked)

    def read_passage(
        self,
        p: Float[Array, "batch passage inputs"],
        is_read: Bool[Array, "batch passage"],
        Hq: Float[Array, "batch question width"],
        is_asked: Bool[Array, "batch question"],
        probe: Probe,
        normaliser: Normaliser | None = None,
        shortcut: bool = False,
    ) -> Encoded:
        """Hp = AttentionLSTM(p_t, Hq), and Hm = LSTM(Hp). `shortcut` adds a layer's input to its output."""
        h, passage_state = self.passage(p, is_read)
        Hp = self.attend(h, Hq, is_asked, partial(probe, "aQ"), normaliser)
        Hp = probe("Hp", Hp + h + p if shortcut else Hp)
        Hm, match_state = self.match(Hp, is_read)
        return Encoded(probe("Hm", Hm + Hp if shortcut else Hm), side_by_side(passage_state, match_state))


def side_by_side(
    *states: tuple[Float[Array, "batch _"], Float[Array, "batch _"]],
) -> tuple[Float[Array, "batch widths"], Float[Array, "batch widths"]]:
    return jax.tree.map(lambda *parts: jnp.concatenate(parts, axis=-1), *states)
