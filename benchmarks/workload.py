"""The task that every system runs: a message, a rule, four reads, a report, an approval and a write.

It is imported in the peers' environment too, so it needs only the standard library.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]

RULE = re.compile(r"service #(?P<device>M\d+)")

after_write: list[Callable[[str], None]] = []
"""Each is given the device, when the write has taken effect and has yet to reply."""

_approved: set[str] = set()
_writes: Counter[str] = Counter()
_early_writes: set[str] = set()


def message(n: int) -> str:
    return f"service #M{n}"


def parse(text: str) -> str:
    """The device that a message names, such as "M17"."""
    match = RULE.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} does not match the rule")
    return match["device"]


def _reading(device: str, kind: str) -> Json:
    rows = [
        {"id": row, "name": f"{kind} {row}", "at": "2025-03-01T08:00:00Z", "value": row * 1.5, "ok": True}
        for row in range(12)
    ]
    return {"device": device, "count": len(rows), "rows": rows}


async def read_status(device: str) -> Json:
    return _reading(device, "status")


async def read_alarms(device: str) -> Json:
    return _reading(device, "alarm")


async def read_signals(device: str) -> Json:
    return _reading(device, "signal")


async def read_repairs(device: str) -> Json:
    return _reading(device, "repair")


async def read_all(device: str) -> dict[str, Json]:
    # The tools never wait, so `gather` would only add the cost of four asyncio tasks.
    return {
        "status": await read_status(device),
        "alarms": await read_alarms(device),
        "signals": await read_signals(device),
        "repairs": await read_repairs(device),
    }


def report(device: str, readings: Mapping[str, Json]) -> str:
    counts = ", ".join(f"{reading['count']} {name}" for name, reading in readings.items())
    return f"#{device}: {counts}. Open a work order?"


async def investigate(text: str) -> Json:
    """All that comes before the pause, for a system that runs it as one step."""
    device = parse(text)
    readings = await read_all(device)
    return {"device": device, "readings": readings, "report": report(device, readings)}


def approve(n: int) -> None:
    """Called just before the approval of task n is delivered."""
    _approved.add(f"M{n}")


async def write(device: str) -> Json:
    _writes[device] += 1
    # Noted rather than raised: a system may catch a tool's error and carry on.
    if device not in _approved:
        _early_writes.add(device)
    for hook in after_write:
        hook(device)
    return {"device": device, "order": f"WO-{device}"}


def verify(tasks: range) -> None:
    """Fail unless these tasks, and no others, wrote since the last check: once each, after approval."""
    expected = Counter(f"M{n}" for n in tasks)
    faults = {
        "written before approval": _early_writes,
        "never written": set(expected - _writes),
        "written too often": set(_writes - expected),
    }
    for fault, devices in faults.items():
        if devices:
            raise RuntimeError(f"{len(devices)} of {len(tasks)} devices {fault}, such as {min(devices)}")
    _approved.clear()
    _writes.clear()
