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
    """What a turn adds to each figure of each flow."""
    tally = Tally()
    tally.add("", (event for _, event in events))
    rests = {run: event for run, event in events if type(event) is Rested and event.version}.values()
    doubtful = any(each.end and each.end.fault in _ASKERS for each in rests)
    for intent, part in tally.split(lambda key: key[1]).items():
        for measure in _CONTRACTS:
            if (share := monitored.share_of(monitored.Figure(measure), part)).of:
                yield Sample(intent, measure, share.count, share.of, doubtful)
    for rested in rests:
        finished = rested.status not in (Status.FAILED, Status.ESCALATED)
        yield Sample(rested.intent, Measure.FINISHED, int(finished), 1, doubtful)


def count(figure: Figure, sample: Sample, *, canary: bool) -> None:
    side = figure.canary if canary else figure.stable
    side.good, side.of = side.good + sample.good, side.of + sample.of


def add(figure: Figure, *, canary: bool, good: bool) -> None:
    """One turn, as evidence."""
    side = figure.canary if canary else figure.stable
    if side.turns >= _MOST_COUNTED:
        side.sound, side.turns = (side.sound + 1) // 2, side.turns // 2
    side.sound, side.turns = side.sound + good, side.turns + 1


def has_dropped(figure: Figure) -> bool:
    stable, canary = figure.stable, figure.canary
    if canary.turns - canary.sound < FEWEST_FAULTS:
        return False
    # The assumption gives way as the stable version's own figures come, since some flows fail often by nature.
    weight = max(1 - stable.turns / (_ASSUMED_FAULTS + _ASSUMED_GOOD), 1 / _ASSUMED_GOOD)
    faults, good = stable.turns - stable.sound + _ASSUMED_FAULTS, stable.sound + _ASSUMED_GOOD * weight
    usual = good / (good + faults)
    drop = usual - canary.sound / canary.turns
    # Within two standard deviations it is plainly chance, and the sum need not be worked out.
    plain = drop**2 * canary.turns < 4 * usual * (1 - usual)
    return drop >= SMALLEST_DROP and not plain and _chance(canary, faults, good) < _CHANCE


def _chance(canary: Count, faults: float, good: float) -> float:
    """That a version like the stable one would do as badly: the tail of a beta-binomial distribution."""

    def beta(a: float, b: float) -> float:
        return lgamma(a) + lgamma(b) - lgamma(a + b)

    runs, whole = canary.turns, beta(faults, good)
    return sum(
        comb(runs, fine) * exp(beta(faults + runs - fine, good + fine) - whole) for fine in range(canary.sound + 1)
    )


def worst(figures: Iterable[Figure]) -> Figure | None:
    """Of those that have dropped, the most telling: a flow's before the whole's, and a cause before its effect."""
    dropped = filter(has_dropped, figures)
    return min(dropped, key=lambda each: (not each.intent, [*Measure].index(each.measure)), default=None)


def mark(stream: str, sample: Sample) -> int:
    return zlib.crc32(f"{stream} {sample.intent} {sample.measure}".encode())
