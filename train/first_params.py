"""A run's first parameters: drawn from its seed, or taken from another run whose vocabulary may differ."""

import dataclasses
import logging
from typing import Any

import jax
import numpy as np
from flax.traverse_util import flatten_dict, unflatten_dict
from jaxtyping import Int

from hmgen.answering.loading import load
from hmgen.errors import InputError
from hmgen.models import adapters, family_of
from hmgen.models.config import ModelConfig
from hmgen.models.family import Family
from hmgen.models.fine_tuning import FineTuningConfig
from hmgen.models.module import Params
from hmgen.models.parameters import by_name, matches
from hmgen.runs.folder import RunFolder
from hmgen.storage.paths import BUILT_IN, is_built_in
from hmgen.text.vocabulary import RESERVED, Index, Sizes, Vocabulary
from hmgen.train.config import Config

log = logging.getLogger(__name__)


def _grown_shapes(config: ModelConfig, vocabulary: Vocabulary) -> dict[str, Any]:
    """Return the shapes if the nth index had n more strings.

    So how much an axis grows tells which index it has.
    """
    indexes = {
        name: Index([*getattr(vocabulary, name).strings, *[""] * more])
        for more, name in enumerate(Sizes._fields, start=1)
    }
    grown = dataclasses.replace(vocabulary, **indexes)  # type: ignore[arg-type]
    family = family_of(config.model)
    return flatten_dict(jax.eval_shape(lambda: Family.initial_params(family, config, grown, 0)), sep="/")


def _shared_ids(old: Index, new: Index) -> Int[np.ndarray, "2 shared"]:
    shared = [string for string in new.strings if string in old]
    return np.array([[*range(RESERVED), *map(index.id, shared)] for index in (old, new)])


def _taken_from(source: RunFolder, fresh: Params, config: ModelConfig, vocabulary: Vocabulary) -> Params:
    family = family_of(config.model)
    if family_of(model := source.model_config().model) is not family:
        raise InputError(f"{config.model} cannot start from {source.path}, which is a {model} model")
    known, stored = source.vocabulary(), by_name(adapters.merged(source.best_params()))
    ids = {name: _shared_ids(getattr(known, name), getattr(vocabulary, name)) for name in Sizes._fields}
    params = {name: np.array(value) for name, value in flatten_dict(fresh, sep="/").items()}
    for name, grown in _grown_shapes(config, vocabulary).items():
        if name not in stored:
            log.warning("%s has no %s, which starts from the seed", source.path, name)
            continue
        pairs, expected = [], []
        for length, longer in zip(params[name].shape, grown.shape, strict=True):
            index = Sizes._fields[longer - length - 1] if longer > length else None
            pairs.append(ids[index] if index else np.tile(np.arange(length), (2, 1)))
            expected.append(len(getattr(known, index)) if index else length)
        if name in family.capped_tables:
            axis, index = family.capped_tables[name]
            pairs[axis] = ids[index][:, ids[index].max(axis=0) < expected[axis]]
        if stored[name].shape != tuple(expected):
            raise InputError(
                f"cannot start from {source.path}: its {name} has the shape {stored[name].shape}, and these "
                f"settings need {tuple(expected)}; keep its sizes, such as width"
            )
        old_ids, new_ids = ([pair[side] for pair in pairs] for side in (0, 1))
        params[name][np.ix_(*new_ids)] = np.asarray(stored[name])[np.ix_(*old_ids)]
    if unused := sorted(stored.keys() - params.keys()):
        log.warning("%s has no use for these of %s: %s", config.model, source.path, ", ".join(unused))
    changes = (
        f"{name.replace('_', ' ')} +{len(getattr(vocabulary, name)) - len(shared)} "
        f"-{len(getattr(known, name)) - len(shared)}"
        for name, (shared, _) in ids.items()
    )
    log.info("starting from %s: %s", source.path, ", ".join(changes))
    return unflatten_dict(params, sep="/")


def _check_frozen(patterns: tuple[str, ...], params: Params) -> None:
    for pattern in patterns:
        if not any(matches([pattern], name) for name in by_name(params)):
            raise InputError(f"frozen: {pattern!r} names no parameter; they begin with {', '.join(params)}")


def first_params(config: Config, vocabulary: Vocabulary) -> Params:
    params = family_of(config.model.model).initial_params(config.model, vocabulary, config.seed)
    if is_built_in(config.init_from):
        shapes, params = jax.tree.map(np.shape, params), jax.device_get(load(BUILT_IN).params)
        if jax.tree.map(np.shape, params) != shapes:
            raise InputError(
                "these settings do not fit the built-in parser; keep its sizes, or set init_from=null"
            )
    elif config.init_from:
        params = _taken_from(RunFolder(config.init_from), params, config.model, vocabulary)
    if isinstance(config.model, FineTuningConfig):
        params = config.model.with_adapters(params, config.seed)
    _check_frozen(config.frozen, params)
    return params
