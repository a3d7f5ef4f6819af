"""Files in SQuAD's format, split anew and given distractor passages."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from hmgen.data_pipelines.films import seeded
from hmgen.data_pipelines.msmarco import real_answers
from hmgen.data_pipelines.protocols import SPLITS, hashed_split
from hmgen.data_pipelines.report import Report
from hmgen.errors import InputError
from hmgen.records import Name, Passage, Record, Text, validate
from hmgen.text import clean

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


class _Placed(NamedTuple):
    file: Path
    article: int
    text: str
    questions: list[_Question]


def _articles(file: Path) -> list[_Article]:
    try:
        return validate(_File, json.loads(file.read_text(encoding="utf-8-sig")), str(file)).data
    except UnicodeDecodeError:
        raise InputError(f"{file}: not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{file}:{error.lineno}: not one JSON object ({error.msg})") from None
    except RecursionError:
        raise InputError(f"{file}: the JSON is nested too deeply") from None
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror})") from None


def _records(paragraphs: list[_Placed], report: Report) -> Iterator[Record]:
    """Distractors come from the question's own split: from its article, and then from its file."""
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
    files = sorted(path.glob("[!.]*.json")) if path.is_dir() else [path]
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
