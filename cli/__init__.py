"""The `hmgen` command. Each command imports what it needs itself, so that `--help` is instant."""

import contextlib
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator

from hmgen import runtime
from hmgen.errors import InputError, TrainingError
from hmgen.text.terminal import printable


def _report(message: str) -> None:
    # sys.stderr is looked up each time, because the progress bar swaps it.
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        is_warning = record.levelno >= logging.WARNING
        distributed = sys.modules.get("jax.distributed")
        is_joined = distributed is not None and distributed.is_initialized()
        if is_warning or not is_joined or sys.modules["jax"].process_index() == 0:
            _report("warning: " * is_warning + record.getMessage())


@contextlib.contextmanager
def _messages_on_stderr() -> Iterator[None]:
    """Undone at the end, since a script may call `main` again."""
    logger, handler = logging.getLogger("hmgen"), _Messages()
    level, logger.propagate = logger.level, False
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        logger.propagate = True


def _hide_orbax_tracebacks() -> None:
    """Silence Orbax's own log of an error, since the error is also raised."""
    for name in ("absl", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)

    def report(unraisable: "sys.UnraisableHookArgs") -> None:
        if str(unraisable.exc_value) != "Event loop is closed":
            sys.__unraisablehook__(unraisable)

    sys.unraisablehook = report


def _exit_status() -> int:
    from hmgen.cli.commands import app

    try:
        app(prog_name="hmgen")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except (InputError, TrainingError) as error:
        _report(f"error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        _report(f"error: {error.filename or 'output'}: {error.strerror or error}")
        return 2 if error.filename else 1
    return 0


def main() -> None:
    runtime.keep_freed_memory()
    runtime.cache_compilations()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A notebook's is not.
        sys.stdout.reconfigure(encoding="utf-8")
    _hide_orbax_tracebacks()
    # XLA's log says at the level of an error that a compilation is slow. Its real errors are raised too.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # An import can swallow KeyboardInterrupt, and compiled code delays it. Training sets its own handler.
    with runtime.on_ctrl_c(signal.SIG_DFL), _messages_on_stderr():
        status = _exit_status()
    distributed = sys.modules.get("jax.distributed")
    if status not in (0, 128 + signal.SIGTERM) and distributed and distributed.is_initialized():
        with contextlib.suppress(OSError):
            sys.stderr.flush()
        os._exit(status)  # A normal exit would wait minutes for the other hosts, which may be gone.
    sys.exit(status)
