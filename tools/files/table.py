"""A table in a CSV file or a workbook, as spreadsheets and people save it: its header, and which lines are rows."""

import contextlib
import difflib
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from sayso.tools.files import grids, spellings
from sayso.tools.files.grids import Cell, Lines, cell_text
from sayso.tools.files.problems import Mistake, Place

HEADER_WITHIN = 1000
_NEAR = 50
"""How many lines are looked at to tell what the one above them is."""
_SEPARATORS = grids.SEPARATORS + grids.TYPED_SEPARATORS
_COPY = "_#"
_SUBTOTAL = re.compile(r"(sub[ -]?totals?|zwischensumme|小 *[计計])[:：]?", re.IGNORECASE)
_TOTAL = re.compile(r"((grand )?totals?|sum|average|summe|gesamt|[合总總] *[计計]|汇总|平均值?)[:：]?", re.IGNORECASE)
_UNIT = re.compile(r"(?:[^\d#].{0,11}|1/\w+)?")


class Row(Struct, frozen=True, gc=False):
    place: Place
    values: dict[str, Cell]
    """By `column_name`. Columns that share a heading are `name_#1` and `name_#2`, so that none passes for another."""

    @property
    def cells(self) -> dict[str, str]:
        return {name: cell_text(value) for name, value in self.values.items()}


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", heading).strip().lower())


def read_table(
    path: Path, required: Collection[str], sheet: str | None = None, aliases: Mapping[str, Sequence[str]] = {}
) -> list[Row]:
    """The rows under the line that names every required column, whichever separator or sheet it has.

    A column with `aliases` takes the first of them that is there, unless it is there under its own name.
    """
    closest: tuple[int, Place, list[str]] = (0, Place(path), [])
    is_workbook, broken = path.suffix.lower() in grids.WORKBOOKS, None
    with contextlib.closing(grids.sheets(path, sheet) if is_workbook else grids.splittings(path, _SEPARATORS)) as ways:
        for separator, lines in ways:
            try:
                line, headings, header, lines = _find_header(lines, required, aliases)
            except Mistake as mistake:
                # By a separator that is not the file's, its quotes need not pair up.
                broken = broken or mistake
                continue
            place = Place(path, line)
            if (found := len(set(required).intersection(header))) == len(set(required)):
                header = _numbered(header, required, place)
                return _rows(path, lines, headings, header, required, None if is_workbook else separator)
            if found > closest[0]:
                closest = (found, place, header)
    found, place, header = closest
    if not found:
        mend = f"Add a header line that includes: {', '.join(required)}."
        raise broken or Mistake("No line names the columns.", mend, place)
    missing = next(name for name in required if name not in header)
    others = ", ".join(name for name in header if name and name not in required)
    raise Mistake(
        f"There is no column `{missing}`.", f"Add it, or rename one of: {others}." if others else "Add it.", place
    )


def repeated(rows: Sequence[Row]) -> set[str]:
    """The headings that more than one column has."""
    return {name.removesuffix(f"{_COPY}2") for row in rows[:1] for name in row.values if name.endswith(f"{_COPY}2")}


def twice(name: str, place: Place) -> Mistake:
    return Mistake(f"There are two columns called `{name}`.", "Rename one.", place)


def heading_mistakes(rows: Sequence[Row], known: Collection[str]) -> Iterator[Mistake]:
    """A column that may be left out would be passed over in silence if it were misspelt, or there twice."""
    for row in rows[:1]:
        doubles, place = repeated(rows).intersection(known), Place(row.place.file)
        yield from (twice(name, place) for name in sorted(doubles))
        absent = sorted(set(known) - row.values.keys() - doubles)
        for name in sorted(row.values.keys() - set(known)):
            jumbled = [each for each in absent if sorted(each) == sorted(name)]
            for meant in (jumbled or difflib.get_close_matches(name, absent, cutoff=0.76))[:1]:
                yield Mistake(f"There is no column `{name}`.", f"Did you mean `{meant}`?", place)


def _find_header(
    lines: Lines, required: Collection[str], aliases: Mapping[str, Sequence[str]]
) -> tuple[int, list[Cell], list[str], Lines]:
    """The line that names most of the columns: its number, its cells, its names, and the lines under it."""
    best: tuple[int, list[Cell], list[str]] = (1, [], [])
    most, wanted = 0, set(required)
    for line, cells in itertools.islice(lines, HEADER_WITHIN):
        header = _names(cells, wanted, aliases)
        if (found := len(wanted.intersection(header))) > most:
            most, best = found, (line, cells, header)
        if found == len(wanted):
            return _widest(line, cells, header, lines, wanted, aliases)
    return *best, lines


