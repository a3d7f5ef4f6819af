"""Word vectors in GloVe's text format: a word and its numbers on each line."""

import logging
from pathlib import Path

import numpy as np
from jaxtyping import Float

from hmgen.errors import InputError
from hmgen.text.tokens import fold_token
from hmgen.text.vocabulary import Index

log = logging.getLogger(__name__)


def with_vectors(
    table: Float[np.ndarray, "words width"], index: Index, path: Path
) -> Float[np.ndarray, "words width"]:
    """Return `table`, with the file's vector for each word that it has.

    Of a word's cases, the first counts.
    """
    table, found, width = np.array(table), set(), table.shape[1]
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, start=1):
                word, _, rest = line.strip(" \n").replace("\t", " ").partition(" ")
                word = fold_token(word)
                if word not in index or word in found or (number == 1 and word.isdigit() and rest.isdigit()):
                    continue
                if (vector := _vector(rest.split(), width, f"{path}:{number}")) is not None:
                    table[index.id(word)] = vector
                    found.add(word)
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; expected GloVe's text file, unpacked") from None
    if not found:
        raise InputError(
            f"{path}: it has no word of the training set; expected a word and its numbers a line"
        )
    log.info("%s: vectors for %d of %d words", path, len(found), len(index.strings))
    return table


def _vector(fields: list[str], width: int, where: str) -> Float[np.ndarray, " width"] | None:
    try:
        vector = np.array(fields, np.float32)
    except ValueError:
        if len(fields) > width:  # The largest GloVe file has a few entries with spaces in them.
            return None
        raise InputError(f"{where}: expected a word and then numbers, with spaces between") from None
    if len(vector) != width:
        raise InputError(f"{where}: a vector has {len(vector)} numbers, and word_width is {width}")
    if not np.isfinite(vector).all():
        raise InputError(f"{where}: a number is not finite")
    return vector
