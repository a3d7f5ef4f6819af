"""The files and folders that a user names."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from hmgen.errors import InputError
from hmgen.storage.buckets import SCHEMES, BucketPath, Location

MAX_FILE_BYTES = 1 << 30  # of a file that is read whole
BUILT_IN = "parser"
_URL = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+):/+(.*)", re.DOTALL)  # A `Path` has lost one of the slashes.
_SIGNATURES = {
    b"\x1f\x8b": "it is gzipped; unpack it, or end its name with .gz",
    b"PK\x03\x04": "it is a workbook or a zip archive, and not text; a workbook's name ends with .xlsx",
    b"\xd0\xcf\x11\xe0": "it is an old or encrypted Excel file; save it as .xlsx, with no password",
    b"PAR1": "it is Parquet, and not text",
}


def to_write(path: str | Path) -> Path:
    """Return a local path, and refuse a URL, which `Path` would take for a local folder."""
    if url := _URL.fullmatch(str(path)):
        raise InputError(f"{url[1]}://{url[2]}: this cannot be a URL; give a local or a mounted path")
    return Path(path)


def to_read(path: str | Path) -> Path:
    return Path(path) if Path(path).exists() else to_write(path)


def destination(path: str | Location) -> Location:
    """Return a local path or one in a bucket, to write to."""
    url = _URL.fullmatch(str(path))
    if url and url[1] in SCHEMES and url[2]:
        return BucketPath(url[1], PurePosixPath(url[2]))
    return to_write(str(path))


def located(path: str | Location) -> Location:
    """Return a local path or one in a bucket, to read from."""
    return Path(path) if not isinstance(path, BucketPath) and Path(path).exists() else destination(path)


def hub_name(source: object) -> str | None:
    """Return the NAME of `hf://NAME`, or None."""
    url = _URL.fullmatch(str(source))
    return url[2] if url and url[1] == "hf" else None


def is_pretrained(source: str | Location) -> bool:
    """Return whether this is a model's name or folder, and not a run."""
    return bool(hub_name(source)) or (
        (Path(str(source)) / "config.json").is_file() and not (Path(str(source)) / "run.json").exists()
    )


def is_built_in(source: object) -> bool:
    """Return whether this names the parser that comes with hmgen, and no folder."""
    return str(source) == BUILT_IN and not Path(BUILT_IN).exists()


def suffix_of(path: Path) -> str:
    """Return the ending that names the format: `.csv` for `facts.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def opened(path: Location) -> Iterator[IO[bytes]]:
    """Yield the file's bytes, unpacked if its name ends with `.gz`."""
    try:
        with located(path).open("rb") as stream:
            yield gzip.GzipFile(fileobj=stream) if path.name.lower().endswith(".gz") else stream  # type: ignore[misc]
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read as gzip ({error})") from None


def decoded(content: bytes, where: str, encoding: str | None = None, advice: str = "") -> str:
    try:
        return content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try cp1252, latin-1 or utf-16") from None
    except UnicodeError as error:
        cause = next((why for start, why in _SIGNATURES.items() if content.startswith(start)), None)
        if not cause and (before := content.count(b"\n", 0, getattr(error, "start", 0))):
            where += f":{before + 1}"
        cause = cause or f"not {encoding or 'UTF-8'} text; save the file as UTF-8{advice}"
        raise InputError(f"{where}: {cause}") from None


def read_bytes(path: Path) -> bytes:
    try:
        with opened(path) as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path}: unpacked, it is over the limit of {MAX_FILE_BYTES >> 30} GiB")
    return content


def read_text(path: Path, encoding: str | None = None) -> str:
    advice = ", or give `hmgen ask` its --encoding, such as cp1252 or utf-16"
    return decoded(read_bytes(path), str(path), encoding, advice)
