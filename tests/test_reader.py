"""Both readers on random weights in float64, and their losses."""

from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from support import assert_trees_close, config_of, pad, random_model

from hmgen.attention import LOG_ZERO
from hmgen.models.examples import Shape
from hmgen.models.probe import Probe
from hmgen.models.reader.batch import SELECTED
from hmgen.models.reader.config import READER, READER_COPY
from hmgen.models.reader.featuriser import PassageFeaturiser
from hmgen.models.reader.losses import cross_entropies, squared_distances
from hmgen.models.reader.quoting import Said, render
from hmgen.models.reader.selectors import selection_loss
from hmgen.text.vocabulary import Index, Vocabulary
from hmgen.text.words import words_of
from hmgen.token_ids import END

WORDS = ["the", "of", "is", "yes", ".", "mill", "who", "built"]
VOCABULARY = Vocabulary(Index(WORDS[:5]), Index(WORDS), Index(), Index())
MILL = "The mill is old. The mayor of Tin built the mill."
CASES = [("who built the Tin mill?", MILL, "yes the mayor of Tin"), ("", "Tin.", "zebra"), ("who?", "", "")]
SHAPE = Shape(7, 13, 7)
both = pytest.mark.parametrize("name", [READER, READER_COPY])


@pytest.fixture(autouse=True, scope="module")
def float64():
    with jax.enable_x64():
        yield


@cache
def tiny(name):
    sizes = {"width": 4, "selector_width": 3, "passage_tokens": 13, "candidates": 3}
    config = config_of(name, decoder_layers=2, bidirectional=name == "reader-copy", **sizes)
    return random_model(config, VOCABULARY)


def batch_of(name, cases=CASES, shape=SHAPE):
    config = tiny(name)[0].config
    encoder, examples = PassageFeaturiser(VOCABULARY, config), []
    for question, passage, answer in cases:
        candidates = encoder.candidates(question, [passage, "Of the sea."] if passage else [])
        candidates[:1, 0] = SELECTED
        examples.append(encoder.example(question, passage, answer)._replace(candidates=candidates))
    return pad(examples, 4, shape, config)


@partial(jax.jit, static_argnums=0)
def _everything(model, params, batch):
    probe = Probe()
    log_probs = model.apply({"params": params}, batch, probe, method="token_log_probs")
    return probe.seen | {
        "log_probs": log_probs,
        "scores": model.apply({"params": params}, batch, method="select"),
    }


def seen(name, batch):
    return jax.device_get(_everything(*tiny(name), batch))


@both
def test_distributions_sum_to_one_even_with_nothing_to_copy(name):
    found = seen(name, batch_of(name))
    copies = found.get("P_item", np.zeros((4, 1, 1)))
    np.testing.assert_allclose(found["P_word"].sum(-1) + copies.sum(-1), 1, rtol=1e-12)
    assert not copies[3].any() and (found["log_probs"] > -100).all()


@both
def test_padding_and_neighbours_change_nothing(name):
    together, alone = seen(name, batch_of(name)), seen(name, batch_of(name, CASES[:1], Shape(9, 20, 9)))
    np.testing.assert_allclose(together["log_probs"][0], alone["log_probs"][0, :7], atol=1e-12)
    np.testing.assert_allclose(together["scores"][0, :2], alone["scores"][0, :2], atol=1e-12)


@both
def test_no_step_sees_its_own_or_a_later_token(name):
    batch = batch_of(name)
    other = batch._replace(targets=batch.targets.copy())
    other.targets[0, 2:] = VOCABULARY.words.id("is")
    before, after = seen(name, batch)["P_word"], seen(name, other)["P_word"]
    np.testing.assert_array_equal(after[:, :3], before[:, :3])
    assert (after[0, 3] != before[0, 3]).any()


@both
def test_a_passages_score_goes_with_it_and_owes_nothing_to_its_label(name):
    batch = batch_of(name)
    swapped = jax.tree.map(lambda x: x[:, [1, 0, 2]], batch.candidates)._replace(
        labels=batch.candidates.labels
    )
    before, after = seen(name, batch)["scores"], seen(name, batch._replace(candidates=swapped))["scores"]
    assert_trees_close(after[:2, :2], before[:2, [1, 0]], 1e-12)
    assert before[0, 0] != before[0, 1]


