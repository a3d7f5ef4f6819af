"""What the families that answer from slots share: a training example for each reference."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from jaxtyping import Int

from hmgen.decoding.memory_answerer import MemoryAnswerer
from hmgen.models.config import MemoryConfig
from hmgen.models.examples import Examples, Shape, pack
from hmgen.models.family import Family
from hmgen.models.gradient_cases import WIDTH, GradientCase
from hmgen.models.module import Batch
from hmgen.models.slots import Featuriser, SlotExample, SlotFeaturiser, blank_slots
from hmgen.records.files import Split
from hmgen.records.record import Record
from hmgen.text.english import SENTENCE_ENDS
from hmgen.text.tokens import Mention, find_mentions, fold
from hmgen.text.vocabulary import RESERVED, UNKNOWN, CorpusStatistics, Index, Vocabulary

Supervised = Iterator[tuple[SlotExample, list[Mention]]]  # for each reference, with the values that it says


def _case_votes(
    record: Record, reference: str, mentions: list[Mention]
) -> Iterator[tuple[tuple[str, str], int]]:
    """+1 where the reference lowers a capitalised value inside a sentence, -1 where it does not."""
    written = {
        mention.value: reference[mention.start : mention.end]
        for mention in mentions
        if mention.start and not reference[: mention.start].rstrip().endswith(SENTENCE_ENDS)
    }
    for slot in record.memory:
        text, lowered = written.get(fold(slot.value)), slot.value.lower()
        if text and lowered != slot.value and len(lowered) == len(slot.value):
            yield (fold(slot.key), slot.value), 1 if text == lowered else -1


def pruned(index: Index, min_count: int, *uses: Int[np.ndarray, "..."]) -> Index:
    """Keep the strings whose id occurs `min_count` times, and renumber `uses` in place to match."""
    counts = sum(np.bincount(ids[ids >= RESERVED], minlength=len(index)) for ids in uses)
    kept = np.flatnonzero(counts >= min_count)
    renumbered = np.full(len(index), UNKNOWN, np.int32)
    renumbered[kept] = RESERVED + np.arange(len(kept))
    for ids in uses:
        ids[ids >= RESERVED] = renumbered[ids[ids >= RESERVED]]
    return Index(index.string(number) for number in kept.tolist())


class MemoryFamily(Family):
    config: type[MemoryConfig] = MemoryConfig
    answerer = MemoryAnswerer
    evidence = "memory"
    featuriser: type[Featuriser] = SlotFeaturiser

    def blank(self, config: MemoryConfig) -> SlotExample:
        return blank_slots(self.featuriser.columns(config))

    def supervised(self, featuriser: Any, config: Any) -> Supervised:
        for reference in featuriser.record.references:
            mentions = find_mentions(reference, featuriser.aliases)
            yield featuriser.with_reference(reference, mentions), mentions

    def open_vocabulary(self, split: Split, config: Any) -> Vocabulary:
        """One that grows as records are read, so that they need only one pass."""
        return Vocabulary(Index(growing=True), Index(growing=True), Index(growing=True), Index(growing=True))

    def drop_rare(self, vocabulary: Vocabulary, parts: SlotExample, config: Any) -> None:
        """From the vocabulary, and from all the examples' `parts`."""
        vocabulary.words = pruned(vocabulary.words, config.min_count, parts.targets)
        vocabulary.question_words = pruned(vocabulary.question_words, config.min_count, parts.question[:, 0])

    def training_set(self, split: Split, config: MemoryConfig) -> tuple[Examples, Vocabulary]:
        found, votes = self.open_vocabulary(split, config), Counter[tuple[str, str]]()
        examples = pack(self._examples(split, found, config, votes), self.blank(config))
        self.drop_rare(found, examples.parts, config)
        found.keys, found.entities = Index(found.keys.strings), Index(found.entities.strings)
        found.lower_case = frozenset(pair for pair, balance in votes.items() if balance > 0)
        return examples, found

    def examples(self, split: Split, vocabulary: Vocabulary, config: MemoryConfig) -> Examples:
        return pack(self._examples(split, vocabulary, config, Counter()), self.blank(config))

    def _examples(
        self, split: Split, vocabulary: Vocabulary, config: MemoryConfig, votes: Counter[tuple[str, str]]
    ) -> Iterator[SlotExample]:
        for line, record in split:
            if not record.references:
                split.skip(line, "the record has no references")
                continue
            supervised = self.supervised(self.featuriser(record, vocabulary, config), config)
            for reference, (example, mentions) in zip(record.references, supervised, strict=True):
                if len(example.targets) > config.max_tokens + 1:
                    split.skip(line, f"a reference is longer than max_tokens={config.max_tokens}")
                    continue
                yield example
                written = [
                    mention for mention in mentions if mention.end <= len(reference)
                ]  # not added to it
                for pair, vote in _case_votes(record, reference, written):
                    if vote > 0 or pair in votes:  # Counting every name would take memory for nothing.
                        votes[pair] += vote

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """The loss of one record. Here a mask says how many slots it has."""
        config = self.config.model_validate({"model": model, "width": WIDTH})
        words, question_words = Index([" is ", " cast "]), Index(["who", "cast"])
        vocabulary = Vocabulary(
            words, question_words, Index(["cast"]), Index(["last b"]), statistics=CorpusStatistics(picks=True)
        )
        memory = [{"key": key, "value": value, "subject": "A"} for key in ("cast", "odd") for value in "BC"]

        def batch_of(mask: np.ndarray) -> Batch:
            fields = {"question": "who A" * int(mask.any()), "memory": memory[: mask.sum()], "answers": ["B"]}
            record = Record.model_validate(fields | {"references": ["B is cast, odd B A"]})
            [(example, _)] = self.supervised(self.featuriser(record, vocabulary, config), config)
            return self.pad([example], 1, Shape(2, 9, 8), config)

        return {model: self.loss_case(config, vocabulary, batch_of, random)}
