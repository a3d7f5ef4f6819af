"""Noun phrases for what a query reaches, so that a reader can see how the question was understood."""

from collections.abc import Iterable, Sequence

from hmgen.planning.index import Step
from hmgen.planning.quantities import is_unit
from hmgen.planning.queries import Condition, Result
from hmgen.text.english import PREPOSITIONS
from hmgen.text.plain import copula, is_predicate, key_phrase, key_pieces, listed, plain_words, with_joints
from hmgen.text.rendering import Piece
from hmgen.text.tokens import spoken
from hmgen.text.values import NO

Phrase = list[Piece]
_NUMBERS = {(1,): "over", (-1,): "under", (0, 1): "at least", (-1, 0): "at most", (0,): ""}
_DATES = {(1,): "after", (-1,): "before", (0, 1): "no earlier than", (-1, 0): "no later than", (0,): "in"}


def phrase(*parts: str | Piece | Sequence[Piece]) -> Phrase:
    """A string is plain words."""
    as_lists = (plain_words(p) if isinstance(p, str) else [p] if isinstance(p, Piece) else p for p in parts)
    return [piece for part in as_lists for piece in part]


def whole(text: str) -> Piece:
    """Text that keeps its marks and spaces, and cites nothing."""
    return Piece("vocabulary", None, f" {text} ")


def in_a_list(pieces: Sequence[Piece]) -> Phrase:
    return listed(pieces, plain_words("and"))


class Describer:
    """It numbers the facts as they are cited. `noun` is the question's plural for the table's subjects."""

    def __init__(self, result: Result, noun: str) -> None:
        self._result, self._index, self._noun = result, result.index, noun
        self.slots: dict[int, int] = {}  # by fact

    def cite(self, facts: Iterable[int]) -> list[int]:
        return [self.slots.setdefault(fact, len(self.slots)) for fact in facts]

    def end(self, fact: int, is_value: bool) -> Piece:
        text = self._index.fact(fact)[2 * is_value]
        return Piece("value" if is_value else "subject", self.cite([fact])[0], text)

    def node(self, node: int, facts: Iterable[int]) -> Piece:
        """As the first of `facts` that has it spells it."""
        for fact in facts:
            if node in (ends := self._index.ends[fact].tolist()):
                return self.end(fact, ends[1] == node)
        return whole(self._index.texts[node])

    def key(self, step: Step, is_plural: bool = False) -> Phrase:
        return key_pieces(self._index.keys[step // 2].text, None, is_plural)

    def is_verb(self, step: Step) -> bool:
        """Such as released, and built_in."""
        key = self._index.keys[step // 2].text
        return is_predicate(key) or key_phrase(key)[0].endswith("ed")

    def noun_and_unit(self, step: Step) -> tuple[Phrase, Phrase]:
        """Of a key such as weight_kg."""
        words, key = self.key(step), self._index.keys[step // 2]
        has_unit = words[1:] and key.sort == "number" and not key.units and is_unit(words[-1].text.strip())
        return (words[:-1], words[-1:]) if has_unit else (words, [])

    def superlative(self, extreme: Condition) -> str:
        if extreme.counts or self.noun_and_unit(extreme.step)[0][-1].text.endswith("s "):
            return "most" if extreme.signs[0] > 0 else "fewest"
        if self._index.keys[extreme.step // 2].sort == "date":
            return "latest" if extreme.signs[0] > 0 else "earliest"
        return "highest" if extreme.signs[0] > 0 else "lowest"

    def described(self, place: int, number: str = "", with_extreme: bool = True) -> Phrase:
        """The nodes after `place` steps. `number` takes the place of "the"."""
        result, query = self._result, self._result.query
        if not place and query.start:
            return in_a_list([self.node(nodes[0], list(self.slots)) for nodes in query.start])
        is_plural = len(result.stages[place].kept) != 1 or number not in ("", "1")
        clauses = [
            self._clause(one) for one in result.conditions[place] if with_extreme or not one.is_extreme
        ]
        head = self._head(place, number, is_plural)
        if place:
            step, inner = query.plan.path[place - 1], self.described(place - 1)
            key, is_of_all = (
                self._index.keys[step // 2].text,
                not (query.start or result.conditions[0] or place > 1),
            )
            if step % 2:
                clauses.insert(0, phrase(self.having(step), inner))
            elif is_predicate(key):
                verb = copula(key, len(result.stages[place - 1].kept) > 1 and not is_of_all)
                clauses.insert(0, phrase("that", "something" if is_of_all else inner, verb, self.key(step)))
            else:
                head = phrase("no" if number == "none" else number or "the", self.key(step, is_plural))
                head += [] if is_of_all else phrase("of", inner)
        return head + (with_joints(clauses, plain_words("and")) if clauses else [])

    def _head(self, place: int, number: str, is_plural: bool) -> Phrase:
        plan, nodes = self._result.query.plan, self._result.stages[place].kept
        is_other = plan.skips_start and place > 1 and plan.path[place - 1] == plan.path[place - 2] ^ 1
        if self._noun and is_plural and self._index.main_step in self._index.steps_of(nodes[:1]):
            return phrase(number or "the", "other" * is_other, self._noun)
        if is_other and number != "none":
            return phrase(number or "the", "others" if is_plural else "other one")
        return phrase(number or ("those" if is_plural else "the one"))

    def having(self, step: Step) -> Phrase:
        key = self._index.keys[step // 2].text
        if is_predicate(key):
            return phrase("" if copula(key) else "that", self.key(step))
        return phrase("whose", self.key(step), "include" if key.endswith("s") else "is")

    def _clause(self, condition: Condition) -> Phrase:
        step, key = condition.step, self._index.keys[condition.step // 2]
        words = spoken(key.text)
        asked, signs = Piece("question", None, f" {condition.text} "), tuple(sorted(condition.signs))
        if condition.word:
            return phrase("with", whole(f'"{condition.word}"'), "in the name")
        if key.sort == "truth" and words[1:] and words[0] in ("is", *PREPOSITIONS):
            return phrase("not" * (condition.text == NO), *words[words[0] == "is" :])
        if key.sort == "truth":
            return phrase("with", whole(f'"{" ".join(words)}: {condition.text}"'))
        if condition.values:
            return phrase(self.having(step), asked)
        if condition.is_extreme:
            return phrase("with the", self.superlative(condition), self.key(step, condition.counts))
        if key.sort == "date" and self.is_verb(step):
            return phrase(self.key(step)[:1], _DATES[signs], asked)
        noun, unit = self.noun_and_unit(step)
        noun = phrase("number of", self.key(step, True)) if condition.counts else noun
        verb = "are" if noun[-1].text.endswith("s ") and not condition.counts else "is"
        bound = phrase(
            "that of" * bool(condition.rival),
            asked,
            unit if condition.text[-1].isdigit() and condition.bound else [],
        )
        return phrase("whose", noun, verb, (_DATES if key.sort == "date" else _NUMBERS)[signs], bound)
