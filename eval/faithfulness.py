"""Whether a text says what its record does not. Judged from the text alone, by rule, in English."""

from functools import cache

import regex

from hmgen.data_pipelines.sources import domains
from hmgen.eval.mentions import is_negated, with_plain_signs
from hmgen.records import Record
from hmgen.text.english import CARDINALS, FUNCTION_WORDS, word_set
from hmgen.text.names import countries, written_forms
from hmgen.text.tokens import fold, key_words, token_spans

_NUMBERS = frozenset(CARDINALS[2:])
_SENTENCE_ENDS = (".", "!", "?", ":", '"', "“")
# At the start of a sentence, a capital marks a name unless the word is one that often starts one.
_OPENERS = FUNCTION_WORDS | word_set(
    """yes no one other another many most several such only also although though while since after
    before during however besides between under according born made
    known built set written found based later then now today first thus yet still instead together
    among people sorry"""
)
_VERB_OR_ADVERB = regex.compile(r"\p{L}{2,}(?:ing|ed|ly)")


@cache
def _claim_words() -> frozenset[str]:
    nationalities = {fold(names[0]).split(" ")[-1] for names in countries().values()}
    return _NUMBERS.union(nationalities, *(domain.claim_words for domain in domains().values()))


def _signed_words(text: str) -> list[str]:
    text = with_plain_signs(text)
    return [
        "-" * (text[start].isdigit() and is_negated(text, start)) + text[start:end]
        for start, end in token_spans(text)
    ]


def unsupported(record: Record, text: str) -> list[str]:
    """Return the names, numbers, nationalities and domains' claim words of `text` that its record lacks."""
    sources = [record.question]
    for slot in record.memory:
        sources += [
            slot.value,
            slot.subject or "",
            *slot.forms,
            *written_forms(slot.value),
            *key_words(slot.key),
        ]
    known = {fold(word) for source in sources for word in _signed_words(source)}
    words = _signed_words(text)

    in_lower_case = {
        word for some in (text, *record.references) for word in _signed_words(some) if word.islower()
    }

    def states_fact(before: str, word: str, after: str) -> bool:
        folded, is_capitalised = fold(word), word[0].isupper() and word != "I"
        if before in _SENTENCE_ENDS:
            is_plural = (
                word.endswith("s") and after.islower() and not after.endswith(("s", "ed"))
            )  # "Critics say"
            is_ordinary = is_plural or folded in in_lower_case or bool(_VERB_OR_ADVERB.fullmatch(word))
            is_capitalised &= folded not in _OPENERS and (
                not is_ordinary or (after[:1].isupper() and fold(after) not in known)
            )
        return is_capitalised or folded in _claim_words() or any(map(str.isdigit, word))

    triples = zip([".", *words], words, [*words[1:], ""], strict=False)
    return [
        word
        for before, word, after in triples
        if fold(word) not in known and states_fact(before, word, after)
    ]
