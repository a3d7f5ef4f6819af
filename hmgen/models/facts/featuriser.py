"""One record and its content plan as items, with a token for each spelling of each fact."""

from collections import Counter
from collections.abc import Sequence

from hmgen.decoding.guard_rules import Copyable
from hmgen.decoding.rendering import Piece
from hmgen.models.facts.batch import FORM, NONE, SLOT, Items
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.items import ItemFeaturiser, described
from hmgen.models.facts.nodes import ContentPlan, Member, Node, Nodes, without_aside
from hmgen.records import Record
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import Mention, fold, key_words, tokenize
from hmgen.text.vocabulary import Vocabulary
from hmgen.token_ids import UNKNOWN


class FactFeaturiser(ItemFeaturiser):
    def __init__(self, record: Record, vocabulary: Vocabulary, config: FactConfig, plan: ContentPlan) -> None:
        self.record, self.plan, self._vocabulary = record, plan, vocabulary
        self.grounding = grounding = vocabulary.grounding or Grounding()
        self.nodes = Nodes(record, grounding, plan, vocabulary.statistics.form_styles)
        self.numbers = {node.name: number for number, node in enumerate(self.nodes.all)}
        members = [(node, member) for node in self.nodes.all for member in node.members]
        members.sort(key=lambda pair: (pair[1].spellings[0].source == "subject", pair[1].spellings[0].slot))
        self.slots = [(member.slot, member.spellings[0]) for _, member in members]
        spellings = {
            _spelling(node, piece): (node.name, piece)
            for node, member in members
            for piece in member.spellings
        }
        self._copies = [spellings[spelling] for spelling in sorted(spellings)]
        self.copyable = {spelling: ~number for number, spelling in enumerate(sorted(spellings))}
        self.aliases = {fold(piece.text): name.partition("\t")[0] for name, piece in self._copies}
        self._begin_items()

        named = self.nodes.in_question()
        self._asked_about = {mention.value for mention in named}
        if not plan.reads_question:  # Training hides a question's words, but not what it names.
            self._asked_about |= {node.name for node, member in members if member.is_named}
        for node, member in members:
            self._add_member(node, member)
        # The words of a key or a question could give a phrase's opposite: "in stock", of what is not.
        is_phrased = [any(piece.source == "phrase" for piece in member.spellings) for _, member in members]
        if config.copy_words and grounding.words_new_keys:
            self._add_key_words(
                [pair for pair, phrased in zip(self.slots, is_phrased, strict=True) if not phrased]
            )
        question = tokenize(record.question, named) if plan.reads_question else []
        says_phrase = any(
            m.is_required and phrased for (_, m), phrased in zip(members, is_phrased, strict=True)
        )
        if config.copy_words and grounding.echoes_questions and not says_phrase:
            self._add_question(question)
        self._end_items(question)

    def _add_member(self, node: Node, member: Member) -> None:
        vocabulary, slot = self._vocabulary, member.slot
        subject, key = self.nodes.of_name(slot.subject or ""), fold(slot.key)
        if not self.grounding.has_subjects:  # To a writer that knows no graphs, a subject is the topic.
            topics = (one for one in self.grounding.named_keys if one in vocabulary.keys)
            subject, key = None, next(topics, key) if member.spellings[0].source == "subject" else key
        item = Items(
            kind=SLOT,
            token=0,
            value=self.numbers[node.name],
            subject=self.numbers[subject.name] if subject else NONE,
            key=self._keys[fold(slot.key)],
            key_id=vocabulary.keys.id(key),
            in_question=(node.name in self._asked_about)
            + 2 * bool(subject and subject.name in self._asked_about),
            required=member.is_required,
            answers_here=member.is_required and member.spellings[0].slot in self.plan.answers,
        )
        word_ids = self._key_word_ids([fold(word) for word in key_words(slot.key)])
        for place, piece in enumerate(member.spellings):
            self._add(
                item._replace(kind=FORM if place else SLOT, token=self.copyable[_spelling(node, piece)]),
                piece,
                [*word_ids, *map(vocabulary.entities.id, described(piece.text, slot.value))],
            )

    def _question_copy(self, mention: Mention) -> int:
        return next(item.token for item in self.items if item.value == self.numbers[mention.value])

    def mentions(self, text: str) -> list[Mention]:
        return self.nodes.in_text(text)

    def split(self, text: str, mentions: Sequence[Mention] | None = None) -> list[str | Mention]:
        return super().split(without_aside(text), mentions)

    def _reference_copy(self, reference: str, mention: Mention) -> int:
        piece = self.nodes.piece_at(reference, mention)
        return self.copyable.get(f"{mention.value}\n{fold(piece.text)}", UNKNOWN)

    def limits(self, per_fact: bool) -> dict[str, int]:
        """Return how often each node may be said: once, or once for each of its facts in a graph."""
        facts = {
            (subject.name, self.grounding.fact_key(fold(member.slot.key)), node.name)
            for node in self.nodes.all
            for member in node.members
            if per_fact and (subject := self.nodes.of_name(member.slot.subject or ""))
        }
        counts = Counter(name for subject, _, value in facts for name in {subject, value})
        return {name: max(1, counts[name]) for name in self.numbers}

    def for_guards(self, per_fact: bool) -> Copyable:
        words = [*self.copyable][len(self._copies) :]
        # A single word that is spelt like a value is a word, and a phrase is never one.
        values = {spelling for spelling in self.record.aliases() if " " in spelling}
        phrases = {
            fold(t)
            for by_value in self.grounding.phrases.values()
            for some in by_value.values()
            for t in some
        }
        return Copyable(
            [fold(piece.text) for _, piece in self._copies] + words,
            [self.numbers[name] for name, _ in self._copies] + [NONE] * len(words),
            list(self.limits(per_fact).values()),
            [node.is_required for node in self.nodes.all],
            values | phrases | {spelling for spelling in self.aliases if " " in spelling},
        )


def _spelling(node: Node, piece: Piece) -> str:
    return f"{node.name}\n{fold(piece.text)}"
