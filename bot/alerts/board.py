"""The alerts during one turn."""

import msgspec

from sayso.bot.alerts.state import Chore, Episode, Room, State
from sayso.bot.intake import prompts
from sayso.bot.mail import Delivery, Request
from sayso.bot.store.port import Put
from sayso.bot.triggers import timers
from sayso.bot.turn import Turn, encode
from sayso.bot.workspace.alerts import Alert
from sayso.core.messages import Button, Kind, Message, Style

_STATE = msgspec.json.Decoder(State)
_EPISODE = msgspec.json.Decoder(Episode)


class Board:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.services = turn.services
        self.workspace = turn.services.workspace
        self.now = turn.services.clock.now()
        self.state = _STATE.decode(turn.pending.state) if turn.pending.state else State()
        self._episodes: dict[str, Episode | None] = {}
        self._records: dict[str, Put] = {}
        if (back := self.state.looked - self.now) > 0:
            self._set_back(back)
        self.state.looked = self.now

    def _set_back(self, seconds: float) -> None:
        """What was to wait a few seconds must not wait for the clock to catch up."""
        state = self.state
        for chore in (Chore.DRAW, Chore.DIGEST, Chore.HEARTBEAT):
            state.agenda[chore] = {key: due - seconds for key, due in state.agenda.get(chore, {}).items()}
        state.announced = {key: [at - seconds for at in times] for key, times in state.announced.items()}
        state.digested = {key: at - seconds for key, at in state.digested.items()}

    async def episode(self, id: str) -> Episode | None:
        """Whatever is changed in it is saved."""
        if id not in self._episodes:
            record = await self.services.store.get(f"episode/{id}")
            self._episodes[id] = _EPISODE.decode(record.body) if record else None
        return self._episodes[id]

    def keep(self, id: str, episode: Episode | None) -> None:
        self._episodes[id] = episode

    def plan(self, chore: Chore, key: str, due: float) -> None:
        self.state.agenda.setdefault(chore, {})[key] = due

    def planned(self, chore: Chore) -> dict[str, float]:
        return self.state.agenda.setdefault(chore, {})

    def take_due(self, chore: Chore) -> list[str]:
        planned = self.planned(chore)
        due = [key for key, at in planned.items() if at <= self.now]
        for key in due:
            del planned[key]
        return due

    def room(self, alert: Alert, subject: str) -> Room | None:
        """That of the subject's group, if its platform is running, and else the alert's own."""
        person, group = self.workspace.people.by_id(alert.spec.person), alert.spec.groups.get(alert.group_of(subject))
        own = group.chat if group and not group.chat.keys().isdisjoint(self.services.adapters) else alert.spec.chat
        if (chat := self.services.chat_of(person, own)) is None:
            self.services.log.error("alert has no chat", alert=alert.name)
            return None
        return Room(chat, (group and group.language) or person.language or self.workspace.language)

    def time(self, at: float) -> str:
        return self.services.moment(at).isoformat()

    def called(self, alert: str, language: str) -> str:
        """The workspace's word for its events."""
        found = self.workspace.alerts.get(alert)
        return (found and found.called.render({}, self.services.voice(language))) or self.phrase(language, "events")

    def phrase(self, language: str, key: str, /, **values: object) -> str:
        return self.workspace.phrases[f"alert_{key}"].text(values, self.services.voice(language))

    def button(self, language: str, id: str, style: Style = Style.PLAIN, /, **values: object) -> Button:
        return Button(id, self.phrase(language, f"button_{id}", **values), style)

    def message(self, id: str, language: str, key: str, *buttons: Button, **values: object) -> Message:
        wording = self.workspace.phrases[f"alert_{key}"]
        return wording.message(id, Kind.NOTICE, values, self.services.voice(language), buttons)

    def show(
        self,
        room: Room,
        message: Message,
        *,
        again: bool = False,
        final: bool = False,
        offers: dict[str, Request] | None = None,
    ) -> None:
        """Its buttons lead back here, with its id for their subject, unless they are `offers`."""
        if message.buttons:
            put = prompts.put(room.chat, message, self.turn.stream, message.id, offers)
            self._records[put.key] = put
        self.turn.deliver(Delivery(room.chat, message, replaces=again, final=final))

    def save(self) -> None:
        pending = self.turn.pending
        pending.puts += self._records.values()
        pending.puts += [Put(f"episode/{id}", encode(each) if each else None) for id, each in self._episodes.items()]
        pending.state = encode(self.state)
        if dues := [due for planned in self.state.agenda.values() for due in planned.values()]:
            timers.again_at(self.turn, min(dues))
