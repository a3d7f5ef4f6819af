"""Knowledge bases in formats of their own, as grids of subject, key, value and the subject's identity."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from hmgen.errors import InputError
from hmgen.sources.grid import Grid, columns_of
from hmgen.text.tokens import clean

MAX_LINE_CHARACTERS = 1_000_000
_LABELS = (
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://xmlns.com/foaf/0.1/name",
    "http://schema.org/name",
)
_BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"
_LANGUAGES = ("en", "mul", "")
_NUMBERED = re.compile(r"([0-9]{1,9})(?:\s+(.*))?", re.DOTALL)
_FILM_KEYS = "directed_by written_by starred_actors release_year in_language has_tags has_genre has_plot"
_FILM_FACT = re.compile(rf"(.+?) ({'|'.join(_FILM_KEYS.split())}|has_imdb_rating|has_imdb_votes)(?: (.*))?")
_FILM_SEPARATOR = re.compile(r", (?![JS]r\.?(?:,|$))")


class Fact(NamedTuple):
    line: int
    subject: str
    key: str
    value: str
    identity: str  # It tells namesakes apart.


class NumberedLine(NamedTuple):
    number: int
    starts_block: bool
    text: str


def grid_of(file: str, name: str, facts: Iterable[Fact]) -> Grid:
    listed = list(facts)
    columns = columns_of(file, (fact[1:] for fact in listed))
    return Grid(file, name, columns, np.array([fact.line for fact in listed], int), exact=frozenset({2}))


def _last_part(iri: str) -> str:
    return unquote(iri.replace("#", "/").rstrip("/").rpartition("/" if "/" in iri else ":")[2])


def _site(iri: str) -> tuple[str, ...]:
    return tuple(iri.split("/")[:3] if "/" in iri else iri.split(":")[:1])


def _in_one_language(triples: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
    """Of the texts that a subject has under one key, keep those of the first language that it has."""

    def rank(triple: Any) -> tuple[int, str]:
        language = (getattr(triple.object, "language", None) or "").partition("-")[0]
        return (_LANGUAGES.index(language) if language in _LANGUAGES else len(_LANGUAGES)), language

    best: dict[tuple[Any, Any], tuple[int, str]] = {}
    for _, triple in triples:
        fact = triple.subject, triple.predicate
        best[fact] = min(rank(triple), best.get(fact, rank(triple)))
    return [
        (line, one)
        for line, one in triples
        if rank(one) == best[one.subject, one.predicate] or not hasattr(one.object, "language")
    ]


def ntriples_facts(file: str, text: str) -> Iterator[Fact]:
    """Yield facts in words. A node is called by its label, or else by the last part of its IRI."""
    import pyoxigraph

    try:
        parsed: list[Any] = list(pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES))
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: not valid N-Triples ({error.msg})") from None
    if not all(hasattr(triple.object, "value") for triple in parsed):
        raise InputError(f"{file}: a triple about a triple is no fact of a subject")
    lines = (n for n, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()[:1] not in ("", "#"))
    labels, triples = defaultdict[Any, dict[str, str]](dict), []
    for line, triple in _in_one_language(list(zip(lines, parsed, strict=True))):
        if triple.predicate.value in _LABELS and isinstance(triple.object, pyoxigraph.Literal):
            labels[triple.subject].setdefault(triple.predicate.value, clean(triple.object.value))
        else:
            triples.append((line, triple))
    names = {node: next(filter(None, map(own.get, _LABELS)), "") for node, own in labels.items()}
    sites = {_site(node.value) for triple in parsed for node in (triple.subject, triple.predicate)}

    def plain_name(node: Any) -> str:
        if isinstance(node, pyoxigraph.Literal):
            is_boolean = node.datatype.value == _BOOLEAN
            return ("yes" if node.value in ("true", "1") else "no") if is_boolean else node.value
        if node in names or isinstance(node, pyoxigraph.BlankNode):
            return names.get(node, "")
        return _last_part(node.value).replace("_", " ") if _site(node.value) in sites else node.value

    values = {one.object for _, one in triples if not isinstance(one.object, pyoxigraph.Literal)}
    counts = Counter(map(plain_name, values | {one.subject for _, one in triples}))
    shared = {name for name in map(plain_name, values) if name and counts[name] > 1}

    def name(node: Any) -> str:
        """Return a node's name. A path follows names, so namesakes that are values get different ones."""
        is_shared = plain_name(node) in shared and not isinstance(node, pyoxigraph.Literal)
        return f"{plain_name(node)} ({_last_part(node.value)})" if is_shared else plain_name(node)

    for line, one in triples:
        key = names.get(one.predicate) or _last_part(one.predicate.value)
        yield Fact(line, name(one.subject), key, name(one.object), str(one.subject))


def numbered_lines(file: str, text: str) -> Iterator[NumberedLine]:
    """Yield the lines of a WikiMovies file, in which each block counts its lines from 1."""
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{file}:{number}: the line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
            )
        if numbered := _NUMBERED.fullmatch(line):
            yield NumberedLine(number, numbered[1] == "1", numbered[2] or "")
        elif line:
            raise InputError(f"{file}:{number}: expected the line to start with its number")


def film_values(text: str) -> list[str]:
    return [value.strip() for value in _FILM_SEPARATOR.split(text) if value.strip()]


def is_wikimovies(text: str) -> bool:
    first = text[:1000].strip().partition("\n")[0]
    return first.startswith("1 ") and bool(_FILM_FACT.fullmatch(first.strip()))


def wikimovies_facts(file: str, text: str) -> Iterator[Fact]:
    """Yield the facts of `wiki_entities_kb.txt`. Each block is a film, and a line with no value gives ""."""
    film, last_title = 0, None
    for line in numbered_lines(file, text):
        if not (fact := _FILM_FACT.fullmatch(clean(line.text))):
            raise InputError(f"{file}:{line.number}: expected a title, a known relation and values")
        title, key, values = fact.groups("")
        film, last_title = film + (line.starts_block or title != last_title), title
        for value in film_values(values * (key != "has_plot")) or [""]:
            yield Fact(line.number, title, key, value, str(film))
