"""What a question's numbers, comparisons and further names demand, whatever its path."""

from collections.abc import Iterator
from typing import NamedTuple

from hmgen.planning import english
from hmgen.planning.lexicon import Lexicon
from hmgen.planning.queries import Condition
from hmgen.planning.terms import Reading, Role, Term, UnclearError

OF_THE_LAST_STEP = -1  # in place of a step, for "who designed the most products?"
_BEFORE_A_NOUN, _AFTER_A_VERB = ("in", "by"), ("the", "is", "are", "was", "were")
_BEFORE_A_BOUND = ("than", "the", "that", "of", "a", "an")


class Measure(NamedTuple):
    condition: Condition  # with no place yet
    used: frozenset[int]  # the places of the terms that it explains


def _next_to(reading: Reading, place: int, way: int, skipped: tuple[str, ...]) -> int | None:
    places = range(place + way, len(reading.terms) if way > 0 else -1, way)
    is_skipped = lambda term: term.word in skipped or (way > 0 and term.word == "number of")  # noqa: E731
    return next((n for n in places if not is_skipped(reading.terms[n])), None)


def _bound_of(reading: Reading, place: int) -> int | None:
    for later, term in enumerate(reading.terms[place + 1 :], start=place + 1):
        if term.role == Role.NUMBER or (term.role == Role.NAME and reading.is_bound(later)):
            return later if reading.is_bound(later) else None
        if term.word not in _BEFORE_A_BOUND and term.role not in (Role.CUE, Role.THINGS):
            break
    return None


def _measure(reading: Reading, lexicon: Lexicon, place: int, bound: int | None) -> Measure:
    """`place` is that of a comparison, an extreme, or a number that stands alone."""
    terms, keys = reading.terms, lexicon.index.keys
    term, operand = terms[place], None if bound is None else terms[bound]
    amount, used = operand and operand.quantity, frozenset({place, place if bound is None else bound})
    general = (0,) if term.role == Role.NUMBER else term.signs
    blank = Condition(0, OF_THE_LAST_STEP, signs=general, bound=amount)
    blank = blank._replace(text=operand.text, rival=operand.nodes) if operand else blank

    fitting = {n for n, key in enumerate(keys) if key.is_ordered} if general else set(term.own_signs)
    if operand and amount and (amount.unit or amount.is_date or operand.keys):
        fitting &= operand.keys
    after = _next_to(reading, bound if amount and bound is not None else place, 1, _BEFORE_A_NOUN)
    noun = None if after is None else terms[after]
    if noun and after is not None and general and not (amount and (amount.unit or amount.could_be_year)):
        may_count = term.word not in (degree for one in english.GENERAL for degree in english.degrees(one))
        may_count |= terms[after - 1].role == Role.COUNT
        used_too = used | {*range(place, after + 1)}
        if (
            may_count
            and noun.role == Role.CUE
            and len(noun.keys) == 1
            and keys[min(noun.keys)].sort == "name"
        ):
            if noun.ending != "ed":
                return Measure(blank._replace(step=2 * min(noun.keys), counts=True), used_too)
        elif may_count and (noun.role == Role.THINGS or noun.word == "people"):
            return Measure(blank._replace(counts=True), used_too)

    # "The price of the biggest" is not the biggest price, so an extreme takes only a cue that is beside it.
    beside = [after, _next_to(reading, place, -1, _AFTER_A_VERB)]
    others = (
        [] if term.role == Role.EXTREME else sorted(range(len(terms)), key=lambda n: abs(n - place + 0.1))
    )
    cues = [
        n
        for n in (*beside, *others)
        if n is not None and terms[n].role == Role.CUE and terms[n].keys & fitting
    ]
    if cues:
        for cue in cues:
            if len(fitting) > 1 and terms[cue].keys & fitting:
                fitting &= terms[cue].keys
    elif term.own_signs:
        fitting &= term.own_signs.keys()
    elif amount and amount.could_be_year and (term.role == Role.NUMBER or terms[place - 1].word == "in"):
        fitting &= lexicon.dates
    elif not (operand and amount and operand.keys):
        fitting = set()
    if amount and not amount.could_be_year:
        fitting = {key for key in fitting if (key in lexicon.dates) == amount.is_date}
    if len(fitting) != 1:
        said = " ".join(filter(None, (terms[n].text for n in sorted(used) if terms[n].role != Role.NAME)))
        raise UnclearError(f"it is not clear which key {said!r} is about")
    key = fitting.pop()
    return Measure(blank._replace(step=2 * key, signs=term.own_signs.get(key, general)), used)


def measures(reading: Reading, lexicon: Lexicon) -> Iterator[Measure]:
    terms, bounds = reading.terms, set[int | None]()
    for place, term in enumerate(terms):
        if term.role == Role.COMPARISON:
            bounds.add(bound := _bound_of(reading, place))
            if bound is None and len(reading.names) < 2:
                raise UnclearError(f"it is not clear what {term.text!r} compares with")
            yield _measure(reading, lexicon, place, bound)
        elif term.role == Role.EXTREME:
            yield _measure(reading, lexicon, place, None)
        elif term.role == Role.NUMBER and place not in bounds:
            # As in "the 3 cheapest", "$5 cheaper", and a sequel that the table lacks.
            neighbours = {one.role for one in terms[max(place - 1, 0) : place + 2]}
            is_sequel = place and terms[place - 1].role == Role.NAME and not term.keys
            if neighbours & {Role.EXTREME, Role.COMPARISON} or is_sequel:
                raise UnclearError(f"it is not clear what {term.text!r} is for")
            yield _measure(reading, lexicon, place, place)


def key_of_value(name: Term, reading: Reading) -> int:
    """The key under which a name is a condition."""
    cued = name.keys & {key for cue in reading.of(Role.CUE) for key in cue.keys}
    if len(keys := cued or name.keys) != 1:
        raise UnclearError(f"it is not clear what part {name.text!r} has in it")
    return min(keys)
