"""Training."""

from pathlib import Path
from typing import Any

__all__ = ["train"]


def train(data: str | Path, out: str | Path, preset: str | None = None, **settings: Any) -> None:
    """What `hmgen train` does: train on the data set `data` into the run folder `out`, or resume it."""
    from hmgen.train import config, job  # Here, so that reading a config does not import JAX.

    data, out = Path(data), Path(out)
    job.run(data, out, config.resolve(preset or config.preset_of(data), None, settings, config.model_of(out)))
