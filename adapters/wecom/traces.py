"""Shows a run's trace on a platform where posted text cannot be changed.

The robot can stream one in reply to a message, for some minutes. Any other trace is held back, and posted when it is
final; if its run is slow, it is posted once before that too. No line is posted twice.
"""

import asyncio
import contextlib
import time
from dataclasses import dataclass, field

from msgspec.structs import replace

from sayso.adapters.recent import Recent
from sayso.adapters.wecom.background import Background
from sayso.adapters.wecom.courier import Courier
from sayso.adapters.wecom.failures import FAILURES
from sayso.adapters.wecom.robot import Robot
from sayso.core.adapter import Host, RetryLater, SendLost, Undeliverable
from sayso.core.messages import Chat, Kind, Mark, Message, Steps

# WeCom ends a stream after ten minutes, or by older accounts six, and may then ack frames that it does not show.
STREAM_SECONDS = 330
SLOW_SECONDS = 5
# How long an ending stream waits for an edit that the card below it overtook.
ENDING_SECONDS = 1

_LAST_FRAME_SECONDS = 20
_STOP_SECONDS = 2


@dataclass(eq=False)
class _Trace:
    chat: Chat
    latest: Message
    request: str = ""
    """The req_id of its stream, while that is open."""
    opened: float = 0
    ending: bool = False
    shown: tuple[tuple[Mark, str], ...] = ()
    timer: asyncio.Task[None] | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Traces:
    def __init__(self, host: Host, courier: Courier, robot: Robot | None) -> None:
        self._host, self._courier, self._robot = host, courier, robot
        self._background = Background(host)
        self._traces: Recent[_Trace] = Recent()
        self._timed: dict[str, set[_Trace]] = {}
        """By chat, those that are streaming or may yet be posted as slow."""
        self._due: dict[str, set[str]] = {}
        """By chat, the ids of those whose final form the outbox has."""
        self._overtaken: Recent[bool] = Recent()

    async def close(self) -> None:
        """Nothing could end a stream afterwards."""
        streaming = [trace for traces in self._timed.values() for trace in traces if trace.request]
        await self._background.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await asyncio.gather(*(self._frame(each, finish=True) for each in streaming), return_exceptions=True)

    def edit_costs(self, chat: Chat, part: Message) -> bool:
        """Whether it needs a call that is not yet paid for.

        The outbox asks before it puts a final form off, which is the only sign that its answer may come first.
        """
        trace = self._traces.get(part.id)
        if part.provisional:
            return bool(trace and trace.request and not trace.ending)
        self._due.setdefault(chat.id.casefold(), set()).add(part.id)
        return bool(trace and trace.request) or part.id not in self._overtaken

    def ended_by(self, chat: Chat, part: Message) -> list[_Trace]:
        """The streams that end when this is posted below them: their runs now wait for a person, or are over."""
        if not (chat.private or part.kind in (Kind.CARD, Kind.QUESTION)):
            return []
        timed, due = self._timed.get(chat.id.casefold(), ()), self._due.get(chat.id.casefold(), ())
        return [trace for trace in timed if trace.request and not trace.ending and trace.latest.id not in due]

    async def make_way(self, chat: Chat, part: Message) -> None:
        """Something else is about to be posted, after which no trace may appear by itself."""
        for id in self._due.get(chat.id.casefold(), ()):
            self._overtaken[id] = True
        for trace in list(self._timed.get(chat.id.casefold(), ())):
            if not trace.request:
                async with trace.turn:
                    self._set_timer(trace, None)
        for trace in self.ended_by(chat, part):
            async with trace.turn:
                trace.ending = True
                self._set_timer(trace, ENDING_SECONDS if trace.request else None)

    async def is_known(self, id: str) -> bool:
        return id in self._traces or bool(await self._host.recall(f"stream/{id}"))

    async def show(self, chat: Chat, part: Message, *, first: bool) -> None:
        trace = self._traces.get(part.id) or await (self._begin if first else self._resume)(chat, part)
        async with trace.turn:
            trace.latest = part
            if trace.request:
                await self._frame(trace, finish=trace.ending or not part.provisional)
            if not part.provisional:
                self._set_timer(trace, None)
                self._settle(chat, part.id)
                if part.id not in self._overtaken:
                    await self._post(trace)
                self._traces.pop(part.id, None)

    def _settle(self, chat: Chat, id: str) -> None:
        due = self._due.get(chat.id.casefold(), set())
        due.discard(id)
        if not due:
            self._due.pop(chat.id.casefold(), None)

    async def _begin(self, chat: Chat, part: Message) -> _Trace:
        robot = await self._courier.robot_for(chat)
        trace = _Trace(chat, part, robot.take_request(chat) if robot else "", time.time())
        if part.provisional:
            if trace.request:
                await self._host.remember(f"stream/{part.id}", f"{trace.opened} {trace.request}", STREAM_SECONDS)
            self._set_timer(trace, STREAM_SECONDS if trace.request else SLOW_SECONDS)
        self._traces[part.id] = trace
        return trace

    async def _resume(self, chat: Chat, part: Message) -> _Trace:
        """An earlier process began it, and may have left its stream open."""
        opened, _, request = (await self._host.recall(f"stream/{part.id}") or "0").partition(" ")
        trace = self._traces[part.id] = _Trace(chat, part, request, float(opened), ending=True)
        return trace

    def _set_timer(self, trace: _Trace, seconds: float | None) -> None:
        key = trace.chat.id.casefold()
        if trace.timer and trace.timer is not asyncio.current_task():
            trace.timer.cancel()
        if seconds is not None:
            self._timed.setdefault(key, set()).add(trace)
            trace.timer = self._background.run("trace not shown", lambda: self._fall_due(trace), seconds)
        elif trace.timer:
            trace.timer = None
            self._timed[key].remove(trace)
            if not self._timed[key]:
                del self._timed[key]

    async def _fall_due(self, trace: _Trace) -> None:
        async with trace.turn:
            if not trace.request:
                self._set_timer(trace, None)
                await self._post(trace)
                return
            try:
                await self._frame(trace, finish=True)
            except FAILURES:
                self._set_timer(trace, 2 * ENDING_SECONDS)

    async def _frame(self, trace: _Trace, *, finish: bool) -> None:
        """If the stream turns out to be over, the trace is held back from here on."""
        if self._robot and time.time() - trace.opened < STREAM_SECONDS + _LAST_FRAME_SECONDS:
            try:
                await self._robot.stream(trace.request, trace.latest, finish=finish)
            except SendLost as error:
                # A frame replaces the whole text, so sending it again does no harm.
                raise RetryLater(str(error)) from None
            except Undeliverable:
                pass
            else:
                trace.shown = _lines(trace.latest)
                if not finish:
                    return
                if trace.latest.provisional:
                    await self._host.remember(f"stream/{trace.latest.id}", "", 1)
        trace.request = ""
        self._set_timer(trace, None)

    async def _post(self, trace: _Trace) -> None:
        lines = _lines(trace.latest)
        same = next((n for n, pair in enumerate(zip(lines, trace.shown, strict=False)) if pair[0] != pair[1]), None)
        if new := lines[len(trace.shown) if same is None else same :]:
            await self._courier.post(
                trace.chat, replace(trace.latest, blocks=(Steps(new),)) if trace.shown else trace.latest
            )
            trace.shown = lines


def _lines(trace: Message) -> tuple[tuple[Mark, str], ...]:
    rows = (each.lines if isinstance(each, Steps) else ((Mark.DONE, each.plain()),) for each in trace.blocks)
    return tuple(line for lines in rows for line in lines)
