"""What a researcher can reach and change from outside, for every family."""

import shutil
from pathlib import Path

import jax
import numpy as np
import pytest
from support import (
    VOCABULARY,
    batch_of,
    config_of,
    first_params,
    outcome,
    random_model,
    read_lines,
    train,
)

import hmgen
from hmgen.decoding.beams import DecodingOptions
from hmgen.decoding.search import compiled_search
from hmgen.models.answerer import _token_log_probs
from hmgen.models.tracing import probed_pass
from hmgen.records import read_records
from hmgen.runs.folder import RunFolder
from hmgen.runs.stored_arrays import sha256

STORED = Path(__file__).parent / "fixtures" / "format-3"


@pytest.fixture(
    scope="module", params=[("faithful", "data"), ("reader", "passages")], ids=lambda pair: pair[0]
)
def loaded(request):
    """The cookbook does all this for a published model."""
    run, data = request.param
    return hmgen.load(STORED / run), list(read_records(STORED / data / "test.jsonl"))


def test_each_row_has_its_own_loss_and_a_seed_keeps_its_weights_under_vmap(loaded):
    model, records = loaded
    batch = model.batch(records)

    def of_seed(seed):
        params = model.module.init(jax.random.key(seed), batch)["params"]
        return (
            params,
            jax.vmap(model.loss, (None, 0))(params, batch),
            model.loss(params, model.batch(records[:1])),
        )

    params, rows, first = jax.jit(jax.vmap(of_seed))(np.array([5, 6]))
    assert sha256(jax.tree.map(lambda x: x[1], params)) == sha256(
        first_params(model.config, model.vocabulary, 6)
    )
    assert rows.shape == (2, len(records)) and len(set(rows.ravel().tolist())) == rows.size
    np.testing.assert_allclose(rows[:, 0], first, rtol=1e-5)


def test_texts_of_any_length_are_scored_by_one_program(loaded):
    model, records = loaded
    predictions = list(model.answer_all(records))
    said = [(record, one) for record, one in zip(records, predictions, strict=True) if not one.no_answer]
    scored = model.log_probs([record for record, _ in said], [one.text for _, one in said])
    assert [one.sum() for one in scored] == pytest.approx([one.log_prob for _, one in said], abs=1e-3)
    before = _token_log_probs._cache_size()
    assert [len(model.log_probs([said[0][0]], ["of " * n])[0]) for n in (0, 3, 6)] == [1, 4, 7]
    assert _token_log_probs._cache_size() == before > 0


def test_a_reader_lists_its_n_best():
    record = next(read_records(STORED / "passages" / "test.jsonl"))
    found = hmgen.load(STORED / "reader").answer(record.question, record.passages, n_best=2)
    assert found.alternatives[0].text == found.text != found.alternatives[1].text


def test_any_kept_checkpoint_loads(unbroken_run):
    run = RunFolder(unbroken_run)
    assert (
        sha256(hmgen.load(run.path, step=run.steps()[1]).params)
        == run.read(run.steps()[1]).progress.sha256["params"]
    )
    with pytest.raises(hmgen.InputError, match=r"no checkpoint of step 7; it kept .*120"):
        hmgen.load(run.path, step=7)


def test_every_attention_can_be_sparse_and_a_pointer_keeps_its_target_in_reach():
    names = config_of().attentions()
    config = config_of(width=5, hash_buckets=31, max_tokens=9, normaliser=dict.fromkeys(names, "sparsemax"))
    module, params = random_model(config, VOCABULARY)
    params = {name: 30 * x if name.endswith("_v") and name != "W_v" else x for name, x in params.items()}
    log_probs, seen = probed_pass(module, params, batch_of(config), {})
    for name, is_pointer in names.items():
        weights = seen[name][0, -1, :5]
        assert seen[name][0, -1].sum() == pytest.approx(1, abs=1e-5) and weights.all() == is_pointer, name
    assert log_probs.min() > -200
    batch = batch_of(config)
    found = compiled_search(module, DecodingOptions(beam=2), params, batch, ~batch.targets.any(axis=1))
    replayed, _ = probed_pass(module, params, batch._replace(targets=np.int32(found.tokens)), {})
    np.testing.assert_allclose(replayed.sum(axis=1), found.log_prob, atol=1e-3)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"normaliser": "sparsmax"}, "register_normaliser"),
        ({"normaliser": "{aHK: sparsemax}"}, "genqa has no attention 'aHK'"),
        ({"extra_losses": "{mine: 1}"}, "register_loss"),
    ],
)
def test_an_unknown_name_is_refused_before_any_work(data, tmp_path, settings, cause):
    assert cause in train(data, tmp_path / "run", status=2, **settings) and not any(tmp_path.iterdir())


def test_diagnostics_add_up_and_change_no_bit(data, unbroken_run, tmp_path):
    run = RunFolder(shutil.copytree(unbroken_run, tmp_path / "run"))
    shutil.rmtree(run.checkpoint_path(120))
    train(data, run.path, diagnose_every=10)
    assert outcome(run.path)[0] == outcome(unbroken_run)[0]
    row = next(row for row in read_lines(run.path / "metrics.jsonl") if "entropy/aQ" in row)
    norms = [value for name, value in row.items() if name.startswith("gradient_norm/")]
    assert np.linalg.norm(norms) == pytest.approx(row["gradient_norm"], rel=1e-3)
    assert all(0 < row[f"entropy/{name}"] < np.log(4) for name in ("aMK", "aMV", "pMK", "pMV"))
