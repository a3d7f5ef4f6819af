"""The arguments and options that several commands have."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

from typer import Argument, Option

from hmgen.storage.paths import opened

Run = Annotated[
    Path, Argument(metavar="RUN", help="A run folder made by train; hf://NAME, a pretrained T5; or parser.")
]
Records = Annotated[Path, Argument(metavar="FILE", help="Records, one JSON object a line.")]
RecordsOrStdin = Annotated[Path | None, Argument(metavar="[FILE]", help="Records; by default, stdin.")]
Beam = Annotated[
    int | None, Option(min=1, max=64, help="Beam width; 1 is greedy. By default, the run's setting.")
]
NoRepeats = Annotated[bool, Option("--no-repeats", help="Copy no value twice. Best with a beam.")]
Guarantees = Annotated[
    bool | None,
    Option(help="Omit, repeat and invent no value. By default, on for faithful and t5.", show_default=False),
]
Short = Annotated[bool, Option("--short/--enriched", help="Say only what is asked, or add related facts.")]
SourceWords = Annotated[
    bool, Option("--source-words", help="For a reader: say only words of the passage and the question.")
]
GoldPassage = Annotated[bool, Option("--gold-passage", help="Leave out the passages not marked as selected.")]
BatchSize = Annotated[int, Option(min=1, help="Records decoded together.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Protocol = Annotated[str, Option(help="strict, paper, webnlg2017, vanilla or msmarco.")]
ByType = Annotated[bool, Option("--by-type", help="Add a row for each type of record.")]
Describe = Annotated[bool, Option("--describe", help="State every fact of the memory.")]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, help="Below this confidence there is no answer.")
]
Facts = Annotated[
    list[Path] | None, Option("--kb", metavar="FACTS", help="Tables to answer from. It may be repeated.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="For text that is not UTF-8.")]
ByRelation = Annotated[bool, Option("--by-relation", help="Score each relation apart.")]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting, over all others.")
]


@contextmanager
def file_or_stdin(file: Path | None) -> Iterator[tuple[IO[bytes], str]]:
    """Yield the stream, and its name for messages."""
    if file is None or file == Path("-"):
        yield sys.stdin.buffer, "stdin"
    else:
        with opened(file) as stream:
            yield stream, str(file)
