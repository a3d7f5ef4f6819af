"""The two errors that a command reports as one message, with no traceback."""


class InputError(ValueError):
    """A file, record, setting or folder that the user must correct. Commands exit with 2."""


class TrainingError(RuntimeError):
    """Training cannot go on, and the last good checkpoint is intact. Commands exit with 1."""
