"""A table of facts, from a file in any format that hmgen reads; and its copy in a prepared data set."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from hmgen.data_pipelines.sources import domains
from hmgen.data_pipelines.tables.facts import read_facts
from hmgen.errors import InputError
from hmgen.paths import decoded
from hmgen.planning.base import IndexedFacts
from hmgen.planning.index import Fact, FactIndex
from hmgen.storage.buckets import Location

PREPARED = "dataset-facts.csv"
_HEADER = ["subject", "key", "value"]


class KnowledgeBase(IndexedFacts):
    def __init__(self, path: Path) -> None:
        in_own_format = filter(None, (domain.read_facts(path) for domain in domains().values()))
        super().__init__(path, *next(in_own_format, None) or (read_facts(path), set()))


def write_prepared(path: Path, facts: Iterable[Fact]) -> int:
    """Returns how many there were."""
    count = 0
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(_HEADER)
        for fact in facts:
            writer.writerow(fact)
            count += 1
    return count


def read_prepared(path: Location) -> FactIndex:
    rows = csv.reader(io.StringIO(decoded(path.read_bytes(), str(path)), newline=""))
    try:
        if next(rows, None) == _HEADER and len((index := FactIndex((s, k, v) for s, k, v in rows)).rows):
            return index
    except (ValueError, csv.Error):
        pass
    raise InputError(f"{path} is not as prepare writes it; prepare the data set again")
