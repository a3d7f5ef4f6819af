"""Writes that a crash cannot leave half done."""

import os
from pathlib import Path

PARTIAL = ".partial"


def sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def aside(path: Path) -> Path:
    return path.with_name(path.name + PARTIAL)


def put_in_place(path: Path) -> None:
    """Rename the file or folder `aside(path)` to `path`, once all of it is on the disk."""
    sync(*aside(path).rglob("*"), aside(path))
    aside(path).replace(path)
    sync(path.parent)


def write_text(path: Path, text: str) -> None:
    aside(path).write_text(text, encoding="utf-8")
    put_in_place(path)
