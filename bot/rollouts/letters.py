"""What is posted to the stream that keeps the state of rollouts."""

from typing import TypeAlias

from msgspec import Struct

from sayso.bot import mail
from sayso.bot.rollouts.status import Kind, Measure, Refusal


class Offer(Struct, frozen=True):
    """A version that is ready to be tried."""

    kind: Kind
    version: str
    share: float
    files: dict[str, str]


class Loaded(Struct, frozen=True, tag=True):
    """A replica has read the workspace's folder."""

    version: str
    offer: Offer | None
    refusal: Refusal | None
    adopted: bool
    """The files of the trial that was running have become the workspace's own."""


class Sample(Struct, frozen=True, array_like=True):
    intent: str
    measure: Measure
    good: int
    of: int
    doubtful: bool = False
    """The fault may be the asker's, as with an order that does not exist."""


class Tally(Struct, frozen=True, tag=True):
    """How one turn of a conversation went while a canary ran."""

    version: str
    stream: str
    canary: bool
    samples: list[Sample]


class Shadowed(Struct, frozen=True, tag=True):
    """A turn for the shadow to play."""

    version: str
    stream: str
    number: int


Letter: TypeAlias = Loaded | Tally | Shadowed | mail.Press
