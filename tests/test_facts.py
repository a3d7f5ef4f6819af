"""A small table, trained with no settings, and asked as its owner would ask it."""

import json
import logging
import shutil

import jax
import pytest
from boats import CREW, boat_records, listed
from commands import command
from support import write_lines

import hmgen
from hmgen.records.prediction import NO_ANSWER

LARK = {"topic": "Tin Lark", "cabins": "4", "berths": "4", "class": "A", "rate": "120", "draught": "1.5"}
LARK |= {"is_free": False, "heated": "true", "speed": "low", "crew": ["Zoë Tegeth", "Al Berg"]}
LARK |= {"feature": "berths", "has_dinghy": "no"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boats")
    write_lines(folder / "train.jsonl", boat_records(16, 0))
    write_lines(folder / "dev.jsonl", boat_records(3, 1))
    (folder / "log").write_text(command("train", folder, "--out", folder / "run", "--set=feeder=numpy")[1])
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return hmgen.load(folder / "run")


def cited(prediction):
    keys = [key for key, value in LARK.items() for _ in (value if isinstance(value, list) else [value])]
    spans = [*prediction.copies, *(span for span in prediction.borrowed if span.source == "phrase")]
    return {prediction.text[span.start : span.end] + f" <{keys[span.slot]}>" for span in spans if span.slot}


@pytest.mark.parametrize(
    ("question", "text", "answers", "citations"),
    [
        (
            "what is the layout of Tin Lark?",
            "Tin Lark has 4 cabins and 4 berths.",
            ["4"],
            {"4 <cabins>", "4 <berths>"},
        ),
        ("how many berths does Tin Lark have?", "Tin Lark has 4 berths.", ["4"], {"4 <berths>"}),
        ("what class is Tin Lark?", "Tin Lark is a boat of class A.", ["A"], {"A <class>"}),
        ("what does Tin Lark cost?", "Tin Lark's rate is $120 a day.", ["120"], {"120 <rate>"}),
        ("can I hire Tin Lark?", "No, Tin Lark is booked up.", ["no"], {"booked up <is_free>"}),
        ("is Tin Lark for hire?", "Tin Lark is booked up.", ["no"], {"booked up <is_free>"}),
        ("how fsat is Tin Lark", "Tin Lark crawls along.", ["low"], {"crawls along <speed>"}),
        (
            "is Tin Lark warm, and how deep is it?",
            "Tin Lark is heated and draws 1.5m.",
            ["1.5", "yes"],
            {"heated <heated>", "1.5 <draught>"},
        ),
        ("does Tin Lark have a dinghy?", "Tin Lark has no dinghy.", ["no"], {"has no dinghy <has_dinghy>"}),
    ],
)
def test_each_fact_is_stated_and_cited_to_its_own_slot(model, question, text, answers, citations):
    prediction = model.answer(question, LARK, min_confidence=0.3)
    assert (prediction.text, sorted(prediction.answers), cited(prediction)) == (text, answers, citations)
    assert set(prediction.picks) <= set(prediction.stated) and prediction.unstated == []


def test_a_yes_or_no_from_a_table_is_put_in_the_runs_own_words(folder, tmp_path):
    steps = ["select", "whether", "column:is free", "=", "1", "where", "label:is free", "=", "slot:0", ")"]
    stored = {"made_from": {}, "queries": {"can i hire @": {"steps": steps, "confidence": 1}}}
    run = shutil.copytree(folder / "run", tmp_path / "run")
    (run / "templates.json").write_text(json.dumps(stored))
    (tmp_path / "boats.csv").write_text("name,is_free,cabins\nTin Lark,FALSE,4\nIron Gull,TRUE,2\n")
    found = hmgen.load(run).answer("can I hire Tin Lark?", kb=tmp_path / "boats.csv")
    assert (found.text, found.answers) == ("No, Tin Lark is booked up.", ["no"])


def test_a_list_is_whole_and_in_the_tables_order_however_long(model):
    crew = [f"{name} {number}" for number in range(5, 0, -1) for name in CREW]
    assert (
        model.answer("who sails Tin Lark?", LARK | {"crew": crew}).text
        == f"Tin Lark is sailed by {listed(crew)}."
    )


@pytest.mark.parametrize(
    "question",
    [
        "who built Tin Lark?",
        "what is the fuel cost of Tin Lark?",
        "how deep are the lockers of Tin Lark?",
        "how fast is Tin Lark, and who owns it?",
        "how fast is Iron Gull?",
    ],
)
def test_what_the_table_cannot_answer_is_refused(model, question):
    prediction = model.answer(question, LARK)
    assert (prediction.text, prediction.no_answer, prediction.answers) == (NO_ANSWER, True, [])
    assert prediction.confidence < 0.5


def test_the_threshold_decides_and_half_an_answer_is_none(model):
    doubtful, known = "how fast is Tin Lark upwind?", "how fast is Tin Lark?"
    assert [model.answer(doubtful, LARK, min_confidence=least).no_answer for least in (0, None)] == [
        False,
        True,
    ]
    assert model.answer(known, LARK, min_confidence=1).no_answer
    assert model.answer("what is the layout of Tin Lark?", {"topic": "Tin Lark", "cabins": "4"}).no_answer
    with pytest.raises(hmgen.InputError, match="from 0 to 1"):
        model.answer(known, LARK, min_confidence=50)


def test_describing_states_every_fact_and_a_required_slot_is_added(model):
    described = model.answer("", LARK, describe=True)
    assert described.stated == list(range(len(LARK) + 1)) and "for hire" not in described.text
    memory = [
        ("topic", "Tin Lark"),
        ("cabins", "4"),
        {"key": "berths", "value": 4, "required": True},
        ("speed", "high"),
    ]
    assert model.answer("how fast is Tin Lark?", memory).text == "Tin Lark is quick and has 4 berths."


def test_what_the_writer_never_met_is_put_by_a_template_or_in_parts(model):
    assert (
        model.answer("how fast is Tin Lark?", LARK | {"speed": "medium"}).text
        == "The speed of Tin Lark is medium."
    )
    fleet = [
        {"subject": boat, "key": "cabins", "value": n} for boat, n in [("Tin Lark", 2), ("Iron Gull", 3)]
    ]
    assert model.answer("", fleet).text == "Tin Lark has 2 cabins. Iron Gull has 3 cabins."
    assert model.answer("", []).text == NO_ANSWER


def test_after_a_warm_up_no_record_of_128_items_compiles(model, caplog):
    model.warm_up()
    with jax.log_compiles(), caplog.at_level(logging.WARNING):
        for size in (1, 20, 40, 100):
            question = "who sails Tin Lark" + " please" * size
            assert model.answer(question, LARK | {"crew": [f"P {n}" for n in range(size)]}).answers
    assert not caplog.records


def test_the_commands_report_what_was_learned(folder):
    log = (folder / "log").read_text()
    assert "dev, 'crew': 3 right, 0 refused, 0 wrong" in log and "warning" not in log
    assert json.loads((folder / "run" / "calibration.json").read_text()).keys() == {"slope", "bias"}
    asked = [
        ("how fast is Tin Lark?", ["low"]),
        ("how swift is Tin Lark?", ["low"]),
        ("what class is Tin Lark?", []),
    ]
    records = [
        {"question": q, "answers": a, "memory": LARK, "type": str(n)} for n, (q, a) in enumerate(asked)
    ]
    path = write_lines(folder / "asked.jsonl", records)
    scores = json.loads(command("eval", folder / "run", path, "--by-type", "--json", "--batch-size=1")[0])
    assert [scores["by_type"][str(n)][name] for n, name in enumerate(("right", "refused", "wrong"))] == [
        100
    ] * 3
    command("explain", folder / "run", path, "--out", folder / "page.html", "--limit=1")
    assert "confidence 0.99" in (folder / "page.html").read_text()
