"""Adding a family or a source touches nothing else, and the folders keep to their places."""

import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from commands import command
from support import film_records, outcome, train
from toy_family import ToyFamily

from hmgen import models
from hmgen.data_pipelines import sources
from hmgen.data_pipelines.sources.source import Source
from hmgen.records import Record

ROOT = Path(__file__).parents[1]
FAMILIES = ("published", "faithful", "reader", "t5", "parser")
# Each imports only from those before it. "" stands for the files directly in hmgen/.
LAYERS = ["", "storage", "text", "records", "sources", "query", "decoding", "models", "runs", "answering"]
LAYERS += ["data_pipelines", "eval", "train", "cli"]
NAMED_MODULE = re.compile(r"""(?:from |import |["'])hmgen(?:\.| import )([\w.]+)""")


def modules_named_by_file():
    """A string counts as an import, since importlib takes one."""
    files = [file for top in ("hmgen", *LAYERS[-4:]) for file in (ROOT / top).rglob("*.py")]
    return {
        file.relative_to(
            ROOT / "hmgen" if "hmgen" in file.relative_to(ROOT).parts else ROOT
        ): NAMED_MODULE.findall(file.read_text())
        for file in files
    }


def rank(parts):
    return LAYERS.index(parts[0]) if parts[0] in LAYERS else 0


def test_a_folder_imports_only_from_those_above_it():
    upwards = {
        str(file)
        for file, modules in modules_named_by_file().items()
        if any(rank(module.split(".")) > rank(file.parts) for module in modules)
    }
    assert upwards == {"__init__.py"}  # It gives `load` and `Memory`.


@pytest.mark.parametrize("home", [*(f"models.{name}" for name in FAMILIES), "data_pipelines.sources.films"])
def test_only_its_own_folder_and_its_registry_import_a_family_or_the_films(home):
    *registry, name = home.split(".")
    found = {
        file
        for file, modules in modules_named_by_file().items()
        if any(f"{one}.".startswith(f"{home}.") for one in modules)
    }
    homes = {name, *["answering"] * (name == "parser")}  # Every question to a table goes through the parser.
    assert found and all(
        homes.intersection(file.parent.parts) for file in found - {Path(*registry, "__init__.py")}
    )


@pytest.mark.slow
def test_a_family_from_outside_trains_resumes_answers_and_is_checked(data, tmp_path, monkeypatch):
    monkeypatch.setattr(models, "_FAMILIES", dict(models._FAMILIES))
    models.register_family(ToyFamily(), "toy")
    whole, parts, settings = tmp_path / "whole", tmp_path / "parts", {"model": "toy", "sharpness": 2}
    train(data, whole, **settings)
    train(data, parts, steps=50, **settings)
    assert "sharpness was 2.0" in train(data, parts, status=2, model="toy")
    assert "resuming from step 50" in train(data, parts, **settings)
    assert outcome(parts) == outcome(whole)
    typed = ["-q", "when did Tin come out?", "-m", "movie=Tin", "-m", "year=1954", "--beam=2", "--guarantees"]
    assert command("answer", whole, *typed)[0] == "It came out in 1954.\n  [1] year: 1954\n"
    command("explain", whole, data / "test.jsonl", "--out", tmp_path / "a.html", "--limit=1")
    assert command("gradcheck", "--only=toy")[0].endswith("passed\n")
    assert len((ROOT / "tests" / "toy_family.py").read_text().splitlines()) < 100


def test_a_source_is_one_module_and_one_line(tmp_path, monkeypatch):
    source = Source(lambda path, report: {"train": [Record(**one) for one in film_records(3, 0)]})
    monkeypatch.setitem(sys.modules, f"{sources.__name__}.toy", SimpleNamespace(SOURCE=source))
    monkeypatch.setitem(sources.SOURCES, "toy", "toy:SOURCE")
    assert "3  train" in command("prepare", "toy", tmp_path, "--out", tmp_path)[0]
    assert json.loads((tmp_path / "dataset.json").read_text())["source"] == "toy"
    assert "needs a PATH" in command("prepare", "toy", "--out", tmp_path, status=2)[1]
