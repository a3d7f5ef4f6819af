"""Which keys a question asks for, from the question templates of training, and how much speaks for that."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, groupby, islice, pairwise, product
from typing import NamedTuple

from hmgen.models.facts.question_templates import BREAK, OTHER_VALUE, TOPIC, is_typo_of
from hmgen.text.english import FUNCTION_WORDS, REQUEST_WORDS
from hmgen.text.grounding import Grounding, QuestionTemplate
from hmgen.text.stems import content_stems, stem
from hmgen.text.tokens import fold, key_words

EXCLUSIVE = 0.8  # A word is a key's own if this share of its question templates ask for the key.
COMMON_TO = 3  # A word that asks for this many keys is foreign to none.
STRONG, WEAK = 0.75, 0.45  # of a cue, where 1 is one that asks for its key alone
# The rest are log odds.
FAMILIAR, NO_CUE, FULL_CUE = 5.0, -2.0, 1.5
VARIETY = (
    0.5  # for each doubling of a key's question templates, which shows its cues to hold among other words
)
TYPO, STRANGE_WORD, DECISIVE = 0.7, 2.4, 6.0
MANY_TEMPLATES, LESS_STRANGE_WORD = 5, 1.0  # A new word seldom undoes a cue that held in so many.
FEWEST_FILLERS = (
    3  # words that stood in one place of a question template, all for one key, and so leave it open
)
_ASKING = frozenset({"who", "when", "where", "why"})
_ASKING_FOR_A_NOUN = frozenset({"what", "which", "how", "many", "much"})
_IDLE = REQUEST_WORDS | {TOPIC, BREAK, "a", "an", "the", "it", "its", "s", "this"}
_OF = frozenset({"of", "at", "for", "on", "in", "to", "from"})
MOST_MENDINGS = 64
_JOINING = (BREAK, "and", "plus")


class AskedKeys(NamedTuple):
    keys: tuple[str, ...] = ()  # in the question's order
    evidence: float = -math.inf  # log odds that they are the right ones, before calibration
    is_familiar: bool = False  # Training had this question template.


def _root(word: str) -> str:
    """Return the stem of a stem, which "water" and "watering" share."""
    return stem(stem(word))


def _skeleton(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(_root(word) for word in words if word not in _IDLE)


def _pairs(words: Sequence[str]) -> set[str]:
    """Return the pairs of adjacent words, for a template of small words alone, such as "who is in it?"."""
    return {" ".join(pair) for pair in pairwise(["^", *_skeleton(words), "$"])}


def _frames(skeleton: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the template with a gap, and the word that filled it, unless only small words are left."""
    for place, word in enumerate(skeleton):
        frame = (*skeleton[:place], "", *skeleton[place + 1 :])
        if word not in FUNCTION_WORDS and content_stems(frame):
            yield frame, word


def _name_cues(key: str) -> dict[str, float]:
    """Return the cues in a key's name. The first word is strong: "years" does not ask for warranty_years."""
    stems = [_root(word) for word in map(fold, key_words(key)) if word not in FUNCTION_WORDS]
    return dict.fromkeys(stems, 1 - STRONG) | dict.fromkeys(stems[:1], STRONG + 0.1)


