"""Passages: stretches of a document or of a long cell that a reader can take in at once."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import pyarrow.compute as pc
import regex

from hmgen.records.record import Origin
from hmgen.sources.documents import Block
from hmgen.sources.grid import where
from hmgen.sources.table import Table
from hmgen.text.tokens import clean, spaced

LONGEST, SHORTEST_CELL = 1200, 100  # characters
_SENTENCE_END = regex.compile(
    r"(?<=[.!?][\"'”’)\]]*)(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Jr|Sr|No|Inc|Ltd|Co|Corp|Bros|vs|e\.g|i\.e)\.)"
    r"\s+(?=[\"'“‘(\[*]*[\p{Lu}\p{N}])"
)


class Passage(NamedTuple):
    text: str  # as the source has it
    start: int
    titles: tuple[str, ...]  # its file's name and the headings above it; or its row's name
    file: str
    page: int | None = None
    cell: tuple[str, int, str] | None = None  # the table, the row and the column

    def origin(self, start: int, end: int) -> Origin:
        table, row, column = self.cell or (None, None, None)
        place = {"table": table, "row": row, "column": column, "page": self.page}
        return Origin(file=self.file, start=self.start + start, end=self.start + end, **place)


def sentences(text: str) -> list[range]:
    """Return the place of each sentence."""
    edges = [(0, 0), *(found.span() for found in _SENTENCE_END.finditer(text)), (len(text), len(text))]
    return [range(start, end) for (_, start), (end, _) in pairwise(edges)]


def _stretches(text: str) -> Iterator[range]:
    """Yield parts of about equal length that end with a sentence, or else with a word."""
    size, start = len(text) / -(-len(text) // LONGEST), len(text) - len(text.lstrip())
    ends = [one.stop for one in sentences(text.rstrip())]
    while start < ends[-1]:
        limit = start + LONGEST
        fitting = [end for end in ends if start < end <= limit]
        end = (
            min(fitting, key=lambda end: abs(end - start - size))
            if fitting
            else text.rfind(" ", start + 1, limit)
        )
        end = ends[-1] if ends[-1] <= limit else end if end > 0 else limit
        yield range(start, end)
        start = len(text) - len(text[end:].lstrip())


def passages_of(file: str, name: str, blocks: Iterable[Block]) -> Iterator[Passage]:
    """Yield a document's passages. A heading with nothing under it is one, so that no text is lost."""
    headings, bare = {0: spaced(name)}, None
    for block in [*(block for block in blocks if block.text.strip()), Block("", 0, 1)]:
        if block.level:
            if bare and bare.level >= block.level:
                earlier = tuple(title for level, title in headings.items() if level < bare.level)
                yield Passage(bare.text, bare.start, earlier, file, bare.page)
            headings = {level: title for level, title in headings.items() if level < block.level}
            headings[block.level], bare = clean(block.text), block
            continue
        titles, bare = tuple(headings.values()), None
        for part in _stretches(block.text):
            yield Passage(
                block.text[part.start : part.stop], block.start + part.start, titles, file, block.page
            )


def long_cells(table: Table) -> Iterator[Passage]:
    for column in (column for column in table.columns if column.kind == "text"):
        for cell in where(pc.greater_equal(pc.binary_length(column.texts), SHORTEST_CELL)).tolist():
            text, name = (
                column.texts[cell].as_py(),
                table.name_of(cell if column.owners is None else column.owners[cell]),
            )
            place = table.name, int(column.lines[cell]), column.name
            for part in _stretches(text) if len(sentences(text)) > 1 or text.endswith(".") else ():
                yield Passage(
                    text[part.start : part.stop], part.start, (name,) if name else (), table.file, None, place
                )
