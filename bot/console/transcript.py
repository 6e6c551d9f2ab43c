"""What has been said in the demo's chats since it started, for pages that follow it."""

import asyncio
import contextlib

from msgspec import Struct
from msgspec.structs import replace

from sayso.bot.driver import Driver
from sayso.core.messages import Chat, File, Message, Said

KEPT = 2000


class Enclosure(Struct):
    name: str
    image: bool = False
    bytes: int = 0


class Post(Struct, omit_defaults=True):
    id: str
    chat: Chat
    at: float
    place: int
    """The revision at which it first came."""
    revision: int
    files: list[Enclosure]
    person: str = ""
    text: str = ""
    message: Message | None = None
    """The bot's, without its files. A person's post has none."""


class Transcript:
    def __init__(self, driver: Driver) -> None:
        self.revision = 0
        self._clock = driver.runtime.services.clock
        self._posts: dict[str, tuple[Post, tuple[File, ...]]] = {}
        self._changed = asyncio.Event()
        self._pass_on = driver.watch
        driver.watch, driver.adapter.overhear = self._show, self._hear

    def _hear(self, said: Said) -> None:
        files = [Enclosure(each.name) for each in said.files]
        self._keep(Post(said.id, said.chat, 0, 0, 0, files, said.account, said.text), ())

    def _show(self, chat: Chat, message: Message) -> None:
        self._pass_on(chat, message)
        files = [Enclosure(each.name, each.is_image, len(each.content)) for each in message.files]
        self._keep(Post(message.id, chat, 0, 0, 0, files, message=replace(message, files=())), message.files)

    def _keep(self, post: Post, files: tuple[File, ...]) -> None:
        self.revision = post.revision = self.revision + 1
        earlier = self._posts.get(post.id)
        post.at, post.place = (earlier[0].at, earlier[0].place) if earlier else (self._clock.now(), self.revision)
        self._posts[post.id] = (post, files)
        if len(self._posts) > KEPT:
            del self._posts[next(iter(self._posts))]
        self._changed.set()
        self._changed = asyncio.Event()

    async def since(self, revision: int, seconds: float) -> list[Post]:
        """Waits so long for something new."""
        if revision == self.revision:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)
        return [post for post, _ in self._posts.values() if post.revision > revision]

    def file(self, id: str, index: int) -> File | None:
        files = self._posts[id][1] if id in self._posts else ()
        return files[index] if index < len(files) else None
