"""Data sets that TFDS has already built on this machine. Nothing is downloaded."""

from collections import defaultdict
from pathlib import Path

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source
from hmgen.data_pipelines.sources.webnlg import graph_record
from hmgen.errors import InputError
from hmgen.records import Record

_WEB_NLG_SPLITS = {"train": "train", "dev": "validation", "test": "test_all"}


def build_web_nlg(path: Path | None, report: Report) -> dict[str, list[Record]]:
    """Gather and sort each entry's texts, since TFDS has one shuffled example for each text."""
    import tensorflow_datasets as tfds

    data_dir = path or Path(tfds.core.constants.DATA_DIR)
    built = sorted([*data_dir.glob("web_nlg/*.*.*/dataset_info.json"), *data_dir.glob("dataset_info.json")])
    built = [file for file in built if "incomplete" not in file.parent.name]
    if not built:
        raise InputError(f"{data_dir} holds no web_nlg; `tfds build web_nlg` downloads it")
    builder = tfds.builder_from_directory(built[-1].parent)
    if builder.name != "web_nlg":
        raise InputError(f"{data_dir} holds {builder.name}, and not web_nlg")
    splits = {}
    for split, name in _WEB_NLG_SPLITS.items():
        texts = defaultdict(list)
        for example in tfds.as_numpy(builder.as_dataset(split=name)) if name in builder.info.splits else []:
            cells = [cell.decode() for cell in example["input_text"]["table"]["content"]]
            triples = tuple(tuple(cells[first : first + 3]) for first in range(0, len(cells), 3))
            texts[example["input_text"]["context"].decode(), triples].append(example["target_text"].decode())
        splits[split] = [
            graph_record(f"{split}-{number}", f"web_nlg, {name}", *entry, sorted(texts[entry]))
            for number, entry in enumerate(sorted(texts), start=1)
        ]
    return splits


SOURCE = Source(build_web_nlg, "webnlg", accepts=lambda _: True)
