"""What the journal lacks to play a turn of a conversation again: what came in, what was read, and what was said.

It is in the vault, where each conversation has room for its latest turns.
"""

import zlib
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from sayso.bot import mail, streams
from sayso.bot.conversation.state import Conversation, Run
from sayso.bot.journal import Called, Consulted, Explained, Forgot, Rated, Remembered
from sayso.bot.store.port import Deposit, Reader, Record, Store
from sayso.bot.turn import Turn, encode
from sayso.core.json import JsonObject
from sayso.core.messages import Kind, Message
from sayso.tools.approval import Need
from sayso.tools.calls import Ok, Outcome

PREFIX = "tape/"
ANYBODY = "//tapes"
"""Owns the tapes with personal values. Nothing says whose those are, so anybody's erasure empties this vault too."""
MOST = 100
PERSONAL_SECONDS = 7 * 86400
"""How long a tape is kept if it has personal or very large values."""
_LARGEST = 4 << 20
_PACKED_FROM = 16 << 10
AFTERTHOUGHTS = (Explained, Rated)
"""Other conversations add these to a run too, so no tape counts them."""
LASTING = ("flow/", "file/")
"""These never change, or are large, and so are read from the store again."""


class Gap(StrEnum):
    """Why a turn cannot be played again, or not to its end."""

    GONE = "its messages were erased, or are no longer kept"
    INTERRUPTED = "an earlier turn of its run was interrupted, or is no longer kept"
    RESTORED = "the store was restored while it waited"
    MEANWHILE = "a message came while its steps ran"
    MODEL = "the language model had a part in it"
    NOTES = "it used the person's notes"
    LIST = "a list of names that it needs was not recorded"
    ABRIDGED = "a tool's result was too large to be recorded whole"
    FILE = "a file of it is no longer kept"
    UNRECORDED = "it would make a call that was never recorded"
    PARTED = "an earlier turn of its run would go another way"


class Call(Struct, array_like=True):
    run: str
    place: int
    """Among the run's events in the turn."""
    tool: str
    args: JsonObject
    outcome: Outcome


class Wait(Struct, array_like=True):
    """An open run."""

    subject: str
    intent: str
    asking: str
    needs: list[Need] | None
    """Of its card, if that is what it waits for."""


class Tape(Struct, array_like=True):
    number: int
    at: float
    version: int
    """The stream's."""
    before: list[str]
    """What each open run was waiting for."""
    state: Raw
    """The conversation's, if no run was open. Else null, and the turn can be played only after those before it."""
    canary: bool
    mail: list[list[tuple[str, Raw]]] = []
    """In the lots in which it was read. A message's words are in the vault under its id."""
    records: dict[str, tuple[int, bytes]] = {}
    scans: dict[str, list[Record]] = {}
    calls: list[Raw] = []
    """Each a Call that the journal has masked or abridged."""
    files: dict[str, str] = {}
    """The id in the vault of each that was fetched, by its handle."""
    events: dict[str, int] = {}
    """How many each run has added to the journal."""
    said: list[Message] = []
    platforms: list[str] = []
    personal: bool = False
    """What was said is for the asker's eyes only."""
    after: list[Wait] = []
    gap: Gap | None = None


_DECODER = msgspec.json.Decoder(Tape)
_NULL = Raw(b"null")
_STEERING = (mail.Heard, mail.Withdraw)


def key_of(stream: str, number: int) -> str:
    return f"{PREFIX}{number % MOST}/{stream}"


def decode(kept: bytes) -> Tape:
    return _DECODER.decode(kept if kept.startswith(b"[") else zlib.decompress(kept))


async def read(store: Reader, stream: str, number: int) -> Tape | None:
    """Or a later one that has taken its place."""
    kept = [await store.reveal(owner, key_of(stream, number)) for owner in (streams.subject_of(stream), ANYBODY)]
    try:
        return max(map(decode, filter(None, kept)), key=lambda tape: tape.number, default=None)
    except msgspec.ValidationError:  # Another release wrote it.
        return None


class _Overheard:
    """The store, noting what a turn finds in it."""

    def __init__(self, store: Store, taping: "Taping") -> None:
        self._store, self._taping, self._tape = store, taping, taping.tape
        self.unread, self.commit = store.unread, store.commit

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    @property
    def time(self) -> float:
        return self._store.time

    @property
    def epoch(self) -> str:
        return self._store.epoch

    async def get(self, key: str) -> Record | None:
        record = await self._store.get(key)
        if not key.startswith(LASTING):
            self._tape.records.setdefault(key, (record.version, record.body) if record else (0, b""))
        return record

    async def reveal(self, owner: str, key: str) -> bytes | None:
        found = await self._store.reveal(owner, key)
        if key == "notes" and found and found != b"[]":
            self._tape.gap = Gap.NOTES
        elif not key.startswith(LASTING):
            self._taping.brief |= bool(found)
            if owner == self._taping.owner:
                self._tape.records.setdefault(f"vault/{key}", (1, found or b""))
        return found

    async def scan(self, index: str, prefix: str = "", cursor: str = "", **how: Any) -> Sequence[Record]:
        found = await self._store.scan(index, prefix, cursor, **how)
        self._tape.scans.setdefault(f"{index} {prefix} {cursor}", list(found))
        return found


