"""Greedy and beam decoding of a batch, as one loop that compiles whole."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Int

from hmgen.decoding import guards
from hmgen.decoding.beams import (
    Beams,
    Context,
    DecodingOptions,
    Hypotheses,
    Sampling,
    go_on,
    is_done,
    merit_of,
    rows_of,
    top,
)
from hmgen.decoding.decodable import Decodable
from hmgen.decoding.guard_rules import Lexicon, Rules
from hmgen.runtime import compiler_options
from hmgen.token_ids import END, PAD

# Each smaller batch is one more loop to compile, and a guarded loop takes twice as long.
_SHRINK, _SMALLEST_BATCH, _FEWEST_GUARDED_RECORDS = 3, 24, 64
Step = Callable[[Context, Beams], Beams]
Found = tuple[Hypotheses, guards.Guard | None]


def _rows_of_records(records: Int[Array, " records"], beam: int) -> Int[Array, " rows"]:
    return (beam * records[:, None] + jnp.arange(beam)[None]).ravel()


def _shrinking(model: Decodable, step: Step, options: DecodingOptions, context: Context, now: Beams) -> Found:
    """Decode until few records are left, and then finish those as a smaller batch."""
    beam, (rows, steps) = options.beam, now.hypotheses.tokens.shape
    is_large = rows // beam >= _FEWEST_GUARDED_RECORDS if now.guard else rows > _SMALLEST_BATCH
    few = rows // beam // _SHRINK if is_large else 0
    now = jax.lax.while_loop(
        lambda now: (now.t < steps) & (jnp.sum(~is_done(now, options)) > few), partial(step, context), now
    )
    if not few:
        return now.hypotheses, now.guard
    left = _rows_of_records(jnp.argsort(is_done(now, options))[:few], beam)
    rest = _shrinking(
        model, step, options, jax.tree.map(lambda x: x[left], context), rows_of(model, now, left)
    )
    return jax.tree.map(lambda every, some: every.at[left].set(some), (now.hypotheses, now.guard), rest)


def _refilling(
    model: Decodable, step: Step, options: DecodingOptions, of_model: Any, context: Context, first: Beams
) -> Found:
    """Decode `options.lanes` records at a time, and give a lane the next record as soon as it is done.

    `of_model` has a row for each record, and the other arrays one for each hypothesis.
    """
    beam, (rows, steps) = options.beam, first.hypotheses.tokens.shape
    lanes, is_open = min(options.lanes, rows // beam), ~first.hypotheses.ended[::beam]
    queue = jnp.argsort(~is_open, stable=True)  # Padding and silent records come last, and are never begun.

    def records_at(turns: Int[Array, " lanes"]) -> Int[Array, " lanes"]:
        return queue[jnp.minimum(turns, len(queue) - 1)]

    def at(turns: Int[Array, " lanes"], tree: Any) -> Any:
        return jax.tree.map(lambda x: x[_rows_of_records(records_at(turns), beam)], tree)

    def laid_out(turns: Int[Array, " _"]) -> tuple[Any, Any]:
        return model.for_beams(jax.tree.map(lambda x: x[records_at(turns)], of_model), beam)

    def step_and_refill(carry: tuple[Any, ...]) -> tuple[Any, ...]:
        turns, in_lanes, now, found = carry
        now = step(at(turns, context)._replace(of_model=in_lanes), now)
        is_free = is_done(now, options) | (now.t[::beam] == steps) | (turns >= is_open.sum())
        has_result = jnp.repeat(is_free & (turns < is_open.sum()), beam)
        places = jnp.where(has_result, _rows_of_records(records_at(turns), beam), rows)
        found = jax.tree.map(
            lambda x, new: x.at[places].set(new, mode="drop"), found, (now.hypotheses, now.guard)
        )
        turns = jnp.where(is_free, turns.max() + jnp.cumsum(is_free), turns)
        is_refilled = is_free & (turns < is_open.sum())

        def load(number: Int[Array, ""], in_lanes: Any) -> Any:
            lane = jnp.argsort(~is_refilled)[number]
            return jax.tree.map(
                lambda x, new: x.at[lane].set(new[0]), in_lanes, laid_out(turns[lane, None])[0]
            )

        in_lanes = jax.lax.fori_loop(0, is_refilled.sum(), load, in_lanes)
        begun = jax.tree.map(
            lambda new, old: jax.vmap(jnp.where)(jnp.repeat(is_free, beam), new, old),
            at(turns, first),
            now._replace(state=None),
        )
        return turns, in_lanes, begun._replace(state=now.state), found

    first, turns = first._replace(t=jnp.zeros(rows, jnp.int32)), jnp.arange(lanes)
    in_lanes, state = laid_out(turns)
    carry = turns, in_lanes, at(turns, first)._replace(state=state), (first.hypotheses, first.guard)
    return jax.lax.while_loop(lambda carry: carry[0].min() < is_open.sum(), step_and_refill, carry)[-1]


def _best(found: Hypotheses, guard: guards.Guard | None, options: DecodingOptions) -> Hypotheses:
    """Return each record's best hypothesis that ended, or else its best, cut back to a sound ending.

    With `whole_beam` the others follow it, in order. A place that is empty has a log probability of -inf.
    """
    is_live = jnp.isfinite(found.log_prob)
    merit = jnp.where(found.ended & is_live, merit_of(found, options), -jnp.inf).reshape(-1, options.beam)
    best = (
        top(merit, options.beam if options.whole_beam else 1) + options.beam * jnp.arange(len(merit))[:, None]
    )
    found, guard = jax.tree.map(lambda x: x[best.ravel()], (found, guard))
    if guard is None:
        return found
    # The end that is forced when nothing else is permitted may come anywhere.
    is_sound = found.ended & (guard.ending.length == jnp.sum(found.tokens != PAD, axis=1) - 1)
    after_end = jnp.arange(found.tokens.shape[1])[None] - guard.ending.length[:, None]
    tokens = jnp.where(after_end < 0, found.tokens, jnp.where(after_end == 0, END, PAD))
    log_prob = jnp.where(
        is_sound | ((found.log_prob == -jnp.inf) & options.whole_beam), found.log_prob, guard.ending.log_prob
    )
    return Hypotheses(tokens, found.slots, log_prob, jnp.ones_like(found.ended))


def search(
    model: Decodable,
    batch: Any,
    is_padding: Bool[Array, " batch"],
    options: DecodingOptions,
    sampling: Sampling | None = None,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
) -> Hypotheses:
    """Return the best answer for each row, with the guarantees if their tables are given.

    Call it as `model.apply(variables, ..., method=search)`.
    """
    beam, records, steps = options.beam, len(is_padding), model.config.max_tokens + 1
    start = model.start(batch, options.short)
    if rules and start.required is not None:
        rules = rules._replace(required=start.required)
    dtype = jnp.result_type(*jax.tree.leaves(model.variables["params"]))
    guard = jax.vmap(partial(guards.start, dtype=dtype))(rules) if rules else None
    blank = jnp.zeros((records, steps), int)
    hypotheses = Hypotheses(blank, blank, jnp.zeros(records, dtype), is_padding | start.is_silent)
    # Otherwise XLA works out each row's copy of every constant while it compiles, which is slow.
    rows = jax.lax.optimization_barrier(jnp.repeat(jnp.arange(records), beam))
    first = Beams(
        jnp.array(0), blank[rows, 0] + END, None, *jax.tree.map(lambda x: x[rows], (guard, hypotheses))
    )
    only_first_is_live = jnp.where(jnp.arange(len(rows)) % beam == 0, 0, -jnp.inf).astype(dtype)
    first = first._replace(hypotheses=first.hypotheses._replace(log_prob=only_first_is_live))
    safe = jax.vmap(partial(guards.words_that_ban_no_copy, lexicon))(rules) if lexicon and rules else None
    by_row = Context(None if model.shares_beams else start.context, start.tokens, rules, safe, sampling)
    context, step = (
        jax.tree.map(lambda x: jnp.asarray(x)[rows], by_row),
        partial(go_on, model, options, lexicon),
    )
    if model.shares_beams:
        found, guard = _refilling(
            model, step, options, jax.tree.map(jnp.asarray, start.context), context, first
        )
    else:
        first = first._replace(state=model.reorder_state(start.state, rows))
        found, guard = _shrinking(model, step, options, context, first)
    return _best(found, guard, options)._replace(
        picked=start.picked, no_answer=start.no_answer, confidence=start.confidence
    )


def _applied_search(
    model: Decodable, options: DecodingOptions, params: Any, batch: Any, is_padding: Any, *more: Any
) -> Any:
    return model.apply({"params": params}, batch, is_padding, options, *more, method=search)


@cache
def _jitted_search(is_light: bool) -> Callable[..., Any]:
    return jax.jit(
        _applied_search, compiler_options=compiler_options(is_light), static_argnames=("model", "options")
    )


def compiled_search(model: Decodable, *arguments: Any) -> Any:
    """Run `search` compiled. It takes the options, the parameters, and then the other arguments."""
    return _jitted_search(model.compiles_lightly)(model, *arguments)
