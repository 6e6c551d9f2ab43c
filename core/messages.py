"""What people and the bot say to each other, in no platform's terms.

Every string here is plain text. Structure lives in the blocks, so an adapter escapes every string it is given
and nothing that a person or a tool wrote can become markup.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace


class Chat(Struct, frozen=True, omit_defaults=True):
    """Where a message was written, or is to go."""

    platform: str
    id: str
    private: bool
    """Only one person and the bot can read it."""
    thread: str = ""


class Attachment(Struct, frozen=True):
    """A file that a person sent, still on their platform."""

    name: str
    handle: str
    """Only the adapter reads it. It holds no secret."""


class Said(Struct, frozen=True, tag=True, omit_defaults=True):
    """A person wrote to the bot."""

    id: str
    """The same for every delivery of this message, and unique on its platform."""
    account: str
    chat: Chat
    """Where the reply belongs."""
    text: str
    sent: float | None = None
    """When it was written, by the platform's clock. None means just now."""
    files: tuple[Attachment, ...] = ()
    in_thread: bool = False
    """It was written inside `chat.thread`, rather than starting it."""
    addressed: bool = True
    """False for talk in a thread that does not name the bot, which counts only if the thread is a ticket's."""
    quote: str = ""
    """The words of the message that it quotes, on a platform that gives nothing else of that message."""
    name: str = ""
    """What the writer calls themselves, if the event says. Anybody can choose any."""


class Edited(Struct, frozen=True, tag=True):
    """A person changed the words of a message."""

    id: str
    """Of this edit."""
    said: Said
    """As it reads now, with the id and the chat that it first had, and the time of the edit."""


class Deleted(Struct, frozen=True, tag=True):
    """A message was taken back."""

    id: str
    account: str
    """Its writer's."""
    chat: Chat
    said: str
    """Its `Said.id`."""


class Clicked(Struct, frozen=True, tag=True):
    """A person pressed one of the bot's buttons."""

    id: str
    account: str
    chat: Chat
    message: str
    """The `Message.id` that carried the button."""
    button: str


Inbound: TypeAlias = Said | Edited | Deleted | Clicked


class Kind(StrEnum):
    TRACE = "trace"
    ANSWER = "answer"
    QUESTION = "question"
    CARD = "card"
    TICKET = "ticket"
    NOTICE = "notice"


class Mark(StrEnum):
    """How a line of a trace went. The value is the sign that stands before it."""

    DONE = "✓"
    FAILED = "✗"
    UNKNOWN = "?"
    WAITING = "…"


class Text(Struct, frozen=True, tag=True):
    text: str

    def plain(self) -> str:
        return self.text

    def reworded(self, change: Callable[[str], str]) -> "Text":
        return Text(change(self.text))


class Facts(Struct, frozen=True, tag=True):
    """Labelled values. A value may run over several lines."""

    rows: tuple[tuple[str, str], ...]

    def plain(self) -> str:
        return "\n".join(f"{label}: {value}" for label, value in self.rows)

    def reworded(self, change: Callable[[str], str]) -> "Facts":
        return Facts(tuple((label, change(value)) for label, value in self.rows))


class Table(Struct, frozen=True, tag=True):
    """A few short columns. Every row has a cell for each."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def plain(self) -> str:
        return "\n".join(" | ".join(row) for row in (self.columns, *self.rows))

    def reworded(self, change: Callable[[str], str]) -> "Table":
        return Table(self.columns, tuple(tuple(map(change, row)) for row in self.rows))


class Citation(Struct, frozen=True, omit_defaults=True):
    mark: str
    """What the text calls it, without the brackets: "1", or "Lee 2024"."""
    source: str
    place: str = ""
    snippet: str = ""
    """The source's own words."""
    url: str = ""
    """Shown as it is, never behind other words."""

    def heading(self) -> str:
        return ", ".join(filter(None, (f"[{self.mark}] {self.source}", self.place)))

    def plain(self) -> str:
        return "\n".join(filter(None, (self.heading(), self.snippet and f"“{self.snippet}”", self.url)))


class Citations(Struct, frozen=True, tag=True):
    entries: tuple[Citation, ...]

    def plain(self) -> str:
        return "\n".join(entry.plain() for entry in self.entries)

    def reworded(self, change: Callable[[str], str]) -> "Citations":
        return Citations(tuple(replace(entry, snippet=change(entry.snippet)) for entry in self.entries))


class Steps(Struct, frozen=True, tag=True):
    """The lines of a trace, oldest first."""

    lines: tuple[tuple[Mark, str], ...]

    def plain(self) -> str:
        return "\n".join(f"{mark} {line}" for mark, line in self.lines)

    def reworded(self, change: Callable[[str], str]) -> "Steps":
        return Steps(tuple((mark, change(line)) for mark, line in self.lines))


Block: TypeAlias = Text | Facts | Table | Citations | Steps


class Style(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    DANGER = "danger"
    CHOICE = "choice"
    """One of a list of options. Its label may be long, and is always shown whole."""


class Button(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    style: Style = Style.PLAIN


class File(Struct, frozen=True):
    name: str
    content: bytes

    @property
    def is_image(self) -> bool:
        """An image is shown in the chat, rather than offered for download."""
        return self.content.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


class Message(Struct, frozen=True, omit_defaults=True):
    """Something the bot says. A later message with the same id replaces it in place."""

    id: str
    kind: Kind
    title: str = ""
    blocks: tuple[Block, ...] = ()
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    """Only on a message that is never replaced."""
    provisional: bool = False
    """A later message is expected to replace it. The outbox sets this."""

    def plain(self) -> str:
        """All of its words, bar the buttons."""
        return "\n".join(filter(None, [self.title, *(block.plain() for block in self.blocks)]))


def shortened(text: str, most: int) -> str:
    """At most so many characters, the last of which then shows the cut."""
    return text if len(text) <= most else text[: most - 1] + "…"
