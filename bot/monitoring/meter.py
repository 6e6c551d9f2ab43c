"""What this process has committed, counted."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from sayso.bot.journal import Event
from sayso.bot.monitoring.tally import Tally
from sayso.bot.store.port import Post

Committed: TypeAlias = Mapping[str, Sequence[Event]]
"""One commit's events, by run."""
# Counting in batches is cheaper, but an event keeps its call's output alive until it is counted.
_BATCH = 128


class Meter:
    def __init__(self) -> None:
        self.listener: Callable[[Sequence[Committed]], None] | None = None
        self.posted_at = 0.0
        self.outgoing: Post | None = None
        self._uncounted: list[Committed] = []
        self._unposted = Tally()
        self._posted = Tally()

    def note(self, committed: Committed) -> None:
        self._uncounted.append(committed)
        if len(self._uncounted) >= _BATCH:
            self.unposted()

    def unposted(self) -> Tally:
        """What the store has not been told of yet."""
        batch, self._uncounted = self._uncounted, []
        for committed in batch:
            for run, events in committed.items():
                self._unposted.add(run, events)
        if batch and self.listener:
            self.listener(batch)
        return self._unposted

    def take(self) -> Tally:
        taken, self._unposted = self.unposted(), Tally()
        self._posted.merge(taken)
        return taken

    def total(self) -> Tally:
        """Since the process began."""
        total = Tally()
        total.merge(self._posted)
        total.merge(self.unposted())
        return total
