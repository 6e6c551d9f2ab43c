"""What the smart robot sends: pushes, streams, card updates and uploads."""

import base64
import hashlib
import time
from dataclasses import dataclass

from sayso.adapters.recent import Recent
from sayso.adapters.wecom import media, render
from sayso.adapters.wecom.failures import PUSH_REFUSED, UNKNOWN_CHAT, Refusal, repeatable
from sayso.adapters.wecom.link import Link
from sayso.core.adapter import RetryLater
from sayso.core.json import JsonObject
from sayso.core.messages import Chat, File, Message

_CHUNK_BYTES = 512 * 1024
# A trace that starts later than this is not about that message.
_FRESH_SECONDS = 60


@dataclass
class _Request:
    id: str
    at: float
    streamed: bool = False


class Robot:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._requests: Recent[_Request] = Recent()

    def heard(self, chat: Chat, request: str) -> None:
        self._requests[chat.id.casefold()] = _Request(request, time.monotonic())

    def take_request(self, chat: Chat) -> str:
        """The req_id on which a stream can open in the chat, or "". Only a message's will do, and it takes one."""
        request = self._requests.get(chat.id.casefold())
        if request is None or request.streamed or time.monotonic() - request.at > _FRESH_SECONDS:
            return ""
        request.streamed = True
        return request.id

    async def push(self, chat: Chat, address: str, body: JsonObject) -> None:
        try:
            await self._link.call("aibot_send_msg", {"chatid": address, "chat_type": 1 if chat.private else 2, **body})
        except Refusal as error:
            request = self._requests.get(chat.id.casefold())
            if error.code not in (PUSH_REFUSED, UNKNOWN_CHAT) or request is None:
                raise
            await self._link.call("aibot_respond_msg", body, request.id)

    async def stream(self, request: str, trace: Message, *, finish: bool) -> None:
        stream = {"id": trace.id, "finish": finish, "content": render.markdown(trace, render.ROBOT)}
        await self._link.call("aibot_respond_msg", {"msgtype": "stream", "stream": stream}, request)

    async def update(self, request: str, card: JsonObject, only: str = "") -> None:
        """`request` is a click's. With `only`, the rest of a group go on seeing the card as it was."""
        body = {"response_type": "update_template_card", "template_card": card, **({"userids": [only]} if only else {})}
        await self._link.call("aibot_respond_update_msg", body, request)

    async def upload(self, file: File) -> str:
        """Returns its media id. Nobody sees the file yet, so no failure here leaves a doubt."""
        starts = range(0, len(file.content), _CHUNK_BYTES)
        about = {
            "type": media.type_of(file),
            "filename": media.name_of(file),
            "total_size": len(file.content),
            "total_chunks": len(starts),
            "md5": hashlib.md5(file.content, usedforsecurity=False).hexdigest(),
        }
        with repeatable():
            upload = {"upload_id": _id(await self._link.call("aibot_upload_media_init", about), "upload_id")}
            for index, start in enumerate(starts):
                data = base64.b64encode(file.content[start : start + _CHUNK_BYTES]).decode()
                await self._link.call("aibot_upload_media_chunk", {**upload, "chunk_index": index, "base64_data": data})
            return _id(await self._link.call("aibot_upload_media_finish", upload), "media_id")


def _id(ack: JsonObject, name: str) -> str:
    if not ack.get(name):
        raise RetryLater(f"WeCom's answer has no {name}")
    return str(ack[name])
