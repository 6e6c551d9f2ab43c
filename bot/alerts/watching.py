"""Polls an alert's tool. Its place is committed together with the mail of what it found, so each event is told once."""

import asyncio
from collections.abc import Awaitable

import msgspec
from msgspec import Struct

from sayso.bot import streams
from sayso.bot.alerts import events, subjects
from sayso.bot.alerts.letters import EVERYTHING, Event, Events, Gap, Hearing
from sayso.bot.alerts.quiet import Plans
from sayso.bot.crash import Point
from sayso.bot.triggers import timers
from sayso.bot.triggers.polling import LATE_SECONDS, Place
from sayso.bot.turn import Turn, encode
from sayso.bot.understanding import Unreadable
from sayso.bot.workspace.alerts import CURSOR, Alert, Listing
from sayso.core.json import JsonObject
from sayso.tools.calls import Code, Extent, Ok

# The source's clock may run this far ahead.
_SKEW_SECONDS = 120
_DEAF_SECONDS = 60
_AT_ONCE = 4


class _State(Struct, omit_defaults=True):
    tool: str
    began: float
    cursor: str | None = None
    places: dict[str, Place] = {}
    failing: dict[str, float] = {}
    """Since when, by subject."""
    deaf: dict[str, float] = {}
    """Those that have been told of."""


async def work(turn: Turn) -> None:
    services = turn.services
    for item in await turn.unread():
        turn.consume(item)
    alert = services.workspace.alerts.get(streams.subject_of(turn.stream))
    if not (alert and alert.watch):
        turn.pending.state = None
    elif services.chat_of(services.workspace.people.by_id(alert.spec.person), alert.spec.chat) is None:
        # Its place is kept, for a start at which its platform is configured.
        services.log.error("alert has no chat", alert=alert.name)
    else:
        state = msgspec.json.decode(turn.pending.state, type=_State) if turn.pending.state else None
        if state is None or state.tool != alert.watch.tool.name:
            start = services.clock.now() - (0 if state else alert.spec.look_back)
            state = _State(alert.watch.tool.name, start, deaf=state.deaf if state else {})
        await _Poll(turn, alert, alert.watch, state).make()
        turn.pending.state = encode(state)
        timers.again_at(turn, services.clock.now() + alert.spec.every)
    await turn.commit(Point.REST)


