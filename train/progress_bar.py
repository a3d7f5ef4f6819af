"""The step, the loss and the time left: a bar on a terminal, and a line now and then in a job's log."""

import logging
import time
from collections import deque
from datetime import timedelta
from statistics import fmean
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

SECONDS_BETWEEN_LINES = 15
log = logging.getLogger(__name__)


class ProgressBar:
    def __init__(self, first: int, last: int, visible: bool) -> None:
        console = Console(stderr=True)
        self._first, self._last = first, last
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

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def advance(self, step: int, loss: float) -> None:
        self._losses.append(loss)
        now = time.monotonic()
        left = timedelta(seconds=round((now - self._began) / (step - self._first) * (self._last - step)))
        text = f"step {step}/{self._last}  loss {fmean(self._losses):.3f}  {left} left"
        self._bar.update(self._task, completed=step, description=text)
        if self._prints_lines and (now - self._printed >= SECONDS_BETWEEN_LINES or step == self._last):
            log.info(text)
            self._printed = now
