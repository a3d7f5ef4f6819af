"""How a run's references put each key into words: the share of its clauses that have each feature."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from hmgen.models.facts.nodes import ContentPlan, Nodes, without_aside
from hmgen.models.facts.readback.clauses import (
    ARTICLES,
    COPULAS,
    HEAD,
    Clause,
    Name,
    is_content,
    kinds_in,
    parsed,
)
from hmgen.models.facts.readback.links import Facts, Link
from hmgen.models.facts.spelling import SpellingCounts
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.stems import stem
from hmgen.text.tokens import fold, key_words, tokenize

Lexicalisations = dict[str, dict[str, float]]  # by key and feature
# Two entries are no key's. One has the kinds of thing that references call each subject, and one the styles
# in which they spell values.
KINDS, STYLES = "\tkinds", "\tstyles"
LEAST_SHARE = 0.005
MANY_CLAUSES = 40  # Of a key with this many clauses, a single one is taken for a mistake.
NEGATIONS = frozenset({"not", "no", "never", "nor"})


def stems_in(clause: Clause) -> list[str]:
    """Return the words of substance that belong to the clause."""
    words = clause.words[clause.borrows_word :] + (clause.following if clause.owns_following else ())
    return [stem(word) for word in words if is_content(word) or word in NEGATIONS]


def frames_of(clause: Clause, is_backwards: bool) -> list[str]:
    """Return the features that can state a key, such as "born in _". They tell a fact from its reverse."""
    words = [word for word in clause.words if word not in ARTICLES and word not in (HEAD, "also")]
    last = "" if not words or is_content(words[-1]) else "is" if words[-1] in COPULAS else words[-1]
    before = [f"{stem(word)} {last} _" for word in words if is_content(word)]
    after = [f"{last} _ {stem(word)}" for word in clause.following if is_content(word)][:1]
    verb = "is" if COPULAS.intersection(words[:-1]) else ""
    # In "Oslo, where Ida died in 1990", the verb after the name is all that relates it to Oslo.
    is_told_after = clause.owns_following or (clause.is_relative and not words)
    bare = [] if before or (after and is_told_after) else [f"{verb} {last} _"]
    mark = "reversed " * is_backwards + f"{HEAD} " * (HEAD in clause.words)
    return [mark + " ".join(frame.split()) for frame in before + after + bare]


def modifier_of(clause: Clause, value: str) -> str | None:
    """Return the feature of a common word that stands with no word of its own, as in "a silent film"."""
    return f"={fold(value)}" if value.islower() and not any(map(is_content, clause.words)) else None


def _features(record: Record, link: Link) -> Iterator[str]:
    yield from stems_in(link.clause)
    yield from frames_of(link.clause, link.is_backwards)
    yield from filter(None, [modifier_of(link.clause, record.memory[link.slot].value)])


def kind_of(subject: str | Name, word: str) -> str:
    """Return the feature of a claim such as "Bakso is a dish"."""
    return f"{subject.value if isinstance(subject, Name) else subject}\t{stem(word)}"


def _is_evidence(feature: str, count: int, total: int, key: str, grounding: Grounding) -> bool:
    if count < LEAST_SHARE * total and feature[0] != "=":
        return False
    if total >= MANY_CLAUSES or not grounding.words_new_keys:
        return count > 1 or total < MANY_CLAUSES
    # A rare key's clauses are about one kind of thing, and a "year" is not always when it was invented. So
    # among many keys, a rare key of one word counts as new.
    return count > 1 and len(key_words(key)) > 1


def learned(records: Iterable[Record], grounding: Grounding) -> Lexicalisations:
    """Count the clauses whose value has only one key, since the others cannot show whose their words are."""
    counts, totals = defaultdict[str, Counter[str]](Counter), Counter[str]()
    as_written, kinds, spellings = dict[str, str](), Counter[str](), SpellingCounts()
    for record in (one for one in records if one.references):
        nodes, facts = Nodes(record, grounding, ContentPlan(), None), Facts(record, grounding)
        as_written |= {key: slot.key for key, slot in zip(facts.keys, record.memory, strict=True)}
        for text in record.references:
            tokens: list[str | Name] = []
            for token in tokenize(without_aside(text), nodes.in_text(text)):
                if isinstance(token, str):
                    tokens.append(fold(token))
                else:
                    piece = nodes.piece_at(text, token)
                    tokens.append(Name(token.value.partition("\t")[0], piece.source == "phrase"))
                    spellings.add(record, piece)
            tokens, by_place = facts.with_referents(tokens), defaultdict(list)
            kinds.update(kind_of(tokens[place], word) for place, words in kinds_in(tokens) for word in words)
            for link in facts.links(tokens, parsed(tokens).clauses):
                by_place[link.place].append(link)
            for links in by_place.values():
                if len(keys := {facts.keys[link.slot] for link in links}) == 1:
                    totals.update(keys)
                    counts[min(keys)].update({one for link in links for one in _features(record, link)})
    by_key = {
        key: {
            feature: round(count / total, 4)
            for feature, count in sorted(counts[key].items())
            if _is_evidence(feature, count, total, as_written[key], grounding)
        }
        for key, total in sorted(totals.items())
    }
    usual_kinds = {kind: 1.0 for kind, count in sorted(kinds.items()) if count > 1}
    return by_key and by_key | {KINDS: usual_kinds, STYLES: spellings.preferred()}
