"""What both sides are given."""

import itertools
from pathlib import Path

import numpy as np

from hmgen.encoding import Batch, feature_counts
from hmgen.records import Record, read_records
from hmgen.train.config import Config
from hmgen.vocabulary import END, RESERVED, Sizes

STEP_CONFIG = Config(width=256, batch_size=128, max_tokens=20)
TOKENS, QUESTION, SLOTS, KEYS = 20, 10, 10, 40
SHARE_OF_COPIES = 0.25
ANSWERED_RECORDS = 1024


def step_sizes(words: int) -> Sizes:
    return Sizes(words, question_words=1000, keys=KEYS)


def step_batch(words: int) -> Batch:
    """Random, with no padding for either side to skip."""
    random, rows = np.random.default_rng(0), STEP_CONFIG.batch_size
    roles, spellings = (
        random.integers(0, STEP_CONFIG.hash_buckets, (rows, SLOTS, count))
        for count in feature_counts(STEP_CONFIG)
    )
    is_copy = random.random((rows, TOKENS)) < SHARE_OF_COPIES
    copies, normal = ~random.integers(0, SLOTS, is_copy.shape), random.integers(END, words, is_copy.shape)
    fields = (
        random.integers(RESERVED, step_sizes(words).question_words, (rows, QUESTION)),
        np.tile(np.where(np.arange(QUESTION) == 3, 0, -1), (rows, 1)),
        random.integers(RESERVED, KEYS, (rows, SLOTS)),
        np.tile(np.arange(SLOTS), (rows, 1)),
        roles,
        spellings,
        np.where(is_copy, copies, normal),
    )
    return Batch(*(field.astype(np.int32) for field in fields))


def records_to_answer(data: Path) -> list[Record]:
    return list(itertools.islice(itertools.cycle(read_records(data / "dev.jsonl")), ANSWERED_RECORDS))


def repeat_lines(source: Path, target: Path, count: int) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as stream:
        stream.writelines(itertools.islice(itertools.cycle(source.read_bytes().splitlines(True)), count))
    return target
