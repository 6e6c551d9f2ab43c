"""The counts that replicas keep together. None is written to disk, so none costs a sync or outlasts Redis."""

import asyncio
import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from sayso.bot.store.port import StoreError
from sayso.bot.store.redis.session import Session


class Counts:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def board(self) -> Mapping[bytes, bytes]:
        """A few small values that every reply from the server brings, so that reading one takes no call."""
        return self._session.board

    async def swap(self, key: bytes, seen: bytes, value: bytes) -> bool:
        """Change a value on the board, unless it is no longer as it was seen. An empty one is none."""
        return bool(await self._session.ask("swap", key.decode(), seen.decode(), value.decode()))

    def post(self, key: bytes, value: bytes) -> None:
        """Set a value on the board. It gets there no later than this process's next commit."""
        with contextlib.suppress(StoreError):
            self._session.ask("swap", key.decode(), False, value.decode()).add_done_callback(_ignore)

    async def draw(self, buckets: Sequence[tuple[str, int, float]]) -> tuple[bool, list[float]]:
        """Take from all or none of these (key, burst, every). Also gives the seconds until each is full again."""
        drawn, *owed = await self._session.ask("draw", buckets)
        return bool(drawn), list(map(float, owed))

    async def empty(self, key: str, seconds: float) -> None:
        """Keep a bucket from being full for so long."""
        await self._session.ask("empty", key, seconds)

    async def call(self, key: str, now: float, most: int, per: float) -> float | None:
        """Count a call, if there have been fewer than `most` in the last `per` seconds. Else, when there will be."""
        return _time(await self._session.ask("call", key, now, most, per))

    async def spend(self, key: str, day: int, amount: int) -> int:
        """Add to a sum that starts afresh on a later day, and give it."""
        return int(await self._session.ask("spend", key, day, amount))

    async def admit(self, key: str, id: str, at: float, most: int, per: float) -> float | None:
        """None if the id is among the first `most` of its period. Else, when that period ends."""
        return _time(await self._session.ask("admit", key, id, at, most, per))


def _time(reply: bytes | None) -> float | None:
    return None if reply is None else float(reply)


def _ignore(outcome: asyncio.Future[Any]) -> None:
    outcome.exception()
