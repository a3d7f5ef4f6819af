"""Greedy and beam decoding, in float64, on random weights."""

import itertools
from functools import partial

import jax
import numpy as np
import pytest
from support import (
    RECORDS,
    VOCABULARY,
    answerer_of,
    batch_of,
    tiny_model,
)

from hmgen.decoding.beams import TIE, DecodingOptions
from hmgen.decoding.search import search
from hmgen.errors import InputError
from hmgen.models.published.config import VARIANTS
from hmgen.models.published.module import PublishedModule
from hmgen.models.tracing import probed_pass
from hmgen.records import Record
from hmgen.token_ids import END, PAD, UNKNOWN


@pytest.fixture(autouse=True, scope="module")
def float64():
    with jax.enable_x64():
        yield


@partial(jax.jit, static_argnums=(0, 3, 4))
def decode(model, params, batch, beam, no_repeats=False):
    return model.apply(
        {"params": params},
        batch,
        ~batch.targets.any(axis=1),
        DecodingOptions(beam, no_repeats),
        method=search,
    )


def talkative(name, seed):
    """Sharp random weights that mix words with copies and seldom end, so that a beam has work to do."""
    model, params = tiny_model(name)
    rng = np.random.default_rng(seed)
    params = jax.tree.map(lambda x: x + 0.7 * rng.normal(size=x.shape), params)
    params["b_words"][END] -= 3
    params["b_words"][UNKNOWN] += 2
    return model, params


def replay(model, params, batch, tokens):
    log_probs, seen = jax.device_get(probed_pass(model, params, batch._replace(targets=np.int32(tokens)), {}))
    return log_probs.sum(axis=1), seen


def assert_equals_replay(model, params, batch, found):
    log_prob, seen = replay(model, params, batch, found.tokens)
    np.testing.assert_allclose(found.log_prob, log_prob, atol=1e-10)
    for row, step in np.argwhere(found.tokens < 0):
        holds_it = (batch.values[row] == ~found.tokens[row, step]) & (batch.keys[row] != PAD)
        likelihoods = np.where(holds_it, seen["P_slot"][row, step], -1)
        assert found.slots[row, step] == (likelihoods >= likelihoods.max() * np.exp(-TIE)).argmax()
    assert UNKNOWN not in found.tokens and (found.tokens[2] >= 0).all()  # Row 2 has no memory.
    return seen


@pytest.mark.parametrize("name", VARIANTS)
def test_stepwise_decoding_equals_teacher_forcing(name):
    copies = words = 0
    for seed in range(8):
        model, params = talkative(name, seed)
        batch = batch_of(model.config)
        found = jax.device_get(decode(model, params, batch, 1))
        seen = assert_equals_replay(model, params, batch, found)
        for row, step in np.argwhere(found.tokens != PAD):
            choices = dict(enumerate(seen["P_word"][row, step, END:], start=END))
            choices |= {
                ~j: p for j, p in enumerate(np.bincount(batch.values[row], seen["P_slot"][row, step]))
            }
            assert found.tokens[row, step] == next(
                t for t in choices if choices[t] >= max(choices.values()) * np.exp(-TIE)
            )
        copies, words = copies + (found.tokens < 0).sum(), words + (found.tokens > END).sum()
    assert copies > 10 and words > 10


@pytest.mark.parametrize("name", ["hs-cumuattn", "checklist"])
def test_a_beam_whose_winner_changes_parent_equals_a_forced_replay(name):
    changed_parent = 0
    for seed in range(12):
        model, params = talkative(name, seed)
        batch = batch_of(model.config)
        greedy, beam = (jax.device_get(decode(model, params, batch, width)) for width in (1, 3))
        assert_equals_replay(model, params, batch, beam)
        left_the_best_path = (beam.tokens != greedy.tokens) & (beam.tokens < 0)
        changed_parent += left_the_best_path[:, :-2].any()
    assert changed_parent > 1


def every_answer():
    """Of up to two tokens, from a memory of two values."""
    tokens = [*range(END + 1, len(VOCABULARY.words)), ~0, ~1]
    return [[*words, END, PAD, PAD][:3] for n in range(3) for words in itertools.product(tokens, repeat=n)]


def test_a_wide_beam_finds_the_likeliest_of_all_answers():
    model, params = talkative("genqa", 3)
    model = PublishedModule(model.config.model_copy(update={"max_tokens": 2}), model.sizes)
    answers = every_answer()
    batch = batch_of(model.config, [RECORDS[1]] * len(answers), rows=len(answers))
    log_probs, _ = replay(model, params, batch, answers)
    found = decode(model, params, jax.tree.map(lambda x: x[:1], batch), 1000)
    assert found.tokens[0].tolist() == answers[log_probs.argmax()]


@pytest.mark.parametrize("beam", [1, 3])
def test_a_record_has_the_same_answer_alone_and_beside_a_large_one(beam):
    large = Record(question="who is in " * 9, memory=[["actor", f"P{n}"] for n in range(50)])
    copies = 0
    for seed in range(4):
        model, params = talkative("hs-cumuattn", seed)
        answerer = answerer_of(model.config, VOCABULARY, params)
        alone = list(answerer.answer_all(RECORDS, beam=beam, batch_size=1))
        assert list(answerer.answer_all([large, *RECORDS], beam=beam))[1:] == alone
        copies += sum(len(prediction.copies) for prediction in alone)
    assert copies


