"""The t5 model beside transformers and CTranslate2: a fine-tuning step, greedy generation, and one answer.

python benchmarks/t5_speed.py data/webnlg runs/t5 [--repeats 3] [--no-step]

All compute in float32, and get the same input pieces and the same texts to learn or to write. A text is more
tokens for the other two, which spell words and values out of pieces. They have the published weights of the
same size, and pad each batch only to its longest.
"""

import argparse
import json
import os
import pickle
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from turns import Figures, in_turn, seconds

STEPS, RECORDS, SINGLE, THEIR_BATCH = 6, 128, 6, 32


def _steps(data: Path) -> tuple[Any, list[tuple[Any, list[str]]]]:
    """Return the training settings, and the first batches with their references."""
    from hmgen.data_pipelines.batching import Batches
    from hmgen.data_pipelines.store import checksums
    from hmgen.records import read_records
    from hmgen.train.config import preset_of, resolve
    from hmgen.train.job import read_data_set

    config = resolve(preset_of(data), None, {"model": "t5"})
    data_set = read_data_set(config, checksums([data / "train.jsonl", data / "dev.jsonl"]))
    batches = Batches(data_set.train, config.model, config.batch_size, config.buckets, 0)
    references = [text for record in read_records(data / "train.jsonl") for text in record.references]
    assert len(references) == len(data_set.train), "every reference has to be an example"
    return config, [
        (batches.at(step, range(config.batch_size)), [references[n] for n in batches.members(step).members])
        for step in range(STEPS)
    ]


def _trainer(model: Any, config: Any, batches: list[Any]) -> Callable[[], None]:
    import jax

    from hmgen.train.devices import Devices
    from hmgen.train.step import initial_state

    devices, state = Devices(model.module, config), initial_state(model.params, config.is_frozen)
    devices.compile(state, batches)

    def train() -> None:
        nonlocal state
        for batch in batches:
            state, _ = jax.block_until_ready(devices.train(state, batch, 0, False))

    train()  # A program's first call is slow.
    return train


def _times(
    answer: Callable[[int, int], object], train: Callable[[], None] | None = None
) -> Iterator[Figures]:
    """`answer` takes how many records to answer, and how many at a time."""
    answer(SINGLE, 1)
    while True:
        yield ({"step": seconds(train) / STEPS} if train else {}) | {
            "batched": seconds(lambda: answer(RECORDS, RECORDS)) / RECORDS,
            "single": seconds(lambda: answer(SINGLE, 1)) / SINGLE,
        }


def ours(data: Path, run: Path, shared: Path, times_step: bool) -> Iterator[Figures]:
    import hmgen
    from hmgen import runtime
    from hmgen.records import read_records

    runtime.keep_freed_memory()
    runtime.step_on_main_thread()
    model: Any = hmgen.load(run)
    records = random.Random(0).sample(list(read_records(data / "dev.jsonl")), RECORDS)

    def answer(count: int, rows: int) -> list[str]:
        # The other two neither read a text back nor write it again.
        return [
            one.text for one in model.answer_all(records[:count], beam=1, guarantees=False, batch_size=rows)
        ]

    config, steps = _steps(data) if times_step else (None, [])
    written = answer(RECORDS, RECORDS)
    inputs = [one.question[:, 0].tolist() for one in model._with_texts(records, written)]
    to_learn = [(batch.question[: len(texts)], texts) for batch, texts in steps]
    name = model.config.pretrained.removeprefix("hf://")
    shared.write_bytes(pickle.dumps((name, to_learn, [*zip(inputs, written, strict=True)])))
    yield from _times(answer, _trainer(model, config, [batch for batch, _ in steps]) if steps else None)


def on_torch(shared: Path) -> Iterator[Figures]:
    import torch
    from transformers import AutoTokenizer, T5ForConditionalGeneration

    name, batches, texts = pickle.loads(shared.read_bytes())
    model = T5ForConditionalGeneration.from_pretrained(name, dropout_rate=0.0)
    tokenizer = AutoTokenizer.from_pretrained(name)
    optimiser = torch.optim.AdamW(model.parameters(), 1e-3, fused=True)

    def trimmed(ids: Any) -> Any:
        return torch.tensor(ids[:, : (ids != 0).sum(axis=1).max()]).long()

    def train(some: list[Any]) -> None:
        for ids, references in some:
            pieces, targets = trimmed(ids), tokenizer(references, padding=True, return_tensors="pt").input_ids
            labels = torch.where(targets != 0, targets, -100)
            model(input_ids=pieces, attention_mask=pieces != 0, labels=labels).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()

    def answer(count: int, rows: int) -> None:
        some, rows = sorted(texts[:count], key=lambda text: len(text[0])), min(rows, THEIR_BATCH)
        for group in (some[first : first + rows] for first in range(0, len(some), rows)):
            pieces = torch.nn.utils.rnn.pad_sequence(
                [torch.tensor(ids) for ids, _ in group], batch_first=True
            )
            length = max(len(tokenizer(text).input_ids) for _, text in group)
            model.generate(pieces, attention_mask=pieces != 0, min_new_tokens=length, max_new_tokens=length)

    train(batches[:1])
    yield from _times(answer, partial(train, batches) if batches else None)


def on_ctranslate2(shared: Path) -> Iterator[Figures]:
    import ctranslate2
    from transformers import AutoTokenizer

    name, _, texts = pickle.loads(shared.read_bytes())
    folder = ctranslate2.converters.TransformersConverter(name).convert(str(shared.with_name("converted")))
    threads = len(os.sched_getaffinity(0))
    translator = ctranslate2.Translator(folder, compute_type="float32", intra_threads=threads)
    tokenizer = AutoTokenizer.from_pretrained(name)
    sources = [tokenizer.convert_ids_to_tokens(ids) for ids, _ in texts]
    targets = [tokenizer.convert_ids_to_tokens(tokenizer(text).input_ids) for _, text in texts]

    def answer(count: int, rows: int) -> None:
        # A prefix is forced a step at a time, so each row ends, and leaves its batch, when its own text does.
        found = translator.translate_batch(
            sources[:count], targets[:count], max_batch_size=min(rows, THEIR_BATCH), beam_size=1
        )
        # Now and then one runs on past its prefix.
        extra = sum(len(one.hypotheses[0]) + 1 for one in found) / sum(map(len, targets[:count]))
        assert count < RECORDS or extra < 1.05, f"it wrote {extra:.2f} times the tokens"

    yield from _times(answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--step", action=argparse.BooleanOptionalAction, default=True, help="Time training too."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        shared = Path(scratch, "inputs")
        sides = {
            "hmgen": partial(ours, options.data, options.run, shared, options.step),
            "torch": partial(on_torch, shared),
            "ctranslate2": partial(on_ctranslate2, shared),
        }
        figures = in_turn(sides, options.repeats)
    ratios = {
        f"{name}_ratio": time / figures[f"hmgen_{part}"]
        for name, time in figures.items()
        for side, _, part in [name.partition("_")]
        if side != "hmgen" and part != "peak_gb"
    }
    print(json.dumps(figures | ratios, indent=2))


if __name__ == "__main__":
    main()
