"""The encoded store: a data set's examples and vocabulary, made once and then mapped from the disk."""

import hashlib
import json
import logging
import math
import mmap
import tempfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int

from hmgen import runtime
from hmgen.data_pipelines.parallel_corpus import ParallelCorpus
from hmgen.errors import TrainingError
from hmgen.models import family_of
from hmgen.models.config import ModelConfig
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Example, Examples
from hmgen.records.files import Note, Skip, Split
from hmgen.storage import durable, lease
from hmgen.storage.buckets import DISK_FULL, BucketPath, Location
from hmgen.text.vocabulary import Vocabulary
from hmgen.token_ids import UNKNOWN

LAYOUT_VERSION = 2
INDEX, VOCABULARY = "store.json", "vocabulary.json"  # The index is written last.
ROWS_COPIED_TOGETHER = 1 << 16
LARGE_BYTES = 8 << 20  # of data, whose encoding takes long enough to announce
log = logging.getLogger(__name__)


class DataSet(NamedTuple):
    train: Examples
    dev: Examples | None
    vocabulary: Vocabulary
    skips: dict[Location, list[Skip]]


def _crc32(example: Example) -> int:
    """Return a checksum that fits an int32, and does not depend on the integer type of the parts."""
    return zlib.crc32(b"".join(part.astype("<i4").tobytes() for part in example)) - 2**31


class _StoredExamples(Examples):
    """Each example has its own checksum, so that a start need not read the whole store."""

    def __init__(
        self,
        parts: Example,
        lengths: Int[np.ndarray, "examples parts"],
        crcs: Int[np.ndarray, " examples"],
        copies: Sequence[Location],
    ) -> None:
        super().__init__(parts, lengths)
        self._crcs, self._copies = crcs, copies  # the store's folder, and the bucket's that it came from

    def check(self, indices: Iterable[int]) -> None:
        if all(_crc32(self[index]) == self._crcs[index] for index in indices):
            return
        remedy = "delete it, and run the same command"
        with suppress(OSError):
            for folder in self._copies:
                (folder / INDEX).unlink(missing_ok=True)
            remedy = "the same command encodes it anew"
        raise TrainingError(f"the encoded data in {self._copies[0]} is damaged; {remedy}")


def checksums(paths: Iterable[Location]) -> dict[Location, str]:
    def sha256(stream: Any) -> str:
        return hashlib.file_digest(stream, "sha256").hexdigest()

    return {path: durable.streamed(path, sha256) for path in paths}


def key_of(config: ModelConfig, contents: list[str]) -> str:
    family = family_of(config.model)
    versions = [LAYOUT_VERSION, type(family).__name__, family.encoder_version, unicodedata.unidata_version]
    described = json.dumps([versions, contents, config.for_encoding()], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:24]


def _write_array(array: np.ndarray, path: Path) -> dict[str, Any]:
    """Write an array in the smallest type that holds its numbers."""
    dtype = np.min_scalar_type(~max(int(array.max(initial=0)), ~int(array.min(initial=0))))
    with path.open("wb") as file:
        for first in range(0, len(array), ROWS_COPIED_TOGETHER):
            file.write(array[first : first + ROWS_COPIED_TOGETHER].astype(dtype).tobytes())
    durable.sync(path)
    return {"dtype": dtype.str, "shape": array.shape}


def _map_array(path: Path, dtype: str, shape: list[int]) -> np.ndarray:
    if not math.prod(shape):
        return np.zeros(shape, dtype)
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return np.frombuffer(mapped, dtype).reshape(shape)


def _encode_split(
    corpus: Corpus, config: ModelConfig, vocabulary: Vocabulary | None
) -> tuple[Examples, Vocabulary]:
    family = family_of(config.model)
    if vocabulary:
        return family.examples(corpus, vocabulary, config), vocabulary
    examples, vocabulary = family.training_set(corpus, config)
    if rare := int((examples.parts.targets == UNKNOWN).sum()):
        why = family.why_unknown
        corpus.note(f"{rare} words of the references are {why}, and are learned as unknown", logging.INFO)
    return examples, vocabulary


