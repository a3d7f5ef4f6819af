"""What a text has said so far, as features of each item. Without them, T5 rambles once it may not stop."""

from typing import NamedTuple

import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.models.facts.batch import NONE, Items

MOST_OWED = 3  # More values than this count as so many.
USUAL_LULL = 7  # words between two values


class Marks(NamedTuple):
    """Each is of an item's value."""

    is_said: Bool[Array, "batch steps items"]
    is_latest: Bool[Array, "batch steps items"]
    is_about_latest: Bool[Array, "batch steps items"]
    is_owed: Bool[Array, "batch steps items"]
    is_subject: Bool[Array, "batch steps items"]
    is_said_subject: Bool[Array, "batch steps items"]


class Checklist(NamedTuple):
    marks: Float[Array, "batch steps items marks"]
    owed: Int[Array, "batch steps"]  # how many values
    delay: Float[Array, "batch steps"]  # the words since the last value, beyond the usual


def says(items: Items, tokens: Int[Array, "batch steps"]) -> Bool[Array, "batch steps items"]:
    """Return whether a token is a spelling of an item's value."""
    value = jnp.where(items.token[:, None] == tokens[..., None], items.value[:, None], NONE).max(axis=2)
    return (value != NONE)[..., None] & (items.value[:, None] == value[..., None])


def checklist(
    items: Items, when: Int[Array, "batch steps items"], now: Int[Array, "_ _"], dtype: jnp.dtype
) -> Checklist:
    """Return the checklist at each step. `when` is the step at which each value was last said, or 0."""
    is_value, is_said, is_counted = (items.value != NONE)[:, None], when > 0, (items.position > 0)[:, None]
    is_latest = is_said & (when == when.max(axis=2, keepdims=True))
    latest = jnp.where(is_latest, items.value[:, None], NONE).max(axis=2, keepdims=True)
    is_required = ((items.value[:, :, None] == items.value[:, None]) & is_counted).any(axis=2)[:, None]
    is_subject = (items.value[:, :, None] == items.subject[:, None]).any(axis=2)[:, None] & is_value
    found = Marks(
        is_said,
        is_latest,
        (items.subject[:, None] == latest) & (latest != NONE),
        is_required & ~is_said,
        jnp.broadcast_to(is_subject, when.shape),
        is_subject & is_said,
    )
    return Checklist(
        jnp.stack(found, axis=-1).astype(dtype),
        jnp.minimum((is_counted & ~is_said).sum(axis=2), MOST_OWED),
        jnp.maximum(now - when.max(axis=2) - USUAL_LULL, 0).astype(dtype),
    )
