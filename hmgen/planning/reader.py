"""Finding a question's names, in any letter case and with no brackets, and reading the rest as terms."""

from collections.abc import Container, Iterator, Sequence

import regex

from hmgen.planning import english
from hmgen.planning.lexicon import Lexicon
from hmgen.planning.quantities import AMOUNT, DATE, Quantity, quantity, usual_unit
from hmgen.planning.subjects import Span
from hmgen.planning.terms import Reading, Role, Term
from hmgen.text.english import CARDINALS
from hmgen.text.tokens import clean, fold, fold_token, token_spans

TOPIC = "@"
LONGEST_PHRASE = 4  # words
_PUNCTUATION = regex.compile(r"[\p{P}--[%&#/]]+", regex.V1)
_UNIT = regex.compile(r"[ -]?([\p{L}\p{Sc}%°][\p{L}/²³]*)")
_COUNTED = {word: float(number) for number, word in enumerate(CARDINALS[:21])}


class Reader:
    """Of one question."""

    def __init__(self, question: str, lexicon: Lexicon) -> None:
        self._text, self._lexicon, self._index = clean(question), lexicon, lexicon.index
        self._spans = token_spans(self._text)
        self._words = words = [fold_token(self._text[start:end]) for start, end in self._spans]
        found = {
            Span(first, end): nodes
            for first in range(len(words))
            for end in range(first + 1, min(first + self._index.longest_name, len(words)) + 1)
            if (nodes := self._index.by_name.get(" ".join(words[first:end])))
        }
        self._names = {span: self._as_spelt(span, nodes) for span, nodes in found.items()}
        self._ranked = sorted(found, key=self._merit, reverse=True)

    def _quote(self, span: Span) -> str:
        return self._text[self._spans[span.first][0] : self._spans[span.end - 1][1]]

    def _as_spelt(self, span: Span, nodes: tuple[int, ...]) -> tuple[int, ...]:
        """Letter case matters only between names that differ in nothing else."""
        return tuple(node for node in nodes if self._index.texts[node] == self._quote(span)) or nodes

    def _merit(self, span: Span) -> tuple[int, bool, int]:
        """Of "in Time", the name is Time, unless it is typed as "In Time"."""
        own = sum(word.isalnum() and not self._lexicon.knows(word) for word in self._words[slice(*span)])
        text = self._quote(span)
        has_capital = (
            any(map(str.isupper, text[span.first == 0 :])) and text != "I" and not self._text.isupper()
        )
        return own, has_capital and self._index.texts[self._names[span][0]] == text, span.end - span.first

    def span_of(self, name: str) -> Span | None:
        spans = [span for span in self._ranked if " ".join(self._words[slice(*span)]) == fold(name)]
        return max(spans, key=lambda span: self._quote(span) == name, default=None)

    def nodes_at(self, span: Span) -> tuple[int, ...]:
        return self._names[span]

    def wording(self, topic: Span) -> str:
        words = [*self._words[: topic.first], TOPIC, *self._words[topic.end :]]
        return " ".join(word for word in words if word == TOPIC or not _PUNCTUATION.fullmatch(word))

    def topic_in(self, wordings: Container[str]) -> Span | None:
        return next((span for span in self._ranked if self.wording(span) in wordings), None)

    def readings(self) -> Iterator[Reading]:
        """The likeliest first. 1984 may be a year or a title."""
        if topic := self.topic_in(self._lexicon.learned.planned):
            yield self.around([topic])._replace(wording=self.wording(topic))
            return
        yield self.around(usual := self.names())
        if (numbered := self.names(may_be_numbers=True)) != usual:
            yield self.around(numbered)

    def names(self, may_be_numbers: bool = False) -> list[Span]:
        chosen: list[Span] = []
        for span in self._ranked:
            is_free = all(span.end <= other.first or other.end <= span.first for other in chosen)
            if is_free and any(self._merit(span)[:2]) and self._is_name(span, may_be_numbers):
                chosen.append(span)
        return chosen

    def _is_name(self, span: Span, may_be_numbers: bool) -> bool:
        steps = self._index.steps_of(self._names[span]).tolist()
        text, amount = self._quote(span), quantity(self._quote(span))
        is_number = text.lower() in _COUNTED or (
            amount and (not amount.unit or self._lexicon.keys_in(amount.unit))
        )
        is_named = any(step % 2 == 0 or self._index.keys[step // 2].sort == "name" for step in steps)
        return is_named and (may_be_numbers or not is_number)

    def around(self, names: Sequence[Span]) -> Reading:
        terms, place = list[Term](), 0
        for span in [*sorted(names), Span(len(self._words), 0)]:
            while place < span.first:
                found, place = self._term_at(place, span.first)
                terms += filter(None, [found])
            if span.end:
                terms.append(self._lexicon.name(self._names[span], self._quote(span)))
                place = span.end
        return Reading(tuple(self._with_bounds(terms)))

    def _term_at(self, first: int, limit: int) -> tuple[Term | None, int]:
        if number := self._number_at(first, limit):
            return number
        if _PUNCTUATION.fullmatch(self._words[first]):
            return None, first + 1
        places = [n for n in range(first, limit) if self._words[n] not in ("'", "-")][:LONGEST_PHRASE]
        for size in range(len(places), 0, -1):
            if term := self._lexicon.phrases.get(tuple(self._words[n] for n in places[:size])):
                return term._replace(text=self._quote(Span(first, places[size - 1] + 1))), places[
                    size - 1
                ] + 1
        term, text = (
            self._lexicon.term(self._words[first].replace("&", "and")),
            self._quote(Span(first, first + 1)),
        )
        for word in english.singulars(term.word) if term.role == Role.STRANGE else ():
            nodes = self._index.by_name.get(word) if word != term.word else None  # "comedies"
            if nodes and (name := self._lexicon.name(nodes, text)).keys:
                return name, first + 1
            if word in self._index.kinds:
                return Term(Role.KIND, word, text=text, ending="s" * (word != term.word)), first + 1
        return term._replace(text=text), first + 1

    def _number_at(self, first: int, limit: int) -> tuple[Term, int] | None:
        start, word, last = self._spans[first][0], self._words[first], self._spans[limit - 1][1]
        if found := DATE.match(self._text, start, last) or AMOUNT.match(self._text, start, last):
            amount, end = quantity(found[0]), found.end()
        elif word in _COUNTED and (
            word != "one" or self._words[first - 1] in ("than", "least", "most", "only")
        ):
            amount, end = Quantity(_COUNTED[word], _COUNTED[word]), self._spans[first][1]
        else:
            return None
        unit = _UNIT.match(self._text, end, last)
        if amount and not amount.unit and unit and self._lexicon.keys_in(usual_unit(unit[1])):
            amount, end = amount._replace(unit=usual_unit(unit[1])), unit.end()
        ends = [stop for _, stop in self._spans]
        if not amount or end not in ends:
            return None
        keys = self._lexicon.dates if amount.is_date else self._lexicon.keys_in(amount.unit)
        return Term(Role.NUMBER, "", keys, text=self._text[start:end], quantity=amount), ends.index(end) + 1

    def _with_bounds(self, terms: list[Term]) -> Iterator[Term]:
        """Each comparison stands before its bound. With none, "under" is an ordinary word."""

        def bound(*signs: int) -> Term:
            return Term(Role.COMPARISON, "at least" if 1 in signs else "at most", signs=signs)

        while terms:
            shape = ["#" if term.role == Role.NUMBER else term.word for term in terms[:4]]
            following = next((term.role for term in terms[1:] if term.word != "the"), None)
            if shape in (["between", "#", "and", "#"], ["from", "#", "to", "#"]):
                keys = terms[1].keys or terms[3].keys
                yield from (
                    bound(0, 1),
                    terms[1]._replace(keys=keys),
                    bound(-1, 0),
                    terms[3]._replace(keys=keys),
                )
                del terms[:4]
            elif shape[:2] == ["#", "or"] and shape[2:] and shape[2] in english.OR_BEYOND:
                yield from (bound(0, english.OR_BEYOND[shape[2]]), terms[0])
                del terms[:3]
            elif (
                terms[0].role == Role.COMPARISON
                and not terms[0].ending
                and following not in (Role.NUMBER, Role.NAME)
            ):
                yield self._lexicon.term(terms[0].word)._replace(text=terms.pop(0).text)
            elif shape[0] == "between" and following == Role.NAME:
                yield terms.pop(0)._replace(role=Role.WORD, word="of")
            else:
                yield terms.pop(0)
