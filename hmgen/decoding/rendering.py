"""Decoded tokens to text, with each copy traced to where it came from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import regex

from hmgen.records import Borrowed, Copy, Slot
from hmgen.text.english import SENTENCE_ENDS, takes_an
from hmgen.text.tokens import fold, join
from hmgen.text.vocabulary import Vocabulary

_HAS_ENDED = regex.compile(r"[.!?。！？][\"”’)]*$")
_ARTICLES = {" a ": " an ", " A ": " An "}


class Piece(NamedTuple):
    """One token of a text. A word has its spaces, as `text.tokenize` gives them, and a value has none."""

    source: Literal["vocabulary", "value", "subject", "key", "question", "phrase"]
    slot: int | None
    text: str
    before: str = ""  # a number's symbol or unit, which is not cited
    after: str = ""

    @property
    def is_whole_value(self) -> bool:
        return self.source in ("value", "subject", "phrase")


def _spelling(slot: Slot, memory: Sequence[Slot], vocabulary: Vocabulary, starts_sentence: bool) -> str:
    """Return the slot's value, in the letter case that a reader expects."""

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
    """Return "a" or "an" to fit the value, since the model says it before it knows what it will copy."""
    for a, an in _ARTICLES.items():
        if word in (a, an) and vocabulary.is_english:
            return an if takes_an(value) else a
    return word


def _capitalised(token: str) -> str:
    first = token.lstrip()[:1]
    is_plain = token.islower() and len(first.upper()) == 1
    return token.replace(first, first.upper(), 1) if is_plain else token


def render(
    pieces: Sequence[Piece],
    memory: Sequence[Slot],
    vocabulary: Vocabulary,
    capitalise: bool = False,
    stop: str = "",
) -> tuple[str, list[Copy], list[Borrowed]]:
    """Return the text, its copies and its borrowed words.

    `capitalise` is for a model whose words have no case. `stop` ends a text that has not ended.
    """
    tokens: list[str] = []
    copied: dict[int, Piece] = {}  # by token
    shares_stop = False  # The last value's own full stop stands for the sentence's.
    for piece in pieces:
        after_stop = not tokens or tokens[-1].endswith(tuple(f"{end} " for end in SENTENCE_ENDS))
        after_value = len(tokens) - 1 in copied and copied[len(tokens) - 1].is_whole_value
        token, starts_sentence = piece.text, after_stop and (shares_stop or not after_value)
        if shares_stop := token == ". " and after_stop and after_value:  # not "Jr.."
            continue
        if piece.source == "value" and piece.slot is not None and token == memory[piece.slot].value:
            token = _spelling(memory[piece.slot], memory, vocabulary, starts_sentence)
        if piece.is_whole_value:
            token = f" {piece.before}{token}{piece.after} "
        elif token.islower() and (usual := vocabulary.statistics.casing.get(token.strip())):
            # A key's "count" is no title, though references had only a Count.
            token = (
                token.replace(token.strip(), usual) if piece.source != "key" or not usual.istitle() else token
            )
        if piece.source != "vocabulary":
            if tokens and not after_value:
                tokens[-1] = _fitting_article(tokens[-1], token.strip(), vocabulary)
            copied[len(tokens)] = piece
        tokens.append(_capitalised(token) if capitalise and starts_sentence else token)
    text, starts = join(tokens)
    copies, borrowed = [], []
    for index, (source, slot, _, before, after) in copied.items():
        end = starts[index] + len(tokens[index].strip(" ")) - len(after)
        span = {"slot": slot, "start": starts[index] + len(before), "end": end}
        if source == "value":
            copies.append(Copy(**span))  # type: ignore[arg-type]
        else:
            borrowed.append(Borrowed(source=source, **span))  # type: ignore[arg-type]
    return text + stop.strip() if text and not _HAS_ENDED.search(text) else text, copies, borrowed
