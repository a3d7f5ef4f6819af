"""N-Triples as facts in words."""

import logging
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyoxigraph

from hmgen.errors import InputError
from hmgen.paths import read_text
from hmgen.text.tokens import clean

_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"
log = logging.getLogger(__name__)


def _last_part(iri: str) -> str:
    return unquote(iri.replace("#", "/").rstrip("/").rpartition("/" if "/" in iri else ":")[2])


def _site(iri: str) -> list[str]:
    return iri.split("/")[:3] if "/" in iri else iri.split(":")[:1]


def read_ntriples(path: Path) -> list[tuple[str, str, str]]:
    """A node is called by its label, the English one first, or else by the last part of its IRI."""
    try:
        triples: list[Any] = list(pyoxigraph.parse(read_text(path), pyoxigraph.RdfFormat.N_TRIPLES))
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: not valid N-Triples ({error.msg})") from None
    if not all(hasattr(triple.object, "value") for triple in triples):
        raise InputError(f"{path}: a triple about a triple is no fact of a subject")
    labels = [t for t in triples if t.predicate.value == _LABEL and isinstance(t.object, pyoxigraph.Literal)]
    labels.sort(key=lambda triple: (triple.object.language or "en").partition("-")[0] != "en")
    names = {triple.subject.value: clean(triple.object.value) for triple in reversed(labels)}
    sites = {tuple(_site(node.value)) for triple in triples for node in (triple.subject, triple.predicate)}

    def name(node: Any) -> str:
        if isinstance(node, pyoxigraph.Literal):
            if node.datatype.value == _BOOLEAN:
                return "yes" if node.value in ("true", "1") else "no"
            return clean(node.value)
        is_address = isinstance(node, pyoxigraph.NamedNode) and tuple(_site(node.value)) not in sites
        return names.get(node.value) or (
            node.value if is_address else clean(_last_part(node.value).replace("_", " "))
        )

    namesakes = defaultdict(set)
    for triple in triples:
        namesakes[name(triple.subject)].add(triple.subject.value)
    if shared := [text for text, nodes in namesakes.items() if len(nodes) > 1]:
        log.warning(
            "%s: several nodes are called %r, and their facts are mixed (%d names)",
            path,
            shared[0],
            len(shared),
        )
    return [
        (name(t.subject), names.get(t.predicate.value) or _last_part(t.predicate.value), name(t.object))
        for t in triples
        if t.predicate.value != _LABEL
    ]
