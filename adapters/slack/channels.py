"""What an event leaves out about a chat: a channel's name, whether the bot is in it, and a person's direct chat."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from slack_sdk.web.async_client import AsyncWebClient

from sayso.adapters.recent import Recent

# The acknowledgement waits for at most two look-ups and then for the store, and Slack allows it 3 s.
PATIENCE = 0.8
# A channel can be renamed.
FRESH_SECONDS = 600

_MOST_LOOK_UPS = 10


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


def is_user(chat: str) -> bool:
    return chat.startswith(("U", "W"))


class Channels:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._names: Recent[str] = Recent()
        self._learnt: Recent[float] = Recent()
        self._directs: Recent[str] = Recent()

    async def names(self, channels: Sequence[str]) -> dict[str, str]:
        """By id, for those that are known or that Slack names in time. A typed "#A327" may come as a bare id."""
        stale = time.monotonic() - FRESH_SECONDS
        wanted = [channel for channel in channels if self._learnt.get(channel, stale) <= stale]
        await asyncio.gather(*map(self._learn, wanted[:_MOST_LOOK_UPS]))
        return {channel: self._names[channel] for channel in channels if channel in self._names}

    async def has_bot(self, channel: str) -> bool:
        """False too if Slack does not say in time."""
        return not is_direct(channel) and await self._learn(channel)

    def note_direct(self, user: str, channel: str) -> None:
        self._directs[user] = channel

    def known(self, chat: str) -> str:
        """The channel behind a user id if that is known by now, and otherwise the id as it is."""
        return self._directs.get(chat, chat)

    async def opened(self, chat: str) -> str:
        """Only chat.postMessage takes a user id for a channel."""
        if is_user(self.known(chat)):
            self._directs[chat] = str((await self._client.conversations_open(users=chat))["channel"]["id"])
        return self.known(chat)

    async def opened_in_time(self, user: str) -> str:
        with suppress(Exception):
            async with asyncio.timeout(PATIENCE):
                await self.opened(user)
        return self.known(user)

    async def _learn(self, channel: str) -> bool:
        """Returns whether the bot is in it."""
        # Whatever goes wrong, the message is worth more than the name.
        with suppress(Exception):
            async with asyncio.timeout(PATIENCE):
                found = (await self._client.conversations_info(channel=channel))["channel"]
            self._names[channel], self._learnt[channel] = str(found["name"]), time.monotonic()
            return bool(found.get("is_member"))
        return False
