"""Running the replication study: each run is trained, scored at its checkpoints, and saved as one file."""

import json
import logging
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hmgen.data_pipelines.prepare import NOTE, prepare
from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources import source_of
from hmgen.errors import InputError, unknown
from hmgen.records.files import write_records
from hmgen.runs.folder import RunFolder
from hmgen.storage import durable
from hmgen.storage.lease import InUseError, Lease
from hmgen.storage.paths import to_read, to_write
from hmgen.train import cluster, job
from hmgen.train.config import Config, resolve
from hmgen.train.study import report
from hmgen.train.study.plan import FIRST_SEEDS, HETEROGENEOUS, PARTS, VARIANTS, RunSpec, specs_of
from hmgen.train.study.scoring import score_run

# The rate stays constant, as in the paper. A decay would level every dev loss off, however short the run.
_EVERY_SIZE = {"decay_steps": 0, "patience": 0, "keep_evaluated": True}
SIZES = {
    "small": {"width": 64, "batch_size": 64, "learning_rate": 0.003, "steps": 4000, "eval_every": 400},
    # The paper's 80 epochs of 47,000 cases.
    "paper": {"width": 256, "batch_size": 128, "learning_rate": 0.001, "steps": 30_000, "eval_every": 1500},
}
# What the part `heterogeneous` changes. Its rate decays, since a constant one leaves each checkpoint noisy,
# and its `long` runs show whether the runs are too short. docs/models.md says why its entities are narrow.
_HETEROGENEOUS = {"dropout": 0.2, "entity_width": 8, "spare_entities": 4096, "buckets": 1}
HETEROGENEOUS_SIZES = {"small": {"learning_rate": 0.005, "steps": 14_000, "eval_every": 2000}, "paper": {}}
log = logging.getLogger(__name__)


def replicate(
    path: Path,
    out: Path,
    size: str = "small",
    number: int | None = None,
    settings: Mapping[str, Any] | None = None,
    seeds: int | None = None,
    part: str = "tables",
) -> None:
    """Train and score the run with this `number`, or each unfinished one that no other job holds."""
    out = to_write(out)
    if size not in SIZES:
        raise InputError(f"unknown size {size!r}; choose from {', '.join(SIZES)}")
    if part not in PARTS:
        raise InputError(unknown("part", part, PARTS))
    specs = specs_of(part, seeds)
    if number is not None and not 0 <= number < len(specs):
        raise InputError(
            f"the runs are numbered from 0 to {len(specs) - 1}, and {number} is none of them; see --seeds"
        )
    if fixed := {"model", "seed"} & set(settings or {}):
        raise InputError(f"each run has its own {min(fixed)}")
    notes = _notes(size, part, dict(settings or {}))
    planned = notes[report.HETEROGENEOUS_NOTE if part == HETEROGENEOUS else report.NOTE]["settings"]
    wanted = [one for one in specs if part in ("claims", HETEROGENEOUS) or one.seed < (seeds or FIRST_SEEDS)]
    configs = {one: _config(one, planned) for one in (wanted if number is None else [specs[number]])}
    _begin(out, notes)
    for one, config in configs.items():
        scores = out / "scores" / f"{one.name}.json"
        with _lock(out, one.name, wait=False) as is_mine:
            if not is_mine:
                log.info("run %d, %s: another job has it", specs.index(one), one.name)
            elif not scores.exists():
                log.info("run %d, %s", specs.index(one), one.name)
                durable.write_text(scores, _as_json(_run(one, config, path, out)))
                _report(out)
    _report(out)
    done = len(report.finished(out).keys() & wanted)
    log.info("%d of %d runs are finished: %s", done, len(wanted), out / "report.md")


