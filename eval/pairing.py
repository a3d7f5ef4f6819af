"""Joining a file of predictions to a file of records, by id."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from hmgen.errors import InputError
from hmgen.eval import msmarco
from hmgen.records import Prediction, Record
from hmgen.records.files import read_lines
from hmgen.storage.paths import read_text

Line = TypeVar("Line", Record, Prediction)


def pair_predictions(
    predictions_path: str | Path, records_path: str | Path, protocol: str = "strict"
) -> tuple[list[Record], list[Prediction]]:
    """Return the records in their order, and each one's prediction.

    Two protocols add file formats of their own.
    """
    predictions_path, records_path = Path(predictions_path), Path(records_path)
    try:
        records, predictions = _read(predictions_path, records_path, protocol)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror})") from None
    for name, (number, _) in predictions.items():
        if name not in records:
            raise InputError(f"{predictions_path}:{number}: no record in {records_path} has the id {name!r}")
    if protocol == "msmarco":  # Its scorer asks for no candidate where there is no answer.
        records = {k: v for k, v in records.items() if k in predictions or msmarco.needs_prediction(v[1])}
    if missing := [name for name in records if name not in predictions]:
        raise InputError(
            f"{records_path}:{records[missing[0]][0]}: {predictions_path} has no prediction for the id "
            f"{missing[0]!r} ({len(missing)} of {len(records)} are missing)"
        )
    return [record for _, record in records.values()], [predictions[name][1] for name in records]


def _read(
    predictions_path: Path, records_path: Path, protocol: str
) -> tuple[dict[str, tuple[int, Record]], dict[str, tuple[int, Prediction]]]:
    if protocol == "msmarco":
        records = _by_id(msmarco.read_references(records_path), records_path)
        return records, _by_id(msmarco.read_candidates(predictions_path), predictions_path)
    records = _by_id(read_lines(Record, records_path), records_path)
    if protocol == "webnlg2017" and predictions_path.suffix.lower() == ".txt":
        texts = zip(records, _text_lines(predictions_path, len(records)), strict=True)
        return records, {name: (0, Prediction(id=name, text=text)) for name, text in texts}
    return records, _by_id(read_lines(Prediction, predictions_path), predictions_path)


def _text_lines(path: Path, count: int) -> list[str]:
    lines = re.split(r"\r\n?|\n", read_text(path).removesuffix("\n"))
    if len(lines) < count or any(line.strip() for line in lines[count:]):
        raise InputError(f"{path}: expected a line for each of {count} records, but it has {len(lines)}")
    return lines[:count]


def _by_id(numbered: Iterable[tuple[int, Line]], path: Path) -> dict[str, tuple[int, Line]]:
    lines: dict[str, tuple[int, Line]] = {}
    for number, line in numbered:
        if line.id in lines:
            raise InputError(f"{path}:{number}: the id {line.id!r} is also on line {lines[line.id][0]}")
        lines[line.id] = number, line
    return lines
