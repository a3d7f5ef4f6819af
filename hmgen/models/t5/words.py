"""The writer's output words. Each is one token, so that no name or number can be spelt out of pieces."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from jaxtyping import Float

from hmgen.models.t5.published_files import END_PIECE, START_PIECE, UNKNOWN_PIECE, Pieces
from hmgen.text.vocabulary import END, Index

SPACE = "▁"
_LATER_PIECES = 0.2  # their weight, which tells apart the words that share a first piece
_MARKS = (". ", ", ", " a ", " and ")


def whole_words(pieces: Pieces, trained: Iterable[str], is_plain: Callable[[str], bool]) -> Index:
    """The references' words, and the tokenizer's own, but for those that are commoner with a capital."""
    ranked = sorted(pieces.numbers, key=pieces.numbers.__getitem__)
    own = (
        f" {word} "
        for piece in ranked
        if piece[0] == SPACE and len(word := piece[1:]) > 1 and word.isalpha() and word.islower()
        if pieces.numbers[piece] < pieces.numbers.get(SPACE + word.capitalize(), len(ranked))
    )
    return Index(dict.fromkeys([*trained, *_MARKS, *filter(is_plain, own)]))


def _spelt(token: str, pieces: Pieces) -> list[int]:
    if token[0] != " " and token.strip() in pieces.numbers:
        return [pieces.numbers[token.strip()]]
    return list(pieces.of(token.strip())) or [UNKNOWN_PIECE]


def tables(words: Index, pieces: Pieces, params: dict[str, Any]) -> dict[str, Float[np.ndarray, "_ width"]]:
    """A word of several pieces is read as their mean, and said by its first. "a" starts with a space."""
    space = pieces.numbers.get(SPACE)
    spelt = [[START_PIECE], [UNKNOWN_PIECE], [END_PIECE], *(_spelt(token, pieces) for token in words.strings)]
    read = [[piece for piece in some if piece != space] or some for some in spelt]
    said = [some[:1] if number == words.id(" a ") else read[number] for number, some in enumerate(spelt)]
    read[END] = [START_PIECE]  # Our end is also the first input.
    outputs = params["outputs"]
    later = _LATER_PIECES * (outputs - outputs.mean(axis=0))
    return {
        "words_in": np.array([params["pieces"][some].mean(axis=0) for some in read]),
        "words_out": np.array([outputs[first] + later[rest].sum(axis=0) for first, *rest in said]),
        "sentinels_in": params["pieces"][pieces.sentinels],
        "sentinels_out": params["outputs"][pieces.sentinels],
    }
