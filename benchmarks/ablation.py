"""What each part of the faithful model brings: short runs with one part off, scored on dev.

    python benchmarks/ablation.py webnlg data/webnlg --out runs/ablation
    python benchmarks/ablation.py films data/wikipedia --out runs/ablation

The same command resumes, and skips what is scored.
"""

import argparse
import itertools
import json
import subprocess
import sys
from pathlib import Path

from hmgen.cli.tables import table
from hmgen.eval.unanswerable import without_answers
from hmgen.records import read_records
from hmgen.records.files import write_records
from hmgen.train.config import resolve

# WebNLG's dev set has no unseen category, so these are kept out of training to stand for them.
HELD_OUT = ("Building", "ComicsCharacter", "WrittenWork")
SHORT_RUNS = {
    "webnlg": "steps=1500 decay_steps=1500 warmup_steps=100 learning_rate=0.005 buckets=3 graph_layers=2",
    "films": "steps=700 decay_steps=700 learning_rate=0.006 batch_size=48 buckets=1 max_tokens=48",
}
PARTS = {
    "webnlg": ["copy_words=false", "key_dropout=0", "graph_layers=0", "mark_faults=false"],
    # The writer and the picker share no weights, so one run can take a part from each.
    "films": ["relations={}", "mark_faults=false unanswerable=0"],
}
COLUMNS = {
    "webnlg": ["bleu", "bleu_held_out", "mentioned"],
    "films": [
        "c_perfect",
        "redundancy",
        "unsupported",
        "wrong_role",
        "asked_role",
        "pick_f1",
        "says_no_answer",
        "bleu_complete",
    ],
}


def hmgen(*arguments: object) -> str:
    command = [sys.executable, "-m", "hmgen.cli", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def hold_out(data: Path, out: Path) -> Path:
    out.mkdir(parents=True, exist_ok=True)
    for name, split in [("train", "train"), ("dev", "dev"), ("held-out", "dev")]:
        records = read_records(data / f"{split}.jsonl")
        write_records(
            out / f"{name}.jsonl", (r for r in records if (r.relation in HELD_OUT) == (name != split))
        )
    return out


def sample(data: Path, out: Path) -> Path:
    """Every third record, which is as much as a short run gets through."""
    out.mkdir(parents=True, exist_ok=True)
    for name in ("train.jsonl", "dev.jsonl"):
        write_records(out / name, itertools.islice(read_records(data / name), 0, None, 3))
    return out


def scores(task: str, run: Path, data: Path, *flags: str) -> dict[str, float]:
    def evaluate(name: str, *more: str) -> dict[str, float]:
        return json.loads(hmgen("eval", run, data / f"{name}.jsonl", "--json", *flags, *more))

    if task == "films":
        # Not --unanswerable, which goes by each run's own equivalents: all runs get the same questions.
        emptied = without_answers(
            read_records(data / "dev.jsonl"), resolve("wikimovies-wikipedia").model.equivalent_keys()
        )
        write_records(data / "unanswerable.jsonl", emptied)
        return evaluate("dev") | {"says_no_answer": evaluate("unanswerable")["no_answer"]}
    seen, held_out = (evaluate(name, "--protocol=webnlg2017") for name in ("dev", "held-out"))
    return held_out | {"bleu": seen["bleu"], "bleu_held_out": held_out["bleu"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=list(PARTS))
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    task, out = options.task, options.out / options.task
    data = (hold_out if task == "webnlg" else sample)(options.data, out / "data")
    preset = "webnlg" if task == "webnlg" else "wikimovies-wikipedia"
    rows = []
    for name in ["whole", "--no-guarantees", *PARTS[task]]:
        is_trained_apart = name in PARTS[task]
        run, saved = out / (name if is_trained_apart else "whole"), out / f"{name.lstrip('-')}.json"
        if not saved.exists():
            settings = [
                *SHORT_RUNS[task].split(),
                "width=96",
                "beam=1",
                "feeder=numpy",
                *name.split() * is_trained_apart,
            ]
            hmgen(
                "train",
                data,
                "--out",
                run,
                "--preset",
                preset,
                "--model=faithful",
                "--set=facts=false",
                *(f"--set={s}" for s in settings),
            )
            saved.write_text(json.dumps(scores(task, run, data, *[name] * name.startswith("--"))))
        found = json.loads(saved.read_text())
        rows.append([name, *(f"{found[column]:.2f}" for column in COLUMNS[task])])
    print(table(["", *COLUMNS[task]], rows))


if __name__ == "__main__":
    main()
