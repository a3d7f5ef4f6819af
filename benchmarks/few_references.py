"""A data set cut to a few training references, one for each of a seeded sample of its records.

python benchmarks/few_references.py data/webnlg data/webnlg-200 [--count 200]
"""

import argparse
import random
import shutil
from pathlib import Path

from hmgen.records import read_records
from hmgen.records.files import write_records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=200)
    options, draw = parser.parse_args(), random.Random(0)
    options.out.mkdir(parents=True, exist_ok=True)
    shutil.copy(options.data / "dataset.json", options.out)
    for split, count in (("train", options.count), ("dev", options.count // 5)):
        records = draw.sample(list(read_records(options.data / f"{split}.jsonl")), count)
        cut = (
            record.model_copy(update={"references": [draw.choice(record.references)]}) for record in records
        )
        write_records(options.out / f"{split}.jsonl", cut)


if __name__ == "__main__":
    main()
