"""WebNLG and VANiLLa, on invented files in their layouts, and the written forms of their values."""

import json
import shutil
from pathlib import Path

import pytest
from commands import command

from hmgen import InputError
from hmgen.data_pipelines.prepare import build, prepare
from hmgen.eval.metrics import score
from hmgen.eval.pairing import pair_predictions
from hmgen.records import Record
from hmgen.text.names import written_forms

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        ("1982-06-25", {"June 25, 1982", "25 June 1982", "25th of June 1982"}),
        ("2001-03-12", {"March 12th, 2001"}),
        ("23900.0", {"23900", "23,900"}),
        ("1500.0 (metres)", {"1,500 metres", "1500.0 metres"}),
        ("3", {"three"}),
        ("Twilight (band)", {"Twilight"}),
        ("France", {"French"}),
        ("Suárez F.C.", {"Suárez FC", "Suarez"}),
    ],
)
def test_a_value_has_its_usual_forms(value, forms):
    assert forms <= set(written_forms(value))


@pytest.mark.parametrize("value", ["1982", "1982-02-30", "0-670-03380-4", "007", "3.5", "Ida Quill"])
def test_a_year_a_code_or_a_plain_name_has_no_other_form(value):
    assert written_forms(value) == []


def test_webnlg_is_a_graph_whose_every_node_is_required():
    splits, _ = build("webnlg", FIXTURES / "webnlg")
    [record] = splits["train"]
    assert [(slot.subject, slot.key, slot.value) for slot in record.memory] == [
        (None, "subject", "Ida Quill"),
        ("Ida Quill", "birthDate", "1982-06-25"),
        ("Ida Quill", "birthPlace", "Ostrev, Norway"),
        ("Ostrev, Norway", "areaTotal", "1500.0 (square kilometres)"),
    ]
    assert record.must_mention == [slot.value for slot in record.memory] and not record.answers
    assert [score([record], [text])["mentioned"] for text in (*record.references, "Ostrev.")] == [
        100,
        100,
        25,
    ]
    assert [record.relation for record in splits["test"]] == ["Food", "Artist"]  # in order, and once each


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("</entries>", "", r"invented\.xml: not valid XML .*line"), (" | Norway", "", "entry Id1: expected")],
)
def test_a_bad_webnlg_file_names_the_cause(tmp_path, old, new, message):
    file = shutil.copytree(FIXTURES / "webnlg", tmp_path / "in") / "dev" / "invented.xml"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        prepare("webnlg", tmp_path / "in", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_challenges_bleu_ignores_case_accents_and_spacing_and_splits_the_categories(tmp_path):
    prepare("webnlg", FIXTURES / "webnlg", tmp_path)
    (tmp_path / "system.txt").write_text(
        "zebu pie is a dish from france .\nBo Rask sings polka,and is good.\n"
    )
    out, _ = command(
        "score", tmp_path / "system.txt", tmp_path / "test.jsonl", "--protocol=webnlg2017", "--json"
    )
    scores = json.loads(out)
    assert scores["bleu_seen"] == pytest.approx(100)
    assert scores["bleu_unseen"] == pytest.approx(
        100 * (7 / 9 * 5 / 8 * 4 / 7 * 3 / 6) ** 0.25 * 2.718282 ** (-1 / 9)
    )
    (tmp_path / "system.txt").write_text("one line\n")
    with pytest.raises(InputError, match="each of 2 records"):
        pair_predictions(tmp_path / "system.txt", tmp_path / "test.jsonl", "webnlg2017")


def test_the_challenge_reads_three_references_and_takes_a_missing_one_as_empty():
    long = "a b c d e f g h i j k l"
    record = Record(memory=[], relation="Food", references=[long])
    assert score([record], ["a b c d e"], "webnlg2017")["bleu"] == pytest.approx(100)  # no brevity penalty
    record = Record(memory=[], relation="Food", references=["x", "y", "z", long])
    assert score([record], [long], "webnlg2017")["bleu"] == 0


def test_vanilla_puts_its_known_answer_in_the_memory():
    splits, _ = build("vanilla", FIXTURES / "vanilla")
    [record] = splits["test"]
    assert [(s.key, s.value) for s in record.memory] == [("subject", "Zoë Rask"), ("P19", "Ostrev, Norway")]
    assert record.must_mention == record.answers == ["Ostrev, Norway"]
    assert sorted(r.id for r in splits["train"] + splits["dev"]) == ["1", "2"]
    assert score([record], [record.references[0].upper()], "vanilla")["bleu"] == pytest.approx(100)


def test_vanilla_without_its_labels_says_so(tmp_path):
    shutil.copytree(FIXTURES / "vanilla", tmp_path / "in", ignore=shutil.ignore_patterns("*.csv"))
    with pytest.raises(InputError, match=r"Train\.json:1: question 1 has no relation"):
        build("vanilla", tmp_path / "in")
