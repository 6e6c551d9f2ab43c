"""A ticket during one turn: who has it, how it looks, and how it speaks to its team and its requester."""

import msgspec
from msgspec import Struct

from sayso.bot import mail
from sayso.bot.clock import until_reminder
from sayso.bot.gateway.veil import reworded
from sayso.bot.intake import prompts
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.bot.turn import Turn
from sayso.core.messages import Button, Chat, File, Kind, Message, Style
from sayso.core.people import Person
from sayso.tools.masking import mask

CLAIM, REASSIGN, HAND_BACK, RESOLVE, REOPEN = "claim", "reassign", "hand_back", "resolve", "reopen"
HAPPENED, DID_NOT_HAPPEN, UNDONE = "happened", "did_not_happen", "undone"
SEND, DISCARD = "send", "discard"
_BUTTONS = [SEND, DISCARD, CLAIM, REASSIGN, HAND_BACK, RESOLVE, REOPEN, HAPPENED, DID_NOT_HAPPEN, UNDONE]
_WITHOUT_TEAM = 1800
_NO_FACTS = {"said": [], "trace": [], "failure": "", "done": [], "stuck": [], "undone": [], "not_done": []}


class State(Struct, omit_defaults=True):
    ticket: Ticket
    teams: list[str] = []
    """Those that it has gone to, the latest last."""
    copies: list[tuple[Chat, str]] = []
    """Its message in each chat."""
    owner: str = ""
    held: bool = False
    """Its owner has the requester's conversation."""
    closed: bool = False
    status: str = ""
    """The last thing that was done to it, in words."""
    verdict_given: bool = False
    reminders: int = 0
    brief: Message | None = None
    """What its team's agent has to show of the requester."""
    suggestion: Message | None = None
    """The latest reply that the agent has suggested, until it is sent."""
    rating: str = ""


