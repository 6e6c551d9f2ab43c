"""The stream that all replicas post their counts to. Being one stream, it raises each incident once."""

import msgspec
from msgspec import Struct

from sayso.bot import mail
from sayso.bot.crash import Point
from sayso.bot.monitoring import clues, history, incidents
from sayso.bot.monitoring.incidents import Handler, Incident
from sayso.bot.monitoring.spec import SIGNALS
from sayso.bot.monitoring.tally import Tally
from sayso.bot.monitoring.trends import Trends
from sayso.bot.triggers import timers
from sayso.bot.turn import Turn, encode

_MAIL = msgspec.json.Decoder(history.Counted | mail.Press | mail.Tick)


class _State(Struct):
    trends: Trends = msgspec.field(default_factory=Trends)
    editions: dict[str, clues.Edition] = {}


async def work(turn: Turn) -> None:
    workspace, counts = turn.services.workspace, []
    state = msgspec.json.decode(turn.pending.state, type=_State) if turn.pending.state else _State()
    opened = {each.signal: each for each in await incidents.all_open(turn.services.store)}
    known = clues.Known(state.editions, Tally())
    for item in await turn.unread():
        turn.consume(item)
        match received := _MAIL.decode(item.body):
            case history.Counted():
                counts.append((received.at, tally := history.unpack(received.tally)))
                known.unfiled.merge(tally)
                state.trends.add(received.at, tally, received.down, workspace.monitoring)
                if received.marks:
                    clues.note_editions(state.editions, received.marks, received.at)
            case mail.Press():
                if incident := next((each for each in opened.values() if each.id == received.subject), None):
                    Handler(turn, incident, known).press(received)
                else:
                    language = workspace.people.by_id(received.person).language or workspace.language
                    turn.notify(received.chat, language, "no_longer_open")
            case _:
                pass
    await _follow(turn, state.trends, opened, known)
    incidents.keep_open(turn, list(opened.values()))
    await history.file(turn, counts)
    turn.pending.state = encode(state)
    await turn.commit(Point.CHORE)


async def _follow(turn: Turn, trends: Trends, opened: dict[str, Incident], known: clues.Known) -> None:
    spec, now, dues = turn.services.workspace.monitoring, turn.services.clock.now(), []
    trends.trim(now, spec)
    for signal in SIGNALS:
        level = spec.first_level(signal)
        if level and signal not in opened and trends.troubles(signal, spec):
            opened[signal] = Incident(turn.new_id(), signal, level, now, [])
        if incident := opened.get(signal):
            if due := await Handler(turn, incident, known).follow(trends):
                dues.append(due)
            else:
                del opened[signal]
    if dues:
        timers.again_at(turn, min(dues))
