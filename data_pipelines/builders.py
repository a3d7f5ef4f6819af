"""TFDS builders that give the same records as `prepare`, and never use the network."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar

import tensorflow_datasets as tfds

from hmgen.data_pipelines.prepare import build
from hmgen.data_pipelines.splits import PROTOCOLS
from hmgen.records import Record, Slot

_TEXT_FIELDS = ("id", "question", "topic", "relation")
_LIST_FIELDS = ("answers", "references")
_SLOT_FIELDS = ("key", "value", "source")


class _LocalInfo(tfds.core.DatasetInfo):
    def initialize_from_bucket(self) -> None:
        """Do nothing. TFDS would look for this data set in its cloud bucket whenever a builder is made."""


class _RecordsBuilder(tfds.core.GeneratorBasedBuilder, skip_registration=True):  # type: ignore[call-arg]
    VERSION = tfds.core.Version("1.0.0")
    BUILDER_CONFIGS: ClassVar = [tfds.core.BuilderConfig(name=protocol) for protocol in PROTOCOLS]
    SOURCE: ClassVar[str]

    def download_and_prepare(self, *, download_config: Any = None, **options: Any) -> None:
        config = dataclasses.replace(
            download_config or tfds.download.DownloadConfig(), try_download_gcs=False
        )
        super().download_and_prepare(download_config=config, **options)

    def _info(self) -> tfds.core.DatasetInfo:
        text, sequence = tfds.features.Text, tfds.features.Sequence
        features = {
            **{name: text() for name in _TEXT_FIELDS},
            **{name: sequence(text()) for name in _LIST_FIELDS},
            "memory": sequence({name: text() for name in _SLOT_FIELDS}),
        }
        return _LocalInfo(
            builder=self,
            description=type(self).__doc__,
            features=tfds.features.FeaturesDict(features),
            disable_shuffling=True,
        )

    def _split_generators(self, dl_manager: tfds.download.DownloadManager) -> dict[str, Any]:
        splits, _ = build(self.SOURCE, self._source_path(dl_manager), self.builder_config.name)
        # TFDS cannot read a split with no examples.
        return {split: self._generate_examples(records) for split, records in splits.items() if records}

    def _source_path(self, dl_manager: tfds.download.DownloadManager) -> Path | None:
        return None

    def _generate_examples(self, records: Iterable[Record]) -> Iterator[tuple[int, dict[str, Any]]]:
        for number, record in enumerate(records):
            example = {name: getattr(record, name) or "" for name in _TEXT_FIELDS}
            example |= {name: getattr(record, name) for name in _LIST_FIELDS}
            memory = {name: [getattr(slot, name) or "" for slot in record.memory] for name in _SLOT_FIELDS}
            yield number, example | {"memory": memory}


class _FilmSetBuilder(_RecordsBuilder, skip_registration=True):  # type: ignore[call-arg]
    MANUAL_DOWNLOAD_INSTRUCTIONS = "Put movieqa.tar.gz (WikiMovies), or its unpacked folder, in manual_dir."

    def _source_path(self, dl_manager: tfds.download.DownloadManager) -> Path:
        folder = Path(dl_manager.manual_dir)
        archive = folder / "movieqa.tar.gz"
        return archive if archive.is_file() else folder


class HmgenDemo(_RecordsBuilder):
    """Questions about invented films, each with a memory and an answer sentence."""

    SOURCE = "demo"


class WikimoviesSynthetic(_FilmSetBuilder):
    """WikiMovies questions, each with a memory and a sentence filled from an answer pattern."""

    SOURCE = "wikimovies-synthetic"


class WikimoviesWikipedia(_FilmSetBuilder):
    """WikiMovies questions, each with a memory and the Wikipedia sentences that answer it."""

    SOURCE = "wikimovies-wikipedia"


def to_record(example: Mapping[str, Any]) -> Record:
    """Return the record of one example, as `tfds.as_numpy` gives it."""
    fields = {name: example[name].decode() for name in _TEXT_FIELDS if example[name]}
    fields |= {name: [text.decode() for text in example[name]] for name in _LIST_FIELDS}
    memory = [
        Slot(key=key.decode(), value=value.decode(), source=source.decode() or None)
        for key, value, source in zip(*(example["memory"][name] for name in _SLOT_FIELDS), strict=True)
    ]
    return Record(memory=memory, **fields)
