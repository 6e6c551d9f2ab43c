"""When the pool is full: whose mail goes first, and what is said to those who are turned away."""

from collections.abc import Sequence

import msgspec

from sayso.bot import mail
from sayso.bot.conversation.talk import Talk
from sayso.bot.crash import Point
from sayso.bot.dispatch.pool import Rank
from sayso.bot.gateway import inbound
from sayso.bot.journal import Rested, Status
from sayso.bot.store.port import Mail
from sayso.bot.turn import Turn


def rank_of(unread: Sequence[Mail]) -> Rank:
    """A stream keeps its order, so all of it goes as early as its most urgent item."""
    ranks = {_rank(read(item)) for item in unread}
    return next((rank for rank in Rank if rank in ranks), Rank.KEPT)


def read(item: Mail) -> mail.ConversationMail | None:
    """None if it cannot be, which its worker will find out."""
    try:
        return mail.for_conversation(item.body)
    except (msgspec.DecodeError, UnicodeError):
        return None


def _rank(item: mail.ConversationMail | None) -> Rank:
    match item:
        case mail.Press() | mail.Request() | mail.Verdict() | mail.Withdraw():
            return Rank.URGENT
        case mail.Heard() if inbound.is_stop(item.said.text):
            return Rank.URGENT
        case mail.Heard() if not item.revises:
            return Rank.REFUSABLE
    return Rank.KEPT


async def turn_away(turn: Turn) -> None:
    """One notice answers all that the person has written meanwhile."""
    refused = []
    for item in await turn.unread():
        if not isinstance(heard := read(item), mail.Heard) or _rank(heard) is not Rank.REFUSABLE:
            break
        refused.append(heard.said)
        turn.consume(item)
        turn.record(turn.new_id(), Rested(turn.stream, "", {}, Status.REFUSED))
    if refused:
        talk = Talk(turn)
        talk.enrol()
        turn.notify(refused[-1].chat, inbound.language_for(talk, refused[-1]), "overloaded", count=len(refused))
        await talk.commit(Point.REST)
        turn.services.pool.turned_away += len(refused)
        turn.services.log.warning("turned away", stream=turn.stream, messages=len(refused))
