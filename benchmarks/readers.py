"""The reader paper's claims on real passages, and what each part of reader-copy brings.

    python benchmarks/readers.py claims data/passages data/squad/test.jsonl --out runs/claims
    python benchmarks/readers.py parts data/passages data/passages/dev.jsonl --out runs/parts

Every run answers from the gold passage, greedily. The same command resumes, and skips what is answered.
"""

import argparse
from pathlib import Path

from ablation import hmgen

# The same two epochs in a quarter of the steps.
LARGE_BATCH = "batch_size=256 accumulate=4 warmup_steps=10 decay_steps=330 steps=330"
SHORT = "model=reader-copy width=64 steps=900 decay_steps=900 learning_rate=0.006"
RUNS = {
    "claims": {
        "reader-cross-entropy-64": "model=reader",
        "reader-l2-64": "model=reader loss=l2",
        "reader-cross-entropy-256": f"model=reader {LARGE_BATCH}",
        "reader-l2-256": f"model=reader loss=l2 {LARGE_BATCH}",
    },
    "parts": {
        "whole": SHORT,
        **{
            part: f"{SHORT} {part}"
            for part in ("bidirectional=false", "word_match=false", "warm_start_steps=0", "loss=l2")
        },
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=list(RUNS))
    parser.add_argument("data", type=Path)
    parser.add_argument("records", type=Path, help="to score on")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    files = {name: options.out / f"{name}.jsonl" for name in RUNS[options.task]}
    for name, settings in RUNS[options.task].items():
        if not files[name].exists():
            run = options.out / name
            hmgen("train", options.data, "--out", run, *(f"--set={one}" for one in settings.split()))
            answers = hmgen("answer", run, options.records, "--gold-passage", "--beam=1")
            files[name].write_text(answers, encoding="utf-8")
    print(hmgen("compare", options.records, *files.values()))
    if options.task == "claims":
        print(hmgen("compare", options.records, files["reader-l2-64"], files["reader-l2-256"]))
        print(hmgen("compare", options.records, files["reader-cross-entropy-256"], files["reader-l2-256"]))


if __name__ == "__main__":
    main()
