"""One process's standing with the server: its batches, its heartbeat, and how it joins again after a break.

One call is under way at a time, and whatever is asked meanwhile goes in the next. Any call renews the leases, and
its reply brings the new mail of the streams held here, and more streams if somebody waits for them.
"""

import asyncio
import secrets
import time
from typing import Any

import msgspec
from msgspec import Struct

from sayso.bot.store import port
from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import StaleStream, StoreError
from sayso.bot.store.redis.leases import LeaseRow, Leases
from sayso.bot.store.redis.link import Link

# A quarter of the lease in session.lua.
_BEAT_SECONDS = 0.5
# Redis serves nobody else while a script runs.
_LARGEST_BATCH = 500
# The workers that a reply starts ask a few turns of the loop later. Waiting for them saves two calls in five.
_GATHERING_TURNS = 4
_REFUSALS = {
    refusal.__name__.encode(): refusal
    for refusal in (StaleStream, port.StaleRecord, port.UnreadMail, port.PastDeadline, StoreError)
}

_encode = msgspec.msgpack.Encoder().encode


class _Request(Struct):
    operation: bytes
    outcome: asyncio.Future[Any]
    commits_to: str | None
    epoch: str


class _Witness(Struct):
    history: str
    serial: int
    alive: float
    copied: bool


class Session:
    def __init__(self, link: Link, marks: MarkFile) -> None:
        self._link = link
        self._marks = marks
        self._loop = asyncio.get_running_loop()
        self._process = secrets.token_hex(8)
        self._number = 0
        self._history = ""
        self._serial = 0
        self._queue: list[_Request] = []
        self._wake = asyncio.Event()
        self._joined = False
        self._closing = False
        self.leases = Leases(self._wake.set)
        self.time = 0.0
        self.epoch = ""
        self.epoch_began = 0.0
        self.renewed = 0.0
        """When, by the monotonic clock, the last call was sent that showed which leases are held."""
        self.board: dict[bytes, bytes] = {}

    async def open(self) -> None:
        try:
            await self._join()
        except BaseException:
            await self._link.close()
            self._marks.close()
            raise
        self._pump = asyncio.create_task(self._send_batches())
        self._listener = asyncio.create_task(self._link.listen(f"sayso:wake:{self._process}", self._wake.set))

    def ask(self, *operation: object, commits_to: str | None = None) -> asyncio.Future[Any]:
        """One of operations.lua, by name. Lua cannot count past a nil, so False stands for None."""
        if self._closing:
            raise StoreError("The store is closed.")
        request = _Request(_encode(operation), self._loop.create_future(), commits_to, self.epoch)
        self._queue.append(request)
        self._wake.set()
        return request.outcome

    async def close(self) -> None:
        if self._closing:
            return
        self._closing = True
        self._wake.set()
        self._listener.cancel()
        try:
            await asyncio.gather(self._pump, self._listener, return_exceptions=True)
        finally:
            await self._link.close()
            self._marks.close()

    async def _send_batches(self) -> None:
        leaving = False
        while not leaving:
            if not (self._queue or self._closing):
                beat = self._loop.call_later(_BEAT_SECONDS, self._wake.set)
                await self._wake.wait()
                beat.cancel()
            for _ in range(_GATHERING_TURNS):
                await asyncio.sleep(0)
            self._wake.clear()
            batch, self._queue = self._queue[:_LARGEST_BATCH], self._queue[_LARGEST_BATCH:]
            leaving = self._closing and not self._queue
            try:
                await self._deliver(batch, leaving)
            except Exception as error:
                self._joined = False
                cause = str(error) if isinstance(error, StoreError) else f"Cannot use {self._link.name}: {error!r}"
                for request in batch:
                    if not request.outcome.done():
                        request.outcome.set_exception(StoreError(cause))

    async def _deliver(self, batch: list[_Request], leaving: bool) -> None:
        """The batch is sent a second time only if the server shows that the first changed nothing."""
        if not self._joined:
            await self._join()
        try:
            if await self._send(batch, leaving):
                return
        except StoreError:
            sent = self._number
            last_written = await self._join()
            if last_written is None or last_written >= sent:
                raise
        else:
            await self._join()
        if not await self._send(batch, leaving):
            raise StoreError(f"{self._link.name} changed while sayso was joining it.")

    async def _send(self, batch: list[_Request], leaving: bool) -> bool:
        """False if the server did nothing, and wants to be joined again."""
        sent = []
        for request in batch:
            stream = request.commits_to
            if stream is None or (request.epoch == self.epoch and not self.leases.is_lost(stream)):
                sent.append(request)
            elif not request.outcome.done():
                request.outcome.set_exception(StaleStream(stream))
        taking = self.leases.wanted and not self._closing
        header = (self._history, self._serial, self.leases.pop_releases(), taking, self.leases.shunned, leaving)
        began = time.monotonic()
        reply = await self._run("batch", header, *(request.operation for request in sent))
        if reply is None:
            return False
        standing, outcomes, changes, granted, streams_wait, board = reply
        self.renewed, self.board = began, dict(zip(board[::2], board[1::2], strict=True))
        self._note(*standing)
        self.leases.update(changes, granted, bool(streams_wait))
        for request, (result, refusal, subject) in zip(sent, outcomes, strict=True):
            if request.outcome.done():
                continue
            if refusal:
                request.outcome.set_exception(_REFUSALS[refusal](subject.decode()))
            else:
                request.outcome.set_result(result)
        return True

    async def _join(self) -> int | None:
        """The number of this process's last call that wrote, if the server still knows the process."""
        server = await self._link.connect()
        arguments = (server, self._witness() or False, secrets.token_hex(8), time.time(), self.time, self.leases.held())
        reply: tuple[list[Any], int | None, list[LeaseRow]] = await self._run("join", arguments)
        standing, last_written, kept = reply
        self.leases.keep_only(kept)
        self._note(*standing)
        self._joined = True
        return last_written

    def _witness(self) -> _Witness | None:
        if self._history:
            return _Witness(self._history, self._serial, time.time(), copied=False)
        mark = self._marks.found
        return _Witness(mark.history, mark.serial, mark.written, self._marks.copied) if mark else None

    async def _run(self, way: str, arguments: object, *operations: bytes) -> Any:
        self._number += 1
        return await self._link.run(way, self._process, self._number, _encode(arguments), *operations)

    def _note(self, epoch: bytes, began: bytes, history: bytes, serial: int, store_time: bytes) -> None:
        self.epoch, self.epoch_began, self.time = epoch.decode(), float(began), max(self.time, float(store_time))
        if (history.decode(), serial) != (self._history, self._serial):
            self._history, self._serial = history.decode(), serial
            self._marks.write(self._history, serial)
