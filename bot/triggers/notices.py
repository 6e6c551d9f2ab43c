"""Polls a tool for events that each concern somebody, and starts a flow in that person's private chat.

An event's id is recorded in the commit that posts its requests, so it is told once however often it is read.
"""

from datetime import datetime

import msgspec
from msgspec import Struct

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.records import AgentRecords
from sayso.bot.store.port import Put
from sayso.bot.tickets import opening
from sayso.bot.triggers import timers
from sayso.bot.triggers.polling import LATE_SECONDS
from sayso.bot.turn import Turn, encode
from sayso.bot.workspace.notices import Notice
from sayso.core.json import JsonObject
from sayso.tools.calls import Code, Extent, Ok

_DEAF_SECONDS = 3600


class _State(Struct, omit_defaults=True):
    began: float
    """What happened before the first start is no news."""
    since: float
    failing: float | None = None
    reported: bool = False


async def work(turn: Turn) -> None:
    services, now = turn.services, turn.services.clock.now()
    for item in await turn.unread():
        turn.consume(item)
    if (notice := services.workspace.notices.get(streams.subject_of(turn.stream))) is None:
        turn.pending.state = None
    else:
        state = msgspec.json.decode(turn.pending.state, type=_State) if turn.pending.state else _State(now, now)
        if turn.pending.state:
            await _poll(turn, notice, state)
        turn.pending.state = encode(state)
        timers.again_at(turn, max(now + notice.spec.every, services.skipping_to))
    await turn.commit(Point.POLL)


async def _poll(turn: Turn, notice: Notice, state: _State) -> None:
    services, now = turn.services, turn.services.clock.now()
    args = {"since": services.moment(min(state.since, now)).isoformat()}
    outcome = (await services.executor.read(notice.tool, args, services.context(), fresh=True))[-1].outcome
    if not isinstance(outcome, Ok):
        _fail(turn, notice, state, outcome.code)
        return
    for event in {each["id"]: each for each in outcome.output["events"]}.values():
        key = f"{turn.stream}/told/{event['id']}"
        if _time(turn, event["at"]) >= int(state.began) and not await services.store.get(key):
            turn.pending.puts.append(Put(key, encode({"at": _time(turn, event["at"])})))
            await _tell(turn, notice, event)
    if until := outcome.output.get("until"):
        state.since = _time(turn, until)
    elif outcome.extent is Extent.PARTIAL:
        _fail(turn, notice, state, Code.TOO_LARGE)
        return
    else:
        state.since = max(state.began, now - LATE_SECONDS)
    state.failing, state.reported = None, False


def _time(turn: Turn, written: str) -> float:
    at = datetime.fromisoformat(written)
    return at.replace(tzinfo=at.tzinfo or turn.services.workspace.zone).timestamp()


def _fail(turn: Turn, notice: Notice, state: _State, code: Code) -> None:
    """Nothing is lost meanwhile, since the next read starts at the same time."""
    services, workspace = turn.services, turn.services.workspace
    if state.failing is None:
        state.failing = services.clock.now()
        services.log.warning("watch failed", tool=notice.tool.name, code=code)
    if not state.reported and services.clock.now() - state.failing >= _DEAF_SECONDS:
        state.reported = True
        values = {
            "action": notice.tool.action({}, services.voice(workspace.language)),
            "reason": workspace.words(f"reason_{code}", workspace.language),
            "since": services.moment(state.failing).isoformat(),
        }
        opening.open_notice(turn, "ticket_notices_wait", **values)


async def _tell(turn: Turn, notice: Notice, event: JsonObject) -> None:
    services, workspace, flow = turn.services, turn.services.workspace, notice.flow
    context = msgspec.structs.replace(services.context(), records=AgentRecords(turn, flow.agent))
    for person in map(workspace.people.by_id, await notice.recipients({"event": event}, context)):
        if workspace.all_agents[flow.agent].admits(person) and (chat := services.direct(person)):
            request = mail.Request(flow.intent, {"event": event}, chat, person.language or workspace.language)
            turn.post(streams.conversation_stream(person.id, chat), request)
