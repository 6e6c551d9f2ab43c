"""Puts mail that cannot be worked on out of its stream's way: into the vault, with a ticket."""

import re

from sayso.bot import mail, streams
from sayso.bot.conversation import steps
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.talk import Talk
from sayso.bot.crash import Point
from sayso.bot.dispatch import triage
from sayso.bot.gateway import inbound
from sayso.bot.store.port import Deposit, Mail, Timer
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.bot.turn import Turn, encode

RESUME = encode(mail.Resume())

_TICK = encode(mail.Tick())
_TICK_AGAIN_SECONDS = 900
_PHRASE = "ticket_set_aside"
# These tickets are told by their ids, since a ticket about one of them could go round for ever.
_MARK = "aside"
_MARKED = re.compile(rb"[0-9a-f]{8}%b[0-9a-f]{7}" % _MARK.encode())


async def set_aside(turn: Turn, *, gently: bool) -> None:
    """The last of the mail that the turn is shown. Unless `gently`, the stream's state is not even read."""
    services, kind, unread = turn.services, streams.kind_of(turn.stream), await turn.unread()
    item = next((each for each in reversed(unread) if each.body != RESUME), None)
    talk = Talk(turn) if gently and kind == streams.StreamKind.CONVERSATION else None
    if talk and (run := talk.ready()):
        # The mail that began it was consumed long ago, and the run would break the turn of whatever came next.
        running = Running(talk, run)
        running.flow = await talk.flow(run.frame)
        steps.give_up(running)
        item = None
    else:
        for each in [item] if item else unread:
            turn.consume(each)
    if item:
        turn.pending.vault.append(Deposit(streams.subject_of(turn.stream), f"aside/{item.id}", item.body))
        if item.body == _TICK:
            turn.pending.timers.append(Timer(turn.stream, services.steady() + _TICK_AGAIN_SECONDS, turn.stream, _TICK))
        if talk:
            _apologise(talk, item)
    if not _MARKED.search(turn.stream.encode() + (item.body if item else b"")):
        _open_ticket(turn, again=bool(item and item.body == _TICK))
    await (talk or turn).commit(Point.REST)
    services.pool.set_aside += 1
    services.log.error("set aside", stream=turn.stream, mail=item.id if item else None)


def _apologise(talk: Talk, item: Mail) -> None:
    talk.enrol()
    match triage.read(item):
        case mail.Heard(said=said):
            talk.turn.notify(said.chat, inbound.language_for(talk, said), "set_aside")
        case mail.Press(chat=chat, person=person):
            language = talk.services.workspace.people.by_id(person).language or talk.language
            talk.turn.notify(chat, language, "set_aside")
        case _:
            pass


def _open_ticket(turn: Turn, *, again: bool) -> None:
    workspace, id = turn.services.workspace, turn.new_id()
    kind, subject = streams.kind_of(turn.stream), streams.subject_of(turn.stream)
    if kind == streams.StreamKind.TICKET:
        subject = opening.number(subject)
    elif kind == streams.StreamKind.OUTBOX:
        subject = turn.stream.partition("/")[2].replace("/", " ", 1)
    values = {"kind": kind, "subject": subject, "again": _TICK_AGAIN_SECONDS if again else 0}
    summary = workspace.phrases[_PHRASE].text(values, turn.services.voice(workspace.language))
    opening.open_ticket(turn, Ticket(f"{id[:8]}{_MARK}{id[-7:]}", None, workspace.language, summary, trouble=_PHRASE))
