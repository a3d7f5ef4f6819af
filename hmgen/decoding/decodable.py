"""What the search needs of a model. `hmgen.models.module.Module` has it, and explains each part."""

from typing import Any, ClassVar, NamedTuple, Protocol

from jaxtyping import Array, Bool, Float, Int


class Start(NamedTuple):
    """Where a search begins. Every array has a row on its first axis, but for those of `state`."""

    context: Any  # what stays the same from step to step
    state: Any
    tokens: Int[Array, "rows items"]  # what a copy of each item outputs
    # The rest is from a model that plans what to say.
    required: Bool[Array, "rows items"] | None = None  # by the value's number, in place of `must_mention`
    is_silent: Bool[Array, " rows"] | bool = False
    picked: Bool[Array, "rows items"] | None = None
    no_answer: Bool[Array, " rows"] | None = None
    confidence: Float[Array, " rows"] | None = None  # negative where nothing was asked


class Decodable(Protocol):
    config: Any
    copies_words: ClassVar[bool]
    shares_beams: ClassVar[bool]

    @property
    def variables(self) -> Any: ...

    @property
    def compiles_lightly(self) -> bool: ...

    def apply(self, variables: Any, *arguments: Any, method: Any) -> Any: ...

    def start(self, batch: Any, short: bool) -> Start: ...

    def for_beams(self, context: Any, beam: int) -> tuple[Any, Any]: ...

    def step(
        self, context: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, "*rows"]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]: ...

    def reorder_state(self, state: Any, rows: Int[Array, " chosen"]) -> Any: ...
