"""What a process shares with the other replicas besides the store's data: leases by name, and counts.

`Peers` itself is the case of a process that has none, where all of this costs nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from sayso.bot.store.port import Mail, StaleStream, Store, StoreError
from sayso.bot.store.sqlite import SqliteStore

if TYPE_CHECKING:
    from sayso.bot.store.redis.counts import Counts

_T = TypeVar("_T")
_PAUSE_SECONDS = 0.5


class Peers:
    counts: "Counts | None" = None
    """None where there can be no other replica."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def keep(self, name: str, work: Callable[[], Awaitable[object]], streams: str = "") -> None:
        """Run `work` on one replica at a time, until it returns or this is cancelled.

        It is cancelled if the lease is lost, and begun afresh wherever the lease goes, or after a StoreError. Streams
        whose names start with `streams` are given only to the replica that runs it.
        """
        while True:
            try:
                await self.holding(name, work, streams)
                return
            except (StaleStream, StoreError):
                await asyncio.sleep(_PAUSE_SECONDS)

    async def holding(self, name: str, work: Callable[[], Awaitable[_T]], streams: str = "") -> _T:
        """Wait until no other replica has the lease, and do the work once. Raises StaleStream if it is lost."""
        return await work()

    async def confirm(self, name: str) -> None:
        """Raises unless this lease, or stream, is held here just now. It goes before whatever the store cannot refuse.

        A process that has been paused or cut off runs on for a moment before it learns what it has lost.
        """

    def shun(self, streams: str) -> None:
        """Leave the streams whose names start so to the others."""

    async def mail(self, stream: str) -> Sequence[Mail]:
        """All that any replica has posted so far, and nobody has consumed."""
        return await self._store.unread(stream)


def peers_of(store: Store) -> Peers:
    if isinstance(store, SqliteStore):
        return Peers(store)
    from sayso.bot.store.redis.peers import RedisPeers
    from sayso.bot.store.redis.store import RedisStore

    assert isinstance(store, RedisStore)
    return RedisPeers(store)
