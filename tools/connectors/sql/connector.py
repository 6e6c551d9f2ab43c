"""An SQL connector: its database, and the simulator that may stand behind it."""

import threading
from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any, Literal

import sqlalchemy
from sqlalchemy.exc import DBAPIError

from sayso.tools import schema, threads
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors import rows
from sayso.tools.connectors.sql.binding import SqlBinding
from sayso.tools.connectors.sql.dialects import GIVEN, Dialect, open_database, reason
from sayso.tools.files.functions import Functions
from sayso.tools.files.problems import choose
from sayso.tools.files.source import Source, Spec, Zone
from sayso.tools.spec import Effect, ToolSpec


class SqlSpec(Spec):
    type: Literal["sql"]
    url: str
    """As SQLAlchemy writes it, such as `postgresql://bot:${PASSWORD}@db/plant`."""
    timezone: Zone | None = None
    """The zone of the database's times that name none. The workspace's, unless given."""
    simulator: str | None = None
    """A function that brings a made-up database up to the clock before each call."""


def build(source: Source, functions: Functions, zone: tzinfo) -> "SqlConnector | None":
    if (spec := source.parse(SqlSpec)) is None:
        return None
    simulator = None
    if spec.simulator:
        with source["simulator"].checking():
            simulator = functions.raw(spec.simulator)
    with source["url"].checking():
        return SqlConnector(open_database(spec.url, source.place.file.parent, spec.timezone or zone), simulator)
    return None


class SqlConnector:
    kind = "sql"

    def __init__(self, database: Dialect, simulator: Callable[..., Any] | None) -> None:
        self.database = database
        self._simulator = simulator
        self._simulating = threading.Lock()

    def complete(self, name: str, source: Source) -> Source:
        return source

    async def probe(self, context: Context) -> list[str]:
        try:
            await threads.call("", lambda: self._connect(context.now).close())
        except ToolError as error:
            return [f"The database cannot be reached: {error}. Check its `url`."]
        return []

    def bind(self, spec: ToolSpec, source: Source) -> SqlBinding:
        known = [*schema.fields(spec.input), "now", *(["key"] if spec.effect is not Effect.READ else [])]
        if not spec.sql:
            source["connector"].report("A tool on an SQL connector needs a statement.", "Add `sql:`.")
        binding = SqlBinding(spec, self.database, self._connect, simulated=self._simulator is not None)
        for index, statement in enumerate(binding.statements):
            for name in {name.removesuffix(GIVEN) for name in statement.compile().params} - set(known):
                source["sql"][index].report(f"`:{name}` is not an argument of this tool.", choose(name, known))
        rows.check(spec, source, "sql")
        return binding

    async def close(self) -> None:
        self.database.engine.dispose()

    def _connect(self, now: datetime) -> sqlalchemy.Connection:
        if self._simulator:
            try:
                with self._simulating, self.database.engine.begin() as connection:
                    self._simulator(connection, now.astimezone(self.database.zone))
            except DBAPIError as error:
                raise ToolError(Code.UNREACHABLE, reason(error)) from error
        return self.database.connect()
