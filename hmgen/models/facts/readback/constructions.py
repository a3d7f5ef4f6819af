"""The ways in which English states any fact in its key's own words, such as "the K of S is V"."""

from functools import lru_cache

import regex

from hmgen.models.facts.readback.clauses import ARTICLES, COPULAS, Clause, Words, is_content
from hmgen.text.english import PREPOSITIONS
from hmgen.text.stems import stem
from hmgen.text.tokens import fold, key_words

_BE, _ONE = "be", "one"


@lru_cache(maxsize=1 << 12)
def _line(words: Words) -> str:
    """Return words with no articles, one copula, and no difference between a singular and a plural."""
    kept = (word for word in words if word not in ARTICLES and word != "also")
    return "".join(f"{_BE if word in COPULAS else regex.sub(r'(?<=..[^s])s$', '', word)} " for word in kept)


def _counted_things(words: Words) -> Words:
    return words[2:] if words[:2] == ("number", "of") else words[:-1] if words[-1] == "count" else ()


@lru_cache(maxsize=1 << 12)
def _patterns(key: str) -> dict[bool, regex.Pattern[str]]:
    """Return what may stand before and after the name, forwards and backwards, with a bar for the name."""
    words = tuple(map(fold, key_words(key)))
    words = words[1:] if words[1:] and words[0] in ("is", "has") else words
    if not words or regex.search(r"[#%/+$]", key):  # Its words alone would say something else.
        return dict.fromkeys((False, True), regex.compile("(?!)"))
    said, owner = regex.escape(_line(words)), "(?:it |he |she |they )?"
    forwards, backwards = list[str](), list[str]()
    if words[-1] in PREPOSITIONS:
        forwards += [rf"{owner}(?:{_BE} )?{said}\|"]
    elif words[0].endswith("ed") or words[-1].endswith("ed"):
        forwards += [rf"{owner}(?:{_BE} )?{said}(?:in |on )\|"]
    elif len(words) == 2 and words[1] in ("date", "year"):  # "completion date", and "was completed in"
        forwards += [rf"{owner}{_BE} {regex.escape(stem(words[0]))}.?ed (?:in |on )\|"]
    if words[-1] not in PREPOSITIONS:
        forwards += [
            rf"{said}(?:of |for |in |at )@ {_BE} \|",
            rf"(?:its |his |her |their |' s )?{said}{_BE} \|",
            rf"{owner}(?:has |have |had |with ){said}(?:of |called )?\|",
            rf"{_ONE} {said}of \|",
            rf"{owner}(?:has |have |had |with )\|(?:as (?:its |his |her |their )?)?{said}",
        ]
        backwards += [rf"{_BE} {said}(?:of |for |in |at )\|"]
    if things := _counted_things(words):  # "page count", and "has 12 pages"
        forwards += [rf"{owner}(?:has |have |had |with )\|{regex.escape(_line(things))}"]
    if len(words) == 1 and words[0].endswith(("er", "or")):  # "designer", and "designed by"
        done = regex.escape(stem(words[0])) + ".?ed "
        forwards += [rf"{owner}(?:{_BE} )?{done}by \|"]
        backwards += [rf"{done}\|"]
    return {False: regex.compile("|".join(forwards)), True: regex.compile("|".join(backwards) or "(?!)")}


def states_key(clause: Clause, key: str, is_backwards: bool) -> bool:
    """Return whether the clause has all of the key's words in such a construction, and no other claim."""
    following = clause.following if clause.owns_following else ()
    # In "has a width of 2 and a height of 3", the second clause leans on the first one's verb.
    has_article = clause.words[:1] in (("a",), ("an",)) and clause.words[-1] == "of"
    line = f"{f'{_ONE} ' * has_article}{_line(clause.words)}|{_line(following)}"
    return not any(map(is_content, clause.passed_over)) and bool(_patterns(key)[is_backwards].fullmatch(line))
