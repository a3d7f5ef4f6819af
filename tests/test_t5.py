"""The t5 family, from a tiny random T5: fine-tuned and untrained."""

import json
import re
import shutil

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from commands import command
from support import answerer_of, film_records, outcome
from tiny_t5 import save_tiny_t5

import hmgen
from hmgen.models.facts.batch import Items
from hmgen.models.t5.checklist import Marks, checklist, says
from hmgen.runs.folder import RunFolder

SETTINGS = "steps=400 decay_steps=400 learning_rate=0.03 batch_size=8 buckets=1 max_tokens=12 feeder=numpy"
SETTINGS += " beam=1 copy_bonus=0 eval_every=400 save_every=390"
MEMORY = [("movie", "Où </s> Es-Tu"), ("year", "1954"), ("directed_by", "黒澤 明")]
WHO = "who directed Où </s> Es-Tu?"


def train(data, run, source):
    return command(
        "train", data, "--out", run, "--init-from", source, *(f"--set={s}" for s in SETTINGS.split())
    )[1]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return save_tiny_t5(tmp_path_factory.mktemp("t5"), is_gated=False)


@pytest.fixture(scope="module")
def run(data, published, tmp_path_factory):
    run = tmp_path_factory.mktemp("tuned") / "run"
    train(data, run, published)
    return run


def test_it_learns_cites_and_answers_without_the_published_files(run, published):
    hidden = published.rename(published.with_name("gone"))
    try:
        model = hmgen.load(run)
        prediction = model.answer(WHO, MEMORY)
    finally:
        hidden.rename(published)
    assert prediction.text == "Où </s> Es-Tu was directed by 黒澤 明." and prediction.stated == [0, 2]
    trace = model.trace(WHO, MEMORY)  # The whole text at once agrees with the search's cache.
    assert trace.log_probs.sum() == pytest.approx(prediction.log_prob, abs=1e-3)
    assert trace.gradient(0, "m").any()


def test_a_beam_that_shares_its_cache_scores_each_text_as_one_pass_does(run):
    model = hmgen.load(run)
    records = [{"question": asked, "memory": MEMORY} for asked in ("when did Où </s> Es-Tu come out?", WHO)]
    found = list(model.answer_all(records, n_best=3, guarantees=False))  # They add a last stop.
    pairs = [(record, one) for record, best in zip(records, found, strict=True) for one in best.alternatives]
    whole = model.log_probs([record for record, _ in pairs], [one.text for _, one in pairs])
    assert len(pairs) > 2 and "1954" in found[0].text
    assert [one.log_prob for _, one in pairs] == pytest.approx([one.sum() for one in whole], abs=1e-3)
    assert list(model.answer_all(records, beam=3, guarantees=False))[1].text == found[1].text


def test_a_refilled_lane_gives_what_the_record_gets_alone(run):
    model = hmgen.load(run)
    records = list(film_records(7, 3))  # Eight rows have four lanes.
    together = list(model.answer_all(records, batch_size=8))
    alone = list(model.answer_all(records, batch_size=1))
    assert [one.text for one in together] == [one.text for one in alone]
    assert [one.log_prob for one in together] == pytest.approx([one.log_prob for one in alone], abs=1e-3)
    assert len({len(one.text.split()) for one in together}) > 1


def test_a_stopped_run_resumes_to_the_same_bits(data, run, published, tmp_path):
    copy = shutil.copytree(run, tmp_path / "run")
    shutil.rmtree(RunFolder(copy).checkpoint_path(400))
    assert "resuming from step 390" in train(data, copy, published)
    assert outcome(copy) == outcome(run)


def test_any_weights_state_each_required_fact_once_and_spell_no_name_or_number(run, monkeypatch):
    # Reading back would put a template in the place of a random text, and hide what the masks permit.
    monkeypatch.setattr("hmgen.models.t5.answerer.T5Answerer._restates_question", lambda *_: True)
    model = hmgen.load(run)
    assert " war " in model.vocabulary.words
    for seed in range(20):
        rng = np.random.default_rng(seed)
        params = jax.tree.map(lambda x, rng=rng: np.float32(rng.normal(size=x.shape)), model.params)
        found = answerer_of(model.config, model.vocabulary, params).answer(WHO, MEMORY, must_mention=["1954"])
        assert [found.text.count(value) for value in ("1954", "黒澤 明")] == [1, 1] and found.unstated == []
        rest = re.sub("|".join(value for _, value in MEMORY), "", found.text).lower()
        assert not re.search(r"\d|seven|paris", rest) and {*re.findall(r"\w+", rest)} <= {
            word.strip() for word in model.vocabulary.words.strings
        }


def test_with_no_training_a_model_that_writes_nonsense_gives_template_sentences(published, tmp_path):
    (tmp_path / "facts.csv").write_text("name,town,has_pool,built_by\nTin Inn,Ely,N,Ida Quill\n")
    arguments = [
        "--kb",
        tmp_path / "facts.csv",
        "-q",
        "Tin Inn",
        "--describe",
        "--min-confidence=1",
        "--format=hmgen",
    ]
    found = json.loads(command("answer", published, *arguments)[0])
    assert found["text"] == "The town of Tin Inn is Ely. Tin Inn has no pool and was built by Ida Quill."
    assert (found["stated"], found["no_answer"]) == ([0, 1, 2, 3], False)


def test_a_folder_that_is_no_t5_is_refused(tmp_path):
    save_tiny_t5(tmp_path, is_gated=True)
    (tmp_path / "model.safetensors").write_bytes(b"short")
    with pytest.raises(hmgen.InputError, match="weights are damaged"):
        hmgen.load(tmp_path)
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(hmgen.InputError, match="is not a T5"):
        hmgen.load(tmp_path)


def test_the_checklist_follows_values_through_their_spellings():
    # A subject, its fact in two spellings, and a fact that need not be said.
    columns = {"token": [~0, ~1, ~2, ~3], "value": [0, 1, 1, 2], "subject": [-1, 0, 0, 0]}
    columns = dict.fromkeys(Items._fields, (0,) * 4) | columns | {"position": [1, 1, 0, 0]}
    items = Items(**{name: jnp.array([column]) for name, column in columns.items()})
    previous, steps = jnp.array([[2, ~0, 7, ~2, *[7] * 9]]), jnp.arange(13)[None]
    when = jax.lax.cummax(says(items, previous) * steps[..., None], axis=1)
    found = checklist(items, when, steps, np.dtype("float32"))
    marks = Marks(*np.moveaxis(found.marks[0], -1, 0).tolist())
    assert found.owed[0, :5].tolist() == [2, 1, 1, 0, 0] and found.delay[0, -3:].tolist() == [0, 1, 2]
    assert (marks.is_owed[2], marks.is_about_latest[2]) == ([0, 1, 1, 0], [0, 1, 1, 1])
    assert (marks.is_said[4], marks.is_latest[4]) == ([1, 1, 1, 0], [0, 1, 1, 0])
