"""Where the buttons of a message lead. It is stored, so that they work after a restart."""

import time
from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.bot.intake.codes import CONFIRM, code_of
from sayso.bot.mail import Request
from sayso.bot.services import Services
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Deposit, Put, Store
from sayso.bot.turn import Turn
from sayso.core.messages import Chat, Message

_BY_TIME = "prompt"
_BY_CODE = "code"
_OFFERS = "offers/"


class Prompt(Struct, frozen=True, omit_defaults=True):
    message: str
    chat: Chat
    buttons: list[str]
    stream: str = ""
    """The stream that hears of a press."""
    subject: str = ""
    offers: dict[str, Request] = {}
    """The buttons that instead start a run for whoever presses them."""
    expires: float = 0
    """Only for the requester's copy of a card."""
    owner: str = ""
    """Whose vault has the offers instead, as they may hold personal values."""


_DECODER = msgspec.json.Decoder(Prompt)


def put(
    chat: Chat, message: Message, stream: str = "", subject: str = "", offers: dict[str, Request] | None = None
) -> Put:
    return put_prompt(
        Prompt(message.id, chat, [button.id for button in message.buttons], stream, subject, offers or {})
    )


def keep_offers(
    turn: Turn, asker: str, chat: Chat, message: Message, offers: dict[str, Request], subject: str = ""
) -> None:
    """For offers that come of somebody's request. With a `subject`, the other buttons lead to the turn's stream."""
    privacy = turn.services.workspace.privacy
    owner = asker if any(each.slots and privacy(each.intent)[0] for each in offers.values()) else ""
    if owner:
        turn.pending.vault.append(Deposit(owner, _OFFERS + message.id, msgspec.json.encode(offers)))
    buttons, stream = [button.id for button in message.buttons], subject and turn.stream
    prompt = Prompt(message.id, chat, buttons, stream, subject, {} if owner else offers, owner=owner)
    turn.pending.puts.append(put_prompt(prompt))


def put_prompt(prompt: Prompt) -> Put:
    # The system's time, since only the order matters and the bot's clock may be frozen.
    by_time = (_BY_TIME, f"{time.time_ns():020}")
    terms = (by_time, (_BY_CODE, code_of(prompt.subject))) if prompt.expires else (by_time,)
    return Put(f"prompt/{prompt.message}", msgspec.json.encode(prompt), terms=terms)


async def get(store: Store, message: str) -> Prompt | None:
    """With its offers, wherever they are. None once they have been erased."""
    record = await store.get(f"prompt/{message}")
    prompt = _DECODER.decode(record.body) if record else None
    if not (prompt and prompt.owner):
        return prompt
    kept = await store.reveal(prompt.owner, _OFFERS + message)
    return replace(prompt, offers=msgspec.json.decode(kept, type=dict[str, Request])) if kept else None


async def with_code(store: Store, code: str, button: str, now: float) -> Prompt | None:
    """The card with this code and button. None if there is no telling which."""
    found = [_DECODER.decode(record.body) for record in await store.scan(_BY_CODE, code)]
    found = [each for each in found if button in each.buttons or button == CONFIRM]
    found = [each for each in found if each.expires > now] or found[-1:]
    return found[0] if len(found) == 1 else None


async def open_cards(services: Services) -> AsyncIterator[Prompt]:
    """The cards that have not expired, which some that are decided have not either."""
    now, tools = services.clock.now(), services.workspace.tools.values()
    longest = max((tool.approval.spec.expires for tool in tools if tool.approval), default=0)
    async for prompt in newest_first(services.store):
        if prompt.expires > now:
            yield prompt
        elif prompt.expires and prompt.expires < now - longest:
            break


async def newest_first(store: Store) -> AsyncIterator[Prompt]:
    async for record in scan_all(store, _BY_TIME, reverse=True):
        yield _DECODER.decode(record.body)
