"""`reader-copy`: the paper's encoders over word-match features, and a decoder that copies spans."""

from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO, log_normalise, masked_log_softmax
from hmgen.models.layers import Lstm, dense, embedding_init, normal
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import MARKS, SUFFIXES, PassageBatch, Text
from hmgen.models.reader.encoders import Encoders, LstmState, Noise
from hmgen.models.reader.module import Decoded, ReaderModule
from hmgen.models.reader.selectors import MatchSelector, Scores
from hmgen.token_ids import PAD, UNKNOWN

PerItem = Float[Array, "batch items"]
LOG_JUMP = -8.0  # A word that continues the span is taken to have done so, wherever else it stands.
SPELLING_MARKS = 2  # The marks after these tell how a token matches the other text.


class Source(NamedTuple):
    """The items are the passage's tokens, and then the question's."""

    H: Float[Array, "batch items width"]
    tokens: Int[Array, "batch items"]
    follows: Bool[Array, "batch items"]  # The item before it is of the same text.
    log_start: PerItem  # where a span is likely to begin, before anything is said


class State(NamedTuple):
    layers: list[LstmState]
    log_place: PerItem  # which item the last token was a copy of


def _onward(
    log_place: Float[Array, "batch steps items"], source: Source
) -> Float[Array, "batch steps items"]:
    return jnp.where(source.follows[:, None], jnp.roll(log_place, 1, axis=-1), LOG_ZERO)


def track(
    source: Source, log_place: PerItem, said: Int[Array, "batch steps"]
) -> Float[Array, "batch steps items"]:
    """Track each token's place: place_t(i) ∝ [item i is r_t] (place_{t-1}(i-1) + ε start(i)).

    It needs the tokens alone and no state of the decoder, so training runs every step's attention at once.
    """

    def step(before: PerItem, token: Int[Array, " batch"]) -> tuple[PerItem, PerItem]:
        scores = jnp.logaddexp(_onward(before[:, None], source)[:, 0], source.log_start + LOG_JUMP)
        now = masked_log_softmax(scores, (source.tokens == token[:, None]) & (source.tokens != PAD))
        return now, now

    return jax.lax.scan(step, log_place, said.T)[1].swapaxes(0, 1)


class Embedder(nn.Module):
    """A token's word, its last letters and its marks, added up."""

    width: int
    marks: int

    @nn.compact
    def __call__(
        self, text: Text, word: Float[Array, "batch tokens _"]
    ) -> Float[Array, "batch tokens width"]:
        suffixes = jnp.asarray(self.param("suffixes", normal(0.1), (SUFFIXES, word.shape[-1])))
        assert text.marks
        marks = [jax.nn.one_hot(text.marks[name], MARKS[name]) * 2 for name in list(MARKS)[: self.marks]]
        return dense(self.width)(jnp.concatenate([word + suffixes[text.suffixes], *marks], axis=-1))


