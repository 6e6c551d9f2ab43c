"""What differs between databases: how to reach one, and how to hold a transaction to a tool's limits."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, tzinfo
from decimal import Decimal
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError

from sayso.core.network import CA_FILE, Network
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.sql.stored_times import StoredTimes
from sayso.tools.files.problems import Mistake

GIVEN = "__given"
"""Ends the name of a parameter that tells only whether an argument was given."""

_PSYCOPG = ("postgres", "postgresql", "postgresql+psycopg")
# One for each thread that may be making a call.
_CONNECTIONS = 32
# Without these, libpq waits for minutes on a host that has gone silent, and holds a thread meanwhile.
_LIBPQ = {"connect_timeout": "5", "keepalives_idle": "10", "keepalives_interval": "5", "tcp_user_timeout": "30000"}


class Dialect:
    """A database that sayso knows nothing special of."""

    def __init__(self, url: sqlalchemy.URL, zone: tzinfo) -> None:
        self.zone = zone
        in_memory = url.get_backend_name() == "sqlite" and not url.database
        pool = {} if in_memory else {"pool_size": _CONNECTIONS, "max_overflow": -1, "pool_use_lifo": True}
        self.engine = sqlalchemy.create_engine(url, hide_parameters=True, pool_pre_ping=True, **pool)

    def connect(self) -> sqlalchemy.Connection:
        try:
            return self.engine.connect()
        except DBAPIError as error:
            distrusted = re.search("certificate verify failed|root certificate file", reason(error))
            mend = f" (put its issuer's certificate in {CA_FILE}, or in the URL's sslrootcert)" if distrusted else ""
            raise ToolError(Code.UNREACHABLE, reason(error) + mend) from None

    def statement(self, sql: str) -> sqlalchemy.TextClause:
        return sqlalchemy.text(sql)

    def parameters(self, values: dict[str, object]) -> dict[str, object]:
        return values

    def execute(
        self, connection: sqlalchemy.Connection, statement: sqlalchemy.TextClause, values: dict[str, object]
    ) -> sqlalchemy.CursorResult[Any]:
        return connection.execute(statement, self.parameters(values))

    @contextmanager
    def limited(self, connection: sqlalchemy.Connection, deadline: float, *, writes: bool) -> Iterator[None]:
        """Until the end of the block, statements stop at the deadline, and those of a read can change nothing."""
        yield

    def undid_everything(self, error: DBAPIError) -> bool:
        """Whether an error proves that the whole transaction was rolled back. Not every table can be."""
        return False


class Sqlite(Dialect):
    def __init__(self, url: sqlalchemy.URL, zone: tzinfo) -> None:
        super().__init__(url, zone)
        self._times = StoredTimes(zone)

    def execute(
        self, connection: sqlalchemy.Connection, statement: sqlalchemy.TextClause, values: dict[str, object]
    ) -> sqlalchemy.CursorResult[Any]:
        times = {name: value for name, value in values.items() if isinstance(value, datetime)}
        statement, more = self._times.fit(connection, statement, times)
        return super().execute(connection, statement, values | more)

    def connect(self) -> sqlalchemy.Connection:
        if (file := self.engine.url.database) and not Path(file).exists():
            # SQLite would make an empty file, and then report a missing table.
            raise ToolError(Code.UNREACHABLE, f"there is no database at {file}")
        return super().connect()

    def parameters(self, values: dict[str, object]) -> dict[str, object]:
        def stored(value: object) -> object:
            if isinstance(value, datetime):
                # SQLite compares times as text, in the form that its own datetime() writes.
                return value.replace(tzinfo=None).isoformat(" ")
            return format(value, "f") if isinstance(value, Decimal) else value

        return {name: stored(value) for name, value in values.items()}

    @contextmanager
    def limited(self, connection: sqlalchemy.Connection, deadline: float, *, writes: bool) -> Iterator[None]:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        driver.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
        # A rollback is not enough for a read, as the driver opens no transaction for DROP or WITH.
        driver.execute(f"PRAGMA query_only = {not writes}")
        try:
            yield
        finally:
            if not connection.invalidated:
                driver.set_progress_handler(None, 0)
                driver.execute("PRAGMA query_only = false")


class Postgresql(Dialect):
    _LIMITS = sqlalchemy.text(
        "SELECT set_config('statement_timeout', :milliseconds, true), set_config('TimeZone', :zone, true),"
        " CASE WHEN :reads THEN set_config('transaction_read_only', 'on', true) END"
    )

    def statement(self, sql: str) -> sqlalchemy.TextClause:
        # PostgreSQL cannot infer a type for `$1 IS NULL`, and a cast there would fix it for every other use of $1.
        sql = re.sub(r"(?i)(?<![:\w\\]):(\w+)(?=\s+IS\s+(NOT\s+)?NULL\b)", rf"CAST(:\1{GIVEN} AS boolean)", sql)
        # SQLAlchemy does not see a parameter that a cast follows at once.
        return sqlalchemy.text(re.sub(r"(?<![:\w\\]):(\w+)::", r"(:\1)::", sql))

    def parameters(self, values: dict[str, object]) -> dict[str, object]:
        return values | {name + GIVEN: None if value is None else True for name, value in values.items()}

    @contextmanager
    def limited(self, connection: sqlalchemy.Connection, deadline: float, *, writes: bool) -> Iterator[None]:
        milliseconds = max(1, round((deadline - time.monotonic()) * 1000) + 1)
        try:
            # The zone decides how a moment meets a column that has none.
            connection.execute(
                self._LIMITS, {"milliseconds": str(milliseconds), "zone": str(self.zone), "reads": not writes}
            )
        except DBAPIError as error:
            raise ToolError(Code.UNREACHABLE, reason(error)) from None
        yield

    def undid_everything(self, error: DBAPIError) -> bool:
        # Data, constraint, conflict, syntax or rights, and RAISE. 40003 says itself that the outcome is unknown.
        state = getattr(error.orig, "sqlstate", None) or ""
        return state[:2] in ("22", "23", "40", "42", "P0") and state != "40003"


def reason(error: DBAPIError) -> str:
    """Later lines quote the statement and the rows' values."""
    return str(error.orig).partition("\n")[0]


