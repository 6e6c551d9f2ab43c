"""Work that nobody awaits: it is kept alive, its failure is logged, and it ends with the adapter."""

import asyncio
from collections.abc import Awaitable, Callable

from sayso.adapters.wecom.failures import FAILURES
from sayso.core.adapter import Host
from sayso.core.tasks import Tasks


class Background:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._tasks = Tasks()

    def run(self, failed: str, work: Callable[[], Awaitable[object]], after: float = 0) -> asyncio.Task[None]:
        """`failed` is what the log says if it raises."""

        async def guarded() -> None:
            await asyncio.sleep(after)
            try:
                await work()
            except Exception as error:
                # Any other error's text may quote a message.
                self._host.warn(failed, str(error) if isinstance(error, FAILURES) else type(error).__name__)

        return self._tasks.spawn(guarded())

    async def close(self, grace: float = 0) -> None:
        if self._tasks.running and grace:
            await asyncio.wait(self._tasks.running, timeout=grace)
        await self._tasks.cancel()
