"""Checks each family on JAX's default device, and prints the table for docs/clusters.md.

    python benchmarks/accelerator.py [--only MODEL]... [--width 128] [--batch-size 64] [--t5 SOURCE]

It needs neither TensorFlow nor outside data, and exits with 1 if a check fails. t5 is checked only if
--t5 names a pretrained model or its folder.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import jax
import numpy as np
import optax

import hmgen
from hmgen.data_pipelines import store
from hmgen.data_pipelines.batching import Batches
from hmgen.records import read_records
from hmgen.runs.folder import RunFolder
from hmgen.train import train
from hmgen.train.config import Config, preset_of, resolve
from hmgen.train.devices import Devices, products_in
from hmgen.train.step import initial_state

MODELS = ("hs-cumuattn", "faithful", "reader-copy")  # one of each family
PRECISIONS = ("default", "highest", "bfloat16")
STEPS, TIMED_STEPS = 100, 20
TOLERANCE = 1e-4  # relative, in float32 under "highest"
LEAST_RIGHT = 0.9


def records(count: int, seed: int, as_passages: bool) -> Iterator[dict[str, Any]]:
    draw = random.Random(seed)
    for _ in range(count):
        name, maker, town = ("".join(draw.choices("bdklmrstaeiou", k=7)).title() for _ in range(3))
        facts = {"name": name, "maker": maker, "town": town}
        texts = {"maker": f"{name} was made by {maker}.", "town": f"{name} stands in {town}."}
        key, question = draw.choice([("maker", f"who made {name}?"), ("town", f"where is {name}?")])
        passages = [{"text": text, "selected": about == key} for about, text in texts.items()]
        evidence = {"passages": draw.sample(passages, 2)} if as_passages else {"memory": facts}
        yield {"question": question, "answers": [facts[key]], "references": [texts[key]]} | evidence


def errors_beside_the_cpu(model: Any, batch: Any) -> tuple[float, float]:
    """Of training's own path on the device, beside the plain loss on the CPU."""

    def on(device: Any, method: str) -> Any:
        def loss(params: Any, batch: Any) -> Any:
            return model.module.apply({"params": params}, batch, method=method)

        with products_in("highest"):
            return jax.device_get(jax.jit(jax.value_and_grad(loss))(*jax.device_put((params, batch), device)))

    params = model.family.initial_params(model.config, model.vocabulary, 0)
    (loss, gradient), (found, slope) = (
        on(jax.devices("cpu")[0], "loss"),
        on(jax.devices()[0], "training_loss"),
    )
    return abs(found / loss - 1), optax.tree.norm(optax.tree.sub(slope, gradient)) / optax.tree.norm(gradient)


def step_milliseconds(model: Any, config: Config, batches: Batches) -> float:
    devices, state = Devices(model.module, config), initial_state(model.params)
    batch, times = batches.at(0, devices.rows), []
    devices.compile(state, [batch])
    for step in range(TIMED_STEPS):
        began = time.perf_counter()
        state, metrics = devices.train(state, batch, step, False)
        loss = jax.device_get(metrics.loss_sum)
        times.append(1000 * (time.perf_counter() - began))
    return median(times) if np.isfinite(loss) else np.nan


def check(name: str, folder: Path, sizes: dict[str, Any]) -> tuple[dict[str, str], bool]:
    for split, count, seed in (("train", 2000, 0), ("dev", 32, 1)):
        lines = (json.dumps(record) + "\n" for record in records(count, seed, name == "reader-copy"))
        (folder / f"{split}.jsonl").write_text("".join(lines), encoding="utf-8")
    settings: dict[str, Any] = sizes | {"model": name, "deterministic": True, "feeder": "numpy", "buckets": 1}
    settings |= {"steps": STEPS, "eval_every": STEPS // 2, "warmup_steps": 5, "learning_rate": 0.005}

    def trained(run: str) -> tuple[str, bytes]:
        train(folder, folder / run, store=folder / "store", **settings)
        return RunFolder(folder / run).summary()["params_sha256"], (
            folder / run / "metrics.jsonl"
        ).read_bytes()

    first, again = trained("first"), trained("again")
    shutil.rmtree(folder / "again" / "checkpoints" / f"{STEPS:08d}")
    resumed = trained("again")
    model, dev = hmgen.load(folder / "first"), list(read_records(folder / "dev.jsonl"))
    right = sum(one.answers[0] in found.text for one, found in zip(dev, model.answer_all(dev), strict=True))
    errors = errors_beside_the_cpu(model, model.batch(dev))
    examples = store.encoded(model.config, store.checksums([folder / "train.jsonl"]), folder / "store").train
    batches = Batches(examples, model.config, sizes["batch_size"], 1, 0)
    ways = {precision: {"matmul_precision": precision, "deterministic": False} for precision in PRECISIONS}
    times = {
        f"step, {way}": step_milliseconds(model, resolve(preset_of(folder), None, settings | more), batches)
        for way, more in (ways | {"deterministic": {}}).items()
    }
    row = {
        "loss, beside the CPU's": f"{errors[0]:.0e}",
        "gradient, beside the CPU's": f"{errors[1]:.0e}",
        "trained twice": "same bits" if again == first else "DIFFERENT",
        "resumed": "same bits" if resumed == first else "DIFFERENT",
        "answers right": f"{right} of {len(dev)}",
    } | {way: f"{value:.1f} ms" for way, value in times.items()}
    is_sound = max(errors) < TOLERANCE and np.isfinite([*errors, *times.values()]).all()
    return row, bool(is_sound) and first == again == resumed and right >= LEAST_RIGHT * len(dev)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", action="append", choices=[*MODELS, "t5"])
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--t5", metavar="SOURCE")
    options, columns, failed, began = parser.parse_args(), {}, [], time.monotonic()
    if "t5" in (options.only or ()) and not options.t5:
        parser.error("--only t5 needs --t5")
    for name in options.only or [*MODELS, *["t5"] * bool(options.t5)]:
        with tempfile.TemporaryDirectory() as folder:
            own = {"pretrained": options.t5} if name == "t5" else {"width": options.width}
            columns[name], passed = check(name, Path(folder), own | {"batch_size": options.batch_size})
        print(name, columns[name], file=sys.stderr, flush=True)
        failed += [] if passed else [name]
    print(
        f"| {jax.device_count()} × {jax.devices()[0].device_kind}, JAX {jax.__version__} |",
        " | ".join(columns),
        "|",
    )
    print("|---" * (1 + len(columns)) + "|")
    for row in columns[name]:
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")
    print(f"\n{'FAILED: ' + ', '.join(failed) if failed else 'passed'}, in {time.monotonic() - began:.0f} s")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
