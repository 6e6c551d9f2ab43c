"""Each kind of YAML file in a workspace, and its schema."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from pydantic.json_schema import models_json_schema

from sayso.agents.spec import AgentSpec, FlowSpec, LayoutSpec
from sayso.agents.support import policy
from sayso.bot.schemas.generator import Generator
from sayso.bot.testing.scripts import ScriptSpec
from sayso.bot.workspace.spec import WorkspaceSpec
from sayso.core.json import Json, JsonObject
from sayso.tools.connectors.bibtex.connector import BibtexSpec, SearchSpec
from sayso.tools.connectors.http.spec import HttpSpec, RouteSpec
from sayso.tools.connectors.mcp.spec import McpSpec, RemoteSpec
from sayso.tools.connectors.mqtt.spec import MqttSpec
from sayso.tools.connectors.mtconnect.connector import MtconnectSpec
from sayso.tools.connectors.opcua.spec import OpcuaSpec
from sayso.tools.connectors.smtp import SmtpSpec
from sayso.tools.connectors.sql.connector import SqlSpec
from sayso.tools.connectors.table.connector import FolderSpec, TableSpec
from sayso.tools.connectors.tags.connector import VIEWS, CallSpec, TagsSpec
from sayso.tools.files.forms import FORM, TEXT
from sayso.tools.files.source import Spec
from sayso.tools.spec import ToolSpec


class Kind(NamedTuple):
    paths: tuple[str, ...]
    """Patterns, from the workspace's folder."""
    holds: str
    """The name of a definition."""
    noun: str
    """What one such thing is called."""
    many: bool = False
    """The file is a mapping of them, by name."""
    has_variables: bool = False


KINDS = {
    "sayso": Kind(("sayso.yaml",), "WorkspaceSpec", "", has_variables=True),
    "connectors": Kind(("agents/*/connectors.yaml",), "Connector", "connector", many=True, has_variables=True),
    "tools": Kind(("tools/*.yaml", "agents/*/tools.yaml"), "ToolSpec", "tool", many=True),
    "agent": Kind(("agents/*/agent.yaml",), "AgentSpec", "agent"),
    "flow": Kind(("agents/*/flows/*.yaml",), "FlowSpec", "flow"),
    "wording": Kind(
        ("wording.yaml", "agents/*/wording.yaml", "agents/*/wording/*.yaml"), "Wording", "phrase", many=True
    ),
    "tests": Kind(("tests/**/*.yaml",), "ScriptSpec", "test", many=True),
    "shop-policy": Kind((policy.FILE,), "Policy", "policy"),
}
_CONNECTORS = (
    HttpSpec,
    SqlSpec,
    McpSpec,
    FolderSpec,
    SmtpSpec,
    TagsSpec,
    OpcuaSpec,
    MtconnectSpec,
    MqttSpec,
    BibtexSpec,
)
_OF_FILES = (WorkspaceSpec, ToolSpec, AgentSpec, FlowSpec, LayoutSpec, ScriptSpec, policy.Policy)
_OF_BINDINGS = (RouteSpec, RemoteSpec, TableSpec, SearchSpec, CallSpec)
_PREFIX = "#/definitions/"
_VARIABLE = {"type": "string", "pattern": r"\$\{"}


def schema_of(name: str) -> JsonObject:
    """In draft 7, which is what editors know best. It takes a file's shape; `sayso check` also follows its names."""
    kind, known = KINDS[name], definitions()
    root = ref_to(kind.holds)
    needed = [kind.holds]
    for each in needed:
        needed += [name for name in dict.fromkeys(map(referred, nodes(known[each]))) if name and name not in needed]
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **(_mapping(root) if kind.many else {"allOf": [root]}),
        "definitions": {each: known[each] for each in needed},
    }
    return _with_variables(schema) if kind.has_variables else schema