def _notes(size: str, part: str, given: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the files that say what a study's runs share, by name. The `given` settings win in each."""
    by_note = {report.NOTE: _EVERY_SIZE | SIZES[size] | given}
    if part == HETEROGENEOUS:
        own = by_note[report.NOTE] | _HETEROGENEOUS | HETEROGENEOUS_SIZES[size] | given
        by_note[report.HETEROGENEOUS_NOTE] = (
            own | {"decay_steps": own["steps"], "save_every": own["eval_every"]} | given
        )
    return {name: {"size": size, "settings": settings} for name, settings in by_note.items()}


def _config(spec: RunSpec, settings: dict[str, Any]) -> Config:
    variant = VARIANTS[spec.variant]
    preset = spec.source if spec.protocol == "strict" or variant.get("own_preset") else "paper"
    own = variant.get("settings", {}) | {"model": spec.model, "seed": spec.seed}
    as_planned = {"warmup_steps": 0} | ({"facts": False} if spec.model == "faithful" else {})
    config = resolve(preset, None, as_planned | settings | own)
    if stretch := variant.get("stretch"):
        lengths = {
            name: getattr(config, name) for name in ("steps", "decay_steps", "eval_every", "save_every")
        }
        return config.model_copy(update={name: n and stretch * n for name, n in lengths.items()})
    return config


@contextmanager
def _lock(out: Path, name: str, wait: bool = True) -> Iterator[bool]:
    with ExitStack() as stack:
        while True:
            try:
                stack.enter_context(Lease(out / "leases" / name))
            except InUseError:
                if wait:
                    time.sleep(0.2)
                    continue
                yield False
            else:
                yield True
            return


def _begin(out: Path, notes: Mapping[str, dict[str, Any]]) -> None:
    for page in (out / name for name in report.PAGES if not (out / report.NOTE).exists()):
        if page.exists():
            raise InputError(f"{page}: exists, and replicate did not write it; choose another folder")
    with _lock(out, "study"):
        for name, study in notes.items():
            if not (out / name).exists():
                durable.write_text(out / name, json.dumps(study, indent=2) + "\n")
            elif (begun := report.read_json(out / name)) != study:
                raise InputError(
                    f"{out} holds a study with other settings; choose another folder, or use {begun}"
                )
    (out / "scores").mkdir(exist_ok=True)


def _report(out: Path) -> None:
    with _lock(out, "study"):
        report.write(out)


def _as_json(result: dict[str, Any]) -> str:
    """Return a run's scores as JSON, with a line for each checkpoint."""
    text = json.dumps(result)
    starts = "cases_by_split|data_sha256|versions|devices|best_step|case_studies|memory|twins|checkpoints"
    return re.sub(rf' ?(\{{"step"|"(?:{starts})")', r"\n \1", text) + "\n"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return names[0] if names else "an unnamed processor"


def _prepare(spec: RunSpec, path: Path, data: Path) -> Report:
    if spec.twin_share is None:
        return prepare(spec.source, path, data, spec.protocol, shuffle=spec.is_shuffled)
    made = Report(spec.source, spec.protocol, 0)
    splits = source_of(spec.source).build(to_read(path), made, shuffle=True, twin_share=spec.twin_share)
    data.mkdir(parents=True, exist_ok=True)
    # train.jsonl comes last, so a folder that has one is complete.
    with durable.replacing(data / "train.jsonl") as train:
        made.kept = {
            split: write_records(train if split == "train" else data / f"{split}.jsonl", records)
            for split, records in splits.items()
        }
        durable.write_text(data / NOTE, json.dumps(vars(made), indent=2) + "\n")
    return made


def _run(spec: RunSpec, config: Config, path: Path, out: Path) -> dict[str, Any]:
    data, folder = out / "data" / spec.data_name, RunFolder(out / "runs" / spec.name)
    with _lock(out, spec.data_name):
        if not (data / "train.jsonl").exists():
            log.info("%s", _prepare(spec, path, data))
    job.run(data, folder.path, config, job.Options(store=out / "data" / "encoded", join=cluster.stay_alone))
    manifest = folder.manifest()
    about = {
        "cases_by_split": report.read_json(data / NOTE)["kept"],
        **{name: manifest[name] for name in ("data_sha256", "versions")},
        "devices": manifest["devices"] | {"processor": _processor()},
    }
    return spec._asdict() | about | score_run(spec, data, folder)
