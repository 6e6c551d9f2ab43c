"""A tag map: the table that says which address of which source is which signal of which device."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from sayso.core.json import Json, JsonObject
from sayso.tools import schema
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.tags import cells
from sayso.tools.connectors.tags.feed import Feed, Level
from sayso.tools.connectors.tags.tag import Kind, Tag, Use, meanings
from sayso.tools.files.columns import Column, Habits
from sayso.tools.files.problems import Mistake, Place, Problems, choose
from sayso.tools.files.source import seconds
from sayso.tools.files.table import Row, column_name, heading_mistakes, read_table, repeated, twice

REQUIRED = ("device", "signal", "source", "address")
_OF_VALUES = ("unit", "scale", "offset", "bit", "values", "max_age")
COLUMNS = (*REQUIRED, *_OF_VALUES, "aliases", "kind", "use", "label", "level", "arguments")
SHARED = "*"
_ON_CHANGE = "on change"
_E = TypeVar("_E", bound=StrEnum)


class TagMap:
    def __init__(self, file: Path, habits: Habits, max_age: float, problems: Problems) -> None:
        self.file = file
        self.problems = problems
        self.tags: list[Tag] = []
        self.devices: dict[str, list[Tag]] = {}
        """Each one's own rows, by its id as it is first written."""
        self.aliases: dict[str, list[str]] = {}
        self.states: dict[str, JsonObject] = {}
        """The signals that some tool reads as other than a number, each with its field."""
        self._habits = habits
        self._max_age = max_age
        self._rows: list[Row] = []
        self._ids: dict[str, str] = {}
        self._unsound: set[str] = set()

    def read(self, sheet: str | None, headings: Mapping[str, str], feeds: Mapping[str, Feed | None]) -> None:
        """Reports every mistake. A feed is None if its own have been reported."""
        ours = {column_name(heading): name for name, heading in headings.items()}
        with self.problems.at(Place(self.file)):
            found = read_table(self.file, [column_name(headings.get(name, name)) for name in REQUIRED], sheet)
            self._rows = [Row(row.place, {ours.get(k, k): cell for k, cell in row.values.items()}) for row in found]
            if not found:
                raise Mistake("This tag map has no rows.", "Add one for each signal.")
        # Any column may be a tool's field, so none may be there twice. `label_zh` is no misspelling of `label`.
        place = Place(self.file)
        self.problems.note((twice(name, place) for name in repeated(self._rows)), place)
        self.problems.note(heading_mistakes(self._rows, set(COLUMNS) - {"label", "level"}), place)
        numbers = {name: self.column(name, schema.NUMBER) for name in ("scale", "offset", "bit")}
        for row in self._rows:
            with self.problems.at(row.place):
                self._add(row, feeds, {name: column.get(row.place) for name, column in numbers.items()})
        for device in self.devices:
            self._read_aliases(device)
            self._check_repeats(self.of(device))

    def id(self, name: str) -> str | None:
        return self._ids.get(name.casefold())

    def of(self, device: str) -> list[Tag]:
        """Its own rows, then those that every device shares. Raises ToolError."""
        if (id := self.id(device)) is None:
            raise ToolError(Code.NOT_FOUND, f"{self.file.name} has no device {device}")
        return self.devices[id] + [tag for tag in self.tags if tag.device == SHARED]

    def witnesses(self, tag: Tag) -> list[Tag]:
        return [each for each in self.tags if vouches(each, tag)] if tag.needs_witness else []

    def column(self, name: str, field: JsonObject) -> dict[Place, Json]:
        """The filled cells of any column, as the type of a tool's field. Reports those that are not."""
        if not (self._rows and name in self._rows[0].values):
            return {}
        column = Column(name, field, self._habits, shown=False)
        with self.problems.at(Place(self.file)):
            values = zip(self._rows, column.read(self._rows), strict=True)
            return {row.place: column.kind.json(value) for row, value in values if value is not None}
        self._unsound.add(name)
        return {}

    def _add(self, row: Row, feeds: Mapping[str, Feed | None], numbers: JsonObject) -> None:
        written = row.cells
        for name in REQUIRED:
            if not written[name]:
                raise Mistake(f"This row has no `{name}`.", "Fill it in, or remove the row.")
        sources = {name.casefold(): name for name in feeds}
        if (source := sources.get(written["source"].casefold())) is None:
            mend = choose(written["source"], feeds, "Declare one in sayso.yaml.")
            raise Mistake(f"There is no source `{written['source']}`.", mend)
        if (feed := feeds[source]) is None:
            return
        kind = _one_of(Kind, "kind", written, Kind.READING)
        if kind.role not in feed.roles:
            fitting = ", ".join(each for each in Kind if each.role in feed.roles)
            raise Mistake(f"A row of `{source}` cannot be of the kind `{kind}`.", f"Write one of these: {fitting}.")
        for name, number in numbers.items():
            if number is None and written.get(name, "").strip("-") and name not in self._unsound:
                raise Mistake(
                    f"`{written[name]}` in the column `{name}` is not a number.", "Mend it, or leave it empty."
                )
        if numbers["scale"] == 0:
            raise Mistake("With a `scale` of 0, every value would be read as 0.", "Leave it empty for 1.")
        if numbers["bit"] is not None and numbers["bit"] not in range(53):
            raise Mistake(f"`{written['bit']}` is not a bit.", "Count from 0, the lowest, up to 52.")
        age = " ".join(re.split(r"[\s_-]+", written.get("max_age", "").casefold()))
        if cells.number(age) is not None:
            raise Mistake(f"`{age}` has no unit.", f"Write it like {age}s or {age}m.")
        feed.watch(written["address"], kind.role)
        device = written["device"].removeprefix("#")
        tag = Tag(
            row=row,
            device=device if device == SHARED else self._ids.setdefault(device.casefold(), device),
            signal=written["signal"] if "." in written["signal"] else column_name(written["signal"]),
            source=source,
            feed=feed,
            address=written["address"],
            kind=kind,
            use=_one_of(Use, "use", written, Use.BOTH),
            unit=written.get("unit") or None,
            scale=numbers["scale"] or 1,
            offset=numbers["offset"] or 0,
            bit=numbers["bit"],
            meanings=meanings(written.get("values", "")),
            max_age=self._max_age if age in ("", _ON_CHANGE) else seconds(age),
            on_change=age == _ON_CHANGE,
            level=_one_of(Level, "level", written, Level.FAULT),
        )
        if tag.device == SHARED and kind is Kind.METHOD:
            raise Mistake("A method cannot be shared by every device.", "Give each device its own row.")
        self.tags.append(tag)
        if tag.device != SHARED:
            self.devices.setdefault(tag.device, []).append(tag)

    def _read_aliases(self, device: str) -> None:
        self.aliases[device] = []
        for tag in self.devices[device]:
            for alias in filter(None, map(str.strip, re.split(r"[;,，；、|]", tag.row.cells.get("aliases", "")))):
                if (owner := self._ids.setdefault(alias.casefold(), device)) != device:
                    self.problems.add(tag.row.place, f"`{alias}` is also a name of {owner}.", "Give each its own.")
                elif alias not in self.aliases[device]:
                    self.aliases[device].append(alias)

    def _check_repeats(self, tags: Sequence[Tag]) -> None:
        """A second row would be passed over, and the signal would silently be the wrong one."""
        seen: dict[tuple[object, ...], Tag] = {}
        for tag in tags:
            for use in (Use.LIVE, Use.HISTORY) if tag.use is Use.BOTH else (tag.use,):
                may_repeat = tag.kind not in (Kind.READING, Kind.METHOD)
                first = seen.setdefault((tag.signal, use), tag)
                if first is not tag and not (may_repeat and _alike(first.kind, tag.kind)):
                    self.problems.add(
                        tag.row.place,
                        f"`{tag.signal}` of {first.device} is also on line {first.row.place.line}.",
                        "Rename one; or set `use` to live on one and history on the other; or make both `largest`.",
                    )
                if tag.kind is Kind.METHOD:
                    break
        for tag in tags:
            if tag.use is not Use.HISTORY and tag.needs_witness and not self.witnesses(tag):
                self.problems.add(
                    tag.row.place,
                    f"No other signal of `{tag.source}` shows that it is still recording {tag.device}.",
                    "Add one that is recorded all the time, or give this one a `max_age`.",
                )


def vouches(witness: Tag, tag: Tag) -> bool:
    """Whether a fresh value of the first shows that a change of the second would have been recorded."""
    is_live = witness.kind in (Kind.READING, Kind.LARGEST, Kind.ONLINE) and witness.use is not Use.HISTORY
    return is_live and not witness.on_change and (witness.feed, witness.device) == (tag.feed, tag.device)


def _alike(one: Kind, other: Kind) -> bool:
    return one is other or {one, other} == {Kind.EVENTS, Kind.CODE}


def _one_of(choices: type[_E], column: str, written: Mapping[str, str], default: _E) -> _E:
    known: Collection[str] = [each.value for each in choices]
    if (word := written.get(column, "").casefold() or default) not in known:
        raise Mistake(f"`{column}` cannot be `{written[column]}`.", choose(word, known))
    return choices(word)
