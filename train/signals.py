"""Turning SIGTERM and Ctrl-C into a wish to stop, which the loop grants between steps."""

import signal
import threading
from types import FrameType
from typing import Any, NoReturn, Self


class StopRequest:
    def __init__(self) -> None:
        self._signal: int | None = None
        self._earlier_handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # No other thread may handle signals.
            self._earlier_handlers = {
                n: signal.signal(n, self._note) for n in (signal.SIGTERM, signal.SIGINT)
            }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._earlier_handlers.items():
            signal.signal(number, handler)

    def __bool__(self) -> bool:
        return self._signal is not None

    def _note(self, number: int, _frame: FrameType | None) -> None:
        if number == self._signal == signal.SIGINT:  # A second Ctrl-C does not wait for the save.
            raise KeyboardInterrupt
        self._signal = number

    def leave(self) -> NoReturn:
        """End as the signal would have. A host that stops for another's signal acts as on SIGTERM."""
        if self._signal == signal.SIGINT:
            raise KeyboardInterrupt
        raise SystemExit(128 + signal.SIGTERM)
