"""What people send to the robot, from its callbacks to the bot's disk.

WeCom waits for no acknowledgement and sends nothing twice, so an event is tried until it is stored.
"""

import asyncio
import time
from collections.abc import Iterator
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct, field

from sayso.adapters.wecom import PLATFORM, template
from sayso.adapters.wecom.background import Background
from sayso.adapters.wecom.cards import Cards
from sayso.adapters.wecom.downloads import Downloads
from sayso.adapters.wecom.mentions import without_mention
from sayso.adapters.wecom.people import People
from sayso.adapters.wecom.render import GAP
from sayso.adapters.wecom.robot import Robot
from sayso.core.adapter import Host, StoreAway
from sayso.core.json import JsonObject
from sayso.core.messages import Chat, Clicked, Said

FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 10

_TRIES_IN_ORDER = 5
_DRAIN_SECONDS = 3


class _Words(Struct):
    content: str = ""


class _Media(Struct):
    url: str
    aeskey: str = ""


class _Mixed(Struct):
    msg_item: list["_Content"] = []


class _Content(Struct, kw_only=True):
    text: _Words | None = None
    voice: _Words | None = None
    image: _Media | None = None
    file: _Media | None = None
    video: _Media | None = None
    mixed: _Mixed | None = None

    def items(self) -> list["_Content"]:
        return self.mixed.msg_item if self.mixed else [self]

    def words(self) -> str:
        # What is copied or quoted from the bot's own messages has its gaps in it.
        return "\n".join(each.content for item in self.items() if (each := item.text or item.voice)).replace(GAP, "")

    def media(self) -> Iterator[tuple[_Media, str]]:
        for item in self.items():
            named = ((item.image, "image.jpg"), (item.file, "file"), (item.video, "video.mp4"))
            yield from ((each, name) for each, name in named if each)


class _Click(Struct):
    event_key: str
    task_id: str


class _Event(Struct):
    template_card_event: _Click | None = None


class _Sender(Struct):
    userid: str


class _Callback(_Content, kw_only=True):
    msgid: str
    sender: _Sender = field(name="from")
    chattype: str = ""
    chatid: str = ""
    create_time: float | None = None
    quote: _Content | None = None
    event: _Event | None = None
    compat_info: JsonObject | None = None
    """Only when it is not from a person's chat, but from WeCom's own assistant or a channel."""

    @property
    def in_group(self) -> bool:
        return self.chattype == "group" or (bool(self.chatid) and self.chattype != "single")


class Hearing:
    def __init__(self, host: Host, name: str, robot: Robot, people: People, cards: Cards, downloads: Downloads) -> None:
        self._host, self._name = host, name
        self._robot, self._people, self._cards, self._downloads = robot, people, cards, downloads
        self._background = Background(host)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self._background.close(_DRAIN_SECONDS)

    def hear(self, request: str, body: JsonObject) -> None:
        try:
            callback = msgspec.convert(body, _Callback, strict=False)
        except msgspec.ValidationError:
            callback = None
        if callback is None or not callback.sender.userid or (callback.in_group and not callback.chatid):
            self._host.warn("update ignored", "a callback to the robot is malformed")
        elif callback.event and not callback.event.template_card_event:
            pass
        elif callback.compat_info or not (callback.event or callback.text or callback.words() or any(callback.media())):
            self._host.warn("update ignored", "the robot does not read this kind of message")
        else:
            came, callback.create_time = time.monotonic(), callback.create_time or time.time()
            self._background.run("event not stored", lambda: self._store(request, callback, came))

    async def _store(self, request: str, callback: _Callback, came: float) -> None:
        """One person's events keep their order, unless the store is there and for some seconds will not take one."""
        async with self._turns.setdefault(callback.sender.userid, asyncio.Lock()):
            for tries in range(_TRIES_IN_ORDER):
                if await self._try(request, callback, came):
                    return
                await asyncio.sleep(FIRST_PAUSE * 2**tries)
        while not await self._try(request, callback, came):
            await asyncio.sleep(_LONGEST_PAUSE)

    async def _try(self, request: str, callback: _Callback, came: float) -> bool:
        while True:
            try:
                await self._accept(request, callback, came)
                return True
            except Exception as error:
                self._host.warn("event not stored yet", type(error).__name__)
                if not isinstance(error, StoreAway):
                    return False
            await asyncio.sleep(4 * FIRST_PAUSE)

    async def _accept(self, request: str, callback: _Callback, came: float) -> None:
        address, id = callback.sender.userid, f"robot/{callback.msgid}"
        account = await self._people.account_of(address)
        chat = Chat(PLATFORM, callback.chatid, False) if callback.in_group else Chat(PLATFORM, account, True)
        if chat.private:
            await self._people.wrote_to_robot(account, address)
        if callback.event and (click := callback.event.template_card_event):
            self._cards.pressed_on_robot(click.task_id, request, came, "" if chat.private else address)
            if click.event_key != template.CLOSED_KEY:
                await self._host.accept(Clicked(id, account, chat, template.message_of(click.task_id), click.event_key))
            return
        quote = callback.quote or _Content()
        # In a group, quoting a file is the only way to show it to the robot.
        files = await asyncio.gather(
            *(
                self._downloads.attachment(each.url, each.aeskey, name)
                for each, name in (*callback.media(), *quote.media())
            )
        )
        text = callback.words().strip() if chat.private else without_mention(callback.words(), self._name)
        self._robot.heard(chat, request)
        await self._host.accept(Said(id, account, chat, text, callback.create_time, tuple(files), quote=quote.words()))
