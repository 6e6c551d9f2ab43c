"""Breakers, rates, the model's budget and the latest write, as all replicas know them.

While the store is away each process counts by itself. An error here would leave a write's outcome needlessly unknown.
"""

import os

import msgspec

from sayso.bot.store.port import StoreError
from sayso.bot.store.redis.counts import Counts
from sayso.tools.health import CLOSED, Breaker, Tally

_WRITE = b"write"
_DECODER = msgspec.json.Decoder(Breaker)


class SharedTally(Tally):
    def __init__(self, counts: Counts) -> None:
        super().__init__()
        self._counts = counts

    def breaker(self, key: str) -> Breaker:
        posted = self._counts.board.get(key.encode())
        return _DECODER.decode(posted) if posted else CLOSED

    async def change(self, key: str, seen: Breaker, breaker: Breaker) -> bool:
        if self.breaker(key) != seen:
            return False
        posted = self._counts.board.get(key.encode(), b"")
        try:
            return await self._counts.swap(
                key.encode(), posted, b"" if breaker == CLOSED else msgspec.json.encode(breaker)
            )
        except StoreError:
            return True

    async def count(self, name: str, now: float, most: int, per: float) -> float | None:
        try:
            return await self._counts.call(f"tool/{name}/{most}", now, most, per)
        except StoreError:
            return await super().count(name, now, most, per)

    async def spend(self, name: str, day: int, amount: int) -> int:
        try:
            return await self._counts.spend(name, day, amount)
        except StoreError:
            return await super().spend(name, day, amount)

    def latest_write(self) -> object:
        return super().latest_write(), self._counts.board.get(_WRITE)

    def note_write(self) -> None:
        super().note_write()
        self._counts.post(_WRITE, os.urandom(6).hex().encode())
