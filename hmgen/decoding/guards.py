"""The guarantees, as masks on the next token of one hypothesis. They owe nothing to a model's weights."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from hmgen.decoding.guard_rules import BRACKETS, CONTEXT, KINDS, Kind, Lexicon, Rules
from hmgen.token_ids import END, PAD

Scalar = Int[Array, ""]
# A row of candidates: every word, and then the copies ~0, ~1 and so on.
Candidates = Bool[Array, " candidates"]
OUTSIDE = -1
SPARE_TOKENS = 2  # left over when the required values are forced in, for a ban that gets in the way


class Ending(NamedTuple):
    """The best place so far to end the text, in case the length limit comes before the model ends it."""

    length: Scalar
    rank: Scalar
    log_prob: Float[Array, ""]  # of the text, ended there
    likelihood: Float[Array, ""]  # log P(it ends there)


class Guard(NamedTuple):
    mentions: Int[Array, " values"]
    pieces: Int[Array, " context"]  # the text's last ones
    previous: Scalar  # the kind of its last token
    bracket: Scalar  # the index of the one that is open, or OUTSIDE
    ending: Ending


def start(rules: Rules, dtype: jnp.dtype) -> Guard:
    zero, nothing = jnp.array(0), jnp.zeros((), dtype)
    ending = Ending(zero, zero, nothing, nothing - jnp.inf)
    return Guard(
        jnp.zeros_like(rules.allowed), jnp.zeros(CONTEXT, jnp.int32), zero + Kind.END, zero + OUTSIDE, ending
    )


def _is_one_of(kind: Array, *kinds: Kind) -> Array:
    return sum((kind == one for one in kinds), jnp.zeros_like(kind)) > 0


def _can_pause(guard: Guard) -> Bool[Array, ""]:
    content = _is_one_of(guard.previous, Kind.WORD, Kind.CAPITALISED, Kind.VALUE)
    return content | (guard.previous >= Kind.CLOSE)


def _can_end(guard: Guard) -> Bool[Array, ""]:
    return (guard.bracket == OUTSIDE) & (_can_pause(guard) | (guard.previous == Kind.STOP))


def _pending(rules: Rules, guard: Guard) -> Bool[Array, " values"]:
    return (rules.required > 0) & (guard.mentions == 0)


def _legal_kinds(guard: Guard, pending: Scalar, room: Scalar) -> Bool[Array, " kinds"]:
    kind, is_outside, can_pause = jnp.arange(KINDS), guard.bracket == OUTSIDE, _can_pause(guard)
    starts_sentence = _is_one_of(guard.previous, Kind.END, Kind.STOP)
    return jnp.select(
        [
            kind == Kind.NEVER,
            kind == Kind.END,
            kind == Kind.CAPITALISED,
            kind == Kind.STOP,
            _is_one_of(kind, Kind.COMMA, Kind.PAUSE),
            kind == Kind.JOINER,
            kind >= Kind.CLOSE,
            kind >= Kind.OPEN,
        ],
        [
            False,
            _can_end(guard) & (pending == 0),
            starts_sentence,
            is_outside & can_pause,
            can_pause | (guard.previous == Kind.JOINER),
            can_pause | _is_one_of(guard.previous, Kind.AND, Kind.COMMA, Kind.PAUSE),
            (kind == Kind.CLOSE + guard.bracket) & can_pause,
            is_outside & (room > 2 * pending + SPARE_TOKENS + 3),
        ],
        True,
    )


def words_that_ban_no_copy(lexicon: Lexicon, rules: Rules) -> Bool[Array, " words"]:
    """Return the words after which any value can follow."""
    return ~jnp.isin(lexicon.pieces, jnp.where(rules.banned < 0, rules.contexts[:, -1], 0))


def _permitted(
    lexicon: Lexicon, rules: Rules, bans_no_copy: Bool[Array, " words"], guard: Guard, room: Scalar
) -> Candidates:
    """Return what may come next, with `room` tokens left before the limit. It is never nothing."""
    words, is_pending = len(lexicon.kinds), _pending(rules, guard)
    pending, kinds = is_pending.sum(), jnp.concatenate([lexicon.kinds, rules.kinds])
    is_value, no_words = rules.values >= 0, jnp.zeros(words, bool)
    is_used_up = is_value & (guard.mentions >= rules.allowed)[rules.values]
    matches = ((rules.contexts == 0) | (rules.contexts == guard.pieces[None])).all(axis=1)
    banned = jnp.where(matches, jnp.where(rules.banned < 0, words + ~rules.banned, rules.banned), PAD)
    legal = _legal_kinds(guard, pending, room)[kinds] & ~jnp.concatenate([no_words, is_used_up])
    legal = legal.at[banned].set(False)

    # Near the limit, a bracket is closed, and the values still to say go in as a list.
    is_inside, follows_value = guard.bracket != OUTSIDE, guard.previous == Kind.VALUE
    is_unfinished = (pending > 0) | is_inside | (guard.ending.rank == 0)
    is_late = is_unfinished & (room <= 2 * pending + SPARE_TOKENS + 2 * is_inside)
    is_safe = jnp.concatenate([bans_no_copy, jnp.zeros_like(is_value)])
    wishes = [
        kinds >= Kind.CLOSE,
        follows_value & is_safe & (kinds == jnp.where(pending == 1, Kind.AND, Kind.COMMA)),
        follows_value & is_safe & _is_one_of(kinds, Kind.AND, Kind.COMMA),
        ~follows_value & jnp.concatenate([no_words, is_value & is_pending[rules.values]]),
        is_safe & (kinds == Kind.WORD),
        kinds == Kind.WORD,
    ]
    choices = [*(legal & is_late & wish for wish in wishes), legal]
    return jnp.select([choice.any() for choice in choices], choices, jnp.arange(len(kinds)) == END)


def _note_ending(
    rules: Rules, guard: Guard, length: Scalar, log_prob: Float[Array, ""], likelihood: Float[Array, ""]
) -> Guard:
    """Prefer the most required values, then the end of a sentence, then of a value, then the model's view."""
    is_stop, old = guard.previous == Kind.STOP, guard.ending
    rank = 4 * jnp.sum((rules.required > 0) & (guard.mentions > 0)) + 1
    rank += 2 * is_stop + (guard.previous == Kind.VALUE)
    is_better = (rank > old.rank) | ((rank == old.rank) & (is_stop | (likelihood > old.likelihood)))
    is_better &= _can_end(guard)
    new = Ending(length, rank, log_prob + likelihood, likelihood)
    return guard._replace(ending=jax.tree.map(lambda a, b: jnp.where(is_better, a, b), new, old))


