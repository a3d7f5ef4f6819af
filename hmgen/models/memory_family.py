"""What the families that answer from slots share: a training example for each reference."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen.models.config import MemoryConfig
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Examples, Shape, pack
from hmgen.models.family import Family
from hmgen.models.gradient_cases import WIDTH, GradientCase
from hmgen.models.memory_answerer import MemoryAnswerer
from hmgen.models.module import Batch, Params
from hmgen.models.slots import Featuriser, SlotExample, SlotFeaturiser, blank_slots
from hmgen.records.files import Split
from hmgen.records.record import Record
from hmgen.text.english import SENTENCE_ENDS
from hmgen.text.tokens import Mention, fold
from hmgen.text.vocabulary import RESERVED, CorpusStatistics, Index, Sizes, Vocabulary
from hmgen.token_ids import UNKNOWN

Supervised = Iterator[tuple[SlotExample, list[Mention]]]  # for each reference, with the values that it says


def _case_votes(
    record: Record, reference: str, mentions: list[Mention]
) -> Iterator[tuple[tuple[str, str], int]]:
    """Yield +1 where the reference lowers a capitalised value inside a sentence, and -1 where not."""
    written = {
        mention.value: reference[mention.start : mention.end]
        for mention in mentions
        if mention.start and not reference[: mention.start].rstrip().endswith(SENTENCE_ENDS)
    }
    for slot in record.memory:
        text, lowered = written.get(fold(slot.value)), slot.value.lower()
        if text and lowered != slot.value and len(lowered) == len(slot.value):
            yield (fold(slot.key), slot.value), 1 if text == lowered else -1


class _CaseVotes:
    """A pair's votes count from its first in favour: counting every name would take memory for nothing."""

    def __init__(self) -> None:
        self.balance, self._before = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    def add(self, pair: tuple[str, str], vote: int) -> None:
        (self.balance if vote > 0 or pair in self.balance else self._before)[pair] += vote

    def extend(self, later: "_CaseVotes") -> None:
        self.balance.update({pair: votes for pair, votes in later._before.items() if pair in self.balance})
        self.balance.update(later.balance)


class _Encoded(NamedTuple):
    examples: Examples
    new_strings: dict[str, list[str]]  # of each growing index, in the order of their ids
    votes: _CaseVotes


def pruned(index: Index, min_count: int, *uses: Int[np.ndarray, "..."]) -> Index:
    """Keep the strings whose id occurs `min_count` times, and renumber `uses` in place to match."""
    counts = sum(np.bincount(ids[ids >= RESERVED], minlength=len(index)) for ids in uses)
    kept = np.flatnonzero(counts >= min_count)
    renumbered = np.full(len(index), UNKNOWN, np.int32)
    renumbered[kept] = RESERVED + np.arange(len(kept))
    for ids in uses:
        ids[ids >= RESERVED] = renumbered[ids[ids >= RESERVED]]
    return Index(index.string(number) for number in kept.tolist())


def _growing(vocabulary: Vocabulary) -> list[str]:
    return [name for name in Sizes._fields if getattr(vocabulary, name).is_growing]


def _emptied(vocabulary: Vocabulary) -> Vocabulary:
    """Return a copy whose growing indexes start anew."""
    fresh: dict[str, Any] = {name: Index(growing=True) for name in _growing(vocabulary)}
    return dataclasses.replace(vocabulary, **fresh)


