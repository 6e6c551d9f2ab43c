"""The adapter: it starts the transports that are configured, and hands each part to what can show it."""

import asyncio
import contextlib
import hashlib
from collections.abc import Mapping, Sequence

from sayso.adapters.wecom import PLATFORM, checks, directory, downloads, layout, render
from sayso.adapters.wecom.api import Api
from sayso.adapters.wecom.app import App
from sayso.adapters.wecom.cards import Cards
from sayso.adapters.wecom.courier import Courier
from sayso.adapters.wecom.failures import FAILURES, is_wrong
from sayso.adapters.wecom.hearing import Hearing
from sayso.adapters.wecom.link import LEASE, Link
from sayso.adapters.wecom.people import People
from sayso.adapters.wecom.robot import Robot
from sayso.adapters.wecom.settings import AppSettings, RobotSettings
from sayso.adapters.wecom.traces import Traces
from sayso.core import web
from sayso.core.adapter import AdapterError, Budget, Finding, Host, Member, Undeliverable, Webhook
from sayso.core.messages import Attachment, Chat, Kind, Message
from sayso.core.network import Network

# WeCom allows 30 a minute and 1,000 an hour. This is 27 and 735, which leaves some for what a timer sends.
_BURST, _EVERY = 15, 5
_FRAME_SECONDS = 3

_TRACE = "trace"


class WeComAdapter:
    platform = PLATFORM
    rewrites = False

    def __init__(self, robot: RobotSettings | None, app: AppSettings | None, network: Network) -> None:
        self._network = network
        self._robot_settings, self._app_settings = robot, app
        self._dialects = [dialect for dialect, given in ((render.ROBOT, robot), (render.APP, app)) if given]
        self._stack = contextlib.AsyncExitStack()
        self._api: Api | None = None
        self._downloads: downloads.Downloads | None = None
        self._courier: Courier
        self._cards: Cards
        self._traces: Traces

    async def start(self, host: Host) -> Mapping[str, Webhook]:
        try:
            return await self._start(host)
        except BaseException:
            await self.close()
            raise

    async def _start(self, host: Host) -> Mapping[str, Webhook]:
        session = await self._stack.enter_async_context(web.session(self._network))
        app = robot = None
        if self._app_settings:
            self._api = Api(self._app_settings, session)
            await _check_secret(self._api, host)
            app = App(self._api, self._app_settings.agent)
        if self._robot_settings:
            link = Link(self._robot_settings, session, host, lambda request, body: hearing.hear(request, body))
            robot = Robot(link)
        people = People(host, app)
        self._courier = Courier(people, robot, app)
        self._cards, self._traces = Cards(host, self._courier, robot, app), Traces(host, self._courier, robot)
        self._stack.push_async_callback(self._cards.close)
        routes: dict[str, Webhook] = {}
        if self._app_settings:
            # wechatpy takes 0.3 s to import, and the robot has no use for it.
            from sayso.adapters.wecom.callback import Callback

            routes["/wecom/callback"] = Callback(self._app_settings, host, people, self._cards)
        if self._robot_settings and robot:
            self._downloads = downloads.Downloads(self._robot_settings, session)
            hearing = Hearing(host, self._robot_settings.name, robot, people, self._cards, self._downloads)
            self._stack.push_async_callback(hearing.close)
            self._stack.push_async_callback(link.close)
            await link.start()
        else:
            # What is known of the cards and traces that have been sent is in the sender's memory.
            sending = asyncio.create_task(host.keep(LEASE, asyncio.Event().wait, sends=True))
            self._stack.push_async_callback(asyncio.wait, [sending])
            self._stack.callback(sending.cancel)
        self._stack.push_async_callback(self._traces.close)
        return routes

    async def close(self) -> None:
        await self._stack.aclose()

    def direct(self, account: str) -> Chat:
        return Chat(PLATFORM, account, private=True)

    def split(self, message: Message) -> Sequence[Message]:
        return layout.split(message, self._dialects)

    def budgets(self, chat: Chat, part: Message, editing: bool) -> Sequence[Budget]:
        own = Budget(f"chat/{chat.id.casefold()}", _BURST, _EVERY)
        if part.kind is Kind.TRACE:
            if editing and not self._traces.edit_costs(chat, part):
                return ()
            frames = Budget(f"frames/{chat.id.casefold()}", 2, _FRAME_SECONDS)
            return (own, frames) if editing and part.provisional else (own,)
        if editing:
            return () if self._cards.is_changeable_now(part.id) or self._cards.is_no_news(part) else (own,)
        uploads = [Budget("uploads", _BURST, _EVERY)] if part.files and self._robot_settings else []
        # It also pays for the last frame of a stream that it ends.
        return (own, *uploads, *[own][: len(self._traces.ended_by(chat, part))])

    async def send(self, chat: Chat, part: Message) -> str:
        if part.kind is Kind.TRACE:
            await self._traces.show(chat, part, first=True)
            return _TRACE
        await self._traces.make_way(chat, part)
        await (self._cards.post if part.buttons else self._courier.post)(chat, part)
        if part.kind is Kind.NOTICE and part.provisional:
            await self._cards.note_title(part)
        return _digest(part)

    def thread(self, chat: Chat, handle: str) -> Chat:
        return chat

    async def fetch(self, attachment: Attachment) -> bytes:
        if attachment.handle.startswith(downloads.PREFIX):
            if self._downloads:
                return await self._downloads.fetch(attachment.handle)
        elif self._api:
            return await self._api.download(attachment.handle)
        raise Undeliverable("it came by a transport that is no longer set up")

    async def edit(self, chat: Chat, handle: str, part: Message) -> None:
        if handle == _TRACE:
            await self._traces.show(chat, part, first=False)
        elif handle != _digest(part):
            await self._cards.edit(chat, part)

    async def find(self, chat: Chat, part: Message, since: float) -> str | None:
        """Neither transport can read a chat."""
        return _TRACE if part.kind is Kind.TRACE and await self._traces.is_known(part.id) else None

    async def members(self) -> Sequence[Member]:
        if self._app_settings is None:
            raise Undeliverable("only a self-built app can read WeCom's directory, and WECOM_CORP_ID is not set")
        if self._api:
            return await directory.members(self._api, self._app_settings.agent)
        async with web.session(self._network) as session:
            return await directory.members(Api(self._app_settings, session), self._app_settings.agent)

    async def pulse(self) -> None:
        """The robot speaks through its socket, which reports for itself."""
        if self._api and self._app_settings:
            agent = await self._api.get("agent/get", directory.Agent, agentid=self._app_settings.agent)
            if agent.close:
                raise AdapterError("The WeCom app is disabled. Enable it on its page.")

    async def examine(self) -> Sequence[Finding]:
        findings = []
        async with web.session(self._network) as session:
            if self._robot_settings:
                findings += await checks.of_robot(self._robot_settings, session, with_app=bool(self._app_settings))
            if self._app_settings:
                findings += await checks.of_app(self._app_settings, session)
        return findings


def _digest(part: Message) -> str:
    """The handle of a part. WeCom has no use for one, so it tells whether an edit changes anything."""
    return hashlib.blake2b(ascii((part.plain(), part.buttons)).encode(), digest_size=8).hexdigest()


async def _check_secret(api: Api, host: Host) -> None:
    """The trusted IP is not checked here: WeCom lets one be set only after it has reached the callback."""
    try:
        await api.token()
    except FAILURES as error:
        if is_wrong(error):
            raise AdapterError(f"The WeCom app could not sign in: {error}. {checks.SECRET_MEND}") from None
        host.warn("app credentials not checked", str(error))
