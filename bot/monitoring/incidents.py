"""An incident: one kind of trouble with the bot itself, from the message that raises it to the word that it is over."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from sayso.bot import mail
from sayso.bot.clock import LONGEST_SILENCE, until_reminder
from sayso.bot.intake import prompts
from sayso.bot.monitoring import clues
from sayso.bot.monitoring.figures import Figure, Share
from sayso.bot.monitoring.spec import Level
from sayso.bot.monitoring.trends import WHOLE, Trends, Trouble
from sayso.bot.store.port import Put, Reader
from sayso.bot.turn import Turn, encode
from sayso.core.json import JsonObject
from sayso.core.messages import Button, Chat, Kind, Message, Style

_OPEN = "incidents"
_TAKE = "take"
_CALM_SECONDS = 600
_NEWS_SECONDS = 900
_MOST_LISTED = 4


class Incident(Struct, omit_defaults=True):
    id: str
    signal: str
    level: Level
    began: float
    subjects: list[str]
    """All that people have been told of."""
    told_at: float = 0
    climbs_at: float = 0
    reminders: int = 0
    calm_at: float | None = None
    """Since when nothing has been off its target."""
    owner: str = ""
    status: str = ""
    facts: JsonObject = {}
    copies: list[tuple[Chat, str]] = []


async def all_open(store: Reader) -> list[Incident]:
    record = await store.get(_OPEN)
    return msgspec.json.decode(record.body, type=list[Incident]) if record else []


def keep_open(turn: Turn, incidents: Sequence[Incident]) -> None:
    turn.pending.puts.append(Put(_OPEN, encode(incidents) if incidents else None))


class Handler:
    """An incident during one turn."""

    def __init__(self, turn: Turn, incident: Incident, known: clues.Known) -> None:
        self._turn, self._incident, self._known = turn, incident, known
        self._services, self._workspace = turn.services, turn.services.workspace
        self._spec, self._now = self._workspace.monitoring, turn.services.steady()
        self._voice = turn.services.voice(self._workspace.language)

    async def follow(self, trends: Trends) -> float | None:
        """Say what is due. Returns when to look again, or None once it is over."""
        incident, now = self._incident, self._now
        troubles = trends.troubles(incident.signal, self._spec, incident.subjects)
        if not self._spec.first_level(incident.signal):
            self._close("switched_off")
            return None
        if not troubles:
            incident.calm_at = incident.calm_at or now
            if now < incident.calm_at + _CALM_SECONDS:
                return incident.calm_at + _CALM_SECONDS
            recovered = any(trends.share(incident.signal, subject).of for subject in incident.subjects)
            self._close("over" if recovered or incident.signal not in set(Figure) else "gone_quiet")
            return None
        incident.calm_at = None
        spread = any(each.subject not in (*incident.subjects, WHOLE) for each in troubles)
        if not incident.owner and now >= incident.climbs_at:
            self._climb()
            await self._post(troubles)
        elif spread and now >= incident.told_at + _NEWS_SECONDS:
            await self._post(troubles, "spread")
        dues = [trends.next_change(incident.signal, now), None if incident.owner else incident.climbs_at]
        return min([now + LONGEST_SILENCE, *filter(None, [*dues, spread and incident.told_at + _NEWS_SECONDS])])

    def press(self, press: mail.Press) -> None:
        """Whoever is known and in one of its group chats may take it, as may those who have one of its roles."""
        incident, person = self._incident, self._workspace.people.by_id(press.person)
        language, where = person.language or self._workspace.language, (press.chat.platform, press.chat.id)
        is_there = not person.stranger and any((chat.platform, chat.id) == where for chat, _ in incident.copies)
        if not (is_there or any(person.holds(self._spec.level(level).role) for level in Level)):
            self._turn.notify(press.chat, language, "not_yours")
        elif incident.owner:
            self._turn.notify(press.chat, language, "incident_has_owner", name=self._name())
        else:
            incident.owner = person.id
            self._update(self._say("taken", name=person.name))
            self._services.log.info("incident taken", incident=incident.id, signal=incident.signal)

    def _climb(self) -> None:
        """From the highest level it can only remind, and does so ever less often."""
        incident, levels = self._incident, list(Level)
        if incident.told_at:
            incident.reminders += incident.level is levels[-1]
            incident.level = levels[min(levels.index(incident.level) + 1, len(levels) - 1)]
            incident.status = self._say("unanswered", since=self._services.moment(incident.began).isoformat())
        seconds = self._spec.respond(incident.level)
        incident.climbs_at = self._now + until_reminder(seconds, incident.reminders)

    async def _post(self, troubles: Sequence[Trouble], news: str = "still_open") -> None:
        incident, turn = self._incident, self._turn
        incident.told_at = self._now
        incident.subjects = list(dict.fromkeys([*incident.subjects, *(each.subject for each in troubles)]))
        incident.facts = await clues.gather(self._services, incident.signal, troubles, self._known, self._voice)
        troubles = [each for each in troubles if each.subject != WHOLE] or troubles
        incident.facts["troubles"] = [self._line(each) for each in troubles[:_MOST_LISTED]]
        incident.facts["more"] = len(troubles[_MOST_LISTED:])
        self._update(incident.status)
        chats, copies = self._chats(), dict(incident.copies)
        self._services.log.error(
            "incident", incident=incident.id, signal=incident.signal, severity=incident.level, chats=len(chats)
        )
        for chat in chats:
            if chat in copies:
                # An edit alerts nobody.
                turn.deliver(mail.Delivery(chat, self._message(news), under=copies[chat]))
            else:
                face = self._face(turn.new_id())
                incident.copies.append((chat, face.id))
                turn.pending.puts.append(prompts.put(chat, face, turn.stream, incident.id))
                turn.deliver(mail.Delivery(chat, face, final=False))

    def _chats(self) -> list[Chat]:
        """The level's own, else its role's people, else those of the team that takes the bot's own tickets."""
        services, team = self._services, self._workspace.team(None)
        level = self._spec.level(self._incident.level)
        return services.chats_of(level.chat, level.role) or (services.chats_of(team.chat, team.role) if team else [])

    def _close(self, how: str) -> None:
        incident = self._incident
        self._services.log.info("incident is over", incident=incident.id, signal=incident.signal)
        seconds = (incident.calm_at or self._now) - incident.began
        word = self._message(how, seconds=seconds)
        self._update(word.plain(), closed=True)
        for chat, id in incident.copies:
            self._turn.deliver(mail.Delivery(chat, self._message(how, seconds=seconds), under=id))

    def _update(self, status: str, *, closed: bool = False) -> None:
        self._incident.status = status
        for chat, id in self._incident.copies:
            self._turn.deliver(mail.Delivery(chat, self._face(id, closed), replaces=True, final=closed))

    def _face(self, id: str, closed: bool = False) -> Message:
        incident = self._incident
        buttons = () if closed or incident.owner else (Button(_TAKE, self._say("button"), Style.PRIMARY),)
        values = self._values() | {"status": incident.status}
        return self._workspace.phrases["incident"].message(id, Kind.TICKET, values, self._voice, buttons)

    def _message(self, phrase: str, /, **values: object) -> Message:
        wording = self._workspace.phrases[f"incident_{phrase}"]
        return wording.message(self._turn.new_id(), Kind.TICKET, self._values() | values, self._voice)

    def _values(self) -> JsonObject:
        incident = self._incident
        return incident.facts | {"level": self._say(incident.level), "what": self._say(f"of_{incident.signal}")}

    def _line(self, trouble: Trouble) -> str:
        signal, since = self._incident.signal, self._services.moment(trouble.since).isoformat()
        name = clues.title(self._services, trouble.subject, self._voice) or self._say("whole")
        if signal not in set(Figure):
            return self._say(signal, name=name, since=since, seconds=self._spec.queue_age)
        share, target = trouble.share, self._spec.target(Figure(signal))
        values = {"count": share.count, "of": share.of, "value": _percent(share), "target": f"{100 * target:g}%"}
        return self._say("share", name=name, since=since, limit=signal == Figure.REFLECTION_RATE, **values)

    def _name(self) -> str:
        return self._workspace.people.by_id(self._incident.owner).name

    def _say(self, phrase: str, /, **values: object) -> str:
        values["at"] = self._services.moment().isoformat()
        return self._workspace.phrases[f"incident_{phrase}"].text(values, self._voice)


def _percent(share: Share) -> str:
    """Rounded down, so that 99.79% does not read as its target of 99.8%."""
    return f"{1000 * share.count // share.of / 10:g}%"
