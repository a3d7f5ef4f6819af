"""Files in SQuAD's format, split anew and given distractor passages."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source
from hmgen.data_pipelines.splits import SPLITS, hashed_split, seeded
from hmgen.errors import InputError
from hmgen.records import Passage, Record
from hmgen.records.files import parse_json, read_lines, validate
from hmgen.records.prediction import real_answers
from hmgen.records.record import Name, Text
from hmgen.storage.paths import read_text, suffix_of
from hmgen.text.tokens import clean

DISTRACTORS = 4
FEWEST_ARTICLES = 10  # A file with fewer cannot fill three splits by article, and is split by paragraph.


class _Schema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Answer(_Schema):
    text: Text


class _Question(_Schema):
    id: Name
    question: Text
    answers: list[_Answer] = []


class _Paragraph(_Schema):
    context: Name
    qas: list[_Question]


class _Article(_Schema):
    title: str = ""
    paragraphs: list[_Paragraph]


class _File(_Schema):
    data: list[_Article]


class _Answers(_Schema):
    text: list[Text]


class _Row(_Schema):
    """Hugging Face has a row for each question."""

    id: Name
    title: str = ""
    context: Name
    question: Text
    answers: _Answers


class _FlatFile(_Schema):
    data: list[_Row]


class _Placed(NamedTuple):
    file: Path
    article: int
    text: str
    questions: list[_Question]


def _nested(rows: list[_Row]) -> list[_Article]:
    articles: dict[str, dict[str, list[_Question]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        answers = [_Answer(text=text) for text in row.answers.text]
        articles[row.title or row.context][row.context].append(
            _Question(id=row.id, question=row.question, answers=answers)
        )
    return [
        _Article(
            title=title, paragraphs=[_Paragraph(context=text, qas=qas) for text, qas in paragraphs.items()]
        )
        for title, paragraphs in articles.items()
    ]


def _articles(file: Path) -> list[_Article]:
    if suffix_of(file) == ".jsonl":
        return _nested([row for _, row in read_lines(_Row, file)])
    whole = parse_json(read_text(file), str(file))
    rows = whole.get("data") if isinstance(whole, dict) else whole
    if isinstance(rows, list) and rows and isinstance(rows[0], dict) and "context" in rows[0]:
        return _nested(validate(_FlatFile, {"data": rows}, str(file)).data)
    return validate(_File, whole, str(file)).data


def _records(paragraphs: list[_Placed], report: Report) -> Iterator[Record]:
    """Yield a record for each question, with distractors from its own article and then its own file."""
    pools: dict[tuple[Path, int | None], dict[str, None]] = defaultdict(dict)
    for file, article, text, _ in paragraphs:
        pools[file, article][text] = pools[file, None][text] = None
    texts = {name: list(pool) for name, pool in pools.items()}
    for file, article, text, questions in paragraphs:
        for question in questions:
            draw, chosen = seeded(report.seed, "distractors", question.id), [text]
            for pool in (texts[file, article], texts[file, None]):
                drawn = draw.sample(pool, min(len(pool), DISTRACTORS + 1))
                chosen += [one for one in drawn if one not in chosen]
            chosen = chosen[: DISTRACTORS + 1]
            draw.shuffle(chosen)
            answers = real_answers([answer.text for answer in question.answers])
            if not answers:
                report.noted["queries with no answer"] += 1
            if len(chosen) <= DISTRACTORS:
                report.noted[f"queries with fewer than {DISTRACTORS} distractors"] += 1
            yield Record(
                id=question.id,
                question=clean(question.question),
                memory=[],
                passages=[Passage(text=one, selected=one == text and bool(answers)) for one in chosen],
                answers=answers,
                references=answers,
            )


def build_squad(path: Path, report: Report) -> dict[str, Iterator[Record]]:
    files = (
        sorted(f for f in path.glob("[!.]*") if suffix_of(f) in (".json", ".jsonl"))
        if path.is_dir()
        else [path]
    )
    if not files:
        raise InputError(f"{path}: expected .json files in SQuAD's format, and found none")
    splits: dict[str, list[_Placed]] = {split: [] for split in SPLITS}
    split_of: dict[str, str] = {}  # A paragraph that comes again goes where it went before.
    seen: set[str] = set()
    for file in files:
        articles = _articles(file)
        for number, article in enumerate(articles):
            for paragraph in article.paragraphs:
                text = clean(paragraph.context)
                title = article.title or article.paragraphs[0].context
                unit = title if len(articles) >= FEWEST_ARTICLES else text
                split = split_of.setdefault(text, hashed_split(unit))
                splits[split].append(_Placed(file, number, text, paragraph.qas))
                for question in paragraph.qas:
                    if question.id in seen:
                        raise InputError(f"{file}: the question id {question.id} is used twice")
                    seen.add(question.id)
    return {split: _records(paragraphs, report) for split, paragraphs in splits.items()}


SOURCE = Source(build_squad, "squad")
