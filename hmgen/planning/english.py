"""The English of counting and comparing. Which way a word points is by rule, so no training flips it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from hmgen.text.english import PREPOSITIONS, REQUEST_WORDS, word_set
from hmgen.text.stems import stem

AUXILIARIES = word_set("is are was were do does did has have can could will")
ASKING = word_set("what which who whom whose when where why how")
THINGS = word_set("product item thing model piece entry article object record row option subject")
SHARING = word_set("same share shares shared sharing else other others also co together")
EXISTING = word_set("any anything some something anyone there a an")
# They ask for no key, and change no question's meaning.
IDLE = (
    AUXILIARIES
    | PREPOSITIONS
    | EXISTING
    | REQUEST_WORDS - {"also", "like"}
    | word_set(
        """what which who whom whose the that this these those s it its their them they i me we us our you
        your be been had having one ones name names find get got come comes came available offer offers
        offered need needs among different distinct currently now exactly altogether overall people person
        everything all than work works"""
    )
)
LACKING = ("no", "without", "out of")
NEGATIONS = (*LACKING, "not", "isn t", "aren t", "don t", "doesn t")
COUNTING = ("how many", "number of", "count", "total number of")
IDLE_PHRASES = (
    "come out",
    "came out",
    "comes out",
    "in total",
    "can you",
    "could you",
    "do you know",
    "available in",
)
_IRREGULAR = """write wrote written; build built; make made; sell sold; keep kept; breed bred; run ran;
    lead led; draw drew drawn; win won; teach taught; fly flew flown; grow grew grown; buy bought; pay paid;
    sing sang sung; speak spoke spoken; drive drove driven; hold held"""
_PLAIN_VERBS = {form: forms.split()[0] for forms in _IRREGULAR.split(";") for form in forms.split()[1:]}


class Scale(NamedTuple):
    nouns: str  # A key with one of these words is on the scale.
    more: str = ""  # adjectives
    less: str = ""
    cues: str = ""  # other words that ask for such a key


DATES = Scale("", "new recent late young", "old early", "when year date")
PLACES = Scale("country city town village place location region address", cues="where based located live")
PRICES = Scale(
    "price cost rate fee fare rent", "expensive pricey costly dear", "cheap affordable", "price cost pay much"
)
AGES = Scale("age", "old", "young")
SCALES = (
    AGES,
    DATES,
    PLACES,
    PRICES,
    Scale("supplier manufacturer maker producer vendor publisher", cues="company firm"),
    Scale("manufacturer producer", cues="make"),
    Scale("weight mass", "heavy", "light", "weight weigh"),
    Scale("height altitude elevation", "tall high", "short low"),
    Scale("length duration runtime", "long", "short"),
    Scale("width", "wide broad", "narrow"),
    Scale("depth", "deep", "shallow"),
    Scale("size area capacity volume", "big large", "small"),
)
# A question's words may put a key on the scales above. Not on these: the fastest has the least time.
NAMED_SCALES = (Scale("speed", "fast quick", "slow"), Scale("rating score stars", "good", "bad"))
# They go with any number's noun, as in "the longest warranty".
GENERAL = dict.fromkeys(("high", "big", "large", "long", "great"), 1) | dict.fromkeys(
    ("low", "small", "short"), -1
)
AMOUNTS = {"more": 1, "less": -1, "fewer": -1}
EXTREMES = {"most": 1, "maximum": 1, "least": -1, "fewest": -1, "minimum": -1}
# The signs of a value less its bound that pass.
BOUNDS = {
    **dict.fromkeys(("over", "above", "exceed", "exceeds", "exceeding", ">"), (1,)),
    **dict.fromkeys(("under", "below", "<"), (-1,)),
    **dict.fromkeys(("at least", "no less than", "no fewer than", "> ="), (0, 1)),
    **dict.fromkeys(("at most", "up to", "no more than", "< ="), (-1, 0)),
}
DATE_BOUNDS = {"after": (1,), "before": (-1,), "prior to": (-1,), "since": (0, 1)}
DATE_EXTREMES = {"first": -1, "last": 1}
OR_BEYOND = dict.fromkeys(("more", "over", "above", "later", "after"), 1) | dict.fromkeys(
    ("less", "fewer", "under", "below", "earlier", "before"), -1
)


@lru_cache(maxsize=1 << 16)
def root(word: str) -> str:
    """One for "writer", "wrote" and "writes", and for "colour" and "color"."""
    word = regex.sub(r"(?<=\w{3})our(?=s?$|ed$)", "or", word)
    return stem(stem(_PLAIN_VERBS.get(word, word[:-3] + "y" if word.endswith("ies") else word)))


def ending(word: str) -> str:
    if word in _PLAIN_VERBS:
        return "ed"
    return next(
        (end.replace("o", "e") for end in ("ed", "ing", "ers", "ors", "er", "or", "s") if word.endswith(end)),
        "",
    )


def singulars(word: str) -> Iterator[str]:
    yield word
    for end, replacements in (("s", ("",)), ("es", ("",)), ("ies", ("y",)), ("ves", ("f", "fe"))):
        if word.endswith(end) and len(word) > len(end) + 1:
            yield from (word.removesuffix(end) + replacement for replacement in replacements)


def degrees(adjective: str) -> tuple[str, str]:
    """Its comparative and superlative, in one word each."""
    if adjective in ("good", "bad"):
        return ("better", "best") if adjective == "good" else ("worse", "worst")
    base = "bigg" if adjective == "big" else adjective.removesuffix("e")
    base = base.removesuffix("y").removesuffix("e") + "i" if base.endswith("y") else base
    return f"{base}er", f"{base}est"
