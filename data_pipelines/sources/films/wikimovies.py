"""The two film sets: references from answer patterns, and references from Wikipedia."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.films.answer_patterns import write_answer
from hmgen.data_pipelines.sources.films.film import Film, Question
from hmgen.data_pipelines.sources.films.heterogeneous import build_heterogeneous
from hmgen.data_pipelines.sources.films.movieqa import MovieQa, read_movieqa
from hmgen.data_pipelines.sources.films.protocols import RecordWriter, held_out_patterns
from hmgen.data_pipelines.sources.source import Source
from hmgen.data_pipelines.splits import PROTOCOLS, SPLITS, WORDING_SPLIT, hashed_split, seeded
from hmgen.records import Record
from hmgen.text.tokens import find_mentions, fold


def build_synthetic(
    path: Path, report: Report, shuffle: bool, twin_share: float | None = None
) -> dict[str, list[Record]]:
    """Return the records of each split. With a `twin_share`, they have the study's heterogeneous memory."""
    if twin_share is not None:
        return build_heterogeneous(path, report, twin_share)
    writer = _writer(report)
    for split, question in _split_questions(read_movieqa(path, report), report):
        record = writer.ask(question)
        rng = seeded(report.seed, "answer", question.id)
        shuffler = seeded(report.seed, "order", question.id) if shuffle else None
        if reference := write_answer(question, record.aliases(), rng, shuffler):
            writer.add(split, record, [reference])
        else:
            report.skipped["questions that no pattern answers without repeating a value"] += 1
    return writer.splits


def build_wikipedia(path: Path, report: Report) -> dict[str, list[Record]]:
    movieqa, writer = read_movieqa(path, report), _writer(report)
    is_strict = report.protocol == "strict"
    used: defaultdict[str, set[str]] = defaultdict(set)
    training_titles = {f.title for f in movieqa.films if is_strict and hashed_split(f.title) == "train"}
    for split, question in _split_questions(movieqa, report):
        film = question.film
        if not film.article:
            report.skipped["questions about a film with no article"] += 1
            continue
        record = writer.ask(question)
        if not (references := _answering_sentences(record, film)):
            report.skipped["questions that no sentence of the article answers"] += 1
            continue
        if not is_strict:
            [split] = seeded(report.seed, "split", question.id).choices(SPLITS, (8, 1, 1))
        if split == "train":
            training_titles.add(film.title)
        used[film.title].update(references)
        writer.add(split, record, references)
    for film in movieqa.films:
        if film.article and film.title in training_titles:
            _add_blank_questions(writer, film, used[film.title])
    return writer.splits


def _writer(report: Report) -> RecordWriter:
    return RecordWriter(report, (*SPLITS, WORDING_SPLIT) if report.protocol == "strict" else SPLITS)


def _split_questions(movieqa: MovieQa, report: Report) -> Iterator[tuple[str, Question]]:
    held_out = held_out_patterns(movieqa.relation_of)
    for question in movieqa.questions:
        split = hashed_split(question.film.title)
        if report.protocol == "paper":
            yield question.split, question
        elif question.pattern not in held_out:
            yield split, question
        elif split == "test":
            yield WORDING_SPLIT, question
        else:
            report.skipped[f"train and dev questions in a wording kept for {WORDING_SPLIT}"] += 1


def _answering_sentences(record: Record, film: Film) -> list[str]:
    """Return the sentences that hold the one answer, or two of several, as the scorer finds them."""
    answers = {fold(answer) for answer in record.answers}
    aliases = {answer: answer for answer in answers} | record.aliases()
    return [
        sentence
        for sentence in dict.fromkeys(film.article)
        if any(answer in fold(sentence) for answer in answers)  # A quick test that most sentences fail.
        and len(answers & {m.value for m in find_mentions(sentence, aliases)}) >= min(2, len(answers))
    ]


def _add_blank_questions(writer: RecordWriter, film: Film, used: set[str]) -> None:
    record = writer.about(film)
    aliases = record.aliases()
    for number, sentence in enumerate(dict.fromkeys(film.article), start=1):
        if sentence not in used and any(
            m.value != fold(film.title) for m in find_mentions(sentence, aliases)
        ):
            writer.add("train", record.model_copy(update={"id": f"{film.title}#{number}"}), [sentence])


SYNTHETIC = Source(
    build_synthetic,
    "wikimovies-synthetic",
    "movieqa.tar.gz or its unpacked folder",
    bool,
    PROTOCOLS,
    ("shuffle",),
)
WIKIPEDIA = SYNTHETIC._replace(build=build_wikipedia, preset="wikimovies-wikipedia", options=())
