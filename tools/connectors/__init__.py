"""The ways to a real system. A connector holds the connections; each tool that names it gets a binding."""

import importlib.util
from collections.abc import Mapping
from datetime import tzinfo
from typing import Protocol, runtime_checkable

from sayso.core.clock import Clock
from sayso.tools.calls import Binding, Context
from sayso.tools.connectors.contracts import abandoned
from sayso.tools.files.functions import Functions
from sayso.tools.files.problems import choose
from sayso.tools.files.source import Source
from sayso.tools.spec import ToolSpec

# Each field of a tool that only one type of connector reads.
_FIELDS = {
    "sql": "sql",
    "http": "http",
    "operation": "http",
    "mcp": "mcp",
    "table": "table",
    "tags": "tags",
    "bibtex": "bibtex",
}
_TYPES = {*_FIELDS.values(), "opcua", "mtconnect", "mqtt", "smtp"}
# By type, which is also the name of its extra.
_EXTRAS = {"mcp": ("mcp", "MCP"), "opcua": ("asyncua", "OPC UA"), "mqtt": ("aiomqtt", "MQTT")}


class Connector(Protocol):
    kind: str
    """Its `type` in sayso.yaml."""

    def complete(self, name: str, source: Source) -> Source:
        """A tool as it is written, laid over whatever contract the connector can supply for it."""

    async def probe(self, context: Context) -> list[str]:
        """Try the system, changing nothing. Returns what is wrong or soon will be, each with its mend."""

    def bind(self, spec: ToolSpec, source: Source) -> Binding | None:
        """Reports what is wrong with the tool's part for this connector. Touches no system."""

    async def close(self) -> None:
        """It connects afresh if it is used again."""


@runtime_checkable
class Listening(Protocol):
    def start(self, clock: Clock) -> None:
        """Called as the bot starts, so that it hears what happens before it is first asked."""


@runtime_checkable
class Leading(Protocol):
    def lead(self, leading: bool) -> None:
        """Among replicas, only the one that leads may use what the source allows only one client. It leads at first."""


@runtime_checkable
class Lending(Protocol):
    def lend(self, function: Binding, spec: ToolSpec) -> Binding:
        """The function, with the connector's connections at its disposal."""


def build(
    written: Mapping[str, Source], functions: Functions, zone: tzinfo, kept: Mapping[str, Connector]
) -> dict[str, Connector | None]:
    """One is None once its mistakes have been reported. Those that are `kept` are not built again."""
    maps = {name: at for name, at in written.items() if at["type"].data == "tags"}
    built = {name: kept.get(name) or _build(at, functions, zone) for name, at in written.items() if name not in maps}
    if not maps:
        return built
    from sayso.tools.connectors.tags import connector as tags

    return built | {name: tags.build(at, built, zone) for name, at in maps.items()}


def _build(source: Source, functions: Functions, zone: tzinfo) -> Connector | None:
    if (kind := str(source["type"].data)) in _EXTRAS and importlib.util.find_spec(_EXTRAS[kind][0]) is None:
        mend = f"Install the extra: pip install 'sayso[{kind}]'"
        source["type"].report(f"The {_EXTRAS[kind][1]} library is missing.", mend)
        return None
    match source["type"].data:
        case "sql":
            from sayso.tools.connectors.sql import connector as sql

            return sql.build(source, functions, zone)
        case "http":
            from sayso.tools.connectors.http import connector as http

            return http.build(source)
        case "mcp":
            from sayso.tools.connectors.mcp import connector as mcp

            return mcp.build(source)
        case "table":
            from sayso.tools.connectors.table import connector as table

            return table.build(source, zone)
        case "bibtex":
            from sayso.tools.connectors.bibtex import connector as bibtex

            return bibtex.build(source)
        case "opcua":
            from sayso.tools.connectors.opcua import connector as opcua

            return opcua.build(source)
        case "mtconnect":
            from sayso.tools.connectors.mtconnect import connector as mtconnect

            return mtconnect.build(source)
        case "mqtt":
            from sayso.tools.connectors.mqtt import connector as mqtt

            return mqtt.build(source, zone)
        case "smtp":
            from sayso.tools.connectors import smtp

            return smtp.build(source)
        case other:
            text = "This connector has no `type`." if other is None else f"`{other}` is not a type of connector."
            source["type"].report(text, choose(other, _TYPES))
            return None


def complete(name: str, source: Source, connectors: Mapping[str, Connector | None]) -> Source:
    """A tool with whatever its connector supplies. One that counted on the wrong connector parses to None."""
    if not _has_its_connector(source, connectors):
        return source if source["effect"].data else abandoned(source)
    connector = connectors.get(str(source["connector"].data))
    return connector.complete(name, source) if connector else source


def bind(
    spec: ToolSpec, source: Source, connectors: Mapping[str, Connector | None], functions: Functions
) -> Binding | None:
    """A tool's binding. None if it names no function and no connector, or names them wrongly."""
    if not _has_its_connector(source, connectors):
        return None
    connector = connectors.get(spec.connector or "")
    if spec.function:
        function = _function(spec.function, spec, source["function"], functions)
        return connector.lend(function, spec) if function and isinstance(connector, Lending) else function
    return connector.bind(spec, source) if connector else None


def _has_its_connector(tool: Source, connectors: Mapping[str, Connector | None]) -> bool:
    """Whether the tool needs no connector, or names a sound one that reads its fields."""
    written = [field for field in (*_FIELDS, "into") if tool[field].data is not None]
    if tool["connector"].data is None:
        fitting = "" if tool["function"].data else choose("", connectors, "Declare one in sayso.yaml.")
        for field in written:
            mend = f"Add `connector:`. {fitting}" if fitting else "Remove it, or `function`."
            tool[field].report(f"`{field}` is for a tool on a connector, and this one names none.", mend)
        return not written
    if tool["function"].data and (written or not isinstance(connectors.get(str(tool["connector"].data)), Lending)):
        tool["function"].report("A tool has a `function` or a `connector`, not both.", "Remove one.")
        return False
    if (name := str(tool["connector"].data)) not in connectors:
        mend = choose(name, connectors, "Declare it under `connectors:` in sayso.yaml.")
        tool["connector"].report(f"There is no connector `{name}`.", mend)
    if (connector := connectors.get(name)) is None:
        return False
    foreign = [field for field in written if _FIELDS.get(field, connector.kind) != connector.kind]
    for field in foreign:
        tool[field].report(
            f"`{field}` is for a connector of type {_FIELDS[field]}, but `{name}` is of type {connector.kind}.",
            f"Write `{connector.kind}:` in its place, or name another connector."
            if connector.kind in _FIELDS
            else "Name the connector of type tags.",
        )
    return not foreign


def _function(name: str, spec: ToolSpec, source: Source, functions: Functions) -> Binding | None:
    with source.checking():
        function = functions.get(name)
        takes, given = function.input, spec.input.get("properties", {})
        for each in given.keys() - takes["properties"].keys() if not takes["additionalProperties"] else ():
            source.report(f"`{name}` has no parameter `{each}`.", "Add it, as `input` has it.")
        for each in set(takes["required"]) - set(spec.input.get("required", ())):
            source.report(
                f"`{name}` needs `{each}`, which `input` does not require.", "Require it, or give it a default."
            )
        return function
    return None
