"""What `hmgen gradcheck` checks: each public function and each model, on full, partial and empty masks."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from hmgen import attention, loss
from hmgen.attention import AttentionParams
from hmgen.config import FAITHFUL, READER_COPY, READERS, VARIANTS, ModelConfig
from hmgen.data_pipelines.relations import Teaching
from hmgen.data_pipelines.teaching import Teacher
from hmgen.encoding import Batch, Shape, feature_counts, pad
from hmgen.faithful.items import ItemEncoder
from hmgen.gradcheck import Errors, GradientCheck
from hmgen.model import MemoryModel
from hmgen.models import Model, build_model, initial_params
from hmgen.reader.batch import SELECTED
from hmgen.reader.encoding import PassageEncoder
from hmgen.records import Record
from hmgen.text import find_mentions
from hmgen.vocabulary import END, PAD, RESERVED, Habits, Index, Sizes, Vocabulary

MASKS = {"full": [True] * 4, "partial": [True, True, False, False], "empty": [False] * 4}
ITEMS, WIDTH, WORDS = 4, 3, 7
WRONG = "wrong-gradient"


class Subject(NamedTuple):
    function: Callable[..., Any]
    arguments: Callable[[np.ndarray], tuple[Any, ...]]  # for a mask
    reverse_only: bool = False


class Row(NamedTuple):
    name: str
    mask: str
    errors: Errors


@jax.custom_jvp
def _tanh_with_wrong_slope(x: jax.Array) -> jax.Array:
    return jnp.tanh(x)


_tanh_with_wrong_slope.defjvps(lambda dx, y, _x: dx * (1 - 0.999 * y**2))


def _targets(mask: np.ndarray) -> np.ndarray:
    """A word, a value that is in two slots, that value again, the end, and padding unless all is full."""
    copy = ~0 if mask.any() else RESERVED
    return np.array([RESERVED + 1, copy, copy, *([~1, END] if mask.all() else [END, PAD])], np.int32)


def _functions(random: np.random.Generator) -> dict[str, Subject]:
    def normal(*shape: int) -> np.ndarray:
        return random.normal(size=shape)

    def params(query: int = WIDTH) -> AttentionParams:
        return AttentionParams(normal(query, 5), normal(WIDTH, 5), normal(5))  # type: ignore[arg-type]

    vector, items, values = partial(normal, WIDTH), partial(normal, ITEMS, WIDTH), np.array([0, 0, 1, 2])

    def for_loss(mask: np.ndarray) -> tuple[Any, ...]:
        log_slots = np.where(mask, normal(5, ITEMS), attention.LOG_ZERO)
        return normal(5, WORDS), log_slots, normal(5, 2), _targets(mask), values

    def for_attention(mask: np.ndarray) -> tuple[Any, ...]:
        return params(), vector(), items(), mask

    return {
        "additive_attention": Subject(attention.additive_attention, for_attention),
        "luong_attention": Subject(
            attention.luong_attention, lambda mask: (normal(WIDTH, WIDTH), vector(), vector(), items(), mask)
        ),
        "history_attention": Subject(
            attention.history_attention, lambda mask: (params(), vector(), items(), mask.sum())
        ),
        "cumulative_attention": Subject(
            attention.cumulative_attention,
            lambda mask: (params(2 * WIDTH), vector(), vector(), items(), mask),
        ),
        "pointers": Subject(
            attention.pointers, lambda mask: (params(), params(), vector(), vector(), items(), items(), mask)
        ),
        "gate_mixture": Subject(
            loss.gate_mixture, lambda mask: (normal(), normal(WORDS), normal(ITEMS), mask)
        ),
        "answer_loss": Subject(loss.answer_loss, for_loss),
        WRONG: Subject(
            partial(
                attention.additive_attention,
                score=lambda q, keys, v: _tanh_with_wrong_slope(q[None] + keys) @ v,
            ),
            for_attention,
        ),
    }


def _noisy_params(model: Model, random: np.random.Generator) -> Any:
    """Noise moves the weights off their starting zeros and identities, which would hide terms."""
    start = jax.device_get(initial_params(model, jax.random.key(0)))
    return jax.tree.map(lambda x: x + 0.3 * random.normal(size=x.shape), start)


def _faithful(random: np.random.Generator) -> Subject:
    """The loss that it trains on, picker and all. Here a mask says how many slots there are."""
    config = ModelConfig(model="faithful", width=WIDTH, graph_layers=1)
    words, keys = Index([" is ", " cast "]), Index(["cast"])
    vocabulary = Vocabulary(words, Index(["who", "cast"]), keys, Index(["last b"]), habits=Habits(picks=True))
    model, reference = build_model(config, vocabulary), "B is cast, odd B A"
    memory = [{"key": key, "value": value, "subject": "A"} for key in ("cast", "odd") for value in "BC"]

    def arguments(mask: np.ndarray) -> tuple[Any, ...]:
        fields = {"question": "who A" * int(mask.any()), "memory": memory[: mask.sum()], "answers": ["B"]}
        encoder = ItemEncoder(Record.model_validate(fields), vocabulary, config)
        mentions = find_mentions(reference, encoder.spellings)
        example = Teacher(Teaching(), config).lesson(encoder, reference, mentions)
        return _noisy_params(model, random), pad([example], 1, Shape(2, 9, 8), config)

    return Subject(lambda params, batch: model.apply({"params": params}, batch, method="loss"), arguments)


def _reader(name: str, loss_name: str, random: np.random.Generator) -> Subject:
    """The writer's loss and the selector's. Here a mask says how many words the texts have."""
    sizes = {"width": 4, "selector_width": 2, "passage_tokens": ITEMS, "candidates": 2, "decoder_layers": 2}
    config = ModelConfig.model_validate(
        {"model": name, "loss": loss_name, "bidirectional": name == READER_COPY} | sizes
    )
    vocabulary = Vocabulary(Index(["a", "b"]), Index(["a", "b", "c"]), Index(), Index())
    model, encoder = build_model(config, vocabulary), PassageEncoder(vocabulary, config)

    def arguments(mask: np.ndarray) -> tuple[Any, ...]:
        question, passage = (" ".join(text[: mask.sum()]) for text in ("ceab", "acac"))
        candidates = encoder.candidates(question, [passage, question] * int(mask.any()))
        candidates[:1, 0] = SELECTED
        example = encoder.example(question, passage, "a c b")._replace(candidates=candidates)
        return _noisy_params(model, random), pad([example], 1, Shape(ITEMS, ITEMS, 5), config)

    return Subject(lambda params, batch: model.apply({"params": params}, batch, method="loss"), arguments)


def _model(name: str, method: str, random: np.random.Generator) -> Subject:
    config = ModelConfig.model_validate({"model": name, "width": WIDTH, "hash_buckets": 5})
    model = MemoryModel(config, Sizes(WORDS, WORDS, WORDS))

    def arguments(mask: np.ndarray) -> tuple[Any, Batch]:
        params = _noisy_params(model, random)
        question, keys = random.integers(RESERVED, WORDS, (2, ITEMS)) * mask
        roles, spellings = (random.integers(0, 5, (ITEMS, count)) for count in feature_counts(config))
        row = (question, np.array([-1, 0, -1, -1]), keys, np.array([0, 0, 1, 2]) * mask, roles, spellings)
        return params, Batch(*(field[None] for field in (*row, _targets(mask))))

    def function(params: Any, batch: Batch) -> Any:
        return model.apply({"params": params}, batch, method=method)

    return Subject(function, arguments, reverse_only=method == "training_loss")


def subjects(seed: int) -> dict[str, Subject]:
    """A published model is checked twice: its equations, and the faster gradient that training uses."""
    random = np.random.default_rng(seed)
    found = _functions(random)
    for name in VARIANTS:
        found[name] = _model(name, "loss", random)
        found[f"{name}/training"] = _model(name, "training_loss", random)
    found[FAITHFUL] = _faithful(random)
    for name in READERS:
        found[name], found[f"{name}/l2"] = (_reader(name, kind, random) for kind in ("cross-entropy", "l2"))
    return found


def check_subject(name: str, subject: Subject, seed: int) -> Iterator[Row]:
    check = GradientCheck(subject.function, subject.reverse_only, seed)
    for mask_name, mask in MASKS.items():
        yield Row(name, mask_name, check(*subject.arguments(np.array(mask))))
