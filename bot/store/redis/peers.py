"""A lease by name is held as a stream is, and so lasts exactly as long as the process's standing with the server."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from sayso.bot.store.peers import Peers
from sayso.bot.store.port import Mail, StaleStream
from sayso.bot.store.redis.counts import Counts
from sayso.bot.store.redis.leases import mail_of
from sayso.bot.store.redis.store import RedisStore

_T = TypeVar("_T")
_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.25
# The lease in session.lua, less the age at which a call renews it, and a margin.
_SURE_SECONDS = 1.5


class RedisPeers(Peers):
    def __init__(self, store: RedisStore) -> None:
        super().__init__(store)
        self._session = store._session
        self._leases = self._session.leases
        self._lines: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.counts = Counts(self._session)

    async def holding(self, name: str, work: Callable[[], Awaitable[_T]], streams: str = "") -> _T:
        shunned = {streams} if streams else set()
        self._leases.shun(shunned)
        async with self._lines[name]:
            try:
                pause = _FIRST_PAUSE
                # A batch's releases come after its operations, and would give up what had just been granted.
                while self._leases.is_leaving(name) or not await self._session.ask("hold", name):
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, _LONGEST_PAUSE)
                working = asyncio.ensure_future(work())
                self._leases.adopt(name, working.cancel)
                self._leases.welcome(shunned)
                return await working
            except asyncio.CancelledError:
                task = asyncio.current_task()
                if task and not task.cancelling() and self._leases.is_lost(name):
                    raise StaleStream(name) from None
                raise
            finally:
                self._leases.shun(shunned)
                self._leases.resign(name)

    async def confirm(self, name: str) -> None:
        # The answer itself may have lain through a pause.
        while time.monotonic() - self._session.renewed > _SURE_SECONDS:
            await self._session.ask("next_due")
        if self._leases.unread(name) is None:
            raise StaleStream(name)

    def shun(self, streams: str) -> None:
        self._leases.shun({streams})

    async def mail(self, stream: str) -> Sequence[Mail]:
        return list(mail_of(await self._session.ask("unread", stream)).values())
