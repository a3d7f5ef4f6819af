"""Claiming a run folder, and `run.json`: what a run was made from, and what may resume it."""

import fcntl
import hashlib
import json
import logging
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jax

from hmgen.errors import InputError
from hmgen.runs.folder import RunFolder
from hmgen.runs.formats import stored
from hmgen.runtime import usable_cores
from hmgen.train import durable
from hmgen.train.config import Config

_PACKAGES = ("hmgen", "jax", "jaxlib", "flax", "optax", "orbax-checkpoint", "numpy")
_LOCK = "lock"
log = logging.getLogger(__name__)


@contextmanager
def claim(folder: RunFolder) -> Iterator[None]:
    """Hold the folder against other jobs. The system frees the lock however the process ends."""
    if folder.path.exists() and not folder.manifest_path.exists():
        left_by_a_crash = {_LOCK, durable.aside(folder.manifest_path).name}
        if not folder.path.is_dir() or {path.name for path in folder.path.iterdir()} - left_by_a_crash:
            raise InputError(f"{folder.path} exists and is not a run folder; choose a new or empty folder")
    is_new = not folder.path.exists()
    folder.path.mkdir(parents=True, exist_ok=True)
    with (folder.path / _LOCK).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder.path} is in use: another job is training it") from None
        try:
            yield
        finally:
            if not folder.manifest_path.exists():  # The run never began.
                durable.aside(folder.manifest_path).unlink(missing_ok=True)
                (folder.path / _LOCK).unlink()
                if is_new:
                    folder.path.rmdir()


def _fingerprint(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def describe(config: Config, files: list[Path]) -> dict[str, Any]:
    return {
        **stored(config.flat()),
        "data_sha256": {path.name: _fingerprint(path) for path in files},
        "versions": {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES},
        "devices": {
            "kind": jax.devices()[0].device_kind,
            "count": jax.device_count(),
            "hosts": jax.process_count(),
            "cpu_cores": usable_cores(),  # XLA splits a sum among them, so they can change its last bits.
        },
        "earlier": [],
    }


def _differences(old: dict[str, Any], new: dict[str, Any], section: str) -> dict[str, str]:
    before, now = old[section], new[section]
    return {
        name: f"{name} was {before.get(name, 'absent')}, and is now {now.get(name, 'absent')}"
        for name in before | now
        if before.get(name) != now.get(name)
    }


def check_same_run(folder: RunFolder, config: Config, new: dict[str, Any]) -> None:
    old, new = folder.manifest() | {"config": folder.settings()}, new | {"config": config.flat()}
    differences = {
        name: line for name, line in _differences(old, new, "config").items() if name in config.fixed()
    }
    if lines := [f"\n  {line}" for line in (differences | _differences(old, new, "data_sha256")).values()]:
        raise InputError(
            f"{folder.path} holds another run. Resume it with its own data and settings, "
            f"or choose another folder:{''.join(lines)}"
        )


def record(folder: RunFolder, new: dict[str, Any], step: int) -> None:
    """Write `run.json` for a job that starts at `step`, keeping what the steps before it ran on."""
    if step:
        old = folder.manifest()
        new = new | {"earlier": old["earlier"]}
        if changes := _differences(old, new, "versions") | _differences(old, new, "devices"):
            log.warning(
                "from step %d on, results match only to rounding: %s", step, "; ".join(changes.values())
            )
            new["earlier"].append(
                {"until_step": step, "versions": old["versions"], "devices": old["devices"]}
            )
    durable.write_text(folder.manifest_path, json.dumps(new, indent=2) + "\n")
