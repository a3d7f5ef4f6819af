"""The commands that make data sets and runs."""

import logging
import pkgutil
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import hmgen
from hmgen import runtime
from hmgen.cli import tables
from hmgen.cli.citations import cited_answer
from hmgen.cli.options import Assignments
from hmgen.data_pipelines.sources import SOURCES
from hmgen.errors import InputError
from hmgen.models import model_names
from hmgen.storage.paths import to_write

DEMO_EXAMPLES = 5
log = logging.getLogger(__name__)


def demo(out: Annotated[Path, Option(help="Gets the folders data and run.")] = Path("demo")) -> None:
    """Invent a world of films, train on it, and answer about films never seen."""
    from hmgen.data_pipelines.prepare import prepare
    from hmgen.eval import baselines, metrics
    from hmgen.records import read_records
    from hmgen.train import train

    to_write(out)
    runtime.step_on_main_thread()
    log.info("%s", prepare("demo", None, out / "data"))
    train(out / "data", out / "run")
    records = list(read_records(out / "data" / "test.jsonl"))
    model = hmgen.load(out / "run")
    predictions = list(model.answer_all(records))
    for record, prediction in zip(records[:DEMO_EXAMPLES], predictions, strict=False):
        print(f"Q: {record.question}\nA: {cited_answer(record, prediction)}\n")
    texts = {str(model.config.model): [prediction.text for prediction in predictions]}
    texts |= {
        name: list(map(baselines.BASELINES[name], records)) for name in ("template", "dump", "references")
    }
    print(tables.score_table({name: metrics.score(records, texts[name]) for name in texts}))


def prepare(
    source: Annotated[
        str,
        Argument(
            metavar="SOURCE",
            help=f"{', '.join(SOURCES)}; or your own file of records or table of facts.",
        ),
    ],
    out: Annotated[Path, Option(help="The folder for the data set.")],
    path: Annotated[
        Path | None,
        Argument(metavar="[PATH]", help="The source's folder, archive or file; with facts, the questions."),
    ] = None,
    documents: Annotated[
        list[Path] | None,
        Argument(
            metavar="[DOCUMENTS]...", help="After facts and questions: texts to extract more slots from."
        ),
    ] = None,
    protocol: Annotated[str, Option(help="For films: strict or paper.")] = "strict",
    seed: Annotated[int, Option(min=0)] = 0,
    well_formed: Annotated[
        bool, Option("--well-formed", help="For msmarco: only the well-formed answers, as references.")
    ] = False,
    shuffle: Annotated[
        bool, Option("--shuffle", help="Shuffle a synthetic reference's lists, or msmarco's passages.")
    ] = False,
    unseen_wordings: Annotated[
        bool, Option("--unseen-wordings", help="For metaqa: keep a tenth of the templates out of training.")
    ] = False,
) -> None:
    """Build a data set, and say what was kept and skipped."""
    from hmgen.data_pipelines.prepare import prepare

    print(
        prepare(
            source,
            path,
            out,
            protocol,
            seed,
            well_formed=well_formed,
            shuffle=shuffle,
            unseen_wordings=unseen_wordings,
            documents=documents or (),
        )
    )


def _function(name: str) -> Any:
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"--callback {name}: {error}; expected MODULE:FUNCTION, on PYTHONPATH") from None
    if not callable(found):
        raise InputError(f"--callback {name}: it is not a function; expected MODULE:FUNCTION")
    return found


def train(
    data: Annotated[
        Path, Argument(metavar="DATA", help="A folder or bucket URL with train.jsonl and dev.jsonl.")
    ],
    out: Annotated[Path, Option(help="The run folder, or its gs:// or s3:// URL.")],
    preset: Annotated[str | None, Option(help="By default, the one that prepare noted in DATA.")] = None,
    model: Annotated[str | None, Option(help=f"One of {', '.join(model_names())}.")] = None,
    seed: int | None = None,
    steps: Annotated[int | None, Option(help="Train up to this step. Raise it to continue a run.")] = None,
    config: Annotated[Path | None, Option(help="A YAML file of settings, over the preset's.")] = None,
    assignments: Assignments = None,
    init_from: Annotated[
        Path | None, Option(metavar="RUN", help="Start from this run's weights, and its model's settings.")
    ] = None,
    store: Annotated[Path | None, Option(metavar="FOLDER", help="Where encoded data is kept.")] = None,
    callback: Annotated[
        str | None, Option(metavar="MODULE:FUNCTION", help="Called with the step and each row of the logs.")
    ] = None,
    profile: Annotated[bool, Option("--profile", help="Trace ten steps into RUN/profile.")] = False,
    coordinator: Annotated[
        str | None, Option(metavar="HOST:PORT", help="Host 0's address, or auto. Not needed under srun.")
    ] = None,
    num_hosts: Annotated[int | None, Option(help="With --coordinator: how many processes train.")] = None,
    host_id: Annotated[int | None, Option(help="With --coordinator: this one's number, from 0.")] = None,
) -> None:
    """Train a model. The same command resumes it."""
    from hmgen.train import cluster, job
    from hmgen.train.config import preset_of, resolve
    from hmgen.train.settings_files import parse_assignments

    flags = {"model": model, "seed": seed, "steps": steps, "init_from": init_from}
    overrides = parse_assignments(assignments or []) | {k: v for k, v in flags.items() if v is not None}
    settings = resolve(preset or preset_of(data), config, overrides, out, data)

    runtime.step_on_main_thread()
    join = partial(cluster.join, coordinator, num_hosts, host_id)
    job.run(data, out, settings, job.Options(store, _function(callback) if callback else None, profile, join))


def replicate(
    path: Annotated[Path, Argument(metavar="PATH", help="WikiMovies: movieqa.tar.gz or its folder.")],
    out: Annotated[Path, Option(help="Gets the data, the runs, their scores and report.md.")],
    size: Annotated[str, Option(help="small, or paper for the published size.")] = "small",
    cell: Annotated[
        int | None, Option(help="Run only this one of the part's runs, as in a job array.")
    ] = None,
    seeds: Annotated[
        int | None, Option(min=1, help="For each model. A larger number extends a study.")
    ] = None,
    part: Annotated[
        str, Option(help="tables, claims, heterogeneous, order, protocol or checklist.")
    ] = "tables",
    assignments: Assignments = None,
) -> None:
    """Replicate the tables of Fu and Feng. The same command resumes, and several jobs share the runs."""
    from hmgen.train.settings_files import parse_assignments
    from hmgen.train.study import running

    runtime.step_on_main_thread()
    running.replicate(path, out, size, cell, parse_assignments(assignments or []), seeds, part)
