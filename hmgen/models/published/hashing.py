"""Hashed features that let the default model embed a value that it has never seen."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

SPELLING_FEATURES = 8
ROLE_FEATURES = 4


def _hashed(features: list[str], buckets: int) -> tuple[int, ...]:
    # Not hash(), which changes from one process to the next.
    return tuple(zlib.crc32(f"{kind}:{text}".encode()) % buckets for kind, text in enumerate(features))


def spare_row(folded_value: str, rows: int) -> int:
    """Return the row of the untrained embeddings that a value takes under `spare_entities`."""
    return _hashed([folded_value], rows)[0]


@lru_cache(maxsize=1 << 16)
def spelling_features(folded_value: str, buckets: int) -> tuple[int, ...]:
    """Return the value whole, its shape, and character n-grams from its start, middle and end."""
    text, middle = folded_value, len(folded_value) // 2
    shape = f"{min(text.count(' '), 4)} {text[0].isdigit()} {text[-1].isalnum()}"
    ngrams = [text[:1], text[:3], text[middle : middle + 3], text[-3:], text[-6:], text[:6]]
    return _hashed([text, shape, *ngrams], buckets)


@lru_cache(maxsize=1 << 16)
def role_features(key: str, rank: int, count: int, in_question: bool, buckets: int) -> tuple[int, ...]:
    """Return where a value stands among the `count` values of its key, and whether the question says it.

    The rank is alphabetical, so it owes nothing to the order of the slots. It gives the decoder a name
    for each of a film's actors that is the same in every film, and shows when a list is at its end.
    """
    after = count - 1 - rank
    return _hashed([f"{key} {rank}", f"{key} {min(after, 2)}", f"{rank}", f"{key} {in_question}"], buckets)


def hashed_features(
    keys: Sequence[str], values: Sequence[str], in_question: set[str], buckets: int
) -> list[tuple[int, ...]]:
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for key, value in sorted(zip(keys, values, strict=True)):
        ranks[key].setdefault(value, len(ranks[key]))
    return [
        role_features(key, ranks[key][value], len(ranks[key]), value in in_question, buckets)
        + spelling_features(value, buckets)
        for key, value in zip(keys, values, strict=True)
    ]
