"""The words that references put in place of a value: "out of stock" for no, or "cheap" for low."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hmgen.models.facts.asked import asked_slots, yes_or_no
from hmgen.models.facts.nodes import ContentPlan, Nodes, without_aside
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.stems import content_stems, key_stems, stem
from hmgen.text.tokens import Mention, fold, join, tokenize

MOST_VALUES = 8  # of a key whose values are put into other words
MOST_PHRASES, LONGEST_PHRASE = 6, 6  # for one value; in tokens, where a reference states other facts too
FEWEST_SUBJECTS, PRECISION, CHANCE = 5, 0.95, 1e-3
Run = tuple[str, ...]  # tokens between values and marks


class _Use(NamedTuple):
    """A reference whose memory has a value that it could put into other words."""

    runs: list[Run]
    value: str
    subject: str
    is_literal: bool
    is_alone: bool  # It was asked for this fact, and names no other.


def _runs(tokens: Sequence[str | Mention]) -> list[Run]:
    runs: list[list[str]] = [[]]
    for place, token in enumerate(tokens):
        if isinstance(token, str) and (token.strip()[0].isalnum() or (token in "-'’" and runs[-1])):
            previous = tokens[place - 1] if place else ". "
            starts_sentence = isinstance(previous, str) and previous in (". ", "! ", "? ")
            runs[-1].append(token.lower() if starts_sentence and token.istitle() else token)
        else:
            runs.append([])
        if place and token == " s " and tokens[place - 1] in ("'", "’") and len(runs[-1]) == 1:
            runs[-2:] = [[]]  # A name's "'s" belongs to the name.
    return [tuple(run) for run in runs if run]


def _text(run: Run) -> str:
    return join(run)[0]


def _can_be_phrase(run: Run, key: str, value: str) -> bool:
    """Return whether the words have substance, and no name or number but their own fact's."""
    words, own = [token.strip() for token in run], key_stems(key) | content_stems(value.split(" "))
    marked = {stem(fold(word)) for word in words if word != word.lower() or any(map(str.isdigit, word))}
    return (
        bool(content_stems(map(fold, words))) and marked <= own and words[0].isalnum() and words[-1].isalnum()
    )


def _grams(runs: list[Run]) -> set[Run]:
    return {
        run[first:last]
        for run in runs
        for first in range(len(run))
        for last in range(first + 1, min(first + LONGEST_PHRASE, len(run)) + 1)
    }


def _whole_runs(key: str, uses: list[_Use], is_yes_no: bool) -> Iterator[tuple[str, Run]]:
    """Yield the stretch of words in a reference on this fact alone that no other value's references have."""
    alone = [use for use in uses if use.is_alone]
    values_of = defaultdict(set)
    for use in alone:
        for run in use.runs:
            values_of[run].add(use.value)
    found: Counter[tuple[str, Run]] = Counter()
    for use in (use for use in alone if not use.is_literal):
        own = [run for run in use.runs if len(values_of[run]) == 1 and content_stems(map(fold, run))]
        if len(own) == 1 and _can_be_phrase(own[0], key, use.value):
            found[use.value, own[0]] += 1
    is_the_rule = is_yes_no or 2 * found.total() > len(alone)
    yield from (pair for pair, count in found.most_common() if is_the_rule or count > 1)


def _without(runs: list[Run], phrase: Run) -> list[Run]:
    for place, run in enumerate(runs):
        for first in range(len(run)):
            if run[first : first + len(phrase)] == phrase:
                return [*runs[:place], run[:first], run[first + len(phrase) :], *runs[place + 1 :]]
    return runs


