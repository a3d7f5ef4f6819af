"""Records with passages as a reader's training examples: one for each reference."""

import difflib
import logging
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np

from hmgen.errors import InputError
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Examples, pack
from hmgen.models.reader.batch import SELECTED, TOKEN, PassageExample, blank_example
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.featuriser import WHOLE, PassageFeaturiser
from hmgen.records import Record
from hmgen.records.files import Split
from hmgen.records.prediction import real_answers
from hmgen.text.tokens import clean
from hmgen.text.vocabulary import Vocabulary
from hmgen.text.words import words_of
from hmgen.token_ids import END, PAD, UNKNOWN

MOST_JOINED = 4


def selected_and_others(record: Record) -> tuple[list[str], list[str]]:
    """Return the selected passages and the others. A lone passage of an answered record needs no label."""
    passages = [passage for passage in record.passages or [] if passage.text.strip()]
    if len(passages) == 1 and passages[0].selected is None and references_of(record):
        return [passages[0].text], []
    return [p.text for p in passages if p.selected], [p.text for p in passages if not p.selected]


def references_of(record: Record) -> list[str]:
    return real_answers(record.references or record.answers)


def _find(reference: str, passage: str) -> difflib.Match:
    """Return the longest run of the reference's tokens in the passage, which starts at token `a` there."""
    said, words = words_of(reference).folded, words_of(passage).folded
    for start in (place for place, word in enumerate(words) if word == said[0]):
        if words[start : start + len(said)] == said:
            return difflib.Match(start, 0, len(said))
    return difflib.SequenceMatcher(None, words, said, autojunk=False).find_longest_match()


class _Supervision:
    """Its draws depend on the line alone, so every seed and host has the same examples."""

    def __init__(self, split: Split, vocabulary: Vocabulary, config: ReaderConfig) -> None:
        self._featuriser, self._config = PassageFeaturiser(vocabulary, config), config
        self._split = split
        self.cuts: Counter[str] = Counter()

    def examples(self, line: int, record: Record) -> Iterator[PassageExample]:
        config, draw = self._config, random.Random(line)
        (selected, others), references = selected_and_others(record), references_of(record)
        if not selected and (why := self._why_useless(record)):
            self._split.skip(line, why)
            return
        question = words_of(record.question).quote(slice(config.question_tokens))
        self.cuts["question_tokens"] += len(words_of(record.question)) > config.question_tokens
        selected, others = sorted(selected, key=clean), sorted(others, key=clean)
        candidates_of = cache(partial(self._candidates, question))
        for reference in references or [""]:  # With none, only the selector learns.
            if len(words_of(reference)) > config.max_tokens:
                self._split.skip(line, f"a reference is longer than max_tokens={config.max_tokens}")
                continue
            is_joined = draw.random() < config.join_passages
            right, wrong = self._joined(selected, others, draw) if is_joined else (selected, others)
            passage, window = self._passage(reference, right, draw) if reference else ("", WHOLE)
            if config.copies_passage and wrong and draw.random() < config.unanswerable:
                right = []
            candidates = self._some(candidates_of(tuple(right), tuple(wrong)), draw)
            yield self._featuriser.example(question, passage, reference, window)._replace(
                candidates=candidates
            )

    def _candidates(self, question: str, selected: Sequence[str], others: Sequence[str]) -> np.ndarray:
        candidates = self._featuriser.candidates(question, [*selected, *others])
        candidates[: len(selected), 0] = SELECTED
        return candidates

    def _joined(
        self, selected: list[str], others: list[str], draw: random.Random
    ) -> tuple[list[str], list[str]]:
        """Short passages run together, so that lone sentences teach what to do with paragraphs too."""
        groups: list[list[str]] = []
        most = draw.randint(2, MOST_JOINED)
        for text in draw.sample(selected + others, len(selected + others)):
            group = [*groups[-1], text] if groups else []
            length = sum(len(words_of(one)) for one in group)
            if 0 < len(group) <= most and length <= self._config.passage_tokens:
                groups[-1] = group
            else:
                groups.append([text])
        is_right = {" ".join(group): not set(group).isdisjoint(selected) for group in groups}
        texts = sorted(is_right)
        return [text for text in texts if is_right[text]], [text for text in texts if not is_right[text]]

    def _why_useless(self, record: Record) -> str | None:
        if references_of(record):
            return "the record has an answer, and no selected passage"
        if all(passage.selected is None for passage in record.passages or []):
            return "the record has no references, and no passage that is marked as selected or not"
        if not any(passage.text.strip() for passage in record.passages or []):
            return "every passage is blank"
        if not self._config.copies_passage:
            return "no passage answers, which only reader-copy learns from"
        return None

    def _some(self, candidates: np.ndarray, draw: random.Random) -> np.ndarray:
        """Draw as many candidates as fit in a row, with a selected one if there is one."""
        rows, is_selected = list(range(len(candidates))), candidates[:, 0] == SELECTED
        draw.shuffle(rows)
        rows.insert(0, rows.pop(int(is_selected[rows].argmax())))
        return candidates[rows[: self._config.candidates], : blank_example(self._config).candidates.shape[1]]

    def _passage(self, reference: str, selected: list[str], draw: random.Random) -> tuple[str, slice]:
        """Return the passage that has most of the reference, and a window of it that holds that part."""
        room = self._config.passage_tokens
        found, passage = max(((_find(reference, text), text) for text in selected), key=lambda x: x[0].size)
        if (spare := len(words_of(passage)) - room) <= 0:
            return passage, WHOLE
        self.cuts["passage_tokens"] += 1
        start = min(max(found.a - draw.randint(0, max(room - found.size, 0)), 0), spare)
        return passage, slice(start, start + room)


