from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from commands import command, finish
from forked import Forked
from support import train

from hmgen import runtime
from hmgen.attention import register_score
from hmgen.eval.gradient_suite import cases
from hmgen.gradcheck import GradientCheck, check
from hmgen.loss import register_loss
from hmgen.models.gradient_cases import MASKS
from hmgen.models.published.config import VARIANTS

X = np.array([0.3, -1.2, 0.7])


@pytest.mark.slow
def test_the_command_passes_every_function_and_the_papers_model():
    names = ["additive_attention", "luong_attention", "history_attention", "cumulative_attention"]
    names += ["pointers", "gate_mixture", "answer_loss", "sparsemax", "entmax15", "hs-cumuattn"]
    assert set(cases(0)) >= {*names, *VARIANTS}  # test_model.py has the other models' gradients.
    *lines, verdict = command("gradcheck", *(f"--only={name}" for name in names))[0].splitlines()[1:]
    rows = {tuple(line.split()[:2]): line.split()[2:6] for line in lines}
    for name in names:
        for mask in ("full", "partial", "empty"):
            assert max(map(float, rows[name, mask])) <= 1e-6
        assert min(map(float, rows[name, "full"])) > 0  # Exactly 0 would mean that nothing was compared.
    assert verdict.endswith("passed")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["faithful", "reader-copy"])
def test_the_default_models_losses_have_the_right_gradient(name):
    function, arguments, _ = cases(0)[name]
    checker = GradientCheck(function, reverse_only=True, seed=0)  # The command takes every order and mode.
    assert all(checker(*arguments(np.array(mask))).passed for mask in MASKS.values())


def test_the_command_fails_on_a_wrong_gradient():
    out, _ = command("gradcheck", "--only", "wrong-gradient", status=1)
    assert out.count("FAILED") == 3


@pytest.mark.slow
def test_a_runs_own_loss_is_checked_with_all_that_was_registered_for_it(data, tmp_path):
    def register(slope):
        """Only the score's `gain` gets its gradient through the hand-written rule."""
        scaled = jax.custom_vjp(lambda gain: 2 * gain)
        scaled.defvjp(lambda gain: (2 * gain, None), lambda _, dy: (slope * dy,))
        register_score(
            "checked",
            lambda query, keys, v: scaled(v["gain"]) * jnp.tanh(query[None] + keys) @ v["weights"],
            lambda key, hidden: {"gain": jnp.ones(()), "weights": jnp.linspace(-1, 1, hidden)},
        )

    def verdicts(*arguments, status):
        rows = command("gradcheck", tmp_path, *arguments, status=status)[0].splitlines()[1:-1]
        return {row.split()[0]: row.split()[-1] for row in rows if "(no slope)" not in row}

    register(slope=2.002)
    register_loss("checked", lambda values: values["g"] ** 2)
    own = {"score": "checked", "normaliser": "sparsemax", "extra_losses": "{checked: 1}", "frozen": "[W_g]"}
    train(data, tmp_path, steps=2, width=4, **own)
    found = verdicts(status=1)
    assert (
        {name for name in found if found[name] == "FAILED"}
        == {n for n in found if n.endswith("gain")}
        != set()
    )
    assert "W_g" not in found and len(found) > 20

    register(slope=2)
    assert set(verdicts(data / "dev.jsonl", "--only=*/gain", status=0).values()) == {"ok"}
    register_loss("checked", lambda values: values["g"] * jax.lax.stop_gradient(values["g"]))
    assert set(verdicts("--only=b_g", status=1).values()) == {"FAILED"}
    assert "names no parameter that trains" in command("gradcheck", tmp_path, "--only=W_g", status=2)[1]


@pytest.mark.slow
def test_a_stored_run_passes_in_every_mode_and_order():
    out, err = command("gradcheck", Path(__file__).parent / "fixtures" / "format-4" / "t5")
    *_, together, verdict = out.splitlines()
    assert all(0 < float(error) <= 1e-6 for error in together.split()[2:6]) and verdict.endswith("passed")
    assert "owing" in out and "pieces" not in out and not err


def test_a_wrong_second_derivative_is_caught_though_the_first_is_right():
    sine = jax.custom_jvp(jnp.sin)
    sine.defjvps(lambda dx, _y, x: dx * jnp.cos(jax.lax.stop_gradient(x)))
    errors = check(sine, X)
    assert max(errors.forward, errors.reverse) < 1e-9 and min(errors.forward_2nd, errors.reverse_2nd) > 0.1


def test_a_small_wrong_gradient_is_not_hidden_by_a_large_right_one():
    assert not check(lambda a, b: 1000 * a + 1e-3 * jax.lax.stop_gradient(b), X, X).passed


def test_a_gradient_of_nan_fails():
    assert check(lambda x: jnp.where(x > 0, jnp.sqrt(x), 0), X).worst == np.inf


@pytest.mark.parametrize(("slope", "passes"), [(1, True), (1.0001, False)])
def test_a_custom_vjp_is_checked_in_reverse_only(slope, passes):
    sine = jax.custom_vjp(jnp.sin)
    sine.defvjp(lambda x: (jnp.sin(x), x), lambda x, dy: (slope * dy * jnp.cos(x),))
    errors = check(sine, X, reverse_only=True)
    assert errors.passed == passes and errors.forward is None


def test_float32_pytrees_and_masks_are_accepted_and_x64_is_put_back():
    assert check(lambda d, mask: {"y": jnp.tanh(d["x"]) * mask}, {"x": np.float32(X)}, X > 0).passed
    assert jnp.ones(1).dtype == np.float32


def check_beside_another_default_device():
    used = []

    def function(x):
        used.append(jax.config.jax_default_device)
        return x**2

    with jax.default_device(jax.devices()[1]):
        assert check(function, X).passed and set(used) == {jax.devices("cpu")[0]}


def test_the_check_keeps_to_the_cpu_whatever_the_default_device():
    finish(Forked(check_beside_another_default_device, devices=2))


def test_a_kink_nearby_is_no_failure():
    assert check(jnp.abs, np.array([5e-4])).passed


def test_nothing_to_check_is_an_error():
    with pytest.raises(ValueError, match="nothing to check"):
        check(lambda n: n * 1.0, 3)


def test_this_xla_has_every_compiler_option_that_is_asked_of_it():
    for options in (runtime.QUICK_COMPILATION, runtime.compiler_options(is_light=True, is_lean=True)):
        assert jax.jit(jnp.negative, compiler_options=options)(1) == -1
