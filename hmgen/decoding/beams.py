"""One step of a beam search, for every record of a batch. Greedy decoding is a beam of 1."""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.decoding import guards
from hmgen.decoding.decodable import Decodable
from hmgen.decoding.guard_rules import Lexicon, Rules
from hmgen.token_ids import END, PAD

NOT_COPIED = -1
TIE = 1e-4  # Scores this close are equal: rounding, which differs with the batch, must not part them.


class DecodingOptions(NamedTuple):
    beam: int = 1
    no_repeats: bool = False
    short: bool = False
    # The winner has the highest (log probability + copy_bonus * copies) / length ** length_penalty.
    length_penalty: float = 0.0
    copy_bonus: float = 0.0
    source_words: bool = False  # No word is said that is not an item's.
    whole_beam: bool = False  # Every hypothesis is returned, best first, and not only the winner.
    stops_early: bool = False  # once no hypothesis that goes on has the merit of one that has ended
    lanes: int = 1  # how many records a model that `shares_beams` decodes at a time


class Hypotheses(NamedTuple):
    tokens: Int[Array, "rows steps"]  # as in Batch.targets
    slots: Int[Array, "rows steps"]  # the likeliest slot or item with the token, or NOT_COPIED
    log_prob: Float[Array, " rows"]
    ended: Bool[Array, " rows"]
    picked: Bool[Array, "rows items"] | None = None
    no_answer: Bool[Array, " rows"] | None = None
    confidence: Float[Array, " rows"] | None = None


class Sampling(NamedTuple):
    """In place of a beam. The draws come from the host, so that they owe nothing to the batch."""

    temperatures: Float[Any, " rows"]
    draws: Float[Any, "rows steps"]  # uniform in [0, 1)


class Context(NamedTuple):
    """What each row is decoded from."""

    of_model: Any
    tokens: Int[Array, "rows items"]  # what a copy of each slot or item outputs
    rules: Rules | None
    bans_no_copy: Bool[Array, "rows words"] | None
    sampling: Sampling | None


class Beams(NamedTuple):
    t: Int[Array, "*rows"]  # the step, which is each row's own where ended rows are refilled
    previous: Int[Array, " rows"]
    state: Any
    guard: guards.Guard | None
    hypotheses: Hypotheses


def first_best(scores: Float[Array, "rows n"]) -> Int[Array, " rows"]:
    """Return the first place that ties with the highest. Unlike argmax, this vectorises on a CPU."""
    positions = jnp.arange(scores.shape[1])[None]
    return jnp.where(scores >= scores.max(axis=1, keepdims=True) - TIE, positions, positions[0, -1]).min(
        axis=1
    )


def top(scores: Float[Array, "rows n"], k: int) -> Int[Array, "rows k"]:
    """Return the places of the k highest, best first, and in their order where they tie."""
    if k == 1:
        return first_best(scores)[:, None]

    def take(left: Array, _: None) -> tuple[Array, Array]:
        best = first_best(left)
        return left.at[jnp.arange(len(left)), best].set(-jnp.inf), best

    # A banned candidate still comes before one that is taken.
    possible = jnp.maximum(scores, jnp.finfo(scores.dtype).min / 2)
    return jax.lax.scan(take, possible, length=k)[1].T


def _drawn(
    scores: Float[Array, "rows n"], sampling: Sampling, t: Int[Array, " rows"]
) -> Int[Array, "rows 1"]:
    """Sample a place by the inverse of the cumulative distribution, which padding cannot move."""
    weights = jnp.exp((scores - scores.max(axis=1, keepdims=True)) / sampling.temperatures[:, None])
    totals, places = jnp.cumsum(weights, axis=1), jnp.arange(scores.shape[1])[None]
    is_passed = (
        totals - weights <= jnp.take_along_axis(sampling.draws, t[:, None], axis=1) * totals[:, -1:]
    ) & (weights > 0)
    return jnp.where(is_passed, places, 0).max(axis=1, keepdims=True)


