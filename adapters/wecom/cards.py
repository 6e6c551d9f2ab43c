"""Keeps a posted card true, as far as WeCom lets it be changed.

The robot may change a card once in the five seconds after each click. The app has a code for one change from the
send, and another from each click. With no such chance the news is posted, and the card is mended at its next click.
A notice may change many times a minute, so only a new title counts as its news.
"""

import asyncio
import time
import zlib
from dataclasses import dataclass

from msgspec.structs import replace

from sayso.adapters.recent import Recent
from sayso.adapters.wecom import template
from sayso.adapters.wecom.app import App
from sayso.adapters.wecom.background import Background
from sayso.adapters.wecom.courier import Courier
from sayso.adapters.wecom.robot import Robot
from sayso.core.adapter import Host, RetryLater, SendLost, Undeliverable
from sayso.core.messages import Chat, Kind, Message

RECEIPT_SECONDS = 4
WINDOW_SECONDS = 4.5

_CODE_SECONDS = 72 * 3600


@dataclass
class _Click:
    task: str
    request: str
    at: float
    presser: str
    """Empty in a private chat."""


class Cards:
    def __init__(self, host: Host, courier: Courier, robot: Robot | None, app: App | None) -> None:
        self._host, self._courier, self._robot, self._app = host, courier, robot, app
        self._background = Background(host)
        self._faces: Recent[Message] = Recent()
        """How each message should look now."""
        self._clicks: dict[str, _Click] = {}
        self._several: Recent[bool] = Recent()
        """The messages whose buttons are spread over more than one card."""

    async def close(self) -> None:
        await self._background.close()

    async def post(self, chat: Chat, part: Message) -> None:
        posted = await self._courier.post(chat, part)
        id = template.message_of(posted.task)
        if id != part.id:
            self._several[id] = True
            return
        self._faces[id] = part
        if posted.code and part.provisional:
            await self._keep_code(posted.task, posted.code)

    def is_changeable_now(self, id: str) -> bool:
        return id in self._clicks and time.monotonic() - self._clicks[id].at < WINDOW_SECONDS

    def is_no_news(self, part: Message) -> bool:
        """As far as this process knows."""
        return part.kind is Kind.NOTICE and part.id in self._faces and self._faces[part.id].title == part.title

    async def note_title(self, part: Message) -> None:
        await self._host.remember(f"title/{part.id}", _title(part), _CODE_SECONDS)

    async def edit(self, chat: Chat, part: Message) -> None:
        before = self._faces.get(part.id)
        if part == before:
            return
        if await self._change_on_robot(part) or await self._change_on_app(chat.id, part):
            pass
        elif part.kind is Kind.NOTICE:
            if await self._host.recall(f"title/{part.id}") not in (None, _title(part)):
                await self._courier.post(chat, template.news(replace(part, buttons=())))
                await self.note_title(part)
        elif part.buttons and (before is None or before.buttons != part.buttons):
            await self.post(chat, part)
        else:
            await self._courier.post(chat, template.news(replace(part, buttons=())))
        self._faces[part.id] = part

    def pressed_on_robot(self, task: str, request: str, at: float, presser: str) -> None:
        id, click = template.message_of(task), _Click(task, request, at, presser)
        self._clicks[id] = click
        wait = 0 if self._is_closed(id) else at + RECEIPT_SECONDS - time.monotonic()
        self._background.run("card not updated", lambda: self._acknowledge(id, click), wait)

    async def pressed_on_app(self, task: str, account: str, code: str) -> None:
        id = template.message_of(task)
        if code:
            await self._keep_code(task, code)
        if self._is_closed(id):
            self._background.run("card not updated", lambda: self._change_on_app(account, self._faces[id]))

    def _is_closed(self, id: str) -> bool:
        return id in self._faces and not self._faces[id].buttons

    async def _acknowledge(self, id: str, click: _Click) -> None:
        """The bot has not changed the card for this click, and the chance is about to pass."""
        if self._clicks.get(id) is not click:
            return
        del self._clicks[id]
        face = self._faces.get(id)
        if self._robot and face and id not in self._several and time.monotonic() - click.at < WINDOW_SECONDS:
            card = template.card(face, click.task, pressed=bool(face.buttons))
            await self._robot.update(click.request, card, click.presser if face.buttons else "")

    async def _change_on_robot(self, part: Message) -> bool:
        if not (self._robot and self.is_changeable_now(part.id)):
            return False
        click = self._clicks.pop(part.id)
        while time.monotonic() - click.at < WINDOW_SECONDS:
            try:
                await self._robot.update(click.request, template.card(part, click.task))
            except RetryLater:
                # The outbox's own pause could outlast the click.
                await asyncio.sleep(WINDOW_SECONDS / 8)
            except (SendLost, Undeliverable):
                break
            else:
                return True
        return False

    async def _change_on_app(self, account: str, part: Message) -> bool:
        if self._app is None or not (note := await self._host.recall(f"code/{part.id}")):
            return False
        task, _, code = note.partition(" ")
        changed = True
        try:
            await self._app.update(account, code, template.card(part, task), closed=not part.buttons)
        except (SendLost, Undeliverable):
            # The code may be spent, and the change may not have been made.
            changed = False
        if await self._host.recall(f"code/{part.id}") == note:
            await self._host.remember(f"code/{part.id}", "", 1)
        return changed

    async def _keep_code(self, task: str, code: str) -> None:
        """The code is of no use without the app's access token."""
        await self._host.remember(f"code/{template.message_of(task)}", f"{task} {code}", _CODE_SECONDS)


def _title(part: Message) -> str:
    """A note may not hold people's words for long."""
    return str(zlib.crc32(ascii(part.title).encode()))
