"""A user's own records and tables."""

import logging
import shutil
import unicodedata
from pathlib import Path

import pytest
from support import film_records, write_lines

import hmgen
from hmgen import InputError
from hmgen.data_pipelines.prepare import prepare
from hmgen.data_pipelines.prepared_tables import table_of
from hmgen.data_pipelines.sources.films.movieqa_files import KNOWLEDGE_BASE
from hmgen.records import read_records
from hmgen.sources.facts import memory_of
from hmgen.train import train
from hmgen.train.config import preset_of
from hmgen.train.study.running import replicate

FILES = Path(__file__).parent / "fixtures" / "files"
FACTS = 'subject,key,value\nCafé Noir,owner,"Quill, Ida"\nCafé Noir,city,東京 都\nNoir,city,\nWho,city,Oslo\n'
QUESTIONS = 'question,answers,reference\nwho owns café noir?,"Quill, Ida","Quill, Ida owns it."\nwhat?,,So.\n'
SAVED = {
    "mark, CRLF, blank lines": lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n").rstrip(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "odd spaces": lambda text: text.replace("Café N", "Café\u00a0N").replace("東京 ", "東京\u2028"),
    "semicolons": lambda text: text.replace(", ", "\0").replace(",", ";").replace("\0", ", "),
    "tabs, no header": lambda text: (
        text.replace(", ", "\0").replace(",", "\t").replace("\0", ", ").partition("\n")[2]
    ),
    "title, other names": lambda text: (
        "My facts\n\n" + text.replace("subject,key,value", "Subject, Predicate, Object")
    ),
}


def splits(folder):
    return [list(read_records(folder / f"{split}.jsonl")) for split in ("train", "dev", "test")]


def prepared(tmp_path, facts):
    (tmp_path / "facts.csv").write_bytes(facts if isinstance(facts, bytes) else facts.encode())
    (tmp_path / "questions.csv").write_text(QUESTIONS)
    return prepare(str(tmp_path / "facts.csv"), tmp_path / "questions.csv", tmp_path / "out")


@pytest.mark.parametrize("how", SAVED)
def test_tables_give_the_same_record_however_they_were_saved(tmp_path, how):
    report = prepared(tmp_path, SAVED[how](FACTS))
    [record], _, _ = splits(tmp_path / "out")
    memory = [("topic", "Café Noir"), ("owner", "Quill, Ida"), ("city", "東京 都")]
    assert [(slot.key, slot.value) for slot in record.memory] == memory and record.answers == ["Quill, Ida"]
    assert list(report.skipped) == ["questions about no subject of the facts, first on line 3"]
    assert list(report.linked.values()) == [100, 50, 100]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        (FACTS.encode("utf-16"), "not UTF-8"),
        (FACTS.replace('"Quill, Ida"', "Quill, Ida"), r"facts\.csv:2: expected 3 cells, and found 4"),
        (FACTS.replace('Ida"', "Ida"), r"facts\.csv:2: not valid CSV"),
        (FACTS.replace("Who", ""), r"facts\.csv:5: every row needs its subject"),
        (FACTS + "".join(f"Café Noir,n,{n}\n" for n in range(510)), "has 512 facts"),
    ],
    ids=range(5),
)
def test_a_bad_table_names_its_cause_and_leaves_nothing(tmp_path, facts, cause):
    with pytest.raises(InputError, match=cause):
        prepared(tmp_path, facts)
    assert not (tmp_path / "out").exists()


def test_the_topic_is_the_longest_subject_or_the_one_written_as_a_name(tmp_path):
    (tmp_path / "facts.csv").write_text(FACTS + "Noir,city,Rome\nUp,city,Pisa\n")
    find = hmgen.Memory(tmp_path / "facts.csv").facts.find
    assert [find(one).subject for one in ("Who owns café Noir?", "Who owns Up?", "where is Noirs?")] == [
        "Café Noir",
        "Up",
        None,
    ]


def test_wikimovies_own_file_is_a_knowledge_base_too():
    facts = hmgen.Memory(Path(__file__).parent / "fixtures" / "movieqa" / KNOWLEDGE_BASE).facts
    memory = memory_of(facts.rows(facts.find("who directed the copper lantern?").subject), "movie")
    assert (memory[0].key, memory[0].value) == ("movie", "The Copper Lantern") and memory[
        1
    ].key == "directed_by"


