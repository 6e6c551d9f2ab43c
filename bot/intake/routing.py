"""Takes an event from an adapter to the stream that owns it. It is on disk when `accept` returns."""

import time

from msgspec import Struct
from msgspec.structs import replace

from sayso.agents.parser.chat import reply_of
from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.intake import codes, prompts
from sayso.bot.services import Services
from sayso.bot.store.port import Post
from sayso.bot.tickets import opening
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Clicked, Deleted, Edited, Inbound, Said


async def accept(services: Services, event: Inbound) -> None:
    source = event.said if isinstance(event, Edited) else event
    chat, now, epoch = source.chat, services.clock.now(), services.store.epoch
    person = services.workspace.people.by_account(chat.platform, source.account).id
    stream = streams.conversation_stream(person, chat)
    item: Struct
    match event:
        case Said():
            if (typed := codes.typed_press(event.text)) and (
                card := await prompts.with_code(services.store, typed[0], typed[1], now)
            ):
                stream, item = card.stream, mail.Press(person, chat, card.subject, typed[1])
            elif chat.thread and (ticket := await opening.ticket_of(services.store, chat)):
                stream, item = streams.ticket_stream(ticket), mail.Spoke(person, event)
            elif chat.thread and reply_of(event.text):
                # It may be under a ticket that the outbox has posted and not yet recorded, so it waits its turn there.
                stream, item = streams.outbox_stream(chat), mail.Spoke(person, event)
            elif event.addressed:
                item = mail.Heard(event, _written(event, now), epoch=epoch)
            else:
                return
        case Edited():
            if not event.said.addressed:
                return
            item = mail.Heard(event.said, _written(event.said, now), f"{chat.platform}/{event.said.id}", epoch)
        case Deleted():
            item = mail.Retract(f"{chat.platform}/{event.said}")
        case Clicked():
            prompt = await prompts.get(services.store, event.message)
            if prompt is None or event.button not in prompt.buttons:
                item = mail.Press(person, chat, "", event.button)
            elif offer := prompt.offers.get(event.button):
                item = replace(offer, chat=chat, epoch=epoch)
            else:
                stream, item = prompt.stream, mail.Press(person, chat, prompt.subject, event.button)
    services.tripwire(Point.ACCEPT, "before")
    await services.pool.admit(services.store.accept(Post(stream, f"{chat.platform}/{event.id}", encode(item)), now))
    services.tripwire(Point.ACCEPT, "after")


async def pass_on(turn: Turn, reply: mail.Spoke) -> None:
    """For a reply that has waited in its chat's outbox."""
    services, said = turn.services, reply.said
    if ticket := await opening.ticket_of(services.store, said.chat):
        turn.post(streams.ticket_stream(ticket), reply)
    elif said.addressed:
        heard = mail.Heard(said, _written(said, services.clock.now()), epoch=services.store.epoch)
        turn.post(streams.conversation_stream(reply.person, said.chat), heard)


def _written(said: Said, now: float) -> float:
    """By the bot's clock."""
    return now - max(0, time.time() - said.sent) if said.sent else now