def test_a_batch_that_shrinks_as_it_ends_gives_each_record_its_own_answer():
    model, params = talkative("hs-cumuattn", 1)
    params["b_words"][END] += 3
    records = [Record(memory=[["actor", f"P{n}.{k}"] for k in range(n % 6)]) for n in range(15)]
    answerer = answerer_of(model.config, VOCABULARY, params)
    alone = list(answerer.answer_all(records, beam=3, batch_size=1))
    assert list(answerer.answer_all(records, beam=3)) == alone
    assert len({len(prediction.text.split()) for prediction in alone}) > 2


@pytest.mark.parametrize("beam", [1, 3])
def test_no_repeats_lets_no_value_be_copied_twice_from_whichever_slot(beam):
    def repeats(tokens):
        return sum(len(row[row < 0]) - len(set(row[row < 0])) for row in np.asarray(tokens))

    unguarded = 0
    for seed in range(8):
        model, params = talkative("hs-cumuattn", seed)
        batch = batch_of(model.config)
        found = jax.device_get(decode(model, params, batch, beam, True))
        assert_equals_replay(model, params, batch, found)
        assert repeats(found.tokens) == 0
        unguarded += repeats(decode(model, params, batch, beam).tokens)
    assert unguarded > 5


def test_an_answer_that_the_limit_ends_says_so():
    model, params = talkative("hs-cumuattn", 0)
    params["b_words"][END] = -50
    assert next(answerer_of(model.config, VOCABULARY, params).answer_all(RECORDS[:1])).truncated


@pytest.mark.parametrize("beam", [1, 4])
def test_a_list_whose_orders_tie_comes_out_in_one_order_whatever_the_rounding(beam):
    """Unseen values under one key have one embedding, so only rounding could tell them apart."""
    model, params = tiny_model("genqa", "entities")
    batch = batch_of(model.config, [Record(memory=[["actor", f"P{n}"] for n in range(4)])])
    batch.identities[0, :4, 0] = 2 + np.arange(4)
    params = params | {"b_g": params["b_g"] - 9}
    orders = set()
    for seed in range(6):
        rounding = 1e-7 * np.random.default_rng(seed).normal(size=params["encoder"]["entities"].shape)
        encoder = params["encoder"] | {"entities": params["encoder"]["entities"][:1] + rounding}
        tokens = np.asarray(decode(model, params | {"encoder": encoder}, batch, beam, True).tokens[0])
        orders.add(tuple(tokens[tokens < 0].tolist()))
    assert orders == {(~0, ~1, ~2, ~3)}


@pytest.mark.parametrize(("length_penalty", "copy_bonus"), [(2.0, 0.0), (0.0, 3.0)])
def test_the_winner_has_the_highest_score_with_its_penalty_and_bonus(length_penalty, copy_bonus):
    model, params = talkative("genqa", 3)
    params["b_words"][END] += 6
    config = model.config.model_copy(
        update={"max_tokens": 2, "length_penalty": length_penalty, "copy_bonus": copy_bonus}
    )
    answers = np.array(every_answer())
    log_probs, _ = replay(
        model, params, batch_of(config, [RECORDS[1]] * len(answers), rows=len(answers)), answers
    )
    merits = (log_probs + copy_bonus * (answers < 0).sum(axis=1)) / (answers != PAD).sum(
        axis=1
    ) ** length_penalty
    found = answerer_of(config, VOCABULARY, params).answer("", RECORDS[1].memory, beam=64)
    assert found.log_prob == pytest.approx(log_probs[merits.argmax()], abs=1e-4)
    assert merits.argmax() != log_probs.argmax()


def short_answerer():
    """And the log probability of each answer that it can give."""
    model, params = talkative("genqa", 3)
    params["b_words"][END] += 6
    config, answers = model.config.model_copy(update={"max_tokens": 2}), every_answer()
    log_probs, _ = replay(
        model, params, batch_of(config, [RECORDS[1]] * len(answers), rows=len(answers)), answers
    )
    return answerer_of(config, VOCABULARY, params), log_probs


def test_the_n_best_are_the_likeliest_in_order_and_can_be_scored_again():
    answerer, log_probs = short_answerer()
    found = answerer.answer("", RECORDS[1].memory, beam=64, n_best=5)
    assert [one.log_prob for one in found.alternatives] == pytest.approx(sorted(log_probs)[:-6:-1], abs=1e-4)
    assert (found.alternatives[0].text, found.alternatives[0].copies) == (found.text, found.copies)
    scored = answerer.log_probs([RECORDS[1]] * 5, [one.text for one in found.alternatives])
    assert [one.sum() for one in scored] == pytest.approx(
        [one.log_prob for one in found.alternatives], abs=1e-4
    )


def test_samples_follow_the_model_and_the_seed_and_not_the_batch():
    answerer, log_probs = short_answerer()

    def drawn(count=2000, **options):
        return [
            one.log_prob for one in answerer.answer_all([RECORDS[1]] * count, **{"temperature": 1} | options)
        ]

    first, likeliest = drawn(), round(log_probs.max(), 4)
    # The unknown word is never said, which leaves a little more for the others.
    assert np.exp(likeliest) - 0.03 < first.count(likeliest) / 2000 < 0.95 and len(set(first)) > 10
    assert drawn(20, batch_size=1) == first[:20] != drawn(128, seed=1)[:20]
    assert set(drawn(128, temperature=1e-6)) == {answerer.answer("", RECORDS[1].memory, n_best=1).log_prob}
    with pytest.raises(InputError, match="no beam"):
        drawn(beam=2)
