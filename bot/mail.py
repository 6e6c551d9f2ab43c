"""The kinds of stream, their names, and what is posted to each."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from sayso.agents.parser.goals import Doubt
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Chat, Message, Said
from sayso.tools.reflection import Miss

BACKSTAGE = "backstage"
"""The platform of a conversation that works for a ticket. Its chat's id is the ticket's, and nobody reads it."""


class StreamKind(StrEnum):
    CONVERSATION = "conversation"
    OUTBOX = "outbox"
    TICKET = "ticket"
    FINDING = "finding"
    SCHEDULE = "schedule"
    VIOLATION = "violation"
    NOTES = "notes"
    ROSTER = "roster"
    WATCH = "watch"
    ALERT = "alert"
    NOTICE = "notice"
    KEEPER = "keeper"
    ROLLOUT = "rollout"
    MONITOR = "monitor"


def conversation_stream(person: str, chat: Chat) -> str:
    """One person in one chat, whichever thread they write in. They have one private chat a platform."""
    return f"conversation/{_escaped(person)}/{chat.platform}/{'' if chat.private else chat.id}"


def is_backstage(conversation: str) -> bool:
    return conversation.endswith(f"/{BACKSTAGE}/")


def violation_stream(person: str) -> str:
    return f"violation/{_escaped(person)}"


def _escaped(person: str) -> str:
    return person.replace("%", "%25").replace("/", "%2F")


def outbox_stream(chat: Chat) -> str:
    return f"outbox/{chat.platform}/{chat.id}"


def ticket_stream(ticket: str) -> str:
    return f"ticket/{ticket}"


def kind_of(stream: str) -> str:
    """One of StreamKind."""
    return stream.partition("/")[0]


def subject_of(stream: str) -> str:
    """A conversation's person, an outbox's platform, or the id or name of anything else."""
    return stream.split("/", 2)[1].replace("%2F", "/").replace("%25", "%")


class _Mail(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Heard(_Mail, frozen=True):
    said: Said
    at: float
    """When it was written, by the bot's clock."""
    revises: str = ""
    """For an edit, the id that the message first came with."""


class Retract(_Mail, frozen=True):
    """A message has been deleted."""

    message: str


class Waiter(Struct, frozen=True, omit_defaults=True):
    """A stream that is to be told how a run ends."""

    stream: str
    subject: str
    implied: list[str] = []
    """The run's slots that somebody who asks for the same would not have to name."""


class Request(_Mail, frozen=True):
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


class Press(_Mail, frozen=True):
    person: str
    chat: Chat
    subject: str
    """The card, question or ticket that the button belongs to. Empty if the button is not one of ours."""
    button: str


class Wake(_Mail, frozen=True):
    """A timer. It counts only if its subject is still waited for."""

    subject: str


class Void(_Mail, frozen=True):
    """Another write has begun on the resource that this card would change."""

    card: str


class Remind(_Mail, frozen=True):
    """The bot has been away, and clicks on this card may have been lost."""

    card: str


class Recheck(_Mail, frozen=True):
    """Somebody has lost a right, and this card or ticket may have been waiting for them."""

    subject: str


class Withdraw(_Mail, frozen=True):
    """The person has said "stop" in another chat: of this flow with these slots, or of everything."""

    intent: str = ""
    slots: JsonObject = {}


class Forget(_Mail, frozen=True):
    """The person has asked, in some chat, to be forgotten."""


class Why(_Mail, frozen=True):
    """This person has rejected a write, and may say why."""

    run: str
    action: str
    chat: Chat
    """The requester's."""
    language: str
    requester: str
    pressed_in: Chat
    until: float


class Verdict(_Mail, frozen=True):
    """What a person found became of a write."""

    ticket: str
    happened: bool
    person: str


class Custody(StrEnum):
    """Who has the conversation that a ticket came from."""

    BOT = "bot"
    PERSON = "person"
    CLOSED = "closed"


class Handover(_Mail, frozen=True):
    ticket: str
    custody: Custody


class Resume(_Mail, frozen=True):
    """Left by a worker in mid-work, so that the stream is taken up again if the worker dies."""


class Ticket(Struct, frozen=True, omit_defaults=True):
    id: str
    team: str | None
    language: str
    summary: str
    requester: str = ""
    chat: Chat | None = None
    """Where the requester hears of it."""
    stream: str = ""
    """The requester's conversation."""
    facts: JsonObject = {}
    """For its wording: the trace, the point of failure, and what was and was not done."""
    provable_at: float | None = None
    """For an unknown outcome: until then the write may still arrive, so not finding it proves nothing."""
    hanging: list[str] = []
    """The business keys of the writes that could not be undone."""
    draft: "Delivery | None" = None
    """An answer that waits to be sent or discarded."""
    run: str = ""
    personal: bool = False
    """Its summary may hold what its run's journal hides."""
    trouble: str = ""
    """The phrase of its summary, if it is about the bot's own trouble."""


class Open(_Mail, frozen=True):
    ticket: Ticket


class Spoke(_Mail, frozen=True):
    """A message in a ticket's thread, or one from its requester."""

    person: str
    said: Said
    as_requester: bool = False


class Receipt(_Mail, frozen=True):
    """What became of a reply that a ticket relayed."""

    thread: Chat
    delivered: bool = False


class Found(_Mail, frozen=True):
    """A check has failed."""

    subject: str
    miss: Miss
    run: str


class Tick(_Mail, frozen=True):
    """A schedule is to look at the time."""


class Errand(StrEnum):
    REDEEM = "enrol"
    ASK = "access"
    LINK = "link"
    LIST = "people"
    REMOVE = "remove"


class Enrolling(_Mail, frozen=True):
    """Something that a person has written about the roster."""

    errand: Errand
    person: str
    account: str
    name: str
    chat: Chat
    language: str
    words: str = ""
    """A person's id, or a note for the admin."""
    code: str = ""


class Invite(_Mail, frozen=True):
    digest: str
    """Of the one-time code, which is stored nowhere."""
    person: str
    """Whose next account it is for. Empty if it came from the server's terminal."""
    until: float


class Note(_Mail, frozen=True):
    """Something that an adapter must not forget."""

    key: str
    value: str | None
    """None once its time is up."""
    until: float | None = None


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


class Deliveries(_Mail, frozen=True):
    """What one commit has for one chat."""

    at: float
    deliveries: list[Delivery]
    urgent: bool = False


class Join(_Mail, frozen=True):
    """Somebody else has asked for what this run is finding out."""

    run: str
    waiter: Waiter


class Answered(_Mail, frozen=True):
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
TicketMail: TypeAlias = Open | Press | Wake | Spoke | Receipt | Recheck | Answered
RosterMail: TypeAlias = Enrolling | Invite | Press | Wake | Tick | Remind
