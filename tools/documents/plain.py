"""Text files, CSV files and workbooks."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from sayso.tools.documents import prose, workbooks
from sayso.tools.documents.document import VALUE, Document, Draft, Row
from sayso.tools.files import grids, text

_RULE = re.compile(r"={3,}|-{3,}")
# No editor wraps lines at fewer columns than this.
_NARROWEST = 55


def read_text(path: Path) -> Document:
    draft, pages = Draft(), text.read_text(path).split("\f")
    for number, page in enumerate(pages, 1):
        draft.page = number if len(pages) > 1 else None
        _read_page(draft, page)
    return draft.finish()


def _read_page(draft: Draft, page: str) -> None:
    for paragraph in re.split(r"\n\s*\n", "\n".join(page.splitlines())):
        lines = [line.strip() for line in paragraph.strip().split("\n")]
        body: list[str] = []
        for line, below in zip(lines, [*lines[1:], ""], strict=True):
            if rank := _rank(line, below, opens=not body):
                _flush(draft, body)
                draft.heading((rank,), line.lstrip("# "))
            elif not _RULE.fullmatch(line):
                body.append(line)
        _flush(draft, body)


def _rank(line: str, below: str, opens: bool) -> int:
    if marks := re.match(r"(#{1,6})\s\S", line):
        return len(marks[1])
    if opens and _RULE.fullmatch(below) and prose.could_head(line):
        return 1 if below[0] == "=" else 2
    capitals = opens and prose.could_head(line) and bool(re.fullmatch(r"(\d+\.? )?[A-Z]{3}[A-Z &/'-]+", line))
    return prose.depth(line) or int(capitals)


def _flush(draft: Draft, lines: list[str]) -> None:
    widths = [sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line[:200]) for line in lines]
    margin = max(_NARROWEST, 0.8 * max(widths, default=0))
    full = [margin <= width <= 120 and line[-1] not in ".?!。？！" for line, width in zip(lines, widths, strict=True)]
    draft.paragraph(prose.reflow(lines, full))
    lines.clear()


def read_sheets(path: Path) -> Document:
    draft, sheets = Draft(), grids.read_grids(path)
    if path.suffix.lower() in workbooks.SUFFIXES:
        workbooks.show(path, sheets)
    for sheet, rows in sheets:
        width = max(map(len, rows), default=0)
        grid = [[*map(grids.cell_text, row), *[""] * (width - len(row))] for row in rows]
        for start, end in itertools.pairwise([0, *_further_tables(grid), len(grid)]):
            draft.table(map(Row, grid[start:end]), None, sheet, start + 1)
    return draft.finish()


def _further_tables(grid: list[list[str]]) -> Iterator[int]:
    """Where a gap is followed by a row of words that has figures under it, with or without a title."""
    filled = [sum(map(bool, cells)) for cells in grid]
    for start in range(next((at + 1 for at, count in enumerate(filled) if count > 1), len(grid)), len(grid) - 1):
        at = start + (filled[start] == 1)
        if filled[start - 1] or filled[at] < 2 or at + 1 == len(grid) or any(map(VALUE.match, grid[at])):
            continue
        if filled[start] and any(name and VALUE.match(cell) for name, cell in zip(*grid[at : at + 2], strict=True)):
            yield start
