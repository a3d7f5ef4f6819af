"""A pretrained model's files: in a folder, or on Hugging Face's hub under a name."""

import logging
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from hmgen.errors import InputError
from hmgen.storage.paths import hub_name

SETTINGS, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model*.safetensors"
BYTE_PAIRS = ("vocab.json", "merges.txt")  # An older RoBERTa has these in place of the tokenizer.
_FILES = (SETTINGS, TOKENIZER, WEIGHTS, *BYTE_PAIRS)
log = logging.getLogger(__name__)


def _lacking(folder: Path) -> list[str]:
    has_pairs = all((folder / name).is_file() for name in BYTE_PAIRS)
    needed = (SETTINGS, WEIGHTS) if has_pairs else (SETTINGS, TOKENIZER, WEIGHTS)
    return [pattern.replace("*", "") for pattern in needed if not any(folder.glob(pattern))]


@cache
def _downloaded(name: str) -> Path:
    """Download a model, and return its folder. The hub's client uses its cache where there is no network."""
    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    options = {"revision": revision or None, "allow_patterns": [*_FILES]}
    if re.fullmatch("[0-9a-f]{40}", revision):  # A commit never changes, so the hub need not be asked again.
        with suppress(OSError):
            if not _lacking(folder := Path(snapshot_download(repository, local_files_only=True, **options))):  # type: ignore[call-overload]
                return folder
        log.info("downloading %s from Hugging Face, once", repository)
    try:
        return Path(snapshot_download(repository, **options))  # type: ignore[call-overload]
    except Exception as error:  # The client raises its own errors, its HTTP library's and the system's.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"hf://{name} cannot be downloaded ({cause}). Check the name and the network, and set HF_TOKEN "
            f"for a private model; or run `hf download {repository} --local-dir FOLDER` elsewhere, and give "
            "FOLDER"
        ) from None


class PublishedFiles:
    def __init__(self, source: str) -> None:
        """Find the model's files. `source` is hf://NAME, hf://NAME@REVISION or a folder."""
        name = hub_name(source)
        self.name, self.folder = (
            f"hf://{name}" if name else source,
            _downloaded(name) if name else Path(source),
        )
        self.revision = self.folder.name if name else None
        for file in _lacking(self.folder):
            raise InputError(f"{self.name} has no {file}, which a pretrained model needs")

    @property
    def pinned(self) -> str:
        """Return the source that always gives these same files."""
        return f"{self.name.partition('@')[0]}@{self.revision}" if self.revision else self.name

    @property
    def tokenizer_json(self) -> str:
        return (self.folder / TOKENIZER).read_text(encoding="utf-8")
