"""HTML, and Markdown by way of HTML. Both are read as they look, not as they are written."""

import itertools
import re
from pathlib import Path

import lxml.html
from lxml.html import HtmlElement
from markdown_it import MarkdownIt

from sayso.tools.documents import prose
from sayso.tools.documents.document import Document, Draft, Row
from sayso.tools.files.text import read_text

_UNSHOWN = {"head", "script", "style", "template", "noscript", "nav", "svg", "select", "button", "iframe"}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_RANKS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "dt": 7}
_BLOCKS = {"p", "div", "li", "ul", "ol", "dl", "dd", "pre", "blockquote", "section", "article", "main", "header"}
_BLOCKS |= {"footer", "aside", "details", "figure", "figcaption", "caption", "table", "tr", "td", "th", "hr", "address"}
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,60}?)(?:---|\.\.\.)[ \t]*\n")
_PAGE_BREAK = re.compile(r"\f|<!-- ?pagebreak ?-->")
_BREAK = "\x00"
_WIDEST_SPAN = 100
# lxml parses these, as they are or as references, but will not move a text that holds one.
_CONTROL = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[1-8bcef]|1[\da-f]);", re.I
)


def read_html(path: Path) -> Document:
    return _read(read_text(path))


def read_markdown(path: Path) -> Document:
    text = re.sub(r"\r\n?", "\n", read_text(path)).replace("\xa0", " ") + "\n"
    front = _FRONT_MATTER.match(text)
    pages = _PAGE_BREAK.split(text[front.end() if front else 0 :])
    document = _read(*map(MarkdownIt("commonmark").enable("table").render, pages))
    if front:
        document.margins = front[1].replace('"', "").splitlines()
        if title := re.search(r"^title:\s*['\"]?(.+?)['\"]?\s*$", front[1], re.MULTILINE):
            document.title = title[1]
    return document


def _read(*pages: str) -> Document:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    draft, title = Draft(), ""
    for number, html in enumerate(pages, 1):
        root: HtmlElement = lxml.html.document_fromstring(f"{_CONTROL.sub(' ', html)}<p></p>".encode(), parser)
        draft.page, title = number if len(pages) > 1 else None, title or root.findtext("head/title") or ""
        for element in list(root.iterdescendants()):
            hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
            if element.tag in _UNSHOWN or hidden or element.get("role") == "navigation":
                element.drop_tree()
        pending: list[str] = []
        _walk(root, draft, pending)
        _flush(draft, pending)
    document = draft.finish()
    document.title = document.title or prose.tidy(title)
    return document


def _walk(element: HtmlElement, draft: Draft, pending: list[str]) -> None:
    tag = str(element.tag)
    if apart := tag in _BLOCKS or tag in _RANKS:
        _flush(draft, pending)
    if tag in _RANKS:
        draft.heading((_RANKS[tag],), _words(element).rstrip("¶ "))
    elif tag == "p" and _is_bold_line(element):
        draft.heading((8,), _words(element))
    elif tag == "pre":
        draft.paragraph(element.text_content())
    elif tag == "table" and _holds_data(element):
        draft.paragraph(" ".join(map(_words, element.findall("caption"))))
        draft.table(_rows(element), headed=bool(element.xpath("(.//tr)[position() < 3][count(th) > 1 and not(td)]")))
    else:
        start = element.get("start", "")
        numbers = itertools.count(int(start) if start.isdecimal() else 1)
        pending.append(_BREAK if tag == "br" else element.text or "")
        for child in element:
            if child.tag == "li":
                _flush(draft, pending)
                pending.append(_Marker(f"{next(numbers)}. " if tag == "ol" else "- "))
            _walk(child, draft, pending)
            pending.append(child.tail or "")
        if tag == "li" and not _has_words(pending):
            pending.clear()
        if apart:
            _flush(draft, pending)


class _Marker(str):
    """An item's number or dash, which waits for the item's first words."""


def _has_words(pending: list[str]) -> bool:
    return any(part.strip() and not isinstance(part, _Marker) for part in pending)


def _flush(draft: Draft, pending: list[str]) -> None:
    if _has_words(pending):
        draft.paragraph(prose.unwrap("".join(pending)).replace(_BREAK, "\n"))
        pending.clear()


def _words(element: HtmlElement) -> str:
    for inner in element.iterdescendants("br", *_BLOCKS):
        inner.text, inner.tail = f"\n{inner.text or ''}", f"\n{inner.tail or ''}"
    return prose.unwrap(element.text_content()).strip()


def _is_bold_line(element: HtmlElement) -> bool:
    if len(element) != 1 or element[0].tag not in ("b", "strong") or element.xpath("ancestor::li"):
        return False
    text = element.text_content().strip()
    return text == element[0].text_content().strip() and prose.could_head(text)


def _holds_data(table: HtmlElement) -> bool:
    """One that holds headings or tables only lays the page out."""
    inner = next(table.iterdescendants("table", "h1", "h2", "h3"), None)
    return inner is None and bool(table.xpath(".//tr[count(td|th) > 1]"))


def _rows(table: HtmlElement) -> list[Row]:
    """A cell that spans rows belongs to each of them."""
    lines = list(table.iter("tr"))
    grid: list[dict[int, str]] = [{} for _ in lines]
    for at, line in enumerate(lines):
        column = 0
        for cell in line.xpath("td|th"):
            while column in grid[at]:
                column += 1
            down, across, text = _span(cell, "rowspan"), _span(cell, "colspan"), _words(cell)
            for row in grid[at : at + down]:
                row |= dict.fromkeys(range(column, column + across), "") | {column: text}
    width = max((max(row, default=0) + 1 for row in grid), default=0)
    return [Row([row.get(column, "") for column in range(width)]) for row in grid]


def _span(cell: HtmlElement, name: str) -> int:
    written = cell.get(name, "")
    return min(max(int(written), 1), _WIDEST_SPAN) if written.isdecimal() else 1
