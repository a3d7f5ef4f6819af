"""The picker's picks, checked and completed by a pretrained judge."""

import regex

from hmgen.models.faithful.facts.asked import yes_or_no
from hmgen.models.faithful.facts.picks import Picks, slots_under
from hmgen.models.faithful.facts.wording import names_of
from hmgen.models.family import Judge
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import find_mentions, fold

MOST_FROM_THE_JUDGE, AGREEMENT = 2.5, 0.7  # log odds, where the picker has a view of its own
SLIGHT_DOUBT = -1.0
_NAME = "\ue000"  # stands for the topic, whose "and" parts nothing
_NEW_CLAUSE = regex.compile(
    r"(?:,? and|[,?;]) (?=(?:wh(?:o|at|en|ere|ich|y)|how|is|are|was|does|do|did|can)\b)", regex.IGNORECASE
)
_TWO_NOUNS = regex.compile(r"(\w+) and (?:the |its )?(\w+)", regex.IGNORECASE)


def single_questions(question: str, topic: str) -> list[str]:
    """A question for two facts, as two: "the price and weight of it" is "the price of it", and so on."""
    for mention in reversed(find_mentions(question, {fold(topic): ""})):
        question = question[: mention.start] + _NAME + question[mention.end :]
    clauses = [clause for clause in _NEW_CLAUSE.split(question) if len(clause.split()) > 1]
    if len(clauses) < 2:
        clauses = list(dict.fromkeys(_TWO_NOUNS.sub(noun, question, count=1) for noun in (r"\1", r"\2")))
    named = (
        clause if _NAME in clause else regex.sub(r"\bit\b", _NAME, clause, count=1) for clause in clauses
    )
    return [clause.replace(_NAME, topic).rstrip("?.! ") + "?" for clause in named]


def judged(own: Picks, judge: Judge, record: Record, grounding: Grounding) -> Picks:
    """The judge can overrule only the picker's weaker picks, and stands in where it has none."""
    keys = sorted({grounding.fact_key(fold(slot.key)) for slot in record.memory} - set(grounding.named_keys))
    groups = [some for key in keys if (some := slots_under(key, record, grounding))]
    slots = {record.memory[some[0]].key: some for some in groups}
    picked = [key for key, some in slots.items() if set(some) & set(own.slots)]
    if own.evidence >= 0 and (own.are_subjects or len(picked) != 1):
        return own
    names = names_of(record, grounding)
    topic = (
        names[next((m.value for m in find_mentions(record.question, {n: n for n in names})), min(names))]
        if names
        else "it"
    )
    facts = {key: list(dict.fromkeys(record.memory[n].value for n in some)) for key, some in slots.items()}
    yes_no_keys = [key for key, some in slots.items() if yes_or_no(record.memory[some[0]], grounding)]
    questions = single_questions(record.question, topic)
    views = [judge.odds(question, topic, facts, yes_no_keys) for question in questions]
    favourites = [max(view, key=view.__getitem__, default="") for view in views]
    if own.evidence >= 0 or (own.evidence > SLIGHT_DOUBT and favourites == picked and len(picked) == 1):
        view = max(one.get(picked[0], -MOST_FROM_THE_JUDGE) for one in views)
        return own._replace(evidence=own.evidence + min(max(view, -MOST_FROM_THE_JUDGE), MOST_FROM_THE_JUDGE))
    if not all(views):
        return own
    chosen = [max((odds + AGREEMENT * (key in picked), key) for key, odds in view.items()) for view in views]
    evidence = min(chosen)[0]
    # It takes the nearest fact for one that is lacking, such as a director for a producer.
    for question, (_, key) in zip(questions, chosen, strict=True):
        if evidence > 0 and key not in yes_no_keys:
            evidence = min(evidence, judge.confirms(question, topic, key, facts[key][0]))
    return Picks(tuple(dict.fromkeys(number for _, key in chosen for number in slots[key])), evidence, False)
