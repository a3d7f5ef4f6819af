"""One page that shows how each answer came about: its copies, gate, attentions and gradients."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hmgen.eval.pages import parts_of, render
from hmgen.models.answerer import Answerer
from hmgen.records.prediction import Prediction, Quote
from hmgen.records.record import Record

_TEMPLATE = Path(__file__).parent / "templates" / "explanation.html"


def _with_cited(record: Record, prediction: Prediction) -> Record:
    return record if prediction.memory is None else record.model_copy(update={"memory": prediction.memory})


def _case(model: Answerer, record: Record, prediction: Prediction, kb: Any) -> dict[str, Any]:
    spans = [(copy.start, copy.end, f"slot-{copy.slot}") for copy in prediction.copies]
    quoted = []
    for one in prediction.borrowed:
        if one.source == "question":
            spans.append((one.start, one.end, "question"))
        elif isinstance(one, Quote):
            spans.append((one.start, one.end, f"passage-{prediction.passage}"))
            quoted.append((one.source_start, one.source_end, "quoted"))
        else:
            spans.append((one.start, one.end, f"slot-{one.slot}"))
    texts = [passage.text for passage in record.passages or []]
    if prediction.query or (prediction.memory is not None and prediction.no_answer):
        tokens, maps = model.tables.explain(record, kb)
    else:
        tokens, maps = model.explain(_with_cited(record, prediction), prediction)
    return {
        "record": _with_cited(record, prediction),
        "prediction": prediction,
        "answer": list(parts_of(prediction.text, spans)),
        "cited": {anchor for *_, anchor in spans},
        "passages": [
            list(parts_of(text, quoted * (n == prediction.passage))) for n, text in enumerate(texts)
        ],
        "tokens": tokens,
        "maps": [one for one in maps if one.rows],
    }


def explain(model: Answerer, records: Sequence[Record], left_out: int = 0, **options: Any) -> str:
    """Return the page's HTML. It has no script, and loads nothing."""
    cases = [
        _case(model, *pair, options.get("kb"))
        for pair in zip(records, model.answer_all(records, **options), strict=True)
    ]
    return render(_TEMPLATE, model=model.config.model, cases=cases, left_out=left_out)
