"""The store in one SQLite file, for one process.

Writes are gathered into groups that share a transaction and a sync. Their SQL runs on the event loop, where it is
cheapest, and only COMMIT goes to a thread. Leases, the unread mail and the most recently written rows are kept in
memory too, which is sound because a lock keeps every other process out.
"""

import asyncio
import functools
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import filelock

from sayso.bot.store import port, sqlite_file
from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import Commit, Entry, Lease, Mail, Post, Record, StoreError
from sayso.bot.store.sqlite_group import Group, Head, Inbox

_T = TypeVar("_T")
_Write: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...], asyncio.Future[Any]]

_LAST_CHARACTER = "\U0010ffff"
_PRUNE_SECONDS = 3600
_MOST_REMEMBERED = 2000


def _remember(cache: OrderedDict[str, _T], rows: Mapping[str, _T]) -> None:
    cache.update(rows)
    while len(cache) > _MOST_REMEMBERED:
        cache.popitem(last=False)


class _Disk:
    """What has been committed. It has a connection of its own, so that reads go on during a sync."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.heads: OrderedDict[str, Head] = OrderedDict()
        self.records: OrderedDict[str, Record | None] = OrderedDict()
        self.mail: dict[str, Inbox] = {}

    def load_mail(self) -> None:
        for position, stream, id, body in self.read("SELECT * FROM mail ORDER BY position"):
            self.mail.setdefault(stream, {})[id] = (position, Mail(id, body, redelivered=True))

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"Cannot read the store: {error}") from error

    def stream_head(self, stream: str) -> Head:
        if stream not in self.heads:
            rows = self.read("SELECT version, last_commit, owner, state FROM streams WHERE stream = ?", stream)
            _remember(self.heads, {stream: Head(*rows[0]) if rows else Head()})
        return self.heads[stream]

    def record(self, key: str) -> Record | None:
        if key not in self.records:
            _remember(self.records, {key: self.stored(key)})
        return self.records[key]

    def stored(self, key: str) -> Record | None:
        rows = self.read("SELECT key, version, body FROM records WHERE key = ?", key)
        return Record(*rows[0]) if rows else None


class SqliteReader:
    """Takes no lock and changes nothing, so it works beside a running server."""

    def __init__(self, path: Path) -> None:
        try:
            self._disk = _Disk(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {error}") from error

    async def scan(
        self, index: str, prefix: str = "", cursor: str = "", *, limit: int = 100, reverse: bool = False
    ) -> Sequence[Record]:
        start = cursor.split("\0") if cursor else (prefix + _LAST_CHARACTER if reverse else prefix, "")
        end = prefix if reverse else prefix + _LAST_CHARACTER
        rows = self._disk.read(_scan(reverse), index, *start, end, limit)
        return [Record(key, version, body, f"{term}\0{key}") for key, version, body, term in rows]

    async def get(self, key: str) -> Record | None:
        return self._disk.stored(key)

    async def tail(self, cursor: str = "", *, run: str | None = None, limit: int = 1000) -> Sequence[Entry]:
        of_run, runs = ("", ()) if run is None else ("run = ? AND", (run,))
        rows = self._disk.read(
            f"SELECT run, body, position FROM journal WHERE {of_run} position > ? ORDER BY position LIMIT ?",
            *(*runs, int(cursor or 0), limit),
        )
        return [Entry(run, body, str(position)) for run, body, position in rows]

    async def head(self) -> str:
        return str(self._disk.read("SELECT max(position) FROM journal")[0][0] or "")

    async def backlog(self) -> set[str]:
        return {stream for (stream,) in self._disk.read("SELECT DISTINCT stream FROM mail")}

    async def reveal(self, owner: str, key: str) -> bytes | None:
        rows = self._disk.read("SELECT body FROM vault WHERE owner = ? AND key = ?", owner, key)
        return rows[0][0] if rows else None

    async def close(self) -> None:
        self._disk.db.close()


class SqliteStore(SqliteReader):
    epoch_began = 0.0

    def __init__(self, path: Path) -> None:
        self._lock = filelock.FileLock(f"{path}.lock", blocking=False)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
            self._writer = sqlite_file.connect(path)
            self._disk = _Disk(sqlite_file.connect(path))
            self._disk.load_mail()
            self._marks = MarkFile(Path(f"{path}.mark"))
            self.epoch = sqlite_file.settle_epoch(self._writer, self._marks)
        except filelock.Timeout:
            raise StoreError(f"Another sayso is using {path}. Stop it, or choose another --state folder.") from None
        except (OSError, sqlite3.Error, StoreError) as error:
            self._lock.release()
            if isinstance(error, StoreError):
                raise
            raise StoreError(f"Cannot open {path}: {error}") from error
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        self._loop = asyncio.get_running_loop()
        self._queue: list[_Write] = []
        self._sweeps: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None
        self.time: float
        self.time, self._serial = self._disk.read("SELECT time, serial FROM progress")[0]
        self._pruned = 0.0
        self._held: set[str] = set()
        self._ready = dict.fromkeys(self._disk.mail)
        self._wake = asyncio.Event()

    async def accept(self, post: Post, at: float) -> bool:
        accepted: bool = await self._write(self._queue, Group.accept, post, at)
        return accepted

    async def take(self) -> Sequence[Lease]:
        while not self._ready:
            self._wake.clear()
            await self._wake.wait()
        heads = ((stream, self._disk.stream_head(stream)) for stream in self._ready)
        leases = [Lease(stream, head.version, head.state) for stream, head in heads]
        self._held.update(self._ready)
        self._ready.clear()
        return leases

    async def unread(self, stream: str) -> Sequence[Mail]:
        inbox = self._disk.mail.get(stream)
        return [mail for _, mail in inbox.values()] if inbox else ()

    async def commit(self, commit: Commit) -> None:
        await self._write(self._queue, Group.commit, commit)

    async def release(self, stream: str) -> None:
        self._held.discard(stream)
        if stream in self._disk.mail:
            self._ready[stream] = None
            self._wake.set()

    async def backlog(self) -> set[str]:
        return set(self._disk.mail)

    async def next_due(self) -> float | None:
        due: float | None = self._disk.read("SELECT min(due) FROM timers")[0][0]
        return due

    async def fire(self, now: float) -> None:
        await self._write(self._sweeps, self._fire, now)

    async def get(self, key: str) -> Record | None:
        return self._disk.record(key)

    async def erase(self, owner: str) -> None:
        await self._write(self._sweeps, self._erase, owner)

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._thread.shutdown()
        self._disk.db.close()
        self._writer.close()
        self._marks.close()
        self._lock.release()

    def _fire(self, group: Group, now: float) -> None:
        group.time = max(group.time, now)
        due = self._writer.execute("DELETE FROM timers WHERE due <= ? RETURNING due, id, stream, body", (group.time,))
        for at, id, stream, body in sorted(due):
            group.post(Post(stream, f"{id}@{at}", body))
        if now - self._pruned > _PRUNE_SECONDS:
            self._writer.execute("DELETE FROM accepted WHERE at <= ?", (now - port.DEDUPLICATION_SECONDS,))
            self._pruned = now

    def _erase(self, group: Group, owner: str) -> None:
        self._writer.execute("DELETE FROM vault WHERE owner = ?", (owner,))
        # The version moves on, so that a worker in mid-turn cannot write the old state back.
        query = "SELECT stream, version FROM streams WHERE owner = ?"
        group.heads |= {stream: Head(version + 1) for stream, version in self._writer.execute(query, (owner,))}

    def _write(self, queue: list[_Write], write: Callable[..., Any], *values: object) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        queue.append((write, values, future))
        if self._flusher is None:
            self._flusher = self._loop.create_task(self._flush())
        return future

    async def _flush(self) -> None:
        # One pass of the loop lets those whom the first writers have just woken join the group.
        await asyncio.sleep(0)
        while self._queue or self._sweeps:
            # Sweeps go first: they work on the tables, which get the rest of the group only at its end.
            writes, self._sweeps, self._queue = self._sweeps + self._queue, [], []
            try:
                outcomes = await self._transact(writes)
            except Exception as error:
                outcomes = [StoreError(f"Cannot write to the store: {error}") for _ in writes]
            for (_, _, future), outcome in zip(writes, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
        self._flusher = None

    async def _transact(self, writes: list[_Write]) -> list[Any]:
        group = Group(self._writer, self._disk, self.time, self._serial + 1)
        outcomes = []
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            for write, values, _ in writes:
                try:
                    outcomes.append(write(group, *values))
                except port.Conflict as conflict:
                    outcomes.append(conflict)
            group.write()
            await self._loop.run_in_executor(self._thread, self._writer.commit)
        except Exception:
            self._writer.rollback()
            raise
        self._show(group)
        self._marks.write(self.epoch, group.serial)
        return outcomes

    def _show(self, group: Group) -> None:
        self.time, self._serial, mail = group.time, group.serial, self._disk.mail
        _remember(self._disk.heads, group.heads)
        _remember(self._disk.records, group.records)
        for stream, id in group.consumed:
            inbox = mail.get(stream, {})
            if inbox.pop(id, None) and not inbox:
                del mail[stream]
                self._ready.pop(stream, None)
        for stream, inbox in group.posted.items():
            mail.setdefault(stream, {}).update(inbox)
            if stream not in self._held:
                self._ready[stream] = None
        if self._ready:
            self._wake.set()


@functools.cache
def _scan(reverse: bool) -> str:
    beyond, within, order = ("<", ">=", "DESC") if reverse else (">", "<", "ASC")
    return (
        "SELECT key, version, body, term FROM terms JOIN records USING (key)"
        f" WHERE name = ? AND (term, terms.key) {beyond} (?, ?) AND term {within} ?"
        f" ORDER BY term {order}, terms.key {order} LIMIT ?"
    )
