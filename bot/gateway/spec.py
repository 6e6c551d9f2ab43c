"""The `gateway` section of sayso.yaml as it is written."""

from decimal import Decimal
from typing import Annotated, TypeAlias

from pydantic import Field

from sayso.agents.parser.figures import unit_named
from sayso.core.json import Json
from sayso.tools.files.forms import ANY_SCALAR
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Seconds, Spec, checked


def _term(written: Json) -> str:
    if isinstance(written, dict | list | None) or not any(map(str.isalnum, str(written))):
        raise Mistake(f"{written!r:.60} is not a term.", "Write a word or a phrase.")
    return str(written)


def _unit(written: Json) -> str:
    if unit_named(str(written)) is None:
        raise Mistake(f"`{written}` is not a unit that I can read.", "Use one such as days, hours, %, CNY or kg.")
    return str(written)


Terms: TypeAlias = list[Annotated[str, checked(_term), ANY_SCALAR]]


class RateSpec(Spec):
    messages: int = Field(default=60, ge=1, strict=True)
    """The most that one person may send."""
    per: Seconds = 60
    """In this time."""


class PolicySpec(Spec):
    value: Decimal
    """The figure that answers must keep to."""
    unit: Annotated[str, checked(_unit)]
    """Such as `days`, `%`, `CNY` or `kg`."""
    terms: Terms = Field(min_length=1)
    """A sentence with one of these speaks of it."""


class HandoverSpec(Spec):
    violations: int = Field(default=5, ge=1, strict=True)
    """By one person in a day."""
    share: float = Field(default=0.15, gt=0, le=1)
    """Of the last 200 replies, at which an incident is raised."""
    replies: int = Field(default=40, ge=1, strict=True)
    """The fewest that the share is taken of. By default, too many for one person's violations to reach it."""


class GatewaySpec(Spec):
    longest: int = Field(default=8000, ge=1, strict=True)
    """The most characters in a message."""
    rate: RateSpec | None = None
    """For each person. If it is not set, the default holds everywhere but in the terminal and in tests."""
    blocked: Terms = []
    """A message with one of these is refused."""
    promises: Terms = []
    """An answer with one of these is blocked as a promise."""
    internal: Terms = []
    """An answer with one of these is blocked as naming something internal."""
    allow: Terms = []
    """Within these, no term counts."""
    policy: dict[str, PolicySpec] = {}
    """Limits that no answer may misstate, by name."""
    trusted: list[str] = []
    """Functions whose text is a source, as a tool's is."""
    review: str | None = None
    """The team that gets doubtful answers and incidents."""
    handover: HandoverSpec = Field(default_factory=HandoverSpec)
    """When violations go to people."""
