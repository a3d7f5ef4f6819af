"""T5 as a writer. Each token is a whole word or a whole value, which it says by the first piece."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int, Key

from hmgen.attention import LOG_ZERO
from hmgen.loss import target_log_probs
from hmgen.models.facts.batch import KEY_WORD, NONE, ItemBatch, Items
from hmgen.models.fine_tuning import FineTuningModule
from hmgen.models.layers import embedding_init, normal
from hmgen.models.module import Start, previous_tokens
from hmgen.models.probe import Probe
from hmgen.models.t5.checklist import MOST_OWED, Checklist, Marks, checklist, says
from hmgen.models.t5.config import T5Config
from hmgen.models.t5.featuriser import KEY, ROLES, VALUE
from hmgen.models.t5.network import Architecture, Decoder, Encoder, Keeps, KeysAndValues, Source, empty_cache
from hmgen.token_ids import END, PAD

SPELLING_WIDTH, MARKS = 16, len(Marks._fields)
SAID, LATEST, OWED = map(Marks._fields.index, ("is_said", "is_latest", "is_owed"))
# Each new parameter is stored divided by its gain, so that it learns fast at the rate that suits T5's own.
GAINS = {"query": 16, "features": 40, "spelling": 40, "word_bias": 80, "urging": 20, "owing": 800}
GAINS |= dict.fromkeys(("pointing", "lifts", "offsets", "steering", "ending"), 160)
VALUE_READ_AS = 0.7  # of its last piece, which T5 would have just written, and of its pieces' mean


class Context(NamedTuple):
    encoded: Float[Array, "batch _ width"]
    source: Source  # Its keys and values are large, so a search adds them only as it begins a record.
    items: Items
    owners: Int[Array, "batch _"]  # of the input's pieces
    places: Float[Array, "batch roles _ items"]  # the pieces of an item's key, and of its value
    spellings: Float[Array, "batch items spelling"]
    read_as: Float[Array, "batch items width"]
    said_by: Float[Array, "batch items width"]
    found_by: Float[Array, "batch items width"]


class State(NamedTuple):
    cache: list[KeysAndValues]  # by record
    ancestors: Int[Array, "rows steps"]
    when: Int[Array, "rows items"]  # as `checklist` takes it


def _unit(x: Float[Array, "*batch width"]) -> Float[Array, "*batch width"]:
    return x * jax.lax.rsqrt((x**2).sum(axis=-1, keepdims=True) + 1e-6)


def _places(items: Items, owners: Int[Array, "batch pieces"]) -> Float[Array, "batch roles pieces items"]:
    """Mark the pieces of each item's key and value. A key's word has that key's, wherever it stands."""
    holders, roles = jnp.divmod(owners[..., None], ROLES)
    has_key, has_value = (
        (jnp.take_along_axis(column[..., None], holders, axis=1) == column[:, None]) & (holders >= 0)
        for column in (items.key, items.value)
    )
    is_word = (items.kind == KEY_WORD)[:, None]
    return (
        jnp.stack([(roles == KEY) & has_key & (has_value | is_word), (roles == VALUE) & has_value], 1) * 1.0
    )


