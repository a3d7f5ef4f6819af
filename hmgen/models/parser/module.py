"""The parser's network: a pretrained encoder, and an LSTM decoder that points into the memory."""

from typing import Any, ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int, Key

from hmgen.attention import LOG_ZERO, masked_log_softmax
from hmgen.loss import target_log_probs
from hmgen.models.bert import Bert, BertShape
from hmgen.models.fine_tuning import FineTuningModule
from hmgen.models.layers import lstm_scan, normal
from hmgen.models.module import Start, previous_tokens
from hmgen.models.parser import grammar
from hmgen.models.parser.batch import ITEM_TRAITS, PIECE_TRAITS, RELATIONS, ParserBatch
from hmgen.models.parser.featuriser import KINDS
from hmgen.models.parser.grammar import Role
from hmgen.models.parser.question import MAX_WORDS
from hmgen.models.probe import Probe

# Adam moves every weight at one rate. A new weight is stored this many times smaller than it acts, so that it
# learns that much faster than the pretrained ones.
GAIN, GAIN_OF_BIASES = 8.0, 40.0
HEADS = 4


class Projection(nn.Module):
    outputs: int
    scale: float = 1.0  # of the first weights, as a share of the usual
    gain: float = GAIN

    @nn.compact
    def __call__(self, x: Float[Array, "*batch inputs"]) -> Float[Array, "*batch outputs"]:
        inputs = x.shape[-1]
        weights = self.param("weights", normal(self.scale * inputs**-0.5 / self.gain), (inputs, self.outputs))
        return self.gain * (x.reshape(-1, inputs) @ weights).reshape(*x.shape[:-1], self.outputs)


class Context(NamedTuple):
    """What the decoder reads at every step."""

    keys: Float[Array, "batch heads pieces head_width"]
    values: Float[Array, "batch heads pieces head_width"]
    is_piece: Bool[Array, "batch pieces"]
    summary: Float[Array, "batch width"]
    items: Float[Array, "batch items width"]
    links: Float[Array, "batch pieces items"]  # whether a piece names or mentions an item
    mentions: Float[Array, "batch items words"]
    owed: Float[Array, "batch words width"]  # the state of each word that a query must use
    roles: Int[Array, "batch items"]
    column_of: Int[Array, "batch items"]
    table_of: Int[Array, "batch items"]


class Progress(NamedTuple):
    """What the program so far has done. It is computed, and not learned."""

    stack: Int[Array, "*rows stack"]
    column: Int[Array, "*rows"]  # the last one, from 1
    used: Float[Array, "*rows items"]


class State(NamedTuple):
    lower: tuple[Array, Array]
    upper: tuple[Array, Array]
    progress: Progress


class Noise(NamedTuple):
    encoder: Float[Array, "batch layers 2 encoder_width"]
    states: Float[Array, "batch pieces encoder_width"]
    decoder: Float[Array, "batch 3 steps width"]


def _unpacked(bits: Int[Array, "*batch"], count: int) -> Float[Array, "*batch count"]:
    return ((bits[..., None] >> jax.lax.broadcast_to_rank(jnp.arange(count), bits.ndim + 1)) & 1) * 1.0


def _one_hot(numbers: Int[Array, "*batch"], count: int) -> Float[Array, "*batch count"]:
    """Return one-hot vectors for numbers from 1, where 0 is none."""
    return jax.nn.one_hot(numbers - 1, count, dtype=float)


def _mean(
    weights: Float[Array, "batch a b"], x: Float[Array, "batch b width"]
) -> Float[Array, "batch a width"]:
    return weights @ x / jnp.maximum(weights.sum(axis=2, keepdims=True), 1)