@functools.cache
def definitions() -> dict[str, JsonObject]:
    specs: tuple[type[Spec], ...] = (*_OF_FILES, *_CONNECTORS, *_OF_BINDINGS)
    refs, made = models_json_schema(
        [(spec, "validation") for spec in specs], ref_template=_PREFIX + "{model}", schema_generator=Generator
    )
    known: dict[str, JsonObject] = made["$defs"]
    ref = {spec: refs[spec, "validation"] for spec in specs}
    own = {spec: known[referred(ref[spec])] for spec in specs}

    for node in [node for node in nodes(known) if node.get(FORM) == "wording"]:
        node["anyOf"] = [ref_to("Wording"), {"type": "null"}]
    layout = {"anyOf": [TEXT, ref[LayoutSpec]]}
    known["Wording"] = {"anyOf": [TEXT, _mapping({"anyOf": [layout, {"type": "array", "items": layout}]})]}
    types = {own[spec]["properties"]["type"]["const"]: ref[spec] for spec in _CONNECTORS}
    # One with no `type` holds fields to lay over an agent's connector.
    known["Connector"] = {
        "type": "object",
        "properties": {"type": {"enum": list(types), "description": "The kind of system, which decides its fields."}},
        "allOf": [
            {"if": {"properties": {"type": {"const": name}}, "required": ["type"]}, "then": fields}
            for name, fields in types.items()
        ],
    }

    # These specs keep a part as it was written, and hand it to another.
    agents = _mapping({"anyOf": [ref[AgentSpec], {"type": "null"}]})
    for spec, field, form in (
        (WorkspaceSpec, "agents", {"anyOf": [{"type": "array", "items": TEXT}, agents]}),
        (WorkspaceSpec, "connectors", _mapping(ref_to("Connector"))),
        (AgentSpec, "flows", _mapping(ref[FlowSpec])),
        (ToolSpec, "http", {"anyOf": [TEXT, ref[RouteSpec]]}),
        (ToolSpec, "mcp", {"anyOf": [TEXT, ref[RemoteSpec]]}),
        (ToolSpec, "table", {"anyOf": [TEXT, ref[TableSpec]]}),
        (ToolSpec, "bibtex", ref[SearchSpec]),
        (ToolSpec, "tags", {"anyOf": [{"enum": list(VIEWS)}, ref[CallSpec]]}),
    ):
        fields = own[spec]["properties"]
        fields[field] = form | {"description": fields[field]["description"]}
    # A contract or an OpenAPI file may supply `effect` and `path`.
    del own[ToolSpec]["required"], own[RouteSpec]["required"]
    return known


def referred(schema: JsonObject) -> str:
    """The name of the definition that it refers to, or nothing."""
    return str(schema.get("$ref", "")).removeprefix(_PREFIX)


def nodes(value: Json) -> Iterator[JsonObject]:
    """Every mapping within a value, the outer first."""
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nodes(part)


def ref_to(name: str) -> JsonObject:
    return {"$ref": _PREFIX + name}


def _mapping(values: JsonObject) -> JsonObject:
    return {"type": "object", "additionalProperties": values}


def _with_variables(schema: JsonObject) -> JsonObject:
    """Any single value may be a `${VARIABLE}`, whatever it must look like afterwards."""
    made = dict(schema)
    for key in ("definitions", "properties", "patternProperties"):
        if key in made:
            made[key] = {name: _with_variables(part) for name, part in made[key].items()}
    for key in ("additionalProperties", "items"):
        if isinstance(made.get(key), dict):
            made[key] = _with_variables(made[key])
    if "anyOf" in made:
        made["anyOf"] = [_with_variables(part) for part in made["anyOf"]]
    if made.get("type") in ("boolean", "integer", "number") or made.keys() & {"enum", "pattern", "minLength"}:
        notes = {key: made.pop(key) for key in ("description", "default") if key in made}
        return notes | {"anyOf": [made, _VARIABLE]}
    return made
