"""What has been said so far, and how each item stands to it. Nothing here is learned."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Int

from hmgen.models.facts.batch import NONE, SLOT, Items
from hmgen.models.faithful.encoder import PerItem, count_linked


class Coverage(NamedTuple):
    mentions: Int[Array, "batch items"]  # of the item's value
    subject_said: PerItem
    copied: PerItem
    last_value: Int[Array, "batch 1"]
    has_last_key: PerItem


class CoverageFeatures(NamedTuple):
    just_copied: PerItem
    pending: PerItem  # Its value is required, and not yet said.
    said: PerItem
    said_twice: PerItem
    copied: PerItem
    comes_next: PerItem  # in its key or the question, after the last token
    is_last: PerItem
    subject_said: PerItem
    subject_is_last: PerItem
    is_subject_of_last: PerItem
    has_last_key: PerItem
    key_is_pending: PerItem
    leads_to_pending: PerItem
    extends_list: PerItem  # a slot not yet said, under a key of the last copy
    one_left_in_key: PerItem
    two_left_in_key: PerItem


def start(items: Items) -> Coverage:
    never = jnp.zeros(items.kind.shape, bool)
    return Coverage(never.astype(int), never, never, jnp.full((len(never), 1), NONE), never)


def advance(
    items: Items, visible: PerItem, required: PerItem, old: Coverage, token: Int[Array, " batch"]
) -> tuple[Coverage, CoverageFeatures]:
    def any_linked(left: Array, right: Array, where: PerItem) -> PerItem:
        return count_linked(left, right, where & visible) > 0

    hit = visible & (items.token == token[:, None])
    value = jnp.where(hit, items.value, NONE).max(axis=1, keepdims=True)
    is_value: Bool[Array, "batch 1"] = value != NONE
    new = Coverage(
        old.mentions + (is_value & (items.value == value)),
        old.subject_said | (is_value & (items.subject == value)),
        old.copied | hit,
        jnp.where(is_value, value, old.last_value),
        jnp.where(hit.any(axis=1, keepdims=True), any_linked(items.key, items.key, hit), old.has_last_key),
    )
    pending, has_last = required & (new.mentions == 0), new.last_value != NONE
    is_last = has_last & (items.value == new.last_value)
    is_left = visible & (items.kind == SLOT) & (new.mentions == 0)
    left_in_key = count_linked(items.key, items.key, is_left)
    return new, CoverageFeatures(
        hit,
        pending,
        new.mentions > 0,
        new.mentions > 1,
        new.copied,
        items.follows == token[:, None],
        is_last,
        new.subject_said,
        has_last & (items.subject == new.last_value),
        any_linked(items.value, items.subject, is_last),
        new.has_last_key,
        any_linked(items.key, items.key, pending),
        any_linked(items.value, items.subject, pending),
        is_left & new.has_last_key,
        left_in_key == 1,
        left_in_key == 2,
    )


def follow(
    items: Items, visible: PerItem, required: PerItem, old: Coverage, tokens: Int[Array, "batch steps"]
) -> tuple[Coverage, CoverageFeatures]:
    """Apply `advance` to several tokens. The features get an axis for the steps, after the batch's."""
    new, features = jax.lax.scan(
        lambda old, token: advance(items, visible, required, old, token), old, tokens.T
    )
    return new, jax.tree.map(lambda x: x.swapaxes(0, 1), features)
