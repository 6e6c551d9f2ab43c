"""The store in one SQLite file, for one process.

Writes are gathered into groups that share a transaction and a sync. Their SQL runs on the event loop, where it is
cheapest, and only COMMIT goes to a thread. Leases, the unread mail and the most recently written rows are kept in
memory too, which is sound because a lock keeps every other process out.
"""

import asyncio
import contextlib
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from sayso.bot.store import port, sqlite_file
from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import Blocked, Commit, Kept, Lease, Mail, Post, Record, StoreError
from sayso.bot.store.sqlite_group import Group, Head, Inbox
from sayso.bot.store.sqlite_reader import SqliteReader, read, stored

_T = TypeVar("_T")
_Write: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...], asyncio.Future[Any]]

_OBSTACLES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_LOCK_PAUSES = (0.001, 0.01, 0.05, 0.2, 0.5)
_MOST_REMEMBERED = 2000


def _remember(cache: OrderedDict[str, _T], rows: Mapping[str, _T]) -> None:
    cache.update(rows)
    while len(cache) > _MOST_REMEMBERED:
        cache.popitem(last=False)


def _code(error: Exception) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class _Disk:
    """What has been committed. It has a connection of its own, so that reads go on during a sync."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.heads: OrderedDict[str, Head] = OrderedDict()
        self.records: OrderedDict[str, Record | None] = OrderedDict()
        self.mail: dict[str, Inbox] = {}
        for position, stream, id, body in read(self._db, "SELECT * FROM mail ORDER BY position"):
            self.mail.setdefault(stream, {})[id] = (position, Mail(id, body, redelivered=True))

    def stream_head(self, stream: str) -> Head:
        if stream not in self.heads:
            rows = read(self._db, "SELECT version, last_commit, owner, state FROM streams WHERE stream = ?", stream)
            _remember(self.heads, {stream: Head(*rows[0]) if rows else Head()})
        return self.heads[stream]

    def record(self, key: str) -> Record | None:
        if key not in self.records:
            _remember(self.records, {key: stored(self._db, key)})
        return self.records[key]


class SqliteStore(SqliteReader):
    def __init__(self, path: Path) -> None:
        try:
            with contextlib.ExitStack() as opened:
                opened.callback(sqlite_file.lock(path).release)
                self._writer = opened.enter_context(contextlib.closing(sqlite_file.connect(path)))
                sqlite_file.check_open(self._writer, path)
                self._db = opened.enter_context(contextlib.closing(sqlite_file.connect(path)))
                self._disk = _Disk(self._db)
                self._marks = opened.enter_context(contextlib.closing(MarkFile(Path(f"{path}.mark"))))
                self.epoch = sqlite_file.settle_epoch(self._writer, self._marks)
                # SQLite's own wait for a lock would stop the event loop.
                self._writer.execute("PRAGMA busy_timeout = 0")
                self._opened = opened.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open {path}: {error}") from error
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        self._loop = asyncio.get_running_loop()
        self._queue: list[_Write] = []
        self._sweeps: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None
        self.time: float
        self.epoch_began: float
        self.time, self._serial, self.epoch_began = self._read("SELECT time, serial, began FROM progress")[0]
        self._scrub = False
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
        due: float | None = self._read("SELECT min(due) FROM timers")[0][0]
        return due

    async def fire(self, now: float) -> None:
        await self._write(self._sweeps, self._fire, now)

    async def get(self, key: str) -> Record | None:
        return self._disk.record(key)

    async def erase(self, owner: str) -> None:
        await self._write(self._sweeps, self._erase, owner)

    async def discard(self, things: Sequence[Kept]) -> None:
        await self._write(self._sweeps, Group.discard, things)

    async def forget_accepted(self, until: float) -> None:
        await self._write(self._sweeps, self._forget_accepted, until)

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._thread.shutdown()
        self._opened.close()

    def _fire(self, group: Group, now: float) -> None:
        group.time = max(group.time, now)
        due = self._writer.execute("DELETE FROM timers WHERE due <= ? RETURNING due, id, stream, body", (group.time,))
        for at, id, stream, body in sorted(due):
            group.post(Post(stream, f"{id}@{at}", body))

    def _forget_accepted(self, _: Group, until: float) -> None:
        self._writer.execute("DELETE FROM accepted WHERE at <= ?", (until,))
        self._scrub = True

    def _erase(self, group: Group, owner: str) -> None:
        self._writer.execute("DELETE FROM vault WHERE owner = ?", (owner,))
        self._scrub = True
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
                kind = Blocked if _code(error) in _OBSTACLES else StoreError
                outcomes = [kind(f"Cannot write to the store: {error}") for _ in writes]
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
            await self._begin()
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
        # The commits stand. A mark that lags only fails to tell of their loss.
        with contextlib.suppress(OSError):
            self._marks.write(self.epoch, group.serial)
        if self._scrub:
            await self._loop.run_in_executor(self._thread, self._empty_log)
        return outcomes

    def _empty_log(self) -> None:
        """Deleted values linger in the write-ahead log. If a reader is in the way, retention tries again."""
        self._scrub = False
        with contextlib.suppress(sqlite3.Error):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    async def _begin(self) -> None:
        for pause in (*_LOCK_PAUSES, None):
            try:
                self._writer.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if pause is None or _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                await asyncio.sleep(pause)

    def _show(self, group: Group) -> None:
        self.time, self._serial, mail = group.time, group.serial, self._disk.mail
        for stream in group.dropped:
            self._disk.heads.pop(stream, None)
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
