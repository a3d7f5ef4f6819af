import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jaxtyping import TypeCheckError

from hmgen import InputError, attention, loss
from hmgen.attention import LOG_ZERO, AttentionParams

ITEMS = jnp.array([[0.0], [100.0], [7.0]])
FIRST_TWO = jnp.array([True, True, False])
# tanh is 0 at the first item and 1 at the second, so v = log 3 weighs them 1 to 3.
PARAMS = AttentionParams(W=jnp.ones((1, 1)), U=jnp.ones((1, 1)), v=jnp.log(jnp.array([3.0])))
ZERO = jnp.zeros(1)


@pytest.fixture(params=[lambda function: function, jax.jit], ids=["plain", "jit"])
def call(request):
    return lambda function, *args: request.param(function)(*args)


def assert_close(found, expected):
    for a, b in zip(found, expected, strict=True):
        np.testing.assert_allclose(a, b, rtol=1e-5)


def test_additive_attention(call):
    assert_close(call(attention.additive_attention, PARAMS, ZERO, ITEMS, FIRST_TWO), ([75], [0.25, 0.75, 0]))


def test_luong_attention(call):
    W, b = jnp.array([[np.log(2) / 100]]), jnp.array([np.log(2) / 100])
    assert_close(call(attention.luong_attention, W, b, jnp.ones(1), ITEMS, FIRST_TWO), ([80], [0.2, 0.8, 0]))


def test_history_attention_sees_only_earlier_rows(call):
    assert_close(call(attention.history_attention, PARAMS, ZERO, ITEMS, 2), ([75], [0.25, 0.75, 0]))


def test_cumulative_attention_adds_the_history_to_the_query(call):
    params = PARAMS._replace(W=jnp.ones((2, 1)))
    found = call(attention.cumulative_attention, params, ZERO, jnp.array([-50.0]), ITEMS, FIRST_TWO)
    assert_close(found, ([90], [0.1, 0.9, 0]))


def test_pointers_average_keys_and_values(call):
    log_pM = call(attention.pointers, PARAMS, PARAMS, ZERO, ZERO, ITEMS, 0 * ITEMS, FIRST_TWO)
    assert_close(np.exp(log_pM), [0.375, 0.625, 0])


def test_gate_mixture(call):
    halves, pointer = jnp.log(jnp.array([0.5, 0.5])), jnp.array([np.log(0.2), np.log(0.8), LOG_ZERO])
    found = call(loss.gate_mixture, jnp.log(3.0), halves, pointer, FIRST_TWO)
    assert_close(map(np.exp, found), ([0.375, 0.375], [0.05, 0.2, 0], [0.75, 0.25]))


def test_the_loss_sums_a_value_over_its_slots_and_skips_padding(call):
    words, slots, choice = (jnp.log(jnp.array([row] * 3)) for row in ([0.1] * 4, [0.1, 0.2, 0.3], [0.4, 0.6]))
    found = call(loss.answer_loss, words, slots, choice, jnp.array([3, ~0, 0]), jnp.array([0, 1, 0]))
    assert found == pytest.approx(-np.log(0.1 * 0.4 * (0.1 + 0.3) * 0.6))


def test_a_fully_masked_row_attends_to_nothing():
    def context(params, items):
        return attention.additive_attention(params, ZERO, items, jnp.zeros(3, bool))[0].sum()

    found = jax.value_and_grad(context, (0, 1))(PARAMS, ITEMS)
    assert not any(leaf.any() for leaf in jax.tree.leaves(found))


def test_shapes_are_enforced_under_pytest():
    with pytest.raises(TypeCheckError, match="mask"):
        attention.additive_attention(PARAMS, ZERO, ITEMS, jnp.ones(2, bool))


def test_an_unregistered_score_says_how_to_register_it():
    with pytest.raises(InputError, match="register_score"):
        attention.registered_score("mine")


@pytest.mark.parametrize(
    ("normaliser", "scores", "weights"),
    [
        (attention.sparsemax, [1.0, 0.5, -1.0, 99.0], [0.75, 0.25, 0, 0]),
        (attention.entmax15, [1.6, 1.2, -1.0, 99.0], [0.64, 0.36, 0, 0]),
        (attention.sparsemax, [7.0, 7.0, 7.0, 7.0], [1 / 3, 1 / 3, 1 / 3, 0]),
        (attention.entmax15, [1e30, 0.0, -1e30, 0.0], [1, 0, 0, 0]),
    ],
)
def test_a_sparse_normaliser_has_exact_zeros(call, normaliser, scores, weights):
    assert_close(call(normaliser, jnp.array(scores), jnp.arange(4) < 3), weights)
    assert not call(normaliser, jnp.array(scores), jnp.zeros(4, bool)).any()


def test_the_coverage_penalty_counts_what_was_copied_before():
    copies = jnp.array([[0.75, 0.25], [0.5, 0.5], [0.0, 1.0]])
    assert_close(loss.coverage_penalty({"P_slot": copies}), [0, 0.75, 0.75])
