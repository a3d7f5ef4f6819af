"""A user's own records, or tables of facts and questions: split, and checked for how much can be copied."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from hmgen.data_pipelines.knowledge_base import KnowledgeBase
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.own.topics import Topics
from hmgen.data_pipelines.sources.source import Splits, WithFacts
from hmgen.data_pipelines.splits import SPLITS, seeded
from hmgen.data_pipelines.tables.columns import find_header, read_table
from hmgen.data_pipelines.tables.questions import QUESTION_COLUMNS
from hmgen.data_pipelines.tables.sheets import TABLES, read_sheets
from hmgen.errors import InputError
from hmgen.paths import opened, suffix_of
from hmgen.planning.index import Fact
from hmgen.planning.lexicon import Learned, Lexicon
from hmgen.planning.reader import Reader
from hmgen.planning.terms import Role
from hmgen.records import Record
from hmgen.records.files import read_lines, validate
from hmgen.records.record import Slot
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
    """80 / 10 / 10. `read` is called once for each split, so that a large file need not fit in memory.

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
    return _split(partial(read_lines, Record, path, quiet=True), path, report)


def _answers(cell: str, memory: list[Slot]) -> Iterator[str]:
    """`|` parts the answers, unless it is inside a value of the memory."""
    parts, values = cell.split("|"), {fold(slot.value) for slot in memory}
    while parts:
        longest = min(len(parts), 1 + max(value.count("|") for value in values))
        size = next((n for n in range(longest, 1, -1) if fold("|".join(parts[:n])) in values), 1)
        yield "|".join(parts[:size]).strip()
        del parts[:size]


def _is_about_the_table(row: dict[str, str], lexicon: Lexicon) -> bool:
    """Whether a question with answers and no subject names a value, or compares or counts."""
    reader = Reader(row["question"], lexicon)
    reading = reader.around(reader.names())
    is_misnamed = any(
        not term.text.islower() for term in reading.terms[1:] if term.role in (Role.STRANGE, Role.KIND)
    )
    is_misnamed |= any(name.ending == "subject" for name in reading.of(Role.NAME))  # and the name goes on
    asks = reading.of(Role.NAME, Role.COMPARISON, Role.EXTREME, Role.COUNT, Role.THINGS)
    return bool(row["answers"] and asks and not is_misnamed and not row["topic"])


def _needed(questions: Path) -> list[str]:
    """Answers alone will do for the planner."""
    sheets = list(read_sheets(questions))
    choices = [["question", "reference"], ["question", "answers"]]
    held = (some for some in choices if any(find_header(sheet, QUESTION_COLUMNS, some) for sheet in sheets))
    return next(held, choices[0])


def _facts(base: KnowledgeBase, report: Report) -> Iterator[Fact]:
    if base.blank_facts:
        report.skipped["facts with no value"] = base.blank_facts
    return map(base.index.fact, range(len(base.index.rows)))


def build_from_tables(facts: Path, questions: Path, report: Report) -> Splits:
    """A question's memory is its topic and that topic's facts. Rows that repeat a question are one record."""
    base, unknown = KnowledgeBase(facts), list[int]()
    lexicon, all_facts = Lexicon(base.index, Learned()), _facts(base, report)
    records: dict[tuple[str, ...], tuple[int, Record]] = {}
    for line, row in read_table(questions, QUESTION_COLUMNS, _needed(questions)):
        found = base.find(row["question"], row["topic"], row["reference"])
        if not (found.subject or _is_about_the_table(row, lexicon)):
            unknown.append(line)
            if len(unknown) <= MOST_NAMED:
                log.warning("%s:%d: %s", questions, line, base.why_none(found, row["question"]))
            continue
        memory = base.memory(found.subject) if found.subject else []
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
    return WithFacts(_split(lambda **_: records.values(), questions, report, is_optional=True), all_facts)


def build_own(file: Path, questions: Path | None, report: Report) -> Splits:
    if questions:
        return build_from_tables(file, questions, report)
    if is_table(file):
        return WithFacts({"train": []}, _facts(KnowledgeBase(file), report))
    return build_from_records(file, report)


def is_table(file: Path) -> bool:
    return suffix_of(file) in (*TABLES, ".txt") and not _starts_like_json(file)


def _starts_like_json(file: Path) -> bool:
    with opened(file) as stream:
        return stream.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
