"""`reader`: the system of Higgins and Nho (2017)."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.models.layers import Lstm, embedding_init, glorot
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import PassageBatch
from hmgen.models.reader.encoders import Attend, Encoders, LstmState, Noise, side_by_side
from hmgen.models.reader.module import Decoded, ReaderModule
from hmgen.models.reader.selectors import LstmSelector, Scores
from hmgen.token_ids import PAD, UNKNOWN


class Source(NamedTuple):
    Hm: Float[Array, "batch passage width"]
    is_read: Bool[Array, "batch passage"]
    no_copies: Float[Array, "batch 1 items"]


def _zipf_bias(_key: Array, shape: Sequence[int], _dtype: Any = None) -> Float[Array, " words"]:
    """Return a bias that follows the words' frequency. With zeros, hr saturates to stand in for it."""
    return jnp.asarray(-np.log(np.maximum(np.arange(shape[0]) - 1, 1)), jnp.float32)


class Reader(ReaderModule):
    def setup(self) -> None:
        config = self.config
        # The output words are the first of the input words, so one table serves both.
        shape = (self.sizes.question_words, config.embedding_width)
        self.words = jnp.asarray(self.param("words", embedding_init, shape))
        self.encoders, self.selector = Encoders(config.width, config.bidirectional), LstmSelector(config)
        self.decoder = [Lstm(3 * config.width) for _ in range(config.decoder_layers)]
        self.attend, self.U = Attend(), nn.Dense(self.sizes.words, kernel_init=glorot, bias_init=_zipf_bias)

    def select(self, batch: PassageBatch) -> Scores:
        return self.selector(batch, self.words)

    def encode(self, batch: PassageBatch, noise: Noise, probe: Probe) -> tuple[Source, list[LstmState]]:
        question, passage = batch.question.words, batch.passage.words
        q = probe("q", self.words[jnp.where(noise.keeps_question, question, UNKNOWN)])
        p = probe("p", self.words[jnp.where(noise.keeps_passage, passage, UNKNOWN)])
        Hq, state = self.encoders.read_question(noise.drop(0, q), question != PAD)
        encoded = self.encoders.read_passage(
            noise.drop(1, p),
            passage != PAD,
            probe("Hq", Hq),
            question != PAD,
            probe,
            self.config.normaliser_of("aQ"),
        )
        first = side_by_side(state, encoded.last)
        upper = [jax.tree.map(jnp.zeros_like, first)] * (self.config.decoder_layers - 1)
        no_copies = jnp.full_like(batch.tokens[:, None], LOG_ZERO, Hq.dtype)
        return Source(encoded.Hm, jnp.asarray(passage != PAD), no_copies), [first, *upper]

    def decode(
        self,
        source: Source,
        state: list[LstmState],
        previous: Int[Array, "batch steps"],
        noise: Noise,
        probe: Probe,
    ) -> Decoded:
        """Compute hr_t = AttentionLSTM(r_{t-1}, Hm), and the output softmax(U hr_t + b)."""
        h, after = noise.drop(2, probe("x", self.words[previous])), []
        for layer, before in zip(self.decoder, state, strict=True):
            h, last = layer(h, before)
            after.append(last)
        hr = self.attend(
            probe("h", h), source.Hm, source.is_read, partial(probe, "aM"), self.config.normaliser_of("aM")
        )
        log_words = probe.probability("P_word", jax.nn.log_softmax(self.U(noise.drop(3, probe("hr", hr)))))
        return after, log_words, jnp.repeat(source.no_copies, previous.shape[1], axis=1)
