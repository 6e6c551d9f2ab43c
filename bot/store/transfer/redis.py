"""The Redis store as one end of a transfer: the steps of transfer.lua. None holds the server up for long."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from pathlib import Path
from typing import Any, assert_never

import msgspec

from sayso.bot.store import port
from sayso.bot.store.port import Part, StoreError
from sayso.bot.store.redis.link import Link, Server
from sayso.bot.store.redis.store import RedisStore, string, timer_row
from sayso.bot.store.transfer.rows import Accepted, Deposit, Entry, Mail, Progress, Record, Row, Standing, Stream, Timer

_PAGE = 200
_PAGE_BYTES = 2**22
# Long enough for a process that was killed to count as gone.
_LOOKS, _LOOK_SECONDS = 20, 0.25


class RedisSite:
    def __init__(self, url: str, mark: Path) -> None:
        self._url = url
        self._mark = mark
        self._link = Link(url)
        self._server: Server | None = None
        self.name = self._link.name

    async def standing(self) -> Standing:
        serial, shut, move, _ = await self._step("standing")
        return Standing(serial, shut.decode(), move.decode())

    @contextlib.asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """It keeps nobody out. The steps that matter fail instead, if somebody has come since."""
        for _ in range(_LOOKS):
            if not (processes := (await self._step("standing"))[3]):
                yield
                return
            await asyncio.sleep(_LOOK_SECONDS)
        raise StoreError(f"{self.name} is in use by {processes} sayso process{'es' * (processes > 1)}. Stop all first.")

    async def settle(self) -> None:
        await (await RedisStore.open(self._url, self._mark)).close()

    @contextlib.asynccontextmanager
    async def copy(self) -> AsyncIterator[tuple[Progress, AsyncGenerator[Row]]]:
        token = secrets.token_hex(8)
        (serial, time, epoch, began), pending, history = await self._step("begin_copy", token)
        try:
            async with contextlib.aclosing(self._rows(pending, ("copy", token, string(history)))) as rows:
                yield Progress(serial, float(time), epoch.decode(), float(began)), rows
        finally:
            with contextlib.suppress(StoreError):  # It lapses by itself.
                await self._step("end_copy", token)

    async def load(self, progress: Progress, rows: AsyncIterator[Row], over: Standing, shut: str, move: str) -> None:
        await self._step("begin_load", shut, move, over.serial)
        cursor = b"0"
        while (cursor := await self._step("wipe", move, string(cursor))) != b"0":
            pass
        page, size = [], 0
        async for row in rows:
            page.append(packed := msgspec.Raw(msgspec.msgpack.encode(_arguments(row))))
            size += len(packed)
            if len(page) >= _PAGE or size >= _PAGE_BYTES:
                await self._step("load", move, progress.serial, page)
                page, size = [], 0
        await self._step("load", move, progress.serial, page)
        history = secrets.token_hex(8)
        await self._step("end_load", move, self._server, history, progress.epoch, progress.began, progress.time)
        # It speaks of the store that was here before, and would be taken for a sign of lost commits.
        self._mark.unlink(missing_ok=True)

    async def leave(self, copied: Progress, shut: str, move: str) -> None:
        await self._step("leave", shut, move, copied.serial)

    async def open(self, move: str) -> None:
        await self._step("open", move)

    async def aclose(self) -> None:
        await self._link.close()

    async def _step(self, *step: object) -> Any:
        self._server = self._server or await self._link.connect()
        return await self._link.run("transfer", "", 0, msgspec.msgpack.encode(step))

    async def _rows(self, pending: list[Any], copy: tuple[object, ...]) -> AsyncGenerator[Row]:
        for row in pending:
            yield _row(row)
        async for listed in self._pages(copy, "survey", Part.VAULT):
            wanted = [(string(key), string(owner)) for _, key, _, _, owner in listed]
            while wanted:
                page, dealt = await self._step(*copy, "deposits", wanted[:_PAGE])
                del wanted[:dealt]
                for row in page:
                    yield _row(row)
        # What has changed before it was read comes last, as it was.
        for read in (("survey", Part.STREAMS), ("survey", Part.RECORDS), ("journal",), ("accepted",), ("preserved",)):
            async for page in self._pages(copy, *read):
                for row in page:
                    yield _row(row)

    async def _pages(self, copy: tuple[object, ...], read: str, *more: str) -> AsyncIterator[list[Any]]:
        cursor = b"0"
        while True:
            page, cursor = await self._step(*copy, read, string(cursor), *more)
            yield page
            if cursor == b"0":
                return


def _row(row: list[Any]) -> Row:
    match row:
        case [b"streams", stream, written, state, version, last_commit, owner]:
            return Stream(stream.decode(), written, version, last_commit.decode(), owner.decode(), state)
        case [b"records", key, version, body, terms]:
            return Record(key.decode(), version, body, [(index.decode(), term.decode()) for index, term in terms])
        case [b"vault", key, written, body, owner]:
            return Deposit(key.decode(), owner.decode(), written, body)
        case [b"journal", run, position, body]:
            return Entry(position, run.decode(), body)
        case [b"mail", stream, id, body]:
            return Mail(stream.decode(), id.decode(), body)
        case [b"timer", id, due, stream, body]:
            return Timer(id.decode(), float(due), stream.decode(), body)
        case [b"accepted", id, at]:
            return Accepted(id.decode(), float(at))
        case _:
            raise AssertionError(row[0])


def _arguments(row: Row) -> tuple[object, ...]:
    """The name of one of the script's loaders, and what it takes."""
    match row:
        case Stream():
            return "streams", row.stream, row.version, row.last_commit, row.owner, string(row.state), row.written
        case Record():
            return "records", row.key, string(row.body), row.terms, row.version
        case Deposit():
            return "vault", row.owner, row.key, string(row.body), row.written
        case Entry():
            return "journal", row.run, string(row.body), row.position
        case Mail():
            return "mail", row.stream, row.id, string(row.body)
        case Timer():
            return "timer", *timer_row(port.Timer(row.id, row.due, row.stream, row.body))
        case Accepted():
            return "accepted", row.id, row.at
        case _:
            assert_never(row)
