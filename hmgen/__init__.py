"""Natural answers from a heterogeneous memory."""

from pathlib import Path
from typing import TYPE_CHECKING

from hmgen.errors import InputError

if TYPE_CHECKING:
    from hmgen.answering import Answerer
    from hmgen.reader.answering import PassageAnswerer

__all__ = ["InputError", "load"]


def load(run: str | Path) -> "Answerer | PassageAnswerer":
    """Open a run folder, with its best checkpoint on dev."""
    from hmgen import answering  # Here, so that importing hmgen does not import JAX.

    return answering.load(run)