def _advanced(context: Context, old: Progress, token: Int[Array, " batch"]) -> Progress:
    chosen = _one_hot(-token, context.roles.shape[1])
    role = (chosen * context.roles).sum(axis=1).astype(jnp.int32)
    is_column = (role >= Role.TEXT_COLUMN) & (role <= Role.DATE_COLUMN)
    stack = grammar.advanced(old.stack, jnp.where(token < 0, grammar.WORDS + role, token))
    return Progress(
        stack, jnp.where(is_column, -token, old.column).astype(jnp.int32), jnp.maximum(old.used, chosen)
    )


class ParserModule(FineTuningModule):
    shape: BertShape
    copies_words: ClassVar[bool] = False

    def setup(self) -> None:
        width, shape = self.config.width, self.shape
        self.encoder = Bert(shape, self.is_mixed, self.config.remat)
        self.of_piece, self.of_item, self.of_content = (Projection(shape.width, 0.02, 2.0) for _ in range(3))
        self.relation_bias = Projection(shape.layers * shape.heads, 0.0, GAIN_OF_BIASES)
        self.item_in, self.item_out, self.item_traits = (
            Projection(width),
            Projection(width, 0.5),
            Projection(width),
        )
        self.keys, self.values, self.summary, self.owed = (Projection(width) for _ in range(4))
        self.of_keyword, self.of_symbol = Projection(width, 4.0), Projection(width, 4.0)
        self.lower_in, self.upper_in = Projection(4 * width), Projection(4 * width)
        self.lower, self.upper = (
            self.param(name, normal(width**-0.5 / GAIN), (width, 4 * width)) for name in ("lower", "upper")
        )
        self.lower_query, self.upper_query, self.output = (Projection(width) for _ in range(3))
        self.to_keywords, self.to_items = Projection(grammar.WORDS, 0.5), Projection(width, 0.5)
        self.to_features = Projection(HEADS + 4, 0.1)
        self.states_norm, self.items_norm = nn.LayerNorm(), nn.LayerNorm()

    def _encoded(self, batch: ParserBatch, noise: Noise | None, probe: Probe) -> Context:
        rows, count = batch.roles.shape
        is_piece, is_mark = batch.segments > 0, (batch.segments == 3)[..., None]
        words, items = _one_hot(batch.word_of, MAX_WORDS), _one_hot(batch.item_of, count)
        relations = _unpacked(batch.relations, MAX_WORDS // 2).reshape(rows, count, len(RELATIONS), MAX_WORDS)
        traits = jnp.concatenate(
            [
                _unpacked(batch.item_traits, ITEM_TRAITS),
                _one_hot(batch.roles, len(Role)),
                _one_hot(batch.kinds + 1, len(KINDS)),
            ],
            2,
        )
        is_content = (batch.contents > 0)[..., None]
        contents = (self.encoder.embedded(batch.contents) * is_content).sum(axis=2) / jnp.sqrt(
            jnp.maximum(is_content.sum(axis=2), 1)
        )
        features = self.of_piece(_unpacked(batch.piece_traits, PIECE_TRAITS))
        features += (items * is_mark) @ (self.of_item(traits) + self.of_content(contents))

        to_items = jnp.einsum("bpw,birw->brpi", words, relations[:, :, :-1])
        to_names, by_piece = to_items[:, 1:] @ items.swapaxes(1, 2)[:, None], items.swapaxes(1, 2)
        tables, linked = (
            items @ _one_hot(batch.table_of, count),
            items @ _one_hot(batch.target_of, count) @ by_piece,
        )
        pairs = jnp.stack(
            [items @ by_piece, tables @ tables.swapaxes(1, 2), linked, linked.swapaxes(1, 2)], 1
        )
        pairs = jnp.concatenate([pairs, to_names, to_names.swapaxes(2, 3)], 1)
        biases = self.relation_bias(pairs.transpose(0, 2, 3, 1)).reshape(
            *pairs.shape[:1], *pairs.shape[2:], -1, self.shape.heads
        )

        states = self.encoder(
            batch.pieces,
            (batch.segments > 1) * (self.shape.segments - 1),
            is_piece,
            features,
            biases.transpose(3, 0, 4, 1, 2),
            noise and noise.encoder,
        )
        states = probe("h", self.states_norm(states))
        states = states if noise is None else states * noise.states
        mentioned = to_items[:, 0].swapaxes(1, 2)
        own = _mean(by_piece + mentioned, states)
        marks = (items * is_mark).swapaxes(1, 2) @ states
        owners = _one_hot(jnp.where(batch.column_of > 0, batch.column_of, batch.table_of), count) @ (
            own + marks
        )
        memory = self.item_in(jnp.concatenate([own, marks + owners / 2, 8 * contents], 2)) + self.item_traits(
            traits
        )
        memory = probe("m", self.items_norm(memory + self.item_out(jax.nn.gelu(memory))))
        is_owed = relations[:, :, -1].max(axis=1)[..., None]

        def by_head(x: Array) -> Array:
            return x.reshape(*x.shape[:2], HEADS, -1).swapaxes(1, 2)

        return Context(
            by_head(self.keys(states)),
            by_head(self.values(states)),
            is_piece,
            self.summary(states[:, 0]),
            memory,
            jnp.minimum(to_items.sum(axis=1) + items, 1),
            relations[:, :, 0],
            is_owed * _mean(words.swapaxes(1, 2), self.owed(states)),
            batch.roles,
            batch.column_of,
            batch.table_of,
        )

    def _first_state(self, context: Context) -> State:
        zeros, (rows, count) = jnp.zeros_like(context.summary), context.roles.shape
        progress = Progress(
            grammar.first_stack(rows), jnp.zeros(rows, jnp.int32), jnp.zeros((rows, count), zeros.dtype)
        )
        return State((zeros, zeros), (zeros, zeros), progress)

    def _attended(self, query: Array, context: Context, name: str, probe: Probe) -> tuple[Array, Array]:
        heads = query.reshape(*query.shape[:2], HEADS, -1).swapaxes(1, 2)
        scores = heads @ context.keys.swapaxes(2, 3) * heads.shape[-1] ** -0.5
        weights = jax.nn.softmax(jnp.where(context.is_piece[:, None, None], scores, LOG_ZERO))
        weights = probe(name, weights.swapaxes(1, 2)).swapaxes(1, 2)
        return (weights @ context.values).swapaxes(1, 2).reshape(query.shape), weights

    def _decoded(
        self,
        context: Context,
        state: State,
        previous: Int[Array, "batch steps"],
        noise: Noise | None,
        probe: Probe,
    ) -> tuple[State, Float[Array, "batch steps words"], Float[Array, "batch steps items"]]:
        """Return log P of each keyword and item after each token. No attention feeds its own LSTM, so each
        is one product over all steps.
        """

        def dropped(x: Array, number: int) -> Array:
            return x if noise is None else x * noise.decoder[:, number]

        last, progress = jax.lax.scan(
            lambda old, token: (new := _advanced(context, old, token), new), state.progress, previous.T
        )
        stack, column, used = (x.swapaxes(0, 1) for x in progress)
        count = context.roles.shape[1]
        is_said = jnp.minimum(used @ context.mentions, 1)
        x = (
            self.of_keyword(_one_hot(previous + 1, grammar.WORDS))
            + _one_hot(-previous, count) @ context.items
        )
        symbol = self.of_symbol(_one_hot(stack[..., 0], len(grammar.SYMBOLS))) + context.summary[:, None]
        x = jnp.concatenate([dropped(x, 0), symbol + (1 - is_said) @ context.owed / 2], 2)
        lower, lower_state = lstm_scan(self.lower_in(x), GAIN * self.lower, state.lower)
        first, _ = self._attended(self.lower_query(lower), context, "aQ", probe)
        upper, upper_state = lstm_scan(
            self.upper_in(jnp.concatenate([dropped(lower, 1), first], 2)), GAIN * self.upper, state.upper
        )
        second, weights = self._attended(self.upper_query(lower + upper), context, "aM", probe)
        h = dropped(
            probe("s", jax.nn.gelu(self.output(jnp.concatenate([lower + upper, first, second], 2)))), 2
        )

        is_own = context.column_of[:, None] == column[..., None]
        table = _one_hot(column, count) @ context.table_of[..., None]
        flags = [
            used,
            jnp.minimum(is_said @ context.mentions.swapaxes(1, 2), 1),
            is_own,
            context.table_of[:, None] == table,
        ]
        features = jnp.concatenate(
            [jnp.stack(flags, 2), (weights @ context.links[:, None]).swapaxes(1, 2)], 2
        )
        of_items = self.to_items(h) @ context.items.swapaxes(1, 2) * (4 / h.shape[-1]) ** 0.5
        of_items += 4 * (self.to_features(h)[..., None] * features).sum(axis=2)
        permitted = grammar.permitted(stack)
        fits = permitted[..., grammar.WORDS :] @ jax.nn.one_hot(context.roles, len(Role)).swapaxes(1, 2) > 0
        mask = jnp.concatenate([permitted[..., : grammar.WORDS], fits], 2)
        log_p = masked_log_softmax(jnp.concatenate([self.to_keywords(h), of_items], 2), mask)
        # After the softmax, so that wanting another column's value shows as doubt.
        log_items = jnp.where(
            is_own | (context.column_of == 0)[:, None], log_p[..., grammar.WORDS :], LOG_ZERO
        )
        return (
            State(lower_state, upper_state, last),
            log_p[..., : grammar.WORDS],
            probe.probability("P_item", log_items),
        )

    def _log_probs(
        self, batch: ParserBatch, noise: Noise | None, probe: Probe
    ) -> Float[Array, "batch steps"]:
        context = self._encoded(batch, noise, probe)
        _, words, items = self._decoded(
            context, self._first_state(context), previous_tokens(batch.targets), noise, probe
        )
        return target_log_probs(words, items, ~jnp.arange(items.shape[2])[None, None], batch.targets)

    def token_log_probs(self, batch: Any, probe: Probe) -> Float[Array, "batch steps"]:
        return self._log_probs(batch, None, probe)

    def objective(self, batch: Any, noise: Any, probe: Probe) -> Float[Array, ""]:
        return -self._log_probs(batch, noise, probe).sum()

    @nn.nowrap
    def draw_noise(self, row_keys: Key[Array, " batch"], batch: Any) -> Any:
        rate, shape = self.config.dropout, self.shape
        sizes = (
            (shape.layers, 2, shape.width),
            (batch.pieces.shape[1], shape.width),
            (3, batch.targets.shape[1], self.config.width),
        )

        def masks(key: Key[Array, ""]) -> Noise:
            keys, rates = jax.random.split(key, 3), (rate, rate, min(2 * rate, 0.5))
            return Noise(
                *(
                    jax.random.bernoulli(k, 1 - p, size) / (1 - p)
                    for k, p, size in zip(keys, rates, sizes, strict=True)
                )
            )

        return jax.vmap(masks)(row_keys) if rate else None

    def start(self, batch: Any, short: bool) -> Start:
        context = self._encoded(batch, None, Probe())
        return Start(
            context,
            self._first_state(context),
            jnp.broadcast_to(~jnp.arange(batch.roles.shape[1]), batch.roles.shape),
        )

    def step(
        self, context: Any, state: Any, previous: Int[Array, " rows"], t: Int[Array, ""]
    ) -> tuple[Any, Float[Array, "rows words"], Float[Array, "rows items"]]:
        state, words, items = self._decoded(context, state, previous[:, None], None, Probe())
        words, items = (jnp.where(x[:, 0] > LOG_ZERO / 2, x[:, 0], -jnp.inf) for x in (words, items))
        return state, words, items
