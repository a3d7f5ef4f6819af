"""The benchmark's PyTorch model is hs-cumuattn: with our weights, it computes what we do."""

from pathlib import Path

import jax
import numpy as np
import pytest
from support import assert_trees_close, batch_of, tiny_model

import hmgen
from hmgen.records import read_records

pytest.importorskip("torch", reason="PyTorch comes with the bench extra")


@pytest.fixture(autouse=True)
def benchmarks_on_the_path(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")


@pytest.fixture
def model_and_params():
    model, params = tiny_model("hs-cumuattn")
    return model, jax.tree.map(np.float32, params)


def test_the_peer_gives_our_loss_and_gradients(model_and_params):
    from torch_peer import Peer, flatten, to_tensors

    model, params = model_and_params
    batch, peer = batch_of(model.config), Peer(params, model.config).eval()
    theirs = peer.loss(to_tensors(batch))
    theirs.backward()
    ours = jax.value_and_grad(lambda p, b: model.apply({"params": p}, b, method="training_loss"))
    loss, gradient = jax.jit(ours)(params, batch)
    assert theirs.item() == pytest.approx(float(loss), rel=1e-5)
    assert_trees_close(peer.gradients(), flatten(gradient), 1e-4)


def test_the_peer_gives_our_greedy_answers(papers_run, data):
    from torch_peer import Peer
    from torch_side import peer_answers

    model, records = hmgen.load(papers_run), list(read_records(data / "test.jsonl"))
    ours = [prediction.text for prediction in model.answer_all(records)]
    assert list(peer_answers(Peer(model.params, model.config).eval(), model, records)) == ours
