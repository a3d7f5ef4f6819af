"""Training."""

from pathlib import Path
from typing import Any

from hmgen.paths import to_read, to_write

__all__ = ["train"]


def train(data: str | Path, out: str | Path, preset: str | None = None, **settings: Any) -> None:
    """What `hmgen train` does: train on the data set `data` into the run folder `out`, or resume it."""
    from hmgen.train import config, job  # Here, so that importing this does not import JAX.

    data, out = to_read(data), to_write(out)
    job.run(data, out, config.resolve(preset or config.preset_of(data), None, settings, out))
