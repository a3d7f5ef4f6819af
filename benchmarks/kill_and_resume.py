"""Kill a training run at random moments, resume it each time, and compare it with an unbroken run."""

import argparse
import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

HMGEN = [sys.executable, "-m", "hmgen.cli"]
SETTINGS = {"width": 32, "hash_buckets": 256, "dropout": 0.1, "buckets": 2, "save_every": 7, "eval_every": 30}
SETTINGS |= {"model": "hs-cumuattn", "patience": 0}
SIGNALS = (signal.SIGKILL, signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT)
COMPARED = ("step", "params_sha256", "best_step", "best_params_sha256")
ENDLESS = 10**6  # How far the killed jobs get depends on the machine, so the last step is set afterwards.


def train_command(data: Path, run: Path, steps: int, feeder: str) -> list[str]:
    settings = SETTINGS | {"steps": steps, "feeder": feeder}
    return [*HMGEN, "train", str(data), "--out", str(run), *(f"--set={k}={v}" for k, v in settings.items())]


def logged_steps(run: Path) -> int:
    log = run / "metrics.jsonl"
    return log.read_bytes().count(b'"loss"') if log.exists() else 0


def interrupt(command: list[str], run: Path, chance: random.Random) -> str:
    """One job, ended by a signal during its start or among its steps. Returns what happened."""
    number, during_start = chance.choice(SIGNALS), chance.random() < 0.15
    goal = logged_steps(run) + chance.randrange(1, 20)
    job = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    while not during_start and logged_steps(run) < goal and job.poll() is None:
        time.sleep(0.002)
    time.sleep(chance.uniform(0, 4 if during_start else 0.1))
    job.send_signal(number)
    try:
        job.wait(timeout=60)
    finally:
        job.kill()
    if job.returncode not in (-number, 128 + number):
        sys.exit(f"the job ended with status {job.returncode}, and not by {number.name}")
    if during_start:
        return f"{number.name} during the start"
    return f"{number.name} {'during a save' if any(run.glob('checkpoints/*.partial')) else 'in training'}"


def outcome(run: Path) -> dict[str, object]:
    info = json.loads(
        subprocess.run([*HMGEN, "info", str(run), "--json"], capture_output=True, check=True).stdout
    )
    return {name: info[name] for name in COMPARED}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0, help="for the moments and the signals")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        data, unbroken, broken = (Path(scratch) / name for name in ("data", "unbroken", "broken"))
        subprocess.run([*HMGEN, "prepare", "demo", "--out", str(data)], stdout=subprocess.DEVNULL, check=True)
        command = train_command(data, broken, ENDLESS, "numpy")
        kills = Counter(interrupt(command, broken, chance) for _ in range(options.kills))
        steps = logged_steps(broken) + 50
        for run, feeder in ((broken, "numpy"), (unbroken, "auto")):
            subprocess.run(train_command(data, run, steps, feeder), stderr=subprocess.DEVNULL, check=True)
        outcomes = {run.name: outcome(run) for run in (unbroken, broken)}
        same_log = (broken / "metrics.jsonl").read_bytes() == (unbroken / "metrics.jsonl").read_bytes()
    identical = same_log and outcomes["broken"] == outcomes["unbroken"]
    print(
        json.dumps(
            {"kills": dict(sorted(kills.items())), **outcomes, "same_log": same_log, "identical": identical},
            indent=2,
        )
    )
    sys.exit(not identical)


if __name__ == "__main__":
    main()
