"""How a run ends. One that cannot reach its answer is first undone, and then says where things stand."""

import msgspec

from sayso.agents.steps import Call
from sayso.bot import streams
from sayso.bot.conversation import care, joining, replies
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Done, Ending, Offers, Past
from sayso.bot.gateway import outbound
from sayso.bot.journal import End, Rested, Status
from sayso.bot.tickets import opening
from sayso.bot.tickets.letters import Ticket
from sayso.core.json import Json
from sayso.core.messages import Kind, Mark, Message, Text
from sayso.tools.calls import Code
from sayso.tools.contract import Tool
from sayso.tools.spec import Then


def end(
    running: Running,
    status: Status,
    message: Message | None,
    offers: Offers | None = None,
    *,
    unanswered: bool = False,
    result: Json = None,
    event: type[Rested] = Rested,
) -> None:
    run, turn = running.run, running.turn
    running.resume()
    for earlier in running.talk.state.runs[: running.talk.state.runs.index(run)]:
        earlier.passed = True
    running.talk.state.runs.remove(run)
    running.talk.state.last = Past(
        run.id, run.intent, run.version, run.progress.input, running.voice.now, run.done, run.ordered
    )
    for id in run.made:
        running.talk.shelf.drop(id)
    running.show_trace(final=True)
    shared = None
    if message:
        if run.partial:
            message = _followed_by(running, message, running.phrase("partial", actions=run.partial))
        if offers or unanswered:
            replies.file(running, message, offers or Offers(), unanswered=unanswered)
        meant = status
        status, screened = outbound.screen(running, status, message)
        if status is not meant:
            run.fault = run.fault or Code.BAD_OUTPUT
        shared = message if status is Status.DONE and screened == message and not running.personal else None
        message, result = screened, result if screened == message else None
        if not run.report_to:
            running.say(message)
        for chat in () if running.personal else run.watchers:
            turn.send(chat, msgspec.structs.replace(message, id=turn.new_id(), kind=Kind.NOTICE, buttons=()))
        care.see_off(running, status, offers, unanswered=unanswered)
    joining.hand_on(running, message, shared, offers, result)
    running.rest(status, event, End(run.began, run.fault, run.reflected, run.untraced))


def abort_saying(running: Running, status: Status, phrase: str, code: Code | None = None, /, **values: object) -> None:
    kind = Kind.NOTICE if status is Status.CANCELLED else Kind.ANSWER
    abort(running, Ending(status, running.message(kind, phrase, **values), ticket=status is Status.ESCALATED), code)


def fail(running: Running, step: str, tool: Tool, action: str, code: Code) -> None:
    """A required call has failed, and nothing more will be tried."""
    call = running.flow.by_id.get(step) if running.flow else None
    status = Status.REFUSED if code is Code.REFUSED else Status.FAILED
    if isinstance(call, Call) and call.instead and call.spec.instead and code in (call.spec.instead.on or Code):
        abort(running, Ending(status, *replies.compose(running, call.instead)), code)
    elif code is Code.CHECK_FAILED or tool.reaction(code).then is Then.ESCALATE:
        abort_saying(running, Status.ESCALATED, "could_not", code, action=action, reason=running.reason(code))
    else:
        phrase = {Code.NOT_CONNECTED: "not_connected", Code.NOT_FOUND: "could_not"}.get(code, "call_failed")
        abort_saying(running, status, phrase, code, action=action, reason=running.reason(code))


def abort(running: Running, ending: Ending, code: Code | None = None, *, undo: bool = True) -> None:
    """The run's card, if it has one, must have been closed, and its write must have no claim.

    A failure inside an optional call ends only that call, with `code` for its reason.
    """
    run = running.run
    running.resume()
    optional = [depth for depth, frame in enumerate(run.frames) if frame.optional]
    if optional and undo and ending.status is not Status.CANCELLED and not run.write:
        code = code or (Code.REFUSED if ending.status is Status.REFUSED else Code.ERROR)
        running.leave(optional[-1], None, running.reason(code))
        return
    run.fault = code or (Code.ERROR if ending.status is Status.FAILED else None)
    # What came before an irreversible write is what that write was for, so it stays.
    undoing = undo and any(each.undo for each in run.done) and not any(each.irreversible for each in run.done)
    failure = next((line for mark, line in reversed(run.trace) if mark is not Mark.DONE), "")
    run.write, run.ending = None, msgspec.structs.replace(ending, undoing=undoing, failure=failure)
    if not undoing:
        conclude(running)


