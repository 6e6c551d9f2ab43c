"""Work that nobody awaits."""

import asyncio
from collections.abc import Awaitable, Coroutine


class Tasks:
    """The event loop holds a task only weakly, so these are held here until they end."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task

    def cancel(self) -> Awaitable[object]:
        """At once. Await it to see them end."""
        for task in self.running:
            task.cancel()
        return asyncio.gather(*self.running, return_exceptions=True)
