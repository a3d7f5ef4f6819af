"""What words mean for a table: by its keys' names, by rule, and by what training's questions showed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pydantic import BaseModel, field_serializer

from hmgen.planning import english
from hmgen.planning.english import Scale, root
from hmgen.planning.index import FactIndex, Key
from hmgen.planning.quantities import usual_unit
from hmgen.planning.terms import Role, Term
from hmgen.text.english import FUNCTION_WORDS


class Learned(BaseModel):
    """From the questions of a training set. Words and keys are folded."""

    cues: dict[str, list[str]] = {}  # by root, its keys
    idle: set[str] = set()  # words that ask for no key
    things: set[str] = set()  # roots of nouns for the subjects
    # By wording, with "@" for the topic: the paths that answered it, as keys and whether each goes backwards.
    planned: dict[str, list[list[tuple[str, bool]]]] = {}
    written: set[str] = set()  # wordings with references that several of the topic's own keys answer

    @field_serializer("idle", "things", "written")
    def _in_order(self, texts: set[str]) -> list[str]:
        return sorted(texts)


def _is_on(key: Key, scale: Scale) -> bool:
    if scale == english.DATES:  # Prices and weights from 1000 to 2199 look like years.
        return key.sort == "date" and not any(
            _is_on(key, other) for other in english.SCALES if other.more and other.nouns
        )
    fits = key.is_ordered if scale.more else key.sort == "name"
    is_money = scale == english.PRICES and bool(key.units & {"$", "€", "£", "¥"})
    return fits and (is_money or bool({*scale.nouns.split()} & {*key.name.split(" ")}))


def _comparison(
    word: str, role: Role, signs: tuple[int, ...], own: dict[int, tuple[int, ...]], end: str = ""
) -> Term:
    return Term(role, word, frozenset(own), ending=end, signs=signs, own_signs=own)


class Lexicon:
    def __init__(self, index: FactIndex, learned: Learned, title: str = "") -> None:
        """`title` is the table's, such as "lighthouses"."""
        self.index, self.learned, keys = index, learned, list(enumerate(index.keys))
        self._on = {
            scale: frozenset(n for n, key in keys if _is_on(key, scale))
            for scale in (*english.SCALES, *english.NAMED_SCALES)
        }
        self.dates, self.prices = self._on[english.DATES], self._on[english.PRICES]
        self._cues, self._units = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
        for number, key in keys:
            words = [word for word in key.name.split(" ") if word not in FUNCTION_WORDS]
            for word in words:
                self._cues[root(word)].add(number)
            for unit in key.units or map(usual_unit, words[1:] if key.sort == "number" else ()):
                self._units[unit].add(number)
        for word, names in learned.cues.items():
            self._cues[word] |= {number for number, key in keys if key.name in names}
        for scale, some in self._on.items():
            for word in scale.cues.split():
                self._cues[root(word)] |= some
        self._things = {*map(root, english.THINGS), *learned.things, *map(root, title.split())}
        self.phrases = {tuple(term.word.split(" ")): term for term in self._phrases()}

    def keys_in(self, unit: str) -> frozenset[int]:
        """A price with no currency of its own is in any."""
        with_units = set().union(*self._units.values())
        return frozenset(
            self._units.get(unit) or (self.prices - with_units if unit in ("$", "€", "£", "¥") else ())
        )

    def _adjectives(self) -> dict[str, dict[int, int]]:
        """By adjective and key, which way it points."""
        found: dict[str, dict[int, int]] = {adjective: {} for adjective in english.GENERAL}
        for scale, some in self._on.items():
            signs = dict.fromkeys(scale.more.split(), 1) | dict.fromkeys(scale.less.split(), -1)
            asked = (self._cues.get(root(adjective), ()) for adjective in signs)
            if scale in english.SCALES and scale != english.DATES:
                some |= {n for keys in asked for n in keys if self.index.keys[n].sort == "number"}
            for adjective, sign in signs.items():
                found[adjective] = found.get(adjective) or dict.fromkeys(some, sign)  # an age, before a date
        return found

    def _phrases(self) -> Iterator[Term]:
        yield from (Term(Role.WORD, phrase) for phrase in english.IDLE_PHRASES)
        yield from (Term(Role.NEGATION, phrase) for phrase in english.NEGATIONS)
        yield from (Term(Role.COUNT, phrase) for phrase in english.COUNTING)
        yield from (_comparison(w, Role.COMPARISON, (sign,), {}, "er") for w, sign in english.AMOUNTS.items())
        yield from (_comparison(w, Role.EXTREME, (sign,), {}) for w, sign in english.EXTREMES.items())
        yield from (_comparison(w, Role.COMPARISON, signs, {}) for w, signs in english.BOUNDS.items())
        for word, signs in english.DATE_BOUNDS.items():
            yield _comparison(word, Role.COMPARISON, (), dict.fromkeys(self.dates, signs))
        for word, sign in english.DATE_EXTREMES.items():
            yield _comparison(word, Role.EXTREME, (), dict.fromkeys(self.dates, (sign,)))
        yield Term(
            Role.CUE, "how much", frozenset(self._cues.get("much", ())), ending="how", is_optional=True
        )
        if ages := self._on[english.AGES]:
            yield Term(Role.CUE, "years old", ages)
        for adjective, own in self._adjectives().items():
            if keys := frozenset({*own, *self._cues.get(root(adjective), ())}):
                yield Term(
                    Role.CUE, f"how {adjective}", keys, ending="how", is_optional=adjective in english.GENERAL
                )
            elif adjective in english.GENERAL:
                yield Term(Role.WORD, f"how {adjective}")
            comparative, superlative = english.degrees(adjective)
            forms = {comparative: 1, f"more {adjective}": 1, f"less {adjective}": -1}
            forms |= {superlative: 1, f"most {adjective}": 1, f"least {adjective}": -1}
            for place, (form, turn) in enumerate(forms.items()):
                general = (turn * english.GENERAL[adjective],) if adjective in english.GENERAL else ()
                role, end = (Role.COMPARISON, "er") if place < 3 else (Role.EXTREME, "")
                for word in (form, f"{form}ly"):
                    yield _comparison(
                        word, role, general, {n: (turn * sign,) for n, sign in own.items()}, end
                    )
        for number, key in enumerate(self.index.keys):  # "minimum order" names a key, and asks for no least.
            words = key.name.split(" ")
            if words[1:] and any(
                word in (*english.EXTREMES, *english.DATE_EXTREMES, "count") for word in words
            ):
                yield Term(Role.CUE, key.name, frozenset({number}))

    def term(self, word: str) -> Term:
        """For a word that is no name, and part of no phrase."""
        is_idle = word in english.IDLE or word in english.SHARING or word in ("and", "or")
        if keys := self._cues.get(root(word)):
            end = "how" if word in english.ASKING else english.ending(word)
            return Term(Role.CUE, word, frozenset(keys), ending=end, is_optional=is_idle)
        if root(word) in self._things and not is_idle:
            return Term(Role.THINGS, word, ending=english.ending(word))
        return Term(Role.WORD if is_idle or word in self.learned.idle else Role.STRANGE, word)

    def knows(self, word: str) -> bool:
        return word in FUNCTION_WORDS or (word,) in self.phrases or self.term(word).role != Role.STRANGE

    def name(self, nodes: Iterable[int], text: str) -> Term:
        steps = self.index.steps_of(nodes := tuple(nodes)).tolist()
        end = "subject" if any(step % 2 == 0 for step in steps) else ""
        return Term(Role.NAME, "", frozenset(step // 2 for step in steps if step % 2), nodes, text, end)
