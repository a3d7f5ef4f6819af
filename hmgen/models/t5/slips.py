"""Slips of the keyboard in a question. A T5 reads a misspelt word as other pieces altogether."""

from collections.abc import Sequence

import regex

from hmgen.models.faithful.facts.wording import is_typo_of
from hmgen.models.t5.published_files import Pieces

_WORD = regex.compile(r"(?<![\w'’])\p{L}{2,}(?![\w'’])")


def _is_slip(typed: str, word: str) -> bool:
    """Another letter, or one more at the end, more often makes a rare word: "prune" is no "prone"."""
    is_substitution = len(typed) == len(word) and sorted(typed) != sorted(word)
    return not (is_substitution or typed.startswith(word) or word.startswith(typed)) and is_typo_of(
        typed, word
    )


def without_slips(question: str, at_hand: Sequence[str], pieces: Pieces) -> str:
    """A word that is neither `at_hand` nor one piece becomes the first of those that it is a slip for."""
    known = {word.lower(): word for word in at_hand if word.isalpha()}

    def meant(match: regex.Match[str]) -> str:
        typed = match[0].lower()
        if typed in known or typed in pieces.words or typed in pieces.numbers:
            return match[0]
        near = [word for lowered, word in known.items() if is_typo_of(typed, lowered)]
        others = (word for word in pieces.words if match[0].islower() and _is_slip(typed, word))
        return near[0] if near else next(others, match[0])

    return _WORD.sub(meant, question)