class T5Module(FineTuningModule):
    config: T5Config
    architecture: Architecture
    shares_beams: ClassVar[bool] = True

    def setup(self) -> None:
        sizes, words = self.architecture, self.sizes.words
        self.encoder = Encoder(sizes, self.is_mixed, self.config.remat)
        self.decoder = Decoder(sizes, self.is_mixed, self.config.remat)
        tables: dict[str, tuple[int, ...]] = {"words_share": (words,)}
        tables |= dict.fromkeys(("words_in", "words_out"), (words, sizes.width))
        for name in ("pieces",) if sizes.scales_output else ("pieces", "pieces_out"):
            tables[name] = (sizes.pieces, sizes.width)
        for name, shape in tables.items():
            setattr(self, name, jnp.asarray(self.param(name, embedding_init, shape)))
        for name, shape in self._new_shapes().items():
            setattr(self, name, GAINS[name] * jnp.asarray(self.param(name, normal(0.002), shape)))

    @nn.nowrap
    def _new_shapes(self) -> dict[str, tuple[int, ...]]:
        sizes = self.architecture
        return {
            "features": (self.sizes.entities, SPELLING_WIDTH),
            "spelling": (sizes.width, SPELLING_WIDTH),
            "query": (sizes.width, sizes.width),
            "pointing": (sizes.decoder_layers * sizes.heads, ROLES),
            "lifts": (sizes.width, MARKS + 2),
            "offsets": (MARKS + 2,),
            "steering": (sizes.decoder_layers, sizes.heads, ROLES, MARKS),
            "owing": (MOST_OWED + 1, sizes.width),
            "ending": (MOST_OWED + 1,),
            "urging": (),
            "word_bias": (self.sizes.words,),
        }

    @nn.nowrap
    def new_params(self, random: np.random.Generator) -> dict[str, Float[np.ndarray, "..."]]:
        """Return the parameters that T5 lacks, set to turn away from what is said and to end once all is."""
        found = {name: np.zeros(shape) for name, shape in self._new_shapes().items()}
        found |= {name: random.normal(0, 0.05, found[name].shape) for name in ("features", "spelling")}
        found["steering"][..., [SAID, LATEST]] = -1.5, 1.5
        found["offsets"][SAID], found["ending"][1:], found["urging"][()] = -1.5, -6, 0.5
        return {name: np.asarray(value / GAINS[name], np.float32) for name, value in found.items()}

    @nn.nowrap
    def draw_noise(
        self, row_keys: Key[Array, " batch"], batch: ItemBatch
    ) -> Float[Array, "batch sublayers width"] | None:
        """Draw dropout's factors. A row drops the same features at every position."""
        sizes, rate = self.architecture, self.config.dropout
        shape = (2 * sizes.encoder_layers + 3 * sizes.decoder_layers, sizes.width)
        return (
            (jax.vmap(lambda key: jax.random.uniform(key, shape))(row_keys) >= rate) / (1 - rate)
            if rate
            else None
        )

    def _context(self, batch: ItemBatch, encode: Callable[[Array, Array], Array], probe: Probe) -> Context:
        items, is_real, spelt = batch.items, jnp.asarray(batch.question) != PAD, jnp.asarray(batch.key_words)
        encoded = encode(self.pieces[batch.question], is_real)
        owners = jnp.where(is_real, batch.question_values, NONE)
        places = _places(items, owners).astype(encoded.dtype)
        m = probe("m", _unit(places[:, VALUE].swapaxes(1, 2) @ encoded))
        probe("pick", items.answers_here.astype(encoded.dtype))

        lengths = jnp.maximum((spelt != PAD).sum(axis=2, keepdims=True), 1)
        mean = (self.pieces[spelt] * (spelt != PAD)[..., None]).sum(axis=2) / lengths
        last = self.pieces[jnp.take_along_axis(spelt, lengths - 1, axis=2)[..., 0]]
        return Context(
            encoded,
            Source([], is_real),
            items,
            owners,
            places,
            spellings=self.features[jnp.concatenate([batch.names, batch.shapes], axis=-1)].sum(axis=2),
            read_as=jnp.where((items.kind == KEY_WORD)[..., None], mean, VALUE_READ_AS * (mean + last)),
            said_by=(self.pieces if self.architecture.scales_output else self.pieces_out)[spelt[..., 0]],
            found_by=m @ self.query,
        )

    def _with_source(self, context: Context) -> Context:
        return context._replace(source=self.decoder.source(context.encoded, context.source.is_real))

    def _inputs(
        self, context: Context, previous: Int[Array, "batch steps"], so_far: Checklist
    ) -> tuple[Float[Array, "batch steps width"], Float[Array, "layers batch heads steps _"]]:
        """Return the decoder's inputs, and what the checklist adds to its scores on the source."""
        item = jnp.argmax(context.items.token[:, None] == previous[..., None], axis=2)
        copied = jnp.take_along_axis(context.read_as, item[..., None], axis=1)
        x = jnp.where(previous[..., None] < 0, copied, self.words_in[jnp.maximum(previous, 0)])
        holders, roles = jnp.divmod(context.owners, ROLES)
        of_pieces = jnp.take_along_axis(so_far.marks, holders[:, None, :, None], axis=2)
        has_role = jax.nn.one_hot(roles, ROLES, dtype=x.dtype) * (holders >= 0)[..., None]
        by_role = has_role[:, None, :, :, None] * of_pieces[:, :, :, None]
        return x + self.owing[so_far.owed], jnp.einsum("btprm,lhrm->lbhtp", by_role, self.steering)

    def _outputs(
        self, context: Context, h: Array, attention: Array, so_far: Checklist, probe: Probe
    ) -> tuple[Float[Array, "batch steps words"], Float[Array, "batch steps items"]]:
        items, h, (marks, owed, delay) = context.items, probe("h", h), so_far
        urge = self.urging * delay  # It breaks a loop of words, which would otherwise only grow likelier.
        words = jnp.einsum("btw,vw->btv", h, self.words_out) + (self.words_share + self.word_bias)[None, None]
        words += (jnp.arange(self.sizes.words) == END)[None, None] * (self.ending[owed] + urge * (owed == 0))[
            ..., None
        ]

        unit, is_word = _unit(h), (items.kind == KEY_WORD).astype(h.dtype)
        lifts = unit @ self.lifts + self.offsets[None, None]
        looks = jnp.einsum("bhtp,hr->btrp", attention, self.pointing)
        twins = (items.token[:, :, None] == items.token[:, None]).sum(axis=2).astype(h.dtype)
        copies = (
            h @ context.said_by.swapaxes(1, 2)
            + unit @ context.found_by.swapaxes(1, 2)
            + (unit @ self.spelling + 1) @ context.spellings.swapaxes(1, 2)
            + jnp.einsum("btrp,brpi->bti", looks, context.places)
            + (marks * lifts[:, :, None, :MARKS]).sum(axis=3)
            + lifts[..., MARKS:] @ jnp.stack([is_word, 1 - is_word], axis=1)
            + marks[..., OWED] * urge[..., None]
            - jnp.log(twins)[:, None]
        )
        copies = jnp.where(items.kind[:, None] > 0, copies, LOG_ZERO)
        of_words = jax.nn.logsumexp(words, axis=-1, keepdims=True)
        total = jnp.logaddexp(of_words, jax.nn.logsumexp(copies, axis=-1, keepdims=True))
        probe("g", jnp.exp(of_words - total)[..., 0])
        last = attention[:, -self.architecture.heads :]
        probe("aM", jnp.einsum("bhtp,bpi->bthi", last, context.places[:, VALUE]))
        return probe.probability("P_word", words - total), probe.probability("P_slot", copies - total)

    def _log_probs(self, batch: ItemBatch, keeps: Keeps, probe: Probe) -> Float[Array, "batch steps"]:
        context = self._with_source(self._context(batch, partial(self.encoder, keeps=keeps), probe))
        targets = jnp.asarray(batch.targets)
        previous, steps = previous_tokens(targets), jnp.arange(targets.shape[1])[None]
        when = jax.lax.cummax(says(context.items, previous) * steps[..., None], axis=1)
        so_far = checklist(context.items, when, steps, self.pieces.dtype)
        x, steering = self._inputs(context, previous, so_far)
        h, _, attention = self.decoder(x, context.source, keeps, steering=steering)
        log_words, log_items = self._outputs(context, h, attention, so_far, probe)
        return target_log_probs(log_words, log_items, context.items.token[:, None], targets)

    def token_log_probs(self, batch: ItemBatch, probe: Probe) -> Float[Array, "batch steps"]:
        return self._log_probs(batch, itertools.repeat(1.0), probe)

    def objective(self, batch: ItemBatch, noise: Any, probe: Probe) -> Float[Array, ""]:
        keeps = itertools.repeat(1.0) if noise is None else (noise[:, n, None] for n in itertools.count())
        return -self._log_probs(batch, keeps, probe).sum()

    def start(self, batch: ItemBatch, short: bool) -> Start:
        context = self._context(batch, self.encoder.packed, Probe())
        return Start(context, None, context.items.token)

    def for_beams(self, context: Context, beam: int) -> tuple[Context, State]:
        """Return the context by record, and an empty state.

        A step takes a beam as if it were a text's steps.
        """
        (records, items), steps = context.items.token.shape, self.config.max_tokens + 1
        cache = empty_cache(self.architecture, records, steps * beam, self.pieces.dtype)
        return self._with_source(context), State(
            cache, *(jnp.zeros((records * beam, n), jnp.int32) for n in (steps, items))
        )

    @nn.nowrap
    def reorder_state(self, state: State, rows: Int[Array, " chosen"]) -> State:
        return State(state.cache, state.ancestors[rows], state.when[rows])

    def step(
        self, context: Context, state: State, previous: Int[Array, " rows"], t: Int[Array, "*rows"]
    ) -> tuple[State, Float[Array, "rows words"], Float[Array, "rows items"]]:
        rows, records = len(previous), len(context.owners)
        beams = (records, rows // records)
        t = jnp.broadcast_to(t, rows).astype(jnp.int32)
        ancestors = state.ancestors.at[jnp.arange(rows), t].set(jnp.arange(rows, dtype=jnp.int32) % beams[1])
        earlier = jnp.where(t[:, None] > 0, state.when, 0).reshape(*beams, -1)
        previous, t = previous.reshape(beams), t.reshape(beams)
        when = jnp.where(says(context.items, previous), t[..., None], earlier)
        so_far = checklist(context.items, when, t, self.pieces.dtype)
        x, steering = self._inputs(context, previous, so_far)
        h, cache, attention = self.decoder(
            x,
            context.source,
            itertools.repeat(1.0),
            state.cache,
            t[:, 0],
            ancestors.reshape(*beams, -1),
            steering,
        )
        log_words, log_items = self._outputs(context, h, attention, so_far, Probe())
        return (
            State(cache, ancestors, when.reshape(rows, -1)),
            log_words.reshape(rows, -1),
            log_items.reshape(rows, -1),
        )
