"""`metrics.jsonl`, `pace.jsonl` and the TensorBoard log, each with a step at most once."""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tensorboardX.proto.event_pb2 import Event, SessionLog
from tensorboardX.proto.summary_pb2 import Summary
from tensorboardX.record_writer import RecordWriter

from hmgen.runs.folder import Progress
from hmgen.runtime import scratch_folder
from hmgen.storage import durable
from hmgen.storage.buckets import Location

Callback = Callable[[int, dict[str, float]], object]
# Times have a file of their own, so that a repeated run gives the same metrics.jsonl.
METRICS, PACE, BOARD = "metrics.jsonl", "pace.jsonl", "tensorboard"
FLUSH_SECONDS = 5  # tensorboardX's flush waits for the disk, which is too slow to do at every step.


def _rows_up_to(path: Location, progress: Progress) -> list[dict[str, Any]]:
    """Return the logged rows that the checkpoint covers.

    A killed job logged more, and perhaps half a line.
    """
    rows = []
    for line in path.read_bytes().splitlines() if path.exists() else []:
        try:
            row = json.loads(line)
        except ValueError:
            continue
        if row["step"] in progress.dev_losses if "dev_loss" in row else row["step"] <= progress.step:
            rows.append(row)
    return rows


class Logs:
    """Opens the logs of a run, wound back to `progress`. A bucket takes no appends, so it gets copies."""

    def __init__(self, run: Location, progress: Progress, callback: Callback | None) -> None:
        self._run, self._callback = run, callback
        self._local = run if isinstance(run, Path) else Path(tempfile.mkdtemp(dir=scratch_folder()))
        rows = {name: _rows_up_to(run / name, progress) for name in (METRICS, PACE)}
        for name in rows:
            durable.write_text(self._local / name, "".join(json.dumps(row) + "\n" for row in rows[name]))
        self._lines = {name: (self._local / name).open("a", encoding="utf-8") for name in rows}
        with suppress(OSError):  # A live TensorBoard may hold it.
            durable.remove(run / BOARD)
        board = self._local / BOARD
        board.mkdir(exist_ok=True)
        # Not SummaryWriter, whose thread hides a full disk. The absolute path is never taken for a URL.
        self._events = RecordWriter(str(board.absolute() / f"events.out.tfevents.{int(time.time())}.hmgen"))
        self._next_flush = time.monotonic()
        self._write_event(file_version="brain.Event:2")
        self._write_event(session_log=SessionLog(status=SessionLog.START))  # A live TensorBoard starts over.
        for row in rows[METRICS] + rows[PACE]:
            self._write_scalars(**row)

    def _write_event(self, **fields: Any) -> None:
        self._events.write(Event(wall_time=time.time(), **fields).SerializeToString())

    def _write_scalars(self, step: int, **scalars: float) -> None:
        values = [Summary.Value(tag=name, simple_value=value) for name, value in scalars.items()]
        self._write_event(step=step, summary=Summary(value=values))

    def _flush_events(self) -> None:
        self._events.flush()
        self._next_flush = time.monotonic() + FLUSH_SECONDS

    def _append(self, name: str, step: int, scalars: dict[str, float]) -> None:
        print(json.dumps({"step": step} | scalars), file=self._lines[name], flush=True)
        self._write_scalars(step, **scalars)
        if time.monotonic() >= self._next_flush:
            self._flush_events()
        if self._callback:
            self._callback(step, scalars)

    def write(self, step: int, **scalars: float) -> None:
        self._append(METRICS, step, scalars)

    def write_pace(self, step: int, **scalars: float) -> None:
        self._append(PACE, step, scalars)

    def sync(self) -> None:
        self._flush_events()
        if self._run == self._local:
            durable.sync(self._local / METRICS)
        else:
            durable.copy_folder(self._local, self._run)

    def close(self) -> None:
        self._events.close()
        for lines in self._lines.values():
            lines.close()
