"""`metrics.jsonl` and the TensorBoard log, each with every step exactly once."""

import json
import shutil
import time
from pathlib import Path
from typing import Any

from tensorboardX.proto.event_pb2 import Event, SessionLog
from tensorboardX.proto.summary_pb2 import Summary
from tensorboardX.record_writer import RecordWriter

from hmgen.runs.folder import Progress
from hmgen.train import durable


def _rows_up_to(path: Path, progress: Progress) -> list[dict[str, Any]]:
    """A job that was killed logged steps that its checkpoint lacks, and perhaps half a line."""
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
    """Opens the logs of a run, wound back to `progress`."""

    def __init__(self, run: Path, progress: Progress) -> None:
        self._path, board = run / "metrics.jsonl", run / "tensorboard"
        rows = _rows_up_to(self._path, progress)
        durable.write_text(self._path, "".join(json.dumps(row) + "\n" for row in rows))
        self._lines = self._path.open("a", encoding="utf-8")
        shutil.rmtree(board, ignore_errors=True)
        board.mkdir(exist_ok=True)
        # Not SummaryWriter, whose thread hides a full disk. The absolute path is never taken for a URL.
        self._events = RecordWriter(str(board.absolute() / f"events.out.tfevents.{int(time.time())}.hmgen"))
        self._write_event(file_version="brain.Event:2")
        self._write_event(session_log=SessionLog(status=SessionLog.START))  # A live TensorBoard starts over.
        for row in rows:
            self._write_scalars(**row)

    def _write_event(self, **fields: Any) -> None:
        self._events.write(Event(wall_time=time.time(), **fields).SerializeToString())

    def _write_scalars(self, step: int, **scalars: float) -> None:
        values = [Summary.Value(tag=name, simple_value=value) for name, value in scalars.items()]
        self._write_event(step=step, summary=Summary(value=values))

    def write(self, step: int, **scalars: float) -> None:
        print(json.dumps({"step": step} | scalars), file=self._lines, flush=True)
        self._write_scalars(step, **scalars)
        self._events.flush()

    def sync(self) -> None:
        durable.sync(self._path)

    def close(self) -> None:
        self._events.close()
        self._lines.close()
