"""Waiting for the language model's reading of a message, without going silent or deaf meanwhile."""

import asyncio
import time

from sayso.agents.parser.chat import Remark, remark_of
from sayso.agents.parser.reading import Reader, Reading
from sayso.agents.parser.text import normalise
from sayso.bot import mail
from sayso.bot.conversation.talk import Talk
from sayso.bot.crash import Point
from sayso.bot.journal import Consulted
from sayso.bot.understanding import Opinion
from sayso.core.messages import Chat
from sayso.tools.calls import Code, Failed

_LOOK_SECONDS = 0.1
_QUIET_SECONDS = 2


async def consult(talk: Talk, chat: Chat, reader: Reader, text: str, unsure: Reading) -> Reading:
    """The model's reading, if it is needed and gives one. Else `unsure`."""
    if not talk.services.understanding.would_consult(reader, unsure):
        return unsure
    began = time.monotonic()
    asking = asyncio.create_task(talk.services.understanding.consult(reader, text, unsure))
    try:
        opinion = await _wait(talk, chat, asking)
    finally:
        asking.cancel()
    if opinion.failure and opinion.failure.code is not Code.INTERRUPTED:
        talk.services.log.warning("model failed", code=opinion.failure.code, error=opinion.failure.detail)
    milliseconds = round((time.monotonic() - began) * 1000, 2)
    talk.turn.record("", Consulted(talk.person.id, opinion.intent, opinion.failure, milliseconds))
    return opinion.reading or unsure


async def _wait(talk: Talk, chat: Chat, asking: asyncio.Task[Opinion]) -> Opinion:
    speak_at = time.monotonic() + _QUIET_SECONDS
    while True:
        await asyncio.wait([asking], timeout=_LOOK_SECONDS)
        if any(_is_stop(mail.for_conversation(item.body)) for item in await talk.turn.unread()):
            return Opinion(failure=Failed(Code.INTERRUPTED))
        if asking.done():
            return asking.result()
        if time.monotonic() > speak_at:
            speak_at = float("inf")
            talk.turn.notify(chat, talk.language, "still_reading")
            await talk.commit(Point.PROGRESS)


def _is_stop(item: mail.ConversationMail) -> bool:
    """Said here, or in another of the person's chats."""
    if isinstance(item, mail.Heard):
        return remark_of(normalise(item.said.text)) is Remark.STOP
    return isinstance(item, mail.Withdraw)
