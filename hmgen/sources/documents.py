"""Text, Markdown, HTML, Word and PDF files as blocks of text, each with its place."""

import io
import logging
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import regex

from hmgen.errors import InputError
from hmgen.storage.paths import read_bytes, read_text, suffix_of

MARKDOWN, HTML = (".md", ".markdown"), (".html", ".htm")
DOCUMENTS = (*MARKDOWN, *HTML, ".docx", ".pdf")
_PARAGRAPH = regex.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_HEADING = regex.compile(r"[^\s.?!]+(?:\.?[^\S\n]+[^\s?!]+){0,9}(?<![.,;:\"”])")
_HTML_BLOCKS = "p div li dt dd tr br blockquote pre section article header footer table ul ol caption"
log = logging.getLogger(__name__)


class Block(NamedTuple):
    """A paragraph or a heading. `start` is its place in the file's text, or in that of a PDF's page."""

    text: str
    start: int
    level: int = 0  # of a heading, from 1
    page: int | None = None


def _of_text(text: str, page: int | None = None) -> Iterator[Block]:
    """Yield the paragraphs of a text. A few words that stand alone with no full stop are a heading."""
    for found in _PARAGRAPH.finditer(text.replace("\r\n", " \n").replace("\r", "\n")):
        own = text[slice(*found.span())].rstrip()
        yield Block(own, found.start(), int(bool(_HEADING.fullmatch(own))), page)


def _of_markdown(text: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    lines = regex.findall(r"[^\r\n]*(?:\r\n?|\n|$)", text)
    starts, level = [0, *accumulate(map(len, lines))], 0
    for token in MarkdownIt().parse(text):
        level = int(token.tag[1]) if token.type == "heading_open" else level * (token.type == "inline")
        if token.map and token.type in ("inline", "fence", "code_block", "html_block"):
            start, end = (starts[line] for line in token.map)
            start = max(text.find(token.content.partition("\n")[0].strip(), start, end), start)
            yield Block(token.content if level else text[start:end].rstrip(), start, level)


def _placed(blocks: Iterable[tuple[str, int]]) -> Iterator[Block]:
    """Give blocks their places in a text that has a blank line after each."""
    start = 0
    for text, level in blocks:
        if text := " ".join(text.split()):
            yield Block(text, start, level)
            start += len(text) + 2


def _of_html(text: str) -> Iterator[Block]:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(text.replace("\0", ""), "html.parser")
    for tag in page.select("script, style, template, noscript, nav, [hidden]"):
        tag.extract()
    for tag in page.select("td, th"):
        tag.append(" | " if tag.find_next_sibling() else "")
    levels = {"title": 1} | {f"h{number}": number + 1 for number in range(1, 7)}
    for tag in page.find_all([*levels, *_HTML_BLOCKS.split()]):
        tag.insert_before(f"\0{levels.get(tag.name, 0)}")
        tag.insert_after("\0" + "0")
    return _placed((part[1:], int(part[0])) for part in f"0{page.get_text()}".split("\0"))


def _of_word(content: bytes) -> Iterator[Block]:
    import docx

    def blocks(part: Any) -> Iterator[tuple[str, int]]:
        if hasattr(part, "rows"):
            yield from ((" | ".join(cell.text for cell in row.cells), 0) for row in part.rows)
        else:
            style = regex.fullmatch(r"Title|Heading ([1-9])", part.style.name or "")
            yield part.text, 1 + int(style[1] or 0) if style else 0

    parts = docx.Document(io.BytesIO(content)).iter_inner_content()
    return _placed(block for part in parts for block in blocks(part))


def _of_pdf(file: str, content: bytes) -> Iterator[Block]:
    import pypdfium2

    with pypdfium2.PdfDocument(content) as document:
        texts = [page.get_textpage().get_text_bounded().replace("\x02", "-") for page in document]
    if not any(map(str.strip, texts)):
        raise InputError(f"{file}: it has no text; if it is a scan, run it through an OCR program first")
    if blank := [str(number) for number, text in enumerate(texts, start=1) if not text.strip()]:
        log.warning("%s: these pages have no text, and may be scans: %s", file, ", ".join(blank))
    for number, text in enumerate(texts, start=1):
        # A page has lines, and no paragraphs. A heading is a short line between two sentences.
        start = 0
        for line in regex.finditer(r"(?<=\A|[.!?]\s*\n)\p{Lu}[^\r\n]{1,50}(?=\r?\n\p{Lu})", text):
            if _HEADING.fullmatch(line[0]):
                yield from [
                    Block(text[start : line.start()], start, 0, number),
                    Block(line[0], line.start(), 1, number),
                ]
                start = line.end()
        yield Block(text[start:], start, 0, number)


def blocks_of(path: Path, encoding: str | None = None) -> list[Block]:
    if (suffix := suffix_of(path)) not in (".docx", ".pdf"):
        read = _of_markdown if suffix in MARKDOWN else _of_html if suffix in HTML else _of_text
        return list(read(read_text(path, encoding)))
    content = read_bytes(path)
    try:
        return list(_of_pdf(str(path), content) if suffix == ".pdf" else _of_word(content))
    except InputError:
        raise
    except Exception as error:  # Each library raises its own errors, and those of zip and XML.
        raise InputError(
            f"{path}: cannot be read as {'PDF' if suffix == '.pdf' else 'Word'} ({error})"
        ) from None
