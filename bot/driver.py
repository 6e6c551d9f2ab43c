"""Drives the real runtime through the local adapter, one line at a time, and reports what each line led to."""

import contextlib
import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from sayso.adapters.local.adapter import PRIVATE, LocalAdapter
from sayso.bot import streams
from sayso.bot.clock import MovableClock
from sayso.bot.intake import prompts
from sayso.bot.journal import Called, Event, Moved, Rested, Status, events_of
from sayso.bot.retention import rounds
from sayso.bot.runtime import Runtime, running
from sayso.bot.store.paging import tail_all
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import Adapter
from sayso.core.json import JsonObject
from sayso.core.messages import Chat, File, Kind, Message
from sayso.tools.spec import Effect

_LONGEST_ADVANCE = 10 * 366 * 86400

_Noted: TypeAlias = tuple[str, Event]
"""An event, with the id of its run."""


class BadLine(Exception):
    pass


class Line(Struct, forbid_unknown_fields=True):
    user: str = ""
    text: str | None = None
    files: list[str] = []
    chat: str | None = None
    thread: str = ""
    click: str | None = None
    card: str | None = None
    advance: float | None = None


class ReportedCall(Struct):
    tool: str
    effect: Effect
    args: JsonObject
    outcome: str


class ReportedButton(Struct):
    id: str
    label: str


class ReportedMessage(Struct):
    id: str
    chat: str
    kind: Kind
    text: str
    buttons: list[ReportedButton]
    files: list[str]
    thread: str | None


class Report(Struct):
    intent: str | None = None
    slots: JsonObject = {}
    status: Status = Status.IDLE
    calls: list[ReportedCall] = []
    messages: list[ReportedMessage] = []


