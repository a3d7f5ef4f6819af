"""A user's own records, or tables of facts and questions: split, and checked for how much can be copied."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from hmgen.answering.memory import Memory
from hmgen.data_pipelines.kb_questions import QUESTION_COLUMNS
from hmgen.data_pipelines.prepared_tables import OWN_TABLE
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.own.topics import Topics
from hmgen.data_pipelines.sources.source import Splits, WithFacts, WithTables, new_folder
from hmgen.data_pipelines.splits import SPLITS, seeded
from hmgen.errors import InputError
from hmgen.records import Record
from hmgen.records.files import read_lines, validate
from hmgen.records.record import Slot
from hmgen.sources.catalogue import JSON, SUFFIXES
from hmgen.sources.facts import Facts, memory_of, name_column
from hmgen.sources.named_columns import read_columns
from hmgen.storage.paths import opened, suffix_of
from hmgen.text.tokens import find_mentions, fold, tokenize

FEWEST_TOPICS = 10  # With fewer, the split is by record.
LEAST_LINKED = 50  # percent of the references
MOST_NAMED = 5  # questions about no subject; the report counts the rest
Numbered = Iterable[tuple[int, Record]]
log = logging.getLogger(__name__)


class _Links:
    """How much of the references and answers a model could copy."""

    def __init__(self) -> None:
        self._found, self._all = Counter[str](), Counter[str]()

    def _count(self, name: str, found: int, of: int = 1) -> None:
        self._found[name] += found
        self._all[name] += of

    def add(self, record: Record) -> None:
        aliases = record.aliases(usual=True)
        words = {word for passage in record.passages or [] for word in fold(passage.text).split()}
        for reference in record.references:
            mentions, said = find_mentions(reference, aliases), fold(reference).split()
            in_values = sum(len(tokenize(reference[one.start : one.end])) for one in mentions)
            in_passages = sum(word in words for word in said)
            names_fact = any(one.value not in map(fold, record.topics()) for one in mentions)
            self._count("references have something to copy besides the topic", names_fact or in_passages > 0)
            self._count("of their words can be copied", max(in_values, in_passages), len(said))
        for answer in record.answers if record.memory else []:
            self._count("answers are a value of the memory", fold(answer) in aliases)

    def percentages(self) -> dict[str, float]:
        return {name: round(100 * self._found[name] / count, 1) for name, count in (+self._all).items()}


def _split(
    read: Callable[..., Numbered], path: Path, report: Report, is_optional: bool = False
) -> dict[str, Iterator[Record]]:
    """Split the records 80 / 10 / 10. `read` is called for each split, so no file need fit in memory.

    `is_optional` says whether a set with no references at all is of use.
    """
    links, topics, lines = _Links(), [], dict[str, int]()
    topic_of = Topics(record for _, record in read(quiet=False))
    for line, record in read():
        if lines.setdefault(record.id, line) != line:
            raise InputError(f"{path}:{line}: the id {record.id!r} is also on line {lines[record.id]}")
        if not record.references:
            report.noted["records with no reference"] += 1
        topics.append(topic_of(record))
        links.add(record)
    report.linked = links.percentages()
    has_references = report.noted["records with no reference"] < len(lines)
    if (has_references or not is_optional) and lines and next(iter(report.linked.values()), 0) < LEAST_LINKED:
        log.warning(
            "%s: a model will have little to copy; references must spell values as the memory does", path
        )
    if lines and len(set(topics)) < FEWEST_TOPICS:
        log.warning(
            "%s: it has under %d topics, so the split is by record, and shares them", path, FEWEST_TOPICS
        )
        topics = list(lines)
    groups = sorted(set(topics), key=lambda topic: seeded(report.seed, "split", topic).random())
    tenth = max(round(len(groups) / 10), len(groups) >= len(SPLITS))
    held_out = dict(zip(groups, ["dev"] * tenth + ["test"] * tenth, strict=False))

    def records_of(split: str) -> Iterator[Record]:
        pairs = zip(read(), topics, strict=True)
        return (record for (_, record), topic in pairs if held_out.get(topic, "train") == split)

    return {split: records_of(split) for split in SPLITS}


def build_from_records(path: Path, report: Report) -> dict[str, Iterator[Record]]:
    """Split a file of records. Where one has a memory and passages, the passages become slots."""
    keys, done = dict[str, None](), dict[int, Record]()
    for line, record in read_lines(Record, path, quiet=True):
        keys |= dict.fromkeys(slot.key for slot in record.memory)
        done |= {line: record} if record.memory and record.passages else {}
    if done:
        from hmgen.answering.extraction import with_slots_for_passages  # Here, since it imports JAX.

        done = {line: with_slots_for_passages(record, keys) for line, record in done.items()}
        report.noted["records whose passages became slots"] = len(done)

    def read(quiet: bool = True) -> Numbered:
        return ((line, done.get(line, record)) for line, record in read_lines(Record, path, quiet))

    return _split(read, path, report)


def _answers(cell: str, memory: list[Slot]) -> Iterator[str]:
    """Yield the answers in a cell. `|` parts them, unless it is inside a value of the memory."""
    parts, values = cell.split("|"), {fold(slot.value) for slot in memory}
    while parts:
        longest = min(len(parts), 1 + max(value.count("|") for value in values))
        size = next((n for n in range(longest, 1, -1) if fold("|".join(parts[:n])) in values), 1)
        yield "|".join(parts[:size]).strip()
        del parts[:size]


def _with_table(splits: Splits, file: Path, facts: Facts) -> Splits:
    if not facts.tables:
        raise InputError(f"{file}: it has no table")
    if facts.are_whole():
        return WithFacts(splits, facts.triples())
    (own := new_folder() / OWN_TABLE).mkdir()
    shutil.copyfile(file, own / file.name)
    return WithTables(splits, own.parent)


def _memories(sources: Memory, report: Report) -> Callable[[str], list[Slot]]:
    """Return what gives a subject's memory: its facts, and what its documents say under the table's keys."""
    tables = sources.catalogue.tables
    keys = dict.fromkeys(
        one.name for table in tables for one in table.columns if one is not name_column(table)
    )

    @cache
    def memory_for(subject: str) -> list[Slot]:
        rows = sources.facts.rows(subject)
        memory = [Slot(key=slot.key, value=slot.value) for slot in memory_of(rows)] if rows else []
        if memory and sources.catalogue.passages and sources.library:
            from hmgen.answering.extraction import extracted  # Here, since it imports JAX.

            found = [slot for slot, _ in extracted(subject, memory, keys, sources.library)]
            report.noted["slots from the documents"] += len(found)
            return memory + found
        return memory

    return memory_for


def build_from_tables(table: Path, questions: Path, documents: Sequence[Path], report: Report) -> Splits:
    """Make a record of each distinct question, whose memory is its topic and that topic's facts."""
    sources, unknown = Memory(table, *documents), list[int]()
    facts, memory_for = sources.facts, _memories(sources, report)
    for file in {one.file for one in facts.tables} - {str(table)}:
        raise InputError(f"{file}: it is a table, and only documents may follow the questions")
    records: dict[tuple[str, ...], tuple[int, Record]] = {}
    for line, row in read_columns(
        questions, QUESTION_COLUMNS, ["question", "reference"], ["question", "answers"]
    ):
        found = facts.find(row["question"], row["topic"], row["reference"])
        is_about_the_table = row["answers"] and (not found.name or fold(found.name) in facts.values)
        if not (found.subject or is_about_the_table):
            unknown.append(line)
            if len(unknown) <= MOST_NAMED:
                log.warning("%s:%d: %s", questions, line, facts.why_none(found, row["question"]))
            continue
        memory = memory_for(found.subject) if found.subject else []
        if row["reference"] and not memory:
            report.noted["references that are not about one row, and teach no sentence"] += 1
        fields = {
            "id": row["id"] or str(line),
            "question": row["question"],
            "topic": found.subject,
            "relation": row["relation"] or None,
            "memory": memory,
            "answers": [*_answers(row["answers"], memory)] if memory else row["answers"].split("|"),
            "references": [row["reference"]] if memory else [],
        }
        record = validate(Record, fields, f"{questions}:{line}")
        _, first = records.setdefault(
            (fold(record.question), found.subject or "", row["relation"]), (line, record)
        )
        if first is not record:
            report.noted["rows that repeat a question, and joined its record"] += 1
            first.references += [text for text in record.references if text not in first.references]
            first.answers += [text for text in record.answers if fold(text) not in map(fold, first.answers)]
    if unknown:
        report.skipped[f"questions about no subject of the facts, first on line {unknown[0]}"] = len(unknown)
    return _with_table(
        _split(lambda **_: records.values(), questions, report, is_optional=True), table, facts
    )


def build_own(file: Path, documents: Sequence[Path], questions: Path | None, report: Report) -> Splits:
    if questions:
        return build_from_tables(file, questions, documents, report)
    if is_table(file):
        return _with_table({"train": []}, file, Memory(file).facts)
    return build_from_records(file, report)


def is_table(file: Path) -> bool:
    return suffix_of(file) in {*SUFFIXES} - {*JSON} and not _starts_like_json(file)


def _starts_like_json(file: Path) -> bool:
    with opened(file) as stream:
        return stream.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