class MemoryFamily(Family):
    config: type[MemoryConfig] = MemoryConfig
    answerer: Callable[[Any, Vocabulary, Params], MemoryAnswerer] = MemoryAnswerer
    evidence = "memory"
    featuriser: type[Featuriser] = SlotFeaturiser

    def blank(self, config: MemoryConfig) -> SlotExample:
        return blank_slots(self.featuriser.columns(config))

    def for_training(self, record: Record, vocabulary: Vocabulary, config: Any) -> Featuriser:
        return self.featuriser(record, vocabulary, config)

    def supervised(self, featuriser: Any, config: Any) -> Supervised:
        for reference in featuriser.record.references:
            mentions = featuriser.mentions(reference)
            yield featuriser.with_reference(reference, mentions), mentions

    def open_vocabulary(self, corpus: Corpus, config: Any) -> Vocabulary:
        """Return a vocabulary that grows as records are read, so that they need only one pass."""
        return Vocabulary(Index(growing=True), Index(growing=True), Index(growing=True), Index(growing=True))

    def id_columns(self, parts: SlotExample, config: Any) -> dict[str, list[np.ndarray]]:
        """Return views of the columns that hold each growing index's ids."""
        return {
            "words": [parts.targets],
            "question_words": [parts.question[:, 0]],
            "keys": [parts.slots[:, 0]],
        }

    def least_counts(self, config: Any) -> dict[str, int]:
        """Return how often a string of an index must occur to be kept."""
        return dict.fromkeys(("words", "question_words"), config.min_count)

    def training_set(self, corpus: Corpus, config: MemoryConfig) -> tuple[Examples, Vocabulary]:
        start, votes = self.open_vocabulary(corpus, config), _CaseVotes()
        found = _emptied(start)

        def renumbered(piece: _Encoded) -> Examples:
            """Give each string the id that one pass over the file would, which needs the pieces in order."""
            columns = self.id_columns(piece.examples.parts, config)
            for name, strings in piece.new_strings.items():
                numbers = np.array([*range(RESERVED), *map(getattr(found, name).id, strings)], np.int32)
                for ids in columns.get(name, ()):
                    ids[ids >= RESERVED] = numbers[ids[ids >= RESERVED]]
            votes.extend(piece.votes)
            return piece.examples

        examples = corpus.join(map(renumbered, corpus.map(partial(self._encoded, start, config))))
        columns = self.id_columns(examples.parts, config)
        for name, least in self.least_counts(config).items():
            setattr(found, name, pruned(getattr(found, name), least, *columns[name]))
        found.keys, found.entities = Index(found.keys.strings), Index(found.entities.strings)
        found.lower_case = frozenset(pair for pair, balance in votes.balance.items() if balance > 0)
        return examples, found

    def examples(self, corpus: Corpus, vocabulary: Vocabulary, config: MemoryConfig) -> Examples:
        return corpus.join(piece.examples for piece in corpus.map(partial(self._encoded, vocabulary, config)))

    def _encoded(self, start: Vocabulary, config: MemoryConfig, split: Split) -> _Encoded:
        vocabulary, votes = _emptied(start), _CaseVotes()
        examples = pack(self._examples(split, vocabulary, config, votes), self.blank(config))
        return _Encoded(
            examples, {name: getattr(vocabulary, name).strings for name in _growing(start)}, votes
        )

    def _examples(
        self, split: Split, vocabulary: Vocabulary, config: MemoryConfig, votes: _CaseVotes
    ) -> Iterator[SlotExample]:
        for line, record in split:
            if not record.references:
                split.skip(line, "the record has no references")
                continue
            supervised = self.supervised(self.for_training(record, vocabulary, config), config)
            for reference, (example, mentions) in zip(record.references, supervised, strict=True):
                if len(example.targets) > config.max_tokens + 1:
                    split.skip(line, f"a reference is longer than max_tokens={config.max_tokens}")
                    continue
                yield example
                written = [
                    mention for mention in mentions if mention.end <= len(reference)
                ]  # not added to it
                for pair, vote in _case_votes(record, reference, written):
                    votes.add(pair, vote)

    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """Return a case for the loss of one record. Here a mask says how many slots it has."""
        config = self.config.model_validate({"model": model, "width": WIDTH})
        words, question_words = Index([" is ", " cast "]), Index(["who", "cast"])
        vocabulary = Vocabulary(
            words, question_words, Index(["cast"]), Index(["last b"]), statistics=CorpusStatistics(picks=True)
        )
        memory = [{"key": key, "value": value, "subject": "A"} for key in ("cast", "odd") for value in "BC"]

        def batch_of(mask: np.ndarray) -> Batch:
            fields = {"question": "who A" * int(mask.any()), "memory": memory[: mask.sum()], "answers": ["B"]}
            record = Record.model_validate(fields | {"references": ["B is cast, odd B A"]})
            [(example, _)] = self.supervised(self.for_training(record, vocabulary, config), config)
            return self.pad([example], 1, Shape(2, 9, 8), config)

        return {model: self.loss_case(config, vocabulary, batch_of, random)}
