"""How a tool has been doing lately: its circuit breaker, its rate, and its record of success."""

from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from sayso.tools.calls import Code, Failed, Ok

_OPEN_SECONDS = 30
_MOST_TIMEOUTS = 3
_MOST_FAILURES = 5
_RECENT = 20
# These say that the system is unwell. The other codes say that it answered, or was never asked.
_UNWELL = {Code.TIMEOUT, Code.ERROR, Code.UNREACHABLE, Code.BAD_OUTPUT}
_CIRCUIT_OPEN = Failed(Code.CIRCUIT_OPEN)


class Breaker(Struct, frozen=True, array_like=True):
    failures: int = 0
    timeouts: int = 0
    open_until: float = 0
    held_until: float = 0
    """The system has asked for a pause."""

    def after(self, outcome: Ok | Failed, now: float) -> "Breaker":
        if isinstance(outcome, Failed) and outcome.code in _UNWELL:
            failures, timeouts = self.failures + 1, self.timeouts + 1 if outcome.code is Code.TIMEOUT else 0
            opens = self.open_until or failures >= _MOST_FAILURES or timeouts >= _MOST_TIMEOUTS
            return Breaker(failures, timeouts, now + _OPEN_SECONDS if opens else 0, self.held_until)
        if isinstance(outcome, Failed) and outcome.retry_after:
            return Breaker(held_until=now + outcome.retry_after)
        return Breaker(held_until=self.held_until) if now < self.held_until else CLOSED


CLOSED = Breaker()


class Tally:
    """The breakers, what counts towards a rate or a budget, and the latest write, as one process knows them."""

    def __init__(self) -> None:
        self._breakers: dict[str, Breaker] = {}
        self._calls: dict[tuple[str, int], deque[float]] = {}
        self._spent: dict[str, tuple[int, int]] = {}
        self._writes = 0

    def breaker(self, key: str) -> Breaker:
        return self._breakers.get(key, CLOSED)

    async def change(self, key: str, seen: Breaker, breaker: Breaker) -> bool:
        """False if it is no longer as it was seen."""
        self._breakers[key] = breaker
        return True

    async def count(self, name: str, now: float, most: int, per: float) -> float | None:
        """Count a call if the rate has room for it. Else, when it will."""
        calls = self._calls.setdefault((name, most), deque(maxlen=most))
        if len(calls) == most and now < calls[0] + per:
            return calls[0] + per
        calls.append(now)
        return None

    async def spend(self, name: str, day: int, amount: int) -> int:
        """Add to a sum, and give it. It starts afresh on a later day, but not on an earlier one."""
        latest, total = self._spent.get(name, (day, 0))
        self._spent[name] = max(day, latest), (0 if day > latest else total) + amount
        return self._spent[name][1]

    def latest_write(self) -> object:
        """It differs after each write."""
        return self._writes

    def note_write(self) -> None:
        self._writes += 1


class Health:
    def __init__(self, tally: Tally, name: str, version: str = "", rate: tuple[int, float] | None = None) -> None:
        """Each version of a tool has its own breaker. Its rate is the system's, and holds for all of them together."""
        self.recent: deque[bool] = deque(maxlen=_RECENT)
        """Whether each of this process's last calls gave a usable result."""
        self._name, self._key, self._rate = name, version or name, rate
        self._tally = tally

    @property
    def success(self) -> float:
        """A tool that has not been tried counts as a half."""
        return (sum(self.recent) + 1) / (len(self.recent) + 2)

    @property
    def proven(self) -> bool:
        return len(self.recent) == _RECENT and all(self.recent)

    def is_open(self, now: float) -> bool:
        return now < self._tally.breaker(self._key).open_until

    async def admit(self, now: float) -> Failed | None:
        """Why a call may not be made now. If it may, it is counted."""
        tally = self._tally
        breaker = tally.breaker(self._key)
        if now < breaker.open_until:
            return _CIRCUIT_OPEN
        free: float | None = breaker.held_until
        if now >= breaker.held_until:
            free = self._rate and await tally.count(self._name, now, *self._rate)
        if free:
            return Failed(Code.RATE_LIMITED, "held back by sayso", free - now)
        # One call tries the system, and the rest stay out until it has come back.
        if breaker.open_until and not await tally.change(
            self._key, breaker, replace(breaker, open_until=now + _OPEN_SECONDS)
        ):
            return _CIRCUIT_OPEN
        return None

    async def note(self, outcome: Ok | Failed, now: float) -> None:
        self.recent.append(type(outcome) is Ok)
        while True:
            seen = self._tally.breaker(self._key)
            after = seen.after(outcome, now)
            if after is seen or after == seen or await self._tally.change(self._key, seen, after):
                return
