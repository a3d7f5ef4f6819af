"""Reading the WikiMovies files, from a folder or a tar archive."""

import re
import tarfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hmgen.data_pipelines.sources.films.film import RELATIONS, Film
from hmgen.errors import InputError
from hmgen.paths import decoded, read_bytes, suffix_of
from hmgen.text.tokens import clean, fold

KNOWLEDGE_BASE = "knowledge_source/wiki_entities/wiki_entities_kb.txt"
ARTICLES = "knowledge_source/wiki.txt"
QUESTIONS = "questions/wiki_entities/wiki-entities_qa_{split}.txt"
CATEGORY = "questions/wiki_entities/categories/wiki-entities_qa_movie_to_{category}_{split}.txt"
CATEGORIES = {
    "director": "directed_by",
    "writer": "written_by",
    "actors": "starred_actors",
    "year": "release_year",
    "genre": "has_genre",
    "language": "in_language",
    "imdbrating": "has_imdb_rating",
    "imdbvotes": "has_imdb_votes",
    "tags": "has_tags",
}
_CATEGORY_FILES = {
    CATEGORY.format(category=category, split=split): relation
    for category, relation in CATEGORIES.items()
    for split in ("dev", "test")
}
_REQUIRED = (KNOWLEDGE_BASE, ARTICLES, *(QUESTIONS.format(split=s) for s in ("train", "dev", "test")))
_WANTED = (*_REQUIRED, *_CATEGORY_FILES)

MAX_LINE_CHARACTERS = 1_000_000
_NUMBERED = re.compile(r"([0-9]{1,9})(?:\s+(.*))?", re.DOTALL)
_FACT = re.compile(rf"(.+?) ({'|'.join(RELATIONS)}|has_plot)(?: (.*))?")
_SEPARATOR = re.compile(r", (?![JS]r\.?(?:,|$))")


class QuestionLine(NamedTuple):
    number: int
    text: str
    answers: list[str]


class _Line(NamedTuple):
    number: int
    starts_block: bool
    text: str


class MovieQaFiles:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; give movieqa.tar.gz or its unpacked folder")
        if (path / "movieqa").is_dir():
            path /= "movieqa"
        self._path = path
        try:
            self._contents = _read_folder(path) if path.is_dir() else _read_archive(path)
        except (tarfile.TarError, EOFError, zlib.error):
            raise InputError(
                f"{path}: not a complete tar archive; give movieqa.tar.gz or its folder"
            ) from None
        except OSError as error:
            raise InputError(
                f"{error.filename or path}: cannot be read ({error.strerror or error})"
            ) from None
        for name in _REQUIRED:
            if name not in self._contents:
                raise InputError(f"{path}: {name} is missing; give movieqa.tar.gz or its unpacked folder")
        if not self._contents.keys() & _CATEGORY_FILES.keys():
            raise InputError(f"{path}: the files {CATEGORY.format(category='*', split='*')} are missing")

    def films(self) -> list[Film]:
        """One film for each block of the knowledge base, so a title may come several times."""
        return _films(self._path / KNOWLEDGE_BASE, self._contents[KNOWLEDGE_BASE])

    def articles(self) -> list[tuple[str, list[str]]]:
        """Each article's heading and sentences."""
        articles: list[tuple[str, list[str]]] = []
        for line in self._lines(ARTICLES):
            if line.starts_block:
                articles.append((clean(line.text), []))
            elif not articles:
                raise self._error(ARTICLES, line.number, "expected a heading, numbered 1")
            elif sentence := clean(line.text):
                articles[-1][1].append(sentence)
        return articles

    def questions(self, split: str) -> Iterator[QuestionLine]:
        return self._questions(QUESTIONS.format(split=split))

    def categorised_questions(self) -> Iterator[tuple[str, QuestionLine]]:
        """The questions about a film whose relation is given, with that relation."""
        for name, relation in _CATEGORY_FILES.items():
            if name in self._contents:
                yield from ((relation, question) for question in self._questions(name))

    def _questions(self, name: str) -> Iterator[QuestionLine]:
        for line in self._lines(name):
            text, _, rest = line.text.partition("\t")
            if "\t" in rest:
                raise self._error(name, line.number, "a second tab; answers are separated by commas")
            if not (answers := _split_values(clean(rest))):
                raise self._error(name, line.number, "expected a question, a tab and the answers")
            yield QuestionLine(line.number, clean(text), answers)

    def _lines(self, name: str) -> Iterator[_Line]:
        return _lines(self._path / name, self._contents[name])

    def _error(self, name: str, number: int, cause: str) -> InputError:
        return InputError(f"{self._path / name}:{number}: {cause}")


def _lines(file: Path, content: bytes) -> Iterator[_Line]:
    for number, raw in enumerate(content.splitlines(), start=1):
        text = decoded(raw, f"{file}:{number}").strip()
        if len(text) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{file}:{number}: the line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
            )
        if numbered := _NUMBERED.fullmatch(text):
            yield _Line(number, numbered[1] == "1", numbered[2] or "")
        elif text:
            raise InputError(f"{file}:{number}: expected the line to start with its number")


def _films(file: Path, content: bytes) -> list[Film]:
    films: list[Film] = []
    for line in _lines(file, content):
        if not (fact := _FACT.fullmatch(clean(line.text))):
            raise InputError(f"{file}:{line.number}: expected a title, a known relation and values")
        title, relation, values = fact.groups()
        if line.starts_block or not films or films[-1].title != title:
            films.append(Film(title, {}))
        if relation != "has_plot" and (found := _split_values(values or "")):
            films[-1].facts[relation] = _distinct(films[-1].facts.get(relation, []) + found)
    return films


def facts_of_file(path: Path) -> tuple[list[tuple[str, str, str]], set[str]] | None:
    """Of a lone `wiki_entities_kb.txt`: its facts, and the titles that several films share."""
    content = read_bytes(path) if suffix_of(path) == ".txt" else b""
    first = content[:1000].decode("utf-8-sig", "replace").strip().partition("\n")[0]
    if not (first.startswith("1 ") and _FACT.fullmatch(first)):
        return None
    films = _films(path, content)
    years = Counter(film.title for film in films for _ in film.facts.get("release_year", [""]))
    facts = [(film.title, key, value) for film in films for key, some in film.facts.items() for value in some]
    return facts, {title for title, count in years.items() if count > 1}


def _read_folder(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in _WANTED if (folder / name).is_file()}


def _read_archive(path: Path) -> dict[str, bytes]:
    contents = {}
    with tarfile.open(path) as archive:
        for member in archive:
            name = next((name for name in _WANTED if f"/{member.name}".endswith(f"/{name}")), None)
            if name and member.isfile() and (stream := archive.extractfile(member)):
                contents[name] = stream.read()
    return contents


def _split_values(text: str) -> list[str]:
    return _distinct([value.strip() for value in _SEPARATOR.split(text) if value.strip()])


def _distinct(values: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(fold(value), value)
    return list(first.values())
