"""Which signals left their normal running, when, and by how much. docs/agents/diagnosis.md has the method."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .changes_slots import Normal, Stretch, levels_of
from .signals import Floats, Series, Signals, moment, rounded

# Readings this close to an alarm, on either side, are not normal running.
_DISTURBED = 45 * 60
_FEWEST_NORMAL = 12
_MOST_SLOTS, _MOST_NORMAL_SLOTS = 3000, 12000
_DEGREES = ("°c", "℃", "°f", "℉", "c", "f", "k", "degc", "celsius")
_BRIEF_SLOTS, _BRIEF_MARGINS = 3, 2
# Beside a signal's largest move, one under this share of it is not worth a word. Chosen on SKAB's even-numbered files.
_DWARFED = 0.2


@dataclass
class Change:
    signal: str
    label: str
    unit: str
    rose: bool
    kind: Literal["step", "drift", "spike", "erratic"]
    since: datetime
    until: datetime | None
    """None if it lasted to the end of the period, or of the readings."""
    usual: float
    """The median of normal running."""
    value: float
    """The level that it moved to: a step's median, a drift's furthest, a spike's extreme."""
    extreme: float
    percent: float | None
    """From `usual` to `value`. None where that means nothing: on a scale of degrees, or from about zero."""
    score: float
    """How far outside normal running it went, in margins. Always over 1."""
    times: int = 1
    """How often in the period it moved that way. `since` and `until` span them all; the figures are the largest's."""


@dataclass
class Changes:
    changed: list[Change] = field(default_factory=list)
    """One a signal, the strongest first, but spikes last."""
    steady: list[str] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)
    """Signals with too little normal running to compare with, or with values for under half of the period."""
    silent: list[str] = field(default_factory=list)
    """Signals with no value in the period."""


def find_changes(
    signals: Signals,
    since: datetime,
    until: datetime,
    normal: tuple[datetime, datetime] | None = None,
    avoid: Sequence[datetime] = (),
) -> Changes:
    """Normal running is all before `since` unless it is given, without the surroundings of the times in `avoid`."""
    changes = Changes()
    for series in signals.values():
        edges = np.linspace(since.timestamp(), until.timestamp(), 101)
        covered = ~np.isnan(levels_of(series, edges)) if until > since else np.zeros(1, bool)
        if not covered.any():
            changes.silent.append(series.label)
            continue
        found = departures(series, since, until, normal, avoid)
        if found is not None and normal is None:
            found = _begun_earlier(series, since, until, avoid) or found
        if found:
            most = max(found, key=_weight)
            alike = [each for each in found if each.rose == most.rose and _weight(each)[0] == _weight(most)[0]]
            changes.changed.append(replace(most, since=alike[0].since, until=alike[-1].until, times=len(alike)))
        else:
            (changes.unjudged if found is None or covered.mean() < 0.5 else changes.steady).append(series.label)
    changes.changed.sort(key=_weight, reverse=True)
    return changes


