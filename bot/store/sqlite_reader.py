"""Reading the SQLite store."""

import functools
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sayso.bot.store import sqlite_file
from sayso.bot.store.port import Entry, Kept, Part, Record, StoreError

_LAST_CHARACTER = "\U0010ffff"
_PAGE = 500
_SURVEYS = {
    Part.STREAMS: "SELECT stream, stream, written, state FROM streams WHERE stream > ? ORDER BY stream LIMIT ?",
    Part.RECORDS: "SELECT key, key, version, body FROM records WHERE key > ? ORDER BY key LIMIT ?",
    Part.VAULT: "SELECT rowid, key, written, NULL, owner FROM vault WHERE rowid > ? ORDER BY rowid LIMIT ?",
}


def read(db: sqlite3.Connection, sql: str, *values: object) -> list[Any]:
    try:
        return db.execute(sql, values).fetchall()
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read the store: {error}") from error


def stored(db: sqlite3.Connection, key: str) -> Record | None:
    rows = read(db, "SELECT key, version, body FROM records WHERE key = ?", key)
    return Record(*rows[0]) if rows else None


class SqliteReader:
    """Takes no lock and changes nothing, so it works beside a running server."""

    def __init__(self, path: Path) -> None:
        try:
            self._db = sqlite_file.read_only(path)
            sqlite_file.check_open(self._db, path)
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {error}") from error

    async def scan(
        self, index: str, prefix: str = "", cursor: str = "", *, limit: int = 100, reverse: bool = False
    ) -> Sequence[Record]:
        start = cursor.split("\0") if cursor else (prefix + _LAST_CHARACTER if reverse else prefix, "")
        end = prefix if reverse else prefix + _LAST_CHARACTER
        rows = self._read(_scan(reverse), index, *start, end, limit)
        return [Record(key, version, body, f"{term}\0{key}") for key, version, body, term in rows]

    async def get(self, key: str) -> Record | None:
        return stored(self._db, key)

    async def tail(self, cursor: str = "", *, run: str | None = None, limit: int = 1000) -> Sequence[Entry]:
        of_run, runs = ("", ()) if run is None else ("run = ? AND", (run,))
        rows = self._read(
            f"SELECT run, body, position FROM journal WHERE {of_run} position > ? ORDER BY position LIMIT ?",
            *(*runs, int(cursor or 0), limit),
        )
        return [Entry(run, body, str(position)) for run, body, position in rows]

    async def head(self) -> str:
        return str(self._read("SELECT max(position) FROM journal")[0][0] or "")

    async def backlog(self) -> set[str]:
        return {stream for (stream,) in self._read("SELECT DISTINCT stream FROM mail")}

    async def reveal(self, owner: str, key: str) -> bytes | None:
        rows = self._read("SELECT body FROM vault WHERE owner = ? AND key = ?", owner, key)
        return rows[0][0] if rows else None

    async def survey(self, part: Part, cursor: str = "", *, until: int | None = None) -> tuple[Sequence[Kept], str]:
        rows = self._read(_SURVEYS[part], int(cursor or 0) if part is Part.VAULT else cursor, _PAGE)
        found = [Kept(part, *row[1:]) for row in rows if until is None or row[2] <= until]
        return found, str(rows[-1][0]) if len(rows) == _PAGE else ""

    async def close(self) -> None:
        self._db.close()

    def _read(self, sql: str, *values: object) -> list[Any]:
        return read(self._db, sql, *values)


@functools.cache
def _scan(reverse: bool) -> str:
    beyond, within, order = ("<", ">=", "DESC") if reverse else (">", "<", "ASC")
    return (
        "SELECT key, version, body, term FROM terms JOIN records USING (key)"
        f" WHERE name = ? AND (term, terms.key) {beyond} (?, ?) AND term {within} ?"
        f" ORDER BY term {order}, terms.key {order} LIMIT ?"
    )
