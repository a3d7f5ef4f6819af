"""What a sample of the training records shows about their keys, before any reference can be read as facts."""

import heapq
import itertools
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import regex

from hmgen.models.corpus import Corpus
from hmgen.models.facts.asked import hints_of
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.nodes import BARE_NUMBER
from hmgen.models.facts.phrases import learn_phrases
from hmgen.records.record import Record
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import find_mentions, fold
from hmgen.text.values import TOPIC_KEYS, truth

SAMPLE = 5000
USUAL = 0.9  # A habit holds in this share of its cases.
FEWEST_MEMORIES, FEWEST_VALUES = 10, 5  # that show two keys to be one
_BEFORE = regex.compile(r"(?r)(?<![\w.,])[\p{Sc}#]?$")
_AFTER = regex.compile(
    r"(?![.,]?\d|(?:st|nd|rd|th)\b)(?: ?[°%]\p{L}*|[\p{L}′″]+| (?=\p{Ll}?\p{Lu})\p{L}{1,3}\b|)"
)


def _drawn(numbered: Iterable[tuple[int, Record]]) -> list[tuple[int, Record]]:
    """Draw a sample of records, which is the same however the file is parted."""
    usable = ((line, record) for line, record in numbered if record.references)
    return heapq.nsmallest(SAMPLE, usable, key=lambda pair: (zlib.crc32(b"%d" % pair[0]), pair[0]))


def _named_keys(records: Sequence[Record]) -> list[str]:
    held, named, answering = Counter[str](), Counter[str](), Counter[str]()
    for record in (record for record in records if record.question.strip()):
        question, answers = f" {fold(record.question)} ", set(map(fold, record.answers))
        held.update({fold(slot.key) for slot in record.memory})
        answering.update({fold(slot.key) for slot in record.memory if fold(slot.value) in answers})
        named.update({fold(slot.key) for slot in record.memory if f" {fold(slot.value)} " in question})
    usual = {key for key in held if 2 * named[key] > held[key] + answering[key]}
    return sorted(usual | {key for key in TOPIC_KEYS if answering[key] <= named[key]})


def _yes_no_keys(records: Sequence[Record]) -> list[str]:
    """Return the keys of yes/no facts. Zeros and ones that four references in five copy are counts."""
    values, copied = defaultdict(set), Counter[str]()
    for record in records:
        for slot in record.memory:
            key, value = fold(slot.key), fold(slot.value)
            values[key].add(value)
            if (
                truth(value)
                and not truth(value, terse=False)
                and (value in map(fold, record.answers) or not record.answers)
            ):
                copied[key] += (
                    1 if any(find_mentions(text, {value: value}) for text in record.references) else -4
                )
    return sorted(key for key, some in values.items() if all(map(truth, some)) and copied[key] <= 0)


def _same_as(records: Sequence[Record], config: FactConfig, apart: set[str]) -> dict[str, str]:
    """Map keys to their equivalents: those that agree on many values, and are not each asked for alone."""
    described = config.fact_keys()
    together, agreeing, alone = Counter[tuple[str, str]](), defaultdict(list), set()
    uses: Counter[str] = Counter()
    for record in records:
        held: defaultdict[str | None, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for slot in (
            slot for slot in record.memory if fold(slot.key) not in apart and fold(slot.key) not in described
        ):
            held[slot.subject][fold(slot.key)].add(fold(slot.value))
        answers = set(map(fold, record.answers))
        for values in held.values():
            uses.update(values.keys())
            for one, other in itertools.permutations(values, 2):
                together[one, other] += 1
                if shared := values[one] & values[other]:
                    agreeing[one, other].append(min(shared))
                elif values[one] & answers:
                    alone.add((one, other))
    found: dict[str, str] = {}
    for (one, other), both in sorted(agreeing.items(), key=lambda item: (-uses[item[0][0]], item[0])):
        is_usual = len(both) >= max(FEWEST_MEMORIES, USUAL * together[one, other])
        is_new = other not in found and other not in found.values() and (other, one) not in alone
        if is_usual and is_new and len(set(both)) >= FEWEST_VALUES:
            found[other] = found.get(one, one)
    return {key: first for key, first in sorted((found | described).items()) if key != first}


def _affixes(records: Sequence[Record]) -> dict[str, tuple[str, str]]:
    seen: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for record in records:
        numbers = Counter(slot.value for slot in record.memory if BARE_NUMBER.fullmatch(slot.value))
        for slot, text in itertools.product(record.memory, record.references):
            if numbers[slot.value] != 1 or (record.answers and slot.value not in record.answers):
                continue
            for found in regex.finditer(regex.escape(slot.value), text):
                before, after = _BEFORE.match(text, 0, found.start()), _AFTER.match(text, found.end())
                if before and after:
                    seen[fold(slot.key)][before[0], after[0]] += 1
    usual = {key: counts.most_common(1)[0] for key, counts in sorted(seen.items())}
    return {
        key: pair for key, (pair, n) in usual.items() if any(pair) and n >= max(2, USUAL * seen[key].total())
    }


def sampled_grounding(corpus: Corpus, config: FactConfig) -> Grounding:
    drawn: list[tuple[int, Record]] = []
    for some in corpus.map(_drawn):
        drawn = _drawn([*drawn, *some])
    records = [record for _, record in sorted(drawn, key=lambda pair: pair[0])]
    found = Grounding(
        named_keys=_named_keys(records), yes_no_keys=_yes_no_keys(records), affixes=_affixes(records)
    )
    found.same_as = _same_as(records, config, {*found.named_keys, *found.yes_no_keys})
    found.hints = hints_of(records, found)
    found.phrases = learn_phrases(records, found)
    is_terse = {fold(s.key) for record in records for s in record.memory if not truth(s.value, terse=False)}
    found.yes_no_keys = [key for key in found.yes_no_keys if key in found.phrases or key not in is_terse]
    return found
