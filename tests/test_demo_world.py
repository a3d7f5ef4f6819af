import pytest

from hmgen.data_pipelines import demo_world
from hmgen.data_pipelines.films import PEOPLE, RELATIONS
from hmgen.data_pipelines.prepare import build
from hmgen.eval.metrics import score
from hmgen.text import fold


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
