"""Contracts as a file to fill in: for each tool, what it is given, what it must give, and an outline of its SQL."""

import textwrap
from collections.abc import Iterator, Sequence

from sayso.agents.steps import Call
from sayso.bot.workspace.workspace import Workspace
from sayso.core.json import JsonObject
from sayso.tools import schema
from sayso.tools.connectors import contracts
from sayso.tools.contract import Tool

CONNECTOR = "database"

_PREFACE = """\
## Connects the agent's tools to your database. Take the `# ` off each tool that you have data for, put your own
## tables and columns in its SQL, and run `sayso doctor`, which tries each read. The bot works with whichever you
## connect, and says so when it needs another.
##
## `:name` is an argument, which is NULL when it is left out. `:now` is the bot's time. A column or argument with a *
## is always there; leave out any other column that you lack. For an API, a spreadsheet or Python in place of SQL,
## see docs/connecting/connectors.md.
##
## A list comes as JSON text. `SELECT value FROM json_each(:name)` gives its items on SQLite, and
## `SELECT json_array_elements_text(:name::json)` on PostgreSQL.
"""
_FORMATS = {"date-time": "a time", "date": "a date", "decimal": "an amount", "file": "a file"}
_WIDTH = 117


def to_fill_in(tools: Sequence[Tool], workspace: Workspace) -> str:
    return "\n".join([_PREFACE, *("".join(f"{line}\n" for line in _block(tool, workspace)) for tool in tools)])


def users_of(tool: Tool, workspace: Workspace) -> list[str]:
    """The intents that call it, and the tools that rely on it: to be guarded, settled or undone."""
    intents = [
        flow.intent
        for agent in workspace.agents.values()
        for flow in agent.flows.values()
        if any(
            isinstance(step, Call) and tool.name in step.tools for each in (flow, *flow.callees) for step in each.steps
        )
    ]
    return [*intents, *(each.name for each in workspace.tools.values() if tool.name in each.related)]


def _block(tool: Tool, workspace: Workspace) -> Iterator[str]:
    given, output = tool.spec.input, tool.spec.output
    into = next((name for name in contracts.lists(output) if name in output.get("required", ())), None)
    row = schema.items(schema.fields(output)[into]) if into else output
    kinds = (kind.spec.known for agent in workspace.agents.values() for kind in agent.types.values())
    if any(known and known.read == tool.name for known in kinds):
        yield "## Connect this one first: every request needs it."
    elif users := users_of(tool, workspace):
        yield from _noted(f"For {', '.join(users)}.")
    if schema.fields(given):
        yield "## Arguments"
        yield from _fields(given, ":")
    if schema.fields(row):
        about = schema.keyword(schema.fields(output)[into], "description") if into else "One row."
        yield from _noted(f"Columns. {about}" if about else "Columns")
        yield from _fields(row, "")
    if tool.writes:
        yield "## If its first statement changes no row, it is refused. See `settle` in docs/connecting/tools.md."
    yield f"# {tool.name}:"
    yield f"#   connector: {CONNECTOR}"
    if into:
        yield f"#   into: {into}"
    yield "#   sql: |"
    yield from (f"#     {line}" for line in (_insert(given, row) if tool.writes else _select(given, row)))


def _select(given: JsonObject, row: JsonObject) -> Iterator[str]:
    yield f"SELECT {_columns(row) or '*'}"
    yield "FROM your_table"
    tests = []
    for name, field in schema.fields(given).items():
        fits = f"IN (SELECT value FROM json_each(:{name}))" if schema.items(field) else f"= :{name}"
        test = {"since": "your_time >= :since", "until": "your_time < :until"}.get(name, f"your_{name} {fits}")
        if name in given.get("required", ()):
            tests.append(test)
        elif name != "language":
            tests.append(f"(:{name} IS NULL OR {test})")
    if tests:
        yield f"WHERE {' AND '.join(tests)}"


def _insert(given: JsonObject, row: JsonObject) -> Iterator[str]:
    names = schema.fields(given)
    yield f"INSERT INTO your_table ({', '.join(f'your_{name}' for name in names)})"
    yield f"VALUES ({', '.join(f':{name}' for name in names)})"
    if columns := _columns(row):
        yield f"RETURNING {columns}"


def _columns(row: JsonObject) -> str:
    # Quoted, since some are words of SQL.
    return ", ".join(f'your_{name} AS "{name}"' for name in row.get("required", ()))


def _fields(record: JsonObject, sign: str, depth: int = 1) -> Iterator[str]:
    for name, field in schema.fields(record).items():
        star = "*" * (name in record.get("required", ()))
        yield from _noted(f"{sign}{name}{star}: {_kind(field)}. {schema.keyword(field, 'description') or ''}", depth)
        if schema.keyword(field, "format") != "file":
            yield from _fields(schema.items(field) or field, "", depth + 1)


def _kind(field: JsonObject) -> str:
    if choices := schema.keyword(field, "enum"):
        return "one of " + ", ".join("NULL" if each is None else str(each) for each in choices)
    kind = _FORMATS.get(schema.keyword(field, "format")) or schema.noun(field)
    kind += " as JSON" * (kind in ("a list", "an object"))
    return kind + ", or NULL" * schema.validator(field).is_valid(None)


def _noted(text: str, depth: int = 0) -> list[str]:
    return [f"## {'  ' * depth}{line}" for line in textwrap.wrap(text, _WIDTH - 2 * depth, subsequent_indent="  ")]
