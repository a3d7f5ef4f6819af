import pytest
import yaml
from commands import command

from hmgen.data_pipelines.prepare import build
from hmgen.data_pipelines.sources.films import demo_world
from hmgen.data_pipelines.sources.films.film import PEOPLE, RELATIONS
from hmgen.eval.metrics import score
from hmgen.text.tokens import fold
from hmgen.train import config


def small_world(seed, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(demo_world, "SIZES", dict.fromkeys(demo_world.SIZES, size))
        return build("demo", None, seed=seed)[0]


@pytest.fixture(scope="module")
def splits():
    return small_world(seed=0, size=150)


def test_the_seed_decides_the_world():
    assert small_world(1, 5) == small_world(1, 5) != small_world(2, 5)


def test_test_films_and_people_are_never_seen_in_training(splits):
    def names(split):
        return {s.value for record in splits[split] for s in record.memory if s.key in ("movie", *PEOPLE)}

    assert len(names("test")) > 500
    assert names("train").isdisjoint(names("dev") | names("test") | names("test-wording"))


def test_held_out_wordings_are_in_no_other_split(splits):
    def wordings(*names):
        return {record.question.replace(record.topic, "") for name in names for record in splits[name]}

    assert len(wordings("test-wording")) == len(RELATIONS)
    assert wordings("test-wording").isdisjoint(wordings("train", "dev", "test"))


def test_references_name_every_answer_once(splits):
    records = splits["train"]
    scores = score(records, [record.references[0] for record in records])
    assert (scores["c_single"], scores["c_perfect"], scores["redundancy"]) == (100, 100, 0)
    assert {record.relation for record in records} == set(RELATIONS)


def test_memories_are_small_and_hold_duplicates(splits):
    memories = [record.memory for record in splits["train"]]
    assert max(map(len, memories)) <= 16
    assert sum(len({fold(slot.value) for slot in memory}) < len(memory) for memory in memories) > 135


def test_no_relation_is_in_every_memory(splits):
    keys = [{slot.key for slot in record.memory} for record in splits["train"]]
    assert set.intersection(*keys) == {"movie"}


@pytest.mark.slow
def test_the_demo_prepares_trains_answers_and_scores(tmp_path, monkeypatch):
    settings = yaml.safe_load((config.PRESETS / "demo.yaml").read_text())
    settings |= {"model": "genqa", "width": 16, "steps": 100, "feeder": "numpy"}
    (tmp_path / "demo.yaml").write_text(yaml.safe_dump(settings))
    monkeypatch.setattr(config, "PRESETS", tmp_path)
    monkeypatch.setattr(demo_world, "SIZES", {"train": 200, "dev": 0, "test": 8, "test-wording": 1})
    out, err = command("demo", "--out", tmp_path / "demo")
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines()[-5:-1]}
    assert out.count("Q: ") == 5 and "  [" in out and "is trained to step 100" in err
    assert list(rows) == ["genqa", "template", "dump", "references"] and rows["genqa"][0] == "8"
    assert float(rows["genqa"][6]) > float(rows["dump"][6])  # BLEU


def test_shuffling_changes_the_order_of_lists_alone(monkeypatch):
    monkeypatch.setattr(demo_world, "SIZES", dict.fromkeys(demo_world.SIZES, 40))
    plain, shuffled = (build("demo", None, shuffle=shuffle)[0]["train"] for shuffle in (False, True))
    assert [record.memory for record in plain] == [record.memory for record in shuffled] and plain != shuffled
    for one, other in zip(plain, shuffled, strict=True):
        words = [set(fold(record.references[0]).split()) - {"a", "an"} for record in (one, other)]
        assert words[0] == words[1]
