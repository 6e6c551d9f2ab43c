"""Approval cards: posting one, reminding of it, taking a press, and closing it."""

import contextlib
from collections.abc import Sequence

import msgspec

from sayso.agents.quorum import Quorum
from sayso.agents.steps import Call
from sayso.bot import mail, streams, switches
from sayso.bot.clock import LONGEST_SILENCE
from sayso.bot.conversation import endings, faces, replies, waiting
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Card, Copy, Ending, Run, Stage, Write
from sayso.bot.intake import prompts
from sayso.bot.intake.codes import CONFIRM, REJECT
from sayso.bot.journal import Carded, Decided, Denied, Status
from sayso.core.json import Json
from sayso.core.messages import Kind, Mark, Message, Text
from sayso.core.people import Person
from sayso.tools.approval import Need
from sayso.tools.calls import Decision, FileGone
from sayso.tools.contract import Tool

_REASON_SECONDS = 1800


def is_open(run: Run) -> bool:
    return run.write is not None and run.write.stage is Stage.CARDED


def needs_of(running: Running, write: Write, tool: Tool, results: Sequence[Json]) -> list[Need]:
    """An undo needs nobody."""
    if write.undoes or tool.approval is None:
        return []
    return tool.approval.needs(faces.scope_of(write, tool, results), running.voice) or write.owed


def _quorum(running: Running, needs: Sequence[Need]) -> Quorum:
    return faces.quorum(running, needs, running.talk.person)


def _approvers(running: Running, card: Card) -> list[Person]:
    return [running.workspace.people.by_id(id) for id in card.approvers]


def is_approved(running: Running, card: Card) -> bool:
    """By the rights that its approvers have today."""
    return not _quorum(running, card.needs).missing(_approvers(running, card))


def post(running: Running, write: Write, tool: Tool, needs: list[Need], results: Sequence[Json]) -> None:
    """`results` are what the preconditions read."""
    assert tool.approval
    run, services, turn = running.run, running.services, running.turn
    quorum = _quorum(running, needs)
    who = faces.who(running, quorum.places, running.voice)
    if (audience := faces.audience(running, quorum, ())) is None:
        endings.abort_saying(running, Status.ESCALATED, "no_approver", action=write.action, who=who)
        return
    expires = min(services.steady() + tool.approval.spec.expires, run.deadline)
    card = write.card = Card(turn.new_id(), expires, needs, services.store.epoch)
    write.stage, write.intended = Stage.CARDED, services.clock.now()
    waiting.note(running, write, card)
    running.record(Carded(card.id, write.step, tool.name, tool.public(tool.spec.input, write.args), needs, expires))
    line = running.workspace.words("trace_awaiting", run.language, who=who)
    running.wait(card.id, Status.AWAITING_APPROVAL, _next_look(running, write, card), line)
    message = faces.face(running, card.id, write, tool, card, who, running.voice, results)
    _send(running, card, Copy(run.chat, run.language, message))
    for person, chat in audience:
        voice = services.voice(person.language or run.language)
        who = faces.who(running, quorum.places, voice)
        message = faces.face(running, turn.new_id(), write, tool, card, who, voice, results)
        _send(running, card, Copy(chat, voice.language, message, person.id))


def _send(running: Running, card: Card, copy: Copy) -> None:
    turn = running.turn
    card.copies.append(copy)
    if copy.approver:
        running.unattended.append(copy)
        turn.pending.puts.append(prompts.put(copy.chat, copy.message, turn.stream, card.id))
    else:
        buttons = [CONFIRM, REJECT]
        prompt = prompts.Prompt(card.id, copy.chat, buttons, turn.stream, card.id, {}, card.expires)
        turn.pending.puts.append(prompts.put_prompt(prompt))
    turn.deliver(mail.Delivery(copy.chat, copy.message, running.personal, final=False))


