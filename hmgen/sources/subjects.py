"""Which subject a question names. A name that only begins or ends like a subject's is not that subject."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

import regex
from rapidfuzz import fuzz, process

from hmgen.text.english import FUNCTION_WORDS, PREPOSITIONS
from hmgen.text.tokens import clean, fold, fold_token, token_spans

NEAREST = 3
LONGEST_PART = 12  # words
MISSPELT = 85  # percent of likeness, from which a longer name is taken to be meant
_SEQUEL = regex.compile(r"\d.*|i{2,3}|iv|vi{1,3}|ix|part|chapter|episode|vol|volume|jr|sr")
_LINKS = (("of", "the"), ("of",), (":", "the"), (":", "a"), (":",), ("-",), ("–",), ("&",), ("and", "the"))
_LINKS_BEFORE = ((), ("to",), ("to", "the"), ("from",), ("from", "the"))  # Questions need "of" and "in".
_ARTICLES = ("A", "An", "The")
_ASKING = frozenset("who whom whose what which when where why how is was are were does did do".split())  # noqa: SIM905


class Span(NamedTuple):
    first: int
    end: int


class Found(NamedTuple):
    subject: str | None
    name: str  # what the question calls it; blank if nothing in it looks like a name


class _Question:
    def __init__(self, text: str) -> None:
        self.text = clean(text)
        self.spans = token_spans(self.text)
        self.written = [self.text[start:end] for start, end in self.spans]
        self.words = [*map(fold_token, self.written)]
        # In "Who Is The Keeper Of Tin?" a capital tells nothing.
        self._has_case = any(map(str.islower, self.written))

    def quote(self, span: Span) -> str:
        return self.text[self.spans[span.first][0] : self.spans[span.end - 1][1]]

    def _starts_sentence(self, place: int) -> bool:
        return place == 0 or self.words[place - 1] in ".?!"

    def is_name(self, place: int) -> bool:
        """Return whether a word has a capital that the start of a sentence does not explain."""
        if (
            not (self._has_case and 0 <= place < len(self.words))
            or self.words[place] in FUNCTION_WORDS | _ASKING
        ):
            return False
        return any(map(str.isupper, self.written[place][self._starts_sentence(place) :]))

    def whole_name(self, span: Span, is_explained: Callable[[str], bool]) -> Span:
        """Return `span`, and the words around it that go on with the name."""
        first, end = span
        while more := self._began_earlier(first, is_explained):
            first -= more
        while more := self._goes_on(end, is_explained):
            end += more
        return Span(first, end)

    def _began_earlier(self, first: int, is_explained: Callable[[str], bool]) -> int:
        for link in _LINKS_BEFORE:
            place = first - len(link) - 1
            is_linked = self.is_name(place) and tuple(self.words[place + 1 : first]) == link
            if is_linked and not is_explained(self.words[place]):
                return len(link) + 1
        return self._title_before(first, is_explained)

    def _title_before(self, first: int, is_explained: Callable[[str], bool]) -> int:
        """Return how many earlier words belong to a name such as "A Night in Tin", whose article has a
        capital.
        """
        link = first - 1 - (self.words[first - 1] == "the")
        start = link
        while self.is_name(start - 1) and not is_explained(self.words[start - 1]):
            start -= 1
        is_title = (
            0 < start < link and self.written[start - 1] in _ARTICLES and not self._starts_sentence(start - 1)
        )
        return first - start + 1 if is_title and self.words[link] in PREPOSITIONS else 0

    def _goes_on(self, end: int, is_explained: Callable[[str], bool]) -> int:
        for link in (*_LINKS, ()):
            place = end + len(link)
            if tuple(self.words[end:place]) == link and place < len(self.words):
                word, may_count = self.words[place], not link or link[0] in ":-–"
                if (self.is_name(place) or (may_count and _SEQUEL.fullmatch(word))) and not is_explained(
                    word
                ):
                    return len(link) + 1
        return 0


def _starting_with(start: str, names: list[str]) -> list[str]:
    return names[bisect_left(names, start) : bisect_left(names, f"{start}\U0010ffff")]


class Subjects:
    def __init__(self, names: Iterable[str]) -> None:
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._spellings[fold(name)].append(name)
        self._sorted, self._mirrored = sorted(self._spellings), sorted(name[::-1] for name in self._spellings)

    def called(self, name: str) -> str | None:
        """Return a subject as the table spells it.

        Case matters only between those that differ in nothing else.
        """
        known = self._spellings.get(fold(name), [])
        return name if name in known else min(known, default=None)

    def nearest(self, name: str) -> list[str]:
        folded = fold(name)
        close = process.extract(
            folded, list(self._spellings), scorer=fuzz.WRatio, limit=20 * NEAREST, score_cutoff=60
        )
        likeness = {match[0]: fuzz.ratio(folded, match[0]) for match in close}
        # Short of a misspelling, a subject that the name begins with or holds is the likeliest.
        words = folded.split()
        parts = {" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, a + LONGEST_PART + 1)}
        held = (parts & self._spellings.keys()) - FUNCTION_WORDS - _ASKING
        likeness |= {part: max(fuzz.ratio(folded, part), MISSPELT - 1 / len(part)) for part in sorted(held)}
        ranked = sorted(likeness, key=lambda subject: -likeness[subject])
        return [min(self._spellings[subject]) for subject in ranked[:NEAREST]]

    def _longest_names(self, words: list[str]) -> Iterator[Span]:
        """Yield the longest subject that starts at each word. A name grows only while some subject has it."""
        for first in range(len(words)):
            name, longest = "", None
            for end in range(first + 1, len(words) + 1):
                name += words[end - 1]
                longest = Span(first, end) if name in self._spellings else longest
                name += " "
                place = bisect_left(self._sorted, name)
                if not "".join(self._sorted[place : place + 1]).startswith(name):
                    break
            yield from filter(None, [longest])

    def find(self, text: str, words_about: Callable[[str], Collection[str]]) -> Found:
        """Return the longest subject in the question, unless a shorter one elsewhere is written as a name.

        `words_about(subject)` may stand beside its name without being part of it, as in "is Tin Norwegian?".
        """
        question = _Question(text)
        words = question.words
        whole = list[Span]()
        for span in self._longest_names(words):
            is_asking = span.end == 1 < len(words) and words[0] in _ASKING
            whole += [span] * (not is_asking and not (whole and span.end <= whole[-1].end))
        names = [Span(place, place + 1) for place in range(len(words)) if question.is_name(place)]
        if not whole:
            return Found(
                None, question.quote(question.whole_name(names[0], lambda _: False)) if names else ""
            )

        def is_capitalised(span: Span) -> bool:
            return any(map(str.isupper, question.quote(span)[span.first == 0 :]))

        best = max(whole, key=lambda span: (is_capitalised(span), len(question.quote(span))))
        subject = self.called(question.quote(best))
        assert subject
        is_explained = lambda word: word in words_about(subject)  # noqa: E731
        meant = question.whole_name(best, is_explained)
        strangers = [span for span in names if not is_explained(words[span.first])]
        is_phrase = len(set(words[slice(*best)]) - FUNCTION_WORDS) <= 1 and question.quote(best).islower()
        if strangers and is_phrase and not subject.islower():
            meant = question.whole_name(
                strangers[0], is_explained
            )  # "the director of Zorn" is not The Director.
        if meant == best:
            meant = self._misspelt(question, best) or best
        return Found(subject if meant == best else None, question.quote(meant))

    def _misspelt(self, question: _Question, found: Span) -> Span | None:
        """Return the words that nearly spell a longer subject, of which `found` is the start or the end."""
        words, name = question.words, " ".join(question.words[slice(*found)])
        ending = (one[::-1] for one in _starting_with(f" {name}"[::-1], self._mirrored))
        for longer in [*_starting_with(f"{name} ", self._sorted), *ending]:
            size = longer.count(" ") + 1
            if longer.startswith(f"{name} "):
                span = Span(found.first, min(found.first + size, len(words)))
            else:
                span = Span(max(found.end - size, 0), found.end)
            extra = [
                word
                for place, word in enumerate(words)
                if place in range(*span) and place not in range(*found)
            ]
            rest = longer.removeprefix(name) if longer.startswith(f"{name} ") else longer.removesuffix(name)
            is_alike = fuzz.ratio(" ".join(extra), rest.strip()) >= 70
            if is_alike and fuzz.ratio(" ".join(words[slice(*span)]), longer) >= MISSPELT:
                return span
        return None
