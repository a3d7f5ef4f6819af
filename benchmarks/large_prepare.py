"""The time and peak memory of `prepare msmarco`, on a generated file in v2.1's layout.

python benchmarks/large_prepare.py [--gigabytes 1]
"""

import argparse
import json
import random
import resource
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ablation import hmgen

BYTES_PER_QUERY = 4250


def generate(path: Path, queries: int) -> None:
    draw = random.Random(0)
    words = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 8))) for _ in range(50_000)]
    texts = [" ".join(draw.choices(words, k=57)) for _ in range(5000)]

    def passages(row: int) -> list[dict[str, object]]:
        chosen = enumerate(draw.choices(texts, k=10))
        return [
            {"is_selected": int(n == row % 10), "passage_text": text, "url": "https://example.org/a"}
            for n, text in chosen
        ]

    columns: dict[str, Callable[[int], object]] = {
        "answers": lambda _: [" ".join(draw.choices(words, k=12))],
        "passages": passages,
        "query": lambda _: " ".join(draw.choices(words, k=6)),
        "query_id": lambda row: row,
        "query_type": lambda _: "DESCRIPTION",
        "wellFormedAnswers": lambda _: "[]",
    }
    with path.open("w", encoding="utf-8") as file:
        for number, (name, value) in enumerate(columns.items()):
            file.write(f'{"}," if number else "{"}"{name}":{{')
            file.writelines(f'{"," * bool(row)}"{row}":{json.dumps(value(row))}' for row in range(queries))
        file.write("}}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gigabytes", type=float, default=1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "train_v2.1.json"
        generate(file, int(parser.parse_args().gigabytes * 1e9 / BYTES_PER_QUERY))
        start = time.monotonic()
        print(hmgen("prepare", "msmarco", folder, "--out", Path(folder) / "out"), end="")
        seconds, peak = (
            time.monotonic() - start,
            resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024,
        )
        print(f"{file.stat().st_size / 1e9:.2f} GB in {seconds:.0f} s, with a peak of {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
