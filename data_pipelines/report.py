"""What preparing a data set kept, skipped and cut."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Report:
    """`kept` counts records by split; the others count by reason."""

    source: str
    protocol: str
    seed: int
    options: list[str] = field(default_factory=list)  # those that were on
    kept: dict[str, int] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    cut: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)  # kept, but worth knowing
    linked: dict[str, float] = field(default_factory=dict)  # percentages, for a user's own data

    def __str__(self) -> str:
        lines = [
            f"{self.source}, {self.protocol} protocol, seed {self.seed}"
            + "".join(f", {name}" for name in self.options)
        ]
        sections = {"Kept": self.kept, "Among them": self.noted, "Skipped": self.skipped, "Cut": self.cut}
        for heading, counts in sections.items():
            if rows := [f"{count:>9,}  {label}" for label, count in counts.items()]:
                lines += [f"{heading}:", *rows]
        if self.linked:
            lines += ["Linked:", *(f"{share:>8.1f}%  {label}" for label, share in self.linked.items())]
        return "\n".join(lines)
