"""Which values a text says. Stricter than the match that encodes a record, which stored runs depend on."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import regex

from hmgen.records import Record
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import find_mentions, fold
from hmgen.text.values import is_other_word

# Between two words or numbers, as in "B-52" and "1990-1995", a hyphen is no sign.
_SIGN = r"(?<![\w%°'\"′″)\].-])-"
_MINUS = regex.compile(r"−|(?<![\w%°)])–(?=\d)")
_IS_NEGATED = regex.compile(rf"(?r)(?:{_SIGN}\p{{Sc}}?|\b(?i:minus|negative) )$")
_IS_FRACTION = regex.compile(r"(?r)(?<!\S)-?\.$")
_IS_HYPHEN = regex.compile(r"(?<=\w)-|(?<=\d )- ")
_NUMBER = regex.compile(r"(?:\p{Sc} )?\d")
_VERSION = regex.compile(r"\d+\.\d*[1-9]0+")  # 3.10, which may be a version that 3.1 is not


def with_plain_signs(text: str) -> str:
    return _MINUS.sub("-", text)


def is_negated(text: str, start: int) -> bool:
    return bool(_IS_NEGATED.match(text, 0, start))


class Values:
    """A record's values and subjects, and `others` that are to be looked for too."""

    def __init__(self, record: Record, others: Iterable[str] = ()) -> None:
        memory = record.memory
        usual = [
            (text, s.value)
            for s in memory
            if not _VERSION.fullmatch(s.value)
            for _, text in usual_forms(s.value)
        ]
        forms = [(text, slot.value) for slot in memory for text in slot.forms]
        names = [*others, *(slot.subject for slot in memory if slot.subject)]
        self._aliases: dict[str, str] = {}
        self._written: defaultdict[str, set[str]] = defaultdict(set)
        # Where two share a spelling, the later has it.
        for pairs in (zip(names, names, strict=True), usual, forms, ((s.value, s.value) for s in memory)):
            for spelling, value, text in sorted((self._fold(t), self._fold(v), t) for t, v in pairs):
                if spelling:
                    self._aliases[spelling] = value
                    self._written[spelling].add(text)

    @staticmethod
    def _fold(text: str) -> str:
        return fold(text if text.isascii() else with_plain_signs(text))

    def of(self, texts: Iterable[str]) -> set[str]:
        return {self._aliases.get(spelling, spelling) for spelling in map(self._fold, texts)}

    def said_in(self, text: str) -> Counter[str]:
        text = with_plain_signs(text)

        def means(start: int, end: int, spelling: str) -> bool:
            if _NUMBER.match(spelling):
                return not (is_negated(text, start) or _IS_FRACTION.match(text, 0, start))
            if spelling.startswith("- ") and _NUMBER.match(spelling, 2):
                return not _IS_HYPHEN.match(text, start)
            return not all(is_other_word(text[start:end], written) for written in self._written[spelling])

        return Counter(mention.value for mention in find_mentions(text, self._aliases, means))
