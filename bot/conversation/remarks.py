"""What people say to the bot itself: greetings, "stop", a call for a person, and an admin's commands."""

from sayso.agents.agent import Agent
from sayso.agents.parser.chat import Remark
from sayso.bot import suggestions, switches
from sayso.bot.conversation import cards, handover, notebook, requests
from sayso.bot.conversation.talk import Talk
from sayso.bot.journal import Rested, Started, Status, events_of
from sayso.bot.monitoring import findings
from sayso.core.messages import Kind, Said


async def answer(talk: Talk, said: Said, remark: Remark, agents: list[Agent]) -> None:
    turn = talk.turn
    match remark:
        case Remark.PAUSE | Remark.RESUME | Remark.FINDINGS:
            await _administer(talk, said, remark)
        case Remark.WHOAMI:
            person = talk.person
            roles = person.written_roles()
            values = {"name": person.name, "id": person.id, "account": said.account, "stranger": person.stranger}
            values["chat"] = "" if said.chat.private else said.chat.id
            _say(talk, said, remark, "whoami", **values, roles=roles, agents=[agent.name for agent in agents])
        case Remark.MEMORY:
            await notebook.show(talk, said.chat)
        case Remark.ERASE:
            await notebook.erase(talk, said.chat)
        case _ if not agents:
            turn_away(talk, said)
        case Remark.STOP:
            await requests.withdraw(talk, said)
        case Remark.HUMAN:
            handover.call_person(talk, said, agents, "ticket_person_wanted")
        case Remark.ASSENT:
            turn.notify(
                said.chat, talk.language, "press_the_card" if any(map(cards.is_open, talk.state.runs)) else "noted"
            )
        case Remark.WHY:
            await _explain(talk, said)
        case Remark.GREETING | Remark.HELP | Remark.THANKS:
            examples = suggestions.examples(agents, talk.language, await suggestions.real_things(talk.services, agents))
            _say(talk, said, remark, "thanks" if remark is Remark.THANKS else "help", examples=examples)


def _say(talk: Talk, said: Said, remark: Remark, phrase: str, /, **values: object) -> None:
    turn, wording = talk.turn, talk.services.workspace.phrases[phrase]
    turn.send(said.chat, wording.message(turn.new_id(), Kind.ANSWER, values, talk.services.voice(talk.language)))
    turn.record(turn.new_id(), Rested(turn.stream, remark, {}, Status.DONE))


async def _explain(talk: Talk, said: Said) -> None:
    """From the journal of the newest run, open or ended. It holds nothing personal."""
    state, workspace = talk.state, talk.services.workspace
    run = max([*(each.id for each in state.runs), state.last.run if state.last else ""])
    events = [event for entry in await talk.services.store.tail(run=run) for event in events_of(entry)] if run else []
    started = next((event for event in events if isinstance(event, Started)), None)
    if started is None:
        _say(talk, said, Remark.WHY, "nothing_to_explain")
        return
    agent, _, name = started.intent.partition(".")
    flow = workspace.agents[agent].flows.get(name) if agent in workspace.agents else None
    slots = next((event.slots for event in reversed(events) if isinstance(event, Rested)), {})
    values = {
        "title": (flow and flow.title.render({}, talk.services.voice(talk.language))) or name.replace("_", " "),
        "slots": [value for key, value in slots.items() if key not in ("since", "until")],
        "layer": started.layer,
        "sure": round(100 * started.confidence),
        "steps": [event.human_readable_trace for event in events if event.human_readable_trace],
    }
    _say(talk, said, Remark.WHY, "why", **values)


async def _administer(talk: Talk, said: Said, remark: Remark) -> None:
    turn, allowed = talk.turn, talk.person.holds(switches.ADMIN)
    turn.record(turn.new_id(), Rested(turn.stream, remark, {}, Status.DONE if allowed else Status.REFUSED))
    if not allowed:
        turn.notify(said.chat, talk.language, "not_yours")
    elif remark is Remark.FINDINGS:
        await findings.show(turn, said.chat, talk.language)
    else:
        switches.pause_writes(turn, talk.person.id if remark is Remark.PAUSE else None)
        turn.notify(said.chat, talk.language, "writes_paused" if remark is Remark.PAUSE else "writes_resumed")


def turn_away(talk: Talk, said: Said) -> None:
    talk.turn.notify(said.chat, talk.language, "no_access", stranger=talk.person.stranger, account=said.account)