class Picker:
    """`verbs` are more words that go with a key. With `hidden`, it is as if that key had never been there."""

    def __init__(
        self, grounding: Grounding, verbs: Mapping[str, Iterable[str]], hidden: str | None = None
    ) -> None:
        self._grounding = grounding
        templates = [template for template in grounding.wordings if hidden not in template.keys]
        answered = {template.words for template in templates if template.keys}
        # A question template that other memories answer only shows that one memory lacked the fact.
        templates = [template for template in templates if template.keys or template.words not in answered]
        self._familiar: defaultdict[tuple[str, ...], Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._keys_of: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by stem or pair
        self._templates_with: Counter[str] = Counter()
        for words, keys, uses in templates:
            self._familiar[_skeleton(words.split(" "))][keys] += uses
            for feature in {"", *_skeleton(words.split(" ")), *_pairs(words.split(" "))}:
                self._keys_of[feature].update(keys)
                self._templates_with[feature] += 1
        self._modified = {  # the words that questions qualify with another, to no effect: "main language"
            _root(word)
            for template in templates
            for before, word in pairwise(template.words.split(" "))
            if before.isalpha() and before not in FUNCTION_WORDS | _ASKING_FOR_A_NOUN
        }
        self._fillers: defaultdict[tuple[str, ...], dict[str, tuple[str, ...]]] = defaultdict(dict)
        for skeleton, labels in self._familiar.items():
            for frame, word in _frames(skeleton):
                self._fillers[frame][word] = labels.most_common(1)[0][0]
        self._asked_together = {frozenset(template.keys) for template in templates}
        self._cues: defaultdict[str, dict[str, float]] = defaultdict(dict)  # by stem and key
        self._names = {key: {*_name_cues(key)} for key in self._keys_of[""]}
        for key, first in grounding.same_as.items():
            self._names.get(first, set()).update(_name_cues(key))
        for key, known in [
            *grounding.cues.items(),
            *((key, content_stems(some)) for key, some in verbs.items()),
        ]:
            self._add_cues(key if key != hidden else None, dict.fromkeys(map(stem, known), WEAK))
        for key in {*self._keys_of[""], *grounding.longest_lists, *grounding.same_as}:
            self._add_cues(
                grounding.fact_key(key) if grounding.fact_key(key) != hidden else None, _name_cues(key)
            )
        for template in templates:
            self._learn_cues(template)
        self._spellings = sorted(
            {w for template in templates for w in template.words.split(" ") if w.isalpha()}
        )

    def _add_cues(self, key: str | None, strengths: Mapping[str, float]) -> None:
        """Record words as cues for a key, unless questions use them for another."""
        for word, strength in strengths.items() if key else ():
            if key and (not self._templates_with[word] or self._share(word, key) >= EXCLUSIVE):
                self._cues[word][key] = max(strength, self._cues[word].get(key, 0))

    def _share(self, feature: str, key: str) -> float:
        return self._keys_of[feature][key] / self._templates_with[feature] if feature in self._keys_of else 0

    def _learn_cues(self, template: QuestionTemplate) -> None:
        """Learn which of a template's words ask for its keys.

        In "how long is the warranty?", "long" does not.
        """
        stems = {*map(stem, content_stems(word for word in template.words.split(" ") if word not in _IDLE))}
        for key in template.keys:
            own = {word for word in stems if self._share(word, key) >= EXCLUSIVE}
            names = own & self._names[key]
            self._add_cues(key, dict.fromkeys(names, 1.0) or dict.fromkeys(own, 1 / max(len(own), 1)))

    def read(self, words: Sequence[str], keys: Iterable[str]) -> AskedKeys:
        """Return the keys that the words ask for, of the memory's `keys`.

        A new key is asked for by its words.
        """
        local: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for key in keys:
            for word, strength in _name_cues(key).items():
                if not self._templates_with[word] and fold(key) not in self._grounding.named_keys:
                    local[word][self._grounding.fact_key(fold(key))] = strength
        spellings = [*self._spellings, *(fold(word) for key in keys for word in key_words(key))]
        choices = [[w] if self._knows(w) or _root(w) in local else _meant(w, spellings) for w in words]
        doubt = TYPO * sum(typed not in some for some, typed in zip(choices, words, strict=True))
        if whole := next(
            filter(None, map(self._as_familiar, islice(product(*choices), MOST_MENDINGS))), None
        ):
            return whole._replace(evidence=whole.evidence - doubt)
        mended = [
            some[0] if len({*map(_root, some)}) == 1 else typed
            for some, typed in zip(choices, words, strict=True)
        ]
        # Outside a known template, one letter for another may well be another word: "stay" for "star".
        doubt += STRANGE_WORD * sum(
            len(a) == len(b) and sorted(a) != sorted(b) for a, b in zip(mended, words, strict=True)
        )
        clauses = [list(some) for joins, some in groupby(mended, lambda word: word in _JOINING) if not joins]
        readings = [
            self._as_familiar(clause) or self._by_frame(clause, local) or self._by_cues(clause, local)
            for clause in clauses
        ]
        for clause in (clause for clause, reading in zip(clauses, readings, strict=True) if not reading.keys):
            # To answer only the other half of a question would mislead.
            doubt += DECISIVE * any(word in _ASKING or self._is_news(word) for word in clause)
        found = [reading for reading in readings if reading.keys]
        if not found:
            return AskedKeys()
        asked = tuple(dict.fromkeys(key for one in found for key in one.keys))
        return AskedKeys(asked, min(one.evidence for one in found) - doubt)

    def _knows(self, word: str) -> bool:
        return (
            word in _IDLE
            or word in FUNCTION_WORDS
            or self._templates_with[_root(word)] > 0
            or bool(self._cues.get(_root(word)))
        )

    def _is_common(self, word: str) -> bool:
        return len(self._keys_of.get(word, ())) >= min(COMMON_TO, max(2, len(self._names)))

    def _is_news(self, word: str) -> bool:
        return word not in _IDLE and word not in FUNCTION_WORDS and not self._is_common(_root(word))

    def _as_familiar(self, words: Sequence[str]) -> AskedKeys | None:
        if not (labels := self._familiar.get(_skeleton(words))):
            return None
        keys, uses = min(labels.items(), key=lambda item: (-item[1], item[0]))
        odds = (uses + 0.01) / (labels.total() - uses + 0.01 / uses)
        return AskedKeys(keys, min(FAMILIAR, math.log(odds)), True) if keys else AskedKeys(is_familiar=True)

    def _by_frame(self, words: Sequence[str], local: Mapping[str, object]) -> AskedKeys | None:
        """Read a new word by its place: after "what kind", "sort" and "type of film", it means the same."""
        for frame, word in _frames(_skeleton(words)):
            fillers = self._fillers.get(frame, {})
            is_new = not (self._templates_with[word] or self._cues.get(word) or word in local)
            if is_new and len(fillers) >= FEWEST_FILLERS and len(labels := set(fillers.values())) == 1:
                return AskedKeys(labels.pop(), FULL_CUE)
        return None

    def _by_cues(self, words: Sequence[str], local: Mapping[str, Mapping[str, float]]) -> AskedKeys:
        cues: defaultdict[str, dict[str, float]] = defaultdict(dict)  # by key and stem
        for word in _skeleton(words):
            for key, strength in {**local.get(word, {}), **self._cues.get(word, {})}.items():
                cues[key][word] = strength
        scores = {key: min(1, sum(some.values())) for key, some in cues.items()}
        for feature in ["", *_pairs(words)]:
            for key in self._keys_of.get(feature, ()):
                is_small = all(word in FUNCTION_WORDS or not word.isalpha() for word in feature.split(" "))
                if is_small and self._share(feature, key) >= 0.9 and (feature == "" or not cues):
                    scores[key] = max(scores.get(key, 0), WEAK)
        if not scores:
            return AskedKeys()
        heads = {_root(word) for before, word in pairwise(words) if before in ("what", "which")}
        # In "what language is it written in?", the noun after "what" is the thing asked for.
        ranks = {
            key: (bool(heads & cues[key].keys()) and scores[key] >= STRONG, scores[key]) for key in scores
        }
        best = max(sorted(scores), key=lambda key: (ranks[key], sum(cues[key].values())))
        keys = frozenset(key for key in scores if scores[key] >= min(STRONG, scores[best]))
        if keys not in self._asked_together:
            keys = frozenset({best})
        evidence = NO_CUE + (FULL_CUE - NO_CUE) * scores[best]
        evidence += VARIETY * math.log2(max(self._keys_of[""][best], 1))
        has_rival = any(
            key not in keys and ranks[key] >= (ranks[best][0], min(STRONG, scores[best])) for key in scores
        )
        doubts = self._doubts(words, keys, {word for key in keys for word in cues[key]})
        return AskedKeys(tuple(sorted(keys)), evidence - sum(doubts) - DECISIVE * has_rival)

    def _doubts(self, words: Sequence[str], keys: frozenset[str], cues: set[str]) -> Iterator[float]:
        """Yield a doubt for each word that training did not have in questions for these keys."""
        was_asked = any(key in self._names for key in keys)
        is_proven = max((self._templates_with[cue] for cue in cues), default=0) >= MANY_TEMPLATES
        strange = LESS_STRANGE_WORD if is_proven else STRANGE_WORD
        for place, word in enumerate(words):
            if _root(word) in cues or any(self._share(_root(word), key) for key in keys):
                continue
            if word in ("not", "t", "or", OTHER_VALUE) or (word in _ASKING and was_asked and place == 0):
                yield DECISIVE
            elif self._is_news(word):
                before, after = words[place - 1 : place], [one for one in words[place + 1 :] if one != "the"]
                known = dropwhile(lambda one: not self._knows(one), words[place + 1 :])
                if (noun := _root(next(known, ""))) in cues:  # "the art director"
                    yield strange if noun in self._modified else DECISIVE
                else:  # "Which company released it?", and "how big are the beds at it?"
                    is_subject = (
                        _OF.intersection(after[:1]) and after[1:2] == [TOPIC] and list(before) == ["the"]
                    )
                    yield DECISIVE if is_subject or _ASKING_FOR_A_NOUN.intersection(before) else strange


def _meant(typed: str, spellings: Sequence[str]) -> list[str]:
    """Return the known words that `typed` may be a typo for, or else itself."""
    close = (
        [word for word in known if is_typo_of(typed, word)] for known in (spellings, sorted(FUNCTION_WORDS))
    )
    return next(filter(None, close), [typed])
