"""MS MARCO's question answering files, in any of their layouts, as a stream of records."""

import codecs
import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any

import ijson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source
from hmgen.data_pipelines.splits import seeded
from hmgen.errors import InputError
from hmgen.records import Passage, Record
from hmgen.records.files import parse_lines, validate
from hmgen.records.prediction import real_answers
from hmgen.records.record import MAX_PASSAGES, Name, Text
from hmgen.storage.paths import opened
from hmgen.text.tokens import clean

_SPLIT_NAMES = {"train": "train", "dev": "dev|valid|validation", "test": "test|eval"}
_DATA_FILE = re.compile(r"[^.].*\.(jsonl?(\.gz)?|parquet)", re.IGNORECASE)
_COLUMNS_START = re.compile(rb'\s*\{\s*"\w+"\s*:\s*\{\s*"\d+"\s*:')
_SMALL_COLUMNS = ("query_id", "query", "query_type", "answers", "wellFormedAnswers")


Answers = Annotated[list[Text], BeforeValidator(lambda answers: [] if answers in ("[]", None) else answers)]


class _Passage(BaseModel):
    passage_text: Text
    # Hugging Face's test split has -1 for "not known".
    is_selected: Annotated[
        bool | None, BeforeValidator(lambda label: None if label in (-1, "-1") else label)
    ] = None


class _Query(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query_id: Name
    query: Text
    query_type: str | None = None
    passages: list[_Passage] = Field(max_length=MAX_PASSAGES)
    answers: Answers = []
    wellFormedAnswers: Answers = []

    @field_validator("passages", mode="before")
    @classmethod
    def _accept_lists(cls, passages: Any) -> Any:
        """Accept passages as Hugging Face has them, in one object of lists."""
        if not isinstance(passages, dict):
            return passages
        texts, labels = passages.get("passage_text"), passages.get("is_selected") or None
        if not isinstance(texts, list) or not (
            labels is None or (isinstance(labels, list) and len(labels) == len(texts))
        ):
            raise ValueError("expected the lists passage_text and is_selected, of one length")
        return [{"passage_text": t, "is_selected": s} for t, s in itertools.zip_longest(texts, labels or [])]


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with opened(path) as stream:
            stream.seek(len(codecs.BOM_UTF8) * (stream.read(3) == codecs.BOM_UTF8))  # ijson refuses one.
            yield stream
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error})") from None
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: not valid JSON in UTF-8 ({str(error).splitlines()[0]})") from None


def _columns(path: Path) -> Iterator[_Query]:
    """Read v2.1, which is one object of columns. Only the passages are streamed, being nearly all of it."""
    columns = {}
    for name in _SMALL_COLUMNS:
        with _opened(path) as stream:
            columns[name] = dict(ijson.kvitems(stream, name))
    with _opened(path) as stream:
        for row, passages in ijson.kvitems(stream, "passages"):
            fields = {name: column.pop(row) for name, column in columns.items() if row in column}
            yield validate(_Query, fields | {"passages": passages}, f"{path}: row {row}")
    if columns["query"]:
        raise InputError(f"{path}: row {next(iter(columns['query']))}: it has a query and no passages")


def _parquet(path: Path) -> Iterator[_Query]:
    import pyarrow.parquet

    try:
        batches = pyarrow.parquet.ParquetFile(path).iter_batches(1024)
        for row, fields in enumerate(fields for batch in batches for fields in batch.to_pylist()):
            yield validate(_Query, fields, f"{path}: row {row}")
    except (OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{path}: cannot be read as Parquet ({error})") from None


def _queries(path: Path) -> Iterator[_Query]:
    if path.suffix.lower() == ".parquet":
        yield from _parquet(path)
        return
    stream: IO[bytes]
    with _opened(path) as stream:
        is_columns = _COLUMNS_START.match(stream.read(1024))
        stream.seek(0)
        yield from _columns(path) if is_columns else (q for _, q in parse_lines(_Query, stream, str(path)))


def _records(files: list[Path], report: Report, well_formed: bool, shuffle: bool) -> Iterator[Record]:
    seen = set()
    for file, query in ((one, query) for one in files for query in _queries(one)):
        if query.query_id in seen:
            raise InputError(f"{file}: the query_id {query.query_id} is used twice in one split")
        seen.add(query.query_id)
        answers = real_answers(query.answers)
        references = real_answers(query.wellFormedAnswers) if well_formed else answers
        if well_formed and not references:
            report.skipped["queries with no well-formed answer"] += 1
            continue
        passages = [Passage(text=clean(one.passage_text), selected=one.is_selected) for one in query.passages]
        if shuffle:
            seeded(report.seed, "passages", query.query_id).shuffle(passages)
        if not references:
            report.noted["queries with no answer"] += 1
        elif not any(passage.selected for passage in passages):
            report.noted["queries with an answer and no selected passage"] += 1
        yield Record(
            id=query.query_id,
            question=clean(query.query),
            memory=[],
            passages=passages,
            type=clean(query.query_type or "").lower() or None,
            answers=answers,
            references=references,
        )


def _files(folder: Path) -> dict[str, list[Path]]:
    files = sorted(path for path in folder.iterdir() if _DATA_FILE.fullmatch(path.name))
    splits = {
        split: [file for file in files if re.search(rf"(?<![a-z])({names})(?![a-z])", file.name.lower())]
        for split, names in _SPLIT_NAMES.items()
    }
    for file in files:
        if sum(file in some for some in splits.values()) != 1:
            raise InputError(
                f"{file}: its name must say one of train, dev and test; or give it alone as PATH"
            )
    for some in splits.values():
        if len({re.sub(r"-\d+-of-\d+", "", file.name) for file in some}) > 1:
            raise InputError(
                f"{folder}: {some[0].name} and {some[-1].name} are for one split; keep one there"
            )
    if not files:
        raise InputError(f"{folder}: expected files such as train_v2.1.json.gz, and found none")
    return {split: some for split, some in splits.items() if some}


def build_msmarco(
    path: Path, report: Report, well_formed: bool, shuffle: bool
) -> dict[str, Iterator[Record]]:
    """Return each split's records. A folder's files are split by name, and a single file is a test set."""
    files = _files(path) if path.is_dir() else {"test": [path]}
    return {split: _records(some, report, well_formed, shuffle) for split, some in files.items()}


SOURCE = Source(build_msmarco, "msmarco", options=("well_formed", "shuffle"))
