"""Training's settings, from a preset, a YAML file and the command line, in that order."""

import json
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hmgen.data_pipelines.sources import domains
from hmgen.errors import InputError, unknown
from hmgen.models import family_of, model_names
from hmgen.models.config import ModelConfig
from hmgen.models.parameters import matches
from hmgen.records.files import read_lines
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder
from hmgen.runs.formats import DEFAULTS
from hmgen.storage.buckets import Location
from hmgen.storage.paths import BUILT_IN, hub_name, is_built_in, is_pretrained, located
from hmgen.train.settings_files import read_settings
from hmgen.train.sizing import sized_to

PRESETS = Path(__file__).parent / "presets"
# These say how long and on what a run goes, and not what it computes.
_MAY_CHANGE = {
    "steps",
    "epochs",
    "patience",
    "save_every",
    "keep_evaluated",
    "accumulate",
    "sharded",
    "remat",
    "feeder",
    "diagnose_every",
    "planner_steps",
}


class Config(BaseModel):
    """docs/training.md explains each setting."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    model: ModelConfig
    seed: int = Field(0, ge=0, lt=2**32)
    init_from: Path | None = None
    steps: int | None = Field(None, ge=1, lt=2**31)
    epochs: int = Field(30, ge=1)
    batch_size: int = Field(32, ge=1)
    accumulate: int = Field(1, ge=1)
    sharded: bool = False
    learning_rate: float = Field(2e-3, gt=0)
    relative_rate: bool = False
    warmup_steps: int = Field(0, ge=0)
    decay_steps: int = Field(0, ge=0)
    clip_norm: float = Field(5.0, gt=0)
    weight_decay: float = Field(0.0, ge=0)
    frozen: tuple[str, ...] = ()
    matmul_precision: Literal["default", "bfloat16", "high", "highest"] = "default"
    eval_every: int = Field(200, ge=1)
    dev_records: int = Field(0, ge=0)
    best_by: str = "loss"
    save_every: int = Field(200, ge=1)
    keep_evaluated: bool = False
    patience: int = Field(5, ge=0)
    buckets: int = Field(2, ge=1)
    feeder: Literal["auto", "tf.data", "numpy"] = "auto"
    deterministic: bool = False
    diagnose_every: int = Field(0, ge=0)
    planner_steps: int | None = Field(None, ge=0, le=10**6)

    def flat(self) -> dict[str, Any]:
        """Return all settings in one mapping, as `run.json` and the command line have them."""
        return self.model.model_dump() | self.model_dump(mode="json", exclude={"model"})

    def is_frozen(self, name: str) -> bool:
        """Return whether the named parameter does not train."""
        return matches(self.frozen, name) or self.model.freezes(name)

    def fixed(self) -> set[str]:
        """Return the settings that may not change when a run resumes."""
        return self.flat().keys() - _MAY_CHANGE - self.model.FOR_ANSWERING - self.model.ignored()


def _schemas() -> list[type[ModelConfig]]:
    return [family_of(model).config for model in model_names()]


def defaults() -> dict[str, Any]:
    """Return the default of every setting, whichever model has it."""
    schemas: list[type[BaseModel]] = [*_schemas(), Config]
    return {name: field.default for schema in schemas for name, field in schema.model_fields.items()}


def preset_of(data: Location) -> str:
    """Return the preset that `prepare` noted in a data set, or else the one for its kind of record."""
    note, train = (located(data) / name for name in ("dataset.json", "train.jsonl"))
    try:
        noted = json.loads(note.read_bytes()).get("preset") if note.is_file() else None
    except (ValueError, AttributeError) as error:
        raise InputError(f"{note} is damaged ({error}); name a preset with --preset") from None
    if noted or not train.is_file():
        return noted or "default"
    first = next((record for _, record in read_lines(Record, train, quiet=True)), None)
    return "squad" if first and first.passages is not None and not first.memory else "default"


def _begun(run: Location | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the defaults that a begun run took from its format, and its model."""
    if run is None or not RunFolder(run).manifest_path.is_file():
        return {}, {}
    folder = RunFolder(run)
    stored, frozen = folder.settings(), DEFAULTS[folder.manifest()["format_version"]]
    return {name: value for name, value in frozen.items() if stored[name] == value}, {
        "model": stored["model"]
    }


