"""One pass over the training records: the writer's words, question templates, and sets of keys."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from hmgen.models.facts.asked import asked_keys, asked_slots, yes_or_no
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.content_plans import required_slots
from hmgen.models.facts.names import NameWords
from hmgen.models.facts.nodes import ContentPlan, Member, Nodes, opening_aside, without_aside
from hmgen.models.facts.question_templates import question_template
from hmgen.models.facts.sample import USUAL
from hmgen.models.facts.vocabulary_builder import VocabularyBuilder
from hmgen.records.record import Record
from hmgen.text.english import FUNCTION_WORDS, is_number
from hmgen.text.forms import usual_forms
from hmgen.text.grounding import Grounding, QuestionTemplate
from hmgen.text.stems import content_stems
from hmgen.text.tokens import Mention, fold, tokenize
from hmgen.text.vocabulary import Index

MOST_TEMPLATES = 20_000
ENRICHED_SHARE, EVERYTHING_SHARE = 0.05, 0.8
# With this many, a writer learns the general case, and not each one.
MANY_KEY_SETS, MANY_KEYS, MANY_ECHOES = 50, 40, 50
Keys = tuple[str, ...]


def is_unusable(
    record: Record, grounding: Grounding, asked: frozenset[int] | None, stated: set[int | None]
) -> bool:
    """Return whether a reference says yes or no in no known phrase. Its words would pass for plain ones."""
    if asked is None:
        return bool(record.answers and record.question.strip())
    return any(yes_or_no(record.memory[slot], grounding) and slot not in stated for slot in asked)


class FactStatistics(VocabularyBuilder):
    def __init__(self, grounding: Grounding, records: Iterable[Record]) -> None:
        super().__init__(())
        self._grounding, self._names, self._longest = grounding, NameWords(), Counter[str]()
        self._templates, self._asides = Counter[tuple[str, Keys]](), Counter[tuple[str, str, bool]]()
        self._key_sets, self._echoes, self._habits = Counter[Keys](), Counter[str](), Counter[str]()
        self._copied_keys: Counter[str] = Counter()
        self._words_by_keys: defaultdict[Keys, Counter[str]] = defaultdict(Counter)
        for record in (record for record in records if record.references):
            self._add(record)

    def _add(self, record: Record) -> None:
        grounding, is_blank = self._grounding, not record.question.strip()
        asked = asked_slots(record, grounding)
        required = required_slots(record, grounding, asked or frozenset(), describe=is_blank)
        nodes = Nodes(record, grounding, ContentPlan(required=required), None)
        firsts = {node.name: node.members[0] for node in nodes.all}
        facts = {node.name for node in nodes.all if not any(member.is_named for member in node.members)}
        styles = {fold(text): style for slot in record.memory for style, text in usual_forms(slot.value)}
        words = " ".join(question_template(record, grounding)) if asked is not None else ""
        if asked is not None:
            self._templates[words, asked_keys(record, grounding, asked)] += 1
            unnamed = {
                n for n, slot in enumerate(record.memory) if fold(slot.key) not in grounding.named_keys
            }
            self._habits["only answers"] += bool(asked) and unnamed <= asked
            self.answered += bool(asked)
            self.unanswered += not asked
        self._habits["graphs"] += any(slot.subject for slot in record.memory)
        lower, capitalised = set[str](), list[str]()
        for reference in record.references:
            mentions = nodes.in_text(reference)
            said = [firsts[name] for name in dict.fromkeys(m.value for m in mentions) if name in facts]
            if asked and len(asked) == 1 and (truth := yes_or_no(record.memory[min(asked)], grounding)):
                agrees = fold(opening_aside(reference)).partition(" ")[0] == truth
                self._asides[words, fold(record.memory[min(asked)].key), agrees] += 1
            if is_unusable(record, grounding, asked, {member.spellings[0].slot for member in said}):
                self._habits["unusable"] += 1
                continue
            tokens = tokenize(without_aside(reference), mentions)
            phrases = [m for m in mentions if nodes.piece_at(reference, m).source == "phrase"]
            self._count(reference, [_as_counted(token, phrases) for token in tokens], styles)
            plain = [token.strip() for token in tokens if isinstance(token, str)]
            in_phrases = [word for one in phrases for word in fold(reference[one.start : one.end]).split(" ")]
            lower.update(fold(word) for word in [*plain, *in_phrases] if word.islower())
            capitalised += _capitalised_inside_sentences(tokens)
            self._echoes.update(set(map(fold, plain)).intersection(fold(record.question).split(" ")))
            self._note_facts(said, {*map(fold, plain), *in_phrases})
            if is_blank:
                self._habits.update({"facts to describe": len(facts), "facts described": len(said)})
        values = [slot.value for slot in record.memory if not yes_or_no(slot, grounding)]
        self._names.add(
            record, [*values, *(s.subject for s in record.memory if s.subject)], lower, capitalised
        )

    def _note_facts(self, said: list[Member], words: set[str]) -> None:
        lists = defaultdict(list)
        for member in said:
            key = self._grounding.fact_key(fold(member.slot.key))
            self._copied_keys[fold(member.slot.key)] += any(one.source == "value" for one in member.spellings)
            lists[key, member.slot.subject].append(member.spellings[0].slot or 0)
        keys = tuple(sorted({key for key, _ in lists}))
        self._key_sets[keys] += 1
        if len(keys) <= 2:
            self._words_by_keys[keys].update(sorted(words))
        self._habits.update({"references": 1, "enriched": not all(member.is_required for member in said)})
        for (key, _), slots in lists.items():
            self._longest[key] = max(self._longest[key], len(slots))
            self._habits.update(
                {"lists": len(slots) > 1, "lists in order": len(slots) > 1 and slots == sorted(slots)}
            )

    def extended(self, later: VocabularyBuilder) -> "FactStatistics":
        assert isinstance(later, FactStatistics)
        super().extended(later)
        self._names.extend(later._names)
        self._longest |= later._longest
        for name in ("_templates", "_asides", "_key_sets", "_echoes", "_habits", "_copied_keys"):
            getattr(self, name).update(getattr(later, name))
        for keys, words in later._words_by_keys.items():
            self._words_by_keys[keys].update(words)
        return self

    @property
    def unusable(self) -> int:
        return self._habits["unusable"]

    def _states_fact(self, token: str) -> bool:
        word = token.strip()
        # Where keys' words cannot be copied, the writer needs its own "ISBN".
        if fold(word) in self._names.in_keys and len(self._longest) < MANY_KEYS and not is_number(word):
            return False
        return self._names.gives_away(fold(word)) or super()._states_fact(token)

    def grounding(self, words: Index, config: FactConfig) -> Grounding:
        habits, plain = self._habits, set(map(fold, config.plain_words))
        enriches = habits["enriched"] > ENRICHED_SHARE * habits["references"]
        long_ones = sum(count for keys, count in self._key_sets.items() if len(keys) > 2)
        joins_any = sum(len(keys) > 1 for keys in self._key_sets) >= MANY_KEY_SETS
        joins_any &= long_ones > ENRICHED_SHARE * habits["references"]
        phrases = {
            key: {
                value: kept
                for value, texts in by_value.items()
                if (
                    kept := [
                        t for t in texts if t == value or not self._has_name(t, {*plain, *value.split(" ")})
                    ]
                )
            }
            for key, by_value in self._grounding.phrases.items()
        }
        sayable = {fold(word) for word in words.strings}
        sayable |= {
            w
            for by_value in phrases.values()
            for some in by_value.values()
            for t in some
            for w in fold(t).split(" ")
        }
        echoes = (
            config.copy_words and sum(self._tokens[f" {word} "] <= 2 for word in self._echoes) >= MANY_ECHOES
        )
        sets = [
            keys for keys in sorted(self._key_sets) if keys and (echoes or self._can_be_said(keys, sayable))
        ]
        templates = sorted(self._templates.items(), key=lambda item: (-item[1], item[0]))[:MOST_TEMPLATES]
        agreeing = {(words, key) for words, key, agrees in self._asides if agrees}
        return self._grounding.model_copy(
            update={
                "phrases": phrases,
                "wordings": [QuestionTemplate(words, keys, uses) for (words, keys), uses in templates],
                "holds_only_answers": not config.unanswerable
                and habits["only answers"] > USUAL * self.answered,
                "cues": self._cues(sayable) if templates and not enriches else {},
                "asides": {
                    w: key
                    for w, key in sorted(agreeing)
                    if self._asides[w, key, True] > self._asides[w, key, False]
                },
                "longest_lists": {
                    k: n for k, n in sorted(self._longest.items()) if joins_any or any(k in s for s in sets)
                },
                "only_phrased": [key for key in phrases if not self._copied_keys[key]],
                "said_together": None if joins_any else sets,
                "has_subjects": habits["graphs"] > 0,
                "enriches": enriches,
                "says_everything": habits["facts described"] > EVERYTHING_SHARE * habits["facts to describe"],
                "keeps_order": habits["lists in order"] >= USUAL * habits["lists"],
                "words_new_keys": len(self._longest) >= MANY_KEYS,
                "echoes_questions": echoes,
            }
        )

    def _has_name(self, phrase: str, allowed: set[str]) -> bool:
        return any(self._names.gives_away(word) for word in fold(phrase).split(" ") if word not in allowed)

    def _can_be_said(self, keys: Keys, sayable: set[str]) -> bool:
        """Return whether the writer has the words that most references for these keys need."""
        lacking = (count for word, count in self._words_by_keys[keys].items() if word not in sayable)
        return len(self._longest) >= MANY_KEYS or 2 * max(lacking, default=0) <= self._key_sets[keys]

    def _cues(self, sayable: set[str]) -> dict[str, list[str]]:
        single = {
            keys[0]: content_stems(sayable & words.keys())
            for keys, words in self._words_by_keys.items()
            if len(keys) == 1
        }
        holders = Counter(word for words in single.values() for word in words)
        return {key: sorted(word for word in single[key] if holders[word] == 1) for key in sorted(single)}


def _as_counted(token: str | Mention, phrases: list[Mention]) -> str | Mention:
    """Return a token as it is counted. A phrase's words are not a value's, so they stay plain words."""
    return token._replace(end=token.start) if token in phrases and isinstance(token, Mention) else token


def _capitalised_inside_sentences(tokens: list[str | Mention]) -> list[str]:
    return [
        fold(token)
        for before, token in pairwise(tokens)
        if isinstance(token, str) and token != token.lower() and fold(token) not in FUNCTION_WORDS
        if not (isinstance(before, str) and before.strip() in (".", "!", "?", ":", '"', "“"))
    ]
