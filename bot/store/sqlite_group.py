"""The writes that share one SQLite transaction: checked one by one in memory, then written a table at a time."""

import sqlite3
from collections.abc import Sequence
from typing import Protocol, TypeAlias

from msgspec import Struct

from sayso.bot.store import port
from sayso.bot.store.port import Commit, Kept, Mail, Part, Post, Record, Timer

Inbox: TypeAlias = dict[str, tuple[int, Mail]]
"""A stream's unread mail by id, each with its row's position."""

# sqlite3 binds a bytearray directly. For bytes it first looks for an adapter, which takes longer than the copy.
_blob = bytearray
_DISCARD = {
    Part.STREAMS: "DELETE FROM streams WHERE stream = :key AND written = :written",
    Part.RECORDS: "DELETE FROM records WHERE key = :key AND version = :written",
    Part.VAULT: "DELETE FROM vault WHERE key = :key AND owner = :owner AND written = :written",
    Part.JOURNAL: "DELETE FROM journal WHERE position = :written",
}


class Head(Struct, frozen=True):
    """Where a stream stands."""

    version: int = 0
    last_commit: str = ""
    owner: str = ""
    state: bytes | None = None


class Committed(Protocol):
    """What is on disk already."""

    mail: dict[str, Inbox]

    def stream_head(self, stream: str) -> Head: ...

    def record(self, key: str) -> Record | None: ...


class Group:
    def __init__(self, db: sqlite3.Connection, committed: Committed, time: float, serial: int) -> None:
        self._db = db
        self._committed = committed
        self.time = time
        self.serial = serial
        """Numbers the groups, the mail, the journal and the versions of records."""
        self.heads: dict[str, Head] = {}
        self.records: dict[str, Record | None] = {}
        self.dropped: list[str] = []
        """Streams whose rows have been deleted."""
        self.posted: dict[str, Inbox] = {}
        self.consumed: list[tuple[str, str]] = []
        self._gone: list[tuple[int]] = []
        self._journal: list[tuple[int, str, bytearray]] = []
        self._terms: dict[str, tuple[tuple[str, str], ...]] = {}
        self._vault: list[tuple[str, str, int, bytearray]] = []
        self._timers: dict[str, Timer | None] = {}

    def accept(self, post: Post, at: float) -> bool:
        sql = "INSERT INTO accepted VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = ?2 WHERE at <= ?3"
        if fresh := bool(self._db.execute(sql, (post.id, at, at - port.DEDUPLICATION_SECONDS)).rowcount):
            self.post(post)
        return fresh

    def post(self, post: Post) -> None:
        self.serial += 1
        self.posted.setdefault(post.stream, {})[post.id] = (self.serial, Mail(post.id, post.body))

    def commit(self, commit: Commit) -> None:
        stream = commit.stream
        head = self.heads.get(stream) or (Head() if stream in self.dropped else self._committed.stream_head(stream))
        if head.last_commit == commit.id:
            return
        if head.version != commit.version:
            raise port.StaleStream(stream)
        inbox = self._committed.mail.get(stream, {})
        if commit.quiet and (stream in self.posted or inbox.keys() - commit.consume):
            raise port.UnreadMail(stream)
        self.time = max(self.time, commit.at)
        if commit.deadline is not None and self.time >= commit.deadline:
            raise port.PastDeadline(stream)
        for put in commit.puts:
            if put.version is not None:
                record = self.records[put.key] if put.key in self.records else self._committed.record(put.key)
                if put.version != (record.version if record else 0):
                    raise port.StaleRecord(put.key)

        self.heads[stream] = Head(head.version + 1, commit.id, commit.owner, commit.state)
        for id in commit.consume:
            if id in inbox:
                self._gone.append((inbox[id][0],))
                self.consumed.append((stream, id))
        for entry in commit.journal:
            self.serial += 1
            self._journal.append((self.serial, entry.run, _blob(entry.body)))
        for put in commit.puts:
            self.serial += 1
            self.records[put.key] = None if put.body is None else Record(put.key, self.serial, put.body)
            self._terms[put.key] = () if put.body is None else put.terms
        for deposit in commit.vault:
            self._vault.append((deposit.key, deposit.owner, self.serial, _blob(deposit.body)))
        for post in commit.posts:
            self.post(post)
        for id in commit.cancel:
            self._timers[id] = None
        for timer in commit.timers:
            self._timers[timer.id] = timer

    def discard(self, things: Sequence[Kept]) -> None:
        """It works on the tables, so it must come before the group's commits."""
        for each in things:
            if each.part is Part.STREAMS and (each.key in self._committed.mail or each.key in self.posted):
                continue
            values = {"key": each.key, "written": each.written, "owner": each.owner}
            if not self._db.execute(_DISCARD[each.part], values).rowcount:
                continue
            if each.part is Part.STREAMS:
                self.dropped.append(each.key)
            elif each.part is Part.RECORDS:
                self.records[each.key] = None

    def write(self) -> None:
        records, timers = self.records.items(), self._timers.items()
        for sql, rows in (
            ("UPDATE progress SET time = ?, serial = ?", [(self.time, self.serial)]),
            ("DELETE FROM mail WHERE position = ?", self._gone),
            (
                "INSERT INTO mail VALUES (?, ?, ?, ?)",
                [
                    (at, to, id, _blob(mail.body))
                    for to, inbox in self.posted.items()
                    for id, (at, mail) in inbox.items()
                ],
            ),
            (
                "INSERT INTO streams VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                " ON CONFLICT DO UPDATE SET written = ?2, version = ?3, last_commit = ?4, owner = ?5, state = ?6",
                [
                    (name, self.serial, at.version, at.last_commit, at.owner, at.state and _blob(at.state))
                    for name, at in self.heads.items()
                ],
            ),
            ("INSERT INTO journal VALUES (?, ?, ?)", self._journal),
            ("DELETE FROM records WHERE key = ?", [(key,) for key, record in records if not record]),
            (
                "INSERT INTO records VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET version = ?2, body = ?3",
                [(key, record.version, _blob(record.body)) for key, record in records if record],
            ),
            (
                "INSERT OR IGNORE INTO terms VALUES (?, ?, ?)",
                [(key, *term) for key, terms in self._terms.items() for term in terms],
            ),
            ("REPLACE INTO vault VALUES (?, ?, ?, ?)", self._vault),
            ("DELETE FROM timers WHERE id = ?", [(id,) for id, timer in timers if not timer]),
            (
                "REPLACE INTO timers VALUES (?, ?, ?, ?)",
                [(id, timer.due, timer.stream, _blob(timer.body)) for id, timer in timers if timer],
            ),
        ):
            if rows:
                self._db.executemany(sql, rows)
