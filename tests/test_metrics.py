import json

import pytest

from hmgen.errors import InputError
from hmgen.eval.metrics import pair_texts, score, score_by
from hmgen.records import Record

MEMORY = [("movie", "Fog"), ("actor", "Ida"), ("actor", "Ida Quill"), ("star", "IDA QUILL"), ("year", "1997")]


def case(**fields):
    return Record(**{"topic": "Fog", "memory": MEMORY} | fields)


def test_each_metric_averages_over_its_own_cases():
    records = [case(answers=["1997"])] * 2 + [case(answers=["Ida", "Ida Quill"])] * 2
    texts = ["Fog, 1997, with ida quill.", "Fog.", "Ida Quill and Ida Quill.", "Ida and Ida Quill in 1997."]
    assert score(records, texts) == {
        "cases": 4,
        "c_single": 50,
        "c_part": 75,
        "c_perfect": 50,
        "enrich": 0.5,
        "redundancy": 0.25,
        "mentioned": None,
        "unsupported": 0,
        "wrong_role": 0,
        "asked_role": None,
        "bleu": None,
        "bleu_complete": None,
        "bleu_signature": None,
    }


@pytest.mark.parametrize("text", ["Ida Quill stars.", "Set in Idaho."])
def test_an_answer_inside_a_longer_value_or_word_is_not_found(text):
    assert score([case(answers=["Ida"])], [text])["c_single"] == 0


def test_an_answer_outside_the_memory_is_found():
    assert score([case(answers=["Cleo Nash"])], ["It is Cleo Nash."])["c_single"] == 100


def test_a_form_is_a_mention_of_its_value():
    record = case(
        memory=[{"key": "date", "value": "1982-06-25", "forms": ["June 25"]}], answers=["1982-06-25"]
    )
    assert score([record], ["On June 25."])["c_single"] == 100
    assert score([record], ["On June 25, or 1982-06-25."])["redundancy"] == 1


def test_only_the_strict_protocol_counts_a_repeated_topic():
    texts = ["Fog is Fog, from 1997 and 1997."]
    assert score([case()], texts)["redundancy"] == 2
    assert score([case()], texts, "paper")["redundancy"] == 1


def test_answers_that_differ_in_case_are_one_answer():
    scores = score([case(answers=["Ida Quill", "ida quill"])], ["Ida Quill."])
    assert (scores["c_single"], scores["c_part"]) == (100, None)


def test_a_blank_answer_is_no_answer():
    scores = score([case(answers=[""])], ["Fog."])
    assert (scores["cases"], scores["c_single"], scores["c_part"]) == (1, None, None)


def test_no_cases_give_nulls():
    assert {name: value for name, value in score([], []).items() if value is not None} == {"cases": 0}


def test_bleu_is_over_every_prediction():
    references = ["Fog was made in 1997.", "Ida Quill stars in it.", "Nobody saw that film twice."]
    records = [case(references=[text]) for text in references]
    assert score(records, references)["bleu"] == pytest.approx(100)
    assert 0 < score(records, [references[0], "a b c d e f", "g h i j k l"])["bleu"] < 40
    assert score(records, ["", "", ""])["bleu"] == 0


def test_a_missing_reference_does_not_lift_the_brevity_penalty():
    records = [
        case(references=["a b c d e f g h i j k l"]),
        case(references=["m n o p", "q r s t", "u v w x"]),
        case(),
    ]
    scores = score(records, ["a b c d", "u v w x", "not scored at all"])
    assert scores["bleu"] == pytest.approx(36.788, abs=1e-3)  # exp(1 - 16 / 8)
    assert "nrefs:var" in scores["bleu_signature"]


def test_relations_are_scored_apart():
    records = [case(relation="year", answers=["1997"]), case(answers=["Ida"])]
    scores = score_by("relation", records, ["1997.", "1997."], "strict")
    assert {name: row["c_single"] for name, row in scores.items()} == {"year": 100, "(none)": 0}


def test_bad_arguments_are_input_errors():
    with pytest.raises(InputError, match="strict, paper"):
        score([], [], "loose")
    with pytest.raises(InputError, match="one text for each"):
        score([case()], [])


def pair(tmp_path, prediction_ids, record_ids):
    predictions, records = tmp_path / "predictions.jsonl", tmp_path / "records.jsonl"
    predictions.write_text("\n".join(json.dumps({"id": i, "text": i.upper()}) for i in prediction_ids))
    records.write_text("\n".join(json.dumps({"id": i, "memory": []}) for i in record_ids))
    return pair_texts(predictions, records)


def test_predictions_are_joined_by_id(tmp_path):
    records, texts = pair(tmp_path, "ba", "ab")
    assert ([record.id for record in records], texts) == (["a", "b"], ["A", "B"])


@pytest.mark.parametrize(
    ("prediction_ids", "record_ids", "message"),
    [
        ("a", "ab", "records.jsonl:2: .* no prediction for the id 'b'"),
        ("abc", "ab", "predictions.jsonl:3: no record .* 'c'"),
        ("aba", "ab", "predictions.jsonl:3: the id 'a' is also on line 1"),
        ("ab", "abb", "records.jsonl:3: the id 'b' is also on line 2"),
    ],
)
def test_ids_that_do_not_match_are_named(tmp_path, prediction_ids, record_ids, message):
    with pytest.raises(InputError, match=message):
        pair(tmp_path, prediction_ids, record_ids)


@pytest.mark.parametrize(
    ("value", "holds", "lacks"),
    [
        (
            "3",
            ["It is 3.", "2-3", "B-3", "three", "+3"],
            ["It is -3.", "(−3)", "minus 3", "-$3", "a .3 bore"],
        ),
        ("-3", ["It is -3.", "−3°C"], ["It is 3.", "2-3", "5 - 3"]),
        ("$3", ["It is $3."], ["It is -$3."]),
        ("A", ["It has grade A."], ["It is a light."]),
        ("US", ["In the US."], ["It helps us.", "Us too."]),
        ("LED", ["An LED."], ["It led the way."]),
        ("USA", ["in the usa"], []),
        ("Yes", ["It is yes."], []),
        ("3.10", ["Python 3.10."], ["Python 3.1."]),
        ("3.0", ["It is 3."], []),
    ],
)
def test_a_sign_a_case_or_a_zero_that_changes_the_value_counts(value, holds, lacks):
    record = Record(memory=[["k", value]], answers=[value])
    assert [score([record], [text])["c_single"] for text in holds + lacks] == [100] * len(holds) + [0] * len(
        lacks
    )


@pytest.mark.parametrize("key", ["movie", "topic", "Subject"])
def test_the_topic_is_no_enrichment_under_any_of_its_keys(key):
    assert score([Record(memory=[[key, "Tin"], ["year", "1997"]])], ["Tin is of 1997."])["enrich"] == 1


@pytest.mark.parametrize("named", [[], [{"key": "subject", "value": "Tin"}]])
def test_a_subject_may_be_said_once_for_each_of_its_facts(named):
    record = Record(memory=named + [{"subject": "Tin", "key": key, "value": key.upper()} for key in "xy"])
    assert [score([record], ["Tin. " * count])["redundancy"] for count in (1, 2, 4)] == [0, 0, 2]