class Taping:
    def __init__(self, turn: Turn, state: Conversation, owner: str) -> None:
        """The turn must have Services of its own."""
        services, before = turn.services, [run.waits_for for run in state.runs]
        opening = _NULL if before else Raw(encode(replace(state, recent=[]) if state.recent else state))
        self.tape = Tape(
            state.tapes, services.clock.now(), turn.pending.version, before, opening, bool(services.canary)
        )
        self.owner = owner
        self.brief = bool(state.typed)
        """It may have personal values, and so is to be kept only for a short time."""
        for past in (state.last, state.undoable):
            if past and services.workspace.privacy(past.intent)[0]:
                self.brief = True
        self._turn = turn
        self._lot: list[tuple[str, Raw]] | None = None
        self._runs = state.runs
        self._stepping: Run | None = None
        self._store = services.store
        services.store = cast(Store, _Overheard(services.store, self))

    def hear(self, id: str, item: mail.ConversationMail) -> None:
        if type(item) is mail.Heard:
            self.brief |= bool(item.said.quote)
            item = mail.Heard(replace(item.said, text=""), item.at, item.revises)
        run = self._stepping
        # Words may stop or correct a run at work, and any mail makes a write read its preconditions again.
        if run and not run.waits_for and run in self._runs and (run.write or type(item) in _STEERING):
            self.tape.gap = self.tape.gap or Gap.MEANWHILE
        if self._lot is None:
            self._lot = []
            self.tape.mail.append(self._lot)
        self._lot.append((id, Raw(encode(item))))

    def step(self, run: Run) -> None:
        self._lot, self._stepping = None, run
        self.brief |= self._turn.services.workspace.privacy(run.intent)[0]

    def call(self, run: str, tool: str, args: JsonObject, outcome: Outcome) -> None:
        """One that is about to be recorded, and whose values the journal will not have."""
        place = sum(each == run for each, _ in self._turn.events)
        call = encode(Call(run, place, tool, args, outcome if isinstance(outcome, Ok) else replace(outcome, detail="")))
        if len(call) + sum(map(len, self.tape.calls)) <= _LARGEST:
            self.tape.calls.append(Raw(call))
        self.brief = True

    def finish(self, state: Conversation) -> int | None:
        """Add the tape to the turn's last commit. Returns its number, unless there was nothing to keep."""
        turn, tape = self._turn, self.tape
        turn.services.store = self._store  # That also undoes a cycle, which would leave each turn to the collector.
        for run, event in turn.events:
            kind = type(event)
            if kind is Consulted or (not run and type(event) is Called and not isinstance(event.outcome, Ok)):
                tape.gap = tape.gap or (Gap.MODEL if kind is Consulted else Gap.LIST)
            elif kind is Forgot or kind is Remembered:
                return None
            if run and kind not in AFTERTHOUGHTS:
                tape.events[run] = tape.events.get(run, 0) + 1
        for delivery in turn.told:
            message = delivery.message
            if not (delivery.replaces or message.kind is Kind.TRACE):
                files = message.files and tuple(replace(each, content=b"") for each in message.files)
                tape.said.append(replace(message, files=files) if files else message)
                tape.personal |= delivery.personal
                if delivery.chat.platform not in tape.platforms:
                    tape.platforms.append(delivery.chat.platform)
        for each in state.runs:
            card = each.write and each.write.card
            needs = card.needs if card and card.id == each.waits_for else None
            tape.after.append(Wait(each.waits_for, each.intent, each.asking, needs))
        if not (tape.mail and (tape.events or tape.said or state.runs)) or streams.is_backstage(turn.stream):
            return None
        if tape.gap is Gap.NOTES:  # A note that is forgotten must be gone at once.
            tape.said, tape.state = [], _NULL
        key, body = key_of(turn.stream, tape.number), encode(tape)
        owner = ANYBODY if self.brief or tape.personal or state.typed else self.owner
        turn.pending.vault.append(Deposit(owner, key, zlib.compress(body, 1) if len(body) > _PACKED_FROM else body))
        if owner == ANYBODY:
            turn.wake(key, turn.services.steady() + min(PERSONAL_SECONDS, turn.services.workspace.remember))
        state.tapes += 1
        return tape.number

    def expire(self, key: str) -> None:
        self._turn.pending.vault.append(Deposit(ANYBODY, key, b""))
