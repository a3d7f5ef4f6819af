"""MetaQA: questions over one, two and three facts of a knowledge base, with answers and no sentences."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source, Splits, WithFacts
from hmgen.data_pipelines.splits import SPLITS, WORDING_SPLIT, seeded
from hmgen.errors import InputError
from hmgen.records import Record
from hmgen.sources.facts import Fact
from hmgen.storage.paths import decoded

HOPS, FACTS = ("1-hop", "2-hop", "3-hop"), "kb.txt"
_QUESTIONS = {(hops, split): f"{hops}/vanilla/qa_{split}.txt" for hops in HOPS for split in SPLITS}
_TYPES = {(hops, split): f"{hops}/qa_{split}_qtype.txt" for hops, split in _QUESTIONS}
_LINE = re.compile(r"([^\t\[]*)\[([^\t]+)\]([^\t\]]*)\t(.+)")
_LAYOUT = f"give the folder or tar archive with {FACTS} and 1-hop/vanilla/qa_train.txt"


def _contents(path: Path) -> dict[str, bytes]:
    wanted = [FACTS, *_QUESTIONS.values(), *_TYPES.values()]
    if path.is_dir():
        root = path / "MetaQA" if (path / "MetaQA").is_dir() else path
        return {name: (root / name).read_bytes() for name in wanted if (root / name).is_file()}
    try:
        with tarfile.open(path) as archive:
            members = (
                (name, one) for one in archive for name in wanted if f"/{one.name}".endswith(f"/{name}")
            )
            return {
                name: stream.read()
                for name, one in members
                if one.isfile() and (stream := archive.extractfile(one))
            }
    except (tarfile.TarError, EOFError):
        raise InputError(f"{path}: not a complete tar archive; {_LAYOUT}") from None


class _Files:
    def __init__(self, path: Path) -> None:
        self._path, self._contents = path, _contents(path)
        for name in (FACTS, *_QUESTIONS.values()):
            if name not in self._contents:
                raise InputError(f"{path}: it has no {name}; {_LAYOUT}")

    def _lines(self, name: str) -> list[tuple[int, str]]:
        lines = re.split(r"\r\n?|\n", decoded(self._contents.get(name, b""), f"{self._path}/{name}"))
        return [(number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip()]

    def facts(self) -> Iterator[Fact]:
        for number, line in self._lines(FACTS):
            if len(cells := [cell.strip() for cell in line.split("|")]) != 3 or not all(cells):
                raise InputError(f"{self._path}/{FACTS}:{number}: expected subject|key|value")
            yield cells[0], cells[1], cells[2]

    def questions(self, hops: str, split: str) -> Iterator[tuple[str, Record]]:
        """Yield each question with its template.

        The brackets are gone, and only training is told the topic.
        """
        lines, types = self._lines(_QUESTIONS[hops, split]), self._lines(_TYPES[hops, split])
        if types and len(types) != len(lines):
            raise InputError(
                f"{self._path}/{_TYPES[hops, split]}: it has {len(types)} types for {len(lines)} questions"
            )
        for place, (number, line) in enumerate(lines):
            if not (found := _LINE.fullmatch(line)):
                where = f"{self._path}/{_QUESTIONS[hops, split]}:{number}"
                raise InputError(f"{where}: expected a question with its [topic], a tab, and the answers")
            before, topic, after, answers = found.groups()
            yield (
                f"{before}[]{after}",
                Record(
                    id=f"{hops}-{split}-{number}",
                    question=before + topic + after,
                    topic=topic if split == "train" else None,
                    relation=hops,
                    type=types[place][1] if types else None,
                    memory=[],
                    answers=answers.split("|"),
                ),
            )


def build_metaqa(path: Path, report: Report, unseen_wordings: bool) -> Splits:
    files = _Files(path)
    asked = {split: [one for hops in HOPS for one in files.questions(hops, split)] for split in SPLITS}
    templates = sorted({template for template, _ in asked["test"]})
    unseen = set(
        seeded(report.seed, "templates").sample(templates, round(len(templates) / 10) * unseen_wordings)
    )
    splits = {
        split: [record for template, record in some if template not in unseen]
        for split, some in asked.items()
    }
    if unseen:
        report.skipped[f"train and dev questions in {len(unseen)} unseen templates"] = sum(
            len(asked[split]) - len(splits[split]) for split in ("train", "dev")
        )
        splits[WORDING_SPLIT] = [record for template, record in asked["test"] if template in unseen]
    return WithFacts(splits, files.facts())


SOURCE = Source(build_metaqa, path="MetaQA's folder or tar archive", options=("unseen_wordings",))
