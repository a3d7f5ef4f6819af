"""Turning a source into a data set folder."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hmgen.data_pipelines.prepared_tables import FACTS, TABLES, write_facts
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources import SOURCES, source_of
from hmgen.data_pipelines.sources.own.build import build_own, is_table
from hmgen.data_pipelines.sources.source import Source, Splits, WithFacts, WithTables
from hmgen.data_pipelines.splits import SPLITS, WORDING_SPLIT, check_protocol
from hmgen.errors import InputError
from hmgen.records.files import write_records
from hmgen.runtime import removed_on_ctrl_c
from hmgen.storage import durable
from hmgen.storage.paths import to_read, to_write

NOTE = "dataset.json"
_OWN = ("own records", "own tables", "own facts")


def prepare(
    source: str,
    path: Path | None,
    out: Path,
    protocol: str = "strict",
    seed: int = 0,
    *,
    well_formed: bool = False,
    shuffle: bool = False,
    unseen_wordings: bool = False,
    documents: Sequence[Path] = (),
) -> Report:
    """Write the splits of `source` to `out`, with a note of how they were made."""
    path, out = to_read(path) if path else None, to_write(out)
    is_new = not out.exists()
    try:
        earlier_files = _earlier_files(out)
        for file in earlier_files:
            if file.resolve() in (Path(source).resolve(), path and path.resolve()):
                raise InputError(f"{file}: it would be replaced by its own parts; choose another folder")
        options = {"well_formed": well_formed, "shuffle": shuffle, "unseen_wordings": unseen_wordings}
        splits, report = build(source, path, protocol, seed, documents, **options)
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
    documents: Sequence[Path] = (),
    **options: bool,
) -> tuple[Splits, Report]:
    """Return the records of each split."""
    if documents and (source in SOURCES or not path):
        raise InputError("documents go with a table of facts and one of questions")
    if source in SOURCES:
        chosen, name = source_of(source), source
    elif to_read(source).is_file():
        chosen, name = (
            Source(partial(build_own, Path(source), documents), accepts=lambda _: True),
            _OWN[1 if path else 2 * is_table(Path(source))],
        )
    else:
        raise InputError(f"unknown source {source!r}: it is no file, and none of {', '.join(SOURCES)}")
    check_protocol(protocol)
    if protocol not in chosen.protocols:
        raise InputError(f"{source} has splits and memories of its own, and no {protocol} protocol")
    for option in (option for option, value in options.items() if value and option not in chosen.options):
        raise InputError(f"--{option.replace('_', '-')} does not apply to {source}")
    if not chosen.accepts(path):
        raise InputError(f"{source} needs a PATH that is {chosen.path}, but got {path or 'none'}")
    report = Report(name, protocol, seed, [option for option, value in options.items() if value])
    return chosen.build(
        path, report, **{option: options.get(option, False) for option in chosen.options}
    ), report


def _earlier_files(out: Path) -> list[Path]:
    """Return what an earlier `prepare` left in `out`. Files of the same names from elsewhere are an error."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: not a folder; choose another for the data set")
    try:
        note = json.loads((out / NOTE).read_bytes())
        is_ours = note["source"] in (*SOURCES, *_OWN)
        ours = [NOTE, *(f"{split}.jsonl" for split in note["kept"])] if is_ours else []
        ours += [FACTS] * (is_ours and "facts" in note) + [TABLES] * (is_ours and "tables" in note)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        ours = []
    names = [NOTE, FACTS, TABLES, *(f"{split}.jsonl" for split in (*SPLITS, WORDING_SPLIT))]
    present = [out / name for name in names if (out / name).exists()]
    for file in present:
        if file.name not in ours:
            raise InputError(
                f"{file}: exists, and prepare did not write it; move it or choose another folder"
            )
    return present


def _write(path: Path, out: Path, splits: Splits, report: Report, earlier_files: list[Path]) -> None:
    preset = None if report.source in _OWN else source_of(report.source).preset
    out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=out, prefix=".preparing-") as folder,
        removed_on_ctrl_c(Path(folder)),
    ):
        staging = Path(folder)
        report.kept = {split: write_records(staging / f"{split}.jsonl", splits[split]) for split in splits}
        facts = {"facts": write_facts(staging / FACTS, splits.facts)} if isinstance(splits, WithFacts) else {}
        if isinstance(splits, WithTables):
            shutil.move(splits.folder, staging / TABLES)
            facts["tables"] = sum(file.is_file() for file in (staging / TABLES).rglob("*"))
        if not any(report.kept.values()) and not (facts and report.source == _OWN[2]):
            skips = "".join(f"; skipped {count:,} {why}" for why, count in report.skipped.items())
            raise InputError(f"{path}: no question gave a record{skips}")
        note = {"preset": "paper" if report.protocol == "paper" else preset} | vars(report) | facts
        (staging / NOTE).write_text(json.dumps(note, indent=2) + "\n", encoding="utf-8", newline="\n")
        # train.jsonl goes first and comes last, so a folder that has one is complete. The note is there
        # throughout, so an interrupted folder is still known as ours.
        for file in earlier_files:
            if file.name != NOTE:
                durable.remove(file)
        for name in [
            NOTE,
            *[FACTS] * ("facts" in facts),
            *[TABLES] * ("tables" in facts),
            *(f"{split}.jsonl" for split in reversed(report.kept)),
        ]:
            (staging / name).replace(out / name)
