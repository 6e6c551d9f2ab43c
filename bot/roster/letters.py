"""What is posted to the roster's stream, besides presses and timers."""

from enum import StrEnum
from typing import TypeAlias

from sayso.bot.mail import Letter, Press, Remind, Tick, Wake
from sayso.core.messages import Chat


class Errand(StrEnum):
    REDEEM = "enrol"
    ASK = "access"
    LINK = "link"
    LIST = "people"
    REMOVE = "remove"


class Enrolling(Letter, frozen=True):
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


class Invite(Letter, frozen=True):
    digest: str
    """Of the one-time code, which is stored nowhere."""
    person: str
    """Whose next account it is for. Empty if it came from the server's terminal."""
    until: float


RosterMail: TypeAlias = Enrolling | Invite | Press | Wake | Tick | Remind
