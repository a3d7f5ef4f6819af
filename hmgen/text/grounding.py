"""What a training set shows about its facts: how they are asked for, and how they are put into words."""

from typing import NamedTuple

from pydantic import BaseModel

from hmgen.text.values import TOPIC_KEYS

BACKWARDS = "\t"  # before a key, where the question names its value and asks for the subject


class QuestionTemplate(NamedTuple):
    """A question without its names, and what it asked for. With no keys, its memories never answered it."""

    words: str
    keys: tuple[str, ...]
    uses: int


class Grounding(BaseModel):
    """It is counted, and so the same on any machine. Keys and values are folded."""

    named_keys: list[str] = list(TOPIC_KEYS)  # A question usually names their value, as it does a topic.
    same_as: dict[str, str] = {}  # by key, the one that stands for its fact
    yes_no_keys: list[str] = []
    affixes: dict[str, tuple[str, str]] = {}  # by key, the symbols before and after a bare number
    phrases: dict[str, dict[str, list[str]]] = {}  # by key and value, commonest first
    hints: dict[str, dict[str, float]] = {}  # by word and key: which of two slots with one value is asked for

    wordings: list[QuestionTemplate] = []  # The name is in stored vocabularies.
    holds_only_answers: bool = False  # Memories hold their question's answer, and no other fact.
    cues: dict[str, list[str]] = {}  # by key, the words that only its references use
    asides: dict[
        str, str
    ] = {}  # by question template, the key whose value its references open with, as "Yes,"

    longest_lists: dict[str, int] = {}  # by each key that the writer has learned to state
    only_phrased: list[str] = []  # No reference spells out a value of these keys.
    said_together: list[tuple[str, ...]] | None = None  # None if the writer can join any keys
    has_subjects: bool = True  # Some memory is a graph.
    enriches: bool = True  # References state more than was asked.
    says_everything: bool = False  # With no question, they state the whole memory.
    keeps_order: bool = False  # They list values in the memory's order.
    words_new_keys: bool = True  # There are keys enough to learn how to put an unknown one into words.
    echoes_questions: bool = True  # References take rare words from their questions.

    def fact_key(self, key: str) -> str:
        return self.same_as.get(key, key)
