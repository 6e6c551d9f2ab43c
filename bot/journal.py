"""The events of a run. They hold no personal value: those stay in the vault."""

import hashlib
from enum import StrEnum
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sayso.bot.store.port import Entry
from sayso.core.json import Json, JsonObject
from sayso.tools.approval import Need
from sayso.tools.calls import Code, Failed, Outcome
from sayso.tools.reflection import Miss
from sayso.tools.spec import Effect


class Status(StrEnum):
    DONE = "done"
    ASKING = "asking"
    AWAITING_APPROVAL = "awaiting_approval"
    ESCALATED = "escalated"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    FAILED = "failed"
    IDLE = "idle"
    """Waiting on a timer, and on nobody."""


class _Event(Struct, kw_only=True, omit_defaults=True, tag_field="event", tag=str.lower):
    at: float = 0
    human_readable_trace: str = ""


class _OfFlow(_Event, kw_only=True):
    """It names the flow that it happened in, so that it can be counted without the run's other events."""

    intent: str = ""
    version: str = ""


class Started(_Event):
    intent: str
    version: str
    person: str
    message: str
    """The key, in the person's vault, of the words that asked for it. Empty for a button."""
    layer: str = ""
    confidence: float = 1


class Consulted(_Event):
    """The language model was needed for a message. It picked a declared intent or "none", or there is a failure."""

    person: str
    intent: str
    failure: Failed | None
    milliseconds: float


class Misread(_Event):
    """A message came to nothing, or only to an offer of some intents."""

    person: str
    message: str
    """Its key in their vault."""
    offered: list[str]


class Replied(_Event):
    """To the run's question, with a message or a button."""

    message: str = ""
    button: str = ""


class MemoryLayer(StrEnum):
    TURNS = "turns"
    TASKS = "tasks"
    NOTES = "notes"


class Recalled(_Event):
    slot: str
    layer: MemoryLayer
    source: str
    """The key, in the person's vault, of the message that it came from."""


class Remembered(_Event):
    person: str
    source: str


class Forgot(_Event):
    person: str
    sources: list[str] | None
    """None for everything."""


class Called(_OfFlow):
    step: str
    tool: str
    effect: Effect
    args: JsonObject
    outcome: Outcome
    milliseconds: float
    cached: bool = False


class Chose(_Event):
    """One of a step's alternatives, or a tool's fallback."""

    step: str
    tool: str


class Reflected(_Event):
    subject: str
    miss: Miss


class Computed(_OfFlow):
    step: str
    function: str
    milliseconds: float = 0
    failure: Code | None = None


class Invoked(_Event):
    """A step has begun to run another flow."""

    step: str
    intent: str
    version: str


class Returned(_Event):
    """The flow that a step called has ended, and with it any that it was still inside of."""

    step: str
    depth: int
    """Of the caller. The run's own flow has 0."""
    failed: bool = False


class Skipped(_Event):
    """A step's condition did not hold, or its list was empty."""

    step: str


class Carded(_Event):
    """A write has begun to wait for approval."""

    card: str
    step: str
    tool: str
    args: JsonObject
    needs: list[Need]
    expires: float


class Rated(_OfFlow):
    """Somebody has pressed a button for feedback under the run's answer."""

    person: str
    feedback: str
    repeated: bool = False
    """They have pressed it before."""


class Decided(_Event):
    card: str
    person: str
    approved: bool


class Explained(_Event):
    """Whoever rejected a card has said why."""

    person: str
    message: str
    """The key of their words in their vault."""


class Joined(_Event):
    """The answer is that of another run, which was under way."""

    run: str


class Intended(_Event):
    """Committed before the write is sent."""

    step: str
    tool: str
    args: JsonObject
    key: str
    send_by: float


class Settled(_Event):
    """An unknown outcome became known."""

    key: str
    happened: bool
    by: str
    """A look-up tool, or a person."""


class Screened(_Event):
    """The gateway has stopped a message or an answer, or a part of one."""

    rule: str
    verdict: Literal["blocked", "held", "masked"]


class Reviewed(_Event):
    """Of an answer that was held."""

    person: str
    """Empty if nobody decided in time."""
    sent: bool


class End(Struct, frozen=True, omit_defaults=True):
    """How a run went, taken as a whole."""

    began: float
    fault: Code | None = None
    """Why it could not come to an end that its flow provides for."""
    reflected: bool = False
    """A check missed."""
    untraced: bool = False
    """Its trace lacks something that happened."""


class _Stretch(_Event, kw_only=True):
    version: str = ""
    """Empty if no flow has run."""
    woke: float = 0
    """When the work that now rests was asked for."""
    end: End | None = None
    step: str = ""
    """The one whose turn it is, in the innermost flow. Empty while a slot is asked for."""


class Rested(_Stretch):
    """The run ended or began to wait."""

    stream: str
    intent: str
    slots: JsonObject
    status: Status


class Denied(Rested):
    """Somebody pressed a button that was not theirs to press. The run waits on as before."""

    person: str


class Moved(Rested):
    """The run has ended in a group, to begin again in a private chat."""


Event: TypeAlias = (
    Started
    | Consulted
    | Misread
    | Replied
    | Recalled
    | Remembered
    | Forgot
    | Called
    | Chose
    | Reflected
    | Computed
    | Invoked
    | Returned
    | Skipped
    | Carded
    | Rated
    | Decided
    | Explained
    | Intended
    | Settled
    | Screened
    | Reviewed
    | Joined
    | Rested
    | Denied
    | Moved
)

_LARGEST_OUTPUT = 32 * 1024
_DECODER = msgspec.json.Decoder(list[Event])


def abridge(output: Json) -> Json:
    """A call's output as the journal keeps it: whole, unless it is the like of a day of sensor readings."""
    encoded = msgspec.json.encode(output)
    if len(encoded) <= _LARGEST_OUTPUT:
        return msgspec.Raw(encoded)
    return {"abridged": True, "bytes": len(encoded), "sha256": hashlib.sha256(encoded).hexdigest()}


def events_of(entry: Entry) -> list[Event]:
    return _DECODER.decode(entry.body)
