"""`monitoring` in sayso.yaml."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from sayso.bot.monitoring.figures import TARGETS, Figure
from sayso.core.json import Json
from sayso.tools.files.forms import ANY_SCALAR, TEXT, Also
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, Wait, checked


class Level(StrEnum):
    """Lowest first. An incident that nobody takes up climbs to the next."""

    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


QUEUE_AGE, CHANNEL = "queue_age", "channel"
_RESPOND = {Level.CRITICAL: 300, Level.MAJOR: 1800, Level.MINOR: 24 * 3600}
_LEVELS: dict[str, Level] = {
    QUEUE_AGE: Level.CRITICAL,
    CHANNEL: Level.CRITICAL,
    Figure.TOOL_SUCCESS: Level.MAJOR,
    Figure.OUTPUT_FULFILMENT: Level.MAJOR,
}
SIGNALS = (*Figure, QUEUE_AGE, CHANNEL)


def _fraction(written: Json) -> float:
    text = str(written).strip()
    try:
        value = float(text[:-1]) / 100 if text.endswith(("%", "％")) else float(text)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise Mistake(f"`{written}` is not a share.", "Write it like 95% or 0.95.")
    return value


def _level(written: Json) -> Level | None:
    if str(written).lower() not in (*Level, "off", "false"):
        raise Mistake(f"`{written}` is not a level.", f"Use one of: {', '.join(Level)}, off.")
    return next((level for level in Level if level == str(written).lower()), None)


class LevelSpec(Spec):
    chat: dict[str, Annotated[str, Field(coerce_numbers_to_str=True, strict=False), ANY_SCALAR]] = {}
    """By platform. Without one, those who have the role are written to."""
    role: str = "admin"
    """Who may take its incidents."""
    respond: Wait | None = None
    """How long one may stay untaken. By default 5m for critical, 30m for major and 24h for minor."""


class MonitoringSpec(Spec):
    levels: dict[str, LevelSpec] = {}
    """Who hears of incidents: for `minor`, `major` and `critical`."""
    targets: dict[str, Annotated[float, checked(_fraction), Also(TEXT)]] = {}
    """By figure, such as `tool_success: 98%`."""
    incidents: dict[str, Annotated[Level | None, checked(_level), Also({"enum": ["off", False]})]] = {}
    """The level at which each kind starts."""
    queue_age: Wait = 10
    """How long messages may wait for a worker."""
    samples: int = Field(default=20, ge=1)
    """The fewest that a figure is judged by."""
    failures: int = Field(default=5, ge=1)
    """The fewest of them that must have gone wrong."""

    def target(self, figure: Figure) -> float:
        return self.targets.get(figure, TARGETS[figure])

    def first_level(self, signal: str) -> Level | None:
        return self.incidents.get(signal, _LEVELS.get(signal, Level.MINOR))

    def level(self, level: Level) -> LevelSpec:
        return self.levels.get(level) or LevelSpec()

    def respond(self, level: Level) -> float:
        return self.level(level).respond or _RESPOND[level]