def departures(
    series: Series,
    since: datetime,
    until: datetime,
    normal: tuple[datetime, datetime] | None = None,
    avoid: Sequence[datetime] = (),
) -> list[Change] | None:
    """Every stretch of the period outside normal running, in order. None if there is too little to compare with."""
    start, end = since.timestamp(), until.timestamp()
    bounds = (normal[0].timestamp(), normal[1].timestamp()) if normal else (-np.inf, start)
    alarms = np.sort([each.timestamp() for each in avoid])
    at, usual = series.between(*bounds)
    at, usual = at[calm := _calm(at, alarms)], usual[calm]
    if len(at) < _FEWEST_NORMAL or end <= start:
        return None
    # Normal running is measured in time with readings, so that one stray old reading does not widen every slot.
    covered = np.append(0, np.cumsum(np.minimum(np.diff(at), series.reach)))
    width = max(series.pace, (end - start) / _MOST_SLOTS, covered[-1] / _MOST_NORMAL_SLOTS)
    marks = np.append(np.arange(0, covered[-1], width), covered[-1])
    index = np.searchsorted(covered, marks, side="right") - 1
    before, edges = at[index] + marks - covered[index], np.append(np.arange(start, end, width), end)
    past = levels_of(series, before)
    past = past[_calm(before[1:], alarms) & (np.diff(before) < 1.5 * width) & ~np.isnan(past)]
    if len(past) < _FEWEST_NORMAL - 1:
        return None
    sample = np.concatenate([each[:: len(each) // 2000 + 1] for each in (usual, series.between(start, end)[1])])
    steps = np.diff(np.unique(sample))
    period = _Period(series, since, edges, levels_of(series, edges), Normal(past, steps.min() if len(steps) else 0))
    low, high = float(usual.min()), float(usual.max())
    moves = [each for each in period.moves() if each.kind != "spike" or not low <= each.extreme <= high]
    return moves or period.hidden_spike(low, high)


def _begun_earlier(series: Series, since: datetime, until: datetime, avoid: Sequence[datetime]) -> list[Change]:
    """A change that was under way when the period began would pass for normal, so look from further back too."""
    at, before = series.between(-np.inf, since.timestamp())
    cut, now = 2 * len(at) // 3, series.between(since.timestamp(), until.timestamp())[1]
    calm = before[:cut][_calm(at[:cut], np.sort([each.timestamp() for each in avoid]))]
    if not len(now) or not len(calm) or np.quantile(calm, 0.05) <= np.median(now) <= np.quantile(calm, 0.95):
        return []
    found = departures(series, moment(at[cut], since), until, None, avoid) or []
    reaching = [each for each in found if (each.until or until) > since]
    return reaching if any(each.since < since for each in reaching) else []


def _weight(change: Change) -> tuple[bool, float]:
    return change.kind != "spike", change.score


def _calm(at: Floats, alarms: Floats) -> NDArray[np.bool_]:
    if not len(alarms):
        return np.ones(len(at), bool)
    following = np.append(alarms, np.inf)[np.searchsorted(alarms, at - _DISTURBED)]
    return np.asarray(following > at + _DISTURBED)


@dataclass
class _Period:
    series: Series
    clock: datetime
    edges: Floats
    levels: Floats
    normal: Normal

    def moves(self) -> list[Change]:
        shaken = self.normal.shaken(self.levels)
        moved = [
            self._describe((first, last, score), rose)
            for rose, stretches in self.normal.left(self.levels).items()
            for first, last, score in stretches
            if not any(start < last and first < end and last - first < 2 * (end - start) for start, end, _ in shaken)
        ]
        moved = [each for each in moved if each.kind != "spike" or each.score > _BRIEF_MARGINS]
        least = _DWARFED * max((abs(each.value - each.usual) for each in moved if each.kind != "spike"), default=0)
        found = [each for each in moved if abs(each.value - each.usual) >= least]
        found += [replace(self._describe(each, True), kind="erratic", percent=None) for each in shaken]
        return sorted(found, key=lambda each: each.since)

    def hidden_spike(self, low: float, high: float) -> list[Change]:
        """One that is too short to move its slot's mean. `low` and `high` are the extremes of normal running."""
        at, values = self.series.between(self.edges[0], self.edges[-1])
        if len(at) <= len(self.levels):
            return []
        outside = np.maximum(values - high, low - values)
        slot = int(np.searchsorted(self.edges, at[furthest := outside.argmax()], "right")) - 1
        jump = np.minimum(outside[furthest], abs(values[furthest] - self.levels[slot]))
        score = float(jump / max(high - low, 0.1 * abs(self.normal.centre), 1e-9))
        if not score > 1:
            return []
        spike = self._describe((slot, slot + 1, score), bool(values[furthest] > high))
        return [replace(spike, since=moment(at[furthest], self.clock))]

    def _describe(self, stretch: Stretch, rose: bool) -> Change:
        (first, last, score), series, usual, sign = stretch, self.series, self.normal.centre, 1 if rose else -1
        levels = self.levels[first:last][~np.isnan(self.levels[first:last])]
        # The reading that stood when the stretch began is part of it.
        opening = max(int(series.latest(self.edges[first])), 0)
        at, values = series.between(series.at[opening], self.edges[last])
        extreme = float(values.max() if rose else values.min())
        away = (levels - usual) * sign
        far = float(np.quantile(away, 0.9))
        lasted = bool(np.isnan(self.levels[last:]).all())
        kind: Literal["step", "drift", "spike"] = "step"
        value = float(np.median(levels))
        if len(levels) <= _BRIEF_SLOTS:
            kind, value = ("step" if lasted else "spike"), extreme
        elif np.argmax(away >= 0.8 * far) > max(2, 0.25 * len(levels)):
            kind, value = "drift", float(levels[away.argmax()])
        began = max(at[np.argmax((values - usual) * sign >= 0.5 * away[0])], self.edges[0])
        comparable = series.unit.lower() not in _DEGREES and abs(usual) > 0.05 * abs(value)
        return Change(
            signal=series.name,
            label=series.label,
            unit=series.unit,
            rose=rose,
            kind=kind,
            since=moment(began, self.clock),
            until=None if lasted else moment(self.edges[last], self.clock),
            usual=rounded(usual),
            value=rounded(value),
            extreme=extreme,
            percent=rounded(100 * (value - usual) / abs(usual), 2) if comparable else None,
            score=rounded(score, 3),
        )
