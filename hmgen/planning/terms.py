"""A question as terms: names, numbers, comparisons, and the words that ask for keys."""

from collections.abc import Mapping
from enum import IntEnum
from types import MappingProxyType
from typing import NamedTuple

from hmgen.planning.quantities import Quantity

LONGEST_QUESTION = 64  # terms


class UnclearError(Exception):
    """Why there is no answer, in words for the one who asked."""


def require(holds: object, why: str = "no query fits all of it") -> None:
    if not holds:
        raise UnclearError(why)


class Role(IntEnum):
    WORD = 1
    STRANGE = 2  # a word that nothing explains
    CUE = 3  # It asks for one of its keys.
    NAME = 4  # of a subject or a value
    NUMBER = 5
    KIND = 6  # a word of many subjects' names
    THINGS = 7  # a noun for the table's subjects
    COMPARISON = 8
    EXTREME = 9
    COUNT = 10
    NEGATION = 11


class Term(NamedTuple):
    role: Role
    word: str = ""  # folded
    keys: frozenset[int] = frozenset()  # that it asks for, that it is a value of, or that its unit fits
    nodes: tuple[int, ...] = ()
    text: str = ""  # as typed
    ending: str = ""
    quantity: Quantity | None = None
    signs: tuple[int, ...] = ()  # that pass a comparison on any key; none if it is only for its own
    own_signs: Mapping[int, tuple[int, ...]] = MappingProxyType({})  # by key: "older" is less of a date
    is_optional: bool = False  # It is a cue, but may also mean nothing.
    is_guess: bool = False


class Reading(NamedTuple):
    terms: tuple[Term, ...]
    wording: str = ""  # where training had this one, with another name
    doubt: float = 0.0  # that its guesses are wrong

    def of(self, *roles: Role) -> list[Term]:
        return [term for term in self.terms if term.role in roles]

    def says(self, words: frozenset[str]) -> bool:
        return any(term.word in words for term in self.of(Role.WORD))

    def is_bound(self, place: int) -> bool:
        """Whether a name is what something is compared with."""
        before = [term for term in self.terms[:place] if term.word not in ("the", "that", "of", "a", "an")]
        return bool(before) and (
            before[-1].word == "than" or (before[-1].role == Role.COMPARISON and not before[-1].ending)
        )

    @property
    def names(self) -> list[Term]:
        """But for bounds. A path starts from the first."""
        return [t for place, t in enumerate(self.terms) if t.role == Role.NAME and not self.is_bound(place)]
