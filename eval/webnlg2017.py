"""BLEU as the WebNLG 2017 challenge measured it."""

import re
from collections.abc import Sequence

from anyascii import anyascii
from sacrebleu.metrics import BLEU

from hmgen.data_pipelines.webnlg import SEEN_CATEGORIES
from hmgen.records import Record

REFERENCES = 3


def _tokenized(text: str) -> str:
    return " ".join(" ".join(re.split(r"(\W)", anyascii(text.lower()))).lower().split())


def challenge_bleu(records: Sequence[Record], texts: Sequence[str]) -> dict[str, float | str | None]:
    """Over all entries, those of the categories seen in training, and the rest."""
    metric = BLEU(tokenize="none", force=True)
    cases = [(record, text) for record, text in zip(records, texts, strict=True) if record.references]

    def bleu(*seen: bool) -> float | None:
        chosen = [(record, text) for record, text in cases if (record.relation in SEEN_CATEGORIES) in seen]
        # A missing reference is an empty line, as it was in the challenge's files.
        padded = [[*map(_tokenized, record.references), *[""] * REFERENCES] for record, _ in chosen]
        streams = [[references[n] for references in padded] for n in range(REFERENCES)]
        return (
            metric.corpus_score([_tokenized(text) for _, text in chosen], streams).score if chosen else None
        )

    scores = {"bleu": bleu(True, False), "bleu_seen": bleu(True), "bleu_unseen": bleu(False)}
    return {**scores, "bleu_signature": f"webnlg2017|{metric.get_signature()}" if cases else None}
