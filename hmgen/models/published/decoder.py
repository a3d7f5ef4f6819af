"""The decoder step of all six models, under the paper's names. Training and decoding both run it."""

from collections.abc import Mapping
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import log_weights, masked_log_softmax, registered_score
from hmgen.models.layers import lstm_cell
from hmgen.models.probe import Probe
from hmgen.models.published import history as histories
from hmgen.models.published.config import PublishedConfig
from hmgen.models.published.history import History, Rows

Vectors = Float[Array, "batch width"]


class Source(NamedTuple):
    """All that stays the same from step to step, worked out once. Each dict is by attention."""

    keys: dict[str, Float[Array, "batch items width"]]  # U x_i
    items: dict[str, Float[Array, "batch items width"]]  # x_i
    vectors: dict[str, Any]  # each v, and the biases


class Masks(NamedTuple):
    question: Bool[Array, "batch question"]
    slots: Bool[Array, "batch slots"]


class State(NamedTuple):
    h: Vectors
    c: Vectors
    parts: tuple[Vectors, ...]  # hN, hK and hV, or just h
    a: Float[Array, "batch slots"] | None  # the checklist's record


class Operations:
    """The two costly things that one step does. `fast_scan` overrides them to record and replay."""

    def __init__(
        self,
        config: PublishedConfig,
        matrices: Mapping[str, Array],
        history: History | None,
        t: Int[Array, ""],
        probe: Probe,
    ) -> None:
        self.config, self.matrices, self.history, self.t, self.probe = config, matrices, history, t, probe
        self.score = registered_score(config.score)

    def project(self, name: str, x: Float[Array, "batch inputs"]) -> Float[Array, "batch outputs"]:
        return x @ self.matrices[name]

    def read_history(self, v: Float[Array, "parts width"], queries: Rows, keys: Rows, values: Rows) -> Rows:
        """Append a row to the history, and attend to all its rows so far."""
        assert self.history is not None
        self.history = histories.write(self.history, self.t, keys, values)
        return histories.read(self.score, self.history, v, queries, self.t).context


class PlainOperations(Operations):
    """Keeps the history in one block, which every mode and order of autodiff can go through."""

    def read_history(self, v: Any, queries: Rows, keys: Rows, values: Rows) -> Rows:
        assert self.history is not None
        self.history = histories.write(self.history, self.t, keys, values)
        (all_keys,), (all_values,) = self.history
        written = jnp.arange(all_keys.shape[2]) <= self.t
        weights = []
        for part, name in enumerate(f"a{name}" for name in self.config.history_names):
            of_row = partial(
                log_weights, mask=written, score=self.score, normaliser=self.config.normaliser_of(name)
            )
            log_a = jax.vmap(of_row, (0, 0, None))(
                queries[part], all_keys[part], jax.tree.map(itemgetter(part), v)
            )
            weights.append(self.probe(name, jnp.exp(log_a)))
        return jnp.einsum("pbi,pbiw->pbw", jnp.stack(weights), all_values)


def split_state(ops: Operations, h: Vectors) -> tuple[Vectors, ...]:
    """Return hN_t = W_n h_t, hK_t = W_k h_t, hV_t = W_v h_t."""
    if not ops.config.variant.split_state:
        return (h,)
    return tuple(ops.probe(f"h{part}", ops.project(f"W_{part.lower()}", h)) for part in "NKV")