class Desk:
    def __init__(self, turn: Turn, state: State) -> None:
        self.turn = turn
        self.state = state
        self.ticket = state.ticket
        self.services = turn.services
        self.workspace = turn.services.workspace
        self.voice = turn.services.voice(state.ticket.language)
        self.number = opening.number(state.ticket.id)
        self.requester = self.workspace.people.by_id(state.ticket.requester)

    @property
    def needs_verdict(self) -> bool:
        return self.ticket.provable_at is not None and not self.state.verdict_given

    @property
    def needs_review(self) -> bool:
        return self.ticket.draft is not None and not self.state.verdict_given

    def phrase(self, key: str, /, **values: object) -> str:
        return self.workspace.phrases[key].text({"number": self.number, **values}, self.voice)

    def members(self) -> list[Person]:
        """Who may act on it. In a workspace with no team that is the requester."""
        roles = {team.role for name in self.state.teams if (team := self.workspace.team(name))}
        return [each for each in self.workspace.people if roles & each.roles] if roles else [self.requester]

    def give_to(self, name: str | None) -> None:
        """Post it in the team's chats or, where the team has none, to its members who are on duty."""
        services, team = self.services, self.workspace.team(name)
        if team:
            self.state.teams.append(next(key for key, each in self.workspace.teams.items() if each is team))
        platform = self.ticket.chat.platform if self.ticket.chat else ""
        chats = services.chats_of(team.chat, team.role, platform) if team else []
        services.log.warning("ticket posted", ticket=self.number, team=name, chats=len(chats))
        for chat in chats or filter(None, [None if self.needs_review else self.ticket.chat]):
            self.post_in(chat)

    def post_in(self, chat: Chat) -> None:
        if all(chat != known for known, _ in self.state.copies):
            message = self._face(self.turn.new_id())
            self.state.copies.append((chat, message.id))
            # Its buttons change with its state, so a press of any of them is passed on.
            prompt = prompts.Prompt(message.id, chat, _BUTTONS, self.turn.stream, self.ticket.id)
            self.turn.pending.puts.append(prompts.put_prompt(prompt))
            # In the requester's own chat its thread is theirs too, so nothing said there could be internal.
            ticket = "" if chat == self.ticket.chat else self.ticket.id
            self.turn.deliver(mail.Delivery(chat, self._shown_in(chat, message), final=False, ticket=ticket))
        else:
            # An edit alerts nobody.
            under = next(id for known, id in self.state.copies if known == chat)
            self.turn.deliver(
                mail.Delivery(chat, self.message(Kind.TICKET, "ticket_reminder", owner=None), under=under)
            )

    def update(self, status: str, person: Person | None = None, /, **values: object) -> None:
        """Say on each copy what has happened to it."""
        self.state.status = self.phrase(
            status, name=person and person.name, at=self.services.moment().isoformat(), **values
        )
        for chat, id in self.state.copies:
            self.turn.deliver(mail.Delivery(chat, self._shown_in(chat, self._face(id)), replaces=True, final=False))

    def _shown_in(self, chat: Chat, message: Message) -> Message:
        """A team's chat may have personal details. The group that the requester wrote in may not."""
        return reworded(message, mask) if chat == self.ticket.chat and not chat.private else message

    def _face(self, id: str) -> Message:
        state, ticket = self.state, self.ticket
        ids = (
            [HAPPENED, DID_NOT_HAPPEN]
            if self.needs_verdict
            else [UNDONE]
            if ticket.hanging and not state.verdict_given
            else []
        )
        ids += [HAND_BACK] if state.held else [CLAIM] if ticket.chat or not state.owner else []
        ids += [REASSIGN] if self.needs_verdict else [REASSIGN, RESOLVE]
        ids = [SEND, DISCARD, REASSIGN] if self.needs_review else ids
        buttons = tuple(
            Button(each, self.phrase(f"button_{each}"), Style.PRIMARY if each == CLAIM else Style.PLAIN)
            for each in ([REOPEN] if state.closed else ids)
        )
        values = _NO_FACTS | ticket.facts | {"number": self.number, "summary": ticket.summary, "status": state.status}
        values["requester"] = self.requester.name if ticket.chat else None
        return self.workspace.phrases["ticket"].message(id, Kind.TICKET, values, self.voice, buttons)

    def message(self, kind: Kind, phrase: str, files: tuple[File, ...] = (), /, **values: object) -> Message:
        message = self.workspace.phrases[phrase].message(
            self.turn.new_id(), kind, {"number": self.number, **values}, self.voice
        )
        return msgspec.structs.replace(message, files=files)

    def tell_team(self, phrase: str, files: tuple[File, ...] = (), /, **values: object) -> None:
        for chat, id in self.state.copies:
            message = self._shown_in(chat, self.message(Kind.TICKET, phrase, files, **values))
            self.turn.deliver(mail.Delivery(chat, message, under=id, heading=self.phrase("ticket_heading")))

    def tell_requester(self, phrase: str, /, **values: object) -> None:
        if self.ticket.chat:
            self.turn.send(self.ticket.chat, self.message(Kind.NOTICE, phrase, **values))

    def hand(self, custody: mail.Custody) -> None:
        self.state.held = custody is mail.Custody.PERSON and bool(self.ticket.stream)
        if self.ticket.stream:
            self.turn.post(self.ticket.stream, mail.Handover(self.ticket.id, custody))

    def claim(self, person: Person, by: Person | None = None) -> None:
        """`by` is who gave it to them, if they did not take it themselves."""
        self.state.owner, self.state.reminders = person.id, 0
        self.hand(mail.Custody.PERSON)
        self.update("ticket_assigned" if by else "ticket_claimed", person, by=by and by.name)
        self.tell_requester("person_joined", name=person.name)
        self.set_timer()

    def set_timer(self) -> None:
        """A team has its `respond` time to claim it, and then its `idle` time between words, in working hours."""
        state, services = self.state, self.services
        team = self.workspace.team(state.teams[-1] if state.teams else None)
        seconds = (team.idle if state.owner else team.respond) if team else _WITHOUT_TEAM
        seconds = until_reminder(seconds, state.reminders)
        now = services.steady()
        due = (
            team.hours.after(services.moment(now), seconds, self.workspace.rota.closed)
            if team and team.hours
            else now + seconds
        )
        self.turn.wake(self.ticket.id, due)

    def opens(self) -> str | None:
        """When the team that has it is next at work, if it is not now."""
        team, now = self.workspace.team(self.state.teams[-1] if self.state.teams else None), self.services.moment()
        opens = team.hours.opens(now, self.workspace.rota.closed) if team and team.hours else now
        return opens.isoformat() if opens > now else None
