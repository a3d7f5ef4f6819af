"""The keys that name a topic, when two values are the same, and when a word is only spelt like a value."""

from hmgen.text.english import FUNCTION_WORDS, SHORT_WORDS
from hmgen.text.tokens import clean, fold

TOPIC_KEY = "topic"
SUBJECT_KEY = "subject"  # of a slot that only names a node of a graph
TOPIC_KEYS = ("movie", TOPIC_KEY, SUBJECT_KEY)  # The released record format names all three.
YES, NO = "yes", "no"
_PLAIN = {"yes": YES, "true": YES, "✓": YES, "✔": YES, "no": NO, "false": NO, "✗": NO, "✘": NO}
# These are also grades, sizes and counts.
_TERSE = {"y": YES, "t": YES, "1": YES, "on": YES, "n": NO, "f": NO, "0": NO, "off": NO}


def truth(value: str, terse: bool = True) -> str | None:
    """Return YES or NO for a value that is one in any usual spelling, and otherwise None."""
    folded = fold(value)
    return _PLAIN.get(folded) or (_TERSE.get(folded) if terse else None)


def identity(value: str) -> str:
    """Fold a value, but keep a case that has meaning: "5 mW" is not "5 MW", and "US" is not "us"."""
    words = value.split()
    has_meaningful_case = any(word[1:] != word[1:].lower() for word in words) or any(map(str.isdigit, value))
    return clean(value) if has_meaningful_case else fold(value)


def is_other_word(found: str, written: str) -> bool:
    """Return whether only letter case parts a value from a common word: "us" is not US, and "a" is not A."""
    word = fold(found)
    if found == written or (written.islower() and found == written.capitalize()):
        return False
    return word in FUNCTION_WORDS or (word in SHORT_WORDS and written.isupper() and not found.isupper())
