"""A function and its arguments, for `hmgen gradcheck`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from hmgen.text.vocabulary import RESERVED
from hmgen.token_ids import END, PAD

MASKS = {"full": [True] * 4, "partial": [True, True, False, False], "empty": [False] * 4}
ITEMS, WIDTH, WORDS = 4, 3, 7


class GradientCase(NamedTuple):
    function: Callable[..., Any]
    arguments: Callable[[np.ndarray], tuple[Any, ...]]  # for a mask
    reverse_only: bool = False


def targets_for(mask: np.ndarray) -> np.ndarray:
    """Return targets with a word, a value that is in two slots, that value again, the end, and padding."""
    copy = ~0 if mask.any() else RESERVED
    return np.array([RESERVED + 1, copy, copy, *([~1, END] if mask.all() else [END, PAD])], np.int32)
