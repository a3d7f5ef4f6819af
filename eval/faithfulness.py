"""Whether a text says what its record does not. Judged from the text alone, by rule, in English."""

from collections.abc import Iterator
from functools import cache

from hmgen.data_pipelines.films import TOPIC_KEY
from hmgen.data_pipelines.name_forms import countries, written_forms
from hmgen.eval.mentions import is_negated, with_plain_signs
from hmgen.records import Record
from hmgen.text import Mention, find_mentions, fold, key_words, token_spans, tokenize


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NUMBERS = _words(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion"""
)
_GENRES = _words(
    """action adventure animated animation biographical biography biopic comedy crime disaster documentary
    drama epic erotic fantasy fiction heist historical horror mockumentary musical mystery noir parody
    psychological romance romantic satirical screwball silent slasher spy superhero supernatural suspense
    teen thriller war western"""
)
# A capital says nothing at the start of a sentence, so there a name must be two capitalised words.
_SENTENCE_ENDS = (".", "!", "?", ":", '"', "“")
_OPENERS = _words("the a an in its it this with by for from as at on both starring featuring")

ROLE_KEYS = {
    "director": _words("directed_by director"),
    "writer": _words("written_by writer story_writer source_author"),
    "actor": _words("starred_actors actor narrator"),
    "producer": _words("producer studio"),
}
_PERSON_KEYS = frozenset({"composer"}).union(*ROLE_KEYS.values())
_ROLE_OF = {
    word: role
    for role, words in {
        "director": "directed directs directing director directors",
        "writer": "written wrote writer writers screenplay screenwriter script scripted penned",
        "actor": "starring stars starred star cast actor actors features featuring",
        "producer": "produced producer producers",
    }.items()
    for word in words.split()
}
_GLUE = _words(", and & co - by also is was are were the a it film of for in includes include with as well")
_LIST_WORDS = _words(", and & with")


@cache
def _nationalities() -> frozenset[str]:
    return frozenset(fold(names[0]).split(" ")[-1] for names in countries().values())


def _signed_words(text: str) -> list[str]:
    text = with_plain_signs(text)
    return [
        "-" * (text[start].isdigit() and is_negated(text, start)) + text[start:end]
        for start, end in token_spans(text)
    ]


def unsupported(record: Record, text: str) -> list[str]:
    """The names, numbers, nationalities and genres of `text` that are in neither memory nor question."""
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

    def states_fact(before: str, word: str, after: str) -> bool:
        folded, is_capitalised = fold(word), word[0].isupper() and word != "I"
        if before in _SENTENCE_ENDS:
            is_capitalised &= after[:1].isupper() and folded not in _OPENERS
        is_listed = folded in _NUMBERS or folded in _GENRES or folded in _nationalities()
        return is_capitalised or is_listed or any(map(str.isdigit, word))

    triples = zip([".", *words], words, [*words[1:], ""], strict=False)
    return [
        word
        for before, word, after in triples
        if fold(word) not in known and states_fact(before, word, after)
    ]


def is_about_film(record: Record) -> bool:
    keys = {slot.key for slot in record.memory}
    return TOPIC_KEY in keys and bool(keys & _PERSON_KEYS)


def wrong_roles(record: Record, text: str) -> list[tuple[str, str]]:
    """(person, role) for each role that `text` gives to a person of the memory, and the memory does not."""
    keys: dict[str, set[str]] = {}
    for slot in record.memory:
        keys.setdefault(fold(slot.value), set()).add(slot.key)
    people = {value for value, held in keys.items() if held & _PERSON_KEYS}
    tokens = tokenize(text, find_mentions(text, record.spellings()))
    return [(person, role) for person, role in _credits(tokens, people) if not keys[person] & ROLE_KEYS[role]]


def gives_asked_role(record: Record, text: str) -> bool | None:
    """Whether the text credits every answer that it names as the question asks. None if no role is asked."""
    role = next((role for role, keys in ROLE_KEYS.items() if record.relation in keys), None)
    mentions = find_mentions(text, record.spellings())
    named = {mention.value for mention in mentions} & set(map(fold, record.answers))
    if not (role and named):
        return None
    people = {fold(slot.value) for slot in record.memory if slot.key in _PERSON_KEYS}
    return named <= {person for person, given in _credits(tokenize(text, mentions), people) if given == role}


def _credits(tokens: list[str | Mention], people: set[str]) -> Iterator[tuple[str, str]]:
    """Each name of a list gets each role before it, or else the one in "A and B wrote the script"."""
    roles: list[str] = []  # named since the last word that is not part of a credit
    names: list[str] = []  # likewise
    for position, token in enumerate(tokens):
        if isinstance(token, Mention) and token.value in people:
            names.append(token.value)
            yield from ((token.value, role) for role in roles)
        elif isinstance(token, Mention):
            # The title may stand inside a credit: "the director of X is A".
            is_inside = position > 0 and fold(str(tokens[position - 1])) in ("of", "for", "in") and not names
            roles, names = roles if is_inside else [], []
        elif role := _ROLE_OF.get(fold(token)):
            following = "".join(fold(str(word)) for word in tokens[position + 1 : position + 2])
            if names and not roles and following in ("the", "it", "in", "."):
                yield from ((name, role) for name in names)
                names = []
            else:
                roles, names = [role] if names else [*roles, role], []
        elif fold(token) not in _GLUE or (names and roles and fold(token) not in _LIST_WORDS):
            roles, names = [], []
