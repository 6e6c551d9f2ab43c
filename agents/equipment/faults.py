"""What the plant knows of a fault, whether the sensors bear it out, and which of its causes they point to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from sayso.tools.calls import Context
from sayso.tools.files.problems import Problems

from . import faults_table
from .changes import Changes
from .faults_facts import FALSE, TRUE, UNKNOWN, Scene, code_key, verdict
from .faults_facts import Limit as Limit
from .faults_facts import Logged as Logged
from .faults_facts import Test as Test
from .faults_grammar import parse
from .faults_table import Entry, Table, Wording
from .signals import Floats, Signals, moment

Standing = Literal["likely", "possible", "unchecked", "unlikely"]

_last_sound: dict[Path, Table] = {}


@dataclass
class Cause:
    text: str
    evidence: list[str] = field(default_factory=list)
    against: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)


@dataclass
class Fault:
    code: str
    meaning: str
    when: str = ""
    manual: str = ""
    causes: list[Cause] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    """Those that belong to no one cause, as do `parts`."""
    parts: list[str] = field(default_factory=list)
    outdated: bool = False
    """The file has been saved with a mistake, and this is from the version before."""


@dataclass
class Ranked:
    text: str
    standing: Standing
    evidence: list[Test]
    against: list[Test]
    unknown: list[Test]
    checks: list[str]
    parts: list[str]


@dataclass
class Judgement:
    holds: bool | None = None
    """Whether the fault's condition held at the last occurrence."""
    tests: list[Test] = field(default_factory=list)
    met: int = 0
    """At how many of the occurrences it held."""
    timed: int = 0
    """At how many there were readings enough to tell."""
    causes: list[Ranked] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    signals: list[str] = field(default_factory=list)
    """Those that have readings: the condition's first, then each cause's in rank."""


def check(folder: Path, problems: Problems) -> None:
    table = faults_table.load(folder)
    problems.found.update(table.problems)
    if not table.problems:
        _last_sound[folder] = table


def look_up(context: Context, code: str, device: str | None = None, language: str = "en") -> Fault | None:
    """The entry that names the machine most closely. With no machine, the general one, or else the only one."""
    table, outdated = _table(context)
    key = code_key(code)
    # People leave out a code's letter: "alarm 201".
    lettered = [own for each, own in table.entries.items() if re.sub(r"^[A-Z]+", "", each) == key]
    own = table.entries.get(key) or (lettered[0] if len(lettered) == 1 else [])
    entry = _closest(own, device) or (own[0] if len(own) == 1 and not device else None)
    return _worded(entry, language, outdated) if entry else None


def entries(context: Context, device: str | None = None, language: str = "en") -> list[Fault]:
    table, outdated = _table(context)
    return [_worded(entry, language, outdated) for own in table.entries.values() if (entry := _closest(own, device))]


def from_manual(
    code: str,
    meaning: str,
    source: str = "",
    checks: str | None = None,
    signal: str | None = None,
    above: float | None = None,
    below: float | None = None,
    minutes: float | None = None,
) -> Fault:
    """An entry that `read_fault` gave."""
    limits = [f'"{signal}" {sign} {limit}' for sign, limit in ((">", above), ("<", below)) if limit is not None]
    when = " or ".join(limits) if signal else ""
    when = f"({when}) for {minutes} min" if when and minutes else when
    return Fault(code, meaning, when, source, checks=[checks] if checks else [])


