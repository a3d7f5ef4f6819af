"""WikiMovies as films with their articles, and questions with their topic and relation."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.films.extractor import extract, lead_year
from hmgen.data_pipelines.sources.films.film import PEOPLE, Film, Question
from hmgen.data_pipelines.sources.films.movieqa_files import MovieQaFiles
from hmgen.data_pipelines.splits import SPLITS
from hmgen.text.tokens import fold

_QUALIFIER = re.compile(r" \((?:(\d{4}) )?(?:[^()]* )?film\)$")
_PHRASE_START = re.compile(r"(?<!\w)\S")
_PHRASE_END = re.compile(r"\S(?!\w)")
# A film shown at a festival is often dated a year apart by two sources.
MAX_YEAR_GAP = 1


class MovieQa(NamedTuple):
    films: list[Film]
    questions: list[Question]
    relation_of: dict[str, str]  # By question pattern.


def read_movieqa(path: Path, report: Report) -> MovieQa:
    files = MovieQaFiles(path)
    blocks = files.films()
    block_counts = Counter(film.title for film in blocks)
    films = {
        film.title: film
        for film in blocks
        if block_counts[film.title] == 1 and len(film.facts.get("release_year", [])) <= 1
    }
    if shared := len(block_counts) - len(films):
        report.skipped["titles shared by several films"] = shared
    _attach_articles(films, files.articles())
    relation_of = _learn_patterns(files, films, block_counts)
    questions = list(_film_questions(files, films, block_counts, relation_of, report))
    return MovieQa(list(films.values()), questions, relation_of)


def find_topic(question: str, titles: Collection[str]) -> tuple[str, str] | None:
    """Return the longest title in the question, by case and on word boundaries, and the pattern left."""
    ends = [match.end() for match in _PHRASE_END.finditer(question)]
    starts = (match.start() for match in _PHRASE_START.finditer(question))
    spans = [
        (start, end) for start in starts for end in ends if start < end and question[start:end] in titles
    ]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: span[1] - span[0])
    return question[start:end], f"{question[:start]}{{film}}{question[end:]}"


def _learn_patterns(files: MovieQaFiles, films: dict[str, Film], titles: Collection[str]) -> dict[str, str]:
    relation_of: dict[str, str] = {}
    for relation, line in files.categorised_questions():
        title, pattern = find_topic(line.text, titles) or ("", "")
        # Where a title is unknown, a shorter one inside it would leave a false pattern: the facts tell.
        if title in films and _agrees(line.answers, films[title].facts.get(relation, [])):
            relation_of.setdefault(pattern, relation)
    return relation_of


def _agrees(answers: Sequence[str], facts: Sequence[str]) -> bool:
    return not {fold(answer) for answer in answers}.isdisjoint(fold(value) for value in facts)


def _film_questions(
    files: MovieQaFiles,
    films: dict[str, Film],
    titles: Collection[str],
    relation_of: dict[str, str],
    report: Report,
) -> Iterator[Question]:
    for split in SPLITS:
        for line in files.questions(split):
            title, pattern = find_topic(line.text, titles) or ("", "")
            if pattern not in relation_of:
                report.skipped["questions that do not ask about a known film"] += 1
            elif title not in films:
                report.skipped["questions about a shared title"] += 1
            else:
                question_id = f"{split}:{line.number}"
                yield Question(question_id, pattern, relation_of[pattern], films[title], line.answers, split)


def _attach_articles(films: dict[str, Film], articles: Sequence[tuple[str, list[str]]]) -> None:
    candidates = defaultdict(list)
    for heading, sentences in articles:
        qualifier = _QUALIFIER.search(heading)
        title = heading[: qualifier.start()] if qualifier else heading
        if title in films:
            year = (qualifier and qualifier[1]) or lead_year(sentences)
            if fit := _fit(films[title], year, sentences):
                candidates[title].append((fit, sentences))
    for title, fitting in candidates.items():
        _, films[title].article = max(fitting, key=lambda candidate: candidate[0])
        films[title].extracted = extract(films[title].article)


def _fit(film: Film, year: str | None, article: Sequence[str]) -> tuple[bool, int] | None:
    """Return how well an article fits a film of its title (higher is better), or None for another film."""
    text = " ".join(article)
    people_named = sum(name in text for relation in PEOPLE for name in film.facts.get(relation, []))
    [film_year] = film.facts.get("release_year", [""])
    gap = abs(int(year) - int(film_year)) if year and film_year.isdecimal() else None
    if gap == 0 or (people_named and (gap is None or gap <= MAX_YEAR_GAP)):
        return gap == 0, people_named
    return None
