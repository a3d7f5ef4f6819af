"""Natural answers from a heterogeneous memory."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from hmgen.errors import InputError

if TYPE_CHECKING:
    from hmgen.answering.memory import Memory

__all__ = ["InputError", "Memory", "load"]


def __getattr__(name: str) -> Any:
    """Import `Memory` when it is first used, so that `hmgen --help` is instant."""
    if name != "Memory":
        raise AttributeError(f"module 'hmgen' has no attribute {name!r}")
    from hmgen.answering.memory import Memory

    return Memory


def load(run: str | Path, step: int | None = None) -> Any:
    """Open a run as its family's `Answerer`, with the checkpoint of `step` or else the best on dev."""
    from hmgen.answering import loading  # Here, so that importing hmgen does not import JAX.

    return loading.load(run, step)
