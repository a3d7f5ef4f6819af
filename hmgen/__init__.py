"""Natural answers from a heterogeneous memory."""

from pathlib import Path
from typing import Any

from hmgen.errors import InputError

__all__ = ["InputError", "load"]


def load(run: str | Path, step: int | None = None) -> Any:
    """Open a run as its family's `Answerer`, with the checkpoint of `step` or else the best on dev."""
    from hmgen.decoding import answerer  # Here, so that importing hmgen does not import JAX.

    return answerer.load(run, step)
