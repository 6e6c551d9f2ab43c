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
_MOST_VERSIONS = 4


class Meter:
    def __init__(self) -> None:
        self.listener: Callable[[Sequence[Committed]], None] | None = None
        self.posted_at = 0.0
        self.outgoing: Post | None = None
        self.marked: object = None
        """The tools of the workspace that the store was last told of."""
        self._uncounted: list[Committed] = []
        self._unposted = Tally()
        self._posted = Tally()
        self._versions: dict[str, list[str]] = {}
        """By intent, the one that ran last at the end."""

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
        self._forget_old_versions(taken)
        return taken

    def _forget_old_versions(self, taken: Tally) -> None:
        """So that the series of /metrics do not grow with every edit."""
        for intent, version in taken.flows():
            versions = self._versions[intent] = [
                *(each for each in self._versions.get(intent, ()) if each != version),
                version,
            ]
            if len(versions) > _MOST_VERSIONS:
                old = (intent, versions.pop(0))
                self._posted.rows = {key: row for key, row in self._posted.rows.items() if key[1:3] != old}

    def total(self) -> Tally:
        """Since the process began."""
        total = Tally()
        total.merge(self._posted)
        total.merge(self.unposted())
        return total
