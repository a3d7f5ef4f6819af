"""`hmgen answer`: for a stream of records, or for one question typed on the command line."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import hmgen
from hmgen.cli.citations import cited_answer
from hmgen.cli.options import (
    BatchSize,
    Beam,
    Describe,
    Facts,
    GoldPassage,
    Guarantees,
    MinConfidence,
    NoRepeats,
    RecordsOrStdin,
    Run,
    Short,
    SourceWords,
    file_or_stdin,
)
from hmgen.errors import InputError
from hmgen.storage.paths import opened

if TYPE_CHECKING:
    from hmgen.models.answerer import Answerer
    from hmgen.records import Prediction, Record

FORMATS = ("hmgen", "msmarco", "text")
_FLAGS = {"memory": "-m KEY=VALUE or --kb FACTS", "passages": "-p PASSAGE"}
_FLAGS["sources"] = _FLAGS["memory"]


def options_for(model: "Answerer", **options: Any) -> dict[str, Any]:
    """Return the options that the model's `answer_all` takes. To have given any other is an error."""
    for name, value in options.items():
        if name not in model.options and value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to the model {model.config.model}")
    return {name: value for name, value in options.items() if name in model.options}


def records_and_facts(
    model: "Answerer", file: Path, facts: list[Path] | None
) -> tuple[list["Record"], list[Path] | None]:
    """Return the records and their knowledge base. A prepared set with no memories uses its own table."""
    from hmgen.data_pipelines.kb_questions import read_questions
    from hmgen.data_pipelines.prepared_tables import table_of
    from hmgen.records.files import Split

    if facts:
        with opened(file) as stream:
            return list(read_questions(stream, str(file), model.family.evidence)), facts
    records, own = [record for _, record in Split(file, model.family.evidence)], table_of(file.parent)
    if own and "kb" in model.options and not (model.has_writer and all(one.memory for one in records)):
        return [record.model_copy(update={"memory": []}) for record in records], [Path(str(own))]
    return records, None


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
    facts: list[Path] | None,
) -> "Record":
    from hmgen.records import Record
    from hmgen.records.files import validate

    is_reader = model.family.evidence == "passages"
    if bool(slots or facts) == is_reader or (is_reader and not passages) or (facts and passages):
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
    facts: Facts = None,
    passages: Annotated[list[str] | None, Option("--passage", "-p", help="A passage to answer from.")] = None,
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
) -> None:
    """Answer one question, or records as a stream: one prediction for each, in order."""
    from hmgen.data_pipelines.kb_questions import read_questions
    from hmgen.records.files import parse_records_for
    from hmgen.records.prediction import NO_SUBJECT

    is_typed = question is not None or bool(slots or passages)
    line_format = line_format or ("text" if is_typed else "hmgen")
    if line_format not in FORMATS:
        raise InputError(f"unknown format {line_format!r}; choose from {', '.join(FORMATS)}")
    if is_typed and file:
        raise InputError(f"-q, -m and -p take the place of FILE, but got {file}; quote a text with spaces")
    with file_or_stdin(file) as (stream, name):
        model: Any = hmgen.load(run)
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
            **flags,
        )
        records: Iterable[Record]
        if is_typed:
            records = [_typed_record(model, question or "", slots or [], passages or [], facts)]
        elif facts:
            records = read_questions(stream, name, model.family.evidence)
        else:
            records = (record for _, record in parse_records_for(stream, name, model.family.evidence))
        asked, shown = itertools.tee(records)
        predictions = model.answer_all(asked, **options, **options_for(model, kb=facts))
        for prediction, record in zip(predictions, shown, strict=True):
            if is_typed and prediction.memory == [] and prediction.text.startswith(NO_SUBJECT):
                raise InputError(prediction.text[0].lower() + prediction.text[1:-1])
            print(_shown(record, prediction, line_format), flush=True)
