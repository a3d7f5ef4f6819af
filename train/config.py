"""Training's settings, from a preset, a YAML file and the command line, in that order."""

import difflib
import json
import logging
from collections import ChainMap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, ValidationError

from hmgen.config import FAITHFUL, MODELS, ModelConfig
from hmgen.data_pipelines.relations import Teaching
from hmgen.errors import InputError
from hmgen.records.files import read_lines
from hmgen.records.record import Record

PRESETS = Path(__file__).parent / "presets"
FILM_RELATIONS = Path(__file__).parent / "film_relations.yaml"
log = logging.getLogger(__name__)


class Config(ModelConfig, Teaching):
    """docs/training.md explains each setting."""

    seed: int = Field(0, ge=0, lt=2**32)
    steps: int | None = Field(None, ge=1, lt=2**31)
    epochs: int = Field(30, ge=1)
    batch_size: int = Field(32, ge=1)
    accumulate: int = Field(1, ge=1)
    learning_rate: float = Field(2e-3, gt=0)
    warmup_steps: int = Field(0, ge=0)
    decay_steps: int = Field(0, ge=0)
    clip_norm: float = Field(5.0, gt=0)
    eval_every: int = Field(200, ge=1)
    save_every: int = Field(200, ge=1)
    keep_evaluated: bool = False
    patience: int = Field(5, ge=0)
    min_count: int = Field(1, ge=1)
    buckets: int = Field(2, ge=1)
    feeder: Literal["auto", "tf.data", "numpy"] = "auto"
    deterministic: bool = False
    warm_start_steps: int = Field(0, ge=0)
    word_vectors: str | None = None

    def for_model(self) -> ModelConfig:
        return ModelConfig(**self.model_dump(include=set(ModelConfig.model_fields)))


# These say how long and on what a run goes, and not what it computes.
MAY_CHANGE_ON_RESUME = {"steps", "epochs", "patience", "save_every", "keep_evaluated", "accumulate", "feeder"}
# And these only how it answers.
MAY_CHANGE_ON_RESUME |= {"beam", "length_penalty", "copy_bonus", "passages_read", "no_answer_above"}


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = difflib.get_close_matches(name, names, n=1)
    return f"unknown {kind} {name!r}; " + (
        f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    )


class _Loader(yaml.SafeLoader):
    """PyYAML would let the later of two equal keys win in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        names = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in names[:position]:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def _parse_yaml(text: str | bytes, where: str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except RecursionError:
        raise InputError(f"{where}: the YAML is nested too deeply") from None
    except ValueError as error:  # such as a date that does not exist
        raise InputError(f"{where}: not valid YAML ({error})") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f":{mark.line + 1}" if mark else ""
        raise InputError(f"{where}{line}: not valid YAML ({getattr(error, 'problem', error)})") from None


def _checked(settings: Any, where: str) -> dict[str, Any]:
    if not isinstance(settings, Mapping):
        raise InputError(f"{where}: expected lines of `setting: value`")
    for name in settings:
        if name not in Config.model_fields:
            raise InputError(f"{where}: {_unknown('setting', str(name), Config.model_fields)}")
    if "model" in settings and str(settings["model"]) not in MODELS:
        raise InputError(f"{where}: {_unknown('model', str(settings['model']), MODELS)}")
    if settings.get("relations") == "films":
        settings = {**settings, "relations": yaml.safe_load(FILM_RELATIONS.read_bytes())}
    try:
        Config(**settings)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            f"{where}: {'.'.join(map(str, problem['loc']))}={problem['input']!r}: {problem['msg']}"
        ) from None
    return dict(settings)


def _read(path: Path) -> dict[str, Any]:
    return _checked(_parse_yaml(path.read_bytes(), str(path)) or {}, str(path))


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`--set KEY=VALUE` options as settings."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set {assignment}: expected KEY=VALUE")
        settings[name.strip()] = _parse_yaml(value, f"--set {name}")
    return settings


def preset_of(data: Path) -> str:
    """The preset that `prepare` noted in a data set, or else the one for its kind of record."""
    note, train = data / "dataset.json", data / "train.jsonl"
    try:
        noted = json.loads(note.read_bytes()).get("preset") if note.is_file() else None
    except (ValueError, AttributeError) as error:
        raise InputError(f"{note} is damaged ({error}); name a preset with --preset") from None
    if noted or not train.is_file():
        return noted or "default"
    first = next((record for _, record in read_lines(Record, train, quiet=True)), None)
    return "squad" if first and first.passages is not None and not first.memory else "default"


def model_of(run: Path) -> str | None:
    """The model of a run that has begun. If its `run.json` is damaged, the job says so."""
    try:
        return json.loads((run / "run.json").read_bytes())["config"]["model"]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def resolve(
    preset: str,
    file: Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    begun_as: str | None = None,
) -> Config:
    """A run that has begun keeps its model, whichever the preset has come to prefer."""
    known = {path.stem: path for path in PRESETS.glob("*.yaml")}
    if preset not in known:
        raise InputError(_unknown("preset", preset, known))
    settings = yaml.safe_load(known[preset].read_bytes())
    sections = {model: _checked(settings.pop(model, {}), preset) for model in MODELS}
    layers = [{"model": begun_as} if begun_as in MODELS else {}, _read(file) if file else {}]
    layers.append(_checked(overrides or {}, "settings"))
    chosen = ChainMap(*reversed(layers))
    if chosen.get("values") == "entities" and chosen.setdefault("model", Config().model) == FAITHFUL:
        raise InputError("values=entities is for the published models; faithful embeds values its own way")
    layers.insert(0, sections.get(chosen.get("model", settings.get("model")), {}))
    for layer in layers:
        if "epochs" in layer:  # Otherwise a preset's steps would silently win.
            settings.pop("steps", None)
        settings |= layer
    config = Config(**settings)
    if (config.word_vectors or config.warm_start_steps) and not config.is_reader:
        raise InputError(f"word_vectors and warm_start_steps are for the readers, and not for {config.model}")
    if config.is_reader and config.score != Config().score:
        raise InputError("score is for the memory models; the readers use Luong's attention")
    for name in _ignored(config):
        if name in chosen and chosen[name] != getattr(Config(), name):
            log.warning("the model %s ignores the setting %s", config.model, name)
    return config


def _ignored(config: Config) -> list[str]:
    names = [*ModelConfig.model_fields]
    faithful = [*names[names.index("graph_layers") : names.index("word_width")], *Teaching.model_fields]
    readers, published = names[names.index("word_width") :], ["values", "hash_buckets"]
    if not config.is_reader:
        return readers + (published if config.is_faithful else faithful)
    ignored = [*published, "spelling_dropout", "mentions", "copy_bonus", *faithful]
    if config.copies_passage:
        return [name for name in ignored if name != "unanswerable"]
    return [*ignored, "word_match", "no_answer_above"]
