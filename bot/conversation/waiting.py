"""The open cards of tools whose approval is `listed`, so that one person's flow can see and confirm another's."""

import msgspec
from msgspec import Struct

from sayso.bot import mail, streams
from sayso.bot.conversation import faces
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Card, Write
from sayso.bot.intake.codes import CONFIRM
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Put
from sayso.bot.turn import Turn, encode
from sayso.core.json import JsonObject
from sayso.tools.approval import Need

_BY_TOOL = "card"


class _Open(Struct):
    id: str
    stream: str
    input: JsonObject
    """As the journal has it."""
    needs: list[Need]
    approvers: list[str]
    expires: float


_DECODER = msgspec.json.Decoder(_Open)


def note(running: Running, write: Write, card: Card, *, closed: bool = False) -> None:
    turn, tool, key = running.turn, running.workspace.tools.get(write.tool), f"card/{card.id}"
    if not (tool and tool.approval and tool.approval.spec.listed):
        return
    args = tool.public(tool.spec.input, write.args)
    body = encode(_Open(card.id, turn.stream, args, card.needs, card.approvers, card.expires))
    turn.pending.puts = [put for put in turn.pending.puts if put.key != key]
    turn.pending.puts.append(
        Put(key, None) if closed else Put(key, body, terms=((_BY_TOOL, f"{tool.name} {card.id}"),))
    )


async def listed(running: Running, tool: str) -> list[JsonObject]:
    """Those that the person asked for or has a say in, oldest first."""
    services, people, person = running.services, running.workspace.people, running.talk.person
    found = []
    async for record in scan_all(services.store, _BY_TOOL, f"{tool} "):
        card = _DECODER.decode(record.body)
        requester = people.by_id(streams.subject_of(card.stream))
        quorum, own = faces.quorum(running, card.needs, requester), requester.id == person.id
        if card.expires > services.steady() and (own or quorum.admits(person)):
            missing = quorum.missing(confirmed := [people.by_id(id) for id in card.approvers])
            wanted = person.id not in card.approvers and len(quorum.missing([*confirmed, person])) < len(missing)
            found.append(
                {
                    "id": card.id,
                    "input": card.input,
                    "may_confirm": wanted,
                    "confirmed": [each.name for each in confirmed],
                    "needs": faces.who(running, missing, running.voice, requester),
                }
            )
    return found


async def confirm(turn: Turn, cards: list[str], pressed: mail.Press) -> bool:
    """As if the person had pressed Confirm on each. False if none is still open."""
    found = [_DECODER.decode(record.body) for id in cards if (record := await turn.services.store.get(f"card/{id}"))]
    for card in found:
        turn.post(card.stream, mail.Press(pressed.person, pressed.chat, card.id, CONFIRM))
    return bool(found)
