"""One page that shows how each answer came about: its copies, gate, attentions and gradients."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from hmgen.answering import Answerer
from hmgen.encoding import Shape, pad
from hmgen.eval.pages import render
from hmgen.models import build_model, encode
from hmgen.reader.answering import PassageAnswerer
from hmgen.reader.encoding import PassageEncoder
from hmgen.reader.words import words_of
from hmgen.records import Prediction, Quote, Record
from hmgen.runtime import power_of_two
from hmgen.text import find_mentions, tokenize
from hmgen.tracing import Trace

Model = Answerer | PassageAnswerer
END_LABEL = "<end>"
MOST_ROWS, PALE = 25, 0.1
HISTORIES = {"aH": "h", "aHN": "hN", "aHK": "hK", "aHV": "hV"}


class Heatmap(NamedTuple):
    """`rows` has a label, and a value from 0 to 1 for each of the answer's tokens."""

    title: str
    rows: list[tuple[str, list[float]]]


class Part(NamedTuple):
    """A stretch of text. One that was copied names the anchor of its source."""

    text: str
    anchor: str | None = None


def _heatmap(title: str, labels: Sequence[str], values: Float[np.ndarray, "steps _"], steps: int) -> Heatmap:
    return Heatmap(title, list(zip(labels, values[:steps].T.tolist(), strict=False)))


def _shortened(heatmap: Heatmap) -> Heatmap:
    """A passage is long, and little of it matters: a run of pale rows becomes one."""
    if len(heatmap.rows) <= MOST_ROWS:
        return heatmap
    rows: list[tuple[str, list[float]]] = []
    for is_pale, run in itertools.groupby(heatmap.rows, lambda row: max(row[1]) < PALE):
        some = list(run)
        darkest = np.max([values for _, values in some], axis=0).tolist()
        rows += (
            [some[0], (f"… {len(some) - 2} more", darkest), some[-1]] if is_pale and len(some) > 4 else some
        )
    return heatmap._replace(rows=rows)


def _traced(model: Model, example: Any, tokens: list[str]) -> Trace:
    """Padded, so that most records share one compilation."""
    shape = Shape(*(power_of_two(len(part), 32) for part in example[:3]))
    batch = pad([example], 1, shape, model.config)
    return Trace(build_model(model.config, model.vocabulary), model.params, batch, tokens)


def _pull(trace: Trace, *names: str) -> Float[np.ndarray, "steps items"]:
    """The size of each token's gradient at each item, as a share of that token's largest."""
    steps = range(len(trace.tokens))
    sizes = np.sqrt([sum((trace.gradient(t, name) ** 2).sum(axis=-1) for name in names) for t in steps])
    return sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-30)


def _labels(text: str, spellings: dict[str, str]) -> list[str]:
    tokens = tokenize(text, find_mentions(text, spellings))
    return [token.strip() if isinstance(token, str) else text[token.start : token.end] for token in tokens]


def _memory_maps(model: Answerer, record: Record, text: str) -> tuple[list[str], list[Heatmap]]:
    encoder = encode(record, model.vocabulary, model.config)
    tokens = [*_labels(text, encoder.spellings), END_LABEL]
    trace = _traced(model, encoder.with_reference(text), tokens)
    seen, is_faithful = trace.values, model.config.is_faithful
    items = [
        f"{slot} {record.memory[slot].key}: {piece}"
        if source == "value" and slot is not None
        else f"({source}) {piece}"
        for source, slot, piece in encoder.origins
    ]
    maps = [
        ("Gate", ["P(a word, not a copy)"], seen["g"][:, None] if "g" in seen else seen["f"][:, :1]),
        ("Probability of copying", items, seen["P_slot"]),
        ("Gradient of log P(token)", items, _pull(trace, *(["m"] if is_faithful else ["mK", "mV"]))),
    ]
    if is_faithful:
        maps.append(("Memory attention, mean of the heads", items, seen["aM"].mean(axis=1)))
    else:
        said = ["<start>", *tokens[:-1]]
        maps.append(("Question attention", _labels(record.question, encoder.spellings), seen["aQ"]))
        maps += [
            (f"History attention over {part}", said, seen[name])
            for name, part in HISTORIES.items()
            if name in seen
        ]
        maps += [("Key attention", items, seen["aMK"]), ("Value attention", items, seen["aMV"])]
    return tokens, [_heatmap(*one, len(tokens)) for one in maps]


def _passage_maps(
    model: PassageAnswerer, question: str, passage: str, text: str
) -> tuple[list[str], list[Heatmap]]:
    tokens = [*words_of(text).written, END_LABEL]
    example = PassageEncoder(model.vocabulary, model.config).example(question, passage, text)
    trace = _traced(model, example, tokens)
    seen, asked, read = trace.values, words_of(question).written, words_of(passage).written
    padded = len(seen["p"])  # The question's items come after the passage's padding.
    maps = [("Passage attention", read, seen["aM"]), ("Gradient of log P(token)", read, _pull(trace, "p"))]
    if model.config.copies_passage:
        maps[:0] = [
            ("Gate", ["P(a word or the end, not a copy)"], seen["f"][:, :1]),
            ("Probability of copying", read, seen["P_item"]),
        ]
    through_passage = seen["aM"][:, :padded] @ seen["aQ"]
    maps.append(("Question attention, of the passage's words attended to", asked, through_passage))
    return tokens, [_shortened(_heatmap(*one, len(tokens))) for one in maps]


def _parts(text: str, spans: Sequence[tuple[int, int, str]]) -> Iterator[Part]:
    done = 0
    for start, end, anchor in sorted(spans):
        yield from (Part(text[done:start]), Part(text[max(start, done) : end], anchor))
        done = max(done, end)
    yield Part(text[done:])


def _case(model: Model, record: Record, prediction: Prediction) -> dict[str, Any]:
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
    texts = [passage.text for passage in record.passages or []] if model.config.is_reader else []
    tokens: list[str] = []
    maps: list[Heatmap] = []
    if isinstance(model, Answerer) and not (prediction.no_answer and not prediction.copies):
        tokens, maps = _memory_maps(model, record, prediction.text)
    elif isinstance(model, PassageAnswerer) and prediction.passage is not None and not prediction.no_answer:
        tokens, maps = _passage_maps(model, record.question, texts[prediction.passage], prediction.text)
    return {
        "record": record,
        "prediction": prediction,
        "answer": list(_parts(prediction.text, spans)),
        "cited": {anchor for *_, anchor in spans},
        "passages": [list(_parts(text, quoted * (n == prediction.passage))) for n, text in enumerate(texts)],
        "tokens": tokens,
        "maps": [one for one in maps if one.rows],
    }


def explain(model: Model, records: Sequence[Record], left_out: int = 0, **options: Any) -> str:
    """The page's HTML. It has no script, and loads nothing."""
    cases = [_case(model, *pair) for pair in zip(records, model.answer_all(records, **options), strict=True)]
    return render("explanation.html", model=model.config.model, cases=cases, left_out=left_out)
