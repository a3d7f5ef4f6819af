"""hmgen against eager PyTorch, side by side. docs/speed.md explains each part."""

import argparse
import importlib.util
import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import inputs
from turns import Figures, Workload, in_turn, whole_process

HMGEN = [sys.executable, "-m", "hmgen.cli"]
IMPORTS = [sys.executable, "-c", "import jax, flax, orbax.checkpoint"]
MODEL = "--model=hs-cumuattn"  # the peer's
DEMO = Path(__file__).parents[1] / "build" / "benchmark-demo"


def _call(module: str, name: str, *arguments: Any) -> Iterator[Figures]:
    return getattr(importlib.import_module(module), name)(*arguments)  # Only the worker imports its side.


def _ours(name: str, *arguments: Any) -> Workload:
    return partial(_call, "hmgen_side", name, *arguments)


def _ratio(figures: Figures, over: str, under: str) -> Figures:
    return figures | {"ratio": figures[f"{over}_seconds"] / figures[f"{under}_seconds"]}


def _race(name: str, options: argparse.Namespace, *arguments: Any) -> Figures:
    theirs = partial(_call, "torch_side", name, *arguments, options.same_allocator)
    sides = {"hmgen": _ours(name, *arguments), "torch": theirs}
    return _ratio(in_turn(sides, options.repeats, fresh=name == "epoch"), "torch", "hmgen")


def one_answer(options: argparse.Namespace, _scratch: Path) -> Figures:
    where = (options.data, options.run)
    sides = {"hmgen": _ours("one_answer", *where), "t5": partial(_call, "torch_side", "t5_answer", *where)}
    return _ratio(in_turn(sides, options.repeats), "t5", "hmgen")


def _answering(options: argparse.Namespace, scratch: Path, count: int) -> Workload:
    records = inputs.repeat_lines(options.data / "dev.jsonl", scratch / f"{count}.jsonl", count)
    return partial(whole_process, [*HMGEN, "answer", options.run, records])


def start(options: argparse.Namespace, scratch: Path) -> Figures:
    sides = {"hmgen": _answering(options, scratch, 1), "imports": partial(whole_process, IMPORTS)}
    return _ratio(in_turn(sides, options.repeats), "hmgen", "imports")


def records(options: argparse.Namespace, scratch: Path) -> Figures:
    sides = {"few": _answering(options, scratch, 3000), "tenfold": _answering(options, scratch, 30_000)}
    return _ratio(in_turn(sides, options.repeats), "tenfold", "few")


def slots(options: argparse.Namespace, _scratch: Path) -> Figures:
    sides = {f"slots_{count}": _ours("wide_memory", options.run, count) for count in (32, 128, 512)}
    return _ratio(in_turn(sides, options.repeats), "slots_512", "slots_128")


def million(options: argparse.Namespace, scratch: Path) -> Figures:
    """Reads the set and trains ten steps, once: memory does not grow after that."""
    sides = {}
    for side, count in {"tenth": 100_000, "million": 1_000_000}.items():
        data = inputs.repeat_lines(options.data / "train.jsonl", scratch / side / "train.jsonl", count).parent
        preset = json.loads((options.data / "dataset.json").read_bytes())["preset"]
        command = [*HMGEN, "train", data, "--out", data / "run", "--preset", preset, "--steps", 10, MODEL]
        sides[side] = partial(whole_process, command, warm_up=False)
    return _ratio(in_turn(sides, 1), "million", "tenth")


PARTS: dict[str, Callable[[argparse.Namespace, Path], Figures]] = {
    "epoch": lambda options, _: _race("epoch", options, options.data),
    "greedy": lambda options, _: _race("greedy", options, options.data, options.run),
    "t5": one_answer,
    "start": start,
    "records": records,
    "slots": slots,
    "million": million,
}
ONLY_WHEN_NAMED = ("t5", "million")  # One downloads a model, and the other writes over a gigabyte.


def _machine() -> dict[str, Any]:
    ask = [sys.executable, "-c", "import jax; print(jax.device_count(), 'x', jax.devices()[0].device_kind)"]
    names = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    return {
        "cpu": names[0].partition(": ")[2] if names else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "devices": subprocess.run(ask, capture_output=True, text=True, check=True).stdout.strip(),
    } | {name: version(name) for name in ("jax", "torch") if importlib.util.find_spec(name)}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=["step", *PARTS], help="a part to run; may repeat")
    parser.add_argument(
        "--vocab", action="append", type=int, help="words, for step; by default 1000 and 24850"
    )
    parser.add_argument("--data", type=Path, help="a prepared data set; by default the demo's")
    parser.add_argument("--run", type=Path, help="an hs-cumuattn run trained on it")
    parser.add_argument("--repeats", type=int, default=5, help="turns for each side")
    parser.add_argument("--same-allocator", action="store_true", help="give PyTorch hmgen's malloc settings")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if bool(options.data) != bool(options.run):
        parser.error("--data and --run go together")
    return options


def main() -> None:
    options, results = _options(), {}
    parts = options.only or [part for part in ("step", *PARTS) if part not in ONLY_WHEN_NAMED]
    if not options.data and set(parts) - {"step"}:
        options.data, options.run = DEMO / "data", DEMO / "run"
        subprocess.run(
            [*HMGEN, "prepare", "demo", "--out", options.data], stdout=subprocess.DEVNULL, check=True
        )
        subprocess.run([*HMGEN, "train", options.data, "--out", options.run, MODEL], check=True)
    for part in parts:
        print(f"measuring {part}", file=sys.stderr)
        if part == "step":
            results |= {f"step_{n}": _race("step", options, n) for n in options.vocab or (1000, 24_850)}
        else:
            with tempfile.TemporaryDirectory() as scratch:
                results[part] = PARTS[part](options, Path(scratch))
    if options.json:
        alone = next(iter(results.values())) if len(results) == 1 else None
        print(json.dumps((alone or results) | {"machine": _machine()}, indent=2))
        return
    for name, figures in results.items():
        print(name, *(f"  {figure:<28}{value:>10.4g}" for figure, value in figures.items()), sep="\n")
    print(*(f"{name}: {value}" for name, value in _machine().items()), sep=", ")


if __name__ == "__main__":
    main()
