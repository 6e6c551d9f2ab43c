"""A whole store at one moment, in a form that belongs to no back end."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeAlias

from msgspec import Struct


class _Row(Struct, frozen=True, tag_field="row", tag=str.lower):
    pass


class Progress(_Row, frozen=True):
    """Always the first."""

    serial: int
    time: float
    epoch: str
    began: float


class Stream(_Row, frozen=True):
    stream: str
    written: int
    version: int
    last_commit: str
    owner: str
    state: bytes | None


class Mail(_Row, frozen=True):
    """Each stream's comes in order."""

    stream: str
    id: str
    body: bytes


class Accepted(_Row, frozen=True):
    id: str
    at: float


class Entry(_Row, frozen=True):
    """They come in order."""

    position: int
    run: str
    body: bytes


class Record(_Row, frozen=True):
    key: str
    version: int
    body: bytes
    terms: list[tuple[str, str]]


class Deposit(_Row, frozen=True):
    key: str
    owner: str
    written: int
    body: bytes


class Timer(_Row, frozen=True):
    id: str
    due: float
    stream: str
    body: bytes


Row: TypeAlias = Stream | Mail | Accepted | Entry | Record | Deposit | Timer
"""But for mail and entries, the same one may come twice."""


class Standing(Struct, frozen=True):
    serial: int = 0
    """0 if nothing was ever stored."""
    shut: str = ""
    """Why no sayso may use it, if none may."""
    move: str = ""
    """Names the move or restore that has shut it."""
    damage: str = ""


class Site(Protocol):
    """A place that holds a store, or can be given one."""

    name: str

    async def standing(self) -> Standing: ...

    def alone(self) -> AbstractAsyncContextManager[None]:
        """Raises StoreError if a sayso is using it. Only `standing` and `copy` may be called without."""

    async def settle(self) -> None:
        """Begin a new epoch if a sayso would on starting."""

    def copy(self) -> AbstractAsyncContextManager[tuple[Progress, AsyncGenerator[Row]]]:
        """As it was at one moment, whatever is written meanwhile."""

    async def load(self, progress: Progress, rows: AsyncIterator[Row], over: Standing, shut: str, move: str) -> None:
        """Replace all that it holds. It is left shut."""

    async def leave(self, copied: Progress, shut: str, move: str) -> None:
        """Shut it for good. Raises StoreError if it has changed since it was copied."""

    async def open(self, move: str) -> None: ...

    async def aclose(self) -> None: ...
