"""The arrays of the faithful model. An item is anything that it can copy."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Int

SLOT, FORM, KEY_WORD, QUESTION_WORD = 1, 2, 3, 4  # the kinds of item; 0 is padding
NONE = -1
UNLABELLED, NOT_AN_ANSWER, ANSWER = 0, 1, 2
EQUIVALENT_KEY, ASKED_KEY = 1, 2
KEY_WORDS, NAME_FEATURES, SHAPE_FEATURES = 4, 3, 3

Column = Int[Any, "*items"]


class Items(NamedTuple):
    kind: Column
    token: Column  # what a copy outputs: a word's id, or ~j for the record's jth copyable string
    follows: Column = 0  # the token before it in its key or in the question
    value: Column = NONE  # A record's values and subjects are numbered together, in alphabetical order.
    subject: Column = NONE
    key: Column = NONE  # numbered within the record
    key_id: Column = 0
    position: Column = 0  # in the question
    in_question: Column = 0  # 1 if the question says the value, + 2 its subject, + 4 a word of its key
    required: Column = 0  # by must_mention
    # Only training fills these, from the reference and the answers.
    said: Column = 0
    answers_here: Column = 0  # The reference gives this slot as an answer, with a verb that fits.
    other_role: Column = 0  # The reference gives the value a role that another of its slots has.
    echoed: Column = 0  # The reference has the words of the key.
    faulty: Column = 0
    label: Column = UNLABELLED
    asked: Column = 0


FEATURES = KEY_WORDS + NAME_FEATURES + SHAPE_FEATURES
COLUMNS = len(Items._fields) + FEATURES


class ItemBatch(NamedTuple):
    """Rows padded with 0."""

    question: Int[Any, "batch question"]  # word ids
    question_values: Int[Any, "batch question"]  # the value that the token says, or NONE
    padded_items: Items
    key_words: Int[Any, "batch items key_words"]  # word ids
    names: Int[Any, "batch items names"]  # features that name the value
    shapes: Int[Any, "batch items shapes"]  # and that describe its shape
    targets: Int[Any, "batch steps"]

    @property
    def items(self) -> Items:
        """Return the items, with NONE for the numbers of padding, where 0 would be a value's."""
        items = jax.tree.map(jnp.asarray, self.padded_items)
        numbers = {name: getattr(items, name) for name in ("value", "subject", "key")}
        return items._replace(**{name: jnp.where(items.kind > 0, x, NONE) for name, x in numbers.items()})


def named_columns(
    slots: Int[np.ndarray, "*items columns"],
) -> tuple[Items, np.ndarray, np.ndarray, np.ndarray]:
    """Return views of an example's columns: `Items`, keys' words, and the features of names and of shapes."""
    key_words, names, shapes = np.split(
        slots[..., -FEATURES:], [KEY_WORDS, KEY_WORDS + NAME_FEATURES], axis=-1
    )
    return Items(*np.moveaxis(slots[..., :-FEATURES], -1, 0)), key_words, names, shapes
