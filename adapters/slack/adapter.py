"""The adapter: start-up, and the Web API calls that post and edit a part."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from functools import partial

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from sayso.adapters.parts import split
from sayso.adapters.slack import PLATFORM, Settings, budgets, checkup, directory, history, render, webhook
from sayso.adapters.slack.channels import Channels, is_direct, is_user
from sayso.adapters.slack.failures import NOT_PERMITTED, error_name, failure, repeatable
from sayso.adapters.slack.files import Files
from sayso.adapters.slack.inbound import Identity
from sayso.adapters.slack.receiver import Receiver
from sayso.adapters.slack.socket_mode import SocketMode
from sayso.core import web
from sayso.core.adapter import Budget, Finding, Host, Member, RetryLater, Undeliverable, Webhook
from sayso.core.messages import Attachment, Chat, Kind, Mark, Message, Table, Text

TIMEOUT = aiohttp.ClientTimeout(total=15, connect=5)


class SlackAdapter:
    platform = PLATFORM
    rewrites = True

    def __init__(self, settings: Settings) -> None:
        # The SDK logs whole messages.
        silent = logging.Logger("slack_sdk", logging.CRITICAL)
        silent.disabled = True
        # The SDK's default handler sends a post again after a dropped connection.
        self._client = AsyncWebClient(settings.bot_token, base_url=settings.api_url, retry_handlers=[], logger=silent)
        # The session chooses the proxy. The constructor has taken one from the process's environment.
        self._client.proxy = None
        self._settings = settings
        self._channels = Channels(self._client)
        self._socket: SocketMode | None = None
        self._host: Host
        self._bot: Identity
        self._files: Files

    async def start(self, host: Host) -> Mapping[str, Webhook]:
        settings, self._host = self._settings, host
        session = self._open()
        self._files = Files(self._client, session)
        try:
            self._bot, _ = await checkup.authenticate(self._client)
            receiver = Receiver(self._bot, self._channels, host)
            if settings.app_token:
                self._socket = SocketMode(self._client, session, settings.app_token, receiver, host)
                await self._socket.start()
        except BaseException:
            await self.close()
            raise
        if not settings.signing_secret:
            return {}
        return {webhook.PATH: webhook.EventsWebhook(settings.signing_secret, receiver)}

    async def close(self) -> None:
        if self._socket is not None:
            await self._socket.close()
        if self._client.session is not None:
            await self._client.session.close()

    async def pulse(self) -> None:
        await checkup.authenticate(self._client)

    async def examine(self) -> Sequence[Finding]:
        async with self._connected():
            return [finding async for finding in checkup.examine(self._client, self._settings)]

    async def members(self) -> Sequence[Member]:
        async with self._connected():
            return await directory.members(self._client)

    def _open(self) -> aiohttp.ClientSession:
        session = self._client.session = web.session(self._settings.network, timeout=TIMEOUT)
        return session

    def _connected(self) -> AbstractAsyncContextManager[object]:
        """Before the start, the SDK would open a session of its own, which knows neither the proxy nor the CA."""
        return nullcontext() if self._client.session and not self._client.session.closed else self._open()

    def direct(self, account: str) -> Chat:
        return Chat(PLATFORM, account, private=True)

    def split(self, message: Message) -> Sequence[Message]:
        return split(message, render.fits)

    def budgets(self, chat: Chat, part: Message, editing: bool) -> Sequence[Budget]:
        channel = self._channels.known(chat.id)
        if editing:
            return (budgets.EDITS,)
        if part.files:
            return (budgets.of_channel(channel), budgets.UPLOADS, *[budgets.OPENINGS] * is_user(channel))
        return (budgets.of_channel(channel), budgets.POSTS)

    async def send(self, chat: Chat, part: Message) -> str:
        if part.files:
            try:
                with _shared_wait(budgets.UPLOADS):
                    return await self._share(chat, part)
            except Undeliverable as error:
                # An admin can forbid uploads, and an answer's words should not go down with its chart.
                if part.kind is not Kind.ANSWER:
                    raise
                self._host.warn("file not sent", str(error))
                part = Message(part.id, part.kind, blocks=(Text(f"{Mark.FAILED} {part.files[0].name}"),))
        post = partial(
            self._client.chat_postMessage,
            channel=chat.id,
            thread_ts=chat.thread or None,
            mrkdwn=False,
            unfurl_links=False,
            unfurl_media=False,
        )
        with _shared_wait(budgets.POSTS):
            try:
                reply = await _write(post, part)
                # A post to a user id lands in a D-channel, and chat.update takes only that.
                channel, ts = reply["channel"] or chat.id, reply["ts"]
            except Exception as error:
                raise failure(error) from None
        if is_user(chat.id):
            self._channels.note_direct(chat.id, channel)
        return f"{channel}:{ts}"

    def thread(self, chat: Chat, handle: str) -> Chat:
        channel, _, ts = handle.partition(":")
        # Threads do not nest.
        return Chat(PLATFORM, channel, is_direct(channel), chat.thread or ts)

    async def fetch(self, attachment: Attachment) -> bytes:
        return await self._files.download(attachment.handle)

    async def edit(self, chat: Chat, handle: str, part: Message) -> None:
        # A file is never replaced, so this is a part that was found after a doubt, and is already right.
        if part.files:
            return
        channel, _, ts = handle.partition(":")
        with _shared_wait(budgets.EDITS):
            try:
                await _write(partial(self._client.chat_update, channel=channel, ts=ts), part)
            except Exception as error:
                raise repeatable(error) from None

    async def find(self, chat: Chat, part: Message, since: float) -> str | None:
        with _shared_wait(budgets.EDITS):
            try:
                channel = await self._channels.opened(chat.id)
                ts = await history.posted_at(self._client, self._bot, channel, chat.thread, part, since)
            except Exception as error:
                failed = repeatable(error)
                if isinstance(failed, Undeliverable) or error_name(error) in NOT_PERMITTED:
                    return None
                raise failed from None
        return f"{channel}:{ts}" if ts else None

    async def _share(self, chat: Chat, part: Message) -> str:
        [file] = part.files
        try:
            channel = await self._channels.opened(chat.id)
        except Exception as error:
            raise repeatable(error) from None
        # An image block would do for a picture, but Slack refuses one until it has scanned the file.
        file_id = await self._files.upload(file)
        try:
            await self._client.files_completeUploadExternal(
                files=[{"id": file_id, "title": file.name}],
                channel_id=channel,
                thread_ts=chat.thread or None,
                # An initial_comment would be read as markup, and could not carry the mark that `find` looks for.
                blocks=render.blocks(part),
            )
        except Exception as error:
            raise failure(error) from None
        # Slack posts the file a moment later, so there is no ts yet.
        return f"{channel}:"


@contextmanager
def _shared_wait(budget: Budget) -> Iterator[None]:
    """Slack's Retry-After holds for the method in the whole workspace."""
    try:
        yield
    except RetryLater as error:
        if error.after:
            error.budget = budget.key
        raise


async def _write(method: Callable[..., Awaitable[AsyncSlackResponse]], part: Message) -> AsyncSlackResponse:
    call = partial(
        method,
        text=render.fallback(part),
        metadata={"event_type": "sayso_message", "event_payload": {"id": part.id}},
        # chat.update parses by default, unlike chat.postMessage.
        parse="none",
        link_names=False,
    )
    try:
        return await call(blocks=render.blocks(part))
    except SlackApiError as error:
        # Slack's rules for tables keep changing, and the answer is worth more than its grid.
        refused = error_name(error) in ("invalid_blocks", "invalid_attachments")
        if not (refused and any(isinstance(block, Table) for block in part.blocks)):
            raise
    return await call(blocks=render.blocks(part, grids=False))
