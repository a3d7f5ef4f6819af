"""A question as the words that say what it asks for."""

from rapidfuzz.distance import OSA

from hmgen.records.record import Record
from hmgen.text.english import FUNCTION_WORDS
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import Mention, find_mentions, fold, tokenize

TOPIC, OTHER_VALUE, BREAK = "@", "#", ","
_SHORTEST_TYPO = 3


def is_typo_of(typed: str, word: str) -> bool:
    """Return whether `typed` is one edit from `word`, not in its first letter: "height" is no "weight"."""
    starts_alike = typed[0] == word[0] or typed[1::-1] == word[:2]
    is_long_enough = max(len(typed), len(word)) >= _SHORTEST_TYPO or sorted(typed) == sorted(word)
    return starts_alike and is_long_enough and typed.isalpha() and OSA.distance(typed, word) <= 1


def names_of(record: Record, grounding: Grounding) -> dict[str, str]:
    """Return what a question may call its topic, folded and as written."""
    names = [s.value for s in record.memory if fold(s.key) in grounding.named_keys]
    return {fold(name): name for name in [*names, *(s.subject for s in record.memory if s.subject)]}


def _mentions(record: Record, names: dict[str, str]) -> list[Mention]:
    """Return the question's names. A film called "Who" is named once in "who directed Who?"."""
    question = record.question
    found = find_mentions(question, {spelling: spelling for spelling in names})
    topics = []
    for name in dict.fromkeys(mention.value for mention in found):
        same = [mention for mention in found if mention.value == name]
        topics.append(([one for one in same if question[one.start : one.end] == names[name]] or same)[-1])

    def is_other_value(start: int, end: int, _: str) -> bool:
        text = question[start:end]
        is_free = all(end <= topic.start or topic.end <= start for topic in topics)
        return is_free and (text[0].isdigit() or (not text.islower() and (start > 0 or " " in text)))

    others = find_mentions(question, record.aliases(), is_other_value)
    return [*(m._replace(value=TOPIC) for m in topics), *(m._replace(value=OTHER_VALUE) for m in others)]


def question_template(record: Record, grounding: Grounding) -> list[str]:
    """Return the question's folded words, with a sign for each name and each break between clauses."""
    names, words = names_of(record, grounding), list[str]()
    tokens = tokenize(record.question, _mentions(record, names))
    is_named = any(isinstance(token, Mention) and token.value == TOPIC for token in tokens)
    parts = set() if is_named else {part for name in names for part in name.split(" ")} - FUNCTION_WORDS
    for place, token in enumerate(tokens):
        word = token.value if isinstance(token, Mention) else fold(token)
        if isinstance(token, str):
            is_part = word in parts or any(is_typo_of(word, part) for part in parts)
            if is_part or (not names and place and token.strip().istitle() and word not in FUNCTION_WORDS):
                word = TOPIC
            elif not any(map(str.isalnum, word)):
                word = BREAK if word in ",;?&" else ""
        if word and not (words and word == words[-1] and word in (TOPIC, BREAK)):
            words.append(word)
    return words[:-1] if words[-1:] == [BREAK] else words
