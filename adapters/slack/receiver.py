"""What both transports do with a payload: read it, store what it says, and only then acknowledge."""

import asyncio
import json
import re
from html import escape
from urllib.parse import parse_qsl

from msgspec.structs import replace

from sayso.adapters.slack import PLATFORM
from sayso.adapters.slack.channels import Channels
from sayso.adapters.slack.inbound import Command, Identity, read, without_mentions
from sayso.adapters.slack.typed import as_typed, unnamed_channels
from sayso.core.adapter import Host, WebResponse
from sayso.core.json import JsonObject
from sayso.core.messages import Chat, Edited, Inbound, Said

_HANZI = re.compile("[一-鿿]")


class Receiver:
    def __init__(self, bot: Identity, channels: Channels, host: Host) -> None:
        self._bot = bot
        self._channels = channels
        self._host = host

    async def take(self, payload: bytes | JsonObject) -> WebResponse:
        """For a request's body or an envelope's payload. 400 means that it is malformed, and 500 not stored."""
        try:
            body = _parsed(payload.decode()) if isinstance(payload, bytes) else payload
            heard = read(body, self._bot)
        except (ValueError, RecursionError) as error:
            self._host.warn("malformed event", type(error).__name__)
            return WebResponse(400, "This is not a Slack payload.")
        try:
            if isinstance(heard, Command):
                return _reply(await self._command(heard))
            if heard:
                await self._store(heard)
        except Exception as error:
            # The error's text may quote the message.
            self._host.warn("event not stored", type(error).__name__)
            return WebResponse(500)
        if body.get("type") == "url_verification":
            return _reply({"challenge": body.get("challenge")})
        if body.get("type") == "app_rate_limited":
            self._host.warn("events dropped", "Slack sends 30,000 an hour at most. Take the bot out of busy channels.")
        # Also for what is of no interest, since Slack stops sending events to an app that keeps failing.
        return WebResponse(200)

    async def _store(self, heard: Inbound) -> None:
        if isinstance(heard, Said):
            heard = replace(heard, text=await self._as_typed(heard.text))
            if heard.chat.private:
                self._channels.note_direct(heard.account, heard.chat.id)
        elif isinstance(heard, Edited):
            heard = replace(heard, said=replace(heard.said, text=await self._as_typed(heard.said.text)))
        await self._host.accept(heard)

    async def _as_typed(self, text: str) -> str:
        linked = unnamed_channels(text)
        return as_typed(text, await self._channels.names(linked) if linked else {})

    async def _command(self, command: Command) -> JsonObject:
        """Returns what Slack is to show in the command's place, for it does not show the command."""
        text, in_channel = await asyncio.gather(
            self._as_typed(without_mentions(command.text, self._bot)), self._channels.has_bot(command.channel_id)
        )
        channel = command.channel_id if in_channel else await self._channels.opened_in_time(command.user_id)
        chat = Chat(PLATFORM, channel, private=not in_channel)
        await self._host.accept(Said(f"command:{command.trigger_id}", command.user_id, chat, text))
        if in_channel:
            return {"response_type": "in_channel"}
        shown = escape(f"{command.command} {text}", quote=False)
        if channel != command.channel_id:
            elsewhere = "{} 会私信回复你。" if _HANZI.search(text) else "{} will answer in a direct message."
            shown += "\n" + elsewhere.format(f"<@{self._bot.user_id}>")
        return {"response_type": "ephemeral", "text": shown}


def _parsed(body: str) -> JsonObject:
    """An event is JSON, a command is a form, and a click is JSON in a form."""
    form = {"payload": body} if body.startswith("{") else dict(parse_qsl(body, keep_blank_values=True))
    # msgspec's decoder refuses half an emoji, and the message would go with it.
    return json.loads(form["payload"]) if "payload" in form else form


def _reply(body: JsonObject) -> WebResponse:
    return WebResponse(200, json.dumps(body), "application/json")
