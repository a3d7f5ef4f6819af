"""The planner's network. Each step of a path is attention over the question, and then over the keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from hmgen.attention import LOG_ZERO
from hmgen.models.gradient_cases import GradientCase
from hmgen.models.layers import Lstm, dense, embedding_init, normal
from hmgen.models.probe import Probe
from hmgen.planning.queries import MOST_STEPS, Operation, Plan
from hmgen.planning.terms import Role

ENDINGS = ("", "s", "ed", "ing", "er", "ers", "how", "subject")
SORTS = ("", "name", "truth", "number", "date", "both ways")
FEATURES = len(Role) + 1, len(ENDINGS), len(SORTS), 2  # and whether an earlier term has one of its keys
STOP = -1  # in place of a step; it is the last of a choice
CHOICES = ("operation", "skips start", *(f"step {n + 1}" for n in range(MOST_STEPS)))
_FIRST_GAIN = 6.0


class PlanBatch(NamedTuple):
    words: Int[Any, "batch terms"]  # 0 for padding
    features: Int[Any, "batch terms features"]
    matches: Float[Any, "batch terms keys"]  # whether a term asks for the key, or is a value of it
    first: Bool[Any, "batch steps"]  # the steps that the start may take
    plans: Int[Any, "batch plans choices"]  # those that give the answers; repeats are padding
    is_plan: Bool[Any, "batch plans"]
    key_rows: Int[Any, " keys"]  # 0 for a key that training lacked
    follows: Bool[Any, "steps steps"]


class Logits(NamedTuple):
    operation: Float[Any, "batch operations"]
    skips_start: Float[Any, "batch 2"]
    steps: Float[Any, "batch hops choices"]


def choices_of(plan: Plan) -> list[int]:
    return [plan.operation, plan.skips_start, *plan.path, *[STOP] * (MOST_STEPS - len(plan.path))]


class PlanNetwork(nn.Module):
    words: int
    keys: int
    width: int

    @nn.compact
    def logits(self, batch: PlanBatch, probe: Probe) -> Logits:
        width, is_real = self.width, jnp.asarray(batch.words) > 0
        table = lambda name, *shape: jnp.asarray(self.param(name, embedding_init, shape))  # noqa: E731
        x = table("words", self.words, width)[batch.words]
        for number, size in enumerate(FEATURES):
            x += table(f"feature_{number}", size, width)[batch.features[..., number]]
        passes = [Lstm(width)(x, mask=is_real, reverse=reverse) for reverse in (False, True)]
        terms = probe("terms", jnp.concatenate([h for h, _ in passes], axis=-1))
        whole = jnp.concatenate([h for _, (h, _) in passes], axis=-1)

        asked = jnp.tanh(dense(MOST_STEPS * 2 * width)(whole)).reshape(len(x), MOST_STEPS, -1)
        scores = jnp.where(is_real[:, None], asked @ terms.swapaxes(1, 2), LOG_ZERO)
        attention = probe("a_terms", jax.nn.softmax(scores))
        read = jnp.tanh(dense(width)(jnp.concatenate([attention @ terms, asked], axis=-1)))

        way, gain, stop = jnp.split(dense(4)(read), [2, 3], axis=-1)
        by_words = (_FIRST_GAIN + gain) * (attention @ batch.matches.astype(attention.dtype))
        own = jnp.asarray(self.param("keys", normal(0.02), (self.keys, 2, width)))[batch.key_rows]
        by_key = jnp.einsum("bhw,kdw->bhkd", read, own * (batch.key_rows > 0)[:, None, None])
        steps = (by_words[..., None] + way[:, :, None] + by_key).reshape(len(x), MOST_STEPS, -1)
        operation, skips_start = jnp.split(dense(len(Operation) + 2)(whole), [len(Operation)], axis=-1)
        return Logits(operation, skips_start, jnp.concatenate([steps, _FIRST_GAIN / 2 + 3 * stop], axis=-1))

    def choice_log_probs(self, batch: PlanBatch, probe: Probe) -> Float[Array, "batch plans choices"]:
        """A step is chosen among those that the type of the last step's nodes has."""
        logits, plans = self.logits(batch, probe), jnp.asarray(batch.plans)
        follows = jnp.pad(batch.follows, ((0, 1), (0, 0)))[plans[..., 2:-1]]  # Nothing follows STOP.
        first = jnp.broadcast_to(batch.first[:, None, None], follows[:, :, :1].shape)
        allowed = jnp.pad(
            jnp.concatenate([first, follows], axis=2), [(0, 0)] * 3 + [(0, 1)], constant_values=True
        )
        steps = jax.nn.log_softmax(jnp.where(allowed, logits.steps[:, None], LOG_ZERO))
        steps = steps.at[:, 0].set(probe.probability("a_keys", steps[:, 0]))
        chosen = jnp.take_along_axis(steps, plans[..., 2:, None] % steps.shape[-1], axis=-1)[..., 0]
        others = [
            jnp.take_along_axis(jax.nn.log_softmax(one), plans[..., n], axis=1)
            for n, one in enumerate(logits[:2])
        ]
        return jnp.concatenate([jnp.stack(others, axis=-1), chosen], axis=-1)

    def token_log_probs(self, batch: PlanBatch, probe: Probe) -> Float[Array, "batch choices"]:
        """Of the first plan, for a `Trace`."""
        return self.choice_log_probs(batch, probe)[:, 0]

    def __call__(self, batch: PlanBatch) -> Float[Array, ""]:
        """The mean of -log P(any plan that gives the answers). No plan is labelled as the right one."""
        log_probs = self.choice_log_probs(batch, Probe()).sum(axis=-1)
        return -jax.nn.logsumexp(jnp.where(batch.is_plan, log_probs, LOG_ZERO), axis=1).mean()


def padded_plans(
    plans: Sequence[Sequence[Plan]],
) -> tuple[Int[np.ndarray, "batch plans choices"], Bool[np.ndarray, "batch plans"]]:
    most = max(map(len, plans))
    rows = [[choices_of(some[n % len(some)]) for n in range(most)] for some in plans]
    return np.array(rows, np.int32), np.arange(most)[None] < np.array([*map(len, plans)])[:, None]


def gradient_case(random: np.random.Generator) -> GradientCase:
    """A mask says which of four terms there are."""
    network = PlanNetwork(5, 3, 2)

    def arguments(mask: np.ndarray) -> tuple[Any, PlanBatch]:
        batch = PlanBatch(
            (mask * np.arange(1, 5))[None],
            random.integers(2, size=(1, 4, len(FEATURES))),
            np.eye(4, 2, dtype=bool)[None],
            np.array([[True, False, True, True]]),
            *padded_plans([[Plan(Operation.LIST, (0, 1, 2), True), Plan(Operation.COUNT, (3,))]]),
            np.array([1, 2]),
            np.ones((4, 4), bool),
        )
        shapes = jax.eval_shape(network.init, jax.random.key(0), batch)["params"]
        return jax.tree.map(lambda x: 0.5 * random.normal(size=x.shape), shapes), batch

    return GradientCase(lambda params, batch: network.apply({"params": params}, batch), arguments)
