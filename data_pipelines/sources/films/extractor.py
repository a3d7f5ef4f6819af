"""Tags facts in a film's article by rule. It sees nothing but the article."""

from collections.abc import Iterator, Sequence

import regex

Tag = tuple[str, str]

_YEAR = r"(?:18|19|20)\d\d"
_DEMONYM = (
    "(?:American|Argentine|Argentinian|Australian|Austrian|Belgian|Brazilian|British|Bulgarian|Canadian"
    "|Chilean|Chinese|Colombian|Cuban|Czech|Czechoslovak|Danish|Dutch|East German|Egyptian|English|Filipino"
    "|Finnish|French|German|Greek|Hong Kong|Hungarian|Icelandic|Indian|Indonesian|Iranian|Irish|Israeli"
    "|Italian|Japanese|Korean|Mexican|New Zealand|Norwegian|Polish|Portuguese|Romanian|Russian|Scottish"
    "|Serbian|South African|South Korean|Soviet|Spanish|Swedish|Swiss|Taiwanese|Thai|Turkish|Ukrainian"
    "|Welsh|West German|Yugoslav|Anglo|Franco)"
)
_NATIONALITY = regex.compile(rf"(?<!\S){_DEMONYM}(?:(?:[-–/]| and | ){_DEMONYM})*(?!\S)")
_LANGUAGE = regex.compile(r"(\p{Lu}\w+)[- ]language\b")
_AFTER_GENRE = (
    "(?:films?|movie|motion picture|picture|directed|written|produced|starring|featuring|released|distributed"
    r"|adapted|based|made|set|shot|filmed|created|co-(?:written|directed|produced)|by|about|from|that|which"
    r"|in|of|on|with|for|to|the|a|an|and(?! white))(?![\w-])"
)
_LEAD = regex.compile(
    rf"\b(?:is|was) an?(?: (?P<year>{_YEAR})\b)?(?P<words>(?: (?!{_AFTER_GENRE})[\w'’/–-]+){{0,9}})"
    r"(?P<noun> (?:film|movie))?"
)

_WORD = r"(?:d['’]|[ae]l-)?\p{Lu}[\p{L}\p{M}]*+(?:(?:-|['’](?!s\b))[\p{L}\p{M}]++)*+"
_PREFIX = r"(?:(?:\p{Lu}\. ?)++|(?:St|Dr|Mr|Mrs|Bros)\. |20th )"
_PARTICLE = "(?:de|del|della|den|der|di|da|do|dos|du|la|le|van|von|ten|ter|bin|y|&)"
_NICKNAME = r"[\"“]\p{Lu}[^\"”]{0,20}[\"”]"
_PROPER_NOUN = (
    rf"(?>(?:{_PREFIX}|{_WORD} (?:{_PARTICLE} ){{0,2}}|{_NICKNAME} ){{0,6}}(?:Bros\.|{_WORD}|\p{{Lu}}\.)"
    r"(?:(?<=\b[JS]r| \p{Lu})\.|, [JS]r\b\.?)?)"
)
_NAME = rf"(?!The |Academy |Golden Globe){_PROPER_NOUN}(?!['’]s\b|\d)"
_JOB = (
    r"(?:(?:[\w-]+ ){0,3}(?:directors?|filmmakers?|actors?|actress|comedians?|singer|(?:screen)?writers?"
    r"|author|novelist|playwright|producers?|newcomers?|brothers|star|(?:team|duo) of) )?"
)
_ITEM = rf"{_JOB}(?P<name>{_NAME})(?: \([^()]*\))?"
# Commas count only in a list of three or more: in "Directed by A, Title tells", Title is no director.
_NAMES = rf"{_ITEM}(?:(?:, {_ITEM})*,? and {_ITEM}|(?:, {_ITEM}){{2,}})?"

