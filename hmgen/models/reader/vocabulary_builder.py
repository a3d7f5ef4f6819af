"""The readers' vocabulary."""

import hashlib
from collections import Counter, defaultdict
from typing import NamedTuple

from hmgen.models.corpus import Corpus
from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.supervision import references_of, selected_and_others
from hmgen.records.files import Split
from hmgen.text.tokens import fold_token, tokenize
from hmgen.text.vocabulary import CorpusStatistics, Index, Vocabulary
from hmgen.text.words import words_of

LEAST_UNCOPIED_USES = 5


class _Counts(NamedTuple):
    holders: Counter[str]  # but for the passages, which count once however many records share them
    uncopied: Counter[str]
    written: Counter[str]
    passages: dict[bytes, set[str]]  # the selected ones' words, by digest


def _counted(split: Split) -> _Counts:
    found = _Counts(Counter(), Counter(), Counter(), {})
    for _, record in split:
        selected, references = selected_and_others(record)[0], references_of(record)
        at_hand = set(words_of(record.question).folded)
        found.holders.update(at_hand)
        for text in selected:
            digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
            at_hand |= found.passages.setdefault(digest, set(words_of(text).folded))
        new = {word for text in references for word in words_of(text).folded} - at_hand
        found.holders.update(new)
        found.uncopied.update(new)
        found.written.update(
            token for text in references for token in tokenize(text) if isinstance(token, str)
        )
    return found


def build_vocabulary(corpus: Corpus, config: ReaderConfig) -> Vocabulary:
    """Order the words by how many texts have them. The output words are the first of the input words."""
    holders, uncopied, written = Counter[str](), Counter[str](), Counter[str]()
    seen: set[bytes] = set()
    for piece in corpus.map(_counted):
        holders.update(piece.holders)
        uncopied.update(piece.uncopied)
        written.update(piece.written)
        for digest in piece.passages.keys() - seen:
            holders.update(piece.passages[digest])
        seen.update(piece.passages)
    ranked = sorted(
        (w for w, count in holders.items() if count >= config.min_count), key=lambda w: (-holders[w], w)
    )
    # A word such as "yes" may be rare in passages, and yet has to be said.
    needed = sorted(ranked, key=lambda word: -uncopied[word] * (uncopied[word] >= LEAST_UNCOPIED_USES))
    outputs = set(needed[: config.output_words])
    words = sorted(ranked, key=lambda word: word not in outputs)[: max(config.input_words, len(outputs))]
    usual = defaultdict(list)
    for token, count in written.items():
        usual[fold_token(token.strip(" "))].append((count, token))
    casing = {word: max(usual[word])[1] for word in words[: len(outputs)] if word in usual}
    statistics = CorpusStatistics(
        casing={word: token for word, token in casing.items() if token != f" {word} "}
    )
    return Vocabulary(Index(words[: len(outputs)]), Index(words), Index(), Index(), statistics=statistics)