async def send_files(running: Running) -> None:
    """To each approver who has just been sent the card. A card is replaced in place, and so cannot hold them."""
    copies, running.unattended, write = running.unattended, [], running.run.write
    if not (write and (tool := running.workspace.tools.get(write.tool)) and tool.approval):
        return
    values = (write.args.get(name) for name in tool.approval.spec.files)
    files = []
    for file in (file for value in values for file in (value if isinstance(value, list) else [value]) if file):
        with contextlib.suppress(FileGone):
            files.append(await running.talk.shelf.open(file))
    for copy in copies if files else ():
        text = Text(running.workspace.words("card_files", copy.language, title=copy.message.title))
        message = Message(running.turn.new_id(), Kind.NOTICE, blocks=(text,), files=tuple(files))
        running.turn.deliver(mail.Delivery(copy.chat, message, personal=True))


def _next_look(running: Running, write: Write, card: Card) -> float:
    """When to remind of it, or when it expires if that is sooner."""
    tool = running.workspace.tools.get(write.tool)
    spec = tool.spec.approval if tool else None
    silence = (spec.remind or min(spec.expires / 2, LONGEST_SILENCE)) if spec else LONGEST_SILENCE
    due = running.services.steady() + silence
    return due if due < card.expires - silence / 4 else card.expires


def remind(running: Running, phrase: str) -> None:
    """Those who have come on duty since it was posted get it now."""
    write, services, turn = running.run.write, running.services, running.turn
    assert write and write.card
    card, quorum = write.card, _quorum(running, write.card.needs)
    if services.steady() >= card.expires:
        expire(running)
        return
    confirmed = _approvers(running, card)
    missing, audience = quorum.missing(confirmed), faces.audience(running, quorum, confirmed)
    if audience is None:
        close(running, "card_void")
        who = faces.who(running, missing, running.voice)
        endings.abort_saying(running, Status.ESCALATED, "no_approver", action=write.action, who=who)
        return
    wanted = {person.id for person, _ in audience}
    own_turn = running.talk.person not in confirmed and quorum.fits_any(missing, running.talk.person)
    for copy in list(card.copies):
        if copy.approver in wanted or (not copy.approver and (own_turn or not audience)):
            values = {"title": copy.message.title, "who": faces.who(running, missing, services.voice(copy.language))}
            turn.notify(copy.chat, copy.language, phrase, **values, expires=services.by_clock(card.expires).isoformat())
    for person, chat in audience:
        if all(copy.approver != person.id for copy in card.copies):
            like = next((copy for copy in card.copies if copy.language == person.language), card.copies[0])
            _send(
                running,
                card,
                Copy(chat, like.language, msgspec.structs.replace(like.message, id=turn.new_id()), person.id),
            )
    turn.wake(card.id, _next_look(running, write, card))


def recheck(running: Running) -> None:
    """Somebody has lost a right. A card that they asked for is void; one that waited for them goes to the next."""
    write, people = running.run.write, running.workspace.people
    assert write and write.card
    card, quorum = write.card, _quorum(running, write.card.needs)
    if not running.is_admitted():
        close(running, "card_void")
        endings.abort_saying(running, Status.CANCELLED, "not_yours")
        return
    stale = [copy for copy in card.copies if copy.approver and not quorum.admits(people.by_id(copy.approver))]
    confirmed = [person for person in _approvers(running, card) if quorum.admits(person)]
    if stale or len(confirmed) < len(card.approvers) or faces.audience(running, quorum, confirmed) is None:
        for copy in stale:
            card.copies.remove(copy)
            void = faces.noted(copy.message, running.workspace.words("card_void", copy.language), closed=True)
            running.turn.deliver(mail.Delivery(copy.chat, void, running.personal, replaces=True))
        card.approvers = [person.id for person in confirmed]
        waiting.note(running, write, card)
        remind(running, "card_reminder")


async def press(running: Running, pressed: mail.Press) -> None:
    run, services, write = running.run, running.services, running.run.write
    assert write and write.card
    card, person, quorum = (
        write.card,
        running.workspace.people.by_id(pressed.person),
        _quorum(running, write.card.needs),
    )
    confirmed = _approvers(running, card)
    if services.steady() >= card.expires:
        expire(running)
    elif pressed.button == REJECT and (person.id == running.talk.person.id or quorum.admits(person)):
        _reject(running, write, card, person, pressed)
    elif person.id in card.approvers:
        _deny(running, pressed, "already_confirmed", quorum.missing(confirmed))
    elif len(missing := quorum.missing([*confirmed, person])) == len(before := quorum.missing(confirmed)):
        _deny(running, pressed, "card_not_yours", before)
    elif await switches.writes_are_paused(services.store):
        _deny(running, pressed, "card_paused", before)
    else:
        line = running.workspace.words("trace_confirmed", run.language, name=person.name)
        running.record(Decided(card.id, person.id, True), line=line)
        card.approvers.append(person.id)
        run.watchers += [
            copy.chat for copy in card.copies if copy.approver == person.id and copy.chat not in run.watchers
        ]
        names = [each.name for each in (*confirmed, person)]
        if missing:
            waiting.note(running, write, card)
            _show_progress(running, card, names, missing)
        else:
            close(running, "card_confirmed", names=names)
            write.stage, card.copies = Stage.APPROVED, []
            running.resume()