def restrict(
    lexicon: Lexicon,
    limit: int,
    length: Scalar,
    rules: Rules,
    bans_no_copy: Bool[Array, " words"],
    guard: Guard,
    log_prob: Float[Array, ""],
    words: Float[Array, " words"],
    copies: Float[Array, " copies"],
) -> tuple[Guard, Float[Array, " words"], Float[Array, " copies"]]:
    """Return the log probabilities of what may follow a text of `length` tokens, and -inf for the rest."""
    ends = _is_one_of(lexicon.kinds, Kind.END, Kind.STOP)
    guard = _note_ending(rules, guard, length, log_prob, jax.nn.logsumexp(words, where=ends))
    is_hidden = copies == -jnp.inf  # as in a short answer
    rules = rules._replace(kinds=jnp.where(is_hidden, Kind.NEVER, rules.kinds))
    permitted = _permitted(lexicon, rules, bans_no_copy, guard, limit - length)
    scores = jnp.where(permitted, jnp.concatenate([words, copies]), -jnp.inf)
    return guard, scores[: len(words)], scores[len(words) :]


def after(lexicon: Lexicon, rules: Rules, guard: Guard, token: Scalar, length: Scalar) -> Guard:
    """Return the guard once `token` follows a text of `length` tokens."""
    is_copy, copy, word = token < 0, jnp.maximum(~token, 0), jnp.maximum(token, 0)
    kind = jnp.where(is_copy, rules.kinds[copy], lexicon.kinds[word])
    added = jnp.where(is_copy, rules.pieces[copy], lexicon.pieces[word] * (jnp.arange(CONTEXT) == 0))
    opened = jnp.where(kind >= Kind.OPEN, (kind - Kind.OPEN) % len(BRACKETS), guard.bracket)
    return Guard(
        guard.mentions + (is_copy & (jnp.arange(len(guard.mentions)) == rules.values[copy])),
        jnp.concatenate([guard.pieces, added])[jnp.sum(added != 0) + jnp.arange(CONTEXT)],
        kind.astype(guard.previous.dtype),
        jnp.where(kind >= Kind.CLOSE, OUTSIDE, opened).astype(guard.bracket.dtype),
        guard.ending._replace(
            length=jnp.where((token == END) & _can_end(guard), length, guard.ending.length)
        ),
    )
