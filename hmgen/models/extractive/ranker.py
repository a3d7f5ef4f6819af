"""A cross-encoder, which gives the log odds that a text answers a question."""

import numpy as np

from hmgen.errors import InputError
from hmgen.models.extractive.pairs import PairEncoder
from hmgen.models.published_bert import PublishedBert

RANKER = "hf://cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a"
_HEADS = (("pooler.dense", "classifier"), ("classifier.dense", "classifier.out_proj"))  # BERT's, RoBERTa's


class Ranker:
    def __init__(self, source: str = RANKER) -> None:
        published = PublishedBert(source)
        names = next((pair for pair in _HEADS if all(published.has(f"{name}.weight") for name in pair)), None)
        if not names or len(published.tensor(f"{names[1]}.bias")) != 1:
            raise InputError(f"{published.name}: not a cross-encoder with one trained output")
        self._head = [published.tensor(f"{name}.{part}") for name in names for part in ("weight", "bias")]
        self._encoder = PairEncoder(published)

    def log_odds(self, question: str, text: str) -> float:
        """Return the log odds that the text answers the question. A long one has those of its best window."""
        pool, pool_bias, out, out_bias = self._head
        firsts = (window.states[0] for window in self._encoder.windows(question, text))
        return max((out @ np.tanh(pool @ first + pool_bias) + out_bias).item() for first in firsts)
