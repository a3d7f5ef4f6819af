"""Results as plain text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def table(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int = 1) -> str:
    """Return the rows as a text table. The first `labels` columns are aligned left, and the rest right."""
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
    others = [
        key
        for key in next(iter(systems.values()))
        if key not in (*decimals, "bleu_complete", "bleu_signature")
    ]
    others.sort(key=lambda key: not key.startswith("bleu"))
    if any(row["bleu_complete"] not in (None, row["bleu"]) for row in systems.values()):
        decimals["bleu_complete"] = 2
    decimals |= {key: 2 for key in others if any(row.get(key) is not None for row in systems.values())}
    rows = [
        [name, *("-" if scores.get(key) is None else f"{scores[key]:.{n}f}" for key, n in decimals.items())]
        for name, scores in systems.items()
    ]
    signatures = sorted({scores["bleu_signature"] for scores in systems.values()} - {None})
    return "\n".join([table(["", *decimals], rows), *(f"BLEU: {signature}" for signature in signatures)])


def answer_table(scores: Mapping[str, Any]) -> str:
    groups = [key for key in scores if key.startswith("by_")]
    keys = [key for key in scores if key not in ("cases", *groups)]
    named = [
        ("all", scores),
        *((f"  {name}", row) for group in groups for name, row in scores[group].items()),
    ]
    return table(
        ["", "cases", *keys],
        [[name, str(row["cases"]), *(f"{row[key]:.2f}" for key in keys)] for name, row in named],
    )


def passage_table(systems: Mapping[str, Mapping[str, Any]]) -> str:
    """Return a table of each system's scores, over all queries and then by type of query."""
    first = next(iter(systems.values()))
    keys = [key for key in first if key not in ("cases", "tokeniser", "by_type")]
    rows = [
        [name, str(scores["cases"]), *("-" if scores[key] is None else f"{scores[key]:.2f}" for key in keys)]
        for system, overall in systems.items()
        for name, scores in [
            (system, overall),
            *((f"  {kind}", row) for kind, row in overall["by_type"].items()),
        ]
    ]
    return f"{table(['', 'cases', *keys], rows)}\ntokeniser: {first['tokeniser']}"


def comparison_table(found: Mapping[str, Any]) -> str:
    def cells(name: str, row: Mapping[str, Any]) -> list[str]:
        n = {"enrich": 3, "redundancy": 4}.get(name, 2)
        interval = f"{row['low']:+.{n}f} to {row['high']:+.{n}f}"
        scores = [f"{row['first']:.{n}f}", f"{row['score']:.{n}f}", f"{row['difference']:+.{n}f}"]
        return [name, *scores, interval, f"{row['p']:.3f}"]

    return "\n\n".join(
        table(
            ["", found["first"], system["file"], "difference", "95% interval", "p"],
            [cells(*item) for item in system["metrics"].items()],
        )
        for system in found["systems"]
    )


def outline(fields: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield f"{indent}{name}:"
            yield from outline(value, indent + "  ")
        else:
            yield f"{indent}{name}: {value if isinstance(value, str) else json.dumps(value)}"