def _show_progress(running: Running, card: Card, names: list[str], missing: list[Need]) -> None:
    for copy in card.copies:
        voice = running.services.voice(copy.language)
        note = running.workspace.phrases["card_progress"].text(
            {"names": names, "who": faces.who(running, missing, voice)}, voice
        )
        message = faces.noted(copy.message, note, closed=False)
        running.turn.deliver(mail.Delivery(copy.chat, message, running.personal, replaces=True, final=False))
    line = running.phrase("trace_awaiting", who=faces.who(running, missing, running.voice))
    running.wait(card.id, Status.AWAITING_APPROVAL, None, line)


def _deny(running: Running, pressed: mail.Press, phrase: str, missing: list[Need]) -> None:
    run, person = running.run, running.workspace.people.by_id(pressed.person)
    running.record(Denied(running.turn.stream, run.intent, running.slots, Status.REFUSED, person.id))
    voice = running.services.voice(person.language or run.language)
    own = person.id == running.talk.person.id and any(person.holds(need.by, need.scope) for need in missing)
    running.turn.notify(
        pressed.chat, voice.language, phrase, name=person.name, who=faces.who(running, missing, voice), own=own
    )


def _reject(running: Running, write: Write, card: Card, person: Person, pressed: mail.Press) -> None:
    run = running.run
    running.record(Decided(card.id, person.id, False), Mark.FAILED, running.phrase("trace_rejected", name=person.name))
    close(running, "card_rejected", name=person.name)
    _decline(running, Decision("rejected", person.id), person.name)
    if person.id != running.talk.person.id:
        until = running.services.steady() + _REASON_SECONDS
        why = mail.Why(run.id, write.action, run.chat, run.language, running.talk.person.name, pressed.chat, until)
        running.turn.post(streams.conversation_stream(person.id, pressed.chat), why)


def close(running: Running, phrase: str, /, **values: object) -> None:
    """If the run has an open card, take its buttons away and say on it why."""
    services, write = running.services, running.run.write
    if not (write and write.card and write.stage is Stage.CARDED):
        return
    waiting.note(running, write, write.card, closed=True)
    values["at"] = services.moment().isoformat()
    for copy in write.card.copies:
        note = running.workspace.phrases[phrase].text(values, services.voice(copy.language))
        running.run.decided.append((copy.chat, faces.noted(copy.message, note, closed=True)))


def _decline(running: Running, decision: Decision, name: str = "") -> None:
    """End the run in its step's own words, if it has any for this."""
    run = running.run
    assert run.write
    run.decision, step = decision, running.flow.by_id.get(run.write.step) if running.flow else None
    if isinstance(step, Call) and step.declined:
        scope = {**running.scope(), "decision": {"why": decision.why, "by": name or None}}
        message, offers = replies.compose(running, step.declined, scope, kind=Kind.NOTICE)
        endings.abort(running, Ending(Status.CANCELLED, message, offers))
    else:
        endings.abort_saying(running, Status.CANCELLED, decision.why, name=name, action=run.write.action)


def expire(running: Running) -> None:
    close(running, "card_expired")
    _decline(running, Decision("expired"))


def void(running: Running) -> None:
    close(running, "card_void")
    _decline(running, Decision("overtaken"))


def reopen(running: Running, write: Write, owed: Sequence[Need] = ()) -> None:
    """What the card described, or who may confirm it, has changed. Propose the write afresh."""
    running.say(running.message(Kind.NOTICE, "changed", action=write.action))
    running.run.write = Write(write.step, write.tool, write.args, write.action, owed=[*(owed or write.owed)])
