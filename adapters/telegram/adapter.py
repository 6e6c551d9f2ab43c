"""The adapter: start-up, the choice of transport, and the bot's calls handed to the parts that make them."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeVar

from aiogram.methods import GetMe, GetWebhookInfo

from sayso.adapters.parts import split
from sayso.adapters.telegram import PLATFORM, ROUTE, Settings, checks, keyboard, menu, outbound, render
from sayso.adapters.telegram.api import Api
from sayso.adapters.telegram.failures import BadToken
from sayso.adapters.telegram.places import Places, Spot
from sayso.adapters.telegram.polling import Poller
from sayso.adapters.telegram.updates import Updates
from sayso.adapters.telegram.webhook import UpdatesWebhook
from sayso.adapters.telegram.wire import User, WebhookInfo
from sayso.core.adapter import AdapterError, Budget, Finding, Host, RetryLater, Undeliverable, Verdict, Webhook
from sayso.core.messages import Attachment, Chat, Message
from sayso.core.tasks import Tasks

START_PAUSES = (0.25, 1.0, 2.0)

_LONGEST_START_PAUSE = 10

_Result = TypeVar("_Result")


class TelegramAdapter:
    platform = PLATFORM
    rewrites = True

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tasks = Tasks()
        self._stack = contextlib.AsyncExitStack()
        self._api: Api
        self._outbound: outbound.Outbound

    async def start(self, host: Host) -> Mapping[str, Webhook]:
        self._api = Api(self._settings)
        self._stack.push_async_callback(self._api.aclose)
        try:
            return await self._listen(host)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        await self._tasks.cancel()
        await self._stack.aclose()

    async def pulse(self) -> None:
        await self._api.repeatable(GetMe(), User)

    async def examine(self) -> Sequence[Finding]:
        async with contextlib.aclosing(Api(self._settings)) as api:
            try:
                bot = await api.repeatable(GetMe(), User)
                info = await api.repeatable(GetWebhookInfo(), WebhookInfo)
            except (RetryLater, Undeliverable) as error:
                return [checks.unchecked(error)]
        return [*checks.identity(bot), checks.registration(self._settings, info), *checks.delivery(info)]

    def direct(self, account: str) -> Chat:
        # A group's id in people.csv must not make that group a place for personal details.
        return Chat(PLATFORM, account, private=not account.startswith("-"))

    def split(self, message: Message) -> Sequence[Message]:
        return split(keyboard.spelt_out(message), render.fits)

    def budgets(self, chat: Chat, part: Message, editing: bool) -> Sequence[Budget]:
        return outbound.budgets(chat)

    async def send(self, chat: Chat, part: Message) -> str:
        chat_id, spot = await self._outbound.send(chat, part)
        return f"{chat_id} {spot}"

    def thread(self, chat: Chat, handle: str) -> Chat:
        chat_id, spot = handle.split()
        return Chat(PLATFORM, chat_id, chat.private, chat.thread or spot)

    async def fetch(self, attachment: Attachment) -> bytes:
        return await self._api.download(attachment.handle)

    async def edit(self, chat: Chat, handle: str, part: Message) -> None:
        # A file is never replaced, so this is a part that was posted before a crash, and is already right.
        if not part.files:
            await self._outbound.edit(chat, Spot.read(handle.split()[1]), part)

    async def find(self, chat: Chat, part: Message, since: float) -> str | None:
        """The Bot API cannot read a chat."""
        return None

    async def _listen(self, host: Host) -> Mapping[str, Webhook]:
        api, settings = self._api, self._settings
        try:
            bot = await _patiently(lambda: api.repeatable(GetMe(), User))
        except (RetryLater, Undeliverable) as error:
            raise AdapterError(checks.sentence(checks.unchecked(error))) from None
        places = Places(host, bot.id)
        self._outbound = outbound.Outbound(host, api, places)
        updates = Updates(host, api, bot, places, self._tasks.spawn)
        routes: dict[str, Webhook] = {}
        if settings.secret:
            routes[ROUTE] = webhook = UpdatesWebhook(host, api, updates, settings)
            try:
                await _patiently(webhook.register)
            except RetryLater as error:
                raise AdapterError(f"The Telegram webhook was not registered: {error}. Try again.") from None
            self._tasks.spawn(webhook.watch())
        else:
            await self._refuse_to_displace()
            self._tasks.spawn(Poller(host, api, updates).run())
        self._tasks.spawn(menu.offer(api))
        return routes

    async def _refuse_to_displace(self) -> None:
        """Removing the webhook would let a trial on a laptop take the messages of the real server."""
        # If there is no telling, the first poll will tell.
        with contextlib.suppress(RetryLater, Undeliverable):
            finding = checks.registration(self._settings, await self._api.repeatable(GetWebhookInfo(), WebhookInfo))
            if finding.verdict is Verdict.BAD:
                raise AdapterError(checks.sentence(finding))


async def _patiently(call: Callable[[], Awaitable[_Result]]) -> _Result:
    """One bad moment of Telegram's should not keep the bot from starting."""
    for pause in START_PAUSES:
        try:
            return await call()
        except RetryLater as error:
            if isinstance(error, BadToken) or (error.after or 0) > _LONGEST_START_PAUSE:
                raise
            await asyncio.sleep(error.after or pause)
    return await call()
