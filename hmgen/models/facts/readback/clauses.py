"""A text as clauses, each of which says one value of another. Only function words are known."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hmgen.models.facts.parts import STOPS
from hmgen.text.english import FUNCTION_WORDS, PREPOSITIONS, RELATIVES, word_set

HEAD = "@"  # where the head stands among a clause's words, as in "the leader of @ is"
ARTICLES, COPULAS = word_set("a an the"), word_set("is are was were")
AUXILIARIES = COPULAS | word_set("has have had can")
_PRONOUNS = word_set("it its he his she her they their this these")
_CONJUNCTIONS = word_set(", ; ( ) and & but while")
_STOPS = frozenset(stop.strip() for stop in STOPS)
Words = tuple[str, ...]
Places = tuple[int, ...]


class Name(NamedTuple):
    """A mention of a value or a subject. Every other token is a folded word."""

    value: str  # folded
    is_phrase: bool = False


class Clause(NamedTuple):
    """One way to read what a text says of the name at `place`."""

    place: int | None  # None after a sentence's last name, as in "Ida directed it"
    heads: Places  # the names that it may be said of; none if the text has named no subject yet
    words: Words  # those before the name that relate it to its head
    following: Words = ()  # those after the name, up to the next conjunction or name
    owns_following: bool = False  # They do not lead to the next name.
    passed_over: Words = ()  # those between the last name and `words`
    is_relative: bool = False  # A word such as "which" leaves no doubt about the head.
    follows_subject: bool = False  # Its heads open a sentence or a clause.
    borrows_word: bool = False  # Its first word is the last name's, as in "a noir film directed by".


class Parse(NamedTuple):
    clauses: list[Clause]
    subjects: set[int]  # the places of the names that may open a clause


class _Segment(NamedTuple):
    joints: Words
    words: Words


def is_content(word: str) -> bool:
    return word.isalnum() and word not in FUNCTION_WORDS and word not in ("s", "also", "whose")


def _bare(words: Words) -> Words:
    return tuple(word for word in words if word not in ARTICLES)


def _with_whose(gap: Words) -> Words:
    """Return the words with "the capital of which" as "whose capital"."""
    for place, pair in enumerate(itertools.pairwise(gap)):
        if pair == ("of", "which") and "the" in gap[:place]:
            start = max(number for number in range(place) if gap[number] == "the")
            return (*gap[:start], "whose", *gap[start + 1 : place], *gap[place + 2 :])
    return gap


def _segments(gap: Words) -> list[_Segment]:
    """Split the words between two names at conjunctions, but not inside "written and directed by"."""
    segments, gap = [_Segment((), ())], _with_whose(gap)
    runs = [
        (is_joint, tuple(words))
        for is_joint, words in itertools.groupby(gap, lambda word: word in _CONJUNCTIONS or word in RELATIVES)
    ]
    for (is_joint, words), (_, after) in itertools.pairwise([*runs, (False, ())]):
        last = segments[-1].words[-1] if segments[-1].words else ""
        is_open = last.endswith(("ed", "en")) or last in PREPOSITIONS
        if is_joint and not (is_open and {*words} <= {",", "and"} and after and is_content(after[0])):
            segments.append(_Segment(words, ()))
        else:
            segments[-1] = segments[-1]._replace(words=segments[-1].words + words)
    return segments


def _has_verb(words: Words) -> bool:
    return any(word in AUXILIARIES or word in _PRONOUNS for word in words)


def _awaits_verb(words: Words) -> bool:
    """Return whether the words are as "the leader of", so that the clause goes on after their name."""
    return any(map(is_content, words)) and _bare(words)[-1] in PREPOSITIONS


class _Sentence:
    """Reads the names of one sentence in order, and keeps track of what each may be said of."""

    def __init__(self, topic: Places) -> None:
        self.subject, self.opened = topic, set[int]()
        self._topic, self._heads, self._list = topic, topic, list[int]()
        self._opening: Places = ()  # a subject whose verb has not come yet
        self._prefix: Words = ()  # "the leader of", before such a subject
        self._last: list[Clause] = []
        self._is_inside_relative = self._has_relative = False

    def _open(self, place: int, words: Words) -> None:
        self._opening, self._prefix = (place,), words if _awaits_verb(words) else ()
        if not self._prefix:  # "The dish comes from Goa" has no subject, unless a verb follows.
            self.opened.add(place)

    def first(self, clause: Clause, gap: list[_Segment], next_name: Places) -> Iterator[Clause]:
        assert clause.place is not None
        self._list = [clause.place]
        if _has_verb(tuple(word for segment in gap for word in segment.words)):
            self._last = [clause._replace(heads=self._topic)]
        else:
            self._open(clause.place, clause.words)
            # "The airport serves Oslo" and "Born in Oslo, Ida ..." look just like "The film Livid ...".
            may_be_object = any(map(is_content, clause.words))
            self._last = [clause._replace(heads=self._topic + next_name)] if may_be_object else []
            is_subject = not may_be_object or (_bare(clause.words)[-1] == "of" and clause.following)
            self.subject = self._heads = self._opening + (() if is_subject else self._topic)
        yield from self._last

    def _as_the_last(self, clause: Clause) -> Iterator[Clause]:
        """Yield the last name's clauses for this name."""
        for one in self._last:
            yield one._replace(
                place=clause.place, following=clause.following, owns_following=clause.owns_following
            )

    def _listed(self, clause: Clause, joints: Words) -> Iterator[Clause]:
        """Read a name that only a comma or an "and" parts from the last."""
        assert clause.place is not None
        if self._opening == tuple(self._list):
            self._opening += (clause.place,)
            self.subject += (clause.place,)
            self.opened.add(clause.place)
        yield from self._as_the_last(clause)
        if "and" not in joints:  # "Austin, Texas"
            yield clause._replace(heads=(*self._list, *self._heads, *self.subject), words=(",",))
        self._list.append(clause.place)

    def _heads_after(self, gap: list[_Segment]) -> tuple[Places, bool]:
        """Return what a clause after these words may be said of, and whether that is beyond doubt."""
        last, earlier = tuple(self._list), self._heads + self.subject
        heads = self._opening if self._opening == last else last + earlier
        if gap[0].words[:2] == ("'", "s"):
            return last[-1:], True
        if gap[0].words[:1] and gap[0].words[0] in AUXILIARIES:
            heads = self._opening or earlier
        is_relative, has_noun = False, bool(gap[0].words)
        for joints, words in gap[1:]:
            is_relative = bool(RELATIVES.intersection(joints)) and not has_noun and "and" not in joints
            if is_relative:
                heads = last
            elif _PRONOUNS.intersection(words[:1]):
                heads = earlier + self._topic
            elif "and" in joints and self._is_inside_relative and words[:1] == ("the",):
                heads, is_relative = self._heads, True  # "..., where the leader is Ida and the capital is"
            elif "and" in joints or AUXILIARIES.intersection(words[:1]):
                heads = self._opening + earlier if not has_noun or heads != last else heads + earlier
            self._has_relative |= bool(RELATIVES.intersection(joints))
            if "and" in joints and AUXILIARIES.intersection(words[:1]) and not self._has_relative:
                # "Al plays for Rye in May and is managed by Bo" says nothing of Rye's manager.
                heads = tuple(head for head in heads if head in self.opened or head in self.subject) or heads
            has_noun |= bool(words)
        return heads, is_relative

    def later(self, clause: Clause, gap: list[_Segment]) -> Iterator[Clause]:
        place, (joints, words) = clause.place, gap[-1]
        assert place is not None
        next_word = clause.following[:1]
        is_followed_by_verb = bool(AUXILIARIES.intersection(next_word)) or next_word == ("'",)
        is_subject = bool(joints) and is_followed_by_verb and (not _bare(words) or _awaits_verb(words))
        if len(gap) == 2 and not _bare(words) and {*joints} <= {",", "and", "&"}:
            yield from self._listed(clause, joints)
            is_subject &= place not in self._opening and ("and" in joints or not self._opening)
            if is_subject and self._is_inside_relative:  # "..., where the capital is Oslo and Sami is spoken"
                yield clause._replace(heads=self._heads, is_relative=True)
        elif gap == [_Segment((), ())] and self._opening == tuple(self._list) and is_followed_by_verb:
            yield clause._replace(heads=self._opening)  # "American Alan Bean was ..."
            self.subject = self._heads = (place,)
            is_subject = True
        else:
            if gap == [_Segment((), ("'", "s"))] and not self._opening:  # "a member of NASA's Apollo 12"
                yield from self._as_the_last(clause)
            heads, is_relative = self._heads_after(gap)
            clause = clause._replace(heads=heads, is_relative=is_relative)
            starts = words[0] if words else ""
            is_verb = not is_relative and (starts in AUXILIARIES or (is_content(starts) and not joints))
            if self._opening and (is_verb or starts == "'"):
                own = (*self._prefix, HEAD, *words) if self._prefix else words
                clause = clause._replace(words=own, follows_subject=True)
                clause = clause._replace(heads=self._opening) if self._prefix else clause
                self.opened.update(self._opening)
                self._opening = self._prefix = ()
            elif not joints and is_content(starts) and any(map(is_content, words[1:])):
                clause = clause._replace(borrows_word=True)
            self._last, self._heads, self._list = [clause], clause.heads, [place]
            self._is_inside_relative = is_relative
            yield clause
        if is_subject and not _has_verb(words):
            self._open(place, words)
            self._list = [place]

    def end(self, gap: list[_Segment]) -> Iterator[Clause]:
        if self._opening:
            yield Clause(None, self._opening, self._prefix + gap[0].words, follows_subject=True)


