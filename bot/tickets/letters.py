"""A ticket as it is opened, and all that is posted to its stream."""

from typing import TypeAlias

from msgspec import Struct

from sayso.bot.mail import Answered, Delivery, Letter, Press, Receipt, Recheck, Spoke, Wake
from sayso.core.json import JsonObject
from sayso.core.messages import Chat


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
    draft: Delivery | None = None
    """An answer that waits to be sent or discarded."""
    run: str = ""
    personal: bool = False
    """Its summary may hold what its run's journal hides."""
    trouble: str = ""
    """The phrase of its summary, if it is about the bot's own trouble."""


class Open(Letter, frozen=True):
    ticket: Ticket


TicketMail: TypeAlias = Open | Press | Wake | Spoke | Receipt | Recheck | Answered