def _issuers(url: sqlalchemy.URL) -> dict[str, str]:
    """Only where the certificate is to be checked: given issuers, libpq checks it in its other modes too."""
    checked = url.query.get("sslmode", os.environ.get("PGSSLMODE")) in ("verify-ca", "verify-full")
    ca_file = Network.of().ca_file
    return {"sslrootcert": ca_file} if ca_file and checked and "PGSSLROOTCERT" not in os.environ else {}


def open_database(written: str, folder: Path, zone: tzinfo) -> Dialect:
    """Connects to nothing yet."""
    try:
        url = sqlalchemy.make_url(written)
        if url.drivername in _PSYCOPG:
            return Postgresql(
                url.set(drivername="postgresql+psycopg", query={**_LIBPQ, **_issuers(url), **url.query}), zone
            )
        if url.get_backend_name() == "sqlite":
            return Sqlite(url.set(database=str(folder / url.database)) if url.database else url, zone)
        return (Postgresql if url.get_backend_name() == "postgresql" else Dialect)(url, zone)
    except NoSuchModuleError:
        raise Mistake(
            f"SQLAlchemy knows no database `{url.drivername}`.", "Check its spelling, or install its dialect."
        ) from None
    except (ArgumentError, ValueError):
        raise Mistake("This is not a database URL.", "Write it like postgresql://user:${PASSWORD}@host/name.") from None
    except ImportError as error:
        ours = url.drivername in _PSYCOPG
        mend = "Install the extra: pip install 'sayso[postgresql]'" if ours else "Install it beside sayso."
        raise Mistake(f"This database's driver is missing: {error}.", mend) from None
