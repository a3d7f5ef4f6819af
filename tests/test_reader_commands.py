"""The readers, trained by the command on a tiny world, and used as a caller would."""

import itertools
import json
import random
import shutil

import numpy as np
import pytest
from commands import command
from support import outcome, read_lines, train, write_lines

import hmgen
from hmgen.eval.explanation import explain
from hmgen.records import Record
from hmgen.records.prediction import NO_ANSWER_PRESENT
from hmgen.runs.folder import RunFolder

STEPS = 260
TINY = {"width": 16, "word_width": 8, "selector_width": 8, "passage_tokens": 16, "candidates": 3}
TINY |= {"batch_size": 16, "min_count": 12, "dropout": 0, "word_dropout": 0, "eval_every": STEPS}
TINY |= {"learning_rate": 0.015, "steps": STEPS, "decay_steps": STEPS, "save_every": STEPS - 5}
COPY = TINY | {"model": "reader-copy", "warm_start_steps": 5, "beam": 3, "no_answer_above": 0.5}
QUESTION = "who built Żelazo?"
PASSAGES = ["Ombra was built by Bo Rask in 1901.", "Żelazo  was built by Иван Quill in 1954.", "It rains."]


def world(count, seed):
    rng = random.Random(seed)

    def name():
        return "".join(rng.choices("bdklmrstaeiou", k=6)).title()

    for number in range(count):
        mills = [(name(), f"{name()} {name()}", str(rng.randint(1800, 1999))) for _ in range(3)]
        mill, builder, year = mills[0]
        question, answer = rng.choice(
            [(f"who built {mill}?", builder), (f"when was {mill} built?", year), (f"is {mill} old?", "Yes")]
        )
        texts = ["{} was built by {} in {}.".format(*one) for one in mills]
        passages = [{"text": text, "selected": text == texts[0]} for text in rng.sample(texts, 3)]
        kind = question.split()[0]
        yield {"id": number, "question": question, "passages": passages, "references": [answer], "type": kind}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    write_lines(folder / "train.jsonl", world(500, 0))
    write_lines(folder / "test.jsonl", world(12, 1))
    train(folder, folder / "run", devices=2, **COPY)
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return hmgen.load(folder / "run")


def test_it_selects_copies_an_unseen_name_cites_it_and_ends(model):
    prediction = model.answer(QUESTION, PASSAGES)
    assert (prediction.text, prediction.passage, prediction.truncated) == ("Иван Quill", 1, False)
    [quote] = prediction.borrowed
    assert PASSAGES[1][quote.source_start : quote.source_end] == prediction.text[quote.start : quote.end]
    assert model.answer("when was Ombra built?", PASSAGES).text == "1901"


def test_neither_the_order_of_passages_nor_their_labels_change_the_answer(model):
    passages = [*PASSAGES, "Żelazo was built by Cleo Nash in 1954."]  # as good as another
    found = set()
    for order in itertools.permutations(passages):
        prediction = model.answer(QUESTION, [{"text": text, "selected": text == order[0]} for text in order])
        found.add((order[prediction.passage], prediction.text, prediction.log_prob))
    assert len(found) == 1


def test_relevance_changes_the_choice_but_not_whether_there_is_an_answer(model):
    def answer(texts, relevances):
        passages = [{"text": text, "relevance": one} for text, one in zip(texts, relevances, strict=True)]
        return model.answer(QUESTION, passages)

    assert answer(PASSAGES, [100, 0, 0]).passage == 0
    assert answer(PASSAGES, [-100] * 3) == model.answer(QUESTION, PASSAGES)
    assert answer(PASSAGES[:1], [100]).no_answer


@pytest.mark.parametrize("passages", [PASSAGES[:1], [], [" "]])
def test_it_says_when_no_passage_answers(model, passages):
    prediction = model.answer(QUESTION, passages)
    assert (prediction.text, prediction.no_answer, prediction.borrowed) == (NO_ANSWER_PRESENT, True, [])


def test_it_says_a_word_of_its_own_unless_it_is_limited_to_the_sources(model):
    assert model.answer("is Ombra old?", PASSAGES).text == "Yes"
    limited = model.answer("is Ombra old?", PASSAGES, source_words=True).text
    assert limited and "yes" not in limited.lower()


def test_a_trace_replays_the_answer(model):
    trace = model.trace(QUESTION, PASSAGES)
    assert trace.tokens == ["Иван", "Quill", "<end>"]
    assert trace.log_probs.sum() == pytest.approx(model.answer(QUESTION, PASSAGES).log_prob, abs=1e-3)
    assert [name for name in trace.values if not trace.gradient(1, name).any()] == ["P_word"]  # It is a copy.


def test_the_page_marks_the_copied_span(model):
    page = explain(model, [Record(question=QUESTION, passages=PASSAGES)])
    assert "<mark>Иван Quill</mark>" in page and 'href="#case-1-passage-1"' in page and "Gradient" in page


def test_eval_scores_both_passages_by_type_and_answer_writes_official_candidates(folder):
    test = folder / "test.jsonl"
    scores = json.loads(command("eval", folder / "run", test, "--json")[0])
    assert (scores["cases"], scores["selector_accuracy"], set(scores["by_type"])) == (
        12,
        100,
        {"who", "when", "is"},
    )
    assert scores["rouge_l"] == scores["gold_passage"]["rouge_l"] == pytest.approx(100)
    (folder / "out.json").write_text(command("answer", folder / "run", test, "--format=msmarco")[0])
    assert read_lines(folder / "out.json") == [
        {"query_id": record["id"], "answers": record["references"]} for record in read_lines(test)
    ]


def test_a_record_or_an_option_of_the_other_kind_is_refused(model, folder):
    with pytest.raises(hmgen.InputError, match="record 1: a reader needs passages"):
        next(model.answer_all([{"memory": []}]))
    assert "--short does not apply" in command("answer", folder / "run", "--short", status=2)[1]


def test_a_stopped_run_on_two_devices_resumes_to_the_same_bits(folder, tmp_path):
    run = shutil.copytree(folder / "run", tmp_path / "run")
    shutil.rmtree(RunFolder(run).checkpoint_path(STEPS))
    assert f"resuming from step {STEPS - 5}" in train(folder, run, devices=2, **COPY)
    assert outcome(run) == outcome(folder / "run")


@pytest.mark.slow
def test_the_papers_reader_starts_from_word_vectors_and_learns_with_l2(folder, tmp_path):
    (tmp_path / "glove.txt").write_text(f"zebra{' 1' * 8}\nBuilt{' 9' * 8}\n")
    settings = TINY | {"model": "reader", "loss": "l2", "steps": 40, "word_vectors": tmp_path / "glove.txt"}
    assert "vectors for 1 of" in train(folder, tmp_path / "run", **settings)
    model = hmgen.load(tmp_path / "run")
    np.testing.assert_allclose(model.params["words"][model.vocabulary.question_words.id("built")], 9, atol=1)
    prediction = model.answer("is Ombra old?", PASSAGES)
    assert (prediction.text, prediction.no_answer) == ("Yes", None) and prediction.passage in range(3)
