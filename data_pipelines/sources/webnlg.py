"""The WebNLG 2017 challenge: a graph of one to seven facts, and texts that state all of it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import regex

from hmgen.data_pipelines.report import Report
from hmgen.data_pipelines.sources.source import Source, is_folder
from hmgen.data_pipelines.splits import SPLITS
from hmgen.errors import InputError
from hmgen.records import Record
from hmgen.records.files import validate
from hmgen.text.names import written_forms
from hmgen.text.tokens import clean, fold
from hmgen.text.values import SUBJECT_KEY

SEEN_CATEGORIES = frozenset(
    "Airport Astronaut Building City ComicsCharacter Food Monument SportsTeam University WrittenWork".split()  # noqa: SIM905
)
TEST_FILES = (
    "testdata_with_lex.xml",
    "rdf-to-text-generation-test-data-with-refs-en.xml",
)  # of 2017 and 2020
_LAYOUT = "give the folder that holds the challenge's train, dev and test folders"


def build_webnlg(path: Path, report: Report) -> dict[str, list[Record]]:
    splits = {}
    for split in SPLITS:
        files = sorted(file for file in (path / split).rglob("[!.]*") if file.suffix.lower() == ".xml")
        # A release's other test files hold the same entries again, in part or without their texts.
        files = [file for file in files if file.name.lower() in TEST_FILES] or files
        if not files:
            raise InputError(f"{path / split}: no XML file is there; {_LAYOUT}")
        entries = [entry for file in files for entry in _entries(file)]
        splits[split] = [graph_record(f"{split}-{n}", *entry) for n, entry in enumerate(entries, start=1)]
    return splits


def _entries(file: Path) -> Iterator[tuple[str, str, list[list[str]], list[str]]]:
    try:
        entries = ElementTree.fromstring(file.read_bytes()).findall(".//entry")
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{file}: not valid XML ({error})") from None
    if not entries:
        raise InputError(f"{file}: it has no <entry>; expected a WebNLG file")
    for number, entry in enumerate(entries, start=1):
        triples = [clean(triple.text or "").split(" | ") for triple in entry.iter("mtriple")]
        # Later releases put the text in an element of its own.
        texts = [lex.findtext("text") or lex.text or "" for lex in entry.iter("lex")]
        yield f"{file}: entry {entry.get('eid', number)}", entry.get("category", ""), triples, texts


def _name(node: str) -> str:
    """Return `Alan_Bean` and `"100305.0"(minutes)` as a text would have them."""
    return clean(regex.sub(r'^"(.*)"(?:@\w+)?(?=$|\()', r"\1 ", node).replace("_", " ")).rstrip(",")


def graph_record(
    record_id: str, where: str, category: str, triples: Sequence[Sequence[str]], texts: Iterable[str]
) -> Record:
    """Return a record that requires every fact, and each subject that is no fact's value."""
    if not triples or any(len(triple) != 3 for triple in triples):
        raise InputError(f"{where}: expected one or more mtriples of `subject | predicate | object`")
    facts = [{"subject": _name(s), "key": clean(p), "value": _name(o)} for s, p, o in triples]
    values = {fold(fact["value"]) for fact in facts}
    roots = dict.fromkeys(fact["subject"] for fact in facts if fold(fact["subject"]) not in values)
    slots = [*({"key": SUBJECT_KEY, "value": root} for root in roots), *facts]
    names = list(dict.fromkeys(slot["value"] for slot in slots))
    fields = {
        "id": record_id,
        "relation": category or None,
        "memory": [slot | {"forms": written_forms(slot["value"])} for slot in slots],
        "must_mention": names,
        "references": [clean(text) for text in texts],
    }
    return validate(Record, fields, where)


SOURCE = Source(build_webnlg, "webnlg", "the data's folder", is_folder)
