"""A log in exported files, as many as match a pattern. Each is read again when it changes."""

import bisect
import re
import threading
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from sayso.core.json import JsonObject
from sayso.tools import schema
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors import rows
from sayso.tools.connectors.tags import cells
from sayso.tools.connectors.tags.feed import NEVER, Gap, Raw, Why, before_log
from sayso.tools.connectors.tags.logs import USUAL_QUALITY, Line, LogSpec
from sayso.tools.files import spellings
from sayso.tools.files.columns import Column, Habits, cells_in
from sayso.tools.files.grids import Cell, cell_text
from sayso.tools.files.problems import Mistake, Place, choose
from sayso.tools.files.table import Row, column_name, read_table, repeated, twice

_SUMMARY = re.compile(r"(min|max)(imum)?|avg|average|mean|sum|total|count|最[大小]值?|平均值?|合计", re.IGNORECASE)


class _File:
    """Its rows in the order of their times. A column is converted when it is first asked for."""

    def __init__(self, path: Path, spec: LogSpec, habits: Habits) -> None:
        self._spec = spec
        self._habits = habits
        named = [*spec.time, spec.tag, *spec.value, spec.quality, spec.code]
        found = read_table(path, [column_name(name) for name in named if name], spec.sheet)
        if not (spec.quality or spec.code) and USUAL_QUALITY in repeated(found):
            raise twice(USUAL_QUALITY, Place(path))
        self.headings = set(found[0].values) if found else set()
        timed = zip(self._moments(found, spec.time), found, strict=True)
        ordered = sorted(((at, row) for at, row in timed if self._has_time(at, row)), key=lambda pair: pair[0] or 0)
        if ordered and ordered[0][1].place.line > ordered[-1][1].place.line:
            # The file has its newest row first, also among rows of one time.
            ordered.sort(key=lambda pair: (pair[0], -pair[1].place.line))
        self.times = [at or 0 for at, _ in ordered]
        self._rows = [row for _, row in ordered]
        self._columns: dict[str, list[Raw]] = {}
        self._by_tag: dict[str | None, list[int]] = {None: list(range(len(ordered)))}
        for index, cell in enumerate(cells_in(self._rows, [column_name(spec.tag)] if spec.tag else [])):
            self._by_tag.setdefault(cell_text(cell).casefold(), []).append(index)

    def lines(self, tag: str | None, columns: Sequence[str], since: float, until: float, most: int) -> list[Line]:
        indices = self._by_tag.get(tag.casefold() if tag and self._spec.tag else None, [])
        first, end = (bisect.bisect_left(indices, at, key=self.times.__getitem__) for at in (since, until))
        values = [self._column(name) for name in columns]
        return [(self.times[at], tuple(each[at] for each in values)) for at in indices[max(first, end - most) : end]]

    def _has_time(self, at: float | None, row: Row) -> bool:
        """A line of units under the header has none, nor has one of maxima at the end. A reading must have one."""
        if at is None and any(map(spellings.numbers, row.cells.values())):
            if _SUMMARY.fullmatch(next(filter(None, row.cells.values())).rstrip(".:：")):
                return False
            raise Mistake("This row has no time.", "Fill it in, or remove the row.", row.place)
        return at is not None

    def _column(self, name: str) -> list[Raw]:
        if (heading := column_name(name)) not in self._columns:
            spec = self._spec
            if name == spec.cleared:
                self._columns[heading] = list(self._moments(self._rows, [name]))
            elif name in (spec.code, spec.text):
                self._columns[heading] = [cell_text(row.values[heading]) for row in self._rows]
            else:
                self._columns[heading] = self._values(heading)
        return self._columns[heading]

    def _values(self, heading: str) -> list[Raw]:
        """One column may hold numbers, states and a historian's excuses, such as `I/O Timeout`."""
        column = [row.values[heading] for row in self._rows]
        first = dict(zip(reversed(column), reversed(self._rows), strict=True))
        texts = {cell: spellings.plain(cell_text(cell)) for cell in dict.fromkeys(column)}
        values: dict[Cell, Raw] = {cell: None if spellings.is_blank(text) else text for cell, text in texts.items()}
        numeric = [cell for cell, text in texts.items() if spellings.numbers(text)]
        # In a trend, 45% is 45 of the unit %, and not 0.45.
        bare = [
            Row(first[cell].place, {heading: cell.rstrip("%％ ") if isinstance(cell, str) else cell})
            for cell in numeric
        ]
        # With a `value` column the others are no readings, and a tag may well be called 1.2.
        labels = {column_name(name) for name in (*self._spec.time, self._spec.tag or "")}
        beside = cells_in(self._rows, () if self._spec.value or self._spec.code else self.headings - labels)
        values |= zip(numeric, map(cells.raw, self._read(heading, schema.NUMBER, bare, beside)), strict=True)
        return [values[cell] for cell in column]

    def _moments(self, found: list[Row], names: Sequence[str]) -> list[float | None]:
        """A date and a time of day may each have a column."""
        headings = [column_name(name) for name in names]
        parts = (map(cell_text, cells_in(found, [heading])) for heading in headings)
        texts = [*map(str.strip, map(" ".join, zip(*parts, strict=True)))]
        first = dict(zip(reversed(texts), reversed(found), strict=True))
        times = {text: cells.moment(text, self._habits.zone) for text in dict.fromkeys(texts)}
        if not all(at or not text for text, at in times.items()):
            label = " and ".join(headings)
            joined = [Row(first[text].place, {label: text if any(map(str.isdigit, text)) else ""}) for text in times]
            # When an alarm was raised tells how to read when it was cleared.
            beside = cells_in(found, map(column_name, self._spec.time) if names != self._spec.time else ())
            read = zip(times, self._read(label, schema.TIME, joined, beside), strict=True)
            times = {text: at.timestamp() if isinstance(at, datetime) else None for text, at in read}
        return [times[text] for text in texts]

    def _read(self, heading: str, field: JsonObject, found: list[Row], beside: Iterable[Cell]) -> Sequence[object]:
        return Column(heading, field, self._habits, shown=False).read(found, beside)


