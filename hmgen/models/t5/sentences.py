"""Whether a pretrained model's sentence for one key's facts can be trusted."""

from collections.abc import Sequence

from hmgen.text.english import FUNCTION_WORDS, PREPOSITIONS, is_number, word_set
from hmgen.text.rendering import Piece
from hmgen.text.stems import content_stems, key_stems
from hmgen.text.tokens import Mention, find_mentions, fold, spoken, tokenize

_CHANGES_THE_CLAIM = word_set("no not nor never but if or may will can about over up t only than")
_MARKS = frozenset(",.'-")


def _is_reversed(words: list[str], key: str) -> bool:
    """Of what stands between the subject and a later value: "is the designer of", or a bare "designed"."""
    names_role = bool(content_stems(words) & key_stems(key))
    is_agent = spoken(key)[-1].endswith(("er", "or", "by"))
    return names_role and (
        ("the" in words and words[-1] in ("of", "for") and is_agent) or (is_agent and len(words) == 1)
    )


def _adds_a_claim(tokens: list[str | Mention], key: str) -> bool:
    """One word beyond the key's may be the verb, or follow a key's word, as in "144 cm tall"."""
    words = [fold(token) if isinstance(token, str) else "" for token in tokens]
    is_keys = [bool(word) and word.startswith((*key_stems(key), *spoken(key))) for word in words]
    new = [n for n, word in enumerate(words) if content_stems([word]) - {"s"} and not is_keys[n]]
    if len(new) != 1:
        return bool(new)
    verb = words.index("") + 1
    is_participle = words[verb : verb + 1] in (["is"], ["was"]) and PREPOSITIONS.intersection(
        words[verb + 2 : verb + 3]
    )
    follows_unit = new[0] > 1 and is_keys[new[0] - 1] and not words[new[0] - 2]
    return not (new[0] == verb + bool(is_participle) or follows_unit)


def trusted(text: str, subject: Piece, key: str, values: Sequence[Piece]) -> list[Piece] | None:
    """`text` as pieces, if it has the subject and each value once, and hardly a word besides the key's."""
    by_name = {fold(piece.text): piece for piece in (subject, *values)}
    mentions = find_mentions(text, {name: name for name in by_name})
    if len(by_name) != 1 + len(values) or sorted(mention.value for mention in mentions) != sorted(by_name):
        return None
    tokens, own = tokenize(text, mentions), set(map(fold, spoken(key)))
    words = [token.strip() for token in tokens if isinstance(token, str)]
    for place, token in enumerate(tokens):
        if isinstance(token, str) and fold(word := token.strip()) not in own:
            is_plain = word.islower() or (place == 0 and word.lower() in FUNCTION_WORDS)
            if word not in _MARKS and (not is_plain or is_number(word) or word in _CHANGES_THE_CLAIM):
                return None
    first, second = [place for place, token in enumerate(tokens) if isinstance(token, Mention)][:2]
    between = [fold(token) for token in tokens[first + 1 : second] if isinstance(token, str)]
    leads = mentions[0].value == fold(subject.text)
    if (
        _adds_a_claim(tokens, key)
        or not between
        or "." in words[:-1]
        or (leads and _is_reversed(between, key))
    ):
        return None
    return [
        Piece("vocabulary", None, t.lower() if n == 0 else t) if isinstance(t, str) else by_name[t.value]
        for n, t in enumerate(tokens)
    ]
