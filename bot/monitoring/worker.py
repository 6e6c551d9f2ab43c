"""The stream that all replicas post their counts to. Being one stream, it raises each incident once."""

import msgspec
from msgspec import Struct

from sayso.bot import mail, ticking
from sayso.bot.crash import Point
from sayso.bot.monitoring import clues, history
from sayso.bot.monitoring.incidents import Handler, Incident
from sayso.bot.monitoring.spec import SIGNALS
from sayso.bot.monitoring.tally import Tally
from sayso.bot.monitoring.trends import Trends
from sayso.bot.turn import Turn, encode

_MAIL = msgspec.json.Decoder(history.Counted | mail.Press | mail.Tick)


class _State(Struct):
    trends: Trends = msgspec.field(default_factory=Trends)
    editions: dict[str, clues.Edition] = {}
    incidents: dict[str, Incident] = {}
    """The open ones, by signal."""


async def work(turn: Turn) -> None:
    workspace, counts = turn.services.workspace, []
    state = msgspec.json.decode(turn.pending.state, type=_State) if turn.pending.state else _State()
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
                if incident := next((each for each in state.incidents.values() if each.id == received.subject), None):
                    Handler(turn, incident, known).press(received)
                else:
                    language = workspace.people.by_id(received.person).language or workspace.language
                    turn.notify(received.chat, language, "no_longer_open")
            case _:
                pass
    await _follow(turn, state, known)
    await history.file(turn, counts)
    turn.pending.state = encode(state)
    await turn.commit(Point.CHORE)


async def _follow(turn: Turn, state: _State, known: clues.Known) -> None:
    spec, now, dues = turn.services.workspace.monitoring, turn.services.clock.now(), []
    state.trends.trim(now, spec)
    for signal in SIGNALS:
        level = spec.first_level(signal)
        if level and signal not in state.incidents and state.trends.troubles(signal, spec):
            state.incidents[signal] = Incident(turn.new_id(), signal, level, now, [])
        if incident := state.incidents.get(signal):
            if due := await Handler(turn, incident, known).follow(state.trends):
                dues.append(due)
            else:
                del state.incidents[signal]
    if dues:
        ticking.again_at(turn, min(dues))
