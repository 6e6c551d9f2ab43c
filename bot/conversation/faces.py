"""What a card says, and who is shown it."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from sayso.agents.quorum import Quorum
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Card, Write
from sayso.bot.intake.codes import CONFIRM, REJECT, code_of
from sayso.core.json import Json
from sayso.core.messages import Button, Chat, Kind, Message, Style, Text
from sayso.core.people import Person
from sayso.tools.approval import MANAGER, REQUESTER, Need
from sayso.tools.contract import Tool
from sayso.tools.language.evaluation import Scope
from sayso.tools.language.voice import Voice


def scope_of(write: Write, tool: Tool, results: Sequence[Json]) -> Scope:
    """What an approval's expressions and wording may use."""
    scope = {each.id: results[index] for index, each in enumerate(tool.requires) if each.id} if results else {}
    scope["input"] = write.args
    return scope


def quorum(running: Running, needs: Sequence[Need], requester: Person) -> Quorum:
    rota, services = running.workspace.rota, running.services
    return Quorum(needs, requester, lambda person: rota.covered_by(person, services.moment()) if rota.leaves else ())


def who(running: Running, places: Sequence[Need], voice: Voice, requester: Person | None = None) -> str:
    """The people who are needed, in words. `places` has a need once for each person."""
    workspace, requester, names = running.workspace, requester or running.talk.person, []
    for need, same in groupby(places):
        if need.by == REQUESTER:
            names.append(requester.name)
        elif need.by == MANAGER and requester.manager:
            names.append(workspace.people.by_id(requester.manager).name)
        else:
            role = workspace.role_title(need.by, voice)
            names.append(
                workspace.words("with_role", voice.language, role=role, count=len(list(same)), scope=need.scope)
            )
    return names[0] if len(names) == 1 else voice.join(names)


def face(
    running: Running, id: str, write: Write, tool: Tool, card: Card, needed: str, voice: Voice, results: Sequence[Json]
) -> Message:
    """`needed` is who must confirm it, in words."""
    assert tool.approval
    workspace, scope = running.workspace, scope_of(write, tool, results)
    met = zip(tool.requires, results, strict=True)
    values = {
        "action": tool.action(write.args, voice),
        "preview": tool.approval.preview.render(scope, voice),
        "details": [f"{name}: {voice.text(value)}" for name, value in tool.unshown(write.args, voice).items()],
        "risk": tool.approval.risk.render(scope, voice),
        "checked": [
            text for each, result in met if (text := each.met.render({"input": write.args, "result": result}, voice))
        ],
        "requester": running.talk.person.name,
        "who": needed,
        "expires": running.services.by_clock(card.expires).isoformat(),
    }
    buttons = (
        Button(CONFIRM, workspace.words("button_confirm", voice.language), Style.PRIMARY),
        Button(REJECT, workspace.words("button_reject", voice.language), Style.DANGER),
    )
    message = workspace.phrases["card"].message(id, Kind.CARD, values, voice, buttons)
    how = workspace.phrases["card_code"].text({"code": code_of(card.id)}, voice)
    return replace(message, blocks=(*message.blocks, Text(how)))


def noted(card: Message, note: str, *, closed: bool) -> Message:
    """A closed card loses its buttons, and its last line, which has its code."""
    if closed:
        return replace(card, blocks=(*card.blocks[:-1], Text(note)), buttons=())
    return replace(card, blocks=(*card.blocks, Text(note)))


def audience(running: Running, quorum: Quorum, confirmed: Sequence[Person]) -> list[tuple[Person, Chat]] | None:
    """Those who are to get the card privately, besides the requester's chat. None if too few can be reached.

    They are the ones on duty, if that is enough; else the ones who are not away; else all.
    """
    services, chat, rota, requester = running.services, running.run.chat, running.workspace.rota, running.talk.person
    missing = quorum.missing(settled := [*confirmed, *([] if requester in confirmed else [requester])])
    if not missing:
        return []
    directs: dict[str, Chat] = {}
    reachable = []
    for person in running.workspace.people:
        if (
            person not in settled
            and quorum.fits_any(missing, person)
            and (direct := services.direct(person, chat.platform))
        ):
            directs[person.id] = direct
            reachable.append(person)
    groups = [reachable]
    if picked := bool(rota.shifts or rota.leaves):
        now = services.moment()
        groups[:0] = [
            [p for p in reachable if rota.is_on_duty(p, now)],
            [p for p in reachable if not rota.is_away(p, now)],
        ]
    for chosen in groups:
        if not quorum.missing([*settled, *chosen]):
            break
    else:
        return None
    # In a group the holders of a role see the card there, unless it is for some of them in particular.
    # Nor does the group's copy show personal details that the requester typed.
    seen_there = not (chat.private or picked or running.turn.veil or any(need.by == MANAGER for need in missing))
    return [(each, directs[each.id]) for each in chosen if not (seen_there and chat.platform in each.accounts)]
