"""What replaces a text that cannot be read back: another candidate, smaller groups, or a template."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hmgen.decoding.drafts import Draft, cited_slots, stated_slots
from hmgen.decoding.rendering import Piece
from hmgen.models.facts.nodes import ContentPlan
from hmgen.models.facts.parts import STOPS, lists_of
from hmgen.models.facts.readback.links import Facts
from hmgen.models.facts.readback.reader import ReadBack, Reader
from hmgen.records.prediction import Fallback
from hmgen.text.tokens import fold

MOST_ATTEMPTS = 3
_STOP = Piece("vocabulary", None, ". ")


class Text(NamedTuple):
    draft: Draft
    slots: frozenset[int]  # those that it states


@dataclasses.dataclass
class Part:
    """One content plan on its way to a text."""

    facts: Facts
    waiting: list[ContentPlan]  # for the writer
    is_read: bool = True  # Otherwise it states whatever it cites.
    candidates: list[Text] = dataclasses.field(default_factory=list)  # sound texts for all of it, best first
    kept: list[Text] = dataclasses.field(default_factory=list)  # sound texts for some of it
    for_templates: set[int] = dataclasses.field(default_factory=set)
    fallback: Fallback | None = None

    def texts(self, rank: int) -> list[Text]:
        return self.candidates[: rank + 1][-1:] + self.kept


def _sentences(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    ends = [place + 1 for place, piece in enumerate(pieces) if piece.text in STOPS]
    return (
        list(pieces[start:end]) for start, end in itertools.pairwise([0, *ends, len(pieces)]) if end > start
    )


def _beginnings(sentence: list[Piece]) -> Iterator[list[Piece]]:
    """Yield the sentence, and then each start of it that ends with a value before a comma or an "and"."""
    yield sentence
    words = [piece.text.strip() for piece in sentence]
    for end in range(len(sentence) - 1, 0, -1):
        if (
            sentence[end - 1].is_whole_value
            and words[end] in (",", "and")
            and not {"(", '"'} & {*words[:end]}
        ):
            yield [*sentence[:end], _STOP]


class Fallbacks:
    def __init__(self, reader: Reader, keeps_alternatives: bool = False) -> None:
        self._reader, self._grounding, self._keeps_alternatives = reader, reader.grounding, keeps_alternatives

    def _unread(self, facts: Facts, slots: frozenset[int], read: frozenset[int]) -> frozenset[int]:
        left = slots - read
        return left and left.difference(stated_slots(facts.record.memory, read, self._grounding.same_as))

    def _sound_sentences(self, facts: Facts, found: ReadBack, plan: ContentPlan) -> ReadBack:
        """Return those of a text's sentences, or of their beginnings, that are sound without the others."""
        kept = ReadBack([], frozenset(), frozenset(), True)
        lists = [*map(frozenset, lists_of(facts.record, self._grounding, plan.required))]
        for sentence in _sentences(found.pieces):
            for pieces in _beginnings(sentence):
                longer = self._reader.read(facts, [*kept.pieces, *pieces], plan.required)
                names = {
                    facts.values[one.slot] for one in pieces if one.source == "value" and one.slot is not None
                }
                names |= {fold(one.text) for one in pieces if one.source == "subject"}
                has_subject = kept.pieces or not facts.names or facts.names & names
                has_news = (longer.slots - kept.slots) & facts.subjects.keys()
                is_whole = pieces is sentence or longer.has_verbs
                # Half a list, with the rest in a template, would pass for all of it.
                splits = any(0 < len(self._unread(facts, some, longer.slots)) < len(some) for some in lists)
                if has_subject and has_news and is_whole and not (longer.misplaced or splits):
                    kept = longer
                    break
        return kept

    def _with_fewer_others(
        self, facts: Facts, found: ReadBack, plan: ContentPlan, unread: frozenset[int]
    ) -> ContentPlan:
        """Return the content plan without the optional facts that share a value with a misplaced one."""
        slots = [*unread, *(found.pieces[place].slot or 0 for place in found.misplaced)]
        values = {facts.values[slot] for slot in slots}
        holders = {
            number
            for number, slot in enumerate(facts.record.memory)
            if facts.values[number] in values and fold(slot.key) not in self._grounding.named_keys
        }
        hidden = plan.hidden | (holders - plan.required)
        is_first_time = not plan.hidden and hidden
        return plan._replace(others=plan.others if is_first_time else frozenset(), hidden=hidden)

    def _of_group(self, facts: Facts, plan: ContentPlan, group: frozenset[int]) -> ContentPlan:
        subjects = frozenset().union(*(facts.subjects[slot] for slot in group))
        own = frozenset(slot for slot in facts.named if facts.values[slot] in subjects)
        hidden = frozenset(range(len(facts.values))) - group - own
        return ContentPlan(plan.answers & group, group | own, frozenset(), False, hidden)

    def take_as_written(self, part: Part, plan: ContentPlan, drafts: Iterable[Draft]) -> None:
        """Keep the writer's drafts, sound or not, and note which facts each states."""
        for draft in drafts:
            slots = frozenset(cited_slots(draft.pieces))
            if part.is_read:
                slots &= self._reader.read(part.facts, draft.pieces, plan.required).slots
            part.candidates.append(Text(draft, slots))
            if not self._keeps_alternatives:
                break

    def take(self, part: Part, plan: ContentPlan, drafts: Iterable[Draft], attempt: int) -> None:
        """Keep what is sound of the writer's drafts for a plan, and decide what comes next."""
        facts, required = part.facts, frozenset(plan.required & part.facts.subjects.keys())
        failed, sound = list[tuple[Draft, ReadBack, frozenset[int]]](), list[Text]()
        for draft in drafts:
            found = self._reader.read(facts, draft.pieces, plan.required)
            if (unread := self._unread(facts, required, found.slots)) or found.misplaced:
                failed += [(draft, found, unread)] * (not sound)
            else:
                sound.append(Text(draft._replace(pieces=found.pieces), found.slots))
                if not self._keeps_alternatives:
                    break
        if sound and attempt > 1:
            part.kept.append(sound[0])
        elif sound:
            part.candidates, part.fallback = sound, "candidate" if failed else None
        elif (plan.others or frozenset()) - plan.required and attempt < MOST_ATTEMPTS:
            part.fallback = "groups"
            part.waiting.append(self._with_fewer_others(facts, failed[0][1], plan, failed[0][2]))
        else:
            part.fallback = "groups"
            self._divide(part, plan, failed, is_last=attempt == MOST_ATTEMPTS)

    def _divide(
        self,
        part: Part,
        plan: ContentPlan,
        failed: list[tuple[Draft, ReadBack, frozenset[int]]],
        is_last: bool,
    ) -> None:
        """Keep the sound sentences of the draft that leaves least, and send on the other facts in groups."""
        facts, required = part.facts, frozenset(plan.required & part.facts.subjects.keys())
        kept = [self._sound_sentences(facts, found, plan) for _, found, _ in failed]
        rests = [self._unread(facts, required, found.slots) for found in kept]
        best = min(range(len(failed)), key=lambda rank: (len(rests[rank]), len(failed[rank][2])))
        (draft, _, unread), rest = failed[best], rests[best]
        if kept[best].pieces and rest != required:
            part.kept.append(Text(draft._replace(pieces=kept[best].pieces, ended=True), kept[best].slots))
        at_fault = rest & unread or (required if rest == required else frozenset())
        groups = [rest - at_fault, *map(frozenset, lists_of(facts.record, self._grounding, at_fault))]
        for group in filter(None, groups):
            # In its own words alone, the writer would say of a new key what the template does.
            is_new = not any(self._reader.is_trained(facts, slot) for slot in group)
            if is_last or is_new or group == required:
                part.for_templates |= group
            else:
                part.waiting.append(self._of_group(facts, plan, group))