class Driver:
    runtime: Runtime

    def __init__(self, state: Path, clock: MovableClock) -> None:
        self._state = state
        self.adapter = LocalAdapter(self.show)
        self.watch: Callable[[Chat, Message], None] = lambda chat, message: None
        """Called for each message as it is delivered."""
        self._clock = clock
        self._shown: dict[str, tuple[Chat, Message]] = {}
        self._cursor = ""

    @classmethod
    @contextlib.asynccontextmanager
    async def open(
        cls,
        workspace: Workspace,
        state: Path,
        clock: MovableClock,
        environment: Mapping[str, str],
        others: Sequence[Adapter] = (),
    ) -> AsyncIterator["Driver"]:
        """What an earlier process left unfinished is finished first, and reported with the first line."""
        driver = cls(state, clock)
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        rounds.rotate_log(state)
        with (state / rounds.LOG).open("ab") as log:
            async with running(workspace, state, clock, [driver.adapter, *others], log, environment) as driver.runtime:
                driver._cursor = driver.runtime.began_at
                yield driver

    def show(self, chat: Chat, message: Message) -> None:
        self._shown[message.id] = (chat, message)
        self.watch(chat, message)

    async def send(self, line: Line) -> Report:
        """Raises BadLine, having done nothing."""
        _check(line)
        await self._settle()
        earlier = await self._read_journal()
        chat = self.adapter.group(line.chat) if line.chat else None
        if line.thread:
            chat = self.adapter.thread(chat or self.adapter.direct(line.user.casefold()), line.thread)
        if line.advance is not None:
            await self._advance(line.advance)
        elif line.click is not None:
            await self._click(line.user.casefold(), line.click, line.card, chat)
        else:
            await self.adapter.say(line.user.casefold(), line.text or "", chat, [Path(file) for file in line.files])
        await self.runtime.idle()
        events = await self._read_journal()
        return self._report(earlier + events, earlier + events if line.advance is not None else events, line)

    async def _settle(self) -> None:
        await self.runtime.fire_due()
        await self.runtime.idle()

    async def _advance(self, seconds: float) -> None:
        """Each timer on the way fires at its own time."""
        await self.runtime.file_counts()
        await self._retain(seconds, rounds.Pass(forced=True))
        end = self.runtime.services.skipping_to = self._clock.now() + seconds
        while (due := await self.runtime.services.store.next_due()) is not None and due <= end:
            self._clock.advance_to(due)
            await self._settle()
        self._clock.advance_to(end)
        # So that an incident is raised at the next advance, and not whenever the runtime happens to look.
        self.runtime.services.meter.posted_at = end
        await self._retain(seconds, rounds.Pass(forced=True, skipped=seconds))

    async def _retain(self, seconds: float, wanted: rounds.Pass) -> None:
        """Retention would take a long advance for a clock that has jumped, and not count it."""
        services = self.runtime.services
        if seconds >= rounds.pace(services.workspace).longest_step:
            await rounds.ask(services, wanted)
            await self.runtime.idle()
            await rounds.tidy(services, self._state)

    async def _click(self, user: str, button: str, message: str | None, chat: Chat | None) -> None:
        store = self.runtime.services.store
        having = (prompt async for prompt in prompts.newest_first(store) if button in prompt.buttons)
        prompt = await (prompts.get(store, message) if message else anext(having, None))
        if chat is None and prompt and prompt.chat.platform == self.adapter.platform and not prompt.chat.private:
            chat = prompt.chat
        await self.adapter.click(user, prompt.message if prompt else message or "", button, chat)

    async def _read_journal(self) -> list[_Noted]:
        events: list[_Noted] = []
        async for entry in tail_all(self.runtime.services.store, self._cursor):
            events += [(entry.run, event) for event in events_of(entry)]
            self._cursor = entry.cursor
        return events

    def _report(self, since_last: list[_Noted], of_line: list[_Noted], line: Line) -> Report:
        report = Report()
        for _, event in since_last:
            if isinstance(event, Called) and not event.cached:
                report.calls.append(
                    ReportedCall(event.tool, event.effect, event.args, type(event.outcome).__name__.lower())
                )
        moved = {run for run, event in of_line if isinstance(event, Moved)}
        moved |= {run for run, event in of_line if isinstance(event, Rested) and streams.is_backstage(event.stream)}
        of_line = [(run, event) for run, event in of_line if run not in moved]
        rests = [event for _, event in of_line if isinstance(event, Rested)]
        # A write voids other people's cards in passing. Their runs may rest sooner than the line's, but begin later.
        rested_in = {run: event.stream for run, event in of_line if isinstance(event, Rested)}
        own = next((rested_in[run] for run, _ in of_line if run in rested_in), None)
        rests = [rest for rest in rests if line.advance is not None or rest.stream == own]
        if rests:
            report.intent, report.slots, report.status = rests[-1].intent or None, rests[-1].slots, rests[-1].status
        for chat, message in self._shown.values():
            buttons = [ReportedButton(button.id, button.label) for button in message.buttons]
            files = self.saved(message)
            report.messages.append(
                ReportedMessage(message.id, chat.id, message.kind, message.plain(), buttons, files, chat.thread or None)
            )
        self._shown.clear()
        return report

    def saved(self, message: Message) -> list[str]:
        """The paths of its files, in the state folder."""
        return [str(self._save(message.id, index, file)) for index, file in enumerate(message.files)]

    def _save(self, message: str, index: int, file: File) -> Path:
        path = self._state / "files" / f"{message}-{index}" / (Path(file.name).name.lstrip(".")[-80:] or "file")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.content)
        return path


def _check(line: Line) -> None:
    said = line.text is not None or bool(line.files)
    if said + (line.click is not None) + (line.advance is not None) != 1:
        raise BadLine("A line needs exactly one of `text`, `click` and `advance`.")
    if line.advance is not None:
        if not (math.isfinite(line.advance) and 0 <= line.advance <= _LONGEST_ADVANCE):
            raise BadLine("`advance` is a number of seconds, from 0 to ten years' worth.")
    elif not line.user:
        raise BadLine("This line needs `user`, a person's id.")
    if line.chat and line.chat.startswith(PRIVATE):
        raise BadLine("`chat` names a group. Leave it out for a direct message.")
