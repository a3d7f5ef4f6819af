"""Encoding a file of records in pieces, on all cores, onto the disk."""

import hashlib
import io
import itertools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from hmgen.errors import InputError
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Examples
from hmgen.records.files import MAX_LINE_BYTES, Evidence, Split, starts_document
from hmgen.runtime import usable_cores
from hmgen.storage.buckets import Location

T = TypeVar("T")
PIECE_BYTES = 2 << 20
PIECES_FOR_A_WORKER = 4  # Fewer take less time than its imports do.


class _Piece(Split):
    def __init__(self, path: Location, evidence: Evidence, first_line: int, content: bytes) -> None:
        super().__init__(path, evidence)
        self.first_line, self._content = first_line, content

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return io.BytesIO(self._content)

    def show(self, *_: Any) -> None:
        """Show nothing, since the pass over the whole file shows each note once."""


def _of_piece(function: Callable[[Split], Any], piece: _Piece) -> tuple[Any, ...]:
    return function(piece), piece.skips, piece.notes


def _end_with(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


class ParallelCorpus(Corpus):
    """`sha256` is the file's. Close it to end its processes."""

    def __init__(self, path: Location, evidence: Evidence, size: int, sha256: str, scratch: Path) -> None:
        super().__init__(path, evidence)
        self._sha256, self._scratch, self._pool = sha256, scratch, None
        self._workers = min(usable_cores(), size // (PIECES_FOR_A_WORKER * PIECE_BYTES))
        if self._workers > 1:
            import loky  # Unlike multiprocessing, it does not run the user's script again in each worker.

            self._pool = loky.ProcessPoolExecutor(
                self._workers, initializer=_end_with, initargs=(os.getpid(),)
            )

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def _pieces(self) -> Iterator[_Piece]:
        digest, line = hashlib.sha256(), 1
        with self.open() as stream:
            while (content := stream.read(PIECE_BYTES) + stream.readline(MAX_LINE_BYTES + 1)) or line == 1:
                if line == 1 and starts_document(content.lstrip().partition(b"\n")[0]):
                    content += stream.read()
                digest.update(content)
                yield _Piece(self.path, self.evidence, line, content)
                line += content.count(b"\n") or 1
        if digest.hexdigest() != self._sha256:
            raise InputError(f"{self.path} changed while it was read; start again once it is complete")

    def _results(self, function: Callable[[Split], Any]) -> Iterator[tuple[Any, ...]]:
        if not self._pool:
            yield from (_of_piece(function, piece) for piece in self._pieces())
            return
        submitted = (self._pool.submit(_of_piece, function, piece) for piece in self._pieces())
        running = deque(itertools.islice(submitted, 2 * self._workers))
        while running:
            running.extend(itertools.islice(submitted, 1))
            yield running.popleft().result()

    def map(self, function: Callable[[Split], T]) -> Iterator[T]:
        for result, skips, notes in self._results(function):
            self.skips += skips
            for note in notes:
                self.note(*note)
            yield result

    def join(self, pieces: Iterable[Examples]) -> Examples:
        lengths, files = [], {}
        with ExitStack() as stack:
            for piece in pieces:
                lengths.append(piece.part_lengths)
                for name, part in piece.parts._asdict().items():
                    if name not in files:
                        files[name] = stack.enter_context((self._scratch / name).open("wb"))
                    files[name].write(part.tobytes())
        parts = (
            np.memmap(file.name, np.int32, "r+").reshape(-1, *part.shape[1:]).view(np.ndarray)
            if Path(file.name).stat().st_size
            else part
            for file, part in zip(files.values(), piece.parts, strict=True)
        )
        return Examples(type(piece.parts)(*parts), np.concatenate(lengths))