def _token_scores(
    log_words: Float[Array, " words"],
    log_items: Float[Array, " items"],
    tokens: Int[Array, " items"],
    merge: bool,
) -> tuple[Float[Array, " words"], Float[Array, " items"]]:
    """Return log P of each word, and of each copy ~j. With `merge`, a word has its items' probability too."""
    is_real = log_items > LOG_ZERO / 2
    probs = jnp.exp(log_items)
    copies = jax.ops.segment_sum(probs, jnp.where(is_real, ~tokens, -1), len(tokens))
    # Where a sum underflows its largest term stands for it, so that a required value can always be chosen.
    largest = jax.ops.segment_max(log_items, jnp.where(is_real, ~tokens, -1), len(tokens))
    if merge:
        as_items = jax.ops.segment_sum(probs, jnp.where(is_real, tokens, -1), len(log_words))
        log_words = jnp.logaddexp(log_words, jnp.log(as_items))
    can_be_said = jnp.arange(len(log_words)) >= END  # neither PAD nor UNKNOWN
    return jnp.where(can_be_said, log_words, -jnp.inf), jnp.where(copies > 0, jnp.log(copies), largest)


def _is_at_hand(words: int, tokens: Int[Array, " items"]) -> Bool[Array, " words"]:
    return (jnp.arange(words) == END).at[jnp.where(tokens < 0, END, tokens)].set(True)


def _candidates(
    model: Decodable,
    options: DecodingOptions,
    lexicon: Lexicon | None,
    context: Context,
    now: Beams,
    log_words: Float[Array, "rows words"],
    log_items: Float[Array, "rows items"],
) -> tuple[Float[Array, "rows candidates"], Int[Array, "rows candidates"], guards.Guard | None]:
    """Return the score and token of each hypothesis's best words and of all its copies.

    What is banned has -inf.
    """
    old, guard, t = now.hypotheses, now.guard, jnp.broadcast_to(now.t, len(log_words))
    score = partial(_token_scores, merge=model.copies_words)
    words, copies = jax.vmap(score)(log_words, log_items, context.tokens)
    if options.source_words:
        words = jnp.where(jax.vmap(partial(_is_at_hand, words.shape[1]))(context.tokens), words, -jnp.inf)
    copy_tokens = jnp.broadcast_to(~jnp.arange(copies.shape[1]), copies.shape)
    if lexicon:
        guarded: Any = jax.vmap(partial(guards.restrict, lexicon, model.config.max_tokens))
        guard, words, copies = guarded(
            t, context.rules, context.bans_no_copy, guard, old.log_prob, words, copies
        )
    elif options.no_repeats:
        copies = jnp.where((copy_tokens[:, :, None] == old.tokens[:, None, :]).any(axis=2), -jnp.inf, copies)
    if context.sampling:
        scores = jnp.hstack([words, copies])
        place = _drawn(scores, context.sampling, t)
        token = jnp.where(place < words.shape[1], place, ~(place - words.shape[1]))
        return jnp.take_along_axis(scores, place, axis=1), token, guard
    # Words seldom tie, and are too many to pass over once for each place in the beam.
    word_tokens = (
        top(words, 1) if options.beam == 1 else jax.lax.top_k(words, min(options.beam, words.shape[1]))[1]
    )
    word_scores = jnp.take_along_axis(words, word_tokens, axis=1)
    return jnp.hstack([word_scores, copies]), jnp.hstack([word_tokens, copy_tokens]), guard


