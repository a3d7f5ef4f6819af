"""Readings as the network's arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool

from hmgen.planning.index import FactIndex
from hmgen.planning.network import ENDINGS, FEATURES, SORTS, PlanBatch, padded_plans
from hmgen.planning.queries import Plan
from hmgen.planning.terms import Role, Term
from hmgen.text.vocabulary import Index

_WITH_WORDS = (Role.WORD, Role.CUE, Role.STRANGE)


class Lesson(NamedTuple):
    terms: Sequence[Term]
    first: Bool[np.ndarray, " steps"]
    plans: Sequence[Plan]  # Each gives the answers.


def word_of(term: Term) -> str:
    """Names, numbers and comparisons are known by their roles alone."""
    return term.word if term.role in _WITH_WORDS else ""


def batch_of(
    lessons: Sequence[Lesson], length: int, index: FactIndex, words: Index, keys: Index
) -> PlanBatch:
    ids, features = (
        np.zeros((len(lessons), length), np.int32),
        np.zeros((len(lessons), length, len(FEATURES)), np.int32),
    )
    matches = np.zeros((len(lessons), length, len(index.keys)), bool)
    for row, lesson in enumerate(lessons):
        earlier: set[int] = set()
        for place, term in enumerate(lesson.terms):
            cued = term.keys if term.role == Role.CUE else ()
            sorts = {"both ways" if index.goes_both_ways(2 * key) else index.keys[key].sort for key in cued}
            ids[row, place] = words.id(word_of(term))
            features[row, place] = (
                term.role,
                ENDINGS.index(term.ending),
                SORTS.index(min(sorts) if len(sorts) == 1 else ""),
                term.role == Role.CUE and bool(earlier & term.keys),
            )
            # That Ann is someone's manager says nothing of which way a question about her goes.
            held = [key for key in term.keys if term.role == Role.NAME and not index.goes_both_ways(2 * key)]
            matches[row, place, [*cued, *held]] = True
            earlier.update(cued)
    rows = [keys.id(key.name) if key.name in keys else 0 for key in index.keys]
    return PlanBatch(
        ids,
        features,
        matches,
        np.array([lesson.first for lesson in lessons]),
        *padded_plans([lesson.plans for lesson in lessons]),
        np.array(rows, np.int32),
        index.alike[np.arange(2 * len(rows)) ^ 1],
    )
