"""Where rollouts stand, as the store has it for every replica, the console and the terminal."""

from enum import StrEnum
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sayso.bot.store.port import Reader

STREAM = "rollout/"
STATUS, STANDING = "rollout/status", "rollout/standing"

Kind: TypeAlias = Literal["canary", "shadow"]


class Stage(StrEnum):
    RUNNING = "running"
    ROLLED_BACK = "rolled_back"
    WITHDRAWN = "withdrawn"
    PROMOTED = "promoted"


class Measure(StrEnum):
    UNDERSTOOD = "understood"
    """Of the messages that ask for something."""
    INPUT_COMPLIANCE = "input_compliance"
    TOOL_SUCCESS = "tool_success"
    OUTPUT_FULFILMENT = "output_fulfilment"
    """These three are monitoring's figures."""
    FINISHED = "finished"
    """Of the runs that come to rest, those that have neither failed nor been handed to a person."""


class Count(Struct):
    good: int = 0
    of: int = 0
    """The figure, since the trial began."""
    sound: int = 0
    turns: int = 0
    """The evidence for a rollback: recent turns, and those in which nothing missed. Three tries are one witness."""


class Figure(Struct):
    intent: str
    """Empty for all of them together."""
    measure: Measure
    stable: Count = msgspec.field(default_factory=Count)
    canary: Count = msgspec.field(default_factory=Count)


class Aspect(StrEnum):
    UNDERSTANDING = "understanding"
    STEPS = "steps"
    ARGUMENTS = "arguments"
    APPROVALS = "approvals"
    WORDS = "words"


class Change(Struct, frozen=True):
    at: float
    run: str
    """Empty if the message started none."""
    intent: str
    aspect: Aspect
    before: str
    after: str


class Refusal(Struct, frozen=True):
    at: float
    of: str
    """"workspace", "canary" or "shadow"."""
    version: str
    problems: list[str]


class Trial(Struct):
    id: str
    """It stays while the folder is edited, and its version does not."""
    kind: Kind
    version: str
    share: float
    began: float
    stage: Stage = Stage.RUNNING
    ended: float | None = None
    why: Figure | None = None


class Standing(Struct):
    """The little that a turn needs to know."""

    trial: Trial | None = None
    """Only while it runs."""
    halted: list[str] = []
    """The latest trials that were rolled back or withdrawn. Their runs may not go on."""


class Status(Struct):
    version: str = ""
    """That which a replica loaded last."""
    loaded_at: float = 0
    refusal: Refusal | None = None
    """Of an edit that has yet to be mended."""
    trial: Trial | None = None
    """The latest."""
    files: dict[str, str] = {}
    """The trial's, each with a hash of its content."""
    figures: list[Figure] = []
    compared: int = 0
    changed: int = 0
    skipped: int = 0
    """A shadow's turns: those that it played, those of them that differed, and those that it could not play."""
    differences: list[Change] = []
    """The latest."""
    barred: list[str] = []
    """Versions that are not tried again until they are edited."""


_STANDING = msgspec.json.Decoder(Standing)


async def read(store: Reader) -> Status:
    record = await store.get(STATUS)
    return msgspec.json.decode(record.body, type=Status) if record else Status()


async def standing(store: Reader) -> Standing:
    record = await store.get(STANDING)
    return _STANDING.decode(record.body) if record else Standing()
