"""Tiny data and tiny models."""

import json
import random
from functools import cache

import jax
import numpy as np
from commands import command, finish, start

from hmgen.models import family_of
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Shape
from hmgen.models.published.batch import PublishedFeaturiser
from hmgen.models.published.config import VARIANTS
from hmgen.records import Record
from hmgen.runs.folder import RunFolder
from hmgen.text.vocabulary import Index, Vocabulary

STEPS = 120
SETTINGS = {
    "model": "genqa",
    "width": 16,
    "max_tokens": 12,
    "batch_size": 8,
    "buckets": 1,
    "learning_rate": 0.02,
    "warmup_steps": 5,
    "decay_steps": STEPS,
    "steps": STEPS,
    "eval_every": 20,
    "save_every": 15,
    "feeder": "numpy",
}


def film_records(count, seed):
    rng = random.Random(seed)

    def name():
        return " ".join("".join(rng.choices("bdklmrstaeiou", k=5)).title() for _ in range(2))

    for _ in range(count):
        film, director, year = name(), name(), str(rng.randint(1930, 2020))
        memory = [["movie", film], ["directed_by", director], ["year", year], ["director", director]]
        memory = memory[: rng.choice((3, 4))]
        rng.shuffle(memory)
        question, answer, reference = rng.choice(
            [
                (f"who directed {film}?", director, f"{film} was directed by {director}."),
                (f"when did {film} come out?", year, f"It came out in {year}."),
            ]
        )
        yield {"question": question, "memory": memory, "answers": [answer], "references": [reference]}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_data_set(folder):
    for seed, (split, count) in enumerate({"train": 101, "dev": 13, "test": 20}.items()):
        write_lines(folder / f"{split}.jsonl", film_records(count, seed))
    return folder


def train_arguments(data, run, **settings):
    settings = SETTINGS | settings
    settings |= {"hash_buckets": 64} if settings["model"] in VARIANTS else {}
    if settings["model"] == "t5":
        del settings["width"]
    assignments = [f"--set={name}={value}" for name, value in settings.items()]
    return ["train", data, "--out", run, *assignments]


def train(data, run, status=0, devices=1, **settings):
    arguments = train_arguments(data, run, **settings)
    if devices > 1:
        return finish(start(*arguments, devices=devices), status)[1]
    return command(*arguments, status=status)[1]


def logged_steps(run):
    path = run / "metrics.jsonl"
    return path.read_text().count('"loss"') if path.exists() else 0


def outcome(run):
    """All that two runs must share to count as the same."""
    summary = RunFolder(run).summary()
    kept = ("step", "params_sha256", "best_step", "best_dev_loss", "best_params_sha256")
    return {name: summary[name] for name in kept}, (run / "metrics.jsonl").read_text()


def assert_trees_close(found, expected, atol):
    assert jax.tree.structure(found) == jax.tree.structure(expected)
    for (path, a), b in zip(jax.tree.leaves_with_path(found), jax.tree.leaves(expected), strict=True):
        np.testing.assert_allclose(a, b, rtol=0, atol=atol, equal_nan=False, err_msg=str(path))


VOCABULARY = Vocabulary(
    words=Index([" stars ", " and ", ". ", " It ", " is ", " a ", " film "]),
    question_words=Index(["who", "is", "in", "?"]),
    keys=Index(["movie", "actor", "cast", "year"]),
    entities=Index(["tin", "ida quill", "bo rask"]),
)
CAST = [["movie", "Tin"], ["actor", "Ida Quill"], ["cast", "Ida Quill"], ["actor", "Bo Rask"], ["odd", "7"]]
RECORDS = [
    Record(
        question="who is in Tin?", memory=CAST, references=["Tin stars Ida Quill and Bo Rask and Ida Quill."]
    ),
    Record(question="", memory=CAST[:2], references=["It stars Ida Quill."]),
    Record(question="who?", memory=[], references=["It is a zebra film."]),
]
SHAPE = Shape(question=6, slots=6, steps=10)


def config_of(model="hs-cumuattn", **settings):
    return family_of(model).config(model=model, **settings)


def pad(examples, rows, shape, config):
    return family_of(config.model).pad(examples, rows, shape, config)


def read_training_set(path, config):
    family = family_of(config.model)
    split = Corpus(path, family.evidence)
    return *family.training_set(split, config), split.skips


def first_params(config, vocabulary, seed=0):
    return jax.device_get(family_of(config.model).initial_params(config, vocabulary, seed))


def answerer_of(config, vocabulary, params):
    return family_of(config.model).answerer(config, vocabulary, params)


def random_model(config, vocabulary):
    """A module, and random float64 weights."""
    rng, start = np.random.default_rng(0), first_params(config, vocabulary)
    module = family_of(config.model).module(config, vocabulary)
    return module, jax.tree.map(lambda x: x + 0.3 * rng.normal(size=x.shape), start)


def examples_of(records, config):
    return [PublishedFeaturiser(r, VOCABULARY, config).with_reference("".join(r.references)) for r in records]


def batch_of(config, records=RECORDS, shape=SHAPE, rows=4):
    """By default: a full record, a blank question, an empty memory with an unknown word, and padding."""
    return pad(examples_of(records, config), rows, shape, config)


@cache
def tiny_model(name, values="hashed"):
    config = config_of(name, values=values, width=5, hash_buckets=31, max_tokens=SHAPE.steps - 1)
    return random_model(config, VOCABULARY)