class ExportRows:
    def __init__(self, spec: LogSpec, folder: Path, habits: Habits) -> None:
        self._spec = spec
        self._folder = folder
        self._habits = habits
        self._reading = threading.Lock()
        self._kept: dict[Path, tuple[tuple[int, ...], _File | Mistake]] = {}

    def has(self, column: str) -> bool:
        return any(column_name(column) in file.headings for file in self._files())

    def between(self, tag: str | None, columns: Sequence[str], since: float, until: float) -> list[Line]:
        found = self._lines(tag, columns, since, until, rows.MOST + 1)
        rows.check_count(len(found))
        return found

    def last(self, tag: str | None, columns: Sequence[str], until: float, count: int) -> list[Line]:
        return self._lines(tag, columns, NEVER, until, count)[-count:]

    def gaps(self, tag: str | None, since: float, until: float) -> list[Gap]:
        """An export tells nothing of the time after it was saved, or of readings outside its rows."""
        spans = sorted((file.times[0], file.times[-1]) for file in self._files() if file.times)
        if not spans:
            return [] if self._spec.code else [Gap(since, until, Why.NOT_RECORDED)]
        if self._spec.code:
            saved = max(spans[-1][1], *(version[0] / 1e9 for version, _ in self._kept.values()))
            return [before_log(spans[0][0]), *([Gap(saved, until, Why.NOT_RECORDED)] if saved < until else [])]
        first, last = spans[0][0], max(end for _, end in spans)
        ends = [Gap(NEVER, first, Why.NOT_RECORDED), Gap(last, until, Why.NOT_RECORDED)]
        return [gap for gap in ends if gap.until > since and gap.since < until]

    def _lines(self, tag: str | None, columns: Sequence[str], since: float, until: float, most: int) -> list[Line]:
        files = [file for file in self._files() if file.times]
        fitting = [file for file in files if file.headings.issuperset(map(column_name, columns))]
        if files and not fitting:
            known = set().union(*(file.headings for file in files))
            missing = next((name for name in columns if column_name(name) not in known), columns[0])
            raise ToolError(Code.BAD_OUTPUT, f"{self._spec.file} has no column `{missing}`. {choose(missing, known)}")
        try:
            with self._reading:
                # Exports overlap, and a row that two of them hold counts once.
                found = dict.fromkeys(line for file in fitting for line in file.lines(tag, columns, since, until, most))
        except Mistake as mistake:
            raise _failure(mistake) from None
        return sorted(found, key=lambda line: line[0])

    def _files(self) -> list[_File]:
        with self._reading:
            kept = {}
            try:
                # While a workbook is open, Excel keeps a small file of that name beside it.
                for path in sorted(self._folder.glob(self._spec.file or "")):
                    if path.is_file() and not path.name.startswith(("~$", ".")):
                        status = path.stat()
                        version = (status.st_mtime_ns, status.st_size, status.st_ino, status.st_ctime_ns)
                        old = self._kept.get(path)
                        kept[path] = old if old and old[0] == version else (version, self._open(path))
            except OSError as error:
                raise ToolError(Code.UNREACHABLE, f"Cannot read {error.filename}: {error.strerror}.") from None
            self._kept = kept
        if not kept:
            raise ToolError(Code.UNREACHABLE, f"{self._folder} has no {self._spec.file}. Check `folder` and `file`.")
        files = []
        for _, file in kept.values():
            if isinstance(file, Mistake):
                raise _failure(file)
            files.append(file)
        return files

    def _open(self, path: Path) -> _File | Mistake:
        try:
            return _File(path, self._spec, self._habits)
        except Mistake as mistake:
            return mistake


def _failure(mistake: Mistake) -> ToolError:
    place = f"{mistake.place.file.name}:{mistake.place.line}: " if mistake.place else ""
    return ToolError(Code.BAD_OUTPUT, f"{place}{mistake}")
