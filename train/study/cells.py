"""Running the replication study: each cell is trained, scored at its checkpoints, and saved as one file."""

import fcntl
import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hmgen.data_pipelines.prepare import NOTE, prepare
from hmgen.errors import InputError
from hmgen.eval import metrics
from hmgen.eval.bleu import usual_corpus
from hmgen.models import family_of
from hmgen.paths import to_write
from hmgen.records import Record, read_records
from hmgen.train import durable
from hmgen.train.config import Config, resolve
from hmgen.train.study import report
from hmgen.train.study.plan import CELLS, Cell

# The rate stays constant, as in the paper. A decay would level every dev loss off, however short the run.
_EVERY_SIZE = {"decay_steps": 0, "patience": 0, "keep_evaluated": True}
SIZES = {
    "small": {"width": 64, "batch_size": 64, "learning_rate": 0.003, "steps": 4000, "eval_every": 400},
    # The paper's 80 epochs of 47,000 cases.
    "paper": {"width": 256, "batch_size": 128, "learning_rate": 0.001, "steps": 30_000, "eval_every": 1500},
}
CURVE_CASES = 2000  # of dev, at each checkpoint
_COVERAGE = ("c_single", "c_part", "c_perfect", "enrich", "redundancy")
log = logging.getLogger(__name__)


def replicate(
    path: Path,
    out: Path,
    size: str = "small",
    cell: int | None = None,
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Run the cell numbered `cell`, or every one that is neither finished nor in another job's hands."""
    out = to_write(out)
    if size not in SIZES:
        raise InputError(f"unknown size {size!r}; choose from {', '.join(SIZES)}")
    if cell is not None and not 0 <= cell < len(CELLS):
        raise InputError(f"the cells are numbered from 0 to {len(CELLS) - 1}, and {cell} is none of them")
    if fixed := {"model", "seed"} & set(settings or {}):
        raise InputError(f"each cell has its own {min(fixed)}")
    study: dict[str, Any] = {"size": size, "settings": _EVERY_SIZE | SIZES[size] | dict(settings or {})}
    configs = {one: _config(one, study["settings"]) for one in (CELLS if cell is None else [CELLS[cell]])}
    _begin(out, study)
    for one, config in configs.items():
        scores = out / "scores" / f"{one.name}.json"
        with _lock(out, one.name, wait=False) as is_mine:
            if not is_mine:
                log.info("cell %d, %s: another job has it", CELLS.index(one), one.name)
            elif not scores.exists():
                log.info("cell %d, %s", CELLS.index(one), one.name)
                durable.write_text(scores, _as_json(_run(one, config, path, out)))
                _report(out)
    _report(out)
    log.info("%d of %d cells are finished: %s", len(report.finished(out)), len(CELLS), out / "report.md")


def _config(cell: Cell, settings: dict[str, Any]) -> Config:
    preset = "paper" if cell.protocol == "paper" else cell.source
    return resolve(preset, None, {"warmup_steps": 0} | settings | {"model": cell.model, "seed": cell.seed})


@contextmanager
def _lock(out: Path, name: str, wait: bool = True) -> Iterator[bool]:
    (out / "locks").mkdir(parents=True, exist_ok=True)
    with (out / "locks" / name).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB * (not wait))
        except BlockingIOError:
            yield False
        else:
            yield True


def _begin(out: Path, study: dict[str, Any]) -> None:
    note = out / "study.json"
    if not note.exists() and (out / "report.md").exists():
        raise InputError(
            f"{out / 'report.md'}: exists, and replicate did not write it; choose another folder"
        )
    with _lock(out, "study"):
        if not note.exists():
            durable.write_text(note, json.dumps(study, indent=2) + "\n")
        elif (begun := report.read_json(note)) != study:
            raise InputError(
                f"{out} holds a study with other settings; choose another folder, or use {begun}"
            )
    (out / "scores").mkdir(exist_ok=True)


def _report(out: Path) -> None:
    with _lock(out, "study"):
        report.write(out)


def _as_json(result: dict[str, Any]) -> str:
    """A line for each checkpoint."""
    text = json.dumps(result)
    return (
        re.sub(r' ?(\{"step"|"(?:cases_by_split|data_sha256|versions|devices|checkpoints)")', r"\n \1", text)
        + "\n"
    )


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return names[0] if names else "an unnamed processor"


def _scores(records: list[Record], texts: list[str]) -> dict[str, float | None]:
    """Only the paper's metrics: the others would take longer than the answers do."""
    measures = metrics.coverage_measures(records, texts, "paper")
    scores = {name: measures[name].value() for name in _COVERAGE}
    scores["bleu"] = usual_corpus(texts, [record.references for record in records]).score()
    return {"cases": len(records)} | {name: value and round(value, 4) for name, value in scores.items()}


def _run(cell: Cell, config: Config, path: Path, out: Path) -> dict[str, Any]:
    import jax  # Here, so that writing only the report is quick.

    from hmgen.runs.folder import RunFolder
    from hmgen.train import job

    data, folder = out / "data" / cell.data_name, RunFolder(out / "runs" / cell.name)
    with _lock(out, cell.data_name):
        if not (data / "train.jsonl").exists():
            log.info("%s", prepare(cell.source, path, data, cell.protocol))
    job.run(data, folder.path, config)
    dev, test = (list(read_records(data / f"{split}.jsonl")) for split in ("dev", "test"))
    dev = dev[:: -(-len(dev) // CURVE_CASES) or 1]
    progress, vocabulary, checkpoints = folder.latest().progress, folder.vocabulary(), []
    for step, loss in sorted(progress.dev_losses.items()):
        row: dict[str, Any] = {"step": step, "dev_loss": round(loss, 5)}
        # The curves and the comparison at equal redundancy are the paper's, so strict cells need neither.
        splits = {"dev": dev} if cell.protocol == "paper" else {}
        if step == progress.best_step() or (splits and 2 * step >= progress.step):
            splits["test"] = test
        for split, records in splits.items():
            if not (checkpoint := folder.read(step, "params")):
                raise InputError(
                    f"{folder.path} lacks the checkpoint of step {step}; delete the run to redo it"
                )
            model = family_of(cell.model).answerer(config.model, vocabulary, checkpoint.items["params"])
            row[split] = _scores(records, [prediction.text for prediction in model.answer_all(records)])
        checkpoints.append(row)
    jax.clear_caches()
    manifest = folder.manifest()
    return cell._asdict() | {
        "best_step": progress.best_step(),
        "params_sha256": progress.sha256["params"],
        "cases_by_split": report.read_json(data / NOTE)["kept"],
        **{name: manifest[name] for name in ("data_sha256", "versions")},
        "devices": manifest["devices"] | {"processor": _processor()},
        "checkpoints": checkpoints,
    }
