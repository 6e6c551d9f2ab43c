"""Word's .docx, as it reads with its tracked changes accepted. It has no pages until it is printed."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
import docx.document
from docx.opc.exceptions import PackageNotFoundError
from docx.parts.numbering import NumberingPart
from lxml import etree

from sayso.tools.documents import prose
from sayso.tools.documents.document import Document, Draft, Row
from sayso.tools.workers import WorkError

_NAMES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
}
_W = f"{{{_NAMES['w']}}}"
_ON = "[not(@w:val='0' or @w:val='false')]"


def _path(written: str) -> Any:
    return etree.XPath(written, namespaces=_NAMES)


# A text box is stored twice, the second time for old versions of Word.
_RUNS = _path(f".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::mc:Fallback or w:rPr/w:vanish{_ON})]")
_BOLD = _path(f"boolean(w:rPr/w:b{_ON})")
_SIZE = _path("string(w:r/w:rPr/w:sz/@w:val)")
_STYLE = _path("string(w:pPr/w:pStyle/@w:val)")
_LEVEL = _path("string(w:pPr/w:outlineLvl/@w:val)")
_LIST = _path("string(w:pPr/w:numPr/w:numId/@w:val)")
_INDENT = _path("string(w:pPr/w:numPr/w:ilvl/@w:val)")
_ITEM = _path("w:abstractNum[@w:abstractNumId=../w:num[@w:numId=$list]/w:abstractNumId/@w:val]/w:lvl[@w:ilvl=$indent]")
_COUNTED = _path("boolean(w:numFmt[@w:val='decimal'] and w:lvlText[string-length(@w:val) < 5])")
_START = _path("string(w:start/@w:val)")
_ROWS = _path("(w:tr|w:sdt/w:sdtContent/w:tr)[not(w:trPr/w:del)]")
_CELLS = _path("w:tc|w:sdt/w:sdtContent/w:tc")
_SPAN = _path("string(w:tcPr/w:gridSpan/@w:val)")
_CONTINUES = _path("boolean(w:tcPr/w:vMerge[not(@w:val='restart')])")
_REPEATS = _path(f"boolean(w:trPr/w:tblHeader{_ON})")
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_BODY_LEVEL = 9
_MOST_COLUMNS = 100


def read(path: Path) -> Document:
    try:
        return _read(docx.Document(str(path)))
    except (PackageNotFoundError, zipfile.BadZipFile, AttributeError, KeyError, ValueError, etree.XMLSyntaxError):
        raise WorkError("It is damaged, has a password, or is not a Word file. Save it again as .docx.") from None


def _read(file: docx.document.Document) -> Document:
    draft, styles = Draft(), {style.style_id: style for style in file.styles}
    lists = _Lists(
        next((each.element for each in file.part.package.iter_parts() if isinstance(each, NumberingPart)), None)
    )
    for part in _parts(file.element.body):
        if part.tag == f"{_W}tbl":
            _table(part, draft)
            continue
        style, text = styles.get(_STYLE(part)), _text(part)
        name = (style and style.name) or ""
        if re.match(r"toc\b", name, re.IGNORECASE):
            continue
        if (level := _level(part, style)) < _BODY_LEVEL:
            draft.heading((level,), text)
        elif marker := lists.marker(part, style):
            draft.paragraph(text and marker + text)
        elif prose.depth(text) or (_is_bold(part) and prose.could_head(text)):
            draft.heading((_BODY_LEVEL, -float(_SIZE(part) or 0), prose.depth(text) or _BODY_LEVEL), text)
        else:
            draft.paragraph(text)
    for related in file.part.package.iter_parts():
        if kind := re.search(r"\.(header|footer|footnotes|endnotes)\+xml$", related.content_type):
            root = etree.fromstring(related.blob, etree.XMLParser(resolve_entities=False))
            if not (texts := [text for each in root.iter(f"{_W}p") if (text := _text(each))]):
                continue
            if kind[1].endswith("notes"):
                draft.heading((-2,), kind[1].title())
                draft.paragraph("\n".join(texts))
            else:
                draft.document.margins += texts
    return draft.finish()


class _Lists:
    """Word keeps no item's number: it counts them as it shows them."""

    def __init__(self, definitions: Any) -> None:
        self._definitions = definitions
        self._counts: dict[str, list[int]] = {}

    def marker(self, paragraph: Any, style: Any) -> str:
        name, indent = _LIST(paragraph) or (_LIST(style.element) if style else ""), int(_INDENT(paragraph) or 0)
        if name in ("", "0") or self._definitions is None:
            return ""
        counts = self._counts[name] = (self._counts.get(name, []) + [0] * _BODY_LEVEL)[: indent + 1]
        counts[-1] += 1
        level = next(filter(_COUNTED, _ITEM(self._definitions, list=name, indent=indent)), None)
        return "- " if level is None else f"{int(_START(level) or 1) + counts[-1] - 1}. "


def _parts(parent: Any) -> Iterator[Any]:
    for child in parent:
        if child.tag in (f"{_W}p", f"{_W}tbl"):
            yield child
        else:
            yield from _parts(child)


def _text(paragraph: Any) -> str:
    signs = (sign for run in _RUNS(paragraph) for sign in run)
    return "".join((sign.text or "") if sign.tag == f"{_W}t" else _SIGNS.get(sign.tag, "") for sign in signs).strip()


def _is_bold(part: Any) -> bool:
    runs = [run for run in _RUNS(part) if run.findtext(f"{_W}t", "").strip()]
    return bool(runs) and all(map(_BOLD, runs))


def _level(paragraph: Any, style: Any) -> int:
    """The file keeps the English names of the built-in styles, whatever language Word shows them in."""
    level = _LEVEL(paragraph)
    for _ in range(10):  # Styles may be based on each other in a cycle.
        if level or style is None:
            break
        if style.name == "Title":
            return -1
        named = re.fullmatch(r"heading (\d)", style.name or "", re.IGNORECASE)
        level, style = str(int(named[1]) - 1) if named else _LEVEL(style.element), getattr(style, "base_style", None)
    return int(level or _BODY_LEVEL)


def _table(table: Any, draft: Draft) -> None:
    lines, grid = _ROWS(table), list[list[str]]()
    for line in lines:
        cells: list[str] = []
        for cell in _CELLS(line):
            above = grid[-1][len(cells) :] if grid and _CONTINUES(cell) else []
            cells.append(above[0] if above else "\n".join(map(_text, cell.iter(f"{_W}p"))))
            cells += [""] * (min(int(_SPAN(cell) or 1), _MOST_COLUMNS) - 1)
        grid.append(cells)
    draft.table(map(Row, grid), headed=bool(lines) and (_REPEATS(lines[0]) or _is_bold(lines[0])))
