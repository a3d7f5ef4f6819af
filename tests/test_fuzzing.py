"""Whatever happens to a file, its reader gives a result or an InputError."""

import contextlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from support import film_records
from test_own_data import FACTS, QUESTIONS
from test_passage_data import LAYOUTS, squad
from test_passage_scores import REFERENCES

from hmgen import InputError
from hmgen.data_pipelines.prepare import prepare
from hmgen.data_pipelines.sources.films.movieqa_files import ARTICLES, KNOWLEDGE_BASE
from hmgen.eval.pairing import pair_predictions
from hmgen.models.reader.word_vectors import with_vectors
from hmgen.text.vocabulary import Index
from hmgen.train.config import resolve

FIXTURES = Path(__file__).parent / "fixtures"
PIECES = [
    b"",
    b"\0",
    b"\xff",
    b"\r",
    b"\n",
    b"\t",
    b'"',
    b",",
    b"|",
    b"[" * 3000,
    b"{}",
    b"null",
    b"1e999",
    b"1",
]
PIECES += [b"\\ud800", b"\\u0000", b"<a>", b": ", "\u2028\u0301²".encode(), b"9" * 5000, b"x" * 10_001, b"&a"]
edits = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 12), st.sampled_from(PIECES)), min_size=1, max_size=3
)


def lines(rows):
    return "\n".join(map(json.dumps, rows))


def written(name, content, read):
    def make(folder):
        content(folder / name) if callable(content) else (folder / name).write_text(content)
        (folder / "other.csv").write_text(QUESTIONS if "facts" in name else FACTS)
        return folder / name, lambda: read(folder / name, folder)

    return make


def copied(source, fixture, name):
    def make(folder):
        copy = shutil.copytree(FIXTURES / fixture, folder / "in")
        return copy / name, lambda: prepare(source, copy, folder / "out")

    return make


def prepared(source):
    return lambda file, folder: prepare(source, file, folder / "out")


READERS = {
    "records": written("a.jsonl", lines(film_records(3, 0)), lambda f, d: prepare(str(f), None, d / "out")),
    "facts": written("facts.csv", FACTS, lambda f, d: prepare(str(f), d / "other.csv", d / "out")),
    "questions": written("q.csv", QUESTIONS, lambda f, d: prepare(str(d / "other.csv"), f, d / "out")),
    **{name: written("a.json", text, prepared("msmarco")) for name, text in LAYOUTS.items()},
    "squad": written("a.json", lambda path: squad(path, 2, 3), prepared("squad")),
    "references": written("r.json", lines(REFERENCES[1:]), lambda f, _: pair_predictions(f, f, "msmarco")),
    "vectors": written(
        "v.txt", "a 1 2\nb 3 4\n", lambda f, _: with_vectors(np.zeros((5, 2)), Index("ab"), f)
    ),
    "settings": written("c.yaml", "width: 8\nplain_words: [a, b]\n", lambda f, _: resolve("default", f)),
    "knowledge base": copied("wikimovies-wikipedia", "movieqa", KNOWLEDGE_BASE),
    "articles": copied("wikimovies-wikipedia", "movieqa", ARTICLES),
    "webnlg": copied("webnlg", "webnlg", "dev/invented.xml"),
    "vanilla": copied("vanilla", "vanilla", "Final_Dataset_labels.csv"),
}


@pytest.fixture(params=READERS)
def reader(request, tmp_path):
    file, read = READERS[request.param](tmp_path)
    read()
    return file, file.read_bytes(), read


@settings(phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=edits)
def test_a_damaged_file_never_crashes_its_reader(reader, edits):
    file, content, read = reader
    for position, length, piece in edits:
        position %= len(content) + 1
        content = content[:position] + piece + content[position + length :]
    file.write_bytes(content)
    with contextlib.suppress(InputError):
        read()
