"""reader-copy's word-match features: of each token for the writer, and of each passage for the selector."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from jaxtyping import Float, Int

from hmgen.models.reader.batch import MARKS, SUFFIXES
from hmgen.text.overlap import bm25, idf
from hmgen.text.vocabulary import RESERVED, Index
from hmgen.text.words import Words

LOWER, CAPITALISED, CAPITALS, YEAR, NUMBER, STOP, COMMA, SYMBOL, OPENING = range(MARKS["shape"])
_COMMONEST, _RAREST = 10, 5000  # the ranks between which a word's weight rises from nearly 0 to 1
_NEARNESS = 0.8 ** np.arange(1, 11)  # what a match counts for, at each distance from a token
_COPULAS = {"is", "are", "was", "were", "refers", "means"}


@lru_cache(maxsize=1 << 16)
def _spelling(token: str) -> tuple[int, int]:
    if token[0].isdigit():
        shape = YEAR if len(token) == 4 and token.startswith(("1", "20")) else NUMBER
    elif token[0].isalpha():
        shape = CAPITALS if token.isupper() and len(token) > 1 else CAPITALISED * token[0].isupper()
    else:
        shape = STOP if token in ".!?" else COMMA if token in ",;:" else SYMBOL
    return zlib.crc32(token[-3:].lower().encode()) % SUFFIXES, shape


class Described:
    """What can be said of a text's tokens before the question is known."""

    def __init__(self, words: Words, index: Index) -> None:
        self.words = words
        self.ids = np.array([index.id(word) for word in words.folded], np.int32)
        self.suffixes, self.shapes = np.array([*map(_spelling, words.written)], np.int32).reshape(-1, 2).T
        # The index is sorted by how many texts have a word, so by Zipf's law a rank stands for an idf.
        ranks = np.where(self.ids >= RESERVED, self.ids - RESERVED + 1, _RAREST)
        rarity = np.clip(np.log(ranks / _COMMONEST) / math.log(_RAREST / _COMMONEST), 0.02, 1)
        self.weights = np.where(self.shapes < STOP, rarity, 0.0)
        for first in (sentence.start for sentence in words.sentences if len(words)):
            if self.shapes[first] == CAPITALISED:
                self.shapes[first] = OPENING


def _shares(question: Described) -> dict[str, float]:
    """Return each stem's share of the question's weight."""
    weights = {s: w for s, w in zip(question.words.stems, question.weights.tolist(), strict=True) if w}
    return {stem: weight / sum(weights.values()) for stem, weight in weights.items()}


def _covered(shares: dict[str, float], stems: set[str]) -> float:
    return sum((share for stem, share in shares.items() if stem in stems), 0.0)


def _level(name: str, fractions: Float[np.ndarray, " n"]) -> Int[np.ndarray, " n"]:
    return np.minimum(np.ceil(fractions * (MARKS[name] - 1) - 1e-6), MARKS[name] - 1).astype(int)


def token_features(text: Described, other: Described) -> Int[np.ndarray, "tokens features"]:
    """Return the columns from `Text.suffixes` on, for the tokens of one text given the other."""
    words, shares, exact = text.words, _shares(other), set(other.words.folded)
    places = {stem: place for place, stem in enumerate(other.words.stems, start=1) if stem in shares}
    aligned = np.array([places.get(stem, 0) for stem in words.stems], int)
    covers = np.array([_covered(shares, stems) for stems in words.sentence_stems])
    lengths = [sentence.stop - sentence.start for sentence in words.sentences]
    matches, reach = np.array([0.0, *(shares.get(stem, 0) for stem in words.stems), 0]), len(_NEARNESS)
    marks = {
        "shape": text.shapes,
        "rarity": _level("rarity", text.weights),
        "match": (aligned > 0) * np.array([1 + (word in exact) for word in words.folded], int),
        "sentence": np.repeat(_level("sentence", covers), lengths),
        "rank": np.repeat(np.minimum((covers[:, None] < covers[None]).sum(1), MARKS["rank"] - 1), lengths),
        "before": _level("before", np.convolve(matches, _NEARNESS)[: len(words)] ** 0.5),
        "after": _level("after", np.convolve(matches, _NEARNESS[::-1])[reach + 1 :][: len(words)] ** 0.5),
    }
    return np.column_stack([text.suffixes, aligned, *(marks[name] for name in MARKS)]).astype(np.int32)