def _inherited(source: Any, run: Location | None) -> dict[str, Any]:
    """Return the model's settings of the run to start from.

    Once this run has a checkpoint, that one may be gone.
    """
    if not source or not isinstance(source, str | Path):
        return {}
    if is_built_in(source):
        return {"model": BUILT_IN}
    return RunFolder(run if run and RunFolder(run).steps() else source).model_config().model_dump()


def _validated(settings: dict[str, Any], origins: dict[str, str]) -> Config:
    def of(schema: type[BaseModel], **more: Any) -> Any:
        return schema(**{name: settings[name] for name in schema.model_fields if name in settings} | more)

    for name, value in settings.items():
        if isinstance(value, str) and (domain := domains().get(value)):
            settings[name] = domain.settings.get(name, value)
    try:
        return of(Config, model=of(family_of(settings["model"]).config))
    except ValidationError as error:
        problem = error.errors()[0]
        path = [*map(str, problem["loc"])] or ["model"]
        where = origins.get(path[0], "settings")
        raise InputError(f"{where}: {'.'.join(path)}={problem['input']!r}: {problem['msg']}") from None


def resolve(
    preset: str,
    file: Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    run: Location | None = None,
    data: Location | None = None,
) -> Config:
    """Return the settings for a job. A `run` that has begun keeps its model and its defaults.

    With `data`, the default preset is sized to it.
    """
    presets = {path.stem: path for path in PRESETS.glob("*.yaml")}
    if preset not in presets:
        raise InputError(unknown("preset", preset, presets))
    of_preset, known, (settings, begun_as) = read_settings(presets[preset]), defaults(), _begun(run)
    layers = {str(file): read_settings(file) if file else {}, "settings": dict(overrides or {})}
    for given in layers.values():
        if isinstance(source := given.get("init_from"), str | Path) and is_pretrained(source):
            del given["init_from"]
            given["pretrained"] = f"hf://{name}" if (name := hub_name(source)) else str(source)
    origins = {name: where for where, layer in layers.items() for name in layer}
    for name in origins.keys() - known.keys():
        raise InputError(f"{origins[name]}: {unknown('setting', str(name), known)}")
    chosen = ChainMap(*reversed(layers.values()), begun_as)
    chosen.maps.append(inherited := _inherited(chosen.get("init_from"), run))
    its_own = {"pretrained"} & family_of(of_preset["model"]).config.model_fields.keys()
    others = {name: value for name, value in chosen.items() if name not in its_own}
    implied = next(filter(None, (schema.implied_model(others) for schema in _schemas())), of_preset["model"])
    model = str(chosen.get("model", implied))
    is_sized = (
        preset == "default" and model == "faithful" and chosen.get("facts", settings.get("facts", True))
    )
    sized = sized_to(data) if data and is_sized else {}
    for layer in (
        of_preset,
        family_of(model).config.TRAINING,
        of_preset.get(model, {}),
        sized,
        inherited,
        *layers.values(),
    ):
        if "epochs" in layer:  # Otherwise a preset's steps would silently win.
            settings.pop("steps", None)
        settings |= layer
    config = _validated(settings | {"model": model}, origins)
    read = config.flat().keys() - config.model.ignored()
    ignored = [name for name in origins if name not in read and chosen[name] != known[name]]
    if ignored and not begun_as:  # A run that has begun resumes with the command that began it.
        raise InputError(f"{origins[ignored[0]]}: the model {model} has no use for {', '.join(ignored)}")
    return config
