"""Finds the mail that breaks its worker, or kills or hangs the process, without accusing what merely ran beside it.

A first turn costs nothing extra. If it comes to nothing, the next is charged in the store before it begins and cleared
when it ends, so a charge that still stands tells any replica of a failure. The second turn runs among a few other
suspects. The third runs apart from them, on its oldest mail alone. If that fails too, the mail is set aside.
"""

import asyncio
import contextlib
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.bot import streams
from sayso.bot.dispatch import aside
from sayso.bot.services import Services
from sayso.bot.store.port import Commit, Conflict, Put, StoreError, UnreadMail
from sayso.bot.turn import Turn, encode

_APART, _GUILTY = 1, 2
_AT_ONCE = 64
# How long a turn keeps the next suspect waiting.
_CROWD_SECONDS, _APART_SECONDS = 0.25, 30
# An outbox may wait for its platform for hours, and is cleared once it has run for this long.
_OUTBOX_SECONDS = 1
# A process can die between a turn's end and its clearing.
_LAPSE_SECONDS = 6 * 3600
_PAUSE_SECONDS = 0.5


class _Charge(Struct, frozen=True):
    failures: int = 0
    items: int = 1
    """How much of the mail a turn that runs apart is shown."""
    at: float = 0


class _Ledger:
    """It commits as a stream of its own, so that a charge can be cleared in mid-turn, or after the lease is lost."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._stream, self._version = "", 0
        self._pending: dict[str, _Charge] = {}
        self._lock = asyncio.Lock()

    async def read(self, stream: str) -> _Charge:
        record = await self._services.store.get(f"suspect/{stream}")
        charge = msgspec.json.decode(record.body, type=_Charge) if record else _Charge()
        return charge if self._services.clock.now() - charge.at < _LAPSE_SECONDS else _Charge()

    async def write(self, stream: str, charge: _Charge) -> None:
        """It waits out a store that is away, whose absence would otherwise be held against the mail."""
        self._pending[stream] = replace(charge, at=self._services.clock.now())
        async with self._lock:
            while stream in self._pending:
                try:
                    await self._commit(dict(self._pending))
                except (Conflict, StoreError):
                    await asyncio.sleep(_PAUSE_SECONDS)

    async def _commit(self, charges: dict[str, _Charge]) -> None:
        puts = [Put(f"suspect/{each}", encode(charge) if charge.failures else None) for each, charge in charges.items()]
        stream, version = (self._stream, self._version) if self._stream else (f"suspects/{os.urandom(8).hex()}", 0)
        # If the commit's outcome stays unknown, so does this stream's version.
        self._stream = ""
        await self._services.store.commit(Commit(str(version), stream, version, self._services.clock.now(), puts=puts))
        self._stream, self._version = stream, version + 1
        self._pending = {each: charge for each, charge in self._pending.items() if charge is not charges.get(each)}


class Suspects:
    def __init__(self, services: Services) -> None:
        self.known: set[str] = set()
        """The streams whose last turn here failed. Those of other processes show by mail that is redelivered."""
        self._pool = services.pool
        self._ledger = _Ledger(services)
        self._crowd, self._apart = asyncio.Semaphore(_AT_ONCE), asyncio.Semaphore()

    async def caught(self, stream: str) -> None:
        """The stream is known to be the cause, so its turn among the others would tell nothing."""
        if not (await self._ledger.read(stream)).failures:
            await self._ledger.write(stream, _Charge(_APART))

    async def work(self, turn: Turn, work: Callable[[Turn], Awaitable[None]]) -> None:
        stream, ledger = turn.stream, self._ledger
        self.known.discard(stream)
        charge = await ledger.read(stream)
        if charge.failures == _APART:
            self._pool.leave(stream)
        after: _Charge | None = None
        try:
            async with self._place(turn, charge.failures == _APART):
                await ledger.write(stream, replace(charge, failures=charge.failures + 1))
                turn.committed_at = time.monotonic()
                after = await self._try(turn, work, charge)
        except (Conflict, StoreError) as error:
            # A write may not begin with mail unread, so the next turn must be shown more.
            after = replace(charge, items=charge.items + (isinstance(error, UnreadMail) and turn.shown is not None))
            raise
        except Exception:
            # An outbox may have been cleared meanwhile.
            after = replace(charge, failures=charge.failures + 1)
            raise
        except asyncio.CancelledError:
            if self._pool.draining:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(ledger.write(stream, charge), 2 * _PAUSE_SECONDS)
            raise
        finally:
            if after is not None:
                await ledger.write(stream, after)
                if after.failures:
                    self.known.add(stream)

    async def _try(self, turn: Turn, work: Callable[[Turn], Awaitable[None]], charge: _Charge) -> _Charge:
        """Returns the charge that is left."""
        unread = await turn.unread()
        if charge.failures:
            events = [item.id for item in unread if item.body != aside.RESUME]
            turn.shown = {item.id for item in unread}.difference(events[charge.items :])
        if charge.failures >= _GUILTY:
            await aside.set_aside(turn, gently=charge.failures == _GUILTY)
            return _Charge()
        if streams.kind_of(turn.stream) == streams.StreamKind.OUTBOX:
            clearing = asyncio.create_task(self._clear_in_time(turn))
            try:
                await work(turn)
            finally:
                clearing.cancel()
        else:
            await work(turn)
        # The culprit may be among what was held back.
        return _Charge(_APART if turn.shown is not None and len(turn.shown) < len(unread) else 0)

    async def _clear_in_time(self, turn: Turn) -> None:
        await asyncio.sleep(_OUTBOX_SECONDS)
        turn.shown = None
        await self._ledger.write(turn.stream, _Charge())

    @contextlib.asynccontextmanager
    async def _place(self, turn: Turn, apart: bool) -> AsyncIterator[None]:
        room, seconds = (self._apart, _APART_SECONDS) if apart else (self._crowd, _CROWD_SECONDS)
        if apart and streams.kind_of(turn.stream) == streams.StreamKind.OUTBOX:
            seconds = _OUTBOX_SECONDS + _PAUSE_SECONDS
        await room.acquire()
        with contextlib.ExitStack() as place:
            place.callback(room.release)
            place.callback(asyncio.get_running_loop().call_later(seconds, place.close).cancel)
            yield
