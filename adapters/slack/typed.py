"""What a person typed or pasted, out of the form in which Slack delivers it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from msgspec import convert

from sayso.core.json import Json, JsonObject

_SEQUENCE = re.compile(r"<([^<>]*)>")
_UNNAMED_CHANNEL = re.compile(r"<#([A-Z0-9]+)\|?>")


def as_typed(text: str, channel_names: Mapping[str, str]) -> str:
    unwrapped = _SEQUENCE.sub(lambda sequence: _unwrapped(sequence, channel_names), text)
    # Slack escapes these three only, so html.unescape would spoil a typed "&copy".
    typed = unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()
    # JSON can carry half an emoji, which could not be stored.
    return typed.encode(errors="replace").decode()


def unnamed_channels(text: str) -> list[str]:
    """The channels that it links to by id alone."""
    return list(dict.fromkeys(_UNNAMED_CHANNEL.findall(text)))


def pasted_tables(attachments: Sequence[JsonObject]) -> Iterator[str]:
    """Each in the form of a message's `text`, which leaves them out: a line a row, and a tab between cells."""
    for attachment in attachments:
        # A preview of a link, or of a shared message, is not the person's own words.
        if attachment.keys() & {"from_url", "original_url", "app_unfurl_url", "is_msg_unfurl", "is_share"}:
            continue
        for block in convert(attachment.get("blocks") or (), list[JsonObject]):
            if block.get("type") == "table" and (rows := convert(block.get("rows") or (), list[list[Json]])):
                yield "\n".join("\t".join(" ".join(_words(cell).split()) for cell in row) for row in rows)


def _words(node: Json) -> str:
    match node:
        case {"type": "link", "url": str(url)}:
            label = str(node.get("text") or "")
            return f"<{escape(url, quote=False)}|{escape(label, quote=False)}>"
        case {"text": str(text)}:
            return escape(text, quote=False)
        case {"value": int() | float() as number}:
            return str(number)
        case {"type": "user", "user_id": str(user)}:
            return f"<@{user}>"
        case {"type": "channel", "channel_id": str(channel)}:
            return f"<#{channel}>"
        case {"type": "emoji", "name": str(name)}:
            return f":{name}:"
        case {"type": kind, "elements": [*elements]}:
            return (" " if kind in ("rich_text", "rich_text_list") else "").join(map(_words, elements))
        case _:
            return ""


def _unwrapped(sequence: re.Match[str], channel_names: Mapping[str, str]) -> str:
    target, _, label = sequence[1].partition("|")
    if target.startswith(("#", "@")):
        return target[0] + (label or channel_names.get(target[1:]) or target[1:])
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    # Slack made the link itself, out of a typed host, address or phone number.
    if label and (target.endswith(label) or target.startswith("tel:")):
        return label
    return f"{label} ({target})" if label else target
