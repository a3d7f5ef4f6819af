"""Reading the WikiMovies files, from a folder or a tar archive."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hmgen.data_pipelines.sources.films.film import Film
from hmgen.errors import InputError
from hmgen.sources.graphs import NumberedLine, film_values, numbered_lines, wikimovies_facts
from hmgen.storage.paths import decoded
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


class QuestionLine(NamedTuple):
    number: int
    text: str
    answers: list[str]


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
        """Return a film for each block of the knowledge base, so a title may come several times."""
        films: dict[str, Film] = {}
        for fact in wikimovies_facts(str(self._path / KNOWLEDGE_BASE), self._text(KNOWLEDGE_BASE)):
            facts = films.setdefault(fact.identity, Film(fact.subject, {})).facts
            if fact.value:
                facts[fact.key] = _distinct([*facts.get(fact.key, []), fact.value])
        return list(films.values())

    def articles(self) -> list[tuple[str, list[str]]]:
        """Return each article's heading and sentences."""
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
        """Yield the questions about a film whose relation is given, with that relation."""
        for name, relation in _CATEGORY_FILES.items():
            if name in self._contents:
                yield from ((relation, question) for question in self._questions(name))

    def _questions(self, name: str) -> Iterator[QuestionLine]:
        for line in self._lines(name):
            text, _, rest = line.text.partition("\t")
            if "\t" in rest:
                raise self._error(name, line.number, "a second tab; answers are separated by commas")
            if not (answers := _distinct(film_values(clean(rest)))):
                raise self._error(name, line.number, "expected a question, a tab and the answers")
            yield QuestionLine(line.number, clean(text), answers)

    def _text(self, name: str) -> str:
        return decoded(self._contents[name], str(self._path / name))

    def _lines(self, name: str) -> Iterator[NumberedLine]:
        return numbered_lines(str(self._path / name), self._text(name))

    def _error(self, name: str, number: int, cause: str) -> InputError:
        return InputError(f"{self._path / name}:{number}: {cause}")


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


def _distinct(values: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(fold(value), value)
    return list(first.values())
