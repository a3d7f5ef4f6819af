"""The step, the loss and the pace: a bar on a terminal, and a line now and then in a job's log."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import timedelta
from statistics import fmean
from typing import Self, TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

T = TypeVar("T")
SECONDS_BETWEEN_LINES = 15
log = logging.getLogger(__name__)


class ProgressBar:
    def __init__(self, first: int, last: int, batch_size: int, visible: bool) -> None:
        console = Console(stderr=True)
        self._first, self._last, self._batch_size = first, last, batch_size
        self._prints_lines = visible and not console.is_terminal
        self._bar = Progress(
            BarColumn(),
            TextColumn("{task.description}"),
            console=console,
            disable=not (visible and console.is_terminal),
            refresh_per_second=2,
        )
        self._task = self._bar.add_task("", total=last, completed=first)
        self._losses: deque[float] = deque(maxlen=20)
        self._began = self._printed = time.monotonic()
        self._waited = 0.0
        self._lap = (first, self._began, self._waited)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def timed(self, batches: Iterable[T]) -> Iterator[T]:
        asked = time.monotonic()
        for batch in batches:
            self._waited += time.monotonic() - asked
            yield batch
            asked = time.monotonic()

    def lap(self, step: int) -> dict[str, float]:
        """Return the pace since the last call."""
        (first, began, waited), now = self._lap, time.monotonic()
        self._lap = (step, now, self._waited)
        return {
            "examples_per_second": (step - first) * self._batch_size / (now - began),
            "seconds_waiting_for_input": self._waited - waited,
            "seconds": now - began,
        }

    def advance(self, step: int, loss: float) -> None:
        self._losses.append(loss)
        now = time.monotonic()
        spent, done = now - self._began, step - self._first
        left = timedelta(seconds=round(spent / done * (self._last - step)))
        text = f"step {step}/{self._last}  loss {fmean(self._losses):.3f}  {left} left"
        self._bar.update(self._task, completed=step, description=text)
        if self._prints_lines and (now - self._printed >= SECONDS_BETWEEN_LINES or step == self._last):
            pace, waiting = done * self._batch_size / spent, 100 * self._waited / spent
            log.info("%s  %.0f examples/s  %.0f%% waiting for input", text, pace, waiting)
            self._printed = now
