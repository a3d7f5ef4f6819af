"""The readers' vocabulary."""

from collections import Counter, defaultdict

from hmgen.models.reader.config import ReaderConfig
from hmgen.models.reader.supervision import references_of, selected_and_others
from hmgen.records.files import Split
from hmgen.text.tokens import fold_token, tokenize
from hmgen.text.vocabulary import CorpusStatistics, Index, Vocabulary
from hmgen.text.words import words_of

LEAST_UNCOPIED_USES = 5


def build_vocabulary(split: Split, config: ReaderConfig) -> Vocabulary:
    """Words in the order of how many texts have them. The output words are the first of the input words."""
    holders, uncopied, written = Counter[str](), Counter[str](), Counter[str]()
    seen: set[str] = set()
    for _, record in split:
        selected, references = selected_and_others(record)[0], references_of(record)
        at_hand = {word for text in (record.question, *selected) for word in words_of(text).folded}
        holders.update(set(words_of(record.question).folded))
        for text in set(selected) - seen:
            holders.update(set(words_of(text).folded))
        seen.update(selected)
        new = {word for text in references for word in words_of(text).folded} - at_hand
        holders.update(new)
        uncopied.update(new)
        written.update(token for text in references for token in tokenize(text) if isinstance(token, str))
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
