"""The commands and their options."""

import inspect
import json
import logging
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import hmgen
from hmgen import runtime
from hmgen.cli import tables
from hmgen.errors import InputError

if TYPE_CHECKING:
    from hmgen.answering import Answerer
    from hmgen.reader.answering import PassageAnswerer
    from hmgen.records import Prediction, Record

app = typer.Typer(
    help="Natural answers from a memory of facts, with every copy traced to its slot.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
log = logging.getLogger(__name__)

Run = Annotated[Path, Argument(metavar="RUN", help="A run folder made by train.")]
Records = Annotated[Path, Argument(metavar="FILE", help="Records, one JSON object a line.")]
Beam = Annotated[
    int | None, Option(min=1, max=64, help="Beam width; 1 is greedy. By default, the run's setting.")
]
NoRepeats = Annotated[bool, Option("--no-repeats", help="Copy no value twice. Best with a beam.")]
Guarantees = Annotated[
    bool | None,
    Option(help="Omit, repeat and invent no value. By default, on for faithful alone.", show_default=False),
]
Short = Annotated[bool, Option("--short/--enriched", help="Say only what is asked, or add related facts.")]
SourceWords = Annotated[
    bool, Option("--source-words", help="For a reader: say only words of the passage and the question.")
]
GoldPassage = Annotated[bool, Option("--gold-passage", help="Leave out the passages not marked as selected.")]
BatchSize = Annotated[int, Option(min=1, help="Records decoded together.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Protocol = Annotated[str, Option(help="strict, paper, webnlg2017, vanilla or msmarco.")]
ByRelation = Annotated[bool, Option("--by-relation", help="Score each relation apart.")]
DEMO_EXAMPLES = 5


def _print_predictions(predictions: Iterable["Prediction"], line_format: str = "hmgen") -> None:
    for prediction in predictions:
        print(prediction.to_candidate() if line_format == "msmarco" else prediction.to_json(), flush=True)


def _print_scores(
    records: Sequence["Record"],
    predictions: Sequence["Prediction"],
    protocol: str,
    by_relation: bool,
    as_json: bool,
) -> None:
    from hmgen.eval import metrics

    overall = metrics.score_predictions(records, predictions, protocol)
    if "rouge_l" in overall:
        print(json.dumps(overall) if as_json else tables.passage_table({"all": overall}))
        return
    relations = metrics.score_by_relation(records, predictions, protocol) if by_relation else {}
    if as_json:
        print(json.dumps(overall | ({"by_relation": relations} if by_relation else {})))
    else:
        print(tables.score_table({"all": overall} | {f"  {name}": row for name, row in relations.items()}))


def _options_for(model: "Answerer | PassageAnswerer", **options: Any) -> dict[str, Any]:
    """The options that the model's `answer_all` takes. To have given any other is an error."""
    known = inspect.signature(model.answer_all).parameters
    for name, value in options.items():
        if name not in known and value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to the model {model.config.model}")
    return {name: value for name, value in options.items() if name in known}


@app.command()
def demo(out: Annotated[Path, Option(help="Gets the folders data and run.")] = Path("demo")) -> None:
    """Invent a world of films, train on it, and answer about films never seen."""
    from hmgen.data_pipelines.prepare import prepare
    from hmgen.eval import baselines, metrics
    from hmgen.records import read_records
    from hmgen.train import train

    runtime.step_on_main_thread()
    log.info("%s", prepare("demo", None, out / "data"))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as in `train`
    train(out / "data", out / "run")
    records = list(read_records(out / "data" / "test.jsonl"))
    model = hmgen.load(out / "run")
    predictions = list(model.answer_all(records))
    for record, prediction in zip(records[:DEMO_EXAMPLES], predictions, strict=False):
        print(f"Q: {record.question}\nA: {prediction.text}")
        for copy in prediction.copies:
            print(
                f"     slot {copy.slot:>2}  {record.memory[copy.slot].key}: {record.memory[copy.slot].value}"
            )
        print()
    texts = {str(model.config.model): [prediction.text for prediction in predictions]}
    texts |= {
        name: list(map(baselines.BASELINES[name], records)) for name in ("template", "dump", "references")
    }
    print(tables.score_table({name: metrics.score(records, texts[name]) for name in texts}))


@app.command()
def prepare(
    source: Annotated[
        str,
        Argument(
            metavar="SOURCE",
            help="demo, wikimovies-synthetic, wikimovies-wikipedia, webnlg, vanilla, msmarco, squad "
            "or tfds:web_nlg.",
        ),
    ],
    out: Annotated[Path, Option(help="The folder for the data set.")],
    path: Annotated[
        Path | None, Argument(metavar="[PATH]", help="The source's folder, archive or file.")
    ] = None,
    protocol: Annotated[str, Option(help="For films: strict or paper.")] = "strict",
    seed: Annotated[int, Option(min=0)] = 0,
    well_formed: Annotated[
        bool, Option("--well-formed", help="For msmarco: only the well-formed answers, as references.")
    ] = False,
    shuffle: Annotated[bool, Option("--shuffle", help="For msmarco: shuffle each query's passages.")] = False,
) -> None:
    """Build a data set, and say what was kept and skipped."""
    from hmgen.data_pipelines.prepare import prepare

    print(prepare(source, path, out, protocol, seed, well_formed=well_formed, shuffle=shuffle))


@app.command()
def train(
    data: Annotated[Path, Argument(metavar="DATA", help="A folder with train.jsonl and dev.jsonl.")],
    out: Annotated[Path, Option(help="The run folder.")],
    preset: Annotated[str | None, Option(help="By default, the one that prepare noted in DATA.")] = None,
    model: Annotated[
        str | None,
        Option(
            help="faithful, genqa, hs-genqa, genqa-attnhist, hs-attnhist, hs-cumuattn or checklist; "
            "for passages, reader-copy or reader."
        ),
    ] = None,
    seed: int | None = None,
    steps: Annotated[int | None, Option(help="Train up to this step. Raise it to continue a run.")] = None,
    config: Annotated[Path | None, Option(help="A YAML file of settings, over the preset's.")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting, over the file's.")
    ] = None,
    coordinator: Annotated[
        str | None, Option(metavar="HOST:PORT", help="Host 0's address, or auto. Not needed under srun.")
    ] = None,
    num_hosts: Annotated[int | None, Option(help="With --coordinator: how many processes train.")] = None,
    host_id: Annotated[int | None, Option(help="With --coordinator: this one's number, from 0.")] = None,
) -> None:
    """Train a model. The same command resumes it."""
    from hmgen.train.config import model_of, parse_assignments, preset_of, resolve

    flags = {"model": model, "seed": seed, "steps": steps}
    overrides = parse_assignments(assignments or []) | {k: v for k, v in flags.items() if v is not None}
    settings = resolve(preset or preset_of(data), config, overrides, model_of(out))
    # Until the loop takes Ctrl-C over there is nothing to save, and an import can swallow KeyboardInterrupt.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from hmgen.train import job  # After the settings, so that a misspelt one is refused at once.

    runtime.step_on_main_thread()
    job.run(data, out, settings, coordinator, num_hosts, host_id)


@app.command()
def answer(
    run: Run,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Records; by default, stdin.")] = None,
    beam: Beam = None,
    no_repeats: NoRepeats = False,
    guarantees: Guarantees = None,
    short: Short = False,
    source_words: SourceWords = False,
    gold_passage: GoldPassage = False,
    batch_size: BatchSize = 128,
    line_format: Annotated[
        str, Option("--format", help="hmgen, or msmarco for the official scorer.")
    ] = "hmgen",
) -> None:
    """Answer records, as a stream: one prediction for each, in order."""
    from hmgen.records import parse_records_for

    if line_format not in ("hmgen", "msmarco"):
        raise InputError(f"unknown format {line_format!r}; choose from hmgen, msmarco")
    path = None if file == Path("-") else file
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        model = hmgen.load(run)
        options = _options_for(
            model,
            beam=beam,
            no_repeats=no_repeats,
            guarantees=guarantees,
            short=short,
            source_words=source_words,
            gold_passage=gold_passage,
            batch_size=1 if stream.isatty() else batch_size,  # Someone who types wants each answer at once.
        )
        lines = parse_records_for(stream, str(path or "stdin"), model.config.is_reader)
        _print_predictions(model.answer_all((record for _, record in lines), **options), line_format)


@app.command("eval")
def evaluate(
    run: Run,
    file: Records,
    as_json: Json = False,
    beam: Beam = None,
    no_repeats: NoRepeats = False,
    guarantees: Guarantees = None,
    short: Short = False,
    source_words: SourceWords = False,
    batch_size: BatchSize = 128,
    protocol: Protocol = "strict",
    by_relation: ByRelation = False,
    unanswerable: Annotated[
        bool, Option("--unanswerable", help="First remove the asked relation's slots from each memory.")
    ] = False,
) -> None:
    """Answer records, then score the answers."""
    from hmgen.data_pipelines.films import without_answer
    from hmgen.data_pipelines.protocols import check_protocol
    from hmgen.eval.metrics import SCORING_PROTOCOLS
    from hmgen.eval.msmarco import score_passages, with_gold_passage
    from hmgen.records import read_records_for

    check_protocol(protocol, SCORING_PROTOCOLS)
    model: Any = hmgen.load(run)
    is_reader = model.config.is_reader
    records = [record for _, record in read_records_for(file, is_reader)]
    flags = {"no_repeats": no_repeats, "guarantees": guarantees, "short": short, "source_words": source_words}
    options = _options_for(model, beam=beam, batch_size=batch_size, **flags)
    if not is_reader:
        records = [without_answer(record) if unanswerable else record for record in records]
        return _print_scores(
            records, list(model.answer_all(records, **options)), protocol, by_relation, as_json
        )
    _options_for(model, unanswerable=unanswerable, by_relation=by_relation)
    scores = score_passages(records, list(model.answer_all(records, **options)))
    labelled = with_gold_passage(records)
    gold = score_passages(labelled, list(model.answer_all(labelled, gold_passage=True, **options)), False)
    table = tables.passage_table({"selected passage": scores, "gold passage": gold})
    return print(json.dumps(scores | {"gold_passage": gold}) if as_json else table)


@app.command()
def score(
    predictions: Annotated[Path, Argument(metavar="PREDICTIONS", help="Lines with an id and a text.")],
    file: Records,
    as_json: Json = False,
    protocol: Protocol = "strict",
    by_relation: ByRelation = False,
) -> None:
    """Score any system's predictions."""
    from hmgen.eval.pairing import pair_predictions

    _print_scores(*pair_predictions(predictions, file, protocol), protocol, by_relation, as_json)


@app.command()
def compare(
    file: Records,
    predictions: Annotated[
        list[Path], Argument(metavar="PREDICTIONS...", help="Two or more. Each is compared with the first.")
    ],
    as_json: Json = False,
    protocol: Protocol = "strict",
    seed: Annotated[int, Option(min=0, help="For the resampling.")] = 0,
) -> None:
    """Give the differences between systems on every metric, with paired 95% intervals."""
    from hmgen.eval import comparison

    if len(predictions) < 2:
        raise InputError("compare needs two or more files of predictions; `hmgen score` scores one")
    results = comparison.compare_files(file, predictions, protocol, seed)
    systems = [
        {"file": str(path), "metrics": {name: row._asdict() for name, row in rows.items()}}
        for path, rows in zip(predictions[1:], results, strict=True)
    ]
    found = {"first": str(predictions[0]), "systems": systems}
    print(json.dumps(found) if as_json else tables.comparison_table(found))


@app.command()
def baseline(
    name: Annotated[str, Argument(metavar="NAME", help="dump, template, template-lead, references or bm25.")],
    file: Records,
    gold_passage: GoldPassage = False,
) -> None:
    """Answer records with no model, for a table's floors and ceiling."""
    from hmgen.eval.baselines import BASELINES, predict
    from hmgen.records import read_records

    if name not in BASELINES:
        raise InputError(f"unknown baseline {name!r}; choose from {', '.join(BASELINES)}")
    _print_predictions(predict(name, record, gold_passage) for record in read_records(file))


@app.command()
def replicate(
    path: Annotated[Path, Argument(metavar="PATH", help="WikiMovies: movieqa.tar.gz or its folder.")],
    out: Annotated[Path, Option(help="Gets the data, the runs, each cell's scores and report.md.")],
    size: Annotated[str, Option(help="small, or paper for the published size.")] = "small",
    cell: Annotated[int | None, Option(help="Run only this one, from 0 to 38, as in a job array.")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting, over the size's.")
    ] = None,
) -> None:
    """Replicate the tables of Fu and Feng. The same command resumes, and several jobs share the cells."""
    from hmgen.train import study
    from hmgen.train.config import parse_assignments

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as in `train`
    runtime.step_on_main_thread()
    study.replicate(path, out, size, cell, parse_assignments(assignments or []))


@app.command()
def info(run: Run, as_json: Json = False) -> None:
    """Print a run's config, step, versions, data fingerprint and checksums."""
    from hmgen.run_folder import RunFolder

    summary = RunFolder(run).summary()
    print(json.dumps(summary) if as_json else "\n".join(tables.outline(summary)))


@app.command()
def gradcheck(
    only: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Check just this function or model. wrong-gradient shows a failure."),
    ] = None,
    seed: Annotated[int, Option(min=0, help="For the inputs and the directions.")] = 0,
) -> None:
    """Check the derivatives of each attention function and each model against finite differences."""
    from hmgen.eval.gradient_suite import WRONG, check_subject, subjects
    from hmgen.gradcheck import TOLERANCE

    known = subjects(seed)
    for name in only or []:
        if name not in known:
            raise InputError(f"cannot check {name!r}; choose from {', '.join(known)}")
    line = "{:<25}{:<8}{:>9}{:>9}{:>13}{:>13}  {}".format
    print(
        line(
            "relative error, float64", "mask", "forward", "reverse", "forward 2nd", "reverse 2nd", ""
        ).rstrip()
    )
    worst = 0.0
    for name in only or [name for name in known if name != WRONG]:
        for row in check_subject(name, known[name], seed):
            cells = ("-" if error is None else f"{error:.1e}" for error in row.errors)
            print(line(row.name, row.mask, *cells, "ok" if row.errors.passed else "FAILED"), flush=True)
            worst = max(worst, row.errors.worst)
    print(f"worst {worst:.1e}, limit {TOLERANCE:.0e}: {'passed' if worst <= TOLERANCE else 'FAILED'}")
    raise typer.Exit(int(worst > TOLERANCE))
