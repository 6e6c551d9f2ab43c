"""A conversation's dealings with people: asking for one, and passing messages to and from a ticket."""

from sayso.agents.agent import Agent
from sayso.bot import mail, streams
from sayso.bot.conversation.talk import Talk
from sayso.bot.journal import Explained, Rested, Status
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.core.messages import Said


def note_custody(talk: Talk, news: mail.Handover) -> None:
    talk.state.tickets.pop(news.ticket, None)
    if news.custody is not mail.Custody.CLOSED:
        talk.state.tickets[news.ticket] = news.custody is mail.Custody.PERSON


def forward(talk: Talk, said: Said) -> None:
    talk.turn.post(streams.ticket_stream(talk.state.ticket), mail.Spoke(talk.person.id, said, as_requester=True))


def call_person(talk: Talk, said: Said, agents: list[Agent], why: str) -> None:
    """`why` is the phrase for the ticket's summary."""
    state, turn, workspace = talk.state, talk.turn, talk.services.workspace
    if not workspace.teams:
        turn.notify(said.chat, talk.language, "no_team")
        return
    if state.ticket:
        forward(talk, said)
    else:
        summary = workspace.words(why, talk.language)
        team = state.team or next((agent.spec.team for agent in agents if agent.spec.team), None)
        trace = [f"{mark} {line}" for run in state.runs for mark, line in run.trace]
        facts = {
            "said": state.recent,
            "trace": trace,
            "done": [each.exactly for run in state.runs for each in run.done],
        }
        state.tickets[turn.new_id()] = False
        opening.open_ticket(
            turn, Ticket(state.ticket, team, talk.language, summary, talk.person.id, said.chat, turn.stream, facts)
        )
    turn.notify(said.chat, talk.language, "person_called", number=opening.number(state.ticket))
    turn.record(turn.new_id(), Rested(turn.stream, "chat.human", {}, Status.ESCALATED, step=why))


async def reply(talk: Talk, said: Said, number: str) -> bool:
    """Pass on a reply that was written outside its ticket's thread. False if the writer is in no team."""
    services = talk.services
    if all(team.role not in talk.person.roles for team in services.workspace.teams.values()):
        return False
    if number:
        found = await opening.numbered(services.store, number)
    elif said.quote:
        found = await opening.quoted(services.store, said.quote)
    else:
        found = await opening.held_by(services.store, talk.person.id)
    if len(found) == 1:
        talk.turn.post(streams.ticket_stream(found[0]), mail.Spoke(talk.person.id, said))
    else:
        talk.turn.notify(said.chat, talk.language, "which_ticket")
    return True


def _pending(talk: Talk) -> list[mail.Why]:
    talk.state.whys = [why for why in talk.state.whys if why.until > talk.services.steady()]
    return talk.state.whys


def ask_reason(talk: Talk, why: mail.Why) -> None:
    """The person has rejected a card."""
    _pending(talk).append(why)
    talk.turn.notify(why.pressed_in, talk.language, "say_why", requester=why.requester, number=opening.number(why.run))


def give_reason(talk: Talk, id: str, said: Said, number: str, reason: str) -> bool:
    """Tell a requester why their card was rejected. `id` is the message's key. False if no reason is wanted."""
    if not (pending := _pending(talk)):
        return False
    meant = [why for why in pending if number in ("", opening.number(why.run))]
    if len(meant) != 1:
        cards = [{"number": opening.number(why.run), "requester": why.requester} for why in pending]
        talk.turn.notify(said.chat, talk.language, "which_rejection", cards=cards)
        return True
    why = meant[0]
    pending.remove(why)
    talk.turn.record(why.run, Explained(talk.person.id, id))
    talk.turn.notify(why.chat, why.language, "reason_given", name=talk.person.name, action=why.action, reason=reason)
    if why.chat != said.chat:
        talk.turn.notify(said.chat, talk.language, "reason_passed_on", requester=why.requester)
    return True
