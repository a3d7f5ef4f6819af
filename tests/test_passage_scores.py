"""MS MARCO's metrics, BM25, and comparing systems."""

import json
import math
import sys
from functools import cache

import pytest
from commands import command
from hypothesis import given
from hypothesis import strategies as st
from support import film_records, write_lines

from hmgen import InputError
from hmgen.eval import msmarco
from hmgen.eval.baselines import predict
from hmgen.eval.comparison import compare
from hmgen.eval.metrics import score_predictions
from hmgen.eval.pairing import pair_predictions
from hmgen.records import Prediction, Record
from hmgen.text.overlap import bm25, common_subsequence, rouge_l

REFERENCES = [
    {"query_id": 1, "answers": ["It's $3.50.", "cheap"]},
    {"query_id": 2, "answers": ["the red mill"]},
    {"query_id": 3, "answers": []},
    {"query_id": 4, "answers": ["No Answer Present."]},
]
CANDIDATES = [
    {"query_id": 2, "answers": ["No Answer Present."]},
    {"query_id": 1, "answers": ["it's it's $3.50"]},
]


@given(st.text("abc", max_size=70), st.text("abc", max_size=9))
def test_the_common_subsequence_is_that_of_the_plain_recursion(left, right):
    @cache
    def plain(a, b):
        if not (a and b):
            return 0
        return 1 + plain(a[1:], b[1:]) if a[0] == b[0] else max(plain(a[1:], b), plain(a, b[1:]))

    assert common_subsequence(left, right) == plain(left, right)


def test_precision_and_recall_each_take_their_best_reference():
    assert rouge_l("abcd", ["a", "abcdwxyz"]) == 1
    assert rouge_l("ab", ["abcd"]) == pytest.approx(2.44 * 0.5 / (0.5 + 1.44))
    assert rouge_l("", ["a"]) == 0


@pytest.mark.parametrize("has_spacy", [True, False])
def test_official_files_are_joined_by_id_and_scored_by_the_official_rules(tmp_path, monkeypatch, has_spacy):
    if not has_spacy:
        monkeypatch.setitem(sys.modules, "spacy", None)
    monkeypatch.setattr(msmarco, "_tokeniser", cache(msmarco._tokeniser.__wrapped__))
    monkeypatch.setattr(msmarco, "_line", msmarco._line.__wrapped__)
    files = write_lines(tmp_path / "c.json", CANDIDATES), write_lines(tmp_path / "r.json", REFERENCES)
    scores = score_predictions(*pair_predictions(*files, "msmarco"), "msmarco")
    # Six tokens, of which four match, against the closest references' 5 + 3.
    assert scores["bleu_1"] == pytest.approx(100 * 4 / 6 * math.exp(1 - 8 / 6))
    assert scores["rouge_l"] == pytest.approx(50 * 2.44 * (4 / 6) * 0.8 / (0.8 + 1.44 * 4 / 6))
    assert (scores["cases"], scores["wrong_no_answer"], scores["selector_accuracy"]) == (2, 50, None)
    assert scores["tokeniser"].startswith("spaCy" if has_spacy else "plain")


@pytest.mark.parametrize(
    ("candidates", "cause"),
    [(CANDIDATES[:1], "no prediction for the id '1'"), (REFERENCES, "c.json:1: .* has 2")],
)
def test_a_missing_or_a_double_candidate_is_refused(tmp_path, candidates, cause):
    files = write_lines(tmp_path / "c.json", candidates), write_lines(tmp_path / "r.json", REFERENCES)
    with pytest.raises(InputError, match=cause):
        pair_predictions(*files, "msmarco")


def test_bm25_chooses_a_passage_and_a_sentence_and_breaks_no_tie_by_position():
    assert bm25(["a"], [["a", "b"], ["c", "d"]]) == pytest.approx([math.log(2), 0])
    passages = [{"text": "It rains.", "selected": True}, {"text": "It is old. Ida built the mill."}]
    record = Record(question="who built the mill?", passages=passages, references=["Ida"])
    found = predict("bm25", record)
    assert (found.text, found.passage) == ("Ida built the mill.", 1)
    assert predict("bm25", record, gold_passage=True).passage == 0
    assert score_predictions([record] * 2, [found, Prediction(text="", passage=0)])["selector_accuracy"] == 50
    assert {predict("bm25", Record(passages=order)).text for order in (["a", "b"], ["b", "a"])} == {"b"}


def test_an_interval_is_paired_and_as_wide_as_theory_says():
    records = [Record(memory=[["k", "x"]], answers=["x"], references=["it is x , you see"])] * 400
    half = [Prediction(text="it is x , you see" if n % 2 else "no") for n in range(400)]
    better = [Prediction(text="it is x , you see" if n % 2 or n < 80 else "no") for n in range(400)]
    same, found = compare(records, [half, half, better])
    assert same["c_single"] == (50, 50, 0, 0, 0, 1) and same["bleu"].p == 1 and "c_perfect" not in same
    margin = 100 * 1.96 * math.sqrt(0.1 * 0.9 / 400)
    assert found["c_single"][2:5] == pytest.approx((10, 10 - margin, 10 + margin), abs=0.4)
    assert found["bleu"].score == pytest.approx(score_predictions(records, better)["bleu"])
    assert found["bleu"].low > 0 and found["bleu"].p < 0.01


def test_the_command_compares_each_system_with_the_first(tmp_path):
    records = list(film_records(30, 0))
    file = write_lines(tmp_path / "test.jsonl", records)
    right = write_lines(tmp_path / "right.jsonl", [{"text": record["references"][0]} for record in records])
    wrong = write_lines(tmp_path / "wrong.jsonl", [{"text": "It came out."}] * 30)
    [system] = json.loads(command("compare", file, wrong, right, "--json")[0])["systems"]
    assert system["metrics"]["c_single"]["low"] == 100
    assert "+100.00 to +100.00" in command("compare", file, wrong, right)[0]