class ReaderCopy(ReaderModule):
    def setup(self) -> None:
        config, width = self.config, self.config.width
        shape = (self.sizes.question_words, config.embedding_width)
        self.words = jnp.asarray(self.param("words", embedding_init, shape))
        self.embed = Embedder(width, len(MARKS) if config.word_match else SPELLING_MARKS)
        self.encoders, self.selector = Encoders(width, config.bidirectional), MatchSelector(config)
        self.focus, self.W_gist, self.norm = dense(1), dense(5 * width), nn.LayerNorm()
        self.W_aligned = dense(width)
        self.decoder = [Lstm(width) for _ in range(config.decoder_layers)]
        self.W_s, self.W_c, self.W_f, self.U = dense(width), dense(width), dense(3), dense(self.sizes.words)

    def select(self, batch: PassageBatch) -> Scores:
        return self.selector(batch)

    def encode(self, batch: PassageBatch, noise: Noise, probe: Probe) -> tuple[Source, State]:
        question, passage, width = batch.question.words, batch.passage.words, self.config.width
        is_asked, is_read = jnp.asarray(question != PAD), jnp.asarray(passage != PAD)
        q_words = self.words[jnp.where(noise.keeps_question, question, UNKNOWN)]
        q = probe("q", self.embed(batch.question, noise.drop(0, q_words)))
        p_words = self.words[jnp.where(noise.keeps_passage, passage, UNKNOWN)]
        p = probe("p", self.embed(batch.passage, noise.drop(0, p_words)))
        Hq = probe("Hq", self.encoders.read_question(q, is_asked)[0] + q)
        # The gist says what kind of answer is wanted, to the passage's encoder, the pointer and the decoder.
        focus = jnp.exp(masked_log_softmax(self.focus(Hq)[..., 0], is_asked))
        shift, scale, wanted, h, c = jnp.split(self.W_gist(focus[:, None] @ Hq), 5, axis=-1)
        p = p * (1 + jnp.tanh(scale)) + shift
        if self.config.word_match:
            p += jax.nn.one_hot(jnp.asarray(batch.passage.aligned) - 1, question.shape[1]) @ self.W_aligned(
                Hq
            )
        encoded = self.encoders.read_passage(
            noise.drop(1, p), is_read, Hq, is_asked, probe, self.config.normaliser_of("aQ"), shortcut=True
        )
        H = noise.drop(2, self.norm(jnp.concatenate([encoded.Hm, Hq], axis=1)))
        tokens, positions = batch.tokens, jnp.arange(H.shape[1])[None]
        log_start = masked_log_softmax((H * wanted).sum(axis=-1) / width**0.5, tokens != PAD)
        follows = (tokens != PAD) & (positions != 0) & (positions != passage.shape[1])
        first = (jnp.tanh(h[:, 0]), c[:, 0])
        upper = [jax.tree.map(jnp.zeros_like, first)] * (self.config.decoder_layers - 1)
        nowhere = jnp.full_like(log_start, LOG_ZERO)
        return Source(H, tokens, follows, log_start), State([first, *upper], nowhere)

    def decode(
        self, source: Source, state: State, previous: Int[Array, "batch steps"], noise: Noise, probe: Probe
    ) -> Decoded:
        """Compute P = f_0 (a word, or the end) + f_1 (the next item) + f_2 (any item, by aM)."""
        log_place, H = track(source, state.log_place, previous), source.H
        log_onward = _onward(log_place, source)
        here, ahead = jnp.split(jnp.exp(jnp.concatenate([log_place, log_onward], axis=1)) @ H, 2, axis=1)
        x = probe("x", self.words[jnp.where(previous < 0, UNKNOWN, previous)])
        h, layers = jnp.concatenate([x, here, ahead], axis=-1), []
        for layer, before in zip(self.decoder, state.layers, strict=True):
            h, last = layer(h, before)
            layers.append(last)
        h, is_item = probe("h", h), (source.tokens != PAD)[:, None]
        scores = source.log_start[:, None] + self.W_s(h) @ H.swapaxes(1, 2) / self.config.width**0.5
        log_aM = probe.probability("aM", log_normalise(scores, is_item, self.config.normaliser_of("aM")))
        hr = jnp.tanh(self.W_c(jnp.concatenate([h, here, ahead, jnp.exp(log_aM) @ H], axis=-1)))
        hr = noise.drop(3, probe("hr", hr))
        # A choice with nothing to copy, as at the passage's end, leaves its share to the others.
        log_room = jnp.stack([jnp.zeros_like(h[..., 0]), *map(_log_sum, (log_onward, log_aM))], axis=-1)
        logits = self.W_f(hr)
        log_f = probe.probability("f", logits - jax.nn.logsumexp(logits + log_room, axis=-1, keepdims=True))
        log_words = probe.probability("P_word", log_f[..., :1] + jax.nn.log_softmax(self.U(hr)))
        log_items = jnp.logaddexp(log_f[..., 1:2] + log_onward, log_f[..., 2:] + log_aM)
        log_items = probe.probability("P_item", jnp.where(is_item, log_items, LOG_ZERO))
        return State(layers, log_place[:, -1]), log_words, log_items


def _log_sum(log_p: Float[Array, "batch steps items"]) -> Float[Array, "batch steps"]:
    return jax.nn.logsumexp(log_p, axis=-1)