def kinds_in(tokens: Sequence[str | Name]) -> Iterator[tuple[int, list[str]]]:
    """Yield the words of each claim such as "is a popular dish", with the place of the name before it."""
    names = [place for place, token in enumerate(tokens) if isinstance(token, Name)]
    for place, (verb, article) in enumerate(itertools.pairwise(tokens), start=2):
        if names and verb in COPULAS and article in ("a", "an"):
            words = itertools.takewhile(lambda one: isinstance(one, str) and is_content(one), tokens[place:])
            if kind := [word for word in map(str, words) if not word.endswith(("ed", "ing"))]:
                yield max((name for name in names if name < place), default=names[0]), kind


def parsed(tokens: Sequence[str | Name]) -> Parse:
    found, topic, first_subject = Parse([], set()), Places(), Places()
    numbered = itertools.groupby(enumerate(tokens), lambda pair: pair[1] in _STOPS)
    for sentence in (list(pairs) for is_stop, pairs in numbered if not is_stop):
        places, words = list[int](), [Words()]
        for place, token in sentence:
            if isinstance(token, Name):
                places.append(place)
                words.append(())
            else:
                words[-1] += (token,)
        gaps, reader = [*map(_segments, words)], _Sentence(topic)
        for number, (place, gap, after) in enumerate(zip(places, gaps, gaps[1:], strict=False)):
            passed_over = tuple(word for segment in gap[number > 0 : -1] for word in segment.words)
            is_last = place == places[-1]
            following = tuple(word for one in (after if is_last else after[:1]) for word in one.words)
            clause = Clause(place, (), gap[-1].words, following, is_last or len(after) > 1, passed_over)
            next_name = tuple(places[1:2]) if after[-1].joints == (",",) else ()
            found.clauses.extend(
                reader.later(clause, gap) if number else reader.first(clause, gap, next_name)
            )
        found.clauses.extend(reader.end(gaps[-1]))
        found.subjects.update(reader.opened)
        first_subject = first_subject or reader.subject
        topic = tuple(dict.fromkeys(reader.subject + first_subject))
    return found
