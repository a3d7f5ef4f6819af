"""`hmgen answer`: for a stream of records, or for one question typed on the command line."""

import itertools
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import hmgen
from hmgen.cli.citations import cited_answer
from hmgen.cli.options import (
    BatchSize,
    Beam,
    Describe,
    GoldPassage,
    Guarantees,
    Judge,
    MinConfidence,
    NoRepeats,
    RecordsOrStdin,
    Run,
    Short,
    SourceWords,
    file_or_stdin,
)
from hmgen.errors import InputError

if TYPE_CHECKING:
    from hmgen.decoding.answerer import Answerer
    from hmgen.records import Prediction, Record

FORMATS = ("hmgen", "msmarco", "text")
_FLAGS = {"memory": "-m KEY=VALUE or --kb FACTS", "passages": "-p PASSAGE"}


def options_for(model: "Answerer", **options: Any) -> dict[str, Any]:
    """The options that the model's `answer_all` takes. To have given any other is an error."""
    for name, value in options.items():
        if name not in model.options and value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to the model {model.config.model}")
    return {name: value for name, value in options.items() if name in model.options}


def _slot(typed: str) -> tuple[str, str]:
    key, _, value = typed.partition("=")
    if not (key.strip() and value.strip()):
        raise InputError(f"-m {typed}: expected KEY=VALUE")
    return key, value


def _typed_record(
    model: "Answerer",
    question: str,
    slots: list[str],
    passages: list[str],
    facts: Path | None,
) -> "Record":
    from hmgen.records import Record
    from hmgen.records.files import validate

    given = {"memory": slots or facts, "passages": passages}
    if [evidence for evidence, some in given.items() if some] != [model.family.evidence]:
        wanted = _FLAGS[model.family.evidence]
        raise InputError(f"the model {model.config.model} answers a question from {wanted}, and nothing else")
    memory: list[Any] = [_slot(typed) for typed in slots]
    fields = {"id": "1", "question": question, "memory": memory, "passages": passages or None}
    return validate(Record, fields, "the command line")


def _shown(record: "Record", prediction: "Prediction", line_format: str) -> str:
    if line_format == "text":
        return cited_answer(record, prediction)
    return prediction.to_json() if line_format == "hmgen" else prediction.to_candidate()


def answer(
    run: Run,
    file: RecordsOrStdin = None,
    question: Annotated[
        str | None, Option("--question", "-q", help="One question, in place of FILE.")
    ] = None,
    slots: Annotated[
        list[str] | None,
        Option("--memory", "-m", metavar="KEY=VALUE", help="A slot of that question's memory."),
    ] = None,
    facts: Annotated[
        Path | None,
        Option("--kb", metavar="FACTS", help="A table to find each question's topic and facts in."),
    ] = None,
    passages: Annotated[list[str] | None, Option("--passage", "-p", help="A passage, for a reader.")] = None,
    beam: Beam = None,
    no_repeats: NoRepeats = False,
    guarantees: Guarantees = None,
    short: Short = False,
    source_words: SourceWords = False,
    gold_passage: GoldPassage = False,
    n_best: Annotated[int | None, Option(min=1, max=64, help="List this many of the best texts.")] = None,
    temperature: Annotated[float | None, Option(min=0, help="Sample, in place of searching.")] = None,
    seed: Annotated[int, Option(min=0, help="For sampling.")] = 0,
    batch_size: BatchSize = 128,
    line_format: Annotated[
        str | None, Option("--format", help="hmgen; msmarco, for the official scorer; or text, as -q gives.")
    ] = None,
    describe: Describe = False,
    min_confidence: MinConfidence = None,
    judge: Judge = None,
) -> None:
    """Answer one question, or records as a stream: one prediction for each, in order."""
    from hmgen.data_pipelines.kb_questions import answer_from, read_questions
    from hmgen.data_pipelines.knowledge_base import KnowledgeBase, topic_key_of
    from hmgen.records.files import parse_records_for

    is_typed = question is not None or bool(slots or passages)
    line_format = line_format or ("text" if is_typed else "hmgen")
    if line_format not in FORMATS:
        raise InputError(f"unknown format {line_format!r}; choose from {', '.join(FORMATS)}")
    if is_typed and file:
        raise InputError(f"-q, -m and -p take the place of FILE, but got {file}; quote a text with spaces")
    base = KnowledgeBase(facts) if facts else None
    if base and is_typed and not (found := base.find(question or "")).subject:
        raise InputError(base.why_none(found, question or ""))
    with file_or_stdin(file) as (stream, name):
        model = hmgen.load(run)
        flags = {"no_repeats": no_repeats, "guarantees": guarantees, "short": short, "describe": describe}
        flags |= {"source_words": source_words, "gold_passage": gold_passage}
        rows = 1 if stream.isatty() else batch_size  # Someone who types wants each answer at once.
        options = options_for(
            model,
            beam=beam,
            batch_size=rows,
            n_best=n_best,
            temperature=temperature,
            seed=seed,
            min_confidence=min_confidence,
            judge=judge,
            **flags,
        )
        records: Iterable[Record]
        if is_typed:
            records = [_typed_record(model, question or "", slots or [], passages or [], facts)]
        elif base:
            records = read_questions(stream, name, model.family.evidence)
        else:
            records = (record for _, record in parse_records_for(stream, name, model.family.evidence))
        answer_all: Any = partial(model.answer_all, **options)
        if base:
            answer_all = partial(answer_from, base, topic_key_of(model.vocabulary.keys), answer_all)
        asked, shown = itertools.tee(records)
        for prediction, record in zip(answer_all(asked), shown, strict=True):
            print(_shown(record, prediction, line_format), flush=True)
