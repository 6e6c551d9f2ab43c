"""What the plain values of a source mean: numbers, times, qualities and levels."""

import math
from collections.abc import Collection
from datetime import datetime, tzinfo
from decimal import Decimal

from sayso.tools.connectors.tags.feed import Level, Raw
from sayso.tools.files import spellings

# Counted in seconds, these are 1982 and 2096. A smaller number is an uptime or a count of days.
_EARLIEST, _LATEST = 4e8, 4e9
_WARNINGS = {"warning", "warn", "w", "low", "minor", "medium", "警告", "预警", "warnung"}
_NOTES = {"info", "information", "message", "notice", "normal", "event", "debug", "信息", "提示"}
_ENDS = {"inactive", "cleared", "clear", "rtn", "normal", "gone", "went", "outgoing", "ok", "恢复", "解除", "消除"}
_ACKNOWLEDGED = ("ack", "确认", "已确认")
_NONE = {"", "0", "false", "none", "ok", "normal", "-", "无"}


def raw(cell: object) -> Raw:
    """Anything but one finite number, truth or text is unknown."""
    if isinstance(cell, (float, Decimal)):
        return float(cell) if math.isfinite(cell) else None
    # A column of a fixed width is padded.
    return cell.strip("\0 ") if isinstance(cell, str) else cell if isinstance(cell, int) else None


def number(value: Raw) -> float | None:
    try:
        return found if value is not None and math.isfinite(found := float(value)) else None
    except (ValueError, OverflowError):
        return None


def text(value: Raw) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else " ".join(str(value).replace("\0", " ").split())


def word(value: Raw) -> str:
    """One spelling for what is the same: `1`, `1.0` and `TRUE`, or `Run` and `RUN`."""
    written = text(found if (found := number(value)) is not None else value).casefold()
    return {"true": "1", "false": "0"}.get(written, written)


def truth(value: Raw) -> bool | None:
    return spellings.truth(word(value))


def is_nothing(code: Raw) -> bool:
    """Whether a code stands for no event."""
    return word(code) in _NONE


def moment(cell: object, zone: tzinfo) -> float | None:
    """From a time, ISO text, or a count since the epoch of anything from seconds to nanoseconds."""
    if isinstance(cell, str) and ("-" in cell or ":" in cell):
        cell = spellings.iso(cell.strip())
    if isinstance(cell, datetime):
        return (cell if cell.tzinfo else cell.replace(tzinfo=zone)).timestamp()
    count = number(raw(cell)) or 0
    # 20270113093000 is a date and a time. As a count it would be centuries away.
    return count / per_second(count) if _EARLIEST < count / per_second(count) < _LATEST else None


def per_second(count: float) -> int:
    return next((unit for unit in (1, 10**3, 10**6) if count < _LATEST * unit), 10**9)


def is_good(quality: Raw, good: Collection[Raw]) -> bool:
    """0 is good in OPC UA and bad in OPC DA, so it is good only where the workspace says so."""
    if good:
        return word(quality) in map(word, good)
    return quality is True or word(quality).startswith("good") or word(quality) in ("192", "ok", "好", "良好")


def level(value: Raw, warnings: Collection[Raw], ignored: Collection[Raw]) -> Level | None:
    """None for what is no alarm at all. A level that nobody has explained is taken for the worse one."""
    if word(value) in (map(word, ignored) if ignored else _NOTES):
        return None
    return Level.WARNING if word(value) in (map(word, warnings) if warnings else _WARNINGS) else Level.FAULT


def came(value: Raw, raised: Collection[Raw], ended: Collection[Raw]) -> bool | None:
    """Whether a state tells of an event's start or of its end. None if of neither."""
    if word(value) in map(word, ended) if ended else (truth(value) is False or word(value) in _ENDS):
        return False
    starts = word(value) in map(word, raised) if raised else not word(value).startswith(_ACKNOWLEDGED)
    return starts or None
