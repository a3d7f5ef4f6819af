"""What the strict and paper protocols decide for films: held-out wordings, memories and limits."""

from collections.abc import Iterable, Mapping, Sequence

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.films.film import MOVIE_KEY, Film, Question, ranked_slots
from hmgen.data_pipelines.splits import seeded, stable_hash
from hmgen.records import Record, Slot
from hmgen.text.tokens import Mention, find_mentions, fold, join, tokenize

STRICT_TOKENS, STRICT_SLOTS = 48, 32
PAPER_TOKENS, PAPER_SLOTS = 20, 10


def held_out_patterns(relation_of: Mapping[str, str]) -> set[str]:
    """Choose one question pattern in ten, rounded within each relation, and never a relation's only one."""
    held_out = set()
    for relation in set(relation_of.values()):
        patterns = sorted((p for p in relation_of if relation_of[p] == relation), key=stable_hash)
        if len(patterns) > 1:
            held_out.update(patterns[: max(1, round(len(patterns) / 10))])
    return held_out


class RecordWriter:
    """Turns questions and their references into records, split by split, under the report's protocol."""

    def __init__(self, report: Report, splits: Iterable[str]) -> None:
        self.report = report
        self.splits: dict[str, list[Record]] = {split: [] for split in splits}
        self._films: dict[str, Record] = {}

    def about(self, film: Film) -> Record:
        """Return a record with a blank question and the film's memory, which depends on the film alone."""
        if film.title not in self._films:
            slots = ranked_slots(film)
            if self.report.protocol == "strict":
                slots = self._fit(slots, STRICT_SLOTS, "films' memories", film.title)
            self._films[film.title] = Record(topic=film.title, memory=slots)
        return self._films[film.title]

    def ask(self, question: Question) -> Record:
        fields = {
            "id": question.id,
            "question": question.text,
            "relation": question.relation,
            "answers": question.answers,
        }
        return self.about(question.film).model_copy(update=fields)

    def add(self, split: str, record: Record, references: Sequence[str]) -> None:
        if self.report.protocol == "paper":
            for number, reference in enumerate(references, start=1):
                record_id = record.id if len(references) == 1 else f"{record.id}.{number}"
                self.splits[split].append(self._paper_record(record_id, record, reference))
            return
        if split == "train":
            references = [text for text in references if self._is_short_enough(record, text)]
        if references:
            self.splits[split].append(record.model_copy(update={"references": list(references)}))
        else:
            self.report.skipped["training cases left with no reference"] += 1

    def _is_short_enough(self, record: Record, reference: str) -> bool:
        # Finding values is slow, and can only shorten the count.
        if len(tokenize(reference)) <= STRICT_TOKENS or len(_tokens(record, reference)) <= STRICT_TOKENS:
            return True
        self.report.skipped[f"training references of over {STRICT_TOKENS} tokens"] += 1
        return False

    def _paper_record(self, record_id: str, record: Record, reference: str) -> Record:
        tokens = _tokens(record, reference)
        if len(tokens) > PAPER_TOKENS:
            self.report.cut[f"references, to {PAPER_TOKENS} tokens"] += 1
            tokens = tokens[:PAPER_TOKENS]
            reference, _ = join(t if isinstance(t, str) else _value_token(reference, t) for t in tokens)
        said = {token.value for token in tokens if isinstance(token, Mention)}
        asked = [slot for slot in record.memory if slot.key in (MOVIE_KEY, record.relation)]
        entities = [slot for slot in record.memory if slot not in asked and fold(slot.value) in said]
        # Each value's first slot comes before any duplicate, so that a cut loses as few values as it can.
        values = [fold(slot.value) for slot in asked + entities]
        ranked = sorted(enumerate(asked + entities), key=lambda pair: values[pair[0]] in values[: pair[0]])
        memory = self._fit([slot for _, slot in ranked], PAPER_SLOTS, "memories", record_id)
        return record.model_copy(update={"id": record_id, "memory": memory, "references": [reference]})

    def _fit(self, ranked: list[Slot], limit: int, what: str, owner: str) -> list[Slot]:
        if len(ranked) > limit:
            self.report.cut[f"{what}, to {limit} slots"] += 1
        slots = ranked[:limit]
        seeded(self.report.seed, "slots", owner).shuffle(slots)
        return slots


def _tokens(record: Record, text: str) -> list[str | Mention]:
    return tokenize(text, find_mentions(text, record.aliases()))


def _value_token(text: str, mention: Mention) -> str:
    return f" {text[mention.start : mention.end]} "
