"""Natural answers from a heterogeneous memory."""

from pathlib import Path
from typing import Any

from hmgen.errors import InputError

__all__ = ["InputError", "load"]


def load(run: str | Path) -> Any:
    """Open a run folder, with its best checkpoint on dev. The result is its family's `Answerer`."""
    from hmgen.decoding import answerer  # Here, so that importing hmgen does not import JAX.

    return answerer.load(run)
