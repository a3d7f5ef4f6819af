"""The words of a training set's names, which the writer's vocabulary must not hold."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from hmgen.records.record import Record
from hmgen.text.english import FUNCTION_WORDS
from hmgen.text.tokens import fold, key_words, token_spans

LONGEST_NAME = 4  # words; in a longer value, only a capital marks a name
# A name's word is an ordinary one too if references use it, in lower case, for this many memories without it.
ORDINARY_USES, ORDINARY_USES_OF_A_WHOLE_NAME = 10, 50


def _words_of_name(name: str) -> list[str]:
    words = [name[start:end] for start, end in token_spans(name) if name[start].isalpha()]
    marked = words if len(words) <= LONGEST_NAME else [word for word in words[1:] if not word.islower()]
    return [fold(word) for word in marked]


class NameWords:
    def __init__(self) -> None:
        self._in_names, self._whole_names, self.in_keys = set[str](), set[str](), set[str]()
        self._capitalised: Counter[str] = Counter()
        self._free_uses: defaultdict[str, set[int]] = defaultdict(set)

    def add(
        self, record: Record, names: Iterable[str], lower: Iterable[str], capitalised: Iterable[str]
    ) -> None:
        """Count one record. `lower` and `capitalised` are its references' words outside values."""
        own = set()
        for name in names:
            own.update(words := _words_of_name(name))
            if len(words) == 1 and not name.islower():
                self._whole_names.update(words)
        self._in_names |= own
        self.in_keys.update(fold(word) for slot in record.memory for word in key_words(slot.key))
        self._capitalised.update(capitalised)
        memory = zlib.crc32("\n".join(sorted(own) or record.references).encode(errors="replace"))
        for word in set(lower) - own:
            self._note_use(word, {memory})

    def _note_use(self, word: str, memories: set[int]) -> None:
        if len(self._free_uses[word]) < ORDINARY_USES_OF_A_WHOLE_NAME:
            self._free_uses[word] |= memories

    def extend(self, later: "NameWords") -> None:
        self._in_names |= later._in_names
        self._whole_names |= later._whole_names
        self.in_keys |= later.in_keys
        self._capitalised += later._capitalised
        for word, memories in later._free_uses.items():
            self._note_use(word, memories)

    def gives_away(self, word: str) -> bool:
        """Return whether a value, a subject or a capital letter shows the folded `word` to be a name's."""
        if (
            word in FUNCTION_WORDS
            or word in self.in_keys
            or not (word in self._in_names or self._capitalised[word])
        ):
            return False
        least = ORDINARY_USES_OF_A_WHOLE_NAME if word in self._whole_names else ORDINARY_USES
        return len(self._free_uses.get(word, ())) < least
