"""Results as plain text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def table(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int = 1) -> str:
    """The first `labels` columns are aligned left, and the rest right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in (header, *rows)
    )


def score_table(systems: Mapping[str, Mapping[str, Any]]) -> str:
    decimals = {
        "cases": 0,
        "c_single": 2,
        "c_part": 2,
        "c_perfect": 2,
        "enrich": 3,
        "redundancy": 4,
        "bleu": 2,
    }
    others = (
        "bleu_seen",
        "bleu_unseen",
        "mentioned",
        "unsupported",
        "wrong_role",
        "asked_role",
        "pick_f1",
        "no_answer",
    )
    if any(row["bleu_complete"] not in (None, row["bleu"]) for row in systems.values()):
        decimals["bleu_complete"] = 2
    decimals |= {key: 2 for key in others if any(row.get(key) is not None for row in systems.values())}
    rows = [
        [name, *("-" if scores.get(key) is None else f"{scores[key]:.{n}f}" for key, n in decimals.items())]
        for name, scores in systems.items()
    ]
    signatures = sorted({scores["bleu_signature"] for scores in systems.values()} - {None})
    return "\n".join([table(["", *decimals], rows), *(f"BLEU: {signature}" for signature in signatures)])


def outline(fields: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield f"{indent}{name}:"
            yield from outline(value, indent + "  ")
        else:
            yield f"{indent}{name}: {value if isinstance(value, str) else json.dumps(value)}"
