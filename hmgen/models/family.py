"""A family of models: all that the rest of hmgen knows of one. docs/architecture.md says how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import jax
import numpy as np

from hmgen.models.config import ModelConfig
from hmgen.models.corpus import Corpus
from hmgen.models.examples import Example, Examples, Shape, stacked
from hmgen.models.gradient_cases import GradientCase
from hmgen.models.module import Batch, Module, Params
from hmgen.records.files import Evidence
from hmgen.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from hmgen.models.answerer import Answerer


class Family(ABC):
    """Each method's `config` is of the family's own class."""

    config: type[ModelConfig]
    answerer: Callable[[Any, Vocabulary, Params], "Answerer"]  # It also says what `explain` shows.
    evidence: ClassVar[Evidence]
    pretrained: Callable[
        [str], "Answerer"
    ]  # of a published model, untrained; only `models.PRETRAINED` has it
    # Raise it with any change to what records encode to. With none, they are encoded anew at each start.
    encoder_version: ClassVar[int | None] = None
    why_unknown = "under min_count"  # of a reference's word
    groups_by_length = False  # Whether a step stops at its longest answer, so that like lengths save time.
    has_slow_steps = False  # Padding then costs more than compiling for many lengths does.
    # Parameters that have a fixed number of rows, for the first ids of an index: their axis, and that index.
    capped_tables: ClassVar[Mapping[str, tuple[int, str]]] = {}

    def __init_subclass__(cls) -> None:
        cls.encoder_version = vars(cls).get("encoder_version")  # A subclass may encode differently.

    @abstractmethod
    def training_set(self, corpus: Corpus, config: Any) -> tuple[Examples, Vocabulary]:
        """Return the vocabulary that `corpus` gives, and its examples under that vocabulary."""

    @abstractmethod
    def examples(self, corpus: Corpus, vocabulary: Vocabulary, config: Any) -> Examples: ...

    @abstractmethod
    def blank(self, config: Any) -> Example:
        """Return an example of no length, whose parts have their columns."""

    @abstractmethod
    def batch(self, padded: Example, config: Any) -> Batch:
        """Name the columns of examples that have been padded and stacked."""

    @abstractmethod
    def module(self, config: Any, vocabulary: Vocabulary) -> Module: ...

    @abstractmethod
    def gradient_cases(self, model: str, random: np.random.Generator) -> dict[str, GradientCase]:
        """Return what `hmgen gradcheck` checks of one model, by name."""

    def encodes_alike(self, stored: Vocabulary, fresh: Vocabulary) -> bool:
        """Return whether a run with the `stored` vocabulary may resume on examples made with `fresh`."""
        return stored.to_json() == fresh.to_json()

    def lengths(self, shape: Shape, config: Any) -> Sequence[int]:
        """Return the padded length of each part of an example."""
        return shape

    def stack(self, examples: Sequence[Example], rows: int, shape: Shape, config: Any) -> Example:
        blank = self.blank(config)
        parts = (
            stacked([example[part] for example in examples], rows, length, *blank[part].shape[1:])
            for part, length in enumerate(self.lengths(shape, config))
        )
        return type(blank)(*parts)

    def pad(self, examples: Sequence[Example], rows: int, shape: Shape, config: Any) -> Batch:
        return self.batch(self.stack(examples, rows, shape, config), config)

    def at_step(self, padded: Example, step: int, config: Any) -> Example:
        """Return what training is shown of stacked examples at `step`."""
        return padded

    def row_cost(self, shape: Shape, mean_steps: float) -> float:
        """Return a row's rough time, in decoder steps.

        It decides the buckets, and so the batches of stored runs.
        """
        question, items, steps = shape
        return steps * (1 + items / 40) + items / 2 + question / 4

    def initial_params(self, config: Any, vocabulary: Vocabulary, seed: int) -> Params:
        blank = self.pad([], 1, Shape(1, 1, 1), config)
        shapes = jax.tree.map(lambda x: jax.ShapeDtypeStruct(x.shape, x.dtype), blank)
        with jax.enable_x64(False):  # So that a seed gives the same weights in any process.
            module = self.module(config, vocabulary)
            return module.lazy_init(jax.random.key(seed), shapes, method=type(module).use_parameters)[
                "params"
            ]

    def loss_case(
        self,
        config: Any,
        vocabulary: Vocabulary,
        batch_of: Callable[[np.ndarray], Batch],
        random: np.random.Generator,
        method: str = "loss",
    ) -> GradientCase:
        """Noise moves the weights off their starting zeros and identities, which would hide terms."""
        module = self.module(config, vocabulary)

        def arguments(mask: np.ndarray) -> tuple[Params, Batch]:
            start = jax.device_get(self.initial_params(config, vocabulary, 0))
            return jax.tree.map(lambda x: x + 0.3 * random.normal(size=x.shape), start), batch_of(mask)

        def function(params: Params, batch: Batch) -> Any:
            return module.apply({"params": params}, batch, method=method)

        return GradientCase(function, arguments, reverse_only=method == "training_loss")
