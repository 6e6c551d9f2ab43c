"""Lays a changed message over the parts in which it was posted. Its words stay in order, and its buttons in place."""

import zlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.core.messages import Message, Text

_EMPTIED = (Text("…"),)


class Sent(Struct, array_like=True):
    """The posted words of a message that may yet be replaced."""

    handle: str
    """Of the part that has its id and its buttons."""
    position: int = 0
    """How many parts are above that one."""
    others: dict[str, tuple[str, int]] = {}
    """The handle and the digest of each other part, by its id."""


def digest(part: Message) -> int:
    return zlib.crc32(ascii(part.plain()).encode())


def sent(parts: Sequence[Message], handles: dict[str, str]) -> Sent:
    *above, last = _words(parts)
    others = {_id(last, at): (handles[part.id], digest(part)) for at, part in enumerate(above)}
    return Sent(handles[last.id], len(above), others)


def over(parts: Sequence[Message], before: Sent) -> list[Message]:
    """A part for each that was posted, and more if the words have grown."""
    *above, last = _words(parts)
    emptied = Message(last.id, last.kind, blocks=_EMPTIED)
    laid = [*above, *[emptied] * (before.position - len(above)), last]
    laid += [emptied] * (1 + len(before.others) - len(laid))
    return [
        replace(part, id=last.id, buttons=last.buttons)
        if at == before.position
        else replace(part, id=_id(last, at), buttons=())
        for at, part in enumerate(laid)
    ]


def _words(parts: Sequence[Message]) -> list[Message]:
    return [*(part for part in parts[:-1] if not part.files), parts[-1]]


def _id(message: Message, at: int) -> str:
    return f"{message.id}~{at + 1}"
