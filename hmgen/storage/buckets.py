"""A path in an S3 or GCS bucket, with as much of `pathlib.Path` as hmgen uses."""

import dataclasses
import errno
import io
import logging
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

T = TypeVar("T")
SCHEMES = ("gs", "s3")
PAUSES = (1, 4, 16)  # seconds before each further attempt
BLOCK_BYTES = 16 << 20
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
log = logging.getLogger(__name__)


class BucketError(OSError):
    """The bucket did not answer as it should. That says nothing about what it holds."""


@cache
def _file_system(scheme: str, bucket: str) -> Any:
    from pyarrow import fs

    # Unasked, the GCS client retries for a quarter of an hour.
    return fs.FileSystem.from_uri(f"{scheme}://{bucket}" + "?retry_limit_seconds=15" * (scheme == "gs"))[0]


def _stream(system: Any, key: str) -> IO[bytes]:
    # Not `open_input_file`: on GCS it cannot seek to the end, and it loses a file that is replaced meanwhile.
    return io.BufferedReader(system.open_input_stream(key, compression=None), BLOCK_BYTES)


@dataclasses.dataclass(frozen=True)
class BucketPath:
    scheme: str
    key: PurePosixPath  # It starts with the bucket's name.

    def __str__(self) -> str:
        return f"{self.scheme}://{self.key}"

    def __truediv__(self, name: str | Path) -> "BucketPath":
        return BucketPath(self.scheme, self.key / name)

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def parent(self) -> "BucketPath":
        return BucketPath(self.scheme, self.key.parent)

    def _retried(self, request: Callable[[Any, str], T]) -> T:
        for pause in (*PAUSES, None):
            try:
                return request(_file_system(self.scheme, self.key.parts[0]), str(self.key))
            except FileNotFoundError:
                raise FileNotFoundError(errno.ENOENT, "No such file in the bucket", str(self)) from None
            except (OSError, ValueError) as error:
                if getattr(error, "errno", None) in DISK_FULL:  # It is this host's, and not the bucket's.
                    raise
                if pause is None:
                    cause = f"{len(PAUSES) + 1} attempts failed ({error})"
                    raise BucketError(errno.EIO, cause, str(self)) from None
                log.warning("%s: %s; trying again in %g s", self, error, pause)
                time.sleep(pause)
        raise AssertionError

    def size(self) -> int | None:
        """Return the file's size, or None where there is no file."""
        info = self._retried(lambda system, key: system.get_file_info(key))
        return info.size if info.is_file else None

    def files(self) -> list[PurePosixPath]:
        """Return the files below this path, relative to it.

        A bucket's folders are only in its files' names.
        """
        from pyarrow.fs import FileSelector

        found = self._retried(
            lambda system, key: system.get_file_info(FileSelector(key, allow_not_found=True, recursive=True))
        )
        return [PurePosixPath(info.path).relative_to(self.key) for info in found if info.is_file]

    def is_file(self) -> bool:
        return self.size() is not None

    def is_dir(self) -> bool:
        return not self.is_file() and bool(self.files())

    def exists(self) -> bool:
        return self.is_file() or bool(self.files())

    def iterdir(self) -> Iterator["BucketPath"]:
        return (self / name for name in {file.parts[0] for file in self.files()})

    def mkdir(self, parents: bool = False, exist_ok: bool = False) -> None:
        """Do nothing, since a bucket's folder appears with its first file."""

    def open(self, _mode: str = "rb") -> IO[bytes]:
        """Return a stream. Only its opening is retried here: `download` retries all of a read."""
        return self._retried(_stream)

    def download(self, consume: Callable[[IO[bytes]], T]) -> T:
        """Return what `consume` makes of the file's stream. Each attempt calls it anew."""

        def read(system: Any, key: str) -> T:
            with _stream(system, key) as stream:
                return consume(stream)

        return self._retried(read)

    def read_bytes(self) -> bytes:
        return self.download(lambda stream: b"".join(iter(lambda: stream.read(BLOCK_BYTES), b"")))

    def upload(self, source: Callable[[], IO[bytes]]) -> None:
        """Write a file from a stream. A failed attempt may leave it short, until the next one replaces it."""

        def write(system: Any, key: str) -> None:
            with source() as stream, system.open_output_stream(key, compression=None) as file:
                while block := stream.read(BLOCK_BYTES):
                    file.write(block)

        self._retried(write)

    def write_bytes(self, content: bytes) -> None:
        self.upload(lambda: io.BytesIO(content))

    def unlink(self, missing_ok: bool = True) -> None:
        self._retried(lambda system, key: system.get_file_info(key).is_file and system.delete_file(key))


Location = Path | BucketPath
