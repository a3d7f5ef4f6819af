"""A memory as the things that a text can state, each with its spellings, and where a text states them."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

from hmgen.decoding.rendering import Piece
from hmgen.models.facts.asked import yes_or_no
from hmgen.models.facts.question_templates import names_of
from hmgen.records.record import Record, Slot
from hmgen.text.english import FUNCTION_WORDS
from hmgen.text.forms import usual_forms
from hmgen.text.grounding import Grounding
from hmgen.text.stems import content_stems, key_stems, stem
from hmgen.text.tokens import Mention, find_mentions, fold, token_spans
from hmgen.text.values import SUBJECT_KEY, identity, is_other_word

BARE_NUMBER = regex.compile(r"[-−+]?\d[\d.,]*")
_ASIDE = regex.compile(r"\s*(?:yes|no)\s*[,.!:;—–-]\s+(?=\w)", regex.IGNORECASE)
NEAR = 60  # characters; a key's word that is further from a value says nothing about it


class ContentPlan(NamedTuple):
    """What one text is to say. The numbers are slots."""

    answers: frozenset[int] = frozenset()
    required: frozenset[int] = frozenset()  # with the answers
    others: frozenset[int] | None = None  # that it may state too; None is all
    reads_question: bool = True
    hidden: frozenset[int] = frozenset()  # that the writer does not see at all


class Member(NamedTuple):
    """One slot of a node, and its spellings, of which the first is the usual one."""

    slot: Slot
    spellings: list[Piece]
    is_required: bool
    is_named: bool


@dataclasses.dataclass
class Node:
    """A value. Two facts that share one have a node each if both are required."""

    name: str
    members: list[Member]

    @property
    def is_required(self) -> bool:
        return any(member.is_required for member in self.members)


def opening_aside(text: str) -> str:
    """Return an opening "Yes, " or "No, ".

    It needs its question, so the writer neither learns nor says it.
    """
    return found[0] if (found := _ASIDE.match(text)) else ""


def without_aside(text: str) -> str:
    """Return the text with its opening aside blanked, so that every character keeps its place."""
    return text[len(opening_aside(text)) :].rjust(len(text))


def _stems_of_keys(record: Record) -> set[str]:
    return {word for slot in record.memory for word in key_stems(slot.key)}


def unconfusable(record: Record) -> frozenset[int]:
    """Return all slots but those like the tag "director", whose value would be read as a key's word."""
    in_keys = _stems_of_keys(record)
    return frozenset(
        n
        for n, slot in enumerate(record.memory)
        if not (slot.value.islower() and stem(slot.value) in in_keys)
    )


def phrases_of(slot: Slot, grounding: Grounding) -> list[str]:
    return grounding.phrases.get(fold(slot.key), {}).get(yes_or_no(slot, grounding) or fold(slot.value), [])


def _spellings(slot: Slot, number: int, grounding: Grounding, styles: list[str] | None) -> list[Piece]:
    if phrases := phrases_of(slot, grounding):
        is_flag = yes_or_no(slot, grounding)
        return [
            Piece("value", number, slot.value)
            if fold(text) == fold(slot.value) and not is_flag
            else Piece("phrase", number, text)
            for text in phrases
        ]
    if yes_or_no(slot, grounding):
        return []
    usual = [text for style, text in usual_forms(slot.value) if styles is None or style in styles]
    affixes = (
        grounding.affixes.get(fold(slot.key), ("", "")) if BARE_NUMBER.fullmatch(slot.value) else ("", "")
    )
    texts = {fold(text): text for text in reversed([slot.value, *slot.forms, *usual])}
    return [Piece("value", number, text, *affixes) for text in reversed(texts.values())]


