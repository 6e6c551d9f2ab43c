"""What is posted from one room's stream to another's. Mail that stays in one room is declared there."""

from enum import StrEnum
from typing import TypeAlias

import msgspec
from msgspec import Struct

from sayso.agents.parser.goals import Doubt
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Chat, Message, Said


class Letter(Struct, frozen=True, tag=True, omit_defaults=True):
    """It is stored under the name of its class, so none can be renamed."""


class Heard(Letter, frozen=True):
    said: Said
    at: float
    """When it was written, by the bot's clock."""
    revises: str = ""
    """For an edit, the id that the message first came with."""
    epoch: str = ""
    """The store's, when it came. In a later one it may have been acted on, and that forgotten."""


class Retract(Letter, frozen=True):
    """A message has been deleted."""

    message: str


class Waiter(Struct, frozen=True, omit_defaults=True):
    """A stream that is to be told how a run ends."""

    stream: str
    subject: str
    implied: list[str] = []
    """The run's slots that somebody who asks for the same would not have to name."""


class Request(Letter, frozen=True):
    """A flow to start with no parsing: from a button, a trigger, or a request that moved to a private chat."""

    intent: str
    slots: JsonObject
    chat: Chat
    language: str
    doubts: dict[str, Doubt] = {}
    unchecked: bool = False
    """Its slots come from outside, and have yet to be looked up."""
    ordered: bool = True
    """False if it comes from a question, and so may only read."""
    report_to: Waiter | None = None
    """Nobody has asked, so it shows no trace, and its answer goes to this stream instead of the chat."""
    epoch: str = ""
    """As a message's."""


class Press(Letter, frozen=True):
    person: str
    chat: Chat
    subject: str
    """The card, question or ticket that the button belongs to. Empty if the button is not one of ours."""
    button: str


class Wake(Letter, frozen=True):
    """A timer. It counts only if its subject is still waited for."""

    subject: str


class Void(Letter, frozen=True):
    """Another write has begun on the resource that this card would change."""

    card: str


class Remind(Letter, frozen=True):
    """The bot has been away, and clicks on this card may have been lost."""

    card: str


class Recheck(Letter, frozen=True):
    """Somebody has lost a right, and this card or ticket may have been waiting for them."""

    subject: str


class Withdraw(Letter, frozen=True):
    """The person has said "stop" in another chat: of this flow with these slots, or of everything."""

    intent: str = ""
    slots: JsonObject = {}


class Forget(Letter, frozen=True):
    """The person has asked, in some chat, to be forgotten."""


class Why(Letter, frozen=True):
    """This person has rejected a write, and may say why."""

    run: str
    action: str
    chat: Chat
    """The requester's."""
    language: str
    requester: str
    pressed_in: Chat
    until: float


class Verdict(Letter, frozen=True):
    """What a person found became of a write."""

    ticket: str
    happened: bool
    person: str


class Custody(StrEnum):
    """Who has the conversation that a ticket came from."""

    BOT = "bot"
    PERSON = "person"
    CLOSED = "closed"


class Handover(Letter, frozen=True):
    ticket: str
    custody: Custody


class Resume(Letter, frozen=True):
    """Left by a worker in mid-work, so that the stream is taken up again if the worker dies."""


class Spoke(Letter, frozen=True):
    """A message in a ticket's thread, or one from its requester."""

    person: str
    said: Said
    as_requester: bool = False


class Receipt(Letter, frozen=True):
    """What became of a reply that a ticket relayed."""

    thread: Chat
    delivered: bool = False


class Tick(Letter, frozen=True):
    """A schedule is to look at the time."""


class Delivery(Struct, frozen=True, omit_defaults=True):
    chat: Chat
    message: Message
    personal: bool = False
    replaces: bool = False
    """A message with this id has been through the outbox before."""
    final: bool = True
    """No later message will replace it."""
    under: str = ""
    """The message, in the same chat, in whose thread it goes."""
    heading: str = ""
    """Says what it belongs to, where the platform has no threads."""
    ticket: str = ""
    """The ticket that hears what is said in its thread or, with `receipt`, whether it was delivered."""
    receipt: Receipt | None = None


class Deliveries(Letter, frozen=True):
    """What one commit has for one chat."""

    at: float
    deliveries: list[Delivery]
    urgent: bool = False


class Join(Letter, frozen=True):
    """Somebody else has asked for what this run is finding out."""

    run: str
    waiter: Waiter


class Answered(Letter, frozen=True):
    """How a run ended, for a Waiter."""

    subject: str
    delivery: Delivery | None = None
    offers: dict[str, Request] = {}
    result: Json = None


ConversationMail: TypeAlias = (
    Heard
    | Retract
    | Request
    | Press
    | Wake
    | Void
    | Remind
    | Recheck
    | Withdraw
    | Forget
    | Why
    | Verdict
    | Handover
    | Resume
    | Join
    | Answered
)
for_conversation = msgspec.json.Decoder(ConversationMail).decode
