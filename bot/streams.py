"""The kinds of stream, and their names."""

from enum import StrEnum

from sayso.core.messages import Chat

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
