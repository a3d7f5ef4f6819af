"""A trained parser, which gives a question's likeliest programs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hmgen.decoding.beams import DecodingOptions
from hmgen.errors import InputError
from hmgen.models.answerer import Answerer
from hmgen.models.examples import Example, Shape, longest
from hmgen.models.heatmaps import END_LABEL, GRADIENT, Explanation, gradient_sizes, heatmap_of, shortened
from hmgen.models.module import Batch
from hmgen.models.parser.featuriser import Featuriser, program_in, tokens_of
from hmgen.models.parser.linking import Item, Linker, View
from hmgen.models.parser.programs import Program, is_circular
from hmgen.models.parser.question import Question
from hmgen.models.parser.supervision import UnreachableError
from hmgen.models.parser.training_set import ExampleMaker
from hmgen.models.tracing import Trace
from hmgen.records import Prediction, Record
from hmgen.records.files import checked_records

# Each size is compiled once, so there are few.
SIZES = (Shape(64, 64, 1), Shape(128, 128, 1), Shape(256, 192, 1), Shape(512, 384, 1))
NEGLIGIBLE = 1e-9
LEAST_REST = 0.01  # A parser that is sure of a circular program knows little of the others.


class Parse(NamedTuple):
    question: Question
    items: list[Item]
    example: Example
    programs: list[tuple[float, Program]]  # with their probabilities, likeliest first


class ParserAnswerer(Answerer):
    options = frozenset({"batch_size", "seed", "min_confidence", "kb"})
    has_writer = False

    @cached_property
    def featuriser(self) -> Featuriser:
        assert self.vocabulary.pretrained
        return Featuriser(self.vocabulary.pretrained["tokenizer"])

    def _similarity(self, names: Sequence[str], words: Sequence[str]) -> list[float]:
        table = np.asarray(self.params["encoder"]["pieces"])
        a, b = (
            np.array([table[self.featuriser.pieces_of(one) or [0]].mean(axis=0) for one in some])
            for some in (names, words)
        )
        a, b = (x / np.linalg.norm(x, axis=1, keepdims=True) for x in (a, b))
        return (a @ b.T).max(axis=1).tolist()

    def parse(self, question: Question, linker: Linker, view: View | None = None) -> Parse:
        items = linker.items(question, view, self._similarity)
        example = self.featuriser(question, items, linker.catalogue.links)
        pieces, count, _ = longest([example])
        shape = next(size for size in SIZES if size.question >= pieces and size.slots >= count)
        found = self._search(DecodingOptions(self.config.beam, whole_beam=True), [example], 1, shape)
        columns = (np.asarray(x).tolist() for x in (np.exp(found.log_prob), found.tokens, found.ended))
        programs = [
            (probability, program_in(tokens, items))
            for probability, tokens, ended in zip(*columns, strict=True)
            if ended and probability > NEGLIGIBLE
        ]
        kept = [(probability, program) for probability, program in programs if not is_circular(program)]
        rest = 1 - sum(probability for probability, _ in programs) + sum(pair[0] for pair in kept)
        programs = [(probability / max(rest, LEAST_REST), program) for probability, program in kept]
        return Parse(question, items, example, programs)

    def trace_of(self, parse: Parse, program: Program, padded: bool = False) -> Trace:
        example = parse.example._replace(targets=np.array(tokens_of(program, parse.items), np.int32))
        return self._trace(example, [*map(str, program), END_LABEL], padded)

    def explanation_of(self, parse: Parse, program: Program) -> Explanation:
        trace, items = self.trace_of(parse, program, padded=True), [*map(str, parse.items)]
        pieces = self.featuriser.spelt(parse.example[0][:, 0].tolist())
        maps = [
            ("Attention over the question and the headers", pieces, trace.values["aM"].mean(axis=1)),
            ("Probability of pointing", items, trace.values["P_item"]),
            (GRADIENT, items, gradient_sizes(trace, "m")),
        ]
        return Explanation(trace.tokens, [shortened(heatmap_of(*one, len(trace.tokens))) for one in maps])

    def answer(self, question: str, *, kb: Any, min_confidence: float | None = None) -> Prediction:
        return next(self.answer_all([{"question": question}], kb=kb, min_confidence=min_confidence))

    def answer_all(
        self,
        records: Iterable[Record | dict[str, Any]],
        *,
        kb: Any = None,
        min_confidence: float | None = None,
        batch_size: int = 1,
        seed: int = 0,
    ) -> Iterator[Prediction]:
        """Answer each record from `kb`, or else from its own sources or memory."""
        return self.tables.answer_all(records, kb, min_confidence)

    def trace(self, question: str, *, kb: Any) -> Trace:
        return self.tables.trace(question, kb)

    def explain(self, record: Record, prediction: Prediction) -> Explanation:
        return self.tables.explain(record, None)

    def warm_up(self) -> None:
        for shape in SIZES[:2]:
            self._search(DecodingOptions(self.config.beam, whole_beam=True), [], 1, shape)

    def calibrated(self, records: Sequence[Record]) -> dict[str, float]:
        return self.tables.calibrated(records)

    def _examples(self, records: Iterable[Record]) -> Iterator[Example]:
        maker = ExampleMaker(self.featuriser, self.config)
        for record in records:
            try:
                yield maker.example(record)
            except UnreachableError as error:
                raise InputError(f"record {record.id}: {error}") from None

    def batch(self, records: Iterable[Record | dict[str, Any]]) -> Batch:
        examples = [*self._examples(checked_records(records, "sources"))]
        return self.family.pad(examples, len(examples), longest(examples), self.config)

    def _with_texts(self, records: list[Record], texts: Sequence[str]) -> list[Example]:
        """Return each record's example, with its text, which is a query, as the target."""
        pairs = zip(records, texts, strict=True)
        return [*self._examples(record.model_copy(update={"query": text}) for record, text in pairs)]
