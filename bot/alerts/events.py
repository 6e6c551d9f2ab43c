"""An event, from a row of a tool's output or of a webhook's body."""

from datetime import datetime, tzinfo

from sayso.bot.alerts.letters import Event
from sayso.bot.workspace.alerts import Alert
from sayso.core.json import Json, JsonObject
from sayso.core.messages import shortened

_LONGEST_NAME = 50
_LONGEST_TEXT = 100
# As seconds this is in the year 5138, and as milliseconds in 1973.
_MILLISECONDS_FROM = 1e11


def moment(written: Json, zone: tzinfo) -> float:
    """An ISO time, which is in the zone unless it names its own, or a Unix time. Raises ValueError."""
    if isinstance(written, int | float) and not isinstance(written, bool) and 0 < written < _MILLISECONDS_FROM * 1000:
        return written / 1000 if written >= _MILLISECONDS_FROM else written
    try:
        at = datetime.fromisoformat(written)
    except (TypeError, ValueError):
        raise ValueError("`at` is neither an ISO time nor a Unix time") from None
    return max((at if at.tzinfo else at.replace(tzinfo=zone)).timestamp(), 0)


def read(alert: Alert, row: JsonObject, zone: tzinfo, now: float, subject: str = "") -> Event:
    """Raises ValueError, which names the field."""
    subject = subject or _line(row, alert.about, _LONGEST_NAME).lstrip("#")
    if not subject:
        raise ValueError(f"`{alert.about}` is missing")
    level = _line(row, "level", _LONGEST_NAME).casefold() or alert.spec.levels[-1]
    at = now if row.get("at") is None else moment(row["at"], zone)
    return Event(subject, at, _line(row, "code", _LONGEST_NAME), level, _line(row, "text", _LONGEST_TEXT))


def _line(row: JsonObject, field: str, most: int) -> str:
    if isinstance(value := row.get(field), dict | list):
        raise ValueError(f"`{field}` is neither text nor a number")
    text = "" if value is None else " ".join(str(value).split())
    return shortened(text, most)
