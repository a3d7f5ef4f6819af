"""Decoded tokens to text, with each copy traced to its slot."""

from collections.abc import Sequence

import regex

from hmgen.records import Copy, Slot
from hmgen.text import fold, join
from hmgen.vocabulary import END, Vocabulary

SENTENCE_ENDS = (".", "!", "?")
_ARTICLES = {" a ": " an ", " A ": " An "}
_VOWEL_SOUND = regex.compile(
    r"(?!eu|uni[^nm]|u[bst][aeio]|u[kr][aru]|ug[a]|one\b|u\.)[aeiouàáâäåèéêëíîóôöúü]|hour|hon[eo]|heir|8|1[18](\d\d)?\b"
)


def _spelling(slot: Slot, memory: Sequence[Slot], vocabulary: Vocabulary, starts_sentence: bool) -> str:
    """The slot's value, in the letter case that a reader expects."""

    def is_common_word(slot: Slot) -> bool:
        return (fold(slot.key), slot.value) in vocabulary.lower_case

    if is_common_word(slot):
        return slot.value if starts_sentence else slot.value.lower()
    if slot.value.islower():  # Perhaps a tag for a name that another slot spells properly.
        cased = [
            other.value for other in memory if other.value.lower() == slot.value and not is_common_word(other)
        ]
        return min(cased, default=slot.value)
    return slot.value


def _fitting_article(word: str, value: str, vocabulary: Vocabulary) -> str:
    """The model says "a" or "an" before it knows which value it will copy."""
    for a, an in _ARTICLES.items():
        if word in (a, an) and vocabulary.is_english:
            return an if _VOWEL_SOUND.match(value.lower()) else a
    return word


def render(
    tokens: Sequence[int], slots: Sequence[int], memory: Sequence[Slot], vocabulary: Vocabulary
) -> tuple[str, list[Copy]]:
    pieces: list[str] = []
    cited: dict[int, int] = {}  # piece -> slot
    for token, slot in zip(tokens, slots, strict=True):
        if token == END:
            break
        after_stop = not pieces or pieces[-1].rstrip().endswith(SENTENCE_ENDS)
        after_copy = len(pieces) - 1 in cited
        if token < 0:
            value = _spelling(memory[slot], memory, vocabulary, after_stop and not after_copy)
            if pieces and not after_copy:
                pieces[-1] = _fitting_article(pieces[-1], value, vocabulary)
            cited[len(pieces)] = slot
            pieces.append(f" {value} ")
        elif not (after_stop and after_copy and vocabulary.words.string(token) == ". "):  # not "Jr.."
            pieces.append(vocabulary.words.string(token))
    text, starts = join(pieces)
    return text, [
        Copy(slot=slot, start=starts[piece], end=starts[piece] + len(pieces[piece].strip(" ")))
        for piece, slot in cited.items()
    ]
