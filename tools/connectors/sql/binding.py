"""One tool's statements, run in one transaction, which a read never commits."""

import re
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

import sqlalchemy
from sqlalchemy.exc import DBAPIError

from sayso.core.json import Json, JsonObject
from sayso.tools import schema, threads
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors import contracts, rows
from sayso.tools.connectors.sql.dialects import Dialect, reason
from sayso.tools.connectors.sql.values import parameter, reader
from sayso.tools.spec import Effect, ToolSpec


class SqlBinding:
    """The last statement to return rows gives the output."""

    def __init__(
        self, spec: ToolSpec, database: Dialect, connect: Callable[[datetime], sqlalchemy.Connection], simulated: bool
    ) -> None:
        self.statements = [database.statement(sql) for sql in spec.sql]
        self.fingerprint = database.engine.url.difference_update_query(["password"]).render_as_string()
        self.simulated = simulated
        self._database = database
        self._connect = connect
        self._writes = spec.effect is not Effect.READ
        self._commits_itself = any(re.search(r"(?i)\bcommit\b|^\s*end\b", sql) for sql in spec.sql)
        self._seconds = spec.timeout
        self._into = spec.into
        self._inputs = schema.fields(spec.input)
        self._columns = rows.columns(contracts.as_sent(spec), spec.into)

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        deadline = time.monotonic() + self._seconds
        for name, field in self._inputs.items():
            if args.get(name) and context.files and schema.keyword(field, "format") == "file":
                args = args | {name: (await context.files.open(args[name])).content}
        found = await threads.call(context.key, lambda: self._transact(args, context, deadline))
        if self._writes and not found and not self._into:
            return {}
        return rows.output(found, self._into)

    def _transact(self, args: JsonObject, context: Context, deadline: float) -> list[JsonObject]:
        zone = self._database.zone
        given = {name: parameter(args.get(name), field, zone) for name, field in self._inputs.items()}
        values = {"now": context.now.astimezone(zone), "key": context.key} | given
        found: list[JsonObject] = []
        done = 0
        with self._connect(context.now) as connection:
            try:
                with self._database.limited(connection, deadline, writes=self._writes):
                    for statement in self.statements:
                        self._check_time(deadline)
                        result = self._database.execute(connection, statement, values)
                        done += 1
                        found = self._rows(result) if result.returns_rows else found
                        if self._writes and done == 1 and not (found if result.returns_rows else result.rowcount):
                            raise ToolError(Code.REFUSED, "the first statement matched no row")
                    if self._writes:
                        # By now somebody may have looked for the write, and been told that it did not happen.
                        self._check_time(deadline)
                        connection.commit()
            except DBAPIError as error:
                self._check_time(deadline)
                undone = (done == 0 or self._database.undid_everything(error)) and not self._commits_itself
                turned_down = self._writes and undone and not error.connection_invalidated
                raise ToolError(Code.REJECTED if turned_down else Code.ERROR, reason(error)) from None
        return found

    def _check_time(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise ToolError(Code.TIMEOUT, f"stopped after {self._seconds:g} s") from None

    def _rows(self, result: sqlalchemy.CursorResult[Any]) -> list[JsonObject]:
        zone = self._database.zone
        readers = [(name, reader(self._columns.get(name, schema.ANY), zone)) for name in list(result.keys())]
        found = result.fetchmany(rows.MOST + 1)
        rows.check_count(len(found))
        try:
            return [
                {name: None if cell is None else read(cell) for (name, read), cell in zip(readers, row, strict=True)}
                for row in found
            ]
        except (ValueError, TypeError) as error:
            raise ToolError(Code.BAD_OUTPUT, str(error)) from error
