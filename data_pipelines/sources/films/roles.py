"""Whether a text gives a film's people the roles that its memory does. Judged by rule, in English."""

from collections.abc import Iterator

from hmgen.data_pipelines.sources.films.film import DESCRIPTION, MOVIE_KEY
from hmgen.records.record import Record
from hmgen.text.english import word_set
from hmgen.text.tokens import Mention, find_mentions, fold, tokenize

_ROLES, _RELATIONS = DESCRIPTION["roles"], DESCRIPTION["relations"]
ROLE_KEYS = {
    name: {role["relation"], *_RELATIONS[role["relation"]]["same_as"], *role.get("other_keys", [])}
    for name, role in _ROLES.items()
}
_PERSON_KEYS = set(DESCRIPTION["other_people"]).union(*ROLE_KEYS.values())
_ROLE_OF = {
    word: name
    for name, role in _ROLES.items()
    for word in (name, *_RELATIONS[role["relation"]]["verbs"])
    if word not in role.get("loose", [])
}
_GLUE = word_set(", and & co - by also is was are were the a it film of for in includes include with as well")
_LIST_WORDS = word_set(", and & with")


def gives_wrong_role(record: Record, text: str) -> bool | None:
    """Return whether the text gives anyone a wrong role, or None if the record has no film with people."""
    keys = {slot.key for slot in record.memory}
    return bool(wrong_roles(record, text)) if MOVIE_KEY in keys and keys & _PERSON_KEYS else None


def wrong_roles(record: Record, text: str) -> list[tuple[str, str]]:
    """Return (person, role) for each role that `text` gives to a person, and the memory does not."""
    keys: dict[str, set[str]] = {}
    for slot in record.memory:
        keys.setdefault(fold(slot.value), set()).add(slot.key)
    people = {value for value, held in keys.items() if held & _PERSON_KEYS}
    tokens = tokenize(text, find_mentions(text, record.aliases()))
    return [(person, role) for person, role in _credits(tokens, people) if not keys[person] & ROLE_KEYS[role]]


def gives_asked_role(record: Record, text: str) -> bool | None:
    """Return whether the text credits every answer that it names as the question asks.

    None if no role is asked.
    """
    role = next((role for role, keys in ROLE_KEYS.items() if record.relation in keys), None)
    mentions = find_mentions(text, record.aliases())
    named = {mention.value for mention in mentions} & set(map(fold, record.answers))
    if not (role and named):
        return None
    people = {fold(slot.value) for slot in record.memory if slot.key in _PERSON_KEYS}
    return named <= {person for person, given in _credits(tokenize(text, mentions), people) if given == role}


def _credits(tokens: list[str | Mention], people: set[str]) -> Iterator[tuple[str, str]]:
    """Yield each person with each role before their list, or the one after it: "A and B wrote it"."""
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
