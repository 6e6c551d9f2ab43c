"""Whether a figure is off its target: as a whole, or for one tool or flow, whose trouble the rest would hide."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from sayso.bot.monitoring.figures import OF_TOOLS, Figure, Share, misses, share_of
from sayso.bot.monitoring.history import HOUR, MINUTE
from sayso.bot.monitoring.spec import CHANNEL, QUEUE_AGE, MonitoringSpec
from sayso.bot.monitoring.tally import Tally

WHOLE = ""
WINDOW = 15 * MINUTE
_LONGEST_WINDOW = 24 * HOUR
# A queue or a channel is in trouble once it has been so in 3 of the last 5 minutes.
_CONDITION_WINDOW = 5 * MINUTE
_CONDITION_MINUTES = 3
_CONDITIONS = (QUEUE_AGE, CHANNEL)

_Minutes: TypeAlias = dict[int, tuple[int, int]]
"""By its start, a minute's count and what that is out of."""


class Trouble(Struct, frozen=True):
    subject: str
    """A tool, an intent, a channel, or WHOLE."""
    share: Share
    since: int


class Trends(Struct):
    signals: dict[str, dict[str, _Minutes]] = {}

    def add(self, at: float, tally: Tally, down: Iterable[str], spec: MonitoringSpec) -> None:
        by_tool, by_intent = tally.split(lambda key: key[4]), tally.split(lambda key: key[1])
        for figure in Figure:
            for subject, part in {**(by_tool if figure in OF_TOOLS else by_intent), WHOLE: tally}.items():
                if (share := share_of(figure, part)).of:
                    self._add(figure, subject, at, share)
        if (tally.queue_age or 0) > spec.queue_age:
            self._add(QUEUE_AGE, WHOLE, at, Share(1, 1))
        for channel in down:
            self._add(CHANNEL, channel, at, Share(1, 1))

    def _add(self, signal: str, subject: str, at: float, share: Share) -> None:
        minutes, start = self.signals.setdefault(signal, {}).setdefault(subject, {}), int(at // MINUTE * MINUTE)
        count, of = minutes.get(start, (0, 0))
        minutes[start] = (count + share.count, of + share.of)

    def trim(self, now: float, spec: MonitoringSpec) -> None:
        """To the last 15 minutes or, where those hold too few samples, to as much of the last day as has enough."""
        for signal, subjects in self.signals.items():
            longest = _CONDITION_WINDOW if signal in _CONDITIONS else _LONGEST_WINDOW
            for subject, minutes in list(subjects.items()):
                samples = 0
                for start in sorted(minutes, reverse=True):
                    if now - start >= (longest if samples < spec.samples else min(longest, WINDOW)):
                        del minutes[start]
                    else:
                        samples += minutes[start][1]
                if not minutes:
                    del subjects[subject]

    def troubles(self, signal: str, spec: MonitoringSpec, known: Iterable[str] = ()) -> list[Trouble]:
        """The worst first. One that is `known` needs no more evidence, and lasts until it meets its target."""
        found, known = [], set(known)
        for subject, minutes in self.signals.get(signal, {}).items():
            share = self.share(signal, subject)
            if signal in _CONDITIONS:
                wrong, troubled = len(minutes), subject in known or len(minutes) >= _CONDITION_MINUTES
            else:
                figure = Figure(signal)
                wrong = share.count if figure is Figure.REFLECTION_RATE else share.of - share.count
                evident = share.of >= spec.samples and wrong >= spec.failures
                troubled = (subject in known or evident) and misses(figure, share, spec.target(figure))
            if troubled:
                found.append((subject == WHOLE, -wrong, subject, Trouble(subject, share, min(minutes))))
        return [each[-1] for each in sorted(found)]

    def share(self, signal: str, subject: str) -> Share:
        minutes = self.signals.get(signal, {}).get(subject, {}).values()
        return Share(sum(count for count, _ in minutes), sum(of for _, of in minutes))

    def next_change(self, signal: str, now: float) -> float | None:
        """When time alone may next take samples out of this signal."""
        ages = (_CONDITION_WINDOW,) if signal in _CONDITIONS else (WINDOW, _LONGEST_WINDOW)
        ends = (start + age for minutes in self.signals.get(signal, {}).values() for start in minutes for age in ages)
        return min((end for end in ends if end > now), default=None)
