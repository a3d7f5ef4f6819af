"""A user's sources, read once, to put questions and queries to."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hmgen.answering.citing import prediction_of, refusal
from hmgen.errors import InputError
from hmgen.query.binding import checked_query
from hmgen.query.database import Database
from hmgen.query.execution import Result, executed
from hmgen.query.sentences import statement_of
from hmgen.query.tree import UnanswerableError
from hmgen.records import Prediction, Record
from hmgen.sources.catalogue import Catalogue, Source
from hmgen.sources.facts import Facts
from hmgen.sources.library import Library
from hmgen.sources.passages import long_cells

if TYPE_CHECKING:
    from hmgen.models.parser.linking import Linker


class Memory:
    """Files, folders and data frames, as typed tables and passages. Threads may share one."""

    def __init__(self, *sources: Source, encoding: str | None = None) -> None:
        if not sources:
            raise InputError("a Memory needs at least one file, folder or data frame")
        self.catalogue = Catalogue.read(sources, encoding)
        self.database = Database(self.catalogue.tables)

    @cached_property
    def linker(self) -> "Linker":
        from hmgen.models.parser.linking import Linker

        return Linker(self.catalogue)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.catalogue)

    @cached_property
    def library(self) -> Library | None:
        """Return the documents' passages and the tables' long cells, if there are any."""
        tables = self.catalogue.tables
        passages = [*self.catalogue.passages, *(passage for table in tables for passage in long_cells(table))]
        labels = (table.label.distinct for table in tables if table.label and table.label.kind == "text")
        return (
            Library(passages, (name for names in labels for name in names.to_pylist())) if passages else None
        )

    def result(self, sql: str) -> Result:
        return executed(self.database, checked_query(sql, self.catalogue.tables))

    def stated(self, result: Result, sql: str) -> Prediction:
        return prediction_of(statement_of(result, lambda: self.catalogue.links), result, sql)

    def ask(
        self, question: str | None = None, *, sql: str | None = None, min_confidence: float | None = None
    ) -> Prediction:
        """Answer a question, or run a query."""
        if (question is None) == (sql is None):
            raise InputError("give either a question or sql")
        if sql is None:
            return next(self.ask_all([question or ""], min_confidence=min_confidence))
        try:
            return self.stated(self.result(sql), sql)
        except UnanswerableError as error:
            return refusal(f"No answer: {error}", sql)

    def ask_all(
        self, questions: Iterable[str | Record], *, min_confidence: float | None = None
    ) -> Iterator[Prediction]:
        """Answer questions lazily, in order."""
        from hmgen.answering.routing import Router  # Here, so that a query imports no JAX.

        if isinstance(questions, str):
            raise InputError("ask_all takes several questions; ask takes one")
        records: Iterator[Any] = ({"question": one} if isinstance(one, str) else one for one in questions)
        return Router().answer_all(records, self, min_confidence)
