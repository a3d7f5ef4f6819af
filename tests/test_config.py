import contextlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from hmgen import InputError
from hmgen.data_pipelines.sources.films.film import EQUIVALENTS, RELATIONS
from hmgen.train.config import PRESETS, defaults, resolve
from hmgen.train.settings_files import parse_assignments


@pytest.mark.parametrize("path", sorted(PRESETS.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_preset_loads(path):
    known = defaults()
    assert any(value != known[name] for name, value in resolve(path.stem).flat().items() if name != "model")


def test_the_paper_preset_has_the_published_sizes():
    c = SimpleNamespace(**resolve("paper").flat())
    assert (c.width, c.batch_size, c.epochs, c.max_tokens, c.min_count, c.values) == (
        256,
        128,
        80,
        20,
        10,
        "entities",
    )


def test_the_file_beats_the_preset_and_the_command_line_beats_both(tmp_path):
    (tmp_path / "c.yaml").write_bytes(b"\xef\xbb\xbfwidth: 7\r\nseed: 3\r\nlearning_rate: 1e-4\r\n")
    config = resolve("demo", tmp_path / "c.yaml", parse_assignments(["seed=4"]))
    assert (config.model.width, config.seed, config.learning_rate, config.buckets) == (7, 4, 1e-4, 1)


def test_each_preset_has_its_model_and_a_model_has_settings_of_its_own():
    others = {path.stem: resolve(path.stem).model.model for path in PRESETS.glob("*.yaml")}
    assert {preset: model for preset, model in others.items() if model != "faithful"} == {
        "paper": "hs-cumuattn",
        "parser": "parser",
        "squad": "reader-copy",
        "msmarco": "reader-copy",
    }
    assert resolve("demo").model.relations["directed_by"].same_as == ["director"]
    assert resolve("demo", None, {"model": "genqa"}).model.equivalent_keys() == []
    assert resolve("parser", None, {"pretrained": "bert"}).model.model == "parser"
    assert resolve("demo", None, {"values": "entities"}).model.model == "hs-cumuattn"
    with pytest.raises(InputError, match="faithful has no use for values"):
        resolve("demo", None, {"values": "entities", "model": "faithful"})


def test_epochs_take_the_place_of_a_presets_steps():
    assert resolve("demo", None, {"epochs": 2}).steps is None


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("lerning_rate=1", "did you mean 'learning_rate'"),
        ("model=hs-cumattn", "did you mean 'hs-cumuattn'"),
        ("width=0", "width=0"),
        ("dropout=much", "dropout='much'"),
        ("learning_rate=.nan", "finite"),
        ("width", "KEY=VALUE"),
    ],
)
def test_a_bad_setting_names_its_cause(assignment, message):
    with pytest.raises(InputError, match=message):
        resolve("demo", None, parse_assignments([assignment]))


@pytest.mark.parametrize(
    ("text", "message"), [("seed: 1\nwidth: [", r"c\.yaml:2"), ("seed: 1\nseed: 2", r"c\.yaml:2.*twice")]
)
def test_a_bad_file_names_its_line(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        resolve("demo", tmp_path / "c.yaml")


def test_the_docs_explain_every_setting():
    pages = (Path(__file__).parents[1] / "docs" / name for name in ("training.md", "large-models.md"))
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    assert [name for name in defaults() if f"| `{name}` |" not in page] == []


def test_the_films_relations_agree_with_the_extractors_keys():
    relations = resolve("wikimovies-wikipedia").model.relations
    assert {name: relations[name].same_as for name in RELATIONS if relations[name].same_as} == EQUIVALENTS


@pytest.mark.parametrize(
    ("model", "setting", "is_ignored"),
    [
        ("faithful", "loss=l2", True),
        ("faithful", "hash_buckets=8", True),
        ("genqa", "relations=films", True),
        ("reader", "word_match=false", True),
        ("reader-copy", "copy_bonus=1", True),
        ("reader-copy", "unanswerable=0", False),
        ("faithful", "graph_layers=0", False),
    ],
)
def test_a_setting_that_the_model_ignores_is_an_error(model, setting, is_ignored):
    message = f"the model {model} has no use for {setting.partition('=')[0]}"
    with pytest.raises(InputError, match=message) if is_ignored else contextlib.nullcontext():
        resolve("demo", None, parse_assignments([f"model={model}", setting]))
