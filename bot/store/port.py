"""What the bot asks of a store.

A stream is a durable queue of mail with a version. The inbox is the streams of conversations; the outbox is the
streams of chats, and a timer is mail that is posted later. One worker at a time holds a stream. It reads the
mail, and commits all that follows from it at once, so mail that was not consumed is simply read again after a
crash.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from sayso.core.adapter import StoreAway

DEDUPLICATION_SECONDS = 48 * 3600


class Post(Struct, frozen=True):
    stream: str
    id: str
    """Unique among the stream's unread mail."""
    body: bytes


class Mail(Struct, frozen=True):
    id: str
    body: bytes
    redelivered: bool = False
    """An earlier process may have read it, and acted on it, without committing."""


class Timer(Struct, frozen=True):
    """Mail for later. Setting a timer replaces the one with the same id."""

    id: str
    due: float
    stream: str
    body: bytes


class Put(Struct, frozen=True):
    key: str
    body: bytes | None
    """None deletes the record."""
    version: int | None = None
    """The version that the record must have now. 0 claims a key that nobody holds; None takes it as it is."""
    terms: tuple[tuple[str, str], ...] = ()
    """The (index, term) pairs under which `scan` finds it."""


class Record(Struct, frozen=True):
    key: str
    version: int
    """Never the same twice for one key, even if the record is deleted in between."""
    body: bytes
    cursor: str = ""
    """Where a scan goes on after this record."""


class Deposit(Struct, frozen=True):
    """Something personal, kept in the vault apart from the journal so that it can be erased."""

    owner: str
    key: str
    body: bytes


class Entry(Struct, frozen=True):
    """What one commit added to the journal for one run."""

    run: str
    body: bytes
    cursor: str = ""
    """Where `tail` goes on after this entry."""


class Lease(Struct, frozen=True):
    stream: str
    version: int
    state: bytes | None = None


class Commit(Struct):
    """Applied whole or not at all. It raises the stream's version by one."""

    id: str
    """Repeating a stream's latest commit succeeds and changes nothing."""
    stream: str
    version: int
    at: float
    state: bytes | None = None
    """What the stream's next worker starts from."""
    owner: str = ""
    """Whose vault the state counts as a part of."""
    consume: list[str] = []
    journal: list[Entry] = []
    puts: list[Put] = []
    vault: list[Deposit] = []
    posts: list[Post] = []
    cancel: list[str] = []
    """Timers to drop, before `timers` are set."""
    timers: list[Timer] = []
    quiet: bool = False
    """Fail if the stream has mail that this commit does not consume."""
    deadline: float | None = None
    """Fail if the store's time has reached this."""


class Part(StrEnum):
    STREAMS = "streams"
    RECORDS = "records"
    VAULT = "vault"
    JOURNAL = "journal"


class Kept(Struct, frozen=True):
    """A stream, a record, a deposit or an entry, as retention sees it."""

    part: Part
    key: str
    """For an entry, its run."""
    written: int
    """The store's serial when it was last written. Versions of records and cursors of the journal are serials too."""
    body: bytes | None = None
    """A stream's state, or a record's body."""
    owner: str = ""
    """Of a deposit."""


class StoreError(StoreAway):
    """The store cannot be used just now. The text names the cause. A write may or may not have been stored."""


class Blocked(StoreError):
    """The disk is full or the file is locked. Nothing was stored, and the same write can be tried again."""


class Conflict(Exception):
    """A condition of the commit did not hold, and nothing was written."""


class StaleStream(Conflict):
    """Another worker has moved the stream on, or this worker has lost its hold on it."""


class StaleRecord(Conflict):
    """A record does not have the version that its Put expected."""


class UnreadMail(Conflict):
    pass


class PastDeadline(Conflict):
    pass


class Reader(Protocol):
    """What a report needs of a store."""

    async def scan(
        self, index: str, prefix: str = "", cursor: str = "", *, limit: int = 100, reverse: bool = False
    ) -> Sequence[Record]:
        """The records with a term that starts with `prefix`, in order of term and key."""

    async def get(self, key: str) -> Record | None: ...

    async def tail(self, cursor: str = "", *, run: str | None = None, limit: int = 1000) -> Sequence[Entry]:
        """The journal after `cursor`, in order of commit."""

    async def head(self) -> str:
        """The cursor at the journal's end."""

    async def backlog(self) -> set[str]:
        """The streams that have mail, held or not."""

    async def reveal(self, owner: str, key: str) -> bytes | None: ...

    async def close(self) -> None: ...


class Store(Reader, Protocol):
    """A write is on disk when it returns, and no read sees it sooner."""

    @property
    def time(self) -> float:
        """The latest time of any commit or fired timer. It never decreases."""

    @property
    def epoch(self) -> str:
        """Changes when the store may have lost commits, as in a restore or a failover, and not at a restart.

        Every turn that began in an earlier epoch then fails with StaleStream.
        """

    @property
    def epoch_began(self) -> float:
        """The wall time until which a writer of the lost commits may have been alive, or 0 if none can be.

        It moves on within an epoch if such a writer turns up later.
        """

    async def accept(self, post: Post, at: float) -> bool:
        """Add mail from outside. False if its id was already accepted in the last 48 hours."""

    async def take(self) -> Sequence[Lease]:
        """Wait for streams that have mail and no worker, and hold them."""

    async def unread(self, stream: str) -> Sequence[Mail]:
        """Oldest first. Raises StaleStream if the worker is known to have lost its hold."""

    async def commit(self, commit: Commit) -> None: ...

    async def release(self, stream: str) -> None:
        """Let go of a stream. If it still has mail, `take` hands it out again. It never fails."""

    async def next_due(self) -> float | None: ...

    async def fire(self, now: float) -> None:
        """Post the timers that are due, earliest first."""

    async def erase(self, owner: str) -> None:
        """Empty one person's vault, and drop the state of the streams that they own."""

    async def survey(self, part: Part, cursor: str = "", *, until: int | None = None) -> tuple[Sequence[Kept], str]:
        """A page of what was last written by a serial, and the next page's cursor, which is empty at the end.

        A page may be empty, and the same thing may come twice. For the journal, use `tail`.
        """

    async def discard(self, things: Sequence[Kept]) -> None:
        """Delete each, unless it has been written since, or is a stream with mail."""

    async def forget_accepted(self, until: float) -> None:
        """Drop the ids that were accepted by then."""
