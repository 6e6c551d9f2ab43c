"""What each figure means. The console, the command line, rollouts, metrics and incidents all take it from here."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from msgspec import Struct

from sayso.bot.journal import Status
from sayso.bot.monitoring.tally import ANSWERS, CACHED, OK, RIGHT, Of, Row, Tally
from sayso.tools.calls import Code

_NOT_ASKED = frozenset({CACHED, Code.BAD_INPUT, Code.NOT_CONNECTED})
_WORKED = frozenset({OK, *ANSWERS})


class Figure(StrEnum):
    INPUT_COMPLIANCE = "input_compliance"
    """Of the calls, those whose arguments met the tool's input contract."""
    TOOL_SUCCESS = "tool_success"
    """Of the attempts to reach a system, those that got a usable answer. A retry is an attempt of its own."""
    OUTPUT_FULFILMENT = "output_fulfilment"
    """Of the runs that ended and were not cancelled, those that came to an end that their flow provides for."""
    INTENT_ACCURACY = "intent_accuracy"
    """Of the answers that somebody rated, those that were found helpful."""
    REFLECTION_RATE = "reflection_rate"
    """Of the runs that ended, those in which a check missed. It alone is better when lower."""
    TRACE_COVERAGE = "trace_coverage"
    """Of the runs that ended, those whose trace has no gap: no result lost in a crash, no failure without a line."""


OF_TOOLS = (Figure.INPUT_COMPLIANCE, Figure.TOOL_SUCCESS)
"""These count calls. The others count runs."""
TARGETS: Mapping[Figure, float] = {
    Figure.INPUT_COMPLIANCE: 0.995,
    Figure.TOOL_SUCCESS: 0.95,
    Figure.OUTPUT_FULFILMENT: 0.998,
    Figure.INTENT_ACCURACY: 0.92,
    Figure.REFLECTION_RATE: 0.3,
    Figure.TRACE_COVERAGE: 0.999,
}


class Share(Struct, frozen=True):
    count: int
    of: int

    @property
    def value(self) -> float | None:
        """None where there is nothing to judge by."""
        return self.count / self.of if self.of else None


class Step(Struct, frozen=True):
    intent: str
    version: str
    step: str
    tool: str
    """Or function."""
    success: Share
    p50: float | None
    """In milliseconds."""
    p95: float | None
    failures: dict[str, int]
    """By Code."""


class Figures(Struct, frozen=True):
    shares: dict[Figure, Share]
    runs: dict[str, int]
    """Those that ended, by Status."""
    reply_p50: float | None
    """From a message or a click until the run ends or waits, in milliseconds."""
    reply_p95: float | None
    queue_age: float | None
    """The peak, in seconds."""
    pool_use: float | None
    """The peak, from 0 to 1."""
    steps: list[Step]

    def per_minute(self, seconds: float) -> float:
        """The throughput in runs, if they were counted over so long."""
        return 60 * sum(self.runs.values()) / seconds


def share_of(figure: Figure, tally: Tally) -> Share:
    match figure:
        case Figure.INPUT_COMPLIANCE:
            calls = tally.sum(Of.CALL)
            checked = _count(calls, but={Code.NOT_CONNECTED})
            return Share(checked - calls.outcomes.get(Code.BAD_INPUT, 0), checked)
        case Figure.TOOL_SUCCESS:
            return _success(tally.sum(Of.CALL))
        case Figure.OUTPUT_FULFILMENT:
            owed = _count(tally.sum(Of.RUN), but={Status.CANCELLED})
            return Share(owed - _count(tally.sum(Of.FAULT)), owed)
        case Figure.INTENT_ACCURACY:
            rated = tally.sum(Of.FEEDBACK)
            return Share(rated.outcomes.get(RIGHT, 0), _count(rated))
        case Figure.REFLECTION_RATE:
            return Share(_count(tally.sum(Of.REFLECTED)), _count(tally.sum(Of.RUN)))
        case Figure.TRACE_COVERAGE:
            ended = _count(tally.sum(Of.RUN))
            return Share(ended - _count(tally.sum(Of.UNTRACED)), ended)


def misses(figure: Figure, share: Share, target: float) -> bool:
    if share.value is None:
        return False
    return share.value > target if figure is Figure.REFLECTION_RATE else share.value < target


def figures_of(tally: Tally) -> Figures:
    replies = tally.sum(Of.REPLY)
    steps = [
        Step(intent, version, step, tool, _success(row), row.quantile(0.5), row.quantile(0.95), _failures(row))
        for (of, intent, version, step, tool), row in sorted(tally.rows.items(), key=lambda item: item[0][1:])
        if of in (Of.CALL, Of.FUNCTION) and intent
    ]
    return Figures(
        {figure: share_of(figure, tally) for figure in Figure},
        tally.sum(Of.RUN).outcomes,
        replies.quantile(0.5),
        replies.quantile(0.95),
        tally.queue_age,
        tally.pool_use,
        steps,
    )


def _count(row: Row, but: Collection[str] = ()) -> int:
    return sum(count for outcome, count in row.outcomes.items() if outcome not in but)


def _success(row: Row) -> Share:
    return Share(sum(row.outcomes.get(outcome, 0) for outcome in _WORKED), _count(row, but=_NOT_ASKED))


def _failures(row: Row) -> dict[str, int]:
    return {outcome: count for outcome, count in row.outcomes.items() if outcome not in _WORKED and outcome != CACHED}
