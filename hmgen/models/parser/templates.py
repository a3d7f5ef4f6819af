"""Question templates, each with its program: "who designed @" is `select designer where name = @`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from hmgen.models.parser.cells import SMALL_WORDS
from hmgen.models.parser.linking import Item, naming, plain_name
from hmgen.models.parser.programs import Program, Step
from hmgen.models.parser.question import Question
from hmgen.sources.catalogue import Catalogue
from hmgen.sources.facts import name_column
from hmgen.sources.table import Table
from hmgen.text.stems import stem

SLOT = "@"


def template_of(words: Sequence[str], slots: Sequence[range]) -> str:
    kept = [*words]
    for span in sorted(slots, key=lambda span: -span.start):
        kept[span.start : span.stop] = [SLOT]
    return " ".join(kept)


def _schema_step(item: Item, table: Table, program: Program) -> str:
    """Return an item's stored name. A table and its name column go by another column, as files vary."""
    kind = "label" if item.column is name_column(table) else item.kind
    own = (one.column for one in [item, *program] if isinstance(one, Item) and one.table is table)
    column = next((one for one in own if one and one is not name_column(table)), table.columns[-1])
    return f"{kind}:{plain_name(table.name)}/{plain_name(column.name)}"


def steps_of(program: Program, slots: Sequence[range]) -> list[str] | None:
    """Return a program as it is stored, unless it uses other mentions than just those of the slots."""
    steps = []
    for step in program:
        if isinstance(step, str):
            steps.append(step)
        elif step.words in slots and step.kind != "word":
            steps.append(f"slot:{slots.index(step.words)}")
        elif step.kind in ("column", "table") and step.table:
            steps.append(_schema_step(step, step.table, program))
        elif step.kind in ("cell", "category") and not step.texts[1:]:
            steps.append(f"text:{step.texts[0]}")
        else:
            return None
    return steps if all(f"slot:{number}" in steps for number in range(len(slots))) else None


def _schema_item(kind: str, name: str, catalogue: Catalogue) -> Item | None:
    """Find the item that a stored name means. The table's own name is tried first, but may have changed."""
    own, _, name = name.rpartition("/")
    for table in sorted(catalogue.tables, key=lambda table: plain_name(table.name) != own):
        for column in (column for column in table.columns if plain_name(column.name) == name):
            column = name_column(table) if kind == "label" else column
            return Item("table", table) if kind == "table" else Item("column", table, column, column.name)
    return None


def program_from(
    steps: Sequence[str], slots: Sequence[range], values: Sequence[Item], catalogue: Catalogue
) -> Program | None:
    """Return the stored steps as a program, if the tables have its columns, and its slots fit."""
    program, column, filled = list[Step](), None, dict[str, Item]()
    for step in steps:
        kind, is_item, name = step.partition(":")
        item: Item | None = Item("category", name=name)
        if kind == "slot":
            own = [one for one in values if one.words == slots[int(name)]]
            is_text = column is not None and column.kind == "text"
            fitting = (one for one in own if (one.column is column if one.match else not is_text))
            if item := next(fitting, filled.get(name)):
                filled[name] = item
        elif is_item and kind != "text":
            item = _schema_item(kind, name, catalogue)
            column = item and item.column
        if not item:
            return None
        if program[-1:] == ["how-many"]:
            program[-1:] = [] if column and column.kind == "number" else ["count", "distinct"]
        program.append(item if is_item else step)
    return program


class Templates:
    def __init__(self, steps: Mapping[str, Sequence[str]]) -> None:
        self.steps = steps
        splits = map(str.split, steps)
        self._starts = {tuple(words[:end]) for words in splits for end in range(len(words) + 1)}

    def _fitting(
        self, words: Sequence[str], spans: Sequence[range], place: int, so_far: tuple[str, ...]
    ) -> Iterator[list[range]]:
        """Yield each way in which the words from `place` on complete a template."""
        if so_far not in self._starts:
            return
        if place == len(words):
            yield from [[]] if " ".join(so_far) in self.steps else ()
            return
        yield from self._fitting(words, spans, place + 1, (*so_far, words[place]))
        for span in (span for span in spans if span.start == place):
            yield from ([span, *rest] for rest in self._fitting(words, spans, span.stop, (*so_far, SLOT)))

    def programs(
        self, question: Question, values: Sequence[Item], catalogue: Catalogue
    ) -> Iterator[tuple[str, Program]]:
        """Yield each template that the question has, with its program. The longest mentions go first."""
        spans = list(dict.fromkeys(one.words for one in values))
        for slots in sorted(
            self._fitting(question.words, spans, 0, ()), key=lambda some: -sum(map(len, some))
        ):
            template = template_of(question.words, slots)
            if program := program_from(self.steps[template], slots, values, catalogue):
                yield template, program

    @cached_property
    def cues(self) -> dict[str, set[str]]:
        """Return, by stem, the columns that a word stands for: a template's one unexplained word."""
        found, uses = defaultdict[str, set[str]](set), Counter[str]()
        columns_of = defaultdict[str, Counter[str]](Counter)
        for template, steps in self.steps.items():
            words = [word for word in template.split() if word != SLOT and word not in SMALL_WORDS]
            columns = {
                step.partition(":")[2].rpartition("/")[2] for step in steps if step.startswith("column:")
            }
            for word in {*map(stem, words)}:
                uses[word] += 1
                columns_of[word].update(columns)
            unnamed = {column for column in columns if not naming(words, column)}
            named = {place for column in columns for place in naming(words, column)}
            if len(unexplained := [word for n, word in enumerate(words) if n not in named]) == 1:
                found[stem(unexplained[0])] |= unnamed
        return {
            word: {one for one in some if columns_of[word][one] == uses[word]} for word, some in found.items()
        }
