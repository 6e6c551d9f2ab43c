"""Tags that are kept as rows, in a database or in exported files."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Protocol, TypeAlias

from sayso.tools import threads
from sayso.tools.connectors.endpoint import Text
from sayso.tools.connectors.tags import cells
from sayso.tools.connectors.tags.feed import TICK, Event, Events, Feed, Gap, Latest, Raw, Reading, Role, Series
from sayso.tools.files.forms import SCALAR, Also
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, checked
from sayso.tools.spec import Texts

Words: TypeAlias = Annotated[
    list[Text], checked(lambda written: written if isinstance(written, list) else [written]), Also(SCALAR)
]
Line: TypeAlias = tuple[float, Sequence[Raw]]
"""A row's time, and the cells that were asked for."""

EVERY = "*"
_RECENT = 500
USUAL_QUALITY = "quality"


class LogSpec(Spec):
    """Which column is which. With `code` it is a log of events; with no `value`, each signal has its own column."""

    connector: str
    """One of type `sql` or `table`."""
    table: str | None = None
    """For `sql`: a table or a view."""
    file: str | None = None
    """For `table`: a pattern of file names."""
    sheet: str | None = None
    """Their sheet, if they are workbooks."""
    time: Texts = ["time"]
    """The column of the time, or those of the date and the time."""
    tag: str | None = None
    """The column that says whose row it is."""
    value: Texts = []
    """Of several columns, the first that is filled."""
    quality: str | None = None
    """The column of a reading's quality."""
    good: Words = []
    """Its values that are good. By default 192, and words that start with `good`."""
    code: str | None = None
    """The column of an alarm's code."""
    text: str | None = None
    """The column of its words."""
    level: str | None = None
    """The column of its level."""
    warnings: Words = []
    """The levels that are warnings."""
    ignored: Words = []
    """The levels that are no alarms."""
    cleared: str | None = None
    """The column of an alarm's end."""
    active: str | None = None
    """For a log with a row at each change, the column that tells a start from an end."""
    raised: Words = []
    """The values of `active` on a row that tells of an event's start."""
    ended: Words = []
    """Those on a row that tells of its end."""


class Rows(Protocol):
    """Each method blocks, and raises ToolError. With no tag, every row counts."""

    def has(self, column: str) -> bool: ...

    def between(self, tag: str | None, columns: Sequence[str], since: float, until: float) -> list[Line]:
        """Oldest first."""

    def last(self, tag: str | None, columns: Sequence[str], until: float, count: int) -> list[Line]:
        """Oldest first."""

    def gaps(self, tag: str | None, since: float, until: float) -> list[Gap]: ...


