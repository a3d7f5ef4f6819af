"""Rematerialisation, bfloat16 activations and low-rank adapters, on a tiny T5."""

import re
import runpy
import shutil
from functools import cache
from pathlib import Path

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from commands import finish
from forked import Forked
from support import outcome, read_lines, train
from tiny_t5 import save_tiny_t5

import hmgen
from hmgen.models import adapters
from hmgen.models.fine_tuning import Linear
from hmgen.models.parameters import by_name, chosen, replaced
from hmgen.models.t5.network import Architecture, distance_buckets, position_bias
from hmgen.records import read_records
from hmgen.runs.folder import RunFolder
from hmgen.train.config import resolve
from hmgen.train.first_params import first_params

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests" / "fixtures"


@pytest.fixture(scope="module")
def step_of():
    """For some settings: the loss and gradient of training, and what its backward pass keeps."""
    model = hmgen.load(STORED / "format-4" / "t5")
    params = jax.tree.map(lambda x: x * 0.7, model.params)  # Off the minimum, where the gradient is noise.
    batch = model.batch(list(read_records(STORED / "format-3" / "data" / "test.jsonl"))[:4])

    @cache
    def step(**settings):
        module = model.module.clone(config=model.config.model_copy(update=settings))

        def loss(params):
            noise = module.draw_noise(jax.random.split(jax.random.key(0), 4), batch)
            return module.apply({"params": params}, batch, noise, method="training_loss")

        kept = jax.tree.leaves(jax.eval_shape(lambda params: jax.vjp(loss, params)[1], params))
        return *jax.device_get(jax.jit(jax.value_and_grad(loss))(params)), kept

    return step


def distance(found, expected):
    return optax.tree.norm(optax.tree.sub(found, expected)) / optax.tree.norm(expected)


def test_remat_gives_the_same_gradient_and_keeps_less(step_of):
    (loss, gradient, kept), (found, slope, fewer) = step_of(), step_of(remat=True)
    assert found == pytest.approx(loss, rel=1e-6) and distance(slope, gradient) < 1e-5
    assert sum(x.size for x in fewer) < sum(x.size for x in kept) / 2


def test_activations_are_bfloat16_and_the_loss_and_gradient_float32(step_of):
    (loss, gradient, kept), (found, slope, mixed) = step_of(), step_of(activations="bfloat16")
    assert {leaf.dtype.name for leaf in jax.tree.leaves((found, slope))} == {"float32"}
    assert found == pytest.approx(loss, rel=0.02) and 1e-4 < distance(slope, gradient) < 0.1
    hidden = [
        {x.dtype.name for x in some if x.shape[::2] == (4, 24) and x.ndim == 3} for some in (kept, mixed)
    ]
    assert "bfloat16" not in hidden[0] and hidden[1] - {"bool"} == {"bfloat16"}


def test_a_product_of_bfloat16_is_summed_in_float32():
    ones = jnp.ones((1, 4096), jnp.bfloat16)  # A sum in bfloat16 would stall at 256.
    found = Linear(1, use_bias=False).apply({"params": {"kernel": jnp.ones((4096, 1))}}, ones)
    assert found.dtype == jnp.bfloat16 and found.item() == 4096


def test_a_linear_layer_with_an_adapter_is_a_dense_one_with_the_merged_kernel():
    normal = np.random.default_rng(0).standard_normal
    shapes = {"kernel": (5, 3), "bias": (3,), adapters.DOWN: (5, 2), adapters.UP: (2, 3)}
    params, x = (
        {name: normal(shape, np.float32) for name, shape in shapes.items()},
        jnp.asarray(normal((4, 5))),
    )
    expected = nn.Dense(3).apply({"params": adapters.merged({"layer": params})["layer"]}, x)
    np.testing.assert_allclose(Linear(3).apply({"params": params}, x), expected, atol=1e-5)