class Nodes:
    """`styles` are the usual forms of dates and numbers to offer, or None for all."""

    def __init__(
        self, record: Record, grounding: Grounding, plan: ContentPlan, styles: list[str] | None
    ) -> None:
        self._grounding, self._by_name = grounding, dict[str, Node]()
        self._by_value: defaultdict[str, list[Node]] = defaultdict(list)
        self._record, self._question = record, f" {fold(record.question)} "
        named_keys = grounding.named_keys
        # An enriching writer has learned a value's role from all of its slots: a tag may be an actor too.
        shared = {fold(record.memory[number].value) for number in plan.required if grounding.enriches}
        members = {
            number: Member(slot, spellings, number in plan.required, fold(slot.key) in named_keys)
            for number, slot in enumerate(record.memory)
            if plan.others is None
            or number in plan.required
            or number in plan.others
            or fold(slot.key) in named_keys
            or fold(slot.value) in shared
            if number not in plan.hidden and (spellings := _spellings(slot, number, grounding, styles))
        }
        # In no order of the memory's, so that the order of the slots changes no answer.
        for member in sorted(members.values(), key=self._precedence):
            self._place(member)
        subjects = {fold(member.slot.subject) for member in members.values() if member.slot.subject}
        for number, member in sorted(members.items(), key=lambda item: not item[1].is_required):
            if (subject := member.slot.subject) and fold(subject) not in self._by_value:
                slot = Slot(key=SUBJECT_KEY, value=subject)
                is_understood = len(subjects) == 1 and f" {fold(subject)} " in self._question
                is_required = member.is_required and not is_understood
                self._place(Member(slot, [Piece("subject", number, subject)], is_required, True))
        self.all = sorted(self._by_name.values(), key=lambda node: node.name)
        self._by_spelling: defaultdict[str, dict[str, list[Piece]]] = defaultdict(lambda: defaultdict(list))
        for node in self.all:
            for piece in (piece for member in node.members for piece in member.spellings):
                for spelling in {fold(piece.text), fold(piece.before + piece.text + piece.after)}:
                    self._by_spelling[spelling][node.name].append(piece)

    def _fact(self, slot: Slot) -> tuple[str, str]:
        return fold(slot.subject or ""), self._grounding.fact_key(fold(slot.key))

    def _precedence(self, member: Member) -> tuple:
        return not member.is_required, *self._fact(member.slot), member.slot.value, member.slot.key

    def _belongs(self, member: Member, first: Member) -> bool:
        slot, other = member.slot, first.slot
        if self._fact(slot) == self._fact(other):
            return (
                slot.key != other.key
                or identity(slot.value) == identity(other.value)
                or not member.is_required
            )
        is_phrased = any(piece.source == "phrase" for one in (member, first) for piece in one.spellings)
        is_title = first.is_required and member.is_named and not first.is_named
        return not (member.is_required or is_phrased or is_title)

    def _place(self, member: Member) -> None:
        value = fold(member.slot.value)
        same = self._by_value[value]
        own_fact_first = sorted(
            same, key=lambda node: self._fact(node.members[0].slot) != self._fact(member.slot)
        )
        if node := next((node for node in own_fact_first if self._belongs(member, node.members[0])), None):
            node.members.append(member)
        else:
            same.append(Node(f"{value}\t{len(same)}" if same else value, [member]))
            self._by_name[same[-1].name] = same[-1]

    def of_name(self, name: str) -> Node | None:
        """Return the node that a subject or a question means by it."""
        same = self._by_value.get(fold(name), [])
        return next(
            (node for node in same if any(m.is_named for m in node.members)), same[0] if same else None
        )

    def in_question(self) -> list[Mention]:
        """Return the question's mentions of names, and of values that are written as a name."""
        question, names = self._record.question, names_of(self._record, self._grounding)
        aliases = {value: node.name for value in self._by_value if (node := self.of_name(value))}

        def means(start: int, end: int, value: str) -> bool:
            text, member = question[start:end], self._by_name[aliases[value]].members[0]
            is_word = text.islower() and " " not in text
            is_value = member.spellings[0].source == "value" and not is_other_word(text, member.slot.value)
            return value in names or (is_value and not is_word)

        return find_mentions(question, aliases, means)

    def as_required(self, piece: Piece) -> Piece:
        """Return the piece, citing a required slot where that shares its value with the piece's own."""
        if piece.source != "value":
            return piece
        nodes = [node for node in self.all if any(piece in member.spellings for member in node.members)]
        offered = [
            one for node in nodes for member in node.members if member.is_required for one in member.spellings
        ]
        return (
            piece
            if piece in offered
            else next((one for one in offered if fold(one.text) == fold(piece.text)), piece)
        )

    def piece_at(self, text: str, mention: Mention) -> Piece:
        return self._by_spelling[fold(text[mention.start : mention.end])][mention.value][0]

    def in_text(self, text: str) -> list[Mention]:
        """Return the places where `text` states a node. Each mention's value is the node's name."""
        in_keys = _stems_of_keys(self._record)

        def means(start: int, end: int, spelling: str) -> bool:
            found, nodes = text[start:end], self._by_spelling[spelling]
            pieces = [piece for some in nodes.values() for piece in some]
            if pieces[0].source == "phrase":
                return True
            is_wanted = any(
                m.is_required or m.is_named for name in nodes for m in self._by_name[name].members
            )
            is_key_word = found.islower() and stem(spelling) in in_keys
            is_word = not is_wanted and (is_key_word or spelling in FUNCTION_WORDS)
            return not (is_word or all(is_other_word(found, piece.text) for piece in pieces))

        by_nodes = defaultdict(list)
        for mention in find_mentions(text, {spelling: spelling for spelling in self._by_spelling}, means):
            by_nodes[tuple(self._by_spelling[mention.value])].append(mention)
        return sorted(one for names, some in by_nodes.items() for one in self._aligned(text, some, names))

    def _aligned(self, text: str, mentions: list[Mention], names: tuple[str, ...]) -> Iterator[Mention]:
        """Give each mention to the node whose key's words, or whose subject, stand nearest."""
        if len(names) == 1:
            if names[0] in FUNCTION_WORDS:  # "A car with a grade of A"
                mentions = mentions[-1:]
            yield from (mention._replace(value=names[0]) for mention in mentions)
            return
        words = [(start, end, stem(fold(text[start:end]))) for start, end in token_spans(text)]

        def cost(mention: Mention, name: str) -> tuple[bool, float, int]:
            first = self._by_name[name].members[0]
            others = {w for other in names if other != name for w in self._cues(other)}
            own = self._cues(name) - others
            gaps = [
                max(start - mention.end, mention.start - end) for start, end, word in words if word in own
            ]
            is_other_case = text[mention.start : mention.end] != first.slot.value
            return is_other_case, min([NEAR, *gaps]), -mention.start if first.is_required else 0

        left, free = set(mentions), set(names)
        for _, name, mention in sorted((cost(m, name), name, m) for m in mentions for name in names):
            if mention in left and name in free:
                left.remove(mention)
                free.remove(name)
                yield mention._replace(value=name)
        subject = self.of_name(names[0].partition("\t")[0])
        spare = subject.name if subject and subject.name in names else names[0]
        yield from (mention._replace(value=spare) for mention in left)

    def _cues(self, name: str) -> frozenset[str]:
        slot = self._by_name[name].members[0].slot
        return key_stems(slot.key) | content_stems(fold(slot.subject or "").split(" "))
