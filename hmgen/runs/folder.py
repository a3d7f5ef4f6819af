"""Reading a run folder. docs/training.md describes what it holds."""

import json
import logging
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, FiniteFloat, TypeAdapter

from hmgen.errors import InputError
from hmgen.models import family_of
from hmgen.models.config import ModelConfig
from hmgen.records.files import validate
from hmgen.runs import stored_arrays
from hmgen.runs.formats import DEFAULTS, FORMAT_VERSION, PLANNER, templates_of_planner
from hmgen.runs.parts import Parts, Shape, Wanted, joined
from hmgen.runs.templates import StoredTemplates
from hmgen.storage.buckets import DISK_FULL, BucketError, Location
from hmgen.storage.durable import PARTIAL, names_in, on_disk
from hmgen.storage.paths import located
from hmgen.text.vocabulary import Vocabulary

_SECTIONS = {"config": dict, "data_sha256": dict, "versions": dict, "devices": dict, "earlier": list}
log = logging.getLogger(__name__)


class Progress(BaseModel):
    """What a checkpoint holds besides arrays. Dropout, data order and the schedule follow from the step."""

    step: int = 0
    dev_losses: dict[int, float] = {}  # by step
    dev_scores: dict[int, float] = {}  # by step, of the metric `best_by`, signed so that higher is better
    sha256: dict[str, str] = {}  # by item
    parts: dict[str, Parts] = {}  # by item, if the state was sharded

    def best_step(self) -> int:
        def rank(step: int) -> tuple[float, float, int]:
            return -self.dev_scores.get(step, 0), self.dev_losses[step], step

        return min(self.dev_losses, key=rank, default=self.step)

    def is_out_of_patience(self, patience: int) -> bool:
        best = self.best_step()
        return 0 < patience <= sum(step > best for step in self.dev_losses)

    def until(self, step: int, eval_every: int) -> "Progress":
        """Return the progress that a longer run has at `step`, without a shorter run's last evaluation."""
        losses = {at: loss for at, loss in self.dev_losses.items() if at <= step and at % eval_every == 0}
        scores = {at: score for at, score in self.dev_scores.items() if at in losses}
        return Progress(step=step, dev_losses=losses, dev_scores=scores)

    def to_json(self) -> str:
        return self.model_dump_json(
            exclude={name for name in ("dev_scores", "parts") if not getattr(self, name)}
        )


class Checkpoint(NamedTuple):
    progress: Progress
    items: dict[str, Any]


class Status(NamedTuple):
    """How far a run has come."""

    stage: Literal["training", "closing", "finished", "not recorded"]
    description: str


def _arrays(folder: Location) -> Any:
    with on_disk(folder) as local:
        return stored_arrays.read(local)


# From the shapes of the parameters, what this host wants of a sharded checkpoint.
Choice = Callable[[Iterable[Shape]], Wanted]


def _item(checkpoint: Location, progress: Progress, item: str, choose: Choice | None) -> Any:
    if not (parts := progress.parts.get(item)):
        if stored_arrays.sha256(tree := _arrays(checkpoint / item)) == progress.sha256[item]:
            return tree
    elif parts.checksum() == progress.sha256[item]:
        wanted = choose(split.shape for split in progress.parts["params"].arrays.values()) if choose else None
        return joined(parts, lambda name: _arrays(checkpoint / item / name), wanted)
    raise ValueError("its contents do not match its checksum")


def _closing_file(path: Location, schema: Any) -> Any:
    """Return what a file holds that is written when training ends. It is empty until then."""
    try:
        return TypeAdapter(schema).validate_json(path.read_bytes()) if path.is_file() else {}
    except ValueError:
        raise InputError(f"{path} is damaged; the command that trained the run writes it anew") from None