@pytest.mark.parametrize("both_ways", [False, True])
def test_the_position_bias_equals_a_lookup(both_ways):
    sizes, length = Architecture(1, 1, 3, 1, 1, 1, 1, buckets=8, max_distance=20), 30
    table = jnp.asarray(np.random.default_rng(0).normal(size=(8, 3)))
    ahead = np.arange(length)[None] - np.arange(length)[:, None]
    expected = table.T[:, distance_buckets(length, sizes, both_ways)[ahead + length - 1]]
    np.testing.assert_array_equal(position_bias(table, length, sizes, both_ways)[0], expected)


def test_the_gradient_of_the_position_biases_has_no_scatter():
    model = hmgen.load(STORED / "format-4" / "t5")
    batch = model.batch(list(read_records(STORED / "format-3" / "data" / "test.jsonl"))[:1])

    def loss(tables):
        return model.loss(replaced(model.params, tables), batch)

    tables = chosen(model.params, lambda name: name.endswith("distances"))
    program = jax.jit(jax.grad(loss)).lower(tables).as_text()
    assert len(jax.tree.leaves(tables)) == 2 and "scatter" not in program


@pytest.mark.slow
def test_adapters_learn_leave_the_published_weights_and_hand_on_what_they_learned(data, tmp_path):
    run, published = tmp_path / "run", save_tiny_t5(tmp_path, is_gated=True)
    settings = {"model": "t5", "init_from": published, "beam": 1, "steps": 40, "adapter_rank": 2}
    assert "names no pretrained kernel" in train(data, run, status=2, adapted="[query]", **settings)
    settings |= {"adapted": '["*/q", decoder/*/feed]', "activations": "bfloat16", "remat": True}
    train(data, run, **settings)
    folder, model = RunFolder(run), hmgen.load(run)
    first = by_name(first_params(resolve("default", None, {"init_from": published}), model.vocabulary))
    last, moments = by_name(model.params), by_name(folder.latest("optimizer").items["optimizer"]["mu"])
    ups = [name for name in last if name.endswith(adapters.UP)]
    assert len(ups) == 2 + 4 + 2 * 3 and all(last[name].any() for name in ups)
    published_names = {name for name in first if re.match("encoder|decoder|pieces|words_", name)}
    assert moments.keys() == last.keys() - published_names
    assert all(np.array_equal(first[name], last[name]) for name in published_names)
    losses = [row["loss"] for row in read_lines(run / "metrics.jsonl") if "loss" in row]
    assert losses[-1] < losses[0] / 2

    again = shutil.copytree(run, tmp_path / "again")
    shutil.rmtree(RunFolder(again).checkpoint_path(40))
    assert "adapter_rank was 2" in train(data, again, status=2, **settings | {"adapter_rank": 4})
    assert "resuming from step 30" in train(data, again, **settings) and outcome(again) == outcome(run)

    batch, loss = model.batch(list(read_records(data / "dev.jsonl"))), jax.jit(model.loss)
    started = first_params(resolve("default", None, {"init_from": run}), model.vocabulary)
    assert not any(leaf.any() for name, leaf in by_name(started).items() if name in ups)
    assert float(loss(started, batch)) == pytest.approx(float(loss(model.params, batch)), rel=1e-4)


def compare_the_memory_of_wide_layers():
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "step_memory.py"))
    shallow = benchmark["XL"]._replace(encoder_layers=3, decoder_layers=3, pieces=128)
    memory = benchmark["step_memory"](benchmark["LARGE"], 512, shallow)
    # Unsharded, the state alone is 4.4 GB. If XLA keeps each layer's gathered weights, a step needs over 3.
    assert memory.arguments < 1.05 * 4.4 / 8 and memory.total < 2.2, memory


@pytest.mark.slow
def test_by_xlas_analysis_sharding_and_remat_shrink_a_step_of_flan_t5_xls_layers():
    finish(Forked(compare_the_memory_of_wide_layers, devices=8))