def test_the_papers_reader_follows_its_equations():
    params, batch = tiny("reader")[1], batch_of("reader")

    def lstm(weights, xs, h=None, c=None):
        width, hs = len(weights["state"]), []
        h, c = (np.zeros(width), np.zeros(width)) if h is None else (h, c)
        for x in xs:
            gates = x @ weights["Dense_0"]["kernel"] + weights["Dense_0"]["bias"] + h @ weights["state"]
            i, f, _, o = np.split(1 / (1 + np.exp(-gates)), 4)
            c = f * c + i * np.tanh(np.split(gates, 4)[2])
            hs.append(h := o * np.tanh(c))
        return np.array(hs), h, c

    def softmax(x):
        return np.exp(x) / np.exp(x).sum(-1, keepdims=True)

    def attend(weights, h, H):
        c = softmax((h @ weights["W_s"] + weights["b"]) @ H.T) @ H
        return np.tanh(np.hstack([h, c]) @ weights["W_c"]["kernel"] + weights["W_c"]["bias"])

    words, encoders = params["words"], params["encoders"]
    Hq, *question = lstm(encoders["question"]["forward"], words[batch.question.words[0, :6]])
    h, *passage = lstm(encoders["passage"]["forward"], words[batch.passage.words[0]])
    Hm, *match = lstm(encoders["match"]["forward"], attend(encoders["attend"], h, Hq))
    start = [np.concatenate(parts) for parts in zip(question, passage, match, strict=True)]
    h = lstm(params["decoder_1"], lstm(params["decoder_0"], words[[END, *batch.targets[0, :-1]]], *start)[0])[
        0
    ]
    expected = softmax(attend(params["attend"], h, Hm) @ params["U"]["kernel"] + params["U"]["bias"])
    np.testing.assert_allclose(seen("reader", batch)["P_word"][0], expected, rtol=1e-10)


def test_both_losses_add_up_the_items_that_output_one_token():
    words, items = np.array([0, 0, 0.1, 0.2, 0.1]), np.array([0.1, 0.2, 0.25, 0.05, 0])
    logs = [np.tile(np.where(p > 0, np.log(p + 1e-300), LOG_ZERO), (2, 1)) for p in (words, items)]
    arguments = jax.device_put((*logs, np.array([3, ~0, ~0, ~1, 0]), np.array([3, ~0])))
    np.testing.assert_allclose(np.exp(-cross_entropies(*arguments)), [0.3, 0.45])
    merged = np.array([0.1, 0.3, 0.1, 0.45, 0.05])
    np.testing.assert_allclose(squared_distances(*arguments), ((merged - np.eye(5)[[1, 3]]) ** 2).sum(1))


@pytest.mark.parametrize(
    ("labels", "may_abstain", "probability"),
    [([2, 1, 2], False, 4 / 6), ([2, 1, 0], True, 1 / 4), ([1, 1, 0], True, 1 / 4), ([0, 0, 0], False, 1)],
)
def test_the_selectors_loss(labels, may_abstain, probability):
    loss = selection_loss(jnp.log(jnp.arange(1.0, 4)), jnp.array(labels), may_abstain)
    assert np.exp(-loss) == pytest.approx(probability)


def test_a_span_is_traced_to_where_it_goes_on_and_keeps_its_spelling():
    texts = {"passage": words_of("It's $3.50 for the tea, or the U.S. rate."), "question": words_of("Price?")}
    rate = texts["passage"].folded.index("u")
    said = [Said("price", "question", 0), Said("is"), Said("the", "passage", 6)]
    said += [Said(word, "passage", rate + n) for n, word in enumerate(["u", ".", "s", ".", "rate"])]
    text, quotes = render(said, texts, VOCABULARY)
    assert text == "Price is the U.S. rate"
    found = [
        (q.source, text[q.start : q.end], texts[q.source].text[q.source_start : q.source_end]) for q in quotes
    ]
    assert found == [("question", "Price", "Price"), ("passage", "the U.S. rate", "the U.S. rate")]


def test_sentences_end_at_full_stops_but_not_in_names_or_numbers():
    words = words_of("Dr. J. Quill paid 3.50 for it.Then she left! and came back")
    assert [*map(words.quote, words.sentences)] == [
        "Dr. J. Quill paid 3.50 for it.",
        "Then she left!",
        "and came back",
    ]


def test_without_teacher_forcing_a_step_is_fed_the_models_own_word():
    model, params = tiny("reader")
    free, batch = (
        model.clone(config=model.config.model_copy(update={"teacher_forcing": False})),
        batch_of("reader"),
    )

    def distributions(batch):
        probe = Probe()
        free.apply({"params": params}, batch, None, probe, method="loss")
        return probe.seen["P_word"]

    found = np.asarray(jax.jit(distributions)(batch))
    own = batch._replace(targets=found.argmax(axis=-1).astype(np.int32))
    np.testing.assert_allclose(found, seen("reader", own)["P_word"], atol=1e-12)
    assert abs(found - seen("reader", batch)["P_word"]).max() > 1e-3
