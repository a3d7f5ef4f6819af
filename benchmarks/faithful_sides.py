"""The faithful model beside its released self, on the demo's data, through what both offer to a user."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from same_bits import install
from turns import Figures, in_turn

RELEASE = "ffad237"
STEPS, WARM_STEPS, QUESTIONS = 300, 50, 100


def _training(command: list[object], environment: dict[str, str], log: Path) -> Figures:
    """The log gains a line at each step, so its growth times them."""
    process = subprocess.Popen(list(map(str, command)), env=environment, stderr=subprocess.PIPE, text=True)
    assert process.stderr
    next(line for line in process.stderr if "compiling" in line)
    began, reached = time.perf_counter(), []
    for step in (1, WARM_STEPS, STEPS - 1):
        while not log.exists() or log.read_bytes().count(b"\n") < step:
            if process.poll():
                sys.exit(process.stderr.read())
            time.sleep(0.02)
        reached.append(time.perf_counter())
    process.communicate()
    step_seconds = (reached[2] - reached[1]) / (STEPS - 1 - WARM_STEPS)
    return {"train_compile_seconds": reached[0] - began, "step_seconds": step_seconds}


def _answering(run: str, records: str) -> Figures:
    import hmgen
    from hmgen.records import read_records

    model, times = hmgen.load(run), []
    for record in 2 * list(read_records(records))[:QUESTIONS]:
        began = time.perf_counter()
        model.answer(record.question, record.memory)
        times.append(time.perf_counter() - began)
    return {
        "first_answer_seconds": times[0],
        "first_pass_seconds": sum(times[:QUESTIONS]),
        "warm_answer_seconds": mean(times[QUESTIONS:]),
    }


def _side(data: Path, run: Path, site: Path | str) -> Iterator[Figures]:
    environment = os.environ | {"PYTHONPATH": str(site), "JAX_ENABLE_COMPILATION_CACHE": "false"}
    train = [sys.executable, "-P", "-m", "hmgen.cli", "train", data, "--out", run, "--steps", STEPS]
    train += [f"--set=decay_steps={STEPS}", "--set=feeder=numpy"]
    answer = [sys.executable, __file__, str(run), str(data / "dev.jsonl")]
    while True:
        shutil.rmtree(run, ignore_errors=True)
        figures = _training(train, environment, run / "metrics.jsonl")
        yield figures | json.loads(subprocess.check_output(answer, env=environment))


def beside_the_release(options: argparse.Namespace, scratch: Path) -> Figures:
    install(RELEASE, scratch)
    data = scratch / "data"
    subprocess.run(
        [sys.executable, "-m", "hmgen.cli", "prepare", "demo", "--out", data], capture_output=True, check=True
    )
    sites: dict[str, Path | str] = {"ours": "", "released": scratch / "site"}
    found = in_turn(
        {side: partial(_side, data, scratch / side, site) for side, site in sites.items()}, options.repeats
    )
    names = [
        name.removeprefix("ours_") for name in found if name.startswith("ours_") and name.endswith("seconds")
    ]
    return found | {f"ratio_{name}": found[f"ours_{name}"] / found[f"released_{name}"] for name in names}


if __name__ == "__main__":
    print(json.dumps(_answering(*sys.argv[1:])))
