"""Keeps the calls to one platform within the budgets that its adapter names."""

import asyncio
import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sayso.core.adapter import Budget

if TYPE_CHECKING:
    from sayso.bot.store.redis.counts import Counts

_TIDY_AT = 256


class _Bucket:
    def __init__(self, burst: int, every: float, full_at: float) -> None:
        self.burst, self.every, self.full_at = burst, every, full_at
        self.line = asyncio.Lock()
        self.front = asyncio.Lock()
        """The line of the urgent, which the other stands still for."""

    def wait(self, now: float, calls: int = 1, urgent: bool = False) -> float:
        """The seconds until it has room for so many."""
        seconds = self.full_at - max(0, self.burst - calls) * self.every - now
        return max(seconds, self.every) if not urgent and self.front.locked() else seconds


class Pacer:
    def __init__(
        self, factor: float = 1, quiet_for: float = math.inf, counts: "Counts | None" = None, platform: str = ""
    ) -> None:
        """`quiet_for` is how long ago an earlier process may have spent all that there was.

        With `counts`, a call draws on the replicas' common buckets, and those here are what was last seen of them.
        """
        self.factor = factor
        self._counts, self._prefix = counts, f"budget/{platform}/"
        self._emptied = time.monotonic() - (math.inf if counts else quiet_for)
        self._buckets: dict[str, _Bucket] = {}
        self._tidy_at = _TIDY_AT

    def wait(self, budgets: Sequence[Budget]) -> float:
        """How long `take` would have to wait: infinite if others are in line."""
        now = time.monotonic()
        buckets = self._of(budgets)
        return max((math.inf if each.line.locked() else each.wait(now) for each in buckets), default=0)

    def can_spare(self, budgets: Sequence[Budget], behind: int = 0) -> bool:
        """Whether a call leaves room for the `behind` that matter more, and for half of a burst."""
        now = time.monotonic()
        return not any(
            each.line.locked() or each.wait(now, 1 + max(behind, each.burst // 2)) > 0 for each in self._of(budgets)
        )

    async def take(self, budgets: Sequence[Budget], urgent: bool = False) -> None:
        """All are drawn on at the moment of the call, so waiting for one wastes none of another."""
        while not await self._draw(budgets, urgent):
            now, buckets = time.monotonic(), self._of(budgets)
            short = max(buckets, key=lambda each: each.wait(now, buckets.count(each), urgent))
            async with short.front if urgent else short.line:
                # If another replica has taken the room, this call keeps its place at the head of the line.
                while (seconds := short.wait(time.monotonic(), buckets.count(short), urgent)) > 0:
                    await asyncio.sleep(seconds)
                    if await self._draw(budgets, urgent):
                        return

    async def hold(self, budget: Budget, seconds: float) -> None:
        """The platform has asked for a pause."""
        [bucket] = self._of([budget])
        seconds += (bucket.burst - 1) * bucket.every
        bucket.full_at = max(bucket.full_at, time.monotonic() + seconds)
        if self._counts:
            await self._counts.empty(self._prefix + budget.key, seconds)

    async def _draw(self, budgets: Sequence[Budget], urgent: bool) -> bool:
        now, buckets = time.monotonic(), self._of(budgets)
        if any(each.wait(now, buckets.count(each), urgent) > 0 for each in buckets):
            return False
        if self._counts is None or not budgets:
            for each in buckets:
                each.full_at = max(each.full_at, now) + each.every
            return True
        named = [(self._prefix + each.key, each.burst, each.every / self.factor) for each in budgets]
        drawn, owed = await self._counts.draw(named)
        for each, seconds in zip(buckets, owed, strict=True):
            each.full_at = max(each.full_at, time.monotonic() + seconds)
        return drawn

    def _of(self, budgets: Sequence[Budget]) -> list[_Bucket]:
        if len(self._buckets) > self._tidy_at:
            now = time.monotonic()
            self._buckets = {key: each for key, each in self._buckets.items() if each.full_at > now}
            self._tidy_at = max(_TIDY_AT, 2 * len(self._buckets))
        for budget in budgets:
            every = budget.every / self.factor
            if bucket := self._buckets.get(budget.key):
                bucket.every = every
            else:
                self._buckets[budget.key] = _Bucket(budget.burst, every, self._emptied + budget.burst * every)
        return [self._buckets[budget.key] for budget in budgets]
