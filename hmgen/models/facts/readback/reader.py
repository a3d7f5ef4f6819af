"""Which facts can be read back from a text, and which of its names stand where no fact puts them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hmgen.decoding.rendering import Piece
from hmgen.models.facts.fact_statistics import MANY_KEYS
from hmgen.models.facts.readback.clauses import Clause, Name, Parse, is_content, kinds_in, parsed
from hmgen.models.facts.readback.constructions import states_key
from hmgen.models.facts.readback.lexicalisations import (
    KINDS,
    NEGATIONS,
    STYLES,
    Lexicalisations,
    frames_of,
    kind_of,
    modifier_of,
    stems_in,
)
from hmgen.models.facts.readback.links import Facts, Link
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.stems import key_stems, stem
from hmgen.text.tokens import fold, key_words

# Shares of a key's clauses. They were chosen on dev, with three of WebNLG's categories held out.
STATES, CLAIMS, MISTAKE, IMPLIES = 0.005, 0.2, 0.02, 0.4
Tokens = Sequence[str | Name]


class ReadBack(NamedTuple):
    pieces: list[Piece]  # Each value now cites a slot that it was read as.
    slots: frozenset[int]  # those that were read
    misplaced: frozenset[int]  # places among the pieces
    has_verbs: bool  # No sentence ends while its subject still waits for one.


def _token(piece: Piece, record: Record) -> str | Name:
    if not piece.is_whole_value or piece.slot is None:
        return fold(piece.text)
    slot = record.memory[piece.slot]
    return Name(
        fold(slot.subject or "" if piece.source == "subject" else slot.value), piece.source == "phrase"
    )


class Reader:
    """A key in `trained` may be put as references put it. Any other must be put in its own words."""

    def __init__(self, grounding: Grounding, trained: Collection[str], counted: Lexicalisations) -> None:
        self.grounding, self._trained, self._kinds = grounding, {*trained}, counted.get(KINDS, {})
        self._counted = {key: shares for key, shares in counted.items() if key not in (KINDS, STYLES)}
        self._highest: defaultdict[str, float] = defaultdict(float)  # by feature, of any key
        for shares in self._counted.values():
            for feature, share in shares.items():
                self._highest[feature] = max(self._highest[feature], share)
        # Among many keys, nearly every word is some key's own.
        self._few_keys = self._trained if len(self._trained) < MANY_KEYS else set()
        self._is_as_in_references = lru_cache(maxsize=1 << 14)(self._compare_with_references)

    def is_trained(self, facts: Facts, slot: int) -> bool:
        """Return whether training shows what the slot's key means.

        A key of one word, such as "series", may mean something else among keys that are mostly new.
        """
        key = facts.keys[slot]
        if key not in self._trained or self._few_keys or len(key_words(facts.record.memory[slot].key)) > 1:
            return key in self._trained
        others = {facts.keys[number] for number in facts.subjects} - {key}
        return len(others - self._trained) <= len(others & self._trained)

    def _compare_with_references(
        self,
        clause: Clause,
        is_backwards: bool,
        modifier: str | None,
        key: str,
        held: frozenset[str],
        in_memory: frozenset[str],
    ) -> bool:
        """Return whether references put `key` so. `held` has all the keys of the clause's value."""

        def share(feature: str, keys: Collection[str] = (key,)) -> float:
            return max(self._counted.get(one, {}).get(feature, 0) for one in keys)

        def is_anothers(word: str) -> bool:
            claimed = 1 if word in NEGATIONS else self._highest[word]
            is_own = any(word in key_stems(one) for one in held)
            least = max(min(MISTAKE, claimed / 10), share(word, in_memory) / 10)
            if owners := [one for one in self._few_keys if word in key_stems(one)]:
                least = max(
                    least, share(word, owners) / 2
                )  # References say that a tag "stars", if an actor's.
            return claimed >= CLAIMS and share(word, held) < least and not is_own

        frames = frames_of(clause, is_backwards)
        # Of a value's keys, a frame states those that use it most: "directed by" does not say "wrote".
        frames = [one for one in frames if share(one) >= max(STATES, share(one, held) / 2)]
        if modifier and not self._highest[modifier]:  # The tag "mexico" would pass for a genre.
            frames = [one for one in frames if share(one) >= self._highest[one] / 2]
        words = stems_in(clause)
        # A word that comes twice says something else, as in "the leader of the leader of".
        return bool(frames) and len({*words}) == len(words) and not any(map(is_anothers, words))

    def _is_not_contradicted(self, link: Link, facts: Facts, held: set[int]) -> bool:
        """Return whether the clause has no other key's word. A run with no counts has only this test."""
        others = [*(slot.key for slot in facts.record.memory), *self._few_keys]
        claimed = {
            word for key in others if fold(key) not in self.grounding.named_keys for word in key_stems(key)
        }
        claimed &= {*stems_in(link.clause)}

        def stems(slots: Collection[int]) -> set[str]:
            keys = {facts.keys[slot] for slot in slots}
            return {
                word
                for key in others
                if self.grounding.fact_key(fold(key)) in keys
                for word in key_stems(key)
            }

        return claimed <= stems(held) and (not claimed or bool(claimed & stems([link.slot])))

    def _holds(self, link: Link, token: str | Name, facts: Facts) -> bool:
        slot, key = facts.record.memory[link.slot], facts.keys[link.slot]
        if isinstance(token, Name) and token.is_phrase:  # A phrase has its key in it.
            return True
        if self.is_trained(facts, link.slot):
            holders = facts.holders[facts.values[link.slot]]
            held = {n for n in holders if facts.subjects[n] == facts.subjects[link.slot]}
            if key not in self._counted:
                if self._is_not_contradicted(link, facts, held):
                    return True
            elif self._is_as_in_references(
                Clause(None, (), *link.clause[2:]),
                link.is_backwards,
                None if link.is_backwards else modifier_of(link.clause, slot.value),
                key,
                frozenset(facts.keys[n] for n in held),
                facts.key_set,
            ):
                return True
        return link.names_subject and states_key(link.clause, slot.key, link.is_backwards)

    def _with_invented_kinds(self, tokens: Tokens, facts: Facts) -> Iterator[int]:
        """Yield the name before each claim such as "is a dish" that neither a key nor a reference backs."""
        for place, kind in kinds_in(tokens) if self._counted else ():
            stems = {*map(stem, kind)}
            shares = (self._counted.get(key, {}).get(word, 0) for key in facts.key_set for word in stems)
            is_implied = max(shares) >= IMPLIES or any(stems & key_stems(s.key) for s in facts.record.memory)
            if not (is_implied or all(kind_of(tokens[place], word) in self._kinds for word in kind)):
                yield place

    def _with_stray_keys(self, tokens: Tokens, links: Sequence[Link], facts: Facts) -> Iterator[int]:
        """Yield the name after each word of a new key that stands in no fact's clause."""
        new = [facts.record.memory[n].key for n in facts.subjects if not self.is_trained(facts, n)]
        if new and (names := [place for place, token in enumerate(tokens) if isinstance(token, Name)]):
            used = {stem(word) for link in links for word in link.clause.words + link.clause.following}
            stray = frozenset().union(*map(key_stems, new)) - used
            for place, token in enumerate(tokens):
                if isinstance(token, str) and stem(token) in stray:
                    yield next((name for name in names if name > place), names[-1])

    def _misplaced(self, tokens: Tokens, parse: Parse, links: Sequence[Link], facts: Facts) -> set[int]:
        """Return the places of the names that are neither a fact's value nor its subject."""
        names = {place: token.value for place, token in enumerate(tokens) if isinstance(token, Name)}
        sound = {*(link.place for link in links), *(one.clause.place for one in links if one.names_subject)}
        sound |= parse.subjects & {
            head for link in links for head in link.clause.heads if names[head] in facts.subjects[link.slot]
        }
        if facts.has_one_subject and all(self.is_trained(facts, link.slot) for link in links):
            # The topic may stand anywhere, except as the object of a claim: "It stars Livid".
            topics = {place for place, name in names.items() if name in facts.names}
            objects = {
                one.place
                for one in parse.clauses
                if one.place in topics and not one.follows_subject and any(map(is_content, one.words))
            }
            sound |= topics - (objects - parse.subjects)
        return (names.keys() - sound).union(
            self._with_invented_kinds(tokens, facts), self._with_stray_keys(tokens, links, facts)
        )

    def read(self, facts: Facts, pieces: Sequence[Piece], required: Collection[int]) -> ReadBack:
        """Read a text. Where a value could cite several slots, one of `required` is preferred."""
        tokens = facts.with_referents([_token(piece, facts.record) for piece in pieces])
        parse = parsed(tokens)
        links = [
            one for one in facts.links(tokens, parse.clauses) if self._holds(one, tokens[one.place], facts)
        ]
        misplaced = self._misplaced(tokens, parse, links, facts)
        read: defaultdict[int, set[int]] = defaultdict(set)  # by place
        for link in links:
            read[link.place].add(link.slot)
        cited = list(pieces)
        taken = {pieces[place].slot for place in read if pieces[place].slot in read[place]}
        for place, slots in read.items():
            piece = pieces[place]
            if piece.source == "value" and piece.slot in facts.subjects and piece.slot not in slots:
                if free := slots - taken:
                    cited[place] = piece._replace(slot=min(free, key=lambda n: (n not in required, n)))
                    taken.add(cited[place].slot)
                elif place not in parse.subjects:  # It states a fact a second time.
                    misplaced.add(place)
        topics = {facts.values[slot]: slot for slot in facts.named}
        for place, piece in enumerate(pieces):
            # A value that is spelt like the topic, and states no fact, names the topic.
            if piece.source == "value" and place not in read and piece.slot in facts.subjects:
                cited[place] = piece._replace(slot=topics.get(facts.values[piece.slot], piece.slot))
        slots = {cited[place].slot or 0 for place in read if cited[place].slot in read[place]}
        slots |= {
            piece.slot
            for piece in cited
            if piece.source == "value" and piece.slot is not None and piece.slot not in facts.subjects
        }
        has_verbs = all(clause.place is not None for clause in parse.clauses)
        return ReadBack(cited, frozenset(slots), frozenset(misplaced), has_verbs)
