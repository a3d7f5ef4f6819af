"""Which of a memory's facts a clause could state, going only by the names that it relates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hmgen.models.facts.asked import naming_topic
from hmgen.models.facts.readback.clauses import ARTICLES, Clause, Name, is_content
from hmgen.records.record import Record
from hmgen.text.english import PREPOSITIONS
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import fold


class Link(NamedTuple):
    clause: Clause
    slot: int
    place: int  # of the slot's value
    is_backwards: bool  # The value is the clause's head, as in "Ida directed Livid".
    names_subject: bool  # Otherwise the subject is only the memory's one and only.


def _name_before(clause: Clause, values: dict[int, str]) -> str:
    return values[max((place for place in values if place < (clause.place or 0)), default=min(values))]


class Facts:
    """A record's memory, indexed by value. Keys, subjects and values are folded."""

    def __init__(self, record: Record, grounding: Grounding) -> None:
        self.record, self.named = record, naming_topic(record, grounding)
        self.keys = [grounding.fact_key(fold(slot.key)) for slot in record.memory]
        self.key_set, self.values = frozenset(self.keys), [fold(slot.value) for slot in record.memory]
        topics = frozenset(self.values[number] for number in self.named)
        self.subjects = {
            number: frozenset({fold(slot.subject)}) if slot.subject else topics
            for number, slot in enumerate(record.memory)
            if number not in self.named
        }
        self.has_one_subject = len({*self.subjects.values()}) <= 1
        self.names = topics.union(*self.subjects.values())
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        for number in self.subjects:
            self.holders[self.values[number]].append(number)

    def depth(self, slot: int) -> int:
        """Return how many facts lead to a slot's subject from a subject that is no fact's value."""
        path = [slot]
        while holders := [
            n for name in self.subjects.get(path[-1], ()) for n in self.holders[name] if n not in path
        ]:
            path.append(min(holders))
        return len(path) - 1

    def with_referents(self, tokens: Sequence[str | Name]) -> list[str | Name]:
        """Return the tokens with the noun of "the country's" replaced by the last name that has that key."""
        found, latest = list(tokens), dict[str, Name]()
        for place, token in enumerate(tokens):
            if isinstance(token, Name) and token.value in self.names:
                latest |= {self.keys[slot]: token for slot in self.holders[token.value]}
            elif token in latest and (tokens[place - 1], *tokens[place + 1 : place + 2]) == ("the", "'"):
                found[place] = latest[str(token)]
        return found

    def _could_be_of_last_name(self, clause: Clause, slot: int, values: dict[int, str]) -> bool:
        """Return whether a reader might attach a bare "in Ely" to the nearer name, which has facts too."""
        words = [word for word in clause.words if word not in ARTICLES]
        if len(words) != 1 or words[0] not in PREPOSITIONS or any(map(is_content, clause.following[:1])):
            return False
        last = _name_before(clause, values)
        return last in self.names - self.subjects[slot] and not self.values[slot][:1].isdigit()

    def _continues_list(self, clause: Clause, slot: int, values: dict[int, str]) -> bool:
        """Return whether a bare comma makes the value a list's item, which only the list's verb can state.

        Otherwise it is a name in apposition, as in "Austin, Texas".
        """
        if clause.words != (",",):
            return False
        before = {(self.keys[n], self.subjects[n]) for n in self.holders[_name_before(clause, values)]}
        return (self.keys[slot], self.subjects[slot]) in before or self.record.memory[slot].value.islower()

    def links(self, tokens: Sequence[str | Name], clauses: Iterable[Clause]) -> Iterator[Link]:
        values = {place: token.value for place, token in enumerate(tokens) if isinstance(token, Name)}
        for clause in (one for one in clauses if one.place is not None or one.words):
            heads = {values[head] for head in clause.heads}
            name = "" if clause.place is None else values[clause.place]
            if clause.place is not None:
                for slot in self.holders[name]:
                    if not self.has_one_subject and self._could_be_of_last_name(clause, slot, values):
                        continue
                    if self._continues_list(clause, slot, values):
                        continue
                    is_named = bool(heads & self.subjects[slot]) or (not heads and self.has_one_subject)
                    if is_named or (self.has_one_subject and not clause.is_relative):
                        yield Link(clause, slot, clause.place, False, is_named)
            for head in dict.fromkeys(clause.heads):
                for slot in self.holders[values[head]]:
                    is_named = clause.place is not None and name in self.subjects[slot]
                    if is_named or (self.has_one_subject and clause.follows_subject):
                        yield Link(clause, slot, head, True, is_named)