class _Poll:
    def __init__(self, turn: Turn, alert: Alert, listing: Listing, state: _State) -> None:
        self._turn, self._alert, self._listing, self._state = turn, alert, listing, state
        self._services = turn.services
        self._now = turn.services.clock.now()
        self._events: list[Event] = []
        self._missed: list[Gap] = []
        self._down: dict[str, str] = {}
        """The cause, by subject."""
        self._room = asyncio.Semaphore(_AT_ONCE)

    async def make(self) -> None:
        if self._listing.takes(CURSOR):
            await self._guarded(EVERYTHING, self._follow())
        elif self._alert.about in self._listing.tool.spec.input.get("required", ()):
            await self._ask_each()
        else:
            await self._guarded(EVERYTHING, self._ask(EVERYTHING))
        if self._events:
            self._turn.post(timers.ALERTS, Events(self._alert.name, self._events))
        await self._tell_of_hearing()

    async def _guarded(self, subject: str, reading: Awaitable[None]) -> None:
        """A loose schema lets any reply through, and a worker that failed on one would set no timer for the next."""
        try:
            await reading
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            self._fail(subject, Code.BAD_OUTPUT, repr(error))

    def _fail(self, subject: str, code: Code, detail: str) -> None:
        self._down[subject] = code
        if not self._state.failing:
            self._services.log.warning("watch failed", alert=self._alert.name, code=code, error=detail)

    async def _follow(self) -> None:
        """The tool keeps track, and gives a cursor to come back with."""
        state, about = self._state, self._alert.about
        if isinstance(reply := await self._read(EVERYTHING, {CURSOR: state.cursor}), Code):
            if reply is Code.BAD_INPUT and state.cursor:
                state.cursor = None
            return
        state.cursor = reply.output.get(CURSOR, state.cursor)
        self._events += self._rows(reply, EVERYTHING)
        self._down |= dict.fromkeys(reply.output.get("down", ()), Code.UNREACHABLE)
        self._missed += [
            Gap(each.get(about, EVERYTHING), self._time(each["since"]), self._time(each["until"]))
            for each in reply.output.get("missed", ())
        ]

    async def _ask_each(self) -> None:
        alert, state = self._alert, self._state
        try:
            known = await subjects.dictionaries(self._services, alert)
        except Unreadable as error:
            self._down[EVERYTHING] = error.code
            return
        dictionary = known[alert.flow.slots[alert.about].spec.type]
        listed = dictionary.values if dictionary else []
        await asyncio.gather(*(self._guarded(each, self._ask(each)) for each in listed))
        if len(listed) > 1 and len(self._down) == len(listed):
            self._down = {EVERYTHING: self._down[listed[0]]}
        # One that is listed later is not asked for all that it has had since the bot first started.
        state.began = max(state.began, self._now - LATE_SECONDS) if listed else state.began

    async def _ask(self, subject: str) -> None:
        """For a period that overlaps the last, leaving out the rows that have been seen."""
        now, state = self._now, self._state
        place = state.places.setdefault(subject, Place(state.began, state.began))
        period = {"since": place.since(now), "until": now + _SKEW_SECONDS}
        args = {name: self._services.moment(at).isoformat() for name, at in period.items() if self._listing.takes(name)}
        reply = await self._read(subject, args | ({self._alert.about: subject} if subject else {}))
        if isinstance(reply, Code):
            if reply is Code.TOO_LARGE:
                self._missed.append(Gap(subject, place.read, now))
                state.places[subject] = Place(now, now)
            return
        rows = self._rows(reply, subject)
        self._events += [rows[index] for index in place.unseen([(each.at, encode(each)) for each in rows])]
        gaps = [(self._time(each["since"]), self._time(each["until"])) for each in reply.output.get("gaps", ())]
        if any(start < now - 1 <= end for start, end in gaps):
            self._down[subject] = Code.UNREACHABLE
            return
        if reply.extent is Extent.PARTIAL:
            gaps.append((place.read, now))
        if place.read > place.floor:
            self._missed += [Gap(subject, max(start, place.read), end) for start, end in gaps if end > place.read]
        place.move_to(now)

    async def _read(self, subject: str, args: JsonObject) -> Ok | Code:
        services, alert = self._services, self._alert
        if self._listing.takes("language"):
            args["language"] = services.workspace.language
        person = services.workspace.people.by_id(alert.spec.person)
        async with self._room:
            context = msgspec.structs.replace(services.context(), person=person)
            outcome = (await services.executor.read(self._listing.tool, args, context, fresh=True))[-1].outcome
        if isinstance(outcome, Ok):
            return outcome
        self._fail(subject, outcome.code, outcome.detail)
        return outcome.code

    def _rows(self, reply: Ok, subject: str) -> list[Event]:
        found = []
        for row in reply.output.get(self._listing.rows) or ():
            try:
                if row.get("at") is None and not self._listing.takes(CURSOR):
                    raise ValueError("`at` is missing")
                found.append(events.read(self._alert, row, self._services.workspace.zone, self._now, subject))
            except ValueError as error:
                self._fail(subject, Code.BAD_OUTPUT, str(error))
        return found

    def _time(self, written: str) -> float:
        return events.moment(written, self._services.workspace.zone)

    async def _tell_of_hearing(self) -> None:
        """A hiccup is not worth a message, and nor is a subject that is switched off for planned work."""
        state, now = self._state, self._now
        earliest = min(state.failing.values(), default=now)
        whole = state.failing.get(EVERYTHING, now)
        state.failing = {each: min(state.failing.get(each, whole) if each else earliest, now) for each in self._down}
        plans = Plans(self._services, self._alert, [now, *(gap.since for gap in self._missed)])
        deaf = {
            subject: since
            for subject, since in state.failing.items()
            if now - since >= _DEAF_SECONDS
            and (subject in state.deaf or subject == EVERYTHING or not await plans.cover(subject, now))
        }
        for gap in self._missed:
            self._services.log.warning("events may be lost", alert=self._alert.name, **msgspec.structs.asdict(gap))
        missed = [
            gap
            for gap in self._missed
            if gap.until - gap.since >= _DEAF_SECONDS
            and not (gap.subject and all([await plans.cover(gap.subject, at) for at in (gap.since, gap.until)]))
        ]
        if missed or deaf.keys() != state.deaf.keys():
            cause = next((self._down[subject] for subject in deaf), "")
            self._turn.post(timers.ALERTS, Hearing(self._alert.name, deaf, missed, cause))
            state.deaf = deaf