_VERB_KEYS = {
    "directed": "director",
    "written": "writer",
    "scripted": "writer",
    "adapted": "writer",
    "produced": "producer",
    "distributed": "distributor",
    "released": "distributor",
    "scored": "composer",
    "composed": "composer",
    "narrated": "narrator",
    "starring": "actor",
}
_VERB = (
    rf"(?:co-)?(?P<verb>(?i:{'|'.join(_VERB_KEYS)}|edited|shot|photographed|financed|created))"
    r"(?: for the screen| theatrically| in the United States)?(?: by)?"
)
_VERB_CREDIT = regex.compile(rf"(?<!executive[- ])\b{_VERB}(?:(?:,? and|,) {_VERB})*(?<=by|ing) {_NAMES}")
_CAST_VERB = r"(?:includ\w+|featur\w+|of|are|led by|consist\w+ of)"
_OTHER_CREDITS = [
    (key, regex.compile(pattern))
    for key, pattern in [
        ("writer", rf"\b(?:screenplay|script)(?: is| was)? by {_NAMES}"),
        ("writer", rf"(?:^|, ){_NAMES},? (?:who )?(?:also )?(?:co-)?wrote the (?:screenplay|script)"),
        ("director", rf"\b(?:directorial debut of|(?:film|movie) (?:from|by)(?= director)) {_NAMES}"),
        ("director", rf"^{_NAMES} (?:also )?(?:directed|directs)\b"),
        ("story_writer", rf"\b(?:from a|and a|with a) story by {_NAMES}"),
        ("composer", rf"\b(?:music|score)(?: is| was)? by {_NAMES}"),
        ("actor", rf"\b(?:stars|starred|(?:voices|talents) of),? {_NAMES}"),
        ("actor", rf"\b(?:features|featuring|featured) {_NAMES}(?= as | in (?:\w+ ){{1,3}}roles?|\.?$)"),
        (
            "actor",
            rf"\bcast,? (?:that |which |also |members )*{_CAST_VERB} {_NAMES}",
        ),
        ("actor", rf"\b(?:alongside|supporting roles played by|performances (?:by|from)) {_NAMES}"),
        ("actor", rf"\b(?:with|and features) {_NAMES} (?:\w+ )?in (?:the )?(?:supporting|lead\w*) roles?"),
        ("actor", rf"^{_NAMES} (?:also )?(?:co-)?star(?:s|red)?\b"),
        ("actor", rf"^{_NAMES} (?:also )?(?:appears?|plays?)(?: in)? supporting\b"),
    ]
]
_NEXT_ROLE = regex.compile(rf"(?:[,;]|,? and|,? with) ({_NAME}) as ")
_ABOUT_ANOTHER_WORK = regex.compile(
    r"(?r)(?:"  # Matched backwards, from where a credit starts.
    r"\b(?:remake of|sequel to|prequel to|based (?:up)?on|adaptation of|adapted from|followed by|remade)"
    r"(?:(?! and | is | was )[^,;])*|\b(?:novel|play|book|^A (?:sequel|remake).*),? )$"
)
_COMPANY = regex.compile(
    r"\b(?:Pictures|Productions?|Studios?|Films?|Entertainment|Company|Corporation|Animation|Cinema|Media"
    r"|Bros|Artists|Century|Metro|MGM|RKO|Paramount|Universal|Columbia|DreamWorks|Lionsgate|International)\b"
)
_TITLE_WORD = r"\p{Lu}[\w'’-]*+"
_SOURCE = regex.compile(
    r"\b(?:[Bb]ased (?:up)?on|adaptation of|[Aa]dapted from|from) "
    rf"(?:the|an?|his|her|(?P<source_author>{_PROPER_NOUN})['’]s?)(?: (?P<source_year>{_YEAR}))?"
    r"(?: [\w'-]+){0,3}? (?P<source_kind>(?:graphic )?novel|novella|(?:stage )?play|short story|memoir"
    r"|autobiography|(?:comic )?book)\b(?: of the same (?:name|title)|,? \"?(?P<source_title>"
    rf"{_TITLE_WORD}(?::?(?: (?:of|the|a|an|and|in|on|to|for|at|with|from))* {_TITLE_WORD})*+)(?!\. )\"?)?"
    rf"(?: \({_YEAR}\))?(?:,?(?: written)? by {_NAMES})?"
)
_RELEASE_DAY = regex.compile(
    r"\breleased\b[^.;]*? on ((?:(?:Jan|Febr)uary|March|April|May|June|July|August|October"
    r"|(?:Sept|Nov|Dec)ember) \d\d?)\b"
)
_FULL_NAME = regex.compile(_PROPER_NOUN)


def extract(article: Sequence[str]) -> list[Tag]:
    """Return the distinct (key, value) pairs of an article's sentences."""
    tags = list(_describe(article[0])) if article else []
    for sentence in article:
        for key, name in _credits(sentence):
            if key == "producer" and _COMPANY.search(name):
                key = "studio"
            if full_name := name if key in ("studio", "distributor") else _full_name(name, article):
                tags.append((key, full_name))
    text = " ".join(article)
    if source := _SOURCE.search(text):
        keys = ("source_year", "source_kind", "source_title")
        tags += [(key, source[key]) for key in keys if source[key]]
        authors = source.captures("source_author") + source.captures("name")
        tags += [("source_author", full) for name in authors if (full := _full_name(name, article))]
    if day := _RELEASE_DAY.search(text):
        tags.append(("release_day", day[1]))
    return list(dict.fromkeys(tags))


def lead_year(article: Sequence[str]) -> str | None:
    return dict(_describe(article[0])).get("year") if article else None


def _describe(first_sentence: str) -> Iterator[Tag]:
    """Yield the parts of "is a 1997 American romantic comedy film"."""
    lead = next((match for match in _LEAD.finditer(first_sentence) if match["year"] or match["noun"]), None)
    if not lead:
        return
    if lead["year"]:
        yield "year", lead["year"]
    yield from (("language", language) for language in _LANGUAGE.findall(lead["words"]))
    genre = _LANGUAGE.sub("", lead["words"])
    if nationality := _NATIONALITY.search(genre):
        yield "nationality", nationality[0]
        genre = genre[nationality.end() :]
    # One value, since slots have no order in which to put "romantic" and "comedy" together again.
    if genre.split():
        yield "genre", " ".join(genre.split())


def _credits(sentence: str) -> Iterator[Tag]:
    credits = [
        (_VERB_KEYS[verb.lower()], match)
        for match in _VERB_CREDIT.finditer(sentence)
        for verb in match.captures("verb")
        if verb.lower() in _VERB_KEYS
    ]
    credits += [(key, match) for key, pattern in _OTHER_CREDITS for match in pattern.finditer(sentence)]
    for key, match in credits:
        if _ABOUT_ANOTHER_WORK.match(sentence[: match.start()]):
            continue
        names = match.captures("name")
        if key == "actor" and sentence.startswith(" as ", match.end()):
            names += _NEXT_ROLE.findall(sentence, match.end())
        yield from ((key, name) for name in names)


def _full_name(name: str, article: Sequence[str]) -> str | None:
    """Return the first full name that ends in a lone surname, or None for any other lone word."""
    if " " in name:
        return name
    names = (found for sentence in article if name in sentence for found in _FULL_NAME.findall(sentence))
    return next((found for found in names if found.endswith(f" {name}")), None)