def test_rows_that_share_a_name_stay_apart_in_a_prepared_set(tmp_path):
    (tmp_path / "years.csv").write_text(table := "name,year,boats\nTin,2020,3\nTin,2021,5\nElm,2020,4\n")
    (tmp_path / "q.csv").write_text(
        "question,answers,reference\nhow many boats had Tin in 2021?,5,Tin had 5.\n"
    )
    prepare(str(tmp_path / "years.csv"), tmp_path / "q.csv", tmp_path / "out")
    [record], _, _ = splits(tmp_path / "out")
    assert (record.memory, record.references, table_of(tmp_path / "out").read_text()) == ([], [], table)


def test_one_file_is_split_by_topic_and_loses_no_record(tmp_path):
    records = [one | {"question": question} for one in film_records(30, 0) for question in ("a?", "b?")]
    path = write_lines(tmp_path / "mine.jsonl", records)
    prepare(str(path), None, tmp_path / "out")
    found = splits(tmp_path / "out")
    films = [
        {slot.value for record in some for slot in record.memory if slot.key == "movie"} for some in found
    ]
    assert [len(some) for some in films] == [24, 3, 3] and preset_of(tmp_path / "out") == "default"
    assert sorted(int(record.id) for some in found for record in some) == list(range(1, 61))
    with pytest.raises(InputError, match="replaced by its own parts"):
        prepare(str(tmp_path / "out" / "train.jsonl"), None, tmp_path / "out")


def test_references_that_name_no_value_get_a_warning(tmp_path, caplog):
    path = write_lines(
        tmp_path / "mine.jsonl", [one | {"references": ["He did."]} for one in film_records(20, 0)]
    )
    with caplog.at_level(logging.WARNING):
        assert next(iter(prepare(str(path), None, tmp_path / "out").linked.values())) == 0
    assert "little to copy" in caplog.text


@pytest.mark.parametrize("key", ["topic", "subject", "town"])
def test_a_topic_stays_on_one_side_whichever_key_holds_it(tmp_path, key):
    (path := tmp_path / "a.jsonl").write_text(
        (FILES / "topic-in-slot.jsonl").read_text().replace('"topic"', f'"{key}"')
    )
    prepare(str(path), None, tmp_path / "out")
    towns = [{record.memory[0].value for record in some} for some in splits(tmp_path / "out")]
    assert all(towns) and sum(map(len, towns)) == len(set.union(*towns))


def test_rows_that_repeat_a_question_are_one_record(tmp_path):
    prepare(str(FILES / "facts.xlsx"), FILES / "one-row-per-reference.csv", tmp_path)
    [record], _, _ = splits(tmp_path)
    assert (record.answers, len(record.references)) == (["Zoë Quill"], 2)


def test_a_pipe_inside_a_value_does_not_part_the_answers(tmp_path):
    prepare(str(FILES / "pipe-facts.csv"), FILES / "pipe-questions.csv", tmp_path)
    assert splits(tmp_path)[0][0].answers == ["Sea | Sky Ltd"]


def test_a_question_about_a_near_name_is_skipped_and_the_nearest_is_offered(tmp_path, caplog):
    (path := tmp_path / "q.csv").write_text(
        (FILES / "questions.csv").read_text().replace("Elm Rock", "Elm Rock 2")
    )
    assert sum(prepare(str(FILES / "facts.csv"), path, tmp_path / "out").kept.values()) == 1
    assert "q.csv:3: no such subject" in caplog.text and "nearest: 'Elm Rock'" in caplog.text


def test_the_public_sources_in_their_other_layouts(tmp_path):
    assert (
        prepare("webnlg", FILES / "webnlg3", tmp_path).kept["test"] == 1 and splits(tmp_path)[2][0].references
    )
    folder = shutil.copytree(FILES / "webnlg3", tmp_path / "in")
    (folder / "dev" / "a.xml").rename(folder / "dev" / "A.XML")
    assert prepare("webnlg", folder, tmp_path).kept["dev"] == 1
    prepare("squad", FILES / "squad-flat.json", tmp_path)
    assert [record.references for some in splits(tmp_path) for record in some] == [["Ida Quill"]]
    query = {"query_id": 1, "query": "a", "passages": {"passage_text": ["b"], "is_selected": [-1]}}
    prepare("msmarco", write_lines(tmp_path / "hf.json", [query]), tmp_path)
    assert next(read_records(tmp_path / "test.jsonl")).passages[0].selected is None


def test_a_url_that_cannot_be_used_is_refused_before_any_work(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    web = "https://a.invalid/run"
    for call in (
        lambda: prepare("demo", None, "gs://bucket/run"),
        lambda: replicate(data, Path("s3://bucket/run")),
        lambda: train(data, web),
        lambda: train(web, "run"),
        lambda: hmgen.load(web),
    ):
        with pytest.raises(InputError, match=r"://\S+/run: this cannot be a URL"):
            call()
    assert not any(tmp_path.iterdir())
