"""From a question to the one query that it surely asks for, or to why there is none."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import jax
import numpy as np
from flax import serialization
from pydantic import Base64Bytes, BaseModel
from scipy.special import log_softmax

from hmgen.models.probe import Probe
from hmgen.models.tracing import Trace
from hmgen.planning import english
from hmgen.planning.binding import Binder
from hmgen.planning.features import Lesson, batch_of
from hmgen.planning.lexicon import Learned, Lexicon
from hmgen.planning.network import CHOICES, Logits, PlanBatch, PlanNetwork
from hmgen.planning.queries import MOST_STEPS, Operation, Plan, Query
from hmgen.planning.terms import LONGEST_QUESTION, Reading, UnclearError
from hmgen.runtime import power_of_two
from hmgen.text.vocabulary import Index

BEAM, NEGLIGIBLE = 24, 1e-4
UNFIT_WEIGHT = 0.02  # of the probability of the plans that do not fit the question, against those that do
SURE_OF_THE_WAY = 0.95  # No rule checks which of two people is the other's manager.


class StoredPlanner(BaseModel):
    """A run's planner.json."""

    version: Literal[1] = 1
    made_from: dict[str, Any]
    learned: Learned
    words: list[str]
    keys: list[str]
    width: int
    weights: Base64Bytes


class Planned(NamedTuple):
    reading: Reading
    query: Query
    confidence: float


@partial(jax.jit, static_argnums=0)
def _logits(network: PlanNetwork, params: Any, batch: PlanBatch) -> Any:
    return network.apply({"params": params}, batch, Probe(), method="logits")


def _likeliest(logits: Logits, binder: Binder, follows: np.ndarray) -> Iterator[tuple[float, Plan]]:
    going, ended = [(0.0, tuple[int, ...]())], []
    for hop in range(MOST_STEPS):
        longer = []
        for log_prob, path in going:
            steps = np.flatnonzero(follows[path[-1]] if path else binder.first).tolist()
            *onward, stop = (log_prob + log_softmax(logits.steps[hop, [*steps, -1]])).tolist()
            ended.append((stop, path))
            longer += [(one, (*path, step)) for one, step in zip(onward, steps, strict=True)]
        going = sorted(longer, reverse=True)[:BEAM]
    is_shared = binder.reading.says(english.SHARING) and not binder.reading.wording
    skips = is_shared or bool(logits.skips_start.argmax())
    for operation, of_operation in zip(Operation, log_softmax(logits.operation).tolist(), strict=True):
        for log_prob, path in (*ended, *going):
            yield math.exp(of_operation + log_prob), Plan(operation, path, len(path) > 1 and skips)


class Planner:
    def __init__(self, stored: StoredPlanner) -> None:
        self.learned, self.made_from = stored.learned, stored.made_from
        self.words, self.keys = Index(stored.words), Index(stored.keys)
        self.module = PlanNetwork(len(self.words), len(self.keys), stored.width)
        self.params = jax.device_put(serialization.msgpack_restore(stored.weights))

    def _batch(self, binder: Binder, lexicon: Lexicon, plan: Plan) -> PlanBatch:
        lesson = Lesson(binder.reading.terms, binder.first, [plan])
        return batch_of([lesson], power_of_two(len(lesson.terms), 32), lexicon.index, self.words, self.keys)

    def plan(self, reading: Reading, lexicon: Lexicon) -> Planned:
        if len(reading.terms) > LONGEST_QUESTION:
            raise UnclearError(f"it has over {LONGEST_QUESTION} words")
        binder, index = Binder(reading, lexicon), lexicon.index
        batch = self._batch(binder, lexicon, Plan(Operation.LIST, ()))
        logits = Logits(*(np.asarray(one)[0] for one in _logits(self.module, self.params, batch)))
        fitting, faults = list[tuple[float, Query]](), list[UnclearError]()
        for probability, plan in sorted(_likeliest(logits, binder, batch.follows), reverse=True):
            if probability < NEGLIGIBLE:
                break
            try:
                fitting.append((probability, binder.query(plan)))
            except UnclearError as fault:
                faults.append(fault)
        if not fitting:
            raise faults[0] if faults else UnclearError("no query fits it")
        (best, query), total = fitting[0], sum(probability for probability, _ in fitting)
        for step in filter(index.goes_both_ways, query.plan.path if not reading.wording else ()):
            if index.keys[step // 2].name not in self.keys or best < SURE_OF_THE_WAY * total:
                raise UnclearError(f"{index.keys[step // 2].text} could be read either way")
        return Planned(
            reading, query, (1 - reading.doubt) * best / (total + UNFIT_WEIGHT * max(1 - total, 0))
        )

    def trace(self, planned: Planned, lexicon: Lexicon) -> Trace:
        batch = self._batch(Binder(planned.reading, lexicon), lexicon, planned.query.plan)
        return Trace(self.module, self.params, batch, list(CHOICES))


def first_planned(readings: Iterator[Reading], plan: Callable[[Reading], Planned], least: float) -> Planned:
    """Of the first reading that has a query with confidence. If none has, the first one's fault is raised."""
    faults = []
    for reading in readings:
        try:
            if (planned := plan(reading)).confidence >= least:
                return planned
            faults.append(
                UnclearError(f"its likeliest query has a confidence of only {planned.confidence:.2f}")
            )
        except UnclearError as fault:
            faults.append(fault)
    raise faults[0]
