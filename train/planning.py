"""Training a run's planner, from the data set's facts and whatever questions it has."""

import base64
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import jax
import numpy as np
import optax
from flax import serialization

from hmgen.data_pipelines import store
from hmgen.data_pipelines.knowledge_base import read_prepared
from hmgen.errors import InputError
from hmgen.planning.features import Lesson, batch_of, word_of
from hmgen.planning.index import FactIndex
from hmgen.planning.lessons import taught_by
from hmgen.planning.made_up import Grammar
from hmgen.planning.network import PlanBatch, PlanNetwork
from hmgen.planning.planner import StoredPlanner
from hmgen.planning.terms import Role
from hmgen.records.files import read_lines
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder
from hmgen.runtime import compiler_options, jit
from hmgen.storage import durable
from hmgen.storage.buckets import Location
from hmgen.text.vocabulary import UNKNOWN, Index
from hmgen.train.config import Config

WIDTH, BATCH_SIZE, LEARNING_RATE = 32, 48, 0.01
FEWEST_STEPS, STEPS_FOR_BOTH_WAYS, STEPS_PER_WORDING, MOST_STEPS = 800, 1400, 5, 6000
MADE_UP_PER_STEP, MOST_MADE_UP, LONGEST_MADE_UP = 12, 24_000, 20
HIDDEN_CUES, HIDDEN_WORDS = 0.5, 0.05  # the shares that are shown as unknown words
log = logging.getLogger(__name__)


def _fit(network: PlanNetwork, data: PlanBatch, weights: np.ndarray, steps: int, seed: int) -> Any:
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0), optax.adam(optax.cosine_decay_schedule(LEARNING_RATE, steps))
    )
    random = np.random.default_rng(seed)

    def batch_at(rows: np.ndarray) -> PlanBatch:
        batch = PlanBatch._make([*(field[rows] for field in data[:-2]), *data[-2:]])
        rates = np.where(batch.features[..., 0] == Role.CUE, HIDDEN_CUES, HIDDEN_WORDS)
        is_hidden = (random.random(rates.shape) < rates) & (batch.words > 0)
        return batch._replace(words=np.where(is_hidden, UNKNOWN, batch.words))

    def step(params: Any, state: Any, batch: PlanBatch) -> tuple[Any, Any, Any]:
        loss, gradient = jax.value_and_grad(lambda own: network.apply({"params": own}, batch))(params)
        updates, state = optimiser.update(gradient, state)
        return optax.apply_updates(params, updates), state, loss

    batches = random.choice(len(weights), (steps, BATCH_SIZE), p=weights / weights.sum())
    shapes = jax.eval_shape(network.init, jax.random.key(0), batch_at(batches[0]))["params"]
    # Drawn with NumPy, since running `init` would compile each operation apart.
    params = jax.tree.map(
        lambda x: np.float32(random.normal(0, (x.ndim > 1) * min(0.3, x.shape[0] ** -0.5), x.shape)), shapes
    )
    state = jax.tree.map(lambda x: np.zeros(x.shape, x.dtype), jax.eval_shape(optimiser.init, params))
    compiled, losses = jit(step, compiler_options(is_light=False)), []
    for rows in batches:
        params, state, loss = compiled(params, state, batch_at(rows))
        losses.append(loss)
    log.info("planner: step %d  loss %.3f", steps, np.mean(jax.device_get(losses[-50:])))
    return jax.device_get(params)


def _steps_for(index: FactIndex, wordings: int) -> int:
    has_hard_key = any(map(index.goes_both_ways, range(len(index.alike))))
    return min(FEWEST_STEPS + STEPS_FOR_BOTH_WAYS * has_hard_key + STEPS_PER_WORDING * wordings, MOST_STEPS)


def _shares(wordings: Sequence[Sequence[Lesson]], made_up: int) -> np.ndarray:
    """Each wording counts once, however often it was asked. The more there are, the less is made up."""
    own = 0.7 * len(wordings) / (len(wordings) + 100)
    return np.array(
        [
            *(own / len(wordings) / len(some) for some in wordings for _ in some),
            *[(1 - own) / made_up] * made_up,
        ]
    )


def train_planner(folder: RunFolder, facts: Location, questions: Location, config: Config) -> None:
    """Anew, unless the stored one was made from the same."""
    made_from = {path.name: sha256 for path, sha256 in store.checksums([facts, questions]).items()}
    made_from |= {"seed": str(config.seed), "planner_steps": str(config.planner_steps)}
    with suppress(InputError):
        if (earlier := folder.planner()) and earlier.made_from == made_from:
            return
    index = read_prepared(facts)
    log.info(
        "planner: %s facts under %d keys; looking for queries that give the answers",
        f"{len(index.rows):,}",
        len(index.keys),
    )
    learned, wordings, unexplained = taught_by(
        (record for _, record in read_lines(Record, questions, quiet=True)), index
    )
    if unexplained:
        log.warning(
            "planner: no query gives the answers of %d wordings, such as %r",
            len(unexplained),
            unexplained[0].question,
        )
    steps = config.planner_steps or _steps_for(index, len(wordings))
    grammar = Grammar(index, wordings, config.seed)
    made_up = [grammar.lesson() for _ in range(min(MADE_UP_PER_STEP * steps, MOST_MADE_UP))]
    made_up = [lesson for lesson in made_up if 0 < len(lesson.terms) <= LONGEST_MADE_UP]
    log.info("planner: %d wordings, and %s made-up questions", len(wordings), f"{len(made_up):,}")
    lessons = [*(lesson for some in wordings for lesson in some), *made_up]
    words = Index(sorted({word_of(term) for lesson in lessons for term in lesson.terms} - {""}))
    keys = Index(key.name for key in index.keys)
    data = batch_of(lessons, max(len(lesson.terms) for lesson in lessons), index, words, keys)
    params = _fit(
        PlanNetwork(len(words), len(keys), WIDTH), data, _shares(wordings, len(made_up)), steps, config.seed
    )
    weights = base64.b64encode(serialization.msgpack_serialize(params))
    stored = StoredPlanner(
        made_from=made_from,
        learned=learned,
        words=words.strings,
        keys=keys.strings,
        width=WIDTH,
        weights=weights,
    )
    durable.write_text(folder.planner_path, stored.model_dump_json() + "\n")
