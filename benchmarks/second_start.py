"""The time and memory that a second start on a large set takes for its first step, beside 10,000 records.

python benchmarks/second_start.py faithful [--records 1000000]
python benchmarks/second_start.py reader-copy [--records 245000]     # 1 GB, shaped like MS MARCO
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from turns import Figures, in_turn

SMALL = 10_000


def _words(draw: random.Random) -> list[str]:
    return ["".join(draw.choices("etaoinshrdlu", k=draw.randint(3, 8))) for _ in range(50_000)]


def facts(count: int) -> Iterator[dict[str, object]]:
    draw = random.Random(0)
    words = _words(draw)
    for _ in range(count):
        name, maker, town = (" ".join(draw.choices(words, k=2)).title() for _ in range(3))
        memory = {"name": name, "maker": maker, "town": town, "year": str(draw.randint(1900, 2020))}
        key = draw.choice(["maker", "town", "year"])
        yield {
            "question": f"what is the {key} of {name}?",
            "memory": memory,
            "answers": [memory[key]],
            "references": [f"The {key} of {name} is {memory[key]}."],
        }


def passages(count: int) -> Iterator[dict[str, object]]:
    """Ten of 57 words each, as MS MARCO has on average."""
    draw = random.Random(0)
    words = _words(draw)
    for row in range(count):
        texts = [draw.choices(words, k=57) for _ in range(10)]
        yield {
            "question": " ".join(draw.choices(words, k=6)),
            "passages": [{"text": " ".join(text), "selected": n == row % 10} for n, text in enumerate(texts)],
            "references": [" ".join(texts[row % 10][20:32])],
        }


def start(data: Path, model: list[str]) -> Figures:
    """A job of one step, in a new run folder."""
    shutil.rmtree(data / "run", ignore_errors=True)
    options = [*model, "--out", data / "run", "--store", data / "store", "--steps=1"]
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "hmgen.cli", "train", data, *options], stderr=subprocess.PIPE
    )
    assert process.stderr
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages.decode())
    return {"seconds": time.perf_counter() - began, "peak_gb": usage.ru_maxrss * 1024 / 1e9}


def starts(data: Path, model: list[str]) -> Iterator[Figures]:
    while True:
        yield start(data, model)


def gigabytes(folder: Path, pattern: str) -> float:
    return sum(path.stat().st_size for path in folder.glob(pattern)) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", choices=["faithful", "reader-copy"])
    parser.add_argument("--records", type=int)
    parser.add_argument("--keep", type=Path, help="holds the data and the stores, for the next time")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    model = [f"--model={options.model}", *(f"--set={setting}" for setting in options.set)]
    generate, count = (facts, 1_000_000) if options.model == "faithful" else (passages, 245_000)
    with tempfile.TemporaryDirectory() as scratch:
        sizes = {"small": SMALL, "large": options.records or count}
        folders = {side: (options.keep or Path(scratch)) / f"{options.model}-{sizes[side]}" for side in sizes}
        for side, data in folders.items():
            if not (data / "run").exists():
                data.mkdir(parents=True, exist_ok=True)
                with (data / "train.jsonl").open("w", encoding="utf-8") as file:
                    file.writelines(json.dumps(record) + "\n" for record in generate(sizes[side]))
                first = start(data, model)
                plain, encoded = gigabytes(data, "*.jsonl"), gigabytes(data, "store/*/*")
                print(
                    f"{sizes[side]:,} records: {plain:.2f} GB, and {encoded:.2f} GB encoded;"
                    f" first start {first['seconds']:.0f} s and {first['peak_gb']:.2f} GB",
                    flush=True,
                )
        found = in_turn({side: partial(starts, data, model) for side, data in folders.items()}, 3)
    small, large = found["small_seconds"], found["large_seconds"]
    more = 1000 * (found["large_peak_gb"] - found["small_peak_gb"])
    print(f"second start: {large:.1f} s against {small:.1f} s, {large / small:.2f} times; {more:+.0f} MB")


if __name__ == "__main__":
    main()
