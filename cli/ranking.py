"""`hmgen rank`: a pretrained model's opinion of each passage, for a reader to choose with."""

from importlib.util import find_spec
from typing import Annotated

from typer import Argument

from hmgen.cli.options import RecordsOrStdin, file_or_stdin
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
    from hmgen.data_pipelines.ranking import Ranker
    from hmgen.records import Record
    from hmgen.records.files import parse_lines

    with file_or_stdin(file) as (stream, name):
        ranker = Ranker(model)
        for line, record in parse_lines(Record, stream, name):
            try:
                if record.passages is None:
                    raise InputError("a reader needs passages, and this record has none")
                print(ranker.ranked(record).to_json(), flush=True)
            except InputError as error:
                raise InputError(f"{name}:{line}: {error}") from None