def whole_example(record: Record, featuriser: PassageFeaturiser) -> PassageExample:
    """Return the example of the first reference, with nothing cut, joined or hidden."""
    (selected, others), references = selected_and_others(record), references_of(record)
    if references and not selected:
        raise InputError(f"record {record.id} has an answer, and no selected passage")
    candidates = featuriser.candidates(record.question, [*selected, *others])
    candidates[: len(selected), 0] = SELECTED
    passage = max(selected, key=lambda text: _find(references[0], text).size) if references else ""
    return featuriser.example(record.question, passage, "".join(references[:1]))._replace(
        candidates=candidates
    )


def _encoded(vocabulary: Vocabulary, config: ReaderConfig, split: Split) -> tuple[Examples, Counter[str]]:
    supervision = _Supervision(split, vocabulary, config)
    examples = (one for numbered in split for one in supervision.examples(*numbered))
    return pack(examples, blank_example(config)), supervision.cuts


def passage_examples(corpus: Corpus, vocabulary: Vocabulary, config: ReaderConfig) -> Examples:
    cuts = Counter[str]()

    def pieces() -> Iterator[Examples]:
        for examples, more_cuts in corpus.map(partial(_encoded, vocabulary, config)):
            cuts.update(more_cuts)
            yield examples

    examples = corpus.join(pieces())
    for setting, count in (+cuts).items():
        corpus.note(
            f"{count} are cut to {setting}={getattr(config, setting)}, for training only", logging.INFO
        )
    return examples


def as_language(padded: PassageExample) -> PassageExample:
    """Return a batch for the warm start: the decoder is to say the passage's words, and is shown nothing."""
    blank, tokens = PassageExample(*map(np.zeros_like, padded)), padded.passage[:, :, TOKEN]
    steps = min(tokens.shape[1], blank.targets.shape[1])
    blank.targets[:, :steps] = np.where(tokens < 0, UNKNOWN, tokens)[:, :steps]
    blank.targets[(tokens[:, 0] == PAD) & (padded.targets[:, 0] != PAD), 0] = END  # It has no passage.
    return blank
