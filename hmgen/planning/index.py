"""Facts as a sparse matrix, in which following a key takes as long as its result, however many there are."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from jaxtyping import Bool, Int
from scipy import sparse

from hmgen.planning.quantities import quantity
from hmgen.text.tokens import fold, key_words
from hmgen.text.values import identity, truth

Fact = tuple[str, str, str]  # subject, key, value
Numbers = Int[np.ndarray, " _"]  # of nodes or of facts
Step = (
    int  # twice a key's number, and one more to go from a value to its subjects; `step ^ 1` is the way back
)
Steps = Bool[np.ndarray, " steps"]  # a type: the steps that its nodes may take
SAMPLED, MOSTLY = 200, 0.8  # A key's sort is that of most of its first values.
ALIKE = 0.2  # Nodes are of one type if this share of those with the rarer step have the other too.


class Key(NamedTuple):
    text: str
    name: str  # its words, folded
    sort: Literal["name", "truth", "number", "date"]
    units: frozenset[str] = frozenset()

    @property
    def is_ordered(self) -> bool:
        return self.sort in ("number", "date")


def key_name(key: str) -> str:
    return fold(" ".join(key_words(key)) or key)


def _key(text: str, values: Sequence[str]) -> Key:
    name, amounts = key_name(text), [*filter(None, map(quantity, values))]
    if all(map(truth, values)):
        return Key(text, name, "truth")
    if len(amounts) < MOSTLY * len(values):
        return Key(text, name, "name")
    if all(amount.as_date() for amount in amounts):
        return Key(text, name, "date")
    return Key(text, name, "number", frozenset(amount.unit for amount in amounts) - {""})


def _in_order(numbers: Numbers) -> Numbers:
    return numbers[np.sort(np.unique(numbers, return_index=True)[1])]


class FactIndex:
    """A node is the number of one of its spellings. A value that is spelt like a subject is that subject."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        numbers, cells = dict[str, int](), array("i")
        for fact in facts:
            cells.extend([numbers.setdefault(text, len(numbers)) for text in fact])
        self.texts, rows = list(numbers), np.frombuffer(cells, np.int32).reshape(-1, 3)
        del numbers
        self.rows = rows[np.sort(np.unique(rows, axis=0, return_index=True)[1])]  # spellings, by fact
        self.subjects = _in_order(self.rows[:, 0])
        self.by_name: dict[str, tuple[int, ...]] = {}  # folded
        self.ends = self._nodes()[self.rows[:, [0, 2]]]  # by fact, its subject's and its value's node
        self.keys, key_of = self._keys()
        self.longest_name = max((name.count(" ") + 1 for name in self.by_name), default=0)

        steps, size = (2 * key_of[:, None] + np.arange(2)).ravel(), len(self.texts)
        self._facts_at = sparse.csr_array(
            (steps + 1, (self.ends.ravel(), np.arange(len(steps)))), (size, len(steps))
        )
        self._nodes_with = sparse.csr_array(
            (np.ones(len(steps), bool), (steps, self.ends.ravel())), (2 * len(self.keys), size)
        ).astype(np.int32)
        shared = (self._nodes_with @ self._nodes_with.T).toarray()
        self.sizes = sizes = shared.diagonal()  # by step, how many nodes have it
        self.implies: Bool[np.ndarray, "steps steps"] = shared == sizes[:, None]
        is_link = np.array(
            [not backwards or key.sort == "name" for key in self.keys for backwards in (0, 1)], bool
        )
        # A price of 5 and a weight of 5 are one node, and have nothing to do with each other.
        self.alike: Bool[np.ndarray, "steps steps"] = (shared >= ALIKE * np.minimum.outer(sizes, sizes)) & (
            np.outer(is_link, is_link) | np.eye(len(sizes), dtype=bool)
        )

    def spelt(self, path: Iterable[Step]) -> list[tuple[str, bool]]:
        """So that it holds for another table with those keys."""
        return [(self.keys[step // 2].name, bool(step % 2)) for step in path]

    def goes_both_ways(self, step: Step) -> bool:
        """As manager does. The types of its ends then say nothing of which way a question follows it."""
        return bool(self.alike[step, step ^ 1])

    def _nodes(self) -> Numbers:
        node_of, values = (
            np.arange(len(self.texts), dtype=np.int32),
            np.setdiff1d(self.rows[:, 2], self.subjects),
        )
        for are_subjects, spellings in ((True, self.subjects), (False, values)):
            for spelling in spellings.tolist():
                text = self.texts[spelling]
                known = self.by_name.get(name := fold(text), ())
                if not are_subjects and (
                    same := [n for n in known if identity(self.texts[n]) == identity(text)]
                ):
                    node_of[spelling] = same[0]
                else:
                    self.by_name[name] = (*known, spelling)
        return node_of

    def _keys(self) -> tuple[list[Key], Numbers]:
        numbers, number_of = dict[str, int](), np.zeros(len(self.texts), np.int32)
        for spelling in _in_order(self.rows[:, 1]).tolist():
            number_of[spelling] = numbers.setdefault(key_name(self.texts[spelling]), len(numbers))
        key_of = number_of[self.rows[:, 1]]
        by_key = np.split(np.argsort(key_of, kind="stable"), np.cumsum(np.bincount(key_of)))[:-1]
        values = ([self.texts[n] for n in _in_order(self.rows[facts, 2])[:SAMPLED]] for facts in by_key)
        return [
            _key(self.fact(facts[0])[1], some) for facts, some in zip(by_key, values, strict=True)
        ], key_of

    def fact(self, number: int) -> Fact:
        subject, key, value = (self.texts[spelling] for spelling in self.rows[number].tolist())
        return subject, key, value

    def leaving(self, nodes: Sequence[int] | Numbers) -> tuple[Numbers, Numbers]:
        """Each fact that one of `nodes` is part of, and the step that follows it from there."""
        rows = self._facts_at[np.asarray(nodes, np.int32)]
        return rows.indices // 2, rows.data - 1

    def follow(self, nodes: Sequence[int] | Numbers, step: Step) -> Numbers:
        """The facts, in the order of `nodes` and then of the table."""
        facts, steps = self.leaving(nodes)
        return facts[steps == step]

    def origins(self, facts: Numbers, step: Step) -> Numbers:
        return self.ends[facts, step % 2]

    def reached(self, facts: Numbers, step: Step) -> Numbers:
        return self.ends[facts, 1 - step % 2]

    def steps_of(self, nodes: Sequence[int] | Numbers) -> Numbers:
        return np.unique(self.leaving(nodes)[1])

    def nodes_with(self, step: Step) -> Numbers:
        return self._nodes_with[[step]].indices

    @cached_property
    def main_step(self) -> Step:
        """The one that most subjects have. They are what the table is about."""
        return 2 * int(self.sizes[::2].argmax())

    @cached_property
    def kinds(self) -> dict[str, list[int]]:
        """The subjects with each word that many names have, such as "lamp"."""
        subjects, found = self.nodes_with(self.main_step).tolist(), defaultdict[str, list[int]](list)
        for node in subjects:
            for word in {word for word in fold(self.texts[node]).split(" ") if word.isalpha()}:
                found[word].append(node)
        return {word: nodes for word, nodes in found.items() if len(nodes) >= max(2, len(subjects) / 50)}
