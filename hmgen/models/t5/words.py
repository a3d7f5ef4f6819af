"""The writer's output words. Each is one token, so that no name or number can be spelt out of pieces."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from jaxtyping import Float

from hmgen.models.t5.published_files import END_PIECE, SPACE, START_PIECE, UNKNOWN_PIECE, Pieces
from hmgen.text.vocabulary import Index
from hmgen.token_ids import END

_LATER_PIECES = 0.2  # their weight, which tells apart the words that share a first piece
_STEEPNESS = 1.5  # of the fall in the words' frequency with their rank
_MARKS = (". ", ", ", " a ", " and ")


def whole_words(pieces: Pieces, trained: Iterable[str], is_plain: Callable[[str], bool]) -> Index:
    """Return the references' words, and the tokenizer's own, but none that is commoner with a capital."""
    own = (
        f" {word} "
        for word, rank in pieces.words.items()
        if len(word) > 1 and word.islower() and rank < pieces.words.get(word.capitalize(), rank + 1)
    )
    return Index(dict.fromkeys([*trained, *_MARKS, *filter(is_plain, own)]))


def spelling_of(token: str, pieces: Pieces) -> list[int]:
    """Return a token's pieces, without a bare space."""
    if token[0] != " " and token.strip() in pieces.numbers:
        return [pieces.numbers[token.strip()]]
    found = [piece for piece in pieces.of(token.strip()) if piece != pieces.numbers.get(SPACE)]
    return found or [UNKNOWN_PIECE]


def tables(words: Index, pieces: Pieces, params: dict[str, Any]) -> dict[str, Float[np.ndarray, "..."]]:
    """Return the tables of whole words.

    One of several pieces is read as their mean, and said by its first.
    """
    own = (spelling_of(token, pieces) for token in words.strings)
    read = [[START_PIECE], [UNKNOWN_PIECE], [END_PIECE], *own]
    said = [pieces.of("a")[:1] if number == words.id(" a ") else some for number, some in enumerate(read)]
    read[END] = [START_PIECE]  # Our end is also the first input.
    outputs = params["outputs"]
    later = _LATER_PIECES * (outputs - outputs.mean(axis=0))
    # The words that share a first piece share its probability, by their rank, as "." and ". " do.
    firsts, weights = np.array([some[0] for some in said]), np.arange(1, len(said) + 1) ** -_STEEPNESS
    return {
        "words_in": np.array([params["pieces"][some].mean(axis=0) for some in read]),
        "words_out": np.array([outputs[first] + later[rest].sum(axis=0) for first, *rest in said]),
        "words_share": np.log(weights / np.bincount(firsts, weights)[firsts]).astype(np.float32),
    }
