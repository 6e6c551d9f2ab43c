"""A connector of type `tags`: a tag map over other connectors."""

from collections.abc import Mapping
from datetime import tzinfo
from pathlib import Path, PurePath
from typing import Literal

from sayso.core.clock import Clock
from sayso.core.json import JsonObject
from sayso.tools import schema
from sayso.tools.calls import Binding, Context
from sayso.tools.connectors import contracts, rows
from sayso.tools.connectors.table.connector import TableConnector
from sayso.tools.connectors.tags import probe, views
from sayso.tools.connectors.tags.exports import ExportRows
from sayso.tools.connectors.tags.feed import Feed, Role
from sayso.tools.connectors.tags.logs import Log, LogSpec
from sayso.tools.connectors.tags.methods import Call
from sayso.tools.connectors.tags.tagmap import COLUMNS, TagMap
from sayso.tools.files.columns import Habits
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import Source, Spec, Wait
from sayso.tools.spec import Effect, Method, ToolSpec

VIEWS: dict[str, type[views.View]] = {
    "devices": views.Devices,
    "signals": views.Signals,
    "latest": views.Now,
    "changes": views.Changes,
    "readings": views.Readings,
    "events": views.Happened,
    "news": views.Newest,
}


def _listed(**fields: JsonObject) -> JsonObject:
    return {"type": "array", "items": schema.record(**fields)}


_TEXT = {"type": "string"}
_NEWS = {
    "input": schema.record(cursor={"type": ["string", "null"]}, language=_TEXT),
    "output": schema.record(
        cursor=_TEXT,
        events=_listed(device=_TEXT, at=schema.TIME, code=_TEXT, level=_TEXT, text=_TEXT),
        missed=_listed(device=_TEXT, since=schema.TIME, until=schema.TIME, why=_TEXT),
        down={"type": "array", "items": _TEXT},
    ),
}


class TagsSpec(Spec):
    type: Literal["tags"]
    map: str = "tags.csv"
    """The tag map, as a CSV file or a workbook."""
    sheet: str | None = None
    """The map's sheet in a workbook."""
    columns: dict[str, str] = {}
    """The heading of each column that the map has under another name."""
    decimal: Literal[".", ","] | None = None
    """The map's decimal mark."""
    max_age: Wait = 300
    """How long a value counts, unless its row says."""
    sources: dict[str, LogSpec] = {}
    """Historians and exported files, by the name that the map gives as `source`."""


class CallSpec(Spec):
    call: str
    """The signal whose method is called."""


def build(source: Source, others: Mapping[str, object], zone: tzinfo) -> "TagsConnector | None":
    """`others` are the workspace's other connectors, of which one with mistakes is None."""
    if (spec := source.parse(TagsSpec)) is None:
        return None
    for name in spec.columns.keys() - set(COLUMNS):
        source["columns"][name].report(f"A tag map has no column `{name}`.", choose(name, COLUMNS))
    feeds: dict[str, Feed | None] = {
        name: each for name, each in others.items() if each is None or isinstance(each, Feed)
    }
    for name, log in spec.sources.items():
        taken, feeds[name] = feeds.get(name), None
        with source["sources"][name].checking():
            if taken:
                raise Mistake(f"`{name}` is also the name of a connector.", "Rename one.")
            feeds[name] = _log(log, others)
    file: Path = source.place.file.parent / spec.map
    tags = TagMap(file, Habits(zone, spec.decimal, None), spec.max_age, source.problems)
    tags.read(spec.sheet, spec.columns, feeds)
    return TagsConnector(tags)


