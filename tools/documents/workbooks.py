"""How an .xlsx workbook shows its cells, which calamine does not say: what it hides, and its number formats."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path
from typing import Any

from lxml import etree

from sayso.tools.files.grids import Cell
from sayso.tools.workers import WorkError

SUFFIXES = (".xlsx", ".xlsm")
# ECMA-376 Part 1, 18.8.30. Those with a currency are left out, since it is the reader's own.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_LITERAL = r'"[^"]*"|\\.|\[\$[^\]]*\]|\[[A-Za-z]+\]|[_*].|[$€£¥￥ ()+-]'
_FORMAT = re.compile(
    rf"(?P<before>(?:{_LITERAL})*)(?P<whole>(?:#+,)?#*0+)(?:\.(?P<places>0+))?(?P<after>(?:%|{_LITERAL})*)(?:;.*)?"
)
_ON = ("1", "true")


def show(path: Path, grids: list[tuple[str | None, list[list[Cell]]]]) -> None:
    """Empty the hidden cells, and spell each number as it is shown."""
    try:
        with zipfile.ZipFile(path) as book:
            main = _links(book, "")["officeDocument"]
            links, sheets = _links(book, main), {}
            for sheet in _elements(book, main, "sheet"):
                sheets[sheet.get("name")] = next(links[id] for key, id in sheet.items() if key.endswith("}id"))
            formats = _formats(book, links["styles"]) if "styles" in links else {}
            for name, grid in grids:
                _show_sheet(book, sheets[name], grid, formats)
    except (zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError):
        raise WorkError("Cannot tell which of its cells are hidden. Save it again as .xlsx.") from None


def _elements(book: zipfile.ZipFile, part: str, *names: str) -> Iterator[Any]:
    with book.open(part) as file:
        for _, element in etree.iterparse(file, tag=[f"{{*}}{name}" for name in names], resolve_entities=False):
            yield element
            element.clear()


def _links(book: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts that a part refers to, by the link's id and by its kind."""
    folder, name = posixpath.split(part)
    listing, links = posixpath.join(folder, "_rels", f"{name}.rels"), {}
    for link in _elements(book, listing, "Relationship") if listing in book.namelist() else ():
        target = posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
        links[link.get("Id")] = links[posixpath.basename(link.get("Type"))] = target
    return links


def _formats(book: zipfile.ZipFile, part: str) -> dict[str, str]:
    """By the number of a cell's style."""
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode") for each in _elements(book, part, "numFmt")}
    styles = [each.get("numFmtId") for group in _elements(book, part, "cellXfs") for each in group]
    return {str(at): codes[id] for at, id in enumerate(styles) if id in codes}


def _show_sheet(book: zipfile.ZipFile, part: str, grid: list[list[Cell]], formats: dict[str, str]) -> None:
    """What is only folded into a group, or filtered out for the moment, is still the sheet's content."""
    tables = {each for each in _links(book, part).values() if "/tables/" in each}
    filtered = any(True for table in tables for _ in _elements(book, table, "filterColumn"))
    columns, rows, number = set[int](), [], 0
    for element in _elements(book, part, "col", "row", "filterColumn"):
        hidden = element.get("hidden") in _ON and element.get("outlineLevel", "0") == "0"
        match etree.QName(element).localname:
            case "filterColumn":
                filtered = True
            case "col" if hidden:
                columns.update(range(int(element.get("min")) - 1, int(element.get("max"))))
            case "row" if (number := int(element.get("r", number + 1))) <= len(grid):
                cells, at = grid[number - 1], -1
                rows += [cells] * hidden
                for cell in element:
                    at = _column(cell.get("r")) if cell.get("r") else at + 1
                    if at < len(cells) and isinstance(value := cells[at], Decimal) and cell.get("s") in formats:
                        cells[at] = _spelt(value, formats[cell.get("s")])
    for cells in () if filtered else rows:
        cells.clear()
    for cells in grid if columns else ():
        cells[:] = [cell for at, cell in enumerate(cells) if at not in columns]


def _column(reference: str) -> int:
    letters = reference.rstrip("0123456789")
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _spelt(value: Decimal, code: str) -> Cell:
    """A format that scales, has conditions or is a fraction leaves the number as it is stored."""
    if not (form := _FORMAT.fullmatch(code)):
        return value
    before, after = (re.findall(f"%|{_LITERAL}", form[side]) for side in ("before", "after"))
    places, least = len(form["places"] or ""), form["whole"].count("0")
    with localcontext(rounding=ROUND_HALF_UP):
        digits = format(abs(value) * (100 if "%" in after else 1), f"{',' * (',' in form['whole'])}.{places}f")
    digits = digits.zfill(least + places + bool(places))
    return "".join(["-" * (value < 0), *map(_literal, before), digits, *map(_literal, after)]).strip()


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")
