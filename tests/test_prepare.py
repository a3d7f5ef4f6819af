import json
import os
import shutil
import subprocess
import sys
import tarfile
import unicodedata
from pathlib import Path

import pytest

from hmgen.data_pipelines import prepare as prepare_module
from hmgen.data_pipelines.prepare import build, prepare
from hmgen.data_pipelines.sources.films.movieqa_files import ARTICLES, KNOWLEDGE_BASE, QUESTIONS
from hmgen.errors import InputError
from hmgen.records import read_records

MOVIEQA = Path(__file__).parent / "fixtures" / "movieqa"
SOURCE = "wikimovies-wikipedia"


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(MOVIEQA, tmp_path / "unpacked" / "movieqa")


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_it_writes_the_splits_and_a_note(tmp_path):
    report = prepare(SOURCE, MOVIEQA, tmp_path, seed=3)
    note = json.loads((tmp_path / "dataset.json").read_text())
    assert (note["source"], note["preset"], note["protocol"], note["seed"]) == (SOURCE, SOURCE, "strict", 3)
    written = {file.stem: list(read_records(file)) for file in tmp_path.glob("*.jsonl")}
    assert written == build(SOURCE, MOVIEQA, seed=3)[0]
    assert note["kept"] == {split: len(records) for split, records in written.items()}
    assert "2  titles shared by several films" in str(report)


def test_output_does_not_depend_on_the_process_and_needs_no_heavy_import(tmp_path):
    script = """
import sys
from pathlib import Path
import hmgen.eval.baselines, hmgen.eval.metrics
from hmgen.data_pipelines import prepare
from hmgen.data_pipelines.sources.films import demo_world
demo_world.SIZES = dict.fromkeys(demo_world.SIZES, 10)
for source in ("demo", "wikimovies-synthetic", "wikimovies-wikipedia"):
    for protocol in ("strict", "paper"):
        path = None if source == "demo" else Path(sys.argv[1])
        prepare.prepare(source, path, Path(sys.argv[2], source, protocol), protocol)
for source in ("webnlg", "vanilla"):
    prepare.prepare(source, Path(sys.argv[1]).parent / source, Path(sys.argv[2], source))
assert not {"jax", "tensorflow"} & sys.modules.keys()
"""
    for seed in "12":
        command = [sys.executable, "-c", script, MOVIEQA, tmp_path / seed]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert len(contents(tmp_path / "1")) == 36
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_the_original_archive_works_packed_and_unpacked(copy, tmp_path):
    for name in ("questions/full/full_qa_train.txt", "knowledge_source/full/full_kb.txt"):
        (copy / name).parent.mkdir()
        (copy / name).write_text("not to be read")
    archive = tmp_path / "movieqa.tar.gz"
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(copy, "movieqa")
    assert build(SOURCE, archive) == build(SOURCE, copy.parent) == build(SOURCE, MOVIEQA)
    archive.write_bytes(archive.read_bytes()[:600])
    with pytest.raises(InputError, match="not a complete tar archive"):
        build(SOURCE, archive)


def test_other_ways_to_save_the_same_text_give_the_same_records(copy):
    for file in copy.rglob("*.txt"):
        text = unicodedata.normalize("NFD", file.read_text(encoding="utf-8")).rstrip("\n")
        file.write_bytes(text.replace("\n", "\r\n").replace(" ", "\u00a0").encode("utf-8-sig"))
    assert build(SOURCE, copy) == build(SOURCE, MOVIEQA)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        (KNOWLEDGE_BASE, b"2 Fog filmed_by Ida Quill", "a known relation"),
        (ARTICLES, b"A sentence.", "start with its number"),
        (ARTICLES, b"2 Zo\xeb", "not UTF-8"),
        (QUESTIONS.format(split="train"), b"1 who made Fog? Ida Quill", "a tab"),
        (QUESTIONS.format(split="train"), b"1 who made Fog?\tIda Quill\tchecked", "a second tab"),
    ],
)
def test_a_malformed_line_is_named_and_nothing_is_written(copy, tmp_path, name, line, cause):
    first, rest = (copy / name).read_bytes().split(b"\n", 1)
    (copy / name).write_bytes(b"\n".join([first, line, rest]))
    with pytest.raises(InputError, match=f"{Path(name).name}:2: .*{cause}"):
        prepare(SOURCE, copy, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("source", "path", "protocol", "message"),
    [
        ("wikimovies", MOVIEQA, "strict", "unknown source .* wikimovies-synthetic"),
        (SOURCE, MOVIEQA, "loose", "unknown protocol .* paper"),
        (SOURCE, None, "strict", "needs a PATH"),
        (SOURCE, MOVIEQA / "absent", "strict", "no such file"),
        (SOURCE, MOVIEQA / "questions", "strict", "wiki_entities_kb.txt is missing"),
        ("demo", MOVIEQA, "strict", "reads no PATH"),
    ],
)
def test_bad_arguments_are_input_errors(tmp_path, source, path, protocol, message):
    with pytest.raises(InputError, match=message):
        prepare(source, path, tmp_path, protocol)


def test_preparing_again_replaces_only_its_own_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    prepare(SOURCE, MOVIEQA, tmp_path)
    prepare(SOURCE, MOVIEQA, tmp_path, "paper")
    assert set(contents(tmp_path)) == {"notes.txt", "dataset.json", "train.jsonl", "dev.jsonl", "test.jsonl"}
    assert json.loads((tmp_path / "dataset.json").read_text())["preset"] == "paper"


@pytest.mark.parametrize("name", ["train.jsonl", "dataset.json"])
def test_files_from_elsewhere_are_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match="prepare did not write it"):
        prepare(SOURCE, MOVIEQA, tmp_path)
    assert contents(tmp_path) == {name: b"{}"}


def test_a_failed_write_leaves_the_earlier_set_as_it_was(tmp_path, monkeypatch):
    def fill_the_disk(path, records):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    prepare(SOURCE, MOVIEQA, tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(prepare_module, "write_records", fill_the_disk)
    with pytest.raises(InputError, match="No space left"):
        prepare(SOURCE, MOVIEQA, tmp_path, seed=1)
    assert contents(tmp_path) == before
