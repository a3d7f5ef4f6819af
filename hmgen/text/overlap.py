"""Two measures of shared words: BM25 and ROUGE-L."""

import math
from collections.abc import Iterable, Sequence

K1, B = 1.5, 0.75
ROUGE_BETA = 1.2


def idf(documents: int, with_term: int) -> float:
    return math.log(1 + (documents - with_term + 0.5) / (with_term + 0.5))


def bm25(terms: Iterable[str], documents: Sequence[Sequence[str]]) -> list[float]:
    """Return each document's score. The collection is the documents themselves."""
    mean_length = sum(map(len, documents)) / max(len(documents), 1) or 1
    scores = [0.0] * len(documents)
    for term in terms:
        counts = [document.count(term) for document in documents]
        weight = idf(len(documents), sum(map(bool, counts)))
        for number, count in enumerate(counts):
            damping = K1 * (1 - B + B * len(documents[number]) / mean_length)
            scores[number] += weight * count * (K1 + 1) / (count + damping)
    return scores


def common_subsequence(left: Sequence[str], right: Sequence[str]) -> int:
    """Return the longest common subsequence's length, by the method of Crochemore et al. (2001)."""
    places: dict[str, int] = {}
    for position, token in enumerate(left):
        places[token] = places.get(token, 0) | 1 << position
    row = every = (1 << len(left)) - 1
    for token in right:
        matched = row & places.get(token, 0)
        row = ((row + matched) | (row - matched)) & every
    return len(left) - row.bit_count()


def rouge_l(candidate: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Return ROUGE-L, from 0 to 1. As in MS MARCO's scorer, precision and recall each take their best."""
    shared = [common_subsequence(candidate, reference) for reference in references]
    if not any(shared):
        return 0.0
    precision = max(shared) / len(candidate)
    recall = max(count / len(reference) for count, reference in zip(shared, references, strict=True) if count)
    return (1 + ROUGE_BETA**2) * precision * recall / (recall + ROUGE_BETA**2 * precision)