class Log(Feed):
    def __init__(self, spec: LogSpec, rows: Rows) -> None:
        self.roles = (Role.EVENTS if spec.code else Role.VALUE,)
        self._spec = spec
        self._rows = rows

    def watch(self, address: str, role: Role) -> None:
        spec = self._spec
        if spec.code and not spec.tag and address != EVERY:
            raise Mistake("This source names no `tag` column to pick rows by.", "Add one, or write * for every row.")
        if not spec.code and not spec.value and spec.tag and "/" not in address:
            raise Mistake(f"`{address}` names no rows.", f"Write the value of `{spec.tag}`, a slash and the column.")

    async def latest(self, addresses: Sequence[str], now: float) -> Mapping[str, Latest]:
        def read(address: str) -> Latest:
            if not (found := self._last(address, now + TICK)):
                return Latest(doubt="it has no rows")
            return Latest(found[0].value, found[0].at, "its last row has no value, or no good `quality`")

        return await threads.call("", lambda: {address: read(address) for address in addresses})

    async def series(self, address: str, since: float, until: float) -> Series:
        def read() -> Series:
            tag, columns = self._columns(address)
            inside = self._readings(self._rows.between(tag, columns, since, until), columns)
            return Series(self._last(address, since) + inside, self._rows.gaps(tag, since, until))

        return await threads.call("", read)

    async def events(self, address: str, since: float, until: float) -> Events:
        def read() -> Events:
            tag = _tag(address)
            lines = self._rows.between(tag, self._event_columns, since, until)
            found = (self._event(at, row) for at, row in self._named(lines) if self._came(row))
            return Events([event for event in dict.fromkeys(found) if event], self._rows.gaps(tag, since, until))

        return await threads.call("", read)

    async def active(self, address: str, now: float) -> list[Event]:
        spec, tag = self._spec, _tag(address)
        if not (spec.cleared or spec.active):
            return []
        lines = await threads.call("", lambda: self._rows.last(tag, self._event_columns, now + TICK, _RECENT))
        standing: dict[str, Event | None] = {}
        for at, row in self._named(lines):
            ended = cells.number(row.get(spec.cleared or ""))
            if (came := self._came(row)) is not None:
                stands = came and (ended is None or ended > now)
                standing[cells.text(row[spec.code or ""])] = self._event(at, row) if stands else None
        return [event for event in standing.values() if event]

    async def trouble(self, address: str, role: Role, now: float) -> str | None:
        def newest() -> list[Line]:
            tag, columns = (_tag(address), self._event_columns) if role is Role.EVENTS else self._columns(address)
            return self._rows.last(tag, columns, now + 86400, 1)

        if not (lines := await threads.call("", newest)):
            return "It has no rows. Check its spelling." if role is Role.EVENTS else None
        if (ahead := lines[0][0] - now) > 300:
            return f"It has a row {ahead / 60:.0f} minutes ahead of now. Check the source's clock and `timezone`."
        return None

    def _columns(self, address: str) -> tuple[str | None, list[str]]:
        """The columns of a value, and last that of its quality if it has one."""
        spec = self._spec
        quality = spec.quality or (USUAL_QUALITY if self._rows.has(USUAL_QUALITY) else None)
        if spec.value:
            tag, columns = address if spec.tag else None, spec.value
        elif spec.tag:
            tag, _, column = address.partition("/")
            columns = [column]
        else:
            tag, columns = None, [address]
        return tag, [*columns, quality] if quality else columns

    def _last(self, address: str, until: float) -> list[Reading]:
        tag, columns = self._columns(address)
        # An empty cell beside other signals' values may be a dead sensor, so it counts as the last word too.
        return self._readings(self._rows.last(tag, columns, until, 1), columns)

    def _readings(self, lines: list[Line], columns: Sequence[str]) -> list[Reading]:
        count = len(self._spec.value) or 1
        good = {
            quality: cells.is_good(quality, self._spec.good) for quality in {row[-1] for _, row in lines if row[count:]}
        }
        return [
            Reading(at, _first(row[:count]) if len(columns) == count or good[row[-1]] else None) for at, row in lines
        ]

    @property
    def _event_columns(self) -> list[str]:
        spec = self._spec
        return [column for column in (spec.code, spec.text, spec.level, spec.cleared, spec.active) if column]

    def _named(self, lines: list[Line]) -> list[tuple[float, dict[str, Raw]]]:
        columns = self._event_columns
        return [(at, dict(zip(columns, row, strict=True))) for at, row in lines]

    def _came(self, row: Mapping[str, Raw]) -> bool | None:
        """None for a row that tells neither of an event's start nor of its end, such as an acknowledgement."""
        spec = self._spec
        return cells.came(row[spec.active], spec.raised, spec.ended) if spec.active else True

    def _event(self, at: float, row: Mapping[str, Raw]) -> Event | None:
        spec = self._spec
        code, text = cells.text(row[spec.code or ""]), cells.text(row.get(spec.text or ""))
        level = cells.level(row.get(spec.level or ""), spec.warnings, spec.ignored)
        return Event(at, code, level, text) if level and (code or text) else None


def _tag(address: str) -> str | None:
    return None if address == EVERY else address


def _first(values: Sequence[Raw]) -> Raw:
    return next((value for value in values if value is not None), None)