def step(
    ops: Operations, source: Source, masks: Masks, state: State, x: Vectors
) -> tuple[State, dict[str, Array]]:
    """Go from step t - 1 to step t. Return the new state, and what the output layer needs of it."""
    variant, probe = ops.config.variant, ops.probe

    def weigh(name: str, query: Array, keys: Array, mask: Array) -> Float[Array, "batch items"]:
        of_one_row = partial(
            log_weights, score=ops.score, normaliser=ops.config.normaliser_of(name.replace("c", "a"))
        )
        projected = ops.project(f"{name}_W", query)
        return jax.vmap(of_one_row, (0, 0, None, 0))(projected, keys, source.vectors[f"{name}_v"], mask)

    def attn(name: str, query: list[Array], mask: Array) -> Vectors:
        log_a = weigh(f"c{name}", jnp.concatenate(query, axis=-1), source.keys[f"c{name}"], mask)
        weights = probe(f"a{name}", jnp.exp(log_a))
        return probe(f"c{name}", jnp.einsum("bi,biw->bw", weights, source.items[f"c{name}"]))

    _, hK, hV = state.parts if variant.split_state else state.parts * 3
    cH = [_history_context(ops, source, state)] if variant.history else []
    said = [probe("cH_query", *cH)] if variant.cumulative else []
    cMK = attn("MK", [hK, *said], masks.slots)
    cMV = attn("MV", [hV, *said], masks.slots)
    cQ = attn("Q", [state.h], masks.question)
    inputs = [x, cQ, *cH, cMK, cMV]
    if state.a is not None:
        unused = jnp.where(
            masks.slots, 1 - state.a if ops.config.checklist_sum else jnp.ones_like(state.a), 0
        )
        inputs.append(probe("sum_new", jnp.einsum("bi,biw->bw", unused, source.items["m"])))

    gates = ops.project("lstm", jnp.concatenate([*inputs, state.h], axis=-1))
    h, c = lstm_cell(gates + source.vectors["lstm_bias"][None], state.c)
    h = probe("h", h)
    parts = split_state(ops, h)
    if state.a is None:
        return State(h, c, parts, None), {"h": h, **dict(zip(("hN", "hK", "hV"), parts, strict=False))}

    # The checklist's pointers feed its record, so unlike the others' they cannot leave the loop.
    can_choose = (jnp.arange(3) == 0)[None] | masks.slots.any(axis=-1, keepdims=True)
    log_f = probe.probability(
        "f", masked_log_softmax(ops.project("W_f", h) + source.vectors["b_f"][None], can_choose)
    )
    new_keys, used_keys = source.keys["pNew"], source.keys["pUsed"]
    if ops.config.checklist_pointers:  # U new_i = (1 - a_i) U m_i
        new_keys, used_keys = (1 - state.a)[..., None] * new_keys, state.a[..., None] * used_keys
    log_pNew = probe.probability("pNew", weigh("pNew", h, new_keys, masks.slots))
    log_pUsed = probe.probability("pUsed", weigh("pUsed", h, used_keys, masks.slots))
    a = probe("a", jnp.minimum(1, state.a + jnp.exp(log_f[:, 1:2] + log_pNew)))
    return State(h, c, parts, a), {"hN": h, "log_f": log_f, "log_pNew": log_pNew, "log_pUsed": log_pUsed}


def _history_context(ops: Operations, source: Source, state: State) -> Float[Array, "batch history"]:
    """Return cH = [cHN, cHK, cHV], where cHN = attn(h_{t-1}, (hN_0 .. hN_{t-1})), and likewise the others."""
    names = ops.config.history_names
    contexts = ops.read_history(
        jax.tree.map(lambda *parts: jnp.stack(parts), *(source.vectors[f"c{name}_v"] for name in names)),
        jnp.stack([ops.project(f"c{name}_W", state.h) for name in names]),
        jnp.stack([ops.project(f"c{name}_U", part) for name, part in zip(names, state.parts, strict=True)]),
        jnp.stack(state.parts),
    )
    if len(names) == 1:
        return ops.probe("cH", contexts[0])
    parts = [ops.probe(f"c{name}", context) for name, context in zip(names, contexts, strict=True)]
    return ops.probe("cH", jnp.concatenate(parts, axis=-1))


def empty_history(config: PublishedConfig, state: State, steps: int, block: int) -> History | None:
    return histories.empty(jnp.stack(state.parts), steps, block) if config.variant.history else None


def plain_scan(
    config: PublishedConfig,
    matrices: Mapping[str, Array],
    source: Source,
    masks: Masks,
    start: State,
    xs: Float[Array, "steps batch width"],
    probe: Probe,
) -> dict[str, Float[Array, "steps batch _"]]:
    """Teacher forcing, with nothing but `lax.scan` between the equations and autodiff."""

    def body(carry: tuple[State, History | None], inputs: tuple[Array, Array]) -> tuple[tuple, tuple]:
        (state, history), (t, x) = carry, inputs
        ops = PlainOperations(config, matrices, history, t, probe.at_step(t))
        state, readout = step(ops, source, masks, state, x)
        return (state, ops.history), (readout, ops.probe.seen)

    history = empty_history(config, start, len(xs), block=len(xs))
    _, (readouts, seen) = jax.lax.scan(body, (start, history), (jnp.arange(len(xs)), xs))
    probe.seen |= {name: value.swapaxes(0, 1) for name, value in seen.items()}
    return readouts
