"""Dropout's masks."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Key

from hmgen.models.published.batch import SlotBatch
from hmgen.models.published.config import PublishedConfig


class Dropout(NamedTuple):
    """The same features of a row are dropped at every position (Gal and Ghahramani, 2016)."""

    q: Float[Array, "batch 1 width"] | float = 1.0
    x: Float[Array, "batch 1 width"] | float = 1.0
    hN: Float[Array, "batch 1 width"] | float = 1.0
    keeps_word: Bool[Array, "batch question"] | bool = True
    keeps_spelling: Bool[Array, "batch slots 1"] | bool = True


NO_DROPOUT = Dropout()


def draw_noise(row_keys: Key[Array, " batch"], batch: SlotBatch, config: PublishedConfig) -> Dropout:
    ends = np.cumsum([config.width] * 3 + [batch.question.shape[1], batch.keys.shape[1]])
    noise = jax.vmap(lambda key: jax.random.uniform(key, (ends[-1],)))(row_keys)
    *features, words, spellings = jnp.split(noise, ends[:-1], axis=1)
    q, x, hN = ((part[:, None] >= config.dropout) / (1 - config.dropout) for part in features)
    return Dropout(q, x, hN, words >= config.word_dropout, spellings[..., None] >= config.spelling_dropout)
