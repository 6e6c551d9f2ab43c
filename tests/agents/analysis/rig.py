from datetime import datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import numpy as np

from sayso.agents.equipment.faults_facts import Scene, verdict
from sayso.agents.equipment.faults_grammar import parse
from sayso.agents.equipment.signals import Series

START = datetime(2026, 3, 2, 6, tzinfo=ZoneInfo("Asia/Shanghai"))


def at(minutes):
    return START + timedelta(minutes=minutes)


def series(name, values, label=None, unit=None):
    """A reading a minute, or a mapping from minutes to readings."""
    minutes, values = (
        (list(values), list(values.values())) if isinstance(values, dict) else (range(len(values)), values)
    )
    return Series.of(name, START.timestamp() + 60 * np.array(minutes), np.array(values, float), label, unit)


def signals(**readings):
    return {name: series(name, values) for name, values in readings.items()}


def alarm(minutes, code, level="fault"):
    return SimpleNamespace(at=at(minutes), code=code, level=level)


def holds_at(fault, signals, times):
    """What the fault's condition comes to at each of the times."""
    moments = np.array([each.timestamp() for each in times])
    return [verdict(each) for each in parse(fault.when).truth(Scene(signals, times[0], None), moments)]