def _sentence_features(
    passage: Described, best: int, shares: dict[str, float]
) -> tuple[list[float], list[int]]:
    """Return how much a sentence looks like an answer: its measures, and three telling words."""
    sentence = passage.words.sentences[best]
    folded, stems = passage.words.folded[sentence], passage.words.stems[sentence]
    ids, shapes = [*passage.ids[sentence].tolist(), 0, 0], passage.shapes[sentence].tolist()
    is_key = [shares.get(stem, 0) > 0.5 / max(len(shares), 1) for stem in stems]
    first = is_key.index(True) if any(is_key) else len(stems)
    after = next((place for place in range(first, len(stems)) if not is_key[place]), len(stems))
    new = [shape for shape, stem in zip(shapes, stems, strict=True) if stem not in shares]
    copula = next((place for place, word in enumerate(folded) if word in _COPULAS), None)
    measures = [
        math.log1p(len(stems)) / 4,
        1 / (1 + first) * any(is_key),
        *(min(new.count(shape), 3) / 3 for shape in (YEAR, NUMBER, CAPITALISED)),
        "(" in folded[first : first + 6],
        shapes[-1:] == [STOP],
        copula is not None and folded[copula + 1 : copula + 2] in (["a"], ["an"], ["the"]),
        _covered(shares, set(stems[: copula or 0])),
        _covered(shares, set(stems[:5])),
    ]
    return [*map(float, measures)], [ids[0], ids[1], ids[after]]


def passage_features(question: Described, passages: Sequence[Described]) -> Int[np.ndarray, "passages _"]:
    """Return each passage's `MEASURES` and `CUES`. None depends on the order of the passages."""
    shares, texts = _shares(question), [passage.words for passage in passages]
    stems = [set(text.stems) for text in texts]
    holders = {stem: sum(stem in some for some in stems) for stem in shares}
    telling = {stem: share * idf(len(texts), holders[stem]) / 2 for stem, share in shares.items()}
    terms = [word for word in question.words.folded if word[0].isalnum()]
    exact_scores = bm25(terms, [text.folded for text in texts])
    stem_scores = bm25(shares, [text.stems for text in texts])
    pairs = {pair: sum(shares.get(stem, 0) for stem in pair) / 2 for pair in pairwise(question.words.stems)}
    found = sum(share for stem, share in shares.items() if holders[stem])
    matches, shapes, cues = [], [], []
    for number, (passage, text) in enumerate(zip(passages, texts, strict=True)):
        sentences, adjacent = text.sentence_stems, set(pairwise(text.stems))
        covers = [_covered(shares, sentence) for sentence in sentences]
        matches.append(
            [
                exact_scores[number] / 8,
                stem_scores[number] / 8,
                _covered(shares, stems[number]),
                _covered(telling, stems[number]),
                max(covers),
                max(_covered(telling, sentence) for sentence in sentences),
                max(_covered(shares, a | b) for a, b in pairwise([set(), *sentences])),
                sum(share for pair, share in pairs.items() if pair in adjacent),
                min(sum(stem in shares for stem in text.stems) / max(len(text), 1) * 3, 1),
                sum(w * math.log1p(text.stems.count(stem)) for stem, w in shares.items()),
            ]
        )
        measures, words = _sentence_features(passage, covers.index(max(covers)), shares)
        sizes = [math.log1p(len(text)) / 5, len(sentences) == 1, math.log1p(len(shares)) / 3]
        shapes.append([*measures, *sizes, found, math.log(len(texts)) / 3])
        cues.append([*[*question.ids.tolist(), 0, 0][:2], *words])
    own = np.array(matches)
    numbers = np.hstack([own, own.max(axis=0) - own, np.array(shapes)])
    return np.hstack([np.rint(100 * np.minimum(numbers, 5)), np.array(cues)]).astype(np.int32)
