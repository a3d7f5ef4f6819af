"""A file of records as training examples: one for each reference."""

import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from jaxtyping import Int

from hmgen.config import ModelConfig
from hmgen.data_pipelines.packing import Examples, Skip, pack
from hmgen.data_pipelines.passage_examples import build_vocabulary, read_passage_examples
from hmgen.data_pipelines.plain_words import Survey
from hmgen.data_pipelines.relations import Teaching
from hmgen.data_pipelines.teaching import Teacher
from hmgen.encoding import Example, slot_columns
from hmgen.faithful.batch import FEATURES, KEY_WORDS
from hmgen.faithful.items import ItemEncoder
from hmgen.models import encode
from hmgen.records import Record
from hmgen.records.files import read_records_for
from hmgen.rendering import SENTENCE_ENDS
from hmgen.text import Mention, find_mentions, fold
from hmgen.vocabulary import RESERVED, UNKNOWN, Habits, Index, Vocabulary

# A feature of a value is counted in every example whose memory has it, said or not, so it needs more.
FEATURE_COUNT_FACTOR = 8
log = logging.getLogger(__name__)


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
    path: Path, vocabulary: Vocabulary, config: ModelConfig, teacher: Teacher, votes: Counter[tuple[str, str]]
) -> tuple[Examples, list[Skip]]:
    skips: list[Skip] = []
    blank = Example(np.zeros((0, 2), np.int32), np.zeros((0, slot_columns(config)), np.int32), np.zeros(0))
    return pack(_examples(path, vocabulary, config, teacher, votes, skips), blank), skips


def _examples(
    path: Path,
    vocabulary: Vocabulary,
    config: ModelConfig,
    teacher: Teacher,
    votes: Counter[tuple[str, str]],
    skips: list[Skip],
) -> Iterator[Example]:
    for line, record in read_records_for(path, "memory"):
        if not record.references:
            skips.append(Skip(line, "the record has no references"))
            continue
        encoder = encode(record, vocabulary, config)
        taught = teacher.completed(record) if config.is_faithful else record
        for reference, as_written in zip(taught.references, record.references, strict=True):
            mentions = find_mentions(reference, encoder.spellings)
            if isinstance(encoder, ItemEncoder):
                example = teacher.lesson(encoder, reference, mentions)
            else:
                example = encoder.with_reference(reference, mentions)
            if len(example.targets) > config.max_tokens + 1:
                skips.append(Skip(line, f"a reference is longer than max_tokens={config.max_tokens}"))
                continue
            yield example
            written = [mention for mention in mentions if mention.end <= len(as_written)]
            for pair, vote in _case_votes(record, as_written, written):
                if vote > 0 or pair in votes:  # Counting every name would take memory for nothing.
                    votes[pair] += vote


def _prune(index: Index, min_count: int, *uses: Int[np.ndarray, "..."]) -> Index:
    """Keep the strings whose id occurs `min_count` times, and renumber `uses` in place to match."""
    counts = sum(np.bincount(ids[ids >= RESERVED], minlength=len(index)) for ids in uses)
    kept = np.flatnonzero(counts >= min_count)
    renumbered = np.full(len(index), UNKNOWN, np.int32)
    renumbered[kept] = RESERVED + np.arange(len(kept))
    for ids in uses:
        ids[ids >= RESERVED] = renumbered[ids[ids >= RESERVED]]
    return Index(index.string(number) for number in kept.tolist())


def _survey(path: Path, teacher: Teacher, min_count: int, teaching: Teaching) -> tuple[Index, Habits]:
    survey = Survey(
        map(teacher.completed, (record for _, record in read_records_for(path, "memory", quiet=True)))
    )
    words, left_out = survey.words(min_count, teaching)
    if left_out:
        log.info("only copied, as names, numbers or facts (see plain_words): %s", ", ".join(left_out[:12]))
    if survey.unanswered:
        effect = 'they teach "no answer"' if survey.answered else "so the model will pick no slots"
        log.warning(
            "%s: %d records have no answer that is a slot's value; %s", path, survey.unanswered, effect
        )
    return words, survey.habits(min_count)


def read_training_set(
    path: Path, config: ModelConfig, min_count: int, teaching: Teaching | None = None
) -> tuple[Examples, Vocabulary, list[Skip]]:
    """Builds the vocabulary too. The faithful model's words take a pass of their own."""
    if config.is_reader:
        vocabulary = build_vocabulary(path, config, min_count)
        examples, skips = read_passage_examples(path, vocabulary, config)
        return examples, vocabulary, skips
    teaching = teaching or Teaching()
    teacher, votes = Teacher(teaching, config), Counter[tuple[str, str]]()
    found = Vocabulary(Index(growing=True), Index(growing=True), Index(growing=True), Index(growing=True))
    if config.is_faithful:
        found.words, found.habits = _survey(path, teacher, min_count, teaching)
    examples, skips = _read(path, found, config, teacher, votes)
    question, slots, targets = examples.parts[:3]
    if config.is_faithful:
        key_words, features = np.split(slots[:, -FEATURES:], [KEY_WORDS], axis=1)
        found.question_words = _prune(found.question_words, min_count, question[:, 0], key_words)
        found.entities = _prune(found.entities, FEATURE_COUNT_FACTOR * min_count, features)
    else:
        found.words = _prune(found.words, min_count, targets)
        found.question_words = _prune(found.question_words, min_count, question[:, 0])
    found.keys, found.entities = Index(found.keys.strings), Index(found.entities.strings)
    found.lower_case = frozenset(pair for pair, balance in votes.items() if balance > 0)
    return examples, found, skips


def read_examples(
    path: Path, vocabulary: Vocabulary, config: ModelConfig, teaching: Teaching | None = None
) -> tuple[Examples, list[Skip]]:
    if config.is_reader:
        return read_passage_examples(path, vocabulary, config)
    return _read(path, vocabulary, config, Teacher(teaching or Teaching(), config), Counter())
