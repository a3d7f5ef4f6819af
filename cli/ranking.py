"""`hmgen rank`: a pretrained model's opinion of each passage, for a reader to choose with."""

import sys
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument

from hmgen.cli.options import RecordsOrStdin
from hmgen.errors import InputError


def rank(
    model: Annotated[
        str, Argument(metavar="MODEL", help="A cross-encoder: a folder, or a name to get from Hugging Face.")
    ],
    file: RecordsOrStdin = None,
) -> None:
    """Print records with a relevance for each passage, which a reader adds to its selector's score."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError("rank needs PyTorch and transformers: install hmgen with its extra, as '.[rank]'")
    from hmgen.reader.ranking import Ranker
    from hmgen.records import parse_records_for

    path = None if file == Path("-") else file
    name = str(path or "stdin")
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        ranker = Ranker(model)
        for line, record in parse_records_for(stream, name, for_reader=True):
            try:
                print(ranker.ranked(record).to_json(), flush=True)
            except InputError as error:
                raise InputError(f"{name}:{line}: {error}") from None
