"""Counts and times of the journal's events, by flow, version and step. Tallies add up, over time and over replicas."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from typing import TypeAlias, TypeVar

from msgspec import Struct

from sayso.bot.journal import Called, Computed, End, Event, Rated, Rested, Status
from sayso.tools.calls import Code, Ok

BOUNDS = (1, 2.5, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000)
"""The upper ends of the buckets of time, in milliseconds. A last bucket has none."""
OK = "ok"
CACHED = "cached"
RIGHT, WRONG = "helpful", "wrong"
"""The feedback that says whether an answer was to the point."""
ANSWERS = frozenset({Code.NOT_FOUND, Code.REFUSED})
"""A system that says "no such order" or "sold out" has worked."""
_NO_FAULT = ANSWERS | {Code.NOT_CONNECTED}
_T = TypeVar("_T", bound=Hashable)


class Of(StrEnum):
    """What a row counts, and so what its outcomes are."""

    CALL = "call"
    """Attempts of a step's tool: OK, CACHED or a Code."""
    FUNCTION = "function"
    """OK or a Code."""
    REPLY = "reply"
    """Stretches of work, from a message or a click until the run ends or waits: its Status."""
    RUN = "run"
    """Runs that have ended: their Status."""
    FAULT = "fault"
    """Those of them that broke their output contract: a Code."""
    REFLECTED = "reflected"
    """Those of them in which a check missed."""
    UNTRACED = "untraced"
    """Those of them whose trace has a gap."""
    FEEDBACK = "feedback"
    """RIGHT or WRONG."""


Key: TypeAlias = tuple[Of, str, str, str, str]
"""With the intent, the flow's version, the step, and its tool or function."""


def breach_of(rested: Rested) -> str:
    """The Code with which a run has broken its output contract, if it has."""
    fault = rested.end and rested.end.fault
    return fault.value if fault and fault not in _NO_FAULT and rested.status is not Status.CANCELLED else ""


class Row(Struct, array_like=True):
    outcomes: dict[str, int] = {}
    buckets: dict[int, int] = {}
    """By index in BOUNDS."""
    milliseconds: float = 0
    latest: dict[str, str] = {}
    """For each outcome that is a failure, the latest run that had it."""

    def merge(self, other: "Row") -> None:
        for outcome, count in other.outcomes.items():
            self.outcomes[outcome] = self.outcomes.get(outcome, 0) + count
        for bucket, count in other.buckets.items():
            self.buckets[bucket] = self.buckets.get(bucket, 0) + count
        self.milliseconds += other.milliseconds
        self.latest |= other.latest

    def quantile(self, share: float) -> float | None:
        """In milliseconds, interpolated within its bucket as Prometheus does."""
        rank = share * sum(self.buckets.values())
        for bucket, count in sorted(self.buckets.items()):
            if rank <= count:
                low = BOUNDS[bucket - 1] if bucket else 0
                return low + (BOUNDS[bucket] - low) * rank / count if bucket < len(BOUNDS) else low
            rank -= count
        return None


class Tally(Struct):
    rows: dict[Key, Row] = {}
    queue_age: float | None = None
    """The longest that work was seen to wait for a worker, in seconds."""
    pool_use: float | None = None
    """The largest share of a replica's workers that was seen at work."""

    def add(self, run: str, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is Called:
                key = (Of.CALL, event.intent, event.version, event.step, event.tool)
                if event.cached:
                    self._count(key, CACHED)
                elif isinstance(event.outcome, Ok):
                    self._count(key, OK, event.milliseconds)
                else:
                    code = event.outcome.code
                    self._count(key, code.value, event.milliseconds or None, "" if code in ANSWERS else run)
            elif type(event) is Rested and event.version:
                seconds = max(0, event.at - event.woke)
                self._count((Of.REPLY, event.intent, event.version, "", ""), event.status, 1000 * seconds)
                if event.end:
                    self._end(run, event, event.end)
            elif type(event) is Computed:
                key = (Of.FUNCTION, event.intent, event.version, event.step, event.function)
                self._count(key, event.failure or OK, event.milliseconds, run if event.failure else "")
            elif type(event) is Rated and event.feedback in (RIGHT, WRONG) and not event.repeated:
                key = (Of.FEEDBACK, event.intent, event.version, "", "")
                self._count(key, event.feedback, None, run if event.feedback == WRONG else "")

    def _end(self, run: str, event: Rested, end: End) -> None:
        flow = (event.intent, event.version, "", "")
        self._count((Of.RUN, *flow), event.status)
        if end.fault and (breach := breach_of(event)):
            self._count((Of.FAULT, *flow), breach, None, run)
        if end.reflected:
            self._count((Of.REFLECTED, *flow), Code.CHECK_FAILED, None, run)
        if end.untraced:
            self._count((Of.UNTRACED, *flow), end.fault or Code.INTERRUPTED, None, run)

    def _count(self, key: Key, outcome: str, milliseconds: float | None = None, failing: str = "") -> None:
        row = self.rows.get(key) or self.rows.setdefault(key, Row())
        row.outcomes[outcome] = row.outcomes.get(outcome, 0) + 1
        if milliseconds is not None:
            bucket = bisect_left(BOUNDS, milliseconds)
            row.buckets[bucket] = row.buckets.get(bucket, 0) + 1
            row.milliseconds += milliseconds
        if failing:
            row.latest[outcome] = failing

    def press(self, queue_age: float | None, pool_use: float | None) -> None:
        if queue_age is not None:
            self.queue_age = max(self.queue_age or 0, queue_age)
        if pool_use is not None:
            self.pool_use = max(self.pool_use or 0, pool_use)

    def merge(self, other: "Tally") -> None:
        for key, row in other.rows.items():
            self.rows.setdefault(key, Row()).merge(row)
        self.press(other.queue_age, other.pool_use)

    def only(
        self, *, intent: str | None = None, versions: Iterable[str] | None = None, tool: str | None = None
    ) -> "Tally":
        wanted = None if versions is None else set(versions)
        return Tally(
            {
                key: row
                for key, row in self.rows.items()
                if intent in (None, key[1]) and (wanted is None or key[2] in wanted) and tool in (None, key[4])
            }
        )

    def split(self, by: Callable[[Key], _T]) -> dict[_T, "Tally"]:
        parts: dict[_T, Tally] = defaultdict(Tally)
        for key, row in self.rows.items():
            parts[by(key)].rows[key] = row
        return dict(parts)

    def flows(self) -> list[tuple[str, str]]:
        """Each intent and version that it has counted."""
        return sorted({(intent, version) for _, intent, version, _, _ in self.rows if intent})

    def sum(self, of: Of) -> Row:
        total = Row()
        for key, row in self.rows.items():
            if key[0] is of:
                total.merge(row)
        return total