class RunFolder:
    def __init__(self, path: str | Location) -> None:
        self.path = located(path)
        self.manifest_path = self.path / "run.json"
        self.vocabulary_path = self.path / "vocabulary.json"
        self.calibration_path = self.path / "calibration.json"
        self.lexicalisations_path = self.path / "lexicalisations.json"
        self.templates_path = self.path / "templates.json"
        self.checkpoints_path = self.path / "checkpoints"

    def manifest(self) -> dict[str, Any]:
        if not self.manifest_path.is_file():
            raise InputError(f"{self.path} is not a run folder: it has no run.json")
        try:
            manifest = json.loads(self.manifest_path.read_bytes())
            version = manifest["format_version"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.manifest_path} is damaged: {error!r}") from None
        if version not in list(DEFAULTS):
            raise InputError(
                f"{self.path} has format version {version}, and this hmgen reads {FORMAT_VERSION}: upgrade it"
            )
        for section, kind in _SECTIONS.items():
            if not isinstance(manifest.get(section), kind):
                raise InputError(f"{self.manifest_path} is damaged: it has no {section}")
        if "finished" in manifest and not isinstance(manifest.get("last_step"), int):
            raise InputError(f"{self.manifest_path} is damaged: it has no last_step")
        if "model" not in manifest["config"]:
            raise InputError(f"{self.manifest_path} is damaged: its config names no model")
        return manifest

    def settings(self) -> dict[str, Any]:
        """Return the run's settings, with the format's own value for each that is newer than the run."""
        manifest = self.manifest()
        return DEFAULTS[manifest["format_version"]] | manifest["config"]

    def model_config(self) -> ModelConfig:
        settings = self.settings()
        schema = family_of(str(settings["model"])).config
        known = {name: settings[name] for name in schema.model_fields.keys() & settings}
        return validate(schema, known, f"{self.manifest_path} is damaged: config")

    def vocabulary(self) -> Vocabulary:
        try:
            return Vocabulary.from_json(self.vocabulary_path.read_bytes())
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.vocabulary_path} is damaged: {error!r}") from None

    def calibration(self) -> dict[str, float]:
        return _closing_file(self.calibration_path, dict[str, FiniteFloat])

    def lexicalisations(self) -> dict[str, dict[str, float]]:
        return _closing_file(self.lexicalisations_path, dict[str, dict[str, FiniteFloat]])

    def templates(self) -> StoredTemplates | None:
        readers: dict[Location, Callable[[bytes], StoredTemplates]] = {
            self.templates_path: StoredTemplates.model_validate_json,
            self.path / PLANNER: templates_of_planner,
        }
        for path, read in readers.items():
            try:
                if path.is_file():
                    return read(path.read_bytes())
            except ValueError:
                raise InputError(
                    f"{path} is damaged; the command that trained the run writes it anew"
                ) from None
        return None

    def checkpoint_path(self, step: int) -> Location:
        return self.checkpoints_path / f"{step:08d}"

    def steps(self) -> list[int]:
        """Return the steps that have a checkpoint, latest first."""
        names = names_in(self.checkpoints_path)
        return sorted(
            (int(name) for name in names if name.isdigit() and name + PARTIAL not in names), reverse=True
        )

    def read(
        self, step: int, *items: str, then: str = "falling back to another", choose: Choice | None = None
    ) -> Checkpoint | None:
        """Return the named items of a checkpoint, or None, with a warning, if it is damaged."""
        path = self.checkpoint_path(step)
        try:
            progress = Progress.model_validate_json((path / "progress.json").read_bytes())
            if progress.step != step:
                raise ValueError(f"it holds step {progress.step}")
            trees = {item: _item(path, progress, item, choose) for item in items}
        except Exception as error:  # Orbax raises many types, depending on which file is hurt.
            if (
                isinstance(error, PermissionError | BucketError | MemoryError)
                or getattr(error, "errno", 0) in DISK_FULL
            ):
                raise
            cause = str(error).partition("\n")[0][:160]
            log.warning("checkpoint %s is damaged (%s); %s", path, cause, then)
            return None
        return Checkpoint(progress, trees)

    def latest(self, *items: str, choose: Choice | None = None) -> Checkpoint:
        """Return the latest checkpoint whose `items` are sound."""
        for step in self.steps():
            if checkpoint := self.read(step, *items, choose=choose):
                return checkpoint
        cause = "all its checkpoints are damaged" if self.steps() else "it has no checkpoint yet"
        raise InputError(f"{self.path} cannot be used: {cause}")

    def best_params(self) -> Any:
        best = self.read(self.latest().progress.best_step(), "params")
        return (best or self.latest("params")).items["params"]

    def params_at(self, step: int) -> Any:
        if step not in self.steps():
            kept = ", ".join(map(str, sorted(self.steps()))) or "none"
            raise InputError(
                f"{self.path} has no checkpoint of step {step}; it kept {kept} (see keep_evaluated)"
            )
        if not (checkpoint := self.read(step, "params", then="no other is used")):
            raise InputError(f"{self.checkpoint_path(step)} is damaged")
        return checkpoint.items["params"]

    def status(self) -> Status:
        """Return whether the run's steps have ended, and the closing work that follows them."""
        manifest, settings = self.manifest(), self.settings()
        if "finished" not in manifest:
            return Status("not recorded", f"not recorded in format {manifest['format_version']}")
        if manifest["finished"]:
            return Status("finished", "finished")
        progress, last_step = self.latest().progress if self.steps() else Progress(), manifest["last_step"]
        step, patience = progress.step, settings["patience"]
        if step < last_step and not progress.until(step, settings["eval_every"]).is_out_of_patience(patience):
            return Status("training", f"unfinished: it has been trained to step {step} of {last_step}")
        return Status(
            "closing", "unfinished: its steps have ended, but not its closing work, such as calibration"
        )

    def summary(self) -> dict[str, Any]:
        """Return what `hmgen info` prints."""
        manifest = self.manifest() | {"status": self.status().description}
        if not self.steps():
            return manifest | {"step": 0, "params_sha256": None}
        progress = self.latest("params").progress
        best = self.read(progress.best_step())
        return manifest | {
            "step": progress.step,
            "params_sha256": progress.sha256["params"],
            "best_step": progress.best_step(),
            "best_dev_loss": progress.dev_losses.get(progress.best_step()),
            "best_params_sha256": best and best.progress.sha256["params"],
        }