def _widest(
    line: int,
    cells: list[Cell],
    header: list[str],
    lines: Lines,
    wanted: set[str],
    aliases: Mapping[str, Sequence[str]],
) -> tuple[int, list[Cell], list[str], Lines]:
    """An export's details, such as `Time,2027-01-13 10:00`, may name the one column that is looked for."""
    if sum(map(bool, header)) > 2 or len(wanted) > 1:
        return line, cells, header, lines
    near = list(itertools.islice(lines, _NEAR))
    for at, (later, others) in enumerate(near):
        names = _names(others, wanted, aliases)
        if wanted.issubset(names) and others != cells and sum(map(bool, names)) >= sum(map(bool, header)):
            return later, others, names, itertools.chain(near[at + 1 :], lines)
    return line, cells, header, itertools.chain(near, lines)


def _names(cells: list[Cell], wanted: set[str], aliases: Mapping[str, Sequence[str]]) -> list[str]:
    header = [column_name(cell_text(cell)) for cell in cells]
    # NumPy and many loggers write the header as a comment.
    if header and (bare := header[0].removeprefix("#").removeprefix("_")) in wanted.difference(header):
        header[0] = bare
    taken = {next((each for each in (name, *aliases[name]) if each in header), name): name for name in aliases}
    return [taken.get(name, name) for name in header]


def _numbered(header: list[str], required: Collection[str], place: Place) -> list[str]:
    counts, seen, names = Counter(header), Counter[str](), []
    for name in header:
        if counts[name] > 1 and name in required:
            raise twice(name, place)
        seen[name] += 1
        names.append(f"{name}{_COPY}{seen[name]}" if name and counts[name] > 1 else name)
    return names


def _rows(
    path: Path, lines: Lines, headings: list[Cell], header: list[str], required: Collection[str], separator: str | None
) -> list[Row]:
    rows, width = [], len(header)
    needed = max(2, 1 + max(map(header.index, required), default=0))
    for line, cells in lines:
        label = cells[0] if cells and cells[0] != "" else next((cell for cell in cells if cell != ""), "```")
        if label == "```" or cells == headings:
            continue
        place = Place(path, line)
        if len(cells) != width:
            if any(cell != "" for cell in cells[width:]):
                mend = "Put double quotes round a cell that holds the separator."
                raise Mistake(f"This row has {len(cells)} cells under {width} columns.", mend, place)
            if separator and len(cells) < needed:
                _check_separator(cells, separator, min(width, max(needed, 3)), place)
            cells += [""] * (width - len(cells))
        values = dict(zip(header, cells, strict=False))
        values.pop("", None)
        row = Row(place, values)
        if not (isinstance(label, str) and _SUBTOTAL.fullmatch(label) and _is_total(row, ())):
            rows.append(row)
    while rows and _is_total(rows[-1], rows):
        rows.pop()
    return rows[1:] if rows and _is_units(rows[0], rows[1:_NEAR]) else rows


def _check_separator(cells: list[Cell], separator: str, least: int, place: Place) -> None:
    """A row that was typed into a file with another separator would be one long cell. A footnote has fewer parts."""
    text = "".join(map(cell_text, cells))
    # After the first cell, a bar or a semicolon is more likely a part of the text.
    others = grids.TYPED_SEPARATORS if cells[1:] else _SEPARATORS
    if other := next((each for each in others if each != separator and len(cells) + text.count(each) >= least), None):
        wrong, right = ("a tab" if each == "\t" else f"`{each}`" for each in (other, separator))
        mend = f"Put {right} between its cells, or remove the row."
        raise Mistake(f"This row is split by {wrong}, and the header by {right}.", mend, place)


def _is_total(row: Row, rows: Sequence[Row]) -> bool:
    """A label with only figures after it. With other text, it may be a firm that is called Total.

    In a row with no gap, a figure must also be the sum of those above it, where the `rows` are given.
    """
    (_, label), *rest = [(name, text) for name, text in row.cells.items() if text] or [("", "")]
    if not (_TOTAL.fullmatch(label) or _SUBTOTAL.fullmatch(label)):
        return False
    if any(any(map(str.isalpha, text)) and not _figures(text) for _, text in rest):
        return False
    return len(rest) + 1 < len(row.values) or not rows or any(_adds_up(rows, name) for name, _ in rest)


def _adds_up(rows: Sequence[Row], name: str) -> bool:
    *above, last = (_figures(cell_text(row.values[name])) for row in rows)
    return any(total == sum(each.get(mark, 0) for each in above) for mark, total in last.items())


def _is_units(row: Row, below: Sequence[Row]) -> bool:
    """Nothing in its first column, and only a short word or a sign over any column that has figures."""

    def has_figures(name: str) -> bool:
        return bool(_figures(next(filter(None, (cell_text(each.values[name]) for each in below)), "")))

    cells = row.cells
    return not next(iter(cells.values()), "") and all(
        _UNIT.fullmatch(text) and not _figures(text) and has_figures(name) for name, text in cells.items() if text
    )


def _figures(text: str) -> dict[str, Decimal]:
    return spellings.numbers(spellings.plain(text))
