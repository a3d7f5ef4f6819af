"""A family from outside the package: a bigram model that copies the slot whose key the question calls for."""

from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp

from hmgen.attention import masked_log_softmax
from hmgen.loss import gate_mixture, target_log_probs
from hmgen.models.config import MemoryConfig
from hmgen.models.memory_family import MemoryFamily
from hmgen.models.module import Module, Start, previous_tokens


class ToyConfig(MemoryConfig):
    sharpness: float = 1.0


class ToyBatch(NamedTuple):
    question: jax.Array
    keys: jax.Array
    values: jax.Array
    targets: jax.Array


class ToyModule(Module):
    def setup(self):
        sizes, width = self.sizes, self.config.width
        self.words, self.asked, self.keys = (nn.Embed(n, width) for n in sizes[:3])
        self.hidden, self.output = nn.Dense(width), nn.Dense(sizes.words + 1)

    def start(self, batch, short):
        gist = jnp.where(batch.question[..., None] > 0, self.asked(batch.question), 0).sum(axis=1)
        return Start((gist, self.keys(batch.keys), jnp.asarray(batch.keys > 0)), None, ~batch.values)

    def step(self, context, state, previous, t):
        gist, keys, mask = context
        h = jnp.tanh(self.hidden(jnp.concatenate([gist, self.words(jnp.maximum(previous, 0))], axis=-1)))
        logits, scores = self.output(h), self.config.sharpness * jnp.einsum("bw,biw->bi", h, keys)
        log_pN, log_pM = jax.nn.log_softmax(logits[:, 1:]), masked_log_softmax(scores, mask)
        return state, *jax.vmap(gate_mixture)(logits[:, 0], log_pN, log_pM, mask)[:2]

    def token_log_probs(self, batch, probe):
        start, targets = self.start(batch, False), jnp.asarray(batch.targets)
        context = jax.tree.map(lambda x: jnp.repeat(x, targets.shape[1], axis=0), start.context)
        _, *outputs = self.step(context, None, previous_tokens(targets).ravel(), None)
        log_words, log_slots = (x.reshape(*targets.shape, -1) for x in outputs)
        return target_log_probs(log_words, log_slots, start.tokens[:, None], targets)


class ToyFamily(MemoryFamily):
    config = ToyConfig

    def batch(self, padded, config):
        return ToyBatch(padded.question[..., 0], padded.slots[..., 0], padded.slots[..., 1], padded.targets)

    def module(self, config, vocabulary):
        return ToyModule(config, vocabulary.sizes)
