"""What the bot asks of a platform."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from enum import StrEnum
from typing import Protocol, TypeAlias, runtime_checkable

from msgspec import Struct

from sayso.core.messages import Attachment, Chat, Inbound, Message

LARGEST_FILE = 20 * 2**20
LONGEST_REPLY = 100_000


class WebRequest(Struct, frozen=True):
    body: bytes
    headers: Mapping[str, str]
    """Names are in lower case."""
    query: Mapping[str, str] = {}
    method: str = "POST"
    """GET or POST."""


class WebResponse(Struct, frozen=True):
    status: int
    body: str = ""
    content_type: str = "text/plain"


Webhook: TypeAlias = Callable[[WebRequest], Awaitable[WebResponse]]


class AdapterError(Exception):
    """The adapter cannot start. The text names the cause and the mend, and holds no secret."""


class RetryLater(Exception):
    """The platform did not take the message, but may later."""

    def __init__(self, reason: str, after: float | None = None, budget: str = "") -> None:
        super().__init__(reason)
        self.after = after
        """How many seconds the platform asked for, if it said."""
        self.budget = budget
        """The key of a Budget that other chats share, if the wait is theirs too."""


class SendLost(Exception):
    """The request may have left, and no reply came: the message may or may not be in the chat."""


class Undeliverable(Exception):
    """The platform will never take this message."""


class TooLarge(Undeliverable):
    """A file is over LARGEST_FILE."""


class StoreAway(Exception):
    """The bot can store nothing just now. It is no fault of the event's."""


class Budget(Struct, frozen=True):
    """A rate that the outbox keeps to: in any t seconds, at most `burst + t / every` calls draw on one key."""

    key: str
    """Unique on its platform."""
    burst: int
    every: float


class Host(Protocol):
    """What an adapter asks of the bot."""

    @property
    def shared(self) -> bool:
        """Whether there may be other replicas."""

    async def keep(self, lease: str, work: Callable[[], Awaitable[object]], *, sends: bool = False) -> None:
        """Run `work` on one replica at a time. With `sends`, all of this platform's messages go out through that one.

        It is cancelled if the lease is lost, and begun afresh wherever the lease goes.
        """

    async def holding(self, lease: str, work: Callable[[], Awaitable[object]]) -> None:
        """Do `work` once, while no other replica has the lease."""

    async def confirm(self, lease: str) -> None:
        """Raises unless the lease is held just now. A process that was paused runs on before it learns of a loss."""

    async def accept(self, event: Inbound) -> None:
        """Returns once the event is on disk, or raises. Acknowledge the platform only after it has returned."""

    async def remember(self, key: str, value: str, seconds: float | None = None) -> None:
        """Put a note on disk, for so long or for good. It holds no secret, and people's words only for seconds."""

    async def recall(self, key: str) -> str | None: ...

    def warn(self, event: str, cause: str) -> None:
        """Write a line in the log."""

    def health(self, transport: str, trouble: str | None) -> None:
        """Say why a transport hears nothing, or None once it does again. The bot is not ready meanwhile."""


class Adapter(Protocol):
    """`send`, `edit`, `find` and `fetch` make one attempt each, and raise RetryLater, SendLost or Undeliverable."""

    @property
    def platform(self) -> str:
        """Also the name of its column in people.csv."""

    @property
    def rewrites(self) -> bool:
        """Whether any part can be edited. If not, only a message's last part is, and it must make sense alone."""

    async def start(self, host: Host) -> Mapping[str, Webhook]:
        """Check the credentials and begin to listen. Returns the routes to serve, by path."""

    async def close(self) -> None: ...

    def direct(self, account: str) -> Chat:
        """The private chat with an account."""

    def split(self, message: Message) -> Sequence[Message]:
        """Parts that each fit the platform. The last has the message's id and buttons; the rest, ids of their own."""

    def budgets(self, chat: Chat, part: Message, editing: bool) -> Sequence[Budget]:
        """What one call of `send`, or of `edit` or `find`, draws on. One that is listed twice is drawn on twice."""

    async def send(self, chat: Chat, part: Message) -> str:
        """Post one part. Returns the platform's handle on it, which only this adapter reads."""

    def thread(self, chat: Chat, handle: str) -> Chat:
        """Where replies to a posted message go. It equals the `chat` of what people then say there."""

    async def fetch(self, attachment: Attachment) -> bytes:
        """Raises TooLarge, or Undeliverable if it is gone."""

    async def edit(self, chat: Chat, handle: str, part: Message) -> None: ...

    async def find(self, chat: Chat, part: Message, since: float) -> str | None:
        """The handle of a part that may have been posted after `since`. None if not there, or there is no telling."""


class Member(Struct, frozen=True):
    """A person in a platform's directory. Bots are not listed."""

    account: str
    name: str
    active: bool = True
    guest: bool = False
    """From outside the organisation."""
    groups: frozenset[str] = frozenset()
    """The names of their user groups or departments."""
    manager: str = ""
    """An account."""


@runtime_checkable
class Directory(Protocol):
    """An adapter whose platform knows who works here."""

    async def members(self) -> Sequence[Member]:
        """Everybody, or else it raises RetryLater or Undeliverable: whoever is missing counts as having left."""


@runtime_checkable
class Pulsing(Protocol):
    """An adapter that speaks through its platform's API."""

    async def pulse(self) -> None:
        """One harmless call. Raises AdapterError, RetryLater or Undeliverable if nothing could be sent now."""


class Verdict(StrEnum):
    GOOD = "good"
    DOUBTFUL = "doubtful"
    BAD = "bad"


class Finding(Struct, frozen=True):
    """A line of `sayso doctor`. It holds no secret."""

    subject: str
    verdict: Verdict
    detail: str
    mend: str = ""


@runtime_checkable
class Examinable(Adapter, Protocol):
    async def examine(self) -> Sequence[Finding]:
        """Check the set-up, instead of `start`. It posts nothing, and takes no event away from a running bot."""
