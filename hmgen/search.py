"""Greedy and beam decoding, as one loop that compiles whole. Greedy is a beam of 1."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen import decoder
from hmgen.attention import LOG_ZERO
from hmgen.dropout import NO_DROPOUT
from hmgen.encoding import Batch
from hmgen.history import History, block_size
from hmgen.model import MemoryModel
from hmgen.probe import Probe
from hmgen.vocabulary import END, PAD

_SHRINK, _SMALLEST_BATCH = 3, 24  # Each smaller batch is one more loop to compile.


class Decoding(NamedTuple):
    beam: int = 1
    no_repeats: bool = False


class Hypotheses(NamedTuple):
    tokens: Int[Array, "rows steps"]  # as in Batch.targets
    slots: Int[Array, "rows steps"]  # where the token is a copy, the likeliest slot with its value
    log_prob: Float[Array, " rows"]
    ended: Bool[Array, " rows"]


class _Given(NamedTuple):
    """What each row is decoded from."""

    source: decoder.Source
    masks: decoder.Masks
    value_vectors: Float[Array, "rows slots width"]
    values: Int[Array, "rows slots"]


class _Search(NamedTuple):
    t: Int[Array, ""]
    previous: Int[Array, " rows"]
    state: decoder.State
    history: History | None
    hypotheses: Hypotheses


def _top(scores: Float[Array, "rows n"], k: int) -> tuple[Float[Array, "rows k"], Int[Array, "rows k"]]:
    if k > 1:
        return jax.lax.top_k(scores, min(k, scores.shape[1]))  # type: ignore[return-value]
    # Two plain reductions vectorise on a CPU, and argmax does not.
    best = scores.max(axis=1, keepdims=True)
    positions = jnp.arange(scores.shape[1])[None]
    return best, jnp.where(scores == best, positions, positions[0, -1]).min(axis=1, keepdims=True)


def _candidates(
    log_words: Float[Array, "rows words"],
    log_slots: Float[Array, "rows slots"],
    values: Int[Array, "rows slots"],
    beam: int,
) -> tuple[Float[Array, "rows candidates"], Int[Array, "rows candidates"]]:
    """The log probabilities and tokens of the best words, and of every value."""
    rows, slots = values.shape
    can_be_said = jnp.arange(log_words.shape[1])[None] >= END  # neither PAD nor UNKNOWN
    word_scores, words = _top(jnp.where(can_be_said, log_words, -jnp.inf), beam)
    value_probs = jax.vmap(lambda p, ids: jax.ops.segment_sum(p, ids, slots))(jnp.exp(log_slots), values)
    copies = jnp.broadcast_to(~jnp.arange(slots), (rows, slots))
    return jnp.hstack([word_scores, jnp.log(value_probs)]), jnp.hstack([words, copies])


def _advance(
    model: MemoryModel, how: Decoding, vectors: dict[str, Array], given: _Given, now: _Search
) -> _Search:
    """One more token for every hypothesis."""
    beam, old, source = how.beam, now.hypotheses, given.source._replace(vectors=vectors)
    ops = decoder.Operations(model.config, model.weights, now.history, now.t, Probe())
    x = model.embed_outputs(now.previous[:, None], given.value_vectors)[:, 0]
    state, readout = decoder.step(ops, source, given.masks, now.state, x)
    readout = {name: value[:, None] for name, value in readout.items()}
    outputs = model.mix(source, given.masks, readout, model.word_distribution(readout["hN"]), Probe())
    log_slots, history, records = outputs.log_slots[:, 0], ops.history, len(x) // beam

    scores, tokens = _candidates(outputs.log_words[:, 0], log_slots, given.values, beam)
    width = scores.shape[1]
    if how.no_repeats:
        is_repeat = (tokens < 0) & (tokens[:, :, None] == old.tokens[:, None, :]).any(axis=2)
        scores = jnp.where(is_repeat, -jnp.inf, scores)
    # An answer that has ended goes on in just one way, at no cost.
    scores = jnp.where(old.ended[:, None], jnp.where(jnp.arange(width) == 0, 0, -jnp.inf)[None], scores)
    totals, chosen = _top((old.log_prob[:, None] + scores).reshape(records, -1), beam)
    parents = (chosen // width + beam * jnp.arange(records)[:, None]).ravel()
    token = jnp.where(old.ended[parents], PAD, tokens[parents, chosen.ravel() % width])
    slot = jnp.where(given.values == ~token[:, None], log_slots[parents], 2 * LOG_ZERO).argmax(axis=1)
    if beam > 1:
        _, _, state, history, old = _rows(_Search(now.t, token, state, history, old), parents)
    hypotheses = Hypotheses(
        old.tokens.at[:, now.t].set(token),
        old.slots.at[:, now.t].set(slot),
        totals.ravel(),
        old.ended | (token == END),
    )
    return _Search(now.t + 1, token, state, history, hypotheses)


def _rows(now: _Search, rows: Int[Array, " chosen"]) -> _Search:
    previous, state, hypotheses = jax.tree.map(lambda x: x[rows], (now.previous, now.state, now.hypotheses))
    return _Search(now.t, previous, state, jax.tree.map(lambda x: x[:, :, rows], now.history), hypotheses)


def _finish(
    advance: Callable[[_Given, _Search], _Search], beam: int, given: _Given, now: _Search
) -> Hypotheses:
    """Decode until few records are left, and then finish those as a smaller batch."""
    rows, steps = now.hypotheses.tokens.shape
    few = rows // beam // _SHRINK if rows > _SMALLEST_BATCH else 0

    def has_many_left(now: _Search) -> Bool[Array, ""]:
        # Scores only fall, so once a record's best hypothesis has ended, no other can pass it.
        return (now.t < steps) & (jnp.sum(~now.hypotheses.ended[::beam]) > few)

    now = jax.lax.while_loop(has_many_left, partial(advance, given), now)
    if not few:
        return now.hypotheses
    left = (beam * jnp.argsort(now.hypotheses.ended[::beam])[:few, None] + jnp.arange(beam)[None]).ravel()
    rest = _finish(advance, beam, jax.tree.map(lambda x: x[left], given), _rows(now, left))
    return jax.tree.map(lambda every, some: every.at[left].set(some), now.hypotheses, rest)


def search(model: MemoryModel, batch: Batch, is_padding: Bool[Array, " batch"], how: Decoding) -> Hypotheses:
    """The best answer for each row. Call it as `model.apply(variables, ..., method=search)`."""
    beam, records, steps = how.beam, len(is_padding), model.config.max_tokens + 1
    source, masks, start, value_vectors = model.begin(batch, NO_DROPOUT, Probe())
    given = _Given(source._replace(vectors={}), masks, value_vectors, batch.values)
    given, start = jax.tree.map(lambda x: jnp.repeat(x, beam, axis=0), (given, start))
    blank = jnp.zeros((records * beam, steps), int)
    only_first_is_live = jnp.where(jnp.arange(records * beam) % beam == 0, 0, -jnp.inf).astype(start.h.dtype)
    hypotheses = Hypotheses(blank, blank, only_first_is_live, jnp.repeat(is_padding, beam))
    history = decoder.empty_history(model.config, start, steps, block_size(steps))
    first = _Search(jnp.array(0), blank[:, 0] + END, start, history, hypotheses)
    found = _finish(partial(_advance, model, how, source.vectors), beam, given, first)
    # The beam is sorted, so this is the best that ended, or else the best of all.
    best = (found.ended & jnp.isfinite(found.log_prob)).reshape(records, beam).argmax(axis=1)
    return jax.tree.map(lambda x: x[best + beam * jnp.arange(records)], found)