def _log(spec: LogSpec, others: Mapping[str, object]) -> Log | None:
    if spec.connector not in others:
        raise Mistake(f"There is no connector `{spec.connector}`.", choose(spec.connector, others, "Declare it."))
    if spec.code and (spec.value or spec.quality):
        raise Mistake("A source has either events, with `code`, or readings.", "Make two sources of it.")
    if not spec.code and (spec.text or spec.level or spec.cleared or spec.active):
        raise Mistake("This source of events has no `code`.", "Name the column of their codes.")
    if spec.value and not spec.tag:
        raise Mistake("Nothing tells whose `value` a row holds.", "Add `tag:`, or name columns in the map instead.")
    if (connector := others[spec.connector]) is None:
        return None
    if isinstance(connector, TableConnector):
        if not spec.file or spec.table or PurePath(spec.file).is_absolute() or not spec.time:
            raise Mistake("This source needs a `file` in its connector's folder.", "Write it like `file: log-*.csv`.")
        return Log(spec, ExportRows(spec, connector.folder, connector.habits))
    if getattr(connector, "kind", None) != "sql":
        raise Mistake(f"`{spec.connector}` is neither of type sql nor table.", "Name it in the map itself.")
    if not spec.table or spec.file or len(spec.time) != 1:
        raise Mistake("This source needs a `table` and one `time` column.", "Name a table or a view, and no `file`.")
    from sayso.tools.connectors.sql.connector import SqlConnector
    from sayso.tools.connectors.tags.database import DatabaseRows

    assert isinstance(connector, SqlConnector)
    return Log(spec, DatabaseRows(spec, connector.database))


class TagsConnector:
    kind = "tags"

    def __init__(self, tags: TagMap) -> None:
        self._map = tags

    def start(self, clock: Clock) -> None:
        for feed in dict.fromkeys(tag.feed for tag in self._map.tags):
            feed.start(clock)

    def complete(self, name: str, source: Source) -> Source:
        view = source["tags"].data
        contract: JsonObject = {"effect": (Effect.IRREVERSIBLE if isinstance(view, dict) else Effect.READ).value}
        if view == "news":
            contract |= _NEWS
        elif isinstance(output := source["output"].data, dict) and isinstance(needed := output.get("required"), list):
            contract["into"] = next((name for name in contracts.lists(output) if name in needed), None)
        return source.over(contracts.generated(contract, source))

    def bind(self, spec: ToolSpec, source: Source) -> Binding | None:
        at = source["tags"] if spec.tags else source["connector"]
        if isinstance(spec.tags, dict):
            return self._call(spec, source)
        if not isinstance(spec.tags, str) or spec.tags not in VIEWS:
            mend = choose(spec.tags or "", [*VIEWS, "{call: SIGNAL}"])
            at.report("A tool on a tag map says under `tags` what it reads.", mend)
            return None
        if spec.effect is not Effect.READ:
            at.report(f"`tags: {spec.tags}` only reads.", "For a write, name a method: `tags: {call: SIGNAL}`.")
        rows.check(spec, source, "tags")
        if not spec.into and spec.tags not in ("latest", "news"):
            at.report(f"`tags: {spec.tags}` gives a list.", "Declare it under `output`, and name it in `into`.")
        view = VIEWS[spec.tags](spec, self._map)
        for name in view.needs:
            if name not in (spec.input.get("required", ()) if name != "cursor" else schema.fields(spec.input)):
                at.report(f"`tags: {spec.tags}` needs the argument `{name}`.", "Require it under `input`.")
        view.check()
        return view

    def _call(self, spec: ToolSpec, source: Source) -> Call | None:
        if (call := source["tags"].parse(CallSpec)) is None:
            return None
        if spec.effect is Effect.READ:
            source["tags"].report("A method may change anything, and a read is tried again.", "Make this a write.")
        if spec.settle and spec.settle.by is Method.IDEMPOTENT:
            source["settle"].report("A method that is called again is carried out again.", "Write `settle: ask`.")
        if "device" not in spec.input.get("required", ()):
            source["tags"].report("A call needs the argument `device`.", "Require it under `input`.")
        methods = {tag.signal for tag in self._map.tags if tag.kind.role is Role.METHOD}
        if call.call not in methods and not source.problems.found:
            mend = choose(call.call, methods, "Add a row of the kind `method`, or remove this tool.")
            source["tags"].report(f"{self._map.file.name} has no method `{call.call}`.", mend)
        return Call(call.call, spec, self._map)

    async def probe(self, context: Context) -> list[str]:
        return await probe.troubles(self._map, context.now.timestamp())

    async def close(self) -> None:
        """Its sources are connectors, and are closed as such."""
