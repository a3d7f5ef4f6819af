"""Turning a source into a data set folder."""

import json
import tempfile
from pathlib import Path

from hmgen.data_pipelines.demo_world import build_demo
from hmgen.data_pipelines.protocols import SPLITS, WORDING_SPLIT, check_protocol
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.tfds_sources import build_web_nlg
from hmgen.data_pipelines.vanilla import build_vanilla
from hmgen.data_pipelines.webnlg import build_webnlg
from hmgen.data_pipelines.wikimovies import build_synthetic, build_wikipedia
from hmgen.errors import InputError
from hmgen.records import Record, write_records

NOTE = "dataset.json"
_FILM_SETS = {"wikimovies-synthetic": build_synthetic, "wikimovies-wikipedia": build_wikipedia}
_FOLDERS = {"webnlg": build_webnlg, "vanilla": build_vanilla}
_TFDS_WEB_NLG = "tfds:web_nlg"
SOURCES = ("demo", *_FILM_SETS, *_FOLDERS, _TFDS_WEB_NLG)


def prepare(source: str, path: Path | None, out: Path, protocol: str = "strict", seed: int = 0) -> Report:
    """Write the splits of `source` to `out`, with a note of how they were made."""
    try:
        earlier_files = _earlier_files(out)
        splits, report = build(source, path, protocol, seed)
        _write(out, splits, report, earlier_files)
    except OSError as error:
        raise InputError(f"{out}: cannot write the data set there ({error.strerror or error})") from None
    return report


def build(
    source: str, path: Path | None, protocol: str = "strict", seed: int = 0
) -> tuple[dict[str, list[Record]], Report]:
    """The records of each split, in memory."""
    if source not in SOURCES:
        raise InputError(f"unknown source {source!r}; choose from {', '.join(SOURCES)}")
    check_protocol(protocol)
    if protocol == "paper" and source not in ("demo", *_FILM_SETS):
        raise InputError(f"the paper protocol is for films, and {source} has splits and memories of its own")
    report = Report(source, protocol, seed)
    if source == "demo":
        if path is not None:
            raise InputError(f"demo is generated from a seed and reads no PATH, but got {path}")
        splits = build_demo(report)
    elif source == _TFDS_WEB_NLG:
        splits = build_web_nlg(path, report)
    elif source in _FOLDERS:
        if path is None or not path.is_dir():
            raise InputError(f"{source} needs a PATH that is the data's folder, but got {path or 'none'}")
        splits = _FOLDERS[source](path, report)
    elif path is None:
        raise InputError(f"{source} needs a PATH: movieqa.tar.gz or its unpacked folder")
    else:
        splits = _FILM_SETS[source](path, report)
    report.kept = {split: len(records) for split, records in splits.items()}
    if not any(splits.values()):
        raise InputError(f"{path}: no question gave a record\n{report}")
    return splits, report


def _earlier_files(out: Path) -> list[Path]:
    """What an earlier `prepare` left in `out`. Files of the same names from elsewhere are an error."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder; choose another for the data set")
    try:
        note = json.loads((out / NOTE).read_bytes())
        ours = [NOTE, *(f"{split}.jsonl" for split in note["kept"])] if note["source"] in SOURCES else []
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        ours = []
    names = [NOTE, *(f"{split}.jsonl" for split in (*SPLITS, WORDING_SPLIT))]
    present = [out / name for name in names if (out / name).exists()]
    for file in present:
        if file.name not in ours:
            raise InputError(
                f"{file}: exists, and prepare did not write it; move it or choose another folder"
            )
    return present


def _write(out: Path, splits: dict[str, list[Record]], report: Report, earlier_files: list[Path]) -> None:
    preset = "webnlg" if report.source == _TFDS_WEB_NLG else report.source
    note = {"preset": "paper" if report.protocol == "paper" else preset} | vars(report)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".preparing-") as folder:
        staging = Path(folder)
        (staging / NOTE).write_text(json.dumps(note, indent=2) + "\n", encoding="utf-8", newline="\n")
        for split, records in splits.items():
            write_records(staging / f"{split}.jsonl", records)
        # train.jsonl goes first and comes last, so a folder that has one is complete. The note is there
        # throughout, so an interrupted folder is still known as ours.
        for file in earlier_files:
            if file.name != NOTE:
                file.unlink()
        for name in [NOTE, *(f"{split}.jsonl" for split in reversed(splits))]:
            (staging / name).replace(out / name)
