"""Counts each person's violations in a stream of their own, and calls in people when there are too many."""

import msgspec
from msgspec import Struct

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.store.port import Put
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Chat

_DAY = 86400
_INCIDENT = "gateway/incident"


class _Violation(Struct, frozen=True):
    rule: str
    chat: Chat
    language: str
    team: str | None


class _Count(Struct):
    latest: list[tuple[float, str]] = []
    handed_over: float | None = None


def report(turn: Turn, person: str, rule: str, chat: Chat, language: str, team: str | None) -> None:
    turn.post(streams.violation_stream(person), _Violation(rule, chat, language, team))


async def work(turn: Turn) -> None:
    services, person = turn.services, streams.subject_of(turn.stream)
    limits, now = services.workspace.gateway.spec.handover, services.steady()
    count = msgspec.json.decode(turn.pending.state, type=_Count) if turn.pending.state else _Count()
    for item in await turn.unread():
        turn.consume(item)
        violation = msgspec.json.decode(item.body, type=_Violation)
        # People have this one already, who must not keep the whole bot's rate up single-handed.
        if count.handed_over is not None and now - count.handed_over < _DAY:
            continue
        count.latest = [*(each for each in count.latest if now - each[0] < _DAY), (now, violation.rule)]
        if common := services.traffic.add_violation(limits):
            await _raise_incident(turn, *common)
        if common or len(count.latest) >= limits.violations:
            _hand_over(turn, person, violation, [rule for _, rule in count.latest])
            count = _Count(handed_over=now)
    turn.pending.state, turn.pending.owner = encode(count), person
    await turn.commit(Point.REST)


async def _raise_incident(turn: Turn, violations: int, replies: int) -> None:
    services, workspace, now = turn.services, turn.services.workspace, turn.services.steady()
    record = await services.store.get(_INCIDENT)
    if record and now - float(record.body) < _DAY:
        return
    turn.pending.puts.append(Put(_INCIDENT, encode(now), record.version if record else 0))
    services.log.error("violations are common", violations=violations, replies=replies)
    summary = workspace.words("ticket_incident", workspace.language, violations=violations, replies=replies)
    opening.open_ticket(turn, Ticket(turn.new_id(), workspace.gateway.spec.review, workspace.language, summary))


def _hand_over(turn: Turn, person: str, last: _Violation, rules: list[str]) -> None:
    workspace, id = turn.services.workspace, turn.new_id()
    turn.services.log.warning("handed over for violations", person=person, violations=len(rules))
    if not workspace.teams:
        turn.notify(last.chat, last.language, "no_team")
        return
    values = {
        "count": len(rules),
        "rules": [workspace.words(f"rule_{rule}", last.language) for rule in dict.fromkeys(rules)],
    }
    summary = workspace.phrases["ticket_violations"].text(values, turn.services.voice(last.language))
    team, stream = workspace.gateway.spec.review or last.team, streams.conversation_stream(person, last.chat)
    opening.open_ticket(turn, Ticket(id, team, last.language, summary, person, last.chat, stream))
    turn.post(stream, mail.Handover(id, mail.Custody.BOT))
    turn.notify(last.chat, last.language, "person_called", number=opening.number(id))