def judge(
    fault: Fault,
    signals: Signals,
    times: Sequence[datetime],
    alarms: Sequence[Logged] | None = None,
    changes: Changes | None = None,
) -> Judgement:
    """Causes are ranked at the last of `times`. `alarms` is None if the log could not be read."""
    if not times:
        return Judgement(causes=[Ranked(c.text, "unchecked", [], [], [], c.checks, c.parts) for c in fault.causes])
    scene, moments = Scene(signals, times[-1], alarms, changes), np.sort([each.timestamp() for each in times])
    judgement, last = Judgement(), moments[-1:]
    if fault.when:
        truths = parse(fault.when).truth(scene, moments)
        judgement.holds, judgement.tests = verdict(truths[-1]), parse(fault.when).tests(scene, last)
        judgement.met, judgement.timed = int((truths == TRUE).sum()), int((truths != UNKNOWN).sum())
    ranked = sorted(((*_weigh(cause, scene, last), cause) for cause in fault.causes), key=lambda each: each[0])
    judgement.causes = [each for _, each, _ in ranked]
    written = [fault.when, *(each for *_, cause in ranked for each in cause.evidence + cause.against)]
    conditions = [parse(each) for each in written if each]
    used = (scene.series(name) for condition in conditions for name in condition.names)
    judgement.signals = list(dict.fromkeys(series.name for series in used if not np.isnan(series.values).all()))
    # A signal's limits come from the first condition that has any for it, so that a chart is not ruled all over.
    for condition in conditions:
        bare = set(judgement.signals) - {limit.signal for limit in judgement.limits}
        judgement.limits += [limit for limit in condition.limits(scene) if limit.signal in bare]
    return judgement


def last_held(
    fault: Fault, signals: Signals, since: datetime, until: datetime, alarms: Sequence[Logged] | None = None
) -> datetime | None:
    """The period's last reading at which the fault's condition held, whether or not an alarm was logged."""
    if not fault.when:
        return None
    condition, scene = parse(fault.when), Scene(signals, since, alarms)
    grid = scene.grid(condition.names)
    grid = grid[(grid >= since.timestamp()) & (grid < until.timestamp())]
    held = grid[condition.truth(scene, grid) == TRUE] if len(grid) else grid
    return moment(held[-1], since) if len(held) else None


def _weigh(cause: Cause, scene: Scene, at: Floats) -> tuple[tuple[int, int], Ranked]:
    """The cause's place in the order, and what the conditions say of it."""

    truths = {each: parse(each).truth(scene, at)[0] for each in cause.evidence + cause.against}

    def having(written: Iterable[str], truth: float) -> list[list[Test]]:
        return [parse(each).tests(scene, at) for each in written if truths[each] == truth]

    shown, lacking = having(cause.evidence, TRUE), having(cause.evidence, FALSE)
    contrary, unknown = having(cause.against, TRUE), having(truths, UNKNOWN)
    standing: Standing = "unchecked"
    if contrary or (lacking and not shown):
        standing = "unlikely"
    elif shown:
        standing = "likely" if len(shown) == len(cause.evidence) else "possible"
    evidence, against, unsure = ([t for tests in each for t in tests] for each in (shown, contrary + lacking, unknown))
    place = get_args(Standing).index(standing), len(contrary) + len(lacking) - len(shown)
    return place, Ranked(cause.text, standing, evidence, against, unsure, cause.checks, cause.parts)


def _table(context: Context) -> tuple[Table, bool]:
    """A table that is saved with a mistake while the bot runs must not take away the one that worked."""
    if context.folder is None:
        return Table(), False
    table = faults_table.load(context.folder)
    if not table.problems:
        _last_sound[context.folder] = table
    return _last_sound.get(context.folder, Table()), bool(table.problems)


def _closest(own: list[Entry], device: str | None) -> Entry | None:
    return max((entry for entry in own if entry.fit(device)), key=lambda entry: entry.fit(device), default=None)


def _worded(entry: Entry, language: str, outdated: bool) -> Fault:
    def say(wording: Wording) -> str:
        return wording.get(language[:2]) or wording.get("") or next(iter(wording.values()), "")

    def steps(wording: Wording) -> list[str]:
        return [each.strip() for each in re.split("[;；\n]", say(wording)) if each.strip()]

    causes = [
        Cause(say(each.cause), each.evidence, each.against, steps(each.checks), each.parts) for each in entry.lines
    ]
    checks = [step for each in entry.checks for step in steps(each)]
    return Fault(
        entry.code, say(entry.meaning), say(entry.when), say(entry.manual), causes, checks, entry.parts, outdated
    )
