"""A question or a passage as words, stems and sentences."""

from functools import cached_property, lru_cache
from itertools import pairwise

import regex

from hmgen.text.tokens import fold_token, token_spans

_ENDING = regex.compile(r"(?<=\w{3})(?:ies|ied|ing|es|ed|(?<!s)s|e|y)$")
_STEM_LETTERS = 6
_ABBREVIATIONS = {"mr", "mrs", "ms", "dr", "st", "mt", "vs", "inc", "co", "jr", "sr", "no", "ft", "approx"}


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LETTERS] if word.isalpha() else word


class Words:
    """`folded[i]` is `written[i]` without its case, and stands at `spans[i]` in `text`."""

    def __init__(self, text: str) -> None:
        self.text, self.spans = text, token_spans(text)
        self.written = [text[start:end] for start, end in self.spans]
        self.folded = [fold_token(token) for token in self.written]
        self.stems = [_stem(word) for word in self.folded]

    def __len__(self) -> int:
        return len(self.spans)

    def _ends_sentence(self, index: int) -> bool:
        before, mark, after = self.folded[index - 1], self.folded[index], self.written[index + 1]
        is_short_form = mark == "." and (before in _ABBREVIATIONS or (len(before) == 1 and before.isalpha()))
        is_apart = self.spans[index][1] < self.spans[index + 1][0] or after.istitle() or mark == "。"
        return is_apart and not is_short_form and after[0].isalnum()

    @cached_property
    def sentences(self) -> list[slice]:
        """Return the sentences, which cover every token. A blank text has one, which is empty."""
        marks = (i for i in range(1, len(self) - 1) if self.folded[i] in ".!?。")
        edges = [0, *(i + 1 for i in marks if self._ends_sentence(i)), len(self)]
        return [slice(*pair) for pair in pairwise(edges)]

    @cached_property
    def sentence_stems(self) -> list[set[str]]:
        return [set(self.stems[sentence]) for sentence in self.sentences]

    def quote(self, tokens: slice) -> str:
        spans = self.spans[tokens]
        return self.text[spans[0][0] : spans[-1][1]] if spans else ""


@lru_cache(maxsize=1 << 12)
def words_of(text: str) -> Words:
    """Return a text's words, from a cache, since one passage usually serves several questions."""
    return Words(text)
