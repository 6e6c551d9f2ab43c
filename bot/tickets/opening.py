"""Opening a ticket, and finding one again."""

import re
from collections.abc import AsyncIterator
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sayso.bot import streams
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Put, Reader, Store
from sayso.bot.tickets.letters import Open, Ticket
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Chat

_BY_NUMBER = "ticket-number"
_BY_OWNER = "ticket-owner"


TicketKind: TypeAlias = Literal["handover", "unknown", "undo", "review", "set_aside", "trouble"]


class OpenTicket(Struct):
    id: str
    number: str
    kind: TicketKind
    opened: float
    summary: str
    team: str
    owner: str
    requester: str
    run: str


_DECODER = msgspec.json.Decoder(OpenTicket)


def number(ticket: str) -> str:
    """What people call it."""
    return ticket[-6:].upper()


async def quoted(store: Store, quote: str) -> list[str]:
    """The open tickets whose number a quoted message starts with."""
    numbers = dict.fromkeys(re.findall(r"(?<![0-9A-Za-z])[0-9A-F]{6}(?![0-9A-Za-z])", quote[:60]))
    return [ticket for each in numbers for ticket in await numbered(store, each)]


def open_ticket(turn: Turn, ticket: Ticket) -> None:
    # What goes wrong in the work for one ticket is shown on that one.
    if not (ticket.chat and ticket.chat.platform == streams.BACKSTAGE):
        turn.post(streams.ticket_stream(ticket.id), Open(ticket))


def open_notice(turn: Turn, phrase: str, /, **values: object) -> None:
    """A ticket about the bot's own trouble, which has no requester."""
    workspace = turn.services.workspace
    summary = workspace.phrases[phrase].text(values, turn.services.voice(workspace.language))
    open_ticket(turn, Ticket(turn.new_id(), None, workspace.language, summary, trouble=phrase))


def index_record(ticket: Ticket, team: str, owner: str, *, decided: bool, closed: bool) -> Put:
    id, summary = ticket.id, "" if ticket.personal else ticket.summary
    kind = "handover" if decided else _kind(ticket)
    listed = OpenTicket(id, number(id), kind, int(id[:8], 16), summary, team, owner, ticket.requester, ticket.run)
    terms = ((_BY_NUMBER, number(id)), *([(_BY_OWNER, f"{owner} ")] if owner else []))
    return Put(f"ticket/{id}", None if closed else encode(listed), terms=terms)


def _kind(ticket: Ticket) -> TicketKind:
    if ticket.trouble:
        return "set_aside" if ticket.trouble.startswith("ticket_set_aside") else "trouble"
    if ticket.provable_at is not None:
        return "unknown"
    return "undo" if ticket.facts.get("stuck") else "review" if ticket.draft else "handover"


async def numbered(store: Store, wanted: str) -> list[str]:
    """The open tickets with this number."""
    return [_DECODER.decode(record.body).id for record in await store.scan(_BY_NUMBER, wanted)]


async def held_by(store: Store, person: str) -> list[str]:
    return [_DECODER.decode(record.body).id for record in await store.scan(_BY_OWNER, f"{person} ")]


async def all_open(store: Reader) -> AsyncIterator[OpenTicket]:
    async for record in scan_all(store, _BY_NUMBER):
        yield _DECODER.decode(record.body)


def _thread_key(chat: Chat) -> str:
    return f"thread/{chat.platform}/{chat.id}/{chat.thread}"


def thread_record(thread: Chat, ticket: str) -> Put:
    return Put(_thread_key(thread), ticket.encode())


async def ticket_of(store: Store, thread: Chat) -> str | None:
    record = await store.get(_thread_key(thread))
    return record.body.decode() if record else None
