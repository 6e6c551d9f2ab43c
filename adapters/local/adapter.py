"""Hands what the bot says to a function, and takes what people say from method calls."""

import asyncio
import itertools
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from sayso.adapters.local import PLATFORM
from sayso.core.adapter import LARGEST_FILE, Budget, Host, TooLarge, Undeliverable, Webhook
from sayso.core.messages import Attachment, Chat, Clicked, Message, Said

PRIVATE = "dm:"


class LocalAdapter:
    platform = PLATFORM
    rewrites = True

    def __init__(self, show: Callable[[Chat, Message], None]) -> None:
        """`show` is called for a new message, and again each time it is replaced."""
        self._show = show
        self.overhear: Callable[[Said], None] = lambda said: None
        """Called for what a person says, before the bot has it."""
        self._ids = map(f"{time.time_ns():x}-{os.getpid()}-{{:08}}".format, itertools.count())

    async def start(self, host: Host) -> Mapping[str, Webhook]:
        self._accept = host.accept
        return {}

    async def close(self) -> None:
        pass

    def direct(self, account: str) -> Chat:
        return Chat(PLATFORM, PRIVATE + account, private=True)

    def group(self, name: str) -> Chat:
        return Chat(PLATFORM, name, private=False)

    def split(self, message: Message) -> Sequence[Message]:
        return (message,)

    def budgets(self, chat: Chat, part: Message, editing: bool) -> Sequence[Budget]:
        return ()

    async def send(self, chat: Chat, part: Message) -> str:
        self._show(chat, part)
        return part.id

    def thread(self, chat: Chat, handle: str) -> Chat:
        return Chat(PLATFORM, chat.id, chat.private, handle)

    async def fetch(self, attachment: Attachment) -> bytes:
        try:
            if (path := Path(attachment.handle)).stat().st_size > LARGEST_FILE:
                raise TooLarge(f"it is over {LARGEST_FILE >> 20} MB")
            return await asyncio.to_thread(path.read_bytes)
        except OSError as error:
            raise Undeliverable(error.strerror) from error

    async def edit(self, chat: Chat, handle: str, part: Message) -> None:
        self._show(chat, part)

    async def find(self, chat: Chat, part: Message, since: float) -> None:
        """What an earlier process showed is gone from the screen."""

    async def say(self, account: str, text: str, chat: Chat | None = None, files: Sequence[Path] = ()) -> None:
        attachments = tuple(Attachment(path.name, str(path.resolve())) for path in files)
        chat = chat or self.direct(account)
        said = Said(next(self._ids), account, chat, text, files=attachments, in_thread=bool(chat.thread))
        self.overhear(said)
        await self._accept(said)

    async def click(self, account: str, message: str, button: str, chat: Chat | None = None) -> None:
        await self._accept(Clicked(next(self._ids), account, chat or self.direct(account), message, button))
