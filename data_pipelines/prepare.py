"""Turning a source into a data set folder."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from hmgen.data_pipelines.demo_world import build_demo
from hmgen.data_pipelines.msmarco import build_msmarco
from hmgen.data_pipelines.own_data import build_from_records, build_from_tables
from hmgen.data_pipelines.protocols import SPLITS, WORDING_SPLIT, check_protocol
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.squad import build_squad
from hmgen.data_pipelines.tables.sheets import TABLES
from hmgen.data_pipelines.tfds_sources import build_web_nlg
from hmgen.data_pipelines.vanilla import build_vanilla
from hmgen.data_pipelines.webnlg import build_webnlg
from hmgen.data_pipelines.wikimovies import build_synthetic, build_wikipedia
from hmgen.errors import InputError
from hmgen.paths import opened, suffix_of, to_read, to_write
from hmgen.records import Record
from hmgen.records.files import write_records
from hmgen.runtime import removed_on_ctrl_c

NOTE = "dataset.json"
_FILM_SETS = {"wikimovies-synthetic": build_synthetic, "wikimovies-wikipedia": build_wikipedia}
_FOLDERS = {"webnlg": build_webnlg, "vanilla": build_vanilla}
_TFDS_WEB_NLG = "tfds:web_nlg"
_OWN_RECORDS, _OWN_TABLES = _OWN = ("own records", "own tables")
SOURCES = ("demo", *_FILM_SETS, *_FOLDERS, "msmarco", "squad", _TFDS_WEB_NLG)
Splits = Mapping[str, Iterable[Record]]


def prepare(
    source: str,
    path: Path | None,
    out: Path,
    protocol: str = "strict",
    seed: int = 0,
    *,
    well_formed: bool = False,
    shuffle: bool = False,
) -> Report:
    """Write the splits of `source` to `out`, with a note of how they were made."""
    path, out = to_read(path) if path else None, to_write(out)
    is_new = not out.exists()
    try:
        earlier_files = _earlier_files(out)
        for file in earlier_files:
            if file.resolve() in (Path(source).resolve(), path and path.resolve()):
                raise InputError(f"{file}: it would be replaced by its own parts; choose another folder")
        splits, report = build(source, path, protocol, seed, well_formed, shuffle)
        _write(path or Path(source), out, splits, report, earlier_files)
    except OSError as error:
        raise InputError(f"{out}: cannot write the data set there ({error.strerror or error})") from None
    finally:
        if is_new and out.is_dir() and not any(out.iterdir()):
            out.rmdir()
    return report


def build(
    source: str,
    path: Path | None,
    protocol: str = "strict",
    seed: int = 0,
    well_formed: bool = False,
    shuffle: bool = False,
) -> tuple[Splits, Report]:
    """The records of each split. Those with passages come as streams, which fill the report as they go."""
    own = None if source in SOURCES else to_read(source)
    if own and not own.is_file():
        raise InputError(f"unknown source {source!r}: it is no file, and none of {', '.join(SOURCES)}")
    check_protocol(protocol)
    if protocol == "paper" and source not in ("demo", *_FILM_SETS):
        raise InputError(f"the paper protocol is for films, and {source} has splits and memories of its own")
    if (well_formed or shuffle) and source != "msmarco":
        raise InputError(f"--well-formed and --shuffle are for msmarco, and not for {source}")
    report = Report(source if own is None else _OWN_TABLES if path else _OWN_RECORDS, protocol, seed)
    if own:
        return _own_splits(own, path, report), report
    return _public_splits(path, report, well_formed, shuffle), report


def _own_splits(file: Path, questions: Path | None, report: Report) -> Splits:
    if questions:
        return build_from_tables(file, questions, report)
    if suffix_of(file) in (*TABLES, ".txt") and not _starts_like_json(file):
        raise InputError(f"{file}: a table of facts needs a table of questions, as PATH")
    return build_from_records(file, report)


def _starts_like_json(file: Path) -> bool:
    with opened(file) as stream:
        return stream.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))


def _public_splits(path: Path | None, report: Report, well_formed: bool, shuffle: bool) -> Splits:
    source = report.source
    if source == "demo":
        if path is not None:
            raise InputError(f"demo is generated from a seed and reads no PATH, but got {path}")
        return build_demo(report)
    if source == _TFDS_WEB_NLG:
        return build_web_nlg(path, report)
    if source in _FILM_SETS:
        if path is None:
            raise InputError(f"{source} needs a PATH: movieqa.tar.gz or its unpacked folder")
        return _FILM_SETS[source](path, report)
    if source in _FOLDERS:
        if path is None or not path.is_dir():
            raise InputError(f"{source} needs a PATH that is the data's folder, but got {path or 'none'}")
        return _FOLDERS[source](path, report)
    if path is None or not path.exists():
        raise InputError(f"{source} needs a PATH that is the data's folder or file, but got {path or 'none'}")
    if source == "squad":
        return build_squad(path, report)
    return build_msmarco(path, report, well_formed, shuffle)


def _earlier_files(out: Path) -> list[Path]:
    """What an earlier `prepare` left in `out`. Files of the same names from elsewhere are an error."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder; choose another for the data set")
    try:
        note = json.loads((out / NOTE).read_bytes())
        is_ours = note["source"] in (*SOURCES, *_OWN)
        ours = [NOTE, *(f"{split}.jsonl" for split in note["kept"])] if is_ours else []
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


def _write(path: Path, out: Path, splits: Splits, report: Report, earlier_files: list[Path]) -> None:
    preset = None if report.source in _OWN else "webnlg" if report.source == _TFDS_WEB_NLG else report.source
    out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=out, prefix=".preparing-") as folder,
        removed_on_ctrl_c(Path(folder)),
    ):
        staging = Path(folder)
        report.kept = {split: write_records(staging / f"{split}.jsonl", splits[split]) for split in splits}
        if not any(report.kept.values()):
            skips = "".join(f"; skipped {count:,} {why}" for why, count in report.skipped.items())
            raise InputError(f"{path}: no question gave a record{skips}")
        note = {"preset": "paper" if report.protocol == "paper" else preset} | vars(report)
        (staging / NOTE).write_text(json.dumps(note, indent=2) + "\n", encoding="utf-8", newline="\n")
        # train.jsonl goes first and comes last, so a folder that has one is complete. The note is there
        # throughout, so an interrupted folder is still known as ours.
        for file in earlier_files:
            if file.name != NOTE:
                file.unlink()
        for name in [NOTE, *(f"{split}.jsonl" for split in reversed(report.kept))]:
            (staging / name).replace(out / name)
