"""sacrebleu's BLEU: as usual, and as the WebNLG 2017 challenge measured it."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from anyascii import anyascii
from jaxtyping import Float
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from hmgen.data_pipelines.sources.webnlg import SEEN_CATEGORIES
from hmgen.eval.measures import Measure
from hmgen.records import Record
from hmgen.text.tokens import clean

CHALLENGE_REFERENCES = 3


class Corpus(NamedTuple):
    """A text and its references for each case. A case with no reference does not count."""

    metric: BLEU
    texts: list[str]
    references: list[list[str]]

    def _counted(self) -> tuple[list[str], list[Any]]:
        texts = [text for text, some in zip(self.texts, self.references, strict=True) if some]
        # A missing reference is None. An empty string would count as a reference of length 0.
        return texts, list(zip_longest(*filter(None, self.references)))

    def score(self) -> float | None:
        return self.metric.corpus_score(*self._counted()).score if any(self.references) else None

    def measure(self) -> Measure:
        counts = np.zeros((len(self.texts), 10))
        for row, (text, references) in enumerate(zip(self.texts, self.references, strict=True)):
            if references:
                one = self.metric.corpus_score([text], [[reference] for reference in references])
                counts[row] = [*one.counts, *one.totals, one.sys_len, one.ref_len]
        return Measure(counts, _of_sums)

    def p_value(self, other: "Corpus") -> float | None:
        """Return the p-value of sacrebleu's paired bootstrap test."""
        (texts, references), (other_texts, _) = self._counted(), other._counted()
        if texts == other_texts:  # Its test would call a difference of exactly 0 significant.
            return 1.0 if texts else None
        test = PairedTest([("a", texts), ("b", other_texts)], {"BLEU": self.metric}, references, "bs")
        return float(test()[1]["BLEU"][1].p_value)  # type: ignore[union-attr, arg-type]


def _of_sums(sums: Float[np.ndarray, " 10"]) -> float | None:
    *counts, length, reference_length = sums.astype(int).tolist()
    if not (length or reference_length):
        return None
    return BLEU.compute_bleu(counts[:4], counts[4:], length, reference_length, smooth_method="exp").score


def usual_corpus(texts: Sequence[str], references: Sequence[list[str]], lowercase: bool = False) -> Corpus:
    return Corpus(
        BLEU(lowercase=lowercase), [*map(clean, texts)], [[*map(clean, some)] for some in references]
    )


def _tokenized(text: str) -> str:
    return " ".join(" ".join(re.split(r"(\W)", anyascii(text.lower()))).lower().split())


def challenge_corpora(records: Sequence[Record], texts: Sequence[str]) -> dict[str, Corpus]:
    """Return the corpora of all entries, of the categories seen in training, and of the rest."""

    def references(record: Record, seen: tuple[bool, ...]) -> list[str]:
        if not record.references or (record.relation in SEEN_CATEGORIES) not in seen:
            return []
        # A missing reference is an empty line, as it was in the challenge's files.
        return [*map(_tokenized, record.references), *[""] * CHALLENGE_REFERENCES][:CHALLENGE_REFERENCES]

    metric, tokenized = BLEU(tokenize="none", force=True), [*map(_tokenized, texts)]
    parts = {"bleu": (True, False), "bleu_seen": (True,), "bleu_unseen": (False,)}
    return {
        name: Corpus(metric, tokenized, [references(record, seen) for record in records])
        for name, seen in parts.items()
    }
