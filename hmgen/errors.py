"""The two errors that a command reports as one message, with no traceback."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """A file, record, setting or folder that the user must correct. Commands exit with 2."""


class TrainingError(RuntimeError):
    """Training cannot go on, and the last good checkpoint is intact. Commands exit with 1."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = difflib.get_close_matches(name, names, n=1)
    return f"unknown {kind} {name!r}; " + (
        f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    )
