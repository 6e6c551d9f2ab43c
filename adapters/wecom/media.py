"""What both transports ask of a file that goes out, and the reading of one that comes in."""

from pathlib import PurePosixPath

import aiohttp
from msgspec.structs import replace

from sayso.adapters.wecom.render import encodable
from sayso.core import web
from sayso.core.adapter import LARGEST_FILE, TooLarge
from sayso.core.messages import File, Message, Text

TIMEOUT = aiohttp.ClientTimeout(total=120, connect=5, sock_read=15)
TOO_LARGE = f"the file is larger than {LARGEST_FILE >> 20} MB"

_SMALLEST, _LARGEST_IMAGE, _LARGEST = 6, 10 * 2**20, 20 * 2**20
_NAME_BYTES, _SUFFIX_BYTES = 200, 20


def sendable(part: Message) -> Message:
    """WeCom would refuse a file of this size, and the rest of its message would be lost with it."""
    for file in part.files:
        if (size := len(file.content)) < _SMALLEST:
            words = f"{file.name} ({size} B): {file.content.decode(errors='replace')}"
            return replace(part, blocks=(Text(words),), files=())
        if size > _LARGEST:
            words = f"✗ {file.name} ({size / 2**20:.1f} MB > {_LARGEST >> 20} MB)"
            return replace(part, blocks=(Text(words),), files=())
    return part


def type_of(file: File) -> str:
    return "image" if file.is_image and len(file.content) <= _LARGEST_IMAGE else "file"


def name_of(file: File) -> str:
    name = "".join(each if each.isprintable() and each not in '"\\/' else "_" for each in encodable(file.name))
    if len(name.encode()) <= _NAME_BYTES:
        return name
    suffix = PurePosixPath(name).suffix.encode()[:_SUFFIX_BYTES]
    return name.encode()[:_NAME_BYTES].decode(errors="ignore") + "…" + suffix.decode(errors="ignore")


async def content_of(response: aiohttp.ClientResponse, most: int = LARGEST_FILE) -> bytes:
    if (response.content_length or 0) > most or (content := await web.body(response, most)) is None:
        raise TooLarge(TOO_LARGE)
    return content
