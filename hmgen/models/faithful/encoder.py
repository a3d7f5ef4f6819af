"""A vector for each item, from its own features, the question, and its neighbours in the graph."""

from functools import partial
from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.models.facts.batch import NONE, QUESTION_WORD, ItemBatch
from hmgen.models.layers import Lstm, dense, embedding_init
from hmgen.text.vocabulary import Sizes
from hmgen.token_ids import PAD, UNKNOWN

PerItem = Bool[Array, "batch items"]


class View(NamedTuple):
    """What an encoder is shown of a batch."""

    visible: PerItem
    required: PerItem | bool = False
    knows_key: PerItem | bool = True
    knows_key_words: PerItem | bool = True
    knows_name: PerItem | bool = True
    knows_word: Bool[Array, "batch question"] | bool = True


def linked(
    left: Int[Array, "batch m"], right: Int[Array, "batch n"], where: Bool[Array, "batch n"]
) -> Bool[Array, "batch m n"]:
    """Return whether two items have the same number, and `where` holds of the second."""
    return left[:, :, None] == jnp.where(where & (right != NONE), right, NONE - 1)[:, None]


def tally(numbers: Int[Array, "batch n"], where: Bool[Array, "batch n"]) -> Int[Array, "batch n"]:
    """Entry j counts the items that have the number j, and of which `where` holds."""
    return jax.vmap(partial(jax.ops.segment_sum, num_segments=numbers.shape[1]))(where.astype(int), numbers)


def count_linked(
    left: Int[Array, "batch n"], right: Int[Array, "batch n"], where: Bool[Array, "batch n"]
) -> Int[Array, "batch n"]:
    """Return `linked(...).sum(axis=2)`, in memory that does not grow with the square of the items."""
    return jnp.where(left == NONE, 0, jnp.take_along_axis(tally(right, where), left, axis=1))


def mean_of(
    chosen: Bool[Array, "batch m n"], x: Float[Array, "batch n width"]
) -> Float[Array, "batch m width"]:
    weights = chosen.astype(x.dtype)
    return (weights / jnp.maximum(weights.sum(axis=-1, keepdims=True), 1)) @ x


class ItemEmbedder(nn.Module):
    width: int
    layers: int
    sizes: Sizes
    is_recurrent: bool = True  # Otherwise a question's word sees only its neighbours, which compiles faster.

    @nn.compact
    def __call__(self, batch: ItemBatch, view: View) -> Float[Array, "batch items width"]:
        items, width, visible = batch.items, self.width, view.visible
        words, features, keys, marks = (
            jnp.asarray(self.param(name, embedding_init, (rows, width)))
            for name, rows in [
                ("words", self.sizes.question_words),
                ("features", self.sizes.entities),
                ("keys", self.sizes.keys),
                ("marks", 16 * (QUESTION_WORD + 1)),
            ]
        )

        def embed(table: Array, ids: Array, is_known: Array | bool) -> Float[Array, "batch items width"]:
            rows = table[jnp.where(jnp.asarray(is_known)[..., None], ids, UNKNOWN)]
            return jnp.where(ids[..., None] != PAD, rows, 0).sum(axis=2)

        always = jnp.ones_like(visible)
        x = (
            embed(keys, items.key_id[..., None], always & view.knows_key)
            + 0.7 * embed(words, batch.key_words, always & view.knows_key_words)
            + 0.4 * embed(features, batch.names, always & view.knows_name)
            + 0.4 * embed(features, batch.shapes, always)
            + marks[16 * items.kind + 2 * items.in_question + view.required]
        )

        is_word = batch.question != PAD
        q = words[jnp.where(view.knows_word, batch.question, UNKNOWN)]
        q += mean_of(linked(batch.question_values, items.value, visible), x)
        if self.is_recurrent:
            half = max(1, width // 2)
            s = jnp.concatenate(
                [Lstm(half)(q, mask=is_word, reverse=back)[0] for back in (False, True)], axis=-1
            )
        else:
            edged = jnp.pad(jnp.where(is_word[..., None], q, 0), ((0, 0), (1, 1), (0, 0)))
            s = jnp.tanh(
                dense(width)(jnp.concatenate([edged[:, :-2], edged[:, 1:-1], edged[:, 2:]], axis=-1))
            )
        s = q + dense(width)(s)
        # The strongest sign of each feature, wherever it stands, carries over to a wording never seen.
        gist = jnp.where(is_word[..., None], jax.nn.softplus(s), 0).max(axis=1, keepdims=True)
        at_position = jnp.take_along_axis(s, items.position[..., None], axis=1)
        x += jnp.where((items.kind == QUESTION_WORD)[..., None], at_position, 0) + dense(width)(gist)

        neighbours = [
            linked(items.value, items.value, visible),
            linked(items.key, items.key, visible),
            linked(items.subject, items.value, visible),
            linked(items.value, items.subject, visible),
        ]
        for _ in range(self.layers):
            y = nn.LayerNorm()(x)
            hidden = dense(width)(jnp.concatenate([y, *(mean_of(some, y) for some in neighbours)], axis=-1))
            hidden += dense(width)(jnp.concatenate([mean_of(visible[:, None], y), gist], axis=-1))
            x += dense(width)(jax.nn.relu(hidden))
        return nn.LayerNorm()(x)
