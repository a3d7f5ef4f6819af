"""A file of records as training examples: one for each reference, packed into flat arrays."""

from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.config import ModelConfig
from hmgen.encoding import Example, RecordEncoder, feature_counts
from hmgen.records import Record, read_lines
from hmgen.rendering import SENTENCE_ENDS
from hmgen.text import Mention, find_mentions, fold
from hmgen.vocabulary import RESERVED, UNKNOWN, Index, Vocabulary


class Skip(NamedTuple):
    line: int
    reason: str


class Examples:
    """Each part of every example, end to end."""

    def __init__(self, parts: Example, lengths: Int[np.ndarray, "examples 3"]) -> None:
        self.parts, self.lengths = parts, lengths
        self._starts = np.cumsum(lengths, axis=0) - lengths

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int) -> Example:
        spans = zip(self.parts, self._starts[index].tolist(), self.lengths[index].tolist(), strict=True)
        return Example(*(part[start : start + length] for part, start, length in spans))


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


def _read(
    path: Path, vocabulary: Vocabulary, config: ModelConfig, votes: Counter[tuple[str, str]]
) -> tuple[Examples, list[Skip]]:
    buffers, lengths, skips = [array("i") for _ in Example._fields], array("i"), []
    for line, record in read_lines(Record, path):
        if not record.references:
            skips.append(Skip(line, "the record has no references"))
            continue
        encoder = RecordEncoder(record, vocabulary, config)
        for reference in record.references:
            mentions = find_mentions(reference, encoder.spellings)
            example = encoder.with_reference(reference, mentions)
            if len(example.targets) > config.max_tokens + 1:
                skips.append(Skip(line, f"a reference is longer than max_tokens={config.max_tokens}"))
                continue
            for buffer, part in zip(buffers, example, strict=True):
                buffer.frombytes(part.tobytes())
                lengths.append(len(part))
            for pair, vote in _case_votes(record, reference, mentions):
                if vote > 0 or pair in votes:  # Counting every name would take memory for nothing.
                    votes[pair] += vote
    question, slots, targets = (np.frombuffer(buffer, np.int32) for buffer in buffers)
    # Slots are most of a set's memory, and their ids usually fit in 16 bits.
    slots = slots.astype(np.min_scalar_type(slots.max(initial=0)))
    parts = Example(question.reshape(-1, 2), slots.reshape(-1, 2 + sum(feature_counts(config))), targets)
    return Examples(parts, np.array(lengths).reshape(-1, 3)), skips


def _prune(index: Index, ids: Int[np.ndarray, " n"], min_count: int) -> Index:
    """Keep the strings whose id occurs `min_count` times, and renumber `ids` in place to match."""
    is_string = ids >= RESERVED
    kept = np.flatnonzero(np.bincount(ids[is_string], minlength=RESERVED) >= min_count)
    renumbered = np.full(len(index), UNKNOWN, np.int32)
    renumbered[kept] = RESERVED + np.arange(len(kept))
    ids[is_string] = renumbered[ids[is_string]]
    return Index(index.string(number) for number in kept.tolist())


def read_training_set(
    path: Path, config: ModelConfig, min_count: int
) -> tuple[Examples, Vocabulary, list[Skip]]:
    """Builds the vocabulary in the same pass."""
    everything = Vocabulary(
        Index(growing=True), Index(growing=True), Index(growing=True), Index(growing=True)
    )
    votes: Counter[tuple[str, str]] = Counter()
    examples, skips = _read(path, everything, config, votes)
    vocabulary = Vocabulary(
        words=_prune(everything.words, examples.parts.targets, min_count),
        question_words=_prune(everything.question_words, examples.parts.question[:, 0], min_count),
        keys=Index(everything.keys.strings),
        entities=Index(everything.entities.strings),
        lower_case=frozenset(pair for pair, balance in votes.items() if balance > 0),
    )
    return examples, vocabulary, skips


def read_examples(path: Path, vocabulary: Vocabulary, config: ModelConfig) -> tuple[Examples, list[Skip]]:
    return _read(path, vocabulary, config, Counter())
