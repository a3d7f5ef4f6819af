import shutil
from pathlib import Path

import pytest

from hmgen.data_pipelines.prepare import build
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.films.film import Film
from hmgen.data_pipelines.sources.films.movieqa import find_topic
from hmgen.data_pipelines.sources.films.protocols import RecordWriter, held_out_patterns
from hmgen.text.tokens import find_mentions, tokenize

MOVIEQA = Path(__file__).parent / "fixtures" / "movieqa"
SOURCES = ["wikimovies-synthetic", "wikimovies-wikipedia"]


def by_question(source, protocol="strict", path=MOVIEQA):
    splits, _ = build(source, path, protocol)
    return {record.question: record for records in splits.values() for record in records}


def test_the_topic_is_the_longest_title_by_case_and_on_word_boundaries():
    titles = {"Fog", "Fog, Again!", "Who", "M"}
    assert find_topic("who made Fog, Again!?", titles) == ("Fog, Again!", "who made {film}?")
    assert find_topic("who made Foggy Mill?", titles) is None


def test_one_pattern_in_ten_is_held_out_but_never_a_whole_relation():
    held_out = held_out_patterns({f"many {n}": "many" for n in range(30)} | {"only": "few"})
    assert len(held_out) == 3 and "only" not in held_out


def test_training_questions_get_their_relation_from_the_pattern():
    record = by_question("wikimovies-synthetic")["Goodnight, Tin Harbour dates from when?"]
    assert (record.topic, record.relation) == ("Goodnight, Tin Harbour", "release_year")


def test_shared_titles_and_other_questions_are_counted():
    splits, report = build("wikimovies-synthetic", MOVIEQA, "paper")
    assert {name: len(records) for name, records in splits.items()} == {"train": 7, "dev": 4, "test": 3}
    assert report.skipped == {
        "titles shared by several films": 2,
        "questions about a shared title": 2,
        "questions that do not ask about a known film": 1,
    }


@pytest.mark.parametrize("source", SOURCES)
def test_strict_splits_share_no_film_and_keep_a_wording_back(source):
    splits, _ = build(source, MOVIEQA)
    assert {split: {record.topic for record in records} for split, records in splits.items()} == {
        "train": {"The Copper Lantern", "Goodnight, Tin Harbour"},
        "dev": {"Velvet Orchard"},
        "test": {"Anchor of Salt"},
        "test-wording": {"Anchor of Salt"},
    }
    assert [split for split in splits for r in splits[split] if "who made" in r.question] == ["test-wording"]


def test_a_strict_memory_depends_on_no_question_answer_or_reference(tmp_path):
    changed = shutil.copytree(MOVIEQA, tmp_path / "movieqa")
    questions = changed / "questions/wiki_entities/wiki-entities_qa_train.txt"
    questions.write_bytes(questions.read_bytes().replace(b"Ida Quill, Bram Tolley Jr., Cleo", b"Nobody"))
    records = [
        record
        for source, path in [(SOURCES[0], MOVIEQA), (SOURCES[1], MOVIEQA), (SOURCES[0], changed)]
        for record in build(source, path)[0]["train"]
        if record.topic == "The Copper Lantern"
    ]
    assert ["Nobody Nash"] in [record.answers for record in records]
    assert all(record.memory == records[0].memory for record in records)


def test_the_seed_shuffles_the_slots():
    first, second = (build(SOURCES[0], MOVIEQA, seed=seed)[0]["train"][0].memory for seed in (0, 1))
    assert first != second and sorted(map(str, first)) == sorted(map(str, second))


def test_a_memory_is_cut_at_duplicates_and_extra_cast_first():
    facts = {"directed_by": ["Ida Quill"], "has_tags": [f"tag {n}" for n in range(20)]}
    extracted = [("director", "Ida Quill"), *(("actor", f"Extra {n}") for n in range(20)), ("genre", "noir")]
    report = Report("wikimovies-synthetic", "strict", 0)
    keys = [slot.key for slot in RecordWriter(report, []).about(Film("Fog", facts, [], extracted)).memory]
    counts = {key: keys.count(key) for key in keys}
    assert counts == {"movie": 1, "directed_by": 1, "has_tags": 20, "genre": 1, "actor": 9}
    assert report.cut.total() == 1


def test_the_article_is_chosen_by_year_and_its_tags_join_the_facts():
    record = by_question("wikimovies-wikipedia")["who plays in The Copper Lantern?"]
    slots = {(slot.key, slot.value, slot.source) for slot in record.memory}
    assert slots >= {("directed_by", "Zoë Marlin", "kb"), ("director", "Zoë Marlin", "ie")}
    assert not {"Walt Emmery", "1935"} & {slot.value for slot in record.memory}
    assert "has_plot" not in {slot.key for slot in record.memory}


def test_references_hold_the_one_answer_or_two_of_several():
    records = by_question("wikimovies-wikipedia")
    lead, second = records["name the director of The Copper Lantern?"].references
    assert second == "Zoë Marlin shot it in nine days."
    assert records["who plays in The Copper Lantern?"].references == [lead]


def test_other_sentences_with_a_fact_become_blank_training_questions():
    splits, _ = build("wikimovies-wikipedia", MOVIEQA)
    assert [(split, *r.references) for split in splits for r in splits[split] if not r.question] == [
        ("train", "It stars Bram Tolley Jr. as a keeper."),
        ("train", "The screenplay was written by Otto van Brel."),
    ]


def test_a_long_reference_is_dropped_from_training_only():
    records = by_question("wikimovies-wikipedia")
    assert "who plays in Goodnight, Tin Harbour?" not in records
    assert records["who plays in Anchor of Salt?"].references[0].endswith("and find nothing.")


def test_a_paper_record_is_built_from_its_reference_and_cut_to_size():
    records = by_question("wikimovies-wikipedia", "paper")
    record = records["who plays in Goodnight, Tin Harbour?"]
    assert {slot.value for slot in record.memory} == {"Goodnight, Tin Harbour", "Mina Voss"}
    [reference] = record.references
    assert len(tokenize(reference, find_mentions(reference, record.aliases()))) == 20
    assert max(len(record.memory) for record in records.values()) == 10
