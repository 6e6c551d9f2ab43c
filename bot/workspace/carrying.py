"""What carries over from one version of a workspace to the next, and what must not."""

import contextlib
from collections.abc import Iterable, Mapping
from datetime import tzinfo

import msgspec

from sayso.bot.workspace.workspace import Workspace
from sayso.core.json import JsonObject
from sayso.tools.connectors import Connector
from sayso.tools.contract import Tool, digest
from sayso.tools.files.source import Source
from sayso.tools.knowledge.tool import Knowledge

_LISTENING = ("mqtt", "opcua", "mtconnect")
_FILES = ("map", "ca", "certificate", "key", "server_certificate")


def wiring(written: Mapping[str, Source], zone: tzinfo) -> dict[str, str]:
    """For each connector that listens, a digest of what defines it. The tag maps do too, as they say what to hear."""

    def whole(source: Source) -> list[object]:
        parts: list[object] = [repr(source.data)]
        for at in (source[field] for field in _FILES if source[field].data):
            with contextlib.suppress(OSError, ValueError):
                parts.append((at.place.file.parent / str(at.data)).read_bytes())
        return parts

    maps = [whole(at) for at in written.values() if at["type"].data == "tags"]
    return {name: digest(whole(at), maps, str(zone)) for name, at in written.items() if at["type"].data in _LISTENING}


def connectors(earlier: Workspace | None, wired: Mapping[str, str]) -> dict[str, Connector]:
    """Those that have not changed. Built again, they would lose what they have heard."""
    return {name: earlier.connectors[name] for name in wired if earlier and earlier.wiring.get(name) == wired[name]}


def knowledge(earlier: Workspace | None, fresh: Knowledge) -> Knowledge:
    """The earlier one, with its index, if it is set up alike."""
    return earlier.knowledge if earlier and earlier.knowledge.is_like(fresh) else fresh


def bind_settings(tools: Iterable[Tool | None], settings: JsonObject, state: str) -> None:
    """A function may take its system's address from the settings, so a card must not outlive a change of them."""
    written = msgspec.json.encode(settings, order="sorted").replace(msgspec.json.encode(state)[1:-1], b"")
    for tool in tools:
        if tool and tool.spec.function and settings:
            tool.fingerprint = digest(tool.fingerprint, written)
