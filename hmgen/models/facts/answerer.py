"""Answering with facts: pick the slots, have the writer state them, and say which were stated."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, get_args

from hmgen.decoding.drafts import Draft, cited_slots, stated_slots
from hmgen.decoding.rendering import Piece, render
from hmgen.models.facts import parts, picks
from hmgen.models.facts.asked import yes_or_no
from hmgen.models.facts.config import FactConfig
from hmgen.models.facts.content_plans import required_slots
from hmgen.models.facts.featuriser import FactFeaturiser
from hmgen.models.facts.item_answerer import ItemAnswerer
from hmgen.models.facts.nodes import ContentPlan, unconfusable
from hmgen.models.facts.picker import Picker
from hmgen.models.facts.question_templates import question_template
from hmgen.models.facts.readback import lexicalisations
from hmgen.models.facts.readback.fallbacks import MOST_ATTEMPTS, Fallbacks, Part
from hmgen.models.facts.readback.lexicalisations import Lexicalisations
from hmgen.models.facts.readback.links import Facts
from hmgen.models.facts.supervision import FactSupervision
from hmgen.models.memory_answerer import Request
from hmgen.records import Borrowed, Prediction, Record
from hmgen.records.prediction import NO_ANSWER, Fallback
from hmgen.text.tokens import fold
from hmgen.text.values import truth

MIN_CONFIDENCE = 0.5
NO_PICKS = picks.Picks((), 0.0, False)
_VERBS_TO_BE = ("is ", "are ", "was ", "were ")


class _Selection(NamedTuple):
    facts: Facts
    whole: ContentPlan
    picked: picks.Picks
    confidence: float | None  # None where nothing was asked, or there is no picker


class FactAnswerer(ItemAnswerer):
    config: FactConfig
    words_any_key = False  # Without pretraining, a writer only guesses at a key that it has never stated.
    rows_written_again = 16  # Few texts need it, and a smaller batch wastes less.

    @cached_property
    def _picker(self) -> Picker:
        return picks.picker_of(self._grounding, self.config)

    def _trained_keys(self) -> Collection[str]:
        return self._grounding.longest_lists or super()._trained_keys()

    def lexicalised(self, records: Iterable[Record]) -> Lexicalisations:
        supervision = FactSupervision(self.config)
        return lexicalisations.learned(map(supervision.completed, records), self._grounding)

    def _request(self, *arguments: Any) -> Request:
        """Return the request, with the whole beam if a text may have to give way to the next."""
        request = super()._request(*arguments)
        has_rivals = request.options.whole_beam or (request.guarantees and request.options.beam > 1)
        return request._replace(options=request.options._replace(whole_beam=has_rivals))

    def warm_up(self) -> None:
        super().warm_up()
        self._picker.read([], [])

    def calibrated(self, records: Sequence[Record]) -> dict[str, float]:
        return (
            picks.calibrate(records, self._grounding, self.config) if self.vocabulary.statistics.picks else {}
        )

    def weaknesses(self) -> list[str]:
        grounding, found = self._grounding, []
        for key in grounding.yes_no_keys:
            if lacking := [value for value in ("yes", "no") if value not in grounding.phrases.get(key, {})]:
                found.append(
                    f"no reference puts {key}: {' or '.join(lacking)} into words, so a template states it"
                )
        asked = {key.strip() for template in grounding.wordings for key in template.keys}
        if unsaid := sorted(
            asked - {*grounding.longest_lists, *grounding.yes_no_keys, *grounding.named_keys}
        ):
            found.append(
                f"the references for {', '.join(unsaid)} do not spell the value as the facts do, or need a "
                "word that looks like a name (see plain_words), so a template states it"
            )
        keys = {grounding.fact_key(key) for key in self.vocabulary.keys.strings} | set(grounding.yes_no_keys)
        if asked and not grounding.enriches and (unasked := sorted(keys - asked - set(grounding.named_keys))):
            found.append(f"no question asks for {', '.join(unasked)}; only a key's own words will find it")
        return found

    def _select(self, record: Record, request: Request) -> _Selection:
        record, grounding, is_asked = (
            _with_clear_forms(record),
            self._grounding,
            bool(record.question.strip()),
        )
        short, describe, least = request.options.short, request.describe, request.min_confidence
        picked, confidence, reads_question = NO_PICKS, None, True
        if is_asked and self.vocabulary.statistics.picks:
            found = picks.pick(self._picker, record, grounding)
            confidence = round(picks.confidence_of(found, self.calibration), 4)
            picked = found if confidence >= (MIN_CONFIDENCE if least is None else least) else picked
            # With no answer, any further value could be taken for one.
            short |= not picked.slots
            is_general = grounding.echoes_questions or grounding.said_together is None
            reads_question = bool(picked.slots) and (found.is_familiar or is_general)
            confidence = None if describe and not picked.slots else confidence
        has_wish = record.must_mention or any(slot.required for slot in record.memory)
        describe |= not (is_asked or has_wish or grounding.enriches)
        required = required_slots(record, grounding, frozenset(picked.slots), describe)
        others = frozenset[int]() if (short and required) or not grounding.enriches else unconfusable(record)
        whole = ContentPlan(frozenset(picked.slots), required, others, reads_question)
        return _Selection(Facts(record, grounding), whole, picked, confidence)

    def _featuriser(self, record: Record) -> FactFeaturiser:
        return self.family.planned(
            record, self.vocabulary, self.config, self._select(record, self._usual_request()).whole
        )

    def _restates_question(self, selection: _Selection) -> bool:
        """Return whether the memory's one fact is the answer, which the question's own words will state."""
        if not (self._grounding.echoes_questions and selection.whole.reads_question):
            return False
        facts = selection.facts.subjects.keys()
        return len(facts) == 1 and facts == selection.whole.answers

    def _parts(self, selection: _Selection, request: Request) -> tuple[list[Part], list[int]]:
        """Return the parts for the writer, and the slots that go to templates at once."""
        (facts, whole, picked, confidence), record = selection, selection.facts.record
        if not (whole.required or (confidence is None and (record.memory or self._grounding.enriches))):
            return [], []
        is_read = not self._restates_question(selection)
        writes_new_keys = self.words_any_key or not (request.guarantees and is_read)
        plans, rest = parts.parted(record, self._grounding, whole, picked.slots, writes_new_keys)
        return [Part(facts, [plan], is_read) for plan in plans], rest

    def _written(
        self, some: Sequence[Part], rows: int, request: Request
    ) -> Iterator[tuple[Part, ContentPlan, Iterator[Draft]]]:
        """Start the search on the plans that are waiting, and return an iterator that waits for it."""
        grounding, plans = self._grounding, [(part, plan) for part in some for plan in part.waiting]
        for part in some:
            part.waiting = []
        featurisers = [
            self.family.planned(
                record, self.vocabulary, self.config, parts.shortened(record, grounding, plan)
            )
            for record, plan in ((part.facts.record, plan) for part, plan in plans)
        ]
        # The content plans have seen to shortness, so one compiled search serves both.
        drafts = self._drafted(
            featurisers, rows, request._replace(options=request.options._replace(short=False))
        )

        def completed(plan: ContentPlan, featuriser: FactFeaturiser, draft: Draft) -> Draft:
            pieces = [*map(featuriser.nodes.as_required, draft.pieces)]
            return draft._replace(
                pieces=parts.with_whole_lists(pieces, featuriser.record, grounding, plan, self._joint)
            )

        return (
            (part, plan, map(partial(completed, plan, featuriser), ranked))
            for (part, plan), featuriser, ranked in zip(plans, featurisers, drafts, strict=True)
        )

    def _begun(
        self, records: list[Record], rows: int, request: Request
    ) -> Callable[[], Iterator[Prediction]]:
        selections = [self._select(record, request) for record in records]
        parted = [self._parts(selection, request) for selection in selections]
        every_part = [part for some, _ in parted for part in some]
        first = self._written(every_part, rows, request)

        def predictions() -> Iterator[Prediction]:
            fallbacks = Fallbacks(self._reader, bool(request.strategy.n_best))
            for attempt in range(1, MOST_ATTEMPTS + 1):
                written = (
                    first
                    if attempt == 1
                    else self._written(every_part, min(rows, self.rows_written_again), request)
                )
                for part, plan, drafts in written:
                    if request.guarantees and part.is_read:
                        fallbacks.take(part, plan, drafts, attempt)
                    else:
                        fallbacks.take_as_written(part, plan, drafts)
            for selection, (some, rest) in zip(selections, parted, strict=True):
                ranks = range(max([1, *(len(part.candidates) for part in some)]))
                texts = (self._composed(selection, some, rest, rank, request) for rank in ranks)
                yield self._with_alternatives(texts, request)

        return predictions

    def _composed(
        self, selection: _Selection, some: list[Part], rest: list[int], rank: int, request: Request
    ) -> Prediction:
        (facts, whole, picked, confidence), record, grounding = (
            selection,
            selection.facts.record,
            self._grounding,
        )
        texts = [text for part in some for text in part.texts(rank)]
        drafts, cited = [text.draft for text in texts], {slot for text in texts for slot in text.slots}
        left = {*rest}.union(*(part.for_templates for part in some))
        if request.guarantees:  # A name that no sound text has kept goes with the templates.
            left |= whole.required.difference(stated_slots(record.memory, cited, grounding.same_as))
        templates = self._template_sentences(record, sorted(left))
        sentences = [*(draft.pieces for draft in drafts), *templates]
        if (
            any(part.fallback for part in some) or templates
        ):  # A subject is introduced before it is described.
            sentences.sort(
                key=lambda one: min(map(facts.depth, cited_slots(one) - {*facts.named}), default=0)
            )
        pieces = parts.joined(sentences, record, grounding, self._joint)
        pieces = [*self._aside(selection), *pieces] if drafts and pieces else pieces
        stop = self._rule_book.stop if request.guarantees else ""
        text, copies, borrowed = render(pieces, record.memory, self.vocabulary, capitalise=True, stop=stop)
        stated = stated_slots(record.memory, cited.union(*map(cited_slots, templates)), grounding.same_as)
        unstated = sorted(whole.required - set(stated))
        unsaid = whole.required.difference(
            stated_slots(record.memory, cited_slots(pieces), grounding.same_as)
        )
        missing = [*_not_held(record, pieces), *(record.memory[slot].value for slot in sorted(unsaid))]
        used = {"template" if templates else None, *(part.fallback for part in some)}
        self._warn_of_omission(record, missing, request)
        has_picker = self.vocabulary.statistics.picks or not self.reads_questions
        answers = [
            record.memory[slot] for some in parts.lists_of(record, grounding, whole.answers) for slot in some
        ]
        values = [
            slot.subject or "" if picked.are_subjects else yes_or_no(slot, grounding) or slot.value
            for slot in answers
        ]
        return Prediction(
            id=record.id,
            text=text or NO_ANSWER * (confidence is not None or not record.memory),
            log_prob=round(sum(draft.log_prob for draft in drafts), 4),
            copies=copies,
            truncated=not all(draft.ended for draft in drafts),
            borrowed=[_without_copula(span, text) for span in borrowed],
            picks=sorted(whole.answers) if has_picker else None,
            no_answer=(confidence is not None and not whole.answers) if has_picker else None,
            missing=list(dict.fromkeys(missing)),
            confidence=confidence,
            answers=list(dict.fromkeys(values)) if confidence is not None else None,
            stated=stated,
            unstated=unstated,
            fallback=next((one for one in reversed(get_args(Fallback)) if one in used), None),
        )

    def _recognises(self, record: Record) -> bool:  # type: ignore[override]
        found = (
            picks.pick(self._picker, record, self._grounding)
            if self.vocabulary.statistics.picks
            else NO_PICKS
        )
        return found.is_familiar and picks.confidence_of(found, self.calibration) >= MIN_CONFIDENCE

    def _has_learned(self, key: str) -> bool:
        grounding = self._grounding
        key = grounding.fact_key(fold(key))
        return key in grounding.longest_lists and (key,) in (grounding.said_together or [(key,)])

    def _planned(self, record: Record, picks: Sequence[int]) -> Record | None:
        """Return the record with its picks required, and no question, so that nothing reads that again."""
        if not (record.must_mention or all(self._has_learned(record.memory[pick].key) for pick in picks)):
            return None
        memory = [
            slot.model_copy(update={"required": True})
            if number in picks or fold(slot.key) in self._grounding.named_keys
            else slot
            for number, slot in enumerate(record.memory)
        ]
        return record.model_copy(update={"question": "", "memory": memory})

    def _aside(self, selection: _Selection) -> list[Piece]:
        """Return an opening "Yes," or "No,", if this question template's references had one for the fact."""
        record, grounding = selection.facts.record, self._grounding
        if len(selection.whole.answers) != 1 or not grounding.asides:
            return []
        slot = record.memory[min(selection.whole.answers)]
        value = yes_or_no(slot, grounding)
        if not value or grounding.asides.get(" ".join(question_template(record, grounding))) != fold(
            slot.key
        ):
            return []
        return [Piece("vocabulary", None, f" {value} "), Piece("vocabulary", None, ", ")]


def _with_clear_forms(record: Record) -> Record:
    """Return the record with each shared form, such as "Italian", left to one of its values."""
    if not any(slot.forms for slot in record.memory):
        return record
    aliases = record.aliases()
    memory = [
        slot.model_copy(
            update={"forms": [form for form in slot.forms if aliases[fold(form)] == fold(slot.value)]}
        )
        if slot.forms
        else slot
        for slot in record.memory
    ]
    return record.model_copy(update={"memory": memory})


def _not_held(record: Record, pieces: list[Piece]) -> list[str]:
    """Return the values of `must_mention` that are no slot's, and no subject that the text names."""
    held = {*record.aliases(), *(truth(slot.value, terse=False) for slot in record.memory)}
    held |= {fold(piece.text) for piece in pieces if piece.source == "subject"}
    return [value for value in record.must_mention if (truth(value, terse=False) or fold(value)) not in held]


def _without_copula(span: Borrowed, text: str) -> Borrowed:
    """Return the span without a leading "is": the fact is "out of stock", whatever phrase was learned."""
    verb = next((verb for verb in _VERBS_TO_BE if text.startswith(verb, span.start, span.end)), "")
    return span.model_copy(update={"start": span.start + len(verb)}) if span.source == "phrase" else span
