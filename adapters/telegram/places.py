"""Telegram's chats, topics and reply chains, as core chats and threads.

A topic is a chat of its own, "GROUP:TOPIC". A thread is a chain of replies, named for its first message. A group
that becomes a supergroup gets a new id from Telegram and keeps its old one here, so all that names it stays right.
"""

from typing import NamedTuple, Self

from sayso.adapters.telegram import PLATFORM
from sayso.adapters.telegram.wire import Post
from sayso.core.adapter import Host, Undeliverable
from sayso.core.messages import Chat

_CHAIN_SECONDS = 90 * 24 * 3600
_COPY_SECONDS = 366 * 24 * 3600
_GENERAL_TOPIC = 1


class Spot(NamedTuple):
    """A message, by Telegram's own ids. A supergroup numbers its messages anew, so the number alone is not enough."""

    chat: int
    message: int

    def __str__(self) -> str:
        return f"{self.chat}/{self.message}"

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*map(int, text.split("/")))

    @classmethod
    def of(cls, post: Post) -> Self:
        return cls(post.chat.id, post.message_id)


class Address(NamedTuple):
    chat: int
    topic: int


class Places:
    def __init__(self, host: Host, bot: int) -> None:
        self._host = host
        # Each bot has its own message numbers in a private chat or a basic group.
        self._bot = bot

    async def address(self, chat: Chat) -> Address:
        """Where Telegram has the chat today."""
        group, _, topic = chat.id.partition(":")
        try:
            number, topic_number = int(group), int(topic or 0)
        except ValueError:
            raise Undeliverable(
                "Telegram knows a person or a group by number, such as 123456789 or -1001234567890, not by name"
            ) from None
        moved = None if chat.private else await self._host.recall(f"now/{number}")
        # Telegram refuses the General topic's own id.
        return Address(int(moved or number), 0 if topic_number == _GENERAL_TOPIC else topic_number)

    async def chat_id(self, address: Address) -> str:
        first = await self._host.recall(f"was/{address.chat}") if address.chat < 0 else None
        return f"{first or address.chat}:{address.topic}" if address.topic else first or str(address.chat)

    async def chat(self, post: Post, thread: Spot | None) -> Chat:
        id = await self.chat_id(Address(post.chat.id, post.topic))
        return Chat(PLATFORM, id, post.chat.type == "private", str(thread or ""))

    async def migrate(self, old: int, new: int) -> None:
        await self._host.remember(f"was/{new}", str(old))
        await self._host.remember(f"now/{old}", str(new))

    async def link(self, spot: Spot, root: Spot) -> None:
        """An update shows only the message that is replied to, so the rest of the chain must be remembered."""
        await self._host.remember(f"root/{self._bot}/{spot}", str(root), _CHAIN_SECONDS)

    async def root(self, spot: Spot) -> Spot | None:
        return await self._spot(f"root/{self._bot}/{spot}")

    async def replace(self, spot: Spot, by: Spot) -> None:
        await self._host.remember(f"copy/{self._bot}/{spot}", str(by), _COPY_SECONDS)

    async def replacement(self, spot: Spot) -> Spot | None:
        return await self._spot(f"copy/{self._bot}/{spot}")

    async def _spot(self, key: str) -> Spot | None:
        noted = await self._host.recall(key)
        return Spot.read(noted) if noted else None
