"""Writes that a crash cannot leave half done. None renames a folder, which a bucket cannot."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import IO, TypeVar

from hmgen.storage.buckets import BucketPath, Location

T = TypeVar("T")
PARTIAL = ".partial"
STALE_SECONDS = 65  # NFS remembers for up to a minute that a name was missing.


def sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def aside(path: Location) -> Location:
    return path.parent / (path.name + PARTIAL)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a file to write, which takes the name `path` once all of it is on the disk."""
    draft = path.with_name(path.name + PARTIAL)
    try:
        yield draft
        sync(draft)
    except OSError as error:
        with suppress(OSError):  # A full disk gets its room back.
            draft.unlink()
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    draft.replace(path)
    sync(path.parent)


def write_text(path: Location, text: str) -> None:
    if isinstance(path, BucketPath):
        path.write_bytes(text.encode())
        return
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def names_in(folder: Location) -> set[str]:
    if isinstance(folder, Path) and not folder.is_dir():
        return set()
    return {path.name for path in folder.iterdir()}


def appears(path: Location) -> bool:
    """Return whether this host comes to see a file that another host has just made."""
    deadline = time.monotonic() + STALE_SECONDS
    while not path.exists():
        if isinstance(path, BucketPath) or time.monotonic() > deadline:
            return False
        for folder in reversed(path.absolute().parents):
            with suppress(OSError):  # Opening a folder makes NFS ask the server whether it has changed.
                next(folder.iterdir(), None)
        time.sleep(0.5)
    return True


def size_of(path: Location) -> int | None:
    if isinstance(path, BucketPath):
        return path.size()
    return path.stat().st_size if path.is_file() else None


def _files_below(folder: Location) -> list[PurePath]:
    if isinstance(folder, BucketPath):
        return list(folder.files())
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]


def streamed(path: Location, consume: Callable[[IO[bytes]], T]) -> T:
    """Return what `consume` makes of the file's bytes. If a bucket fails half way, it starts over."""
    if isinstance(path, BucketPath):
        return path.download(consume)
    with path.open("rb") as stream:
        return consume(stream)


def copy_file(source: Location, target: Location) -> None:
    if isinstance(target, BucketPath):
        target.upload(lambda: source.open("rb"))
        return

    def write(stream: IO[bytes]) -> None:
        with draft.open("wb") as copy:
            shutil.copyfileobj(stream, copy)

    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as draft:
        streamed(source, write)


def copy_folder(source: Location, target: Location) -> None:
    for name in _files_below(source):
        copy_file(source / str(name), target / str(name))
    if isinstance(target, Path) and target.is_dir():
        sync(*(path for path in target.rglob("*") if path.is_dir()), target, target.parent)


def remove(path: Location) -> None:
    """Remove a file, or a folder with all that it holds, if it is there."""
    if not path.is_dir():
        path.unlink(missing_ok=True)
    elif isinstance(path, Path):
        shutil.rmtree(path)
    else:
        for name in path.files():
            (path / str(name)).unlink()


@contextmanager
def on_disk(folder: Location) -> Iterator[Path]:
    """Yield the folder itself, or a passing copy of one in a bucket."""
    if isinstance(folder, Path):
        yield folder
        return
    with tempfile.TemporaryDirectory() as copy:
        copy_folder(folder, Path(copy))
        yield Path(copy)


@contextmanager
def written_to(folder: Location) -> Iterator[Path]:
    """Yield a local folder for a library that renames or appends. Its files are then copied to `folder`."""
    with tempfile.TemporaryDirectory() as draft:
        yield Path(draft)
        copy_folder(Path(draft), folder)
