"""The SQLite store as one end of a transfer."""

import contextlib
import itertools
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from pathlib import Path
from typing import assert_never

from msgspec.structs import astuple

from sayso.bot.store import durable, sqlite_file
from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import StoreError
from sayso.bot.store.transfer.rows import Accepted, Deposit, Entry, Mail, Progress, Record, Row, Standing, Stream, Timer

# The kinds of row that have the columns of their tables.
_TABLES: dict[type[Row], str] = {
    Stream: "streams",
    Accepted: "accepted",
    Entry: "journal",
    Deposit: "vault",
    Timer: "timers",
}


class SqliteSite:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path

    async def standing(self) -> Standing:
        if not (self._path.is_file() and self._path.stat().st_size):
            return Standing()
        try:
            with contextlib.closing(sqlite_file.read_only(self._path)) as db:
                return Standing(*db.execute("SELECT serial, shut, move FROM progress").fetchone())
        except sqlite3.Error as error:
            return Standing(damage=str(error))

    @contextlib.asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        lock = sqlite_file.lock(self._path)
        try:
            yield
        finally:
            lock.release()

    async def settle(self) -> None:
        with self._using() as db, contextlib.closing(self._marks()) as marks:
            sqlite_file.settle_epoch(db, marks)

    @contextlib.asynccontextmanager
    async def copy(self) -> AsyncIterator[tuple[Progress, AsyncGenerator[Row]]]:
        with self._using(read_only=True) as db:
            db.execute("BEGIN")
            progress = Progress(*db.execute("SELECT serial, time, epoch, began FROM progress").fetchone())
            async with contextlib.aclosing(_rows(db)) as rows:
                yield progress, rows

    async def load(self, progress: Progress, rows: AsyncIterator[Row], over: Standing, shut: str, move: str) -> None:
        """Into a new file, since the old one may be past opening."""
        fresh = self._path.with_name(f"{self._path.name}.incoming")
        try:
            _remove(fresh, "", "-wal", "-shm", "-journal")
            with self._using(fresh) as db:
                db.execute("PRAGMA journal_mode = DELETE")  # A write-ahead log would need the room twice.
                db.execute("BEGIN")
                serials = itertools.count(max(progress.serial, over.serial) + 1)
                async for row in rows:
                    _insert(db, row, serials)
                values = (progress.time, serial := next(serials), progress.epoch, progress.began, shut, move)
                db.execute("UPDATE progress SET (time, serial, epoch, began, shut, move) = (?, ?, ?, ?, ?, ?)", values)
                db.execute("COMMIT")
            _remove(self._path, ".mark", "-wal", "-shm")
            durable.rename(fresh, self._path)
        finally:
            _remove(fresh, "", "-journal")
        with contextlib.closing(self._marks()) as marks:
            marks.write(progress.epoch, serial)

    async def leave(self, copied: Progress, shut: str, move: str) -> None:
        with self._using() as db:
            db.execute("UPDATE progress SET shut = ?, move = ?", (shut, move))

    async def open(self, move: str) -> None:
        with self._using() as db:
            db.execute("UPDATE progress SET shut = '', move = ''")

    async def aclose(self) -> None:
        pass

    def _marks(self) -> MarkFile:
        return MarkFile(Path(f"{self._path}.mark"))

    @contextlib.contextmanager
    def _using(self, path: Path | None = None, *, read_only: bool = False) -> Iterator[sqlite3.Connection]:
        connect = sqlite_file.read_only if read_only else sqlite_file.connect
        try:
            with contextlib.closing(connect(path or self._path)) as db:
                yield db
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use {self.name}: {error}.") from error


def _remove(path: Path, *endings: str) -> None:
    for ending in endings:
        Path(f"{path}{ending}").unlink(missing_ok=True)


async def _rows(db: sqlite3.Connection) -> AsyncGenerator[Row]:
    for kind, table in _TABLES.items():
        for values in db.execute(f"SELECT * FROM {table} {'ORDER BY position' if kind is Entry else ''}"):
            yield kind(*values)
    for values in db.execute("SELECT stream, id, body FROM mail ORDER BY position"):
        yield Mail(*values)
    for key, version, body in db.execute("SELECT * FROM records"):
        yield Record(key, version, body, db.execute("SELECT name, term FROM terms WHERE key = ?", (key,)).fetchall())


def _insert(db: sqlite3.Connection, row: Row, serials: Iterator[int]) -> None:
    match row:
        case Mail():
            db.execute("INSERT INTO mail VALUES (?, ?, ?, ?)", (next(serials), *astuple(row)))
        case Record():
            db.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", (row.key, row.version, row.body))
            db.executemany("INSERT OR IGNORE INTO terms VALUES (?, ?, ?)", [(row.key, *term) for term in row.terms])
        case Stream() | Accepted() | Entry() | Deposit() | Timer():
            values = astuple(row)
            db.execute(f"REPLACE INTO {_TABLES[type(row)]} VALUES ({', '.join('?' * len(values))})", values)
        case _:
            assert_never(row)
