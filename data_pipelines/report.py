"""What preparing a data set kept, skipped and cut."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Report:
    """`kept` counts records by split; `skipped` and `cut` count by reason."""

    source: str
    protocol: str
    seed: int
    kept: dict[str, int] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    cut: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        lines = [f"{self.source}, {self.protocol} protocol, seed {self.seed}"]
        for heading, counts in [("Kept", self.kept), ("Skipped", self.skipped), ("Cut", self.cut)]:
            if rows := [f"{count:>9,}  {label}" for label, count in counts.items()]:
                lines += [f"{heading}:", *rows]
        return "\n".join(lines)
