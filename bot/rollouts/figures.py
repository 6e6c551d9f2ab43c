"""A canary's contract figures beside the stable version's, and when a difference is more than chance."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from math import comb, exp, lgamma

from sayso.bot.journal import Event, Rested, Status
from sayso.bot.monitoring import figures as monitored
from sayso.bot.monitoring.tally import Tally
from sayso.bot.rollouts.letters import Sample
from sayso.bot.rollouts.status import Count, Figure, Measure
from sayso.tools.calls import Code

FEWEST_FAULTS = 5
SMALLEST_DROP = 0.05
# The figures are looked at after every turn, and there are many, so a single look must be very sure.
_CHANCE = 5e-5
# Until the stable version has figures of its own, it is taken to fail once in twenty runs.
_ASSUMED_FAULTS, _ASSUMED_GOOD = 1, 19
# Past this, counts are halved, so that a good week does not hide a bad hour.
_MOST_COUNTED = 400
_CONTRACTS = (Measure.INPUT_COMPLIANCE, Measure.TOOL_SUCCESS, Measure.OUTPUT_FULFILMENT)
_ASKERS = (Code.NOT_FOUND, Code.REJECTED, Code.BAD_INPUT)


def samples(events: Sequence[tuple[str, Event]]) -> Iterator[Sample]:
    """At most one of each measure for each run of a turn, since three tries of one call are not three witnesses."""
    for run, rested in {run: event for run, event in events if type(event) is Rested and event.version}.items():
        tally = Tally()
        tally.add(run, (event for id, event in events if id == run))
        doubtful = bool(rested.end and rested.end.fault in _ASKERS)
        for measure in _CONTRACTS:
            if (share := monitored.share_of(monitored.Figure(measure), tally)).of:
                yield Sample(rested.intent, measure, share.count == share.of, doubtful)
        yield Sample(rested.intent, Measure.FINISHED, rested.status not in (Status.FAILED, Status.ESCALATED), doubtful)


def add(figure: Figure, *, canary: bool, good: bool) -> None:
    count = figure.canary if canary else figure.stable
    if count.of >= _MOST_COUNTED:
        count.good, count.of = (count.good + 1) // 2, count.of // 2
    count.good, count.of = count.good + good, count.of + 1


def has_dropped(figure: Figure) -> bool:
    stable, canary = figure.stable, figure.canary
    if canary.of - canary.good < FEWEST_FAULTS:
        return False
    # The assumption gives way as the stable version's own figures come, since some flows fail often by nature.
    weight = max(1 - stable.of / (_ASSUMED_FAULTS + _ASSUMED_GOOD), 1 / _ASSUMED_GOOD)
    faults, good = stable.of - stable.good + _ASSUMED_FAULTS, stable.good + _ASSUMED_GOOD * weight
    usual = good / (good + faults)
    drop = usual - canary.good / canary.of
    # Within two standard deviations it is plainly chance, and the sum need not be worked out.
    plain = drop**2 * canary.of < 4 * usual * (1 - usual)
    return drop >= SMALLEST_DROP and not plain and _chance(canary, faults, good) < _CHANCE


def _chance(canary: Count, faults: float, good: float) -> float:
    """That a version like the stable one would do as badly: the tail of a beta-binomial distribution."""

    def beta(a: float, b: float) -> float:
        return lgamma(a) + lgamma(b) - lgamma(a + b)

    runs, whole = canary.of, beta(faults, good)
    return sum(
        comb(runs, fine) * exp(beta(faults + runs - fine, good + fine) - whole) for fine in range(canary.good + 1)
    )


def worst(figures: Iterable[Figure]) -> Figure | None:
    """Of those that have dropped, the most telling: a flow's before the whole's, and a cause before its effect."""
    dropped = filter(has_dropped, figures)
    return min(dropped, key=lambda each: (not each.intent, [*Measure].index(each.measure)), default=None)


def mark(stream: str, sample: Sample) -> int:
    return zlib.crc32(f"{stream} {sample.intent} {sample.measure}".encode())
