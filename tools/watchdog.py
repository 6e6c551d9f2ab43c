"""Time limits for calls. One timer serves them all: `asyncio.timeout` costs more than a quick call does."""

import asyncio
import math
import time
from collections.abc import Awaitable
from typing import Any, TypeVar

_T = TypeVar("_T")
_SWEEP_SECONDS = 0.02
_STANDSTILL_SECONDS = 1.0


class Watchdog:
    def __init__(self) -> None:
        self._deadlines: dict[asyncio.Task[Any], float] = {}
        self._sweeping = False
        self._awake = self._woke = -math.inf
        self._charged: set[str] = set()

    async def limit(self, seconds: float, call: Awaitable[_T]) -> _T:
        """Raises TimeoutError. A task makes one limited call at a time."""
        task = asyncio.current_task()
        assert task
        self._deadlines[task] = time.monotonic() + seconds
        if not self._sweeping:
            self._sweeping, self._awake = True, time.monotonic()
            task.get_loop().call_later(_SWEEP_SECONDS, self._sweep)
        try:
            return await call
        finally:
            # The sweep has taken the deadline away if it cancelled the task.
            if self._deadlines.pop(task, None) is None and task.uncancel() == 0:
                raise TimeoutError

    def excuses(self, system: str, seconds: float) -> bool:
        """Whether a call that has just failed, after so many seconds, is not to be held against its system.

        When this process stands still, all its calls run out of time together. They count as one failure, and not as
        none, since the call itself may be what held the process.
        """
        if self._look() - seconds > self._woke:
            return False
        charged = system in self._charged
        self._charged.add(system)
        return charged

    def _look(self) -> float:
        now = time.monotonic()
        if self._sweeping and now - self._awake > _STANDSTILL_SECONDS:
            self._woke, self._charged = now, set()
        self._awake = now
        return now

    def _sweep(self) -> None:
        now = self._look()
        for task in [task for task, deadline in self._deadlines.items() if deadline <= now]:
            del self._deadlines[task]
            task.cancel()
        self._sweeping = bool(self._deadlines)
        if self._sweeping:
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)
