"""The port, as operations of the script."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from msgspec import Raw

from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import (
    DEDUPLICATION_SECONDS,
    Commit,
    Entry,
    Kept,
    Lease,
    Mail,
    Part,
    Post,
    Record,
    StoreError,
    Timer,
)
from sayso.bot.store.redis.leases import mail_of
from sayso.bot.store.redis.link import Link
from sayso.bot.store.redis.session import Session


class RedisStore:
    def __init__(self, session: Session) -> None:
        self._session = session

    @classmethod
    async def open(cls, url: str, mark: Path) -> Self:
        link = Link(url)
        try:
            mark.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            session = Session(link, MarkFile(mark))
            await session.open()
        except OSError as error:
            raise StoreError(f"Cannot open {mark}: {error}") from error
        return cls(session)

    @property
    def time(self) -> float:
        return self._session.time

    @property
    def epoch(self) -> str:
        return self._session.epoch

    @property
    def epoch_began(self) -> float:
        return self._session.epoch_began

    async def accept(self, post: Post, at: float) -> bool:
        forgotten = at - DEDUPLICATION_SECONDS
        return bool(await self._session.ask("accept", post.stream, post.id, string(post.body), at, forgotten))

    async def take(self) -> Sequence[Lease]:
        return await self._session.leases.take()

    async def unread(self, stream: str) -> Sequence[Mail]:
        mail = self._session.leases.unread(stream)
        return list(mail_of(await self._session.ask("unread", stream)).values()) if mail is None else mail

    async def commit(self, commit: Commit) -> None:
        parts = (
            commit.consume,
            [(entry.run, string(entry.body)) for entry in commit.journal],
            [(put.key, string(put.body), put.terms, put.version is not None and put.version) for put in commit.puts],
            [(deposit.owner, deposit.key, string(deposit.body)) for deposit in commit.vault],
            [(post.stream, post.id, string(post.body)) for post in commit.posts],
            commit.cancel,
            [timer_row(timer) for timer in commit.timers],
        )
        head = (commit.id, commit.stream, commit.version, commit.at, string(commit.state), commit.owner)
        deadline = commit.deadline is not None and commit.deadline
        await self._session.ask("commit", *head, commit.quiet, deadline, parts, commits_to=commit.stream)

    async def release(self, stream: str) -> None:
        self._session.leases.release(stream)

    async def backlog(self) -> set[str]:
        return {stream.decode() for stream in await self._session.ask("backlog")}

    async def next_due(self) -> float | None:
        due = await self._session.ask("next_due")
        return None if due is None else float(due)

    async def fire(self, now: float) -> None:
        await self._session.ask("fire", now)

    async def get(self, key: str) -> Record | None:
        row = await self._session.ask("get", key)
        return Record(key, *row) if row else None

    async def scan(
        self, index: str, prefix: str = "", cursor: str = "", *, limit: int = 100, reverse: bool = False
    ) -> Sequence[Record]:
        rows = await self._session.ask("scan", index, prefix, cursor, str(limit), reverse)
        return [Record(key.decode(), version, body, place.decode()) for key, place, version, body in rows]

    async def tail(self, cursor: str = "", *, run: str | None = None, limit: int = 1000) -> Sequence[Entry]:
        rows = await self._session.ask("tail", cursor or "0", run is not None and run, str(limit))
        return [Entry(name.decode(), body, _cursor(id)) for id, (_, name, _, body) in rows]

    async def head(self) -> str:
        return _cursor(await self._session.ask("head") or b"")

    async def reveal(self, owner: str, key: str) -> bytes | None:
        body: bytes | None = await self._session.ask("reveal", owner, key)
        return body

    async def erase(self, owner: str) -> None:
        await self._session.ask("erase", owner)

    async def survey(self, part: Part, cursor: str = "", *, until: int | None = None) -> tuple[Sequence[Kept], str]:
        rows, next_cursor = await self._session.ask("survey", part, cursor or "0", until is not None and until)
        found = [
            Kept(part, key.decode(), written, body, more[0].decode() if part is Part.VAULT else "")
            for _, key, written, body, *more in rows
        ]
        return found, "" if next_cursor == b"0" else next_cursor.decode()

    async def discard(self, things: Sequence[Kept]) -> None:
        await self._session.ask("discard", [(each.part, each.key, each.written, each.owner) for each in things])

    async def forget_accepted(self, until: float) -> None:
        await self._session.ask("forget_accepted", until)

    async def close(self) -> None:
        await self._session.close()


def timer_row(timer: Timer) -> tuple[object, ...]:
    return timer.id, timer.due, timer.stream, f"{timer.id}@{float(timer.due)}", string(timer.body)


def string(body: bytes | None) -> Raw | Literal[False]:
    """Bytes as a MessagePack string, since the reader in Redis has no binary type."""
    return False if body is None else Raw(b"\xdb" + len(body).to_bytes(4) + body)


def _cursor(entry_id: bytes) -> str:
    return entry_id.decode().removesuffix("-0")
