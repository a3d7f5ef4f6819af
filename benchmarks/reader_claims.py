"""The reader paper's three claims, on a lookup task that its reader can learn.

    python benchmarks/reader_claims.py --out runs/claims

A passage gives two of four keys one of eight values each, and the question asks for one. Each setting runs
at four rates and three seeds, for the same epochs, and its rate is chosen on dev. The same command resumes.
"""

import argparse
import itertools
import json
import random
import shutil
from pathlib import Path
from statistics import fmean

import hmgen
from hmgen import runtime
from hmgen.cli.tables import table
from hmgen.records import Record, read_records
from hmgen.records.files import write_records
from hmgen.train import train
from hmgen.train.study.claims import estimate

KEYS = ("roof", "door", "wall", "gate")
VALUES = ("red", "blue", "green", "grey", "black", "white", "brown", "pink")
SIZES = {"train": 4096, "dev": 256, "test": 512}
LOSSES, BATCHES, RATES, SEEDS = ("cross-entropy", "l2"), (64, 256), (0.001, 0.003, 0.01, 0.03), (0, 1, 2)
SETTINGS = {"model": "reader", "width": 16, "selector_width": 2, "candidates": 2, "passage_tokens": 8}
SETTINGS |= {
    "dropout": 0,
    "word_dropout": 0,
    "max_tokens": 2,
    "buckets": 1,
    "feeder": "numpy",
    "clip_norm": 40,
}
SETTINGS |= {"warmup_steps": 0, "decay_steps": 0, "patience": 0, "eval_every": 10**6, "save_every": 10**6}


def write_task(folder: Path) -> None:
    """No passage is in two splits."""
    draw = random.Random(0)
    passages = list(itertools.product(itertools.permutations(KEYS, 2), itertools.product(VALUES, repeat=2)))
    draw.shuffle(passages)
    folder.mkdir(parents=True, exist_ok=True)
    for split, pool in {"dev": passages[:96], "test": passages[96:224], "train": passages[224:]}.items():
        records = []
        for keys, values in draw.choices(pool, k=SIZES[split]):
            facts = list(zip(keys, values, strict=True))
            text, (key, value) = " ".join(f"{key} is {value} ." for key, value in facts), draw.choice(facts)
            records.append(Record(question=f"which {key} ?", passages=[text], references=[value]))
        # Not dev.jsonl, which `train` would choose a checkpoint by.
        write_records(folder / ("train.jsonl" if split == "train" else f"held-{split}.jsonl"), records)


def accuracy(out: Path, epochs: int, loss: str, batch: int, rate: float, seed: int) -> dict[str, float]:
    """The percentage of exact answers, on dev and on test."""
    saved, run = out / f"{epochs}-{loss}-{batch}-{rate}-{seed}.json", out / "run"
    if not saved.exists():
        shutil.rmtree(run, ignore_errors=True)
        setting = {"loss": loss, "batch_size": batch, "learning_rate": rate, "seed": seed, "epochs": epochs}
        train(out / "data", run, "squad", **SETTINGS, **setting)
        model, scores = hmgen.load(run), {}
        for split in ("dev", "test"):
            records = list(read_records(out / "data" / f"held-{split}.jsonl"))
            pairs = zip(records, model.answer_all(records), strict=True)
            scores[split] = 100 * fmean(one.text == record.references[0] for record, one in pairs)
        saved.write_text(json.dumps(scores))
    return json.loads(saved.read_text())


def _shown(values: list[float], sign: str = "") -> str:
    found = estimate(values)
    return f"{found.mean:{sign}.1f} ± {found.margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=16)
    options = parser.parse_args()
    runtime.cache_compilations()
    write_task(options.out / "data")
    rows, tuned = [], {}
    for setting in itertools.product(LOSSES, BATCHES):
        runs = {
            r: [accuracy(options.out, options.epochs, *setting, r, seed) for seed in SEEDS] for r in RATES
        }
        best = max(RATES, key=lambda rate: fmean(run["dev"] for run in runs[rate]))
        tuned[setting] = [run["test"] for run in runs[best]]
        rows.append(
            [
                *map(str, setting),
                *(_shown([run["test"] for run in runs[r]]) + " *" * (r == best) for r in RATES),
            ]
        )
    print(table(["loss", "batch", *map(str, RATES)], rows), "* the best rate on dev\n", sep="\n")
    pairs = {f"L2 - cross-entropy, batch {n}": (("l2", n), ("cross-entropy", n)) for n in BATCHES}
    pairs |= {f"batch 256 - 64, {loss}": ((loss, 256), (loss, 64)) for loss in LOSSES}
    for name, (one, other) in pairs.items():
        print(f"{name}: {_shown([a - b for a, b in zip(tuned[one], tuned[other], strict=True)], '+')}")


if __name__ == "__main__":
    main()
