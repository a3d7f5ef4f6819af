"""Answering with a published T5 and no training: the parser picks the facts, and it words each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from hmgen.decoding.drafts import Draft
from hmgen.decoding.rendering import Piece
from hmgen.errors import InputError
from hmgen.models import family_of
from hmgen.models.facts import parts
from hmgen.models.facts.answerer import FactAnswerer
from hmgen.models.facts.readback.links import Facts
from hmgen.models.heatmaps import Explanation
from hmgen.models.memory_answerer import Request
from hmgen.models.t5.config import T5Config
from hmgen.models.t5.prompting import prompter_of
from hmgen.records import Prediction, Record
from hmgen.text.english import list_in_words
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import find_mentions, fold, spoken, tokenize
from hmgen.text.values import TOPIC_KEYS
from hmgen.text.vocabulary import CorpusStatistics, Index, Vocabulary

_PROMPTS = (
    "Turn the fact into a sentence.\nFact: Tin Mill | founder | Ida Berg\nSentence: Tin Mill was founded by "
    "Ida Berg.\nFact: Tin Mill | floors | 3\nSentence: Tin Mill has 3 floors.\nFact: {} | {} | {}\nSentence:",
    "Generate a sentence that describes the following data: {}, {}, {}",
)
LONGEST_LIST = 6  # A longer one goes to a template at once.
# Each key is a part of its own, and "" is the one key that training has stated.
_GROUNDING = Grounding(
    named_keys=[*TOPIC_KEYS, "name"], longest_lists={"": 1}, said_together=[("",)], enriches=False
)


def _as_pieces(text: str, names: Sequence[Piece]) -> list[Piece] | None:
    """Return the text as pieces, if it is one sentence with each name once."""
    by_name = {fold(piece.text): piece for piece in names}
    mentions = find_mentions(text, {name: name for name in by_name})
    tokens = tokenize(text, mentions)
    if (
        sorted(one.value for one in mentions) != sorted(fold(one.text) for one in names)
        or ". " in tokens[:-1]
    ):
        return None
    return [
        Piece("vocabulary", None, t.lower() if n == 0 else t) if isinstance(t, str) else by_name[t.value]
        for n, t in enumerate(tokens)
    ]


class UntrainedAnswerer(FactAnswerer):
    words_any_key = True
    options = FactAnswerer.options - {"beam", "n_best", "temperature", "no_repeats"}
    reads_questions, _recognises = False, None  # type: ignore[assignment]

    def __init__(self, source: str) -> None:
        self.config, self.family, self.calibration = T5Config(pretrained=source), family_of("faithful"), {}
        self.lexicalisations = {}
        words, statistics = Index([" and ", ". ", " a ", " is "]), CorpusStatistics()
        self.vocabulary = Vocabulary(
            words, Index(), Index(), Index(), statistics=statistics, grounding=_GROUNDING
        )
        self._write = lru_cache(maxsize=1 << 12)(prompter_of(source).write)
        self._sentences: Counter[bool] = Counter()  # by whether they are templates

    def _request(self, *arguments: Any) -> Request:
        request = super()._request(*arguments)
        if request.strategy.beam > 1 or request.strategy.sampler:
            raise InputError("with no training there is one text, so no beam, n_best or temperature")
        return request._replace(guarantees=True)

    def _has_learned(self, key: str) -> bool:
        return True

    def warm_up(self) -> None:
        self.answer("where is it?", [("topic", "A"), ("place", "B")], describe=True)

    def weaknesses(self) -> list[str]:
        return [f"{self._sentences[True]} of {self._sentences.total()} sentences came from a template"]

    def _subject(self, record: Record, number: int) -> Piece | None:
        if subject := record.memory[number].subject:
            return Piece("subject", number, subject)
        named = (n for n, slot in enumerate(record.memory) if fold(slot.key) in _GROUNDING.named_keys)
        return next((Piece("value", n, record.memory[n].value) for n in named), None)

    def _candidates(self, record: Record, slots: list[int]) -> Iterator[list[Piece]]:
        """Yield T5's sentences for one key's facts, a prompt at a time, as pieces."""
        subject, key = self._subject(record, slots[0]), record.memory[slots[0]].key
        values = [Piece("value", number, record.memory[number].value) for number in slots]
        if subject and len(values) <= LONGEST_LIST:
            fact = subject.text, " ".join(spoken(key)), list_in_words([value.text for value in values])
            texts = (self._write(prompt.format(*fact)) or "" for prompt in _PROMPTS)
            yield from filter(None, (_as_pieces(text, [subject, *values]) for text in texts))

    def _sentence(self, record: Record, slots: list[int]) -> list[Piece]:
        """Return the first sentence that can be read back. With none, a template will state the facts."""
        facts = Facts(record, _GROUNDING)
        readings = (self._reader.read(facts, pieces, slots) for pieces in self._candidates(record, slots))
        pieces = next((one.pieces for one in readings if not one.misplaced and one.slots >= {*slots}), [])
        self._sentences[not pieces] += 1
        return pieces

    def _drafted(self, featurisers: Sequence[Any], rows: int, request: Request) -> Iterator[list[Draft]]:
        for featuriser in featurisers:
            record, required = featuriser.record, featuriser.plan.required
            facts = [n for n in required if fold(record.memory[n].key) not in _GROUNDING.named_keys]
            written = [self._sentence(record, slots) for slots in parts.lists_of(record, _GROUNDING, facts)]
            yield [Draft([piece for sentence in written for piece in sentence], 0.0, True)]

    def explain(self, record: Record, prediction: Prediction) -> Explanation:
        return Explanation([], [])

    def _needs_a_run(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError("a model that was not trained has no loss and no trace; train it with --model t5")

    trace = batch = log_probs = loss = _needs_a_run
