"""The clock that the bot runs on."""

import time
from datetime import datetime, tzinfo

from sayso.tools.files.problems import Mistake

LONGEST_SILENCE = 24 * 3600


class MovableClock:
    """The real time, or a frozen one. Either can be moved forward."""

    def __init__(self, frozen: float | None = None) -> None:
        self._frozen = frozen
        self._offset = 0.0

    def now(self) -> float:
        return time.time() + self._offset if self._frozen is None else self._frozen

    def advance_to(self, moment: float) -> None:
        if self._frozen is None:
            self._offset += max(0, moment - self.now())
        else:
            self._frozen = max(self._frozen, moment)


class Onward:
    """The store's time, running on at the pace of real time while the clock is behind it.

    If it stood still until the clock had caught up, a clock that was a year ahead for a moment would keep every timer
    from firing for a year.
    """

    def __init__(self) -> None:
        self.is_ahead = False
        self._from = (0.0, 0.0, 0.0)

    def time(self, now: float, stored: float) -> float:
        began, clock, ticks = self._from
        # A frozen clock stops it too, and a clock that jumps does not hurry it.
        passed = time.monotonic() - ticks
        at = began + (min(now - clock, passed) if now >= clock else passed) if self.is_ahead else stored
        if not self.is_ahead or stored > at or now < clock:
            at = max(at, stored)
            self._from = (at, now, time.monotonic())
        self.is_ahead = at > now
        return max(at, now)


def until_reminder(seconds: float, reminders: int) -> float:
    """Each reminder doubles the wait for the next, up to a day."""
    return min(seconds * (1 << min(reminders, 20)), max(seconds, LONGEST_SILENCE))


def parse_moment(written: str, zone: tzinfo) -> datetime:
    """An ISO time. One that names no zone is in the given one."""
    try:
        at = datetime.fromisoformat(written)
    except ValueError:
        raise Mistake(f"`{written}` is not an ISO time.", "Write it like 2027-01-13T10:00:00+08:00.") from None
    return at if at.tzinfo else at.replace(tzinfo=zone)
