"""A table of a million facts beside one of 100,000: indexing each, and a warm answer over two facts.

python benchmarks/large_table.py [--repeats 5]
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from turns import Figures, in_turn, seconds

FACTS_PER_PART, QUESTIONS = 10, 200


def _name(kind: str, number: int) -> str:
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    return "".join(syllables[number // 70**place % 70] for place in range(3)).title() + f" {kind}"


def write_table(path: Path, facts: int) -> None:
    draw, parts = random.Random(0), facts // FACTS_PER_PART
    with path.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["subject", "key", "value"])
        writer.writerows((_name("Works", n), "country", _name("Land", n % 50)) for n in range(parts // 20))
        for number in range(parts):
            own = [
                ("supplier", _name("Works", draw.randrange(parts // 20))),
                ("designer", _name("Quill", draw.randrange(parts // 5))),
                ("price", f"${draw.randrange(100, 10**6) / 100:,.2f}"),
                ("weight_kg", draw.randrange(1, 500)),
                ("released", draw.randrange(1990, 2025)),
                ("in_stock", draw.choice(["yes", "no"])),
                ("code", f"K{number:07d}"),
                *(("colour", one) for one in draw.sample(["red", "teal", "grey", "ochre", "plum"], 3)),
            ]
            writer.writerows((_name("Valve", number), key, value) for key, value in own)


def answering(run: Path, table: Path) -> Iterator[Figures]:
    import hmgen

    model, draw = hmgen.load(run), random.Random(0)

    def ask() -> None:
        question = f"what country is the supplier of the {_name('Valve', draw.randrange(10_000))} in?"
        if len(model.answer(question, kb=table).picks or ()) != 2:
            raise RuntimeError(f"{question!r} was not answered from two facts")

    first = seconds(ask)
    while True:
        yield {"first_answer_seconds": first, "seconds": seconds(ask, QUESTIONS)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        scratch, sizes = Path(folder), {"small": 2000, "tenth": 100_000, "million": 1_000_000}
        for name, size in sizes.items():
            write_table(scratch / f"{name}.csv", size)
        # In processes of their own, since a child starts with its parent's peak of memory.
        for command in ("prepare small.csv --out data", "train data --out run"):
            hmgen = [sys.executable, "-m", "hmgen.cli"]
            subprocess.run([*hmgen, *command.split()], cwd=scratch, stdout=subprocess.DEVNULL, check=True)
        sides = {
            name: partial(answering, scratch / "run", scratch / f"{name}.csv")
            for name in ("tenth", "million")
        }
        figures = in_turn(sides, repeats)
    print(json.dumps(figures | {"ratio": figures["million_seconds"] / figures["tenth_seconds"]}, indent=2))


if __name__ == "__main__":
    main()
