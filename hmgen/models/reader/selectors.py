"""A score for each passage, from that passage and the question, and never from its position."""

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from hmgen.attention import LOG_ZERO, masked_log_softmax
from hmgen.models.layers import dense, normal
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import CUES, SELECTED, PassageBatch
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.encoders import Encoders, side_by_side
from hmgen.token_ids import PAD, UNKNOWN

Scores = Float[Array, "batch candidates"]
CUE_WORDS, CUE_WIDTH = 400, 4  # Only common words, and few numbers for each, or it learns passages by heart.


class LstmSelector(nn.Module):
    """The paper's encoders, with a score from their last states in place of the decoder."""

    config: ReaderConfig

    @nn.compact
    def __call__(self, batch: PassageBatch, words: Float[Array, "words width"]) -> Scores:
        encoders = Encoders(self.config.selector_width, self.config.bidirectional)
        question, passages = batch.question.words, jax.lax.collapse(batch.candidates.words, 0, 2)
        Hq, state, is_asked = jax.tree.map(
            lambda x: jnp.repeat(x, batch.candidates.labels.shape[1], axis=0),
            (*encoders.read_question(words[question], question != PAD), question != PAD),
        )
        encoded = encoders.read_passage(words[passages], passages != PAD, Hq, is_asked, Probe())
        h, _ = side_by_side(state, encoded.last)
        return dense(1)(h).reshape(batch.candidates.labels.shape)


class MatchSelector(nn.Module):
    """One hidden layer over `matching.passage_features`. A score of 0 is as likely as no answer."""

    config: ReaderConfig

    @nn.compact
    def __call__(self, batch: PassageBatch) -> Scores:
        table = jnp.asarray(self.param("cues", normal(0.02), (CUES, CUE_WORDS, CUE_WIDTH)))
        measures, cues = jnp.asarray(batch.candidates.measures), batch.candidates.words
        vectors = table[jnp.arange(CUES)[None, None], jnp.where(cues < CUE_WORDS, cues, UNKNOWN)]
        x = jnp.concatenate([measures.astype(table.dtype) / 25, jax.lax.collapse(vectors, 2) / 4], axis=-1)
        hidden = jnp.tanh(dense(self.config.selector_width)(x))
        return dense(1)(jnp.concatenate([x, hidden], axis=-1))[..., 0]


def selection_loss(
    scores: Float[Array, " candidates"], labels: Int[Array, " candidates"], may_abstain: bool
) -> Float[Array, ""]:
    """Return - log P(a selected passage). With `may_abstain`, "none of them" is one more choice, scored 0."""
    is_selected = labels == SELECTED
    is_choice = jnp.append(labels != PAD, may_abstain)
    is_right = jnp.append(is_selected, ~is_selected.any()) & is_choice
    log_p = masked_log_softmax(jnp.append(scores, 0), is_choice)
    return jnp.where(is_right.any(), -jax.nn.logsumexp(jnp.where(is_right, log_p, LOG_ZERO)), 0)