def _encode(config: ModelConfig, files: Mapping[Location, str], folder: Path) -> None:
    """Encode the files into `folder`. Each is renamed into place, so no reader maps half of one."""
    family, vocabulary = family_of(config.model), None
    index: dict[str, Any] = {"splits": []}
    for number, (path, sha256) in enumerate(files.items()):
        if (size := durable.size_of(path) or 0) > LARGE_BYTES:
            log.info("encoding %s (%d MB) into %s, once", path, size // 10**6, folder)
        with tempfile.TemporaryDirectory(durable.PARTIAL, dir=folder) as name:
            scratch = Path(name)
            with closing(ParallelCorpus(path, family.evidence, size, sha256, scratch)) as corpus:
                whole = corpus if family.encoder_version else Corpus(path, family.evidence)
                examples, vocabulary = _encode_split(whole, config, vocabulary)
            crcs = np.fromiter((_crc32(examples[n]) for n in range(len(examples))), np.int32)
            arrays, more = {}, {"lengths": examples.part_lengths, "checksums": crcs}
            for part, array in (examples.parts._asdict() | more).items():
                file = f"{number}-{part}.bin"
                arrays[file] = _write_array(array, scratch / file)
                (scratch / file).replace(folder / file)
        index["splits"].append({"arrays": arrays, "skips": whole.skips, "notes": whole.notes})
    assert vocabulary
    durable.write_text(folder / VOCABULARY, vocabulary.to_json())
    names = [VOCABULARY, *(file for split in index["splits"] for file in split["arrays"])]
    sizes = {name: durable.size_of(folder / name) for name in names}
    read_whole = [folder / name for name in names if name == VOCABULARY or name.endswith("-lengths.bin")]
    sha256s = {path.name: sha256 for path, sha256 in checksums(read_whole).items()}
    durable.write_text(folder / INDEX, json.dumps(index | {"sizes": sizes, "sha256": sha256s}))


def _is_whole(folder: Location) -> bool:
    """Return whether all files are there, and those that a start reads to their end are sound.

    Scratch space is often purged by age, a file at a time.
    """
    try:
        index = json.loads((folder / INDEX).read_bytes())
        sizes, expected = index["sizes"], {folder / name: sha256 for name, sha256 in index["sha256"].items()}
        has_all = all(durable.size_of(folder / name) == size for name, size in sizes.items())
        return has_all and checksums(expected) == expected
    except (FileNotFoundError, ValueError, KeyError):
        return False


def _copy(source: Location, target: Location) -> None:
    for name in [*json.loads((source / INDEX).read_bytes())["sizes"], INDEX]:
        durable.copy_file(source / name, target / name)


def _ensure(folder: Location, make: Callable[[], Any]) -> None:
    """Make the store unless it is whole. Of the jobs that want one, one makes it and the others wait."""
    has_waited = False
    while not _is_whole(folder):
        try:
            with lease.Lease(folder):
                if not _is_whole(folder):
                    for name in durable.names_in(folder):
                        if name == INDEX or name.endswith(durable.PARTIAL):
                            durable.remove(folder / name)
                    make()
                return
        except lease.InUseError:
            if not has_waited:
                log.info("waiting for another job, which is encoding the same data into %s", folder)
            has_waited = True
            time.sleep(lease.BEAT_SECONDS / 5)


def _open(
    config: ModelConfig, files: list[Location], folder: Path, remote: Location | None, show_notes: bool
) -> DataSet:
    family, index = family_of(config.model), json.loads((folder / INDEX).read_bytes())
    splits, skips = [], {}
    for path, split in zip(files, index["splits"], strict=True):
        *parts, lengths, crcs = (_map_array(folder / file, **form) for file, form in split["arrays"].items())
        named, copies = type(family.blank(config))(*parts), [folder, remote] if remote else [folder]
        splits.append(_StoredExamples(named, lengths.astype(np.int32), crcs, copies))
        skips[path] = [Skip(*skip) for skip in split["skips"]]
        for note in split["notes"] if show_notes else ():
            Split(path, family.evidence).show(Note(*note))
    vocabulary = Vocabulary.from_json((folder / VOCABULARY).read_bytes())
    return DataSet(splits[0], splits[1] if splits[1:] else None, vocabulary, skips)


def _own_root() -> Path:
    root = runtime.own_cache() / "encoded"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        log.warning(
            "cannot write to %s (%s), so the encoded data is not kept; give --store", root, error.strerror
        )
        return runtime.scratch_folder()
    return root


def encoded(config: ModelConfig, files: Mapping[Location, str], root: Location | None = None) -> DataSet:
    """Return the encoded data set. `files` has the training file and any dev file, with checksums.

    A store in a bucket is copied to this host's cache, since a row at a time from a bucket would be slow.
    """
    if not family_of(config.model).encoder_version:  # Nothing would tell when its store is stale.
        root = Path(tempfile.mkdtemp(dir=runtime.scratch_folder()))
    key, is_new = key_of(config, list(files.values())), False
    folder = (root if isinstance(root, Path) else _own_root()) / key

    def encode() -> None:
        nonlocal is_new
        is_new = True
        _encode(config, files, folder)

    def upload(remote: Location) -> None:
        _ensure(folder, encode)
        _copy(folder, remote)

    remote = root / key if isinstance(root, BucketPath) else None
    try:
        if remote:
            _ensure(remote, lambda: upload(remote))
        _ensure(folder, (lambda: _copy(remote, folder)) if remote else encode)
    except OSError as error:
        if error.errno not in DISK_FULL:
            raise
        elsewhere = "set XDG_CACHE_HOME" if remote else "give --store"
        raise TrainingError(
            f"cannot write to {folder}, which holds the encoded data: {error.strerror}; "
            f"make room, or {elsewhere} to use another disk"
        ) from None
    return _open(config, list(files), folder, remote, show_notes=not is_new)
