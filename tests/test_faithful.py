"""The faithful model, trained by the command on a tiny world, and used as a caller would."""

import json
import random
import shutil

import jax
import numpy as np
import pytest
from commands import command
from support import (
    outcome,
    pad,
    train,
    write_lines,
)

import hmgen
from hmgen.decoding.beams import DecodingOptions
from hmgen.decoding.search import search
from hmgen.models.examples import Shape
from hmgen.models.tracing import probed_pass
from hmgen.records import Record
from hmgen.records.prediction import NO_ANSWER
from hmgen.runs.folder import RunFolder

STEPS = 300
FAITHFUL = {"model": "faithful", "width": 24, "max_tokens": 24, "batch_size": 16, "graph_layers": 1}
FAITHFUL |= {"learning_rate": 0.01, "min_count": 3, "dropout": 0, "steps": STEPS, "decay_steps": STEPS}
FAITHFUL |= {"eval_every": STEPS, "save_every": STEPS - 10}
MEMORY = [("movie", "Où Es-Tu"), ("year", "1954"), ("director", "黒澤 明")]
MEMORY += [("actor", name) for name in ("Ida Quill", "Bo Rask", "Cleo Nash")]


def world(count, seed):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choices("bdklmrstaeiou", k=6))

    for _ in range(count):
        film, director, odd, *cast = (f"{word()} {word()}".title() for _ in range(rng.randint(4, 6)))
        year, key = str(rng.randint(1930, 2020)), (word(), word())
        named = cast[: rng.choice((1, 3, 3))]  # A third of the references omit part of the cast.
        listed = " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
        memory = [["movie", film], ["year", year], ["director", director], *(["actor", a] for a in cast)]
        question, answers, reference = rng.choice(
            [
                (f"who directed {film}?", [director], f"{film} is a {year} film by {director}."),
                (f"who directed {film}?", [director], f"{film} is a Danish film by {director}."),
                (f"who is in {film}?", cast, f"{film} stars {listed}."),
                ("", [], f"The {key[0]} {key[1]} of {film} is {odd}."),
            ]
        )
        if not question:
            memory = [{"subject": film, "key": "_".join(key), "value": odd}]
        yield {"question": question, "memory": memory, "answers": answers, "references": [reference]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faithful")
    write_lines(folder / "train.jsonl", world(600, 0))
    train(folder, folder / "run", **FAITHFUL)
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return hmgen.load(folder / "run")


def test_it_picks_and_names_every_answer_though_references_omit_some(model):
    prediction = model.answer("who is in Où Es-Tu?", MEMORY)
    assert (prediction.picks, prediction.no_answer, prediction.missing) == ([3, 4, 5], False, [])
    first, second, third = (MEMORY[copy.slot][1] for copy in prediction.copies[1:])
    assert prediction.text == f"Où Es-Tu stars {first}, {second} and {third}."


def test_an_enriched_answer_adds_a_fact_of_the_memory_and_a_short_one_does_not(model):
    assert model.answer("who directed Où Es-Tu?", MEMORY).text == "Où Es-Tu is a 1954 film by 黒澤 明."
    short = model.answer("who directed Où Es-Tu?", MEMORY, short=True)
    assert {copy.slot for copy in short.copies} == {0, 2}


def test_it_says_when_the_memory_holds_no_answer(model):
    prediction = model.answer("who is in Où Es-Tu?", MEMORY[:3])
    assert (prediction.text, prediction.no_answer, prediction.picks, prediction.copies) == (
        NO_ANSWER,
        True,
        [],
        [],
    )


def test_the_words_of_a_new_key_are_copied_and_traced(model):
    prediction = model.answer("", [{"subject": "Tin", "key": "runwayLength", "value": "Oslo Fjord"}])
    assert prediction.text == "The runway length of Tin is Oslo Fjord."
    borrowed = [(b.source, b.slot, prediction.text[b.start : b.end]) for b in prediction.borrowed]
    assert borrowed == [("key", 0, "runway"), ("key", 0, "length"), ("subject", 0, "Tin")]


def test_answers_references_slot_order_and_padding_change_nothing(model):
    plain = Record(question="who is in Où Es-Tu?", memory=MEMORY)
    told = plain.model_copy(update={"answers": ["1954"], "references": ["1954."], "relation": "year"})
    assert list(model.answer_all([told], batch_size=1)) == list(model.answer_all([plain], batch_size=1))
    text = "Où Es-Tu stars Bo Rask, Zed and 1954."
    records = [plain, Record(question=plain.question, memory=MEMORY[::-1]), Record(memory=[])]
    examples = [model._featuriser(r).with_reference(text) for r in records]

    padded, _ = probed_pass(model.module, model.params, pad(examples, 4, Shape(9, 30, 20), model.config), {})
    alone = model.trace(plain.question, MEMORY, text).log_probs
    np.testing.assert_allclose(padded[0][: len(alone)], alone, atol=1e-4)
    np.testing.assert_allclose(padded[0], padded[1], atol=1e-4)
    assert np.isfinite(padded).all()


def test_a_record_with_too_much_to_copy_from_is_refused(model):
    with pytest.raises(hmgen.InputError, match="the limit is 4,096"):
        model.answer("", [{"key": "year", "value": 1, "forms": list(range(2, 4098))}], describe=True)


def test_a_trace_replays_the_answer(model):
    prediction, trace = (call("who is in Où Es-Tu?", MEMORY) for call in (model.answer, model.trace))
    assert trace.log_probs.sum() == pytest.approx(prediction.log_prob, abs=1e-3)
    assert (trace.values["pick"][: len(MEMORY)] > 0.5).tolist() == [False] * 3 + [True] * 3
    assert trace.gradient(2, "h")[2].any() and not trace.gradient(2, "h")[3:].any()


def test_the_commands_report_picks_and_no_answer(folder):
    record = {
        "question": "who is in Où Es-Tu?",
        "memory": MEMORY,
        "relation": "actor",
        "answers": ["Bo Rask"],
    }
    path = write_lines(folder / "one.jsonl", [record])
    assert json.loads(command("answer", folder / "run", path)[0])["picks"] == [3, 4, 5]
    assert (
        json.loads(command("eval", folder / "run", path, "--unanswerable", "--json")[0])["no_answer"] == 100
    )


@pytest.mark.slow
def test_a_stopped_run_with_the_other_feeder_resumes_to_the_same_bits(folder, tmp_path):
    run = shutil.copytree(folder / "run", tmp_path / "run")
    shutil.rmtree(RunFolder(run).checkpoint_path(STEPS))
    assert f"resuming from step {STEPS - 10}" in train(folder, run, **FAITHFUL, feeder="tf.data")
    assert outcome(run) == outcome(folder / "run")


def test_the_largest_record_under_the_widest_beam_needs_little_memory(model):
    batch = pad([], 1, Shape(16, 4096, 1), model.config)
    decode = jax.jit(lambda *args: model.module.apply(*args, DecodingOptions(64), method=search))
    program = decode.lower({"params": model.params}, batch, np.zeros(1, bool)).compile()
    assert program.memory_analysis().temp_size_in_bytes < 1 << 30
