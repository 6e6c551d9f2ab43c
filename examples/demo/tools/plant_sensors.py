"""What the demo plant's sensors read.

Besides A327's overheats, the room was too warm yesterday afternoon, and A328 shook just before it stopped.
"""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Connection

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
MACHINES = ("A327", "A328", "B105")

# By signal: its level while the machine runs and while it stands, its noise, and its decimal places.
_LEVELS = {
    "spindle_temp": (58, 26, 0.6, 1),
    "coolant_flow": (18, 0, 0.5, 1),
    "spindle_load": (46, 0, 5, 0),
    "vibration": (1.8, 0, 0.2, 1),
    "pump_current": (3.2, 0, 0.1, 1),
    "spindle_rpm": (6000, 0, 15, 0),
    "room_temp": (22, 22, 0.3, 1),
}


def readings(
    db: Connection, began: datetime, start: datetime, end: datetime
) -> Iterator[tuple[str, str, str, float | None]]:
    """Like a historian, it keeps every minute near an alarm and of the last hour, and every fifth one otherwise."""
    warmest = began.replace(hour=15, minute=0) - DAY
    for machine in MACHINES:
        rows = db.exec_driver_sql("SELECT at, code FROM alarms WHERE machine = ? AND level = 'fault'", (machine,))
        faults = [(datetime.fromisoformat(at), code) for at, code in rows.fetchall() if at > str(start - HOUR)]
        rows = db.exec_driver_sql("SELECT at, state FROM states WHERE machine = ? ORDER BY at, id", (machine,))
        states = [(datetime.fromisoformat(at), state) for at, state in rows]
        noise = random.Random(f"{machine} {end - start}")
        near = {when + minute * MINUTE for when, _ in faults for minute in range(-30, 31)}
        for minute in range((end - start) // MINUTE + 1):
            at = start + minute * MINUTE
            if minute % 5 and at not in near and end - at > HOUR:
                continue
            when, code = min(faults, key=lambda fault: abs(fault[0] - at), default=(at + DAY, ""))
            # A machine is read just before it stops, so the minute of an alarm still shows it running.
            stopped = next((state for since, state in reversed(states) if since < at), "running") != "running"
            levels = {signal: level[stopped] for signal, level in _LEVELS.items()}
            levels |= _around(code, (when - at) / MINUTE, stopped)
            levels["room_temp"] += min(7, max(0, 14 - 7 * abs(at - warmest) / HOUR))
            values = {signal: _measured(signal, level, noise) for signal, level in levels.items()}
            sent: dict[str, float | None] = {
                **values,
                "housing_temp": round(values["spindle_temp"] - 0.8, 1),
                "drive_rpm": values["spindle_rpm"],
            }
            if machine == "A328" and stopped:
                sent["spindle_rpm"] = None
            stamp = str(at)
            yield from ((machine, signal, stamp, value) for signal, value in sent.items())


def _measured(signal: str, level: float, noise: random.Random) -> float:
    *_, spread, places = _LEVELS[signal]
    return level and round(level + noise.uniform(-spread, spread), places)


def _around(code: str, minutes: float, stopped: bool) -> dict[str, float]:
    """The levels that differ so many minutes before a fault, or after it if negative."""
    if code == "E201" and stopped and minutes < 0:
        return {"spindle_temp": max(26, 84 + 3 * minutes)}
    if code == "E201" and not stopped and 0 <= minutes <= 14:
        return {
            "spindle_temp": 87.3 - minutes if minutes <= 6 else 81.3 - 2.9 * (minutes - 6),
            "coolant_flow": 6 + 0.3 * minutes if minutes <= 9 else 11 + 1.4 * (minutes - 10),
        }
    return {"vibration": 4.9} if code == "E305" and 0 <= minutes <= 12 else {}