def _associated(
    key: str, uses: list[_Use], everywhere: Counter[Run], references: int
) -> Iterator[tuple[str, Run]]:
    """Yield the words that go with one value alone. "not friendly" is found first, and then "friendly"."""
    left, explained = [use for use in uses if not use.is_literal], Counter[Run]()
    shares = {value: count / references for value, count in Counter(use.value for use in uses).items()}
    grams = [_grams(use.runs) for use in left]
    while len(left) >= FEWEST_SUBJECTS:
        subjects = defaultdict(list)
        for use, some in zip(left, grams, strict=True):
            for gram in some:
                subjects[use.value, gram].append(use.subject)
        counts = {
            (value, gram): len(some)
            for (value, gram), some in subjects.items()
            if len(some) >= max(FEWEST_SUBJECTS, PRECISION * (everywhere[gram] - explained[gram]))
            and len(set(some)) >= FEWEST_SUBJECTS
            and shares[value] ** len(set(some)) < CHANCE
            and _can_be_phrase(gram, key, value)
        }
        if not counts:
            return
        most = max(counts.values())
        value, phrase = max(
            (p for p in counts if counts[p] >= 0.8 * most), key=lambda p: (len(p[1]), counts[p], p)
        )
        yield value, phrase
        for use, some in zip(left, grams, strict=True):
            if phrase in some:
                explained.update(some - _grams(_without(use.runs, phrase)))
        kept = [place for place, some in enumerate(grams) if phrase not in some]
        left, grams = [left[place] for place in kept], [grams[place] for place in kept]


def _keys_with_few_values(records: Sequence[Record], grounding: Grounding) -> set[str]:
    values, slots, lists = defaultdict(set), Counter[str](), set()
    for record in records:
        held = Counter((slot.subject, fold(slot.key)) for slot in record.memory)
        lists |= {key for (_, key), count in held.items() if count > 1}
        for slot in record.memory:
            values[fold(slot.key)].add(fold(slot.value))
            slots[fold(slot.key)] += 1
    few = {key for key in values if 1 < len(values[key]) <= min(MOST_VALUES, slots[key] / 2)}
    return (few - lists - set(grounding.named_keys)) | set(grounding.yes_no_keys)


def learn_phrases(records: Sequence[Record], grounding: Grounding) -> dict[str, dict[str, list[str]]]:
    keys, uses, every = _keys_with_few_values(records, grounding), defaultdict[str, list[_Use]](list), []
    for record in records if keys else ():
        asked = asked_slots(record, grounding)
        if asked is None and record.answers and record.question.strip():
            continue
        nodes = Nodes(record, grounding, ContentPlan(required=asked or frozenset()), None)
        names = {node.name for node in nodes.all if any(member.is_named for member in node.members)}
        for reference in record.references:
            mentions = nodes.in_text(reference)
            every.append(runs := _runs(tokenize(without_aside(reference), mentions)))
            said = {mention.value for mention in mentions} - names
            for number, slot in enumerate(record.memory):
                truth, value = yes_or_no(slot, grounding), fold(slot.value)
                if fold(slot.key) in keys and (truth or asked is None or number in asked):
                    is_literal = not truth and any(name.partition("\t")[0] == value for name in said)
                    is_alone = asked == {number} and len(said) == is_literal
                    subject = slot.subject or " ".join(sorted(names)) or reference
                    uses[fold(slot.key)].append(_Use(runs, truth or value, subject, is_literal, is_alone))
    everywhere, phrases = Counter(gram for runs in every for gram in _grams(runs)), {}
    for key, some in sorted(uses.items()):
        whole = list(_whole_runs(key, some, key in grounding.yes_no_keys))
        others = [use for use in some if not any(_without(use.runs, run) != use.runs for _, run in whole)]
        found: defaultdict[str, list[str]] = defaultdict(list)
        for value, run in [*whole, *_associated(key, others, everywhere, len(every))]:
            found[value].append(_text(run))
        literal = {use.value for use in some if use.is_literal}
        if found:
            phrases[key] = {
                v: [v] * (v in literal) + texts[:MOST_PHRASES] for v, texts in sorted(found.items())
            }
    return phrases
