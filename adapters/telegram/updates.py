"""Takes an update, from either transport, to the bot. What it says is on disk when `take` returns."""

import contextlib
from collections.abc import Callable, Coroutine

from aiogram.methods import AnswerCallbackQuery

from sayso.adapters.telegram import inbound, keyboard
from sayso.adapters.telegram.albums import Albums
from sayso.adapters.telegram.api import Api
from sayso.adapters.telegram.failures import Failure
from sayso.adapters.telegram.places import Places, Spot
from sayso.adapters.telegram.wire import Post, Query, Update, User, update_of
from sayso.core.adapter import Host
from sayso.core.messages import Clicked, Edited, Said


class Updates:
    def __init__(
        self, host: Host, api: Api, bot: User, places: Places, spawn: Callable[[Coroutine[None, None, None]], object]
    ) -> None:
        self._host = host
        self._api = api
        self._bot = bot
        self._places = places
        self._spawn = spawn
        self._albums = Albums(host, self._accept)
        spawn(self._albums.run())

    def read(self, payload: object) -> Update | None:
        """None if it is malformed. It must then be acknowledged all the same, or it would hold up the rest."""
        try:
            return update_of(payload)
        except (ValueError, RecursionError):
            self._host.warn("update skipped", "it does not have the form that the Bot API describes")
            return None

    async def take(self, update: Update) -> None:
        if post := update.message:
            await self._message(post)
        elif post := update.edited_message:
            await self._edit(post, update.update_id)
        elif query := update.callback_query:
            await self._click(query)
        elif (change := update.my_chat_member) and change.chat.type != "private":
            # Telegram's apps do not show a group's id, and a team's `chat` needs it.
            self._host.warn("membership changed", f"{change.new_chat_member.status} in the chat {change.chat.id}")

    async def _message(self, post: Post) -> None:
        if post.migrate_to_chat_id or post.migrate_from_chat_id:
            await self._places.migrate(
                post.migrate_from_chat_id or post.chat.id, post.migrate_to_chat_id or post.chat.id
            )
        elif said := await self._said(post):
            if post.media_group_id:
                await self._albums.add(post.media_group_id, said)
            else:
                await self._albums.make_way(said)
                await self._accept(said)

    async def _accept(self, said: Said) -> None:
        if said.addressed or said.in_thread:
            if said.chat.thread:
                await self._places.link(Spot.read(said.id.partition(":")[2]), Spot.read(said.chat.thread))
            await self._host.accept(said)

    async def _edit(self, post: Post, update_id: int) -> None:
        # A live location is an edit every few seconds.
        if post.location or not (said := await self._said(post)):
            return
        # The edit may have taken the bot's name out of a request.
        if said.addressed or await self._places.root(Spot.of(post)):
            await self._albums.make_way(said)
            await self._host.accept(Edited(f"{said.id}:{update_id}", said))

    async def _said(self, post: Post) -> Said | None:
        words, sender, parent = inbound.words(post, self._bot), post.sender, post.parent
        if words is None or words.for_another_bot or sender is None:
            return None
        private = post.chat.type == "private"
        addressed = private or words.for_bot or bool(parent and parent.sender and parent.sender.id == self._bot.id)
        if post.sender_chat and addressed:
            self._host.warn("message skipped", f"its writer is anonymous, in the chat {post.chat.id}")
        if post.sender_chat or sender.is_bot:
            return None
        known = await self._places.root(Spot.of(parent)) if parent else None
        root = None if private else Spot.of(post)
        if parent:
            # Outside topics, a supergroup names the start of the chain itself.
            start = 0 if post.is_topic_message else post.message_thread_id
            root = known or Spot(post.chat.id, start or parent.message_id)
        return Said(
            id=f"{self._bot.id}:{Spot.of(post)}",
            account=str(sender.id),
            chat=await self._places.chat(post, root),
            text=words.text,
            sent=float(post.edit_date or post.date),
            files=inbound.files(post),
            # In a private chat people quote an answer to go on from it, not to leave the conversation.
            in_thread=bool(known if private else parent),
            addressed=addressed,
            name=f"{sender.first_name} {sender.last_name}".strip(),
        )

    async def _click(self, query: Query) -> None:
        if (post := query.message) and query.data:
            message, button = await keyboard.pressed(self._host, query.data)
            chat = await self._places.chat(post, await self._places.root(Spot.of(post)))
            await self._host.accept(Clicked(f"click:{query.id}", str(query.sender.id), chat, message, button))
        self._spawn(self._stop_spinner(query))

    async def _stop_spinner(self, query: Query) -> None:
        # Telegram refuses a late answer. The click counts all the same.
        with contextlib.suppress(*Failure):
            await self._api.call(AnswerCallbackQuery(callback_query_id=query.id), bool)