def _advance(
    model: Decodable, options: DecodingOptions, lexicon: Lexicon | None, context: Context, now: Beams
) -> Beams:
    """Extend every hypothesis by one token."""
    state, log_words, log_items = model.step(context.of_model, now.state, now.previous, now.t)
    scores, tokens, guard = _candidates(model, options, lexicon, context, now, log_words, log_items)
    beam, old, records = options.beam, now.hypotheses, len(scores) // options.beam
    width = scores.shape[1]
    # An answer that has ended goes on in just one way, at no cost.
    scores = jnp.where(old.ended[:, None], jnp.where(jnp.arange(width) == 0, 0, -jnp.inf)[None], scores)
    totals = old.log_prob[:, None] + scores
    copy_counts = jnp.sum(old.tokens < 0, axis=1, keepdims=True) + (tokens < 0)
    merits = totals + options.copy_bonus * copy_counts if options.copy_bonus else totals
    chosen = top(merits.reshape(records, -1), beam)
    totals = jnp.take_along_axis(totals.reshape(records, -1), chosen, axis=1)
    parents = (chosen // width + beam * jnp.arange(records)[:, None]).ravel()
    token = jnp.where(old.ended[parents], PAD, tokens[parents, chosen.ravel() % width])
    as_items = jnp.where(context.tokens == token[:, None], log_items[parents], 2 * LOG_ZERO)
    is_copied = (token < 0) | (as_items.max(axis=1) > log_words[parents, jnp.maximum(token, 0)])
    slot = jnp.where(is_copied, first_best(as_items), NOT_COPIED)
    if beam > 1:
        _, _, state, guard, old = rows_of(model, Beams(now.t, token, state, guard, old), parents)
    t = jnp.broadcast_to(now.t, len(token))
    if lexicon:
        after: Any = jax.vmap(partial(guards.after, lexicon))
        guard = after(context.rules, guard, token, t)
    is_now = jnp.arange(old.tokens.shape[1])[None] == t[:, None]
    hypotheses = Hypotheses(
        jnp.where(is_now, token[:, None], old.tokens),
        jnp.where(is_now, slot[:, None], old.slots),
        totals.ravel(),
        old.ended | (token == END) | (totals.ravel() == -jnp.inf),
    )
    return Beams(now.t + 1, token, state, guard, hypotheses)


def rows_of(model: Decodable, now: Beams, rows: Int[Array, " chosen"]) -> Beams:
    previous, guard, hypotheses = jax.tree.map(lambda x: x[rows], (now.previous, now.guard, now.hypotheses))
    return Beams(now.t, previous, model.reorder_state(now.state, rows), guard, hypotheses)


def merit_of(found: Hypotheses, options: DecodingOptions) -> Float[Array, " rows"]:
    merit = found.log_prob + options.copy_bonus * jnp.sum(found.tokens < 0, axis=1)
    return merit / jnp.maximum(jnp.sum(found.tokens != PAD, axis=1), 1) ** options.length_penalty


def is_done(now: Beams, options: DecodingOptions) -> Bool[Array, " records"]:
    ended = now.hypotheses.ended.reshape(-1, options.beam)
    if options.stops_early:
        return ended[
            jnp.arange(len(ended)), first_best(merit_of(now.hypotheses, options).reshape(ended.shape))
        ]
    # Scores only fall, so with no penalty or bonus no hypothesis can pass a best one that has ended.
    return (
        ended.all(axis=1)
        if options.length_penalty or options.copy_bonus or options.whole_beam
        else ended[:, 0]
    )


def go_on(
    model: Decodable, options: DecodingOptions, lexicon: Lexicon | None, context: Context, now: Beams
) -> Beams:
    """Take one step. Under `stops_early`, drop the open hypotheses of each record that is done."""
    now = _advance(model, options, lexicon, context, now)
    if not options.stops_early:
        return now
    is_cut = jnp.repeat(is_done(now, options), options.beam) & ~now.hypotheses.ended
    log_prob = jnp.where(is_cut, -jnp.inf, now.hypotheses.log_prob)
    return now._replace(
        hypotheses=now.hypotheses._replace(log_prob=log_prob, ended=now.hypotheses.ended | is_cut)
    )
