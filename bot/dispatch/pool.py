"""The seats for conversations' turns, and the two lines for them."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable
from enum import Enum, IntEnum, auto

from msgspec import Struct
from pydantic import Field

from sayso.tools.files.source import Spec, Wait

# A platform sends an event again if it is not acknowledged in time, so in a rush new turns give way to new events.
_RUSH = 64
_GIVE_WAY_SECONDS = 2
# Turns that start together hold up the event loop together.
_SEATED_AT_A_TIME = 4


class CapacitySpec(Spec):
    at_once: int = Field(default=500, ge=1, strict=True)
    """Conversations being worked on. The urgent get a quarter more, since slow tools may hold all of these."""
    waiting: int = Field(default=10_000, ge=0, strict=True)
    """Conversations in line."""
    wait: Wait = 30
    """How long a message may wait before its sender is told to send it again."""


class Rank(Enum):
    URGENT = auto()
    KEPT = auto()
    """It waits for as long as it takes, since nobody could be asked to send it again."""
    REFUSABLE = auto()


class Phase(IntEnum):
    SERVING = auto()
    DRAINING = auto()
    NO_WRITES = auto()
    NO_SENDS = auto()


class Waiter(Struct):
    rank: Rank
    mail: int
    """How many items its rank was judged by."""
    since: float
    seated: asyncio.Future[bool]


class Pool:
    def __init__(self) -> None:
        self.capacity = CapacitySpec()
        self.phase = Phase.SERVING
        self.turned_away = 0
        self.set_aside = 0
        self.line: OrderedDict[str, Waiter] = OrderedDict()
        self._front: OrderedDict[str, Waiter] = OrderedDict()
        self._seated: set[str] = set()
        self._arriving = 0
        self._calling = False

    @property
    def size(self) -> int:
        return self.capacity.at_once

    @property
    def busy(self) -> int:
        return len(self._seated)

    @property
    def waiting(self) -> int:
        return len(self.line) + len(self._front)

    @property
    def draining(self) -> bool:
        return self.phase is not Phase.SERVING

    def queue_age(self) -> float:
        """How long the conversation that has waited longest has done so."""
        now = time.monotonic()
        return max((now - next(iter(line.values())).since for line in (self.line, self._front) if line), default=0)

    async def admit(self, storing: Awaitable[object]) -> None:
        """Wait for a new event to be stored."""
        self._arriving += 1
        try:
            await storing
        finally:
            self._arriving -= 1
            if self.line:
                self._call_soon()

    def seat(self, stream: str) -> bool:
        """False if it would have to wait."""
        if self.line or len(self._seated) >= min(_RUSH, self.capacity.at_once):
            return False
        self._seated.add(stream)
        return True

    async def wait(self, stream: str, rank: Rank, mail: int) -> bool:
        """False if it is to be turned away. Whatever comes of it, `leave` must follow."""
        if rank is Rank.REFUSABLE and len(self.line) >= self.capacity.waiting + max(0, self.size - self.busy):
            return False
        waiter = Waiter(rank, mail, time.monotonic(), asyncio.get_running_loop().create_future())
        (self._front if rank is Rank.URGENT else self.line)[stream] = waiter
        self._call_soon()
        return await waiter.seated

    def leave(self, stream: str) -> None:
        self._seated.discard(stream)
        if self.line or self._front:
            self.line.pop(stream, None)
            self._front.pop(stream, None)
            self._call_soon()

    def review(self) -> None:
        """Act on the time that has passed, and on ranks that have changed."""
        overdue = time.monotonic() - self.capacity.wait
        for stream, waiter in list(self.line.items()):
            if waiter.rank is Rank.URGENT:
                self._front[stream] = self.line.pop(stream)
            elif waiter.rank is Rank.REFUSABLE and waiter.since <= overdue and not waiter.seated.done():
                self.line.pop(stream).seated.set_result(False)
        self._call_soon()

    def dismiss(self) -> None:
        """Cancel all who wait."""
        for waiter in (*self.line.values(), *self._front.values()):
            waiter.seated.cancel()

    def _call_soon(self) -> None:
        if not self._calling:
            self._calling = True
            asyncio.get_running_loop().call_soon(self._call_next)

    def _call_next(self) -> None:
        self._calling, size = False, self.capacity.at_once
        while self._front and len(self._seated) < size + max(1, size // 4):
            self._call(self._front)
        patient_since = time.monotonic() - min(_GIVE_WAY_SECONDS, self.capacity.wait / 2)
        for _ in range(_SEATED_AT_A_TIME):
            if not self.line or len(self._seated) >= size:
                return
            if self._arriving and next(iter(self.line.values())).since > patient_since:
                return
            self._call(self.line)
        self._call_soon()

    def _call(self, line: OrderedDict[str, Waiter]) -> None:
        stream, waiter = line.popitem(last=False)
        if not waiter.seated.done():
            self._seated.add(stream)
            waiter.seated.set_result(True)