def conclude(running: Running) -> None:
    """Say the run's ending, with what was and was not undone."""
    run, ending = running.run, running.run.ending
    assert ending
    left = [*run.done, *reversed(run.stuck)]
    standing = running.phrase("standing", undone=run.undone, done=_actions(run.done), stuck=_actions(run.stuck))
    message = (
        ending.message if ending.bare and not (left or run.undone) else _followed_by(running, ending.message, standing)
    )
    if run.chat.platform == streams.BACKSTAGE:
        end(running, ending.status, ending.message)
    elif ending.ticket or run.stuck or (run.done and ending.status is not Status.CANCELLED and not ending.bare):
        ticket = open_ticket(
            running,
            _followed_by(running, ending.message, standing).plain() if run.stuck else ending.message.plain(),
            ending.team,
        )
        message = _followed_by(running, message, running.phrase("handed_over", number=opening.number(ticket)))
        end(running, Status.ESCALATED, message, ending.offers)
    else:
        end(running, ending.status, message, ending.offers)


def open_ticket(running: Running, summary: str, team: str | None = None, *, provable_at: float | None = None) -> str:
    """With `provable_at`, the ticket is about an unknown outcome, and its verdict comes back to this run."""
    run, talk = running.run, running.talk
    failure = next((line for mark, line in reversed(run.trace) if mark is not Mark.DONE), "")
    facts = {
        "trace": [f"{mark} {line}" for mark, line in run.trace],
        "failure": run.ending.failure if run.ending and provable_at is None else failure,
        "done": [each.exactly for each in run.done],
        "stuck": [each.exactly for each in run.stuck],
        "undone": run.undone,
        "not_done": _not_done(running),
    }
    team = team or running.team
    id = running.turn.new_id()
    opening.open_ticket(
        running.turn,
        Ticket(
            id,
            team,
            run.language,
            summary,
            talk.person.id,
            run.chat,
            running.turn.stream,
            facts,
            provable_at,
            [key for each in run.stuck for key in each.once],
            run=run.id,
            personal=running.personal or bool(run.unsaid) or running.turn.veil is not None,
        ),
    )
    talk.state.tickets[id] = False
    return id


def _not_done(running: Running) -> list[str]:
    """The writes that were never made, bar one whose outcome is in question."""
    run, tools, actions, setting = running.run, running.workspace.tools, [], running.scope()
    for frame in reversed(run.stack):
        flow, progress = running.talk.known(frame.version), frame.progress
        scope = progress.scope(setting)
        for step in flow.steps if flow else ():
            tool = tools.get(step.tools[0]) if isinstance(step, Call) and step.id not in progress.results else None
            if isinstance(step, Call) and tool and tool.writes:
                turns = step.each.scopes(scope, running.voice) if step.each else [scope]
                made = len(progress.loop.results) if progress.loop and progress.loop.step == step.id else 0
                made += bool(run.write and run.write.step == step.id and frame is run.frame)
                actions += [running.action(tool, step.args.evaluate(turn, running.voice)) for turn in turns[made:]]
    # A flow that hands over early has not yet worked out what its later writes would have been.
    return [each for each in actions if not (run.ending and run.ending.bare and running.voice.text(None) in each)]


def _actions(writes: list[Done]) -> list[str]:
    return [each.action for each in writes]


def _followed_by(running: Running, message: Message, text: str) -> Message:
    *earlier, last = message.blocks or (Text(""),)
    if isinstance(last, Text) and "\n" not in last.text:
        return msgspec.structs.replace(
            message, blocks=(*earlier, Text(running.phrase("sentences", first=last.text, second=text)))
        )
    return msgspec.structs.replace(message, blocks=(*message.blocks, Text(text)))
