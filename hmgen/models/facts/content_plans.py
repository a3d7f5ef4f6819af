"""Which slots a record itself requires, and which a training record's references are to state."""

from collections import Counter

from hmgen.models.facts.asked import asked_slots
from hmgen.models.facts.nodes import ContentPlan, Nodes
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import fold
from hmgen.text.values import identity, truth


def required_slots(
    record: Record, grounding: Grounding, picked: frozenset[int], describe: bool
) -> frozenset[int]:
    """Return the slots that a text must state.

    Of the facts that share a `must_mention` value, one will do.
    """
    memory, aliases = record.memory, record.aliases()
    wanted = {aliases.get(fold(value)) for value in record.must_mention}
    has_no_wish = not any(slot.required for slot in memory) and (
        not wanted or wanted >= set(aliases.values())
    )
    if describe or (grounding.says_everything and has_no_wish and not record.question.strip()):
        return frozenset(range(len(memory)))
    required = {*picked, *(number for number, slot in enumerate(memory) if slot.required)}
    for value in record.must_mention:
        holders = [n for n, slot in enumerate(memory) if identity(slot.value) == identity(value)]
        spelt_alike = [n for n, slot in enumerate(memory) if fold(slot.value) == aliases.get(fold(value))]
        is_exact = {identity(memory[n].value) for n in spelt_alike} <= set(map(identity, record.must_mention))
        holders = holders if holders and (is_exact or not value.islower()) else spelt_alike
        if not holders and truth(value, terse=False):
            holders = [n for n, slot in enumerate(memory) if truth(slot.value, terse=False) == truth(value)]
        if not holders:
            holders = [n for n, slot in enumerate(memory) if fold(slot.subject or "") == fold(value)]
        if holders and not required.intersection(holders):
            facts = {n: (memory[n].subject or "", grounding.fact_key(fold(memory[n].key))) for n in holders}
            counts = Counter(facts.values())
            fact = min(counts, key=lambda one: (one[1] not in grounding.named_keys, -counts[one], one))
            required.update(n for n in holders if facts[n] == fact)
    return frozenset(required)


def training_plan(record: Record, grounding: Grounding) -> ContentPlan:
    """Return what the writer is shown in training. If references seldom add facts, only those they state."""
    asked = asked_slots(record, grounding) or frozenset()
    plan = ContentPlan(asked, required_slots(record, grounding, asked, describe=False))
    if grounding.enriches:
        return plan
    nodes = Nodes(record, grounding, plan, None)
    said = {mention.value for text in record.references for mention in nodes.in_text(text)}
    firsts = (node.members[0] for node in nodes.all if node.name in said)
    added = {first.spellings[0].slot for first in firsts if not first.is_named}
    return ContentPlan(asked, plan.required | {slot for slot in added if slot is not None}, frozenset())
