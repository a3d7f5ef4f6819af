"""What training shows the model of an example. It is drawn anew at every step."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Key

from hmgen.models.facts.batch import (
    ANSWER,
    ASKED_KEY,
    EQUIVALENT_KEY,
    KEY_WORD,
    QUESTION_WORD,
    ItemBatch,
    Items,
)
from hmgen.models.facts.config import FactConfig
from hmgen.models.faithful.encoder import PerItem, View, linked
from hmgen.token_ids import PAD, UNKNOWN

SHORT_SHARE = 0.2  # of examples whose memory is cut to what the reference says
REQUIRED_SHARE = 0.1  # of the reference's other values that are marked as required
UNTAGGED_SHARE = 0.5  # of examples whose answers keep only their slots under the asked key
UNASKED_SHARE = 0.25  # of examples whose question is hidden, where texts are written in parts
UNCOPIED_KEY_SHARE = 0.2  # of key_dropout


class Noise(NamedTuple):
    """Uniform in [0, 1). Where it is all 1, nothing is hidden or added."""

    row: Float[Array, "batch 2"]
    by_number: Float[Array, "batch 4 items"]  # looked up by an item's value or key
    question: Float[Array, "batch question"]
    features: Float[Array, "batch 4 width"]


def draw_noise(row_keys: Key[Array, " batch"], batch: ItemBatch, config: FactConfig) -> Noise:
    question, items = batch.question.shape[1], batch.names.shape[1]
    ends = [2, 2 + 4 * items, 2 + 4 * items + question]
    noise = jax.vmap(lambda key: jax.random.uniform(key, (ends[-1] + 4 * config.width,)))(row_keys)
    row, by_number, words, features = jnp.split(noise, ends, axis=1)
    return Noise(row, by_number.reshape(len(row), 4, -1), words, features.reshape(len(row), 4, -1))


def no_noise(batch: ItemBatch, config: FactConfig) -> Noise:
    (rows, question), items = batch.question.shape, batch.names.shape[1]
    return Noise(*(jnp.ones((rows, *shape)) for shape in [(2,), (4, items), (question,), (4, config.width)]))


def cut_down(items: Items, kept: PerItem) -> PerItem:
    """Return the items of the values in `kept`, of their subjects, and of the question, with their keys."""
    values = linked(items.value, items.value, kept) | linked(items.value, items.subject, kept)
    slots = values.any(axis=2) | (items.in_question % 2 == 1)
    key_words = (items.kind == KEY_WORD) & linked(items.key, items.key, slots).any(axis=2)
    return slots | key_words | kept | (items.kind == QUESTION_WORD)


def _hidden_names(items: Items, noise: Noise, config: FactConfig, visible: PerItem, copies: bool) -> View:
    def by(numbers: Array, which: int) -> Float[Array, "batch items"]:
        return jnp.take_along_axis(noise.by_number[:, which], jnp.maximum(numbers, 0), axis=1)

    # A writer that can copy a new key's words should, so it never has to guess at a hidden key.
    # Whatever cannot copy them has to understand them, so there they stay.
    rate = config.key_dropout * (items.echoed if copies else UNCOPIED_KEY_SHARE)
    knows_key = by(items.key, 0) >= rate
    return View(
        visible,
        by(items.value, 1) < REQUIRED_SHARE,
        knows_key,
        knows_key | (by(items.key, 2) >= 0.5 * copies),
        by(items.value, 3) >= config.spelling_dropout,
        noise.question >= config.word_dropout,
    )


def writer_view(batch: ItemBatch, noise: Noise, config: FactConfig) -> tuple[View, Bool[Array, " batch"]]:
    """Return what the writer sees. Only what the reference says is required, so none teaches an omission.

    Also returns whether the reference is faulty. The model is told so, and never is when it answers.
    """
    items = batch.items
    said, is_short = items.said > 0, noise.row[:, :1] < SHORT_SHARE
    visible = (items.kind > 0) & (~is_short | cut_down(items, said))
    # An extractor's tag gives away the verb of its sentence, so the picked slot must learn to do without.
    has_asked_slot = linked(items.value, items.value, items.asked == ASKED_KEY).any(axis=2)
    is_spare = (items.asked == EQUIVALENT_KEY) & has_asked_slot
    visible &= ~(is_spare & (noise.row[:, 1:] < UNTAGGED_SHARE))
    view = _hidden_names(items, noise, config, visible, copies=config.copy_words)
    is_answer = linked(items.value, items.value, items.answers_here > 0).any(axis=2)
    is_added = ~is_answer & (view.required | (is_short & (items.in_question % 2 == 0)))
    is_slot = (items.value >= 0) & (items.kind != QUESTION_WORD) & (items.other_role == 0)
    required = (items.answers_here > 0) | (is_slot & said & ((items.required > 0) | is_added))
    is_faulty = (items.faulty > 0).any(axis=1) | (batch.targets == UNKNOWN).any(axis=1)
    return view._replace(required=required), is_faulty & config.mark_faults


def some_without_question(batch: ItemBatch, view: View, noise: Noise) -> tuple[ItemBatch, View]:
    is_hidden = noise.row[:, 1:] < UNASKED_SHARE
    visible = view.visible & ~(is_hidden & (batch.items.kind == QUESTION_WORD))
    return batch._replace(question=jnp.where(is_hidden, PAD, batch.question)), view._replace(visible=visible)


def picker_view(batch: ItemBatch, noise: Noise, config: FactConfig) -> tuple[View, PerItem]:
    """Return what the picker sees: the memory whole, without the answer, or with only its equivalents.

    Also returns which of the items are answers.
    """
    items, draw = batch.items, noise.row[:, 1:]
    is_unanswerable = draw < config.unanswerable
    has_equivalents = (items.asked == EQUIVALENT_KEY).any(axis=1, keepdims=True)
    lacks_asked_key = has_equivalents & ~is_unanswerable & (draw < 1.5 * config.unanswerable)
    is_removed = (is_unanswerable & (items.asked > 0)) | (lacks_asked_key & (items.asked == ASKED_KEY))
    view = _hidden_names(items, noise, config, (items.kind > 0) & ~is_removed, copies=False)
    is_answer = (items.label == ANSWER) | (lacks_asked_key & (items.asked == EQUIVALENT_KEY))
    return view._replace(required=False), is_answer
