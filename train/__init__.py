"""Training."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from hmgen.storage.paths import destination, located

__all__ = ["train"]


def train(
    data: str | Path,
    out: str | Path,
    preset: str | None = None,
    *,
    store: str | Path | None = None,
    callback: Callable[[int, dict[str, float]], object] | None = None,
    profile: bool = False,
    **settings: Any,
) -> None:
    """Train on the data set `data` into the run folder `out`, or resume it, as `hmgen train` does."""
    from hmgen.train import config, job  # Here, so that importing this does not import JAX.

    source, run = located(data), destination(out)
    resolved = config.resolve(preset or config.preset_of(source), None, settings, run, source)
    job.run(source, run, resolved, job.Options(store, callback, profile))
