"""The lines of cells in a CSV file or a workbook, before any is taken for a header."""

import contextlib
import csv
import io
import pickle
import re
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeAlias

from sayso.tools.files import workbook
from sayso.tools.files.problems import Mistake, Place, choose
from sayso.tools.files.text import read_text

Cell: TypeAlias = str | bool | Decimal | date | time | timedelta
"""Only a workbook has any but text."""
Lines: TypeAlias = Iterator[tuple[int, list[Cell]]]

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = ",;\t|"
TYPED_SEPARATORS = "，；"
"""What a Chinese keyboard gives for the first two."""
MOST_LINES = 2_000_000
_END = "\x00"
# Padding, an old end of file, the mark of a file that was appended, and what a web page leaves in a paste.
_INVISIBLE = "\x00\x1a\ufeff\u200b"
# How an export keeps a spreadsheet from making a number of 007.
_KEPT_AS_TEXT = re.compile(r'^="([^"]*)"$')
_HINT = re.compile(r'\A"?sep=."?[,;]*(?=[\r\n])', re.IGNORECASE)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, date | time):
        return cell.isoformat()
    return format(cell, "f") if isinstance(cell, Decimal) else str(cell)


def read_grids(path: Path) -> list[tuple[str | None, list[list[Cell]]]]:
    """Every row of each visible sheet, with the sheet's name. A CSV file is split by the separator that fits best."""
    if path.suffix.lower() in WORKBOOKS:
        return [(name, [cells for _, cells in lines]) for name, lines in sheets(path, None)]

    def evenness(grid: list[list[Cell]]) -> tuple[int, int]:
        widths = Counter(len(cells) for cells in grid if len(cells) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    grids = []
    for _, lines in splittings(path, SEPARATORS):
        grid: list[list[Cell]] = []
        try:
            grid.extend(cells for _, cells in lines)
        except Mistake as mistake:
            grids.append((evenness(grid), grid, [mistake]))
        else:
            grids.append((evenness(grid), grid, []))
    _, grid, mistakes = max(grids, key=lambda each: each[0])
    if mistakes:
        raise mistakes[0]
    return [(None, grid)]


def splittings(path: Path, separators: str) -> Generator[tuple[str, Lines], None, None]:
    """The text by each separator. Its lines raise Mistake."""
    text = _HINT.sub("", read_text(path))
    for sign in _INVISIBLE:
        text = text.replace(sign, "")
    lines = max(text.count("\n"), text.count("\r"))
    if lines > MOST_LINES or max(map(text.count, separators)) + lines > workbook.MOST_CELLS:
        raise _too_large(path)
    for separator in separators:
        if separator == separators[0] or separator in text:
            yield separator, _split(path, text, separator)


def _too_large(path: Path) -> Mistake:
    text = f"This table has over {MOST_LINES:,} lines or {workbook.MOST_CELLS:,} cells."
    return Mistake(text, "Split it.", Place(path))


def _split(path: Path, text: str, separator: str) -> Lines:
    # The csv module lets an open quote swallow the rest of the file. It then swallows this last line too.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}", newline=""), delimiter=separator, skipinitialspace=True)
    start, widest, has_formulas = 1, 0, '="' in text
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                mend = "Close it, or remove it."
                raise Mistake("A quote that opens in this row is never closed.", mend, Place(path, start))
            # Short rows are filled up to the header's width.
            if start * (widest := max(widest, len(cells))) > workbook.MOST_CELLS:
                raise _too_large(path)
            if has_formulas:
                cells = [_KEPT_AS_TEXT.sub(r"\1", cell) for cell in cells]
            yield start, [*map(str.strip, cells)]
            start = reader.line_num + 1
    except csv.Error as error:
        raise Mistake(f"This is not CSV: {error}.", "Check its quotes.", Place(path, start)) from None


def sheets(path: Path, wanted: str | None) -> Generator[tuple[str, Lines], None, None]:
    """Those that are visible, or the one that is wanted."""
    command = [sys.executable, "-P", workbook.__file__, str(path), *([] if wanted is None else [wanted])]
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as child:
        assert child.stdout
        try:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    match pickle.load(child.stdout):
                        case str(cause):
                            mend = "Save it again as .xlsx, with no password."
                            raise Mistake(f"Cannot read this workbook: {cause}.", mend, Place(path))
                        case list(names):
                            raise Mistake(f"There is no sheet `{wanted}`.", choose(wanted, names), Place(path))
                        case sheet:
                            name, grid = sheet
                            yield name, ((number, [*map(_cell, row)]) for number, row in enumerate(grid, 1))
            if child.wait():
                raise Mistake(
                    f"This workbook is damaged, or a sheet spans over {workbook.MOST_CELLS:,} cells, or it needs "
                    f"over {workbook.MEGABYTES} MB or {workbook.SECONDS} seconds.",
                    "Clear any cell far from the table, split it, or save it as CSV.",
                    Place(path),
                )
        finally:
            child.kill()


def _cell(value: str | float | date | time | timedelta) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet shows 15 digits. Those after them are noise from binary arithmetic.
        return Decimal(int(value)) if value % 1 == 0 else Decimal(f"{value:.15g}")
    return value.strip().strip(_INVISIBLE).strip() if isinstance(value, str) else value
