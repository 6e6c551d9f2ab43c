"""Makes one message of an album, whose items come as an update each with no sign of which is the last.

A webhook gets a chat's next update only after it has answered the one before, so an item cannot wait
unacknowledged for the rest. It waits in a note, which is blanked once the album has been accepted. The items may reach
several replicas, so nothing is kept but the note, and one replica at a time changes it.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.core.adapter import Host
from sayso.core.messages import Said

QUIET_SECONDS = 1.0

_WAITING = "albums"
_LOOK_SECONDS = 0.25
# For the albums of a replica that has died.
_STRAY_SECONDS = 2
# Telegram keeps an update for a day.
_TAKEN_SECONDS = 2 * 24 * 3600


class _Album(Struct):
    id: str
    items: list[Said]
    added: float = 0
    sealed: bool = False
    """It may have been accepted already, and an item that joined it would be dropped as a repeat."""


class _Taken(Struct):
    items: list[str] = []
    addressed: bool = False


_DECODER = msgspec.json.Decoder(dict[str, _Album])


class Albums:
    def __init__(self, host: Host, accept: Callable[[Said], Awaitable[None]]) -> None:
        self._host = host
        self._accept = accept
        self._lock = asyncio.Lock()
        self._added = asyncio.Event()

    async def add(self, album_id: str, said: Said) -> None:
        """Returns once the item is on disk."""
        await self._alone(partial(self._add, album_id, said))
        self._added.set()

    async def make_way(self, said: Said) -> None:
        """What somebody writes after an album must not overtake it."""
        if (writer := _writer(said)) in await self._waiting():
            await self._alone(partial(self._release, lambda each, _: each == writer))

    async def run(self) -> None:
        waiting: dict[str, _Album] = {}
        while True:
            self._added.clear()
            try:
                waiting = await self._waiting()
                if any(_is_quiet(*each) for each in waiting.items()):
                    await self._alone(partial(self._release, _is_quiet))
            except Exception as error:
                if waiting:
                    self._host.warn("album not stored yet", type(error).__name__)
                await asyncio.sleep(QUIET_SECONDS)
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS if waiting else _STRAY_SECONDS):
                    await self._added.wait()

    async def _alone(self, change: Callable[[], Awaitable[object]]) -> None:
        async with self._lock:
            await self._host.holding(_WAITING, change)

    async def _add(self, album_id: str, said: Said) -> None:
        writer = _writer(said)
        waiting = await self._release(lambda each, album: each == writer and (album.sealed or album.id != album_id))
        taken = await self._taken(album_id)
        album = waiting.setdefault(writer, _Album(album_id, []))
        if all(said.id != item.id for item in album.items):
            album.items.append(replace(said, addressed=said.addressed or taken.addressed))
        album.added = time.time()
        await self._save(waiting)

    async def _release(self, due: Callable[[str, _Album], bool]) -> dict[str, _Album]:
        """Returns those that still wait."""
        waiting = await self._waiting()
        for writer, album in list(waiting.items()):
            if not due(writer, album):
                continue
            album.sealed = True
            await self._save(waiting)
            # Telegram may have repeated an item after the rest was accepted.
            taken = await self._taken(album.id)
            if items := [item for item in album.items if item.id not in taken.items]:
                await self._accept(whole := _merged(items))
                taken = _Taken([*taken.items, *(item.id for item in items)], whole.addressed)
                await self._host.remember(f"album/{album.id}", msgspec.json.encode(taken).decode(), _TAKEN_SECONDS)
            del waiting[writer]
            await self._save(waiting)
        return waiting

    async def _waiting(self) -> dict[str, _Album]:
        """By chat and writer."""
        return _DECODER.decode(await self._host.recall(_WAITING) or "{}")

    async def _taken(self, album_id: str) -> _Taken:
        return msgspec.json.decode(await self._host.recall(f"album/{album_id}") or "{}", type=_Taken)

    async def _save(self, waiting: dict[str, _Album]) -> None:
        await self._host.confirm(_WAITING)
        await self._host.remember(_WAITING, msgspec.json.encode(waiting).decode())


def _is_quiet(_writer: str, album: _Album) -> bool:
    # The clock may have been set back.
    return album.sealed or abs(time.time() - album.added) >= QUIET_SECONDS


def _writer(said: Said) -> str:
    return f"{said.chat.id} {said.account}"


def _merged(items: list[Said]) -> Said:
    """It has the id of the item with the caption, which is the one that an edit names."""
    return replace(
        next((item for item in items if item.text), items[0]),
        text="\n".join(item.text for item in items if item.text),
        files=tuple(file for item in items for file in item.files),
        addressed=any(item.addressed for item in items),
    )
